//! The moves that a game may have refused on one board.

use std::collections::BTreeMap;

use super::evidence::Evidence;
use crate::bot::belief::{Attempt, Faults};
use crate::bot::tiles::{Intent, Tile, Tiles};
use crate::game::Cell;

/// What adds to the chance that a move is refused: each earlier failure of it, each refusal of it, and each of the
/// first two refusals between such looks.
const FAILED_BEFORE: f32 = 0.04;
const REFUSED_BEFORE: f32 = 0.4;
const LOOKS_REFUSED_BEFORE: f32 = 0.1;
/// A failure that was a refusal with less than this chance was lost taps.
const HARDLY_REFUSED: f32 = 0.1;

#[derive(Clone, Debug)]
struct Refusal {
    intent: Intent,
    /// The least and the greatest look of its tiles.
    looks: [i32; 2],
    /// The chance that it was a refusal, and not lost taps.
    weight: f32,
    /// The part of that which the route does not explain.
    against_looks: f32,
    /// The tiles on the board at the time.
    count: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Refusals {
    /// Every failure since they were last forgotten.
    recent: Vec<Refusal>,
    /// A move for each time that it was most likely refused. These are never forgotten.
    ever: Vec<Intent>,
}

impl Refusals {
    /// The game may have refused the path or the tiles of `attempt`, or ignored taps on such tiles.
    pub fn add(&mut self, attempt: &Attempt, tiles: &Tiles, Faults { refused, ignored, .. }: Faults) {
        if refused > Evidence::DOUBTED {
            self.ever.push(attempt.intent.clone());
        }
        self.recent.push(Refusal {
            intent: attempt.intent.clone(),
            looks: looks_of(&attempt.intent, tiles),
            weight: refused + ignored,
            against_looks: ignored + refused * (1.0 - attempt.blame_on_route),
            count: tiles.count(),
        });
    }

    pub fn forget(&mut self) {
        self.recent.clear();
    }

    pub fn any(&self) -> bool {
        self.recent.iter().any(|refusal| refusal.weight > HARDLY_REFUSED)
    }

    /// The weight of those between tiles of two looks.
    pub fn of_looks(&self, [a, b]: [i32; 2]) -> f32 {
        let refusals = self.recent.iter().filter(|refusal| refusal.looks == [a.min(b), a.max(b)]);
        refusals.map(|refusal| refusal.against_looks).sum()
    }

    /// The weight of those of this very move.
    pub fn of_move(&self, intent: &Intent) -> f32 {
        self.failures_of(intent).map(|refusal| refusal.weight).sum()
    }

    fn failures_of(&self, intent: &Intent) -> impl Iterator<Item = &Refusal> {
        self.recent.iter().filter(move |refusal| refusal.intent == *intent)
    }

    pub fn was_ever_refused(&self, intent: &Intent) -> bool {
        self.ever.contains(intent)
    }

    /// The cells of each pair of unlike `tiles`, for each time that it was refused.
    pub fn ever_between_unlike<'a>(&'a self, tiles: &'a Tiles) -> impl Iterator<Item = [Cell; 2]> + 'a {
        self.ever.iter().filter_map(|intent| match intent.tiles[..] {
            [a, b] if tiles.look(a) != tiles.look(b) => Some([tiles.cell_of(a)?, tiles.cell_of(b)?]),
            _ => None,
        })
    }

    /// Some games find a path only from one of its ends, so each refusal turns a move round.
    pub fn turn_round(&self, intent: &Intent) -> bool {
        self.ever.iter().filter(|&refused| refused == intent).count() % 2 == 1
    }

    /// Whether `intent` was refused on the board as it is now, or too often to be worth another try.
    pub fn rule_out(&self, intent: &Intent, tiles: &Tiles) -> bool {
        let here = self.failures_of(intent).filter(|refusal| refusal.count == tiles.count());
        here.map(|refusal| refusal.weight).sum::<f32>() >= Evidence::DOUBTED
            || self.of_move(intent) >= 2.0 * Evidence::REFUTED
    }

    /// What they add to the chance that two such `looks` are refused.
    pub fn doubt_of_looks(&self, looks: [i32; 2]) -> f32 {
        LOOKS_REFUSED_BEFORE * self.of_looks(looks).min(2.0)
    }

    /// What the failures of this very move add to that. They do not say whether its tiles or its route are at fault.
    pub fn doubt_of_move(&self, intent: &Intent) -> f32 {
        FAILED_BEFORE * self.failures_of(intent).count() as f32 + REFUSED_BEFORE * self.of_move(intent)
    }

    /// Two kinds may have been read as one. Returns the tiles to take for a second kind, so that no refused pair is
    /// planned again and, if can be, both kinds are even.
    pub fn second_kinds(&self, tiles: &Tiles) -> Vec<Tile> {
        let is_refused = |it: &&Refusal| it.against_looks >= Evidence::DOUBTED / 2.0 && it.looks[0] == it.looks[1];
        let refused =
            self.recent.iter().filter(is_refused).filter(|it| it.intent.is_link() && tiles.step(&it.intent).is_some());
        let mut is_second: BTreeMap<Tile, bool> = BTreeMap::new();
        for pair in refused.map(|it| &it.intent.tiles) {
            let other = is_second.get(&pair[1]).is_some_and(|is_second| !is_second);
            let first = *is_second.entry(pair[0]).or_insert(other);
            is_second.entry(pair[1]).or_insert(!first);
        }
        let mut second: Vec<Tile> =
            is_second.iter().filter_map(|(&tile, &is_second)| is_second.then_some(tile)).collect();
        for tile in tiles.iter().filter(|tile| !is_second.contains_key(tile)) {
            if second.iter().filter(|&&other| tiles.look(other) == tiles.look(tile)).count() % 2 == 1 {
                second.push(tile);
            }
        }
        second
    }
}

/// The least and the greatest look of the tiles of `intent`.
pub fn looks_of(intent: &Intent, tiles: &Tiles) -> [i32; 2] {
    let looks = || intent.tiles.iter().map(|&tile| tiles.look(tile));
    // The two pairs that one tap in Color Tiles may remove are no guess that their colours match.
    let last = if intent.tiles.len() == 2 { looks().max() } else { looks().min() };
    [looks().min(), last].map(Option::unwrap_or_default)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, Move, Rules};

    const REFUSED: Faults = Faults { lost: 0.0, refused: 0.9, ignored: 0.0 };

    fn first_pair(tiles: &Tiles) -> Attempt {
        Attempt::of(tiles.intent(Move::Link(Cell::new(0, 0), Cell::new(0, 1)), &Rules::default()).unwrap())
    }

    #[test]
    fn a_refusal_counts_against_the_looks_only_as_far_as_the_route_is_not_to_blame() {
        let (tiles, mut refusals) = (Tiles::new(&Board::from_rows(&[[1; 4]])), Refusals::default());
        let attempt = Attempt { blame_on_route: 1.0, ..first_pair(&tiles) };
        refusals.add(&attempt, &tiles, REFUSED);
        assert!(refusals.rule_out(&attempt.intent, &tiles) && refusals.of_looks([1, 1]) == 0.0);
        assert!(refusals.second_kinds(&tiles).is_empty());
    }

    #[test]
    fn a_refused_pair_is_planned_apart_and_stays_turned_round_once_that_is_forgotten() {
        let (tiles, mut refusals) = (Tiles::new(&Board::from_rows(&[[1; 4]])), Refusals::default());
        let attempt = first_pair(&tiles);
        refusals.add(&attempt, &tiles, REFUSED);
        let second = refusals.second_kinds(&tiles);
        assert_eq!((second.len(), attempt.intent.tiles.iter().filter(|tile| second.contains(tile)).count()), (2, 1));
        refusals.forget();
        assert!(!refusals.rule_out(&attempt.intent, &tiles) && refusals.turn_round(&attempt.intent));
    }
}
