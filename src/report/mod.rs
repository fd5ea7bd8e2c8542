//! What the user is shown.

pub mod animate;
pub mod annotate;
pub mod board;
mod canvas;
pub mod gif;
pub mod live;
pub mod menu;
pub mod narrate;
pub mod solution;
pub mod turn;
