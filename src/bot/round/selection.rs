//! Keeps track of which tile is selected.

use std::time::Duration;

use super::watch::BANNER_WAIT;
use super::{Attempt, Round, Status, Toggle};
use crate::bot::knowledge::Knowledge;
use crate::bot::millis;
use crate::bot::safety::losing;
use crate::bot::tiles::{Tile, Tiles};
use crate::game::{Cell, Mismatch};

/// Toggles without effect after which the tile, not the tap, is blamed.
const IDLE_TOGGLES: u32 = 3;
/// Until then, a tap without effect may just have come too soon after a match.
const LONGEST_LOCK: Duration = millis(1100);

impl Round {
    /// With no move under way: notes which tile is selected, and whether a toggle did its job.
    pub(super) fn follow_selection(&mut self, settled: bool, still: bool, knowledge: &mut Knowledge) -> Status {
        // A mark that comes back untapped is how its tile looks when it is not selected.
        let is_back = |tile: &mut Tile| self.tiles.cell_of(*tile).is_some_and(|cell| self.fit.marked.contains(&cell));
        self.decorated.extend(self.released.extract_if(.., is_back));
        let Some(Toggle { tile, selects, appearance }) = self.toggled else {
            // Where selections cannot be seen, what was inferred from the taps stands.
            let shown = self.selection_shown(self.selected.as_slice());
            // A spark from the last match can pass for a mark.
            let sparks_fly = !still && self.streak > 0 && self.seen.start < self.last_success + BANNER_WAIT;
            let shown = shown.filter(|&tile| !sparks_fly || self.selected == Some(tile));
            self.selected = self
                .responded
                .or(shown)
                .or(self.selected.filter(|tile| !knowledge.shows_selection || self.decorated.contains(tile)));
            return Status::Playing;
        };
        let shown = self.selection_shown(&[tile]);
        let changed = self.appearance(tile) != appearance;
        let worked = if selects { shown == Some(tile) } else { changed && shown != Some(tile) };
        if !worked && !settled {
            return Status::Unsettled;
        }
        knowledge.shows_selection |= worked && selects;
        self.responded = Some(tile).filter(|_| changed && selects);
        let unlocked = self.last_tap.is_some_and(|at| at > self.last_success + LONGEST_LOCK);
        self.idle_toggles =
            if worked || self.responded.is_some() { 0 } else { self.idle_toggles + u32::from(unlocked) };
        (self.toggled, self.selected) = (None, self.responded.or(shown));
        if worked && !selects {
            self.released.push(tile);
        }
        if self.idle_toggles >= IDLE_TOGGLES + u32::from(!selects) {
            self.idle_toggles = 0;
            self.blame_tile(tile, selects, knowledge);
        }
        Status::Playing
    }

    /// Finds the selected tile, and from it what a mismatch does.
    pub(super) fn infer_selection(
        &mut self,
        before: &Tiles,
        attempts: &[Attempt],
        made: u32,
        knowledge: &mut Knowledge,
    ) {
        let (mut tiles, mut tapped, mut taps) = (before.clone(), Vec::new(), Vec::new());
        for attempt in attempts {
            let selected = attempt.selected.and_then(|(tile, _)| tiles.cell_of(tile));
            let cells = selected.iter().chain(&attempt.taps[..attempt.sent]);
            tapped.extend(cells.clone().filter_map(|&cell| tiles.at(cell)));
            taps.extend(cells);
            tiles = tiles.without(&attempt.intent.tiles, self.sliding.likeliest());
        }
        let shown = self.selection_shown(&tapped);
        knowledge.shows_selection |= shown.is_some_and(|tile| tapped.contains(&tile));
        // Nearly every lost tap leaves the tile that was tapped last selected.
        let assumed = tapped.last().copied().filter(|&tile| self.tiles.cell_of(tile).is_some());
        let invisible = |tile: &Tile| self.in_pairs() && (!knowledge.shows_selection || self.decorated.contains(tile));
        self.selected = assumed.filter(invisible).or(shown);
        if let Some(Attempt { selected: Some((tile, Some(appearance))), .. }) = attempts.first()
            && self.tiles.cell_of(*tile).is_some()
            && self.appearance(*tile) == *appearance
            && shown.is_none_or(|shown| shown == *tile || !tapped.contains(&shown))
        {
            (self.selected, self.responded) = (Some(*tile), Some(*tile));
        }

        let explains = |mismatch: Mismatch| {
            (0..taps.len()).map(|lost| losing(before, &self.agenda.rules, mismatch, &taps, lost)).any(|after| {
                after.selected == shown
                    && after.made.len() == made.count_ones() as usize
                    && after.tiles.same_places(&self.tiles)
            })
        };
        // One such board is half the proof: a refused pair, or two lost taps, can leave it in either kind of game.
        match (explains(Mismatch::Clears), explains(Mismatch::Moves)) {
            (true, false) => knowledge.saw_mismatch(Mismatch::Clears, 1),
            (false, true) => knowledge.saw_mismatch(Mismatch::Moves, 1),
            _ => {}
        }
    }

    pub(super) fn is_seen_selected(&self, tile: Tile) -> bool {
        self.responded == Some(tile) || self.selection_shown(&[tile]) == Some(tile)
    }

    /// The tile that looks selected. `tapped` lists those that may be, the likeliest last.
    pub(super) fn selection_shown(&self, tapped: &[Tile]) -> Option<Tile> {
        let tiles = |cells: &[Cell]| -> Vec<Tile> {
            cells.iter().filter_map(|&cell| self.tiles.at(cell)).filter(|tile| !self.decorated.contains(tile)).collect()
        };
        let (marked, hidden) = (tiles(&self.fit.marked), tiles(&self.fit.hidden));
        let ours = tapped.iter().rev().find(|tile| marked.contains(tile) || hidden == [**tile]);
        // Two marked tiles that the bot did not tap are the game's hint.
        let theirs = marked.first().filter(|_| marked.len() == 1);
        ours.or(theirs).copied().filter(|_| self.in_pairs())
    }

    fn blame_tile(&mut self, tile: Tile, inert: bool, knowledge: &mut Knowledge) {
        let look = self.tiles.look(tile);
        if !inert {
            self.decorated.push(tile);
            self.selected = None;
        } else if self.doubts.proven(look) || self.summary.matches == 0 {
            // Then it is the game that is not listening.
            self.failures_in_a_row += IDLE_TOGGLES;
        } else {
            self.make_obstacle(look, knowledge);
        }
    }
}
