//! The pictures that stand with the words of a label, and may make it a purchase.

use image::RgbImage;

use super::icon::parted_by_level;
use super::layer::median_colour;
use super::shape;
use crate::raster::{Area, Blob, blobs, brightness, difference};

/// By how many levels an emblem differs from the plate that it lies on.
const LEAST_CONTRAST: u8 = 50;
/// By how many levels the gloss or the shade of a plate differs from its usual colour.
const MOST_SHADING: u8 = 90;
const FULLER_THAN_A_TRIANGLE: f32 = 0.68;
/// In pixels. Any speck that is smaller may pass for a triangle.
const SMALLEST_TRIANGLE: u32 = 5;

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

/// The emblems beside the letters, and any video badge at an upper corner of the plate.
pub fn on_plate(picture: &RgbImage, letters: &[Area], plate: Area) -> Vec<Emblem> {
    let reach = plate.short_side() / 2;
    let corners =
        [plate.left, plate.right].map(|x| Area::from([x, plate.top, x, plate.top]).grown(3 * reach / 2, reach));
    let is_badge = |triangle: &Area| {
        let is_large = 8 * triangle.height() >= plate.short_side();
        is_large
            && !letters.iter().any(|letter| {
                letter.contains(triangle.centre()) || letter.centre().1.abs_diff(triangle.centre().1) < reach / 3
            })
    };
    let badge = corners.into_iter().flat_map(|corner| triangles(picture, corner)).find(is_badge);
    let mut emblems = beside(picture, letters, plate);
    emblems.extend(badge.map(|area| Emblem { area, kind: EmblemKind::Video }));
    emblems
}

/// The emblems that stand level with `letters` in `room`.
pub fn beside(picture: &RgbImage, letters: &[Area], room: Area) -> Vec<Emblem> {
    let room = room.within(Area::of(picture));
    let grounds = row_grounds(picture, room);
    let is_ink = |x, y: u32| difference(picture.get_pixel(x, y).0, grounds[(y - room.top) as usize]) > LEAST_CONTRAST;
    let stands_beside = |blob: &Blob| {
        let is_rim = blob.area.left == room.left || blob.area.right == room.right;
        let is_a_letter = letters.iter().any(|letter| letter.contains(blob.area.centre()));
        let suits = |line: &Area| {
            let has_icon_size = 5 * blob.area.height() >= 2 * line.height() && blob.area.width() <= 3 * line.height();
            has_icon_size && blob.area.is_level_with(*line)
        };
        !is_rim && !is_a_letter && letters.iter().any(suits)
    };
    let emblem = |blob: Blob| {
        let kind = match blob.area {
            // A triangle that is drawn in outline holds one too.
            area if shape::outline_fullness(&blob) > FULLER_THAN_A_TRIANGLE && holds_a_triangle(picture, area) => {
                EmblemKind::Video
            }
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
    triangles(picture, area).any(|triangle| (0.2..0.8).contains(&(triangle.height() as f32 / area.height() as f32)))
}

fn triangles(picture: &RgbImage, area: Area) -> impl Iterator<Item = Area> {
    let is_triangle = |blob: &Blob| blob.area.short_side() >= SMALLEST_TRIANGLE && shape::is_play_triangle(blob);
    let parts = parted_by_level(area.within(Area::of(picture)), |x, y| brightness(picture.get_pixel(x, y).0));
    parts.flatten().filter(is_triangle).map(|blob| blob.area)
}
