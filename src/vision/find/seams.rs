//! From long straight edges to a lattice, for tiles that have no art to match: flat colours, or a last few.

use super::pyramid::Level;
use crate::vision::Lattice;
use crate::vision::numbers::{highest_first, peak_offset};

/// A straight edge across an axis: where it lies in pixels, and along how many samples.
#[derive(Clone, Copy)]
struct Line {
    at: f32,
    length: f32,
}

/// The lattice whose lines the longest edges within `bounds` lie on.
pub fn lattice(level: &Level, bounds: [f64; 4]) -> Option<Lattice> {
    let [(left, right, cols), (top, bottom, rows)] = [comb(&lines(level, bounds, 0))?, comb(&lines(level, bounds, 1))?];
    Some(Lattice { left: left.into(), top: top.into(), right: right.into(), bottom: bottom.into(), rows, cols })
}

/// The longest edges across `axis`.
fn lines(level: &Level, bounds: [f64; 4], axis: usize) -> Vec<Line> {
    /// The change over two samples, summed over the channels, that makes an edge.
    const STEP: u32 = 36;
    /// Samples. Shorter edges are those of letters.
    const SHORTEST: u32 = 7;
    const MOST_LINES: usize = 40;
    let (sizes, strides) = ([level.width, level.height], [3, 3 * level.width]);
    let range = |axis: usize| {
        let sample = |pixel: f64| ((pixel / f64::from(level.scale)) as usize).clamp(1, sizes[axis] - 1);
        sample(bounds[axis] - 4.0)..sample(bounds[axis + 2] + 4.0)
    };
    let mut lengths = vec![0.0; sizes[axis]];
    for across in range(axis) {
        let mut run = 0;
        for along in range(1 - axis) {
            let at = across * strides[axis] + along * strides[1 - axis];
            let [before, after] = [at - strides[axis], at + strides[axis]].map(|at| &level.bytes[at..at + 3]);
            let step: u32 = before.iter().zip(after).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
            run = if step > STEP { run + 1 } else { 0 };
            if run >= SHORTEST {
                // The root tells the middle of an edge from its flanks, and still lets length outweigh contrast.
                lengths[across] += (step as f32).sqrt();
            }
        }
    }
    let peaks = lengths.windows(3).zip(1..).filter(|(three, _)| three[1] > three[0] && three[1] >= three[2]);
    let lines = peaks.map(|(three, at): (_, u32)| Line {
        at: (at as f32 + 0.5 + peak_offset(three[0], three[1], three[2])) * level.scale,
        length: three[1],
    });
    highest_first(lines, |line| line.length).into_iter().take(MOST_LINES).collect()
}

/// The first and the last of evenly spaced `lines`, and the cells between them. Each line on a tooth counts for
/// the comb, and a tooth without one against it.
fn comb(lines: &[Line]) -> Option<(f32, f32, usize)> {
    /// Pixels: the finest spacing, and how far a line may lie from its tooth.
    const FINEST: f32 = 14.0;
    const TOLERANCE: f32 = 2.0;
    /// What a tooth costs, as a share of the length of the first and last lines.
    const TOOTH_COST: f32 = 0.35;
    const MOST_CELLS: usize = 32;
    let mut best = (0.0, None);
    for (first, last) in lines.iter().flat_map(|first| lines.iter().map(move |last| (first, last))) {
        let (span, ends) = (last.at - first.at, first.length.min(last.length));
        for cells in 2..=MOST_CELLS.min((span / FINEST) as usize) {
            let pitch = span / cells as f32;
            let is_on_a_tooth = |line: &&Line| {
                let teeth = (line.at - first.at) / pitch;
                let nearest = (teeth + 0.5) as usize;
                (1..cells).contains(&nearest) && (teeth - nearest as f32).abs() * pitch < TOLERANCE
            };
            let inner: f32 = lines.iter().filter(is_on_a_tooth).map(|line| line.length.min(ends)).sum();
            let score = inner + 2.0 * ends - TOOTH_COST * ends * (cells + 1) as f32;
            if inner > 0.0 && score > best.0 {
                best = (score, Some((first.at, last.at, cells)));
            }
        }
    }
    best.1
}
