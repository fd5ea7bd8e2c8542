//! Wraps a device and writes down every call.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use image::RgbImage;
use serde::Serialize;
use serde_json::Value;

use super::delta;
use super::error::RecordingError;
use super::journal::{self, Entry, FRAMES, Header, JOURNAL, Line, MAX_JOURNAL_BYTES, SIGNATURE, StoredFrame, VERSION};
use crate::device::{Device, DeviceError, Focus, Frame, Point, Span};
use crate::files::store::{self, Locked};
use crate::words::phrase;

/// Bounds the frames in memory when the disk is slow.
const QUEUE: usize = 64;

enum Message {
    Call { time: Duration, entry: Entry },
    Frame { time: Duration, deadline: Duration, frame: Frame },
    Note(Entry),
    Finish,
}

/// Its clock stands still between calls, so that what the bot does depends on their results alone.
pub struct Recorder<D: Device> {
    device: D,
    now: Duration,
    queue: SyncSender<Message>,
    writer: Option<JoinHandle<()>>,
    /// Keeps a second llk out of the folder.
    _lock: Locked,
}

/// Adds the bot's decisions, and the commands that it is given, to a recording.
#[derive(Clone)]
pub struct Notes(SyncSender<Message>);

impl Notes {
    pub fn add(&self, decision: Value) {
        let _ = self.0.send(Message::Note(Entry::Decision { decision }));
    }

    pub fn add_command(&self, command: Value) {
        let _ = self.0.send(Message::Note(Entry::Command { command }));
    }
}

impl<D: Device> Recorder<D> {
    /// Replaces an earlier recording in `folder`, but nothing else. Past `max_bytes` it warns and stops recording.
    pub fn create(device: D, folder: &Path, settings: Value, max_bytes: u64) -> Result<Self, RecordingError> {
        let (path, now) = (folder.join(JOURNAL), device.now());
        if !may_record_into(folder).map_err(RecordingError::io(folder))? {
            return Err(RecordingError::Occupied(folder.into()));
        }
        let lock = Locked::if_free(&path).map_err(RecordingError::io(folder))?;
        let lock = lock.ok_or_else(|| RecordingError::Busy(folder.into()))?;
        let header = Header { version: VERSION, release: env!("CARGO_PKG_VERSION").into(), time: now.into(), settings };
        let header = json_line(&header);
        let start = || {
            make_way(folder, || lock.replace(&header))?;
            Ok((File::options().append(true).open(&path)?, File::create_new(folder.join(FRAMES))?))
        };
        let (journal, frames) = start().map_err(RecordingError::io(folder))?;
        let journal_bytes = header.len() as u64;
        let writer =
            Writer { journal, frames, journal_bytes, frame_bytes: 0, max_bytes, now, previous: Arc::default() };
        let (queue, messages) = mpsc::sync_channel(QUEUE);
        let writer = thread::spawn(move || {
            if let Err(error) = writer.run(messages) {
                log::warn!("{}", phrase!("recording-stops", cause = error.to_string()));
            }
        });
        Ok(Self { device, now, queue, writer: Some(writer), _lock: lock })
    }

    pub fn notes(&self) -> Notes {
        Notes(self.queue.clone())
    }

    /// Play goes on when the writer has stopped.
    fn send(&mut self, message: impl FnOnce(Duration) -> Message) {
        self.now = self.device.now();
        let _ = self.queue.send(message(self.now));
    }

    fn record(&mut self, entry: Entry) {
        self.send(|time| Message::Call { time, entry });
    }
}

impl<D: Device> Device for Recorder<D> {
    fn now(&self) -> Duration {
        self.now
    }

    fn start_capture(&mut self) {
        self.device.start_capture();
        self.record(Entry::StartCapture);
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        let result = self.device.wait(deadline);
        match result.clone() {
            Ok(Some(frame)) => self.send(|time| Message::Frame { time, deadline, frame }),
            other => self.record(Entry::Wait { deadline: deadline.into(), result: other.map(|_| None) }),
        }
        result
    }

    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError> {
        let result = self.device.tap(at, press);
        self.record(Entry::Tap { at, press: press.into(), result: result.clone().map(Span::into) });
        result
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        let result = self.device.back();
        self.record(Entry::Back { result: result.clone() });
        result
    }

    fn revive(&mut self, package: &str) -> Result<bool, DeviceError> {
        let result = self.device.revive(package);
        self.record(Entry::Revive { package: package.to_owned(), result: result.clone() });
        result
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        let result = self.device.focus();
        self.record(Entry::Focus { result: result.clone() });
        result
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        let result = self.device.reconnect();
        self.record(Entry::Reconnect { result: result.clone() });
        result
    }
}

impl<D: Device> Drop for Recorder<D> {
    fn drop(&mut self) {
        let _ = self.queue.send(Message::Finish);
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

/// Makes the folder, and tells whether it holds only a recording, or what a full disk or a crash left of one.
fn may_record_into(folder: &Path) -> io::Result<bool> {
    fs::create_dir_all(folder)?;
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let mut start = [0; SIGNATURE.len()];
    let is_signed =
        journal::open(folder, JOURNAL).is_ok_and(|mut file| file.read_exact(&mut start).is_ok()) && start == SIGNATURE;
    Ok(paths.iter().all(|path| {
        let is_empty = fs::symlink_metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0);
        let is_part = path.ends_with(JOURNAL) || path.ends_with(FRAMES);
        (is_part && (is_signed || is_empty)) || store::is_companion(path, &folder.join(JOURNAL))
    }))
}

/// Writes a new journal and deletes the old frames. The old recording outlives a failure, unless it fills the disk.
fn make_way(folder: &Path, write_journal: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let delete = |name| drop(fs::remove_file(folder.join(name)));
    match write_journal() {
        Err(error) if matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
            [FRAMES, JOURNAL].into_iter().for_each(delete);
            write_journal()
        }
        written => written.map(|()| delete(FRAMES)),
    }
}

struct Writer {
    journal: File,
    frames: File,
    journal_bytes: u64,
    frame_bytes: u64,
    max_bytes: u64,
    now: Duration,
    previous: Arc<RgbImage>,
}

impl Writer {
    fn run(mut self, messages: Receiver<Message>) -> io::Result<()> {
        for message in messages {
            match message {
                Message::Call { time, entry } => self.write(time, entry, &[])?,
                Message::Frame { time, deadline, frame } => {
                    let data = delta::encode(&self.previous, &frame.picture)?;
                    let stored = StoredFrame { taken: frame.taken.into(), bytes: data.len() as u64 };
                    self.write(time, Entry::Wait { deadline: deadline.into(), result: Ok(Some(stored)) }, &data)?;
                    self.previous = frame.picture;
                }
                Message::Note(entry) => self.write(self.now, entry, &[])?,
                Message::Finish => break,
            }
        }
        Ok(())
    }

    /// Unbuffered, and a frame ahead of its line, so that a crash leaves a recording that opens.
    fn write(&mut self, time: Duration, entry: Entry, frame: &[u8]) -> io::Result<()> {
        let line = json_line(&Line { time: time.into(), entry });
        self.now = time;
        self.journal_bytes += line.len() as u64;
        self.frame_bytes += frame.len() as u64;
        if self.journal_bytes + self.frame_bytes > self.max_bytes || self.journal_bytes > MAX_JOURNAL_BYTES {
            return Err(io::Error::other(phrase!("recording-at-limit")));
        }
        self.frames.write_all(frame)?;
        self.journal.write_all(&line)
    }
}

fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("every key is a string");
    line.push(b'\n');
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_recording_makes_way_only_where_it_is_room_that_lacks() {
        for (failure, is_replaced) in [(ErrorKind::StorageFull, true), (ErrorKind::PermissionDenied, false)] {
            let folder = tempfile::tempdir().unwrap();
            let frames = folder.path().join(FRAMES);
            fs::write(&frames, "old").unwrap();
            let written = make_way(folder.path(), || if frames.exists() { Err(failure.into()) } else { Ok(()) });
            assert_eq!((written.is_ok(), !frames.exists()), (is_replaced, is_replaced));
        }
    }
}
