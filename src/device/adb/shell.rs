//! One long-lived shell on the device, which spares each tap a new connection and a new process.

use std::io;
use std::time::Duration;

use super::link::Link;
use super::stream::{PROMPT, Stream};
use crate::device::DeviceError;
use crate::words::phrase;

/// Runs one command a line. A bare `sh` would find a terminal on some releases, and prompt and echo.
const LOOP: &str = r#"while read -r line; do eval "$line" </dev/null 2>&1; echo llk-done; done"#;
const DONE: &str = "llk-done";
const MAX_OUTPUT: usize = 1 << 20;

pub struct Shell(Stream);

impl Shell {
    pub fn open(link: &Link) -> Result<Self, DeviceError> {
        link.exec(LOOP).map(Self)
    }

    /// Text from a user or a device must be [`quoted`] in `command`.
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
        Err(io::Error::other(phrase!("adb-endless-output")))
    }
}

/// `text` as one word that the shell takes literally. A line break would end the command, so it becomes a space.
pub fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''").replace(char::is_control, " "))
}

/// Whether a line is one that some emulators print ahead of any command's output.
pub fn is_noise(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with("WARNING: linker") || line.starts_with("long long=")
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn quoted_text_stays_text() {
        for text in ["org.game/.Main$Inner", "a'; echo b; '", "`echo a` \"$(echo b)\" \\ *", ""] {
            let output = Command::new("sh").arg("-c").arg(format!("printf %s {}", quoted(text))).output().unwrap();
            assert_eq!(output.stdout, text.as_bytes());
        }
        assert_eq!(quoted("a\necho b"), "'a echo b'");
    }
}
