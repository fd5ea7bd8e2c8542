//! The folder that holds the models: which one it is, what it has, and filling and emptying it.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::{env, fs};

use serde::Serialize;

use super::hub::{Hub, is_genuine};
use crate::cli::home;
use crate::config::{Config, ConfigFile};
use crate::files;
use crate::files::store::{self, Locked};
use crate::text::Model;
use crate::words::{Phrase, Worded, phrase};

const NAME: &str = "models";

#[derive(Clone)]
pub struct Folder {
    pub path: PathBuf,
    pub source: Source,
}

/// Why it is this folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Environment,
    Config,
    /// As a release archive has it.
    BesideProgram,
    User,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    Sound,
    Missing,
    /// It cannot be read, or is another file than the one that llk was made for.
    Damaged,
}

impl Folder {
    /// `None` for a user who names none and has no home folder.
    pub fn find(file: &ConfigFile, config: &Config) -> Option<Self> {
        let beside_program = || {
            let program = env::current_exe().and_then(fs::canonicalize).ok()?;
            let path = program.with_file_name(NAME);
            // Another program's `models` may lie in the same `bin`.
            crate::text::MODELS.iter().any(|model| path.join(model.name).exists()).then_some(path)
        };
        let candidates = [
            (env::var_os("LLK_MODELS").filter(|path| !path.is_empty()).map(PathBuf::from), Source::Environment),
            (config.models.folder.as_ref().map(|path| file.beside(path)), Source::Config),
            (beside_program(), Source::BesideProgram),
            (home::data_folder().map(|data| data.join(NAME)), Source::User),
        ];
        candidates.into_iter().find_map(|(path, source)| Some(Self { path: path?, source }))
    }

    pub fn condition(&self, model: &Model) -> Condition {
        match files::read(&self.path.join(model.name), model.bytes) {
            Ok(bytes) if is_genuine(model, &bytes) => Condition::Sound,
            Err(error) if error.kind() == ErrorKind::NotFound => Condition::Missing,
            _ => Condition::Damaged,
        }
    }

    pub fn lacking<'a>(&self, models: &'a [Model]) -> Vec<&'a Model> {
        models.iter().filter(|model| self.condition(model) != Condition::Sound).collect()
    }

    /// Fetches what it lacks, and writes nothing until all of that has arrived and is checked.
    ///
    /// `progress` is given the bytes so far and in all.
    pub fn fill(&self, models: &[Model], hub: &Hub, progress: &mut dyn FnMut(u64, u64)) -> Result<(), Phrase> {
        let unwritable =
            |error: io::Error| phrase!("models-not-written", folder = self.path.display(), cause = error.to_string());
        let lacking = self.lacking(models);
        // First, so that a folder which cannot be written costs no download.
        for model in &lacking {
            Locked::new(&self.path.join(model.name)).map_err(unwritable)?;
        }
        let total = lacking.iter().map(|model| model.bytes).sum();
        let (mut contents, mut received) = (Vec::new(), 0);
        for model in lacking {
            contents.push((model.name, hub.download(model, &mut |bytes| progress(received + bytes, total))?));
            received += model.bytes;
        }
        contents.iter().try_for_each(|(name, bytes)| store::replace(&self.path.join(name), bytes)).map_err(unwritable)
    }

    /// Whatever else the folder holds stays.
    pub fn remove(&self, models: &[Model]) -> io::Result<()> {
        models.iter().try_for_each(|model| match fs::remove_file(self.path.join(model.name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed,
        })
    }
}

impl Worded for Source {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Environment => phrase!("models-from-environment"),
            Self::Config => phrase!("models-from-config"),
            Self::BesideProgram => phrase!("models-beside-program"),
            Self::User => phrase!("models-of-user"),
        }
    }
}

impl Worded for Condition {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Sound => phrase!("model-sound"),
            Self::Missing => phrase!("model-missing"),
            Self::Damaged => phrase!("model-damaged"),
        }
    }
}
