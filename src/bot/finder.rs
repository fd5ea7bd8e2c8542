//! Reads a board afresh, and decides which of the two games it belongs to.

use std::time::Duration;

use image::RgbImage;

use super::{Event, Settings, millis};
use crate::game::Matching;
use crate::vision::{self, Lattice, NoBoard, Reading, Thumbnail};

/// A change too small for a thumbnail can still matter, so a screen is read again after this long.
const REREAD: Duration = millis(3000);

pub struct Finder<'a> {
    settings: &'a Settings,
    /// A guess that the game is Color Tiles has led to no match.
    guessed_wrong: bool,
    tried: Option<(Thumbnail, Duration)>,
    /// What the latest picture without a board showed.
    pub refusal: String,
}

pub struct Found {
    pub reading: Reading,
    pub matching: Matching,
    /// What the user should hear before the first tap.
    pub notes: Vec<Event>,
}

impl<'a> Finder<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, guessed_wrong: false, tried: None, refusal: "no frame was seen".into() }
    }

    /// `known` is the lattice of the board in play, which is kept where it fits.
    pub fn find(
        &mut self,
        picture: &RgbImage,
        screen: &Thumbnail,
        now: Duration,
        known: Option<(Lattice, Matching)>,
    ) -> Option<Found> {
        if self.tried.as_ref().is_some_and(|(tried, at)| tried.same_as(screen) && now < *at + REREAD) {
            return None;
        }
        self.tried = Some((screen.clone(), now));
        self.read(picture, known).map_err(|NoBoard(seen)| self.refusal = seen).ok()
    }

    /// Lets the same screen be read again.
    pub fn forget(&mut self) {
        self.tried = None;
    }

    /// Returns whether Color Tiles was only a guess, which is now withdrawn.
    pub fn withdraw_guess(&mut self) -> bool {
        self.forget();
        self.settings.matching.is_none() && !std::mem::replace(&mut self.guessed_wrong, true)
    }

    fn read(&self, picture: &RgbImage, known: Option<(Lattice, Matching)>) -> Result<Found, NoBoard> {
        let Settings { hint, saved_grid, matching: chosen, .. } = self.settings;
        let in_play = known.map(|(lattice, _)| vision::SavedGrid { lattice, screen: picture.dimensions() });
        let locate = |matching| vision::locate(picture, matching, hint, in_play.or(*saved_grid).as_ref());
        let mut matching = known.map(|(_, matching)| matching).or(*chosen).unwrap_or_default();
        let (mut reading, mut notes) = (locate(matching), Vec::new());
        let colourful = reading.as_ref().map(Reading::looks_like_color_tiles);
        if matching == Matching::Link && known.is_none() && !self.guessed_wrong && !matches!(colourful, Ok(false)) {
            let as_cross = chosen
                .is_none()
                .then(|| locate(Matching::Cross).ok())
                .flatten()
                .filter(Reading::looks_like_color_tiles);
            if as_cross.is_some() || colourful.is_ok() {
                notes.push(Event::LooksLikeColorTiles { switched: as_cross.is_some() });
            }
            if let Some(as_cross) = as_cross {
                (reading, matching) = (Ok(as_cross), Matching::Cross);
            }
        }
        let reading = reading?;
        if known.is_none() && saved_grid.is_some_and(|saved| !saved.matches(&reading.lattice, picture.dimensions())) {
            notes.push(Event::GridMisfit);
        }
        Ok(Found { reading, matching, notes })
    }
}
