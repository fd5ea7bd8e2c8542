//! What the bot tells the outside. The serialised forms are those of `llk play --json`.

use std::sync::Arc;

use image::RgbImage;
use serde::{Serialize, Serializer};

use crate::device::DeviceError;
use crate::game::{Board, Cell, Gravity, Matching, Mismatch, Move, Rules};
use crate::plan;
use crate::vision::Lattice;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// A board was read; `number` repeats when the same one is read again.
    Board {
        number: u32,
        rules: Matching,
        grid: Lattice,
        #[serde(serialize_with = "rows")]
        board: Board,
    },
    /// The saved grid does not fit the screen, so the board was found afresh.
    GridMisfit,
    /// `switched` is false where the user chose link rules.
    LooksLikeColorTiles {
        switched: bool,
    },
    Plan {
        moves: usize,
        remaining: usize,
        outcome: plan::Outcome,
    },
    Tap {
        row: usize,
        col: usize,
    },
    /// The board as last confirmed by a frame.
    Progress {
        tiles: usize,
        #[serde(skip)]
        board: Board,
    },
    Learnt(Lesson),
    Surprise {
        what: Surprise,
    },
    Waiting {
        reason: String,
    },
    Button {
        name: String,
    },
    LinkLost {
        reason: String,
    },
    LinkRestored,
    BoardEnd(BoardSummary),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "rule", content = "value", rename_all = "kebab-case")]
pub enum Lesson {
    Gravity(Gravity),
    /// Whether the mode changes from match to match.
    GravityShifts(bool),
    EdgePaths(bool),
    /// The pause after a match that the game has been taking.
    LockMs(u64),
    Mismatch(Mismatch),
    /// This kind never clears.
    Obstacle(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Surprise {
    /// A move left its tiles where they were.
    MoveFailed,
    /// The game will not match two tiles that were read as one kind.
    PairRefused,
    /// A reshuffle, or a person's move.
    BoardChanged,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BoardSummary {
    pub number: u32,
    pub cleared: bool,
    pub tiles: usize,
    pub remaining: usize,
    pub matches: u32,
    pub taps: u32,
    /// Moves that failed for any reason.
    pub failed_moves: u32,
    /// Failed moves that no lost tap explains.
    pub mistakes: u32,
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// As many boards as asked for are cleared.
    Done,
    /// A dry run has read and planned its board.
    Planned(plan::Outcome),
    /// No board for the idle time; the text says what was seen instead.
    NoBoard(String),
    /// A board shows, but the bot cannot go on with it.
    Stuck(String),
    Interrupted,
    Device(DeviceError),
}

/// A frame, and what the bot made of it.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub picture: Arc<RgbImage>,
    pub belief: Option<Belief>,
}

#[derive(Clone, Debug)]
pub struct Belief {
    pub lattice: Lattice,
    pub board: Board,
    pub rules: Rules,
    /// Cells that did not show what was expected.
    pub doubtful: Vec<Cell>,
    /// The moves under way and those planned.
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub ending: Ending,
    pub cleared: u32,
    pub taps: u32,
    /// The last few frames that differ from one another, oldest first.
    pub snapshots: Vec<Snapshot>,
}

fn rows<S: Serializer>(board: &Board, out: S) -> Result<S::Ok, S::Error> {
    board.to_rows().serialize(out)
}
