//! What `play` and `demo` share: running the bot on a device, recording it, and saying how it ended.

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use serde_json::json;

use super::alert::{Alert, Signal};
use super::console::Console;
use super::hosts::{Hosts, RealTime};
use super::memory::Recall;
use super::setup::Setup;
use super::transcript::Transcribed;
use super::{Status, evidence};
use crate::bot::{self, Ending, Event, Outcome};
use crate::config::value;
use crate::device::{Device, Recorder};
use crate::plan;
use crate::report::narrate::{self, counted};
use crate::watch::{Keeper, Server};

#[derive(clap::Args)]
pub struct RunArgs {
    /// Stop after clearing this many boards
    #[arg(long, value_name = "N", value_parser = board_count)]
    pub boards: Option<u32>,

    /// Serve a page to watch and teach on, and print its address
    #[arg(long)]
    pub watch: bool,

    /// Signal when llk stops or waits for you
    #[arg(long, value_name = "HOW", value_delimiter = ',', ignore_case = true)]
    notify: Vec<Signal>,

    /// Print one JSON event a line
    #[arg(long)]
    pub json: bool,

    /// Keep frames, taps and decisions in this folder, for `llk replay`
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
}

impl RunArgs {
    /// Starts the page's server if `--watch` asks for it.
    pub fn serve_page(&self, setup: &Setup, keeper: impl Keeper + 'static) -> anyhow::Result<Option<Server>> {
        if !self.watch {
            return Ok(None);
        }
        let server =
            Server::start(setup.settings.matching.unwrap_or_default(), setup.buttons.clone(), Box::new(keeper))
                .context("cannot serve the page on 127.0.0.1")?;
        // Not through the log, since the page is of no use without its address even under --quiet.
        std::io::stderr().write_all(format!("Watch at {}\n", server.address()).as_bytes())?;
        Ok(Some(server))
    }
}

fn board_count(text: &str) -> value::Parsed<u32> {
    value::whole(text, 1..=1_000_000).map(|count| count as u32)
}

pub struct Run<'a> {
    pub args: &'a RunArgs,
    pub setup: Setup,
    pub record_limit_bytes: u64,
    pub stop: &'a AtomicBool,
    pub console: Console,
    /// Serves the page, if one is wanted.
    pub page: Option<Server>,
    pub recall: Option<Recall>,
    pub real_time: Option<RealTime>,
}

impl Run<'_> {
    pub fn play(mut self, device: impl Device) -> anyhow::Result<Status> {
        let mut alert = Alert::new(self.args.notify.clone());
        let (outcome, time) = self.play_on(device, &mut alert)?;
        if let Some(recall) = &self.recall {
            recall.keep(&outcome);
        }
        if outcome.ending != Ending::Interrupted {
            alert.stopped();
        }
        self.conclude(&outcome, time)
    }

    /// Also gives the device's last time. The device is dropped, which cleans it up, before the ending is told.
    fn play_on(&mut self, mut device: impl Device, alert: &mut Alert) -> anyhow::Result<(Outcome, Duration)> {
        let mut broken_output = None;
        let mut show = |time: Duration, event: &Event| {
            if let Err(error) = self.console.show(time, event) {
                self.stop.store(true, Ordering::SeqCst);
                broken_output.get_or_insert(error);
            }
        };
        let mut hosts = Hosts::default().with(self.real_time.as_mut()).with(Some(&mut show));
        hosts = hosts.with(self.recall.as_mut()).with(self.page.as_mut()).with(Some(alert));
        let (settings, buttons) = (&self.setup.settings, self.setup.buttons.clone());
        let ended = if let Some(folder) = &self.args.record {
            let mut recorder = Recorder::create(device, folder, self.setup.to_json()?, self.record_limit_bytes)?;
            let mut host = Transcribed::new(&mut hosts, recorder.notes());
            (bot::play(&mut recorder, settings, buttons, self.stop, &mut host), recorder.now())
        } else {
            (bot::play(&mut device, settings, buttons, self.stop, &mut hosts), device.now())
        };
        broken_output.map_or(Ok(ended), Err)
    }

    fn conclude(&mut self, outcome: &Outcome, time: Duration) -> anyhow::Result<Status> {
        let (status, ending, problem) = self.judge(outcome);
        if let Some(page) = &self.page {
            page.conclude(ending, problem.clone());
        }
        let frames = match outcome.ending {
            Ending::NoBoard { .. } | Ending::Stuck(_) | Ending::Losses(_) | Ending::Device(_) => {
                evidence::save(&outcome.snapshots)
            }
            _ => None,
        };
        let (cleared, taps) = (outcome.cleared, outcome.taps);
        let record = json!({
            "event": "end", "ending": ending, "cleared": cleared, "taps": taps,
            "status": status as u8, "reason": problem, "frames": frames.as_ref().map(|folder| folder.to_string_lossy()),
        });
        let line = match (&outcome.ending, outcome.snapshots.last().and_then(|snapshot| snapshot.belief.as_ref())) {
            (Ending::Planned(_), Some(belief)) => {
                let board = crate::report::board::render(&belief.board, &[]);
                format!("{board}Dry run: planned {}, tapped nothing.", counted(belief.moves.len(), "move"))
            }
            _ => format!(
                "Cleared {} in {:.1} s with {}.",
                counted(cleared, "board"),
                time.as_secs_f64(),
                counted(taps, "tap")
            ),
        };
        self.console.conclude(time, record, &line)?;
        let whereabouts =
            frames.map(|folder| format!("\nThe last frames are in {}", folder.display())).unwrap_or_default();
        match problem {
            Some(problem) if status == Status::Done => log::info!("{problem}{whereabouts}"),
            Some(problem) => return Err(status.error(problem + &whereabouts)),
            None => {}
        }
        Ok(status)
    }

    /// The exit status, the ending's name, and what went wrong.
    fn judge(&self, outcome: &Outcome) -> (Status, &'static str, Option<String>) {
        match &outcome.ending {
            Ending::Done => (Status::Done, "done", None),
            Ending::Planned(plan::Outcome::Cleared) => (Status::Done, "dry-run", None),
            Ending::Planned(_) => (Status::NotCleared, "dry-run", None),
            Ending::Interrupted => (Status::Interrupted, "interrupted", None),
            Ending::Device(error) => (Status::Failure, "device", Some(error.to_string())),
            Ending::TimeUp => (Status::Done, "time-up", None),
            Ending::Losses(count) => {
                let problem =
                    format!("{count} levels in a row were lost, which may cost lives; --max-losses allows more");
                (Status::NotCleared, "losses", Some(problem))
            }
            Ending::Stuck(why) => (Status::NotCleared, "stuck", Some(format!("stuck: {}", narrate::stuck(why)))),
            Ending::NoBoard { wait, seen } => {
                let seen = seen.clone().filter(|_| wait.detail.is_none()).unwrap_or_else(|| narrate::reason(wait));
                let satisfied = outcome.cleared > 0 && self.setup.settings.boards.is_none();
                let advice = if outcome.taps > 0 {
                    "If the game waits for a button, `llk teach` or `llk play --watch` can teach it."
                } else {
                    "Open a level. If one is open, `llk calibrate` shows what llk sees, and takes a grid by hand."
                };
                let problem =
                    format!("no board to play for {} s: {seen}\n{advice}", self.setup.settings.idle.as_secs());
                (if satisfied { Status::Done } else { Status::NoBoard }, "no-board", Some(problem))
            }
        }
    }
}
