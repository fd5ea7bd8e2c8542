//! Offers the download of the models, once to each user: on a terminal, or on the page.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::folder::Folder;
use super::hub::Hub;
use super::{fetch_with_bar, megabytes};
use crate::cli::home;
use crate::config::{Config, ConfigFile};
use crate::files::store;
use crate::game::text::{escaped, plain};
use crate::text::MODELS;
use crate::watch::Offer;
use crate::words::{Phrase, phrase};

/// Whoever started llk may have walked away already, and the night is better spent playing.
const TIME_TO_ANSWER: Duration = Duration::from_secs(30);

/// The folder of the models. If they are not there, a person at a terminal is offered the download, provided that
/// the caller `may_ask`. Failing that, one line says what they would add.
pub fn obtain(file: &ConfigFile, config: &Config, may_ask: bool) -> Option<PathBuf> {
    let folder = Folder::find(file, config)?;
    if folder.lacking(&MODELS).is_empty() {
        return Some(folder.path);
    }
    if may_ask && is_person_at_terminal() && !was_offered() && ask(&question()) {
        return fetch_with_bar(&folder).inspect_err(|error| log::warn!("{error}")).ok().map(|()| folder.path);
    }
    log::info!("{}", what_they_add());
    None
}

/// The folder of the models, if they are all there.
pub fn ready_folder(file: &ConfigFile, config: &Config) -> Option<PathBuf> {
    Folder::find(file, config).filter(|folder| folder.lacking(&MODELS).is_empty()).map(|folder| folder.path)
}

pub fn what_they_add() -> Phrase {
    phrase!("models-would-add", size = total_size())
}

fn question() -> Phrase {
    phrase!("models-offer", size = total_size(), hub = escaped(Hub::from_environment().address()))
}

fn total_size() -> String {
    megabytes(MODELS.iter().map(|model| model.bytes).sum())
}

fn is_person_at_terminal() -> bool {
    let is_quiet = log::max_level() < log::Level::Info;
    io::stdin().is_terminal() && io::stderr().is_terminal() && is_in_foreground() && !is_quiet
}

/// A job in the background would be stopped for reading the terminal.
#[cfg(unix)]
fn is_in_foreground() -> bool {
    // SAFETY: both calls only ask for a number.
    unsafe { libc::tcgetpgrp(libc::STDIN_FILENO) == libc::getpgrp() }
}

#[cfg(not(unix))]
fn is_in_foreground() -> bool {
    true
}

fn ask(question: &Phrase) -> bool {
    let _ = write!(io::stderr(), "{question} [y/N] ");
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || sender.send(io::stdin().lines().next()));
    let Ok(Some(Ok(answer))) = answers.recv_timeout(TIME_TO_ANSWER) else {
        let _ = writeln!(io::stderr());
        return false;
    };
    note_offered();
    ["y", "yes", "是", "好"].contains(&plain(&answer).trim().to_lowercase().as_str())
}

/// An empty file, which is there once the offer has been answered.
fn mark() -> Option<PathBuf> {
    Some(home::state_folder()?.join("models-offered"))
}

fn was_offered() -> bool {
    mark().is_some_and(|path| path.exists())
}

fn note_offered() {
    if let Some(Err(error)) = mark().map(|path| store::replace(&path, b"")) {
        log::debug!("the download will be offered again: {error}");
    }
}

pub struct PageOffer {
    folder: Folder,
    arrived: mpsc::Sender<PathBuf>,
}

impl PageOffer {
    /// For a run that lacks the models, and is sent their folder once they have `arrived`.
    /// `None` if the offer has been answered before.
    pub fn new(file: &ConfigFile, config: &Config, arrived: mpsc::Sender<PathBuf>) -> Option<Self> {
        Folder::find(file, config).filter(|_| !was_offered()).map(|folder| Self { folder, arrived })
    }
}

impl Offer for PageOffer {
    fn question(&self) -> Phrase {
        question()
    }

    fn decline(&self) {
        note_offered();
    }

    fn accept(&self, progress: &mut dyn FnMut(u64, u64)) -> Result<(), Phrase> {
        note_offered();
        self.folder.fill(&MODELS, &Hub::from_environment(), progress)?;
        // A run that has ended meanwhile has no use for them.
        let _ = self.arrived.send(self.folder.path.clone());
        Ok(())
    }
}
