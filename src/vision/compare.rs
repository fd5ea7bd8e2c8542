//! How unlike two faces are, in grey levels, once a small shift between them is taken out.

use super::face::{COARSE, Coarse, FINE, Face, Fine, SIDES, corners, halve, slopes, window};
use super::numbers::{Colour, ascending, colour_gap, mean, quantile, ramp, sum, tabulate};

const SAMPLES: usize = COARSE * COARSE;
/// The rim counts for little: selection frames and the sides of neighbours lie there.
const BODY: Coarse = window(&[0.0, 0.15, 0.7, 1.0]);
const INNER: Coarse = window(&[0.0, 0.0, 0.2, 1.0]);
const CORE: Coarse = window(&[0.0, 0.0, 0.0, 0.4, 1.0]);
/// The samples by which faces are aligned.
const ALIGNED: Fine = window(&[0.0, 0.0, 0.1, 0.3, 0.6, 1.0]);
/// Fine samples. A straight-line correction holds no further.
const LONGEST_SHIFT: f32 = 1.5;
/// Resampling and compression err most on edges: this share of the local slope is forgiven.
const EDGE_ALLOWANCE: f32 = 0.2;

/// The distance to nothing at all.
pub const FARTHEST: f32 = u8::MAX as f32;

/// A cut with room for the error of a metric that it was not chosen for.
pub fn loosened(cut: f32) -> f32 {
    /// Grey levels by which two metrics disagree on twins.
    const SLACK: f32 = 3.0;
    cut + SLACK
}

/// A way to look at the difference between two faces. Each forgives something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// Forgives nothing.
    Whole,
    /// Forgives another colour of the face behind the art.
    OtherGround,
    /// The same for a face that is much smaller than its cell.
    OtherInnerGround,
    /// Forgives other wallpaper behind the art.
    Translucent,
    /// The same for art that is opaque in the middle, where nothing is forgiven.
    Sprite,
    /// Forgives the rim.
    Inner,
    /// Forgives everything but the middle.
    Core,
    /// Forgives a wash of colour over all of the face.
    Tinted,
    /// Forgives the worst third, as where a line crosses the face.
    Trimmed,
}

/// Two faces, laid one over the other.
pub struct Overlay<'a> {
    faces: [&'a Face; 2],
    /// The coarse planes of the first face less those of the second.
    residue: [Coarse; 3],
    /// What is forgiven at each coarse sample, for each channel.
    allowance: [Coarse; 3],
    /// The squared difference that is left at each coarse sample, strokes included.
    energy: Coarse,
}

impl<'a> Overlay<'a> {
    pub fn new(a: &'a Face, b: &'a Face) -> Self {
        let luma = Difference::new(&a.luma, &b.luma);
        Self::shifted(a, b, &luma, luma.shift(&ALIGNED))
    }

    /// Aligns the faces by the parts in which they agree, so that a cover does not pull them apart.
    pub fn robust(a: &'a Face, b: &'a Face) -> Self {
        /// Grey levels at which a sample counts half.
        const OUTLIER: f32 = 10.0;
        let luma = Difference::new(&a.luma, &b.luma);
        let shift = (0..2).fold((0.0, 0.0), |(right, down), _| {
            let (left, allowance) = luma.shifted(right, down);
            luma.shift(&tabulate(|at| ALIGNED[at] / (1.0 + (left[at] / (OUTLIER + allowance[at])).powi(4))))
        });
        Self::shifted(a, b, &luma, shift)
    }

    /// For each coarse sample, from 0 where the faces differ by no more than `noise` to 1 where they plainly do.
    pub fn mismatch(&self, noise: f32) -> Coarse {
        /// Grey levels added to each end of the range: single samples stray further than whole faces.
        const SLACK: (f32, f32) = (2.0, 8.0);
        tabulate(|at| ramp(self.energy[at].sqrt(), noise / 2.0 + SLACK.0, noise + SLACK.1))
    }

    fn shifted(a: &'a Face, b: &'a Face, luma: &Difference<{ FINE * FINE }>, (right, down): (f32, f32)) -> Self {
        let (fine, fine_allowance) = luma.shifted(right, down);
        let mut energy = halve(&tabulate(|at| excess(fine[at], fine_allowance[at])));
        let mut residue = [halve(&fine); 3];
        let mut allowance = [halve(&fine_allowance); 3];
        for channel in 1..3 {
            (residue[channel], allowance[channel]) =
                Difference::new(&a.planes[channel], &b.planes[channel]).shifted(right / 2.0, down / 2.0);
            for (at, energy) in energy.iter_mut().enumerate() {
                *energy += excess(residue[channel][at], allowance[channel][at]);
            }
        }
        Self { faces: [a, b], residue, allowance, energy }
    }

    pub fn distance(&self, metric: Metric) -> f32 {
        /// The share of a face that a line across it leaves alone.
        const UNTRIMMED: f32 = 0.6;
        match metric {
            Metric::Whole => pool(&self.energy, &BODY),
            Metric::Core => pool(&self.energy, &CORE),
            Metric::Inner => pool(&self.energy, &INNER),
            Metric::OtherGround => pool(&self.without_ground(self.faces.map(|face| [face.ground; SAMPLES])), &BODY),
            Metric::OtherInnerGround => {
                pool(&self.without_ground(self.faces.map(|face| [face.inner_ground(); SAMPLES])), &INNER)
            }
            Metric::Translucent => pool(&self.without_ground(self.faces.map(Face::wallpaper)), &INNER),
            Metric::Sprite => self.distance(Metric::Translucent).max(self.distance(Metric::Core)),
            Metric::Tinted => pool(&self.without_tint(), &BODY),
            Metric::Trimmed => {
                let inside = (0..SAMPLES).filter(|&at| BODY[at] > 0.5).map(|at| self.energy[at]);
                quantile(inside, UNTRIMMED).sqrt()
            }
        }
    }

    /// The distances in the nine parts of the face that lie inside its rim: the centre, and then the sides and the
    /// corners, each in rising order.
    pub fn distance_by_ninths(&self) -> [f32; 9] {
        const PARTS: [std::ops::Range<usize>; 3] = [1..4, 4..8, 8..11];
        let part = |(row, col): (usize, usize)| {
            let samples = PARTS[row].clone().flat_map(|row| &self.energy[row * COARSE..][PARTS[col].clone()]);
            mean(samples.copied()).sqrt()
        };
        let [a, b, c, d] = ascending([(0, 1), (1, 0), (1, 2), (2, 1)].map(part));
        let [e, f, g, h] = ascending([(0, 0), (0, 2), (2, 0), (2, 2)].map(part));
        [part((1, 1)), a, b, c, d, e, f, g, h]
    }

    /// The distance between two tiles that may stand on different wallpaper: no more is forgiven
    /// than the wallpaper in sight gives cause for.
    pub fn distance_on_wallpaper(&self, metric: Metric) -> f32 {
        if metric == Metric::Whole {
            self.distance(metric)
        } else {
            self.distance(metric).max(self.beyond_wallpaper(metric))
        }
    }

    /// The part of the distance that wallpaper cannot account for. A change in any corner excuses
    /// the rim, but only a change all round the art excuses the middle.
    fn beyond_wallpaper(&self, metric: Metric) -> f32 {
        /// Grey levels by which the same wallpaper differs from itself.
        const NOISE: f32 = 1.5;
        /// How many times the change in sight may be hidden in the rim, and in the middle.
        const HIDDEN: (f32, f32) = (4.0, 2.0);
        let [a, b] = self.faces;
        let in_a_corner = corners(1).map(|at| colour_gap(a.colour(at), b.colour(at))).into_iter().fold(0.0, f32::max);
        // A line in the wallpaper may cross a cell and miss its corners.
        let on_the_rim = match metric {
            Metric::Translucent | Metric::Sprite => in_a_corner.max(self.crossing()),
            _ => in_a_corner,
        };
        let all_round = colour_gap(a.ground, b.ground).max(colour_gap(a.inner_ground(), b.inner_ground()));
        let excuse = |change: f32, factor: f32| factor * (change - NOISE).max(0.0);
        (self.distance(Metric::Whole) - excuse(on_the_rim, HIDDEN.0))
            .max(self.distance(Metric::Core) - excuse(all_round, HIDDEN.1))
    }

    /// The greatest change that is to be seen on two opposite edges of the cell.
    fn crossing(&self) -> f32 {
        let [top, bottom, left, right] = SIDES.map(|side| {
            let [a, b] = self.faces.map(|face| face.strip(side, 0));
            a.into_iter().zip(b).map(|(a, b)| colour_gap(a, b)).fold(0.0, f32::max)
        });
        top.min(bottom).max(left.min(right))
    }

    /// The energy left once `explained(channel, sample)` is taken from the residue.
    fn energy_without(&self, explained: impl Fn(usize, usize) -> f32) -> Coarse {
        let left = |channel: usize, at| {
            excess(self.residue[channel][at] - explained(channel, at), self.allowance[channel][at])
        };
        tabulate(|at| left(0, at) + left(1, at) + left(2, at))
    }

    /// On and beside the samples where both faces show their ground, any part of the difference
    /// between the grounds is expected.
    fn without_ground(&self, grounds: [[Colour; SAMPLES]; 2]) -> Coarse {
        /// Grey levels off the ground at which a sample is all art, and all ground.
        const BARE: (f32, f32) = (110.0, 30.0);
        /// The share of the ground that blurs into the next sample.
        const BLUR: f32 = 0.7;
        let [a, b] = self.faces;
        let mut change = [[0.0; 3]; SAMPLES];
        let mut bare = [0.0; SAMPLES];
        for at in 0..SAMPLES {
            let (under_a, under_b) = (grounds[0][at], grounds[1][at]);
            change[at] = tabulate(|channel| under_a[channel] - under_b[channel]);
            bare[at] = ramp(colour_gap(a.colour(at), under_a).max(colour_gap(b.colour(at), under_b)), BARE.0, BARE.1);
        }
        let mut share = [0.0; SAMPLES];
        for at in COARSE..SAMPLES - COARSE {
            let beside = bare[at - 1].max(bare[at + 1]).max(bare[at - COARSE]).max(bare[at + COARSE]);
            let length = change[at].iter().map(|part| part * part).sum::<f32>().max(1.0);
            let along = (0..3).map(|channel| self.residue[channel][at] * change[at][channel]).sum::<f32>() / length;
            share[at] = along.max(0.0).min(bare[at].max(BLUR * beside));
        }
        self.energy_without(|channel, at| share[at] * change[at][channel])
    }

    /// A wash scales all contrast by one factor and adds one colour.
    fn without_tint(&self) -> Coarse {
        /// The least and the greatest factor. Beyond them, any face would pass for a washed one.
        const GAINS: (f32, f32) = (0.35, 1.6);
        let total: f32 = BODY.iter().sum();
        let centred = |plane: &Coarse| -> Coarse {
            let mean = sum::<SAMPLES>(|at| BODY[at] * plane[at]) / total;
            tabulate(|at| plane[at] - mean)
        };
        let art = self.faces[1].planes.each_ref().map(centred);
        let residue = self.residue.each_ref().map(centred);
        let product = |a: &[Coarse; 3], b: &[Coarse; 3]| -> f32 {
            a.iter().zip(b).map(|(a, b)| sum::<SAMPLES>(|at| BODY[at] * a[at] * b[at])).sum()
        };
        let gain = (1.0 + product(&residue, &art) / (product(&art, &art) + total)).clamp(GAINS.0, GAINS.1);
        let energy = self.energy_without(|channel, at| {
            self.residue[channel][at] - residue[channel][at] + (gain - 1.0) * art[channel][at]
        });
        // A wash that halves the contrast halves every difference too.
        energy.map(|energy| energy / gain.min(1.0).powi(2))
    }
}

/// How far, in cells, the art of `b` lies to the right of and below that of `a`.
pub fn offset(a: &Face, b: &Face) -> (f32, f32) {
    let (right, down) = Difference::new(&a.luma, &b.luma).shift(&ALIGNED);
    (right / FINE as f32, down / FINE as f32)
}

/// One plane less another, with the slopes of their mean.
struct Difference<const N: usize> {
    values: [f32; N],
    across: [f32; N],
    down: [f32; N],
}

impl<const N: usize> Difference<N> {
    fn new(a: &[f32; N], b: &[f32; N]) -> Self {
        let (across, down) = slopes(&tabulate(|at| (a[at] + b[at]) / 2.0));
        Self { values: tabulate(|at| a[at] - b[at]), across, down }
    }

    /// What is left after a shift, and how much of it is forgiven.
    fn shifted(&self, right: f32, down: f32) -> ([f32; N], [f32; N]) {
        (
            tabulate(|at| self.values[at] - right * self.across[at] - down * self.down[at]),
            tabulate(|at| EDGE_ALLOWANCE * (self.across[at].abs() + self.down[at].abs())),
        )
    }
}

impl Difference<{ FINE * FINE }> {
    /// The shift that explains the difference best, by least squares (Lucas and Kanade).
    fn shift(&self, weights: &Fine) -> (f32, f32) {
        /// Keeps the shift of a face without edges at zero.
        const DAMPING: f32 = 100.0;
        let product = |a: &Fine, b: &Fine| sum::<{ FINE * FINE }>(|at| weights[at] * a[at] * b[at]);
        let Self { values, across, down } = self;
        let (xx, xy, yy) = (product(across, across) + DAMPING, product(across, down), product(down, down) + DAMPING);
        let (x, y) = (product(across, values), product(down, values));
        let solve = |numerator: f32| (numerator / (xx * yy - xy * xy)).clamp(-LONGEST_SHIFT, LONGEST_SHIFT);
        (solve(x * yy - y * xy), solve(y * xx - x * xy))
    }
}

fn excess(difference: f32, allowance: f32) -> f32 {
    let over = difference.abs() - allowance;
    if over > 0.0 { over * over } else { 0.0 }
}

/// A fourth-power mean, in which one wrong stroke outweighs faint noise everywhere.
fn pool(energy: &Coarse, weights: &Coarse) -> f32 {
    (sum::<SAMPLES>(|at| weights[at] * energy[at] * energy[at]) / sum::<SAMPLES>(|at| weights[at])).sqrt().sqrt()
}
