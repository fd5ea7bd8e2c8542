//! What playing has shown of the tiles and cells of one board.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::Evidence;
use super::refusals::{Refusals, looks_of};
use super::routes::Routes;
use super::scenery::scenery;
use crate::bot::belief::{Attempt, Faults};
use crate::bot::tiles::{Census, Intent, Tile, Tiles, loose_ends};
use crate::game::{Board, EMPTY, Rules, WALL};

/// The chance that a game refuses a move of which nothing is in doubt.
const PLAIN_REFUSAL: f32 = 0.004;
/// What a guess at which tiles match adds to that.
const GUESSED: f32 = 0.4;
/// No level has more looks of obstacles, nor more such looks that no move has shown up.
const OBSTACLE_LOOKS: usize = 4;
const UNTRIED_OBSTACLE_LOOKS: usize = 2;
/// The chance that a look which has never cleared takes no taps: before any tap, and if it is left to the very end.
const INERT: f32 = 0.005;
const INERT_IF_LEFT_OVER: f32 = 0.5;
/// The same for a look that the reader takes for an obstacle. One tap that it ignores then makes sure.
const INERT_IF_READ_SO: f32 = 0.8;
/// The chances from which it is known to take none, and below which a probe has shown that it does.
const SURELY_INERT: f32 = 0.93;
const SELECTABLE: f32 = 0.3;
/// Two taps that a look ignores show it up, or three under a pointer, and one more may be lost.
const MOST_PROBES: u32 = 4;

/// What the tiles of one look are taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Some have cleared.
    Proven,
    Untried,
    /// Never cleared, and refused once, odd in number, or like an obstacle.
    Doubted,
    /// Never clears, and slides like a tile.
    Obstacle,
    /// Stays put while others slide.
    Fixed,
    /// An obstacle that a match beside it removes, as ice.
    Brittle,
    /// Hides a tile until a match beside it, as a tile's back.
    Cover,
    /// A caption or a button that was read as a tile. It is never tapped.
    Scenery,
}

impl Role {
    pub fn is_obstacle(self) -> bool {
        matches!(self, Self::Obstacle | Self::Fixed | Self::Brittle | Self::Scenery)
    }
}

#[derive(Clone, Debug)]
pub struct Traits {
    /// The roles that tiles have shown by what they did.
    shown: BTreeMap<i32, Role>,
    fixed: BTreeSet<i32>,
    read_as_obstacles: BTreeSet<i32>,
    pub refusals: Refusals,
    /// For each look that has been tapped, the chance that it takes no taps; and how many of those were probes.
    inert: BTreeMap<i32, f32>,
    probes: BTreeMap<i32, u32>,
    /// The chance that each look had of being an obstacle when that was forgotten, so that it would be tried again.
    forgotten_obstacles: BTreeMap<i32, f32>,
    pub routes: Routes,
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
        let (census, scenery) = (Census::of(board), scenery(board));
        let counts: Vec<usize> = census.iter().map(|(_, count)| count).collect();
        let frequency = |&&count: &&usize| (counts.iter().filter(|&&other| other == count).count(), count);
        Self {
            shown: scenery.iter().map(|&look| (look, Role::Scenery)).collect(),
            fixed: BTreeSet::new(),
            read_as_obstacles: BTreeSet::new(),
            refusals: Refusals::default(),
            inert: BTreeMap::new(),
            probes: BTreeMap::new(),
            forgotten_obstacles: BTreeMap::new(),
            routes: Routes::new(board),
            dealt: board.clone(),
            is_last_resort: false,
            odd_one_out: census.odd_looks().next().filter(|_| loose_ends(board) == 1),
            usual_copies: counts.iter().max_by_key(frequency).copied().unwrap_or_default(),
        }
    }

    pub fn role(&self, look: i32) -> Role {
        match (self.shown.get(&look), self.refusals.of_looks([look; 2])) {
            (Some(&role), _) => role,
            _ if self.fixed.contains(&look) => Role::Fixed,
            _ if look == WALL || self.ignores_taps(look) => Role::Obstacle,
            (_, Evidence::REFUTED..) => Role::Obstacle,
            (_, Evidence::DOUBTED..) => Role::Doubted,
            _ if self.odd_one_out == Some(look) || self.is_likely_inert(look) => Role::Doubted,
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

    /// Whether tiles of other looks have cleared, and none of this one.
    pub fn has_yet_to_clear(&self, look: i32) -> bool {
        self.role(look) != Role::Proven && self.shown.values().any(|&role| role == Role::Proven)
    }

    pub fn stays_put(&self, look: i32) -> bool {
        self.fixed.contains(&look) || self.role(look) == Role::Scenery
    }

    /// Whether `intent` or its like was refused too often to be worth another try.
    pub fn rules_out(&self, intent: &Intent, tiles: &Tiles, rules: &Rules) -> bool {
        self.refusals.rule_out(intent, tiles) || self.routes.rule_out(intent, tiles, rules)
    }

    /// The chance that the game refuses `intent` for what its tiles are.
    pub fn doubt_of_looks(&self, intent: &Intent, tiles: &Tiles) -> f32 {
        let [a, b] = looks_of(intent, tiles);
        let for_guessing = if a != b || self.role(a) == Role::Doubted { GUESSED } else { 0.0 };
        PLAIN_REFUSAL + for_guessing + self.refusals.doubt_of_looks([a, b])
    }

    /// Whether a match beside `look` changes it, as it may what cannot be read.
    pub fn changes_beside_a_match(&self, look: i32) -> bool {
        look == WALL || matches!(self.role(look), Role::Brittle | Role::Cover)
    }

    /// Whether all that `board` shows may be obstacles, so that the game may be about to announce a win.
    pub fn may_be_cleared(&self, board: &Board) -> bool {
        let left = Census::of(board);
        let untried: Vec<usize> =
            left.iter().filter(|&(look, count)| self.role(look) == Role::Untried && count > 1).map(|it| it.1).collect();
        // Where every kind is dealt as one pair, a pair that never cleared is nothing special.
        let stand_out = untried.iter().all(|&count| count.max(self.usual_copies) > 2);
        let may_be_obstacle = |look: i32| match self.role(look) {
            Role::Cover => false,
            Role::Proven => self.has_a_lone_tile(board),
            _ => true,
        };
        self.shown.values().any(|&role| role == Role::Proven)
            && left.looks().len() <= OBSTACLE_LOOKS
            && left.looks().all(may_be_obstacle)
            && untried.len() <= UNTRIED_OBSTACLE_LOOKS
            && stand_out
    }

    /// The chance that all that `board` shows is obstacles. Tiles that llk has failed to clear prove nothing.
    pub fn chance_of_being_cleared(&self, board: &Board) -> f32 {
        if !self.may_be_cleared(board) {
            return 0.0;
        }
        // Any other tile without a twin has lost it to a misreading, and the twin is still there.
        let is_dealt_alone = |look: i32, count: usize| count == 1 && self.odd_one_out == Some(look);
        let chance = |(look, count)| if is_dealt_alone(look, count) { 1.0 } else { self.chance_of_obstacle(look) };
        Census::of(board).iter().map(chance).product()
    }

    /// The look of the only two tiles of `board` that may still have to be matched.
    pub fn last_pair(&self, board: &Board) -> Option<i32> {
        let without = |look| {
            Board::from_fn(board.rows(), board.cols(), |cell| if board[cell] == look { EMPTY } else { board[cell] })
        };
        let census = Census::of(board);
        let pairs = census.looks().filter(|&look| census.count(look) == 2 && self.may_be_cleared(&without(look)));
        pairs.min_by(|&a, &b| self.chance_of_obstacle(a).total_cmp(&self.chance_of_obstacle(b)))
    }

    /// By all that `look` has done, forgotten or not. It is 0 unless that speaks for an obstacle.
    fn chance_of_obstacle(&self, look: i32) -> f32 {
        let odds_of = |chance: f32| chance / (1.0 - chance);
        let before = self.forgotten_obstacles.get(&look).copied().unwrap_or(INERT);
        let odds = odds_of(self.chance_of_inert(look, false)) * odds_of(before) / odds_of(INERT);
        match odds / (1.0 + odds) {
            _ if self.is_shown_obstacle(look) => 1.0,
            chance if chance > INERT_IF_LEFT_OVER && self.role(look) != Role::Cover => chance.min(SURELY_INERT),
            _ => 0.0,
        }
    }

    /// Whether `look` has done what no tile does: stayed put, broken, ignored taps, or been dealt without a twin.
    /// Refusals show it only for a look that the reader took for an obstacle too.
    fn is_shown_obstacle(&self, look: i32) -> bool {
        match self.role(look) {
            Role::Fixed | Role::Brittle | Role::Scenery => true,
            Role::Proven | Role::Cover => false,
            Role::Obstacle if self.read_as_obstacles.contains(&look) => true,
            Role::Untried | Role::Doubted | Role::Obstacle => self.ignores_taps(look) || self.odd_one_out == Some(look),
        }
    }

    /// Nothing can match a last single tile, so it is wallpaper or an obstacle that looks like one.
    fn has_a_lone_tile(&self, board: &Board) -> bool {
        let may_match = |look: i32| match look {
            EMPTY => false,
            WALL => true,
            _ => !self.role(look).is_obstacle(),
        };
        board.cells().filter(|&cell| may_match(board[cell])).count() == 1
    }

    pub fn is_likely_inert(&self, look: i32) -> bool {
        self.inert.get(&look).is_some_and(|&chance| chance > INERT_IF_LEFT_OVER)
    }

    fn ignores_taps(&self, look: i32) -> bool {
        self.inert.get(&look).is_some_and(|&chance| chance >= SURELY_INERT)
    }

    /// The chance that `look` takes no taps. One that `is_probed` is what would be left of the board.
    pub fn chance_of_inert(&self, look: i32, is_probed: bool) -> f32 {
        let chance = self.inert.get(&look).copied().unwrap_or_else(|| self.share_of_inert_looks());
        match self.role(look) {
            Role::Proven => 0.0,
            _ if is_probed => chance.max(INERT_IF_LEFT_OVER),
            _ => chance,
        }
    }

    /// Among those that taps have told of. A level with one sort of obstacle tends to have more.
    fn share_of_inert_looks(&self) -> f32 {
        /// Looks that are taken to have cleared before the first, so that one obstacle says little.
        const HEAD_START: usize = 6;
        let inert =
            self.inert.keys().filter(|&&look| self.role(look) == Role::Obstacle && self.ignores_taps(look)).count();
        let proven = self.shown.values().filter(|&&role| role == Role::Proven).count();
        INERT.max(inert as f32 / (inert + proven + HEAD_START) as f32)
    }

    /// Whether a tap on `look` may yet show that it is an obstacle.
    pub fn is_worth_probing(&self, look: i32) -> bool {
        let is_open = match self.probes.get(&look) {
            Some(&probes) => probes < MOST_PROBES && self.chance_of_inert(look, false) > SELECTABLE,
            None => true,
        };
        is_open && self.role(look) != Role::Proven && !self.is_shown_obstacle(look)
    }

    pub fn cleared(&mut self, intent: &Intent, tiles: &Tiles) {
        self.is_last_resort = false;
        for look in looks_of(intent, tiles) {
            self.shown.insert(look, Role::Proven);
            self.fixed.remove(&look);
        }
    }

    pub fn refuse(&mut self, attempt: &Attempt, tiles: &Tiles, faults: Faults) {
        self.refusals.add(attempt, tiles, faults);
        self.routes.refused(attempt, faults.refused);
    }

    pub fn was_read_as_an_obstacle(&mut self, look: i32) {
        self.read_as_obstacles.insert(look);
        self.inert.insert(look, INERT_IF_READ_SO);
    }

    /// After a tap on `look`, it has the chance `inert` of taking none.
    pub fn tapped(&mut self, look: i32, inert: f32, is_probe: bool) {
        self.inert.insert(look, inert.clamp(INERT / 10.0, 1.0 - INERT));
        if is_probe {
            *self.probes.entry(look).or_default() += 1;
        }
    }

    /// Takes over what tiles have shown on an `earlier` reading of the board, whose looks `renamed` turns into ours.
    pub fn inherit(&mut self, earlier: &Self, renamed: impl Fn(i32) -> Option<i32>) {
        self.shown.extend(earlier.shown.iter().filter_map(|(&look, &role)| Some((renamed(look)?, role))));
        self.inert.extend(earlier.inert.iter().filter_map(|(&look, &chance)| Some((renamed(look)?, chance))));
    }

    pub fn fix(&mut self, look: i32) {
        self.fixed.insert(look);
    }

    /// Learns from a board that was `expected` and the one `shown`, after matches `beside` tiles of some looks.
    pub fn changed(&mut self, expected: &Board, shown: &Board, beside: &Census) {
        let (had, has) = (Census::of(expected), Census::of(shown));
        let role = if shown.occupied() < expected.occupied() { Role::Brittle } else { Role::Cover };
        // Two may have been matched by the game itself.
        for look in had.beyond(&has).odd_looks().filter(|&look| beside.count(look) > 0) {
            self.shown.entry(look).or_insert(role);
        }
        // What comes back was only covered, and a look of which every tile is back has never cleared.
        let (returned, dealt) = (has.beyond(&had), Census::of(&self.dealt));
        self.shown.retain(|&look, _| returned.count(look) == 0 || has.count(look) != dealt.count(look));
        self.shown.retain(|&look, role| *role == Role::Proven || has.count(look) <= had.count(look));
        self.fixed.retain(|&look| shown.cells().all(|cell| shown[cell] != look || expected[cell] == look));
        self.routes.saw(shown);
    }

    /// Returns whether there is a last resort that has not been tried since the last match.
    pub fn resort_to_guess(&mut self) -> bool {
        self.dealt.cells().any(|cell| self.dealt[cell] == WALL) && !std::mem::replace(&mut self.is_last_resort, true)
    }

    /// Drops all that failures and losses have suggested, and keeps what successes proved. Returns whether there was any.
    pub fn forget(&mut self) -> bool {
        let chances = self.inert.keys().chain(&self.fixed).map(|&look| (look, self.chance_of_obstacle(look)));
        let likely = chances.filter(|&(_, chance)| chance > 0.0);
        self.forgotten_obstacles = likely.map(|(look, chance)| (look, chance.min(SURELY_INERT))).collect();
        let roles = self.shown.len();
        self.shown.retain(|_, role| matches!(role, Role::Proven | Role::Scenery));
        let had_any = self.routes.forget() || self.shown.len() < roles || self.refusals.any() || !self.fixed.is_empty();
        self.refusals.forget();
        self.inert.retain(|_, chance| *chance < INERT);
        self.probes.clear();
        self.fixed.clear();
        had_any
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Cell, Move};

    const REFUSED: Faults = Faults { lost: 0.0, refused: 0.9, ignored: 0.0 };

    fn pair(tiles: &Tiles, first: usize) -> Attempt {
        let step = Move::Link(Cell::new(0, first), Cell::new(0, first + 1));
        Attempt { doubt: PLAIN_REFUSAL, ..Attempt::of(tiles.intent(step, &Rules::default()).unwrap()) }
    }

    #[test]
    fn refusals_make_an_obstacle_until_one_of_its_kind_clears() {
        let board = Board::from_rows(&[[1, 1, 1, 1, 2, 2]]);
        let (tiles, mut traits) = (Tiles::new(&board), Traits::new(&board));
        traits.refuse(&pair(&tiles, 0), &tiles, REFUSED);
        assert!(
            traits.role(1) == Role::Doubted && traits.rules_out(&pair(&tiles, 0).intent, &tiles, &Rules::default())
        );
        traits.refuse(&pair(&tiles, 1), &tiles, Faults { refused: 0.0, ignored: 0.9, ..REFUSED });
        assert_eq!(traits.role(1), Role::Obstacle);
        traits.cleared(&pair(&tiles, 2).intent, &tiles);
        assert_eq!(traits.role(1), Role::Proven);
    }

    #[test]
    fn a_tile_of_a_kind_that_clears_or_a_hidden_one_is_no_obstacle() {
        let board = Board::from_rows(&[[1, 1, 8, 8, 9, 9, 9, 1, 1]]);
        let (tiles, mut traits) = (Tiles::new(&board), Traits::new(&board));
        traits.cleared(&pair(&tiles, 0).intent, &tiles);
        traits.changed(&Board::from_rows(&[[8, 8]]), &Board::from_rows(&[[1, 8]]), &[8].into_iter().collect());
        let may_be_cleared = |row: &[i32]| traits.may_be_cleared(&Board::from_rows(&[row]));
        assert_eq!([&[9, 9, 9][..], &[9, 1], &[8], &[1]].map(may_be_cleared), [true, false, false, true]);
        traits.fix(9);
        assert_eq!([[9, 9, 1], [9, 1, 1]].map(|row| traits.may_be_cleared(&Board::from_rows(&[row]))), [true, false]);
    }

    #[test]
    fn what_looks_like_an_obstacle_and_is_refused_is_one_even_if_it_lights_up() {
        let (board, left) = (Board::from_rows(&[[1, 1, 8, 8, 8, 8]]), Board::from_rows(&[[8; 4]]));
        let (tiles, mut traits) = (Tiles::new(&board), Traits::new(&board));
        traits.was_read_as_an_obstacle(8);
        traits.cleared(&pair(&tiles, 0).intent, &tiles);
        traits.tapped(8, 0.0, true);
        assert_eq!(traits.chance_of_being_cleared(&left), 0.0);
        [2, 3].into_iter().for_each(|first| traits.refuse(&pair(&tiles, first), &tiles, REFUSED));
        assert_eq!(traits.chance_of_being_cleared(&left), 1.0);
    }

    #[test]
    fn an_obstacle_that_is_tried_again_keeps_its_evidence_until_taps_speak_against_it() {
        let (board, left) = (Board::from_rows(&[[1, 1, 8, 8, 8, 8]]), Board::from_rows(&[[8; 4]]));
        let (tiles, mut traits) = (Tiles::new(&board), Traits::new(&board));
        traits.cleared(&pair(&tiles, 0).intent, &tiles);
        traits.tapped(8, 0.99, true);
        traits.forget();
        assert!(traits.role(8) == Role::Untried && traits.chance_of_being_cleared(&left) > 0.9);
        traits.tapped(8, 0.0, true);
        assert!(traits.chance_of_being_cleared(&left) < 0.6);
    }

    #[test]
    fn tiles_that_were_refused_or_never_tried_are_no_proof_of_a_win() {
        let (board, left) = (Board::from_rows(&[[1, 1, 8, 8, 8, 8]]), Board::from_rows(&[[8; 4]]));
        let (tiles, mut traits) = (Tiles::new(&board), Traits::new(&board));
        traits.cleared(&pair(&tiles, 0).intent, &tiles);
        assert!(traits.may_be_cleared(&left) && traits.chance_of_being_cleared(&left) == 0.0);
        [2, 3].into_iter().for_each(|first| traits.refuse(&pair(&tiles, first), &tiles, REFUSED));
        assert!(
            traits.role(8) == Role::Obstacle
                && traits.chance_of_being_cleared(&left) == 0.0
                && traits.is_worth_probing(8)
        );
        traits.tapped(8, 0.95, true);
        assert!(traits.chance_of_being_cleared(&left) == 1.0 && !traits.is_worth_probing(8));
    }
}
