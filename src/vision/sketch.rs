//! A few colours of a tile, which are stored to know its art again in another run.

use serde::{Deserialize, Serialize};

/// The places along each side of a tile.
pub(super) const SIDE: usize = 5;
/// The colours of all the places.
const LAYER: usize = 3 * SIDE * SIDE;

/// The colour at each place, and then the mean colour around each, which a shift changes less.
/// A stored sketch may lack the second layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch(pub Vec<u8>);

impl Sketch {
    /// From 1 if the art is the very same to 0 if it is other art.
    pub fn sameness(&self, other: &Self) -> f32 {
        /// The mean difference in a channel that scaling leaves between two copies.
        const SAME_ART: f32 = 6.0;
        /// A lattice that lies a pixel or two aside adds this share of the contrast.
        const ASIDE: f32 = 0.25;
        let last_common_layer = self.0.chunks(LAYER).zip(other.0.chunks(LAYER)).next_back();
        last_common_layer.map_or(0.0, |(ours, theirs)| {
            let tolerance = SAME_ART + ASIDE * contrast(ours).min(contrast(theirs));
            (1.0 - mean_gap(ours, theirs) / tolerance).max(0.0)
        })
    }
}

/// The mean difference in a channel from one place to the next.
fn contrast(layer: &[u8]) -> f32 {
    mean_gap(layer.get(3..).unwrap_or_default(), layer)
}

fn mean_gap(these: &[u8], those: &[u8]) -> f32 {
    these.iter().zip(those).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / these.len().max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_sketch_of_one_layer_is_compared_by_that() {
        let live = Sketch([[10; LAYER], [200; LAYER]].concat());
        assert_eq!([10, 200].map(|shade| live.sameness(&Sketch(vec![shade; LAYER]))), [1.0, 0.0]);
    }
}
