use std::sync::atomic::{AtomicU64, Ordering};

use super::{ample_plan, checked_plan, cross, link};
use crate::game::arbitrary::{deal, sketch};
use crate::game::{Board, Cell, EMPTY, Gravity, Rules};
use crate::plan::{Budget, Hints, Outcome, Plan};

/// Under gravity down, a deal that stays undecided for more work than any test here allows.
fn hard_deal() -> Board {
    deal(20, 10, 50, 4, 0)
}

/// The plan when time runs out at a given poll, and how many polls there were.
fn plan_until(board: &Board, rules: &Rules, last_poll: u64) -> (Plan, u64) {
    let polls = AtomicU64::new(0);
    let expired = || polls.fetch_add(1, Ordering::Relaxed) >= last_poll;
    (checked_plan(board, rules, &Hints::default(), Budget { work: u64::MAX, expired: &expired }), polls.into_inner())
}

#[test]
fn a_board_without_tiles_is_cleared() {
    for board in [Board::empty(0, 0), Board::empty(3, 4), sketch("#.#")] {
        for rules in [link(Gravity::None), link(Gravity::In), cross()] {
            assert_eq!(ample_plan(&board, &rules).outcome, Outcome::Cleared);
        }
    }
}

#[test]
fn a_single_row_needs_the_outside() {
    assert_eq!(ample_plan(&sketch("1212"), &Rules::default()).outcome, Outcome::Cleared);
    let walled_in = Rules { edge_paths: false, ..Rules::default() };
    assert_eq!(ample_plan(&sketch("1212"), &walled_in).outcome, Outcome::Impossible);
}

#[test]
fn any_positive_number_is_a_kind() {
    let board = Board::from_rows(&[[i32::MAX, 1, 65_537, i32::MAX, 65_537, 1]]);
    assert_eq!(ample_plan(&board, &Rules::default()).outcome, Outcome::Cleared);
}

#[test]
fn large_boards_are_cleared() {
    let side = Board::MAX_SIDE;
    for (board, rules) in [
        (deal(32, 32, 32, 32, 0), link(Gravity::None)),
        (deal(32, 32, 32, 32, 0), link(Gravity::Down)),
        (deal(32, 32, 32, 32, 0), link(Gravity::Out)),
        (deal(32, 32, 10, 60, 0), cross()),
        (deal(side, side, 36, 100, 0), link(Gravity::None)),
        (deal(side, side, 2, 1800, 0), link(Gravity::Left)),
    ] {
        assert_eq!(ample_plan(&board, &rules).outcome, Outcome::Cleared, "{rules:?}");
    }
}

#[test]
fn odd_counts_end_the_search_once_only_the_odd_tiles_are_left() {
    let mut board = deal(8, 14, 14, 8, 0);
    (board[Cell::new(0, 0)], board[Cell::new(7, 0)]) = (EMPTY, 99);
    for gravity in [Gravity::None, Gravity::Down] {
        let (plan, polls) = plan_until(&board, &link(gravity), 100_000);
        assert_eq!((plan.outcome, plan.remaining), (Outcome::Impossible, 3));
        assert!(polls < 1000, "{polls}");
    }
}

#[test]
fn the_search_ends_at_the_first_poll_that_says_so() {
    for (board, rules, last_poll) in [
        (hard_deal(), link(Gravity::Down), 3),
        (hard_deal(), link(Gravity::Down), 2000),
        (deal(32, 32, 32, 32, 0), link(Gravity::None), 1),
        (deal(32, 32, 10, 60, 0), cross(), 3),
    ] {
        let (plan, polls) = plan_until(&board, &rules, last_poll);
        assert_eq!(plan.outcome, Outcome::GaveUp);
        assert!(!plan.moves.is_empty());
        // Each of two threads finds out, and so does the ordering of the plan.
        assert!(polls <= last_poll + 3, "{polls}");
    }
}

#[test]
fn the_same_seed_and_work_give_the_same_plan() {
    let deals = (0..6).map(|seed| deal(14, 8, 28, 4, seed)).chain([hard_deal()]);
    let plans: Vec<_> = deals
        .map(|board| {
            let plan = |expired| {
                let (hints, budget) = (Hints { seed: 7, ..Hints::default() }, Budget { work: 30_000, expired });
                checked_plan(&board, &link(Gravity::Down), &hints, budget)
            };
            // Yielding shifts the threads against each other.
            let jostled = plan(&|| {
                std::thread::yield_now();
                false
            });
            assert_eq!(plan(&|| false), jostled);
            jostled.outcome
        })
        .collect();
    assert!(plans.contains(&Outcome::GaveUp) && plans.contains(&Outcome::Cleared), "{plans:?}");
}
