//! A simulated phone with a game on it: pixels out, taps in, on a virtual clock.

mod app;
mod art;
mod backdrop;
mod campaign;
mod deal;
mod dialog;
mod font;
mod fruit;
mod game;
mod level;
mod look;
mod mishap;
mod orchard;
mod pages;
mod paint;
mod phone;
mod scene;
mod special;
mod tour;

pub use app::{App, Captions, Flow, Ledger, Showing};
pub use campaign::Campaign;
pub use deal::Deal;
pub use game::{Game, Tally};
pub use level::{DeadEnd, Habits, Interlude, Level};
pub use look::{Art, Face, Heading, Highlight, Look, Wallpaper};
pub use mishap::Mishap;
pub use pages::Page;
pub use phone::{Costs, Phone};
pub use scene::{Overlay, Region, Scene, Screen};
pub use special::Special;
pub use tour::{LONGEST_TOUR, SHORT_TOUR, tour};
