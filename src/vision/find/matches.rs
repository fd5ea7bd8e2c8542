//! From the pyramid to the small patches that occur twice in it.

use std::collections::HashMap;

use rayon::prelude::*;

use super::pyramid::Level;
use crate::vision::numbers::{byte_gap, peak_offset};
use crate::vision::read::SMALLEST_CELL;

/// Samples along a side of a patch.
pub const PATCH: usize = 6;
/// Keypoints kept on each level, and in each square of [`BLOCK`] samples: busy parts must not take them all.
const KEYPOINTS: usize = 1500;
const KEYPOINTS_IN_BLOCK: usize = 10;
const BLOCK: usize = 32;
/// The response, summed over the channels, that noise stays below.
const FAINTEST: f32 = 90.0;

pub type Point = [f32; 2];

/// A patch and its best match.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub from: Point,
    pub to: Point,
    /// Of the level on which it was found.
    pub scale: f32,
    pub weight: f32,
}

impl Match {
    pub fn span(&self, axis: usize) -> f32 {
        (self.to[axis] - self.from[axis]).abs()
    }

    /// Pixels by which a span may be wrong.
    pub fn tolerance(&self) -> f32 {
        /// Samples to within which a keypoint is placed. Tiles snap to whole pixels besides.
        const PRECISION: f32 = 0.25;
        1.0 + PRECISION * self.scale
    }
}

/// A blob or a saddle: a place that can be pinned down in both directions, unlike an edge.
struct Keypoint {
    at: Point,
    response: f32,
}

pub fn patch_matches(levels: &[Level], [left, top, right, bottom]: [f64; 4]) -> Vec<Match> {
    /// Pixels within which two displacements are one.
    const SAME_SPAN: f32 = 6.0;
    let wanted = |[x, y]: Point| (left..right).contains(&x.into()) && (top..bottom).contains(&y.into());
    let on_level = |level: &Level| {
        let keypoints = strongest(level, keypoints(level).into_iter().filter(|keypoint| wanted(keypoint.at)).collect());
        match_up(level, &keypoints)
    };
    let mut matches: Vec<Match> = levels.par_iter().flat_map_iter(on_level).collect();
    // Many matches with one displacement say little more than one does: they are one pair, or wallpaper.
    let key = |pair: &Match| [0, 1].map(|axis| (pair.span(axis) / SAME_SPAN).round() as i32);
    let mut counts: HashMap<[i32; 2], f32> = HashMap::new();
    matches.iter().for_each(|pair| *counts.entry(key(pair)).or_default() += 1.0);
    matches.iter_mut().for_each(|pair| pair.weight /= counts[&key(pair)].sqrt());
    matches
}

/// The determinant of the Hessian at each sample, summed over the channels.
fn responses(level: &Level) -> Vec<f32> {
    let Level { width, height, .. } = *level;
    let mut responses = vec![0.0f32; width * height];
    let length = (width - 4) * 3;
    let mut line = vec![0.0f32; length];
    for y in 2..height - 2 {
        let shifted = |down: usize, right: usize| &level.bytes[((y + down - 2) * width + right) * 3..][..length];
        let [centre, left, right, up, down] = [(2, 2), (2, 0), (2, 4), (0, 2), (4, 2)].map(|(y, x)| shifted(y, x));
        let corners = [(1, 1), (3, 3), (1, 3), (3, 1)].map(|(y, x)| shifted(y, x));
        for (at, response) in line.iter_mut().enumerate() {
            let both = |a: &[u8], b: &[u8]| i16::from(a[at]).wrapping_add(b[at].into());
            let xx = f32::from(both(left, right).wrapping_sub(both(centre, centre)));
            let yy = f32::from(both(up, down).wrapping_sub(both(centre, centre)));
            let xy = f32::from(both(corners[0], corners[1]).wrapping_sub(both(corners[2], corners[3])));
            *response = (xx * yy - xy * xy).abs();
        }
        for (response, channels) in responses[y * width + 2..].iter_mut().zip(line.chunks_exact(3)) {
            *response = channels[0] + channels[1] + channels[2];
        }
    }
    responses
}

/// The peaks of the [`responses`].
fn keypoints(level: &Level) -> Vec<Keypoint> {
    let Level { width, height, scale, .. } = *level;
    let responses = responses(level);
    let mut keypoints = Vec::new();
    for at in 3 * width..(height - 3) * width {
        let response = responses[at];
        if response < FAINTEST {
            continue;
        }
        let beats = |step: usize| (response > responses[at - step]) & (response >= responses[at + step]);
        if beats(1) & beats(width) && beats(width - 1) & beats(width + 1) {
            let place = |whole: usize, step: usize| {
                let part = peak_offset(responses[at - step].sqrt(), response.sqrt(), responses[at + step].sqrt());
                (whole as f32 + 0.5 + part) * scale
            };
            keypoints.push(Keypoint { at: [place(at % width, 1), place(at / width, width)], response });
        }
    }
    keypoints
}

/// Strongest first.
fn strongest(level: &Level, mut keypoints: Vec<Keypoint>) -> Vec<Keypoint> {
    keypoints.sort_unstable_by(|a, b| b.response.total_cmp(&a.response));
    let blocks_across = level.width.div_ceil(BLOCK);
    let mut taken = vec![0; blocks_across * level.height.div_ceil(BLOCK)];
    // A small level has room for more in each block.
    let room = KEYPOINTS_IN_BLOCK.max(2 * KEYPOINTS / taken.len());
    keypoints.retain(|keypoint| {
        let [col, row] = keypoint.at.map(|at| (at / level.scale) as usize / BLOCK);
        taken[row * blocks_across + col] += 1;
        taken[row * blocks_across + col] <= room
    });
    keypoints.truncate(KEYPOINTS);
    keypoints
}

/// Padded to a whole number of vector registers.
type Patch = [u8; (PATCH * PATCH * 3).next_multiple_of(16)];

/// The patch round a keypoint, and its summed deviation from its mean colour.
fn patch(level: &Level, at: Point) -> (Patch, u32) {
    let mut bytes = [0; size_of::<Patch>()];
    let mut totals = [0; 3];
    for (sample, pixel) in bytes.chunks_exact_mut(3).take(PATCH * PATCH).enumerate() {
        let away = |steps: usize| (steps as f32 - (PATCH - 1) as f32 / 2.0) * level.scale;
        let colour = level.colour(at[0] + away(sample % PATCH), at[1] + away(sample / PATCH));
        for channel in 0..3 {
            pixel[channel] = colour[channel] as u8;
            totals[channel] += u32::from(pixel[channel]);
        }
    }
    let deviation = |at: usize| u32::from(bytes[at]).abs_diff(totals[at % 3] / (PATCH * PATCH) as u32);
    (bytes, (0..PATCH * PATCH * 3).map(deviation).sum())
}

/// Matches each of the `keypoints`, strongest first, with the most similar one in another cell.
fn match_up(level: &Level, keypoints: &[Keypoint]) -> Vec<Match> {
    /// Samples. Nearer patches overlap.
    const NEAREST: f32 = 4.0;
    /// The share of its contrast by which a patch differs from its twin, at the most.
    const INEXACT: f32 = 0.4;
    /// The responses of twins differ by less than this factor, which spares most comparisons.
    const LIKE_RESPONSE: f32 = 1.6;
    let (patches, contrasts): (Vec<Patch>, Vec<u32>) =
        keypoints.iter().map(|keypoint| patch(level, keypoint.at)).unzip();
    let nearest = (SMALLEST_CELL as f32).max(NEAREST * level.scale);
    let limits: Vec<u32> = contrasts.iter().map(|&contrast| (INEXACT * contrast as f32) as u32).collect();
    let mut best: Vec<(u32, Option<usize>)> = limits.iter().map(|&limit| (limit, None)).collect();
    let mut copies = vec![0u32; keypoints.len()];
    for (a, keypoint) in keypoints.iter().enumerate() {
        let similar = keypoints.partition_point(|other| LIKE_RESPONSE * other.response > keypoint.response);
        for (b, other) in patches.iter().enumerate().take(similar).skip(a + 1) {
            let gap = byte_gap(&patches[a], other);
            if gap < limits[a] && (0..2).any(|axis| (keypoint.at[axis] - keypoints[b].at[axis]).abs() >= nearest) {
                for (this, that) in [(a, b), (b, a)] {
                    best[this] = best[this].min((gap, Some(that)));
                    copies[this] += 1;
                }
            }
        }
    }
    let pair = |(a, &(gap, twin)): (usize, &(u32, Option<usize>))| {
        let weight = weight(gap, contrasts[a], copies[a]);
        Some(Match { from: keypoints[a].at, to: keypoints[twin?].at, scale: level.scale, weight })
    };
    best.iter().enumerate().filter_map(pair).collect()
}

/// How much a match says. Patterned wallpaper is fainter than art, and repeats more often than any kind.
fn weight(gap: u32, contrast: u32, copies: u32) -> f32 {
    /// The contrast of art: 15 grey levels in each byte of the patch.
    const BOLD: usize = 15 * 3 * PATCH * PATCH;
    /// A kind seldom has more tiles.
    const MOST_COPIES: f32 = 8.0;
    let exactness = 1.0 - 2.0 * gap as f32 / contrast as f32;
    exactness * (contrast as f32 / BOLD as f32).min(1.0) * (MOST_COPIES / copies as f32).sqrt().min(1.0)
}
