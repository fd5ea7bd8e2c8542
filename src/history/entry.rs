//! One thing that happened, and the totals of many.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::bot::BoardResult;
use crate::report::narrate::duration;
use crate::words::{Phrase, Wording, phrase};

/// It carries its words, so that any later llk can show it in either language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub time: Timestamp,
    #[serde(flatten)]
    pub fact: Fact,
    pub text: Wording,
    /// A small JPEG of the button that was tapped. It is stored as a file of its own.
    #[serde(skip)]
    pub jpeg: Option<Vec<u8>>,
}

/// Causes and ways are kept as their names in JSON, which outlast the bot's types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Fact {
    Board {
        number: u32,
        result: BoardResult,
        tiles: usize,
        remaining: usize,
        seconds: f64,
    },
    Button {
        label: String,
        taught: bool,
        way: Option<String>,
        /// The name of its file.
        picture: Option<String>,
    },
    Wait {
        cause: String,
        needs_person: bool,
        /// `None` while it lasts.
        seconds: Option<f64>,
    },
    BackKey,
    Revived {
        app: String,
    },
    End {
        ending: String,
        went_wrong: bool,
    },
    /// A later llk has written it.
    #[serde(other)]
    Other,
}

/// A step by which a history grows. A wait is noted as it begins, since a run may be killed before it ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Note {
    New(Box<Entry>),
    /// The latest wait has ended after so many seconds.
    WaitOver {
        waited: f64,
    },
}

impl Entry {
    /// Its text, and how long a wait lasted.
    pub fn phrase(&self) -> Phrase {
        let text = self.text.clone();
        match self.fact {
            Fact::Wait { seconds: Some(seconds), .. } => phrase!("log-waited", time = duration(seconds), reason = text),
            Fact::Wait { seconds: None, .. } => phrase!("waiting", reason = text),
            Fact::End { .. } => phrase!("stopped", reason = text),
            _ => phrase!("verbatim", text = text),
        }
    }

    pub fn is_wait(&self) -> bool {
        matches!(self.fact, Fact::Wait { .. })
    }

    pub fn end_wait(&mut self, waited: f64) {
        if let Fact::Wait { seconds, .. } = &mut self.fact {
            *seconds = Some(waited);
        }
    }

    pub fn picture_name(&self) -> Option<&str> {
        match &self.fact {
            Fact::Button { picture, .. } => picture.as_deref(),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Totals {
    pub entries: u64,
    pub won: u64,
    pub lost: u64,
    pub unknown: u64,
    pub buttons: u64,
    pub seconds_waited: f64,
}

impl Totals {
    pub fn with(mut self, entries: &[Entry]) -> Self {
        let add_one = |count: &mut u64| *count = count.saturating_add(1);
        for entry in entries {
            add_one(&mut self.entries);
            match entry.fact {
                Fact::Board { result: BoardResult::Won, .. } => add_one(&mut self.won),
                Fact::Board { result: BoardResult::Lost, .. } => add_one(&mut self.lost),
                Fact::Board { result: BoardResult::Unknown, .. } => add_one(&mut self.unknown),
                Fact::Button { .. } => add_one(&mut self.buttons),
                Fact::Wait { seconds: Some(seconds), .. } => self.seconds_waited += seconds,
                _ => {}
            }
        }
        self
    }
}
