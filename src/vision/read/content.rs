//! What each cell holds, now that its twins and the look of the tiles are known.

use super::glance::{Sample, Survey, Usual};
use super::grid::CellGrid;
use super::ground::Ground;
use super::groups::{Group, Grouping};
use crate::vision::block::{Block, clusters};
use crate::vision::contrast::GRAIN;
use crate::vision::face::{Face, SIDES, corners};
use crate::vision::numbers::{ascending, colour_gap, mean, median, quantile, share, some_of};
use crate::vision::score::{Decisions, Score, Signs, fitted, log_odds};

/// The fields of [`Chances`].
pub static CONTENT: Score<5> = fitted!("content");

/// What a cell may hold. They add up to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chances {
    pub empty: f32,
    pub plain_tile: f32,
    /// A tile under a highlight, a badge, ice or part of a pointer.
    pub marked_tile: f32,
    /// A stone, or the back of a tile.
    pub obstacle: f32,
    /// Something lies over all of the cell.
    pub hidden: f32,
}

impl Chances {
    pub fn tile(&self) -> f32 {
        self.plain_tile + self.marked_tile
    }
}

pub fn weigh_cells(layout: &Layout, usual: &Usual, ground: &Ground, decisions: &mut Decisions) -> Vec<Chances> {
    let Layout { survey, grouping, .. } = *layout;
    let grid = &survey.grid;
    let kin: Vec<Kin> = grouping.groups.iter().map(|group| layout.kin(group)).collect();
    let weigh = |cell: usize| {
        if !grid.is_in_sight(cell) {
            return Chances { empty: 1.0, ..Chances::default() };
        }
        let mut signs = survey.looks[cell].clone();
        usual.compare(grid, cell, &mut signs);
        layout.add_place(cell, &mut signs);
        ground.add_signs(grid, cell, &mut signs);
        signs.series("twin", [grouping.best_link[cell], log_odds(grouping.certainty[cell])]);
        match grouping.homes[cell] {
            Some(home) => kin[home].add(survey, cell, &mut signs),
            None => layout.kin(&Group { cells: vec![cell], rival: log_odds(0.0) }).add(survey, cell, &mut signs),
        }
        let [empty, plain_tile, marked_tile, obstacle, hidden] = decisions.weigh(&CONTENT, &[cell], signs);
        let chances = Chances { empty, plain_tile, marked_tile, obstacle, hidden };
        log::trace!("{:?}: {chances:.2?}", grid.place(cell));
        chances
    };
    grid.cells().map(weigh).collect()
}

/// Where the likely tiles and the likely empty cells are.
pub struct Layout<'a> {
    survey: &'a Survey,
    grouping: &'a Grouping,
    /// The rectangles that the likely kinds span, and the one round those that meet others.
    spans: Vec<Block>,
    board: Option<Block>,
    /// The chances of being occupied, summed over each row and over each column.
    lines: [Vec<f32>; 2],
    holes: Sample<'a>,
    tiles: Sample<'a>,
    picture_signs: Signs,
}

impl<'a> Layout<'a> {
    pub fn new(survey: &'a Survey, grouping: &'a Grouping) -> Self {
        /// The chance of being occupied below which a cell shows what empty looks like.
        const SURELY_EMPTY: f32 = 0.1;
        let Survey { grid, occupied, .. } = survey;
        let is_likely = |group: &&Group| mean(group.cells.iter().map(|&cell| occupied[cell])) > 0.5;
        let likely: Vec<&Group> = grouping.groups.iter().filter(is_likely).collect();
        let kinds = || likely.iter().filter(|group| group.cells.len() > 1);
        let spans: Vec<Block> = kinds().filter_map(|kind| grid.span(&kind.cells)).collect();
        let board = clusters(spans.iter().cloned()).into_iter().next().map(|(block, _)| block);
        let mut lines = [vec![0.0; grid.lattice.rows], vec![0.0; grid.lattice.cols]];
        for cell in grid.cells() {
            lines.iter_mut().zip(grid.place(cell)).for_each(|(sums, line)| sums[line as usize] += occupied[cell]);
        }
        let inside: Vec<usize> =
            grid.cells().filter(|&cell| board.as_ref().is_some_and(|board| board.holds(grid.place(cell)))).collect();
        let faces_where = |is_wanted: fn(f32) -> bool| -> Vec<&Face> {
            inside.iter().filter(|&&cell| is_wanted(occupied[cell])).map(|&cell| &grid.faces[cell]).collect()
        };
        let (holes, tiles) = (faces_where(|chance| chance < SURELY_EMPTY), faces_where(|chance| chance > 0.5));

        let mut signs = Signs::default();
        signs.count("kinds", spans.len());
        signs.count("odd kinds", kinds().filter(|kind| !kind.cells.len().is_multiple_of(2)).count());
        signs.count("lone tiles", likely.len() - spans.len());
        signs
            .amounts("usual size", [0.5, 0.85].map(|part| quantile(kinds().map(|kind| kind.cells.len() as f32), part)));
        signs.count("holes", holes.len());
        signs.add("share of tiles", share(tiles.len(), inside.len()));
        signs.amounts("detail of holes", [0.5, 0.9].map(|part| quantile(holes.iter().map(|face| face.detail), part)));
        signs.amount("outline of holes", median(holes.iter().map(|face| face.outline[1])));
        let holes = Sample::of(&holes);
        let in_a_corner = |face: &&Face| colour_gap(face.colour(corners(1)[0]), holes.colour);
        signs.amount("usual corner beside the holes", median(tiles.iter().map(in_a_corner)));
        signs.flag("wallpaper shows", grid.wallpaper_metric.is_some());
        Self { survey, grouping, spans, board, lines, holes, tiles: Sample::of(&tiles), picture_signs: signs }
    }

    pub fn ground(&self) -> Ground {
        let Survey { grid, occupied, .. } = self.survey;
        Ground::new(grid, occupied, self.board.as_ref().unwrap_or(&Block::whole(&grid.lattice)))
    }

    fn add_place(&self, cell: usize, signs: &mut Signs) {
        /// Cells. Further inside or outside the board says no more.
        const FAR: i32 = 3;
        let Survey { grid, occupied, .. } = self.survey;
        signs.extend(&self.picture_signs);
        signs.add("occupied", log_odds(occupied[cell]));
        signs.series(
            "neighbours occupied",
            ascending(SIDES.map(|side| grid.step(cell, side).map_or(0.0, |next| occupied[next]))),
        );
        let place = grid.place(cell);
        let others = [0, 1].map(|axis| self.lines[axis][place[axis] as usize] - occupied[cell]);
        signs.amounts("others in its lines", ascending(others));
        let depth = self.board.as_ref().map_or(-FAR, |board| board.depth_of(place));
        signs.add("depth in the board", depth.clamp(-FAR, FAR) as f32);
        signs.flag("on the board", depth >= 0);
        signs.amounts("corners beside the holes", self.corner_gaps(cell));
        signs.amounts("trail", self.trail(cell));
        self.holes.compare(&grid.faces[cell], "gap to the holes", signs);
        self.tiles.compare(&grid.faces[cell], "gap to the tiles", signs);
    }

    /// How unlike the holes a cell is in its corners, which a link line and a burst leave bare.
    fn corner_gaps(&self, cell: usize) -> [f32; 4] {
        ascending(corners(1).map(|at| colour_gap(self.survey.grid.faces[cell].colour(at), self.holes.colour)))
    }

    /// The most that there is to see in an empty neighbour, as where a link line goes on: in all, and in its middle.
    fn trail(&self, cell: usize) -> [f32; 2] {
        let Survey { grid, occupied, .. } = self.survey;
        let empty = SIDES.into_iter().filter_map(|side| grid.step(cell, side)).filter(|&next| occupied[next] < 0.5);
        let most = |measure: fn(&Face) -> f32| empty.clone().map(|next| measure(&grid.faces[next])).fold(0.0, f32::max);
        [most(Face::contrast), most(|face| colour_gap(face.centre, face.ground).max(face.detail))]
    }

    fn kin(&self, Group { cells, rival }: &Group) -> Kin {
        /// Tiles among which the most typical is sought.
        const SAMPLE_SIZE: usize = 8;
        let Survey { grid, occupied, .. } = self.survey;
        let mut signs = Signs::default();
        signs.count("group size", cells.len());
        signs.flag("odd group", !cells.len().is_multiple_of(2));
        signs.add("rival", *rival);
        let chances = || cells.iter().map(|&cell| occupied[cell]);
        signs.series("group occupied", [mean(chances()), chances().fold(0.0, f32::max)].map(log_odds));
        signs.add("group runs on", grid.overflow(cells).max(0.0));
        let has_a_like_neighbour = |&&cell: &&usize| {
            SIDES.into_iter().filter_map(|side| grid.step(cell, side)).any(|next| cells.binary_search(&next).is_ok())
        };
        signs.add("group sticks together", share(cells.iter().filter(has_a_like_neighbour).count(), cells.len()));
        let span = grid.span(cells);
        let met = self.spans.iter().filter(|other| span.as_ref().is_some_and(|own| own.meets(other)));
        signs.add("kinds met", share(met.count(), self.spans.len()));
        signs.amounts(
            "group spans",
            ascending(span.map_or([0.0; 2], |span| [span.rows.len() as f32, span.cols.len() as f32])),
        );
        let sample: Vec<usize> = some_of(cells, SAMPLE_SIZE).copied().collect();
        let least = |part: usize| sample.iter().map(|&cell| self.trail(cell)[part]).fold(f32::MAX, f32::min);
        signs.amounts("group's trail", [0, 1].map(least));
        Kin { signs, typical: most_typical(grid, &sample), size: cells.len() }
    }
}

/// What a group says of each of its cells.
struct Kin {
    signs: Signs,
    typical: usize,
    size: usize,
}

impl Kin {
    fn add(&self, Survey { grid, copies, .. }: &Survey, cell: usize, signs: &mut Signs) {
        let (face, typical) = (&grid.faces[cell], &grid.faces[self.typical]);
        signs.extend(&self.signs);
        signs.add("copies in its group", share(copies.of(cell).len().min(self.size), self.size));
        signs.amounts("gap to its kind", [face.thumb_gap(typical), colour_gap(face.ground, typical.ground)]);
        signs.add("detail beside its kind", ((face.detail + GRAIN) / (typical.detail + GRAIN)).ln());
    }
}

/// The one of `cells` that is nearest to the others.
fn most_typical(grid: &CellGrid, cells: &[usize]) -> usize {
    let strangeness =
        |own: usize| cells.iter().map(|&other| grid.faces[own].thumb_gap(&grid.faces[other])).sum::<f32>();
    cells.iter().map(|&cell| (strangeness(cell), cell)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, cell)| cell)
}
