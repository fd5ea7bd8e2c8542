use std::collections::HashMap;

use proptest::prelude::*;

use super::{AMPLE_WORK, ample_plan, cross, link};
use crate::game::arbitrary::{self, deal, seeded, sketch};
use crate::game::{Board, Gravity, Rules};
use crate::plan::layout::Layout;
use crate::plan::meter::{Meter, Stop};
use crate::plan::position::Position;
use crate::plan::search::Search;
use crate::plan::{Budget, Outcome, beam, exhaust, pairing};

/// The fewest tiles that any play leaves, by trying all of it under the plain rules.
fn fewest_left(board: &Board, rules: &Rules, known: &mut HashMap<Board, usize>) -> usize {
    if let Some(&fewest) = known.get(board) {
        return fewest;
    }
    let children = rules.moves(board).into_iter().map(|step| rules.play(board, step).unwrap());
    let fewest = children.map(|child| fewest_left(&child, rules, known)).fold(board.tile_count(), usize::min);
    known.insert(board.clone(), fewest);
    fewest
}

/// The fewest tiles left that one method of search both reaches and proves.
fn proved_by(method: fn(&mut Search) -> Result<(), Stop>, board: &Board, rules: &Rules) -> usize {
    let layout = Layout::new(board, rules, &[]);
    let start = Position::start(&layout);
    let mut search = Search::new(&start, &[], 0, Meter::new(Budget::of_work(AMPLE_WORK)));
    assert!(search.is_done() || method(&mut search).is_err());
    assert_eq!(search.lower_bound, search.best.remaining);
    search.lower_bound
}

fn assert_best(board: &Board, rules: &Rules) {
    let fewest = fewest_left(board, rules, &mut HashMap::new());
    let plan = ample_plan(board, rules);
    assert_eq!((plan.remaining, plan.outcome == Outcome::Impossible), (fewest, fewest > 0), "{board:?} {rules:?}");
    assert_eq!(proved_by(exhaust::search, board, rules), fewest);
    assert_eq!(
        proved_by(|search| beam::widths(1).try_for_each(|width| beam::search(search, width)), board, rules),
        fewest
    );
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_small_board_gets_the_best_plan_there_is(board in arbitrary::board(4, 4), rules in arbitrary::rules()) {
        assert_best(&board, &rules);
    }
}

#[test]
fn even_deals_get_the_best_plan_under_every_gravity() {
    for (gravity, seed) in Gravity::ALL.into_iter().flat_map(|gravity| (0..8).map(move |seed| (gravity, seed))) {
        assert_best(&deal(4, 4, 4, 4, seed), &Rules { edge_paths: false, ..link(gravity) });
        assert_best(&deal(4, 5, 10, 2, seed), &link(gravity));
        assert_best(&deal(4, 4, 3, 4, seed), &Rules { gravity, ..cross() });
    }
}

#[test]
fn pairing_agrees_with_trying_every_order() {
    let mut outcomes = [0; 2];
    for seed in 0..150 {
        for (rows, cols, kinds, copies) in [(6, 6, 9, 4), (5, 6, 5, 6), (6, 6, 7, 5), (6, 6, 11, 3)] {
            let (board, rules) =
                (deal(rows, cols, kinds, copies, seed), Rules { edge_paths: false, ..Rules::default() });
            let fewest = proved_by(exhaust::search, &board, &rules);
            assert_eq!(proved_by(pairing::search, &board, &rules), fewest, "{board:?}");
            outcomes[usize::from(fewest == 0)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn full_size_deals_are_decided() {
    for seed in 0..10 {
        for (board, rules) in [
            (deal(8, 18, 36, 4, seed), link(Gravity::None)),
            (deal(8, 18, 36, 4, seed), link(Gravity::Down)),
            (deal(8, 12, 24, 4, seed), link(Gravity::In)),
            (deal(15, 23, 10, 20, seed), cross()),
        ] {
            assert_ne!(ample_plan(&board, &rules).outcome, Outcome::GaveUp, "{seed} {rules:?}");
        }
    }
}

#[test]
fn a_crossed_square_has_no_move() {
    let plan = ample_plan(&sketch("12/21"), &Rules::default());
    assert_eq!((plan.outcome, plan.moves.len()), (Outcome::Impossible, 0));
}

#[test]
fn color_tiles_passes_over_a_tap_that_strands_tiles() {
    assert_eq!(ample_plan(&sketch("...2/..../22.2"), &cross()).outcome, Outcome::Cleared);
}

#[test]
fn triples_mend_odd_counts() {
    assert_eq!(ample_plan(&sketch(".1./1.1"), &cross()).outcome, Outcome::Cleared);
    assert_eq!(ample_plan(&deal(15, 23, 10, 19, 0), &cross()).outcome, Outcome::Cleared);
}
