//! Finds the fastest capture method by timing the captures that the bot asks for anyway.

use std::collections::VecDeque;
use std::time::Duration;

use super::capture::{Encoding, Timing};

/// A method is judged by its best recent time, since load only ever adds to a time.
const RECENT: usize = 8;
/// The first captures are slow, and each of the first moves waits for one.
const WARM_UP: usize = 8;
/// Without a tap by then, no move is waiting.
const IDLE_CAPTURES: usize = 10;
/// Compressing takes the game's processor and blurs the time of a frame, so it must win by this factor.
const HANDICAP: f64 = 1.33;
/// The challengers, each with less time per million pixels than any device is known to need for it.
const CHALLENGERS: [(Encoding, Duration); 2] =
    [(Encoding::Gzip, Duration::from_millis(25)), (Encoding::Png, Duration::from_millis(120))];

#[derive(Default)]
pub struct Race {
    recent: [VecDeque<Timing>; 3],
    is_out: [bool; 3],
    captures: usize,
    has_tapped: bool,
    after_trial: bool,
}

impl Race {
    pub fn note_tap(&mut self) {
        self.has_tapped = true;
    }

    pub fn record(&mut self, encoding: Encoding, timing: Timing) {
        let before = self.leader();
        let recent = &mut self.recent[encoding as usize];
        recent.push_front(timing);
        recent.truncate(RECENT);
        self.captures += 1;
        if self.leader() != before {
            log::debug!("capturing as {} from now on", self.leader());
        }
    }

    pub fn rule_out(&mut self, encoding: Encoding) {
        self.is_out[encoding as usize] = true;
    }

    /// Whether it has yet to give a frame.
    pub fn is_unproven(&self, encoding: Encoding) -> bool {
        self.recent[encoding as usize].is_empty()
    }

    /// A method to try on this capture, and the time after which it can no longer win.
    pub fn next_trial(&mut self) -> Option<(Encoding, Duration)> {
        let may_try = self.captures >= if self.has_tapped { WARM_UP } else { IDLE_CAPTURES };
        let trial = self.trial().filter(|_| may_try && !self.after_trial);
        self.after_trial = trial.is_some();
        trial
    }

    pub fn leader(&self) -> Encoding {
        let running = Encoding::ALL.into_iter().filter(|&encoding| !self.is_out[encoding as usize]);
        running.min_by_key(|&encoding| self.score(encoding).unwrap_or(Duration::MAX)).unwrap_or(Encoding::Png)
    }

    fn best(&self, encoding: Encoding) -> Option<&Timing> {
        self.recent[encoding as usize].iter().min_by_key(|timing| timing.total)
    }

    fn score(&self, encoding: Encoding) -> Option<Duration> {
        Some(handicapped(encoding, self.best(encoding)?.total))
    }

    fn trial(&self) -> Option<(Encoding, Duration)> {
        let (raw, to_beat) = (self.best(Encoding::Raw)?, self.score(self.leader())?);
        let limit = to_beat.div_f64(HANDICAP);
        // Compression shortens only the transfer; the wait for the screen stays.
        let can_win = |&(encoding, per_megapixel): &(Encoding, Duration)| {
            let is_untried = !self.is_out[encoding as usize] && self.is_unproven(encoding);
            is_untried && raw.first_byte + per_megapixel.mul_f64(raw.pixels as f64 / 1e6) < limit
        };
        CHALLENGERS.into_iter().find(can_win).map(|(encoding, _)| (encoding, limit))
    }
}

/// The time by which methods are compared.
pub fn handicapped(encoding: Encoding, total: Duration) -> Duration {
    if encoding == Encoding::Raw { total } else { total.mul_f64(HANDICAP) }
}

#[cfg(test)]
mod tests {
    use super::Encoding::*;
    use super::*;

    /// The methods used for 20 captures of a 720p screen that takes 100 ms to grab, given each one's total time.
    fn run(millis: [u64; 3], first_tap_after: usize) -> Vec<Encoding> {
        let mut race = Race::default();
        let capture = |count| {
            if count == first_tap_after {
                race.note_tap();
            }
            let (encoding, limit) = race.next_trial().unwrap_or((race.leader(), Duration::MAX));
            let total = Duration::from_millis(millis[encoding as usize]);
            if total > limit {
                assert!(limit < Duration::from_millis(millis[0]), "a trial costs less than one capture");
                race.rule_out(encoding);
            } else {
                race.record(encoding, Timing { first_byte: Duration::from_millis(100), total, pixels: 921_600 });
            }
            encoding
        };
        (0..20).map(capture).collect()
    }

    fn uses(captures: &[Encoding]) -> [usize; 3] {
        Encoding::ALL.map(|encoding| captures.iter().filter(|&&used| used == encoding).count())
    }

    #[test]
    fn on_a_fast_link_nothing_else_is_tried() {
        assert_eq!(uses(&run([120, 200, 400], 1)), [20, 0, 0]);
    }

    #[test]
    fn a_narrow_win_is_not_worth_the_processor() {
        assert_eq!(uses(&run([200, 180, 400], 1)), [19, 1, 0]);
    }

    #[test]
    fn on_a_slow_link_the_fastest_stays() {
        assert_eq!(uses(&run([1500, 500, 800], 1)), [WARM_UP, 19 - WARM_UP, 1]);
        assert_eq!(uses(&run([1500, 700, 500], 1)), [WARM_UP, 2, 18 - WARM_UP]);
    }

    #[test]
    fn no_trial_delays_the_first_move() {
        let first_trial = |tap_after| run([1500, 500, 800], tap_after).iter().position(|&used| used != Raw);
        assert_eq!([1, 9, 99].map(first_trial), [WARM_UP, 9, IDLE_CAPTURES].map(Some));
    }
}
