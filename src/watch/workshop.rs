//! Carries out a person's actions: stores what is taught, and tells the bot.

use std::sync::{Arc, Mutex, MutexGuard};

use image::RgbImage;
use serde_json::{Value, json};

use super::action::Action;
use super::gallery::Gallery;
use super::keeper::Keeper;
use super::live::{Live, POISONED};
use super::refusal::Refusal;
use super::shelf::Shelf;
use super::{marking, view};
use crate::bot::{Belief, Command, TaughtButton};
use crate::config::value;
use crate::device::Point;
use crate::game::Rules;
use crate::vision::button::{Button, ButtonError};
use crate::vision::{self, GridHint, SavedGrid};

pub struct Workshop {
    live: Arc<Live>,
    keeper: Box<dyn Keeper>,
    gallery: Mutex<Gallery>,
    shelf: Mutex<Shelf>,
    /// The grid that was read last, until it is saved.
    marked: Mutex<Option<SavedGrid>>,
}

type Answer = Result<Value, Refusal>;

impl Workshop {
    pub fn new(live: Arc<Live>, buttons: Vec<TaughtButton>, keeper: Box<dyn Keeper>) -> Self {
        Self {
            live,
            keeper,
            gallery: Mutex::default(),
            shelf: Mutex::new(Shelf::new(buttons)),
            marked: Mutex::default(),
        }
    }

    pub fn gallery(&self) -> MutexGuard<'_, Gallery> {
        self.gallery.lock().expect(POISONED)
    }

    pub fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.shelf.lock().expect(POISONED)
    }

    pub fn carry_out(&self, action: Action) -> Answer {
        match action {
            Action::Pause => self.command(Command::Pause),
            Action::Resume => self.command(Command::Resume),
            Action::Stop => self.command(Command::Stop),
            Action::Tap { still, at: (x, y) } => {
                let (width, height) = self.picture(still)?.dimensions();
                if x >= width || y >= height {
                    return Err(Refusal::invalid(ButtonError::PointOffScreen(width, height)));
                }
                self.command(Command::Tap(Point { x, y }))
            }
            Action::Teach { still, at, dead_end } => self.teach(self.picture(still)?, at, dead_end),
            Action::ChangeButton { name, new_name, dead_end, budget } => {
                let new_name = value::button_name(&new_name).map_err(Refusal::invalid)?;
                let budget =
                    budget.map(|taps| value::times(&taps.to_string())).transpose().map_err(Refusal::invalid)?;
                self.change_buttons(|shelf, keeper| {
                    let button = shelf.get(&name)?.button.clone();
                    shelf.replace(&name, TaughtButton { name: new_name.clone(), dead_end, budget, button }, keeper)
                })?;
                Ok(json!({ "name": new_name }))
            }
            Action::ShowButton { name } => self.show_button(&name),
            Action::RecutButton { name, still, region } => {
                let picture = self.picture(still)?;
                let button = Button::cut(&picture, region).map_err(|error| Refusal::NoButton(error.to_string()))?;
                self.change_buttons(|shelf, keeper| {
                    shelf.put(TaughtButton { button, ..shelf.get(&name)?.clone() }, Some(picture), keeper)
                })
            }
            Action::RemoveButton { name } => self.change_buttons(|shelf, keeper| shelf.remove(&name, keeper)),
            Action::ReadBoard { still, bounds, size } => self.read_board(&*self.picture(still)?, bounds, size),
            Action::SaveBoard => {
                let grid = self.marked.lock().expect(POISONED).ok_or(Refusal::invalid("no board is marked"))?;
                self.keeper.save_grid(&grid).map_err(Refusal::NotSaved)?;
                self.command(Command::Grid(grid))
            }
        }
    }

    fn picture(&self, still: u64) -> Result<Arc<RgbImage>, Refusal> {
        self.gallery().picture(still)
    }

    fn latest_picture(&self) -> Option<Arc<RgbImage>> {
        self.live.view().snapshot.map(|snapshot| snapshot.picture)
    }

    fn command(&self, command: Command) -> Answer {
        self.live.send(command);
        Ok(Value::Null)
    }

    fn change_buttons(&self, change: impl FnOnce(&mut Shelf, &dyn Keeper) -> Result<(), Refusal>) -> Answer {
        let mut shelf = self.shelf();
        change(&mut shelf, &*self.keeper)?;
        self.command(Command::Buttons(shelf.buttons().to_vec()))
    }

    fn teach(&self, picture: Arc<RgbImage>, (x, y): (u32, u32), dead_end: bool) -> Answer {
        let button = Button::cut_around(&picture, (x, y)).map_err(|error| Refusal::NoButton(error.to_string()))?;
        let board = vision::locate(&picture, self.live.view().matching, &GridHint::default(), None);
        let on_board = board.is_ok_and(|reading| button.is_part_of(&reading));
        let [left, top, right, bottom] = button.region();
        let is_in_place = |(x, y): (u32, u32)| (left..right).contains(&x) && (top..bottom).contains(&y);
        // A click on a screen that has gone would tap whatever came after it.
        if !self.latest_picture().and_then(|latest| button.find(&latest)).is_some_and(is_in_place) {
            return Err(Refusal::ScreenChanged);
        }
        let mut name = String::new();
        self.change_buttons(|shelf, keeper| {
            let known = shelf.buttons().iter().find(|old| old.button.find(&picture).is_some_and(is_in_place));
            let budget = known.and_then(|old| old.budget);
            name = known.map_or_else(|| shelf.free_name(), |old| old.name.clone());
            shelf.put(TaughtButton { name: name.clone(), dead_end, budget, button }, Some(picture), keeper)?;
            self.live.send(Command::Tap(Point { x, y }));
            Ok(())
        })?;
        Ok(json!({ "name": name, "onBoard": on_board }))
    }

    /// The screen that the button was cut from, or else the present one if the button is on it.
    fn show_button(&self, name: &str) -> Answer {
        let (button, origin) = {
            let shelf = self.shelf();
            (shelf.get(name)?.button.clone(), shelf.origin(name))
        };
        let on_latest = || {
            let picture = self.latest_picture()?;
            let (x, y) = button.find(&picture)?;
            let (width, height) = button.picture().dimensions();
            let (left, top) = (x.saturating_sub(width / 2), y.saturating_sub(height / 2));
            let region = [left, top, picture.width().min(left + width), picture.height().min(top + height)];
            Some((picture, region))
        };
        let (picture, region) =
            origin.map(|origin| (origin, button.region())).or_else(on_latest).ok_or(Refusal::NotShowing)?;
        let still = self.gallery().admit(picture);
        Ok(json!({ "still": still.to_json(), "region": region }))
    }

    fn read_board(&self, picture: &RgbImage, bounds: [u32; 4], size: Option<(u64, u64)>) -> Answer {
        let [left, top, right, bottom] = bounds;
        if left >= right || top >= bottom || right > picture.width() || bottom > picture.height() {
            return Err(Refusal::invalid(ButtonError::OffScreen(picture.width(), picture.height())));
        }
        let size = size.map(|(rows, cols)| value::grid_size(&format!("{rows}x{cols}"))).transpose();
        let (size, matching) = (size.map_err(Refusal::invalid)?, self.live.view().matching);
        // Held throughout, so that of two readings the one that was asked for last is kept.
        let mut marked = self.marked.lock().expect(POISONED);
        let reading = marking::read_in(picture, matching, bounds, size)
            .map_err(|why| Refusal::NoBoard(format!("no board here: {why}")))?;
        *marked = Some(SavedGrid { lattice: reading.lattice, screen: picture.dimensions() });
        let (lattice, doubtful) = (reading.lattice, reading.doubtful());
        Ok(view::reading(&Belief {
            lattice,
            doubtful,
            board: reading.board,
            rules: Rules::default(),
            moves: Vec::new(),
        }))
    }
}
