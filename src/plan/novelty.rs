//! A bonus for having removed tiles that few other positions of a beam have.
//!
//! Without it a beam fills up with one good idea and every order of the easy moves around it.

use super::layout::Tile;
use super::space::Spot;

/// For each halving of the share of positions that have removed a tile.
const PER_HALVING: i32 = 40;

pub struct Novelty {
    bonuses: Vec<i32>,
}

impl Novelty {
    /// `front` holds the spots of `tiles` tiles for each position, end to end.
    pub fn among(front: &[Spot], tiles: usize) -> Self {
        let mut removals = vec![0_u32; tiles];
        for spots in front.chunks_exact(tiles) {
            removals.iter_mut().zip(spots).for_each(|(count, &spot)| *count += u32::from(spot == Spot::GONE));
        }
        // Whole numbers, as floating-point logarithms differ between systems and plans must not.
        let quarter_bits = |count: u32| (u128::from(count) + 1).pow(4).ilog2() as i32;
        let all = quarter_bits((front.len() / tiles) as u32);
        Self { bonuses: removals.into_iter().map(|count| PER_HALVING * (all - quarter_bits(count)) / 4).collect() }
    }

    pub fn of_removed(&self, spots: &[Spot]) -> i32 {
        self.bonuses.iter().zip(spots).map(|(&bonus, &spot)| bonus * i32::from(spot == Spot::GONE)).sum()
    }

    pub fn of(&self, tile: Tile) -> i32 {
        self.bonuses[usize::from(tile)]
    }
}
