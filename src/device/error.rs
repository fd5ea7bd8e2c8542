//! Why a call to a device failed.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::words::{Phrase, Worded, phrase};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum DeviceError {
    /// The link broke or stalled; [`Device::reconnect`](super::Device::reconnect) may mend it.
    #[error("{0}")]
    Link(Reason),
    /// The capture was black or empty: the screen is off, between scenes, or protected.
    #[error("{0}")]
    Blank(Reason),
    /// Only the user can mend this.
    #[error("{0}")]
    Fatal(Reason),
}

/// Names the cause and the fix. It is shown in the reader's language, but stored and compared in English.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Reason(Phrase);

impl DeviceError {
    pub fn link(reason: Phrase) -> Self {
        Self::Link(Reason(reason))
    }

    pub fn blank(reason: Phrase) -> Self {
        Self::Blank(Reason(reason))
    }

    pub fn fatal(reason: Phrase) -> Self {
        Self::Fatal(Reason(reason))
    }

    /// What a call fails with after Ctrl-C.
    pub fn interrupted() -> Self {
        Self::fatal(phrase!("device-interrupted"))
    }
}

impl Worded for DeviceError {
    fn phrase(&self) -> Phrase {
        let (Self::Link(reason) | Self::Blank(reason) | Self::Fatal(reason)) = self;
        reason.phrase()
    }
}

impl Worded for Reason {
    fn phrase(&self) -> Phrase {
        self.0.clone()
    }
}

impl Reason {
    /// Whether the English wording holds `text`.
    pub fn contains(&self, text: &str) -> bool {
        self.0.english().contains(text)
    }
}

impl From<String> for Reason {
    fn from(text: String) -> Self {
        Self(Phrase::verbatim(text))
    }
}

impl From<&str> for Reason {
    fn from(text: &str) -> Self {
        Self(Phrase::verbatim(text))
    }
}

impl From<Reason> for String {
    fn from(reason: Reason) -> Self {
        reason.0.english()
    }
}

impl PartialEq for Reason {
    fn eq(&self, other: &Self) -> bool {
        self.0.english() == other.0.english()
    }
}

impl Eq for Reason {}

impl fmt::Debug for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0.english(), out)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_has_both_languages_and_is_stored_in_english() {
        let error = DeviceError::interrupted();
        assert_eq!(error.phrase().wording().zh, "已中断");
        let stored = serde_json::to_string(&error).unwrap();
        assert_eq!(stored, r#"{"Fatal":"interrupted"}"#);
        assert_eq!(serde_json::from_str::<DeviceError>(&stored).unwrap(), error);
    }
}
