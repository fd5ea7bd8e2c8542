//! Finds icons: crosses and play triangles anywhere, and whatever stands beside a label.

use std::ops::RangeInclusive;

use image::{RgbImage, imageops};

use super::shape;
use crate::raster::{Area, Blob, blobs, brightness, difference};

/// A screen is shrunk until its short side is at most this many pixels.
const MOST_PIXELS: u32 = 720;
/// An icon is lighter or darker than its ground, so one of these levels parts the two.
const LEVELS: [u8; 6] = [60, 100, 135, 170, 200, 228];
/// The sides of icons, as shares of the screen's short side. A smaller triangle is a bullet or an arrow.
const CROSS_SIDES: RangeInclusive<f32> = 0.014..=0.1;
const TRIANGLE_SIDES: RangeInclusive<f32> = 0.045..=0.3;
/// Fewer pixels make any speck a cross.
const FEWEST_PIXELS: u32 = 8;
/// By how many levels an icon differs from the plate that it lies on.
const LEAST_CONTRAST: u8 = 50;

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
    let mut found: Vec<(Icon, Area)> = Vec::new();
    for (level, is_light) in LEVELS.into_iter().flat_map(|level| [(level, true), (level, false)]) {
        for blob in blobs(screen, |x, y| (levels[(y * screen.right + x) as usize] > level) == is_light) {
            let area = blob.area.scaled(shrink as f32, shrink as f32);
            let icon = icon_of(&blob).filter(|_| !found.iter().any(|(_, known)| known.overlaps(area)));
            found.extend(icon.map(|icon| (icon, area)));
        }
    }
    found
}

/// The coins, gems and video screens that stand level with `words` in `room`.
pub fn tokens_beside(picture: &RgbImage, words: &[Area], room: Area) -> Vec<Area> {
    let room = room.within(Area::of(picture));
    // A plate is shaded from top to bottom, so each row has a ground of its own.
    let ground_of = |y: u32| super::layer::median_colour(picture, Area { top: y, bottom: y + 1, ..room });
    let grounds: Vec<[u8; 3]> = (room.top..room.bottom).map(ground_of).collect();
    let is_ink = |x, y: u32| difference(picture.get_pixel(x, y).0, grounds[(y - room.top) as usize]) > LEAST_CONTRAST;
    let stands_beside = |blob: &Blob| {
        let is_rim = blob.area.left == room.left || blob.area.right == room.right;
        let is_a_letter = words.iter().any(|line| line.contains(blob.area.centre()));
        let suits = |line: &Area| {
            let has_icon_size = 3 * blob.area.height() >= line.height() && blob.area.width() <= 3 * line.height();
            has_icon_size && blob.area.is_level_with(*line)
        };
        !is_rim && !is_a_letter && words.iter().any(suits)
    };
    blobs(room, is_ink)
        .into_iter()
        .filter(|blob| stands_beside(blob) && shape::is_token(blob))
        .map(|blob| blob.area)
        .collect()
}
