//! Which window a tap would reach.

use serde::{Deserialize, Serialize};

use crate::words::{Phrase, Worded, phrase};

// What a `Focus::System` holds where no window's title will do. Recordings store these.
pub const LOCK_SCREEN: &str = "the lock screen";
pub const REPORTED_LOCK_SCREEN: &str = "the lock screen (if none shows, give --ignore-lock-screen)";
pub const NO_WINDOW: &str = "no window";
pub const PERSON_WITH_MOUSE: &str = "a person with the mouse";
pub const ANOTHER_WINDOW: &str = "another window";

/// What receives the taps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Focus {
    /// An app, as `package/activity`; only the package where the activity is not known.
    App(String),
    /// The lock screen, the notification shade, another system window, or nothing at all.
    System(String),
    /// The device does not say.
    Unknown,
}

impl Focus {
    /// The app's package, if an app has the focus.
    pub fn package(&self) -> Option<&str> {
        if let Self::App(app) = self { Some(package_of(app)) } else { None }
    }
}

/// The part of a [`Focus::App`] before any slash.
pub fn package_of(app: &str) -> &str {
    app.split_once('/').map_or(app, |(package, _)| package)
}

impl Worded for Focus {
    fn phrase(&self) -> Phrase {
        match self {
            Self::App(name) | Self::System(name) => window_phrase(name),
            Self::Unknown => window_phrase(ANOTHER_WINDOW),
        }
    }
}

/// Words the name that a [`Focus`] holds.
pub fn window_phrase(name: &str) -> Phrase {
    match name {
        LOCK_SCREEN => phrase!("focus-lock-screen"),
        REPORTED_LOCK_SCREEN => phrase!("focus-reported-lock-screen"),
        NO_WINDOW => phrase!("focus-no-window"),
        PERSON_WITH_MOUSE => phrase!("focus-person-with-mouse"),
        ANOTHER_WINDOW => phrase!("focus-another-window"),
        title => Phrase::verbatim(title),
    }
}
