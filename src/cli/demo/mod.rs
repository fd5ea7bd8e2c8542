//! `llk demo`

mod film;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;

use self::film::{Filmed, Simulated};
use super::args::GameArgs;
use super::console::Console;
use super::hosts::RealTime;
use super::reading::Reading;
use super::run::{Run, RunArgs};
use super::setup::Setup;
use super::{Status, interrupt, overwrite};
use crate::bot::Settings;
use crate::config::{Config, ConfigFile, value};
use crate::files::store;
use crate::game::{Gravity, Matching};
use crate::sim::{self, Campaign, Game, Habits, Interlude, LONGEST_TOUR, Phone, SHORT_TOUR};
use crate::watch::Forgetful;
use crate::words::phrase;

const EXAMPLES: &str = "\
Examples:
  llk demo
  llk demo --watch
  llk demo --rules cross
  llk demo --gravity down --grid 8x14 --seed 7
  llk demo --boards 100 --fast

By itself the demo tours one game, from its title screen through gravity and stones to Color Tiles. The bot sees the
boards only as pixels, but is handed the text of the dialogs, so no text models are needed.

With --seed, --dialogs, a game flag or more than 10 boards, it plays generated levels instead, and is told only --rules.
From the second board on, whatever is not given changes with each level, the art too.";

const USUAL_SEED: u64 = 5;

/// Watch llk play a simulated phone; needs no device
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Chooses the deals and the art of generated levels
    #[arg(long, value_name = "N", value_parser = value::seed)]
    seed: Option<u64>,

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
    let demo = Demo { args, file, config };
    demo.check_gif()?;
    if demo.args.game.bounds.is_some() {
        log::warn!("{}", phrase!("demo-ignores-bounds"));
    }
    if demo.args.asks_for_generated_levels() { demo.play_generated_levels() } else { demo.play_tour() }
}

impl Args {
    fn asks_for_generated_levels(&self) -> bool {
        let GameArgs { rules, gravity, middle, edge_paths, grid, .. } = &self.game;
        let flags = [rules.is_some(), gravity.is_some(), middle.is_some(), edge_paths.is_some(), grid.is_some()];
        flags.contains(&true) || self.seed.is_some() || self.dialogs || self.run.boards > Some(LONGEST_TOUR)
    }

    /// With the page, `usual` would be over before it is open.
    fn boards(&self, usual: u32) -> u32 {
        self.run.boards.unwrap_or(if self.run.watch { LONGEST_TOUR } else { usual })
    }

    fn lost_share(&self) -> f32 {
        self.lose_taps as f32 / 100.0
    }
}

struct Demo {
    args: Args,
    file: ConfigFile,
    config: Config,
}

impl Demo {
    fn play_tour(&self) -> anyhow::Result<Status> {
        let boards = self.args.boards(SHORT_TOUR);
        let mut app = sim::tour(boards);
        app.phone.lost_taps = self.args.lost_share();
        let captions = app.captions.clone();
        let reading = Reading::by(Some(Box::new(move |picture| Ok(captions.of(picture)))));
        self.play(app, Settings { boards: Some(boards), reads_text: true, ..Settings::default() }, reading)
    }

    fn play_generated_levels(&self) -> anyhow::Result<Status> {
        let (game, boards, seed) = (self.config.game, self.args.boards(1), self.args.seed.unwrap_or(USUAL_SEED));
        let (matching, gravity, middle, edge_paths) =
            (game.fixed_rules().matching, game.gravity, game.middle, game.edge_paths);
        let campaign = Campaign { seed, matching, size: self.args.game.grid, gravity, middle, edge_paths };
        let first = campaign.level(0).ok_or_else(|| Status::Usage.error(phrase!("demo-no-such-board")))?;
        let levels = std::iter::once(first).chain((1..).filter_map(move |index| campaign.level(index)));
        let usual = Habits::default();
        let habits = if self.args.dialogs { Habits { interlude: Interlude::Dialog, ..usual } } else { usual };
        let mut phone = Phone::new(Game::new(levels.take(boards as usize), habits), seed);
        phone.lost_taps = self.args.lost_share();

        // Gravity is not looked for in Color Tiles, which has none in any known game.
        let gravity = gravity.filter(|&gravity| matching == Matching::Cross && gravity != Gravity::None);
        let settings = Settings { matching: Some(matching), gravity, boards: Some(boards), ..Settings::default() };
        self.play(phone, settings, Reading::by(None))
    }

    fn play(&self, device: impl Simulated, settings: Settings, reading: Reading) -> anyhow::Result<Status> {
        let Args { run: args, fast, gif, .. } = &self.args;
        let (stop, console) = (interrupt::watch()?, Console::new(args.json));
        let real_time = ((console.is_animated() || args.watch) && !fast).then(|| RealTime(Instant::now()));
        let setup = Setup { settings, buttons: Vec::new() };
        let run = Run {
            command: "demo",
            args,
            page: args.serve_page(&setup, Forgetful)?,
            setup,
            record_limit_bytes: self.config.play.record_limit_bytes(),
            stop: &stop,
            console,
            recall: None,
            reading,
            real_time,
        };
        let Some(path) = gif else { return run.play(device) };

        let mut filmed = Filmed::new(device);
        let status = run.play(&mut filmed);
        // A run that ended before its first frame has said why.
        if let Ok(film) = filmed.finish() {
            self.check_gif()?;
            store::replace(path, &film).with_context(|| phrase!("demo-cannot-write", path = path.display()))?;
        }
        status
    }

    fn check_gif(&self) -> anyhow::Result<()> {
        overwrite::check(None, self.args.gif.as_deref(), None, (&self.file, &self.config))
    }
}
