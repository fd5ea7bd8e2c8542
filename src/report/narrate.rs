//! The bot's events in words, and as JSON.

use log::Level;
use serde::Serialize;
use serde_json::{Value, json};

use crate::bot::{BoardResult, BoardSummary, ButtonTap, Event, Surprise};
use crate::game::Matching;
use crate::plan::Outcome;
use crate::words::{Phrase, Worded, phrase};

/// An event as one line of the log, and how much it matters.
pub fn line(event: &Event) -> (Level, Phrase) {
    match *event {
        Event::Board { number, rules, grid, ref board } => {
            let (size, tiles) = (format!("{}x{}", grid.rows, grid.cols), board.tile_count());
            let is_cross = rules == Matching::Cross;
            (Level::Info, phrase!("board-found", number = number, size = size, tiles = tiles, cross = is_cross))
        }
        Event::GridMisfit => (Level::Warn, phrase!("grid-misfit")),
        Event::LooksLikeColorTiles { switched: true } => (Level::Warn, phrase!("played-as-color-tiles")),
        Event::LooksLikeColorTiles { switched: false } => (Level::Warn, phrase!("looks-like-color-tiles")),
        Event::Plan { moves, remaining, outcome } => match outcome {
            Outcome::Cleared => (Level::Debug, phrase!("plan-clears", moves = moves)),
            Outcome::Impossible => (Level::Info, phrase!("plan-impossible", tiles = remaining)),
            Outcome::GaveUp => (Level::Info, phrase!("plan-gave-up", tiles = remaining)),
        },
        Event::Tap { row, col } => (Level::Debug, phrase!("tile-tapped", row = row, col = col)),
        Event::Progress { tiles, .. } => (Level::Debug, phrase!("tiles-left", tiles = tiles)),
        Event::Learnt(lesson) => (Level::Info, phrase!("learnt", lesson = lesson.phrase())),
        Event::Surprise { what: Surprise::MoveFailed } => (Level::Info, phrase!("move-failed")),
        Event::Surprise { what: Surprise::PairRefused } => (Level::Info, phrase!("pair-refused")),
        Event::Surprise { what: Surprise::BoardChanged } => (Level::Info, phrase!("board-changed")),
        Event::Waiting(ref wait) => (Level::Info, phrase!("waiting", reason = wait.phrase())),
        Event::Menu(ref menu) => (Level::Debug, Phrase::verbatim(super::menu::lines(menu).join("\n"))),
        Event::Button(ref tap) => (Level::Info, tap.phrase()),
        Event::BackKey => (Level::Info, phrase!("back-key")),
        Event::Revived { ref app } => (Level::Info, phrase!("revived", app = app)),
        Event::LinkLost { ref reason } => (Level::Warn, reason.phrase().above(phrase!("reconnecting"))),
        Event::LinkRestored => (Level::Info, phrase!("link-restored")),
        Event::BoardEnd(ref board) => (Level::Info, board.phrase()),
        Event::Seen(_) | Event::Recognised { .. } | Event::InFront { .. } | Event::TextWanted(_) => {
            (Level::Trace, Phrase::verbatim(""))
        }
    }
}

/// An event as `--json` prints it.
pub fn json(event: &Event) -> Value {
    let mut record = json!(event);
    match event {
        Event::Waiting(wait) => record["reason"] = wait.phrase().english().into(),
        Event::BoardEnd(board) => record["cleared"] = (board.result == BoardResult::Won).into(),
        _ => {}
    }
    record
}

/// The name that JSON gives a variant of an enum.
pub fn json_name(value: impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().to_owned()
}

impl Worded for ButtonTap {
    fn phrase(&self) -> Phrase {
        match self.way.filter(|_| !self.taught) {
            Some(way) => phrase!("control-tapped", name = &self.name, way = way.phrase()),
            None => phrase!("button-tapped", name = &self.name),
        }
    }
}

impl Worded for BoardSummary {
    fn phrase(&self) -> Phrase {
        let Self { number, tiles, remaining, taps, failed_moves, seconds, .. } = *self;
        let result = match self.result {
            BoardResult::Won => phrase!("board-won", tiles = tiles),
            BoardResult::Lost => phrase!("board-lost", tiles = tiles, left = remaining),
            BoardResult::Unknown => phrase!("board-left", tiles = tiles, left = remaining),
        };
        let time = duration(seconds);
        phrase!("board-summary", number = number, result = result, time = time, taps = taps, failed = failed_moves)
    }
}

/// In the one or two units that matter.
pub fn duration(seconds: f64) -> Phrase {
    let whole = seconds as u64;
    match whole {
        ..60 => phrase!("time-seconds", seconds = format!("{seconds:.1}")),
        60..3600 => phrase!("time-minutes", minutes = whole / 60, seconds = whole % 60),
        _ => phrase!("time-hours", hours = whole / 3600, minutes = whole / 60 % 60),
    }
}
