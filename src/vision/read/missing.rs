//! Where the tiles are that the counts say are missing.

use super::labelling::Labelling;
use crate::vision::block::Block;
use crate::vision::contrast::SAME_COLOUR;
use crate::vision::numbers::{Colour, colour_gap};

/// The cells of `block` that look empty but may hide the twins which so many `odd_kinds` lack. One cell cannot tell
/// a flat cover from wallpaper, but a cover has a colour that is nowhere round the board, and lies on few cells.
pub fn hiding_places(labelling: &Labelling, block: &Block, odd_kinds: usize) -> Vec<usize> {
    /// A cover that takes one tile lies on no more.
    const CELLS_TO_A_TILE: usize = 4;
    let grid = &labelling.survey.grid;
    let empty = grid.cells().filter(|&cell| grid.is_in_sight(cell) && !labelling.is_occupied(cell));
    let (mut inside, outside): (Vec<usize>, Vec<usize>) = empty.partition(|&cell| block.holds(grid.place(cell)));
    let is_strange = |colour: Colour| {
        outside.iter().all(|&cell| colour_gap(grid.faces[cell].centre, colour) > SAME_COLOUR)
            && labelling.ground.gap_to_the_margin(colour) > SAME_COLOUR
    };
    inside.retain(|&cell| is_strange(grid.faces[cell].centre));
    if inside.len() <= CELLS_TO_A_TILE * odd_kinds { inside } else { Vec::new() }
}
