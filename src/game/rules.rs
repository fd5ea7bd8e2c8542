use serde::{Deserialize, Serialize};

use super::{Board, Cell, EMPTY, Gravity, Middle, cross, link};

/// Which of the two games is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Matching {
    #[default]
    Link,
    Cross,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Link(Cell, Cell),
    Cross(Cell),
}

impl Move {
    pub fn taps(self) -> Vec<Cell> {
        match self {
            Self::Link(first, second) => vec![first, second],
            Self::Cross(cell) => vec![cell],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub matching: Matching,
    pub gravity: Gravity,
    pub middle: Middle,
    /// Whether a link may run around the outside of the board.
    pub edge_paths: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { matching: Matching::Link, gravity: Gravity::None, middle: Middle::default(), edge_paths: true }
    }
}

impl Rules {
    /// The tiles that `step` removes; none if it is illegal.
    pub fn removed_by(&self, board: &Board, step: Move) -> Vec<Cell> {
        match (self.matching, step) {
            (Matching::Link, Move::Link(a, b)) if link::path(board, a, b, self.edge_paths).is_some() => vec![a, b],
            (Matching::Cross, Move::Cross(cell)) => cross::crossed(board, cell),
            _ => Vec::new(),
        }
    }

    /// The board after `step` and the slide that follows, or `None` if `step` is illegal.
    pub fn play(&self, board: &Board, step: Move) -> Option<Board> {
        let removed = self.removed_by(board, step);
        (!removed.is_empty()).then(|| {
            let mut next = board.clone();
            for cell in removed {
                next[cell] = EMPTY;
            }
            self.gravity.settle(&mut next, self.middle);
            next
        })
    }

    /// Every legal move in reading order; a pair is listed once.
    pub fn moves(&self, board: &Board) -> Vec<Move> {
        let mut moves: Vec<Move> = match self.matching {
            Matching::Cross => board.cells().map(Move::Cross).collect(),
            Matching::Link => {
                let tiles: Vec<Cell> = board.tiles().collect();
                let twins_after = |(index, &first): (usize, &Cell)| {
                    let twins = tiles[index + 1..].iter().filter(move |&&second| board[second] == board[first]);
                    twins.map(move |&second| Move::Link(first, second))
                };
                tiles.iter().enumerate().flat_map(twins_after).collect()
            }
        };
        moves.retain(|&step| !self.removed_by(board, step).is_empty());
        moves
    }
}
