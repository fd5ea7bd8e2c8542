//! `llk doctor`: checks each step from adb to the board, and prints the fix for whatever is wrong.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::Result;
use image::RgbImage;

use super::args::{DeviceArgs, GameArgs};
use super::connect::{self, Purpose};
use super::{Status, buttons, output, settings};
use crate::config::{Config, Input};
use crate::device::adb::{Encoding, handicapped, monkey_would_help};
use crate::device::{Adb, Device, DeviceError, Focus, package_of};
use crate::game::Matching;
use crate::vision;

/// Each cost is the best of this many tries.
const TRIES: usize = 2;

const EXAMPLES: &str = "\
Examples:
  llk doctor                             Check the only device
  llk doctor --device 127.0.0.1:16384    Connect to an emulator and check it
  llk doctor --window Shisen             Check a window of this computer";

/// Check adb, the device, capture, input and the board, without tapping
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
        let Some(mut adb) = self.require("device", adb)? else { return Ok(()) };
        pass("adb", format!("server at {}", adb.server_address()))?;
        self.check_android(&mut adb)?;
        let picture = self.check_capture(&mut adb)?;
        self.compare_encodings(&adb, picture.is_some())?;
        self.check_input(&mut adb)?;
        self.check_focus(&mut adb)?;
        picture.map_or(Ok(()), |picture| self.check_board(&picture))
    }

    fn examine_window(&mut self, title: &str) -> Result<()> {
        let window = connect::window(title, &self.config, Purpose::Look, Arc::default());
        let Some(mut window) = self.require("window", window)? else { return Ok(()) };
        pass("window", format!("{:?}", window.title()))?;
        if self.require("input", window.check_claim())?.is_some() {
            pass("input", "llk may use the mouse")?;
        }
        let Some(picture) = self.check_capture(&mut window)? else { return Ok(()) };
        match self.require("focus", window.share_in_view())? {
            Some(0.0) => self.fail("focus", Status::NoBoard, "the window is covered. Bring it to the front")?,
            Some(1.0) => pass("focus", "the window is in view")?,
            Some(_) => note("focus", "part of the window is covered or off the screen, and will not be clicked")?,
            None => {}
        }
        self.check_board(&picture)
    }

    fn check_android(&mut self, adb: &mut Adb) -> Result<()> {
        let sdk = adb.sdk().map(|sdk| format!(", API level {sdk}")).unwrap_or_default();
        let size = adb.touch_size().map(|(width, height)| format!(", taps counted in {width}x{height}"));
        pass("device", format!("{}{sdk}{}", adb.serial(), size.unwrap_or_default()))?;
        self.require("device", adb.check_claim())?;
        let displays = self.require("displays", adb.displays())?.unwrap_or_default();
        if displays.len() > 1 {
            let name = |(number, &id): (usize, &u64)| {
                format!("{number} (id {id}{})", if adb.captured_display() == Some(id) { ", in use" } else { "" })
            };
            let list: Vec<_> = displays.iter().enumerate().map(name).collect();
            note("displays", format!("{}. If llk sees the wrong one, give --display NUMBER", list.join(", ")))?;
        }
        Ok(())
    }

    /// Captures just as `play` does.
    fn check_capture(&mut self, device: &mut dyn Device) -> Result<Option<Arc<RgbImage>>> {
        let Some(frame) = self.require("capture", device.capture())? else { return Ok(None) };
        pass("capture", format!("{}x{}", frame.picture.width(), frame.picture.height()))?;
        Ok(Some(frame.picture))
    }

    fn compare_encodings(&self, adb: &Adb, play_can_capture: bool) -> Result<()> {
        let mut times = Vec::new();
        for encoding in Encoding::ALL {
            match best_time(|| adb.time_capture(encoding)) {
                Ok(time) => {
                    pass("capture", format!("{encoding:4} {:4} ms", time.as_millis()))?;
                    times.push((encoding, time));
                }
                Err(error) if play_can_capture => note("capture", error)?,
                Err(_) => {}
            }
        }
        let Some(&(fastest, _)) = times.iter().min_by_key(|(_, time)| *time) else { return Ok(()) };
        let settles_on = times.iter().min_by_key(|&&(encoding, time)| handicapped(encoding, time));
        let remark = match settles_on.filter(|(encoding, _)| *encoding != fastest) {
            _ if !play_can_capture || self.config.device.capture.is_some() => format!(" (--capture {fastest})"),
            Some((encoding, _)) => format!(", but so narrowly that `llk play` keeps {encoding} to spare the device"),
            None => String::new(),
        };
        pass("capture", format!("the fastest is {fastest}{remark}"))
    }

    fn check_input(&mut self, adb: &mut Adb) -> Result<()> {
        let Some(cost) = self.require("input", best_time(|| adb.time_input()))? else { return Ok(()) };
        let measure = format!("{} ms a call", cost.as_millis());
        if monkey_would_help(adb.sdk(), cost) && self.config.device.input != Some(Input::Monkey) {
            return note("input", format!("{measure}, which is slow. Play with --input monkey"));
        }
        pass("input", measure)
    }

    fn check_focus(&mut self, adb: &mut Adb) -> Result<()> {
        let problem = match (self.require("focus", adb.focus())?, &self.config.play.app) {
            (Some(Focus::App(app)), Some(game)) if package_of(&app) != package_of(game) => {
                format!("{app} has it, but the config names {game}. Open the game")
            }
            (Some(Focus::System(window)), _) => {
                format!("{window} has it, so llk would tap nothing. Unlock the device and open the game")
            }
            (Some(Focus::App(app)), _) => return pass("focus", app),
            (Some(Focus::Unknown), _) => return note("focus", "the device does not say which app is in front"),
            (None, _) => return Ok(()),
        };
        self.fail("focus", Status::NoBoard, problem)
    }

    fn check_board(&mut self, picture: &RgbImage) -> Result<()> {
        let (matching, (hint, saved)) = (self.config.game.fixed_rules().matching, settings::grid(&self.config));
        let reading = match vision::locate(picture, matching, &hint, saved.as_ref()) {
            Ok(reading) => reading,
            Err(no_board) => {
                let fix = "Open a level of the game. If one is showing, give --grid and --bounds";
                return self.fail("board", Status::NoBoard, format!("no board here: {no_board}. {fix}"));
            }
        };
        let board = &reading.board;
        let kinds = board.tiles().map(|tile| board[tile]).max().unwrap_or(0);
        pass("board", format!("{}x{}, {} tiles of {kinds} kinds", board.rows(), board.cols(), board.tile_count()))?;
        if matching == Matching::Link && reading.looks_like_color_tiles() {
            note("board", "this looks like Color Tiles. If it is, add --rules cross")?;
        }
        match reading.doubtful().len() {
            0 => Ok(()),
            count => note("board", format!("doubtful cells: {count}. `llk calibrate` draws them")),
        }
    }

    fn require<T>(&mut self, check: &str, result: Result<T, DeviceError>) -> Result<Option<T>> {
        result.map(Some).or_else(|error| self.fail(check, Status::Failure, error).map(|()| None))
    }

    fn fail(&mut self, check: &str, status: Status, text: impl Display) -> Result<()> {
        if self.status == Status::Done {
            self.status = status;
        }
        report("FAIL", AnsiColor::Red, check, text)
    }
}

fn best_time(mut time: impl FnMut() -> Result<Duration, DeviceError>) -> Result<Duration, DeviceError> {
    (0..TRIES).try_fold(Duration::MAX, |best, _| Ok(best.min(time()?)))
}

fn pass(check: &str, text: impl Display) -> Result<()> {
    report("ok", AnsiColor::Green, check, text)
}

fn note(check: &str, text: impl Display) -> Result<()> {
    report("note", AnsiColor::Yellow, check, text)
}

fn report(verdict: &str, colour: AnsiColor, check: &str, text: impl Display) -> Result<()> {
    let style = colour.on_default().bold();
    output::print(format_args!("{style}{verdict:4}{style:#}  {check:8}  {text}"))
}
