//! Reads a board afresh, and decides which of the two games it belongs to.

use std::time::Duration;

use image::RgbImage;

use super::event::Event;
use super::millis;
use super::settings::Settings;
use crate::game::Matching;
use crate::vision::{self, Lattice, NoBoard, Reading, SavedGrid, Thumbnail};

/// A change too small for a thumbnail can still matter, so a screen is read again after this long.
const REREAD: Duration = millis(3000);

pub struct Finder<'a> {
    settings: &'a Settings,
    saved_grid: Option<SavedGrid>,
    /// The rules that playing has shown, or that are to be tried next.
    matching: Option<Matching>,
    tried: Option<(Thumbnail, Duration)>,
    /// What the latest picture without a board showed.
    pub refusal: Option<NoBoard>,
}

pub struct Found {
    pub reading: Reading,
    pub matching: Matching,
    /// What the user should hear before the first tap.
    pub notes: Vec<Event>,
}

impl<'a> Finder<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, saved_grid: settings.saved_grid, matching: None, tried: None, refusal: None }
    }

    /// `known` is the lattice of the board in play, which is kept where it fits.
    pub fn find(
        &mut self,
        picture: &RgbImage,
        screen: &Thumbnail,
        now: Duration,
        known: Option<Lattice>,
    ) -> Option<Found> {
        if self.tried.as_ref().is_some_and(|(tried, at)| tried.same_as(screen) && now < *at + REREAD) {
            return None;
        }
        self.tried = Some((screen.clone(), now));
        self.read(picture, known).map_err(|seen| self.refusal = Some(seen)).ok()
    }

    /// Lets the same screen be read again.
    pub fn forget(&mut self) {
        self.tried = None;
    }

    pub fn use_grid(&mut self, grid: Option<SavedGrid>) {
        (self.saved_grid, self.tried) = (grid, None);
    }

    /// `None` leaves it to the picture. A pin outranks either.
    pub fn use_rules(&mut self, matching: Option<Matching>) {
        if std::mem::replace(&mut self.matching, matching) != matching {
            self.forget();
        }
    }

    fn read(&self, picture: &RgbImage, known: Option<Lattice>) -> Result<Found, NoBoard> {
        let in_play = known.map(|lattice| SavedGrid { lattice, screen: picture.dimensions() });
        let locate =
            |matching| vision::locate(picture, matching, &self.settings.hint, in_play.or(self.saved_grid).as_ref());
        let chosen = self.settings.matching.or(self.matching);
        let mut matching = chosen.unwrap_or_default();
        let (mut reading, mut notes) = (locate(matching), Vec::new());
        let colourful = reading.as_ref().map(Reading::looks_like_color_tiles);
        if matching == Matching::Link && self.matching.is_none() && !matches!(colourful, Ok(false)) {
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
        if known.is_none()
            && self.saved_grid.is_some_and(|saved| !saved.matches(&reading.lattice, picture.dimensions()))
        {
            notes.push(Event::GridMisfit);
        }
        Ok(Found { reading, matching, notes })
    }
}
