//! Why nothing is tapped, and how a run ends. `report` puts these into words.

use std::time::Duration;

use serde::Serialize;

use crate::device::DeviceError;
use crate::menu::Objection;
use crate::plan;
use crate::vision::NoBoard;

/// What holds play up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    NoBoard,
    /// Part of the board shows, but too little to play on.
    Covered,
    /// The tiles of the next move cannot be made out.
    Unreadable,
    DeadEnd,
    OtherWindow,
    Paused,
    /// Every frame is the very same, whatever is tapped.
    Frozen,
    /// The screen has darkened, and taps do nothing.
    Dark,
}

impl Cause {
    pub fn shows_board(self) -> bool {
        matches!(self, Self::DeadEnd | Self::Unreadable | Self::Frozen | Self::Dark)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Wait {
    pub cause: Cause,
    /// Of the board in play, if there is one. None are left at a dead end among obstacles or unread cells.
    #[serde(skip)]
    pub tiles_left: Option<usize>,
    #[serde(skip)]
    pub detail: Option<Detail>,
    /// Whether llk has no way on, so that a click would help.
    pub needs_person: bool,
}

impl Wait {
    /// A label may hold a clock, whose ticking makes no new wait.
    pub(super) fn without_numbers(&self) -> Self {
        let mut wait = self.clone();
        if let Some(Detail::HeldBack { label, .. }) = &mut wait.detail {
            label.retain(|letter| !letter.is_ascii_digit());
        }
        wait
    }
}

/// What more is known of a wait than its cause.
#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    /// This has the focus.
    Window(String),
    /// The taught button of this name shows, but too unlike its picture to be tapped.
    NearMiss(String),
    /// The taught button of this name shows, and its budget is spent.
    Spent(String),
    /// The likeliest control that was read, and why it is not tapped.
    HeldBack { label: String, objection: Objection },
    /// This control was tapped, and led nowhere.
    LedNowhere(String),
    /// The game has no life left, and is left alone for so long.
    NoLives(Duration),
    /// The board could not be played, and is left until the game ends the level.
    GivenUp(Stuck),
}

/// Why a board that shows cannot be played on.
#[derive(Clone, Debug, PartialEq)]
pub enum Stuck {
    /// At a dead end, or before tiles that cannot be made out.
    HeldUp(Box<Wait>),
    /// The game refused more moves than this.
    Misread(u32),
    /// The pieces do not come in pairs, and the first taps matched nothing.
    OtherGame,
    TapsIgnored,
    /// Shuffles and buttons keep things moving, but nothing clears.
    NoProgress,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// As many boards as asked for are cleared.
    Done,
    /// The time that the run was given is over.
    TimeUp,
    /// A dry run has read and planned its board.
    Planned(plan::Outcome),
    /// No board for the idle time. `seen` is what the reader saw instead, unless a board was in play.
    NoBoard {
        wait: Wait,
        seen: Option<NoBoard>,
    },
    Stuck(Stuck),
    /// So many levels were lost in a row.
    Losses(u32),
    Interrupted,
    Device(DeviceError),
}
