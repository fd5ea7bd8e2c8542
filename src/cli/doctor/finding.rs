//! What `llk doctor` finds out, and its line on the terminal.

use std::fmt;

use anstyle::AnsiColor;

use crate::words::{Phrase, Worded, phrase};

const VERDICT_COLUMNS: usize = 4;
const CHECK_COLUMNS: usize = 8;

pub struct Finding {
    pub verdict: Verdict,
    pub check: Check,
    pub text: Phrase,
}

#[derive(Clone, Copy)]
pub enum Verdict {
    Pass,
    Note,
    Fail,
}

#[derive(Clone, Copy)]
pub enum Check {
    Adb,
    Device,
    Displays,
    Window,
    Capture,
    Input,
    Focus,
    Board,
    Text,
}

impl Worded for Check {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Adb => Phrase::verbatim("adb"),
            Self::Device => phrase!("doctor-device"),
            Self::Displays => phrase!("doctor-displays"),
            Self::Window => phrase!("doctor-window"),
            Self::Capture => phrase!("doctor-capture"),
            Self::Input => phrase!("doctor-input"),
            Self::Focus => phrase!("doctor-focus"),
            Self::Board => phrase!("doctor-board"),
            Self::Text => phrase!("doctor-text"),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verdict, colour) = match self.verdict {
            Verdict::Pass => (phrase!("doctor-pass"), AnsiColor::Green),
            Verdict::Note => (phrase!("doctor-note"), AnsiColor::Yellow),
            Verdict::Fail => (phrase!("doctor-fail"), AnsiColor::Red),
        };
        let style = colour.on_default().bold();
        let (verdict, check) = (padded(&verdict, VERDICT_COLUMNS), padded(&self.check.phrase(), CHECK_COLUMNS));
        write!(out, "{style}{verdict}{style:#}  {check}  {}", self.text)
    }
}

/// A Chinese character takes two columns.
fn padded(label: &Phrase, columns: usize) -> String {
    let label = label.to_string();
    let used: usize = label.chars().map(|character| if character.is_ascii() { 1 } else { 2 }).sum();
    label + &" ".repeat(columns.saturating_sub(used))
}
