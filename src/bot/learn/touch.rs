//! How a game must be tapped: how long a press is, how close two taps may come, and which way up the frames are.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use crate::bot::millis;
use crate::device::Point;

/// Games that poll for touches once a frame miss a press that ends sooner.
const LONG_PRESS: Duration = millis(60);
/// The times that may be kept between two taps, for games that drop a tap which follows another too closely.
const SPACINGS: [Duration; 3] = [Duration::ZERO, millis(120), millis(250)];
/// A tap arrives within this much of its time.
const JITTER: Duration = millis(20);
/// The share of close taps that count in most games, and the shares below which a spacing is watched and given up.
/// Three failures in a row give it up, and taps that are lost at random hardly ever do.
const USUALLY_COUNT: f32 = 0.9;
const DOUBTED: f32 = 0.5;
const GIVEN_UP: f32 = 0.3;
/// What a match leaves of the evidence against a quicker touch, which is thus tried again after some fifty.
const FADE: f32 = 0.995;
/// So many taps in a row are hardly ever all lost.
const TAPS_PER_WAY: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Way {
    pub is_long: bool,
    /// Whether frames arrive turned by half, as from some emulators, so that taps must be turned too.
    pub is_turned: bool,
}

impl Way {
    /// The least time for which the finger stays down.
    pub fn press(self) -> Duration {
        if self.is_long { LONG_PRESS } else { Duration::ZERO }
    }

    /// Where to tap for a `point` of a frame of this size.
    pub fn aim(self, point: Point, (width, height): (u32, u32)) -> Point {
        let turned = Point { x: width.saturating_sub(point.x + 1), y: height.saturating_sub(point.y + 1) };
        if self.is_turned { turned } else { point }
    }
}

/// Until a run's first match, tries one way after another while the game shows no answer.
#[derive(Clone, Debug)]
pub struct WayFinder {
    way: Way,
    unanswered: usize,
    is_answered: bool,
    /// Whether nothing speaks for this way but that another has failed.
    is_guess: bool,
}

impl WayFinder {
    pub fn new(way: Way) -> Self {
        Self { way, unanswered: 0, is_answered: false, is_guess: false }
    }

    pub fn way(&self) -> Way {
        self.way
    }

    pub fn is_guessing_at_a_turn(&self) -> bool {
        self.way.is_turned && self.is_guess && !self.is_answered
    }

    /// Notes what became of so many `taps`, and returns whether this way has had its chance.
    pub fn is_spent_after(&mut self, taps: usize, were_answered: bool) -> bool {
        self.unanswered = if were_answered { 0 } else { self.unanswered + taps };
        self.is_answered |= were_answered;
        // An answer can be a false one: a hint that pulses, or a tile that a turned tap has hit.
        self.unanswered >= if self.is_answered { 2 * TAPS_PER_WAY } else { TAPS_PER_WAY }
    }

    /// A longer press does no harm, so it is tried before turning.
    pub fn try_next(&mut self) {
        let Way { is_long, is_turned } = self.way;
        *self = Self { is_guess: true, ..Self::new(Way { is_long: !is_long, is_turned: is_turned != is_long }) };
    }

    pub fn turn(&mut self) {
        *self = Self::new(Way { is_turned: !self.way.is_turned, ..self.way });
    }
}

/// What moves have shown. It is stored between runs: a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TouchEvidence {
    is_turned: bool,
    /// Whether the usual press counts. It is in doubt only once a long one has made a first match.
    short_press: Option<Evidence>,
    /// Whether a tap counts that follows another by each of the [`SPACINGS`] but the widest.
    close_taps: [Evidence; 2],
}

impl TouchEvidence {
    pub fn way(&self) -> Way {
        Way { is_long: self.short_press.is_some_and(|short| short.verdict() == Some(false)), is_turned: self.is_turned }
    }

    /// The least time between two taps.
    pub fn spacing(&self) -> Duration {
        SPACINGS[self.step()]
    }

    pub fn is_on_trial(&self) -> bool {
        let is_spacing_doubted = self.close_taps.get(self.step()).is_some_and(|it| it.share(USUALLY_COUNT) < DOUBTED);
        is_spacing_doubted || self.is_short_press_on_trial()
    }

    pub fn is_short_press_on_trial(&self) -> bool {
        self.short_press.is_some() && !self.way().is_long
    }

    /// `way` has made a run's first match. If it is a long press, the game may just have been slow to start.
    pub fn adopt(&mut self, way: Way) {
        self.is_turned = way.is_turned;
        self.short_press = match self.short_press {
            _ if !way.is_long => None,
            Some(short) if short.verdict() == Some(false) => Some(short),
            _ => Some(Evidence::default()),
        };
    }

    /// A move worked, by a long press or not, with its taps so far `apart` if they followed each other.
    pub fn worked(&mut self, is_long: bool, apart: Option<Duration>) {
        if !is_long {
            self.short_press = None;
        }
        let step = apart.map(step_of);
        step.and_then(|step| self.close_taps.get_mut(step)).into_iter().for_each(|it| it.count(true, 1.0));
        let given_up = self.step();
        self.close_taps[..given_up].iter_mut().chain(&mut self.short_press).for_each(|it| it.contra *= FADE);
    }

    pub fn short_press_failed(&mut self) {
        self.short_press.iter_mut().for_each(|short| short.contra += 1.0);
    }

    /// With this `chance`, a move failed only at its second tap, which came so far `apart` from the first.
    pub fn second_tap_failed(&mut self, chance: f32, apart: Duration) {
        self.close_taps.get_mut(step_of(apart)).into_iter().for_each(|it| it.count(false, chance));
    }

    /// The index of the first of the [`SPACINGS`] that has not been given up.
    fn step(&self) -> usize {
        self.close_taps.iter().take_while(|it| it.share(USUALLY_COUNT) < GIVEN_UP).count()
    }
}

/// The index of the widest of the [`SPACINGS`] that two taps so far `apart` have kept.
fn step_of(apart: Duration) -> usize {
    SPACINGS.iter().rposition(|&spacing| apart + JITTER >= spacing).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLOSE: Option<Duration> = Some(millis(35));

    #[test]
    fn every_way_gets_four_taps_and_the_harmless_ones_come_first() {
        let mut finder = WayFinder::new(Way::default());
        let ways = [(); 5].map(|()| {
            let Way { is_long, is_turned } = finder.way();
            assert!(!finder.is_spent_after(3, false) && finder.is_spent_after(1, false));
            finder.try_next();
            (is_long, is_turned)
        });
        assert_eq!(ways, [(false, false), (true, false), (false, true), (true, true), (false, false)]);
    }

    #[test]
    fn a_long_press_is_kept_only_if_short_ones_fail_after_it_has_worked() {
        let mut needed = TouchEvidence::default();
        needed.adopt(Way { is_long: true, is_turned: false });
        assert!(needed.is_on_trial() && !needed.way().is_long);
        let mut needless = needed.clone();
        (0..2).for_each(|_| needed.short_press_failed());
        needless.worked(false, CLOSE);
        (0..9).for_each(|_| needless.short_press_failed());
        assert!(needed.way().is_long && !needless.way().is_long);
    }

    #[test]
    fn taps_are_spaced_after_three_close_ones_are_lost_and_close_ones_are_tried_again_later() {
        let mut touch = TouchEvidence::default();
        let spacings = [(); 3].map(|()| {
            touch.second_tap_failed(1.0, millis(35));
            touch.spacing()
        });
        assert_eq!(spacings, [SPACINGS[0], SPACINGS[0], SPACINGS[1]]);
        let matches = (0..999).take_while(|_| {
            touch.worked(false, Some(SPACINGS[1]));
            touch.spacing() == SPACINGS[1]
        });
        assert!((30..100).contains(&matches.count()));
    }
}
