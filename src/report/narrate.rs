//! The bot's events in words.

use std::fmt::Display;

use log::Level;

use crate::bot::{BoardSummary, Event, Surprise};
use crate::game::Matching;
use crate::plan::Outcome;

/// An event as one line of the log, and how much it matters.
pub fn line(event: &Event) -> (Level, String) {
    match event {
        Event::Board { number, rules, grid, board } => {
            let game = if *rules == Matching::Cross { ", Color Tiles" } else { "" };
            (Level::Info, format!("board {number}: {}x{}, {} tiles{game}", grid.rows, grid.cols, board.tile_count()))
        }
        Event::GridMisfit => {
            (Level::Warn, "the saved grid does not fit the screen, so the board was found again".into())
        }
        Event::LooksLikeColorTiles { switched: true } => {
            (Level::Warn, "this looks like Color Tiles, so it is played as that; --rules link overrides this".into())
        }
        Event::LooksLikeColorTiles { switched: false } => {
            (Level::Warn, "this looks like Color Tiles: if it is, use --rules cross".into())
        }
        Event::Plan { moves, remaining, outcome } => match outcome {
            Outcome::Cleared => (Level::Debug, format!("planned a full clear in {moves} moves")),
            Outcome::Impossible => {
                (Level::Info, format!("no full clear exists as read; the plan leaves {remaining} tiles"))
            }
            Outcome::GaveUp => (Level::Info, format!("no full clear found yet; the plan leaves {remaining} tiles")),
        },
        Event::Tap { row, col } => (Level::Debug, format!("tap row {row}, column {col}")),
        Event::Progress { tiles, .. } => (Level::Debug, format!("{tiles} tiles left")),
        Event::Learnt(lesson) => (Level::Info, format!("learnt: {lesson}")),
        Event::Surprise { what: Surprise::MoveFailed } => (Level::Info, "a move did not take".into()),
        Event::Surprise { what: Surprise::PairRefused } => {
            (Level::Info, "the game refused a pair that looks alike".into())
        }
        Event::Surprise { what: Surprise::BoardChanged } => (Level::Info, "the board changed; planning again".into()),
        Event::Waiting { reason, .. } => (Level::Info, format!("waiting: {reason}")),
        Event::Button { name } => (Level::Info, format!("tapped the button {name:?}")),
        Event::LinkLost { reason } => (Level::Warn, format!("{reason}\nReconnecting.")),
        Event::LinkRestored => (Level::Info, "reconnected".into()),
        Event::Seen(_) | Event::Recognised { .. } => (Level::Trace, String::new()),
        Event::BoardEnd(board) => (Level::Info, summary(board)),
    }
}

fn summary(board: &BoardSummary) -> String {
    let BoardSummary { number, tiles, remaining, taps, failed_moves, seconds, .. } = board;
    let result =
        if board.cleared { format!("cleared {tiles} tiles") } else { format!("left {remaining} of {tiles} tiles") };
    format!(
        "Board {number}: {result} in {seconds:.1} s with {}, {}",
        counted(*taps, "tap"),
        counted(*failed_moves, "failed move")
    )
}

/// As in "1 board" and "2 boards".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
