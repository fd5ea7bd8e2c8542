//! What failed moves say about the reading: lost taps, misread pairs and obstacles.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::tiles::{Intent, Tile, Tiles};

/// Strikes at which a pair is next tried one tap a look, which tells a refusal from a lost tap.
const SUSPECT: u32 = 2;
/// Strikes that count as a refusal where no frame can prove one.
const HOPELESS: u32 = 6;
/// Far above any kind that a reading gives, so that a kind told apart by the game gets a number of its own.
const SPARE_KINDS: i32 = 1 << 16;

#[derive(Clone, Debug)]
struct Refusal {
    tiles: Vec<Tile>,
    look: i32,
    /// The pair needed an outside path, which may be what the game refused.
    outside: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Doubts {
    strikes: BTreeMap<Vec<Tile>, u32>,
    /// The same for each look that has yet to clear.
    unproven_strikes: BTreeMap<i32, u32>,
    refusals: Vec<Refusal>,
    /// Moves that failed in the present position.
    failed_here: Vec<Intent>,
    /// Looks of which a pair has cleared.
    proven: BTreeSet<i32>,
    pub obstacles: Vec<i32>,
    forgave: bool,
}

impl Doubts {
    pub fn proven(&self, look: i32) -> bool {
        self.proven.contains(&look)
    }

    pub fn cleared(&mut self, look: i32) {
        self.proven.insert(look);
        self.unproven_strikes.remove(&look);
        self.failed_here.clear();
    }

    pub fn suspects(&self, intent: &Intent, look: i32) -> bool {
        self.strikes.get(&intent.tiles).is_some_and(|&strikes| strikes >= SUSPECT)
            || self.unproven_strikes.get(&look).is_some_and(|&strikes| strikes >= SUSPECT)
            || self.refusals.iter().any(|refusal| refusal.look == look)
    }

    pub fn failed_here(&self, intent: &Intent) -> bool {
        self.failed_here.iter().any(|failed| failed.tiles == intent.tiles)
    }

    pub fn shun_here(&mut self, intent: &Intent) {
        self.failed_here.push(intent.clone());
    }

    /// Returns whether the pair has now failed too often to be tried again.
    pub fn strike(&mut self, intent: &Intent, look: i32, strikes: u32) -> bool {
        if !self.proven(look) {
            *self.unproven_strikes.entry(look).or_default() += strikes;
        }
        let total = self.strikes.entry(intent.tiles.clone()).or_default();
        *total += strikes;
        *total >= HOPELESS
    }

    /// Returns whether the look, of which there are `copies`, is now taken for an obstacle.
    pub fn refuse(&mut self, intent: &Intent, look: i32, copies: usize, outside: bool) -> bool {
        self.refusals.push(Refusal { tiles: intent.tiles.clone(), look, outside });
        let refusals = self.refusals.iter().filter(|refusal| refusal.look == look);
        // Were these two kinds read as one, so many guesses could hardly all be wrong.
        !self.proven(look) && refusals.count() >= copies.saturating_sub(1).clamp(3, 7)
    }

    pub fn has_refusals(&self) -> bool {
        !self.refusals.is_empty()
    }

    /// Outside paths have turned out to be forbidden, which explains their failures.
    pub fn excuse_outside_paths(&mut self) {
        self.refusals.retain(|refusal| !refusal.outside);
        self.strikes.clear();
        self.unproven_strikes.clear();
    }

    /// Once a board, and never in the position of a failure: lost taps can pass for a refusal.
    pub fn forgive(&mut self) -> bool {
        let forgives = self.has_refusals() && self.failed_here.is_empty() && !self.forgave;
        if forgives {
            (self.refusals, self.strikes, self.forgave) = (Vec::new(), BTreeMap::new(), true);
        }
        forgives
    }

    /// After a shuffle, nothing known of single tiles holds.
    pub fn forget_tiles(&mut self) {
        *self = Self {
            proven: std::mem::take(&mut self.proven),
            obstacles: std::mem::take(&mut self.obstacles),
            ..Self::default()
        };
    }

    /// One guess, chosen by `seed`, at which tiles are truly alike: no refused pair shares a kind.
    pub fn told_apart(&self, tiles: &Tiles, seed: u64, in_pairs: bool) -> Tiles {
        let mut groups: BTreeMap<Tile, i32> = BTreeMap::new();
        for look in self.refusals.iter().map(|refusal| refusal.look).collect::<BTreeSet<_>>() {
            let alike = tiles.of_look(look);
            let refused: Vec<&[Tile]> = self.refusals.iter().map(|refusal| &refusal.tiles[..]).collect();
            let refused: Vec<_> =
                refused.into_iter().filter(|pair| pair.iter().all(|tile| alike.contains(tile))).collect();
            if !refused.is_empty() {
                let loners = || refused.concat().into_iter().map(|tile| (tile, tile.index() as i32 + 1)).collect();
                groups.extend(split(&alike, &refused, seed, in_pairs).unwrap_or_else(loners));
            }
        }
        tiles.played_as(|tile| tiles.look(tile) + SPARE_KINDS * groups.get(&tile).unwrap_or(&0))
    }
}

/// Deals `alike` into groups at random until each refused set is parted and no more groups are odd than must be.
fn split(alike: &[Tile], refused: &[&[Tile]], seed: u64, in_pairs: bool) -> Option<BTreeMap<Tile, i32>> {
    let dice = &mut Rng::with_seed(seed);
    (0..2000).find_map(|attempt| {
        let count = 2 + attempt / 1000;
        let groups: BTreeMap<Tile, i32> = alike.iter().map(|&tile| (tile, dice.i32(0..count))).collect();
        let parted = refused.iter().all(|set| set.iter().any(|tile| groups[tile] != groups[&set[0]]));
        let odd = (0..count).filter(|group| groups.values().filter(|&its| its == group).count() % 2 == 1).count();
        (parted && (!in_pairs || odd <= alike.len() % 2)).then_some(groups)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, Cell, Move, Rules};

    fn refusing(row: &[i32], pairs: &[(usize, usize)]) -> (Vec<i32>, bool) {
        let (tiles, mut doubts, mut obstacle) = (Tiles::new(&Board::from_rows(&[row])), Doubts::default(), false);
        for &(first, second) in pairs {
            let intent =
                tiles.intent(Move::Link(Cell::new(0, first), Cell::new(0, second)), &Rules::default()).unwrap();
            obstacle = doubts.refuse(&intent, 1, row.len(), false);
        }
        (doubts.told_apart(&tiles, 0, true).board().to_rows().remove(0), obstacle)
    }

    #[test]
    fn two_refusals_leave_one_way_to_pair_four_tiles() {
        let (kinds, obstacle) = refusing(&[1, 1, 1, 1], &[(0, 1), (0, 2)]);
        assert!(kinds[0] == kinds[3] && kinds[1] == kinds[2] && kinds[0] != kinds[1] && !obstacle, "{kinds:?}");
    }

    #[test]
    fn a_refused_last_pair_is_never_planned_again() {
        let (kinds, _) = refusing(&[1, 1], &[(0, 1)]);
        assert_ne!(kinds[0], kinds[1]);
    }

    #[test]
    fn a_kind_that_is_refused_every_way_is_an_obstacle() {
        assert!(refusing(&[1, 1, 1, 1], &[(0, 1), (0, 2), (0, 3)]).1);
    }
}
