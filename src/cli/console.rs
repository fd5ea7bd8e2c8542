//! Shows a run as it goes: a live board on a terminal, plain lines in a pipe, or JSON.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::ProgressBar;
use log::Level;
use serde_json::Value;

use super::output;
use crate::bot::{Command, Event, Host, Lesson, Profile};
use crate::report::live::{Live, progress_bar};
use crate::report::narrate;
use crate::words::{Worded, phrase};

/// Without a live board, progress is logged this often.
const PROGRESS_EVERY: Duration = Duration::from_secs(3);

pub struct Console {
    json: bool,
    /// `None` where the board is not drawn.
    live: Option<Live>,
    /// Shows `live`, and leaves the terminal when dropped.
    bar: Option<ProgressBar>,
    progress_logged: Duration,
    /// What was said to be remembered, and still holds.
    remembered: Vec<Lesson>,
}

impl Console {
    pub fn new(json: bool) -> Self {
        let stderr = std::io::stderr();
        let coloured = stderr.is_terminal() && anstream::AutoStream::choice(&stderr) != anstream::ColorChoice::Never;
        // Debug lines come from other threads too, and would tear the board.
        let live = (coloured && !json && log::max_level() == Level::Info).then(Live::default);
        Self { json, live, bar: None, progress_logged: Duration::ZERO, remembered: Vec::new() }
    }

    pub fn is_animated(&self) -> bool {
        self.live.is_some()
    }

    /// The last word of a run: `record` under `--json`, else `line`.
    pub fn conclude(&mut self, time: Duration, record: Value, line: &str) -> anyhow::Result<()> {
        self.bar = None;
        if self.json { output::print(stamped(time, record)) } else { output::print(line) }
    }

    fn show(&mut self, time: Duration, event: &Event) -> anyhow::Result<()> {
        if event.is_public() {
            self.tell(time, event)?;
        }
        let Some(live) = &mut self.live else { return Ok(()) };
        live.follow(time, event);
        if !live.has_board() {
            self.bar = None;
        } else if matches!(event, Event::Seen(_)) {
            let size = terminal_size::terminal_size_of(std::io::stderr());
            let (columns, lines) = size.map_or((80, 24), |(width, height)| (width.0.into(), height.0.into()));
            live.show(self.bar.get_or_insert_with(progress_bar), columns, lines);
        }
        Ok(())
    }

    fn tell(&mut self, time: Duration, event: &Event) -> anyhow::Result<()> {
        let (usual, line) = narrate::line(event);
        let level = match *event {
            Event::Progress { .. } if !self.is_animated() && time >= self.progress_logged + PROGRESS_EVERY => {
                self.progress_logged = time;
                Level::Info
            }
            Event::Learnt(lesson) if self.remembered.iter().any(|old| old.is_as_good_as(lesson)) => Level::Debug,
            Event::Learnt(lesson) => {
                self.remembered.retain(|old| !old.is_replaced_by(lesson));
                usual
            }
            _ => usual,
        };
        if matches!(event, Event::BoardEnd(_)) && !self.json {
            return self.above_board(|| output::print(&line));
        }
        if log::log_enabled!(level) {
            self.above_board(|| log::log!(level, "{line}"));
        }
        if self.json { output::print(stamped(time, narrate::json(event))) } else { Ok(()) }
    }

    fn recall(&mut self, profile: &Profile) {
        self.remembered = profile.lessons();
        self.above_board(|| log::info!("{}", phrase!("remembered", lessons = profile.phrase())));
    }

    fn above_board<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

fn stamped(time: Duration, mut record: Value) -> Value {
    record["time"] = (time.as_millis() as f64 / 1000.0).into();
    record
}

/// A host, with what passes between it and the bot shown on the console. If that fails, it sets `stop`.
pub struct Narrated<'a> {
    pub host: &'a mut dyn Host,
    pub console: &'a mut Console,
    pub stop: &'a AtomicBool,
    pub failure: Option<anyhow::Error>,
}

impl Host for Narrated<'_> {
    fn report(&mut self, time: Duration, event: &Event) {
        self.host.report(time, event);
        if let Err(error) = self.console.show(time, event) {
            self.stop.store(true, Ordering::SeqCst);
            self.failure.get_or_insert(error);
        }
    }

    fn command(&mut self, time: Duration) -> Option<Command> {
        let command = self.host.command(time);
        if let Some(Command::Recall(profile)) = &command {
            self.console.recall(profile);
        }
        command
    }
}
