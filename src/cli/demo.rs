//! `llk demo`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::args::GameArgs;
use super::console::Console;
use super::hosts::RealTime;
use super::run::{Run, RunArgs};
use super::setup::Setup;
use super::{Status, interrupt, overwrite};
use crate::bot::Settings;
use crate::config::value;
use crate::device::{Device, DeviceError, Focus, Frame, Point, Span};
use crate::files::store;
use crate::game::{Gravity, Matching};
use crate::report::gif::GifWriter;
use crate::sim::{Campaign, Game, Habits, Interlude, Phone};
use crate::watch::Forgetful;
use crate::words::phrase;

const EXAMPLES: &str = "\
Examples:
  llk demo
  llk demo --watch --dialogs
  llk demo --rules cross
  llk demo --gravity down --grid 8x14 --seed 7
  llk demo --boards 100 --fast

The game flags set up the simulated game. The bot is told only --rules, and sees only pixels.
From the second board on, whatever is not given changes with each level.";

/// One board would be over before the page is open.
const WATCHED_BOARDS: u32 = 10;

/// Watch llk play a simulated phone; needs no device
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Chooses the deals and the art
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value::seed)]
    seed: u64,

    /// Lose this many taps in a hundred
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = |text: &str| value::whole(text, 0..=100))]
    lose_taps: u64,

    /// Do not slow down to real time, as is usual on a terminal and with --watch
    #[arg(long)]
    fast: bool,

    /// End each level with a dialog, whose button can be taught on the page
    #[arg(long, requires = "watch")]
    dialogs: bool,

    /// Film the simulated screen
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (file, config) = args.game.load()?;
    let check_gif = || overwrite::check(None, args.gif.as_deref(), None, (&file, &config));
    check_gif()?;
    if args.game.bounds.is_some() {
        log::warn!("--bounds is ignored: the simulated game places its own board");
    }
    let (game, boards) = (config.game, args.run.boards.unwrap_or(if args.run.watch { WATCHED_BOARDS } else { 1 }));
    let (matching, gravity, middle, edge_paths) =
        (game.fixed_rules().matching, game.gravity, game.middle, game.edge_paths);
    let campaign = Campaign { seed: args.seed, matching, size: args.game.grid, gravity, middle, edge_paths };
    let first =
        campaign.level(0).ok_or_else(|| Status::Usage.error("no such board can be cleared: give a larger --grid"))?;
    let levels = std::iter::once(first).chain((1..).filter_map(move |index| campaign.level(index)));
    let habits =
        if args.dialogs { Habits { interlude: Interlude::Dialog, ..Habits::default() } } else { Habits::default() };
    let mut phone = Phone::new(Game::new(levels.take(boards as usize), habits), args.seed);
    phone.lost_taps = args.lose_taps as f32 / 100.0;

    // Gravity is not looked for in Color Tiles, which has none in any known game.
    let gravity = gravity.filter(|&gravity| matching == Matching::Cross && gravity != Gravity::None);
    let settings = Settings { matching: Some(matching), gravity, boards: Some(boards), ..Settings::default() };
    let (stop, console) = (interrupt::watch()?, Console::new(args.run.json));
    let real_time = ((console.is_animated() || args.run.watch) && !args.fast).then(|| RealTime(Instant::now()));
    let (setup, record_limit_bytes) = (Setup { settings, buttons: Vec::new() }, config.play.record_limit_bytes());
    let page = args.run.serve_page(&setup, Forgetful)?;
    let run = Run {
        command: "demo",
        args: &args.run,
        setup,
        record_limit_bytes,
        stop: &stop,
        console,
        page,
        recall: None,
        reading: super::reading::Reading::by(None),
        real_time,
    };
    let Some(path) = &args.gif else { return run.play(phone) };

    let mut film = GifWriter::default();
    let status = run.play(Filmed { phone, film: &mut film, filmed_until: Duration::ZERO });
    // A run that ended before its first frame has said why.
    if let Ok(gif) = film.finish() {
        check_gif()?;
        store::replace(path, &gif).with_context(|| format!("cannot write {}", path.display()))?;
    }
    status
}

/// A simulated phone whose screen is filmed whenever the bot waits.
struct Filmed<'a> {
    phone: Phone,
    film: &'a mut GifWriter,
    filmed_until: Duration,
}

impl Device for Filmed<'_> {
    fn now(&self) -> Duration {
        self.phone.now()
    }

    fn start_capture(&mut self) {
        self.phone.start_capture();
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        let picture = self.phone.picture();
        let frame = self.phone.wait(deadline);
        let shown_for = self.now() - self.filmed_until;
        if shown_for >= Duration::from_millis(50) {
            self.filmed_until = self.now();
            self.film
                .add(&picture, shown_for)
                .map_err(|error| DeviceError::fatal(phrase!("demo-cannot-film", cause = error.to_string())))?;
        }
        frame
    }

    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError> {
        self.phone.tap(at, press)
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        self.phone.back()
    }

    fn revive(&mut self, package: &str) -> Result<bool, DeviceError> {
        self.phone.revive(package)
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        self.phone.focus()
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        self.phone.reconnect()
    }
}
