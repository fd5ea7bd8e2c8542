//! Places a lattice of known pitch: where its lines run, and roughly which cells hold twins.

use std::collections::BTreeSet;
use std::f32::consts::PI;

use super::echoes::{Echo, Point};
use super::pitch::Pitch;
use super::pyramid::{Level, level_for};
use crate::vision::Lattice;
use crate::vision::face::{FINE, depth};
use crate::vision::numbers::{median, quantile};
use crate::vision::read::Labelling;

/// Samples across a cell in the search for its middle.
const STEPS: usize = 16;
/// Echoes consulted for the middle.
const WITNESSES: usize = 160;

/// A row and a column of a lattice that goes on for ever.
pub type Place = [i32; 2];

/// One cell, at the top left of the picture, of the lattice whose cells hold the echoes' art.
pub fn origin(levels: &[Level], pitch: Pitch, echoes: &[Echo]) -> Lattice {
    let level = level_for(levels, pitch[0].min(pitch[1]), 12.0);
    // A patch that takes in much of a tile echoes its twin; a small one, any tile with a like stroke.
    let mut witnesses: Vec<&Echo> = echoes.iter().collect();
    witnesses.sort_by(|a, b| (b.weight * b.scale).total_cmp(&(a.weight * a.scale)));
    witnesses.truncate(WITNESSES);
    let [left, top] = [0, 1].map(|axis| f64::from(middle(level, pitch, &witnesses, axis) - pitch[axis] / 2.0));
    Lattice { left, top, right: left + f64::from(pitch[0]), bottom: top + f64::from(pitch[1]), rows: 1, cols: 1 }
}

/// A tile is the stretch round an echo that matches the twin but not just any cell. Returns the
/// middle of that stretch along `axis`, less whole cells.
fn middle(level: &Level, pitch: Pitch, echoes: &[&Echo], axis: usize) -> f32 {
    let step = pitch[axis] / STEPS as f32;
    let mut scores = [0.0; STEPS];
    for (index, echo) in echoes.iter().enumerate() {
        let first = (echo.from[axis] / step) as i32 - STEPS as i32;
        let strip = |shift: Point| -> [[[f32; 3]; 2]; 2 * STEPS] {
            std::array::from_fn(|along| {
                [-0.08, 0.08].map(|aside| {
                    let mut at = echo.from;
                    at[axis] = (first + along as i32) as f32 * step;
                    at[1 - axis] += aside * pitch[1 - axis];
                    level.colour(at[0] + shift[0], at[1] + shift[1])
                })
            })
        };
        let towards =
            |target: Point| [0, 1].map(|axis| ((target[axis] - echo.from[axis]) / pitch[axis]).round() * pitch[axis]);
        let other = |stride: usize| echoes[(index + stride * echoes.len() / 7 + 1) % echoes.len()];
        let own = strip([0.0; 2]);
        let twin = strip([0, 1].map(|axis| echo.to[axis] - echo.from[axis]));
        // A cell in the row of one echo and the column of another is on the board, and may be empty.
        let mut beside = [0.0; 2];
        beside[1 - axis] = if index % 2 == 0 { pitch[1 - axis] } else { -pitch[1 - axis] };
        let strangers = [strip(towards([other(2).to[0], other(5).from[1]])), strip(beside)];
        let telling: [f32; 2 * STEPS] = std::array::from_fn(|along| {
            let unlike = |strip: &[[[f32; 3]; 2]]| {
                (0..2).map(|lane| gap(own[along][lane], strip[along][lane]).min(30.0)).sum::<f32>()
            };
            (unlike(&strangers[0]) + unlike(&strangers[1])) / 2.0 - 1.6 * unlike(&twin)
        });
        for start in 1..=STEPS {
            let tapered = |inside: usize| telling[start + inside] * (PI * (inside as f32 + 0.5) / STEPS as f32).sin();
            scores[(first + start as i32).rem_euclid(STEPS as i32) as usize] += (0..STEPS).map(tapered).sum::<f32>();
        }
    }
    let best = (0..STEPS).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
    let (before, after) = (scores[(best + STEPS - 1) % STEPS], scores[(best + 1) % STEPS]);
    let part = (after - before) / (2.0 * (2.0 * scores[best] - before - after)).max(1e-3);
    ((best as f32 + part + (STEPS - 1) as f32 / 2.0) * step).rem_euclid(pitch[axis])
}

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

fn gap(a: [f32; 3], b: [f32; 3]) -> f32 {
    ((a[0] - b[0]).abs() + (a[1] - b[1]).abs() + (a[2] - b[2]).abs()) / 3.0
}

/// The pairs of cells, joined by an echo, that look alike all over.
pub fn twin_cells(levels: &[Level], origin: &Lattice, echoes: &[Echo]) -> Vec<[Place; 2]> {
    const SIDE: usize = 6;
    let (width, height) = origin.pitch();
    let level = level_for(levels, width.min(height) as f32, 6.0);
    let place = |[x, y]: Point| {
        [(f64::from(y) - origin.top) / height, (f64::from(x) - origin.left) / width].map(|at| at.floor() as i32)
    };
    let glance = |[row, col]: Place| -> [[f32; 3]; SIDE * SIDE] {
        std::array::from_fn(|at| {
            let away = |steps: usize| 0.8 * (steps as f64 / (SIDE - 1) as f64 - 0.5);
            let (x, y) = origin.point(f64::from(row) + away(at / SIDE), f64::from(col) + away(at % SIDE));
            level.colour(x as f32, y as f32)
        })
    };
    let alike = |&[a, b]: &[Place; 2]| {
        let (a, b) = (glance(a), glance(b));
        let change = |step: usize| {
            let starts = (0..SIDE * SIDE - step).filter(|at| step > 1 || (at + 1) % SIDE > 0);
            starts.map(|at| gap(a[at], a[at + step])).sum::<f32>()
        };
        let contrast = change(1).min(change(SIDE));
        let inner = (0..SIDE * SIDE).filter(|&at| depth(at, SIDE) > 0);
        contrast > 60.0 && 2.0 * inner.map(|at| gap(a[at], b[at])).sum::<f32>() < 0.6 * contrast
    };
    let joined = echoes.iter().map(|echo| [place(echo.from), place(echo.to)]).map(|[a, b]| [a.min(b), a.max(b)]);
    joined.filter(|[a, b]| a != b).collect::<BTreeSet<_>>().into_iter().filter(alike).collect()
}
