//! How long each kind of trouble is put up with before the run ends.

use std::time::Duration;

use super::{Halt, Session, Step, TICK};
use crate::bot::round::Block;
use crate::bot::{Ending, Event, millis};
use crate::device::DeviceError;
use crate::game::Matching;

/// How long a screen may stay black at the start; later on, it counts as any screen without a board.
const BLANK_AT_START: Duration = millis(5000);
/// How long a game is given to reshuffle a board without a move.
const RESHUFFLE_WAIT: Duration = millis(12_000);
const FAILURES_IN_A_ROW: u32 = 10;

impl Session<'_> {
    pub(super) fn check_failures(&mut self) -> Step {
        let Some(round) = &self.round else { return Ok(()) };
        let guessed_in_vain =
            round.matching() == Matching::Cross && !self.knowledge.has_matched && round.failures_in_a_row >= 2;
        if guessed_in_vain && self.finder.withdraw_guess() {
            self.close_round(false);
        } else if round.summary.mistakes > self.settings.max_mistakes {
            let limit = self.settings.max_mistakes;
            return stuck(format!("the game refused more than {limit} moves on this board, so it is probably misread"));
        } else if round.failures_in_a_row >= FAILURES_IN_A_ROW {
            return stuck("the game does not react to taps; if it needs longer ones, try --hold-ms 60".into());
        }
        Ok(())
    }

    pub(super) fn check_patience(&self, block: Option<Block>) -> Step {
        let now = self.device.now();
        let (idle, stalled) =
            (now.saturating_sub(self.in_order.max(self.last_advance)), now.saturating_sub(self.last_advance));
        let left = self.round.as_ref().map_or(0, |round| round.summary.remaining);
        match block {
            Some(block) if idle > RESHUFFLE_WAIT.min(self.settings.idle) => stuck(match block {
                Block::NoMove if left == 0 => "only cells that cannot be read are left".into(),
                Block::NoMove => format!("no move is left for the last {left} tiles, and the game did not reshuffle"),
                Block::Unreadable => "the tiles of the next move cannot be made out".into(),
            }),
            _ if idle > self.settings.idle => {
                let seen = self.waiting_for.clone().filter(|_| self.round.is_some() || self.focus.intruder().is_some());
                Err(Halt::End(Ending::NoBoard(seen.unwrap_or_else(|| self.finder.refusal.clone()))))
            }
            _ if stalled > 3 * self.settings.idle.max(RESHUFFLE_WAIT) => {
                stuck("nothing has cleared for a long time".into())
            }
            _ => Ok(()),
        }
    }

    /// Rides out a black screen or a broken link for as long as the settings allow.
    pub(super) fn survive(&mut self, error: DeviceError) -> Step {
        let now = self.device.now();
        self.capturing = false;
        self.focus.doubt();
        if let Some(round) = &mut self.round {
            round.disturb(now);
        }
        let (since, limit) = match &error {
            DeviceError::Fatal(_) => return Err(error.into()),
            DeviceError::Blank(_) => match self.last_frame {
                Some(at) => (at, self.settings.idle),
                None => (self.started, BLANK_AT_START.min(self.settings.idle)),
            },
            DeviceError::Link(reason) => {
                if self.link_lost.is_none() {
                    self.knowledge.events.push(Event::LinkLost { reason: reason.clone() });
                    self.flush();
                }
                (*self.link_lost.get_or_insert(now), self.settings.reconnect)
            }
        };
        if now > since + limit {
            return Err(error.into());
        }
        while matches!(error, DeviceError::Link(_)) && !self.interrupted() {
            match self.device.reconnect() {
                Err(DeviceError::Link(_) | DeviceError::Blank(_)) if self.device.now() <= since + limit => {}
                result => {
                    (self.in_order, self.last_advance) = (self.device.now(), self.device.now());
                    return Ok(result?);
                }
            }
            self.device.wait(self.device.now() + TICK)?;
        }
        self.device.wait(self.device.now() + TICK)?;
        Ok(())
    }
}

fn stuck(reason: String) -> Step {
    Err(Halt::End(Ending::Stuck(reason)))
}
