//! Places a lattice of known pitch: where its lines run, and roughly which cells hold twins.

use std::collections::BTreeSet;
use std::f32::consts::{PI, TAU};

use super::matches::{Match, Point};
use super::pitch::Pitch;
use super::pyramid::{Level, level_for};
use crate::vision::Lattice;
use crate::vision::face::depth;
use crate::vision::numbers::tabulate;

/// Samples across a cell in the search for its middle.
const STEPS: usize = 16;
/// Matches consulted for the middle.
const SAMPLE_SIZE: usize = 160;

/// A row and a column of a lattice that goes on for ever.
pub type Place = [i32; 2];

/// Two guesses, the likelier first, at a cell of the lattice that holds the matches' art.
pub fn origins(levels: &[Level], pitch: Pitch, matches: &[Match]) -> [Lattice; 2] {
    let level = level_for(levels, pitch[0].min(pitch[1]), 12.0);
    // A patch that takes in much of a tile matches its twin; a small one, any tile with a like stroke.
    let mut sample: Vec<&Match> = matches.iter().collect();
    sample.sort_by(|a, b| (b.weight * b.scale).total_cmp(&(a.weight * a.scale)));
    sample.truncate(SAMPLE_SIZE);
    let by_twins = [0, 1].map(|axis| middle(level, pitch, &sample, axis));
    let [(by_variety, sharpness), (by_art, art_sharpness)] = most_varied(level, pitch, &sample);
    // Few pairs may speak for the art, so it is believed only where all the pairs agree.
    let agrees =
        (0..2).map(|axis| (by_art[axis] - by_variety[axis]) / pitch[axis]).all(|off| (off - off.round()).abs() < 0.1);
    let is_sharp = sharpness > 0.45 || (agrees && art_sharpness > 0.3 && sharpness > 0.1);
    let middles = if is_sharp { [by_variety, by_twins] } else { [by_twins, by_variety] };
    middles.map(|middle| {
        let [left, top] = [0, 1].map(|axis| f64::from(middle[axis] - pitch[axis] / 2.0));
        Lattice { left, top, right: left + f64::from(pitch[0]), bottom: top + f64::from(pitch[1]), rows: 1, cols: 1 }
    })
}

/// The place in a cell where cells differ most, and how sharply that stands out, from 0 to 1. It
/// finds small art on a large face, where the best matches may be those of the frame. The first
/// answer is from all pairs of cells, the second from those that are mostly alike.
fn most_varied(level: &Level, pitch: Pitch, matches: &[&Match]) -> [(Point, f32); 2] {
    const SIDE: usize = 10;
    let (mut variety, mut art) = ([[0.0; SIDE]; 2], [[0.0; SIDE]; 2]);
    for (index, pair) in matches.iter().enumerate() {
        let other = matches[(index + matches.len() / 2 + 1) % matches.len()];
        let shift = [0, 1].map(|axis| ((other.to[axis] - pair.from[axis]) / pitch[axis]).round() * pitch[axis]);
        let place = |at: usize| [at % SIDE, at / SIDE];
        let unlike: [f32; SIDE * SIDE] = tabulate(|at| {
            let [x, y] = [0, 1].map(|axis| {
                let part = place(at)[axis] as f32 / SIDE as f32;
                ((pair.from[axis] / pitch[axis] - part).round() + part) * pitch[axis]
            });
            (gap(level.colour(x, y), level.colour(x + shift[0], y + shift[1])) - 4.0).clamp(0.0, 30.0)
        });
        // Two tiles differ in their art alone; a tile and the wallpaper differ all over.
        let weight = (1.0 - unlike.iter().sum::<f32>() / (30.0 * unlike.len() as f32)).powi(10);
        for (at, unlike) in unlike.into_iter().enumerate() {
            for axis in 0..2 {
                variety[axis][place(at)[axis]] += unlike;
                art[axis][place(at)[axis]] += weight * unlike;
            }
        }
    }
    [variety, art].map(|profiles| {
        let [across, down] = profiles.map(|profile| crest(&profile));
        ([across.0 * pitch[0], down.0 * pitch[1]], across.1.min(down.1))
    })
}

/// Where, as a share of its length, a profile that wraps round has its weight, and how much of it is there.
fn crest(profile: &[f32]) -> (f32, f32) {
    let angle = |at: usize| TAU * at as f32 / profile.len() as f32;
    let part =
        |wave: fn(f32) -> f32| profile.iter().enumerate().map(|(at, value)| value * wave(angle(at))).sum::<f32>();
    let (sine, cosine) = (part(f32::sin), part(f32::cos));
    (sine.atan2(cosine) / TAU, sine.hypot(cosine) / profile.iter().sum::<f32>().max(1.0))
}

/// A tile is the stretch round a match that is like the twin but not like just any cell. Returns the
/// middle of that stretch along `axis`, less whole cells.
fn middle(level: &Level, pitch: Pitch, matches: &[&Match], axis: usize) -> f32 {
    let step = pitch[axis] / STEPS as f32;
    let mut scores = [0.0; STEPS];
    for (index, pair) in matches.iter().enumerate() {
        let first = (pair.from[axis] / step) as i32 - STEPS as i32;
        let strip = |shift: Point| -> [[[f32; 3]; 2]; 2 * STEPS] {
            std::array::from_fn(|along| {
                [-0.08, 0.08].map(|aside| {
                    let mut at = pair.from;
                    at[axis] = (first + along as i32) as f32 * step;
                    at[1 - axis] += aside * pitch[1 - axis];
                    level.colour(at[0] + shift[0], at[1] + shift[1])
                })
            })
        };
        let towards =
            |target: Point| [0, 1].map(|axis| ((target[axis] - pair.from[axis]) / pitch[axis]).round() * pitch[axis]);
        let other = |stride: usize| matches[(index + stride * matches.len() / 7 + 1) % matches.len()];
        let own = strip([0.0; 2]);
        let twin = strip([0, 1].map(|axis| pair.to[axis] - pair.from[axis]));
        // A cell in the row of one match and the column of another is on the board, and may be empty.
        let mut beside = [0.0; 2];
        beside[1 - axis] = if index % 2 == 0 { pitch[1 - axis] } else { -pitch[1 - axis] };
        let strangers = [strip(towards([other(2).to[0], other(5).from[1]])), strip(beside)];
        let telling: [f32; 2 * STEPS] = std::array::from_fn(|along| {
            let unlike = |strip: &[[[f32; 3]; 2]]| {
                (0..2).map(|lane| gap(own[along][lane], strip[along][lane]).min(30.0)).sum::<f32>()
            };
            (unlike(&strangers[0]) + unlike(&strangers[1])) / 2.0 - 1.4 * unlike(&twin)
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

fn gap(a: [f32; 3], b: [f32; 3]) -> f32 {
    ((a[0] - b[0]).abs() + (a[1] - b[1]).abs() + (a[2] - b[2]).abs()) / 3.0
}

/// The pairs of cells, joined by a match, that look alike all over.
pub fn twin_cells(levels: &[Level], origin: &Lattice, matches: &[Match]) -> Vec<[Place; 2]> {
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
    let joined = matches.iter().map(|pair| [place(pair.from), place(pair.to)]).map(|[a, b]| [a.min(b), a.max(b)]);
    joined.filter(|[a, b]| a != b).collect::<BTreeSet<_>>().into_iter().filter(alike).collect()
}
