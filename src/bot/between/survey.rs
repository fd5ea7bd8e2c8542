//! Decides when a screen without a board is read, and whether the reading still holds for the next frame.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use image::RgbImage;

use crate::bot::millis;
use crate::device::Frame;
use crate::menu::Layout;
use crate::raster::Area;
use crate::vision::Thumbnail;

/// The share of the screen that confetti and pulsing buttons may change, and a new dialog exceeds.
pub const ANIMATED: f32 = 0.25;
/// A screen that keeps changing more than that is read all the same after this long.
const RESTLESS: Duration = millis(1000);
/// A screen is read again after this share of the time that llk has waited, which keeps a long wait cheap.
const REREAD_SHARE: u32 = 4;
/// A change that is too small to see in a thumbnail, such as a tiny cross, is noticed after so long at most.
const REREAD_STILL: [Duration; 2] = [millis(2000), millis(60_000)];
const REREAD_MOVING: Duration = millis(15_000);

/// A screen, and what was read on it.
pub struct Survey {
    pub picture: Arc<RgbImage>,
    pub screen: Thumbnail,
    /// `None` without the text models.
    pub layout: Option<Layout>,
    /// The taught buttons that show, by their index.
    pub taught: Vec<(usize, Area)>,
    /// The name of one that nearly shows, which is costly to look for.
    pub near_miss: OnceCell<Option<String>>,
    /// When the reading was done.
    pub ready: Duration,
    /// Whether a later frame has been held against it.
    is_checked: bool,
}

impl Survey {
    pub fn new(
        picture: Arc<RgbImage>,
        screen: Thumbnail,
        layout: Option<Layout>,
        taught: Vec<(usize, Area)>,
        ready: Duration,
    ) -> Self {
        Self { picture, screen, layout, taught, near_miss: OnceCell::new(), ready, is_checked: false }
    }

    /// Whether the two show one screen, however it is animated.
    pub fn is_like(&self, other: &Self) -> bool {
        let words = |layout: &Layout| layout.on_top().map(|label| label.sense.skeleton()).collect::<Vec<_>>();
        let has_same_words = self.layout.as_ref().zip(other.layout.as_ref()).is_some_and(|(a, b)| words(a) == words(b));
        self.screen.changed_share(&other.screen) < if has_same_words { ANIMATED } else { 0.02 }
    }

    /// How far `frame` bears the reading out.
    pub fn check(&mut self, frame: &Frame, screen: &Thumbnail) -> Check {
        if frame.taken.end < self.ready {
            return Check::TooEarly;
        }
        let is_first = !std::mem::replace(&mut self.is_checked, true);
        match self.screen.changed_share(screen) {
            0.0 => Check::Still,
            changed if is_first && changed < ANIMATED => Check::Animated,
            _ => Check::Outdated,
        }
    }

    pub fn is_checked(&self) -> bool {
        self.is_checked
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// The frame was taken before the reading was done.
    TooEarly,
    Still,
    /// It holds if the reading before it said the same.
    Animated,
    Outdated,
}

/// What decides whether a frame is read.
pub struct Occasion<'a> {
    pub now: Duration,
    pub screen: &'a Thumbnail,
    /// Of the frame before.
    pub previous: Option<&'a Thumbnail>,
    pub survey: Option<&'a Survey>,
    /// Since the last tap, or the last move.
    pub waited: Duration,
    /// Whether the last reading found something to tap.
    pub is_promising: bool,
}

impl Occasion<'_> {
    pub fn is_worth_reading(&self) -> bool {
        let has_settled = self.previous.is_none_or(|previous| previous.changed_share(self.screen) < ANIMATED);
        let Some(survey) = self.survey else { return has_settled || self.waited >= RESTLESS };
        let (age, pause) = (self.now.saturating_sub(survey.ready), self.waited / REREAD_SHARE);
        match survey.screen.changed_share(self.screen) {
            0.0 => age >= pause.clamp(REREAD_STILL[0], REREAD_STILL[1]),
            _ if self.is_promising => true,
            changed if changed >= ANIMATED && has_settled => true,
            _ => age >= pause.min(REREAD_MOVING),
        }
    }
}
