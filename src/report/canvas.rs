//! Lines, boxes and numbers drawn over a lattice.

use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::{FONT_5X7, FONT_7X13_BOLD};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Primitive, RgbColor, Size};
use embedded_graphics::primitives::{Line, PrimitiveStyle};
use embedded_graphics::text::{Baseline, Text};
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use crate::game::Cell;
use crate::game::link::Waypoint;
use crate::vision::Lattice;

pub type Colour = [u8; 3];
pub type Point = (f64, f64);

pub const BLACK: Colour = [0, 0, 0];
pub const WHITE: Colour = [255, 255, 255];

pub struct Canvas<'a> {
    pub picture: RgbImage,
    pub lattice: &'a Lattice,
    /// The usual thickness of a line in pixels; a label is seven times as high.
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

    pub fn paste(&mut self, patch: &RgbImage, (left, top): Point) {
        imageops::replace(&mut self.picture, patch, left.round() as i64, top.round() as i64);
    }

    pub fn line(&mut self, from: Point, to: Point, thickness: f64, [red, green, blue]: Colour) {
        let [from, to] = [from, to].map(|(x, y)| (x.round() as i32, y.round() as i32).into());
        let stroke = PrimitiveStyle::with_stroke(Rgb888::new(red, green, blue), thickness as u32);
        let Ok(()) = Line::new(from, to).into_styled(stroke).draw(&mut Target(&mut self.picture));
    }

    pub fn frame(&mut self, cell: Cell, thickness: f64, colour: Colour) {
        let corners = self.corners(cell);
        for side in 0..4 {
            self.line(corners[side], corners[(side + 1) % 4], thickness, colour);
        }
    }

    /// A number in a box, to [`Self::paste`].
    pub fn label(&self, number: usize, [red, green, blue]: Colour, paper: Colour) -> RgbImage {
        let (font, zoom) = if self.dot < 2.0 { (&FONT_5X7, 1.0) } else { (&FONT_7X13_BOLD, self.dot / 2.0) };
        let (digits, Size { width, height }) = (number.to_string(), font.character_size);
        let mut label = RgbImage::from_pixel(width * digits.len() as u32 + 1, height + 1, Rgb(paper));
        let style = MonoTextStyle::new(font, Rgb888::new(red, green, blue));
        let Ok(_) = Text::with_baseline(&digits, (1, 1).into(), style, Baseline::Top).draw(&mut Target(&mut label));
        let [width, height] = [label.width(), label.height()].map(|side| (f64::from(side) * zoom) as u32);
        imageops::resize(&label, width, height, FilterType::Triangle)
    }
}

/// Lets `embedded_graphics` draw on a picture.
pub struct Target<'a>(pub &'a mut RgbImage);

impl OriginDimensions for Target<'_> {
    fn size(&self) -> Size {
        self.0.dimensions().into()
    }
}

impl DrawTarget for Target<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            if let Some(pixel) = self.0.get_pixel_mut_checked(at.x as u32, at.y as u32) {
                pixel.0 = [colour.r(), colour.g(), colour.b()];
            }
        }
        Ok(())
    }
}
