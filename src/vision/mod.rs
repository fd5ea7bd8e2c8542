//! From a picture to a board. No I/O and no clock.

pub mod button;
mod lattice;
pub mod locate;

use image::RgbImage;

pub use lattice::Lattice;
pub use locate::{SavedGrid, locate};

use crate::game::{Board, Cell, Matching};

/// What the user told of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
        false
    }
}

/// What each kind of a [`Reading`] looks like, to know it again in later frames.
#[derive(Clone, Debug)]
pub struct Kinds;

/// What one cell of a later frame shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sighting {
    /// `marked`: the kind is plain to see, but under a tint or a frame, as a selected tile is.
    Tile { kind: i32, marked: bool },
    /// No tile of this game: bare background, as far as one picture can tell.
    Bare,
    /// Something tile-like that is no known kind, or a covered tile.
    Unknown,
}

impl Kinds {
    pub fn recognise(&self, _picture: &RgbImage, _lattice: &Lattice, _cell: Cell) -> Sighting {
        Sighting::Unknown
    }
}

/// The picture shows no board; the text says what was seen instead.
#[derive(Clone, Debug, thiserror::Error)]
#[error("no board here: {0}")]
pub struct NoBoard(pub String);

/// Finds the lattice that best explains the picture as pairs of tiles.
pub fn find(_picture: &RgbImage, _matching: Matching, _hint: &GridHint) -> Result<Lattice, NoBoard> {
    Err(NoBoard("nothing repeats".into()))
}

/// Labels the cells of `lattice`, or refuses if they are no board or the lattice does not fit.
pub fn read(_picture: &RgbImage, _matching: Matching, _lattice: &Lattice) -> Result<Reading, NoBoard> {
    Err(NoBoard("nothing repeats".into()))
}
