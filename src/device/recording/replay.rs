//! A device that answers from a recording for as long as the bot taps as it did then.

use std::fmt;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use image::RgbImage;
use serde_json::Value;

use super::delta;
use super::error::RecordingError;
use super::journal::{self, Entry, FRAMES, Line, StoredFrame};
use crate::device::{Device, DeviceError, Focus, Frame, Point, Span};
use crate::words::{Phrase, phrase};

/// A tap may come this much sooner or later than it did, and still be the same tap.
const LEEWAY: Duration = Duration::from_secs(2);
/// The least that a wait which was not recorded takes, so that a polling bot's time passes.
const TICK: Duration = Duration::from_millis(1);

/// Why a replay stopped answering.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("the recording ends here")]
    Ended,
    #[error("{0}")]
    Diverged(Divergence),
    #[error("{0}")]
    Damaged(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at {:.2} s (call {call}) the recorded bot {recorded}, but now it {now}", time.as_secs_f64())]
pub struct Divergence {
    pub time: Duration,
    /// Which of the recorded calls was due, from 1.
    pub call: usize,
    pub recorded: Action,
    pub now: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Tap(Point),
    Back,
    Revive,
    Wait,
    Quit,
}

impl Action {
    /// What a call did to the game, if anything.
    fn of(entry: &Entry) -> Option<Self> {
        match *entry {
            Entry::Tap { at, .. } => Some(Self::Tap(at)),
            Entry::Back { .. } => Some(Self::Back),
            Entry::Revive { result: Ok(true), .. } => Some(Self::Revive),
            _ => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tap(Point { x, y }) => write!(f, "taps ({x}, {y})"),
            Self::Back => f.write_str("presses Back"),
            Self::Revive => f.write_str("starts the game again"),
            Self::Wait => f.write_str("waits"),
            Self::Quit => f.write_str("quits"),
        }
    }
}

pub struct Replay {
    settings: Value,
    decisions: Vec<(Duration, Value)>,
    commands: Vec<(Duration, Value)>,
    calls: Vec<Line>,
    next: usize,
    now: Duration,
    frames: File,
    frames_path: PathBuf,
    frames_offset: u64,
    picture: Arc<RgbImage>,
    /// A frame that arrived while the bot was doing something else.
    uncollected: Option<Frame>,
    stop: Option<Stop>,
}

impl Replay {
    pub fn open(folder: &Path) -> Result<Self, RecordingError> {
        let (header, lines) = journal::read(folder)?;
        let (mut calls, mut decisions, mut commands) = (Vec::new(), Vec::new(), Vec::new());
        let frames = journal::open(folder, FRAMES)?;
        let mut bytes_left = frames.metadata().map_err(RecordingError::io(folder.join(FRAMES)))?.len();
        for line in lines {
            if let Entry::Wait { result: Ok(Some(stored)), .. } = line.entry {
                if stored.bytes > bytes_left {
                    let seconds = Duration::from(line.time).as_secs_f64();
                    let (path, seconds) = (folder.join(FRAMES), format!("{seconds:.2}"));
                    log::warn!("{}", phrase!("recording-cut-short", path = path.display(), seconds = seconds));
                    break;
                }
                bytes_left -= stored.bytes;
            }
            match line.entry {
                Entry::Decision { decision } => decisions.push((line.time.into(), decision)),
                Entry::Command { command } => commands.push((line.time.into(), command)),
                _ => calls.push(line),
            }
        }
        Ok(Self {
            settings: header.settings,
            decisions,
            commands,
            calls,
            next: 0,
            now: header.time.into(),
            frames,
            frames_path: folder.join(FRAMES),
            frames_offset: 0,
            picture: Arc::default(),
            uncollected: None,
            stop: None,
        })
    }

    pub fn settings(&self) -> &Value {
        &self.settings
    }

    /// What the recorded bot noted, and when.
    pub fn decisions(&self) -> &[(Duration, Value)] {
        &self.decisions
    }

    /// What the recorded bot was told, and when.
    pub fn commands(&self) -> &[(Duration, Value)] {
        &self.commands
    }

    /// How many of the recorded taps the bot has repeated.
    pub fn taps_repeated(&self) -> usize {
        self.calls[..self.next].iter().filter(|line| matches!(line.entry, Entry::Tap { .. })).count()
    }

    /// The latest frame reached.
    pub fn picture(&self) -> Option<&RgbImage> {
        Some(&*self.picture).filter(|picture| !picture.is_empty())
    }

    /// To be asked once the bot has returned. [`Stop::Ended`] means that it tapped just as recorded.
    pub fn verdict(&self) -> Stop {
        self.stop.clone().unwrap_or_else(|| match self.next_action() {
            Some((index, recorded)) => self.divergence(index, recorded, Action::Quit),
            None => Stop::Ended,
        })
    }

    fn next_action(&self) -> Option<(usize, Action)> {
        self.calls.iter().enumerate().skip(self.next).find_map(|(index, line)| Some((index, Action::of(&line.entry)?)))
    }

    /// The call that was due may have taken any time; one further on must be near.
    fn near_action(&self) -> Option<(usize, Action)> {
        let is_near = |index: usize| index == self.next || Duration::from(self.calls[index].time) <= self.now + LEEWAY;
        self.next_action().filter(|&(index, _)| is_near(index))
    }

    /// Passes the calls up to the next action, which must be this one, and gives its entry.
    fn repeat(&mut self, action: Action) -> Result<Entry, DeviceError> {
        self.due()?;
        let stop = match self.near_action() {
            Some((_, recorded)) if recorded == action => loop {
                let entry = self.advance()?;
                if Action::of(&entry).is_some() {
                    return Ok(entry);
                }
            },
            Some((index, recorded)) => self.divergence(index, recorded, action),
            None => self.divergence(self.next, Action::Wait, action),
        };
        Err(self.halt(stop))
    }

    fn divergence(&self, index: usize, recorded: Action, now: Action) -> Stop {
        Stop::Diverged(Divergence { time: self.now, call: index + 1, recorded, now })
    }

    fn halt(&mut self, stop: Stop) -> DeviceError {
        DeviceError::fatal(Phrase::verbatim(self.stop.get_or_insert(stop)))
    }

    /// The recorded call that is due.
    fn due(&mut self) -> Result<Line, DeviceError> {
        let line = self.calls.get(self.next).filter(|_| self.stop.is_none()).cloned();
        line.ok_or_else(|| self.halt(Stop::Ended))
    }

    /// Passes the call that is due.
    fn advance(&mut self) -> Result<Entry, DeviceError> {
        let Line { time, entry } = self.due()?;
        self.next += 1;
        self.now = self.now.max(time.into());
        if let Entry::Wait { result: Ok(Some(stored)), .. } = entry {
            self.uncollected = Some(self.load(stored)?);
        }
        Ok(entry)
    }

    fn load(&mut self, stored: StoredFrame) -> Result<Frame, DeviceError> {
        let sought = self.frames.seek(SeekFrom::Start(self.frames_offset));
        self.frames_offset = self.frames_offset.saturating_add(stored.bytes);
        let picture = sought.and_then(|_| delta::decode(&self.picture, (&self.frames).take(stored.bytes)));
        self.picture = Arc::new(picture.map_err(|error| {
            let damaged = RecordingError::Damaged { path: self.frames_path.clone(), problem: Phrase::verbatim(error) };
            self.halt(Stop::Damaged(damaged.to_string()))
        })?);
        Ok(Frame { picture: self.picture.clone(), taken: stored.taken.into() })
    }

    /// Lets time pass for a bot that waits where the recorded one acted.
    fn dawdle(&mut self, deadline: Duration, acted: Duration, recorded: Action) -> Result<(), DeviceError> {
        if self.now > acted + LEEWAY {
            let divergence = Divergence { time: acted, call: self.next + 1, recorded, now: Action::Wait };
            return Err(self.halt(Stop::Diverged(divergence)));
        }
        self.now = deadline.min(acted + LEEWAY).max(self.now + TICK);
        Ok(())
    }
}

impl Device for Replay {
    fn now(&self) -> Duration {
        self.now
    }

    fn start_capture(&mut self) {
        if matches!(self.calls.get(self.next), Some(Line { entry: Entry::StartCapture, .. })) {
            let _ = self.advance();
        }
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        loop {
            let Line { time, entry } = self.due()?;
            if let Some(recorded) = Action::of(&entry) {
                if self.uncollected.is_none() {
                    self.dawdle(deadline, time.into(), recorded)?;
                }
                return Ok(self.uncollected.take());
            }
            if let Entry::Wait { result, .. } = self.advance()? {
                return result.map(|_| self.uncollected.take());
            }
        }
    }

    fn tap(&mut self, at: Point, _press: Duration) -> Result<Span, DeviceError> {
        let Entry::Tap { result, .. } = self.repeat(Action::Tap(at))? else { unreachable!("the action is a tap") };
        result.map(Span::from)
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        let Entry::Back { result } = self.repeat(Action::Back)? else { unreachable!("the action is the Back key") };
        result
    }

    /// An attempt that started nothing is only a question, so there may be more or fewer of those.
    fn revive(&mut self, package: &str) -> Result<bool, DeviceError> {
        if let Entry::Revive { package: recorded, result } = self.due()?.entry
            && recorded == package
        {
            return self.advance().and(result);
        }
        match self.near_action() {
            Some((_, Action::Revive)) => self.repeat(Action::Revive).map(|_| true),
            _ => Ok(false),
        }
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        if let Entry::Focus { result } = self.due()?.entry {
            return self.advance().and(result);
        }
        let (past, future) = self.calls.split_at(self.next);
        let known = past.iter().rev().chain(future).find_map(|line| match &line.entry {
            Entry::Focus { result: Ok(focus) } => Some(focus.clone()),
            _ => None,
        });
        Ok(known.unwrap_or(Focus::Unknown))
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        match self.due()?.entry {
            Entry::Reconnect { result } => self.advance().and(result),
            _ => Ok(()),
        }
    }
}
