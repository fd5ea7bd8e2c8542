//! Finding, reading and rewriting the config file.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::parse::{parse, plain_syntax};
use super::{Config, ConfigError, VERSION, keys};
use crate::files::{self, text};
use crate::vision::{Lattice, SavedGrid};

const FILE_NAME: &str = "llk.toml";

/// Where the settings are kept. The file need not exist.
#[derive(Clone, Debug)]
pub struct ConfigFile {
    path: PathBuf,
    /// The user named it, so it is a mistake if it is missing.
    named: bool,
}

impl ConfigFile {
    /// The named file, else `./llk.toml`, else the one in the user's config folder, else a new `./llk.toml`.
    pub fn find(named: Option<&Path>) -> Self {
        if let Some(path) = named {
            return Self { path: path.to_owned(), named: true };
        }
        let local = PathBuf::from(FILE_NAME);
        let personal = || Some(config_folder()?.join("llk").join(FILE_NAME)).filter(|path| path.exists());
        Self { path: if local.exists() { local } else { personal().unwrap_or(local) }, named: false }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// For commands that only read the file.
    pub fn load(&self) -> Result<Config, ConfigError> {
        if self.named && !self.path.exists() {
            return Err(self.invalid("there is no such config file; `llk calibrate` and `llk teach` create one"));
        }
        self.load_or_default()
    }

    /// For commands that create the file if it is missing.
    pub fn load_or_default(&self) -> Result<Config, ConfigError> {
        parse(&self.read()?.content).map_err(|problem| self.invalid(problem))
    }

    /// Saves the grid, and the words in `game` under their keys in `[game]`.
    pub fn save_grid(&self, grid: &SavedGrid, game: &[(&str, &str)]) -> Result<(), ConfigError> {
        let Lattice { left, top, right, bottom, rows, cols } = grid.lattice;
        self.edit(|document| {
            for &(key, word) in game {
                set(section(document.as_table_mut(), "game"), key, word);
            }
            let table = section(document.as_table_mut(), "grid");
            set(table, "rows", rows as i64);
            set(table, "cols", cols as i64);
            set(
                table,
                "bounds",
                Value::from_iter([left, top, right, bottom].map(|edge| (edge * 100.0).round() / 100.0)),
            );
            set(table, "screen", screen_value(grid.screen));
        })
    }

    /// Replaces the file atomically, keeping its comments, layout, encoding and line endings.
    pub(super) fn edit(&self, change: impl FnOnce(&mut DocumentMut)) -> Result<(), ConfigError> {
        let old = self.read()?;
        let text = with_version(&plain_syntax(&old.content));
        let mut document: DocumentMut = text.parse().map_err(|error| self.invalid(error))?;
        // Comments at the end, such as a key that is switched off, must stay above any section that is added.
        let closing_comments = document.trailing().as_str().unwrap_or_default().to_owned();
        document.set_trailing("");
        let kept = document.to_string();
        change(&mut document);
        let changed = document.to_string();
        let new = match changed.strip_prefix(&kept) {
            Some(added) if added.trim_start().starts_with('[') => kept + &closing_comments + added,
            _ => changed + &closing_comments,
        };
        parse(&new)
            .map_err(|problem| self.invalid(format!("left unchanged, as it would not load again: {problem}")))?;
        files::replace(&self.path, &old.style.encode(&new)).map_err(|error| io_error("write", &self.path, error))
    }

    fn read(&self) -> Result<text::Text, ConfigError> {
        match files::read(&self.path, text::MAX_BYTES) {
            Ok(bytes) => text::decode(&bytes).ok_or_else(|| self.invalid("this is no text file: save it as UTF-8")),
            Err(error) => match error.kind() {
                io::ErrorKind::NotFound => Ok(text::Text::default()),
                io::ErrorKind::IsADirectory | io::ErrorKind::FileTooLarge => Err(self.invalid(error)),
                _ => Err(io_error("read", &self.path, error)),
            },
        }
    }

    pub(super) fn invalid(&self, problem: impl ToString) -> ConfigError {
        ConfigError::Invalid { path: self.path.clone(), problem: problem.to_string() }
    }
}

/// On Windows `dirs` asks the system and ignores `APPDATA`, which would leave no way to redirect it.
fn config_folder() -> Option<PathBuf> {
    std::env::var_os("APPDATA").filter(|_| cfg!(windows)).map(PathBuf::from).or_else(dirs::config_dir)
}

pub(super) fn io_error(action: &'static str, path: &Path, source: io::Error) -> ConfigError {
    ConfigError::Io { action, path: path.to_owned(), source }
}

/// The table under `name`, made if it is missing. One with only tables in it gets no heading.
pub(super) fn section<'a>(parent: &'a mut dyn TableLike, name: &str) -> &'a mut dyn TableLike {
    if !parent.get(name).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(name, Item::Table(table));
    }
    parent.get_mut(name).and_then(Item::as_table_like_mut).expect("it was just made a table")
}

/// Sets a key and keeps the comments around it.
pub(super) fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}

pub(super) fn screen_value((width, height): (u32, u32)) -> String {
    format!("{width}x{height}")
}

/// `text` with a last line feed, and with the format's version after its opening comments if it names none.
fn with_version(text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    if text.parse::<toml::Table>().is_ok_and(|table| !table.contains_key(keys::VERSION)) {
        let version = format!("{} = {VERSION}\n", keys::VERSION);
        match lines.iter().position(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')) {
            // Comments right above the first setting belong to it.
            Some(first) => {
                let above = lines[..first].iter().rposition(|line| line.trim().is_empty()).map_or(0, |blank| blank + 1);
                lines.insert(above, version + "\n");
            }
            None => lines.push(version),
        }
    }
    lines.concat()
}
