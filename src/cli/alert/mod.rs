//! Decides when to call a person who is not looking: llk has stopped, or has no way on without them.

mod signal;

use std::thread::JoinHandle;
use std::time::Duration;

use serde_json::json;

use self::signal::Call;
pub use self::signal::Signal;
use crate::bot::{BoardResult, Cause, Command, Event, Host};
use crate::report::ending::Conclusion;
use crate::report::narrate::json_name;
use crate::words::{Phrase, Worded, phrase};

/// Most adverts, reshuffles and banners are over by then, and need no one.
const PATIENCE: Duration = Duration::from_secs(12);

pub struct Alert {
    signals: Vec<Signal>,
    need: Option<Need>,
    /// Whether a person has been called since the last move. One call is enough, however many waits follow it.
    has_called: bool,
    cleared: u32,
    /// The user's programs that may still be running.
    programs: Vec<JoinHandle<()>>,
}

/// A wait that only a person can end.
struct Need {
    since: Duration,
    cause: String,
    reason: Phrase,
}

impl Alert {
    pub fn new(signals: Vec<Signal>) -> Self {
        // `osascript` succeeds even where its notice is dropped.
        if cfg!(target_os = "macos") && signals.contains(&Signal::Desktop) {
            log::info!("{}", phrase!("macos-notices"));
        }
        Self { signals, need: None, has_called: false, cleared: 0, programs: Vec::new() }
    }

    pub fn stopped(&mut self, time: Duration, conclusion: &Conclusion) {
        self.call(time, "stopped", conclusion.name.into(), conclusion.reason.clone(), phrase!("alert-stopped"));
    }

    fn call(&mut self, time: Duration, event: &str, cause: String, reason: Phrase, headline: Phrase) {
        let facts = json!({
            "event": event, "cause": cause, "reason": reason.english(),
            "message": headline.clone().above(reason).to_string(), "cleared": self.cleared, "time": time.as_secs(),
        });
        let call = Call { headline, facts };
        self.programs.retain(|program| !program.is_finished());
        self.programs.extend(self.signals.iter().filter_map(|signal| signal.give(&call)));
    }

    fn needs(&mut self, time: Duration, cause: String, reason: Phrase) {
        let since = self.need.as_ref().map_or(time, |need| need.since);
        self.need = Some(Need { since, cause, reason });
    }
}

/// A program that sends a message gets its time, even if llk has nothing else left to do.
impl Drop for Alert {
    fn drop(&mut self) {
        self.programs.drain(..).for_each(|program| _ = program.join());
    }
}

impl Host for Alert {
    fn report(&mut self, time: Duration, event: &Event) {
        match event {
            Event::Waiting(wait) if wait.needs_person && wait.cause != Cause::Paused => {
                self.needs(time, json_name(wait.cause), wait.phrase());
            }
            Event::LinkLost { reason } => self.needs(time, "link-lost".into(), reason.phrase()),
            Event::Tap { .. } => (self.need, self.has_called) = (None, false),
            Event::Waiting(_) | Event::Button(_) | Event::BackKey | Event::Revived { .. } | Event::LinkRestored => {
                self.need = None;
            }
            Event::BoardEnd(board) if board.result == BoardResult::Won => self.cleared += 1,
            _ => {}
        }
    }

    fn command(&mut self, time: Duration) -> Option<Command> {
        if let Some(need) = self.need.take_if(|need| time >= need.since + PATIENCE && !self.has_called) {
            self.has_called = true;
            self.call(time, "waiting", need.cause, need.reason, phrase!("alert-waiting"));
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::Wait;

    fn waiting(cause: Cause, needs_person: bool) -> Event {
        Event::Waiting(Wait { cause, tiles_left: None, detail: None, needs_person })
    }

    /// The seconds, of the first hundred, at which a person is called.
    fn calls(events: &[(u64, Event)]) -> Vec<u64> {
        let mut alert = Alert::new(Vec::new());
        let is_called = |&second: &u64| {
            let time = Duration::from_secs(second);
            events.iter().filter(|(at, _)| *at == second).for_each(|(_, event)| alert.report(time, event));
            let had_need = alert.need.is_some();
            alert.command(time);
            had_need && alert.need.is_none()
        };
        (0..100).filter(is_called).collect()
    }

    #[test]
    fn a_person_is_called_once_for_a_long_wait_that_needs_them() {
        let (stuck, tap) = (|| waiting(Cause::NoBoard, true), || Event::Tap { row: 0, col: 0 });
        assert_eq!(calls(&[(5, stuck()), (15, waiting(Cause::Covered, true))]), [17]);
        assert_eq!(calls(&[(5, stuck()), (20, Event::BackKey), (30, stuck())]), [17]);
        assert_eq!(calls(&[(5, stuck()), (20, tap()), (30, stuck())]), [17, 42]);
        assert!(calls(&[(5, stuck()), (9, tap())]).is_empty());
        assert!(calls(&[(5, stuck()), (9, waiting(Cause::Paused, true))]).is_empty());
        assert!(calls(&[(5, waiting(Cause::NoBoard, false))]).is_empty());
    }
}
