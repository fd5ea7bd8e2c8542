//! Which layer of a screen something lies in.

use image::RgbImage;
use serde::Serialize;

use crate::raster::{Area, difference};

/// The shade behind a dialog leaves at most this share of the light, and of the contrast, of the clearest text.
const SHADED_LIGHT: f32 = 0.66;
const SHADED_CONTRAST: f32 = 0.55;
/// A pale veil or a blur leaves the light, and at most this share of the contrast.
const VEILED_CONTRAST: f32 = 0.2;
/// The share of the screen's height that a banner advert takes at its top or bottom.
const BANNER_HEIGHTS: [f32; 2] = [0.04, 0.2];
/// What noise leaves of a difference in level, and what makes an edge.
const NOISE: u8 = 12;
const EDGE: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layer {
    Top,
    /// Behind a dialog.
    Dimmed,
    /// In an advert along an edge of the screen.
    Banner,
    /// It showed just so while the board was played: the score, or a row of tools.
    Board,
}

/// How clearly part of a picture shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clarity {
    light: f32,
    contrast: f32,
}

impl Clarity {
    pub fn of(picture: &RgbImage, area: Area) -> Self {
        // The extremes but for a few pixels, which may be sparks or confetti.
        let (dark, light) = (colour_at_rank(picture, area, 0.03), colour_at_rank(picture, area, 0.97));
        Self { light: light.into_iter().max().unwrap_or_default().into(), contrast: difference(dark, light).into() }
    }

    pub fn best(self, other: Self) -> Self {
        Self { light: self.light.max(other.light), contrast: self.contrast.max(other.contrast) }
    }

    pub fn is_dimmed_beside(self, clearest: Self) -> bool {
        let is_shaded = self.is_darker_than(clearest) && self.contrast < SHADED_CONTRAST * clearest.contrast;
        is_shaded || self.contrast < VEILED_CONTRAST * clearest.contrast
    }

    pub fn is_darker_than(self, clearest: Self) -> bool {
        self.light < SHADED_LIGHT * clearest.light
    }
}

pub fn median_colour(picture: &RgbImage, area: Area) -> [u8; 3] {
    colour_at_rank(picture, area, 0.5)
}

/// In each channel, the level that this share of the pixels do not exceed.
fn colour_at_rank(picture: &RgbImage, area: Area, share: f32) -> [u8; 3] {
    let mut counts = [[0_u32; 256]; 3];
    for colour in area.colours(picture) {
        (0..3).for_each(|channel| counts[channel][usize::from(colour[channel])] += 1);
    }
    counts.map(|counts| {
        let (wanted, mut seen) = (share * counts.iter().sum::<u32>() as f32, 0);
        let is_reached = |&level: &u8| {
            seen += counts[usize::from(level)];
            seen as f32 >= wanted
        };
        (0..=u8::MAX).find(is_reached).unwrap_or_default()
    })
}

/// Whether `area` shows the same in both pictures.
pub fn is_unchanged(picture: &RgbImage, earlier: &RgbImage, area: Area) -> bool {
    let changed = area.colours(picture).zip(area.colours(earlier)).filter(|&(now, then)| difference(now, then) > NOISE);
    picture.dimensions() == earlier.dimensions() && 25 * changed.count() as u32 <= area.width() * area.height()
}

/// The strips along the top and the bottom that a straight edge parts from the rest of the screen.
pub fn strips(picture: &RgbImage) -> Vec<Area> {
    let screen = Area::of(picture);
    let [lowest, highest] = BANNER_HEIGHTS.map(|share| (share * screen.bottom as f32) as u32);
    let is_edge = |&y: &u32| {
        let row = |y: u32| Area { top: y, bottom: y + 1, ..screen }.colours(picture);
        let steps = row(y.saturating_sub(2)).zip(row(y + 1)).filter(|&(above, below)| difference(above, below) > EDGE);
        // A banner of a fixed size may leave a margin at each side.
        4 * steps.count() as u32 >= 3 * screen.right
    };
    let top = (lowest..highest).rev().find(is_edge).map(|bottom| Area { bottom, ..screen });
    let bottom = (screen.bottom - highest..screen.bottom - lowest).find(is_edge).map(|top| Area { top, ..screen });
    top.into_iter().chain(bottom).collect()
}
