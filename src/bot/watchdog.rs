//! Progress is the only clock. The watchdog times the lowest confirmed count of tiles, and says what to try next.

use std::time::Duration;

use super::millis;
use super::wait::Cause;

/// How long play may be held up before each rung of the ladder. Effects pass by the first, and games that reshuffle
/// by themselves have mostly done so by the last, which may spend a button that is limited.
const READ_AFRESH: Duration = millis(400);
const LEARN_LOOKS: Duration = millis(900);
/// Lost taps can pass for refusals more than once, so it comes again after a button has had its turn.
const FORGET: [Duration; 3] = [millis(2200), millis(6000), millis(6000)];
const DEAD_END_BUTTON: Duration = millis(2600);
const GIVE_UP: Duration = millis(12_000);
/// How long moves may keep failing on a board in plain view.
const FAILING: Duration = millis(25_000);
/// An advert, a dialog and a shuffle may each take their time between two matches.
const WAITS_WITHOUT_PROGRESS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rung {
    Wait,
    ReadAfresh,
    LearnLooks,
    Forget,
    DeadEndButton,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alarm {
    /// For the idle time if no board shows, and else for as long as a reshuffle may take.
    HeldUp(Cause),
    MovesFail,
    /// Shuffles and buttons keep things moving, but nothing clears.
    NoProgress,
}

pub struct Watchdog {
    idle: Duration,
    lowest: usize,
    /// When the count last fell, and when things last took a turn that may help.
    progress: Duration,
    turn: Duration,
    /// Since when no tap could be chosen.
    held_up: Option<Duration>,
    times_forgotten: u32,
}

impl Watchdog {
    pub fn new(now: Duration, idle: Duration) -> Self {
        Self { idle, lowest: usize::MAX, progress: now, turn: now, held_up: None, times_forgotten: 0 }
    }

    /// A board has begun or ended, or the time that has passed is not to count.
    pub fn restart(&mut self, now: Duration) {
        *self = Self::new(now, self.idle);
    }

    /// Returns whether `tiles` is a new low.
    pub fn count(&mut self, now: Duration, tiles: usize) -> bool {
        let is_lower = tiles < self.lowest;
        if is_lower {
            *self = Self { lowest: tiles, ..Self::new(now, self.idle) };
        }
        is_lower
    }

    /// A shuffle, a button or a mended link starts the ladder again.
    pub fn new_turn(&mut self, now: Duration) {
        (self.turn, self.held_up) = (now, None);
    }

    /// The highest rung that is due, now that `cause` does or does not hold play up.
    pub fn climb(&mut self, now: Duration, cause: Option<Cause>) -> Rung {
        let Some(cause) = cause else {
            self.held_up = None;
            return Rung::Wait;
        };
        let since = *self.held_up.get_or_insert(now);
        if !cause.shows_board() {
            self.turn = now;
        }
        match now - since {
            // Nothing that llk could read or tap would help.
            _ if matches!(cause, Cause::Frozen | Cause::Dark) => Rung::Wait,
            held if held < READ_AFRESH => Rung::Wait,
            held if held < LEARN_LOOKS || !cause.shows_board() => Rung::ReadAfresh,
            held if FORGET.get(self.times_forgotten as usize).is_some_and(|&due| held >= due) => {
                self.times_forgotten += 1;
                Rung::Forget
            }
            held if held < DEAD_END_BUTTON => Rung::LearnLooks,
            _ => Rung::DeadEndButton,
        }
    }

    /// Whether play has been held up for long enough to say so.
    pub fn is_worth_telling(&self, now: Duration) -> bool {
        self.held_up.is_some_and(|since| now >= since + LEARN_LOOKS)
    }

    pub fn alarm(&self, now: Duration, cause: Option<Cause>) -> Option<Alarm> {
        let held = self.held_up.map_or(Duration::ZERO, |since| now - since);
        let patience = |cause: Cause| if cause.shows_board() { GIVE_UP.min(self.idle) } else { self.idle };
        match cause {
            Some(cause) if held > patience(cause) => Some(Alarm::HeldUp(cause)),
            None if now > self.turn + FAILING => Some(Alarm::MovesFail),
            _ => (now > self.progress + WAITS_WITHOUT_PROGRESS * self.idle.max(FAILING)).then_some(Alarm::NoProgress),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDLE: Duration = Duration::from_secs(45);

    #[test]
    fn a_dead_end_climbs_the_ladder_and_then_stops() {
        let mut watchdog = Watchdog::new(Duration::ZERO, IDLE);
        let mut rungs: Vec<Rung> =
            (0..29).map(|tick| watchdog.climb(millis(200 * tick), Some(Cause::DeadEnd))).collect();
        rungs.dedup();
        use Rung::*;
        assert_eq!(rungs, [Wait, ReadAfresh, LearnLooks, Forget, LearnLooks, DeadEndButton]);
        let alarms = [11_900, 12_100].map(|at| watchdog.alarm(millis(at), Some(Cause::DeadEnd)));
        assert_eq!(alarms, [None, Some(Alarm::HeldUp(Cause::DeadEnd))]);
    }

    #[test]
    fn time_behind_an_advert_is_not_held_against_the_board() {
        let mut watchdog = Watchdog::new(Duration::ZERO, IDLE);
        for at in [0, 40_000] {
            watchdog.climb(millis(at), Some(Cause::NoBoard));
        }
        watchdog.climb(millis(40_200), None);
        assert_eq!([41_000, 66_000].map(|at| watchdog.alarm(millis(at), None)), [None, Some(Alarm::MovesFail)]);
    }

    #[test]
    fn only_a_new_low_is_progress() {
        let mut watchdog = Watchdog::new(Duration::ZERO, IDLE);
        for (second, tiles) in (0..140).zip([40, 42].into_iter().cycle()) {
            assert_eq!(watchdog.count(Duration::from_secs(second), tiles), second == 0);
            watchdog.new_turn(Duration::from_secs(second));
        }
        assert_eq!(watchdog.alarm(Duration::from_secs(140), None), Some(Alarm::NoProgress));
    }
}
