//! `llk doctor`: checks each step from adb to the board, and prints the fix for whatever is wrong.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::Result;
use image::RgbImage;

use super::args::{GameArgs, ScreenArgs};
use super::{Status, output, settings};
use crate::config::Config;
use crate::device::adb::{Encoding, SLOW_TAP, handicapped};
use crate::device::{Adb, AdbOptions, CaptureMethod, Device, DeviceError, Focus, InputMethod};
use crate::game::Matching;
use crate::vision;

/// Each cost is the best of this many tries.
const TRIES: usize = 2;

const EXAMPLES: &str = "\
Examples:
  llk doctor                             Check the only device
  llk doctor --device 127.0.0.1:16384    Connect to an emulator and check it";

/// Check adb, the device, capture, input and the board, without tapping
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    screen: ScreenArgs,

    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let (_, mut config) = args.game.load()?;
    args.screen.apply(&mut config);
    let mut doctor = Doctor { config, status: Status::Done };
    doctor.examine()?;
    Ok(doctor.status)
}

struct Doctor {
    config: Config,
    /// That of the first check to fail.
    status: Status,
}

impl Doctor {
    fn examine(&mut self) -> Result<()> {
        // Starting monkey would wake the screen and touch the settings.
        let options = AdbOptions { input: InputMethod::Input, ..settings::adb_options(&self.config, Arc::default()) };
        let Some(address) = self.require("adb", Adb::check_server(&options))? else { return Ok(()) };
        pass("adb", format!("server at {address}"))?;
        let Some(mut adb) = self.require("device", Adb::open(&options))? else { return Ok(()) };
        self.check_device(&mut adb)?;
        let picture = self.check_capture(&adb)?;
        self.check_input(&mut adb)?;
        self.check_focus(&mut adb)?;
        picture.map_or(Ok(()), |picture| self.check_board(&picture))
    }

    fn check_device(&mut self, adb: &mut Adb) -> Result<()> {
        let answers = adb.facts().and_then(|facts| Ok((facts, adb.displays()?)));
        let Some((facts, displays)) = self.require("device", answers)? else { return Ok(()) };
        let sdk = facts.sdk.map(|sdk| format!(", API level {sdk}")).unwrap_or_default();
        let size = facts.size_override.map(|(width, height)| format!(", taps scaled to {width}x{height}"));
        pass("device", format!("{}{sdk}{}", adb.serial(), size.unwrap_or_default()))?;
        if displays.len() > 1 {
            let list: Vec<_> = displays.iter().enumerate().map(|(number, id)| format!("{number} (id {id})")).collect();
            note("displays", format!("{}. If llk sees the wrong one, give --display NUMBER", list.join(", ")))?;
        }
        Ok(())
    }

    /// Fails only if no method that `play` would use works.
    fn check_capture(&mut self, adb: &Adb) -> Result<Option<Arc<RgbImage>>> {
        let wanted = settings::adb_options(&self.config, Arc::default()).capture;
        let (mut usable, mut first_error) = (Vec::new(), None);
        for encoding in Encoding::ALL {
            let is_wanted = wanted == CaptureMethod::Auto || wanted.encoding() == Some(encoding);
            match time_capture(adb, encoding) {
                Ok((time, picture)) => {
                    let (width, height) = picture.dimensions();
                    pass("capture", format!("{encoding:4} {:4} ms for {width}x{height}", time.as_millis()))?;
                    usable.extend(is_wanted.then_some((encoding, time, picture)));
                }
                Err(error) if is_wanted && usable.is_empty() => drop(first_error.get_or_insert(error)),
                Err(error) => note("capture", error)?,
            }
        }
        let fastest = usable.into_iter().min_by_key(|&(encoding, time, _)| handicapped(encoding, time));
        match (&fastest, first_error) {
            (Some(_), Some(error)) => note("capture", error)?,
            (None, Some(error)) => self.fail("capture", Status::Failure, error)?,
            (_, None) => {}
        }
        let Some((encoding, _, picture)) = fastest else { return Ok(None) };
        pass("capture", format!("`llk play` should settle on {encoding}"))?;
        Ok(Some(picture))
    }

    fn check_input(&mut self, adb: &mut Adb) -> Result<()> {
        let best = (0..TRIES).try_fold(Duration::MAX, |best, _| Ok(best.min(adb.time_input()?)));
        let Some(cost) = self.require("input", best)? else { return Ok(()) };
        let measure = format!("{} ms a call", cost.as_millis());
        if cost > SLOW_TAP && settings::adb_options(&self.config, Arc::default()).input == InputMethod::Input {
            return note("input", format!("{measure}, which is slow. Play with --input monkey"));
        }
        pass("input", measure)
    }

    fn check_focus(&mut self, adb: &mut Adb) -> Result<()> {
        match (self.require("focus", adb.focus())?, &self.config.play.app) {
            (Some(Focus::App(app)), Some(game)) if app != *game => {
                note("focus", format!("{app} has it, but the config names {game}. Open the game"))
            }
            (Some(Focus::App(app)), _) => pass("focus", app),
            (Some(Focus::System(window)), _) => {
                note("focus", format!("{window} has it, so llk would tap nothing. Unlock the device and open the game"))
            }
            (Some(Focus::Unknown), _) => note("focus", "the device does not say which app is in front"),
            (None, _) => Ok(()),
        }
    }

    fn check_board(&mut self, picture: &RgbImage) -> Result<()> {
        let (matching, (hint, saved)) = (self.config.game.fixed_rules().matching, settings::grid(&self.config));
        let reading = match vision::locate(picture, matching, &hint, saved.as_ref()) {
            Ok(reading) => reading,
            Err(no_board) => {
                let fix = "Open a level of the game. If one is showing, give --grid and --bounds";
                return self.fail("board", Status::NoBoard, format!("{no_board}. {fix}"));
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

fn time_capture(adb: &Adb, encoding: Encoding) -> Result<(Duration, Arc<RgbImage>), DeviceError> {
    (0..TRIES).try_fold((Duration::MAX, Arc::default()), |(best, _), _| {
        let start = adb.now();
        let frame = adb.capture_as(encoding)?;
        Ok((best.min(adb.now() - start), frame.picture))
    })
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
