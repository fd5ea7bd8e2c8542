//! The bot's events and commands in a recording, and giving the commands again in a replay.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::setup::StoredButton;
use crate::bot::{Command, Event, Host, Profile, Settings, WayIn};
use crate::device::Point;
use crate::device::recording::Notes;
use crate::report::narrate;
use crate::text::Line;
use crate::vision::SavedGrid;

#[derive(Serialize, Deserialize)]
struct Given {
    /// How often the bot had already asked at this time on its clock.
    turn: u32,
    what: StoredCommand,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredCommand {
    Pause,
    Resume,
    Stop,
    Attended(bool),
    Tap(Point),
    Buttons(Vec<StoredButton>),
    Grid(SavedGrid),
    ForgetGrid,
    Recall(Profile),
    WayIn(WayIn),
    ReadsText(bool),
    Text(Vec<Vec<Line>>),
}

impl StoredCommand {
    fn of(command: &Command) -> Self {
        match command {
            Command::Pause => Self::Pause,
            Command::Resume => Self::Resume,
            Command::Stop => Self::Stop,
            Command::Attended(is_attended) => Self::Attended(*is_attended),
            Command::Tap(point) => Self::Tap(*point),
            Command::Buttons(buttons) => Self::Buttons(buttons.iter().map(StoredButton::of).collect()),
            Command::Grid(grid) => Self::Grid(*grid),
            Command::ForgetGrid => Self::ForgetGrid,
            Command::Recall(profile) => Self::Recall(profile.clone()),
            Command::WayIn(way_in) => Self::WayIn(way_in.clone()),
            Command::ReadsText(reads_text) => Self::ReadsText(*reads_text),
            Command::Text(texts) => Self::Text(texts.clone()),
        }
    }

    fn load(self) -> anyhow::Result<Command> {
        Ok(match self {
            Self::Pause => Command::Pause,
            Self::Resume => Command::Resume,
            Self::Stop => Command::Stop,
            Self::Attended(is_attended) => Command::Attended(is_attended),
            Self::Tap(point) => Command::Tap(point),
            Self::Buttons(buttons) => Command::Buttons(StoredButton::load_all(buttons)?),
            Self::Grid(grid) => {
                let settings = Settings { saved_grid: Some(grid), ..Settings::default() };
                anyhow::ensure!(settings.is_within_limits(), "a grid is out of range");
                Command::Grid(grid)
            }
            Self::ForgetGrid => Command::ForgetGrid,
            Self::Recall(profile) => Command::Recall(profile),
            Self::WayIn(way_in) => Command::WayIn(way_in),
            Self::ReadsText(reads_text) => Command::ReadsText(reads_text),
            Self::Text(texts) => Command::Text(texts),
        })
    }
}

/// Tells the bot's questions apart while its clock stands still.
#[derive(Default)]
struct Turns(Option<(Duration, u32)>);

impl Turns {
    fn next(&mut self, time: Duration) -> (Duration, u32) {
        let turn = self.0.filter(|&(last, _)| last == time).map_or(0, |(_, turn)| turn + 1);
        *self.0.insert((time, turn))
    }
}

/// A host, with all that passes between it and the bot written down.
pub struct Transcribed<'a> {
    host: &'a mut dyn Host,
    notes: Notes,
    turns: Turns,
}

impl<'a> Transcribed<'a> {
    pub fn new(host: &'a mut dyn Host, notes: Notes) -> Self {
        Self { host, notes, turns: Turns::default() }
    }
}

impl Host for Transcribed<'_> {
    fn report(&mut self, time: Duration, event: &Event) {
        if event.is_public() {
            self.notes.add(narrate::json(event));
        }
        self.host.report(time, event);
    }

    fn command(&mut self, time: Duration) -> Option<Command> {
        let (_, turn) = self.turns.next(time);
        let command = self.host.command(time)?;
        self.notes.add_command(json!(Given { turn, what: StoredCommand::of(&command) }));
        Some(command)
    }
}

/// Gives each recorded command at its turn, or as soon after as a changed bot asks.
pub struct Prompter {
    commands: VecDeque<((Duration, u32), Command)>,
    turns: Turns,
}

impl Prompter {
    pub fn new(recorded: &[(Duration, Value)]) -> anyhow::Result<Self> {
        let load = |(time, json): &(Duration, Value)| {
            let Given { turn, what } = Given::deserialize(json)?;
            anyhow::Ok(((*time, turn), what.load()?))
        };
        Ok(Self { commands: recorded.iter().map(load).collect::<Result<_, _>>()?, turns: Turns::default() })
    }
}

impl Host for Prompter {
    fn report(&mut self, _: Duration, _: &Event) {}

    fn command(&mut self, time: Duration) -> Option<Command> {
        let now = self.turns.next(time);
        self.commands.front().filter(|(due, _)| *due <= now)?;
        self.commands.pop_front().map(|(_, command)| command)
    }
}
