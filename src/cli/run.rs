//! What `play` and `demo` share: running the bot on a device, recording it, and saying how it ended.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Context;
use serde_json::json;

use super::alert::{Alert, Signal};
use super::console::{Console, Narrated};
use super::hosts::{Hosts, RealTime};
use super::memory::Recall;
use super::reading::Reading;
use super::run_log::RunLog;
use super::setup::Setup;
use super::transcript::Transcribed;
use super::{Status, evidence};
use crate::bot::{self, Cause, Ending, Outcome, Stuck};
use crate::config::value;
use crate::device::{Device, Recorder};
use crate::plan;
use crate::report::ending::Conclusion;
use crate::report::{board, narrate};
use crate::watch::{Keeper, Server};
use crate::words::phrase;

#[derive(clap::Args)]
pub struct RunArgs {
    /// Stop after clearing this many boards
    #[arg(long, value_name = "N", value_parser = board_count)]
    pub boards: Option<u32>,

    /// Serve a page to watch and teach on, and print its address
    #[arg(long)]
    pub watch: bool,

    /// Call you when llk stops or needs you: bell, desktop, or run:FILE for a program of yours
    #[arg(long, value_name = "HOW", value_delimiter = ',', value_parser = Signal::parse)]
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
        let server = Server::start(&setup.settings, setup.buttons.clone(), Arc::new(keeper))
            .context("cannot serve the page on 127.0.0.1")?;
        // Not through the log, since the page is of no use without its address even under --quiet.
        std::io::stderr().write_all(format!("{}\n", phrase!("watch-at", address = server.address())).as_bytes())?;
        Ok(Some(server))
    }
}

fn board_count(text: &str) -> value::Parsed<u32> {
    value::whole(text, 1..=1_000_000).map(|count| count as u32)
}

pub struct Run<'a> {
    /// What the log calls it.
    pub command: &'static str,
    pub args: &'a RunArgs,
    pub setup: Setup,
    pub record_limit_bytes: u64,
    pub stop: &'a AtomicBool,
    pub console: Console,
    /// Serves the page, if one is wanted.
    pub page: Option<Server>,
    pub recall: Option<Recall>,
    pub reading: Reading,
    pub real_time: Option<RealTime>,
}

impl Run<'_> {
    pub fn play(mut self, device: impl Device) -> anyhow::Result<Status> {
        let (mut log, mut alert) = (RunLog::begin(self.command), Alert::new(self.args.notify.clone()));
        let (outcome, time) = self.play_on(device, &mut log, &mut alert);
        let conclusion = match &outcome {
            Ok(outcome) => Conclusion::of(&outcome.ending, outcome.taps, &self.setup.settings),
            Err(error) => Conclusion::failed(format!("{error:#}")),
        };
        log.conclude(time, &conclusion);
        if let Some((recall, outcome)) = self.recall.as_ref().zip(outcome.as_ref().ok()) {
            recall.keep(outcome);
        }
        if !outcome.as_ref().is_ok_and(|outcome| outcome.ending == Ending::Interrupted) {
            alert.stopped(time, &conclusion);
        }
        if let Some(page) = &self.page {
            page.conclude(&conclusion);
        }
        self.conclude(&outcome?, time, conclusion)
    }

    /// Also gives the device's last time. The device is dropped, which cleans it up, before the ending is told.
    fn play_on(
        &mut self,
        mut device: impl Device,
        log: &mut RunLog,
        alert: &mut Alert,
    ) -> (anyhow::Result<Outcome>, Duration) {
        let mut hosts = Hosts::default().with(self.real_time.as_mut()).with(Some(log));
        hosts =
            hosts.with(self.recall.as_mut()).with(self.page.as_mut()).with(Some(alert)).with(Some(&mut self.reading));
        let mut host = Narrated { host: &mut hosts, console: &mut self.console, stop: self.stop, failure: None };
        let (settings, buttons) = (&self.setup.settings, self.setup.buttons.clone());
        let (outcome, time) = if let Some(folder) = &self.args.record {
            let create = |setup| anyhow::Ok(Recorder::create(device, folder, setup, self.record_limit_bytes)?);
            let mut recorder = match self.setup.to_json().and_then(create) {
                Ok(recorder) => recorder,
                Err(error) => return (Err(error), Duration::ZERO),
            };
            let mut host = Transcribed::new(&mut host, recorder.notes());
            (bot::play(&mut recorder, settings, buttons, self.stop, &mut host), recorder.now())
        } else {
            (bot::play(&mut device, settings, buttons, self.stop, &mut host), device.now())
        };
        (host.failure.map_or(Ok(outcome), Err), time)
    }

    fn conclude(&mut self, outcome: &Outcome, time: Duration, conclusion: Conclusion) -> anyhow::Result<Status> {
        let status = self.status(outcome);
        let problem = conclusion.went_wrong.then_some(conclusion.reason);
        let frames = problem.as_ref().and_then(|_| evidence::save(&outcome.snapshots));
        let record = json!({
            "event": "end", "ending": conclusion.name, "cleared": outcome.cleared, "taps": outcome.taps,
            "status": status as u8, "reason": problem.as_ref().map(|problem| problem.english()),
            "frames": frames.as_ref().map(|folder| folder.to_string_lossy()),
        });
        self.console.conclude(time, record, &summary(outcome, time))?;
        let Some(mut problem) = problem else { return Ok(status) };
        if let Some(folder) = frames {
            problem = problem.above(phrase!("frames-saved", folder = folder.display()));
        }
        if status != Status::Done {
            return Err(status.error(problem));
        }
        log::info!("{problem}");
        Ok(status)
    }

    fn status(&self, outcome: &Outcome) -> Status {
        let has_enough = outcome.cleared > 0 && self.setup.settings.boards.is_none();
        match outcome.ending {
            Ending::Done | Ending::TimeUp | Ending::Planned(plan::Outcome::Cleared) => Status::Done,
            Ending::NoBoard { .. } if has_enough => Status::Done,
            Ending::NoBoard { .. } => Status::NoBoard,
            Ending::Stuck(Stuck::HeldUp(ref wait)) if wait.cause == Cause::Frozen => Status::Failure,
            Ending::Planned(_) | Ending::Losses(_) | Ending::Stuck(_) => Status::NotCleared,
            Ending::Interrupted => Status::Interrupted,
            Ending::Device(_) => Status::Failure,
        }
    }
}

fn summary(outcome: &Outcome, time: Duration) -> String {
    match (&outcome.ending, outcome.snapshots.last().and_then(|snapshot| snapshot.belief.as_ref())) {
        (Ending::Planned(_), Some(belief)) => {
            format!("{}{}", board::render(&belief.board, &[]), phrase!("dry-run-summary", moves = belief.moves.len()))
        }
        _ => {
            let time = narrate::duration(time.as_secs_f64());
            phrase!("run-summary", boards = outcome.cleared, time = time, taps = outcome.taps).to_string()
        }
    }
}
