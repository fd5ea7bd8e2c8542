//! The squares of a chequered floor, which repeat as tiles do.

use super::content::Chances;
use super::grid::CellGrid;
use super::groups::{Group, Grouping};
use crate::vision::numbers::share;

/// A shuffle seldom puts this share of so many tiles on one colour of a chessboard.
const MOSTLY: f32 = 0.9;
const MANY: usize = 12;
/// The chance that a square of the floor is empty.
const BARE: f32 = 0.95;

/// Makes a group empty that keeps to one colour of a chessboard, where the empty cells keep to the other. It takes
/// the whole group to show that, and a score sees one cell at a time.
pub fn clear(grid: &CellGrid, grouping: &Grouping, chances: &mut [Chances]) {
    let is_white = |cell: usize| grid.place(cell).iter().sum::<i32>().rem_euclid(2) == 0;
    let white_share = |cells: &[usize]| share(cells.iter().filter(|&&cell| is_white(cell)).count(), cells.len());
    let keeps_to_one_colour = |cells: &[usize]| !(1.0 - MOSTLY..MOSTLY).contains(&white_share(cells));
    let tiles_of = |group: &Group| group.cells.iter().copied().filter(|&cell| chances[cell].tile() > 0.5).collect();
    let kinds = grouping.groups.iter().map(tiles_of).filter(|cells: &Vec<usize>| cells.len() > 1);
    let (on_one_colour, on_both): (Vec<_>, Vec<_>) = kinds.partition(|cells| keeps_to_one_colour(cells));
    // Some levels are laid out like a chessboard, with every tile on one colour.
    if on_both.len() <= on_one_colour.len() {
        return;
    }
    for cells in on_one_colour.iter().filter(|cells| cells.len() >= MANY) {
        let Some(span) = grid.span(cells) else { continue };
        let is_a_hole = |&cell: &usize| chances[cell].empty > 0.5 && span.holds(grid.place(cell));
        let (own, other): (Vec<usize>, Vec<usize>) =
            grid.cells().filter(is_a_hole).partition(|&cell| is_white(cell) == (white_share(cells) > 0.5));
        // A floor shows both its colours about equally, so its own must be lacking among the empty cells.
        if 2 * own.len() < other.len() {
            for &cell in cells {
                chances[cell] = Chances { empty: BARE, plain_tile: 1.0 - BARE, ..Chances::default() };
            }
        }
    }
}
