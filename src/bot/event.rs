//! What the bot tells the outside. `llk play --json` prints the serialised forms, with a few fields more.

use std::sync::Arc;

use image::RgbImage;
use serde::{Deserialize, Serialize, Serializer};

use super::fingerprint::Fingerprint;
use super::wait::Wait;
use crate::device::Reason;
use crate::game::{Board, Cell, Gravity, Matching, Mismatch, Move, Rules};
use crate::menu::{Menu, Way};
use crate::plan;
use crate::raster::Area;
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
    Waiting(Wait),
    /// What was read on a screen without a board.
    Menu(Menu),
    Button(ButtonTap),
    /// The Back key was pressed on an advert.
    BackKey,
    /// The game had died, and was started again.
    Revived {
        app: String,
    },
    LinkLost {
        reason: Reason,
    },
    LinkRestored,
    BoardEnd(BoardSummary),
    /// For each frame. Not [public](Event::is_public).
    #[serde(skip)]
    Seen(Snapshot),
    /// Before the first tap of a run, to be answered with [`super::Command::Recall`]. Not [public](Event::is_public).
    #[serde(skip)]
    Recognised {
        game: Fingerprint,
    },
    /// This app has got the focus; the answer is [`super::Command::WayIn`] if a game has been played in it.
    /// Not [public](Event::is_public).
    #[serde(skip)]
    InFront {
        app: String,
    },
    /// To be answered with [`super::Command::Text`]. Not [public](Event::is_public).
    #[serde(skip)]
    TextWanted(Vec<Arc<RgbImage>>),
}

impl Event {
    /// Whether it belongs in logs, JSON and recordings.
    pub fn is_public(&self) -> bool {
        !matches!(self, Self::Seen(_) | Self::Recognised { .. } | Self::InFront { .. } | Self::TextWanted(_))
    }
}

/// A tap on something that is no tile.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ButtonTap {
    /// The name that it was taught under, or else its label.
    pub name: String,
    pub taught: bool,
    pub way: Option<Way>,
    pub area: Area,
    /// Of `area`, as it showed before the tap.
    #[serde(skip)]
    pub picture: Arc<RgbImage>,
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
    /// Tiles of these two kinds match each other.
    Class([i32; 2]),
    /// Frames arrive turned by half.
    UpsideDown(bool),
}

impl Lesson {
    /// Whether the two are about the same rule.
    pub fn is_replaced_by(self, later: Self) -> bool {
        match (self, later) {
            (Self::Gravity(_) | Self::GravityShifts(_), Self::Gravity(_) | Self::GravityShifts(_)) => true,
            (Self::Obstacle(_) | Self::Class(_), _) => false,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&later),
        }
    }

    /// Whether `later` is no news to someone who has heard this.
    pub fn is_as_good_as(self, later: Self) -> bool {
        match (self, later) {
            (Self::LockMs(told), Self::LockMs(gap)) => told.abs_diff(gap) <= 20 + told / 10,
            _ => self == later,
        }
    }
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BoardResult {
    Won,
    /// The game said so, or llk gave the board up.
    Lost,
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BoardSummary {
    pub number: u32,
    pub result: BoardResult,
    pub tiles: usize,
    pub remaining: usize,
    pub matches: u32,
    pub taps: u32,
    /// Moves that failed for any reason.
    pub failed_moves: u32,
    /// Failed moves that no lost tap explains.
    pub mistakes: u32,
    pub seconds: f64,
    /// What planning has cost, in the units of [`plan::Budget::work`].
    #[serde(skip)]
    pub work: u64,
}

/// A frame, and what the bot made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub picture: Arc<RgbImage>,
    pub belief: Option<BelievedBoard>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BelievedBoard {
    pub lattice: Lattice,
    pub board: Board,
    pub rules: Rules,
    /// Cells that did not show what was expected.
    pub doubtful: Vec<Cell>,
    /// The moves under way and those planned.
    pub moves: Vec<Move>,
}

fn rows<S: Serializer>(board: &Board, out: S) -> Result<S::Ok, S::Error> {
    board.to_rows().serialize(out)
}
