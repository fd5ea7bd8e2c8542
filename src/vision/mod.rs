//! From a picture to a board. No I/O and no clock.
//!
//! One idea runs through it: every tile has a twin a whole number of cells away, and wallpaper,
//! buttons and text do not. `docs/vision.md` describes the method.

mod block;
pub mod button;
mod compare;
mod contrast;
mod face;
mod find;
mod frame;
mod highlight;
mod kinds;
mod lattice;
pub mod locate;
mod numbers;
mod orientations;
mod other_games;
mod read;
mod reading;
mod refusal;
mod score;
mod sketch;
pub mod study;
#[cfg(test)]
mod tests;
mod thumbnail;
mod track;

pub use find::find;
pub use kinds::{Kinds, Label};
pub use lattice::{GridHint, Lattice};
pub use locate::{SavedGrid, locate};
pub use read::{read, read_vouched};
pub use reading::{Content, Reading};
pub use refusal::{GridSize, NoBoard, OtherGame};
pub use sketch::Sketch;
pub use thumbnail::Thumbnail;
pub use track::{Light, Lighting, Mark, Sighting, Tracker};
