//! A person's clicks on the screen, and their changes to the taught buttons.

use std::sync::{Arc, Mutex, MutexGuard};

use image::RgbImage;
use serde_json::{Value, json};

use super::action::Change;
use super::buttons::{ButtonList, Listed};
use super::keeper::Keeper;
use super::live::{Live, POISONED};
use super::refusal::Refusal;
use crate::bot::{Command, TaughtButton};
use crate::config::value;
use crate::device::Point;
use crate::vision::button::{Button, ButtonError};
use crate::vision::{self, GridHint, Thumbnail};
use crate::words::phrase;

/// Sparkles and a ticking clock change less of a screen than this share; a dialog changes more.
const LIVELY_SHARE: f32 = 0.05;

type Answer = Result<Value, Refusal>;

pub struct Teaching {
    live: Arc<Live>,
    list: Mutex<ButtonList>,
}

impl Teaching {
    pub fn new(live: Arc<Live>, buttons: Vec<TaughtButton>, keeper: Arc<dyn Keeper>) -> Self {
        Self { live, list: Mutex::new(ButtonList::new(buttons, keeper)) }
    }

    /// The list, unless a page that has `revision` has it already.
    pub fn buttons_since(&self, revision: u64) -> Option<Value> {
        let mut list = self.list();
        // A config that is half edited is left until it loads again.
        if list.is_outdated() && list.reload().is_ok() {
            self.tell_bot(&list);
        }
        (list.revision() != revision).then(|| list.to_json())
    }

    pub fn tap_once(&self, seen: &RgbImage, (x, y): (u32, u32)) -> Result<(), Refusal> {
        let latest = self.live.latest_picture().ok_or(Refusal::ScreenChanged)?;
        let is_unchanged = match Button::cut_around(seen, (x, y)) {
            Err(error @ ButtonError::PointOffScreen(..)) => return Err(Refusal::NoButton(error)),
            _ if *seen == *latest => true,
            Ok(button) => shows_in_place(&button, &latest, button.region()),
            Err(_) => is_same_screen(seen, &latest),
        };
        if !is_unchanged {
            return Err(Refusal::ScreenChanged);
        }
        self.live.send(Command::Tap(Point { x, y }));
        Ok(())
    }

    pub fn teach(&self, seen: Arc<RgbImage>, (x, y): (u32, u32), dead_end: bool) -> Answer {
        let button = Button::cut_around(&seen, (x, y)).map_err(Refusal::NoButton)?;
        let board = vision::locate(&seen, self.live.view().matching, &GridHint::default(), None);
        let is_on_board = board.is_ok_and(|reading| button.is_part_of(&reading));
        let place = button.region();
        // A click on a screen that has gone would tap whatever came after it.
        if !self.live.latest_picture().is_some_and(|latest| shows_in_place(&button, &latest, place)) {
            return Err(Refusal::ScreenChanged);
        }
        let (mut name, app) = (String::new(), self.live.view().package.clone());
        self.edit(|list| {
            let known = list.present().iter().find(|old| shows_in_place(&old.taught.button, &seen, place));
            let (id, taught) = match known.cloned() {
                Some(old) => (old.id, TaughtButton { dead_end, button, ..old.taught }),
                None => (list.new_id(), TaughtButton { dead_end, app, ..TaughtButton::new(list.free_name(), button) }),
            };
            name.clone_from(&taught.name);
            list.put(Listed { id, taught, origin: Some(seen) })?;
            self.live.send(Command::Tap(Point { x, y }));
            Ok(())
        })?;
        let notice = if is_on_board { phrase!("taught-tile", name = name) } else { phrase!("taught", name = name) };
        Ok(json!({ "notice": notice.wording(), "isOnBoard": is_on_board }))
    }

    pub fn change(&self, id: u64, change: Change) -> Answer {
        self.edit(|list| {
            let mut listed = list.get(id)?.clone();
            let taught = &mut listed.taught;
            match change {
                Change::Name(name) => taught.name = value::button_name(&name).map_err(|_| Refusal::BadName)?,
                Change::DeadEnd(dead_end) => taught.dead_end = dead_end,
                Change::Budget(taps) if taps.trim().is_empty() => taught.budget = None,
                Change::Budget(taps) => taught.budget = Some(value::times(&taps).map_err(|_| Refusal::BadBudget)?),
            }
            list.put(listed)
        })
    }

    pub fn recut(&self, id: u64, screen: Arc<RgbImage>, region: [u32; 4]) -> Answer {
        let button = Button::cut(&screen, region).map_err(Refusal::NoButton)?;
        self.edit(|list| {
            let taught = TaughtButton { button, ..list.get(id)?.taught.clone() };
            list.put(Listed { id, taught, origin: Some(screen) })
        })
    }

    /// The screen that the button was cut from, or else the present one if the button is on it, and its place there.
    pub fn locate(&self, id: u64) -> Result<(Arc<RgbImage>, [u32; 4]), Refusal> {
        let Listed { taught: TaughtButton { button, .. }, origin, .. } = self.list().get(id)?.clone();
        let on_latest = || {
            let picture = self.live.latest_picture()?;
            let (x, y) = button.find(&picture)?;
            let (width, height) = button.picture().dimensions();
            let (left, top) = (x.saturating_sub(width / 2), y.saturating_sub(height / 2));
            let region = [left, top, picture.width().min(left + width), picture.height().min(top + height)];
            Some((picture, region))
        };
        origin.map(|origin| (origin, button.region())).or_else(on_latest).ok_or(Refusal::NotShowing)
    }

    /// Makes a change to what is stored now, so that nothing which was removed elsewhere is written back.
    /// Answers with the list.
    pub fn edit(&self, change: impl FnOnce(&mut ButtonList) -> Result<(), Refusal>) -> Answer {
        let mut list = self.list();
        list.reload()?;
        let changed = change(&mut list).and_then(|()| list.reload());
        self.tell_bot(&list);
        changed.map(|()| list.to_json())
    }

    fn tell_bot(&self, list: &ButtonList) {
        self.live.send(Command::Buttons(list.present().iter().map(|listed| listed.taught.clone()).collect()));
    }

    fn list(&self) -> MutexGuard<'_, ButtonList> {
        self.list.lock().expect(POISONED)
    }
}

fn shows_in_place(button: &Button, screen: &RgbImage, [left, top, right, bottom]: [u32; 4]) -> bool {
    button.find(screen).is_some_and(|(x, y)| (left..right).contains(&x) && (top..bottom).contains(&y))
}

fn is_same_screen(seen: &RgbImage, latest: &RgbImage) -> bool {
    seen.dimensions() == latest.dimensions()
        && Thumbnail::of_screen(seen).changed_share(&Thumbnail::of_screen(latest)) < LIVELY_SHARE
}
