//! Tells a person who is not looking that llk has stopped, or is waiting for them.

use std::io::Write;
use std::process::{Command as Program, Stdio};
use std::time::Duration;

use crate::bot::{Cause, Command, Event, Host};

/// Most adverts, reshuffles and banners are over by then, and need no one.
const PATIENCE: Duration = Duration::from_secs(12);

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Signal {
    Bell,
    Desktop,
}

pub struct Alert {
    signals: Vec<Signal>,
    wait: Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wait {
    None,
    Since(Duration),
    Told,
}

impl Alert {
    pub fn new(signals: Vec<Signal>) -> Self {
        Self { signals, wait: Wait::None }
    }

    pub fn stopped(&self) {
        self.raise("llk has stopped.");
    }

    /// The text is never a user's or a device's, as it becomes part of a script.
    fn raise(&self, text: &'static str) {
        for signal in &self.signals {
            let result = match signal {
                Signal::Bell => std::io::stderr().write_all(b"\x07"),
                Signal::Desktop => {
                    notifier(text).stdin(Stdio::null()).stdout(Stdio::null()).spawn().map(|mut child| {
                        std::thread::spawn(move || child.wait());
                    })
                }
            };
            if let Err(error) = result {
                let program = notifier(text).get_program().display().to_string();
                log::warn!("cannot show a notice: {error}; it needs {program}, or use --notify bell");
            }
        }
    }
}

impl Host for Alert {
    fn report(&mut self, time: Duration, event: &Event) {
        self.wait = match (event, self.wait) {
            (Event::Waiting(wait), _) if wait.cause == Cause::Paused => Wait::None,
            (Event::Tap { .. } | Event::Button { .. } | Event::LinkRestored, _) => Wait::None,
            (Event::Waiting { .. } | Event::LinkLost { .. }, Wait::None) => Wait::Since(time),
            (_, wait) => wait,
        };
    }

    fn command(&mut self, time: Duration) -> Option<Command> {
        if matches!(self.wait, Wait::Since(start) if time >= start + PATIENCE) {
            self.wait = Wait::Told;
            self.raise("llk is waiting for you.");
        }
        None
    }
}

/// Each system's own way to show a notice.
fn notifier(text: &'static str) -> Program {
    let (name, arguments) = if cfg!(target_os = "macos") {
        ("osascript", ["-e".into(), format!("display notification \"{text}\" with title \"llk\"")])
    } else if cfg!(windows) {
        let script = format!(
            "Add-Type -AssemblyName System.Windows.Forms, System.Drawing; \
             $icon = New-Object System.Windows.Forms.NotifyIcon; $icon.Icon = [Drawing.SystemIcons]::Information; \
             $icon.Visible = $true; $icon.ShowBalloonTip(8000, 'llk', '{text}', 'Info'); sleep 8; $icon.Dispose()"
        );
        ("powershell", ["-Command".into(), script])
    } else {
        ("notify-send", ["llk".into(), text.to_owned()])
    };
    let mut program = Program::new(name);
    program.args(arguments);
    program
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_wait_that_is_no_pause_is_told() {
        let waiting =
            |cause| Event::Waiting(crate::bot::Wait { cause, tiles_left: None, detail: None, needs_person: true });
        let after = |events: &[(u64, Event)], now: u64| {
            let mut alert = Alert::new(Vec::new());
            events.iter().for_each(|(time, event)| alert.report(Duration::from_secs(*time), event));
            alert.command(Duration::from_secs(now));
            alert.wait == Wait::Told
        };
        assert!(after(&[(5, waiting(Cause::NoBoard)), (15, waiting(Cause::Covered))], 17));
        assert!(!after(&[(5, waiting(Cause::NoBoard))], 16));
        assert!(!after(&[(5, waiting(Cause::NoBoard)), (9, Event::Tap { row: 0, col: 0 })], 60));
        assert!(!after(&[(5, waiting(Cause::NoBoard)), (9, waiting(Cause::Paused))], 60));
    }
}
