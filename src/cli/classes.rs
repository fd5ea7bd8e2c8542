//! `--match`: tiles that match each other without looking alike.

use std::str::FromStr;

use crate::game::text::plain;
use crate::game::{Board, Cell, EMPTY, WALL};

/// Cells whose tiles all match each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class(Vec<Cell>);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClassError {
    #[error("give two or more different cells as ROW,COLUMN from 0, such as \"(0,3) (2,5)\"")]
    Malformed,
    #[error("--match names ({},{}), but the board has {rows} rows and {cols} columns, counted from 0", .cell.row, .cell.col)]
    Outside { cell: Cell, rows: usize, cols: usize },
    #[error("--match names ({},{}), which is empty; cells are ROW,COLUMN from 0", .0.row, .0.col)]
    Empty(Cell),
}

impl FromStr for Class {
    type Err = ClassError;

    /// Takes cells as `llk solve` prints them, with or without the brackets.
    fn from_str(text: &str) -> Result<Self, ClassError> {
        let text = plain(text);
        let words = text.split(|letter: char| letter.is_whitespace() || "()[],;".contains(letter));
        let numbers: Result<Vec<usize>, _> = words.filter(|word| !word.is_empty()).map(str::parse).collect();
        let numbers = numbers.map_err(|_| ClassError::Malformed)?;
        let (pairs, rest) = numbers.as_chunks();
        let cells: Vec<Cell> = pairs.iter().map(|&[row, col]| Cell::new(row, col)).collect();
        let names_two = cells.iter().any(|&cell| cell != cells[0]);
        if rest.is_empty() && names_two { Ok(Self(cells)) } else { Err(ClassError::Malformed) }
    }
}

impl Class {
    /// Gives the cells one kind. A cell that has a kind already brings all its twins along.
    pub fn apply(&self, board: &mut Board) -> Result<(), ClassError> {
        for &cell in &self.0 {
            if !board.contains(cell) {
                return Err(ClassError::Outside { cell, rows: board.rows(), cols: board.cols() });
            } else if board[cell] == EMPTY {
                return Err(ClassError::Empty(cell));
            }
        }
        let joined: Vec<i32> = self.0.iter().map(|&cell| board[cell]).filter(|&kind| kind != WALL).collect();
        let unused = || (1..).find(|&kind| board.tiles().all(|tile| board[tile] != kind));
        let kind = joined.iter().min().copied().or_else(unused).unwrap_or(WALL);
        for cell in board.cells() {
            if self.0.contains(&cell) || joined.contains(&board[cell]) {
                board[cell] = kind;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_taken_as_printed_or_as_typed() {
        let class = Class(vec![Cell::new(0, 3), Cell::new(12, 5)]);
        for text in ["(0,3) (12,5)", "0,3 12,5", "0, 3; 12, 5", "[[0,3],[12,5]]", "（0，3）（12，5）"] {
            assert_eq!(text.parse(), Ok(class.clone()), "{text}");
        }
        for text in
            ["", "0,3", "0,3 0,3", "0,3 12", "0,3 -1,5", "a,b c,d", "0,3 1.5,2", "0,3 1,99999999999999999999999"]
        {
            assert_eq!(text.parse::<Class>(), Err(ClassError::Malformed), "{text}");
        }
    }

    #[test]
    fn walls_get_a_new_kind_and_kinds_are_joined_whole() {
        let mut board = Board::from_rows(&[[-1, 1, 3, -1], [3, -1, 1, 0]]);
        let apply = |text: &str, board: &mut Board| text.parse::<Class>().unwrap().apply(board);
        apply("0,0 1,1", &mut board).unwrap();
        apply("0,1 0,2", &mut board).unwrap();
        assert_eq!(board.to_rows(), [[2, 1, 1, -1], [1, 2, 1, 0]]);
        assert_eq!(apply("0,0 1,3", &mut board), Err(ClassError::Empty(Cell::new(1, 3))));
        assert!(matches!(apply("0,0 2,0", &mut board), Err(ClassError::Outside { .. })));
    }
}
