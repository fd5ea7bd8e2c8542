//! Results go to stdout and logs to stderr. Colour is dropped in a pipe and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use clap::error::{ContextKind, ContextValue};
use log::{Level, LevelFilter};

use crate::config::value;
use crate::game::text::escaped;
use crate::words::{Language, phrase};

/// Whoever read the results has left, which ends llk quietly.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub struct ClosedPipe;

/// Prints a result and ends the line. Unlike `println!`, it does not panic on a closed pipe.
pub fn print(result: impl Display) -> anyhow::Result<()> {
    let text = result.to_string();
    let text = text.strip_suffix('\n').unwrap_or(&text).to_owned() + "\n";
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        written => written.context("cannot write the results"),
    }
}

/// clap quotes the argument that it refuses, which may be a file name.
pub fn escape_arguments(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand] {
        if let Some(ContextValue::String(typed)) = error.get(kind) {
            error.insert(kind, ContextValue::String(escaped(typed)));
        }
    }
    error
}

/// The one that `LLK_LANG` names, as a locale or as `--lang` would, else the system's.
pub fn usual_language() -> Language {
    let named = std::env::var("LLK_LANG").ok().filter(|locale| !locale.is_empty());
    named
        .or_else(sys_locale::get_locale)
        .map_or_else(Language::default, |name| value::word(&name).unwrap_or(Language::of_locale(&name)))
}

pub fn start_logging(verbose: u8, quiet: bool) {
    let level = match verbose {
        _ if quiet => LevelFilter::Error,
        0 => LevelFilter::Info,
        1 => LevelFilter::Debug,
        _ => LevelFilter::Trace,
    };
    let start = std::time::Instant::now();
    let mut logger = env_logger::Builder::new();
    logger.filter_module("llk", level).format(move |out, record| {
        if verbose > 0 {
            write!(out, "{:8.3} ", start.elapsed().as_secs_f64())?;
        }
        let style = out.default_level_style(record.level());
        match record.level() {
            Level::Error => write!(out, "{style}{}{style:#} ", phrase!("error"))?,
            Level::Warn => write!(out, "{style}{}{style:#} ", phrase!("warning"))?,
            _ => {}
        }
        // Messages quote file names, config values and a device's answers.
        record.args().to_string().split('\n').try_for_each(|line| writeln!(out, "{}", escaped(line)))
    });
    logger.init();
}
