//! Decides when a taught button is tapped.

use std::time::Duration;

use image::RgbImage;

use super::millis;
use crate::device::Point;
use crate::vision::Thumbnail;
use crate::vision::button::Button;

/// Time for a screen to change after a tap, so that the tap is not repeated on what follows.
const COOLDOWN: Duration = millis(1200);
/// The most taps on one button that leave the screen as it was, and the most between two matches.
const FUTILE_TAPS: u32 = 3;
const TAPS_WITHOUT_PROGRESS: u32 = 10;

/// A button ready to be looked for.
#[derive(Clone, Debug)]
pub struct TaughtButton {
    pub name: String,
    /// Tapped only on a board that has no move left, as a shuffle button is.
    pub dead_end: bool,
    /// The most taps in one run; `None` for no limit.
    pub budget: Option<u32>,
    pub button: Button,
}

#[derive(Clone, Copy, Default)]
struct Count {
    total: u32,
    futile: u32,
    since_progress: u32,
}

pub struct Buttons {
    taught: Vec<TaughtButton>,
    counts: Vec<Count>,
    /// What the frame before showed: a button must hold still to be tapped.
    found: Option<(usize, Point)>,
    last_tap: Option<(Duration, Thumbnail)>,
}

impl Buttons {
    pub fn new(taught: Vec<TaughtButton>) -> Self {
        Self { counts: vec![Count::default(); taught.len()], taught, found: None, last_tap: None }
    }

    /// A button that keeps its name keeps what it has spent of its budget.
    pub fn replace(&mut self, taught: Vec<TaughtButton>) {
        let spent = |new: &TaughtButton| {
            let earlier = self.taught.iter().position(|old| old.name == new.name);
            Count { total: earlier.map_or(0, |index| self.counts[index].total), ..Count::default() }
        };
        (self.counts, self.found) = (taught.iter().map(spent).collect(), None);
        self.taught = taught;
    }

    /// The name of a button that `picture` shows too unlike its taught look to be tapped.
    pub fn near_miss(&self, picture: &RgbImage) -> Option<String> {
        let mut ordinary = self.taught.iter().filter(|taught| !taught.dead_end && self.found.is_none());
        ordinary.find(|taught| taught.button.nearly_shows(picture)).map(|taught| taught.name.clone())
    }

    /// The button to tap now, if any. Dead-end buttons count only `at_dead_end`, the others only while no board shows.
    pub fn due(
        &mut self,
        picture: &RgbImage,
        taken: Duration,
        board_shows: bool,
        at_dead_end: bool,
    ) -> Option<(usize, Point)> {
        let earlier = self.found.take();
        if self.last_tap.as_ref().is_some_and(|(at, _)| taken < *at + COOLDOWN) {
            return None;
        }
        let usable = |(taught, count): (&TaughtButton, &Count)| {
            let spent = taught.budget.is_some_and(|budget| count.total >= budget);
            let wanted = if taught.dead_end { at_dead_end } else { !board_shows };
            wanted && !spent && count.futile < FUTILE_TAPS && count.since_progress < TAPS_WITHOUT_PROGRESS
        };
        let mut candidates = self.taught.iter().zip(&self.counts).enumerate().filter(|&(_, pair)| usable(pair));
        self.found = candidates
            .find_map(|(index, (taught, _))| taught.button.find(picture).map(|(x, y)| (index, Point { x, y })));
        let near = |a: Point, b: Point| {
            a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= picture.width().min(picture.height()) / 100
        };
        self.found.filter(|&(index, at)| earlier.is_some_and(|(before, was)| before == index && near(at, was)))
    }

    /// Books a tap on the button at `index`, made on `screen`, and returns its name.
    pub fn tapped(&mut self, index: usize, at: Duration, screen: Thumbnail) -> String {
        let unchanged = self.last_tap.as_ref().is_some_and(|(_, before)| before.changed_share(&screen) < 0.02);
        let count = &mut self.counts[index];
        *count = Count {
            total: count.total + 1,
            futile: if unchanged { count.futile + 1 } else { 1 },
            since_progress: count.since_progress + 1,
        };
        (self.last_tap, self.found) = (Some((at, screen)), None);
        self.taught[index].name.clone()
    }

    /// Tiles have cleared, so the buttons tapped so far have led somewhere.
    pub fn progress(&mut self) {
        self.counts.iter_mut().for_each(|count| *count = Count { total: count.total, ..Count::default() });
    }
}
