//! When to tap and when to look, from what trials have shown of the game's lock and animation.

use std::time::Duration;

use super::delay::{Curve, Delay, Trials, distribution};
use crate::bot::millis;

/// Seconds that a failed move costs while others are under way: finding out, mending, and the wrong taps.
const FAILURE: f32 = 2.0;
/// Seconds that a move costs extra if it is watched before the next is sent, and again if it then fails.
/// Mistakes can cost lives, so the second is counted once more for each failure so far.
const WATCHED: f32 = 0.2;
const WATCHED_FAILURE: f32 = 0.6;
/// The gaps that may be tried, as shares of the usual one.
const TRIALS: [f32; 4] = [0.0, 0.6, 0.75, 0.88];
/// The share of the usual gap by which a tap may come early without being a trial.
const EARLY: f32 = 0.07;
/// A gap that passes is used again, so a trial is valued by what this many passes would show.
const PASSES: usize = 3;
/// Seconds lost by a capture that comes too soon.
const CAPTURE: f32 = 0.35;
/// A capture shows the screen about this long after it was asked for.
const SHUTTER: Duration = millis(40);
/// Milliseconds. Only a longer animation comes with a longer lock.
const LONGEST_USUAL_LOCK: f32 = 1000.0;
/// The chance of failing above which a move is watched even after the usual gap.
const RISKY: f32 = 0.15;

#[derive(Clone, Debug)]
pub struct Pace {
    /// From a match to the first tap that the game takes.
    lock: Delay,
    /// From a match to the start of the first capture that shows it over.
    animation: Delay,
    pinned: Option<Duration>,
    /// The shortest gap that has worked.
    proven: Duration,
    /// Whether the usual gap has worked several times. Until then, lost taps may have passed for a lock.
    is_gap_tried: bool,
    /// Shorter gaps to try, each with the usual gap that would follow from its passing.
    prospects: [(Duration, Duration); TRIALS.len()],
    failures: f32,
}

impl Pace {
    pub fn new(lock: &Trials, animation: &Trials, pinned: Option<Duration>) -> Self {
        let animation = animation.estimate(&distribution(|length| (-length / 300.0).exp()));
        let prior = lock_prior(&animation);
        let estimate = lock.estimate(&prior);
        let prospects = TRIALS.map(|share| {
            let (trial, mut hoped) = (usual_gap(&estimate).mul_f32(share).max(SHUTTER), lock.clone());
            (0..PASSES).for_each(|_| hoped.passed(trial));
            (trial, usual_gap(&hoped.estimate(&prior)))
        });
        let (proven, failures) = (lock.shortest_pass(), lock.failures_due_to(&estimate));
        let is_gap_tried =
            lock.passes_within(usual_gap(&estimate).mul_f32(1.0 + 2.0 * EARLY) + SHUTTER) > PASSES as f32 - 1.0;
        Self { lock: estimate, animation, pinned, proven, is_gap_tried, prospects, failures }
    }

    /// The time from a match to the next tap that costs least in the long run.
    pub fn gap(&self) -> Duration {
        self.pinned.unwrap_or_else(|| usual_gap(&self.lock))
    }

    /// The gap for the next move: a shorter one than usual, if it is likely to repay its trial within `moves`.
    /// No gap can be shorter than `tap`, the time that a tap takes.
    pub fn gap_to_try(&self, moves: usize, tap: Duration) -> Duration {
        let gain = |&(trial, after): &(Duration, Duration)| {
            let (saving, risk) = (self.gap().saturating_sub(after.max(tap)).as_secs_f32(), self.lock.risk(trial));
            (1.0 - risk) * saving * moves as f32 - WATCHED - risk * WATCHED_FAILURE * (1.0 + self.failures)
        };
        // Whether there is a lock at all is worth asking at once. What other trials teach depends on the animation,
        // which costs nothing to time first.
        let is_due = |&&(trial, _): &&(Duration, Duration)| trial <= SHUTTER || self.knows_animation();
        let best = self.prospects.iter().filter(is_due).max_by(|a, b| gain(a).total_cmp(&gain(b)));
        best.filter(|&best| self.pinned.is_none() && gain(best) > 0.0).map_or(self.gap(), |&(trial, _)| trial)
    }

    /// Whether a move after `gap` is watched, so that no wrong taps follow its failure. A trial always is.
    pub fn is_risky(&self, gap: Duration) -> bool {
        self.risk(gap) > RISKY || (self.pinned.is_none() && gap < self.gap().mul_f32(1.0 - EARLY))
    }

    /// Whether no gap as short as `gap` has worked.
    pub fn is_unproven(&self, gap: Duration) -> bool {
        gap < self.proven
    }

    /// The share of moves that fail at any pace.
    pub fn failure_rate(&self) -> f32 {
        self.lock.noise
    }

    /// The weight that earlier passes keep when two failures in a row contradict them.
    pub fn trust_after_failures(&self) -> f32 {
        (8.0 * self.failure_rate()).min(1.0)
    }

    /// The gap, once trials have closed in on it.
    pub fn known_gap(&self) -> Option<Duration> {
        let gap = self.gap();
        let is_narrowed_down = gap < self.lock.quantile(0.25).mul_f32(1.25) + 2 * SHUTTER;
        (self.pinned.is_none() && self.is_gap_tried && is_narrowed_down).then_some(gap)
    }

    /// How long after a match a capture is worth starting.
    pub fn capture_after(&self) -> Duration {
        // While little is known, an early frame teaches most.
        if self.knows_animation() {
            self.animation.cheapest(|wait, risk| wait + risk * CAPTURE)
        } else {
            self.animation.quantile(0.3)
        }
    }

    fn knows_animation(&self) -> bool {
        self.animation.quantile(0.85) < self.animation.quantile(0.15).mul_f32(1.4) + 2 * SHUTTER
    }

    /// How long after a match the tiles lie where it leaves them. A game with a lock takes taps only by then.
    pub fn slide_time(&self) -> Duration {
        if self.pinned.is_some() || self.lock.risk(SHUTTER) > 0.9 {
            return self.pinned.unwrap_or_default();
        }
        self.animation.cheapest(|wait, risk| wait + risk * FAILURE) + SHUTTER
    }

    /// The chance that a capture started `age` after a match does not show it over.
    pub fn lateness(&self, age: Duration) -> f32 {
        // Now and then a game stutters, or takes longer over a longer link.
        let stutter = millis(100) + self.animation.quantile(0.5) / 4;
        let after = |stutters: u32| age.checked_sub(stutters * stutter).map_or(1.0, |age| self.animation.risk(age));
        (0..4).map(|stutters| 0.06_f32.powi(stutters as i32) * after(stutters)).sum::<f32>().clamp(1e-5, 1.0)
    }

    /// The chance that the game is still locked `gap` after a match.
    pub fn risk(&self, gap: Duration) -> f32 {
        if self.pinned.is_some() { 0.0 } else { self.lock.risk(gap) }
    }
}

/// Most games ignore taps for as long as a match animates, or not at all. Effects may outlast the lock, or end sooner.
fn lock_prior(animation: &Delay) -> Curve {
    let near = |lock: f32, animation: f32| {
        let spread = 20.0 + 0.06 * animation;
        (-((lock - animation - 10.0) / spread).powi(2) / 2.0).exp() / spread
    };
    let around = |lock: f32, animation: f32| {
        let range = 0.4 * animation..1.6 * animation + 120.0;
        f32::from(range.contains(&lock)) / (range.end - range.start)
    };
    let [near, around] =
        [near, around].map(|density| distribution(|lock| animation.mean_of(|length| density(lock, length)) + 1e-9));
    let any = distribution(|lock| (-(lock - LONGEST_USUAL_LOCK).max(0.0) / 100.0).exp() / (lock + 100.0));
    let mut prior: Curve = std::array::from_fn(|step| 0.55 * near[step] + 0.2 * around[step] + 0.1 * any[step]);
    // A game whose tiles vanish at once has nothing to wait for.
    prior[0] += 0.25 + 2.5 * (1.0 - animation.risk(SHUTTER));
    prior
}

fn usual_gap(lock: &Delay) -> Duration {
    // A move that fails must be made again.
    lock.cheapest(|wait, risk| wait + FAILURE * risk / (1.0 - risk).max(f32::EPSILON))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TAP: Duration = millis(35);

    #[derive(Default)]
    struct Player {
        lock: Trials,
        animation: Trials,
    }

    impl Player {
        fn watching(animation: u64) -> Self {
            let mut player = Self::default();
            for _ in 0..3 {
                player.animation.failed(millis(animation.saturating_sub(40)), f32::from(animation > 40), 1.0);
                player.animation.passed(millis(animation + 10));
            }
            player
        }

        fn pace(&self) -> Pace {
            Pace::new(&self.lock, &self.animation, None)
        }

        /// The gap after 90 moves, and how many came too soon on the way.
        fn learn(&mut self, lock: u64, loss_rate: f64) -> (u64, usize) {
            let (mut dice, mut too_soon) = (fastrand::Rng::with_seed(lock), 0);
            for left in (1..=90).rev() {
                let (pace, luck) = (self.pace(), dice.f64() / loss_rate);
                let gap = pace.gap_to_try(left, TAP).max(TAP);
                too_soon += usize::from(gap < millis(lock));
                match luck {
                    _ if gap < millis(lock) || luck < 0.5 => self.lock.failed(gap, 1.0, pace.trust_after_failures()),
                    ..1.0 => self.lock.failed_by_chance(1.0),
                    _ => self.lock.passed(gap),
                }
            }
            (self.pace().gap().as_millis() as u64, too_soon)
        }
    }

    #[test]
    fn a_lock_as_long_as_the_animation_costs_few_failures() {
        for lock in [0, 60, 125, 250, 500, 1000] {
            let (gap, too_soon) = Player::watching(lock).learn(lock, 0.0);
            assert!((lock..=lock * 11 / 10 + 45).contains(&gap) && too_soon <= 3, "lock {lock}: {gap}, {too_soon}");
        }
    }

    #[test]
    fn a_game_without_a_lock_is_not_waited_for() {
        let (gap, too_soon) = Player::watching(600).learn(0, 0.0);
        assert!(gap <= 35 && too_soon == 0, "{gap}, {too_soon}");
    }

    #[test]
    fn a_lock_that_nothing_shows_is_found_too() {
        for lock in [250, 500, 1000] {
            let (gap, too_soon) = Player::watching(150).learn(lock, 0.0);
            assert!((lock..=lock * 12 / 10).contains(&gap) && too_soon <= 5, "lock {lock}: {gap}, {too_soon}");
        }
    }

    #[test]
    fn a_game_may_slow_down() {
        let mut player = Player::watching(125);
        player.learn(125, 0.0);
        let (gap, _) = player.learn(500, 0.0);
        assert!((500..=600).contains(&gap), "{gap}");
    }

    #[test]
    fn a_lost_tap_is_not_a_lock() {
        for (lock, loss_rate) in [60, 125, 250, 500].into_iter().flat_map(|lock| [(lock, 0.1), (lock, 0.5)]) {
            let (gap, _) = Player::watching(lock).learn(lock, loss_rate);
            assert!((lock..=lock * 3 / 2 + 60).contains(&gap), "lock {lock}, losing {loss_rate}: {gap}");
        }
    }

    #[test]
    fn a_pinned_lock_is_kept() {
        let mut lock = Trials::default();
        lock.failed(millis(300), 1.0, 0.0);
        let pace = Pace::new(&lock, &Trials::default(), Some(millis(300)));
        assert_eq!((pace.gap_to_try(500, TAP), pace.is_risky(millis(300))), (millis(300), false));
    }
}
