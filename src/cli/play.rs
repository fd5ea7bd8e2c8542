//! `llk play`

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::args::{DeviceArgs, GameArgs, auto_or_words, words};
use super::connect::{self, Purpose};
use super::console::Console;
use super::memory::Recall;
use super::reading::Reading;
use super::run::{Run, RunArgs};
use super::setup::Setup;
use super::{Status, buttons, interrupt, models, settings};
use crate::bot::Settings;
use crate::config::Config;
use crate::config::value::{self, Auto, YesNo};
use crate::game::Mismatch;

const EXAMPLES: &str = "\
Examples:
  llk play                              Play board after board until Ctrl-C
  llk play --for 8h --shuffles 2        Play all night, and wait out whatever may pass
  llk play --watch                      Watch in a browser, and teach buttons with a click
  llk play --boards 1 --dry-run         Read and plan, but tap nothing
  llk play --device 127.0.0.1:16384     Pick one of several emulators
  llk play --window Shisen              Play in a window of this computer
  llk play --input monkey               Tap faster on Android 11 and older
  llk play --record report              Keep what happens, for `llk replay report`

Whatever is `auto` is learnt by watching the game.";

/// Play the game that is open on the phone, in an emulator or in a window
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,

    /// Play for this long, as in 8h or 90m: wait for lives, close adverts, and start the game again if it dies
    #[arg(long = "for", value_name = "DURATION", value_parser = value::run_time, conflicts_with = "dry_run")]
    duration: Option<Duration>,

    /// Use a shuffle button that was not taught up to this often on each board, if it has no price [default: 0]
    #[arg(long, value_name = "N", value_parser = value::times)]
    shuffles: Option<u32>,

    /// Stop after losing this many levels in a row [default: 3]
    #[arg(long, value_name = "N", value_parser = value::losses)]
    max_losses: Option<u32>,

    /// Read the screens between boards, or tap only taught buttons there [default: yes, if the models are there]
    #[arg(long, value_name = "YES|NO", value_parser = words::<YesNo>(), hide_possible_values = true)]
    read_menus: Option<YesNo>,

    /// Read and plan one board, and tap nothing
    #[arg(long)]
    dry_run: bool,

    /// Neither use nor keep what was learnt of the game in other runs
    #[arg(long)]
    no_memory: bool,

    /// Stop when no board has shown for this long [default: 45]
    #[arg(long, value_name = "SECONDS", value_parser = value::seconds)]
    idle_seconds: Option<Duration>,

    /// Leave at least this long between two taps [default: 0]
    #[arg(long, value_name = "MS", value_parser = value::short_ms)]
    min_gap_ms: Option<Duration>,

    /// Stop when the game has refused more moves than this on one board [default: 20]
    #[arg(long, value_name = "N", value_parser = value::times)]
    max_mistakes: Option<u32>,

    #[command(flatten)]
    game: GameArgs,

    /// How long the game ignores taps after a match [default: auto]
    #[arg(long, value_name = "MS", value_parser = |text: &str| value::auto_or(text, value::short_ms), help_heading = "Game")]
    lock_ms: Option<Auto<Duration>>,

    /// What a tap on a tile that does not match does to the selection [default: auto]
    #[arg(long, value_name = "EFFECT", value_parser = auto_or_words::<Mismatch>(), help_heading = "Game")]
    mismatch: Option<Auto<Mismatch>>,

    #[command(flatten)]
    device: DeviceArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (file, mut config) = args.game.load()?;
    args.device.apply(&mut config);
    let buttons = buttons::load_all(&file, &config)?;
    let wants_text = args.read_menus.map(bool::from).or(config.play.read_menus).unwrap_or(true) && !args.dry_run;
    // The page makes its own offer of the download.
    let may_ask = !args.run.json && !args.run.watch;
    let models = wants_text.then(|| models::obtain(&file, &config, may_ask)).flatten();
    let reading = Reading::of_models(models.as_deref());
    let setup = Setup { settings: Settings { reads_text: reading.is_able(), ..args.settings(&config) }, buttons };

    let stop = interrupt::watch_until_clean()?;
    let purpose = if args.dry_run { Purpose::Look } else { Purpose::Play };
    let device = match connect::open(&config, purpose, stop.clone()) {
        Err(_) if stop.load(Ordering::SeqCst) => return Ok(Status::Interrupted),
        device => device?,
    };
    let (record_limit_bytes, console) = (config.play.record_limit_bytes(), Console::new(args.run.json));
    let recall = (!args.no_memory).then(|| Recall::open(&file)).flatten();
    let offer =
        models::PageOffer::new(&file, &config, reading.models_arrived()).filter(|_| wants_text && models.is_none());
    let page = args.run.serve_page(&setup, file)?;
    if let Some((page, offer)) = page.as_ref().zip(offer) {
        page.offer_models(offer);
    }
    Run {
        command: "play",
        args: &args.run,
        setup,
        record_limit_bytes,
        stop: &stop,
        console,
        page,
        recall,
        reading,
        real_time: None,
    }
    .play(device)
}

impl Args {
    fn settings(&self, config: &Config) -> Settings {
        let configured = settings::bot(config);
        Settings {
            lock: self.lock_ms.unwrap_or(configured.lock),
            mismatch: self.mismatch.unwrap_or(configured.mismatch),
            boards: self.run.boards,
            dry_run: self.dry_run,
            idle: self.idle_seconds.unwrap_or(configured.idle),
            min_gap: self.min_gap_ms.unwrap_or(configured.min_gap),
            max_mistakes: self.max_mistakes.unwrap_or(configured.max_mistakes),
            duration: self.duration,
            shuffles: self.shuffles.unwrap_or(configured.shuffles),
            max_losses: self.max_losses.unwrap_or(configured.max_losses),
            ..configured
        }
    }
}
