//! Asks the device about its windows on a thread of its own: ahead of need while taps flow, so that none waits for
//! the answer, and otherwise only on demand, so that an idle bot costs the device nothing.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::link::Link;
use super::shell::Shell;
use super::stream::POLL;
use super::windows::{DISPLAYS_SECTION, FILTER, Windows, whole_dump};
use crate::device::DeviceError;
use crate::files::cause_of;
use crate::words::{Phrase, phrase};

/// From an answer to the next question while taps flow.
const REST: Duration = Duration::from_millis(250);
/// How long after a tap another is expected.
const TAPS_FLOW_FOR: Duration = Duration::from_secs(3);
/// How late captures may learn of a turn of the screen or a change of display.
const STALE_FOR_CAPTURES: Duration = Duration::from_millis(1500);
/// How much later than the last one an answer may come before a caller waits for it.
const SLACK: Duration = Duration::from_millis(100);

/// Dropping it ends its thread.
pub struct Lookout {
    link: Link,
    shared: Arc<Shared>,
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    stop: Arc<AtomicBool>,
}

struct State {
    answer: Option<Answer>,
    /// Why the thread has ended.
    failure: Option<Phrase>,
    last_tap: Option<Instant>,
    is_wanted: bool,
}

struct Answer {
    asked: Instant,
    arrived: Instant,
    windows: Arc<Windows>,
}

impl Lookout {
    pub fn start(link: &Link, sdk: Option<u32>) -> Result<Self, DeviceError> {
        let state = State { answer: None, failure: None, last_tap: None, is_wanted: false };
        let shared = Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new(), stop: Arc::default() });
        let shell = Shell::open(&link.cancelled_by(shared.stop.clone()))?;
        let lookout = Self { link: link.clone(), shared: shared.clone() };
        thread::spawn(move || {
            let failure = shared.keep_asking(shell, whole_dump(sdk)).err();
            shared.lock().failure = failure.map(|error| phrase!("adb-asking-focus", cause = cause_of(&error)));
            shared.changed.notify_all();
        });
        Ok(lookout)
    }

    /// The last answer, however old.
    pub fn latest(&self) -> Option<Arc<Windows>> {
        self.shared.lock().answer.as_ref().map(|answer| answer.windows.clone())
    }

    /// Keeps the answers coming for a while.
    pub fn note_tap(&self) {
        self.shared.lock().last_tap = Some(Instant::now());
        self.shared.changed.notify_all();
    }

    /// Has [`Lookout::latest`] renewed if it is old, and waits for nothing.
    pub fn note_capture(&self) {
        let mut state = self.shared.lock();
        if state.answer.as_ref().is_some_and(|answer| answer.arrived.elapsed() > STALE_FOR_CAPTURES) {
            state.is_wanted = true;
            self.shared.changed.notify_all();
        }
    }

    /// Waits only while no taps flow, or when the device is late.
    pub fn recent(&self) -> Result<Arc<Windows>, DeviceError> {
        let now = Instant::now();
        self.wait_for(|Answer { asked, arrived, .. }| now < *arrived + REST + (*arrived - *asked).min(REST) + SLACK)
    }

    /// The answer to a question that is yet to be asked.
    pub fn next(&self) -> Result<Arc<Windows>, DeviceError> {
        let now = Instant::now();
        self.wait_for(|answer| answer.asked >= now)
    }

    fn wait_for(&self, will_do: impl Fn(&Answer) -> bool) -> Result<Arc<Windows>, DeviceError> {
        let mut state = self.shared.lock();
        loop {
            if let Some(failure) = &state.failure {
                return Err(self.link.lost_by(failure.clone()));
            }
            let windows = state.answer.as_ref().filter(|answer| will_do(answer)).map(|answer| answer.windows.clone());
            state.is_wanted |= windows.is_none();
            self.shared.changed.notify_all();
            match windows {
                Some(windows) => return Ok(windows),
                None if self.link.server.is_cancelled() => return Err(DeviceError::interrupted()),
                None => state = self.shared.wait(state, POLL),
            }
        }
    }
}

impl Drop for Lookout {
    fn drop(&mut self) {
        // Under the lock, or the thread could miss it and sleep for good.
        let _state = self.shared.lock();
        self.shared.stop.store(true, Ordering::Relaxed);
        self.shared.changed.notify_all();
    }
}

impl Shared {
    fn keep_asking(&self, mut shell: Shell, whole_dump: &str) -> io::Result<()> {
        let mut source = DISPLAYS_SECTION;
        while !self.stop.load(Ordering::Relaxed) {
            let asked = Instant::now();
            let windows = Windows::parse(&shell.run(&format!("{source} | {FILTER}"))?);
            if windows.names_a_focus() || source == whole_dump {
                self.publish_and_rest(Answer { asked, arrived: Instant::now(), windows: Arc::new(windows) });
            } else {
                source = whole_dump;
            }
        }
        Ok(())
    }

    fn publish_and_rest(&self, answer: Answer) {
        let (mut state, arrived) = (self.lock(), answer.arrived);
        (state.answer, state.is_wanted) = (Some(answer), false);
        self.changed.notify_all();
        while !state.is_wanted && !self.stop.load(Ordering::Relaxed) {
            let taps_flow = state.last_tap.is_some_and(|tap| tap.elapsed() < TAPS_FLOW_FOR);
            let left = if taps_flow { REST.checked_sub(arrived.elapsed()) } else { Some(Duration::MAX) };
            let Some(left) = left else { break };
            state = self.wait(state, left);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State>, limit: Duration) -> MutexGuard<'a, State> {
        self.changed.wait_timeout(state, limit).unwrap_or_else(PoisonError::into_inner).0
    }
}
