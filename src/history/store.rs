//! The logs of runs on disk: a folder for each run, with one JSON object a line and the buttons' pictures.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::entry::{Entry, Note, Totals};
use crate::files;
use crate::files::store::Locked;
use crate::words::phrase;

const VERSION: u64 = 1;
const FILE_NAME: &str = "log.jsonl";
const FOLDER_PREFIX: &str = "run-";
pub(super) const RUNS_KEPT: usize = 30;
/// Of one run, with its pictures. Past it, the older half of the entries is dropped.
const MAX_BYTES: u64 = 8 << 20;

/// The folder that holds all logs.
pub struct Logbook(pub PathBuf);

/// The first line of a log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    version: u64,
    pub started: Timestamp,
    /// `play` or `demo`.
    pub command: String,
    /// What the entries came to that were dropped for room.
    pub dropped: Totals,
}

#[derive(Debug)]
pub struct Log {
    pub folder: PathBuf,
    pub heading: Heading,
    pub entries: Vec<Entry>,
}

#[derive(Debug, thiserror::Error)]
pub enum LogError {
    #[error("{}", phrase!("log-newer"))]
    Newer,
    #[error("{}", phrase!("log-damaged"))]
    Damaged,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Logbook {
    /// The folder of each run, the latest first.
    pub fn runs(&self) -> io::Result<Vec<PathBuf>> {
        let found = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            found => found?.flatten(),
        };
        let runs = found.filter(|entry| entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX));
        let mut runs: Vec<_> = runs.map(|entry| entry.path()).collect();
        runs.sort_by(|a, b| b.cmp(a));
        Ok(runs)
    }

    /// Starts the log of a new run, and deletes the oldest ones.
    pub fn begin(&self, command: &str) -> io::Result<Writer> {
        for old in self.runs()?.iter().skip(RUNS_KEPT - 1).filter(|old| !is_being_written(old)) {
            // Another llk may be clearing up at the same time.
            let _ = fs::remove_dir_all(old);
        }
        let started = Timestamp::now();
        let name = format!("{FOLDER_PREFIX}{}-{}", started.strftime("%Y%m%d-%H%M%S%.6f"), std::process::id());
        let folder = self.0.join(name);
        let heading = Heading { version: VERSION, started, command: command.to_owned(), dropped: Totals::default() };
        let (file, first_line) = (Locked::new(&folder.join(FILE_NAME))?, line(&heading));
        file.replace(&first_line)?;
        Ok(Writer { folder, file, bytes: first_line.len() as u64, limit: MAX_BYTES })
    }
}

impl Log {
    /// A line that cannot be read, as a crash may leave one, is passed over.
    pub fn read(folder: &Path) -> Result<Self, LogError> {
        #[derive(Deserialize)]
        struct Version {
            version: u64,
        }

        let bytes = files::read(&folder.join(FILE_NAME), 2 * MAX_BYTES)?;
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let first = lines.next().unwrap_or_default();
        if serde_json::from_slice(first).is_ok_and(|Version { version }| version > VERSION) {
            return Err(LogError::Newer);
        }
        let heading = serde_json::from_slice(first).map_err(|_| LogError::Damaged)?;
        let mut entries: Vec<Entry> = Vec::new();
        for note in lines.filter_map(|line| serde_json::from_slice(line).ok()) {
            match note {
                Note::New(entry) => entries.push(*entry),
                Note::WaitOver { waited } => {
                    if let Some(wait) = entries.iter_mut().rfind(|entry| entry.is_wait()) {
                        wait.end_wait(waited);
                    }
                }
            }
        }
        Ok(Self { folder: folder.to_owned(), heading, entries })
    }

    pub fn totals(&self) -> Totals {
        self.heading.dropped.with(&self.entries)
    }

    /// Tells a run that is going on from one that was killed.
    pub fn is_being_written(&self) -> bool {
        is_being_written(&self.folder)
    }
}

fn is_being_written(folder: &Path) -> bool {
    matches!(Locked::if_free(&folder.join(FILE_NAME)), Ok(None))
}

/// Holds the log's lock for as long as the run lasts.
pub struct Writer {
    folder: PathBuf,
    file: Locked,
    /// Of the whole folder.
    bytes: u64,
    pub(super) limit: u64,
}

impl Writer {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// It is with the system when this returns, so a run that is killed keeps it.
    pub fn add(&mut self, note: &Note) -> Result<(), LogError> {
        if let Note::New(entry) = note
            && let Some((name, jpeg)) = entry.picture_name().zip(entry.jpeg.as_ref())
            && !self.folder.join(name).exists()
        {
            fs::write(self.folder.join(name), jpeg)?;
            self.bytes += jpeg.len() as u64;
        }
        let line = line(note);
        File::options().append(true).open(self.folder.join(FILE_NAME))?.write_all(&line)?;
        self.bytes += line.len() as u64;
        if self.bytes > self.limit { self.drop_older_half() } else { Ok(()) }
    }

    fn drop_older_half(&mut self) -> Result<(), LogError> {
        let Log { mut heading, entries, .. } = Log::read(&self.folder)?;
        let (dropped, kept) = entries.split_at(entries.len() / 2);
        heading.dropped = heading.dropped.with(dropped);
        self.file.replace(&[line(&heading), kept.iter().flat_map(line).collect()].concat())?;
        let needed: HashSet<_> = kept.iter().filter_map(Entry::picture_name).collect();
        self.bytes = 0;
        for found in fs::read_dir(&self.folder)?.flatten() {
            let name = found.file_name().to_string_lossy().into_owned();
            if name.ends_with(".jpg") && !needed.contains(name.as_str()) {
                fs::remove_file(found.path())?;
            } else {
                self.bytes += found.metadata()?.len();
            }
        }
        Ok(())
    }
}

fn line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("it is plain data");
    line.push(b'\n');
    line
}
