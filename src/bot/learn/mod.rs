//! What the bot learns by playing. All of it is evidence, and can be unlearnt.

mod delay;
mod evidence;
mod experience;
mod failure;
pub mod marks;
mod pace;
mod profile;
mod refusals;
mod routes;
mod scenery;
mod sliding;
mod touch;
mod traits;

pub use evidence::Evidence;
pub use experience::Experience;
pub use pace::Pace;
pub use profile::{JAM, Knowledge, MISMATCHES, Profile};
pub use touch::WayFinder;
pub use traits::{Role, Traits};
