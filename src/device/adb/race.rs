//! Finds the fastest capture method by timing the captures that the bot asks for anyway.

use std::collections::VecDeque;
use std::time::Duration;

use super::encoding::Encoding;

/// A method is judged by its best recent time, since load only ever adds to a time.
const RECENT: usize = 8;
/// The first captures are slow, and each of the first moves waits for one.
const WARM_UP: usize = 16;
/// Without a tap by then, no move is waiting.
const IDLE_CAPTURES: usize = 10;
/// A method that could be this many times faster is worth trying during the warm-up.
const CLEAR_LEAD: u32 = 3;
/// A trial can be lost to a moment's load, so all are held again when the captures have grown by this factor.
const REMATCH: usize = 8;
/// Compressing takes the game's processor and blurs the time of a frame, so it must win by this factor.
const HANDICAP: f64 = 1.33;
/// For each method, less time per million pixels than any device is known to need for it.
const LEAST_PER_MEGAPIXEL: [Duration; 3] = [Duration::ZERO, Duration::from_millis(25), Duration::from_millis(120)];

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub first_byte: Duration,
    pub total: Duration,
    pub pixels: usize,
}

#[derive(Default)]
pub struct Race {
    recent: [VecDeque<Timing>; 3],
    is_out: [bool; 3],
    /// How many captures there had been at each method's last trial or use.
    last_run: [Option<usize>; 3],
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
        self.last_run[encoding as usize] = Some(self.captures);
        if self.leader() != before {
            log::debug!("capturing as {} from now on", self.leader());
        }
    }

    /// For a method that does not work on this device.
    pub fn rule_out(&mut self, encoding: Encoding) {
        self.is_out[encoding as usize] = true;
    }

    /// Whether it has yet to give a frame.
    pub fn is_unproven(&self, encoding: Encoding) -> bool {
        self.recent[encoding as usize].is_empty()
    }

    /// A method to try on this capture, and the time after which it can no longer win.
    pub fn next_trial(&mut self) -> Option<(Encoding, Duration)> {
        let trial = self.trial().filter(|_| !self.after_trial);
        self.after_trial = trial.is_some();
        trial.inspect(|&(encoding, _)| self.last_run[encoding as usize] = Some(self.captures))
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
        let is_warm = self.captures >= if self.has_tapped { WARM_UP } else { IDLE_CAPTURES };
        let challenge = |encoding: Encoding| {
            let index = encoding as usize;
            let is_due = self.last_run[index].is_none_or(|last| self.captures >= last.max(WARM_UP) * REMATCH);
            // Compression shortens only the transfer; the wait for the screen stays.
            let least = raw.first_byte + LEAST_PER_MEGAPIXEL[index].mul_f64(raw.pixels as f64 / 1e6);
            let limit = to_beat.div_f64(handicap(encoding));
            let can_win = least * if is_warm { 1 } else { CLEAR_LEAD } < limit;
            (is_due && can_win && !self.is_out[index]).then_some((encoding, limit))
        };
        Encoding::ALL.into_iter().find_map(challenge)
    }
}

fn handicap(encoding: Encoding) -> f64 {
    if encoding == Encoding::Raw { 1.0 } else { HANDICAP }
}

/// The time by which methods are compared.
pub fn handicapped(encoding: Encoding, total: Duration) -> Duration {
    total.mul_f64(handicap(encoding))
}

#[cfg(test)]
mod tests {
    use super::Encoding::*;
    use super::*;

    /// The methods used for `count` captures of a 720p screen that takes 100 ms to grab, given each one's total time.
    fn run(race: &mut Race, millis: [u64; 3], count: usize) -> Vec<Encoding> {
        let capture = |_| {
            let (encoding, limit) = race.next_trial().unwrap_or((race.leader(), Duration::MAX));
            let total = Duration::from_millis(millis[encoding as usize]);
            if total > limit {
                assert!(limit <= race.score(race.leader()).unwrap(), "a trial costs about one capture at most");
            } else {
                race.record(encoding, Timing { first_byte: Duration::from_millis(100), total, pixels: 921_600 });
            }
            encoding
        };
        (0..count).map(capture).collect()
    }

    fn in_play() -> Race {
        Race { has_tapped: true, ..Race::default() }
    }

    fn uses(millis: [u64; 3]) -> [usize; 3] {
        let captures = run(&mut in_play(), millis, 20);
        Encoding::ALL.map(|encoding| captures.iter().filter(|&&used| used == encoding).count())
    }

    #[test]
    fn on_a_fast_link_nothing_else_is_tried() {
        assert_eq!(uses([120, 200, 400]), [20, 0, 0]);
    }

    #[test]
    fn a_narrow_win_is_not_worth_the_processor() {
        assert_eq!(uses([200, 180, 400]), [19, 1, 0]);
    }

    #[test]
    fn on_a_slow_link_the_fastest_takes_over_at_once() {
        assert_eq!(uses([1500, 500, 800]), [1, 18, 1]);
        assert_eq!(uses([1500, 700, 500]), [1, 2, 17]);
    }

    #[test]
    fn no_doubtful_trial_delays_the_first_moves() {
        let first_trial = |mut race| run(&mut race, [400, 200, 800], 20).iter().position(|&used| used != Raw);
        assert_eq!([in_play(), Race::default()].map(first_trial), [WARM_UP, IDLE_CAPTURES].map(Some));
    }

    #[test]
    fn a_trial_lost_to_a_moment_of_load_is_held_again() {
        for (under_load, later, fastest) in
            [([700, 900, 900], [700, 300, 900], Gzip), ([700, 300, 900], [200, 300, 900], Raw)]
        {
            let mut race = in_play();
            run(&mut race, under_load, 2);
            assert_ne!(race.leader(), fastest);
            run(&mut race, later, 2 * WARM_UP * REMATCH);
            assert_eq!(race.leader(), fastest);
        }
    }
}
