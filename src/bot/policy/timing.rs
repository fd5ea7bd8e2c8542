//! When a tap should arrive, and when a capture should start.

use std::time::Duration;

use super::Situation;
use crate::bot::belief::{Attempt, Belief, Purpose};
use crate::bot::explain::MARK_DELAY;
use crate::bot::learn::{JAM, Pace};
use crate::bot::millis;
use crate::bot::tiles::{Intent, Slide, Tiles};
use crate::bot::view::View;
use crate::game::Cell;

/// After the first, each failure in a row adds a pause, up to so many: a game may lock for long after a mismatch.
const BACK_OFF: Duration = millis(400);
const MOST_BACK_OFFS: u32 = 3;
/// The chance from which the game is left alone after a mismatch, for as long as it may ignore taps.
const MOSTLY_JAMS: f32 = 0.4;
/// A shorter gap is tried only on a move that is doubted no more than this, so that its failure has one cause.
const BEYOND_DOUBT: f32 = 0.03;

/// When a capture is next worth starting, if any tap is under way: sooner, it would show a move half made.
/// `view` is the latest frame, and `is_on_track` says that it confirmed the belief.
pub fn next_capture(belief: &Belief, view: &View, is_on_track: bool, pace: &Pace) -> Option<Duration> {
    let last = belief.taps().last()?;
    // The mark of an early first tap tells whether it counted, long before its match would.
    let marked_at = belief.early_tap().filter(|tap| tap.completes().is_none()).map(|tap| tap.at + MARK_DELAY);
    if marked_at.is_some_and(|at| at > view.taken.start) {
        return marked_at;
    }
    // Only a frame that still shows the board can tell that the last tap did not hit the dialog of a loss.
    if belief.moves().map(|(attempt, _)| attempt.intent.tiles.len()).sum::<usize>() == belief.tiles().count() {
        return Some(last.at);
    }
    let is_worth_waiting_for = is_on_track || belief.moves().count() == 1;
    let oldest = belief.moves().next().filter(|_| is_worth_waiting_for);
    Some(oldest.map_or(last.at + MARK_DELAY, |(_, at)| at + pace.capture_after()))
}

pub struct Timing<'a>(pub &'a Situation<'a>);

impl Timing<'_> {
    /// The least that any tap waits after the one before.
    pub fn earliest(&self) -> Duration {
        let Situation { belief, experience, game, last_tap, .. } = *self.0;
        let mut pause = game.profile.touch.spacing();
        if belief.taps().is_empty() {
            pause = pause.max(BACK_OFF * experience.failures.saturating_sub(1).min(MOST_BACK_OFFS));
        }
        if !game.settings.min_gap.is_zero() {
            pause = pause.max(game.settings.min_gap + game.tap_time);
        }
        let deselected = belief.taps().last().filter(|tap| tap.purpose == Purpose::Deselect).map(|tap| tap.at);
        let fault = deselected.or(belief.last_fault()).filter(|_| game.jams() > MOSTLY_JAMS);
        last_tap.map_or(Duration::ZERO, |at| at + pause).max(fault.map_or(Duration::ZERO, |at| at + JAM))
    }

    /// For a tap that is no move, and should count for sure.
    pub fn after_the_lock(&self) -> Duration {
        let unlocked = self.0.belief.last_match().map_or(Duration::ZERO, |at| at + self.0.game.pace.gap());
        self.earliest().max(unlocked)
    }

    /// For a tap that lets go of `cell`. If one has been sent before, a lock after a mismatch may have swallowed it.
    pub fn of_deselecting(&self, cell: Cell) -> Duration {
        let Situation { belief, last_tap, .. } = *self.0;
        let is_repeated = belief.in_vain().iter().any(|tap| tap.cell == cell && tap.purpose == Purpose::Deselect);
        self.earliest().max(last_tap.filter(|_| is_repeated).map_or(Duration::ZERO, |at| at + JAM))
    }

    /// For the next tap of `attempt`. `hoped` is the belief after the taps under way.
    pub fn of_move(&self, attempt: &Attempt, hoped: &Belief) -> Duration {
        let unlocked = hoped.last_match().map_or(Duration::ZERO, |at| at + self.gap(attempt, hoped, at));
        self.earliest().max(unlocked).max(self.at_rest_for(&attempt.intent, hoped.tiles()))
    }

    /// Whether the game may still be locked when the move begins whose next tap is due `at` this time.
    pub fn is_risky(&self, at: Duration, hoped: &Belief) -> bool {
        let begins = self.first_tap_of_move().unwrap_or(at.max(self.0.view.taken.end));
        hoped.last_match().is_some_and(|matched| self.0.game.pace.is_risky(begins.saturating_sub(matched)))
    }

    /// When the slides are over that the cells or the path of `intent` depend on, once the tiles lie as `tiles`.
    pub fn at_rest_for(&self, intent: &Intent, tiles: &Tiles) -> Duration {
        let Situation { belief, plan, game, .. } = *self.0;
        let (rules, step) = (&plan.rules, tiles.step(intent));
        let (mut before, mut at_rest) = (belief.tiles().clone(), Duration::ZERO);
        for (earlier, at) in belief.moves() {
            if before.step(intent) != step || !before.allows(intent, rules) {
                at_rest = at + game.pace.slide_time();
            }
            before = before.after_match(&earlier.intent, Slide::of(rules));
        }
        at_rest
    }

    /// How long to wait after the match that was made at the time `matched`.
    fn gap(&self, attempt: &Attempt, hoped: &Belief, matched: Duration) -> Duration {
        let Situation { experience, game, .. } = *self.0;
        let is_fit_for_a_trial = attempt.doubt <= BEYOND_DOUBT && attempt.is_foreseen && experience.streak > 0;
        match self.first_tap_of_move() {
            // After a risky first tap, one that is likely to count shows what became of it.
            Some(first) if game.pace.is_risky(first.saturating_sub(matched)) => game.pace.gap(),
            Some(_) => Duration::ZERO,
            None if is_fit_for_a_trial => game.pace.gap_to_try(hoped.tiles().count() / 2, game.tap_time),
            None => game.pace.gap(),
        }
    }

    /// When the move began that is half made, if one is.
    fn first_tap_of_move(&self) -> Option<Duration> {
        self.0.belief.taps().last().filter(|tap| tap.completes().is_none()).map(|tap| tap.at)
    }
}
