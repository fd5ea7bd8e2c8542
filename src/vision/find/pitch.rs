//! From matches to the cell sizes of which their displacements are whole multiples.

use super::matches::{Match, PATCH};
use crate::vision::numbers::{highest_first, sum};

/// The width and the height of a cell.
pub type Pitch = [f32; 2];

/// Pixels. Finer spacings are those of letters and textures.
const FINEST: f32 = 14.0;
/// A cell's longer side over its shorter one. Beyond this it is two cells, one of them empty.
const LONGEST_SHAPE: f32 = 1.7;
/// Spacings tried along each axis.
const SHORTLIST: usize = 10;
/// Bins to a pixel in the histogram of spans.
const BINS: f32 = 4.0;
/// Pixels to either side over which a span is spread in it.
const SPREAD: f32 = 1.8;

/// How far a span is from the nearest multiple of `spacing`, and which multiple that is.
fn residue(span: f32, spacing: f32) -> (f32, f32) {
    let cells = (span / spacing + 0.5) as u32 as f32;
    (span - cells * spacing, cells)
}

/// From 1 if the match spans a whole number of cells along `axis` to 0 if it does not.
fn fit(pair: &Match, axis: usize, spacing: f32) -> f32 {
    /// Cells. A larger patch shows several tiles, and says nothing of one.
    const LARGEST_PATCH: f32 = 1.5;
    let fits_in_a_cell = PATCH as f32 * pair.scale < LARGEST_PATCH * spacing;
    let miss = residue(pair.span(axis), spacing).0 / pair.tolerance();
    if fits_in_a_cell { (1.0 - miss * miss / 2.0).max(0.0) } else { 0.0 }
}

pub fn explains(pitch: Pitch, pair: &Match) -> bool {
    /// A miss by the tolerance on both axes still fits better.
    const LEAST_FIT: f32 = 0.2;
    fit(pair, 0, pitch[0]) * fit(pair, 1, pitch[1]) > LEAST_FIT
}

/// The likeliest pitches, best first.
pub fn pitches(matches: &[Match]) -> Vec<Pitch> {
    /// Most tiles are square: what a longer shape costs, for each unit of its logarithm.
    const SHAPE_COST: f32 = 0.3;
    /// About what one pair of twins scores.
    const LEAST_SCORE: f32 = 3.0;
    /// Reading corrects a pitch by this share, so nearer ones give the same lattice.
    const CORRECTED: f32 = 0.012;
    let peaks = [0, 1].map(|axis| spacings(matches, axis));
    let [across, down] = [0, 1].map(|axis| candidates(matches, axis, &peaks));
    let mut scored = Vec::new();
    for x in &across {
        for y in &down {
            let shape = (x.pixels / y.pixels).ln().abs();
            if shape < LONGEST_SHAPE.ln() {
                let score = dot(&x.evidence, &y.fits) + dot(&x.fits, &y.evidence);
                scored.push((score * (1.0 - SHAPE_COST * shape), [x.pixels, y.pixels]));
            }
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    log::trace!("{} matches favour {:.2?}", matches.len(), &scored[..scored.len().min(SHORTLIST)]);
    let mut pitches: Vec<Pitch> = Vec::new();
    for (_, pitch) in scored.into_iter().take_while(|&(score, _)| score > LEAST_SCORE) {
        let is_known = |known: &Pitch| (0..2).all(|axis| (known[axis] / pitch[axis] - 1.0).abs() < CORRECTED);
        if !pitches.iter().any(is_known) {
            pitches.push(pitch);
        }
    }
    pitches
}

/// The `peaks` of `axis` and the best of the other one, each refined and measured once.
fn candidates(matches: &[Match], axis: usize, peaks: &[Vec<f32>; 2]) -> Vec<Spacing> {
    /// Empty rows double a spacing and a single row has none: so many of the other axis are tried too.
    const BORROWED: usize = 3;
    /// Guesses that are refined to within this share of each other are one.
    const SAME: f32 = 0.004;
    let mut tried: Vec<Spacing> = Vec::new();
    for &guess in peaks[axis].iter().chain(peaks[1 - axis].iter().take(BORROWED)) {
        let pixels = refine(matches, axis, guess);
        if tried.iter().all(|known| (known.pixels / pixels - 1.0).abs() > SAME) {
            tried.push(Spacing::new(matches, axis, pixels));
        }
    }
    tried
}

/// One spacing along one axis, measured against every match.
struct Spacing {
    pixels: f32,
    fits: Vec<f32>,
    /// How surprising each fit would be by chance.
    evidence: Vec<f32>,
}

impl Spacing {
    fn new(matches: &[Match], axis: usize, pixels: f32) -> Self {
        /// Tolerances in each cell within which a span fits by chance.
        const CHANCE: f32 = 4.0;
        let fits: Vec<f32> = matches.iter().map(|pair| fit(pair, axis, pixels)).collect();
        let evidence = matches.iter().zip(&fits).map(|(pair, &fit)| {
            // Things in one line, like the letters of a word, fit every spacing across it.
            let telling = fit > 0.0 && pair.span(axis) > pixels / 2.0;
            if telling { fit * pair.weight * (pixels / (CHANCE * pair.tolerance())).ln().max(0.0) } else { 0.0 }
        });
        Self { pixels, evidence: evidence.collect(), fits }
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<64>(), b.as_chunks::<64>());
    let blocks = a_blocks.iter().zip(b_blocks).map(|(a, b)| sum::<64>(|at| a[at] * b[at]));
    blocks.chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// The spacings whose multiples gather the most spans along `axis`, beyond what chance would give.
fn spacings(matches: &[Match], axis: usize) -> Vec<f32> {
    /// Peaks within this share of a higher one are its shoulders.
    const SAME: f32 = 0.015;
    let scores = comb_scores(matches, axis);
    let is_peak = |three: &&[(f32, f32)]| three[1].1 > three[0].1.max(0.0) && three[1].1 >= three[2].1;
    let mut chosen: Vec<f32> = Vec::new();
    for (spacing, _) in highest_first(scores.windows(3).filter(is_peak).map(|three| three[1]), |peak| peak.1) {
        if chosen.len() < SHORTLIST && chosen.iter().all(|known| (known / spacing - 1.0).abs() > SAME) {
            chosen.push(spacing);
        }
    }
    chosen
}

/// Every spacing in turn, with the weight of the spans on its multiples less that which chance puts there.
fn comb_scores(matches: &[Match], axis: usize) -> Vec<(f32, f32)> {
    /// Pixels. Steps get no finer for longer spans, which bounds the work.
    const LONGEST_COMB: f32 = 2000.0;
    /// Pixels. Every span fits so fine a comb, so it is the zero of surprise.
    const CERTAIN_FIT: f32 = 5.0;
    let longest = matches.iter().map(|pair| pair.span(axis)).fold(0.0, f32::max) + SPREAD;
    let mut histogram = vec![0.0; (longest * BINS) as usize + 2];
    let mut total = 0.0;
    for pair in matches.iter().filter(|pair| pair.span(axis) >= FINEST - SPREAD) {
        let middle = pair.span(axis) * BINS;
        let (first, last) = ((middle - SPREAD * BINS) as usize + 1, (middle + SPREAD * BINS) as usize);
        for (bin, count) in (first..).zip(&mut histogram[first..=last]) {
            *count += pair.weight * (1.0 - ((bin as f32 - middle) / (SPREAD * BINS)).powi(2));
        }
        total += pair.weight;
    }
    // A step moves the last tooth of the comb by half a pixel.
    let steps = std::iter::successors(Some(FINEST), |spacing| Some(spacing * (1.0 + 0.5 / longest.min(LONGEST_COMB))));
    let comb = |spacing: f32| {
        let teeth = (1..).map_while(|tooth| histogram.get((tooth as f32 * spacing * BINS + 0.5) as usize));
        let by_chance = total * 4.0 * SPREAD / (3.0 * spacing); // The area of the parabolas, spread evenly.
        (spacing, (teeth.sum::<f32>() - by_chance) * (spacing / CERTAIN_FIT).ln())
    };
    steps.take_while(|&spacing| spacing <= longest).map(comb).collect()
}

/// Least squares over the matches that fit.
fn refine(matches: &[Match], axis: usize, guess: f32) -> f32 {
    (0..2).fold(guess, |spacing, _| {
        let (mut pull, mut inertia) = (0.0, f32::EPSILON);
        for pair in matches {
            let weight = pair.weight * fit(pair, axis, spacing) / pair.tolerance();
            let (miss, cells) = residue(pair.span(axis), spacing);
            pull += weight * miss * cells;
            inertia += weight * cells * cells;
        }
        spacing + pull / inertia
    })
}
