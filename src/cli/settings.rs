//! Turns the config into what the bot, the reader and the device are told. What it leaves out keeps their default.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::bot::Settings;
use crate::config::{Capture, Config, GridSettings, Input, MeasuredGrid};
use crate::device::{AdbOptions, CaptureMethod, Display, InputMethod};
use crate::vision::{GridHint, Lattice, SavedGrid};

pub fn bot(config: &Config) -> Settings {
    let (Config { game, play, .. }, (hint, saved_grid), usual) = (config, grid(config), Settings::default());
    Settings {
        matching: game.rules,
        gravity: game.gravity,
        middle: game.middle,
        edge_paths: game.edge_paths,
        lock: game.lock,
        mismatch: game.mismatch,
        hint,
        saved_grid,
        idle: play.idle.unwrap_or(usual.idle),
        reconnect: play.reconnect.unwrap_or(usual.reconnect),
        min_gap: play.min_gap.unwrap_or(usual.min_gap),
        max_mistakes: play.max_mistakes.unwrap_or(usual.max_mistakes),
        app: play.app.clone(),
        phrases: config.words.clone(),
        shuffles: play.shuffles.unwrap_or(usual.shuffles),
        max_losses: play.max_losses.unwrap_or(usual.max_losses),
        ..usual
    }
}

pub fn adb_options(Config { device, play, .. }: &Config, interrupt: Arc<AtomicBool>) -> AdbOptions {
    let usual = AdbOptions::default();
    AdbOptions {
        serial: device.serial.clone(),
        input: device.input.map_or(usual.input, |input| match input {
            Input::Input => InputMethod::Input,
            Input::Monkey => InputMethod::Monkey,
        }),
        capture: device.capture.map_or(CaptureMethod::Auto, |capture| match capture {
            Capture::Raw => CaptureMethod::Raw,
            Capture::Gzip => CaptureMethod::Gzip,
            Capture::Png => CaptureMethod::Png,
        }),
        hold: device.hold.unwrap_or(usual.hold),
        display: device.display.map(|(capture, input)| Display { capture, input }),
        app: play.app.clone(),
        ignore_lock_screen: device.ignore_lock_screen,
        interrupt,
        ..usual
    }
}

/// What must be obeyed, and what is used where it fits.
pub fn grid(config: &Config) -> (GridHint, Option<SavedGrid>) {
    let GridSettings { size, bounds, saved } = config.grid;
    let saved = saved.map(|MeasuredGrid { size: (rows, cols), bounds: [left, top, right, bottom], screen }| {
        SavedGrid { lattice: Lattice { left, top, right, bottom, rows, cols }, screen }
    });
    (GridHint { size, bounds }, saved)
}

/// A lattice on a screen of this width and height, as the config keeps it.
pub fn measured(lattice: &Lattice, screen: (u32, u32)) -> MeasuredGrid {
    let Lattice { left, top, right, bottom, rows, cols } = *lattice;
    MeasuredGrid { size: (rows, cols), bounds: [left, top, right, bottom], screen }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_config_holds_the_defaults() {
        let (example, empty) =
            (crate::config::parse(include_str!("../../config.example.toml")).unwrap(), Config::default());
        let options = |config| format!("{:?}", adb_options(config, Arc::default()));
        assert_eq!(bot(&example), Settings::default());
        assert_eq!(options(&example), options(&empty));
        assert_eq!(example.play.record_limit_bytes(), empty.play.record_limit_bytes());
        assert_eq!(example.solve, empty.solve);
    }
}
