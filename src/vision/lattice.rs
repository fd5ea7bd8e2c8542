use std::ops::Range;

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::refusal::GridSize;
use crate::game::{Board, Cell};

/// Where the cells lie in a picture: the outer edges in pixels, and the counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lattice {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub rows: usize,
    pub cols: usize,
}

impl Lattice {
    pub fn size(&self) -> GridSize {
        GridSize { rows: self.rows, cols: self.cols }
    }

    /// The width and height of a cell.
    pub fn pitch(&self) -> (f64, f64) {
        ((self.right - self.left) / self.cols as f64, (self.bottom - self.top) / self.rows as f64)
    }

    /// The pixel at a position counted in cells from the centre of the top left one.
    pub fn point(&self, row: f64, col: f64) -> (f64, f64) {
        let (width, height) = self.pitch();
        (self.left + (col + 0.5) * width, self.top + (row + 0.5) * height)
    }

    pub fn centre(&self, cell: Cell) -> (f64, f64) {
        self.point(cell.row as f64, cell.col as f64)
    }

    /// The cell that holds a pixel.
    pub fn cell_at(&self, x: f64, y: f64) -> Option<Cell> {
        let (width, height) = self.pitch();
        let inside = (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y);
        inside.then(|| Cell::new(((y - self.top) / height) as usize, ((x - self.left) / width) as usize))
    }

    /// Those whose centres lie in no cell of `other`.
    pub fn cells_outside(&self, other: &Self) -> Vec<Cell> {
        let is_outside = |&cell: &Cell| {
            let (x, y) = self.centre(cell);
            other.cell_at(x, y).is_none()
        };
        Board::empty(self.rows, self.cols).cells().filter(is_outside).collect()
    }

    /// Whether the centre of every cell is in the picture.
    pub(super) fn lies_in(&self, picture: &RgbImage) -> bool {
        let inside = |(x, y)| (0.0..picture.width().into()).contains(&x) && (0.0..picture.height().into()).contains(&y);
        inside(self.point(0.0, 0.0)) && inside(self.point(self.rows as f64 - 1.0, self.cols as f64 - 1.0))
    }

    /// The same lattice with its pitch multiplied, about its middle.
    pub(super) fn stretched(&self, across: f64, down: f64) -> Self {
        let (x, y) = ((self.right - self.left) * (across - 1.0) / 2.0, (self.bottom - self.top) * (down - 1.0) / 2.0);
        Self { left: self.left - x, top: self.top - y, right: self.right + x, bottom: self.bottom + y, ..*self }
    }

    /// The same lattice moved by parts of a cell.
    pub(super) fn moved(&self, right: f64, down: f64) -> Self {
        let (x, y) = (right * self.pitch().0, down * self.pitch().1);
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y, ..*self }
    }

    /// Some rows and columns of this lattice, which goes on beyond its edges.
    pub(super) fn section(&self, rows: Range<i32>, cols: Range<i32>) -> Self {
        let corner = |row: i32, col: i32| self.point(f64::from(row) - 0.5, f64::from(col) - 0.5);
        let ((left, top), (right, bottom)) = (corner(rows.start, cols.start), corner(rows.end, cols.end));
        Self { left, top, right, bottom, rows: rows.len(), cols: cols.len() }
    }

    /// The same lattice on a screen of another resolution; sizes are (width, height).
    pub fn rescaled(&self, from: (u32, u32), to: (u32, u32)) -> Self {
        let (x, y) = (f64::from(to.0) / f64::from(from.0), f64::from(to.1) / f64::from(from.1));
        Self { left: self.left * x, top: self.top * y, right: self.right * x, bottom: self.bottom * y, ..*self }
    }
}

/// What the user told of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GridHint {
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    /// Left, top, right and bottom.
    pub bounds: Option<[f64; 4]>,
}

impl GridHint {
    /// The lattice, if the hint gives all of it.
    pub fn lattice(&self) -> Option<Lattice> {
        let ((rows, cols), [left, top, right, bottom]) = self.size.zip(self.bounds)?;
        Some(Lattice { left, top, right, bottom, rows, cols })
    }
}
