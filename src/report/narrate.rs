//! The bot's events in words.

use std::fmt::Display;

use log::Level;
use serde_json::{Value, json};

use crate::bot::{BoardResult, BoardSummary, ButtonTap, Cause, Detail, Event, Stuck, Surprise, Wait};
use crate::game::Matching;
use crate::plan::Outcome;
use crate::words::Worded;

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
        Event::Waiting(wait) => (Level::Info, format!("waiting: {}", reason(wait))),
        Event::Menu(menu) => (Level::Debug, super::menu::lines(menu).join("\n")),
        Event::Button(ButtonTap { name, .. }) => (Level::Info, format!("tapped the button {name:?}")),
        Event::BackKey => (Level::Info, "pressed Back to close an advert".into()),
        Event::Revived { app } => (Level::Info, format!("{app} had died, and was started again")),
        Event::LinkLost { reason } => (Level::Warn, format!("{reason}\nReconnecting.")),
        Event::LinkRestored => (Level::Info, "reconnected".into()),
        Event::Seen(_) | Event::Recognised { .. } => (Level::Trace, String::new()),
        Event::BoardEnd(board) => (Level::Info, summary(board)),
    }
}

/// An event as `--json` prints it.
pub fn json(event: &Event) -> Value {
    let mut record = json!(event);
    match event {
        Event::Waiting(wait) => record["reason"] = reason(wait).into(),
        Event::BoardEnd(board) => record["cleared"] = (board.result == BoardResult::Won).into(),
        _ => {}
    }
    record
}

pub fn reason(wait: &Wait) -> String {
    let cause = match (wait.cause, wait.tiles_left) {
        (Cause::NoBoard, Some(left)) => {
            format!("the board has gone with {left} tiles left; the level may be over or paused")
        }
        (Cause::NoBoard, None) => "no board is showing".into(),
        (Cause::Covered, _) => "the board is covered".into(),
        (Cause::Unreadable, _) => "the tiles of the next move cannot be made out".into(),
        (Cause::DeadEnd, Some(0)) => "only obstacles, or cells that cannot be read, are left".into(),
        (Cause::DeadEnd, left) => format!("no move is left for the last {} tiles", left.unwrap_or_default()),
        (Cause::OtherWindow, _) => "another window has the focus, not the game".into(),
        (Cause::Paused, _) => "paused".into(),
    };
    match &wait.detail {
        None => cause,
        Some(Detail::Window(window)) => format!("{window} has the focus, not the game"),
        Some(Detail::NearMiss(name)) => {
            format!("{cause}; the button {name:?} nearly shows, so teach it again if it is there")
        }
        Some(Detail::Spent(name)) => format!("{cause}; the button {name:?} shows, but its budget is spent"),
        Some(Detail::HeldBack { label, objection }) => {
            format!("{cause}; {label:?} is not tapped: {}", objection.phrase().english())
        }
        Some(Detail::LedNowhere(label)) => format!("{cause}; {label:?} was tapped, and led nowhere"),
        Some(Detail::NoLives(rest)) => {
            format!("no life is left; llk tries again in {}", counted(rest.as_secs().div_ceil(60), "minute"))
        }
        Some(Detail::GivenUp(why)) => format!("the board is left until the game ends the level: {}", stuck(why)),
    }
}

/// The cause, and advice that can help.
pub fn stuck(stuck: &Stuck) -> String {
    match stuck {
        Stuck::HeldUp(wait) if wait.cause == Cause::DeadEnd && wait.detail.is_some() => reason(wait),
        Stuck::HeldUp(wait) if wait.cause == Cause::DeadEnd => format!(
            "{}, and the game did not reshuffle\nIf it has a shuffle button, `llk teach --dead-end` can teach it.",
            reason(wait)
        ),
        Stuck::HeldUp(wait) => format!("{}; move whatever lies on the board off it", reason(wait)),
        Stuck::Misread(most) => format!(
            "the game refused more than {most} moves on this board, so it is probably misread; `llk calibrate` shows what llk sees"
        ),
        Stuck::OtherGame => {
            "the pieces do not come in pairs and the first taps matched nothing, so this is probably another game"
                .into()
        }
        Stuck::TapsIgnored => "the game does not react to taps; if it needs longer ones, try --hold-ms 60".into(),
        Stuck::NoProgress => "nothing has cleared for a long time".into(),
    }
}

fn summary(board: &BoardSummary) -> String {
    let BoardSummary { number, tiles, remaining, taps, failed_moves, seconds, .. } = board;
    let result = match board.result {
        BoardResult::Won => format!("cleared {tiles} tiles"),
        BoardResult::Lost => format!("lost with {remaining} of {tiles} tiles left"),
        BoardResult::Unknown => format!("left {remaining} of {tiles} tiles"),
    };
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
