//! Why an action was not carried out.

use serde::Serialize;

/// The page translates the `code`, and falls back on the message.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "code", content = "cause", rename_all = "kebab-case")]
pub enum Refusal {
    #[error("the screen has changed since")]
    ScreenChanged,
    #[error("{0}")]
    NoButton(String),
    #[error("{0}")]
    NoBoard(String),
    #[error("the screen does not show that button")]
    NotShowing,
    #[error("there is no button of that name")]
    UnknownButton,
    #[error("another button has that name")]
    NameTaken,
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotSaved(String),
}

impl Refusal {
    pub fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }
}
