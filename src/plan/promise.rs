//! How likely a position is to be cleared, as a number for the beam to rank by.

use fastrand::Rng;

use super::moves::Lister;
use super::position::Position;

#[derive(Default)]
pub struct Judge {
    lister: Lister,
}

impl Judge {
    /// Higher is better. A position with no move has no promise at all.
    pub fn promise(&mut self, position: &Position, rng: &mut Rng) -> Option<i32> {
        self.lister.list(position);
        let odd_kinds = position.counts().iter().filter(|&&count| count % 2 == 1).count();
        let open_moves = self.lister.steps.len();
        (open_moves > 0).then(|| 100 * open_moves as i32 - 10_000 * odd_kinds as i32 + rng.i32(0..100))
    }

    /// What the last judgement took, in nanoseconds or so.
    pub fn cost(&self) -> usize {
        self.lister.cost
    }
}
