//! Follows the game from display to display, and a foldable from panel to panel.

use super::display::{DisplayIds, Displays};
use super::link::Link;
use super::options::AdbOptions;
use super::windows::Windows;
use crate::device::{DeviceError, Focus};

pub struct Follower {
    link: Link,
    /// What is captured and tapped.
    pub ids: DisplayIds,
    /// The user has named the display.
    is_pinned: bool,
    /// The package that the config names, else the one that was last tapped.
    game: Option<String>,
    is_game_named: bool,
    /// The game's input display and its size when the ids were looked up. Folding changes only the size.
    looked_up_for: Option<(u32, Option<(u32, u32)>)>,
}

impl Follower {
    pub fn new(link: &Link, options: &AdbOptions) -> Result<Self, DeviceError> {
        let named = options.display.map(|wanted| Displays::of(link)?.named(wanted)).transpose()?;
        Ok(Self {
            link: link.clone(),
            ids: named.unwrap_or_default(),
            is_pinned: named.is_some(),
            game: options.app.clone(),
            is_game_named: options.app.is_some(),
            looked_up_for: None,
        })
    }

    /// The app that gets the taps is the game, and is followed even when a person turns to another display.
    pub fn note_tap(&mut self, focus: &Focus) {
        if let Some(package) = focus.package().filter(|_| !self.is_game_named) {
            self.game = Some(package.to_owned());
        }
    }

    /// A dark capture may be of a panel that has just been folded away.
    pub fn note_blank(&mut self) {
        if self.ids.capture.is_some() {
            self.looked_up_for = None;
        }
    }

    /// The input id of the game's display, if that cannot be captured.
    pub fn out_of_reach(&self) -> Option<u32> {
        self.looked_up_for.map(|(input, _)| input).filter(|&input| input != self.ids.input)
    }

    /// Returns whether the ids have changed.
    pub fn update(&mut self, windows: &Windows) -> Result<bool, DeviceError> {
        let input = windows.display_of_game(self.game.as_deref(), self.out_of_reach().unwrap_or(self.ids.input));
        let place = Some((input, windows.geometry(input).map(|geometry| geometry.size)));
        if self.is_pinned || place == self.looked_up_for {
            return Ok(false);
        }
        let ids = Displays::of(&self.link)?.with_input(input);
        log::debug!("the game is on input display {input}, which is captured as {ids:?}");
        self.looked_up_for = place;
        Ok(std::mem::replace(&mut self.ids, ids.unwrap_or_default()) != self.ids)
    }
}
