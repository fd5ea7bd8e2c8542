//! Taught buttons, between the config that stores them and the bot that looks for them.

use std::path::PathBuf;

use crate::bot::TaughtButton;
use crate::config::buttons::{self, NewButton};
use crate::config::{ButtonEntry, Config, ConfigError, ConfigFile};
use crate::files::picture;
use crate::vision::button::Button;

pub fn load_all(file: &ConfigFile, config: &Config) -> Result<Vec<TaughtButton>, ConfigError> {
    config.buttons.iter().map(|(name, entry)| load(file, name, entry)).collect()
}

pub fn load(file: &ConfigFile, name: &str, entry: &ButtonEntry) -> Result<TaughtButton, ConfigError> {
    let path = file.beside(&entry.picture);
    let unusable = |cause: &dyn std::error::Error| {
        let path = path.display();
        file.invalid(format!("button {name:?}: {path}: {cause}; teach it again, or drop it with `llk teach --remove`"))
    };
    let picture = picture::load(&path).map_err(|error| unusable(&error))?;
    let button = Button::new(picture, entry.region, entry.screen).map_err(|error| unusable(&error))?;
    Ok(TaughtButton {
        name: name.to_owned(),
        dead_end: entry.dead_end,
        budget: entry.budget,
        button: button.with_fixed(entry.fixed),
    })
}

/// Adds the button or replaces the one of its name, and returns the path of its picture.
pub fn save(file: &ConfigFile, taught: &TaughtButton) -> Result<PathBuf, ConfigError> {
    let TaughtButton { ref name, dead_end, budget, ref button } = *taught;
    let (picture, region, screen) = (button.picture(), button.region(), button.screen());
    buttons::save(file, &NewButton { name, picture, region, screen, dead_end, budget, fixed: button.is_fixed() })
}
