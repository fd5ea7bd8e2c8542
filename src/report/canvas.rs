//! Lines, boxes and numbers drawn over a lattice.

use image::{Rgb, RgbImage};

use crate::game::Cell;
use crate::game::link::Waypoint;
use crate::vision::Lattice;

pub type Colour = [u8; 3];
pub type Point = (f64, f64);

pub const BLACK: Colour = [0, 0, 0];
pub const WHITE: Colour = [255, 255, 255];

/// Digits of three dots by five, an octal figure to a row.
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

pub struct Canvas<'a> {
    pub picture: RgbImage,
    pub lattice: &'a Lattice,
    /// The side in pixels of a dot of a digit, and the thickness of a line.
    pub dot: f64,
}

impl Canvas<'_> {
    /// A path round a board that fills the picture is kept in sight.
    pub fn waypoint(&self, (row, col): Waypoint) -> Point {
        let (x, y) = self.lattice.point(f64::from(row), f64::from(col));
        let within = |at: f64, size: u32| at.min(f64::from(size) - self.dot).max(self.dot);
        (within(x, self.picture.width()), within(y, self.picture.height()))
    }

    /// Clockwise from the top left.
    pub fn corners(&self, cell: Cell) -> [Point; 4] {
        [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)]
            .map(|(down, right)| self.lattice.point(cell.row as f64 + down, cell.col as f64 + right))
    }

    pub fn fill(&mut self, (left, top): Point, (width, height): Point, colour: Colour) {
        for y in top.round() as u32..((top + height).round() as u32).min(self.picture.height()) {
            for x in left.round() as u32..((left + width).round() as u32).min(self.picture.width()) {
                self.picture.put_pixel(x, y, Rgb(colour));
            }
        }
    }

    pub fn line(&mut self, from: Point, to: Point, thickness: f64, colour: Colour) {
        let longest = f64::from(self.picture.width() + self.picture.height());
        let steps = (to.0 - from.0).hypot(to.1 - from.1).ceil().min(longest).max(1.0);
        for step in 0..=steps as u32 {
            let along = |from: f64, to: f64| from + (to - from) * f64::from(step) / steps - thickness / 2.0;
            self.fill((along(from.0, to.0), along(from.1, to.1)), (thickness, thickness), colour);
        }
    }

    pub fn frame(&mut self, cell: Cell, thickness: f64, colour: Colour) {
        let corners = self.corners(cell);
        for side in 0..4 {
            self.line(corners[side], corners[(side + 1) % 4], thickness, colour);
        }
    }

    pub fn number_size(&self, number: usize) -> Point {
        ((4 * number.to_string().len() + 1) as f64 * self.dot, 7.0 * self.dot)
    }

    pub fn number(&mut self, number: usize, (left, top): Point, ink: Colour, paper: Colour) {
        let dot = self.dot;
        self.fill((left, top), self.number_size(number), paper);
        for (place, digit) in number.to_string().bytes().enumerate() {
            let glyph = DIGITS[usize::from(digit - b'0')];
            for bit in (0..15).filter(|bit| glyph >> (14 - bit) & 1 == 1) {
                let (col, row) = (4 * place + bit % 3 + 1, bit / 3 + 1);
                self.fill((left + col as f64 * dot, top + row as f64 * dot), (dot, dot), ink);
            }
        }
    }
}
