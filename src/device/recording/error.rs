use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} holds files that are no recording. Record into a new or empty folder", .0.display())]
    Occupied(PathBuf),
    #[error("another llk is recording into {}. Record into another folder", .0.display())]
    Busy(PathBuf),
    #[error("{} is no recording. Give a folder that `llk play --record` wrote", .0.display())]
    NotARecording(PathBuf),
    #[error("{} is a recording of format {version}. Update llk to read it", folder.display())]
    TooNew { folder: PathBuf, version: u32 },
    #[error("{} is damaged: {problem}. Copy or record it again", path.display())]
    Damaged { path: PathBuf, problem: String },
}

impl RecordingError {
    pub(super) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
