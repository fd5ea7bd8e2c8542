//! Every key of the config file, and the setting that it fills.

use std::path::PathBuf;

use super::value::{self, Parsed, auto_or, choice};
use super::{Config, MEGABYTE, buttons};

pub struct Key<T> {
    pub name: &'static str,
    pub set: fn(&mut T, &str) -> Parsed<()>,
}

/// A config being read. The grid's keys mean something only together.
#[derive(Default)]
pub struct Draft {
    pub config: Config,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub bounds: Option<[f64; 4]>,
    pub screen: Option<(u32, u32)>,
}

#[derive(Default)]
pub struct ButtonDraft {
    pub picture: Option<PathBuf>,
    pub region: Option<[u32; 4]>,
    pub screen: Option<(u32, u32)>,
    pub dead_end: bool,
    pub budget: Option<u32>,
}

/// Each line reads: the key, the field that it fills, and the parser of its text.
macro_rules! keys {
    ($($name:literal => $($field:ident).+ = $parse:expr;)+) => {
        &[$(Key { name: $name, set: |draft, text| $parse(text).map(|value| draft.$($field).+ = value) }),+]
    };
}

pub const VERSION: &str = "version";
/// The table that holds one table a button.
pub const BUTTONS: &str = "buttons";

pub const SECTIONS: [(&str, &[Key<Draft>]); 5] =
    [("game", GAME), ("grid", GRID), ("device", DEVICE), ("play", PLAY), ("solve", SOLVE)];

const GAME: &[Key<Draft>] = keys! {
    "rules" => config.game.rules = choice;
    "gravity" => config.game.gravity = choice;
    "middle" => config.game.middle = choice;
    "edge-paths" => config.game.edge_paths = choice;
    "lock-ms" => config.game.lock = |text| auto_or(text, value::short_ms);
    "mismatch" => config.game.mismatch = choice;
};

const GRID: &[Key<Draft>] = keys! {
    "rows" => rows = |text| auto_or(text, value::side);
    "cols" => cols = |text| auto_or(text, value::side);
    "bounds" => bounds = |text| auto_or(text, value::bounds);
    "screen" => screen = |text| auto_or(text, value::screen_size);
};

const DEVICE: &[Key<Draft>] = keys! {
    "serial" => config.device.serial = |text| auto_or(text, value::identifier);
    "input" => config.device.input = choice;
    "capture" => config.device.capture = choice;
    "hold-ms" => config.device.hold = value::short_ms;
    "display" => config.device.display = |text| auto_or(text, value::display);
};

const PLAY: &[Key<Draft>] = keys! {
    "idle-seconds" => config.play.idle = value::seconds;
    "max-mistakes" => config.play.max_mistakes = value::times;
    "min-gap-ms" => config.play.min_gap = value::short_ms;
    "reconnect-seconds" => config.play.reconnect = value::seconds;
    "record-limit-mb" => config.play.record_limit_bytes = |text| value::whole(text, 1..=1_000_000).map(|mb| mb * MEGABYTE);
    "app" => config.play.app = |text| auto_or(text, value::identifier);
};

const SOLVE: &[Key<Draft>] = keys! {
    "budget-ms" => config.solve.budget = value::budget_ms;
};

pub const BUTTON: &[Key<ButtonDraft>] = keys! {
    "picture" => picture = |text| buttons::picture_path(text).map(Some);
    "region" => region = |text| value::region(text).map(Some);
    "screen" => screen = |text| value::screen_size(text).map(Some);
    "dead-end" => dead_end = choice;
    "budget" => budget = |text| value::times(text).map(Some);
};
