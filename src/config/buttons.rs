//! Stores taught buttons: their entries in the config, and their pictures in a folder beside it.
//!
//! A picture is named after its content and written first, so the config's one rewrite switches the whole button.

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbImage;
use toml_edit::Value;

use super::document::{screen_value, section, set};
use super::error::ConfigError;
use super::file::ConfigFile;
use super::settings::{After, Config};
use super::value::word_of;
use crate::files::picture;

/// How the name of a config's folder of pictures ends.
pub const FOLDER_SUFFIX: &str = ".buttons";

pub struct NewButton<'a> {
    pub name: &'a str,
    pub picture: &'a RgbImage,
    pub region: [u32; 4],
    pub screen: (u32, u32),
    pub dead_end: bool,
    pub budget: Option<u32>,
    pub fixed: bool,
    pub app: Option<&'a str>,
    pub order: Option<u32>,
    pub after: Option<After>,
}

/// Adds the button or replaces the one of its name, and returns the path of its picture.
pub fn save(file: &ConfigFile, button: &NewButton) -> Result<PathBuf, ConfigError> {
    let lock = file.lock()?;
    let before = file.load_or_default()?;
    let (width, pixels) = (button.picture.width().to_le_bytes(), button.picture.as_raw());
    let relative = format!("{}/{}-{:08x}.png", folder(file), stem(button.name), checksum(&[&width, pixels]));
    let path = file.beside(Path::new(&relative));
    picture::save(&path, button.picture).map_err(ConfigError::io("write", &path))?;
    let after = file.edit(&lock, |document| {
        let table = section(section(document.as_table_mut(), "buttons"), button.name);
        // Spaces around a value are dropped when it is read.
        set(
            table,
            "picture",
            if relative.starts_with(char::is_whitespace) { format!("./{relative}") } else { relative },
        );
        set(table, "region", Value::from_iter(button.region.map(i64::from)));
        set(table, "screen", screen_value(button.screen));
        set(table, "dead-end", button.dead_end);
        let optional_keys: [(&str, Option<Value>); 5] = [
            ("budget", button.budget.map(|budget| i64::from(budget).into())),
            ("fixed", button.fixed.then(|| true.into())),
            ("app", button.app.map(Value::from)),
            ("order", button.order.map(|order| i64::from(order).into())),
            ("after", button.after.map(|after| word_of(Some(after)).into())),
        ];
        for (key, value) in optional_keys {
            match value {
                Some(value) => set(table, key, value),
                None => drop(table.remove(key)),
            }
        }
    });
    delete_unused(file, button.name, after.as_ref().unwrap_or(&before));
    after.map(|_| path)
}

/// Drops the entry, and its picture if that is in this config's own folder.
pub fn remove(file: &ConfigFile, name: &str) -> Result<(), ConfigError> {
    let lock = file.lock()?;
    let after = file.edit(&lock, |document| {
        let removed = section(document.as_table_mut(), "buttons").remove(name);
        // Comments above its heading may be about the section before it.
        let above = removed.as_ref().and_then(|item| item.as_table()?.decor().prefix()?.as_str());
        if let Some(comments) = above.filter(|above| above.contains('#')) {
            document.set_trailing(format!("{}\n", comments.trim_end()));
        }
    })?;
    delete_unused(file, name, &after);
    Ok(())
}

/// Deletes the earlier pictures of a button, whatever a crash left of them, and the folder if it is then empty.
fn delete_unused(file: &ConfigFile, name: &str, config: &Config) {
    let (folder, stem) = (file.beside(Path::new(&folder(file))), stem(name));
    for found in fs::read_dir(&folder).into_iter().flatten().flatten() {
        let is_listed = config.buttons.values().any(|entry| entry.picture.ends_with(found.file_name()));
        if !is_listed && found.file_name().to_string_lossy().trim_start_matches('.').starts_with(&stem) {
            // A picture that stays behind does no harm.
            let _ = fs::remove_file(found.path());
        }
    }
    let _ = fs::remove_dir(folder);
}

fn folder(file: &ConfigFile) -> String {
    file.path().file_stem().unwrap_or_default().to_string_lossy().replace(['\\', ':'], "-") + FOLDER_SUFFIX
}

/// Whatever the button's name, the start of a plain file name.
fn stem(name: &str) -> String {
    let readable: String = name.chars().take(32).map(|mark| if mark.is_alphanumeric() { mark } else { '-' }).collect();
    // Keeps apart names that differ only in case or punctuation, and avoids those that Windows reserves.
    format!("{}-{:08x}", readable.trim_matches('-'), checksum(&[name.as_bytes()]))
}

fn checksum(parts: &[&[u8]]) -> u32 {
    let mut checksum = flate2::Crc::new();
    parts.iter().for_each(|part| checksum.update(part));
    checksum.sum()
}
