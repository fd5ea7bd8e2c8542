//! The way out when moves keep failing, and the selection is most likely not as believed.

use super::options::Options;
use super::timing::Timing;
use super::{Next, Situation};
use crate::bot::belief::{Belief, Purpose, Selection, Tap};
use crate::bot::view::FEW_CELLS;
use crate::game::{Cell, Matching};
use crate::vision::Mark;

/// One failure is a lost tap. From so many in a row on, something else is amiss.
const KEEP_FAILING: u32 = 2;
/// From so many on, the marks themselves mislead: some games leave one on every tile that was ever selected.
const MARKS_MISLEAD: u32 = 6;
/// A mark that a tap did not remove may be a hint, so other moves get so many taps before it is tried again.
const TAPS_BETWEEN_TRIES: usize = 3;
/// One tile, its twin and the first again make a match, whichever tile was selected before, unless the game keeps that.
const TAPS_THAT_MUST_MATCH: usize = 3;

pub struct Recovery<'a> {
    pub situation: &'a Situation<'a>,
    pub options: &'a Options<'a>,
    /// The belief after the taps under way.
    pub hoped: &'a Belief,
}

impl Recovery<'_> {
    /// `None` if play can go on as planned.
    pub fn next(&self) -> Option<Next> {
        self.move_whatever_marks_show()
            .or_else(|| self.match_what_stays_selected())
            .or_else(|| self.tap_a_lasting_mark())
            .or_else(|| self.move_where_no_mark_shows())
    }

    /// Whole moves take turns with the tries to deselect.
    fn move_whatever_marks_show(&self) -> Option<Next> {
        let Situation { belief, experience, .. } = *self.situation;
        if experience.failures < MARKS_MISLEAD {
            return None;
        }
        let tries = belief.in_vain().iter().rev().take_while(|tap| tap.purpose == Purpose::Deselect).count();
        if tries < TAPS_BETWEEN_TRIES {
            return self.go_on_with_the_move();
        }
        let attempt = self.options.best().filter(|it| it.intent.is_link())?;
        let first = *self.hoped.tiles().step(&attempt.intent)?.taps().first()?;
        Some(self.watched(first, Purpose::Select(attempt.clone())))
    }

    /// Some games let a tile go only by a match. Two taps on it that did nothing show that.
    fn match_what_stays_selected(&self) -> Option<Next> {
        let (belief, selected) = (self.situation.belief, self.hoped.selection().likeliest()?);
        let is_a_try = |tap: &Tap| tap.cell == selected && tap.purpose == Purpose::Deselect;
        let was_just_tried = belief.taps().is_empty() && belief.in_vain().last().is_some_and(is_a_try);
        if !was_just_tried || belief.in_vain().iter().filter(|tap| is_a_try(tap)).count() < 2 {
            return None;
        }
        Some(self.situation.tap_for(&self.options.finishing_anyhow()?, self.hoped))
    }

    /// A tile that stays marked may be selected, whatever is believed.
    fn tap_a_lasting_mark(&self) -> Option<Next> {
        let Situation { belief, view, plan, experience, .. } = *self.situation;
        let is_another_selected = matches!(belief.selection(), Selection::Tile(_));
        if experience.failures < KEEP_FAILING || plan.rules.matching != Matching::Link || is_another_selected {
            return None;
        }
        let is_marked = |&cell: &Cell| {
            let seen = view.at(cell);
            seen.looks_changed && seen.kind().is_some() && seen.is_still && seen.mark == Mark::Unchanged
        };
        let marked: Vec<Cell> = belief.tiles().appearance().tiles().filter(is_marked).collect();
        if marked.len() >= FEW_CELLS {
            return None;
        }
        let latest = || belief.in_vain().iter().rev().take(TAPS_BETWEEN_TRIES);
        let cell = marked.into_iter().find(|&cell| latest().all(|tap| tap.cell != cell))?;
        let tap = Tap::new(cell, Timing(self.situation).earliest(), Purpose::Deselect);
        (self.hoped.selection().likeliest() != Some(cell)).then_some(Next::Tap(Tap { is_watched: true, ..tap }))
    }

    fn move_where_no_mark_shows(&self) -> Option<Next> {
        let Situation { belief, view, experience, .. } = *self.situation;
        let is_evident = |cell: Cell| !belief.selection().is_doubtful() || view.at(cell).is_lit();
        if experience.failures < KEEP_FAILING || belief.selection().likeliest().is_some_and(is_evident) {
            return None;
        }
        self.go_on_with_the_move()
    }

    /// The two tiles of the latest move are tapped in turn, whatever each tap seems to do.
    fn go_on_with_the_move(&self) -> Option<Next> {
        let in_vain = self.situation.belief.in_vain();
        let last = in_vain.last()?;
        let attempt = self.options.open(&last.attempt()?.intent)?;
        let is_of_the_move = |tap: &&Tap| tap.attempt().is_some_and(|it| it.intent == attempt.intent);
        if in_vain.iter().rev().take_while(is_of_the_move).count() >= TAPS_THAT_MUST_MATCH {
            return None;
        }
        let twin = self.hoped.tiles().step(&attempt.intent)?.taps().into_iter().find(|&cell| cell != last.cell)?;
        Some(self.watched(twin, Purpose::Match(attempt.clone())))
    }

    fn watched(&self, cell: Cell, purpose: Purpose) -> Next {
        let tap = Tap::new(cell, Timing(self.situation).after_the_lock(), purpose);
        Next::Tap(Tap { is_watched: true, is_long: self.situation.game.way().is_long, ..tap })
    }
}
