//! What a move that failed says of the game's pace, and whether it was a mistake.

use super::profile::{JAM, Knowledge};
use crate::bot::belief::{Belief, Faults, Settlement, Tap};

/// The chances from which a tap may have come too soon, and from which a fault is taken to have happened.
const MAY_BE_EARLY: f32 = 0.3;
const LIKELY: f32 = 0.5;
/// Where a jam may have swallowed a tap, a lock with less chance than this gets only a share of the blame.
const UNLIKELY_LOCK: f32 = 0.05;
const BLAME_ON_THE_LOCK: f32 = 0.33;
/// The expected counts of lost taps in a move that mean "just one".
const ONE_LOST_TAP: std::ops::RangeInclusive<f32> = 0.5..=1.3;
/// Where a greater share of the moves fails by chance, two lost taps in a move are nothing special.
const OFTEN_LOST: f32 = 0.15;

/// The first move that did not do as it was meant to.
pub struct Failure<'a> {
    pub belief: &'a Belief,
    pub settlement: &'a Settlement,
    /// The index of its first tap.
    first: usize,
}

impl<'a> Failure<'a> {
    pub fn of(belief: &'a Belief, settlement: &'a Settlement) -> Self {
        Self { belief, settlement, first: belief.start_of_move(settlement.as_meant) }
    }

    pub fn tap(&self) -> &Tap {
        &self.belief.taps()[self.first]
    }

    /// All the taps that were under way.
    pub fn taps(&self) -> impl Iterator<Item = (usize, &Tap, Faults)> {
        self.belief.taps().iter().enumerate().map(|(index, tap)| (index, tap, self.settlement.faults[index]))
    }

    pub fn includes(&self, tap: usize) -> bool {
        self.belief.start_of_move(tap) == self.first
    }

    fn first_lost(&self) -> f32 {
        self.settlement.faults[self.first].lost
    }

    fn second_lost(&self) -> f32 {
        self.settlement.faults.get(self.first + 1).map_or(0.0, |faults| faults.lost)
    }

    pub fn is_mistake(&self, game: &Knowledge) -> bool {
        if game.has_matched && game.pace.failure_rate() > OFTEN_LOST {
            let own = self.taps().filter(|&(index, ..)| self.includes(index));
            return own.map(|(_, _, faults)| faults.refused + faults.ignored).sum::<f32>() > LIKELY;
        }
        !ONE_LOST_TAP.contains(&(self.first_lost() + self.second_lost()))
    }

    pub fn teach_pace(&self, game: &mut Knowledge) {
        let (gap, too_soon) = (self.belief.gap_before(self.first), self.first_lost());
        // A move of the game's own may have locked it, or moved the tiles. Only a gap that never worked is to blame then.
        if self.settlement.changed.is_some() {
            gap.filter(|_| too_soon > MAY_BE_EARLY).inspect(|&gap| game.was_locked_until(gap));
            return;
        }
        if self.tap().attempt().is_none() {
            return;
        }
        // The tap that selected its twin had counted, so no lock was left to swallow this one.
        if self.tap().completes().is_some_and(|attempt| attempt.intent.is_link()) {
            return game.move_failed(None, 0.0, too_soon);
        }
        let may_have_jammed = self.belief.last_fault().is_some_and(|at| self.tap().at < at + JAM);
        if may_have_jammed && gap.is_some_and(|gap| game.pace.risk(gap) < UNLIKELY_LOCK) {
            return game.move_failed(gap, too_soon * BLAME_ON_THE_LOCK, 0.0);
        }
        let only_second = self.second_lost() * (1.0 - too_soon);
        game.move_failed(gap, too_soon, only_second);
        if let Some(apart) = self.belief.time_from_first_tap(self.first + 1) {
            game.profile.touch.second_tap_failed(only_second, apart);
        }
        let lost_in_a_row = self.taps().skip(self.first).take_while(|(_, _, faults)| faults.lost > LIKELY);
        if let (Some(gap), Some((_, last, _))) = (gap, lost_in_a_row.skip(1).last()) {
            game.was_locked_until(gap + (last.at - self.tap().at));
        }
    }
}
