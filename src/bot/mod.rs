//! The loop: look, compare with what was expected, tap, and learn the game on the way.
//!
//! The bot gets the device and the time from outside and reports through [`Event`]s, so a simulated
//! or recorded phone plays exactly like a real one.

mod agenda;
mod buttons;
mod doubts;
mod event;
mod finder;
mod focus;
mod knowledge;
mod latency;
mod pace;
mod round;
mod safety;
mod session;
mod settings;
mod sliding;
mod tiles;
mod view;

pub use buttons::TaughtButton;
pub use event::{Belief, BoardSummary, Ending, Event, Lesson, Outcome, Snapshot, Surprise};
pub use session::play;
pub use settings::Settings;

const fn millis(count: u64) -> std::time::Duration {
    std::time::Duration::from_millis(count)
}
