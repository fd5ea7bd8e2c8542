//! Estimates a delay, such as an input lock, from trials that waited some time and passed or failed.
//!
//! A trial also fails by chance at any wait, as when a tap is lost, and the delay itself jitters. All three are
//! weighed together by Bayes' rule, so that neither kind of accident passes for a longer delay.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Waits are counted in steps that widen by a factor, from 1 ms to 60 ms, up to 2 s.
const STEPS: usize = 128;
const WIDENING: f32 = 1.0316;
/// How far a delay strays, in milliseconds and as a share of itself, and how likely that is beforehand.
const JITTERS: [(f32, f32, f32); 2] = [(2.0, 0.005, 0.9), (6.0, 0.02, 0.1)];
/// Shares of trials that fail by chance, and how likely each is beforehand.
const NOISES: [(f32, f32); 4] = [(0.008, 0.8), (0.08, 0.13), (0.25, 0.05), (0.5, 0.02)];
/// What each trial leaves of the weight of the earlier ones.
const FADE: f32 = 0.99;

/// One value for each step.
pub type Curve = [f32; STEPS];

fn millis_of(step: usize) -> f32 {
    40.0 * (WIDENING.powi(step as i32) - 1.0)
}

fn wait_of(step: usize) -> Duration {
    Duration::from_micros((1000.0 * millis_of(step)) as u64)
}

fn step_of(wait: Duration) -> usize {
    (((wait.as_secs_f32() * 25.0 + 1.0).ln() / WIDENING.ln()).round() as usize).min(STEPS - 1)
}

/// For each jitter, delay and wait: the chance that the wait outlasts the delay.
static OUTLASTS: LazyLock<[Vec<Curve>; 2]> = LazyLock::new(|| {
    JITTERS.map(|(fixed, share, _)| {
        let curve = |delay: f32| -> Curve {
            let margin = |wait: usize| (millis_of(wait) - delay) / (fixed + share * delay);
            std::array::from_fn(|wait| if delay == 0.0 { 1.0 } else { 1.0 / (1.0 + (-margin(wait)).exp()) })
        };
        (0..STEPS).map(millis_of).map(curve).collect()
    })
});

/// Weights for the steps, which add up to 1, from a density over milliseconds.
pub fn distribution(density: impl Fn(f32) -> f32) -> Curve {
    normalised(std::array::from_fn(|step| density(millis_of(step)) * (millis_of(step + 1) - millis_of(step))))
}

fn normalised(weights: Curve) -> Curve {
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trials {
    /// By the wait in milliseconds: the weight of the trials that passed, and of those that failed.
    by_wait: BTreeMap<u16, (f32, f32)>,
    /// The shortest wait that has passed since the last failure; `None` before the first.
    #[serde(skip)]
    passed_since: Option<u16>,
}

impl Trials {
    pub fn passed(&mut self, wait: Duration) {
        let wait = Self::key(wait);
        self.passed_since = self.passed_since.map(|least| least.min(wait));
        self.add(wait, (1.0, 0.0));
    }

    /// A `weight` below 1 is the chance that it failed. It counts as a pass only if that is all but ruled out, since
    /// the chance rests on the present estimate, which would else confirm itself.
    ///
    /// If no such wait has passed since the last failure, the delay may have grown, unless failures are common
    /// anyway: the passes at such waits then fade to `keep` of their weight.
    pub fn failed(&mut self, wait: Duration, weight: f32, keep: f32) {
        let wait = Self::key(wait);
        if weight > 0.5
            && self.passed_since.replace(u16::MAX).is_some_and(|least| least > wait.saturating_add(wait / 8))
        {
            self.by_wait.range_mut(..=wait.saturating_add(wait / 8)).for_each(|(_, (passed, _))| *passed *= keep);
        }
        self.add(wait, ((1.0 - weight).max(0.0).powi(4), weight));
    }

    /// A failure that no wait would have prevented.
    pub fn failed_by_chance(&mut self, weight: f32) {
        self.add(Self::key(Duration::MAX), (0.0, weight));
    }

    pub fn failures_due_to(&self, delay: &Delay) -> f32 {
        self.by_wait.iter().map(|(&wait, (_, failed))| failed * delay.risk(Duration::from_millis(wait.into()))).sum()
    }

    /// The weight of the trials that passed after no more than `wait`.
    pub fn passes_within(&self, wait: Duration) -> f32 {
        self.by_wait.range(..=Self::key(wait)).map(|(_, (passed, _))| passed).sum()
    }

    pub fn shortest_pass(&self) -> Duration {
        let passed = self.by_wait.iter().find(|(_, (passed, _))| *passed > 0.6);
        passed.map_or(Duration::MAX, |(&wait, _)| Duration::from_millis(wait.into()))
    }

    /// Lets the next failure overturn all that was seen so far.
    pub fn doubt(&mut self) {
        self.passed_since = Some(u16::MAX);
    }

    fn key(wait: Duration) -> u16 {
        millis_of(step_of(wait)).round() as u16
    }

    fn add(&mut self, wait: u16, (passed, failed): (f32, f32)) {
        self.by_wait.retain(|_, weights| {
            *weights = (weights.0 * FADE, weights.1 * FADE);
            weights.0 + weights.1 > 0.01
        });
        let weights = self.by_wait.entry(wait).or_default();
        *weights = (weights.0 + passed, weights.1 + failed);
    }

    pub fn estimate(&self, prior: &Curve) -> Delay {
        let trials: Vec<_> = (self.by_wait.iter())
            .map(|(&wait, &(passed, failed))| (step_of(Duration::from_millis(wait.into())), passed, failed))
            .collect();
        let mut cases = Vec::new();
        for (curves, (.., jitter_odds)) in OUTLASTS.iter().zip(JITTERS) {
            for (delay, curve) in curves.iter().enumerate() {
                for (noise, noise_odds) in NOISES {
                    let likelihood = |&(wait, passed, failed): &(usize, f32, f32)| {
                        // No single trial may rule a delay out: a tap can be held up, and so come late enough.
                        let passes = |noise: f32| (curve[wait] * (1.0 - noise)).max(0.01);
                        // Half the accidents come late in a trial, where they cannot pass for the delay.
                        passed.clamp(0.0, 1e3) * passes(noise).ln()
                            + failed.clamp(0.0, 1e3) * (1.0 - passes(noise / 2.0)).ln()
                    };
                    let odds = (prior[delay] * jitter_odds * noise_odds).ln();
                    cases.push((odds + trials.iter().map(likelihood).sum::<f32>(), delay, curve, noise));
                }
            }
        }
        let best = cases.iter().map(|case| case.0).fold(f32::MIN, f32::max);
        let total: f32 = cases.iter().map(|case| (case.0 - best).exp()).sum();
        let mut estimate = Delay { lengths: [0.0; STEPS], risks: [0.0; STEPS], noise: 0.0 };
        for (score, delay, curve, noise) in cases {
            let weight = (score - best).exp() / total;
            estimate.lengths[delay] += weight;
            estimate.noise += weight * noise;
            estimate.risks.iter_mut().zip(curve).for_each(|(risk, outlasts)| *risk += weight * (1.0 - outlasts));
        }
        estimate
    }
}

#[derive(Clone, Debug)]
pub struct Delay {
    lengths: Curve,
    risks: Curve,
    /// The share of trials that fail by chance.
    pub noise: f32,
}

impl Delay {
    /// The chance that the delay is not over after `wait`.
    pub fn risk(&self, wait: Duration) -> f32 {
        if wait > wait_of(STEPS) { 0.0 } else { self.risks[step_of(wait)] }
    }

    /// The mean of `value` over the delay's possible lengths in milliseconds.
    pub fn mean_of(&self, value: impl Fn(f32) -> f32) -> f32 {
        (0..STEPS)
            .filter(|&step| self.lengths[step] > 1e-3)
            .map(|step| self.lengths[step] * value(millis_of(step)))
            .sum()
    }

    /// The wait by which the delay is over with the chance `share`.
    pub fn quantile(&self, share: f32) -> Duration {
        wait_of(self.risks.iter().position(|&risk| risk < 1.0 - share).unwrap_or(STEPS - 1))
    }

    /// The wait with the least `cost`, which is given the wait in seconds and its risk.
    pub fn cheapest(&self, cost: impl Fn(f32, f32) -> f32) -> Duration {
        let cost = |&step: &usize| cost(millis_of(step) / 1000.0, self.risks[step]);
        wait_of((0..STEPS).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::millis;

    fn estimate(trials: &Trials) -> Delay {
        trials.estimate(&distribution(|length| 1.0 / (length + 40.0)))
    }

    #[test]
    fn passes_and_failures_close_in_on_the_delay() {
        let mut trials = Trials::default();
        [900, 500, 340, 320].into_iter().for_each(|wait| trials.passed(millis(wait)));
        [100, 280].into_iter().for_each(|wait| trials.failed(millis(wait), 1.0, 0.1));
        let delay = estimate(&trials);
        assert!((millis(270)..millis(325)).contains(&delay.quantile(0.5)), "{:?}", delay.quantile(0.5));
        assert!(delay.risk(millis(200)) > 0.8 && delay.risk(millis(400)) < 0.02);
    }

    #[test]
    fn failures_at_every_wait_are_noise() {
        let mut trials = Trials::default();
        for wait in [150, 400, 900, 1700].repeat(5) {
            trials.failed(millis(wait), 1.0, 1.0);
            trials.passed(millis(wait));
        }
        let delay = estimate(&trials);
        assert!(delay.quantile(0.5) < millis(150) && delay.noise > 0.4, "{:?} {}", delay.quantile(0.5), delay.noise);
    }

    #[test]
    fn one_failure_overturns_what_was_only_remembered() {
        let mut trials = Trials::default();
        (0..60).for_each(|_| trials.passed(millis(150)));
        let mut remembered = trials.clone();
        remembered.doubt();
        [&mut trials, &mut remembered].into_iter().for_each(|trials| trials.failed(millis(150), 1.0, 0.005));
        assert!(estimate(&trials).risk(millis(150)) < 0.1 && estimate(&remembered).risk(millis(150)) > 0.5);
    }
}
