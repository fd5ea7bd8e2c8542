//! Keeps taps from reaching anything but the game.

use std::time::Duration;

use super::millis;
use crate::device::{Device, DeviceError, Focus, package_of};

/// Asking costs time, so while frames show what is expected an answer is trusted for this long.
const SHELF_LIFE: Duration = millis(2000);

pub struct FocusGuard {
    /// The game's package: the one set, or the first that was tapped.
    game: Option<String>,
    answer: Option<(Focus, Duration)>,
}

impl FocusGuard {
    pub fn new(game: Option<String>) -> Self {
        Self { game, answer: None }
    }

    /// Something unexpected happened, so the next tap needs a new answer.
    pub fn doubt(&mut self) {
        self.answer = None;
    }

    /// Asks the device if the answer at hand is too old.
    pub fn refresh(&mut self, device: &mut dyn Device) -> Result<(), DeviceError> {
        let life = if self.intruder().is_some() { SHELF_LIFE / 4 } else { SHELF_LIFE };
        if self.answer.as_ref().is_none_or(|(_, at)| device.now() > *at + life) {
            self.answer = Some((device.focus()?, device.now()));
        }
        Ok(())
    }

    /// What has the focus, if it is not the game.
    pub fn intruder(&self) -> Option<&str> {
        match &self.answer.as_ref()?.0 {
            Focus::App(app) if self.game.as_ref().is_some_and(|game| package_of(game) != package_of(app)) => Some(app),
            Focus::System(window) => Some(window),
            _ => None,
        }
    }

    pub fn tapped(&mut self) {
        if let (None, Some((Focus::App(app), _))) = (&self.game, &self.answer) {
            self.game = Some(app.clone());
        }
    }
}
