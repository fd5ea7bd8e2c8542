//! From one cell of a lattice, and a guess at the board's extent, to the boards that it would make.

use image::RgbImage;

use super::{align, extent};
use crate::game::{Board, Matching};
use crate::vision::Lattice;
use crate::vision::block::Block;
use crate::vision::numbers::share;
use crate::vision::read::{Candidate, Labelling, Source, Survey, check_fit};

/// The cells that may be labelled in all, unless the first lattice has more. It bounds the time to refuse.
const CELL_BUDGET: usize = 1200;
/// The largest board, with two cells of its surroundings on each side.
const LONGEST_SIDE: usize = Board::MAX_SIDE + 4;
/// How often the searched block may grow because tiles reach its edge.
const GROWTHS: usize = 3;
/// Two pairs.
const FEWEST_TILES: usize = 4;

pub struct Trials<'a> {
    picture: &'a RgbImage,
    matching: Matching,
    /// Left, top, right and bottom of where the board may be.
    bounds: [f64; 4],
    cells_read: usize,
}

impl<'a> Trials<'a> {
    pub fn new(picture: &'a RgbImage, matching: Matching, bounds: [f64; 4]) -> Self {
        Self { picture, matching, bounds, cells_read: 0 }
    }

    /// The board round `guess`, with its cells centred on the tiles' edges. `guess` counts from `origin`.
    pub fn centred_on_edges(&mut self, origin: &Lattice, guess: &Block) -> Option<Candidate> {
        let searched = guess.within(&self.visible(origin));
        if searched.is_empty() || is_too_large(&searched) || !self.can_afford(&searched) {
            return None;
        }
        let survey = Survey::new(self.picture, self.matching, &searched.grown(1).of(origin));
        let tiles = survey.likely_tiles();
        let board = survey.grid.span(&tiles).filter(|_| tiles.len() >= FEWEST_TILES)?;
        let guess = board.with(&searched.counted_in(&searched.grown(1)));
        self.board_round(&align::centred(&survey.grid, &tiles), &guess)
    }

    /// The same board with its cells centred on what twins share, if that moves them.
    pub fn centred_on_twins(&mut self, Candidate { labelling, section, verdict }: &Candidate) -> Option<Candidate> {
        /// The chance of an exact reading from which it needs no mending.
        const CLEAN: f32 = 0.9;
        /// Cells. A smaller move changes no reading, and one below the second leaves no neighbour in a cell.
        const NEGLIGIBLE: f64 = 0.025;
        const WITHIN_THE_RIM: f64 = 0.07;
        let least_move = if verdict.exact < CLEAN { NEGLIGIBLE } else { WITHIN_THE_RIM };
        let moved = align::round_twins(&labelling.survey.grid, &section.kinds, least_move)?;
        self.board_round(&moved, &section.block)
    }

    /// The boards half a cell to the side and below, if `refused` is full of twins. Tiles with faint seams and art up to
    /// their edges look much the same from there.
    pub fn out_of_step(&mut self, Candidate { section, .. }: &Candidate) -> Vec<Candidate> {
        /// The share of the cells that have a twin by their halves.
        const FULL_OF_TWINS: f32 = 0.7;
        if share(section.board.tile_count(), section.cells.len()) < FULL_OF_TWINS {
            return Vec::new();
        }
        let guess = Block::whole(&section.lattice).grown(1);
        let moved = |(right, down)| self.centred_on_edges(&section.lattice.moved(right, down), &guess);
        [(0.5, 0.0), (0.0, 0.5)].into_iter().filter_map(moved).collect()
    }

    fn can_afford(&self, block: &Block) -> bool {
        self.cells_read == 0 || self.cells_read + block.cells() <= CELL_BUDGET
    }

    /// Labels `guess` and a margin, and more if tiles reach the margin.
    fn board_round(&mut self, origin: &Lattice, guess: &Block) -> Option<Candidate> {
        let visible = self.visible(origin);
        let mut searched = guess.within(&visible).grown(1);
        let mut growths = 0;
        loop {
            self.cells_read += searched.cells();
            let labelling = Labelling::new(Survey::new(self.picture, self.matching, &searched.of(origin)));
            let board = extent::board_within(&labelling)?.within(&visible.counted_in(&searched));
            let wider = board.counted_from(&searched).grown(margin(&labelling, &board)).within(&visible.grown(1));
            if wider.within(&searched) == wider || is_too_large(&wider) || growths == GROWTHS {
                let lattice = board.of(&labelling.survey.grid.lattice);
                check_fit(self.picture, &lattice).ok()?;
                return Some(Candidate::new(Source::Search, labelling, &board, lattice));
            }
            (searched, growths) = (wider, growths + 1);
        }
    }

    /// The cells that lie, or all but lie, within the bounds.
    fn visible(&self, origin: &Lattice) -> Block {
        /// The part of a cell that may be cut off: the gap round a tile, and the error of the origin.
        const OVERHANG: f64 = 0.3;
        let [left, top, right, bottom] = self.bounds;
        let (width, height) = origin.pitch();
        let cells = |from: f64, to: f64, size: u32, start: f64, pitch: f64| {
            ((from.max(0.0) - start) / pitch - OVERHANG).ceil() as i32
                ..((to.min(size.into()) - start) / pitch + OVERHANG).floor() as i32
        };
        Block {
            rows: cells(top, bottom, self.picture.height(), origin.top, height),
            cols: cells(left, right, self.picture.width(), origin.left, width),
        }
    }
}

fn is_too_large(block: &Block) -> bool {
    block.rows.len().max(block.cols.len()) > LONGEST_SIDE
}

/// The empty rows or columns that end a board. Among its last few tiles, one is not enough.
fn margin(labelling: &Labelling, board: &Block) -> i32 {
    /// Below this share of tiles and this many cells, chance leaves whole rows empty.
    const SPARSE: (f32, usize) = (0.4, 200);
    /// Chance seldom leaves so many in a row.
    const WIDE: i32 = 3;
    let density = share(labelling.groups_in(board).concat().len(), board.cells());
    if density < SPARSE.0 && board.cells() <= SPARSE.1 { WIDE } else { 1 }
}
