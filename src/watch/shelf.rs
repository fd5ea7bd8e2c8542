//! The run's taught buttons, kept in step with where they are stored.

use std::collections::HashMap;
use std::sync::Arc;

use image::RgbImage;
use serde_json::{Value, json};

use super::gallery::data_url;
use super::keeper::Keeper;
use super::refusal::Refusal;
use crate::bot::TaughtButton;

pub struct Shelf {
    buttons: Vec<TaughtButton>,
    /// The screen that each button of this run was cut from.
    origins: HashMap<String, Arc<RgbImage>>,
    /// Counts the changes, from 1.
    revision: u64,
}

impl Shelf {
    pub fn new(buttons: Vec<TaughtButton>) -> Self {
        Self { buttons, origins: HashMap::new(), revision: 1 }
    }

    pub fn buttons(&self) -> &[TaughtButton] {
        &self.buttons
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn get(&self, name: &str) -> Result<&TaughtButton, Refusal> {
        self.buttons.iter().find(|taught| taught.name == name).ok_or(Refusal::UnknownButton)
    }

    pub fn origin(&self, name: &str) -> Option<Arc<RgbImage>> {
        self.origins.get(name).cloned()
    }

    pub fn free_name(&self) -> String {
        let mut names = (1..).map(|number| format!("button-{number}"));
        names.find(|name| self.get(name).is_err()).expect("the numbers do not end")
    }

    /// Adds the button or replaces the one of its name. `origin` is the screen, if it is newly cut.
    pub fn put(
        &mut self,
        taught: TaughtButton,
        origin: Option<Arc<RgbImage>>,
        keeper: &dyn Keeper,
    ) -> Result<(), Refusal> {
        keeper.save_button(&taught).map_err(Refusal::NotSaved)?;
        self.origins.extend(origin.map(|origin| (taught.name.clone(), origin)));
        match self.buttons.iter_mut().find(|old| old.name == taught.name) {
            Some(old) => *old = taught,
            None => self.buttons.push(taught),
        }
        self.revision += 1;
        Ok(())
    }

    /// Puts `taught`, which may have a new name, in the place of the button that is called `name`.
    pub fn replace(&mut self, name: &str, taught: TaughtButton, keeper: &dyn Keeper) -> Result<(), Refusal> {
        if taught.name == name {
            return self.put(taught, None, keeper);
        }
        if self.get(&taught.name).is_ok() {
            return Err(Refusal::NameTaken);
        }
        let place = self.buttons.iter().position(|old| old.name == name).ok_or(Refusal::UnknownButton)?;
        self.put(taught, self.origin(name), keeper)?;
        let last = self.buttons.len() - 1;
        self.buttons.swap(place, last);
        self.remove(name, keeper)
    }

    pub fn remove(&mut self, name: &str, keeper: &dyn Keeper) -> Result<(), Refusal> {
        self.get(name)?;
        keeper.remove_button(name).map_err(Refusal::NotSaved)?;
        self.buttons.retain(|taught| taught.name != name);
        self.origins.remove(name);
        self.revision += 1;
        Ok(())
    }

    pub fn to_json(&self) -> Value {
        let describe = |TaughtButton { name, dead_end, budget, button }: &TaughtButton| json!({ "name": name, "deadEnd": dead_end, "budget": budget, "url": data_url(button.picture()) });
        self.buttons.iter().map(describe).collect()
    }
}
