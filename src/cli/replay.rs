//! `llk replay`

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Context;
use serde_json::Value;

use super::hosts::Hosts;
use super::setup::Setup;
use super::transcript::Prompter;
use super::{Status, evidence, interrupt, output};
use crate::bot::{self, Ending, Event};
use crate::device::Replay;
use crate::device::recording::Stop;
use crate::game::text::escaped;
use crate::report::ending::Conclusion;
use crate::report::narrate;
use crate::words::phrase;

const EXAMPLES: &str = "\
Examples:
  llk play --record report
  llk replay report

The exit status is 0 if the bot taps just as it did then, and 1 if not.";

/// Run the bot over a recording, and say where it now decides otherwise
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder written by `llk play --record`
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut replay = Replay::open(&args.folder)?;
    let damaged =
        || format!("the settings or commands in {} are damaged; copy or record it again", args.folder.display());
    let Setup { settings, buttons } = Setup::from_json(replay.settings()).with_context(damaged)?;
    let mut prompter = Prompter::new(replay.commands()).with_context(damaged)?;
    let (stop, mut decisions) = (interrupt::watch()?, Vec::new());
    let mut listen = |time: Duration, event: &Event| {
        let (level, line) = narrate::line(event);
        log::log!(level, "{line}");
        decisions.push((time, narrate::json(event)));
    };
    let mut hosts = Hosts::default().with(Some(&mut listen)).with(Some(&mut prompter));
    let outcome = bot::play(&mut replay, &settings, buttons, &stop, &mut hosts);
    let taps = replay.taps_repeated();
    match replay.verdict() {
        _ if stop.load(Ordering::SeqCst) => Ok(Status::Interrupted),
        Stop::Damaged(problem) => Err(Status::Failure.error(problem)),
        Stop::Ended => {
            if matches!(outcome.ending, Ending::Stuck(_) | Ending::NoBoard { .. }) {
                let reason = Conclusion::of(&outcome.ending, outcome.taps, &settings).reason;
                log::info!("{}", phrase!("stopped", reason = reason));
            }
            output::print(phrase!("replay-same", taps = taps))?;
            Ok(Status::Done)
        }
        Stop::Diverged(divergence) => {
            let mut report =
                format!("{}\n", phrase!("replay-differs", taps = taps, difference = divergence.to_string()));
            report += &first_difference(replay.decisions(), &decisions).unwrap_or_default();
            if let Some(folder) = evidence::save(&outcome.snapshots) {
                report += &phrase!("replay-frames", folder = escaped(folder.display())).to_string();
            }
            output::print(report)?;
            Ok(Status::Failure)
        }
    }
}

/// Taps follow from readings and plans, so the cause often lies before the tap that differs.
fn first_difference(recorded: &[(Duration, Value)], now: &[(Duration, Value)]) -> Option<String> {
    let ((time, then), (_, now)) = recorded.iter().zip(now).find(|(then, now)| then.1 != now.1)?;
    Some(format!("The first decision that differs, at {:.2} s:\n  then: {then}\n  now:  {now}\n", time.as_secs_f64()))
}
