//! Settings: the defaults, and the file that overrides them. docs/config.md describes each one.

mod buttons;
mod file;
mod keys;
mod parse;
#[cfg(test)]
mod tests;
pub mod value;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use buttons::ButtonEntry;
pub use file::ConfigFile;
use value::Auto;

use crate::device::{AdbOptions, CaptureMethod, Display, InputMethod};
use crate::game::{Gravity, Matching, Middle, Mismatch, Rules};
use crate::vision::{GridHint, SavedGrid};

/// The format that this release writes, and the newest that it reads.
pub const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    pub game: GameSettings,
    pub grid: GridSettings,
    pub device: DeviceSettings,
    pub play: PlaySettings,
    pub solve: SolveSettings,
    pub buttons: Vec<ButtonEntry>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameSettings {
    pub rules: Auto<Matching>,
    pub gravity: Auto<Gravity>,
    pub middle: Auto<Middle>,
    pub edge_paths: Auto<bool>,
    /// How long the game ignores taps after a match.
    pub lock: Auto<Duration>,
    pub mismatch: Auto<Mismatch>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GridSettings {
    /// Obeyed: the flags, and a `[grid]` that names no screen.
    pub hint: GridHint,
    /// Used where it fits.
    pub saved: Option<SavedGrid>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeviceSettings {
    pub serial: Auto<String>,
    pub input: InputMethod,
    pub capture: CaptureMethod,
    pub hold: Duration,
    pub display: Auto<Display>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlaySettings {
    /// How long to wait for a board.
    pub idle: Duration,
    /// On one board.
    pub max_mistakes: u32,
    /// The least time between two taps.
    pub min_gap: Duration,
    pub reconnect: Duration,
    pub record_limit_bytes: u64,
    /// The package that must have the focus.
    pub app: Auto<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolveSettings {
    pub budget: Duration,
}

const MEGABYTE: u64 = 1_000_000;

impl Default for PlaySettings {
    fn default() -> Self {
        Self {
            idle: Duration::from_secs(45),
            max_mistakes: 20,
            min_gap: Duration::ZERO,
            reconnect: Duration::from_secs(30),
            record_limit_bytes: 200 * MEGABYTE,
            app: None,
        }
    }
}

impl Default for SolveSettings {
    fn default() -> Self {
        Self { budget: Duration::from_secs(1) }
    }
}

impl GameSettings {
    /// The rules where there is no game to watch: whatever is `auto` takes its usual value.
    pub fn fixed_rules(&self) -> Rules {
        let usual = Rules::default();
        Rules {
            matching: self.rules.unwrap_or(usual.matching),
            gravity: self.gravity.unwrap_or(usual.gravity),
            middle: self.middle.unwrap_or(usual.middle),
            edge_paths: self.edge_paths.unwrap_or(usual.edge_paths),
        }
    }
}

impl DeviceSettings {
    pub fn adb_options(&self, interrupt: Arc<AtomicBool>) -> AdbOptions {
        let Self { serial, input, capture, hold, display } = self.clone();
        AdbOptions { serial, input, capture, hold, display, interrupt, ..AdbOptions::default() }
    }
}

impl GridSettings {
    /// A whole grid that names its screen is a saved one; anything less is a hint.
    fn new(hint: GridHint, screen: Option<(u32, u32)>) -> Self {
        match (hint.lattice(), screen) {
            (Some(lattice), Some(screen)) => {
                Self { hint: GridHint::default(), saved: Some(SavedGrid { lattice, screen }) }
            }
            _ => Self { hint, saved: None },
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    /// The user must mend the file, or the flag that names it.
    #[error("{}: {problem}", path.display())]
    Invalid { path: PathBuf, problem: String },
    #[error("cannot {action} {}", path.display())]
    Io { action: &'static str, path: PathBuf, source: std::io::Error },
}
