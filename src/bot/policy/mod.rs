//! Chooses the next tap and its time. One move a look is the floor; more are sent ahead while predictions come true.

mod plan;
mod safety;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::plan::{Brief, Plan};
use super::belief::{Attempt, Belief, Purpose, Tap};
use super::event::Cause;
use super::learn::{Evidence, Experience, Knowledge, MISMATCHES, Role};
use super::millis;
use super::tiles::{Intent, Slide, Tiles};
use super::view::{FEW_CELLS, View};
use crate::game::{Cell, Gravity, Mismatch, Move, Rules};
use crate::vision::Label;

/// How long a game is given to announce its win before what may be obstacles is tapped.
pub const WIN_WAIT: Duration = millis(1200);
/// The most moves that no frame has confirmed.
const WINDOW: usize = 5;
/// How many of the best moves are examined for one that is safe.
const CANDIDATES: usize = 8;
/// From this many tiles on, kinds that have never cleared go first: an obstacle is best found out before the end.
const ENDGAME: usize = 20;
/// The chance of a refusal by a route that has never worked, and the chance above which a move is watched.
const UNPROVEN_ROUTE: f32 = 0.3;
const DOUBTFUL: f32 = 0.15;
/// After the first, each failure in a row adds a pause: a game may lock for long after a mismatch.
const BACK_OFF: Duration = millis(400);

#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// Its time is when it should arrive.
    Tap(Tap),
    Look,
    Blocked(Cause),
}

pub struct Situation<'a> {
    pub belief: &'a Belief,
    pub plan: &'a Plan,
    pub view: &'a View,
    pub unclear: &'a [Cell],
    pub experience: &'a Experience,
    pub game: &'a Knowledge<'a>,
    pub last_tap: Option<Duration>,
}

impl Situation<'_> {
    pub fn next(&self) -> Next {
        let hoped = self.belief.hoped(Slide::of(&self.plan.rules));
        let (tiles, selected) = (hoped.tiles(), hoped.selection().likeliest());
        match self.belief.taps().last() {
            Some(tap) if tap.watched => return Next::Look,
            Some(Tap { purpose: Purpose::Select(attempt), .. }) => return self.tap_for(attempt.clone(), &hoped),
            Some(_) if !self.may_run_ahead(tiles) => return Next::Look,
            _ => {}
        }
        let may_be_won = self.experience.traits.may_be_cleared(&tiles.appearance());
        if may_be_won && hoped.last_match().is_some_and(|at| self.view.taken.start < at + WIN_WAIT) {
            return Next::Look;
        }

        let open = self.open_moves(tiles);
        let Experience { traits, misses, failures, .. } = self.experience;
        let selected_tile = selected.and_then(|cell| tiles.at(cell));
        let is_safe = |attempt: &&Attempt| self.is_safe(attempt, tiles, selected);
        let finishing =
            open.iter().find(|it| selected_tile.is_some_and(|tile| it.intent.tiles.contains(&tile))).filter(is_safe);
        let is_best = |attempt: &Attempt| open.iter().take(CANDIDATES).find(is_safe).is_none_or(|best| best == attempt);
        if let Some(attempt) = finishing.filter(|it| traits.refused(&it.intent) < 2.0 * DOUBTFUL || is_best(it)) {
            return self.tap_for(attempt.clone(), &hoped);
        }
        // A twin of the selected tile could make a pair that was not planned, or one that was refused.
        let is_unlike = |it: &&Attempt| {
            selected_tile.is_none_or(|tile| it.intent.tiles.iter().all(|&own| tiles.look(own) != tiles.look(tile)))
        };
        let other = open.iter().filter(is_unlike).take(CANDIDATES).find(is_safe);
        // The next move may do away with the selection too, and some games never deselect: failures try both in turn.
        let would_miss = selected.is_some_and(|cell| misses.contains_key(&cell)) && failures % 2 == 0;
        let moves_on =
            if *failures < 2 { other.is_some() && self.game.mismatch() == Some(Mismatch::Moves) } else { would_miss };
        if let Some(cell) = selected.filter(|_| !moves_on) {
            let watched = other.is_none() || *failures > 1 || self.belief.selection().is_doubtful();
            return Next::Tap(Tap { watched, ..Tap::new(cell, self.earliest(), Purpose::Deselect) });
        }
        let first_planned = self.first_planned(tiles);
        match other.or(finishing).or_else(|| open.iter().find(|it| Some(&it.intent) == first_planned).filter(is_safe)) {
            Some(attempt) => self.tap_for(attempt.clone(), &hoped),
            None if !self.belief.taps().is_empty() => Next::Look,
            None => Next::Blocked(if self.unclear.is_empty() { Cause::DeadEnd } else { Cause::Unreadable }),
        }
    }

    fn first_planned(&self, tiles: &Tiles) -> Option<&Intent> {
        self.plan.intents.iter().find(|intent| tiles.step(intent).is_some())
    }

    fn may_run_ahead(&self, tiles: &Tiles) -> bool {
        let Experience { streak, plays_itself, .. } = *self.experience;
        // Few enough that two lost taps among them are rare: `harmless` allows for one.
        let window = WINDOW.min(2 + streak).min((0.7 / self.game.pace.failure_rate()) as usize);
        // The last move may bring a dialog, behind which no earlier one could be confirmed.
        let window = match tiles.count() {
            ..=4 if plays_itself => 1,
            ..=2 => window.min(3),
            _ if plays_itself => window.min(3),
            _ => window,
        };
        let lasting = self.unclear.iter().filter(|&&cell| self.view.at(cell).steady);
        self.belief.moves().count() < window
            && (self.plan.rules.gravity == Gravity::None || lasting.count() <= FEW_CELLS)
            && !self.plan.is_worth_improving(tiles)
            && !self.experience.traits.may_be_cleared(&tiles.appearance())
    }

    /// The planned moves that are legal now and not ruled out, the best first.
    fn open_moves(&self, tiles: &Tiles) -> Vec<Attempt> {
        let Experience { traits, sliding, .. } = self.experience;
        let (board, rules) = (tiles.board(), &self.plan.rules);
        let is_legal =
            |intent: &&Intent| tiles.step(intent).is_some_and(|step| !rules.removed_by(&board, step).is_empty());
        let open = self
            .plan
            .intents
            .iter()
            .filter(is_legal)
            .filter(|it| tiles.allows(it, rules) && !traits.rules_out(it, tiles));
        let mut open: Vec<Attempt> = open.map(|intent| self.attempt(intent, tiles)).collect();
        let is_exploring = !sliding.is_known() && sliding.is_reliable();
        open.sort_by_cached_key(|attempt| {
            let (intent, is_doubtful) = (&attempt.intent, attempt.doubt > DOUBTFUL);
            let is_untried = tiles.count() <= ENDGAME && traits.role(tiles.look(intent.tiles[0])) == Role::Untried;
            // What the plan rests on is best found out while there is time to plan otherwise.
            let teaches =
                is_doubtful || is_untried || tiles.looks_beside(intent).iter().any(|&look| traits.yields(look));
            let comes_later = traits.refused(intent) > DOUBTFUL || (is_doubtful && !self.game.has_matched);
            // The plan begins with the move that tells most of gravity.
            let is_off_plan = is_exploring && Some(intent) != self.first_planned(tiles);
            (comes_later, is_off_plan, !teaches, self.ready_for(intent, tiles))
        });
        open
    }

    fn attempt(&self, intent: &Intent, tiles: &Tiles) -> Attempt {
        let (Experience { traits, sliding, .. }, rules) = (self.experience, &self.plan.rules);
        let outside = !tiles.allows(intent, &Rules { edge_paths: false, ..*rules });
        let through_holes =
            intent.is_link() && !traits.holes.is_empty() && !tiles.blocking(&traits.holes).allows(intent, rules);
        let risk = |used: bool, route: Evidence, unproven: f32| match route.verdict() {
            _ if !used => 0.0,
            Some(true) => route.contra * DOUBTFUL,
            _ => unproven + route.contra * UNPROVEN_ROUTE,
        };
        let doubt = traits.doubt(intent, tiles)
            + risk(outside, self.game.edge_paths(), UNPROVEN_ROUTE)
            + risk(through_holes, traits.holes_are_open, UNPROVEN_ROUTE / 3.0);
        let predictable =
            sliding.predicts(tiles, intent) && !tiles.looks_beside(intent).iter().any(|&look| traits.yields(look));
        Attempt { intent: intent.clone(), doubt: doubt.min(0.9), outside, through_holes, predictable }
    }

    /// Whether the cells of `attempt` are in plain view, the plan lets it come now, and a lost tap would do no harm.
    fn is_safe(&self, attempt: &Attempt, tiles: &Tiles, selected: Option<Cell>) -> bool {
        let (belief, intent) = (self.belief, &attempt.intent);
        let Some(step) = tiles.step(intent) else { return false };
        let seen_at = intent.tiles.iter().filter_map(|&tile| belief.tiles().cell_of(tile));
        let is_under_something = |cell: Cell| self.view.overlaid && self.view.at(cell).as_when_empty == Some(false);
        let is_clear = seen_at.chain(step.taps()).all(|cell| Some(cell) == selected || !self.is_hidden(cell))
            && !matches!(step, Move::Cross(cell) if is_under_something(cell));
        if !is_clear || !self.plan.can_lead(tiles, intent) {
            return false;
        }
        let intents: Vec<&Intent> = belief.moves().map(|(earlier, _)| &earlier.intent).chain([intent]).collect();
        let taps: Vec<Cell> = belief.taps().iter().map(|tap| tap.cell).chain(step.taps()).collect();
        let possible = self.game.mismatch_odds().into_iter().zip(MISMATCHES).filter(|&(odds, _)| odds > 0.05);
        let mismatches: Vec<Mismatch> = possible.map(|(_, rule)| rule).collect();
        let start = (belief.tiles(), belief.selection().likeliest());
        belief.taps().is_empty() || safety::harmless(start, &self.plan.rules, &mismatches, &intents, &taps)
    }

    /// A tile that only the bot's own last tap has made hard to read is not hidden.
    fn is_hidden(&self, cell: Cell) -> bool {
        let spot = self.view.at(cell);
        let is_hovered = self.belief.pointer() == Some(cell) && spot.steady && spot.label == Label::Unknown;
        self.unclear.contains(&cell) && !(is_hovered && self.unclear.len() <= FEW_CELLS && !self.view.overlaid)
    }

    /// When the slides are over that the cells or the path of `intent` depend on.
    fn ready_for(&self, intent: &Intent, tiles: &Tiles) -> Duration {
        let (rules, step) = (&self.plan.rules, tiles.step(intent));
        let (mut before, mut ready) = (self.belief.tiles().clone(), Duration::ZERO);
        for (earlier, at) in self.belief.moves() {
            if before.step(intent) != step || !before.allows(intent, rules) {
                ready = at + self.game.pace.slide_time();
            }
            before = before.without(&earlier.intent.tiles, Slide::of(rules));
        }
        ready
    }

    fn earliest(&self) -> Duration {
        let pause =
            BACK_OFF * self.experience.failures.saturating_sub(1).min(3) * u32::from(self.belief.taps().is_empty());
        let least_gap = self.game.settings.min_gap;
        let least_gap = if least_gap.is_zero() { least_gap } else { least_gap + self.game.tap_time };
        self.last_tap.map_or(Duration::ZERO, |at| at + pause.max(least_gap))
    }

    /// The first tap of `attempt`, or its last if the other tile is selected.
    fn tap_for(&self, attempt: Attempt, hoped: &Belief) -> Next {
        let (tiles, pace) = (hoped.tiles(), &self.game.pace);
        let selected = hoped.selection().likeliest();
        let mut cells = tiles.step(&attempt.intent).map(Move::taps).unwrap_or_default();
        cells.retain(|&cell| Some(cell) != selected);
        // A tile that may be selected after all goes last: its twin does no harm either way.
        cells.sort_by_key(|&cell| hoped.selection().chances().iter().any(|&(maybe, _)| maybe == Some(cell)));
        let Some(&cell) = cells.first().filter(|&&cell| !self.is_hidden(cell)) else { return Next::Look };
        // Until something has matched, it matters what a single tap does.
        let is_careful =
            self.belief.selection().is_doubtful() || self.experience.failures > u32::from(self.game.has_matched);
        let (begun, is_last) = (self.belief.taps().last().filter(|tap| tap.completes().is_none()), cells.len() == 1);
        let may_try =
            begun.is_none() && attempt.doubt <= DOUBTFUL / 5.0 && attempt.predictable && self.experience.streak > 0;
        let gap = if may_try { pace.gap_to_try(tiles.count() / 2, self.game.tap_time) } else { pace.gap() };
        let gap = match begun.zip(hoped.last_match()) {
            // After a risky first tap, one that is likely to count shows what became of it.
            Some((first, matched)) if !pace.is_risky(first.at.saturating_sub(matched)) => Duration::ZERO,
            Some(_) => pace.gap(),
            None => gap,
        };
        let after_match = |gap: Duration| hoped.last_match().map_or(Duration::ZERO, |at| at + gap);
        let at = self.earliest().max(after_match(gap)).max(self.ready_for(&attempt.intent, tiles));

        let started = begun.map_or(at.max(self.view.taken.end), |tap| tap.at);
        let is_risky = hoped.last_match().is_some_and(|matched| pace.is_risky(started.saturating_sub(matched)));
        let clears_first = selected.is_some() && !is_last && self.game.mismatch() != Some(Mismatch::Moves);
        let watched =
            is_careful || clears_first || (is_last && (is_risky || attempt.doubt > DOUBTFUL || !attempt.predictable));
        let untried = tiles.at(cell).is_some_and(|tile| self.experience.traits.role(tiles.look(tile)) != Role::Proven);
        let purpose = if is_last { Purpose::Match(attempt) } else { Purpose::Select(attempt) };
        Next::Tap(Tap { watched, untried, ..Tap::new(cell, at, purpose) })
    }
}
