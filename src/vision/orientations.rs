//! The directions of the edges in a face. They outlast a tint, a line and other wallpaper.

use super::contrast::UNLIKE;
use super::face::{COARSE, Coarse, Face, halve, slopes, window};
use super::numbers::{colour_gap, ramp, sum, tabulate};

const SAMPLES: usize = COARSE * COARSE;
const INSIDE: Coarse = window(&[0.0, 0.4, 0.8, 1.0]);
/// Grey levels a fine sample. Edges much steeper than this all count the same.
const STEEP: f32 = 7.0;

/// For each coarse sample, a vector at twice the angle of its edge, so that dark on light is the
/// same as light on dark. The whole has a length of at most 1.
#[derive(Clone, Debug)]
pub struct Orientations([Coarse; 2]);

impl Orientations {
    pub fn of(face: &Face) -> Self {
        let (across, down) = slopes(&face.luma);
        let mut upright = halve(&tabulate(|at| across[at] * across[at] - down[at] * down[at]));
        let mut slanted = halve(&tabulate(|at| 2.0 * across[at] * down[at]));
        for (across, down) in face.planes[1..].iter().map(slopes) {
            for at in 0..SAMPLES {
                upright[at] += (across[at] * across[at] - down[at] * down[at]) / 2.0;
                slanted[at] += across[at] * down[at];
            }
        }
        let energy: Coarse = tabulate(|at| (upright[at] * upright[at] + slanted[at] * slanted[at]).sqrt());
        let scale: Coarse = tabulate(|at| INSIDE[at] / (energy[at] + STEEP * STEEP));
        // The constant keeps a face with hardly any edges from being like anything.
        let length = (sum::<SAMPLES>(|at| (energy[at] * scale[at]).powi(2)) + 1.0).sqrt();
        Self([upright, slanted].map(|part| tabulate(|at| part[at] * scale[at] / length)))
    }

    /// The same in bytes, for a quick first comparison.
    pub fn bytes(&self) -> [u8; 2 * SAMPLES] {
        /// No part is longer than a fifth, unless a face has hardly any edges.
        const SCALE: f32 = 600.0;
        std::array::from_fn(|at| (128.0 + SCALE * self.0[at / SAMPLES][at % SAMPLES]) as u8)
    }

    /// Near 1 for the same drawing, near 0 for unrelated ones.
    pub fn likeness(&self, other: &Self) -> f32 {
        sum::<SAMPLES>(|at| self.0[0][at] * other.0[0][at] + self.0[1][at] * other.0[1][at])
    }
}

/// The share of the art, where both faces have some, that is of one colour in both.
pub fn shared_colours(a: &Face, b: &Face) -> f32 {
    /// Grey levels off the wallpaper from which a sample begins to count as art, and counts in full.
    const ART: (f32, f32) = (10.0, 60.0);
    /// Grey levels by which one colour differs between two drawings of it.
    const AGREEING: f32 = 6.0;
    /// The edges of a sprite take on this share of the wallpaper.
    const BLEED: f32 = 0.2;
    const MIDDLE: Coarse = window(&[0.0, 0.0, 0.1, 0.5, 1.0]);
    let (behind_a, behind_b) = (a.wallpaper(), b.wallpaper());
    let (mut shared, mut art) = (0.0, 1.0);
    for at in (0..COARSE * COARSE).filter(|&at| MIDDLE[at] > 0.0) {
        let boldness = colour_gap(a.colour(at), behind_a[at]).min(colour_gap(b.colour(at), behind_b[at]));
        let weight = MIDDLE[at] * ramp(boldness, ART.0, ART.1);
        let bleed = BLEED * colour_gap(behind_a[at], behind_b[at]);
        shared += weight * ramp(colour_gap(a.colour(at), b.colour(at)) - bleed, UNLIKE, AGREEING);
        art += weight;
    }
    shared / art
}
