//! Decides why a move failed: the lock, a lost tap, an outside path, a misreading or an obstacle.

use super::{Attempt, Round};
use crate::bot::knowledge::Knowledge;
use crate::bot::tiles::Tiles;
use crate::bot::{Event, Surprise};
use crate::game::Mismatch;

impl Round {
    /// Books each pending move as made or failed, and puts the failed ones back on the agenda.
    pub(super) fn judge_attempts(&mut self, before: &Tiles, made: u32, knowledge: &mut Knowledge) {
        let attempts: Vec<Attempt> = self.pending.drain(..).collect();
        let failed = |index: usize| made >> index & 1 == 0;
        let first_failure = (0..attempts.len()).find(|&index| failed(index));
        self.toggled = None;
        self.infer_selection(before, &attempts, made, knowledge);
        for (index, attempt) in attempts.iter().enumerate().filter(|&(index, _)| !failed(index)) {
            // After a failure, the time since the match before says nothing of the lock.
            let gap = attempt.gap.filter(|_| first_failure.is_none_or(|first| index < first));
            self.succeeded(&Attempt { gap, ..attempt.clone() }, knowledge);
        }
        for (_, attempt) in attempts.iter().enumerate().rev().filter(|&(index, _)| failed(index)) {
            self.agenda.intents.push_front(attempt.intent.clone());
        }
        self.needs_plan |= self.tiles.after(&self.agenda.intents, &self.agenda.rules).is_none();
        let Some(first) = first_failure else { return };
        self.streak = self.streak.min(1);
        self.last_match = None;
        self.summary.failed_moves += 1;
        knowledge.events.push(Event::Surprise { what: Surprise::MoveFailed });
        if !attempts[first].disturbed {
            self.failures_in_a_row += 1;
            self.diagnose(&attempts[first], made >> first == 0, attempts.len() - first == 1, knowledge);
        }
    }

    /// Decides why `attempt` failed. `fresh`: no move was made after it; `alone`: none was sent after it.
    fn diagnose(&mut self, attempt: &Attempt, fresh: bool, alone: bool, knowledge: &mut Knowledge) {
        let (intent, look) = (&attempt.intent, self.look_of(&attempt.intent));
        let visible = self.selected.filter(|&tile| self.is_seen_selected(tile));
        let second = attempt.taps.last().and_then(|&cell| self.tiles.at(cell));
        let first_stays_selected =
            alone && visible.is_some_and(|tile| intent.tiles.contains(&tile) && Some(tile) != second);
        let tap_lost = first_stays_selected || (visible.is_some() && knowledge.mismatch() == Some(Mismatch::Clears));
        let is_clear = self.fit.marked.len() <= 1;
        let refused =
            alone && is_clear && !first_stays_selected && attempt.selected.is_some_and(|(_, seen)| seen.is_some());
        let edge_probe = attempt.outside && knowledge.settings.edge_paths.is_none();

        let timed = attempt.gap.filter(|_| !(refused || (edge_probe && knowledge.edge_paths().is_none())));
        // A second tap cannot be too soon if the first was not.
        let first_counted = first_stays_selected || (timed.is_some() && attempt.counted == Some(0));
        if first_counted {
            knowledge.pace.lost_by_chance();
        } else if let Some(gap) = timed.filter(|_| attempt.counted.is_some()) {
            knowledge.pace.second_tap_counted(gap);
        }
        let too_soon = !first_counted && timed.is_some_and(|gap| knowledge.pace.failed(gap));
        if fresh && !tap_lost {
            self.doubts.shun_here(intent);
        }
        if refused {
            knowledge.saw_mismatch(if visible.is_some() { Mismatch::Moves } else { Mismatch::Clears }, 2);
        }
        if too_soon {
            // The longer gap mends this, so there is no cause to slow down further.
            self.streak += u32::from(self.streak > 0);
            return;
        }
        let strikes = if visible.is_none() && (knowledge.shows_selection || alone) || refused { 2 } else { 1 };
        self.summary.mistakes += u32::from(strikes == 2);
        if edge_probe && !tap_lost {
            knowledge.edge_path_failed(look, strikes);
            self.needs_plan |= knowledge.doubts_edge_paths();
        }
        if attempt.outside && knowledge.edge_paths() == Some(false) {
            self.doubts.excuse_outside_paths();
            self.needs_plan = true;
        } else if self.doubts.strike(intent, look, strikes) || refused {
            knowledge.events.push(Event::Surprise { what: Surprise::PairRefused });
            self.needs_plan = true;
            if self.doubts.refuse(intent, look, self.tiles.of_look(look).len(), attempt.outside) {
                self.make_obstacle(look, knowledge);
            }
        }
    }

    pub(super) fn make_obstacle(&mut self, look: i32, knowledge: &mut Knowledge) {
        self.note_obstacle(look, knowledge);
        self.selected = self.selected.filter(|&tile| self.tiles.look(tile) != look);
        self.believe(self.tiles.with_fixed(look), knowledge);
    }

    pub(super) fn note_obstacle(&mut self, look: i32, knowledge: &mut Knowledge) {
        self.doubts.obstacles.push(look);
        self.view = std::mem::take(&mut self.view).without_obstacles(&[look]);
        let count = self.tiles.of_look(look).len();
        (self.summary.tiles, self.fixed_tiles) = (self.summary.tiles.saturating_sub(count), self.fixed_tiles + count);
        self.needs_plan = true;
        knowledge.found_obstacle(look);
    }
}
