//! Each tap between boards is a trial. What led to a board is remembered, and what led nowhere is left alone.

use serde::{Deserialize, Serialize};

use super::choice::Choice;
use crate::raster::Area;

/// The most taps on a control that leave the screen as it was. The first may have been lost, and a taught button has
/// the user's word for it.
const FUTILE_TAPS: u32 = 2;
const FUTILE_TAUGHT_TAPS: u32 = 3;
/// The most taps on one control between two matches: a tutorial has several pages, and a loop has no end.
const TAPS_WITHOUT_PROGRESS: u32 = 10;
/// The most controls that are remembered of one game.
const REMEMBERED: usize = 16;

/// How a game is reached. It is stored between runs: a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WayIn {
    /// The activity that shows its boards, as `package/activity`.
    pub app: Option<String>,
    /// The words of the controls that have led to a board, the latest first.
    pub led_to_a_board: Vec<String>,
}

struct Trial {
    words: String,
    area: Area,
    taps: u32,
    /// The latest taps in a row that changed nothing, if the last one does not either.
    futile: u32,
}

#[derive(Default)]
pub struct Trials {
    /// Since the last match.
    tried: Vec<Trial>,
    led_to_a_board: Vec<String>,
}

impl Trials {
    pub fn recall(&mut self, led_to_a_board: Vec<String>) {
        self.led_to_a_board.extend(led_to_a_board);
    }

    pub fn led_to_a_board(&self) -> &[String] {
        &self.led_to_a_board
    }

    fn index_of(&self, choice: &Choice) -> Option<usize> {
        self.tried.iter().position(|trial| trial.words == choice.words && trial.area.overlaps(choice.area))
    }

    /// `is_same_screen` says whether the screen is as it was at the latest tap.
    pub fn has_failed(&self, choice: &Choice, is_same_screen: bool) -> bool {
        let Some(trial) = self.index_of(choice).map(|index| &self.tried[index]) else { return false };
        let most_futile = if choice.is_taught { FUTILE_TAUGHT_TAPS } else { FUTILE_TAPS };
        (is_same_screen && trial.futile >= most_futile) || trial.taps >= TAPS_WITHOUT_PROGRESS
    }

    pub fn has_worked(&self, choice: &Choice) -> bool {
        self.led_to_a_board.contains(&choice.words)
    }

    pub fn tapped(&mut self, choice: &Choice, is_same_screen: bool) {
        let earlier = self.index_of(choice).map(|index| self.tried.remove(index));
        let (taps, futile) =
            earlier.map_or((0, 0), |trial| (trial.taps, if is_same_screen { trial.futile } else { 0 }));
        self.tried.push(Trial { words: choice.words.clone(), area: choice.area, taps: taps + 1, futile: futile + 1 });
    }

    /// Tiles have cleared, so the last tap led to a board.
    pub fn progress(&mut self) {
        if let Some(last) = self.tried.pop() {
            self.led_to_a_board.retain(|words| *words != last.words);
            self.led_to_a_board.insert(0, last.words);
            self.led_to_a_board.truncate(REMEMBERED);
        }
        self.tried.clear();
    }

    /// Time has passed, and may have opened what was closed.
    pub fn forget_failures(&mut self) {
        self.tried.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choice(words: &str, top: u32) -> Choice {
        let area = [0, top, 100, top + 40].into();
        Choice {
            name: words.into(),
            words: words.into(),
            way: None,
            area,
            is_taught: false,
            patience: Default::default(),
        }
    }

    #[test]
    fn a_control_fails_where_it_changes_nothing_or_leads_in_a_circle() {
        let (mut trials, heading) = (Trials::default(), choice("level#", 0));
        (0..FUTILE_TAPS).for_each(|_| trials.tapped(&heading, true));
        assert!(trials.has_failed(&heading, true));
        assert!(!trials.has_failed(&choice("level#", 300), true), "the same words elsewhere are another control");
        assert!(!trials.has_failed(&heading, false), "the last tap has changed the screen");
        (FUTILE_TAPS..TAPS_WITHOUT_PROGRESS).for_each(|_| trials.tapped(&heading, false));
        assert!(trials.has_failed(&heading, false));
    }

    #[test]
    fn the_tap_before_a_match_is_remembered() {
        let (mut trials, [close, play]) = (Trials::default(), [choice("close", 0), choice("play", 100)]);
        [&close, &play].into_iter().for_each(|choice| trials.tapped(choice, false));
        trials.progress();
        assert_eq!([trials.has_worked(&close), trials.has_worked(&play)], [false, true]);
    }
}
