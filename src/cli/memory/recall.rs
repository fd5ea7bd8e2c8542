//! The memory's part in one run. Whatever goes wrong with it is a warning, as llk plays without it too.

use std::io;
use std::time::Duration;

use super::store::{Memory, Remembered};
use crate::bot::{Command, Event, Host, Outcome, Profile};

pub struct Recall {
    memory: Memory,
    games: Vec<Remembered>,
    /// For the bot's next question.
    answer: Option<Profile>,
}

impl Recall {
    pub fn open() -> Option<Self> {
        let memory = Memory::of_user()?;
        let games = memory.games().inspect_err(|error| warn(&memory, error)).ok()?;
        Some(Self { memory, games, answer: None })
    }

    pub fn keep(&self, outcome: &Outcome) {
        if let Some((game, profile)) = outcome.learnt.clone() {
            self.memory.keep(Remembered { game, profile }).unwrap_or_else(|error| warn(&self.memory, &error));
        }
    }
}

impl Host for Recall {
    fn report(&mut self, _: Duration, event: &Event) {
        if let Event::Recognised { game } = event {
            self.answer = self.games.iter().find(|known| known.game.same_game(game)).map(|known| known.profile.clone());
        }
    }

    fn command(&mut self, _: Duration) -> Option<Command> {
        self.answer.take().map(Command::Recall)
    }
}

fn warn(memory: &Memory, error: &io::Error) {
    log::warn!("this game will not be remembered: {}: {error}", memory.path().display());
}
