//! The loop: look, explain what is seen, tap, and learn the game on the way. `docs/architecture.md` has the map.
//!
//! The bot gets the device and the time from outside and reports through [`Event`]s, so a simulated
//! or recorded phone plays exactly like a real one.

mod belief;
mod between;
mod campaign;
mod command;
mod contest;
mod event;
mod explain;
mod finder;
mod fingerprint;
mod focus;
mod learn;
mod level;
mod link;
mod policy;
mod probation;
mod results;
mod round;
mod runner;
mod session;
mod settings;
mod silence;
mod snapshots;
mod standstill;
#[cfg(test)]
mod testing;
mod tiles;
mod tutor;
mod unattended;
mod victory;
mod view;
mod wait;
mod watchdog;
mod way;

pub use between::{TaughtButton, TaughtButtons, WayIn};
pub use command::Command;
pub use event::{BelievedBoard, BoardResult, BoardSummary, ButtonTap, Event, Lesson, Snapshot, Surprise};
pub use fingerprint::Fingerprint;
pub use learn::Profile;
pub use runner::{Host, play};
pub use session::Outcome;
pub use settings::Settings;
pub use wait::{Cause, Detail, Ending, Stuck, Wait};

const fn millis(count: u64) -> std::time::Duration {
    std::time::Duration::from_millis(count)
}
