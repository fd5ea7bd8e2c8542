//! What has been learnt of a game, and holds from board to board.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::delay::Trials;
use super::evidence::Evidence;
use super::pace::Pace;
use super::touch::{TouchEvidence, Way, WayFinder};
use crate::bot::tiles::Slide;
use crate::bot::way::Answer;
use crate::bot::{Lesson, Settings, millis};
use crate::game::{Matching, Mismatch};
use crate::vision::Sketch;

pub const MISMATCHES: [Mismatch; 3] = [Mismatch::Clears, Mismatch::Moves, Mismatch::Keeps];
/// The most pairs of unlike tiles that are kept.
const CLASS_PAIRS: usize = 32;
/// The weight of each of [`MISMATCHES`] among games at large.
const USUAL_MISMATCHES: [f32; 3] = [0.25, 0.2, 0.05];
/// What one showing of each counts. Moves that fail can do so for other reasons too, so they say less for `Clears`
/// than moves that work say for another rule.
const SHOWINGS: [f32; 3] = [0.7, 1.0, 1.0];
/// More showings than this are not kept, so that a rule can be unlearnt.
const MOST_SHOWINGS: f32 = 5.0;
/// The share of the evidence that makes a failure a showing of one rule.
const SHOWN: f32 = 0.7;
/// The chance that any rule keeps unless the user has pinned one, and that from which a rule is known.
const NEVER_RULED_OUT: f32 = 0.03;
const KNOWN: f32 = 0.8;
/// The share of games in which llk sees that a tile is selected.
const USUALLY_MARKS: f32 = 0.85;
/// The share of games that mark a tile even when its tap does not count.
const USUALLY_STAINS: f32 = 0.05;
/// The share of games that light the tile tapped last, as web pages and games under a mouse do.
const USUALLY_HOVERS: f32 = 0.4;
/// The share of games that ignore taps for a while after a mismatch, and how long that may last.
const USUALLY_JAMS: f32 = 0.2;
pub const JAM: Duration = millis(1200);
/// What earlier timings of the animation keep of their weight when a match shows later, and when tiles move again
/// after they were taken to be at rest. The second misleads the bot, so it also counts double.
const TRUST_AFTER_LATE_MATCH: f32 = 0.7;
const TRUST_AFTER_FALSE_REST: f32 = 0.1;

/// Evidence, never a pin. It is stored between runs: a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// The rules under which a match was last made.
    pub(in crate::bot) matching: Option<Matching>,
    /// The gravity of the latest board.
    pub(in crate::bot) slide: Slide,
    pub(in crate::bot) edge_paths: Evidence,
    /// Whether a selected tile is seen to be marked.
    pub(in crate::bot) marks: Evidence,
    /// Whether a tile is marked by a tap that does not count.
    pub(in crate::bot) stains: Evidence,
    /// Whether the tile tapped last is lit though it is not selected.
    pub(in crate::bot) hovers: Evidence,
    /// Whether a tap is ignored that soon follows a mismatch.
    pub(in crate::bot) jams: Evidence,
    /// Counts for each of [`MISMATCHES`].
    mismatches: [f32; 3],
    lock: Trials,
    animation: Trials,
    /// Unlike tiles that have matched, the latest first.
    classes: Vec<[Sketch; 2]>,
    pub(in crate::bot) touch: TouchEvidence,
}

impl Profile {
    pub(in crate::bot) fn saw_match(&mut self, pair: [Sketch; 2]) {
        self.classes.retain(|known| *known != pair);
        self.classes.insert(0, pair);
        self.classes.truncate(CLASS_PAIRS);
    }

    /// Up to 1 if two such tiles have matched, and 0 if none like them have.
    pub(in crate::bot) fn have_matched(&self, [a, b]: &[Sketch; 2]) -> f32 {
        let either_way = self.classes.iter().flat_map(|[first, second]| [(first, second), (second, first)]);
        either_way.map(|(first, second)| a.sameness(first).min(b.sameness(second))).fold(0.0, f32::max)
    }

    /// The rules that it holds to be known.
    pub fn lessons(&self) -> Vec<Lesson> {
        let gravity = self.matching.map(|_| Lesson::Gravity(self.slide.gravity));
        gravity.into_iter().chain(Knowledge::new(&Settings::default(), self.clone()).lessons()).collect()
    }

    /// Whether unlike tiles have matched.
    pub fn has_classes(&self) -> bool {
        !self.classes.is_empty()
    }
}

/// The profile together with what the user pinned: the one place to ask about the game's rules.
pub struct Knowledge<'a> {
    pub settings: &'a Settings,
    pub profile: Profile,
    pub pace: Pace,
    /// The least time that a tap usually takes to arrive.
    pub tap_time: Duration,
    /// The profile that the run began with.
    recalled: Profile,
    way_finder: WayFinder,
    /// Whether any match has been made in this run.
    pub has_matched: bool,
}

impl<'a> Knowledge<'a> {
    pub fn new(settings: &'a Settings, mut profile: Profile) -> Self {
        profile.lock.doubt();
        profile.animation.doubt();
        let pace = Pace::new(&profile.lock, &profile.animation, settings.lock);
        let (recalled, way_finder) = (profile.clone(), WayFinder::new(profile.touch.way()));
        Self { settings, profile, pace, tap_time: Duration::ZERO, recalled, way_finder, has_matched: false }
    }

    /// How to tap.
    pub fn way(&self) -> Way {
        if self.has_matched { self.profile.touch.way() } else { self.way_finder.way() }
    }

    /// Whether taps are turned on the mere chance that frames are, so that they may land anywhere.
    pub fn is_guessing_at_a_turn(&self) -> bool {
        !self.has_matched && self.way_finder.is_guessing_at_a_turn()
    }

    pub fn is_trying_a_short_press(&self) -> bool {
        self.has_matched && self.profile.touch.is_short_press_on_trial()
    }

    /// Whether moves may fail for how they are tapped, so that each had better be watched.
    pub fn is_trying_a_touch(&self) -> bool {
        self.has_matched && self.profile.touch.is_on_trial()
    }

    /// Notes the `answer` to so many `taps`. Returns whether they are to be made in another way from now on.
    pub fn taps_came_to(&mut self, taps: usize, answer: Answer) -> bool {
        match answer {
            _ if self.has_matched || taps == 0 => return false,
            Answer::Opposite(_) => self.change_way(WayFinder::turn),
            _ if self.way_finder.is_spent_after(taps, answer == Answer::Given) => self.change_way(WayFinder::try_next),
            Answer::Given | Answer::None => return false,
        }
        true
    }

    /// The taps so far did not reach the game as they were meant to, so their failures say nothing.
    pub fn change_way(&mut self, change: fn(&mut WayFinder)) {
        change(&mut self.way_finder);
        self.forget_failures();
    }

    /// Goes back to what the run began with, unless a match has been made.
    pub fn forget_failures(&mut self) {
        if !self.has_matched {
            self.profile = self.recalled.clone();
            self.estimate();
        }
    }

    pub fn note_match(&mut self) {
        if !self.has_matched {
            self.has_matched = true;
            self.profile.touch.adopt(self.way_finder.way());
        }
    }

    /// The chance that a selected tile is seen to be marked.
    pub fn marks(&self) -> f32 {
        self.profile.marks.share(USUALLY_MARKS)
    }

    /// The chance that a tap which does not count marks its tile all the same.
    pub fn stains(&self) -> f32 {
        self.profile.stains.share(USUALLY_STAINS)
    }

    /// The chance that the tile tapped last is lit though it is not selected.
    pub fn hovers(&self) -> f32 {
        self.profile.hovers.share(USUALLY_HOVERS)
    }

    /// The chance that a tap is ignored if it follows a mismatch within [`JAM`].
    pub fn jams(&self) -> f32 {
        self.profile.jams.share(USUALLY_JAMS)
    }

    /// A pin is final.
    pub fn edge_paths(&self) -> Evidence {
        match self.settings.edge_paths {
            Some(true) => Evidence { pro: 1.0, contra: 0.0 },
            Some(false) => Evidence { pro: 0.0, contra: f32::INFINITY },
            None => self.profile.edge_paths,
        }
    }

    /// The chance of each of [`MISMATCHES`].
    pub fn mismatch_odds(&self) -> [f32; 3] {
        if let Some(pinned) = self.settings.mismatch {
            return MISMATCHES.map(|rule| if rule == pinned { 1.0 } else { 0.0 });
        }
        let weights: [f32; 3] =
            std::array::from_fn(|rule| USUAL_MISMATCHES[rule] + self.profile.mismatches[rule].max(0.0).powi(2));
        let total: f32 = weights.iter().sum();
        weights.map(|weight| NEVER_RULED_OUT + (1.0 - 3.0 * NEVER_RULED_OUT) * weight / total)
    }

    pub fn mismatch(&self) -> Option<Mismatch> {
        self.mismatch_odds().into_iter().zip(MISMATCHES).find_map(|(odds, rule)| (odds > KNOWN).then_some(rule))
    }

    /// `odds` are those of each rule in the light of one more failure.
    pub fn saw_mismatch(&mut self, odds: [f32; 3]) {
        // Only what the frame adds to the earlier odds is evidence.
        let before = self.mismatch_odds();
        let likelihoods: [f32; 3] = std::array::from_fn(|rule| odds[rule] / before[rule].max(f32::EPSILON));
        let total: f32 = likelihoods.iter().sum();
        let Some(shown) = likelihoods.iter().position(|&likelihood| likelihood > SHOWN * total) else { return };
        for (rule, count) in self.profile.mismatches.iter_mut().enumerate() {
            let change = if rule == shown { SHOWINGS[shown] } else { -SHOWINGS[shown] };
            *count = (*count + change).clamp(0.0, MOST_SHOWINGS);
        }
    }

    pub fn tap_took(&mut self, time: Duration) {
        // Quick to fall and slow to rise: a tap that arrives early is lost, one that arrives late is not.
        self.tap_time = match self.tap_time {
            Duration::ZERO => time,
            usual if time < usual => (usual + time) / 2,
            usual => usual + (time - usual).min(usual / 4) / 8,
        };
    }

    /// A move worked whose first tap came `gap` after a match. Captures started at the age `unseen` did not show it
    /// over, and one started at `seen` did.
    pub fn move_worked(&mut self, gap: Option<Duration>, unseen: Option<Duration>, seen: Option<Duration>) {
        self.note_match();
        self.profile.lock.passed(gap.unwrap_or(Duration::MAX));
        unseen.inspect(|&age| self.profile.animation.failed(age, 1.0, TRUST_AFTER_LATE_MATCH));
        seen.inspect(|&age| self.profile.animation.passed(age));
        self.estimate();
    }

    /// A move failed: with the chance `too_soon` at its first tap, and with the chance `by_chance` at its second.
    pub fn move_failed(&mut self, gap: Option<Duration>, too_soon: f32, by_chance: f32) {
        let gap = gap.unwrap_or(Duration::MAX);
        // A game that has slowed down fails at the usual gap first. A failure long after it casts no doubt on that.
        let trust = if gap / 2 > self.pace.gap() { 1.0 } else { self.pace.trust_after_failures() };
        self.profile.lock.failed(gap, too_soon, trust);
        self.profile.lock.failed_by_chance(by_chance);
        self.estimate();
    }

    /// A tap was lost `gap` after a match, which counts for a lock unless so short a gap has worked.
    pub fn was_locked_until(&mut self, gap: Duration) {
        if self.pace.is_unproven(gap) {
            self.profile.lock.failed(gap, 1.0, 1.0);
            self.estimate();
        }
    }

    /// Tiles went or slid after a capture started at `age` had shown them at rest.
    pub fn shown_late(&mut self, age: Duration) {
        self.profile.animation.failed(age + millis(20), 2.0, TRUST_AFTER_FALSE_REST);
        self.estimate();
    }

    /// What is known and was not pinned.
    pub fn lessons(&self) -> Vec<Lesson> {
        let edge_paths = self.profile.edge_paths.verdict().filter(|_| self.settings.edge_paths.is_none());
        let mismatch = self.mismatch().filter(|_| self.settings.mismatch.is_none());
        let lock = self.pace.known_gap().map(|gap| Lesson::LockMs(gap.as_millis() as u64));
        let turned = (self.has_matched && self.way().is_turned).then_some(Lesson::UpsideDown(true));
        [edge_paths.map(Lesson::EdgePaths), mismatch.map(Lesson::Mismatch), lock, turned]
            .into_iter()
            .flatten()
            .collect()
    }

    fn estimate(&mut self) {
        self.pace = Pace::new(&self.profile.lock, &self.profile.animation, self.settings.lock);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mismatch_rule_takes_two_showings_and_can_be_unlearnt() {
        let settings = Settings::default();
        let mut game = Knowledge::new(&settings, Profile::default());
        game.saw_mismatch([0.0, 1.0, 0.0]);
        assert_eq!(game.mismatch(), None);
        game.saw_mismatch([0.0, 1.0, 0.0]);
        assert_eq!(game.mismatch(), Some(Mismatch::Moves));
        (0..2).for_each(|_| game.saw_mismatch([0.0, 0.0, 1.0]));
        assert_eq!(game.mismatch(), Some(Mismatch::Keeps));
    }

    #[test]
    fn unlike_tiles_that_matched_are_known_again_in_another_run() {
        let [rose, lily, pine, paler_rose] = [10, 100, 200, 12].map(|shade| Sketch(vec![shade; 12]));
        let mut profile = Profile::default();
        profile.saw_match([rose.clone(), lily.clone()]);
        let stored: Profile = serde_json::from_str(&serde_json::to_string(&profile).unwrap()).unwrap();
        assert_eq!([[lily, paler_rose], [rose, pine]].map(|pair| stored.have_matched(&pair) > 0.0), [true, false]);
    }

    #[test]
    fn a_profile_is_stored_whole() {
        let settings = Settings::default();
        let mut game = Knowledge::new(&settings, Profile::default());
        (0..20).for_each(|_| game.move_worked(Some(millis(150)), Some(millis(90)), Some(millis(140))));
        game.move_failed(Some(millis(120)), 1.0, 0.0);
        (0..20).for_each(|_| game.move_worked(Some(millis(150)), None, None));
        game.profile.edge_paths.prove();
        let stored: Profile = serde_json::from_str(&serde_json::to_string(&game.profile).unwrap()).unwrap();
        assert_eq!(Knowledge::new(&settings, stored.clone()).lessons(), game.lessons());
        assert!(matches!(stored.lessons()[..], [Lesson::EdgePaths(true), Lesson::LockMs(_), ..]), "{stored:?}");
    }
}
