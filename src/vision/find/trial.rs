//! From one pitch to the reading of the board that it would make, or a refusal.

use image::RgbImage;

use super::block::Block;
use super::matches::Match;
use super::pitch::{self, Pitch};
use super::pyramid::Level;
use super::{align, extent, place};
use crate::game::{Board, Cell, Matching};
use crate::vision::compare::Metric;
use crate::vision::numbers::share;
use crate::vision::read::{ENOUGH_KINDS, Labelling, SEVERAL_KINDS, is_plenty, share_of_whole_kinds};
use crate::vision::{Lattice, NoBoard, Reading, read};

/// The cells that may be labelled in all, unless the first lattice has more. It bounds the time to refuse.
const CELL_BUDGET: usize = 800;
/// The largest board, with two cells of its surroundings on each side.
const LONGEST_SIDE: usize = Board::MAX_SIDE + 4;
/// How often the searched block may grow because tiles reach its edge.
const GROWTHS: usize = 2;

pub struct Trials<'a> {
    picture: &'a RgbImage,
    matching: Matching,
    levels: &'a [Level],
    /// Left, top, right and bottom of where the board may be.
    bounds: [f64; 4],
    cells_read: usize,
}

impl<'a> Trials<'a> {
    pub fn new(picture: &'a RgbImage, matching: Matching, levels: &'a [Level], bounds: [f64; 4]) -> Self {
        Self { picture, matching, levels, bounds, cells_read: 0 }
    }

    pub fn try_pitch(&mut self, pitch: Pitch, matches: &[Match]) -> Result<Reading, NoBoard> {
        let matches: Vec<Match> = matches.iter().filter(|pair| pitch::explains(pitch, pair)).copied().collect();
        let origin = place::origin(self.levels, pitch, &matches);
        let guess = extent::round_twins(&place::joined_cells(&origin, &matches)).ok_or(NoBoard::NothingRepeats)?;
        log::trace!("twins in {guess:?} of {origin:.1?}");
        let (labelling, board) = self.label_round(&origin, &guess).ok_or(NoBoard::NothingRepeats)?;
        let reading = self.read_aligned(&labelling, &board)?;
        objection(&reading).map_or(Ok(reading), Err)
    }

    /// Labels `guess` and a margin, more if tiles reach the margin. Returns where in that the board lies.
    fn label_round(&mut self, origin: &Lattice, guess: &Block) -> Option<(Labelling, Block)> {
        let is_too_large = |block: &Block| block.rows.len().max(block.cols.len()) > LONGEST_SIDE;
        let visible = self.visible(origin);
        let mut searched = guess.grown(1).within(&visible);
        let is_affordable = self.cells_read == 0 || self.cells_read + searched.cells() <= CELL_BUDGET;
        if searched.is_empty() || is_too_large(&searched) || !is_affordable {
            return None;
        }
        let mut growths = 0;
        loop {
            self.cells_read += searched.cells();
            let labelling = Labelling::new(self.picture, self.matching, &searched.of(origin));
            let board = extent::board_within(&labelling)?;
            let wider = board.counted_from(&searched).grown(margin(&labelling, &board)).within(&visible);
            if wider.within(&searched) == wider || is_too_large(&wider) || growths == GROWTHS {
                return Some((labelling, board));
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

    /// Reads `board` with its cells centred on the tiles' edges, and if that leaves doubt, on what twins share.
    fn read_aligned(&self, labelling: &Labelling, board: &Block) -> Result<Reading, NoBoard> {
        /// With less, the twins are parts of words or buttons, and no guide.
        const LEAST_WHOLE: f32 = 0.5;
        let read = |lattice: Lattice| read(self.picture, self.matching, &board.of(&lattice));
        let first = read(align::centred(labelling));
        // Cells that are a little off take in their neighbours, which looks like wallpaper showing through.
        let is_clean =
            first.as_ref().is_ok_and(|first| first.kinds.metric == Metric::Whole && first.doubtful().is_empty());
        if is_clean || labelling.tiles.kinds.len() < ENOUGH_KINDS || share_of_whole_kinds(labelling) < LEAST_WHOLE {
            return first;
        }
        match (first, read(align::round_twins(self.picture, labelling))) {
            (Ok(first), Ok(second)) if merit(&second) > merit(&first) => Ok(second),
            (Err(_), Ok(second)) if second.doubtful().is_empty() => Ok(second),
            (first, _) => first,
        }
    }
}

/// The empty rows or columns that end a board. Among its last few tiles, one is not enough.
fn margin(labelling: &Labelling, board: &Block) -> i32 {
    /// Below this share of tiles and this many cells, chance leaves whole rows empty.
    const SPARSE: (f32, usize) = (0.4, 200);
    /// Chance seldom leaves so many in a row.
    const WIDE: i32 = 3;
    let density = share(labelling.tiles.kinds.concat().len(), board.cells());
    if density < SPARSE.0 && board.cells() <= SPARSE.1 { WIDE } else { 1 }
}

/// Of two readings of one board, the better has more tiles, less a pair for each cell that is not sure.
fn merit(reading: &Reading) -> isize {
    /// Halfway from doubt to certainty.
    const SURE: f32 = 0.75;
    reading.board.tile_count() as isize - 2 * reading.confidence.iter().filter(|&&sure| sure < SURE).count() as isize
}

/// A search tries many lattices, so it asks more of a reading than [`read`] does.
fn objection(reading: &Reading) -> Option<NoBoard> {
    let (kinds, tiles, doubtful) = (reading.kinds.count(), reading.board.tile_count(), reading.doubtful().len());
    let is_a_line = reading.lattice.rows.min(reading.lattice.cols) == 1;
    if kinds <= 1 || (is_a_line && kinds < SEVERAL_KINDS) || (!is_plenty(kinds, tiles) && doubtful > 0) {
        Some(NoBoard::FewTwins { tiles })
    } else {
        halves_its_cells(reading).then_some(NoBoard::NotOneTileToACell { grid: reading.lattice.size() })
    }
}

/// Whether the tiles stand only in every second row or column, and cells twice as large would be no less square.
fn halves_its_cells(Reading { board, lattice, .. }: &Reading) -> bool {
    let step = |axis: fn(Cell) -> usize, cells: usize| {
        if cells > 1 && board.tiles().all(|cell| axis(cell).is_multiple_of(2)) { 2.0 } else { 1.0 }
    };
    let (across, down) = (step(|cell| cell.col, lattice.cols), step(|cell| cell.row, lattice.rows));
    let (width, height) = lattice.pitch();
    across * down > 1.0 && (width * across / (height * down)).ln().abs() <= (width / height).ln().abs()
}

/// Whether so much is explained that no other lattice needs to be tried.
pub fn is_convincing(reading: &Reading) -> bool {
    /// Twins that are spread thinner may be letters that fall on the lattice by chance.
    const LEAST_DENSITY: f32 = 0.25;
    let tiles = reading.board.tile_count();
    is_plenty(reading.kinds.count(), tiles) && share(tiles, reading.contents.len()) >= LEAST_DENSITY
}
