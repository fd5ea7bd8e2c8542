//! A small simulated game for the unit tests, without a phone around it.

use std::sync::Arc;
use std::time::Duration;

use super::millis;
use crate::device::{Frame, Span};
use crate::game::{Matching, Rules};
use crate::sim::{Art, Deal, Face, Game, Habits, Level, Look, Wallpaper};
use crate::vision::{self, GridHint, Reading};

pub struct Stand {
    pub game: Game,
    pub now: Duration,
    /// Whether the game shows its pause dialog.
    pub is_paused: bool,
}

impl Stand {
    pub const SCREEN: (u32, u32) = (480, 360);

    /// 24 tiles.
    pub fn new() -> Self {
        let (art, face, wallpaper, rules) = (Art::Sweets, Face::Outlined, Wallpaper::Gradient, Rules::default());
        let look = Look { screen: Self::SCREEN, art, face, wallpaper, noise: 0, ..Look::random(1) };
        let level = Level::new(Deal::full(4, 6, 6).clearable(&rules, 1).unwrap(), rules, look);
        Self { game: Game::new([level], Habits::default()), now: Duration::ZERO, is_paused: false }
    }

    /// Takes 200 ms.
    pub fn frame(&mut self) -> Frame {
        let taken = Span { start: self.now + millis(50), end: self.now + millis(100) };
        self.now += millis(200);
        Frame { picture: Arc::new(self.game.picture(taken.start, self.is_paused)), taken }
    }

    pub fn reading(&self, frame: &Frame) -> Reading {
        vision::locate(&frame.picture, Matching::Link, &GridHint::default(), None).unwrap()
    }
}
