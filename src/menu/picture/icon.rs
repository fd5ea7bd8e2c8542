//! Finds the icons that are controls by themselves: crosses and play triangles.

use std::ops::RangeInclusive;

use image::{RgbImage, imageops};

use super::shape;
use crate::raster::{Area, Blob, blobs, brightness};

/// A screen is shrunk until its short side is at most this many pixels.
const MOST_PIXELS: u32 = 720;
/// An icon is lighter or darker than its ground, so one of these levels parts the two.
const LEVELS: [u8; 6] = [60, 100, 135, 170, 200, 228];
/// The sides of icons, as shares of the screen's short side. A smaller triangle is a bullet or an arrow.
const CROSS_SIDES: RangeInclusive<f32> = 0.014..=0.1;
const TRIANGLE_SIDES: RangeInclusive<f32> = 0.045..=0.3;
/// Fewer pixels make any speck a cross.
const FEWEST_PIXELS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Cross,
    PlayTriangle,
}

pub fn find(picture: &RgbImage) -> Vec<(Icon, Area)> {
    let shrink = Area::of(picture).short_side().div_ceil(MOST_PIXELS).max(1);
    let small = imageops::thumbnail(picture, picture.width() / shrink, picture.height() / shrink);
    let (screen, levels) = (Area::of(&small), small.pixels().map(|pixel| brightness(pixel.0)).collect::<Vec<_>>());
    let icon_of = |blob: &Blob| {
        let side = blob.area.height() as f32 / screen.short_side() as f32;
        match blob {
            _ if blob.area.short_side() < FEWEST_PIXELS => None,
            _ if CROSS_SIDES.contains(&side) && shape::is_cross(blob) => Some(Icon::Cross),
            _ if TRIANGLE_SIDES.contains(&side) && shape::is_play_triangle(blob) => Some(Icon::PlayTriangle),
            _ => None,
        }
    };
    let (mut found, mut letters): (Vec<(Icon, Area)>, Vec<Area>) = Default::default();
    for parts in parted_by_level(screen, |x, y| levels[(y * screen.right + x) as usize]) {
        for blob in &parts {
            let area = blob.area.scaled(shrink as f32, shrink as f32);
            let icon = icon_of(blob).filter(|_| !found.iter().any(|(_, known)| known.overlaps(area)));
            if parts.iter().any(|other| icon.is_some() && is_next_letter(blob.area, other.area)) {
                letters.push(area);
            }
            found.extend(icon.map(|icon| (icon, area)));
        }
    }
    found.retain(|(_, area)| !letters.contains(area));
    found
}

/// Whether `other` stands beside `own` as the digit does in "x2". The text model may have missed both.
fn is_next_letter(own: Area, other: Area) -> bool {
    let has_like_size = 3 * other.height() >= 2 * own.height() && other.height() <= 2 * own.height();
    let is_apart = !other.contains(own.centre()) && !own.contains(other.centre());
    has_like_size && is_apart && other.is_level_with(own) && own.grown(own.height() / 2, 0).overlaps(other)
}

/// The light blobs and the dark ones, at each of the [`LEVELS`].
pub fn parted_by_level(area: Area, level_at: impl Fn(u32, u32) -> u8 + Copy) -> impl Iterator<Item = Vec<Blob>> {
    let cuts = LEVELS.into_iter().flat_map(|level| [(level, true), (level, false)]);
    cuts.map(move |(level, is_light)| blobs(area, move |x, y| (level_at(x, y) > level) == is_light))
}
