//! Which coming moves can be tapped without waiting to see each one work.

use super::layout::Layout;
use super::moves::step_of;
use super::position::Position;
use crate::game::{Board, Move, Rules};

/// Under gravity and for Color Tiles every way to lose moves is played out, which doubles with each move.
const MOST_PLAYED_OUT: usize = 8;

/// How many of the leading `moves` do not depend on one another: whichever of them are lost, each
/// of the rest still removes the same tiles by the same taps, and no two of them take the same kind.
///
/// Under gravity and for Color Tiles it counts no further than eight.
pub fn independent_prefix(board: &Board, rules: &Rules, moves: &[Move]) -> usize {
    let layout = Layout::new(board, rules, &[]);
    let mut outcomes = vec![Position::start(&layout)];
    let mut kind_is_taken = vec![false; layout.kinds.len()];
    for (count, &planned) in moves.iter().enumerate() {
        let Some(step) = step_of(&outcomes[0], planned) else { return count };
        let taken = outcomes[0].taken_by(step);
        let is_same_in =
            |outcome: &Position| step_of(outcome, planned) == Some(step) && outcome.taken_by(step) == taken;
        if taken.into_iter().any(|tile| kind_is_taken[layout.kind_of(tile)]) || !outcomes.iter().all(is_same_in) {
            return count;
        }
        taken.into_iter().for_each(|tile| kind_is_taken[layout.kind_of(tile)] = true);
        if !layout.is_monotone() {
            if count + 1 == MOST_PLAYED_OUT {
                return MOST_PLAYED_OUT;
            }
            let lost = outcomes.len();
            outcomes.extend_from_within(..);
            outcomes[lost..].iter_mut().for_each(|outcome| outcome.play(step));
        }
    }
    moves.len()
}
