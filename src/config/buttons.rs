//! Taught buttons: their entries in the config, and their pictures in a folder beside it.

use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::Value;

use super::file::{io_error, screen_value, section, set};
use super::value::{BadValue, Parsed};
use super::{Config, ConfigError, ConfigFile, keys};
use crate::bot::TaughtButton;
use crate::files::picture;
use crate::vision::button::Button;

/// A button as the config file lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ButtonEntry {
    pub name: String,
    /// Relative to the config's folder, and inside it.
    pub picture: PathBuf,
    /// Where it was cut out: left, top, right and bottom.
    pub region: [u32; 4],
    pub screen: (u32, u32),
    pub dead_end: bool,
    pub budget: Option<u32>,
}

impl ConfigFile {
    /// Reads the picture of each button that `config` lists.
    pub fn load_buttons(&self, config: &Config) -> Result<Vec<TaughtButton>, ConfigError> {
        config.buttons.iter().map(|entry| self.load_button(entry)).collect()
    }

    pub fn load_button(&self, entry: &ButtonEntry) -> Result<TaughtButton, ConfigError> {
        let path = self.beside(&entry.picture);
        let unusable = |cause: &dyn std::error::Error| {
            let (name, path) = (&entry.name, path.display());
            self.invalid(format!(
                "button {name:?}: {path}: {cause}; teach it again, or drop it with `llk teach --remove`"
            ))
        };
        let picture = picture::load(&path).map_err(|error| unusable(&error))?;
        let button = Button::new(picture, entry.region, entry.screen).map_err(|error| unusable(&error))?;
        Ok(TaughtButton { name: entry.name.clone(), dead_end: entry.dead_end, budget: entry.budget, button })
    }

    /// Adds the button or replaces the one of its name, and returns the path of its picture.
    pub fn save_button(&self, taught: &TaughtButton) -> Result<PathBuf, ConfigError> {
        let relative = self.own_picture(&taught.name);
        let path = self.beside(Path::new(&relative));
        let old_picture = fs::read(&path).ok();
        picture::save(&path, taught.button.picture()).map_err(|error| io_error("write", &path, error))?;
        let edited = self.edit(|document| {
            let table = section(section(document.as_table_mut(), keys::BUTTONS), &taught.name);
            set(table, "picture", relative);
            set(table, "region", Value::from_iter(taught.button.region().map(i64::from)));
            set(table, "screen", screen_value(taught.button.screen()));
            set(table, "dead-end", taught.dead_end);
            match taught.budget {
                Some(budget) => set(table, "budget", i64::from(budget)),
                None => drop(table.remove("budget")),
            }
        });
        if edited.is_err() {
            // The entry is as it was, so its picture must be too.
            let _ = old_picture.map_or_else(|| discard(&path), |old| crate::files::replace(&path, &old));
        }
        edited.map(|()| path)
    }

    /// Drops the entry, and its picture unless that may belong to another config too.
    pub fn remove_button(&self, entry: &ButtonEntry) -> Result<(), ConfigError> {
        self.edit(|document| {
            let removed = section(document.as_table_mut(), keys::BUTTONS).remove(&entry.name);
            // Comments above its heading may be about the section before it.
            let above = removed.as_ref().and_then(|item| item.as_table()?.decor().prefix()?.as_str());
            if let Some(comments) = above.filter(|above| above.contains('#')) {
                document.set_trailing(format!("{}\n", comments.trim_end()));
            }
        })?;
        let path = self.beside(&entry.picture);
        if entry.picture == Path::new(&self.own_picture(&entry.name)) && path.exists() {
            discard(&path).map_err(|error| io_error("delete", &path, error))?;
        }
        Ok(())
    }

    pub fn beside(&self, relative: &Path) -> PathBuf {
        self.path().with_file_name("").join(relative)
    }

    /// Whatever the name, a plain file name in this config's own folder of buttons.
    fn own_picture(&self, name: &str) -> String {
        let config = self.path().file_stem().unwrap_or_default().to_string_lossy().replace(['\\', ':'], "-");
        let readable: String =
            name.chars().take(32).map(|mark| if mark.is_alphanumeric() { mark } else { '-' }).collect();
        // Keeps apart names that differ only in case or punctuation, and avoids those that Windows reserves.
        let mut checksum = flate2::Crc::new();
        checksum.update(name.as_bytes());
        format!("{config}.buttons/{}-{:08x}.png", readable.trim_matches('-'), checksum.sum())
    }
}

/// Deletes a picture, and its folder if nothing else is in it.
fn discard(picture: &Path) -> std::io::Result<()> {
    fs::remove_file(picture)?;
    let _ = picture.parent().map(fs::remove_dir);
    Ok(())
}

/// A path that stays inside the config's folder on every system.
pub(super) fn picture_path(text: &str) -> Parsed<PathBuf> {
    let parts = text.trim().split(['/', '\\']).filter(|&part| part != ".");
    let escapes = |part: &str| part.trim_matches(['.', ' ']).is_empty() || part.contains([':', '\0']);
    if parts.clone().any(escapes) {
        return Err(BadValue("use a relative path inside the config's folder".into()));
    }
    Ok(parts.collect())
}
