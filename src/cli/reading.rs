//! Reads the text of the screens that the bot asks about. The answers are commands, so a recording replays without models.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use image::RgbImage;

use crate::bot::{Command, Event, Host};
use crate::text::{Line, Reader, TextError};
use crate::words::phrase;

type ReadText = Box<dyn Fn(&Arc<RgbImage>) -> Result<Vec<Line>, TextError>>;

pub struct Reading {
    read: Option<ReadText>,
    /// The folder of models that were fetched during the run.
    arrivals: (Sender<PathBuf>, Receiver<PathBuf>),
    answers: VecDeque<Command>,
}

impl Reading {
    /// With the models in `folder`; without one, it waits for them to arrive.
    pub fn of_models(folder: Option<&Path>) -> Self {
        Self::by(folder.and_then(load))
    }

    pub fn by(read: Option<ReadText>) -> Self {
        Self { read, arrivals: channel(), answers: VecDeque::new() }
    }

    pub fn is_able(&self) -> bool {
        self.read.is_some()
    }

    /// Takes the folder of the models once they are fetched.
    pub fn models_arrived(&self) -> Sender<PathBuf> {
        self.arrivals.0.clone()
    }
}

/// Boards and taught buttons need no models, so broken ones are only a warning.
fn load(folder: &Path) -> Option<ReadText> {
    let reader = Reader::load(folder).inspect_err(warn).ok()?;
    Some(Box::new(move |picture| reader.read(picture)))
}

fn warn(error: &TextError) {
    log::warn!("{}", phrase!("menus-not-read", cause = error.to_string()));
}

impl Host for Reading {
    fn report(&mut self, _: Duration, event: &Event) {
        let (Event::TextWanted(pictures), Some(read)) = (event, &self.read) else { return };
        let texts = pictures.iter().map(read).collect::<Result<_, _>>();
        self.answers.push_back(texts.inspect_err(warn).map_or(Command::ReadsText(false), Command::Text));
    }

    fn command(&mut self, _: Duration) -> Option<Command> {
        if let Ok(folder) = self.arrivals.1.try_recv() {
            self.read = load(&folder);
            self.answers.push_back(Command::ReadsText(self.is_able()));
        }
        self.answers.pop_front()
    }
}
