//! Keeps asking the device about its windows on a thread of its own, so that no tap waits for the answer.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::link::Link;
use super::shell::Shell;
use super::stream::POLL;
use super::windows::{DISPLAYS_SECTION, FILTER, WHOLE_DUMP, Windows};
use crate::device::DeviceError;

/// From an answer to the next question while the focus is in demand.
const SHORT_REST: Duration = Duration::from_millis(250);
/// Otherwise only a turn of the screen or a change of display is to be noticed.
const LONG_REST: Duration = Duration::from_millis(1500);
const DEMAND_LASTS: Duration = Duration::from_secs(3);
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
    failure: Option<String>,
    demanded: Instant,
    is_awaited: bool,
}

struct Answer {
    asked: Instant,
    arrived: Instant,
    windows: Arc<Windows>,
}

impl Lookout {
    pub fn start(link: &Link) -> Result<Self, DeviceError> {
        let state = State { answer: None, failure: None, demanded: Instant::now(), is_awaited: false };
        let shared = Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new(), stop: Arc::default() });
        let shell = Shell::open(&link.cancelled_by(shared.stop.clone()))?;
        let lookout = Self { link: link.clone(), shared: shared.clone() };
        thread::spawn(move || {
            let failure = shared.keep_asking(shell).err();
            shared.lock().failure = failure.map(|error| format!("asking for the focused window: {error}"));
            shared.changed.notify_all();
        });
        Ok(lookout)
    }

    /// The last answer, however old.
    pub fn latest(&self) -> Option<Arc<Windows>> {
        self.shared.lock().answer.as_ref().map(|answer| answer.windows.clone())
    }

    /// Waits only after a pause in the demand, or when the device is late.
    pub fn recent(&self) -> Result<Arc<Windows>, DeviceError> {
        let now = Instant::now();
        self.wait_for(|Answer { asked, arrived, .. }| {
            now < *arrived + SHORT_REST + (*arrived - *asked).min(SHORT_REST) + SLACK
        })
    }

    /// The answer to a question that is yet to be asked.
    pub fn next(&self) -> Result<Arc<Windows>, DeviceError> {
        let now = Instant::now();
        self.wait_for(|answer| answer.asked >= now)
    }

    fn wait_for(&self, will_do: impl Fn(&Answer) -> bool) -> Result<Arc<Windows>, DeviceError> {
        let mut state = self.shared.lock();
        state.demanded = Instant::now();
        loop {
            if let Some(failure) = &state.failure {
                return Err(self.link.lost(failure));
            }
            let windows = state.answer.as_ref().filter(|answer| will_do(answer)).map(|answer| answer.windows.clone());
            state.is_awaited = windows.is_none();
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
        self.shared.stop.store(true, Ordering::Relaxed);
        self.shared.changed.notify_all();
    }
}

impl Shared {
    fn keep_asking(&self, mut shell: Shell) -> io::Result<()> {
        let mut source = DISPLAYS_SECTION;
        while !self.stop.load(Ordering::Relaxed) {
            let asked = Instant::now();
            let windows = Windows::parse(&shell.run(&format!("{source} | {FILTER}"))?);
            if windows.names_a_focus() || source == WHOLE_DUMP {
                self.publish_and_rest(Answer { asked, arrived: Instant::now(), windows: Arc::new(windows) });
            } else {
                source = WHOLE_DUMP;
            }
        }
        Ok(())
    }

    fn publish_and_rest(&self, answer: Answer) {
        let (mut state, arrived) = (self.lock(), answer.arrived);
        (state.answer, state.is_awaited) = (Some(answer), false);
        self.changed.notify_all();
        while !state.is_awaited && !self.stop.load(Ordering::Relaxed) {
            let rest = if state.demanded.elapsed() < DEMAND_LASTS { SHORT_REST } else { LONG_REST };
            let Some(left) = rest.checked_sub(arrived.elapsed()) else { break };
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
