//! A move in the fast form.

use super::layout::Tile;
use super::space::Spot;

/// A move that names its tiles, so that it means the same after they slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The lower number comes first.
    Link(Tile, Tile),
    Cross(Spot),
}

impl Step {
    pub fn link(a: Tile, b: Tile) -> Self {
        Self::Link(a.min(b), a.max(b))
    }
}

/// The tiles that one step removes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Taken {
    tiles: [Tile; 4],
    count: usize,
}

impl Taken {
    pub fn pair(a: Tile, b: Tile) -> Self {
        Self { tiles: [a, b, 0, 0], count: 2 }
    }

    pub fn push(&mut self, tile: Tile) {
        self.tiles[self.count] = tile;
        self.count += 1;
    }

    pub fn count(self) -> usize {
        self.count
    }
}

impl IntoIterator for Taken {
    type Item = Tile;
    type IntoIter = std::iter::Take<std::array::IntoIter<Tile, 4>>;

    fn into_iter(self) -> Self::IntoIter {
        self.tiles.into_iter().take(self.count)
    }
}
