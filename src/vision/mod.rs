//! From a picture to a board. No I/O and no clock.
//!
//! One idea runs through it: every tile has a twin a whole number of cells away, and wallpaper,
//! buttons and text do not. `docs/vision.md` describes the method.

pub mod button;
mod compare;
mod face;
mod find;
mod frame;
mod kinds;
mod lattice;
pub mod locate;
mod marks;
mod numbers;
mod read;
mod strokes;
#[cfg(test)]
mod tests;
mod thumbnail;
mod track;

pub use find::find;
pub use kinds::{Kinds, Sighting};
pub use lattice::Lattice;
pub use locate::{SavedGrid, locate};
pub use read::read;
pub use thumbnail::Thumbnail;
pub use track::{Scan, Tracker};

use crate::game::{Board, Cell};

/// What the user told of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct GridHint {
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    /// Left, top, right and bottom.
    pub bounds: Option<[f64; 4]>,
}

/// A board as one picture shows it.
#[derive(Clone, Debug)]
pub struct Reading {
    pub lattice: Lattice,
    /// Kinds are numbered from 1 in reading order; a cell that could not be read is a wall.
    pub board: Board,
    /// For each cell in reading order, from 0 (a guess) to 1 (certain).
    pub confidence: Vec<f32>,
    pub kinds: Kinds,
}

impl Reading {
    /// The cells whose label may well be wrong.
    pub fn doubtful(&self) -> Vec<Cell> {
        self.board.cells().zip(&self.confidence).filter(|&(_, &sure)| sure < 0.5).map(|(cell, _)| cell).collect()
    }

    /// Whether this looks like a Color Tiles board rather than a link game.
    pub fn looks_like_color_tiles(&self) -> bool {
        let (tiles, cells) = (self.board.tile_count(), self.board.rows() * self.board.cols());
        let is_scattered = (cells / 10..=cells * 7 / 8).contains(&tiles) && self.kinds.count() <= 12;
        is_scattered && ((cells >= 100 && self.kinds.are_colours()) || (cells >= 250 && self.kinds.have_own_grounds()))
    }
}

/// The picture shows no board; the text says what was seen instead.
#[derive(Clone, Debug, thiserror::Error)]
#[error("no board here: {0}")]
pub struct NoBoard(pub String);
