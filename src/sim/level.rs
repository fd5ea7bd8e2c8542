//! What a simulated game is made of: its levels and its habits.

use std::time::Duration;

use super::look::Look;
use crate::game::{Board, Gravity, Mismatch, Rules};

#[derive(Clone, Debug)]
pub struct Level {
    pub board: Board,
    pub rules: Rules,
    pub look: Look,
    /// If any, these modes take turns, one a match, in place of the gravity of `rules`.
    pub shifting: Vec<Gravity>,
    /// Whether the top row goes to the bottom after each match, and the others move up.
    pub scrolls: bool,
    /// The first kind is drawn as the second, so that any reader takes them for one.
    pub disguise: Option<(i32, i32)>,
}

impl Level {
    pub fn new(board: Board, rules: Rules, look: Look) -> Self {
        Self { board, rules, look, shifting: Vec::new(), scrolls: false, disguise: None }
    }
}

/// What the game does when no move is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    Stays,
    Reshuffles,
    OffersButton,
    /// The level is lost, and a dialog opens over its tiles.
    Loses,
}

/// What comes between two levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interlude {
    /// An advert that ends by itself.
    Advert(Duration),
    /// A dialog that waits for its "Next" button.
    Dialog,
}

#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// How long taps are ignored after a match.
    pub lock: Duration,
    /// How long the link line and the slide take.
    pub animation: Duration,
    pub mismatch: Mismatch,
    /// How long taps are ignored after a mismatch.
    pub mismatch_lock: Duration,
    /// Whether a tap under the lock of a match counts as a mismatch.
    pub punishes_haste: bool,
    /// Whether a second tap on a selected tile deselects it.
    pub deselects: bool,
    /// Whether it refuses paths with two corners, though they are legal.
    pub is_picky: bool,
    /// The game itself removes a pair after every so many matches.
    pub combo_every: Option<u32>,
    /// Whether the tile tapped last looks selected, as under a mouse pointer.
    pub hovers: bool,
    /// Whether a tile that is tapped under the lock turns green, and stays so until a tap on it counts.
    pub stains: bool,
    /// Whether a pair that could go pulses.
    pub hints: bool,
    /// A banner follows every so many matches.
    pub banner_every: Option<u32>,
    /// How long sparks fly over the board after a match.
    pub sparks: Duration,
    /// How long a level takes to come in, row by row. Taps are ignored meanwhile.
    pub arrival: Duration,
    /// A level that is not won in this time is lost, and a dialog opens over its tiles.
    pub time_limit: Option<Duration>,
    pub dead_end: DeadEnd,
    pub interlude: Interlude,
}

impl Default for Habits {
    fn default() -> Self {
        Self {
            lock: Duration::from_millis(120),
            animation: Duration::from_millis(120),
            mismatch: Mismatch::Clears,
            mismatch_lock: Duration::ZERO,
            punishes_haste: false,
            deselects: true,
            is_picky: false,
            combo_every: None,
            hovers: false,
            stains: false,
            hints: false,
            banner_every: None,
            sparks: Duration::ZERO,
            arrival: Duration::ZERO,
            time_limit: None,
            dead_end: DeadEnd::Stays,
            interlude: Interlude::Advert(Duration::from_secs(2)),
        }
    }
}
