//! A dialog with real words: how it is drawn, what it says, and what a tap on it does.

use image::RgbImage;

use super::paint::{BLACK, Canvas, Colour, Shape, WHITE, Xy, mix};
use super::{font, orchard};
use crate::device::Point;
use crate::raster::Area;
use crate::text::Line;

const PAPER: Colour = [250, 242, 224];
const INK: Colour = [90, 60, 30];
const GEM: Colour = [120, 230, 255];

#[derive(Clone, Debug)]
pub struct Button<T> {
    pub label: String,
    pub colour: Colour,
    /// A gem stands before the label.
    pub has_gem: bool,
    pub does: T,
}

#[derive(Clone, Debug)]
pub struct Dialog<T> {
    pub title: String,
    pub notes: Vec<String>,
    pub buttons: Vec<Button<T>>,
    /// What the cross in its corner does, if it has one.
    pub cross: Option<T>,
    pub has_stars: bool,
}

/// Where the parts of a dialog lie. Lengths are in `unit`s, a hundredth of the screen's short side.
struct Places {
    unit: f32,
    middle: f32,
    top: f32,
    notes: usize,
}

impl Places {
    const HALF_WIDTH: f32 = 40.0;
    const TITLE: f32 = 18.0;
    const NOTE: f32 = 8.0;
    const BUTTON: f32 = 16.0;

    fn at(&self, down: f32) -> Xy {
        (self.middle, self.top + down * self.unit)
    }

    fn note(&self, index: usize) -> Xy {
        self.at(Self::TITLE + Self::NOTE * (index as f32 + 0.5))
    }

    fn button(&self, index: usize) -> Area {
        let centre = self.at(Self::TITLE + Self::NOTE * self.notes as f32 + Self::BUTTON * (index as f32 + 0.5));
        around(centre, (29.0 * self.unit, 6.0 * self.unit))
    }

    fn cross(&self) -> Area {
        around((self.middle + (Self::HALF_WIDTH - 2.0) * self.unit, self.at(2.0).1), (4.5 * self.unit, 4.5 * self.unit))
    }
}

impl<T: Copy> Dialog<T> {
    fn height(&self) -> f32 {
        Places::TITLE + Places::NOTE * self.notes.len() as f32 + Places::BUTTON * self.buttons.len() as f32 + 4.0
    }

    fn places(&self, (width, height): (u32, u32)) -> Places {
        let unit = width.min(height) as f32 / 100.0;
        let top = (height as f32 - self.height() * unit) / 2.0;
        Places { unit, middle: width as f32 / 2.0, top, notes: self.notes.len() }
    }

    /// The plate of the button at `index` on a screen of this size.
    pub fn button_area(&self, index: usize, screen: (u32, u32)) -> Area {
        self.places(screen).button(index)
    }

    pub fn hit(&self, at: Point, screen: (u32, u32)) -> Option<T> {
        let (places, at) = (self.places(screen), (at.x, at.y));
        let button = self.buttons.iter().enumerate().find(|(index, _)| places.button(*index).contains(at));
        button.map(|(_, button)| button.does).or(self.cross.filter(|_| places.cross().contains(at)))
    }

    /// Shades `picture`, draws the dialog on it, and returns its text.
    pub fn draw(&self, picture: &mut RgbImage) -> Vec<Line> {
        picture.pixels_mut().for_each(|pixel| pixel.0 = mix(pixel.0, BLACK, 0.55));
        let places = self.places(picture.dimensions());
        let (unit, half_height) = (places.unit, self.height() / 2.0);
        let half = (Places::HALF_WIDTH * unit, half_height * unit);
        picture.fill(Shape::Slab { centre: places.at(half_height), half, corner: 4.0 * unit }, PAPER);

        let mut lines = vec![write(picture, &self.title, places.at(Places::TITLE / 2.0 + 1.0), 6.0 * unit, INK)];
        for (index, note) in self.notes.iter().enumerate() {
            lines.push(write(picture, note, places.note(index), 3.4 * unit, INK));
        }
        lines.extend(self.draw_buttons(picture));
        if self.has_stars {
            orchard::paint_stars(picture, places.at(-4.0), 9.0 * unit);
        }
        if self.cross.is_some() {
            draw_cross(picture, places.cross());
        }
        lines
    }

    pub fn draw_buttons(&self, picture: &mut RgbImage) -> Vec<Line> {
        let places = self.places(picture.dimensions());
        self.buttons.iter().enumerate().map(|(index, button)| button.draw(picture, places.button(index))).collect()
    }
}

impl<T> Button<T> {
    pub fn draw(&self, picture: &mut RgbImage, plate: Area) -> Line {
        let (centre, half) = (middle(plate), (plate.width() as f32 / 2.0, plate.height() as f32 / 2.0));
        picture.fill(Shape::Slab { centre, half, corner: 0.6 * half.1 }, self.colour);
        let size = (0.8 * half.1).min(1.4 * half.0 / font::width(&self.label, 1.0));
        if self.has_gem {
            let left = centre.0 - font::width(&self.label, size) / 2.0 - 1.2 * size;
            picture.fill(Shape::Disc { centre: (left, centre.1), radius: 0.6 * size }, GEM);
        }
        write(picture, &self.label, centre, size, WHITE)
    }
}

fn draw_cross(picture: &mut RgbImage, area: Area) {
    let ((x, y), radius) = (middle(area), area.width() as f32 / 2.0);
    picture.fill(Shape::Disc { centre: (x, y), radius }, [215, 60, 60]);
    let arm = 0.4 * radius;
    for rise in [arm, -arm] {
        picture.fill(Shape::Bar { from: (x - arm, y - rise), to: (x + arm, y + rise), radius: 0.11 * radius }, WHITE);
    }
}

fn write(picture: &mut RgbImage, text: &str, centre: Xy, size: f32, colour: Colour) -> Line {
    picture.write(text, centre, size, colour);
    Line::new(text, around(centre, (font::width(text, size) / 2.0 + 0.3 * size, 0.8 * size)))
}

fn around((x, y): Xy, half: Xy) -> Area {
    [x - half.0, y - half.1, x + half.0, y + half.1].map(|edge| edge as u32).into()
}

fn middle(area: Area) -> Xy {
    ((area.left + area.right) as f32 / 2.0, (area.top + area.bottom) as f32 / 2.0)
}
