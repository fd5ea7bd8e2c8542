//! Taught buttons, between the config that stores them and the bot that looks for them.

use std::path::PathBuf;

use crate::bot::{BoardResult, TaughtButton};
use crate::config::buttons::{self, NewButton};
use crate::config::{After, ButtonEntry, Config, ConfigError, ConfigFile};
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
        app: entry.app.clone(),
        order: entry.order,
        after: entry.after.map(result),
        button: button.with_fixed(entry.fixed),
    })
}

pub fn result(after: After) -> BoardResult {
    match after {
        After::Won => BoardResult::Won,
        After::Lost => BoardResult::Lost,
    }
}

/// Adds the button or replaces the one of its name, and returns the path of its picture.
pub fn save(file: &ConfigFile, taught: &TaughtButton) -> Result<PathBuf, ConfigError> {
    let TaughtButton { ref name, dead_end, budget, ref button, ref app, order, after } = *taught;
    let (picture, region, screen, fixed) = (button.picture(), button.region(), button.screen(), button.is_fixed());
    let after = after.map(|after| if after == BoardResult::Won { After::Won } else { After::Lost });
    let app = app.as_deref();
    buttons::save(file, &NewButton { name, picture, region, screen, dead_end, budget, fixed, app, order, after })
}
