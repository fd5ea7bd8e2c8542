//! What the tiles of a game have in common round their art: a face colour, a border, a gap.

use std::array::from_fn;

use super::contrast::GRAIN;
use super::face::{COARSE, Coarse, FINE, Face, Fine, depth};
use super::numbers::{Colour, colour_gap, median, median_colour, quantile, ramp, sum, tabulate};

const SAMPLES: usize = COARSE * COARSE;
/// Coarse samples from the edge of the cell in which a frame is looked for.
const RIM: usize = 3;
/// Fine samples from the edge in which a border is looked for.
const BORDER: usize = 4;
/// Steps of [`Frame::border`]: more than chance gives; more than a caption has; proof in any colour.
const SOME_BORDER: f32 = 0.3;
const PLAIN_BORDER: f32 = 0.8;
const FULL_BORDER: f32 = 0.9;
/// Steps of [`Frame::agreement`]: what a cover leaves; what a neighbour's spill leaves.
const SOME_RIM: f32 = 0.35;
const MOST_RIM: f32 = 0.6;

#[derive(Clone, Debug)]
pub struct Frame {
    colours: [Colour; SAMPLES],
    /// From 1 where the kinds agree to 0 where they do not; 0 inside the rim.
    pub steady: Coarse,
    /// The light and shade of the rim less their mean, and the weight of each sample.
    relief: Fine,
    relief_weights: Fine,
    /// The usual colour round the art.
    pub ground: Colour,
}

impl Frame {
    pub fn shared_by(faces: &[&Face]) -> Self {
        /// The share of the tiles that must agree on a sample: the art of the others may reach it.
        const QUORUM: f32 = 0.65;
        /// Grey levels at which they do not agree at all, and agree in full.
        const AGREEING: (f32, f32) = (24.0, 6.0);
        let in_rim = |at: usize| depth(at, COARSE) < RIM;
        let colours: [Colour; SAMPLES] =
            from_fn(|at| if in_rim(at) { median_colour(faces.iter().map(|face| face.colour(at))) } else { [0.0; 3] });
        let steady: Coarse = from_fn(|at| {
            let gaps = faces.iter().map(|face| colour_gap(face.colour(at), colours[at]));
            if in_rim(at) { ramp(quantile(gaps, QUORUM), AGREEING.0, AGREEING.1) } else { 0.0 }
        });
        let relief_weights: Fine =
            from_fn(|at| if depth(at, FINE) < BORDER { steady[at / FINE / 2 * COARSE + at % FINE / 2] } else { 0.0 });
        let shades: Fine =
            from_fn(|at| if relief_weights[at] > 0.0 { median(faces.iter().map(|face| face.luma[at])) } else { 0.0 });
        let ground = median_colour(faces.iter().map(|face| face.ground));
        Self { colours, steady, relief: centred(&shades, &relief_weights), relief_weights, ground }
    }

    /// Whether the kinds agree on enough of the rim for [`Self::agreement`] to mean something.
    pub fn is_steady(&self) -> bool {
        /// About half of the outermost ring.
        const LEAST_SAMPLES: f32 = 20.0;
        self.steady.iter().sum::<f32>() >= LEAST_SAMPLES
    }

    /// Whether there is a border to see, which sprites on a plain background lack.
    pub fn is_visible(&self) -> bool {
        self.is_steady() && self.relief() >= GRAIN / 2.0
    }

    /// The share of a cell on which the kinds agree.
    pub fn steady_share(&self) -> f32 {
        self.steady.iter().sum::<f32>() / SAMPLES as f32
    }

    /// Grey levels of light and shade in the usual border.
    pub fn relief(&self) -> f32 {
        self.product(&self.relief, &self.relief).sqrt()
    }

    pub fn has_plain_border(&self, face: &Face) -> bool {
        self.border(face) > PLAIN_BORDER
    }

    /// Whether some of the usual rim is to be seen on `face`, as beside a cover.
    pub fn has_some_rim(&self, face: &Face) -> bool {
        self.is_steady() && self.agreement(face) > SOME_RIM
    }

    /// The share of the steady rim in which `face` has the usual colour.
    pub fn agreement(&self, face: &Face) -> f32 {
        /// As in [`Self::shared_by`], with room for the noise of a single face.
        const AGREEING: (f32, f32) = (26.0, 10.0);
        let agrees = |at: usize| ramp(colour_gap(face.colour(at), self.colours[at]), AGREEING.0, AGREEING.1);
        sum::<SAMPLES>(|at| self.steady[at] * agrees(at)) / self.steady.iter().sum::<f32>().max(1.0)
    }

    /// From 1 if `face` has the usual border, in whatever colour, to 0 if it has none.
    pub fn border(&self, face: &Face) -> f32 {
        /// Squared grey levels. Less relief is rounding, not even a faint border.
        const SEAMLESS: f32 = 0.5;
        /// A border with so many times less energy is none, however well it correlates.
        const FAINT: f32 = 3.0;
        let usual = self.product(&self.relief, &self.relief);
        if usual < SEAMLESS {
            return 0.0;
        }
        let shades = centred(&face.luma, &self.relief_weights);
        self.product(&shades, &self.relief).max(0.0)
            / (usual * self.product(&shades, &shades).max(usual / FAINT)).sqrt()
    }

    /// Whether `face` is a tile to judge by its rim alone.
    pub fn surrounds(&self, face: &Face) -> bool {
        let (border, agreement) = (self.border(face), self.agreement(face));
        self.is_visible() && ((border > SOME_BORDER && agreement > MOST_RIM) || border > FULL_BORDER)
    }

    fn product(&self, a: &Fine, b: &Fine) -> f32 {
        let weights = &self.relief_weights;
        sum::<{ FINE * FINE }>(|at| weights[at] * a[at] * b[at]) / sum::<{ FINE * FINE }>(|at| weights[at]).max(1.0)
    }
}

fn centred(plane: &Fine, weights: &Fine) -> Fine {
    let mean = sum::<{ FINE * FINE }>(|at| weights[at] * plane[at]) / sum::<{ FINE * FINE }>(|at| weights[at]).max(1.0);
    tabulate(|at| plane[at] - mean)
}
