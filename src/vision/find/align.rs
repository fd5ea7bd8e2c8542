//! Moves a lattice by a part of a cell, once its twins are known.

use crate::vision::Lattice;
use crate::vision::face::{COARSE, FINE, Side};
use crate::vision::numbers::{colour_gap, median, quantile, ramp};
use crate::vision::read::Labelling;

/// The lattice of `labelling`, moved a little so that its lines run along the seams, if there are any.
pub fn on_seams(labelling: &Labelling) -> Lattice {
    let Labelling { survey, tiles, .. } = labelling;
    let faces = || tiles.kinds.iter().take(24).map(|kind| &survey.faces[kind[0]]);
    let shift = |sample: fn(usize, usize) -> usize| {
        // What most kinds show at one place across the cell, away from the corners.
        let shades =
            |across: usize| faces().flat_map(move |face| [8, 12, 15].map(|along| face.luma[sample(across, along)]));
        let seam = |across: usize| {
            let spread = quantile(shades(across), 0.75) - quantile(shades(across), 0.25);
            ((median(shades(across)) - tiles.frame.ground[0]).abs() - spread).max(0.0)
        };
        let near_the_edge = (0..FINE / 5).flat_map(|inward| {
            let away = inward as f32 + 0.5;
            [(away, seam(inward)), (-away, seam(FINE - 1 - inward))]
        });
        let (moment, mass) =
            near_the_edge.fold((0.0, 10.0), |(moment, mass), (away, seam)| (moment + away * seam, mass + seam));
        (f64::from(moment / mass) / FINE as f64).clamp(-0.06, 0.06)
    };
    survey.lattice.moved(shift(|across, along| along * FINE + across), shift(|across, along| across * FINE + along))
}

/// The lattice of `labelling`, moved so that its cells hold as little as may be that twins do not share.
pub fn round_twins(labelling: &Labelling) -> Lattice {
    labelling.survey.lattice.moved(shift_to_fit(labelling, (0, 1)), shift_to_fit(labelling, (1, 0)))
}

/// In cells, towards `side`.
fn shift_to_fit(labelling: &Labelling, side: Side) -> f64 {
    /// Coarse samples looked at in each neighbour.
    const REACH: usize = 5;
    let Labelling { survey, tiles, .. } = labelling;
    let back = (-side.0, -side.1);
    let section = |index: usize| {
        let (before, after) = (survey.beside(index, back)?, survey.beside(index, side)?);
        let strips = (0..REACH).rev().map(|inward| before.strip(side, inward));
        let strips = strips.chain((0..COARSE).map(|inward| survey.faces[index].strip(back, inward)));
        Some(strips.chain((0..REACH).map(|inward| after.strip(back, inward))).collect::<Vec<_>>())
    };
    let mut unshared = [0.0; COARSE + 2 * REACH];
    for pair in tiles.kinds.iter().flat_map(|kind| kind.windows(2).take(4)) {
        let (Some(a), Some(b)) = (section(pair[0]), section(pair[1])) else { continue };
        for (total, (a, b)) in unshared.iter_mut().zip(a.iter().zip(&b)) {
            *total += a.iter().zip(b).map(|(&a, &b)| ramp(colour_gap(a, b), 3.0, 30.0)).sum::<f32>();
        }
    }
    // Where the neighbours are empty, twins share everything, and this keeps the lattice in place.
    let stiffness = 1.0 + 0.002 * unshared.iter().sum::<f32>();
    let cost = |shift: f32| {
        let away = |at: usize| (at as f32 + 0.5 - unshared.len() as f32 / 2.0 - shift).abs();
        let inside = unshared.iter().enumerate().map(|(at, unshared)| ramp(away(at), 8.5, 5.0).powi(2) * unshared);
        inside.sum::<f32>() + stiffness * shift * shift
    };
    let shifts = (-15..=15).map(|fifths| fifths as f32 / 5.0);
    f64::from(shifts.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or(0.0)) / COARSE as f64
}
