//! From a labelling to its lattice, moved by a part of a cell to fit the tiles.

use image::RgbImage;

use crate::vision::Lattice;
use crate::vision::contrast::UNLIKE;
use crate::vision::face::{COARSE, FINE, Side};
use crate::vision::numbers::{colour_gap, ramp};
use crate::vision::read::{Labelling, some_twins};

/// Tiles measured for their middle.
const MOST_TILES: usize = 64;

/// The lattice of `labelling`, moved so that the edges in and round its tiles lie evenly about their middles.
pub fn centred(labelling: &Labelling) -> Lattice {
    labelling.grid.lattice.moved(axis_of_symmetry(labelling, (0, 1)), axis_of_symmetry(labelling, (1, 0)))
}

/// In cells, towards `side`.
fn axis_of_symmetry(labelling: &Labelling, side: Side) -> f64 {
    /// Fine samples compared on either side of an axis, and half samples by which it may move.
    const REACH: usize = 15;
    const SWAY: isize = 11;
    /// Half samples at which an axis must be four times as good: rows of pips have several, and the nearest is likeliest.
    const FAR: f32 = 8.0;
    let edges = edge_profile(labelling, side);
    let lopsidedness = |halves: isize| {
        // Step `at` lies after sample `at`, and the tile's own samples begin at FINE.
        let twice_the_axis = (3 * FINE - 2).saturating_add_signed(halves);
        let unlike = (twice_the_axis / 2 + 1..).take(REACH).map(|at| (edges[at] - edges[twice_the_axis - at]).powi(2));

        unlike.sum::<f32>() * (1.0 + (halves as f32 / FAR).powi(2)).powi(2)
    };
    let best = (-SWAY..=SWAY).min_by(|&a, &b| lopsidedness(a).total_cmp(&lopsidedness(b))).unwrap_or(0);
    best as f64 / (2 * FINE) as f64
}

/// How much the luma changes at each step across a tile and its two neighbours, summed over the tiles.
fn edge_profile(labelling: &Labelling, side: Side) -> [f32; 3 * FINE] {
    /// Fine samples along which the tile is crossed, clear of its rounded corners.
    const LANES: [usize; 4] = [7, 10, 13, 16];
    let Labelling { grid, tiles, .. } = labelling;
    let cells = tiles.kinds.concat();
    let mut edges = [0.0; 3 * FINE];
    for &index in cells.iter().step_by(cells.len().div_ceil(MOST_TILES).max(1)) {
        let faces = [grid.beside(index, (-side.0, -side.1)), Some(&grid.faces[index]), grid.beside(index, side)];
        for lane in LANES {
            let shade = |at: usize| {
                let (row, col) = if side.0 == 0 { (lane, at % FINE) } else { (at % FINE, lane) };
                faces.get(at / FINE)?.map(|face| face.luma[row * FINE + col])
            };
            for (at, edge) in edges.iter_mut().enumerate() {
                *edge += shade(at).zip(shade(at + 1)).map_or(0.0, |(a, b)| (a - b).abs().min(UNLIKE));
            }
        }
    }
    edges
}

/// The lattice of `labelling`, moved so that its cells hold as little as may be that twins do not share.
pub fn round_twins(picture: &RgbImage, labelling: &Labelling) -> Lattice {
    /// Cells. Twins that were found further off are a poor guide, so it looks again.
    const FAR_OFF: f64 = 0.08;
    let shift = |labelling: &Labelling| (shift_to_fit(labelling, (0, 1)), shift_to_fit(labelling, (1, 0)));
    let (right, down) = shift(labelling);
    let moved = labelling.grid.lattice.moved(right, down);
    if right.hypot(down) < FAR_OFF {
        return moved;
    }
    let again = Labelling::new(picture, labelling.matching, &moved);
    let (right, down) = shift(&again);
    again.grid.lattice.moved(right, down)
}

/// In cells, towards `side`.
fn shift_to_fit(labelling: &Labelling, side: Side) -> f64 {
    /// Coarse samples looked at in each neighbour.
    const REACH: usize = 5;
    /// Grey levels from which a sample begins to count as unshared.
    const NOISE: f32 = 3.0;
    /// Coarse samples from the middle at which one is outside the cell, and inside it.
    const WINDOW: (f32, f32) = (8.5, 5.0);
    /// The cost of moving, as a share of all that is unshared. Among empty cells it keeps the lattice in place.
    const STIFFNESS: f32 = 0.002;
    /// Steps to a coarse sample, and steps tried each way: a quarter of a cell.
    const STEPS: (f32, i32) = (5.0, 15);
    let Labelling { grid, tiles, .. } = labelling;
    let back = (-side.0, -side.1);
    let section = |index: usize| {
        let (before, after) = (grid.beside(index, back)?, grid.beside(index, side)?);
        let strips = (0..REACH).rev().map(|inward| before.strip(side, inward));
        let strips = strips.chain((0..COARSE).map(|inward| grid.faces[index].strip(back, inward)));
        Some(strips.chain((0..REACH).map(|inward| after.strip(back, inward))).collect::<Vec<_>>())
    };
    let mut unshared = [0.0; COARSE + 2 * REACH];
    for pair in tiles.kinds.iter().flat_map(|kind| some_twins(kind)) {
        let (Some(a), Some(b)) = (section(pair[0]), section(pair[1])) else { continue };
        for (total, (a, b)) in unshared.iter_mut().zip(a.iter().zip(&b)) {
            *total += a.iter().zip(b).map(|(&a, &b)| ramp(colour_gap(a, b), NOISE, UNLIKE)).sum::<f32>();
        }
    }

    let stiffness = 1.0 + STIFFNESS * unshared.iter().sum::<f32>();
    let cost = |shift: f32| {
        let away = |at: usize| (at as f32 + 0.5 - unshared.len() as f32 / 2.0 - shift).abs();
        let inside =
            unshared.iter().enumerate().map(|(at, unshared)| ramp(away(at), WINDOW.0, WINDOW.1).powi(2) * unshared);
        inside.sum::<f32>() + stiffness * shift * shift
    };
    let shifts = (-STEPS.1..=STEPS.1).map(|step| step as f32 / STEPS.0);
    f64::from(shifts.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0.0)) / COARSE as f64
}
