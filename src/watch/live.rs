//! All that the bot's thread and the page's requests share.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use image::RgbImage;

use super::view::View;
use crate::bot::Command;

/// A page is answered this soon even if nothing changes, and asks again at once.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// So a page that has not asked for this long is closed.
const CLOSED_AFTER: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Live {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    view: View,
    /// Counts the changes of the view.
    revision: u64,
    commands: VecDeque<Command>,
    asked: Option<Instant>,
    /// What the bot was last told.
    attended: bool,
    /// Whether a page has been given the view in which the run has ended.
    ending_told: bool,
}

impl Live {
    pub fn update(&self, change: impl FnOnce(&mut View)) {
        let mut state = self.lock();
        change(&mut state.view);
        state.revision += 1;
        self.changed.notify_all();
    }

    pub fn view(&self) -> View {
        self.lock().view.clone()
    }

    pub fn latest_picture(&self) -> Option<Arc<RgbImage>> {
        self.lock().view.snapshot.as_ref().map(|snapshot| Arc::clone(&snapshot.picture))
    }

    /// For a page that has `revision`: waits a moment for a newer view, and gives the latest.
    pub fn next_view(&self, revision: u64) -> (u64, View) {
        let mut state = self.lock();
        state.asked = Some(Instant::now());
        let waited = self.changed.wait_timeout_while(state, LONGEST_WAIT, |state| state.revision == revision);
        let (mut state, _) = waited.expect(POISONED);
        state.ending_told = state.view.has_ended();
        (state.revision, state.view.clone())
    }

    pub fn is_ending_told(&self) -> bool {
        self.lock().ending_told
    }

    pub fn send(&self, command: Command) {
        self.lock().commands.push_back(command);
    }

    pub fn is_watched(&self, now: Instant) -> bool {
        self.lock().asked.is_some_and(|asked| now < asked + CLOSED_AFTER)
    }

    /// The oldest command that `is_due`, or before that the news that a page has opened or closed.
    pub fn next_command(&self, now: Instant, is_due: impl Fn(&Command) -> bool) -> Option<Command> {
        let (is_watched, mut state) = (self.is_watched(now), self.lock());
        if std::mem::replace(&mut state.attended, is_watched) != is_watched {
            return Some(Command::Attended(is_watched));
        }
        let due = state.commands.iter().position(is_due)?;
        state.commands.remove(due)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(POISONED)
    }
}

pub const POISONED: &str = "nothing panics while it holds the lock";
