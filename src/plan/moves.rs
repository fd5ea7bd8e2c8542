//! Which steps are legal in a position, and how they read as [`Move`]s.

use super::layout::Tile;
use super::position::Position;
use super::space::{Reach, Spot};
use crate::game::{Cell, Matching, Move};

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

impl Position<'_> {
    /// The tiles that `step` removes, given that it is legal.
    pub fn taken_by(&self, step: Step) -> Taken {
        match step {
            Step::Link(a, b) => Taken { tiles: [a, b, 0, 0], count: 2 },
            Step::Cross(spot) => self.crossed(spot),
        }
    }

    fn crossed(&self, spot: Spot) -> Taken {
        let seen = self.space.nearest(spot).map(|spot| self.tile_at(spot));
        let kinds = seen.map(|tile| tile.map(|tile| self.layout.kind_of(tile)));
        let mut taken = Taken::default();
        for (tile, kind) in seen.into_iter().zip(kinds) {
            if let Some(tile) = tile.filter(|_| kinds.iter().filter(|&&other| other == kind).count() > 1) {
                taken.tiles[taken.count] = tile;
                taken.count += 1;
            }
        }
        taken
    }

    pub fn allows(&self, step: Step) -> bool {
        match step {
            Step::Link(a, b) => self.holds(a) && self.holds(b) && self.space.joins(&self.reach(a), &self.reach(b)),
            Step::Cross(spot) => self.space.is_open(spot) && self.crossed(spot).count > 0,
        }
    }

    pub fn reach(&self, tile: Tile) -> Reach {
        self.space.reach(self.spot_of(tile))
    }

    /// The step that `played` is here, if it is legal.
    pub fn step_of(&self, played: Move) -> Option<Step> {
        let layout = self.layout;
        let spot = |cell: Cell| (cell.row < layout.rows && cell.col < layout.cols).then(|| Spot::of(cell));
        let step = match (layout.rules.matching, played) {
            (Matching::Cross, Move::Cross(cell)) => Step::Cross(spot(cell)?),
            (Matching::Link, Move::Link(a, b)) => {
                let (a, b) = (self.tile_at(spot(a)?)?, self.tile_at(spot(b)?)?);
                (a != b && layout.kind_of(a) == layout.kind_of(b)).then(|| Step::link(a, b))?
            }
            _ => return None,
        };
        self.allows(step).then_some(step)
    }

    pub fn move_of(&self, step: Step) -> Move {
        match step {
            Step::Link(a, b) => {
                let (a, b) = (self.spot_of(a).cell(), self.spot_of(b).cell());
                Move::Link(a.min(b), a.max(b))
            }
            Step::Cross(spot) => Move::Cross(spot.cell()),
        }
    }

    /// The moves that play `steps` one after the other from here.
    pub fn moves_of(&self, steps: &[Step]) -> Vec<Move> {
        let mut position = self.clone();
        let play = |&step: &Step| {
            let played = position.move_of(step);
            position.play(step);
            played
        };
        steps.iter().map(play).collect()
    }
}
