//! From a pitch and its matches to where the lines of the lattice run, and which cells the matches join.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::f32::consts::PI;

use super::matches::{Match, Point};
use super::pitch::Pitch;
use super::pyramid::{Level, level_for};
use crate::vision::Lattice;
use crate::vision::block::Place;
use crate::vision::contrast::UNLIKE;
use crate::vision::numbers::{highest_first, peak_offset};

/// Samples across a cell in the search for its middle.
const STEPS: usize = 16;
/// Pixels across a cell on the level that is sampled: nearly one for each step.
const LEAST_PIXELS: f32 = 12.0;
/// Matches consulted, which bounds the work.
const SAMPLE_SIZE: usize = 160;

/// One cell of the lattice that holds the art of the matches.
pub fn origin(levels: &[Level], pitch: Pitch, matches: &[Match]) -> Lattice {
    let level = level_for(levels, pitch[0].min(pitch[1]), LEAST_PIXELS);
    // A patch that takes in much of a tile matches its twin; a small one, any tile with a like stroke.
    let mut sample = highest_first(matches, |pair| pair.weight * pair.scale);
    sample.truncate(SAMPLE_SIZE);
    let [left, top] = [0, 1].map(|axis| f64::from(middle(level, pitch, &sample, axis) - pitch[axis] / 2.0));
    Lattice { left, top, right: left + f64::from(pitch[0]), bottom: top + f64::from(pitch[1]), rows: 1, cols: 1 }
}

/// The pairs of cells that a match joins, each once.
pub fn joined_cells(origin: &Lattice, matches: &[Match]) -> Vec<[Place; 2]> {
    let (width, height) = origin.pitch();
    let place = |[x, y]: Point| {
        [(f64::from(y) - origin.top) / height, (f64::from(x) - origin.left) / width].map(|at| at.floor() as i32)
    };
    let joined = matches.iter().map(|pair| [place(pair.from), place(pair.to)]).map(|[a, b]| [a.min(b), a.max(b)]);
    joined.filter(|[a, b]| a != b).collect::<BTreeSet<_>>().into_iter().collect()
}

/// A tile is the stretch round a match that is like the twin but not like just any cell. Returns the
/// middle of that stretch along `axis`, less whole cells.
fn middle(level: &Level, pitch: Pitch, matches: &[&Match], axis: usize) -> f32 {
    let step = pitch[axis] / STEPS as f32;
    let mut scores = [0.0; STEPS];
    for (index, pair) in matches.iter().enumerate() {
        let first = (pair.from[axis] / step) as i32 - STEPS as i32;
        let telling = telling(level, pitch, pair, strangers(pitch, matches, index, axis), axis, first);
        for start in 1..=STEPS {
            let tapered = |inside: usize| telling[start + inside] * (PI * (inside as f32 + 0.5) / STEPS as f32).sin();
            scores[(first + start as i32).rem_euclid(STEPS as i32) as usize] += (0..STEPS).map(tapered).sum::<f32>();
        }
    }
    let best = (0..STEPS).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
    let part = peak_offset(scores[(best + STEPS - 1) % STEPS], scores[best], scores[(best + 1) % STEPS]);
    ((best as f32 + part + (STEPS - 1) as f32 / 2.0) * step).rem_euclid(pitch[axis])
}

/// The shifts from match `index` to two cells that are hardly its twins: a neighbour, and one in the row of a
/// second match and the column of a third, which is on the board and may be empty.
fn strangers(pitch: Pitch, matches: &[&Match], index: usize, axis: usize) -> [Point; 2] {
    /// Sevenths of the list to the other two matches, since those nearby may be of the same tile.
    const AWAY: ([usize; 2], usize) = ([2, 5], 7);
    let [second, third] = AWAY.0.map(|parts| matches[(index + parts * matches.len() / AWAY.1 + 1) % matches.len()]);
    let (from, target) = (matches[index].from, [second.to[0], third.from[1]]);
    let mut beside = [0.0; 2];
    beside[1 - axis] = if index.is_multiple_of(2) { pitch[1 - axis] } else { -pitch[1 - axis] };
    [[0, 1].map(|axis| ((target[axis] - from[axis]) / pitch[axis]).round() * pitch[axis]), beside]
}

/// For two cells' worth of steps from step `first`, how much more a match is like its twin than like the strangers.
fn telling(
    level: &Level,
    pitch: Pitch,
    pair: &Match,
    strangers: [Point; 2],
    axis: usize,
    first: i32,
) -> [f32; 2 * STEPS] {
    /// Cells to either side of the match: two lanes, so that one thin stroke does not decide.
    const LANES: [f32; 2] = [-0.08, 0.08];
    /// Above 1, so that where all cells differ alike counts against a tile.
    const TWIN_WEIGHT: f32 = 1.4;
    from_fn(|along| {
        let colours = |shift: Point| {
            LANES.map(|aside| {
                let mut at = pair.from;
                at[axis] = (first + along as i32) as f32 * (pitch[axis] / STEPS as f32);
                at[1 - axis] += aside * pitch[1 - axis];
                level.colour(at[0] + shift[0], at[1] + shift[1])
            })
        };
        let own = colours([0.0; 2]);
        let unlike = |shift| own.into_iter().zip(colours(shift)).map(|(a, b)| gap(a, b).min(UNLIKE)).sum::<f32>();
        let twin = [0, 1].map(|axis| pair.to[axis] - pair.from[axis]);
        (unlike(strangers[0]) + unlike(strangers[1])) / 2.0 - TWIN_WEIGHT * unlike(twin)
    })
}

fn gap(a: [f32; 3], b: [f32; 3]) -> f32 {
    ((a[0] - b[0]).abs() + (a[1] - b[1]).abs() + (a[2] - b[2]).abs()) / 3.0
}
