//! What reading a picture gives: a board with what is known of each cell.

use std::ops::RangeInclusive;

use super::kinds::Kinds;
use super::lattice::Lattice;
use super::numbers::share;
use crate::game::{Board, Cell, EMPTY, WALL};

/// A board as one picture shows it.
#[derive(Clone, Debug)]
pub struct Reading {
    pub lattice: Lattice,
    /// The [`Content::value`] of each cell. Kinds are numbered from 1 in reading order.
    pub board: Board,
    /// For each cell in reading order.
    pub contents: Vec<Content>,
    /// For each cell in reading order, the chance that it is read right; 0 for one that is unknown or unpaired.
    pub confidence: Vec<f32>,
    pub kinds: Kinds,
    /// Another reading of the picture that would also have been believed. Only a tap tells them apart.
    pub runner_up: Option<Box<Reading>>,
}

/// What one cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Empty,
    /// One of several copies that cannot be a kind of the deal: a stone, a crate, the back of a tile.
    Obstacle,
    /// Something that could not be read, which may be a tile or hide one.
    Unknown,
    /// A tile in plain view that has no twin, such as a mahjong flower.
    Unpaired,
    /// `obscured`: the kind was made out through a highlight, or from the part that a cover leaves.
    Tile {
        kind: i32,
        obscured: bool,
    },
}

impl Content {
    /// The cell's value on a [`Board`], where whatever is neither empty nor of a kind is a wall.
    pub fn value(self) -> i32 {
        match self {
            Self::Empty => EMPTY,
            Self::Tile { kind, .. } => kind,
            Self::Obstacle | Self::Unknown | Self::Unpaired => WALL,
        }
    }
}

impl Reading {
    /// The cells whose label may well be wrong.
    pub fn doubtful(&self) -> Vec<Cell> {
        /// The chance of being right below which a cell is in doubt.
        const DOUBT: f32 = 0.9;
        self.board.cells().zip(&self.confidence).filter(|&(_, &sure)| sure < DOUBT).map(|(cell, _)| cell).collect()
    }

    /// The cells that hold `content`.
    pub fn cells_with(&self, content: Content) -> Vec<Cell> {
        self.board.cells().zip(&self.contents).filter(|&(_, &own)| own == content).map(|(cell, _)| cell).collect()
    }

    /// The pixels covered by tiles that have a twin.
    pub(super) fn paired_area(&self) -> f64 {
        let (width, height) = self.lattice.pitch();
        self.board.tile_count() as f64 * width * height
    }

    /// Whether this looks like a Color Tiles board rather than a link game: a few colours, scattered
    /// over a field that has empty cells to tap.
    pub fn looks_like_color_tiles(&self) -> bool {
        /// A player tells no more apart at a glance.
        const MOST_COLOURS: usize = 16;
        /// The share of a field that holds tiles: some are left, and some cells are there to be tapped.
        const SCATTERED: RangeInclusive<f32> = 0.1..=0.875;
        /// Cells. On a smaller field, coloured tiles with symbols on them are a link game.
        const CLASSIC_FIELD: usize = 250;
        /// Cells. A few coloured buttons are no field.
        const SMALLEST_FIELD: usize = 36;
        let (tiles, cells) = (self.board.tile_count(), self.contents.len());
        let is_scattered = SCATTERED.contains(&share(tiles, cells)) && self.kinds.count() <= MOST_COLOURS;
        is_scattered
            && ((cells >= SMALLEST_FIELD && self.kinds.are_colours())
                || (cells >= CLASSIC_FIELD && self.kinds.have_own_grounds()))
    }
}
