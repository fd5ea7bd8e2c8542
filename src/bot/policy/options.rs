//! The planned moves that can be made next, and which of them are safe.

use std::cmp::Ordering;

use super::timing::Timing;
use super::{DOUBTFUL, Situation, safety};
use crate::bot::belief::Attempt;
use crate::bot::learn::{Experience, MISMATCHES, Role};
use crate::bot::tiles::{Intent, Tile, Tiles};
use crate::game::{Cell, Gravity, Mismatch, Move};

/// How many of the best moves are examined for one that is safe.
const CANDIDATES: usize = 8;
/// From this many tiles on, kinds that have never cleared go first: an obstacle is best found out before the end.
const ENDGAME: usize = 20;
/// No move is refused for certain.
const MOST_DOUBT: f32 = 0.9;
/// A mismatch rule with less chance than this is not guarded against.
const POSSIBLE: f32 = 0.05;

pub struct Options<'a> {
    situation: &'a Situation<'a>,
    /// As they will be if the taps under way work.
    tiles: &'a Tiles,
    selected: Option<Cell>,
    /// Legal now and not ruled out, the best first.
    open: Vec<Attempt>,
}

impl<'a> Options<'a> {
    pub fn new(situation: &'a Situation<'a>, tiles: &'a Tiles, selected: Option<Cell>) -> Self {
        let (board, rules) = (tiles.board(), &situation.plan.rules);
        // The first test is the quicker one, and fails for most of a plan.
        let is_open = |intent: &&Intent| {
            tiles.step(intent).is_some_and(|step| !rules.removed_by(&board, step).is_empty())
                && tiles.allows(intent, rules)
                && !situation.experience.traits.rules_out(intent, tiles, rules)
        };
        let mut options = Self { situation, tiles, selected, open: Vec::new() };
        let mut open: Vec<Attempt> =
            situation.plan.intents.iter().filter(is_open).map(|it| options.attempt(it)).collect();
        open.sort_by_cached_key(|attempt| options.rank(attempt));
        options.open = open;
        options
    }

    pub fn best(&self) -> Option<&Attempt> {
        self.safe().next()
    }

    /// The best first.
    pub fn safe(&self) -> impl Iterator<Item = &Attempt> {
        self.open
            .iter()
            .take(CANDIDATES)
            .filter(|it| self.is_safe(it))
            .chain(std::iter::once_with(|| self.first_planned()).flatten())
    }

    /// The move that the selected tile is part of.
    pub fn finishing(&self) -> Option<&Attempt> {
        let selected = self.selected_tile()?;
        self.open.iter().find(|it| it.intent.tiles.contains(&selected)).filter(|it| self.is_safe(it))
    }

    /// The planned move of the tile in `cell` if that is safe, and else its least refused one.
    pub fn any_move_with(&self, cell: Cell) -> Option<Attempt> {
        let Situation { plan, experience, .. } = *self.situation;
        let moves = plan.rules.moves(&self.tiles.board()).into_iter().filter(|step| step.taps().contains(&cell));
        let intents = moves.filter_map(|step| self.tiles.intent(step, &plan.rules));
        let allowed = intents.filter(|intent| !experience.traits.rules_out(intent, self.tiles, &plan.rules));
        let rank = |attempt: &Attempt| (self.open(&attempt.intent).is_none(), attempt.doubt);
        allowed
            .map(|intent| self.attempt(&intent))
            .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal))
    }

    /// The best move without a twin of the selected tile, which could make a pair that was not planned, or was refused.
    pub fn best_unlike_the_selected(&self) -> Option<&Attempt> {
        let look = self.selected_tile().map(|tile| self.tiles.look(tile));
        let is_unlike = |it: &&Attempt| it.intent.tiles.iter().all(|&tile| Some(self.tiles.look(tile)) != look);
        self.open.iter().filter(is_unlike).take(CANDIDATES).find(|it| self.is_safe(it))
    }

    /// The attempt at `intent`, if that is still safe.
    pub fn open(&self, intent: &Intent) -> Option<&Attempt> {
        self.open.iter().find(|it| it.intent == *intent).filter(|it| self.is_safe(it))
    }

    pub fn first_planned(&self) -> Option<&Attempt> {
        self.open(self.situation.plan.first_on(self.tiles)?)
    }

    fn selected_tile(&self) -> Option<Tile> {
        self.tiles.at(self.selected?)
    }

    /// Lower is better.
    fn rank(&self, attempt: &Attempt) -> impl Ord + use<> {
        let Situation { plan, game, experience: Experience { traits, sliding, .. }, .. } = *self.situation;
        let (tiles, intent, is_doubtful) = (self.tiles, &attempt.intent, attempt.doubt > DOUBTFUL);
        let is_put_off = traits.refusals.of_move(intent) > DOUBTFUL || (is_doubtful && !game.has_matched);
        // The plan begins with the move that tells most of gravity.
        let is_exploring = !sliding.is_known() && sliding.is_reliable();
        let is_off_plan = is_exploring && Some(intent) != plan.first_on(tiles);
        // What the plan rests on is best found out while there is time to plan otherwise.
        let is_untried = tiles.count() <= ENDGAME && traits.role(tiles.look(intent.tiles[0])) == Role::Untried;
        let teaches = is_doubtful || is_untried || self.changes_a_neighbour(intent);
        // A dialog is least likely to hide the outer tiles. If they go last, they show whether it is that of a loss.
        let is_order_free = tiles.count() <= ENDGAME && plan.rules.gravity == Gravity::None;
        let outwardness = if is_order_free { self.outwardness(intent) } else { 0 };
        (is_put_off, is_off_plan, !teaches, Timing(self.situation).at_rest_for(intent, tiles), outwardness)
    }

    /// How far the outermost tile of `intent` lies from the middle of the board, in half cells.
    fn outwardness(&self, intent: &Intent) -> usize {
        let board = self.tiles.board();
        let from_the_middle =
            |Cell { row, col }| (2 * row + 1).abs_diff(board.rows()).max((2 * col + 1).abs_diff(board.cols()));
        intent.tiles.iter().filter_map(|&tile| self.tiles.cell_of(tile)).map(from_the_middle).max().unwrap_or_default()
    }

    fn changes_a_neighbour(&self, intent: &Intent) -> bool {
        self.tiles
            .looks_beside(intent)
            .iter()
            .any(|&look| self.situation.experience.traits.changes_beside_a_match(look))
    }

    fn attempt(&self, intent: &Intent) -> Attempt {
        let Situation { plan, game, experience: Experience { traits, sliding, .. }, .. } = *self.situation;
        let (tiles, rules) = (self.tiles, &plan.rules);
        let route = traits.routes.of(intent, tiles, rules);
        let for_route = traits.routes.doubt(route, game.edge_paths());
        let for_looks = traits.doubt_of_looks(intent, tiles);
        Attempt {
            intent: intent.clone(),
            doubt: (for_route + for_looks + traits.refusals.doubt_of_move(intent)).min(MOST_DOUBT),
            blame_on_route: for_route / (for_route + for_looks),
            route,
            is_foreseen: sliding.foresees(tiles, intent) && !self.changes_a_neighbour(intent),
        }
    }

    fn is_safe(&self, attempt: &Attempt) -> bool {
        let intent = &attempt.intent;
        self.tiles.step(intent).is_some_and(|step| {
            self.is_in_plain_view(intent, step)
                && self.situation.plan.can_lead(self.tiles, intent)
                && self.survives_a_lost_tap(intent, step)
        })
    }

    /// Both where its tiles were last seen, and where it is to be tapped.
    fn is_in_plain_view(&self, intent: &Intent, step: Move) -> bool {
        let Situation { belief, view, unclear, .. } = *self.situation;
        let mut cells = intent.tiles.iter().filter_map(|&tile| belief.tiles().cell_of(tile)).chain(step.taps());
        let is_under_something = |cell: Cell| view.is_overlaid && view.at(cell).as_when_empty == Some(false);
        cells.all(|cell| Some(cell) == self.selected || !unclear.contains(&cell))
            && !matches!(step, Move::Cross(cell) if is_under_something(cell))
    }

    fn survives_a_lost_tap(&self, intent: &Intent, step: Move) -> bool {
        let Situation { belief, plan, game, .. } = *self.situation;
        if belief.taps().is_empty() {
            return true;
        }
        let intents: Vec<&Intent> = belief.moves().map(|(earlier, _)| &earlier.intent).chain([intent]).collect();
        let taps: Vec<Cell> = belief.taps().iter().map(|tap| tap.cell).chain(step.taps()).collect();
        let possible = game.mismatch_odds().into_iter().zip(MISMATCHES).filter(|&(odds, _)| odds > POSSIBLE);
        let mismatches: Vec<Mismatch> = possible.map(|(_, rule)| rule).collect();
        safety::harmless((belief.tiles(), belief.selection().likeliest()), &plan.rules, &mismatches, &intents, &taps)
    }
}
