//! The lines of a recording's journal.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::RecordingError;
use crate::device::{DeviceError, Focus, Point, Span};
use crate::words::phrase;

/// The only two files of a recording. It names no others, so it cannot point outside its folder.
pub const JOURNAL: &str = "calls.jsonl";
pub const FRAMES: &str = "frames.bin";
pub const MAX_JOURNAL_BYTES: u64 = 64 << 20;

pub const VERSION: u32 = 3;
/// How every journal begins.
pub const SIGNATURE: &[u8] = b"{\"llk-recording\":";

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Nanos(u64);

impl From<Duration> for Nanos {
    fn from(time: Duration) -> Self {
        Self(time.as_nanos().try_into().unwrap_or(u64::MAX))
    }
}

impl From<Nanos> for Duration {
    fn from(time: Nanos) -> Self {
        Self::from_nanos(time.0)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Times(Nanos, Nanos);

impl From<Span> for Times {
    fn from(span: Span) -> Self {
        Self(span.start.into(), span.end.into())
    }
}

impl From<Times> for Span {
    fn from(Times(start, end): Times) -> Self {
        Self { start: start.into(), end: Duration::from(end).max(start.into()) }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    #[serde(rename = "llk-recording")]
    pub version: u32,
    pub release: String,
    pub time: Nanos,
    pub settings: Value,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    /// When the call returned.
    pub time: Nanos,
    #[serde(flatten)]
    pub entry: Entry,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Entry {
    StartCapture,
    Wait {
        deadline: Nanos,
        result: Result<Option<StoredFrame>, DeviceError>,
    },
    Tap {
        at: Point,
        #[serde(default)]
        press: Nanos,
        result: Result<Times, DeviceError>,
    },
    Back {
        result: Result<(), DeviceError>,
    },
    Revive {
        package: String,
        result: Result<bool, DeviceError>,
    },
    Focus {
        result: Result<Focus, DeviceError>,
    },
    Reconnect {
        result: Result<(), DeviceError>,
    },
    Decision {
        decision: Value,
    },
    Command {
        command: Value,
    },
}

/// The next `bytes` of the frames file.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StoredFrame {
    pub taken: Times,
    pub bytes: u64,
}

/// Refuses links and special files, which could lead outside the recording.
pub fn open(folder: &Path, name: &str) -> Result<File, RecordingError> {
    let path = folder.join(name);
    if !fs::symlink_metadata(&path).is_ok_and(|file| file.is_file()) {
        return Err(RecordingError::NotARecording(folder.into()));
    }
    File::open(&path).map_err(RecordingError::io(path))
}

pub fn read(folder: &Path) -> Result<(Header, Vec<Line>), RecordingError> {
    #[derive(Deserialize)]
    struct Version {
        #[serde(rename = "llk-recording")]
        version: u32,
    }

    let path = folder.join(JOURNAL);
    let damaged = |problem| RecordingError::Damaged { path: path.clone(), problem };
    let mut text = Vec::new();
    open(folder, JOURNAL)?.take(MAX_JOURNAL_BYTES + 1).read_to_end(&mut text).map_err(RecordingError::io(&path))?;
    if text.len() as u64 > MAX_JOURNAL_BYTES {
        return Err(damaged(phrase!("recording-too-large", megabytes = MAX_JOURNAL_BYTES >> 20)));
    }
    // A crash can leave half a line at the end.
    let mut lines = text.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
    let first = lines.next().unwrap_or_default();
    match serde_json::from_slice(first) {
        Ok(Version { version }) if version > VERSION => Err(RecordingError::TooNew { folder: folder.into(), version }),
        Ok(_) => Ok(()),
        Err(_) => Err(RecordingError::NotARecording(folder.into())),
    }?;
    let bad_line = |number: usize| damaged(phrase!("recording-bad-line", number = number));
    let header = serde_json::from_slice(first).map_err(|_| bad_line(1))?;
    let lines = lines.zip(2..).map(|(line, number)| serde_json::from_slice(line).map_err(|_| bad_line(number)));
    Ok((header, lines.collect::<Result<_, _>>()?))
}
