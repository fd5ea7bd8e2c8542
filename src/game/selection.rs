//! How single taps become moves.

use serde::{Deserialize, Serialize};

use super::{Board, Cell, EMPTY, Matching, Move, Rules};

/// What a second tap that makes no pair does to the selection: it clears, moves to that tile, or keeps the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Mismatch {
    Clears,
    Moves,
    Keeps,
}

impl Mismatch {
    /// What is selected after `first` and `second` have failed to match.
    pub fn leaves_selected(self, first: Cell, second: Cell) -> Option<Cell> {
        match self {
            Self::Clears => None,
            Self::Moves => Some(second),
            Self::Keeps => Some(first),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tapped {
    /// The tap selected, deselected or hit nothing.
    Nothing,
    Matched(Move),
    Mistake,
}

impl Rules {
    /// What a tap on `cell` does; `selected` is updated, the board is not.
    pub fn tap(&self, board: &Board, selected: &mut Option<Cell>, mismatch: Mismatch, cell: Cell) -> Tapped {
        let step = match (self.matching, *selected) {
            (Matching::Cross, _) => Move::Cross(cell),
            _ if board[cell] <= EMPTY => return Tapped::Nothing,
            (Matching::Link, Some(first)) if first != cell => Move::Link(first, cell),
            (Matching::Link, first) => {
                *selected = first.xor(Some(cell));
                return Tapped::Nothing;
            }
        };
        let legal = !self.removed_by(board, step).is_empty();
        *selected = selected.filter(|_| !legal).and_then(|first| mismatch.leaves_selected(first, cell));
        if legal { Tapped::Matched(step) } else { Tapped::Mistake }
    }
}
