//! The simulated phone: a [`Device`] with a virtual clock, costs and mishaps.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use image::RgbImage;

use super::game::Game;
use super::mishap::{Landing, Mishap};
use super::scene::Screen;
use crate::device::{Device, DeviceError, Focus, Frame, Point, Span};

const TIME_LIMIT: Duration = Duration::from_secs(5);
/// What [`Mishap::NeedsHold`] and [`Mishap::NeedsGap`] need.
const SHORTEST_PRESS: Duration = Duration::from_millis(40);
const SHORTEST_GAP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug)]
pub struct Costs {
    pub tap: Duration,
    pub capture: Duration,
}

impl Default for Costs {
    fn default() -> Self {
        Self { tap: Duration::from_millis(35), capture: Duration::from_millis(180) }
    }
}

/// A capture under way; the picture is taken part of the way through.
struct Capture {
    taken: Span,
    shutter: Duration,
    done: Duration,
    result: Option<Result<RgbImage, DeviceError>>,
}

pub struct Phone {
    pub game: Game,
    pub costs: Costs,
    /// The share of taps that vanish without a word.
    pub lost_taps: f32,
    /// Taps sent while a dialog or another app was in front of the game, or to where it had just been.
    pub blind_taps: u32,
    /// Taps that vanished.
    pub swallowed_taps: u32,
    mishaps: Vec<(Mishap, Range<Duration>)>,
    now: Duration,
    capture: Option<Capture>,
    /// When the picture of the latest frame was taken.
    last_shutter: Duration,
    frozen_picture: Option<RgbImage>,
    /// When a tap last reached the game.
    last_touch: Option<Duration>,
    dice: Rng,
}

impl Phone {
    pub fn new(game: Game, seed: u64) -> Self {
        Self {
            game,
            costs: Costs::default(),
            lost_taps: 0.0,
            blind_taps: 0,
            swallowed_taps: 0,
            mishaps: Vec::new(),
            now: Duration::ZERO,
            capture: None,
            last_shutter: Duration::ZERO,
            frozen_picture: None,
            last_touch: None,
            dice: Rng::with_seed(seed),
        }
    }

    pub fn schedule(&mut self, mishap: Mishap, during: Range<Duration>) {
        self.mishaps.push((mishap, during));
    }

    /// Moves the clock forward; an earlier time changes nothing.
    pub fn advance_to(&mut self, time: Duration) {
        if let Some(mut capture) = self.capture.take_if(|capture| capture.result.is_none() && capture.shutter <= time) {
            self.advance_to(capture.shutter);
            capture.result = Some(self.shoot(&mut capture.done));
            self.capture = Some(capture);
        }
        self.now = self.now.max(time);
        let due = |(mishap, during): &mut (Mishap, Range<Duration>)| {
            matches!(mishap, Mishap::Touch | Mishap::Help) && during.start <= time
        };
        for (mishap, during) in self.mishaps.extract_if(.., due) {
            if mishap == Mishap::Touch { self.game.meddle(during.start) } else { self.game.help(during.start) }
        }
    }

    /// The screen now, at no cost in time.
    pub fn picture(&mut self) -> RgbImage {
        if self.suffers(Mishap::OtherApp) {
            return self.game.scene().draw_screen(Screen::LevelSelect);
        }
        let mut picture = self.game.picture(self.now, self.suffers(Mishap::Pause));
        self.troubles().for_each(|mishap| mishap.distort(&mut picture));
        picture
    }

    /// A tap now, at no cost in time.
    pub fn touch(&mut self, at: Point) {
        let height = self.game.scene().screen().1;
        let landing = self.troubles().fold(Landing::At(at), |landing, mishap| match landing {
            Landing::At(at) => mishap.landing(at, height),
            stopped => stopped,
        });
        match landing {
            Landing::Elsewhere => self.blind_taps += 1,
            Landing::At(at) if self.has_shifted_unseen() && self.game.scene().cell_at(at.x, at.y).is_none() => {
                self.blind_taps += 1;
            }
            Landing::At(at) if self.dice.f32() >= self.lost_taps => {
                self.last_touch = Some(self.now);
                self.game.touch(at, self.now);
            }
            _ => self.swallowed_taps += 1,
        }
    }

    /// Whether the game has moved on the screen since the latest frame that was delivered.
    fn has_shifted_unseen(&self) -> bool {
        let is_new = |during: &Range<Duration>| (self.last_shutter..=self.now).contains(&during.start);
        self.mishaps.iter().any(|(mishap, during)| *mishap == Mishap::Shifts && is_new(during))
    }

    fn troubles(&self) -> impl Iterator<Item = Mishap> {
        self.mishaps.iter().filter(|(_, during)| during.contains(&self.now)).map(|&(mishap, _)| mishap)
    }

    fn suffers(&self, mishap: Mishap) -> bool {
        self.troubles().any(|trouble| trouble == mishap)
    }

    fn link(&self) -> Result<(), DeviceError> {
        if self.suffers(Mishap::Unplugged) {
            Err(DeviceError::Link("the simulated cable is out".into()))
        } else {
            Ok(())
        }
    }

    fn shoot(&mut self, done: &mut Duration) -> Result<RgbImage, DeviceError> {
        self.link()?;
        if self.suffers(Mishap::StalledCapture) {
            *done += TIME_LIMIT;
            Err(DeviceError::Link("the simulated capture stalled".into()))
        } else if self.suffers(Mishap::CutOffCapture) {
            Err(DeviceError::Link("the simulated capture was cut off".into()))
        } else if self.suffers(Mishap::BlackScreen) {
            Err(DeviceError::Blank("the simulated screen is black".into()))
        } else if self.suffers(Mishap::FrozenFrames) {
            let picture = self.frozen_picture.take().unwrap_or_else(|| self.picture());
            Ok(self.frozen_picture.insert(picture).clone())
        } else {
            Ok(self.picture())
        }
    }

    fn jittered(&mut self, cost: Duration) -> Duration {
        cost.mul_f32(0.9 + 0.2 * self.dice.f32())
    }
}

impl fmt::Debug for Phone {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}, {:?}, losing {} of taps, {:?}", self.game, self.costs, self.lost_taps, self.mishaps)
    }
}

impl Device for Phone {
    fn now(&self) -> Duration {
        self.now
    }

    fn start_capture(&mut self) {
        if self.capture.is_none() {
            let (start, cost) = (self.now, self.jittered(self.costs.capture));
            let taken = Span { start, end: start + cost / 2 };
            self.capture = Some(Capture { taken, shutter: start + cost / 5, done: start + cost, result: None });
        }
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        // Twice, since a capture shows only at the shutter whether it will stall.
        for _ in 0..2 {
            self.advance_to(self.capture.as_ref().map_or(deadline, |capture| capture.done.min(deadline)));
        }
        match self.capture.take_if(|capture| capture.done <= self.now) {
            Some(Capture { taken, shutter, result: Some(result), .. }) => {
                self.last_shutter = shutter;
                Ok(Some(Frame { picture: Arc::new(result?), taken }))
            }
            _ => Ok(None),
        }
    }

    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError> {
        let (start, cost) = (self.now, self.jittered(self.costs.tap) + press);
        self.advance_to(start + cost);
        self.link()?;
        if self.suffers(Mishap::StalledTaps) {
            self.advance_to(start + TIME_LIMIT);
            return Err(DeviceError::Link("the simulated tap stalled".into()));
        }
        let is_too_short = self.suffers(Mishap::NeedsHold) && press < SHORTEST_PRESS;
        let is_too_soon =
            self.suffers(Mishap::NeedsGap) && self.last_touch.is_some_and(|at| self.now < at + SHORTEST_GAP);
        if is_too_short || is_too_soon {
            self.swallowed_taps += 1;
        } else {
            self.touch(at);
        }
        Ok(Span { start, end: self.now })
    }

    /// The game has no use for the key.
    fn back(&mut self) -> Result<(), DeviceError> {
        self.advance_to(self.now + self.costs.tap);
        self.link()
    }

    /// The game never dies.
    fn revive(&mut self, _package: &str) -> Result<bool, DeviceError> {
        self.link().map(|()| false)
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        self.link()?;
        let is_in_other_pane = self.suffers(Mishap::SplitScreen) && self.last_touch.is_none();
        let elsewhere = is_in_other_pane || self.suffers(Mishap::OtherApp) || self.suffers(Mishap::FocusLost);
        let activity =
            if self.suffers(Mishap::Advert) { "org.example.game/.Advert" } else { "org.example.game/.Board" };
        Ok(Focus::App(if elsewhere { "org.example.shop/.Main" } else { activity }.into()))
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        self.capture = None;
        self.advance_to(self.now + Duration::from_millis(50));
        self.link()
    }
}
