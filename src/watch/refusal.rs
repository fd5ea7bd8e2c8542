//! Why an action was not carried out.

use crate::game::Board;
use crate::vision::NoBoard;
use crate::vision::button::ButtonError;
use crate::words::{Phrase, Worded, phrase};

#[derive(Debug)]
pub enum Refusal {
    ScreenChanged,
    NoButton(ButtonError),
    NoBoard(NoBoard),
    /// The button to be adjusted is not on the screen.
    NotShowing,
    UnknownButton,
    NameTaken(String),
    BadName,
    BadBudget,
    BadGridSize,
    /// Rows without columns, or the reverse.
    HalfGridSize,
    NotSaved(String),
    /// The page itself sends nothing of the kind.
    Malformed(String),
}

impl Worded for Refusal {
    fn phrase(&self) -> Phrase {
        match self {
            Self::ScreenChanged => phrase!("refused-screen-changed"),
            Self::NoButton(cause) => phrase!("refused-no-button", cause = cause.phrase()),
            Self::NoBoard(cause) => phrase!("refused-no-board", cause = cause.phrase()),
            Self::NotShowing => phrase!("refused-not-showing"),
            Self::UnknownButton => phrase!("refused-unknown-button"),
            Self::NameTaken(name) => phrase!("refused-name-taken", name = name),
            Self::BadName => phrase!("refused-bad-name"),
            Self::BadBudget => phrase!("refused-bad-budget"),
            Self::BadGridSize => phrase!("refused-bad-grid-size", most = Board::MAX_SIDE),
            Self::HalfGridSize => phrase!("refused-half-grid-size"),
            Self::NotSaved(cause) => phrase!("refused-not-saved", cause = cause),
            Self::Malformed(cause) => phrase!("refused-malformed", cause = cause),
        }
    }
}
