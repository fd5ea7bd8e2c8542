//! Learns for how long the game ignores taps after a match.
//!
//! The gap between a match and the next tap starts at the length of the match's animation and shrinks
//! in small steps, so that the first move to fail marks the limit closely and no second one is needed.
//! That failure costs about a second, which a gap as short as a brief animation repays only in a long run.

use std::collections::VecDeque;
use std::time::Duration;

use super::millis;

const LONGEST: Duration = millis(2000);
/// How far a tap's arrival strays from its plan.
const JITTER: Duration = millis(12);
/// How many gaps that worked are remembered, and how many vouch for a gap. One proves little: arrivals vary.
const MEMORY: usize = 24;
const WITNESSES: usize = 5;
/// Moves before a limit is put to the test again; it doubles each time that the limit holds.
const REST: u32 = 100;
/// Where taps get lost at any pace, only two failures at much the same gap mark a limit.
const LOSSY_REST: u32 = 4;
/// A longer animation is worth undercutting at once.
const BRIEF: Duration = millis(250);

#[derive(Clone, Debug)]
pub struct Pace {
    pinned: bool,
    gap: Duration,
    /// What failures have shown the gap must stay above; zero before the first.
    floor: Duration,
    /// The least time after a match at which the second tap of a failed move counted.
    ceiling: Duration,
    /// How long a match's animation takes, as far as frames have shown.
    animation: Option<Duration>,
    /// The least age at which a frame showed an animation over, unless a later one outlasted it.
    briefest: Option<Duration>,
    moves: u32,
    worked: VecDeque<Duration>,
    /// The latest gap that was too short.
    too_short: Duration,
    /// Moves until the floor begins to sink, and how many it will be next time.
    rest: u32,
    next_rest: u32,
    failures_in_a_row: u32,
    /// Rises with each tap lost by chance, and fades with each move that works.
    chance_losses: f32,
    /// A running estimate of the least time that a tap takes to arrive.
    tap_cost: Option<Duration>,
}

impl Pace {
    pub fn new(pinned: Option<Duration>) -> Self {
        Self {
            pinned: pinned.is_some(),
            gap: pinned.unwrap_or_default(),
            floor: Duration::ZERO,
            ceiling: LONGEST,
            animation: None,
            briefest: None,
            moves: 0,
            worked: VecDeque::new(),
            too_short: Duration::ZERO,
            rest: 0,
            next_rest: REST,
            failures_in_a_row: 0,
            chance_losses: 0.0,
            tap_cost: None,
        }
    }

    /// How long after a match the next tap should arrive.
    pub fn gap(&self) -> Duration {
        self.gap
    }

    /// Whether the gap is still shrinking, and so may be too short at any move.
    pub fn exploring(&self) -> bool {
        !self.pinned && self.gap > self.least_gap().max(self.tap_cost.unwrap_or_default())
    }

    /// Whether a tap that counts comes after the animation: the game ignores earlier ones, or none is sent.
    pub fn outlasts_animation(&self) -> bool {
        self.pinned || !self.least_gap().is_zero()
    }

    /// When to send the first tap after a match made at `matched`.
    pub fn next_tap(&self, matched: Duration) -> Duration {
        matched + self.gap.saturating_sub(self.tap_cost.unwrap_or_default())
    }

    pub fn tap_took(&mut self, cost: Duration) {
        // Quick to fall and slow to rise: a tap that arrives early is lost, one that arrives late is not.
        let follow =
            |least: Duration| if cost < least { (least + cost) / 2 } else { least + (cost - least).min(least / 4) / 8 };
        self.tap_cost = Some(self.tap_cost.map_or(cost, follow));
    }

    /// Most games ignore taps for about as long as a match animates. No gap that has worked is given up for that.
    pub fn animation_lasted(&mut self, length: Duration) {
        self.animation = self.animation.map(|known| length.clamp(known, known + JITTER));
        self.briefest = self.briefest.filter(|&briefest| briefest >= length);
        if !self.pinned && self.worked_within(length + 3 * self.step()) < 3 {
            self.gap = self.gap.max(length.min(LONGEST));
        }
    }

    pub fn animation_ended_by(&mut self, length: Duration) {
        // A capture that was slow to start makes an animation look shorter than it is, so one frame counts for little.
        let nudged =
            self.animation.map_or(length, |known| length.clamp(known.saturating_sub(JITTER.max(known / 12)), known));
        // Two must count in full: once moves fall in step with the captures, no frame comes that early again.
        let shown_twice = self.briefest.map_or(Duration::MAX, |briefest| briefest.max(length));
        self.animation = Some(nudged.min(shown_twice));
        self.briefest = Some(self.briefest.map_or(length, |briefest| briefest.min(length)));
    }

    /// A move worked whose first tap arrived `gap` after a match.
    pub fn worked(&mut self, gap: Duration) {
        (self.chance_losses, self.moves) = (self.chance_losses * 0.99, self.moves.saturating_add(1));
        if !self.was_tested_by(gap) {
            return;
        }
        self.worked.push_front(gap);
        self.worked.truncate(MEMORY);
        (self.failures_in_a_row, self.rest) = (0, self.rest.saturating_sub(1));
        if self.rest == 0 {
            self.floor = self.floor.mul_f32(if self.is_lossy() { 0.96 } else { 0.997 });
        }
        // Moves are confirmed late, so the gap could otherwise run far below the last that was tried.
        let lowest = gap.saturating_sub(3 * self.step()).min(self.gap);
        self.gap = self.gap.saturating_sub(self.step()).max(lowest).max(self.floor).max(self.least_gap().min(self.gap));
    }

    /// The first tap of a move, `gap` after a match, did nothing, but the lock was over for the next.
    pub fn second_tap_counted(&mut self, gap: Duration) {
        self.ceiling = self.ceiling.min(gap + self.tap_cost.unwrap_or_default());
    }

    /// A move failed whose first tap arrived `gap` after a match. Returns whether it likely came too soon.
    pub fn failed(&mut self, gap: Duration) -> bool {
        self.failures_in_a_row += 1;
        let slowed_down = self.failures_in_a_row > 2 + u32::from(self.is_lossy());
        let witnesses = if self.was_tested_by(gap) { WITNESSES } else { 1 };
        let is_vouched_for = gap >= self.ceiling
            || self.worked_within(gap + JITTER / 3) >= witnesses
            || self.worked_within(gap.mul_f32(0.8)) >= 2;
        if self.pinned || (is_vouched_for && !slowed_down) {
            self.lost_by_chance();
            if !self.pinned && !self.is_lossy() && !self.floor.is_zero() {
                self.floor += JITTER / 2;
                self.gap = self.gap.max(self.floor);
            }
            return false;
        }
        if slowed_down {
            self.worked.retain(|&worked| worked > gap + JITTER / 3);
            if self.ceiling <= gap {
                self.ceiling = LONGEST;
            }
        }
        let again = self.too_short.abs_diff(gap) < gap / 6;
        self.rest = if self.is_lossy() && !again { LOSSY_REST } else { self.next_rest };
        self.next_rest = (self.next_rest << u32::from(again)).min(16 * REST);
        (self.too_short, self.floor) = (gap, (gap.mul_f32(1.06) + JITTER).min(LONGEST));
        // With no success just above, the limit may be anywhere.
        let is_close = self.worked_within(gap + 5 * self.step()) >= 2;
        self.gap = if is_close {
            self.floor
        } else {
            (gap.mul_f32(1.5).min(self.ceiling) + JITTER).clamp(self.floor, LONGEST)
        };
        true
    }

    pub fn lost_by_chance(&mut self) {
        let was_lossy = self.is_lossy();
        self.chance_losses += 1.0;
        // Lost taps may have set a limit that the animation does not bear out.
        let is_unexplained = self.animation.is_some_and(|length| self.floor > length.mul_f32(1.3));
        if self.is_lossy() && (!was_lossy || is_unexplained) {
            self.rest = self.rest.min(LOSSY_REST);
        }
    }

    /// Where the gap stops shrinking for now.
    fn least_gap(&self) -> Duration {
        let spared = self.animation.filter(|&length| length < BRIEF && self.moves < REST);
        self.floor.max(spared.map_or(Duration::ZERO, |length| length + JITTER))
    }

    /// A move that was held up for another reason says nothing of the gap.
    fn was_tested_by(&self, gap: Duration) -> bool {
        !self.pinned && gap <= self.gap.max(self.tap_cost.unwrap_or_default().mul_f32(1.2)) + 5 * self.step()
    }

    fn worked_within(&self, gap: Duration) -> usize {
        self.worked.iter().filter(|&&worked| worked <= gap).count()
    }

    fn is_lossy(&self) -> bool {
        self.chance_losses > 1.5
    }

    fn step(&self) -> Duration {
        // A game that takes taps well before its animation ends most likely has no lock at all.
        let seems_unlocked =
            self.floor.is_zero() && self.animation.is_some_and(|length| self.worked_within(length.mul_f32(0.7)) >= 2);
        (self.gap / if seems_unlocked { 8 } else { 25 }).max(millis(7))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The gap after 90 moves, and how many came too soon on the way.
    fn learn(pace: &mut Pace, lock: u64, loss_rate: f64) -> (u64, usize) {
        let (mut dice, mut too_soon) = (fastrand::Rng::with_seed(lock), 0);
        for _ in 0..90 {
            let early = pace.gap() < millis(lock);
            too_soon += usize::from(early);
            match dice.f64() / loss_rate {
                _ if early => drop(pace.failed(pace.gap())),
                ..0.5 => pace.lost_by_chance(),
                ..1.0 => drop(pace.failed(pace.gap())),
                _ => pace.worked(pace.gap()),
            }
        }
        (pace.gap().as_millis() as u64, too_soon)
    }

    fn after_animation(length: u64) -> Pace {
        let mut pace = Pace::new(None);
        pace.animation_lasted(millis(length));
        pace
    }

    #[test]
    fn a_lock_no_longer_than_the_animation_costs_one_failure() {
        for lock in [0, 60, 125, 250, 500, 1000] {
            let (gap, too_soon) = learn(&mut after_animation(lock + 200), lock, 0.0);
            assert!(
                (lock..=lock * 11 / 10 + 15).contains(&gap) && too_soon <= 1,
                "lock {lock}: {gap}, {too_soon} failures"
            );
        }
    }

    #[test]
    fn a_lock_that_nothing_shows_is_found_too() {
        // The gap grows by half with each failure, and one more marks the limit from above.
        for (lock, most) in [(250, 3), (500, 4), (1000, 6)] {
            let (gap, too_soon) = learn(&mut after_animation(150), lock, 0.0);
            assert!(
                (lock..=lock * 12 / 10).contains(&gap) && too_soon <= most,
                "lock {lock}: {gap}, {too_soon} failures"
            );
        }
    }

    #[test]
    fn a_brief_animation_is_undercut_only_in_a_long_run() {
        let mut pace = after_animation(200);
        pace.animation_ended_by(millis(140));
        assert_eq!(learn(&mut pace, 60, 0.0), (152, 0));
        let (gap, too_soon) = learn(&mut pace, 60, 0.0);
        assert!((60..=80).contains(&gap) && too_soon == 1, "{gap}, {too_soon} failures");
    }

    #[test]
    fn two_early_frames_time_an_animation_though_the_rest_come_late() {
        let gap = |ages: &[u64]| {
            let mut pace = after_animation(235);
            ages.iter().chain(&[220; 20]).for_each(|&age| pace.animation_ended_by(millis(age)));
            learn(&mut pace, 125, 0.0)
        };
        assert_eq!(gap(&[450, 160, 150]), (172, 0));
        assert_eq!(gap(&[450, 60]), (232, 0));
    }

    #[test]
    fn a_game_may_slow_down() {
        let mut pace = after_animation(200);
        learn(&mut pace, 125, 0.0);
        assert!((500..=600).contains(&learn(&mut pace, 500, 0.0).0));
    }

    #[test]
    fn taps_lost_by_chance_do_not_slow_it_for_good() {
        for lock in [60, 125, 250, 500] {
            let (gap, _) = learn(&mut after_animation(lock + 100), lock, 0.1);
            assert!((lock * 9 / 10..=lock * 3 / 2 + 60).contains(&gap), "lock {lock}: {gap}");
        }
    }

    #[test]
    fn a_run_of_lost_taps_is_not_taken_for_a_lock_for_long() {
        let mut pace = after_animation(200);
        pace.animation_ended_by(millis(140));
        (0..2).for_each(|_| pace.lost_by_chance());
        [300, 310, 305].into_iter().for_each(|gap| assert!(pace.failed(millis(gap))));
        assert!(learn(&mut pace, 125, 0.1).0 < 200);
    }

    #[test]
    fn a_second_tap_that_counted_bounds_the_lock() {
        let mut pace = after_animation(200);
        pace.tap_took(millis(40));
        pace.second_tap_counted(millis(200));
        assert!(pace.failed(millis(200)));
        assert_eq!(pace.gap(), millis(252));
        assert!(!pace.failed(millis(252)), "a tap lost past the bound is lost by chance");
        assert!((500..=600).contains(&learn(&mut pace, 500, 0.0).0), "the game may still slow down");
    }

    #[test]
    fn a_pinned_lock_is_kept() {
        let mut pace = Pace::new(Some(millis(300)));
        assert!(!pace.failed(millis(300)));
        pace.tap_took(millis(40));
        assert_eq!(pace.next_tap(millis(1000)), millis(1260));
    }
}
