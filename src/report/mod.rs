//! What the user is shown.

pub mod annotate;
pub mod board;
pub mod solution;
