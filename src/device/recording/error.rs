use std::io;
use std::path::PathBuf;

use crate::words::{Phrase, Worded, phrase};

#[derive(Debug, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum RecordingError {
    Io { path: PathBuf, cause: io::Error },
    Occupied(PathBuf),
    Busy(PathBuf),
    NotARecording(PathBuf),
    TooNew { folder: PathBuf, version: u32 },
    Damaged { path: PathBuf, problem: Phrase },
}

impl Worded for RecordingError {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Io { path, cause } => phrase!("recording-io", path = path.display(), cause = cause.to_string()),
            Self::Occupied(folder) => phrase!("recording-occupied", folder = folder.display()),
            Self::Busy(folder) => phrase!("recording-busy", folder = folder.display()),
            Self::NotARecording(folder) => phrase!("recording-is-none", folder = folder.display()),
            Self::TooNew { folder, version } => {
                phrase!("recording-too-new", folder = folder.display(), version = *version)
            }
            Self::Damaged { path, problem } => {
                phrase!("recording-damaged", path = path.display(), problem = problem.clone())
            }
        }
    }
}

impl RecordingError {
    pub(super) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
