//! What happened in a run, as `llk log` and the page show it. `docs/watching.md` gives the stored format.

mod chronicle;
mod entry;
mod store;
#[cfg(test)]
mod tests;

pub use chronicle::Chronicle;
pub use entry::{Entry, Fact, Note, Totals};
pub use store::{Log, LogError, Logbook, Writer};
