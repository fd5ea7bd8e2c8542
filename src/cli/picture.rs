//! Getting a picture and reading its board, for the commands that look only once.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::Context;
use image::RgbImage;

use super::connect::{self, Purpose};
use super::{Status, interrupt, settings};
use crate::config::Config;
use crate::device::{Device, DeviceError};
use crate::files;
use crate::game::{Board, Matching, Rules};
use crate::report::annotate::annotate;
use crate::report::solution::StageTimes;
use crate::vision::{self, Reading};
use crate::words::{Phrase, Worded, phrase};

/// The picture in `file`, or else the device's screen.
pub fn load_or_capture(file: Option<&Path>, config: &Config) -> anyhow::Result<RgbImage> {
    match file {
        Some(file) => files::picture::load(file).with_context(|| phrase!("cannot-read", file = file.display())),
        None => ask_device(config, |device| Ok(Arc::unwrap_or_clone(device.capture()?.picture))),
    }
}

/// Opens the device only to look at it.
pub fn ask_device<T>(
    config: &Config,
    ask: impl FnOnce(&mut dyn Device) -> Result<T, DeviceError>,
) -> anyhow::Result<T> {
    let interrupted = interrupt::watch()?;
    let answer = connect::open(config, Purpose::Look, interrupted.clone()).and_then(|mut device| ask(&mut *device));
    if interrupted.load(Ordering::Relaxed) {
        return Err(Status::Interrupted.error("interrupted"));
    }
    Ok(answer?)
}

pub fn save(path: &Path, picture: &RgbImage) -> anyhow::Result<()> {
    files::picture::save(path, picture).with_context(|| phrase!("cannot-write", file = path.display()))
}

/// Draws a grid that was given by hand and refused, so that the user sees where it is off.
pub fn show_refused_grid(path: &Path, picture: &RgbImage, config: &Config) -> anyhow::Result<()> {
    let Some(lattice) = settings::grid(config).0.lattice() else { return Ok(()) };
    let board = Board::empty(lattice.rows, lattice.cols);
    save(path, &annotate(picture, &lattice, &board, &[], &Rules::default(), &[]))?;
    log::info!("{}", phrase!("grid-drawn", picture = path.display()));
    Ok(())
}

/// Finds and reads the board, and warns of whatever suggests wrong settings.
pub fn read_board(picture: &RgbImage, config: &Config, times: &mut StageTimes) -> anyhow::Result<Reading> {
    let (matching, (hint, saved)) = (config.game.fixed_rules().matching, &settings::grid(config));
    let saved = saved.as_ref();
    let proposed = timed(times.find.insert(0.0), || vision::locate::propose(picture, matching, hint));
    let reading = timed(times.read.insert(0.0), || vision::locate::read_best(picture, matching, hint, saved, proposed));
    let reading = reading.map_err(|no_board| {
        Status::NoBoard.error(phrase!("no-board-here", seen = no_board.phrase()).above(advice(picture, config)))
    })?;
    let flags_decide = hint.size.is_some() || hint.bounds.is_some();
    if let Some(saved) = saved.filter(|saved| !flags_decide && !saved.matches(&reading.lattice, picture.dimensions())) {
        let (rows, cols, (width, height)) = (saved.lattice.rows, saved.lattice.cols, saved.screen);
        let (grid, screen) = (format!("{rows}x{cols}"), format!("{width}x{height}"));
        log::warn!("{}", phrase!("saved-grid-misfit", grid = grid, screen = screen));
    }
    if matching == Matching::Link && reading.looks_like_color_tiles() {
        log::warn!("{}", phrase!("advice-cross"));
    }
    Ok(reading)
}

/// What to try when no board was read.
fn advice(picture: &RgbImage, config: &Config) -> Phrase {
    let (hint, saved) = &settings::grid(config);
    // Link rules refuse kinds that come in odd numbers, as they do in Color Tiles.
    let as_cross = || vision::locate(picture, Matching::Cross, hint, saved.as_ref());
    if config.game.fixed_rules().matching == Matching::Link
        && as_cross().is_ok_and(|reading| reading.looks_like_color_tiles())
    {
        return phrase!("advice-cross");
    }
    match (hint.lattice(), saved) {
        (Some(_), _) => phrase!("advice-check-grid"),
        (None, Some(_)) => phrase!("advice-new-grid"),
        (None, None) => phrase!("advice-give-grid"),
    }
}

/// Runs a stage, and notes how long it took to the microsecond.
pub fn timed<T>(milliseconds: &mut f64, stage: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = stage();
    *milliseconds = start.elapsed().as_micros() as f64 / 1000.0;
    result
}
