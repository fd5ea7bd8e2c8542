//! What the user is shown.

pub mod animate;
pub mod annotate;
pub mod board;
mod canvas;
pub mod ending;
pub mod gif;
pub mod history;
mod lesson;
pub mod live;
pub mod menu;
pub mod narrate;
pub mod progress;
pub mod solution;
mod tiles;
pub mod turn;
mod wait;
