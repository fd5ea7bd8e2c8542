//! The connected parts of a grid of pixels.

use std::ops::Range;

/// A pixel's column and row.
pub type Spot = (usize, usize);

pub struct Blob {
    pub spots: Vec<Spot>,
    pub cols: Range<usize>,
    pub rows: Range<usize>,
}

impl Blob {
    /// `None` for no spots.
    pub fn of(spots: Vec<Spot>) -> Option<Self> {
        let span = |of: fn(&Spot) -> usize| Some(spots.iter().map(of).min()?..spots.iter().map(of).max()? + 1);
        let (cols, rows) = (span(|spot| spot.0)?, span(|spot| spot.1)?);
        Some(Self { spots, cols, rows })
    }
}

/// Splits the spots that are `wanted` into blobs, in which each spot is `joined` to one beside, above or below it.
pub fn blobs(
    (width, height): (usize, usize),
    wanted: impl Fn(Spot) -> bool,
    joined: impl Fn(Spot, Spot) -> bool,
) -> Vec<Blob> {
    let mut taken = vec![false; width * height];
    let mut take = |(x, y): Spot| wanted((x, y)) && !std::mem::replace(&mut taken[y * width + x], true);
    let mut found = Vec::new();
    for seed in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        if !take(seed) {
            continue;
        }
        let (mut spots, mut visited) = (vec![seed], 0);
        while let Some(&(x, y)) = spots.get(visited) {
            visited += 1;
            for next in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
                if next.0 < width && next.1 < height && joined((x, y), next) && take(next) {
                    spots.push(next);
                }
            }
        }
        found.extend(Blob::of(spots));
    }
    found
}
