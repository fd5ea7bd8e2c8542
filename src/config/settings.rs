//! Every key of the config file. A key that is left out is `None` where the part that uses it has the default.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::read;
use super::value::{Auto, DisplayIds};
use crate::game::{Gravity, Matching, Middle, Mismatch, Rules};
use crate::menu::Meaning;

/// The format that this release writes, and the newest that it reads.
pub const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub game: GameSettings,
    pub grid: GridSettings,
    pub device: DeviceSettings,
    pub play: PlaySettings,
    pub solve: SolveSettings,
    pub models: ModelSettings,
    /// The user's own phrases for the screens between boards.
    #[serde(deserialize_with = "read::phrases")]
    pub words: Vec<(Meaning, String)>,
    /// By name.
    #[serde(deserialize_with = "read::by_button_name")]
    pub buttons: BTreeMap<String, ButtonEntry>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct GameSettings {
    #[serde(deserialize_with = "read::auto_word")]
    pub rules: Auto<Matching>,
    #[serde(deserialize_with = "read::auto_word")]
    pub gravity: Auto<Gravity>,
    #[serde(deserialize_with = "read::auto_word")]
    pub middle: Auto<Middle>,
    #[serde(deserialize_with = "read::auto_yes_no")]
    pub edge_paths: Auto<bool>,
    /// How long the game ignores taps after a match.
    #[serde(rename = "lock-ms", deserialize_with = "read::auto_ms")]
    pub lock: Auto<Duration>,
    #[serde(deserialize_with = "read::auto_word")]
    pub mismatch: Auto<Mismatch>,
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

/// A whole grid that names its screen is a saved one, which is used where it fits. Anything less is obeyed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "GridKeys")]
pub struct GridSettings {
    /// Rows and columns.
    pub size: Auto<(usize, usize)>,
    /// Left, top, right and bottom.
    pub bounds: Auto<[f64; 4]>,
    pub saved: Option<MeasuredGrid>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeasuredGrid {
    pub size: (usize, usize),
    pub bounds: [f64; 4],
    /// The width and height of the screen that it was measured on.
    pub screen: (u32, u32),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GridKeys {
    #[serde(deserialize_with = "read::auto_side")]
    rows: Auto<usize>,
    #[serde(deserialize_with = "read::auto_side")]
    cols: Auto<usize>,
    #[serde(deserialize_with = "read::auto_bounds")]
    bounds: Auto<[f64; 4]>,
    #[serde(deserialize_with = "read::auto_screen_size")]
    screen: Auto<(u32, u32)>,
}

impl TryFrom<GridKeys> for GridSettings {
    type Error = &'static str;

    fn try_from(GridKeys { rows, cols, bounds, screen }: GridKeys) -> Result<Self, Self::Error> {
        match (rows.zip(cols), bounds, screen) {
            _ if rows.is_some() != cols.is_some() => Err("needs both `rows` and `cols`, or neither"),
            (Some(size), Some(bounds), Some(screen)) => {
                Ok(Self { saved: Some(MeasuredGrid { size, bounds, screen }), ..Self::default() })
            }
            (size, bounds, _) => Ok(Self { size, bounds, saved: None }),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct DeviceSettings {
    #[serde(deserialize_with = "read::auto_identifier")]
    pub serial: Auto<String>,
    #[serde(deserialize_with = "read::word")]
    pub input: Option<Input>,
    #[serde(deserialize_with = "read::auto_word")]
    pub capture: Auto<Capture>,
    #[serde(rename = "hold-ms", deserialize_with = "read::short_ms")]
    pub hold: Option<Duration>,
    #[serde(deserialize_with = "read::auto_display")]
    pub display: Auto<DisplayIds>,
    #[serde(deserialize_with = "read::yes_no")]
    pub ignore_lock_screen: bool,
    /// Part of a title. It takes the place of adb.
    #[serde(deserialize_with = "read::auto_title")]
    pub window: Auto<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Input {
    Input,
    Monkey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Capture {
    Raw,
    Gzip,
    Png,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PlaySettings {
    /// How long to wait for a board.
    #[serde(rename = "idle-seconds", deserialize_with = "read::seconds")]
    pub idle: Option<Duration>,
    /// On one board.
    #[serde(deserialize_with = "read::times")]
    pub max_mistakes: Option<u32>,
    /// The least time between two taps.
    #[serde(rename = "min-gap-ms", deserialize_with = "read::short_ms")]
    pub min_gap: Option<Duration>,
    #[serde(rename = "reconnect-seconds", deserialize_with = "read::seconds")]
    pub reconnect: Option<Duration>,
    #[serde(deserialize_with = "read::megabytes")]
    pub record_limit_mb: Option<u64>,
    /// The package that must have the focus.
    #[serde(deserialize_with = "read::auto_identifier")]
    pub app: Auto<String>,
    /// Whether the screens between boards are read, where the text models are there.
    #[serde(deserialize_with = "read::yes_no")]
    pub read_menus: Option<bool>,
    /// On one board, of a shuffle button that was read and not taught.
    #[serde(deserialize_with = "read::times")]
    pub shuffles: Option<u32>,
    /// In a row.
    #[serde(deserialize_with = "read::losses")]
    pub max_losses: Option<u32>,
}

impl PlaySettings {
    pub fn record_limit_bytes(&self) -> u64 {
        self.record_limit_mb.unwrap_or(200) * 1_000_000
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SolveSettings {
    #[serde(rename = "budget-ms", deserialize_with = "read::budget_ms")]
    pub budget: Duration,
}

impl Default for SolveSettings {
    fn default() -> Self {
        Self { budget: Duration::from_secs(1) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModelSettings {
    /// Absolute, or relative to the config's folder.
    #[serde(deserialize_with = "read::auto_folder")]
    pub folder: Auto<PathBuf>,
}

/// A button as the config file lists it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields, rename_all = "kebab-case")]
pub struct ButtonEntry {
    /// Relative to the config's folder, and inside it.
    #[serde(deserialize_with = "read::picture_path")]
    pub picture: PathBuf,
    /// Where it was cut out: left, top, right and bottom.
    #[serde(deserialize_with = "read::region")]
    pub region: [u32; 4],
    #[serde(deserialize_with = "read::screen_size")]
    pub screen: (u32, u32),
    #[serde(default, deserialize_with = "read::yes_no")]
    pub dead_end: bool,
    #[serde(default, deserialize_with = "read::times")]
    pub budget: Option<u32>,
    /// It counts only where it was cut out.
    #[serde(default, deserialize_with = "read::yes_no")]
    pub fixed: bool,
    /// The package that it counts in.
    #[serde(default, deserialize_with = "read::auto_identifier")]
    pub app: Auto<String>,
    /// Buttons that have one go before all others, the lowest first.
    #[serde(default, deserialize_with = "read::times")]
    pub order: Option<u32>,
    #[serde(default, deserialize_with = "read::word")]
    pub after: Option<After>,
}

/// How the board before a button must have ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum After {
    Won,
    Lost,
}

/// The derived code, which `remote = "Self"` makes a plain method, and then the check across keys.
impl<'de> Deserialize<'de> for ButtonEntry {
    fn deserialize<D: Deserializer<'de>>(keys: D) -> Result<Self, D::Error> {
        let entry = Self::deserialize(keys)?;
        if entry.region[2] > entry.screen.0 || entry.region[3] > entry.screen.1 {
            return Err(Error::custom("its `region` lies outside its `screen`"));
        }
        Ok(entry)
    }
}
