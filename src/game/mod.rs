//! Boards and the rules of both games, written plainly. No I/O and no clock.

#[cfg(test)]
pub(crate) mod arbitrary;
mod board;
pub mod cross;
mod gravity;
pub mod link;
mod rules;
mod selection;
#[cfg(test)]
mod tests;
pub mod text;

pub use board::{Board, Cell, EMPTY, WALL};
pub use gravity::{Gravity, Middle};
pub use rules::{Matching, Move, Rules};
pub use selection::{Mismatch, Tapped};
