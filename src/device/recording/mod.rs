//! Recording every call to a device, and playing the calls back offline. docs/recordings.md gives the format.

mod delta;
mod journal;
mod recorder;
mod replay;

use std::io;
use std::path::PathBuf;

pub use recorder::{Notes, Recorder};
pub use replay::{Action, Divergence, Replay, Stop};

/// The only two files of a recording. It names no others, so it cannot point outside its folder.
const JOURNAL: &str = "calls.jsonl";
const FRAMES: &str = "frames.bin";
const MAX_JOURNAL_BYTES: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} holds files that are no recording. Record into a new or empty folder", .0.display())]
    Occupied(PathBuf),
    #[error("{} is no recording. Give a folder that `llk play --record` wrote", .0.display())]
    NotARecording(PathBuf),
    #[error("{} is a recording of format {version}. Update llk to read it", folder.display())]
    TooNew { folder: PathBuf, version: u32 },
    #[error("{} is damaged: {problem}. Copy or record it again", path.display())]
    Damaged { path: PathBuf, problem: String },
}

impl RecordingError {
    fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}

#[cfg(test)]
mod tests;
