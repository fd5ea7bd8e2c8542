//! `llk doctor`: checks each step from adb to the board, and prints the fix for whatever is wrong.

mod finding;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use image::RgbImage;

use self::finding::{Check, Finding, Verdict};
use super::args::{DeviceArgs, GameArgs};
use super::connect::{self, Purpose};
use super::{Status, buttons, models, output, settings};
use crate::config::{Config, Input};
use crate::device::adb::{Encoding, handicapped, monkey_would_help};
use crate::device::{Adb, Device, DeviceError, Focus, package_of};
use crate::game::Matching;
use crate::vision;
use crate::words::{Phrase, Worded, phrase};

/// Each cost is the best of this many tries.
const TRIES: usize = 2;

const EXAMPLES: &str = "\
Examples:
  llk doctor                             Check the only device
  llk doctor --device 127.0.0.1:16384    Connect to an emulator and check it
  llk doctor --window Shisen             Check a window of this computer";

/// Check adb, the device, capture, input, the board and the text models, without tapping
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    device: DeviceArgs,

    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let (file, mut config) = args.game.load()?;
    args.device.apply(&mut config);
    buttons::load_all(&file, &config)?;
    let mut doctor = Doctor { config, status: Status::Done };
    match doctor.config.device.window.clone() {
        Some(title) => doctor.examine_window(&title)?,
        None => doctor.examine_android()?,
    }
    match models::ready_folder(&file, &doctor.config) {
        Some(_) => pass(Check::Text, phrase!("models-ready"))?,
        None => note(Check::Text, models::what_they_add())?,
    }
    Ok(doctor.status)
}

struct Doctor {
    config: Config,
    /// That of the first check to fail.
    status: Status,
}

impl Doctor {
    fn examine_android(&mut self) -> Result<()> {
        let adb = connect::android(&self.config, Purpose::Look, Arc::default());
        let Some(mut adb) = self.require(Check::Device, adb)? else { return Ok(()) };
        pass(Check::Adb, phrase!("doctor-server", address = adb.server_address()))?;
        self.check_android(&mut adb)?;
        let picture = self.check_capture(&mut adb)?;
        self.compare_encodings(&adb, picture.is_some())?;
        self.check_input(&mut adb)?;
        self.check_focus(&mut adb)?;
        picture.map_or(Ok(()), |picture| self.check_board(&picture))
    }

    fn examine_window(&mut self, title: &str) -> Result<()> {
        let window = connect::window(title, &self.config, Purpose::Look, Arc::default());
        let Some(mut window) = self.require(Check::Window, window)? else { return Ok(()) };
        pass(Check::Window, Phrase::verbatim(format!("{:?}", window.title())))?;
        if self.require(Check::Input, window.check_claim())?.is_some() {
            pass(Check::Input, phrase!("doctor-may-click"))?;
        }
        let Some(picture) = self.check_capture(&mut window)? else { return Ok(()) };
        match self.require(Check::Focus, window.share_in_view())? {
            Some(0.0) => self.fail(Check::Focus, Status::NoBoard, phrase!("doctor-window-covered"))?,
            Some(1.0) => pass(Check::Focus, phrase!("doctor-window-in-view"))?,
            Some(_) => note(Check::Focus, phrase!("doctor-window-partly-covered"))?,
            None => {}
        }
        self.check_board(&picture)
    }

    fn check_android(&mut self, adb: &mut Adb) -> Result<()> {
        let sdk = adb.sdk().map(|sdk| phrase!("doctor-api-level", level = sdk));
        let size = adb.touch_size().map(|(width, height)| phrase!("doctor-touch-size", width = width, height = height));
        pass(Check::Device, sdk.into_iter().chain(size).fold(Phrase::verbatim(adb.serial()), and))?;
        self.require(Check::Device, adb.check_claim())?;
        let displays = self.require(Check::Displays, adb.displays())?.unwrap_or_default();
        let name = |(number, &id): (usize, &u64)| {
            if adb.captured_display() == Some(id) {
                phrase!("doctor-display-in-use", number = number, id = id.to_string())
            } else {
                phrase!("doctor-display", number = number, id = id.to_string())
            }
        };
        match displays.iter().enumerate().map(name).reduce(and) {
            Some(list) if displays.len() > 1 => note(Check::Displays, phrase!("doctor-pick-display", list = list)),
            _ => Ok(()),
        }
    }

    /// Captures just as `play` does.
    fn check_capture(&mut self, device: &mut dyn Device) -> Result<Option<Arc<RgbImage>>> {
        let Some(frame) = self.require(Check::Capture, device.capture())? else { return Ok(None) };
        pass(Check::Capture, Phrase::verbatim(format!("{}x{}", frame.picture.width(), frame.picture.height())))?;
        Ok(Some(frame.picture))
    }

    fn compare_encodings(&self, adb: &Adb, play_can_capture: bool) -> Result<()> {
        let mut times = Vec::new();
        for encoding in Encoding::ALL {
            match best_time(|| adb.time_capture(encoding)) {
                Ok(time) => {
                    pass(
                        Check::Capture,
                        phrase!(
                            "doctor-capture-time",
                            method = format!("{encoding:4}"),
                            millis = format!("{:4}", time.as_millis())
                        ),
                    )?;
                    times.push((encoding, time));
                }
                Err(error) if play_can_capture => note(Check::Capture, error.phrase())?,
                Err(_) => {}
            }
        }
        let Some(&(fastest, _)) = times.iter().min_by_key(|(_, time)| *time) else { return Ok(()) };
        let settles_on = times.iter().min_by_key(|&&(encoding, time)| handicapped(encoding, time));
        let method = fastest.to_string();
        let advice = match settles_on.filter(|(encoding, _)| *encoding != fastest) {
            _ if !play_can_capture || self.config.device.capture.is_some() => {
                phrase!("doctor-fastest-flag", method = method)
            }
            Some((kept, _)) => phrase!("doctor-fastest-narrowly", method = method, kept = kept.to_string()),
            None => phrase!("doctor-fastest", method = method),
        };
        pass(Check::Capture, advice)
    }

    fn check_input(&mut self, adb: &mut Adb) -> Result<()> {
        let Some(cost) = self.require(Check::Input, best_time(|| adb.time_input()))? else { return Ok(()) };
        let millis = cost.as_millis() as u64;
        if monkey_would_help(adb.sdk(), cost) && self.config.device.input != Some(Input::Monkey) {
            return note(Check::Input, phrase!("doctor-input-slow", millis = millis));
        }
        pass(Check::Input, phrase!("doctor-input-time", millis = millis))
    }

    fn check_focus(&mut self, adb: &mut Adb) -> Result<()> {
        let problem = match (self.require(Check::Focus, adb.focus())?, &self.config.play.app) {
            (Some(Focus::App(app)), Some(game)) if package_of(&app) != package_of(game) => {
                phrase!("doctor-other-app", app = app, game = game)
            }
            (Some(window @ Focus::System(_)), _) => {
                phrase!("doctor-system-window", window = window.phrase())
            }
            (Some(Focus::App(app)), _) => return pass(Check::Focus, Phrase::verbatim(app)),
            (Some(Focus::Unknown), _) => return note(Check::Focus, phrase!("doctor-focus-unknown")),
            (None, _) => return Ok(()),
        };
        self.fail(Check::Focus, Status::NoBoard, problem)
    }

    fn check_board(&mut self, picture: &RgbImage) -> Result<()> {
        let (matching, (hint, saved)) = (self.config.game.fixed_rules().matching, settings::grid(&self.config));
        let reading = match vision::locate(picture, matching, &hint, saved.as_ref()) {
            Ok(reading) => reading,
            Err(no_board) => {
                return self.fail(Check::Board, Status::NoBoard, phrase!("doctor-no-board", cause = no_board.phrase()));
            }
        };
        let board = &reading.board;
        let kinds = board.tiles().map(|tile| board[tile]).max().unwrap_or(0);
        pass(
            Check::Board,
            phrase!(
                "doctor-board-read",
                rows = board.rows(),
                cols = board.cols(),
                tiles = board.tile_count(),
                kinds = kinds
            ),
        )?;
        if matching == Matching::Link && reading.looks_like_color_tiles() {
            note(Check::Board, phrase!("doctor-color-tiles"))?;
        }
        match reading.doubtful().len() {
            0 => Ok(()),
            count => note(Check::Board, phrase!("doctor-doubtful", count = count)),
        }
    }

    fn require<T>(&mut self, check: Check, result: Result<T, DeviceError>) -> Result<Option<T>> {
        result.map(Some).or_else(|error| self.fail(check, Status::Failure, error.phrase()).map(|()| None))
    }

    fn fail(&mut self, check: Check, status: Status, text: Phrase) -> Result<()> {
        if self.status == Status::Done {
            self.status = status;
        }
        output::print(Finding { verdict: Verdict::Fail, check, text })
    }
}

fn and(first: Phrase, next: Phrase) -> Phrase {
    phrase!("doctor-and", first = first, next = next)
}

fn best_time(mut time: impl FnMut() -> Result<Duration, DeviceError>) -> Result<Duration, DeviceError> {
    (0..TRIES).try_fold(Duration::MAX, |best, _| Ok(best.min(time()?)))
}

fn pass(check: Check, text: Phrase) -> Result<()> {
    output::print(Finding { verdict: Verdict::Pass, check, text })
}

fn note(check: Check, text: Phrase) -> Result<()> {
    output::print(Finding { verdict: Verdict::Note, check, text })
}
