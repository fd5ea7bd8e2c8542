//! A plan replayed move by move, with all that it takes to show each move.

use crate::game::link::{self, Waypoint};
use crate::game::{Board, Cell, EMPTY, Move, Rules};

pub struct Turn {
    pub before: Board,
    pub taps: Vec<Cell>,
    pub removes: Vec<Cell>,
    /// A link's ends and corners.
    pub path: Option<Vec<Waypoint>>,
    /// The boards before and after, with each tile numbered by its place on the first board.
    pub serials: [Board; 2],
}

impl Turn {
    /// The straight lines that show the move.
    pub fn legs(&self) -> Vec<(Waypoint, Waypoint)> {
        let waypoint = |cell: Cell| (cell.row as i32, cell.col as i32);
        match &self.path {
            Some(path) => path.windows(2).map(|leg| (leg[0], leg[1])).collect(),
            None => self.removes.iter().map(|&tile| (waypoint(self.taps[0]), waypoint(tile))).collect(),
        }
    }

    /// Where the tile in `cell` stood on the first board, which is before any slide.
    pub fn origin(&self, cell: Cell) -> Cell {
        origin(&self.serials[0], cell)
    }
}

/// As [`Turn::origin`], for one of [`Turn::serials`].
pub fn origin(serials: &Board, cell: Cell) -> Cell {
    let index = serials[cell] as usize - 1;
    Cell::new(index / serials.cols(), index % serials.cols())
}

/// The moves up to the first illegal one.
pub fn replay(board: &Board, rules: &Rules, moves: &[Move]) -> Vec<Turn> {
    let serial = |cell: Cell| (cell.row * board.cols() + cell.col + 1) as i32;
    let mut serials =
        Board::from_fn(board.rows(), board.cols(), |cell| if board[cell] > EMPTY { serial(cell) } else { board[cell] });
    let mut board = board.clone();
    let play = |&step: &Move| {
        let next = rules.play(&board, step)?;
        let before = std::mem::replace(&mut board, next);
        let (path, removes) = match step {
            Move::Link(from, to) => (link::path(&before, from, to, rules.edge_paths), vec![from, to]),
            Move::Cross(_) => (None, rules.removed_by(&before, step)),
        };
        let serials_before = serials.clone();
        for &cell in &removes {
            serials[cell] = EMPTY;
        }
        rules.gravity.settle(&mut serials, rules.middle);
        Some(Turn { before, taps: step.taps(), removes, path, serials: [serials_before, serials.clone()] })
    };
    moves.iter().map_while(play).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Gravity;

    #[test]
    fn a_tile_that_slides_is_traced_to_where_the_picture_shows_it() {
        let board = Board::from_rows(&[[2, 2], [1, 1]]);
        let rules = Rules { gravity: Gravity::Down, ..Rules::default() };
        let turns = replay(&board, &rules, &[Move::Link(Cell::new(1, 0), Cell::new(1, 1)); 2]);
        assert_eq!(turns[1].origin(Cell::new(1, 1)), Cell::new(0, 1));
    }
}
