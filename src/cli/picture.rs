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

const COLOR_TILES: &str = "this looks like Color Tiles: if it is, add --rules cross";

/// The picture in `file`, or else the device's screen.
pub fn load_or_capture(file: Option<&Path>, config: &Config) -> anyhow::Result<RgbImage> {
    match file {
        Some(file) => files::picture::load(file).with_context(|| format!("cannot read {}", file.display())),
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
    files::picture::save(path, picture).with_context(|| format!("cannot write {}", path.display()))
}

/// Draws a grid that was given by hand and refused, so that the user sees where it is off.
pub fn show_refused_grid(path: &Path, picture: &RgbImage, config: &Config) -> anyhow::Result<()> {
    let Some(lattice) = settings::grid(config).0.lattice() else { return Ok(()) };
    let board = Board::empty(lattice.rows, lattice.cols);
    save(path, &annotate(picture, &lattice, &board, &[], &Rules::default(), &[]))?;
    log::info!("{} shows the grid that was given", path.display());
    Ok(())
}

/// Finds and reads the board, and warns of whatever suggests wrong settings.
pub fn read_board(picture: &RgbImage, config: &Config, times: &mut StageTimes) -> anyhow::Result<Reading> {
    let (matching, (hint, saved)) = (config.game.fixed_rules().matching, &settings::grid(config));
    let saved = saved.as_ref();
    let proposed = timed(times.find.insert(0.0), || vision::locate::propose(picture, matching, hint));
    let reading = timed(times.read.insert(0.0), || vision::locate::read_best(picture, matching, hint, saved, proposed));
    let reading = reading
        .map_err(|no_board| Status::NoBoard.error(format!("no board here: {no_board}\n{}", advice(picture, config))))?;
    let flags_decide = hint.size.is_some() || hint.bounds.is_some();
    if let Some(saved) = saved.filter(|saved| !flags_decide && !saved.matches(&reading.lattice, picture.dimensions())) {
        let (rows, cols, (width, height)) = (saved.lattice.rows, saved.lattice.cols, saved.screen);
        log::warn!(
            "the saved grid ({rows}x{cols} on a {width}x{height} screen) does not fit this picture, \
             so the board was found again; `llk calibrate` saves the new one"
        );
    }
    if matching == Matching::Link && reading.looks_like_color_tiles() {
        log::warn!("{COLOR_TILES}");
    }
    Ok(reading)
}

/// What to try when no board was read.
fn advice(picture: &RgbImage, config: &Config) -> String {
    let (hint, saved) = &settings::grid(config);
    // Link rules refuse kinds that come in odd numbers, as they do in Color Tiles.
    let as_cross = || vision::locate(picture, Matching::Cross, hint, saved.as_ref());
    if config.game.fixed_rules().matching == Matching::Link
        && as_cross().is_ok_and(|reading| reading.looks_like_color_tiles())
    {
        return COLOR_TILES.to_owned();
    }
    if hint.lattice().is_some() {
        return "Check the grid: --grid is ROWSxCOLS, and --bounds are the outer edges of the cells in pixels. \
                With neither, llk looks for the board itself."
            .to_owned();
    }
    format!(
        "{}If there is a board, give its grid by hand: --grid ROWSxCOLS --bounds LEFT,TOP,RIGHT,BOTTOM \
         (the outer edges of the cells in pixels).",
        if saved.is_some() { "The saved grid does not fit either. " } else { "" }
    )
}

/// Runs a stage, and notes how long it took to the microsecond.
pub fn timed<T>(milliseconds: &mut f64, stage: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = stage();
    *milliseconds = start.elapsed().as_micros() as f64 / 1000.0;
    result
}
