//! Counts for and against a rule.

use serde::{Deserialize, Serialize};

/// What each case leaves of the weight of the earlier ones.
const FADE: f32 = 0.85;
/// No rule is taken to hold less often than this, or to fail less often.
const NEVER_SURE: f32 = 0.02;

/// Counts are fractional: a failure counts against a rule only as far as nothing else explains it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub pro: f32,
    pub contra: f32,
}

impl Evidence {
    /// The weight of refusals at which a rule is avoided where that costs little, and where it is given up.
    pub const DOUBTED: f32 = 0.5;
    pub const REFUTED: f32 = 1.5;

    /// For a rule that holds always or never: a success proves it, and makes accidents of the failures so far.
    pub fn prove(&mut self) {
        *self = Self { pro: 1.0, contra: 0.0 };
    }

    /// `None` while neither is shown.
    pub fn verdict(&self) -> Option<bool> {
        if self.contra >= Self::REFUTED + self.pro { Some(false) } else { (self.pro > 0.0).then_some(true) }
    }

    /// For a rule that holds more or less often: counts one more case, and lets the earlier ones fade.
    pub fn count(&mut self, held: bool, weight: f32) {
        let kept = FADE.powf(weight);
        (self.pro, self.contra) = (self.pro * kept, self.contra * kept);
        *(if held { &mut self.pro } else { &mut self.contra }) += weight;
    }

    /// How often the rule holds, with `expected` counting as one case.
    pub fn share(&self, expected: f32) -> f32 {
        ((self.pro + expected) / (self.pro + self.contra + 1.0)).clamp(NEVER_SURE, 1.0 - NEVER_SURE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_success_outweighs_failures_and_can_still_be_unlearnt() {
        let mut rule = Evidence { pro: 0.0, contra: 2.0 };
        assert_eq!(rule.verdict(), Some(false));
        rule.prove();
        rule.contra += 2.0;
        assert_eq!(rule.verdict(), Some(true));
        rule.contra += 1.0;
        assert_eq!(rule.verdict(), Some(false));
    }

    #[test]
    fn recent_cases_count_most() {
        let mut rule = Evidence::default();
        (0..100).for_each(|_| rule.count(true, 1.0));
        (0..8).for_each(|_| rule.count(false, 1.0));
        assert!(rule.share(0.5) < 0.4);
    }
}
