//! A simulated phone with a game on it: pixels out, taps in, on a virtual clock.

mod art;
mod backdrop;
mod campaign;
mod deal;
mod game;
mod look;
mod paint;
mod phone;
mod scene;

pub use campaign::Campaign;
pub use deal::Deal;
pub use game::{DeadEnd, Game, Habits, Interlude, Level, Tally};
pub use look::{Art, Face, Highlight, Look, Wallpaper};
pub use phone::{Costs, Mishap, Phone};
pub use scene::{Overlay, Region, Scene, Screen};
