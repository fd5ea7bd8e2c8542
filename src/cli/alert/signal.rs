//! The ways in which a person can be called.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::config::value::{self, BadValue, Parsed};
use crate::game::text::escaped;
use crate::words::{Phrase, phrase};

/// A user's program is ended after this long, so that it cannot keep llk from ending.
const PROGRAM_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    Bell,
    Desktop,
    Program(PathBuf),
}

pub struct Call {
    /// One of llk's own sentences. It holds no text from a screen or a device, as it becomes part of a script.
    pub headline: Phrase,
    pub facts: Value,
}

impl Signal {
    /// `bell`, `desktop` or `run:FILE`. A file that cannot be run is refused now, and not in the night.
    pub fn parse(text: &str) -> Parsed<Self> {
        #[derive(Clone, clap::ValueEnum)]
        enum Word {
            Bell,
            Desktop,
        }

        if let Some(file) = ["run:", "run："].iter().find_map(|prefix| text.trim().strip_prefix(prefix)) {
            let program = std::path::absolute(file).ok().filter(|path| is_program(path));
            let refusal = "name a program or an executable script by its path, with no arguments, as in run:./call.sh";
            return program.map(Self::Program).ok_or(BadValue(refusal.into()));
        }
        match value::word(text) {
            Ok(Word::Bell) => Ok(Self::Bell),
            Ok(Word::Desktop) => Ok(Self::Desktop),
            Err(BadValue(words)) => Err(BadValue(format!("{words}, run:FILE"))),
        }
    }

    /// Returns at once, with the thread that sees a user's program through.
    pub fn give(&self, call: &Call) -> Option<JoinHandle<()>> {
        match self {
            Self::Bell => _ = io::stderr().write_all(b"\x07"),
            Self::Desktop => show_notice(&call.headline.to_string()),
            Self::Program(path) => {
                let (path, facts) = (path.clone(), call.facts.clone());
                return Some(thread::spawn(move || {
                    if let Err(cause) = run_program(&path, &facts) {
                        log::warn!("{}", phrase!("notify-failed", program = path.display(), cause = cause));
                    }
                }));
            }
        }
        None
    }
}

#[cfg(unix)]
fn is_program(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_program(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && ["exe", "com", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The facts go to its standard input and into its environment. It gets no argument, and no shell is asked.
fn run_program(path: &Path, facts: &Value) -> Result<(), Phrase> {
    let mut program = Command::new(path);
    for (variable, fact) in [("LLK_EVENT", "event"), ("LLK_CAUSE", "cause"), ("LLK_MESSAGE", "message")] {
        program.env(variable, escaped(facts[fact].as_str().unwrap_or_default().replace('\n', " ")));
    }
    // Its output would spoil that of `--json`.
    let mut child = program.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().map_err(Phrase::verbatim)?;
    if let Some(mut input) = child.stdin.take() {
        // It need not read them.
        let _ = writeln!(input, "{facts}");
    }
    let deadline = Instant::now() + PROGRAM_LIMIT;
    while Instant::now() < deadline {
        match child.try_wait().map_err(Phrase::verbatim)? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(Phrase::verbatim(status)),
            None => thread::sleep(Duration::from_millis(20)),
        }
    }
    let _ = child.kill().and_then(|()| child.wait());
    Err(phrase!("notify-too-slow", seconds = PROGRAM_LIMIT.as_secs()))
}

fn show_notice(text: &str) {
    let mut notifier = notifier(text);
    match notifier.stdin(Stdio::null()).stdout(Stdio::null()).spawn() {
        Ok(mut child) => _ = thread::spawn(move || child.wait()),
        Err(error) => {
            let program = notifier.get_program().display().to_string();
            log::warn!("{}", phrase!("notice-failed", cause = error.to_string(), program = program));
        }
    }
}

/// Each system's own way to show a notice.
fn notifier(text: &str) -> Command {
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
    let mut program = Command::new(name);
    program.args(arguments);
    program
}
