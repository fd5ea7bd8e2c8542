//! The squares of a chequered floor, which repeat as tiles do.

use super::content::Chances;
use super::grid::CellGrid;
use super::groups::Grouping;

/// A shuffle puts so many tiles of a kind on one colour of a chessboard once in two thousand deals.
const NO_CHANCE: usize = 12;
/// The chance that a square of the floor is empty.
const BARE: f32 = 0.95;

/// Makes a group empty that keeps to one colour of a chessboard while others do not. It takes the whole group to
/// show that, and a score sees one cell at a time.
pub fn clear(grid: &CellGrid, grouping: &Grouping, chances: &mut [Chances]) {
    let colour = |cell: usize| grid.place(cell).iter().sum::<i32>().rem_euclid(2);
    let keeps_to_one_colour = |cells: &[usize]| cells.iter().all(|&cell| colour(cell) == colour(cells[0]));
    let groups = grouping.groups.iter().map(|group| &group.cells[..]);
    let kinds = groups.filter(|cells| cells.len() > 1 && chances[cells[0]].tile() > 0.5);
    let (on_one_colour, on_both): (Vec<_>, Vec<_>) = kinds.partition(|cells| keeps_to_one_colour(cells));
    // Some levels are laid out like a chessboard, with every tile on one colour.
    if on_both.len() <= on_one_colour.len() {
        return;
    }
    for &cell in on_one_colour.into_iter().filter(|cells| cells.len() >= NO_CHANCE).flatten() {
        chances[cell] = Chances { empty: BARE, plain_tile: 1.0 - BARE, ..Chances::default() };
    }
}
