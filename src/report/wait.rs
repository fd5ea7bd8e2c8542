//! Why the bot waits, in words.

use super::narrate::duration;
use crate::bot::{Cause, Detail, Stuck, Wait};
use crate::device::window_phrase;
use crate::words::{Phrase, Worded, phrase};

impl Worded for Wait {
    fn phrase(&self) -> Phrase {
        let cause = cause(self);
        match &self.detail {
            None => cause,
            Some(Detail::Window(window)) => phrase!("wait-window", window = window_phrase(window)),
            Some(Detail::NearMiss(name)) => phrase!("wait-near-miss", cause = cause, name = name),
            Some(Detail::Spent(name)) => phrase!("wait-spent", cause = cause, name = name),
            Some(Detail::HeldBack { label, objection }) => {
                phrase!("wait-held-back", cause = cause, label = label, why = objection.phrase())
            }
            Some(Detail::LedNowhere(label)) => phrase!("wait-led-nowhere", cause = cause, label = label),
            Some(Detail::NoLives(rest)) => phrase!("wait-no-lives", time = duration(rest.as_secs_f64())),
            Some(Detail::GivenUp(why)) => phrase!("wait-given-up", why = why.phrase()),
        }
    }
}

fn cause(wait: &Wait) -> Phrase {
    match (wait.cause, wait.tiles_left) {
        (Cause::NoBoard, Some(tiles)) => phrase!("wait-board-gone", tiles = tiles),
        (Cause::NoBoard, None) => phrase!("wait-no-board"),
        (Cause::Covered, _) => phrase!("wait-covered"),
        (Cause::Unreadable, _) => phrase!("wait-unreadable"),
        (Cause::DeadEnd, None | Some(0)) => phrase!("wait-only-obstacles"),
        (Cause::DeadEnd, Some(tiles)) => phrase!("wait-dead-end", tiles = tiles),
        (Cause::OtherWindow, _) => phrase!("wait-other-window"),
        (Cause::Paused, _) => phrase!("wait-paused"),
        (Cause::Frozen, _) => phrase!("wait-frozen"),
        (Cause::Dark, _) => phrase!("wait-dark"),
    }
}

/// What happened, and what to do about it.
impl Worded for Stuck {
    fn phrase(&self) -> Phrase {
        match self {
            Self::HeldUp(wait) => match (wait.cause, &wait.detail) {
                // The detail names the shuffle button, and why it is not used.
                (Cause::DeadEnd, Some(_)) => wait.phrase(),
                (Cause::DeadEnd, None) => phrase!("stuck-dead-end", reason = wait.phrase()),
                (Cause::Frozen, _) => phrase!("stuck-frozen", reason = wait.phrase()),
                (Cause::Dark, _) => phrase!("stuck-dark", reason = wait.phrase()),
                _ => phrase!("stuck-covered", reason = wait.phrase()),
            },
            Self::Misread(most) => phrase!("stuck-misread", most = *most),
            Self::OtherGame => phrase!("stuck-other-game"),
            Self::TapsIgnored => phrase!("stuck-taps-ignored"),
            Self::NoProgress => phrase!("stuck-no-progress"),
        }
    }
}
