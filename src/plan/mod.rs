//! Search for a full clear within a budget. No I/O and no clock.

mod beam;
mod blockers;
mod exhaust;
mod heuristic;
mod layout;
mod lister;
mod meter;
mod moves;
mod novelty;
mod order;
mod pairing;
mod position;
mod reuse;
mod search;
mod space;
mod step;
mod strategy;
#[cfg(test)]
mod tests;
mod visited;

use serde::Serialize;

use crate::game::{Board, Cell, Move, Rules};
pub use layout::Layout;
pub use lister::Lister;
pub use meter::Budget;
use meter::Meter;
use moves::{moves_of, step_of};
pub use position::Position;
use search::Search;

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
    /// How much of the [`Budget`] it took.
    pub work: u64,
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

/// A full clear of `board` if `budget` suffices to find one, else the plan found that leaves the fewest tiles.
pub fn solve(board: &Board, rules: &Rules, hints: &Hints, budget: Budget) -> Plan {
    let layout = Layout::new(board, rules, hints.doubtful);
    let start = Position::start(&layout);
    let refused: Vec<_> = hints.refused.iter().filter_map(|&refused| step_of(&start, refused)).collect();
    let mut search = Search::new(&start, &refused, hints.seed, Meter::new(budget));

    let _ = reuse::offer_previous(&mut search, hints.previous);
    let steps = if search.best.remaining == 0 {
        search.best.steps.clone()
    } else {
        strategy::run(&mut search);
        order::for_live_play(&start, &search.best.steps, &refused, budget.expired)
    };

    // A search that was kept from some first moves proves nothing about the board.
    let proved = start.stranded() > 0 || (search.lower_bound > 0 && refused.is_empty());
    let outcome = match search.best.remaining {
        0 => Outcome::Cleared,
        _ if proved => Outcome::Impossible,
        _ => Outcome::GaveUp,
    };
    Plan { moves: moves_of(&start, &steps), remaining: search.best.remaining, outcome, work: search.meter.work_done() }
}
