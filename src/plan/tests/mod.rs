//! The planner, held against the plain rules.

mod fast_form;
mod limits;
mod live_play;
mod outcomes;

use super::{Budget, Hints, Outcome, Plan, solve};
use crate::game::{Board, Gravity, Matching, Move, Rules};

/// Far more than any test that expects an answer needs.
const AMPLE_WORK: u64 = 2_000_000;

fn link(gravity: Gravity) -> Rules {
    Rules { gravity, ..Rules::default() }
}

fn cross() -> Rules {
    Rules { matching: Matching::Cross, ..Rules::default() }
}

fn after(board: &Board, rules: &Rules, moves: &[Move]) -> Board {
    moves.iter().fold(board.clone(), |board, &step| rules.play(&board, step).expect("a legal move"))
}

/// A plan that the plain rules have replayed.
fn checked_plan(board: &Board, rules: &Rules, hints: &Hints, budget: Budget) -> Plan {
    let plan = solve(board, rules, hints, budget);
    assert_eq!(after(board, rules, &plan.moves).tile_count(), plan.remaining);
    assert_eq!(plan.outcome == Outcome::Cleared, plan.remaining == 0);
    plan
}

fn ample_plan(board: &Board, rules: &Rules) -> Plan {
    checked_plan(board, rules, &Hints::default(), Budget::of_work(AMPLE_WORK))
}
