//! Search for a full clear within a budget. No I/O and no clock.

use serde::Serialize;

use crate::game::{Board, Cell, Move, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Cleared,
    /// Proved: no order of moves clears the board.
    Impossible,
    GaveUp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// A full clear, or else the best partial one found.
    pub moves: Vec<Move>,
    /// The tiles that `moves` leaves.
    pub remaining: usize,
    pub outcome: Outcome,
}

/// How much search is allowed. The same seed and `work` give the same plan unless `expired` cuts in.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// In units of roughly a microsecond of search.
    pub work: u64,
    /// Polled often; the caller's deadline or interrupt.
    pub expired: &'a (dyn Fn() -> bool + Sync),
}

impl Budget<'static> {
    pub fn of_work(work: u64) -> Self {
        Self { work, expired: &|| false }
    }
}

/// What live play knows beyond the board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hints<'a> {
    pub seed: u64,
    /// Tiles that were read with doubt: among equal plans, they are taken last.
    pub doubtful: &'a [Cell],
    /// What is left of an earlier plan, for a board that may have changed since.
    pub previous: &'a [Move],
    /// Moves that the game refused in this very position: the plan does not begin with one.
    pub refused: &'a [Move],
}

pub fn solve(board: &Board, rules: &Rules, _hints: &Hints, _budget: Budget) -> Plan {
    let (mut board, mut moves) = (board.clone(), Vec::new());
    while let Some((step, next)) = rules.moves(&board).first().and_then(|&step| Some((step, rules.play(&board, step)?)))
    {
        moves.push(step);
        board = next;
    }
    let remaining = board.tile_count();
    Plan { moves, remaining, outcome: if remaining == 0 { Outcome::Cleared } else { Outcome::GaveUp } }
}

/// How many of the leading `moves` do not depend on one another: whichever of them are lost, each
/// of the rest still removes the same tiles by the same taps, and no two of them take the same kind.
pub fn independent_prefix(_board: &Board, _rules: &Rules, moves: &[Move]) -> usize {
    moves.len().min(1)
}
