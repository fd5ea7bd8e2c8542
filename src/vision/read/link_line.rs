//! The link line of a match and the bursts at its ends, which stand in empty cells for a moment.

use super::content::Chances;
use super::glance::Survey;
use super::grid::{CellGrid, shared_relief};
use crate::vision::contrast::{FLAT, GRAIN, SAME_COLOUR};
use crate::vision::face::{COARSE, SIDES, Side, corners};
use crate::vision::numbers::{Colour, colour_gap, median_colour};

/// Whether a line leaves `cell` and runs on to the middle of an empty neighbour, as no shadow or bevel does.
pub fn leaves(Survey { grid, occupied, .. }: &Survey, cell: usize) -> bool {
    SIDES.into_iter().any(|side| {
        let beyond = grid.step(cell, side).filter(|&next| occupied[next] < 0.5);
        let middle = beyond.map(|next| grid.faces[next].strip((-side.0, -side.1), COARSE / 3));
        middle.is_some_and(|middle| shared_relief(&grid.faces[cell].strip(side, 1), &middle) > FLAT)
    })
}

/// Makes those cells empty that a link line runs through or ends in. It takes a chain of cells to show a line,
/// and a score sees one cell at a time. Where tiles fill their cells, a line and a burst leave corners bare.
pub fn clear(grid: &CellGrid, chances: &mut [Chances]) {
    /// The chance that a cell on a line is empty, and that of a tile which the score leaves no doubt of.
    const ON_A_LINE: f32 = 0.8;
    const SURE_TILE: f32 = 0.98;
    /// Tiles to each one that leaves its corners bare. With fewer, tiles do not fill their cells.
    const TILES_TO_AN_EXCEPTION: usize = 4;
    let tiles: Vec<usize> = grid.cells().filter(|&cell| chances[cell].tile() > 0.5).collect();
    let Some(board) = grid.span(&tiles) else { return };
    let is_a_hole = |&cell: &usize| chances[cell].empty > 0.5 && board.holds(grid.place(cell));
    let holes: Vec<usize> = grid.cells().filter(is_a_hole).collect();
    if holes.is_empty() {
        return;
    }
    let backdrop = median_colour(holes.iter().map(|&cell| grid.faces[cell].centre));
    let is_bare = |colour: Colour| colour_gap(colour, backdrop) < SAME_COLOUR;
    let corners_taken = |cell: usize| {
        let face = &grid.faces[cell];
        let is_taken = |&(outer, inner): &(usize, usize)| !is_bare(face.colour(outer)) && !is_bare(face.colour(inner));
        corners(0).into_iter().zip(corners(1)).filter(is_taken).count()
    };
    let floats = |cell: usize| grid.faces[cell].detail > GRAIN && corners_taken(cell) <= 1;
    if tiles.iter().filter(|&&cell| floats(cell)).count() * TILES_TO_AN_EXCEPTION > tiles.len() {
        return;
    }
    let crosses = |cell: usize, side: Side| !grid.faces[cell].strip(side, 0).into_iter().all(is_bare);
    let runs_into = |cell: usize, is_wanted: &dyn Fn(usize) -> bool| {
        let joins = |side: Side, next| is_wanted(next) && crosses(cell, side) && crosses(next, (-side.0, -side.1));
        SIDES.into_iter().any(|side| grid.step(cell, side).is_some_and(|next| joins(side, next)))
    };
    let is_line = |cell: usize| floats(cell) && is_bare(grid.faces[cell].ground) && runs_into(cell, &floats);
    for (cell, chances) in chances.iter_mut().enumerate() {
        // A neighbour may spill into two corners of a burst.
        let may_be_a_burst = || chances.tile() < SURE_TILE && chances.obstacle < 0.5 && corners_taken(cell) <= 2;
        if chances.empty < ON_A_LINE && may_be_a_burst() && (is_line(cell) || runs_into(cell, &is_line)) {
            *chances = Chances { empty: ON_A_LINE, hidden: 1.0 - ON_A_LINE, ..Chances::default() };
        }
    }
}
