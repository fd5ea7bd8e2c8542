//! One long-lived shell on the device, which spares each tap a new connection and a new process.

use std::io;
use std::time::Duration;

use super::link::Link;
use super::stream::{PROMPT, Stream};
use crate::device::DeviceError;

/// Runs one command a line. A bare `sh` would find a terminal on some releases, and prompt and echo.
const LOOP: &str = r#"while read -r line; do eval "$line" </dev/null 2>&1; echo llk-done; done"#;
const DONE: &str = "llk-done";
const MAX_OUTPUT: usize = 1 << 20;

pub struct Shell(Stream);

impl Shell {
    pub fn open(link: &Link) -> Result<Self, DeviceError> {
        link.exec(LOOP).map(Self)
    }

    /// `command` must hold no text from a user or a device, only numbers.
    pub fn send(&mut self, command: &str) -> io::Result<()> {
        self.0.send(&format!("{command}\n"))
    }

    /// What a command that should answer at once prints.
    pub fn run(&mut self, command: &str) -> io::Result<String> {
        self.send(command)?;
        self.output(Duration::ZERO)
    }

    /// What the oldest unanswered command printed. `takes` is how long it is meant to run.
    pub fn output(&mut self, takes: Duration) -> io::Result<String> {
        self.0.allow(PROMPT + takes);
        let mut output = String::new();
        while output.len() < MAX_OUTPUT {
            let line = self.0.line()?;
            if let Some(unended) = line.strip_suffix(DONE) {
                return Ok(output + unended);
            }
            output += &line;
            output.push('\n');
        }
        Err(io::Error::other("endless output"))
    }
}
