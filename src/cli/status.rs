//! Exit statuses, and the one place where an error is printed.

use std::process::ExitCode;

use super::output::ClosedPipe;
use crate::config::ConfigError;
use crate::vision::NoBoard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// A device or a file failed.
    Failure = 1,
    /// Wrong flags or config.
    Usage = 2,
    NotCleared = 3,
    NoBoard = 4,
    Interrupted = 130,
}

/// An error that names its own exit status.
#[derive(Debug, thiserror::Error)]
#[error("{1}")]
struct WithStatus(Status, String);

impl Status {
    /// An error that ends llk with this status.
    pub fn error(self, message: impl ToString) -> anyhow::Error {
        WithStatus(self, message.to_string()).into()
    }

    /// Prints the error that ended a command, and gives its status.
    pub fn report(error: &anyhow::Error) -> Self {
        if error.is::<ClosedPipe>() {
            return Self::Done;
        }
        log::error!("{error:#}");
        match (error.downcast_ref(), error.downcast_ref()) {
            (Some(WithStatus(status, _)), _) => *status,
            (_, Some(ConfigError::Invalid { .. })) => Self::Usage,
            _ if error.is::<NoBoard>() => Self::NoBoard,
            _ => Self::Failure,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
