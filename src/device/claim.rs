//! Keeps two llks off one device, where each would take the other's moves for the game's.

use std::env;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use super::error::DeviceError;
use crate::words::{Phrase, phrase};

/// A lock on an empty file, which the system lifts however the process ends.
pub struct Claim(Option<(PathBuf, File)>);

impl Claim {
    /// `key` is the same for every way to one device; `name` is what the user calls it.
    pub fn take(key: impl Hash, name: Phrase) -> Result<Self, DeviceError> {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let path = env::temp_dir().join(format!("llk-{:016x}.lock", hasher.finish()));
        let file = File::create_new(&path).or_else(|_| File::open(&path)).map_err(TryLockError::Error);
        match file.and_then(|file| file.try_lock().map(|()| file)) {
            Ok(file) => Ok(Self(Some((path, file)))),
            Err(TryLockError::WouldBlock) => Err(DeviceError::fatal(phrase!("device-claimed", device = name))),
            Err(TryLockError::Error(error)) => {
                let (path, cause) = (path.display(), error.to_string());
                log::warn!("{}", phrase!("device-claim-unchecked", device = name, path = path, cause = cause));
                Ok(Self(None))
            }
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((path, _locked)) = self.0.take() {
            let _ = fs::remove_file(path);
        }
    }
}
