//! The file that keeps what was learnt of each game between runs. `docs/playing.md` gives the format.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::bot::{Fingerprint, Profile, WayIn};
use crate::cli::home;
use crate::files;
use crate::files::store::Locked;

const VERSION: u64 = 1;
/// Past this many, the game that was played longest ago is forgotten.
const MOST_GAMES: usize = 100;
const MAX_BYTES: u64 = 32 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct Remembered {
    pub game: Fingerprint,
    pub profile: Profile,
    #[serde(default)]
    pub way_in: WayIn,
    /// The config whose buttons it was last played with, as a whole path.
    pub config: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    /// The one that was played last comes first.
    games: Vec<Remembered>,
}

pub struct Memory {
    path: PathBuf,
}

impl Memory {
    /// `None` for a user with no home folder.
    pub fn of_user() -> Option<Self> {
        Some(Self { path: home::state_folder()?.join("memory.json") })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The latest first. A damaged file is set aside, with a warning.
    pub fn games(&self) -> io::Result<Vec<Remembered>> {
        match self.read() {
            Err(error) if is_damage(&error) => self.read_or_set_aside(&Locked::new(&self.path)?),
            games => games,
        }
    }

    /// Replaces what was known of the same game.
    pub fn keep(&self, learnt: Remembered) -> io::Result<()> {
        self.change(|games| {
            games.retain(|known| !known.game.same_game(&learnt.game));
            games.insert(0, learnt);
            games.truncate(MOST_GAMES);
        })
    }

    /// Forgets the game at `index` of [`Self::games`], and tells whether there was one.
    pub fn forget(&self, index: usize) -> io::Result<bool> {
        self.change(|games| (index < games.len()).then(|| games.remove(index)).is_some())
    }

    pub fn clear(&self) -> io::Result<()> {
        let _lock = Locked::new(&self.path)?;
        [self.path.clone(), self.aside()].iter().try_for_each(|path| match fs::remove_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed,
        })
    }

    /// Reads the file again under its lock, since another llk may have played another game meanwhile.
    fn change<T>(&self, change: impl FnOnce(&mut Vec<Remembered>) -> T) -> io::Result<T> {
        let lock = Locked::new(&self.path)?;
        let mut games = self.read_or_set_aside(&lock)?;
        let result = change(&mut games);
        lock.replace(&serde_json::to_vec(&Stored { version: VERSION, games })?)?;
        Ok(result)
    }

    fn read_or_set_aside(&self, _: &Locked) -> io::Result<Vec<Remembered>> {
        match self.read() {
            Err(error) if is_damage(&error) => {
                fs::rename(&self.path, self.aside())?;
                log::warn!(
                    "the memory of games is damaged ({error}), so it is set aside as {}",
                    self.aside().display()
                );
                Ok(Vec::new())
            }
            games => games,
        }
    }

    fn read(&self) -> io::Result<Vec<Remembered>> {
        #[derive(Deserialize)]
        struct Version {
            version: u64,
        }

        let bytes = match files::read(&self.path, MAX_BYTES) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            bytes => bytes?,
        };
        let text = files::text::decode(&bytes).ok_or(ErrorKind::InvalidData)?.content;
        if serde_json::from_str::<Version>(&text)?.version > VERSION {
            return Err(io::Error::other("a newer llk wrote it: use that one, or `llk memory --clear`"));
        }
        Ok(serde_json::from_str::<Stored>(&text)?.games)
    }

    fn aside(&self) -> PathBuf {
        self.path.with_extension("damaged.json")
    }
}

fn is_damage(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof | ErrorKind::FileTooLarge)
}
