//! Taps through `monkey --port`, which stays running where `input` starts a Java process for each tap.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::auto_rotate::Rotation;
use super::link::Link;
use super::server::{RequestError, request};
use super::stream::{POLL, PROMPT, Stream};
use crate::device::{DeviceError, Point};
use crate::words::phrase;

/// Below the ports that Android hands out by itself.
const PORTS: Range<u16> = 20_000..30_000;
const START_LIMIT: Duration = Duration::from_secs(10);
/// How long monkey is given to exit when its output cannot be watched.
const EXIT_TIME: Duration = Duration::from_millis(500);

/// An [`io::Error`] from it means that either monkey or the link is gone.
pub struct Monkey {
    link: Link,
    port: u16,
    launched: Instant,
    /// The settings, then whatever monkey prints; closes when it exits.
    output: Stream,
    last_words: String,
    has_failed_to_inject: bool,
    saved: Option<Rotation>,
    control: Option<Stream>,
}

impl Monkey {
    /// Returns at once; monkey starts while the first frame is captured and read.
    pub fn launch(link: &Link) -> Result<Self, DeviceError> {
        // Ending monkey matters most after Ctrl-C, so its streams do not heed that.
        let link = link.cancelled_by(Arc::default());
        let port = fastrand::u16(PORTS);
        let save = Rotation::query();
        let output = link.exec(&format!("{save}monkey --port {port} --ignore-crashes --ignore-timeouts 2>&1"))?;
        let launched = Instant::now();
        Ok(Self {
            link,
            port,
            launched,
            output,
            last_words: String::new(),
            has_failed_to_inject: false,
            saved: None,
            control: None,
        })
    }

    /// Waits until monkey takes commands, or `give_up` says so.
    pub fn wait_until_ready(&mut self, give_up: impl Fn() -> bool) -> io::Result<()> {
        if self.saved.is_none() {
            self.saved = Some(Rotation::read(&mut self.output)?);
        }
        while self.control.is_none() {
            self.check_output()?;
            match self.connect() {
                // Monkey crashes on a second connection, so the first is kept.
                Ok(control) => self.control = Some(control),
                Err(RequestError::Io(error)) => return Err(error),
                Err(_) if give_up() || self.launched.elapsed() > START_LIMIT => {
                    return Err(io::Error::other(phrase!("monkey-no-port")));
                }
                Err(_) => thread::sleep(POLL),
            }
        }
        Ok(())
    }

    pub fn tap(&mut self, Point { x, y }: Point, hold: Duration) -> io::Result<()> {
        let commands = match hold.as_millis() {
            0 => vec![format!("tap {x} {y}")],
            millis => vec![format!("touch down {x} {y}"), format!("sleep {millis}"), format!("touch up {x} {y}")],
        };
        // Monkey answers before it acts, so only the answer to one more command shows that the tap is in.
        for command in commands.iter().map(String::as_str).chain(["sleep 0"]) {
            let control = self.control.as_mut().ok_or_else(|| io::Error::other(phrase!("adb-connection-closed")))?;
            match ask(control, command, PROMPT + hold) {
                Ok(answer) if answer.starts_with("OK") => {}
                Ok(answer) => return Err(io::Error::other(phrase!("monkey-answered", answer = format!("{answer:?}")))),
                Err(error) => {
                    self.control = None;
                    return Err(error);
                }
            }
        }
        // The tap is in; if monkey has exited since, the next one finds out.
        let _ = self.check_output();
        Ok(())
    }

    /// Ends monkey and restores the settings. After an error it can be called again.
    pub fn stop(&mut self) -> Result<(), DeviceError> {
        // Monkey ignores a hang-up, so even one that is still starting must be told to quit.
        let is_watched = self.wait_until_ready(|| false).is_ok() && self.check_output().is_ok();
        let control = self.control.take().filter(|_| is_watched);
        self.link.mend()?;
        let saved = match self.saved {
            Some(saved) => saved,
            None => Rotation::read(&mut self.link.exec(&Rotation::query())?).map_err(|error| self.link.lost(error))?,
        };
        self.saved = Some(saved);
        if let Some(mut control) = control.or_else(|| self.connect().ok()) {
            let _ = ask(&mut control, "quit", PROMPT);
            self.output.allow(PROMPT);
            while self.output.line().is_ok() {}
            if !is_watched {
                thread::sleep(EXIT_TIME);
            }
        }
        saved.restore(&self.link)
    }

    fn connect(&self) -> Result<Stream, RequestError> {
        let mut stream = self.link.transport()?;
        request(&mut stream, &format!("tcp:{}", self.port))?;
        Ok(stream)
    }

    /// Also keeps the pipe from filling, which would block monkey.
    fn check_output(&mut self) -> io::Result<()> {
        let text = self
            .output
            .arrived()?
            .ok_or_else(|| io::Error::other(phrase!("monkey-exited", output = format!("{:?}", self.last_words))))?;
        if text.contains("Injection Failed") && !std::mem::replace(&mut self.has_failed_to_inject, true) {
            log::warn!("{}", phrase!("monkey-tap-refused"));
        }
        if let Some(line) = text.lines().map(str::trim).rfind(|line| !line.is_empty()) {
            log::debug!("monkey: {line}");
            self.last_words = line.to_owned();
        }
        Ok(())
    }
}

/// Two commands sent together take far longer than two that each await their answer.
fn ask(control: &mut Stream, command: &str, limit: Duration) -> io::Result<String> {
    control.allow(limit);
    control.send(&format!("{command}\n"))?;
    control.line()
}
