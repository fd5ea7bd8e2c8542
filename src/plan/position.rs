//! The fast form of a board: quick to copy, to play on and to tell from another.

use std::ops::Range;

use super::layout::{Layout, NO_TILE, Tile};
use super::space::{Reach, Space, Spot};
use super::step::{Step, Taken};
use crate::game::{Gravity, Matching};

#[derive(Clone)]
pub struct Position<'a> {
    pub layout: &'a Layout,
    pub space: Space,
    /// Where each tile is, or [`Spot::GONE`]. All else follows from this.
    spots: Vec<Spot>,
    /// The tile on each spot, or [`NO_TILE`].
    tiles: Vec<Tile>,
    /// How many tiles of each kind are left.
    counts: Vec<u16>,
    remaining: usize,
    hash: u64,
}

impl<'a> Position<'a> {
    pub fn start(layout: &'a Layout) -> Self {
        let mut position = Self {
            layout,
            space: layout.walls,
            spots: layout.origins.clone(),
            tiles: vec![NO_TILE; layout.spot_count()],
            counts: vec![0; layout.kinds.len()],
            remaining: 0,
            hash: 0,
        };
        position.load(&layout.origins);
        position
    }

    /// Becomes the position whose [`Self::spots`] are given.
    pub fn load(&mut self, spots: &[Spot]) {
        (self.space, self.remaining, self.hash) = (self.layout.walls, 0, 0);
        self.spots.fill(Spot::GONE);
        self.tiles.fill(NO_TILE);
        self.counts.fill(0);
        for (tile, &spot) in (0..).zip(spots).filter(|&(_, &spot)| spot != Spot::GONE) {
            self.put(tile, spot);
            self.space.toggle(spot);
            self.counts[self.layout.kind_of(tile)] += 1;
            self.remaining += 1;
        }
    }

    /// What [`Self::load`] takes, in nanoseconds or so.
    pub fn load_cost(&self) -> usize {
        40 + self.spots.len() + 3 * self.remaining
    }

    /// Like `clone`, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        (self.space, self.remaining, self.hash) = (other.space, other.remaining, other.hash);
        self.spots.copy_from_slice(&other.spots);
        self.tiles.copy_from_slice(&other.tiles);
        self.counts.copy_from_slice(&other.counts);
    }

    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    pub fn spot_of(&self, tile: Tile) -> Spot {
        self.spots[usize::from(tile)]
    }

    pub fn holds(&self, tile: Tile) -> bool {
        self.spot_of(tile) != Spot::GONE
    }

    pub fn tile_at(&self, spot: Spot) -> Option<Tile> {
        Some(self.tiles[self.layout.index(spot)]).filter(|&tile| tile != NO_TILE)
    }

    /// The spots of what is left of `kind`, gathered without a branch to mispredict.
    pub fn gather<'b>(&self, kind: &Range<Tile>, buffer: &'b mut [Spot]) -> &'b [Spot] {
        let mut count = 0;
        for &spot in &self.spots[usize::from(kind.start)..usize::from(kind.end)] {
            buffer[count] = spot;
            count += usize::from(spot != Spot::GONE);
        }
        &buffer[..count]
    }

    pub fn counts(&self) -> &[u16] {
        &self.counts
    }

    pub fn remaining(&self) -> usize {
        self.remaining
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// How many tiles must stay, at a glance.
    pub fn stranded(&self) -> usize {
        match self.layout.rules.matching {
            Matching::Link => self.counts.iter().filter(|&&count| count % 2 == 1).count(),
            Matching::Cross => (0..self.counts.len()).map(|kind| self.out_of_any_cross(kind)).sum(),
        }
    }

    /// A lone tile has no twin, and no tap sees both of a last pair that is fixed side by side.
    fn out_of_any_cross(&self, kind: usize) -> usize {
        match self.counts[kind] {
            1 => 1,
            2 if self.layout.rules.gravity == Gravity::None => {
                let mut left =
                    self.layout.kinds[kind].clone().filter(|&tile| self.holds(tile)).map(|tile| self.spot_of(tile));
                let touch = |(a, b): (Spot, Spot)| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1;
                if left.next().zip(left.next()).is_some_and(touch) { 2 } else { 0 }
            }
            _ => 0,
        }
    }

    /// What a copy, a step and a look-up take, in nanoseconds or so.
    pub fn play_cost(&self) -> usize {
        60 + self.tiles.len() * if self.layout.lanes_cross { 8 } else { 1 } / 4
    }

    /// The tiles that `step` removes, given that it is legal.
    pub fn taken_by(&self, step: Step) -> Taken {
        match step {
            Step::Link(a, b) => Taken::pair(a, b),
            Step::Cross(spot) => self.crossed(spot),
        }
    }

    fn crossed(&self, spot: Spot) -> Taken {
        let seen = self.space.nearest(spot).map(|spot| self.tile_at(spot));
        let kinds = seen.map(|tile| tile.map(|tile| self.layout.kind_of(tile)));
        let mut taken = Taken::default();
        for (tile, kind) in seen.into_iter().zip(kinds) {
            if let Some(tile) = tile.filter(|_| kinds.iter().filter(|&&other| other == kind).count() > 1) {
                taken.push(tile);
            }
        }
        taken
    }

    pub fn allows(&self, step: Step) -> bool {
        match step {
            Step::Link(a, b) => self.holds(a) && self.holds(b) && self.space.joins(&self.reach(a), &self.reach(b)),
            Step::Cross(spot) => self.space.is_open(spot) && self.crossed(spot).count() > 0,
        }
    }

    pub fn reach(&self, tile: Tile) -> Reach {
        self.space.reach(self.spot_of(tile))
    }

    /// Plays a legal step.
    pub fn play(&mut self, step: Step) {
        // A board may be given with tiles in mid-air: they all fall after the first match.
        let anything_may_slide = self.layout.lanes_cross || self.remaining == self.spots.len();
        for tile in self.taken_by(step) {
            let gap = self.remove(tile);
            if !anything_may_slide {
                self.close(gap);
            }
        }
        if anything_may_slide {
            self.settle();
        }
    }

    /// Takes a tile off the board, with no slide, and says where it was.
    pub fn remove(&mut self, tile: Tile) -> Spot {
        let spot = std::mem::replace(&mut self.spots[usize::from(tile)], Spot::GONE);
        self.lift(tile, spot);
        self.space.toggle(spot);
        self.counts[self.layout.kind_of(tile)] -= 1;
        self.remaining -= 1;
        spot
    }

    /// Moves up the tiles behind the only gap of a lane.
    fn close(&mut self, gap: Spot) {
        let mut vacant = gap;
        while let Some(tile) = self.tile_at(self.layout.behind(vacant)) {
            let from = self.layout.behind(vacant);
            self.shift(tile, from, vacant);
            vacant = from;
        }
        self.space.toggle(gap);
        self.space.toggle(vacant);
    }

    fn settle(&mut self) {
        for lane in &self.layout.lanes {
            if !self.space.has_gap(lane) {
                continue;
            }
            let mut filled = 0;
            for &spot in lane {
                let Some(tile) = self.tile_at(spot) else { continue };
                if spot != lane[filled] {
                    self.shift(tile, spot, lane[filled]);
                    self.space.toggle(spot);
                    self.space.toggle(lane[filled]);
                }
                filled += 1;
            }
        }
    }

    #[inline(always)]
    fn shift(&mut self, tile: Tile, from: Spot, to: Spot) {
        self.lift(tile, from);
        self.put(tile, to);
    }

    #[inline(always)]
    fn lift(&mut self, tile: Tile, spot: Spot) {
        self.hash = self.hash.wrapping_sub(self.layout.key(tile, spot));
        self.tiles[self.layout.index(spot)] = NO_TILE;
    }

    #[inline(always)]
    fn put(&mut self, tile: Tile, spot: Spot) {
        self.hash = self.hash.wrapping_add(self.layout.key(tile, spot));
        self.tiles[self.layout.index(spot)] = tile;
        self.spots[usize::from(tile)] = spot;
    }
}
