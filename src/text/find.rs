//! Before and after the model that finds lines. It gives each pixel's chance of lying in the core of one.

use image::{RgbImage, imageops};

use crate::raster::{Area, Blob, blobs};

/// The most pixels that the model is shown. A phone's small print is still found at this size.
const MOST_PIXELS: f32 = 400_000.0;
/// The model halves a picture five times.
const SIDE_STEP: u32 = 32;
/// The chance from which a pixel belongs to a core, and the mean chance from which a core is a line.
const CORE_PIXEL: f32 = 0.3;
const CORE_MEAN: f32 = 0.5;
/// The model was taught cores that are shrunk by about this times their area over their perimeter.
const SHRINKAGE: f32 = 1.6;
const THINNEST_CORE: u32 = 3;
/// Each line takes time to spell, and a board of mahjong tiles passes for a hundred. The squarest are left out first.
const MOST_LINES: usize = 48;

pub fn input(picture: &RgbImage) -> RgbImage {
    let (width, height) = input_size(picture);
    imageops::thumbnail(picture, width, height)
}

fn input_size(picture: &RgbImage) -> (u32, u32) {
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    let scale = (MOST_PIXELS / (width * height)).sqrt().min(1.0);
    [width, height].map(|side| ((side * scale / SIDE_STEP as f32).round() as u32).max(1) * SIDE_STEP).into()
}

/// The lines of `picture`, given the model's answer to its [`input`].
pub fn lines(chances: &[f32], picture: &RgbImage) -> Vec<Area> {
    let (width, height) = input_size(picture);
    let chance = |x: u32, y: u32| chances.get((y * width + x) as usize).copied().unwrap_or_default();
    let is_line = |core: &Blob| {
        let mean = core.points().map(|(x, y)| chance(x, y)).sum::<f32>() / core.size() as f32;
        core.area.short_side() >= THINNEST_CORE && mean >= CORE_MEAN
    };
    let (across, down) = (picture.width() as f32 / width as f32, picture.height() as f32 / height as f32);
    let whole_line = |core: Blob| {
        let core = core.area.scaled(across, down);
        let (width, height) = (core.width() as f32, core.height() as f32);
        let margin = (SHRINKAGE * width * height / (2.0 * (width + height))).round() as u32;
        core.grown(margin, margin).within(Area::of(picture))
    };
    let cores = blobs([0, 0, width, height].into(), |x, y| chance(x, y) > CORE_PIXEL);
    let mut lines: Vec<Area> =
        cores.into_iter().filter(is_line).map(whole_line).filter(|area| !area.is_empty()).collect();
    lines.sort_by_key(|line| std::cmp::Reverse(100 * line.width() / line.height()));
    lines.truncate(MOST_LINES);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sure_core_grows_into_a_line_and_a_faint_one_is_dropped() {
        let (sure, faint) = (Area::from([20, 10, 50, 20]), Area::from([20, 40, 50, 50]));
        let chance = |point| match point {
            _ if sure.contains(point) => 0.9,
            _ if faint.contains(point) => 0.4,
            _ => 0.0,
        };
        let picture = RgbImage::new(64, 64);
        let chances: Vec<f32> = Area::of(&picture).points().map(chance).collect();
        assert_eq!(lines(&chances, &picture), [sure.grown(6, 6)]);
    }
}
