//! The memory's part in one run. Whatever goes wrong with it is a warning, as llk plays without it too.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::store::{Memory, Remembered};
use crate::bot::{Command, Event, Host, Outcome, WayIn};
use crate::config::ConfigFile;
use crate::device::package_of;
use crate::game::text::escaped;
use crate::words::phrase;

pub struct Recall {
    memory: Memory,
    games: Vec<Remembered>,
    file: ConfigFile,
    /// The apps that the bot has been told about.
    apps_met: Vec<String>,
    has_named_a_config: bool,
    /// For the bot's next questions.
    answers: VecDeque<Command>,
}

impl Recall {
    pub fn open(file: &ConfigFile) -> Option<Self> {
        let memory = Memory::of_user()?;
        let games = memory.games().inspect_err(|error| warn(&memory, error)).ok()?;
        let (file, answers) = (file.clone(), VecDeque::new());
        Some(Self { memory, games, file, apps_met: Vec::new(), has_named_a_config: false, answers })
    }

    pub fn keep(&self, outcome: &Outcome) {
        let Some((game, profile)) = outcome.learnt.clone() else { return };
        let earlier = self.games.iter().find(|known| known.game.same_game(&game));
        let config = self.config_with_buttons().or_else(|| earlier?.config.clone());
        let learnt = Remembered { game, profile, way_in: outcome.way_in.clone(), config };
        self.memory.keep(learnt).unwrap_or_else(|error| warn(&self.memory, &error));
    }

    /// This run's config as it is now, since the page may have taught a button meanwhile.
    fn config_with_buttons(&self) -> Option<String> {
        self.file.load().ok().filter(|config| !config.buttons.is_empty())?;
        std::path::absolute(self.file.path()).ok()?.to_str().map(str::to_owned)
    }

    fn meet(&mut self, app: &str) {
        // A game that was remembered without its activity is known by its package alone.
        let is_its_app = |known: &&Remembered| match &known.way_in.app {
            Some(known) => known == app,
            None => known.game.package.as_deref() == Some(package_of(app)),
        };
        let Some(known) = self.games.iter().find(is_its_app).cloned() else { return };
        self.name_config(&known);
        self.answers.push_back(Command::WayIn(WayIn { app: Some(app.to_owned()), ..known.way_in }));
    }

    /// Buttons lie beside their config, so a run from another folder lacks them.
    fn name_config(&mut self, known: &Remembered) {
        let is_another = |path: &&String| {
            Path::new(path).exists() && !same_file::is_same_file(path, self.file.path()).is_ok_and(|is_same| is_same)
        };
        if let Some(path) = known.config.as_ref().filter(is_another).filter(|_| !self.has_named_a_config) {
            log::warn!("{}", phrase!("buttons-elsewhere", config = escaped(path)));
            self.has_named_a_config = true;
        }
    }
}

impl Host for Recall {
    fn report(&mut self, _: Duration, event: &Event) {
        match event {
            Event::Recognised { game } => {
                let Some(known) = self.games.iter().find(|known| known.game.same_game(game)).cloned() else { return };
                self.name_config(&known);
                self.answers.push_back(Command::Recall(known.profile));
            }
            Event::InFront { app } if !self.apps_met.contains(app) => {
                self.apps_met.push(app.clone());
                self.meet(app);
            }
            _ => {}
        }
    }

    fn command(&mut self, _: Duration) -> Option<Command> {
        self.answers.pop_front()
    }
}

fn warn(memory: &Memory, error: &io::Error) {
    log::warn!("{}", phrase!("memory-not-kept", file = memory.path().display(), cause = error.to_string()));
}
