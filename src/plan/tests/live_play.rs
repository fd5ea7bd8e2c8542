use proptest::prelude::*;

use super::{AMPLE_WORK, after, ample_plan, checked_plan, cross, link};
use crate::game::arbitrary::{self, deal, seeded, sketch};
use crate::game::{Board, Cell, EMPTY, Gravity, Move, Rules};
use crate::plan::{Budget, Hints, Outcome, Plan};

fn hinted_plan(board: &Board, rules: &Rules, hints: Hints) -> Plan {
    checked_plan(board, rules, &hints, Budget::of_work(AMPLE_WORK))
}

/// With no work allowed, only the earlier plan can clear a large board.
fn resumed(board: &Board, rules: &Rules, previous: &[Move]) -> Plan {
    checked_plan(board, rules, &Hints { previous, seed: 99, ..Hints::default() }, Budget::of_work(0))
}

fn pair(a: (usize, usize), b: (usize, usize)) -> Move {
    Move::Link(Cell::new(a.0, a.1), Cell::new(b.0, b.1))
}

fn easy_games() -> [(Board, Rules); 3] {
    let board = deal(8, 16, 16, 8, 0);
    [(board.clone(), link(Gravity::None)), (board, link(Gravity::Down)), (deal(15, 23, 10, 20, 0), cross())]
}

/// Whether `moves` take different kinds, and each still takes its own tiles whichever of the others are lost.
/// Each tile is followed by a name of its own.
fn are_independent(board: &Board, rules: &Rules, moves: &[Move]) -> bool {
    let taken: Vec<_> = moves.iter().map(|&step| rules.removed_by(board, step)).collect();
    let share_a_kind = |a: &[Cell], b: &[Cell]| a.iter().any(|&a| b.iter().any(|&b| board[a] == board[b]));
    let name = |cell: Cell| (1 + cell.row * board.cols() + cell.col) as i32;
    let works = |made: usize| {
        let mut names = Board::from_fn(board.rows(), board.cols(), |cell| board[cell].min(1) * name(cell).max(1));
        let mut board = board.clone();
        (0..moves.len()).filter(|index| made >> index & 1 == 1).all(|index| {
            let removed = rules.removed_by(&board, moves[index]);
            let same = removed.iter().map(|&cell| names[cell]).eq(taken[index].iter().map(|&cell| name(cell)));
            removed.iter().for_each(|&cell| names[cell] = EMPTY);
            rules.gravity.settle(&mut names, rules.middle);
            same && rules.play(&board, moves[index]).map(|next| board = next).is_some()
        })
    };
    (0..moves.len()).all(|a| (0..a).all(|b| !share_a_kind(&taken[a], &taken[b]))) && (0..1 << moves.len()).all(works)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn hints_never_make_a_plan_illegal_or_a_proof_false(
        board in arbitrary::board(4, 5), other in arbitrary::board(5, 6), rules in arbitrary::rules(),
    ) {
        let doubtful: Vec<_> = other.tiles().step_by(3).collect();
        let refused: Vec<_> = rules.moves(&board).into_iter().step_by(2).collect();
        let hints = Hints { seed: 1, doubtful: &doubtful, previous: &rules.moves(&other), refused: &refused };
        let plan = hinted_plan(&board, &rules, hints);
        prop_assert!(plan.moves.first().is_none_or(|first| !refused.contains(first)));
        prop_assert!(plan.outcome != Outcome::Impossible || ample_plan(&board, &rules).outcome == Outcome::Impossible);
    }
}

#[test]
fn an_earlier_plan_is_taken_up_where_it_stands() {
    for (mut board, rules) in easy_games() {
        let moves = ample_plan(&board, &rules).moves;
        assert_eq!(resumed(&board, &rules, &[]).outcome, Outcome::GaveUp);
        for (made, &step) in moves.iter().enumerate() {
            assert_eq!(resumed(&board, &rules, &moves[made..]).moves, moves[made..], "{rules:?} {made}");
            assert_eq!(resumed(&board, &rules, &moves).outcome, Outcome::Cleared, "{rules:?} {made}");
            board = rules.play(&board, step).unwrap();
        }
    }
}

#[test]
fn an_earlier_plan_survives_a_lost_move() {
    for (board, rules) in easy_games() {
        let moves = ample_plan(&board, &rules).moves;
        assert!(are_independent(&board, &rules, &moves[..2]));
        let first_lost = after(&board, &rules, &moves[1..2]);
        assert_eq!(resumed(&first_lost, &rules, &moves).outcome, Outcome::Cleared, "{rules:?}");
    }
}

#[test]
fn a_refused_move_does_not_come_first_whichever_way_it_is_tapped() {
    for gravity in [Gravity::None, Gravity::Down] {
        let previous = [pair((0, 0), (0, 1)), pair((0, 2), (0, 3))];
        let hints = Hints { refused: &[pair((0, 1), (0, 0))], previous: &previous, ..Hints::default() };
        assert_eq!(hinted_plan(&sketch("1122"), &link(gravity), hints).moves, [previous[1], previous[0]]);
    }
}

#[test]
fn a_refusal_proves_nothing() {
    for gravity in [Gravity::None, Gravity::Down] {
        let hints = Hints { refused: &[pair((0, 0), (0, 1))], ..Hints::default() };
        let plan = hinted_plan(&sketch("11"), &link(gravity), hints);
        assert_eq!((plan.outcome, plan.moves.len()), (Outcome::GaveUp, 0));
    }
}

#[test]
fn doubtful_tiles_go_last() {
    let board = sketch("1.1/2.2/3.3/4.4");
    for rules in [link(Gravity::None), link(Gravity::OutHorizontal), cross()] {
        for doubtful in board.tiles() {
            let moves = hinted_plan(&board, &rules, Hints { doubtful: &[doubtful], ..Hints::default() }).moves;
            assert!(rules.removed_by(&after(&board, &rules, &moves[..3]), moves[3]).contains(&doubtful));
        }
    }
}

#[test]
fn taps_can_mostly_run_several_moves_ahead() {
    for ((mut board, rules), least) in easy_games().into_iter().zip([5, 3, 3]) {
        let (moves, mut ahead) = (ample_plan(&board, &rules).moves, 0);
        for (made, &step) in moves.iter().enumerate() {
            let coming = &moves[made..moves.len().min(made + 8)];
            ahead += (1..=coming.len()).take_while(|&count| are_independent(&board, &rules, &coming[..count])).count();
            board = rules.play(&board, step).unwrap();
        }
        assert!(ahead >= least * moves.len(), "{rules:?}: {ahead} in {}", moves.len());
    }
}
