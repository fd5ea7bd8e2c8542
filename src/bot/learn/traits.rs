//! What playing has shown of the tiles and cells of one board.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::Evidence;
use crate::bot::belief::Attempt;
use crate::bot::tiles::{Intent, Tile, Tiles, census, loose_ends};
use crate::game::{Board, Cell, EMPTY, WALL};

/// The chance that a game refuses a move of which nothing is in doubt.
const PLAIN_REFUSAL: f32 = 0.004;
/// No level has more looks of obstacles.
const OBSTACLE_LOOKS: usize = 4;

/// What the tiles of one look are taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Some have cleared.
    Proven,
    Untried,
    /// Never cleared, and refused once or odd in number.
    Doubted,
    /// Never clears, and slides like a tile.
    Obstacle,
    /// Stays put while others slide.
    Fixed,
    /// An obstacle that a match beside it removes, as ice.
    Brittle,
    /// Hides a tile until a match beside it, as a tile's back.
    Cover,
}

impl Role {
    pub fn is_obstacle(self) -> bool {
        matches!(self, Self::Obstacle | Self::Fixed | Self::Brittle)
    }
}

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

#[derive(Clone, Debug)]
pub struct Traits {
    /// The roles that tiles have shown by what they did.
    shown: BTreeMap<i32, Role>,
    fixed: BTreeSet<i32>,
    refusals: Vec<Refusal>,
    /// Cells that no tile was ever seen in. Some games hide obstacles there.
    pub holes: Vec<Cell>,
    pub holes_are_open: Evidence,
    dealt: Board,
    /// Whether play has come to a halt since the last match, so that any guess is better than none.
    pub is_last_resort: bool,
    /// Tiles are dealt in pairs, so the only kind that is not is probably an obstacle.
    odd_one_out: Option<i32>,
    /// The most common count of a kind when the board was read.
    usual_copies: usize,
}

impl Traits {
    pub fn new(board: &Board) -> Self {
        let counts: Vec<usize> = census(board).into_values().collect();
        let frequency = |&&count: &&usize| (counts.iter().filter(|&&other| other == count).count(), count);
        Self {
            shown: BTreeMap::new(),
            fixed: BTreeSet::new(),
            refusals: Vec::new(),
            holes: board.cells().filter(|&cell| board[cell] == EMPTY).collect(),
            holes_are_open: Evidence::default(),
            dealt: board.clone(),
            is_last_resort: false,
            odd_one_out: census(board)
                .into_iter()
                .find_map(|(look, count)| (count % 2 == 1 && loose_ends(board) == 1).then_some(look)),
            usual_copies: counts.iter().max_by_key(frequency).copied().unwrap_or_default(),
        }
    }

    pub fn role(&self, look: i32) -> Role {
        match (self.shown.get(&look), self.refusals_of([look; 2])) {
            (Some(&role), _) => role,
            _ if self.fixed.contains(&look) => Role::Fixed,
            _ if look == WALL => Role::Obstacle,
            (_, Evidence::REFUTED..) => Role::Obstacle,
            (_, Evidence::DOUBTED..) => Role::Doubted,
            _ if self.odd_one_out == Some(look) => Role::Doubted,
            _ => Role::Untried,
        }
    }

    /// Whether no tile of `look` has cleared, and all that `board` shows lie where they were dealt.
    pub fn may_stay_put(&self, look: i32, board: &Board) -> bool {
        self.role(look) != Role::Proven && board.cells().all(|cell| board[cell] != look || self.dealt[cell] == look)
    }

    /// Whether `tile` has never matched its like, and lies where nothing could be read at the start.
    pub fn was_unread(&self, tile: Tile, tiles: &Tiles) -> bool {
        self.role(tiles.look(tile)) != Role::Proven && tiles.cell_of(tile).is_some_and(|cell| self.dealt[cell] == WALL)
    }

    pub fn stays_put(&self, look: i32) -> bool {
        self.fixed.contains(&look)
    }

    pub fn has_refusals(&self) -> bool {
        self.refusals.iter().any(|refusal| refusal.weight > 0.1)
    }

    /// The weight of the refusals between tiles of two looks.
    pub fn refusals_of(&self, [a, b]: [i32; 2]) -> f32 {
        let refusals = self.refusals.iter().filter(|refusal| refusal.looks == [a.min(b), a.max(b)]);
        refusals.map(|refusal| refusal.against_looks).sum()
    }

    /// The weight of the refusals of this very move.
    pub fn refused(&self, intent: &Intent) -> f32 {
        self.refusals.iter().filter(|refusal| refusal.intent == *intent).map(|refusal| refusal.weight).sum()
    }

    /// Whether `intent` was refused on the board as it is now, or too often to be worth another try.
    pub fn rules_out(&self, intent: &Intent, tiles: &Tiles) -> bool {
        let here = self.refusals.iter().filter(|refusal| refusal.intent == *intent && refusal.count == tiles.count());
        here.map(|refusal| refusal.weight).sum::<f32>() >= Evidence::DOUBTED
            || self.refused(intent) >= 2.0 * Evidence::REFUTED
    }

    /// The chance that the game refuses `intent` for what its tiles are.
    pub fn doubt(&self, intent: &Intent, tiles: &Tiles) -> f32 {
        let [a, b] = looks_of(intent, tiles);
        let is_guess = a != b || self.role(a) == Role::Doubted;
        // Twice the usual count may be two kinds that were read as one.
        let is_plentiful = intent.is_link()
            && self.dealt.tiles().filter(|&cell| self.dealt[cell] == a).count() >= 2 * self.usual_copies.max(3);
        let failures =
            usize::from(is_plentiful) + self.refusals.iter().filter(|refusal| refusal.intent == *intent).count();
        let refusals = 0.04 * failures as f32 + 0.4 * self.refused(intent) + 0.1 * self.refusals_of([a, b]).min(2.0);
        (PLAIN_REFUSAL + if is_guess { 0.4 } else { 0.0 } + refusals).min(0.8)
    }

    /// Two kinds may have been read as one. Returns the tiles to take for a second kind, so that no refused pair is
    /// planned again and, if can be, both kinds are even.
    pub fn told_apart(&self, tiles: &Tiles) -> Vec<Tile> {
        let is_refused = |it: &&Refusal| it.against_looks >= Evidence::DOUBTED / 2.0 && it.looks[0] == it.looks[1];
        let refused = self
            .refusals
            .iter()
            .filter(is_refused)
            .filter(|it| it.intent.is_link() && tiles.step(&it.intent).is_some());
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

    /// Whether a match beside `look` changes it, as it may what cannot be read.
    pub fn yields(&self, look: i32) -> bool {
        look == WALL || matches!(self.role(look), Role::Brittle | Role::Cover)
    }

    /// Whether all that `board` shows may be obstacles.
    pub fn may_be_cleared(&self, board: &Board) -> bool {
        let counts = census(board);
        let is_untried = |&(&look, &count): &(&i32, &usize)| self.role(look) == Role::Untried && count > 1;
        // Where every kind is dealt as one pair, a pair that never cleared is nothing special.
        let stands_out = |(_, &count): (&i32, &usize)| count.max(self.usual_copies) > 2;
        // Nothing can match a last single tile, so it is wallpaper or an obstacle that looks like one.
        let may_match = |look: i32| look == WALL || (look != EMPTY && !self.role(look).is_obstacle());
        let is_lone = board.cells().filter(|&cell| may_match(board[cell])).count() == 1;
        counts.keys().all(|&look| self.role(look) != Role::Cover && (is_lone || self.role(look) != Role::Proven))
            && counts.len() <= OBSTACLE_LOOKS
            && counts.iter().filter(is_untried).count() <= 2
            && counts.iter().filter(is_untried).all(stands_out)
            && self.shown.values().any(|&role| role == Role::Proven)
    }

    pub fn cleared(&mut self, intent: &Intent, tiles: &Tiles) {
        self.is_last_resort = false;
        for look in looks_of(intent, tiles) {
            self.shown.insert(look, Role::Proven);
            self.fixed.remove(&look);
        }
    }

    /// The game may have refused the path or the tiles of `attempt`, or ignored taps on such tiles.
    pub fn refuse(&mut self, attempt: &Attempt, tiles: &Tiles, refused: f32, ignored: f32) {
        let intent = attempt.intent.clone();
        let against_looks = ignored + refused * (self.doubt(&intent, tiles) / attempt.doubt).min(1.0);
        let (looks, weight) = (looks_of(&intent, tiles), refused + ignored);
        self.refusals.push(Refusal { intent, looks, weight, against_looks, count: tiles.count() });
        if attempt.through_holes {
            self.holes_are_open.contra += refused;
        }
    }

    pub fn fix(&mut self, look: i32) {
        self.fixed.insert(look);
    }

    /// Learns from a board that was `expected` and the one `shown`, after matches `beside` tiles of some looks.
    pub fn changed(&mut self, expected: &Board, shown: &Board, beside: &[i32]) {
        let (was, is) = (census(expected), census(shown));
        let count = |counts: &BTreeMap<i32, usize>, look: i32| counts.get(&look).copied().unwrap_or_default();
        let occupied = |board: &Board| board.cells().filter(|&cell| board[cell] != EMPTY).count();
        let role = if occupied(shown) < occupied(expected) { Role::Brittle } else { Role::Cover };
        for &look in beside {
            // Two may have been matched by the game itself.
            if count(&was, look).saturating_sub(count(&is, look)) % 2 == 1 && !self.shown.contains_key(&look) {
                self.shown.insert(look, role);
            }
        }
        // What comes back was only covered.
        self.shown.retain(|&look, role| *role == Role::Proven || count(&is, look) <= count(&was, look));
        self.fixed.retain(|&look| shown.cells().all(|cell| shown[cell] != look || expected[cell] == look));
        self.holes.retain(|&cell| shown[cell] == EMPTY);
    }

    /// Returns whether there is a last resort that has not been tried since the last match.
    pub fn resort_to_guess(&mut self) -> bool {
        self.dealt.cells().any(|cell| self.dealt[cell] == WALL) && !std::mem::replace(&mut self.is_last_resort, true)
    }

    /// Drops all that failures and losses have suggested, and keeps what successes proved. Returns whether there was any.
    pub fn forget(&mut self) -> bool {
        let roles = self.shown.len();
        self.shown.retain(|_, role| *role == Role::Proven);
        let had_any = self.shown.len() < roles
            || self.has_refusals()
            || !self.fixed.is_empty()
            || self.holes_are_open.contra > 0.0;
        (self.refusals, self.fixed, self.holes_are_open.contra) = Default::default();
        had_any
    }
}

fn looks_of(intent: &Intent, tiles: &Tiles) -> [i32; 2] {
    let looks = || intent.tiles.iter().map(|&tile| tiles.look(tile));
    // The two pairs that one tap in Color Tiles may remove are no guess that their colours match.
    let last = if intent.tiles.len() == 2 { looks().max() } else { looks().min() };
    [looks().min(), last].map(Option::unwrap_or_default)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Move, Rules};

    fn pair(tiles: &Tiles, first: usize) -> Attempt {
        let step = Move::Link(Cell::new(0, first), Cell::new(0, first + 1));
        Attempt { doubt: PLAIN_REFUSAL, ..Attempt::of(tiles.intent(step, &Rules::default()).unwrap()) }
    }

    #[test]
    fn refusals_make_an_obstacle_until_one_of_its_kind_clears() {
        let board = Board::from_rows(&[[1, 1, 1, 1, 2, 2]]);
        let (tiles, mut traits) = (Tiles::new(&board), Traits::new(&board));
        traits.refuse(&pair(&tiles, 0), &tiles, 0.9, 0.0);
        assert!(traits.role(1) == Role::Doubted && traits.rules_out(&pair(&tiles, 0).intent, &tiles));
        traits.refuse(&pair(&tiles, 1), &tiles, 0.0, 0.9);
        assert_eq!(traits.role(1), Role::Obstacle);
        traits.cleared(&pair(&tiles, 2).intent, &tiles);
        assert_eq!(traits.role(1), Role::Proven);
    }

    #[test]
    fn a_tile_of_a_kind_that_clears_or_a_hidden_one_is_no_obstacle() {
        let board = Board::from_rows(&[[1, 1, 8, 8, 9, 9, 9, 1, 1]]);
        let (tiles, mut traits) = (Tiles::new(&board), Traits::new(&board));
        traits.cleared(&pair(&tiles, 0).intent, &tiles);
        traits.changed(&Board::from_rows(&[[8, 8]]), &Board::from_rows(&[[1, 8]]), &[8]);
        let may_be_cleared = |row: &[i32]| traits.may_be_cleared(&Board::from_rows(&[row]));
        assert_eq!([&[9, 9, 9][..], &[9, 1], &[8], &[1]].map(may_be_cleared), [true, false, false, true]);
        traits.fix(9);
        assert_eq!([[9, 9, 1], [9, 1, 1]].map(|row| traits.may_be_cleared(&Board::from_rows(&[row]))), [true, false]);
    }
}
