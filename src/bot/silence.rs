//! Counts the taps that the game has not answered, by a match or a mark, and says what may be wrong.

use std::collections::BTreeSet;
use std::time::Duration;

use super::learn::{Role, Traits};
use super::millis;
use super::view::View;
use super::wait::Cause;
use crate::game::Cell;
use crate::vision::Light;

/// So many taps in a row are not all lost by chance, even where one in three is.
const TOO_MANY: usize = 10;
/// By then, any tile that looked selected has been tapped too.
const HOPELESS: usize = TOO_MANY + 3;
/// A board has no more looks of obstacles that the bot would tap in a row.
const OBSTACLE_LOOKS: usize = 2;
/// A game that has stopped answering gets one more tap after each such pause, if the run lasts that long.
const REST: Duration = millis(20_000);

#[derive(Clone, Default)]
pub struct Silence {
    unanswered: usize,
    rests_until: Duration,
    /// The cells that were tapped since any pixel changed, with their looks.
    tapped_on_picture: Vec<(Cell, i32)>,
}

impl Silence {
    pub fn picture_changed(&mut self) {
        self.tapped_on_picture.clear();
    }

    pub fn tapped(&mut self, cell: Cell, look: i32, at: Duration) {
        self.unanswered += 1;
        self.rests_until = at + REST;
        self.tapped_on_picture.push((cell, look));
    }

    /// The game has answered, but for so many taps that are still under way.
    pub fn answered(&mut self, under_way: usize) {
        self.unanswered = under_way;
    }

    /// Why the game does not answer, for as long as it is too soon to try it again.
    pub fn cause(&self, view: &View, light: Light, traits: &Traits) -> Option<Cause> {
        let is_lit = |look: i32| view.sightings().iter().any(|seen| seen.kind() == Some(look) && seen.looks_changed);
        let takes_taps = |look: i32| traits.role(look) == Role::Proven || is_lit(look);
        if view.taken.start >= self.rests_until {
            None
        } else if self.has_lasted() && light.is_dark() {
            Some(Cause::Dark)
        } else {
            self.is_frozen(takes_taps).then_some(Cause::Frozen)
        }
    }

    pub fn has_lasted(&self) -> bool {
        self.unanswered >= TOO_MANY
    }

    /// Whether a tap that lets go of `cell` may still end the silence.
    pub fn is_worth_deselecting(&self, cell: Cell) -> bool {
        self.unanswered < HOPELESS && self.tapped_on_picture.iter().all(|&(tapped, _)| tapped != cell)
    }

    /// Whether the picture has stayed the very same through many taps, and not all on what may be obstacles.
    fn is_frozen(&self, takes_taps: impl Fn(i32) -> bool) -> bool {
        let looks: BTreeSet<i32> = self.tapped_on_picture.iter().map(|&(_, look)| look).collect();
        self.tapped_on_picture.len() >= TOO_MANY && (looks.len() > OBSTACLE_LOOKS || looks.into_iter().any(takes_taps))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_frozen_until_a_pixel_changes_and_never_by_taps_on_obstacles() {
        let mut silence = Silence::default();
        for _ in 0..TOO_MANY {
            assert!(!silence.is_frozen(|_| true));
            silence.tapped(Cell::new(0, 0), 7, Duration::ZERO);
        }
        assert!(silence.is_frozen(|_| true) && !silence.is_frozen(|_| false));
        assert_eq!([0, 1].map(|col| silence.is_worth_deselecting(Cell::new(0, col))), [false, true]);
        silence.picture_changed();
        assert!(!silence.is_frozen(|_| true) && silence.has_lasted());
    }
}
