//! Finds the captions and buttons that a reading has taken in.

use crate::bot::tiles::Census;
use crate::game::{Board, Cell};

/// A fresh deal has at least so many tiles with twins, and fills this share of their rows and columns.
const FEWEST_TILES: usize = 16;
const FULL: f32 = 0.75;

/// The looks that lie alone outside a fresh deal. A shuffle would have put a flower among the other tiles.
pub fn scenery(board: &Board) -> Vec<i32> {
    let census = Census::of(board);
    let (paired, lone): (Vec<Cell>, Vec<Cell>) = board.tiles().partition(|&cell| census.count(board[cell]) > 1);
    let span = |line: fn(&Cell) -> usize| {
        paired.iter().map(line).min().unwrap_or_default()..paired.iter().map(line).max().unwrap_or_default() + 1
    };
    let (rows, cols) = (span(|cell| cell.row), span(|cell| cell.col));
    if paired.len() < FEWEST_TILES || (paired.len() as f32) < FULL * (rows.len() * cols.len()) as f32 {
        return Vec::new();
    }
    let is_outside = |cell: &Cell| !rows.contains(&cell.row) || !cols.contains(&cell.col);
    lone.into_iter().filter(is_outside).map(|cell| board[cell]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_look_is_scenery_only_outside_a_full_board() {
        let scenery_above =
            |row: [i32; 6]| scenery(&Board::from_rows(&[[0, 7, 0, 0, 0, 0], [1, 2, 8, 3, 1, 2], row, row, row]));
        assert_eq!([scenery_above([1, 2, 3, 1, 2, 3]), scenery_above([1, 2, 0, 0, 2, 3])], [vec![7], vec![]]);
    }
}
