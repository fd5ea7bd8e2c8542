//! Finding, reading and rewriting the config file.

use std::io;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Value};

use super::document::{edited, screen_value, section, set};
use super::error::ConfigError;
use super::parse::parse;
use super::settings::{Config, MeasuredGrid};
use super::value::AUTO;
use crate::files::store::Locked;
use crate::files::{self, text};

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

    /// A path that is relative to the config's folder.
    pub fn beside(&self, relative: &Path) -> PathBuf {
        self.path.with_file_name("").join(relative)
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
    pub fn save_grid(&self, grid: &MeasuredGrid, game: &[(&str, String)]) -> Result<(), ConfigError> {
        let edit = self.edit(&self.lock()?, |document| {
            for (key, word) in game {
                set(section(document.as_table_mut(), "game"), key, word);
            }
            let table = section(document.as_table_mut(), "grid");
            set(table, "rows", grid.size.0 as i64);
            set(table, "cols", grid.size.1 as i64);
            set(table, "bounds", Value::from_iter(grid.bounds.map(|edge| (edge * 100.0).round() / 100.0)));
            set(table, "screen", screen_value(grid.screen));
        });
        edit.map(drop)
    }

    /// Leaves the grid to llk again.
    pub fn forget_grid(&self) -> Result<(), ConfigError> {
        let edit = self.edit(&self.lock()?, |document| {
            for key in ["rows", "cols", "bounds", "screen"] {
                set(section(document.as_table_mut(), "grid"), key, AUTO);
            }
        });
        edit.map(drop)
    }

    /// Keeps any other llk from changing the file, and the buttons' pictures with it.
    pub(super) fn lock(&self) -> Result<Locked, ConfigError> {
        Locked::new(&self.path).map_err(ConfigError::io("write", &self.path))
    }

    /// Rewrites the file, keeping its comments, layout, encoding and line endings, and gives the new settings.
    pub(super) fn edit(&self, lock: &Locked, change: impl FnOnce(&mut DocumentMut)) -> Result<Config, ConfigError> {
        let old = self.read()?;
        let new = edited(&old.content, change).map_err(|error| self.invalid(error))?;
        let config = parse(&new)
            .map_err(|problem| self.invalid(format!("left unchanged, as it would not load again: {problem}")))?;
        lock.replace(&old.style.encode(&new)).map_err(ConfigError::io("write", &self.path))?;
        Ok(config)
    }

    fn read(&self) -> Result<text::Text, ConfigError> {
        match files::read(&self.path, text::MAX_BYTES) {
            Ok(bytes) => text::decode(&bytes).ok_or_else(|| self.invalid("this is no text file: save it as UTF-8")),
            Err(error) => match error.kind() {
                io::ErrorKind::NotFound => Ok(text::Text::default()),
                io::ErrorKind::IsADirectory | io::ErrorKind::FileTooLarge => Err(self.invalid(error)),
                _ => Err(ConfigError::io("read", &self.path)(error)),
            },
        }
    }

    pub fn invalid(&self, problem: impl ToString) -> ConfigError {
        ConfigError::Invalid { path: self.path.clone(), problem: problem.to_string() }
    }
}

/// On Windows `dirs` asks the system and ignores `APPDATA`, which would leave no way to redirect it.
fn config_folder() -> Option<PathBuf> {
    std::env::var_os("APPDATA").filter(|_| cfg!(windows)).map(PathBuf::from).or_else(dirs::config_dir)
}
