//! Finds icons: crosses and play triangles anywhere, and whatever stands beside a label.

use std::ops::RangeInclusive;

use image::{RgbImage, imageops};

use super::layer::median_colour;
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
/// By how many levels the gloss or the shade of a plate differs from its usual colour.
const MOST_SHADING: u8 = 90;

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
    for blob in parted_by_level(screen, |x, y| levels[(y * screen.right + x) as usize]) {
        let area = blob.area.scaled(shrink as f32, shrink as f32);
        let icon = icon_of(&blob).filter(|_| !found.iter().any(|(_, known)| known.overlaps(area)));
        found.extend(icon.map(|icon| (icon, area)));
    }
    found
}

/// A picture that stands with the words of a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Emblem {
    pub area: Area,
    pub kind: EmblemKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EmblemKind {
    /// An arrow or a few strokes.
    Mark,
    /// Something solid, as a coin or a gem is.
    Token,
    /// Something with a play triangle on it.
    Video,
}

/// The emblems that stand level with `words` in `room`.
pub fn emblems_beside(picture: &RgbImage, words: &[Area], room: Area) -> Vec<Emblem> {
    let room = room.within(Area::of(picture));
    let grounds = row_grounds(picture, room);
    let is_ink = |x, y: u32| difference(picture.get_pixel(x, y).0, grounds[(y - room.top) as usize]) > LEAST_CONTRAST;
    let stands_beside = |blob: &Blob| {
        let is_rim = blob.area.left == room.left || blob.area.right == room.right;
        let is_a_letter = words.iter().any(|line| line.contains(blob.area.centre()));
        let suits = |line: &Area| {
            let has_icon_size = 5 * blob.area.height() >= 2 * line.height() && blob.area.width() <= 3 * line.height();
            has_icon_size && blob.area.is_level_with(*line)
        };
        !is_rim && !is_a_letter && words.iter().any(suits)
    };
    let emblem = |blob: Blob| {
        let kind = match blob.area {
            area if holds_a_triangle(picture, area) => EmblemKind::Video,
            _ if shape::is_token(&blob) => EmblemKind::Token,
            _ => EmblemKind::Mark,
        };
        Emblem { area: blob.area, kind }
    };
    blobs(room, is_ink).into_iter().filter(stands_beside).map(emblem).collect()
}

/// A plate is shaded from top to bottom, so each row has a ground of its own: the usual one of its colours that are
/// near the plate's.
fn row_grounds(picture: &RgbImage, room: Area) -> Vec<[u8; 3]> {
    let plate = median_colour(picture, room);
    let ground_of = |y: u32| {
        let mut row: Vec<[u8; 3]> = Area { top: y, bottom: y + 1, ..room }.colours(picture).collect();
        row.retain(|&colour| difference(colour, plate) <= MOST_SHADING);
        row.sort_unstable_by_key(|&colour| brightness(colour));
        row.get(row.len() / 2).copied().unwrap_or(plate)
    };
    (room.top..room.bottom).map(ground_of).collect()
}

fn holds_a_triangle(picture: &RgbImage, area: Area) -> bool {
    let is_inner_triangle = |blob: &Blob| {
        let height = blob.area.height() as f32 / area.height() as f32;
        (0.2..0.8).contains(&height) && blob.area.short_side() >= 4 && shape::is_play_triangle(blob)
    };
    parted_by_level(area, |x, y| brightness(picture.get_pixel(x, y).0)).any(|blob| is_inner_triangle(&blob))
}

/// The light blobs and the dark ones, at each of the [`LEVELS`].
fn parted_by_level(area: Area, level_at: impl Fn(u32, u32) -> u8 + Copy) -> impl Iterator<Item = Blob> {
    let cuts = LEVELS.into_iter().flat_map(|level| [(level, true), (level, false)]);
    cuts.flat_map(move |(level, is_light)| blobs(area, move |x, y| (level_at(x, y) > level) == is_light))
}
