//! Shows a run as it goes: a live board on a terminal, plain lines in a pipe, or JSON.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::ProgressBar;
use log::Level;
use serde_json::Value;

use super::output;
use crate::bot::Event;
use crate::report::live::{Live, progress_bar};
use crate::report::narrate;

/// Without a live board, progress is logged this often.
const PROGRESS_EVERY: Duration = Duration::from_secs(3);

pub struct Console {
    json: bool,
    animated: bool,
    live: Option<Live>,
    /// Shows `live`, and leaves the terminal when dropped.
    bar: Option<ProgressBar>,
    progress_logged: Duration,
}

impl Console {
    pub fn new(json: bool) -> Self {
        let stderr = std::io::stderr();
        let coloured = stderr.is_terminal() && anstream::AutoStream::choice(&stderr) != anstream::ColorChoice::Never;
        // Debug lines come from other threads too, and would tear the board.
        let animated = coloured && !json && log::max_level() == Level::Info;
        Self { json, animated, live: None, bar: None, progress_logged: Duration::ZERO }
    }

    pub fn is_animated(&self) -> bool {
        self.animated
    }

    pub fn show(&mut self, time: Duration, event: &Event) -> anyhow::Result<()> {
        let (mut level, line) = narrate::line(event);
        if matches!(event, Event::Progress { .. }) && !self.animated && time >= self.progress_logged + PROGRESS_EVERY {
            (level, self.progress_logged) = (Level::Info, time);
        }
        let tell = || match event {
            Event::BoardEnd(_) if !self.json => output::print(&line),
            _ => {
                log::log!(level, "{line}");
                Ok(())
            }
        };
        self.bar.as_ref().filter(|_| level <= Level::Info).map_or_else(tell, |bar| bar.suspend(tell))?;
        if self.json {
            output::print(stamped(time, narrate::json(event)))?;
        }
        if self.animated {
            self.live = Live::follow(self.live.take(), time, event);
            let size = terminal_size::terminal_size_of(std::io::stderr());
            let (columns, lines) = size.map_or((80, 24), |(width, height)| (width.0.into(), height.0.into()));
            match &self.live {
                Some(live) => live.show(self.bar.get_or_insert_with(progress_bar), time, columns, lines),
                None => self.bar = None,
            }
        }
        Ok(())
    }

    /// The last word of a run: `record` under `--json`, else `line`.
    pub fn conclude(&mut self, time: Duration, record: Value, line: &str) -> anyhow::Result<()> {
        self.bar = None;
        if self.json { output::print(stamped(time, record)) } else { output::print(line) }
    }
}

fn stamped(time: Duration, mut record: Value) -> Value {
    record["time"] = (time.as_millis() as f64 / 1000.0).into();
    record
}
