//! The taught buttons as the page lists them. What is stored is the truth; the list gives each button an id.

use std::sync::Arc;
use std::time::SystemTime;

use image::RgbImage;
use serde_json::{Value, json};

use super::gallery::data_url;
use super::keeper::Keeper;
use super::refusal::Refusal;
use crate::bot::TaughtButton;

/// So many removals can be undone.
const REMOVED_KEPT: usize = 8;

pub struct ButtonList {
    keeper: Arc<dyn Keeper>,
    /// In the order in which the bot is given them.
    present: Vec<Listed>,
    /// The latest last.
    removed: Vec<Listed>,
    last_id: u64,
    /// When the keeper's store was last changed, as of the last reload.
    modified: Option<SystemTime>,
    /// Counts the changes, from 1.
    revision: u64,
}

#[derive(Clone)]
pub struct Listed {
    pub id: u64,
    pub taught: TaughtButton,
    /// The screen that it was cut from, if that was in this run.
    pub origin: Option<Arc<RgbImage>>,
}

impl ButtonList {
    pub fn new(buttons: Vec<TaughtButton>, keeper: Arc<dyn Keeper>) -> Self {
        let modified = keeper.modified();
        let mut list = Self { keeper, present: Vec::new(), removed: Vec::new(), last_id: 0, modified, revision: 0 };
        list.take_over(buttons);
        list
    }

    pub fn present(&self) -> &[Listed] {
        &self.present
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn get(&self, id: u64) -> Result<&Listed, Refusal> {
        self.present.iter().find(|listed| listed.id == id).ok_or(Refusal::UnknownButton)
    }

    pub fn is_outdated(&self) -> bool {
        self.keeper.modified() != self.modified
    }

    pub fn reload(&mut self) -> Result<(), Refusal> {
        self.modified = self.keeper.modified();
        if let Some(stored) = self.keeper.buttons().map_err(Refusal::NotSaved)? {
            self.take_over(stored);
        }
        Ok(())
    }

    pub fn free_name(&self) -> String {
        let mut names = (1..).map(|number| format!("button-{number}"));
        names.find(|name| self.named(name).is_none()).expect("the numbers do not end")
    }

    pub fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// Adds the button, or replaces the one of its id, which may have had another name.
    pub fn put(&mut self, new: Listed) -> Result<(), Refusal> {
        if self.named(&new.taught.name).is_some_and(|other| other.id != new.id) {
            return Err(Refusal::NameTaken(new.taught.name));
        }
        self.keeper.save_button(&new.taught).map_err(Refusal::NotSaved)?;
        match self.present.iter_mut().find(|old| old.id == new.id) {
            Some(old) => {
                if old.taught.name != new.taught.name {
                    self.keeper.remove_button(&old.taught.name).map_err(Refusal::NotSaved)?;
                }
                *old = new;
            }
            None => self.present.push(new),
        }
        self.revision += 1;
        Ok(())
    }

    pub fn remove(&mut self, id: u64) -> Result<(), Refusal> {
        let listed = self.get(id)?.clone();
        self.keeper.remove_button(&listed.taught.name).map_err(Refusal::NotSaved)?;
        self.present.retain(|listed| listed.id != id);
        self.removed.push(listed);
        self.removed.drain(..self.removed.len().saturating_sub(REMOVED_KEPT));
        self.revision += 1;
        Ok(())
    }

    /// Undoes a removal. The button gets a new name if another has taken its own.
    pub fn restore(&mut self, id: u64) -> Result<(), Refusal> {
        let mut listed = self.removed.iter().find(|listed| listed.id == id).ok_or(Refusal::UnknownButton)?.clone();
        if self.named(&listed.taught.name).is_some() {
            listed.taught.name = self.free_name();
        }
        self.put(listed)?;
        self.removed.retain(|listed| listed.id != id);
        Ok(())
    }

    /// In the order of their ids, so that no row moves while a person works on it.
    pub fn to_json(&self) -> Value {
        let mut all: Vec<_> = self.present.iter().chain(&self.removed).collect();
        all.sort_by_key(|listed| listed.id);
        let describe = |&Listed { id, ref taught, .. }: &Listed| {
            json!({
                "id": id, "name": taught.name, "deadEnd": taught.dead_end, "budget": taught.budget,
                "url": data_url(taught.button.picture()), "isRemoved": self.get(id).is_err(),
            })
        };
        json!({ "revision": self.revision, "list": all.into_iter().map(describe).collect::<Value>() })
    }

    fn named(&self, name: &str) -> Option<&Listed> {
        self.present.iter().find(|listed| listed.taught.name == name)
    }

    /// A button that is known by its name keeps its id.
    fn take_over(&mut self, stored: Vec<TaughtButton>) {
        let listed = |taught: TaughtButton| match self.named(&taught.name).cloned() {
            Some(old) => {
                let is_same_cut = old.taught.button.picture() == taught.button.picture();
                Listed { id: old.id, taught, origin: old.origin.filter(|_| is_same_cut) }
            }
            None => Listed { id: self.new_id(), taught, origin: None },
        };
        self.present = stored.into_iter().map(listed).collect();
        self.revision += 1;
    }
}
