//! Recording every call to a device, and playing the calls back offline. docs/files.md gives the format.

mod delta;
mod error;
mod journal;
mod recorder;
mod replay;
#[cfg(test)]
mod tests;

pub use error::RecordingError;
pub use recorder::{Notes, Recorder};
pub use replay::{Action, Divergence, Replay, Stop};
