//! What the tiles of a game have in common round their art: a face colour, a border, a gap.

use std::array::from_fn;

use super::face::{COARSE, Coarse, FINE, Face, Fine, depth};
use super::numbers::{Colour, colour_gap, median, median_colour, quantile, ramp, sum, tabulate};

const SAMPLES: usize = COARSE * COARSE;
/// Coarse samples from the edge of the cell in which a frame is looked for.
const RIM: usize = 3;
/// Fine samples from the edge in which a border is looked for.
const BORDER: usize = 4;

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
        let in_rim = |at: usize| depth(at, COARSE) < RIM;
        let colours: [Colour; SAMPLES] =
            from_fn(|at| if in_rim(at) { median_colour(faces.iter().map(|face| face.colour(at))) } else { [0.0; 3] });
        let steady: Coarse = from_fn(|at| {
            let gaps = faces.iter().map(|face| colour_gap(face.colour(at), colours[at]));
            if in_rim(at) { ramp(quantile(gaps, 0.65), 24.0, 6.0) } else { 0.0 }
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
        self.steady.iter().sum::<f32>() >= 20.0
    }

    /// Whether the kinds agree on a colour round their art, which pictures that fill their tiles do not.
    pub fn has_ground(&self) -> bool {
        (0..SAMPLES).filter(|&at| depth(at, COARSE) > 0).map(|at| self.steady[at]).sum::<f32>() >= 10.0
    }

    /// Whether there is a border to see, which sprites on a plain background lack.
    pub fn is_visible(&self) -> bool {
        self.is_steady() && self.product(&self.relief, &self.relief) >= 2.0 * 2.0
    }

    /// Whether there is not even a faint border.
    fn is_seamless(&self) -> bool {
        self.product(&self.relief, &self.relief) < 0.5
    }

    /// Whether `face` has the colours of a tile without its art.
    pub fn is_bare_face(&self, face: &Face) -> bool {
        let has_the_rim = || self.has_rim(face) || (self.is_visible() && self.border(face) > 0.9);
        self.is_steady() && colour_gap(face.centre, self.ground) < 25.0 && has_the_rim()
    }

    /// Whether `face` has both the colours and the border of a tile, without the art.
    pub fn is_blank_tile(&self, face: &Face) -> bool {
        self.is_bare_face(face) && self.has_border(face) && face.outline[1] > 4.0
    }

    /// Whether `face` has the usual colours in all of the rim but what art may reach.
    pub fn has_rim(&self, face: &Face) -> bool {
        self.agreement(face) > 0.7
    }

    /// Whether most of the usual border is to be seen on `face`.
    pub fn has_border(&self, face: &Face) -> bool {
        self.border(face) > 0.6
    }

    /// The share of the steady rim in which `face` has the usual colour.
    pub fn agreement(&self, face: &Face) -> f32 {
        let agrees = |at: usize| ramp(colour_gap(face.colour(at), self.colours[at]), 26.0, 10.0);
        sum::<SAMPLES>(|at| self.steady[at] * agrees(at)) / self.steady.iter().sum::<f32>().max(1.0)
    }

    /// From 1 if `face` has the usual border, in whatever colour, to 0 if it has none.
    pub fn border(&self, face: &Face) -> f32 {
        if self.is_seamless() {
            return 0.0;
        }
        let shades = centred(&face.luma, &self.relief_weights);
        let (usual, own) = (self.product(&self.relief, &self.relief), self.product(&shades, &shades));
        // A faint likeness is no border, however well it correlates.
        self.product(&shades, &self.relief).max(0.0) / (usual * own.max(usual / 3.0)).sqrt()
    }

    /// Whether `face` is a tile to judge by its rim alone.
    pub fn surrounds(&self, face: &Face) -> bool {
        let (border, agreement) = (self.border(face), self.agreement(face));
        self.is_visible() && ((border > 0.3 && agreement > 0.6) || border > 0.9)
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
