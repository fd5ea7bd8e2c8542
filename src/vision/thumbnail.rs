//! Coarse copies of part of a picture, to tell cheaply whether it has changed.

use std::ops::Range;

use image::RgbImage;

use super::Lattice;
use super::numbers::median;
use super::sketch::{SIDE, Sketch};
use crate::game::Cell;

/// What noise and dithering leave in a bin's mean.
const TOLERANCE: u8 = 7;
/// The variance that they give a flat patch, and that which rounding alone does.
const NOISE: f32 = 7.0;
const ROUNDING: f32 = 0.5;
/// A change that no shift of a stroke by part of a pixel makes.
const OPAQUE: u8 = 60;
const SCREEN_BINS: usize = 32;
/// The least and the most bins along a cell: finer than a stroke, but with pixels enough to average noise away.
const CELL_BINS: (usize, usize) = (5, 12);
const PIXELS_PER_BIN: usize = 3;
/// A gradient changes less within a cell, and a label or an icon more.
const FLAT: u8 = 24;
/// Below this level, rounding spoils a ratio.
const TOO_DARK: u8 = 32;
/// The correlation above which two patterns are one.
const ALIKE: f32 = 0.85;
/// The same among the bins that changed least, which correlate somewhat in any two pictures.
const ALIKE_BY_CHOICE: f32 = 0.96;

/// The mean colours of a square grid of bins.
#[derive(Clone, Debug)]
pub struct Thumbnail {
    side: usize,
    bins: Vec<[u8; 3]>,
}

impl Thumbnail {
    pub fn of_screen(picture: &RgbImage) -> Self {
        Self::new(picture, (0.0, 0.0), (f64::from(picture.width()), f64::from(picture.height())), SCREEN_BINS)
    }

    pub(super) fn of_board(picture: &RgbImage, &Lattice { left, top, right, bottom, .. }: &Lattice) -> Self {
        Self::new(picture, (left, top), (right - left, bottom - top), SCREEN_BINS)
    }

    pub fn of_cell(picture: &RgbImage, lattice: &Lattice, cell: Cell) -> Self {
        let size = lattice.pitch();
        let side = (size.0.min(size.1) as usize / PIXELS_PER_BIN).clamp(CELL_BINS.0, CELL_BINS.1);
        Self::new(picture, lattice.point(cell.row as f64 - 0.5, cell.col as f64 - 0.5), size, side)
    }

    /// Of the patch of this `size` that has its centre at `(x, y)`.
    pub(super) fn around(picture: &RgbImage, (x, y): (f64, f64), size: (f64, f64)) -> Self {
        Self::new(picture, (x - size.0 / 2.0, y - size.1 / 2.0), size, CELL_BINS.1)
    }

    fn new(picture: &RgbImage, corner: (f64, f64), size: (f64, f64), side: usize) -> Self {
        let edges = |start: f64, length: f64, limit: u32| -> Vec<usize> {
            (0..=side).map(|bin| ((start + length * bin as f64 / side as f64) as usize).min(limit as usize)).collect()
        };
        let (xs, ys) = (edges(corner.0, size.0, picture.width()), edges(corner.1, size.1, picture.height()));
        let (pixels, stride) = (picture.as_raw().as_chunks::<3>().0, picture.width() as usize);
        let mean = |x: &[usize], y: &[usize]| {
            let (mut sum, mut count) = ([0_u32; 3], 0);
            for row in (y[0]..y[1]).step_by(1 + (y[1] - y[0]) / 6) {
                for pixel in &pixels[row * stride + x[0]..row * stride + x[1]] {
                    sum = std::array::from_fn(|channel| sum[channel] + u32::from(pixel[channel]));
                }
                count += (x[1] - x[0]) as u32;
            }
            sum.map(|total| (total / count.max(1)) as u8)
        };
        Self { side, bins: ys.windows(2).flat_map(|y| xs.windows(2).map(move |x| mean(x, y))).collect() }
    }

    pub fn same_as(&self, other: &Self) -> bool {
        self.changes(other).next().is_none()
    }

    /// Whether it shows nothing but one colour.
    pub(super) fn is_flat(&self) -> bool {
        self.bins.iter().all(|bin| (0..3).all(|channel| bin[channel].abs_diff(self.bins[0][channel]) <= FLAT))
    }

    /// The share of the bins that differ.
    pub fn changed_share(&self, other: &Self) -> f32 {
        self.changes(other).count() as f32 / self.bins.len() as f32
    }

    /// The same among the bins that `counts` picks by their centre, as shares of the width and the height.
    pub(super) fn changed_share_where(&self, other: &Self, counts: impl Fn(f64, f64) -> bool) -> f32 {
        let centre = |place: usize| (place as f64 + 0.5) / self.side as f64;
        let counts = |&bin: &usize| counts(centre(bin % self.side), centre(bin / self.side));
        self.changes(other).filter(counts).count() as f32 / (0..self.bins.len()).filter(counts).count().max(1) as f32
    }

    /// The share of the bins that exceed `colour` in any channel.
    pub(super) fn share_brighter_than(&self, colour: [u8; 3]) -> f32 {
        let brighter = self.bins.iter().filter(|bin| (0..3).any(|channel| bin[channel] > colour[channel]));
        brighter.count() as f32 / self.bins.len() as f32
    }

    pub fn same_middle(&self, other: &Self) -> bool {
        !self.changes(other).any(|bin| self.is_middle(bin))
    }

    /// Whether this is `earlier` under a tint or a veil: what has changed keeps its pattern. What has not
    /// changed proves nothing, since it may be the wallpaper around a sprite that has gone.
    pub fn is_tinted(&self, earlier: &Self) -> bool {
        let mut changed: Vec<usize> = self.changes(earlier).filter(|&bin| self.is_middle(bin)).collect();
        if 3 * changed.len() < self.middle().count() {
            return false;
        }
        // A link line may cross a tinted tile.
        let gap =
            |bin: usize| (0..3).map(|at| u32::from(self.bins[bin][at].abs_diff(earlier.bins[bin][at]))).sum::<u32>();
        changed.sort_by_key(|&bin| gap(bin));
        let uncrossed = &changed[..2 * changed.len() / 3];
        let is_whole = 4 * changed.len() > 3 * self.middle().count();
        // A strong tint leaves little of the pattern, and as little of the noise.
        let likeness = |bins: &[usize]| self.correlation_above(ROUNDING, earlier, bins);
        likeness(&changed) > ALIKE || (is_whole && likeness(uncrossed) > ALIKE_BY_CHOICE)
    }

    /// Up to 1 where the middles share their pattern or their colours, as one tile does on two wallpapers.
    pub fn likeness(&self, other: &Self) -> f32 {
        let middle: Vec<usize> = self.middle().collect();
        let changed = self.changes(other).filter(|&bin| self.is_middle(bin)).count();
        self.correlation(other, &middle).max(1.0 - changed as f32 / middle.len() as f32)
    }

    /// Up to 1 where the patterns agree from rim to rim.
    pub fn whole_likeness(&self, other: &Self) -> f32 {
        self.correlation(other, &(0..self.bins.len()).collect::<Vec<_>>())
    }

    /// Up to 1 where the rims share their pattern or their colours.
    pub(super) fn rim_likeness(&self, other: &Self) -> f32 {
        let rim: Vec<usize> = (0..self.bins.len()).filter(|&bin| !self.is_middle(bin)).collect();
        let changed = self.changes(other).filter(|&bin| !self.is_middle(bin)).count();
        self.correlation(other, &rim).max(1.0 - changed as f32 / rim.len() as f32)
    }

    /// By how much each channel is brighter than in `earlier`, in most places. Tiles may have moved in the others.
    pub(super) fn gain_over(&self, earlier: &Self) -> [f32; 3] {
        std::array::from_fn(|channel| {
            let levels = self.bins.iter().zip(&earlier.bins).map(|(now, then)| (now[channel], then[channel]));
            let gains =
                levels.filter(|&(_, then)| then >= TOO_DARK).map(|(now, then)| f32::from(now) / f32::from(then));
            if gains.clone().next().is_some() { median(gains) } else { 1.0 }
        })
    }

    /// Whether something opaque lies where `twin` shows the tile, at so many cells down and right of the centre.
    pub fn is_covered_at(&self, twin: &Self, (down, right): (f64, f64)) -> bool {
        let near = |offset: f64| {
            let [first, last] = [-0.08, 0.08].map(|reach| ((offset + 0.5 + reach) * self.side as f64) as usize);
            first..=last
        };
        let bins: Vec<usize> = near(down).flat_map(|row| near(right).map(move |col| row * self.side + col)).collect();
        let gap = |bin: usize| (0..3).map(|at| self.bins[bin][at].abs_diff(twin.bins[bin][at])).max();
        4 * bins.iter().filter(|&&bin| gap(bin) > Some(OPAQUE)).count() >= bins.len()
    }

    pub fn sketch(&self) -> Sketch {
        let middle = |place: usize| (2 * place + 1) * self.side / (2 * SIDE);
        let around = |place: usize| place * self.side / SIDE..((place + 1) * self.side).div_ceil(SIDE);
        let places = (0..SIDE * SIDE).map(|at| (at / SIDE, at % SIDE));
        let points = places.clone().map(|(row, col)| self.bins[middle(row) * self.side + middle(col)]);
        let means = places.map(|(row, col)| self.mean(around(row), around(col)));
        Sketch(points.chain(means).flatten().collect())
    }

    fn mean(&self, rows: Range<usize>, cols: Range<usize>) -> [u8; 3] {
        let bins: Vec<[u8; 3]> = rows.flat_map(|row| &self.bins[row * self.side..][cols.clone()]).copied().collect();
        std::array::from_fn(|channel| {
            (bins.iter().map(|bin| usize::from(bin[channel])).sum::<usize>() / bins.len()) as u8
        })
    }

    fn correlation(&self, other: &Self, bins: &[usize]) -> f32 {
        self.correlation_above(NOISE, other, bins)
    }

    /// `floor` is the variance that this thumbnail has without any pattern.
    fn correlation_above(&self, floor: f32, other: &Self, bins: &[usize]) -> f32 {
        let deviations = |of: &Self| -> Vec<f32> {
            let channel = |channel: usize| {
                let values = bins.iter().map(move |&bin| f32::from(of.bins[bin][channel]));
                let mean = values.clone().sum::<f32>() / bins.len() as f32;
                values.map(move |value| value - mean).collect::<Vec<_>>()
            };
            (0..3).flat_map(channel).collect()
        };
        let (ours, theirs) = (deviations(self), deviations(other));
        let product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>() / a.len() as f32;
        product(&ours, &theirs) / ((product(&ours, &ours) + floor) * (product(&theirs, &theirs) + NOISE)).sqrt()
    }

    /// As when a frame is drawn around a tile.
    pub fn differs_on_every_side(&self, other: &Self) -> bool {
        let on_side = |side: usize| self.changes(other).filter(|&bin| self.sides(bin)[side]).count();
        (0..4).all(|side| on_side(side) >= self.side - 2)
    }

    fn middle(&self) -> impl Iterator<Item = usize> {
        (0..self.bins.len()).filter(|&bin| self.is_middle(bin))
    }

    fn is_middle(&self, bin: usize) -> bool {
        !self.sides(bin).contains(&true)
    }

    /// Whether a bin lies along the top, the bottom, the left and the right.
    fn sides(&self, bin: usize) -> [bool; 4] {
        let (row, col, rim) = (bin / self.side, bin % self.side, self.side.div_ceil(5));
        [row < rim, row >= self.side - rim, col < rim, col >= self.side - rim]
    }

    fn changes<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> + 'a {
        let differ = |(ours, theirs): (&[u8; 3], &[u8; 3])| (0..3).any(|at| ours[at].abs_diff(theirs[at]) > TOLERANCE);
        self.bins.iter().zip(&other.bins).enumerate().filter(move |&(_, pair)| differ(pair)).map(|(bin, _)| bin)
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    const CELL: Lattice = Lattice { left: 0.0, top: 0.0, right: 48.0, bottom: 48.0, rows: 1, cols: 1 };

    fn cell(colour: impl Fn(u32, u32) -> [u8; 3]) -> Thumbnail {
        Thumbnail::of_cell(&RgbImage::from_fn(48, 48, |x, y| Rgb(colour(x, y))), &CELL, Cell::new(0, 0))
    }

    fn wallpaper(x: u32, _: u32) -> [u8; 3] {
        if x < 24 { [10, 20, 30] } else { [240, 230, 220] }
    }

    /// A small striped sprite on bold wallpaper.
    fn sprite(x: u32, y: u32) -> [u8; 3] {
        let is_inside = (16..32).contains(&x) && (16..32).contains(&y);
        if is_inside { [200, 40 + 60 * (y / 4 % 2) as u8, 90] } else { wallpaper(x, y) }
    }

    #[test]
    fn a_tint_keeps_the_pattern_even_under_a_link_line() {
        let tinted = |x, y| sprite(x, y).map(|value| value / 2 + 90);
        let crossed = |x, y| if (24..28).contains(&y) { [255, 0, 255] } else { tinted(x, y) };
        assert!(cell(tinted).is_tinted(&cell(sprite)) && cell(crossed).is_tinted(&cell(sprite)));
    }

    #[test]
    fn the_wallpaper_that_a_sprite_leaves_is_no_tint() {
        assert!(cell(wallpaper).likeness(&cell(sprite)) > 0.5);
        assert!(!cell(wallpaper).is_tinted(&cell(sprite)));
    }
}
