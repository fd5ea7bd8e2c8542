//! Moves a lattice by a part of a cell, to fit the tiles.

use crate::vision::Lattice;
use crate::vision::contrast::UNLIKE;
use crate::vision::face::{COARSE, Side};
use crate::vision::numbers::{colour_gap, ramp};
use crate::vision::read::{CellGrid, some_twins};

const AXES: [Side; 2] = [(0, 1), (1, 0)];

/// The lattice of `grid`, moved so that the edges in and round the `tiles` lie evenly about their middles.
pub fn centred(grid: &CellGrid, tiles: &[usize]) -> Lattice {
    let [right, down] = AXES.map(|side| grid.axis_of_symmetry(tiles, side));
    grid.lattice.moved(right, down)
}

/// The lattice of `grid`, moved so that its cells hold as little as may be that twins do not share. Among empty
/// cells twins share everything, so there it is centred once more. `None` if neither moves it by `least_move` cells.
pub fn round_twins(grid: &CellGrid, kinds: &[Vec<usize>], least_move: f64) -> Option<Lattice> {
    let by_twins = AXES.map(|side| shift_to_fit(grid, kinds, side));
    let by_edges = AXES.map(|side| grid.axis_of_symmetry(&kinds.concat(), side));
    let [right, down] = [by_twins, by_edges].into_iter().find(|[right, down]| right.hypot(*down) > least_move)?;
    Some(grid.lattice.moved(right, down))
}

/// In cells, towards `side`.
fn shift_to_fit(grid: &CellGrid, kinds: &[Vec<usize>], side: Side) -> f64 {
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
    let back = (-side.0, -side.1);
    let section = |index: usize| {
        let (before, after) = (grid.beside(index, back)?, grid.beside(index, side)?);
        let strips = (0..REACH).rev().map(|inward| before.strip(side, inward));
        let strips = strips.chain((0..COARSE).map(|inward| grid.faces[index].strip(back, inward)));
        Some(strips.chain((0..REACH).map(|inward| after.strip(back, inward))).collect::<Vec<_>>())
    };
    let mut unshared = [0.0; COARSE + 2 * REACH];
    for pair in kinds.iter().flat_map(|kind| some_twins(kind)) {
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
