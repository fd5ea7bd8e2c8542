//! The one way in which a file is written: complete or not at all, and by one llk at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use same_file::Handle;

/// The lock is last, as it must be deleted last.
const ROLES: [&str; 2] = ["draft", "lock"];
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// How long a denial may be due to another program's passing use of the file.
const WINDOWS_PATIENCE: Duration = Duration::from_secs(3);
const RETRY_AFTER: Duration = Duration::from_millis(5);

/// Writes `bytes` so that the file is at all times either the old one or the new one.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Locked::new(path)?.replace(bytes)
}

/// A file that no other llk writes meanwhile. To change a file, lock it, read it, and replace it.
///
/// The lock and the draft are hidden files with fixed names, so the next writer clears up after a crash.
pub struct Locked {
    target: PathBuf,
    /// `None` for what is no regular file, such as a pipe or `/dev/null`, which is written to and never replaced.
    lock: Option<Handle>,
}

impl Locked {
    /// Makes a missing folder, and waits for any other llk to finish with the file, which need not exist.
    pub fn new(path: &Path) -> io::Result<Self> {
        let start = Instant::now();
        while start.elapsed() < LONGEST_WAIT {
            match Self::if_free(path) {
                Ok(Some(locked)) => return Ok(locked),
                // Windows denies access to a lock file while its last holder deletes it.
                Err(error) if !cfg!(windows) || start.elapsed() > WINDOWS_PATIENCE => return Err(error),
                _ => thread::sleep(RETRY_AFTER),
            }
        }
        Err(io::Error::new(ErrorKind::TimedOut, "another llk is writing it: end that one, and try again"))
    }

    /// As [`Self::new`], but `None` at once if another llk has the file.
    pub fn if_free(path: &Path) -> io::Result<Option<Self>> {
        if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            return Ok(Some(Self { target: path.to_owned(), lock: None }));
        }
        let target = resolve(path)?;
        fs::create_dir_all(target.with_file_name(""))?;
        let lock_path = companion(&target, "lock");
        let file = File::options().write(true).create(true).truncate(false).open(&lock_path)?;
        // A file system that has no locks is still written to.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // The last holder may have deleted the file since it was opened here.
        let lock = Handle::from_file(file)?;
        Ok(Handle::from_path(lock_path).is_ok_and(|current| current == lock).then(|| Self { target, lock: Some(lock) }))
    }

    /// A symbolic link stays a link, and permissions are kept.
    pub fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        if self.lock.is_none() {
            return fs::write(&self.target, bytes);
        }
        let permissions = fs::metadata(&self.target).ok().map(|old| old.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        let draft = companion(&self.target, "draft");
        let _ = fs::remove_file(&draft);
        let mut file = File::create_new(&draft)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        rename(&draft, &self.target)
    }
}

/// Windows refuses to replace a file while another llk or a virus scanner reads it.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let start = Instant::now();
    loop {
        match fs::rename(from, to) {
            Err(_) if cfg!(windows) && start.elapsed() < WINDOWS_PATIENCE => thread::sleep(RETRY_AFTER),
            result => return result,
        }
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        for role in ROLES.iter().filter(|_| self.lock.is_some()) {
            let _ = fs::remove_file(companion(&self.target, role));
        }
    }
}

/// Whether `other` is the lock or the draft of `path`.
pub fn is_companion(other: &Path, path: &Path) -> bool {
    ROLES.iter().any(|role| companion(path, role) == other)
}

/// The name is cut to stay within the 255 bytes that file systems allow.
fn companion(target: &Path, role: &str) -> PathBuf {
    let name: String = target.file_name().unwrap_or_default().to_string_lossy().chars().take(60).collect();
    target.with_file_name(format!(".{name}.llk-{role}"))
}

/// The file that `path` leads to, which need not exist.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    match (fs::canonicalize(&path), fs::read_link(&path), path.parent().zip(path.file_name())) {
        (Err(error), Ok(target), Some((folder, _))) if error.kind() == ErrorKind::NotFound => {
            resolve(&folder.join(target))
        }
        (Err(error), _, Some((folder, name))) if error.kind() == ErrorKind::NotFound => Ok(resolve(folder)?.join(name)),
        (resolved, ..) => resolved,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_change_is_lost_between_writers() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/tally");
        let add_one = || {
            let file = Locked::new(&path).unwrap();
            file.replace(&[fs::read(&path).unwrap_or_default(), vec![1]].concat()).unwrap();
        };
        thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| (0..10).for_each(|_| add_one())))));
        assert_eq!(fs::read(&path).unwrap().len(), 40);
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }

    #[test]
    fn what_a_crash_left_is_cleared_up() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a".repeat(250));
        for role in ROLES {
            fs::write(companion(&path, role), "half").unwrap();
        }
        replace(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_special_file_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("socket");
        let _socket = std::os::unix::net::UnixListener::bind(&path).unwrap();
        assert!(Locked::new(&path).unwrap().replace(b"new").is_err());
        assert!(path.exists() && !path.is_file());
    }

    #[test]
    #[cfg(unix)]
    fn a_link_to_a_missing_file_stays_a_link_and_a_loop_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let [link, circle] = ["link", "circle"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("real", &link).unwrap();
        std::os::unix::fs::symlink("circle", &circle).unwrap();
        replace(&link, b"new").unwrap();
        assert_eq!(fs::read(folder.path().join("real")).unwrap(), b"new");
        assert!(link.is_symlink() && replace(&circle, b"new").is_err());
    }
}
