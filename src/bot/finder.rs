//! Reads a board afresh, and decides which of the two games it belongs to.

use std::time::Duration;

use image::RgbImage;

use super::event::Event;
use super::level::Moment;
use super::millis;
use super::round::{Round, Sight};
use super::settings::Settings;
use crate::game::Matching;
use crate::vision::{self, Lattice, NoBoard, Reading, SavedGrid, Thumbnail};

/// The share of the screen that a clock or a pulsing button may change.
const SMALL_CHANGE: f32 = 0.01;
/// Even a smaller change can matter, so a screen is read again after a pause. That doubles each time,
/// from the first to the longest, since llk may idle for hours.
const FIRST_PAUSE: Duration = millis(3000);
const LONGEST_PAUSE: Duration = millis(60_000);
/// The most buttons and captions round a board that pass for its tiles by chance.
const CHANCE_TILES: usize = 4;

pub struct Finder<'a> {
    settings: &'a Settings,
    saved_grid: Option<SavedGrid>,
    /// The rules that playing has shown, or that are to be tried next.
    matching: Option<Matching>,
    /// Whether they had to be found against the look of a board. Else each new board is judged by its look.
    do_looks_mislead: bool,
    tried: Option<Tried>,
    runner_up: RunnerUp,
    /// What the latest picture without a board showed.
    pub refusal: Option<NoBoard>,
}

/// Of two readings that are both likely, only a move tells which is right.
#[derive(Clone, Copy, PartialEq)]
enum RunnerUp {
    None,
    /// The latest reading had one.
    Exists,
    /// Moves have failed on the best reading.
    Preferred,
}

/// The screen that was last read.
struct Tried {
    screen: Thumbnail,
    at: Duration,
    pause: Duration,
}

/// The board in play, whose lattice is kept where it fits.
#[derive(Clone, Copy)]
struct InPlay<'a> {
    round: &'a Round,
    lattice: Lattice,
    is_in_view: bool,
}

impl<'a> InPlay<'a> {
    fn of(round: &'a Round) -> Self {
        let Round { tracker, view, sight, .. } = round;
        if let Some(lattice) = round.pushed_lattice() {
            return Self { round, lattice, is_in_view: true };
        }
        let is_in_view = (*sight == Sight::Clear || view.tile_count() > 1) && !view.is_disturbed();
        match round.grown_lattice() {
            Some(lattice) => Self { round, lattice, is_in_view: !view.is_disturbed() },
            None => Self { round, lattice: *tracker.lattice(), is_in_view },
        }
    }

    /// Whether an `other` lattice reaches beyond this one, and `picture` shows no tile to be matched there.
    fn has_grown_by_chance(&self, picture: &RgbImage, other: &Lattice) -> bool {
        let (traits, beyond) = (&self.round.experience.traits, other.cells_outside(&self.lattice));
        let is_playable = |kind: i32| !traits.role(kind).is_obstacle() && !traits.is_likely_inert(kind);
        !beyond.is_empty() && !self.round.tracker.plain_kinds(picture, other, &beyond).into_iter().any(is_playable)
    }
}

pub struct Found {
    pub reading: Reading,
    pub matching: Matching,
    /// What the user should hear before the first tap.
    pub notes: Vec<Event>,
}

impl<'a> Finder<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            saved_grid: settings.saved_grid,
            matching: None,
            do_looks_mislead: false,
            tried: None,
            runner_up: RunnerUp::None,
            refusal: None,
        }
    }

    /// The round `in_play`, if any, must have seen the frame.
    pub fn find(&mut self, &Moment { now, frame, screen }: &Moment, in_play: Option<&Round>) -> Option<Found> {
        let pause = match self.tried.as_ref().filter(|tried| tried.screen.changed_share(screen) < SMALL_CHANGE) {
            Some(tried) if now < tried.at + tried.pause => return None,
            Some(tried) => LONGEST_PAUSE.min(2 * tried.pause),
            None => FIRST_PAUSE,
        };
        self.tried = Some(Tried { screen: screen.clone(), at: now, pause });
        let found = self.read(&frame.picture, in_play.map(InPlay::of));
        let found = found.inspect_err(|seen| log::trace!("no fresh reading: {seen:?}"));
        let mut found = found.map_err(|seen| self.refusal = Some(seen)).ok()?;
        match (self.runner_up, found.reading.runner_up.take()) {
            (RunnerUp::Preferred, Some(other)) => found.reading = *other,
            (RunnerUp::Preferred, None) => {}
            (_, Some(_)) => self.runner_up = RunnerUp::Exists,
            (_, None) => self.runner_up = RunnerUp::None,
        }
        Some(found)
    }

    /// Takes the runner-up from now on. Returns false if the board has none, or if it is taken already.
    pub fn try_runner_up(&mut self) -> bool {
        let exists = self.runner_up == RunnerUp::Exists;
        if exists {
            (self.runner_up, self.tried) = (RunnerUp::Preferred, None);
        }
        exists
    }

    /// The frame after the latest reading did not agree with it.
    pub fn reading_was_refuted(&mut self) {
        (self.runner_up, self.tried) = (RunnerUp::None, None);
    }

    /// The next board is another. It keeps the rules of this one only if they `have_matched`, and its look misled.
    pub fn board_ended(&mut self, have_matched: bool) {
        self.runner_up = RunnerUp::None;
        self.do_looks_mislead &= have_matched;
        if !self.do_looks_mislead {
            self.matching = None;
        }
    }

    /// The same, even for a screen that has just been read.
    pub fn find_anew(&mut self, moment: &Moment, in_play: Option<&Round>) -> Option<Found> {
        self.forget();
        self.find(moment, in_play)
    }

    /// Lets the same screen be read again.
    pub fn forget(&mut self) {
        self.tried = None;
    }

    pub fn use_grid(&mut self, grid: Option<SavedGrid>) {
        (self.saved_grid, self.tried) = (grid, None);
    }

    /// The board in play has matched under these rules.
    pub fn keep_rules(&mut self, matching: Matching) {
        self.matching = Some(matching);
    }

    /// Takes other rules than the look of the board suggests. Returns whether this is a change. A pin outranks it.
    pub fn try_rules(&mut self, matching: Matching) -> bool {
        let is_change = self.matching.replace(matching) != Some(matching);
        if is_change {
            (self.do_looks_mislead, self.tried) = (true, None);
        }
        is_change
    }

    fn locate(&self, picture: &RgbImage, matching: Matching, in_play: Option<InPlay>) -> Result<Reading, NoBoard> {
        let known = in_play.map(|InPlay { lattice, .. }| SavedGrid { lattice, screen: picture.dimensions() });
        let reading = vision::locate(picture, matching, &self.settings.hint, known.or(self.saved_grid).as_ref());
        let Some(in_play @ InPlay { lattice, is_in_view, .. }) = in_play.filter(|it| it.round.is_proven()) else {
            return reading;
        };
        let vouched = || vision::read_vouched(picture, matching, &lattice);
        match reading {
            // Beside the last few tiles, a search also takes a pair of buttons or captions for a part of the board.
            Ok(found) if matching == Matching::Link && in_play.has_grown_by_chance(picture, &found.lattice) => {
                let is_as_good = |own: &Reading| own.board.occupied() + CHANCE_TILES >= found.board.occupied();
                Ok(vouched().ok().filter(is_as_good).unwrap_or(found))
            }
            // On such a lattice, even a last pair is a board.
            Err(_) if is_in_view => vouched(),
            reading => reading,
        }
    }

    fn read(&self, picture: &RgbImage, in_play: Option<InPlay>) -> Result<Found, NoBoard> {
        let locate = |matching| self.locate(picture, matching, in_play);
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
        if in_play.is_none()
            && self.saved_grid.is_some_and(|saved| !saved.matches(&reading.lattice, picture.dimensions()))
        {
            notes.push(Event::GridMisfit);
        }
        Ok(Found { reading, matching, notes })
    }
}
