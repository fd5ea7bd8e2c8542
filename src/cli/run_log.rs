//! `llk log`, and the log that each run keeps.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::{Status, home, output};
use crate::bot::{Event, Host};
use crate::config::value;
use crate::game::text::escaped;
use crate::history::{Chronicle, Log, Logbook, Note, Writer};
use crate::report::ending::Conclusion;
use crate::report::history::{self, to_json};
use crate::words::phrase;

const EXAMPLES: &str = "\
Examples:
  llk log           The last run, below a list of the earlier ones
  llk log 2         The run before it
  llk log --json

The last 30 runs are kept. A run that is still going on can be shown too.";

/// Show what happened in the last run, and list earlier ones
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The run's number in the list; 1 is the latest
    #[arg(value_name = "N", value_parser = |text: &str| value::whole(text, 1..=1_000_000))]
    run: Option<u64>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn logbook() -> anyhow::Result<Logbook> {
    Ok(Logbook(home::state_folder().context(phrase!("log-no-home"))?.join("logs")))
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let logbook = logbook()?;
    let folders = logbook.runs().context(phrase!("log-unreadable", folder = logbook.0.display()))?;
    let read = |folder: &PathBuf| Log::read(folder).context(phrase!("log-unreadable", folder = folder.display()));
    let number = args.run.unwrap_or(1) as usize;
    let shown = match folders.get(number - 1) {
        Some(folder) => read(folder)?,
        None if args.run.is_some() => {
            return Err(Status::Usage.error(phrase!("log-no-such-run", count = folders.len())));
        }
        None if args.json => return output::print(json!({ "run": null, "earlier": [] })).map(|()| Status::Done),
        None => {
            return output::print(phrase!("log-none", folder = escaped(logbook.0.display()))).map(|()| Status::Done);
        }
    };
    let earlier = (1..)
        .zip(&folders)
        .skip(number)
        .filter_map(|(number, folder)| Some((number, read(folder).inspect_err(|error| log::warn!("{error:#}")).ok()?)));
    if args.json {
        let earlier: Value = earlier.map(|(number, log)| history::summary_json(number, &log)).collect();
        output::print(json!({ "run": to_json(number, &shown), "earlier": earlier }))?;
    } else {
        let zone = TimeZone::system();
        // Oldest first, so that the end of the shown run is the last thing on the screen.
        let mut lines: Vec<_> = earlier.map(|(number, log)| history::summary(number, &log, &zone)).collect();
        if !lines.is_empty() {
            lines.push(phrase!("log-earlier").to_string());
            lines.reverse();
            lines.push(String::new());
        }
        lines.extend(history::lines(number, &shown, &zone));
        output::print(lines.iter().map(|line| escaped(line) + "\n").collect::<String>())?;
    }
    Ok(Status::Done)
}

/// Keeps the log of a run. Whatever goes wrong with it is a warning, as llk plays without it too.
pub struct RunLog {
    chronicle: Chronicle,
    writer: Option<Writer>,
    /// A full disk may get room again, so later entries are still tried.
    has_warned: bool,
}

impl RunLog {
    pub fn begin(command: &str) -> Self {
        let writer = logbook().and_then(|logbook| logbook.begin(command).context(escaped(logbook.0.display())));
        let writer = writer.inspect_err(|error| warn(format!("{error:#}"))).ok();
        Self { chronicle: Chronicle::default(), writer, has_warned: false }
    }

    pub fn conclude(&mut self, time: Duration, conclusion: &Conclusion) {
        let notes = self.chronicle.conclude(time, conclusion);
        self.write(&notes);
    }

    fn write(&mut self, notes: &[Note]) {
        let Some(writer) = &mut self.writer else { return };
        if let Err(error) = notes.iter().try_for_each(|note| writer.add(note))
            && !std::mem::replace(&mut self.has_warned, true)
        {
            warn(format!("{}: {error}", writer.folder().display()));
        }
    }
}

impl Host for RunLog {
    fn report(&mut self, time: Duration, event: &Event) {
        let notes = self.chronicle.follow(time, event);
        self.write(&notes);
    }
}

fn warn(cause: String) {
    log::warn!("{}", phrase!("log-not-kept", cause = cause));
}
