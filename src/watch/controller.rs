//! Hands each of a person's actions to the part that carries it out.

use std::sync::{Arc, Mutex, MutexGuard};

use image::RgbImage;
use serde_json::{Value, json};

use super::action::Action;
use super::gallery::Gallery;
use super::keeper::Keeper;
use super::live::{Live, POISONED};
use super::marking::Marking;
use super::offer::Download;
use super::refusal::Refusal;
use super::teaching::Teaching;
use crate::bot::{Command, TaughtButton};

pub struct Controller {
    live: Arc<Live>,
    gallery: Mutex<Gallery>,
    marking: Marking,
    pub teaching: Teaching,
    pub download: Arc<Download>,
}

impl Controller {
    pub fn new(live: &Arc<Live>, buttons: Vec<TaughtButton>, keeper: Arc<dyn Keeper>) -> Self {
        Self {
            live: live.clone(),
            gallery: Mutex::default(),
            marking: Marking::new(live.clone(), keeper.clone()),
            teaching: Teaching::new(live.clone(), buttons, keeper),
            download: Arc::new(Download::new(live.clone())),
        }
    }

    pub fn gallery(&self) -> MutexGuard<'_, Gallery> {
        self.gallery.lock().expect(POISONED)
    }

    pub fn carry_out(&self, action: Action) -> Result<Value, Refusal> {
        let Self { live, teaching, marking, download, .. } = self;
        match action {
            Action::Pause => live.send(Command::Pause),
            Action::Resume => live.send(Command::Resume),
            Action::Stop => live.send(Command::Stop),
            Action::Tap { still, at } => teaching.tap_once(&*self.picture(still)?, at)?,
            Action::Teach { still, at, dead_end } => return teaching.teach(self.picture(still)?, at, dead_end),
            Action::ChangeButton { button, change } => return teaching.change(button, change),
            Action::ShowButton { button } => return self.show_button(button),
            Action::RecutButton { button, still, region } => {
                return teaching.recut(button, self.picture(still)?, region);
            }
            Action::RemoveButton { button } => return teaching.edit(|list| list.remove(button)),
            Action::RestoreButton { button } => return teaching.edit(|list| list.restore(button)),
            Action::HoldStill { still } => self.gallery().hold(still)?,
            Action::ReadBoard { still, bounds, rows, cols } => {
                return marking.read(&*self.picture(still)?, bounds, [&rows, &cols]);
            }
            Action::SaveGrid { grid } => marking.save(grid)?,
            Action::ForgetGrid => marking.forget()?,
            Action::FetchModels => download.start(),
            Action::DeclineModels => download.decline(),
        }
        Ok(Value::Null)
    }

    fn picture(&self, still: u64) -> Result<Arc<RgbImage>, Refusal> {
        self.gallery().picture(still)
    }

    fn show_button(&self, id: u64) -> Result<Value, Refusal> {
        let (picture, region) = self.teaching.locate(id)?;
        let still = self.gallery().admit(picture);
        self.gallery().hold(still.id)?;
        Ok(json!({ "still": still.to_json(), "region": region }))
    }
}
