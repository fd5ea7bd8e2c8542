//! Color Tiles rules: a tap on an empty cell removes those of its four nearest tiles that share a kind.

use super::{Board, Cell, EMPTY};

/// The first cell that is not empty in each direction from `cell`.
pub fn nearest(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
    [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().filter_map(move |(down, right)| {
        (1..)
            .map_while(|n| board.cell_at(cell.row as i32 + n * down, cell.col as i32 + n * right))
            .find(|&at| board[at] != EMPTY)
    })
}

/// The tiles that a tap on `cell` removes: none, two, three or four.
pub fn crossed(board: &Board, cell: Cell) -> Vec<Cell> {
    if !board.contains(cell) || board[cell] != EMPTY {
        return Vec::new();
    }
    let seen: Vec<Cell> = nearest(board, cell).filter(|&at| board[at] > EMPTY).collect();
    let has_twin = |at: &Cell| seen.iter().any(|other| other != at && board[*other] == board[*at]);
    seen.iter().copied().filter(has_twin).collect()
}
