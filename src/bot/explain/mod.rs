//! The one procedure that decides what a frame means. It lists what may have happened since the last confirmed
//! board, predicts the picture for each story, and weighs them. A new mechanic is a new candidate here.

mod fit;
mod marks;
mod stories;
#[cfg(test)]
mod tests;
mod weigh;

use std::time::Duration;

pub use self::marks::MARK_DELAY;
pub use self::stories::Odds;
use self::stories::{Stage, Stories, Story};
use self::weigh::{Ranking, Weighed};
use super::belief::{Belief, Settlement};
use super::learn::Role;
use super::millis;
use super::tiles::{Intent, Slide, census, loose_ends};
use super::view::{Mark, View};
use crate::game::{Board, Cell, Matching};
use crate::vision::Label;

/// No match takes longer to show.
const LONGEST_ANIMATION: Duration = millis(3000);
/// How long a mismatch may be shown.
const LONGEST_MISMATCH: Duration = millis(1200);
/// How much of its chance a frame must leave to the story that all went well.
const BORNE_OUT: f32 = 0.65;
/// The lateness below which a match that does not show holds further taps back.
const OVERDUE: f32 = 0.02;
/// How many tiles may come back before the board is another one: a banner over a failed move can pass for its success.
pub const RETURNING_TILES: usize = 6;

#[derive(Debug)]
pub struct Explanation {
    pub verdict: Verdict,
    /// How many of the first taps the frame shows over.
    pub over: usize,
    /// Cells that do not show what they should.
    pub unclear: Vec<Cell>,
}

#[derive(Debug)]
pub enum Verdict {
    /// The board is out of sight.
    Covered,
    /// The taps that are over did as they were meant to, and nothing speaks against the others.
    OnTrack,
    /// A later frame must tell.
    Unsettled,
    Settled(Box<Settlement>),
}

pub fn explain(belief: &Belief, view: &View, odds: &Odds) -> Explanation {
    if view.plain_count() > belief.tiles().count() + RETURNING_TILES {
        return Explanation { verdict: Verdict::Covered, over: 0, unclear: Vec::new() };
    }
    let all = &Stories::new(belief, view, odds);
    let ranking = &Ranking::new(all, belief, view, odds);
    let best = ranking.best();
    log::trace!("{view}{:.2} for {:?}, {} shown", best.chance, best.story.fates, best.shown);
    let verdict = Inquiry { belief, view, odds, all, ranking, best, end: &all.stages[best.story.stage] }.verdict();
    let over = best.last_shown().map_or(0, |(tap, _)| tap + 1);
    Explanation { verdict, over, unclear: [&best.fit.wrong[..], &best.fit.hidden].concat() }
}

/// Asks how far the best story can be believed.
struct Inquiry<'a> {
    belief: &'a Belief,
    view: &'a View,
    odds: &'a Odds<'a>,
    all: &'a Stories,
    ranking: &'a Ranking<'a>,
    best: &'a Weighed<'a>,
    /// Where the best story ends.
    end: &'a Stage,
}

impl Inquiry<'_> {
    fn verdict(&self) -> Verdict {
        let Self { belief, view, best, end, .. } = self;
        let fragile = self.fragile();
        let shown = fit::shown(view, &end.looks, self.odds.rules.matching == Matching::Link, &fragile);
        let has_changed = best.is_over() && shown.as_ref().is_some_and(|board| self.differs_steadily(board));
        if (!has_changed || view.veiled) && self.is_covered() {
            return Verdict::Covered;
        }
        // One or two tiles in the wrong place may be flying by.
        let stays_wrong = |&cell: &Cell| view.at(cell).steady || !belief.is_foreseen();
        let is_contradicted = has_changed || best.fit.wrong.len() > 2 || best.fit.wrong.iter().any(stays_wrong);
        if !is_contradicted && self.is_on_track() && !self.awaits_mark() {
            return Verdict::OnTrack;
        }
        let age = belief.taps().last().map_or(Some(Duration::MAX), |tap| view.taken.start.checked_sub(tap.at));
        match shown.zip(age) {
            Some((board, age)) if self.is_quiet(age) && self.is_final(&board, age, is_contradicted) => {
                Verdict::Settled(Box::new(self.settlement(board, fragile)))
            }
            _ => Verdict::Unsettled,
        }
    }

    /// The looks beside the latest matches that have never cleared, and so may break or turn over.
    fn fragile(&self) -> Vec<i32> {
        let Self { belief, all, .. } = self;
        let steps = self.best.story.matches().filter_map(|(_, stage)| all.stages[stage].from.as_ref());
        let beside = steps.flat_map(|(before, intent)| all.stages[*before].tiles.looks_beside(intent));
        let shaken = belief.shaken().iter().map(|&tile| belief.tiles().look(tile));
        beside.chain(shaken).filter(|&look| self.odds.traits.role(look) != Role::Proven).collect()
    }

    fn differs_steadily(&self, board: &Board) -> bool {
        let looks = &self.end.looks;
        board != looks && board.cells().all(|cell| board[cell] == looks[cell] || self.view.at(cell).steady)
    }

    fn is_covered(&self) -> bool {
        let (view, count, hidden) = (self.view, self.end.looks.tile_count(), self.best.fit.hidden.len());
        let missing = hidden.min(count.saturating_sub(view.tile_count()));
        // A dialog dims what it does not hide.
        missing > 2.max(count / 3)
            || (view.plain_count() == 0 && count > 4)
            || (view.veiled && (view.overlaid || hidden > 2))
    }

    fn is_on_track(&self) -> bool {
        let Self { belief, view, best, .. } = self;
        let is_as_meant = |story: &Story| story.as_meant == belief.taps().len();
        // The risk of taps that the frame cannot show was taken when they were sent.
        let is_borne_out = self.ranking.chance(|it| is_as_meant(it.story)) > BORNE_OUT * self.all.chance(is_as_meant);
        let is_overdue = |(tap, _): (usize, usize)| {
            let age = view.taken.start.saturating_sub(belief.taps()[tap].at);
            age > LONGEST_ANIMATION || (best.fit.is_behind && self.odds.pace.lateness(age) < OVERDUE)
        };
        belief.is_foreseen()
            && is_as_meant(best.story)
            && is_borne_out
            && !self.has_lost_a_pair()
            && !best.story.matches().nth(best.shown).is_some_and(is_overdue)
    }

    /// Whether the game seems to have made a move of its own among the bot's.
    fn has_lost_a_pair(&self) -> bool {
        let looks = &self.all.stages[self.best.last_shown().map_or(0, |(_, stage)| stage)].looks;
        let is_gone = |&&cell: &&Cell| self.view.at(cell).steady && self.view.at(cell).label == Label::Bare;
        let gone: Vec<i32> = self.best.fit.hidden.iter().filter(is_gone).map(|&cell| looks[cell]).collect();
        !self.belief.taps().is_empty() && matches!(gone[..], [first, second] if first == second)
    }

    /// Whether there is a selection to be weighed.
    fn awaits_mark(&self) -> bool {
        let Self { belief, view, .. } = self;
        match belief.taps().last() {
            Some(tap) => tap.completes().is_none() && (tap.watched || view.taken.start > tap.at + LONGEST_MISMATCH),
            None => belief.touched().any(|cell| view.at(cell).steady && view.at(cell).mark != Mark::Unchanged),
        }
    }

    /// Whether the game has had time to answer the last tap, which is `age` old.
    fn is_quiet(&self, age: Duration) -> bool {
        let Self { belief, view, end, .. } = self;
        let is_lit = |&cell: &Cell| {
            let is_news = view.at(cell).mark != Mark::Unchanged || belief.selection().likeliest() == Some(cell);
            view.at(cell).has_stirred && is_news && belief.touched().any(|touched| touched == cell)
        };
        let shows_mismatch = end.looks.tiles().filter(is_lit).count() > 1;
        // To make the last move again too soon would be to tap whatever announces the win.
        let may_have_won = end.tiles.count() == 2 && self.best.story.matches().count() < belief.moves().count();
        let is_answering = age < LONGEST_MISMATCH && (shows_mismatch || may_have_won);
        age > LONGEST_ANIMATION || (self.ranking.chance(|it| it.is_over()) > 0.9 && !is_answering)
    }

    /// Whether the tiles will stay as `board` has them.
    fn is_final(&self, board: &Board, age: Duration, is_contradicted: bool) -> bool {
        let Self { belief, view, end, .. } = self;
        let made = self.made();
        if *board == end.looks && (belief.is_foreseen() || made.is_empty()) {
            return !is_contradicted;
        }
        let may_be_leaving = self.best.story.matches().any(|(_, stage)| self.all.may_be_leaving(stage, view));
        let has_rested = self.odds.pace.lateness(age) < if may_be_leaving { OVERDUE } else { 0.5 };
        if view.is_steady() || self.differs_steadily(board) {
            return has_rested && belief.taps().last().is_none_or(|tap| view.previous >= tap.at);
        }
        // Tiles that have yet to slide look like no gravity at all, but tiles that have slid need no second look.
        let gone: Vec<_> = made.into_iter().flat_map(|(_, intent)| intent.tiles).collect();
        let has_slid = *board != belief.tiles().without(&gone, Slide::default()).appearance();
        let adds_up = census(board) == census(&end.looks) && loose_ends(board) == loose_ends(&end.looks);
        has_rested && !belief.is_foreseen() && has_slid && adds_up
    }

    fn made(&self) -> Vec<(usize, Intent)> {
        self.best
            .story
            .matches()
            .filter_map(|(tap, stage)| Some((tap, self.all.stages[stage].from.clone()?.1)))
            .collect()
    }

    fn settlement(&self, board: Board, fragile: Vec<i32>) -> Settlement {
        let peers = self.ranking.given_board();
        Settlement {
            made: self.made(),
            as_meant: self.best.story.as_meant,
            tiles: self.end.tiles.clone(),
            selection: peers.selection(&board),
            changed: (board != self.end.looks).then_some(board),
            faults: (0..self.belief.taps().len()).map(|tap| peers.faults(tap)).collect(),
            mismatches: peers.mismatches(self.odds.mismatches),
            fragile,
        }
    }
}
