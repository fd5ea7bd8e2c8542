//! Holds the marks on the tiles against the selection that a story begins and ends with.

use std::time::Duration;

use super::stories::{Fate, Story, cost_of};
use crate::bot::belief::{Belief, Purpose, Tap};
use crate::bot::millis;
use crate::bot::view::View;
use crate::game::{Board, Cell, EMPTY};
use crate::vision::{Mark, Sighting};

/// How long a mark takes to be drawn.
pub const MARK_DELAY: Duration = millis(40);
// The chance that a tile's mark changes though its selection does not.
/// For one that shows no change, and at the least for the tile tapped last.
const FALSE_MARK: f32 = 0.12;
/// For any other that has been seen plain.
const FALSE_NEW_MARK: f32 = 0.03;
/// For one that was never seen plain, as under ice or a badge.
const OWN_MARK: f32 = 0.45;
/// For what may be an obstacle: a pointer lights it as it does a tile, and only a second tap tells them apart.
const HOVERS: f32 = 0.5;
/// The most that a mark says of a tile whose match may still be showing.
const WHILE_ANIMATING: f32 = 0.5;
/// The chance that what a tile leaves behind, an effect or bold wallpaper, cannot be made out.
const LEFT_BEHIND: f32 = 0.25;

/// When a story has a tile selected.
#[derive(Clone, Copy)]
enum Selected {
    Throughout,
    OnlyAtTheEnd,
    OnlyAtTheStart,
    /// Though it was tapped: the tap was lost.
    InVain,
    Never,
}

#[derive(Clone, Copy)]
pub struct Marks<'a> {
    pub belief: &'a Belief,
    pub view: &'a View,
    /// The chance that the game is seen to mark a selected tile.
    pub shows: f32,
    /// The chance that it marks a tile whose tap was lost.
    pub stains: f32,
    /// The chance that it lights the tile tapped last, selected or not.
    pub hovers: f32,
}

impl Marks<'_> {
    /// How unlikely the marks are if `story` has `left` these looks. It is counted against tiles that were never
    /// selected, so that stories which name different cells can be compared.
    pub fn cost(&self, story: &Story, left: &Board, is_animating: bool) -> f32 {
        if self.belief.taps().last().is_some_and(|tap| !self.could_show(tap) && !self.has_shown_early(tap)) {
            return self.cost_among_taps(story);
        }
        let mut cells: Vec<Cell> = self.belief.touched().chain(story.selected).chain(story.first_selected).collect();
        cells.sort();
        cells.dedup();
        cells.retain(|&cell| self.view.at(cell).is_lit() || self.view.at(cell).kind().is_some());
        let (mut cost, mut marks) = (0.0, *self);
        for cell in cells {
            let selected = match (story.first_selected == Some(cell), story.selected == Some(cell)) {
                (true, true) => Selected::Throughout,
                (false, true) => Selected::OnlyAtTheEnd,
                (true, false) => Selected::OnlyAtTheStart,
                (false, false) if self.was_last_tap_lost(story, cell) => Selected::InVain,
                (false, false) => Selected::Never,
            };
            cost += marks.cost_at(cell, selected, left[cell] == EMPTY, is_animating);
            // A game that stains one tile stains the next.
            if matches!(selected, Selected::InVain) && self.view.at(cell).mark == Mark::Appeared {
                marks.stains = marks.stains.max(self.shows);
            }
        }
        cost
    }

    fn could_show(&self, tap: &Tap) -> bool {
        self.view.taken.start >= tap.at + MARK_DELAY
    }

    /// A capture may take its picture well after it began. A new mark that no other tap explains tells that it did.
    fn has_shown_early(&self, tap: &Tap) -> bool {
        let taps_on_its_cell = self.belief.taps().iter().filter(|other| other.cell == tap.cell).count();
        tap.at < self.view.taken.end && taps_on_its_cell == 1 && self.view.at(tap.cell).mark == Mark::Appeared
    }

    /// A frame taken among the taps cannot tell how many of them it shows. But if the last that it must show began a
    /// move, that tile is lit only if the tap counted.
    fn cost_among_taps(&self, story: &Story) -> f32 {
        let taps = self.belief.taps();
        let Some(index) = taps.iter().rposition(|tap| self.could_show(tap)) else { return 0.0 };
        let (tap, seen) = (&taps[index], self.view.at(taps[index].cell));
        let has_lit_up = seen.mark == Mark::Appeared && seen.kind().is_some();
        if matches!(tap.purpose, Purpose::Select(_)) && story.fates[index] == Fate::Landed && has_lit_up {
            cost_of(self.shows / self.stains.max(self.hovers).max(FALSE_NEW_MARK))
        } else {
            0.0
        }
    }

    fn cost_at(&self, cell: Cell, selected: Selected, is_gone: bool, is_animating: bool) -> f32 {
        use Selected::*;
        let seen = self.view.at(cell);
        let by_chance = self.chance_of_false_mark(cell, seen);
        let is_there = |chance: f32| cost_of(chance / by_chance);
        let is_lacking = |chance: f32| cost_of((1.0 - chance) / (1.0 - by_chance));
        let is_pointed_at = self.belief.pointer() == Some(cell);
        let was_pointed_at = !is_pointed_at && self.belief.in_vain().last().is_some_and(|tap| tap.cell == cell);
        let while_animating = self.shows.min(WHILE_ANIMATING);
        match (selected, seen.mark) {
            (Throughout | OnlyAtTheEnd, Mark::Appeared) | (OnlyAtTheEnd, Mark::Altered) => is_there(self.shows),
            (OnlyAtTheEnd, _) | (Throughout, Mark::Vanished) => is_lacking(self.shows),
            (Throughout, _) => 0.0,
            (InVain, Mark::Appeared) if !is_animating => is_there(self.stains.max(by_chance)),
            (InVain, Mark::Unchanged) if !seen.is_lit() && !is_animating => is_lacking(self.stains.max(by_chance)),
            (_, Mark::Appeared | Mark::Altered) if is_animating => is_there(while_animating),
            _ if is_animating && !seen.is_lit() => is_lacking(while_animating),
            _ if is_gone && seen.looks_changed && seen.kind().is_none() => is_there(LEFT_BEHIND),
            // A pointer takes its mark along.
            (OnlyAtTheStart, Mark::Vanished) if was_pointed_at => 0.0,
            (OnlyAtTheStart, Mark::Vanished) => is_there(self.shows),
            // Only a pointer or a stain keeps a mark on a tile that was plain before it was selected.
            (OnlyAtTheStart, Mark::Unchanged) if seen.looks_changed && !is_pointed_at && !is_animating => {
                is_lacking(1.0 - self.stains)
            }
            (OnlyAtTheStart, Mark::Unchanged) if seen.is_lit() && !is_animating => is_lacking(self.shows),
            (OnlyAtTheStart | InVain | Never, _) => 0.0,
        }
    }

    fn was_last_tap_lost(&self, story: &Story, cell: Cell) -> bool {
        let last = self.belief.taps().iter().rposition(|tap| tap.cell == cell);
        last.is_some_and(|tap| story.fates[tap] == Fate::Lost)
    }

    fn chance_of_false_mark(&self, cell: Cell, seen: Sighting) -> f32 {
        let is_probed = self.belief.taps().last().is_some_and(|tap| tap.cell == cell && tap.purpose == Purpose::Probe);
        if is_probed && seen.mark == Mark::Appeared {
            HOVERS
        } else if !seen.looks_changed {
            if seen.is_lit() { OWN_MARK } else { FALSE_MARK }
        } else if self.belief.pointer() == Some(cell) {
            self.hovers.max(FALSE_MARK)
        } else {
            FALSE_NEW_MARK
        }
    }
}
