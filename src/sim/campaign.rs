//! An endless run of levels that change in size, art and gravity.

use fastrand::Rng;

use super::{Deal, Level, Look};
use crate::game::{Gravity, Matching, Middle, Rules};

/// Pixels for each cell along a side of the screen, so that the tiles stay readable however many there are.
const ROOM_PER_CELL: u32 = 48;

/// What is `None` changes from level to level; the first level is always a plain one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Campaign {
    pub seed: u64,
    pub matching: Matching,
    pub size: Option<(usize, usize)>,
    pub gravity: Option<Gravity>,
    pub middle: Option<Middle>,
    pub edge_paths: Option<bool>,
}

impl Campaign {
    /// The level at `index`, or `None` if no board of its size can be cleared.
    pub fn level(&self, index: u64) -> Option<Level> {
        let seed = self.seed.wrapping_add(index.wrapping_mul(1_000_003));
        let dice = &mut Rng::with_seed(seed);
        let varies = index > 0 && self.matching == Matching::Link;
        let rules = Rules {
            matching: self.matching,
            gravity: self.gravity.or(dice.choice(Gravity::ALL).filter(|_| varies)).unwrap_or_default(),
            middle: self.middle.unwrap_or_default(),
            edge_paths: self.edge_paths.unwrap_or(true),
        };
        let (deal, look) = match self.matching {
            Matching::Link => {
                let (rows, cols) =
                    self.size.unwrap_or(if varies { (dice.usize(4..=8), 2 * dice.usize(3..=7)) } else { (7, 12) });
                (Deal::full(rows, cols, (rows * cols / 4).clamp(1, 36)), Look::random(seed))
            }
            Matching::Cross => {
                let classic = Deal::COLOR_TILES;
                let (rows, cols) = self.size.unwrap_or((classic.rows, classic.cols));
                let holes = (classic.holes * rows * cols).div_ceil(classic.rows * classic.cols);
                (Deal { rows, cols, holes, ..classic }, Look::color_tiles(seed))
            }
        };
        let screen = ((ROOM_PER_CELL * deal.cols as u32).max(960), (ROOM_PER_CELL * deal.rows as u32).max(600));
        let board = deal.clearable(&rules, seed).filter(|board| board.tile_count() > 0)?;
        Some(Level::new(board, rules, Look { screen, noise: 0, ..look }))
    }
}
