//! Learns for how long the game ignores taps after a match.
//!
//! A move fails either because it came too soon or because a tap was lost by chance, and one failure
//! does not say which. So the bot keeps odds over every combination of lock time, jitter and loss rate.

use std::time::Duration;

const STEP_MS: f64 = 6.0;
const LONGEST_MS: f64 = 1400.0;
/// How far a tap's arrival may stray, in ms, with the prior weight of each.
const JITTERS: [(f64, f64); 2] = [(3.0, 0.8), (10.0, 0.2)];
/// The share of moves that fail at any pace, with the prior weight of each.
const LOSS_RATES: [(f64, f64); 4] = [(0.002, 0.89), (0.03, 0.04), (0.1, 0.05), (0.3, 0.02)];
/// The chance of coming too soon that is accepted while the lock is being sought, and afterwards.
const BOLD_RISK: f64 = 0.2;
const STEADY_RISK: f64 = 0.04;
/// How far the gap stays above one that failed, and how much of that floor each move keeps.
const MARGIN: f64 = 1.13;
const MARGIN_DECAY: f64 = 0.9995;
/// Moves without a trial after a failure; fewer, if taps are plainly being lost at any pace.
const REST: u32 = 100;
const SHORT_REST: u32 = 5;

#[derive(Clone, Copy, Debug)]
struct Hypothesis {
    lock: f64,
    jitter: f64,
    loss_rate: f64,
    weight: f64,
}

impl Hypothesis {
    fn too_soon(&self, gap: f64) -> f64 {
        1.0 / (1.0 + ((gap - self.lock) / self.jitter).exp())
    }
}

#[derive(Clone, Debug)]
pub struct Pace {
    hypotheses: Vec<Hypothesis>,
    pinned: bool,
    gap: Duration,
    exploring: bool,
    rest: u32,
    /// The shortest gap to use outside trials, in ms.
    floor: f64,
    /// Between which ages, in ms, a match was seen to finish.
    animation: Option<(f64, f64)>,
    /// A running estimate of the least time that a tap takes to arrive.
    tap_cost: Option<Duration>,
}

impl Pace {
    pub fn new(pinned: Option<Duration>) -> Self {
        let mut hypotheses = Vec::new();
        for step in 0..=(LONGEST_MS / STEP_MS) as u32 {
            for (jitter, jitter_weight) in JITTERS {
                for (loss_rate, loss_weight) in LOSS_RATES {
                    let (lock, weight) = (f64::from(step) * STEP_MS, jitter_weight * loss_weight);
                    hypotheses.push(Hypothesis { lock, jitter, loss_rate, weight });
                }
            }
        }
        let mut pace = Self {
            hypotheses,
            pinned: pinned.is_some(),
            gap: pinned.unwrap_or_default(),
            exploring: false,
            rest: 0,

            floor: 0.0,
            animation: None,
            tap_cost: None,
        };
        pace.reweigh(|_| 1.0);
        pace
    }

    /// How long after a match the next tap should arrive.
    pub fn gap(&self) -> Duration {
        self.gap
    }

    /// Whether the gap is a trial that may well be too short.
    pub fn exploring(&self) -> bool {
        self.exploring
    }

    /// Whether the game is known to ignore taps while a match animates.
    pub fn has_lock(&self) -> bool {
        self.pinned || (self.floor > 0.0 && self.risk(self.floor / 2.0) > 0.5)
    }

    /// When to send the first tap after a match made at `matched`.
    pub fn next_tap(&self, matched: Duration) -> Duration {
        matched + self.gap.saturating_sub(self.tap_cost.unwrap_or_default() * 15 / 16)
    }

    pub fn tap_took(&mut self, cost: Duration) {
        // Quick to fall and slow to rise: a tap that arrives early is lost, one that arrives late is not.
        let follow =
            |least: Duration| if cost < least { (least + cost) / 2 } else { least + (cost - least).min(least / 4) / 8 };
        self.tap_cost = Some(self.tap_cost.map_or(cost, follow));
    }

    /// Most games ignore taps for as long as a match animates, which ended between these two ages.
    pub fn animation_ended(&mut self, after: Duration, by: Duration) {
        let old = self.animation;
        // One animation seen again and again is no new evidence: only a tighter bound counts.
        let new = old.map_or((in_ms(after), in_ms(by)), |old| (old.0.max(in_ms(after)), old.1.min(in_ms(by))));
        let odds = |lock: f64, (after, by): (f64, f64)| match lock {
            _ if lock > by => 0.003 + 0.1 * (-(lock - by) / (100.0 + 0.2 * by)).exp(),
            _ if lock < after.min(0.85 * by) => 0.15,
            _ => 1.0,
        };
        if self.animation.replace(new) != Some(new) {
            self.reweigh(|it| odds(it.lock, new) / old.map_or(1.0, |old| odds(it.lock, old)));
        }
    }

    /// Takes in whether a move worked whose first tap arrived `gap` after a match.
    pub fn observe(&mut self, gap: Duration, worked: bool) {
        self.rest = self.rest.saturating_sub(1);
        if worked {
            // A trial that works below the floor shows that the failure was chance.
            self.floor = MARGIN_DECAY * if self.exploring { self.floor.min(MARGIN * in_ms(gap)) } else { self.floor };
        } else if self.risk(in_ms(gap)) > 0.002 {
            (self.floor, self.rest) = (MARGIN * in_ms(gap), REST);
        }
        let success = |it: &Hypothesis| (1.0 - it.too_soon(in_ms(gap))) * (1.0 - it.loss_rate);
        self.reweigh(|it| if worked { success(it) } else { 1.0 - success(it) });
    }

    pub fn lost_by_chance(&mut self) {
        self.reweigh(|it| it.loss_rate);
    }

    /// Whether a tap `gap` after a match most likely came too soon.
    pub fn blames(&self, gap: Duration) -> bool {
        !self.pinned && self.risk(in_ms(gap)) > 0.3
    }

    fn reweigh(&mut self, likelihood: impl Fn(&Hypothesis) -> f64) {
        if self.pinned {
            return;
        }
        // The floor keeps every hypothesis within reach, for a game that changes its pace.
        self.hypotheses.iter_mut().for_each(|it| it.weight = (it.weight * likelihood(it)).max(1e-9));
        let total: f64 = self.hypotheses.iter().map(|it| it.weight).sum();
        self.hypotheses.iter_mut().for_each(|it| it.weight /= total);

        // A failure costs as much as many slightly slow moves, so trials end once little is left to gain.
        let (likely, bold) = (self.gap_at(0.7), self.gap_at(BOLD_RISK));
        let needs_no_wait = self.gap_at(STEADY_RISK) <= in_ms(self.tap_cost.unwrap_or_default());
        let lossy = self.hypotheses.iter().filter(|it| it.loss_rate > LOSS_RATES[0].0).map(|it| it.weight).sum::<f64>()
            > 0.9
            && self.rest + SHORT_REST <= REST;
        // A wide range is worth another failure to narrow.
        let wide = self.gap_at(STEADY_RISK) - self.gap_at(0.5) > 80.0;
        self.exploring = bold - likely > 15.0 + 0.08 * bold && !needs_no_wait && (self.rest == 0 || lossy || wide);
        let steady = self.gap_at(STEADY_RISK).max(if lossy { 0.0 } else { self.floor });
        self.gap = Duration::from_millis(if self.exploring { bold } else { steady } as u64);
    }

    fn risk(&self, gap: f64) -> f64 {
        self.hypotheses.iter().filter(|it| it.weight > 1e-7).map(|it| it.weight * it.too_soon(gap)).sum()
    }

    /// The shortest gap that comes too soon with no more than this chance.
    fn gap_at(&self, risk: f64) -> f64 {
        let (mut short, mut long) = (0.0, LONGEST_MS);
        while long - short > 2.0 {
            let middle = (short + long) / 2.0;
            if self.risk(middle) > risk { short = middle } else { long = middle }
        }
        long
    }
}

fn in_ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::millis;

    /// The gap that the pace settles on, and how many moves came too soon on the way.
    fn learn(lock: u64, loss_rate: f64) -> (u64, usize) {
        let (mut pace, mut dice, mut too_soon) = (Pace::new(None), fastrand::Rng::with_seed(lock), 0);
        for _ in 0..120 {
            let early = pace.gap() < millis(lock);
            too_soon += usize::from(early);
            pace.observe(pace.gap(), !early && dice.f64() >= loss_rate);
        }
        (pace.gap().as_millis() as u64, too_soon)
    }

    #[test]
    fn finds_any_lock_with_few_failures() {
        for lock in [0, 60, 125, 250, 500, 750, 1000] {
            let (gap, too_soon) = learn(lock, 0.0);
            assert!(
                (lock..=lock * 5 / 4 + 50).contains(&gap) && too_soon <= 3,
                "lock {lock}: {gap}, {too_soon} failures"
            );
        }
    }

    #[test]
    fn taps_lost_by_chance_do_not_slow_it_for_good() {
        for lock in [60, 125, 250, 500] {
            let (gap, _) = learn(lock, 0.1);
            assert!((lock..=lock * 3 / 2 + 60).contains(&gap), "lock {lock}: {gap}");
        }
    }

    #[test]
    fn a_pinned_lock_is_kept() {
        let mut pace = Pace::new(Some(millis(300)));
        pace.observe(millis(300), false);
        pace.tap_took(millis(32));
        assert_eq!(pace.next_tap(millis(1000)), millis(1270));
    }
}
