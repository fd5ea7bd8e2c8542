//! Captures frames on a background thread.

use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use image::RgbImage;

use super::encoding::{CaptureMethod, Encoding};
use super::link::Link;
use super::packets::Packets;
use super::race::{Race, Timing};
use super::server::request;
use super::stream::{PROMPT, Stream};
use crate::device::{DeviceError, Frame, Span};
use crate::files::screencap::{self, MAX_TEXT, ScreencapError};
use crate::words::{Worded, phrase};

/// The limit for a capture whose bytes keep coming, however slowly.
const WHOLE_CAPTURE: Duration = Duration::from_secs(30);
/// No channel of a black frame is brighter.
const BLACK: u8 = 2;

#[derive(Clone)]
pub struct Camera {
    link: Link,
    method: CaptureMethod,
    /// `None` is whichever Android picks.
    pub display: Option<u64>,
    /// From Android 7 `exec:` goes through a terminal, which is several times slower than `shell,v2`.
    has_shell_v2: bool,
    opened: Instant,
    race: Arc<Mutex<Race>>,
}

/// A capture under way. Dropping it ends its thread.
pub struct Capture {
    result: Receiver<Result<Frame, DeviceError>>,
    cancel: Arc<AtomicBool>,
}

impl Capture {
    pub fn wait(&self, limit: Duration) -> Result<Option<Frame>, DeviceError> {
        match self.result.recv_timeout(limit) {
            Ok(result) => result.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(DeviceError::link(phrase!("capture-crashed"))),
        }
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

impl Camera {
    pub fn new(link: Link, method: CaptureMethod, opened: Instant) -> Self {
        Self { has_shell_v2: link.has_feature("shell_v2"), link, method, display: None, opened, race: Arc::default() }
    }

    pub fn start(&self) -> Capture {
        let (cancel, (sender, result)) = (Arc::<AtomicBool>::default(), mpsc::channel());
        let camera = Self { link: self.link.cancelled_by(cancel.clone()), ..self.clone() };
        thread::spawn(move || sender.send(camera.capture()));
        Capture { result, cancel }
    }

    pub fn race(&self) -> MutexGuard<'_, Race> {
        self.race.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn capture_as(&self, encoding: Encoding) -> Result<Frame, DeviceError> {
        self.shoot(encoding, WHOLE_CAPTURE)
    }

    fn capture(&self) -> Result<Frame, DeviceError> {
        self.method.encoding().map_or_else(|| self.capture_fastest(), |encoding| self.capture_as(encoding))
    }

    fn capture_fastest(&self) -> Result<Frame, DeviceError> {
        let trial = self.race().next_trial();
        let Some((challenger, limit)) = trial else { return self.capture_with_leader() };
        self.shoot(challenger, limit).or_else(|error| {
            if matches!(error, DeviceError::Fatal(_)) {
                self.race().rule_out(challenger);
            }
            self.capture_with_leader()
        })
    }

    fn capture_with_leader(&self) -> Result<Frame, DeviceError> {
        loop {
            let leader = self.race().leader();
            match self.capture_as(leader) {
                Err(DeviceError::Fatal(_)) if leader != Encoding::Png => self.race().rule_out(leader),
                result => return result,
            }
        }
    }

    fn shoot(&self, encoding: Encoding, limit: Duration) -> Result<Frame, DeviceError> {
        let mut stream = self.link.transport().map_err(|error| self.link.explain(error))?;
        let start = Instant::now();
        request(&mut stream, &self.service(encoding)).map_err(|error| self.link.explain(error))?;
        let mut download = Download { stream, deadline: start + limit, bytes: 0, first_byte: None };
        let picture = if self.has_shell_v2 { read_packets(&mut download) } else { screencap::read(&mut download) };
        let picture = picture.map_err(|error| self.explain(error, encoding))?;
        if picture.iter().all(|&channel| channel <= BLACK) {
            return Err(DeviceError::blank(phrase!("capture-black")));
        }
        let end = download.first_byte.unwrap_or_else(Instant::now);
        let timing = Timing { first_byte: end - start, total: start.elapsed(), pixels: picture.pixels().len() };
        log::trace!("{encoding} capture: {timing:?}");
        self.race().record(encoding, timing);
        Ok(Frame { picture: Arc::new(picture), taken: Span { start: start - self.opened, end: end - self.opened } })
    }

    fn service(&self, encoding: Encoding) -> String {
        let display = self.display.map(|id| format!(" -d {id}")).unwrap_or_default();
        // `exec:` would mix warnings into the picture.
        let (service, quiet) = if self.has_shell_v2 { ("shell,v2,raw", "") } else { ("exec", " 2>/dev/null") };
        match encoding {
            Encoding::Raw => format!("{service}:screencap{display}{quiet}"),
            Encoding::Gzip => format!("{service}:screencap{display}{quiet} | gzip -1"),
            Encoding::Png => format!("{service}:screencap{display} -p{quiet}"),
        }
    }

    fn explain(&self, error: ScreencapError, encoding: Encoding) -> DeviceError {
        let unusable = |remedy| {
            let (method, cause) = (encoding.to_string(), error.phrase());
            DeviceError::fatal(phrase!("capture-unusable", method = method, cause = cause, remedy = remedy))
        };
        match &error {
            ScreencapError::OnlyText(text) if text.contains("gzip") => unusable(phrase!("capture-use", method = "raw")),
            // A cable pulled before the first byte looks the same.
            ScreencapError::Empty | ScreencapError::OnlyText(_) => match self.link.transport() {
                Ok(_) => DeviceError::blank(phrase!("capture-failed", cause = error.phrase())),
                Err(error) => self.link.explain(error),
            },
            ScreencapError::PixelFormat(_) => unusable(phrase!("capture-use", method = "png")),
            ScreencapError::TooLarge(..) => unusable(phrase!("capture-lower-resolution")),
            ScreencapError::Unrecognised | ScreencapError::TooLong if self.race().is_unproven(encoding) => {
                unusable(phrase!("capture-ask-doctor"))
            }
            _ => self.link.lost_by(phrase!("capture-broke-off", cause = error.phrase())),
        }
    }
}

/// Where there is no picture, what was printed beside it is the cause.
fn read_packets(source: impl Read) -> Result<RgbImage, ScreencapError> {
    let mut packets = Packets::new(source);
    screencap::read(&mut packets).map_err(|error| match (error, packets.stderr()) {
        (ScreencapError::Empty | ScreencapError::OnlyText(_), Some(text)) => ScreencapError::OnlyText(text),
        (error, _) => error,
    })
}

/// Notes when the picture starts to arrive, and gives up when it stalls.
struct Download {
    stream: Stream,
    deadline: Instant,
    bytes: usize,
    first_byte: Option<Instant>,
}

impl Read for Download {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.allow(PROMPT.min(self.deadline.saturating_duration_since(Instant::now())));
        let count = self.stream.read(buffer)?;
        self.bytes += count;
        // Warnings and gzip's header can be sent before the screen is grabbed.
        if self.bytes > MAX_TEXT {
            self.first_byte.get_or_insert_with(Instant::now);
        }
        Ok(count)
    }
}
