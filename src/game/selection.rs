//! How single taps become moves.

use serde::{Deserialize, Serialize};

use super::{Board, Cell, EMPTY, Matching, Move, Rules};

/// What a second tap that makes no pair does to the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Mismatch {
    Clears,
    Moves,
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
        *selected = (!legal && self.matching == Matching::Link && mismatch == Mismatch::Moves).then_some(cell);
        if legal { Tapped::Matched(step) } else { Tapped::Mistake }
    }
}
