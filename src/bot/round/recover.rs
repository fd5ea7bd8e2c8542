//! Works out what happened when a settled frame is not what was expected.

use super::watch::BANNER_WAIT;
use super::{Attempt, DIALOG, Round, Status, Toggle};
use crate::bot::agenda::Agenda;
use crate::bot::knowledge::Knowledge;
use crate::bot::safety::losing;
use crate::bot::sliding::Slide;
use crate::bot::tiles::{Tile, Tiles};
use crate::bot::view::census;
use crate::bot::{Event, Surprise};
use crate::game::{Cell, Gravity, Mismatch};

/// Toggles without effect after which the tile, not the tap, is blamed.
const IDLE_TOGGLES: u32 = 3;

/// One account of the frame.
struct Account {
    /// A bit for each pending move that was made.
    made: u32,
    /// The look of tiles that stayed put while others slid.
    fixed: Option<i32>,
    slides: Vec<Slide>,
    tiles: Tiles,
    hidden: Vec<Cell>,
}

impl Round {
    pub(super) fn recover(&mut self, still: bool, knowledge: &mut Knowledge) -> Status {
        let candidates = self.sliding.candidates();
        // With the rules known, a lost move needs no second look; anything stranger does.
        let expected = (!self.pending.is_empty()).then(|| self.account(&candidates, None)).flatten();
        let Some(account) = expected.or_else(|| still.then(|| self.strange_account()).flatten()) else {
            return if still { self.adopt_view(knowledge) } else { Status::Unsettled };
        };
        let fit = self.view.fit(&account.tiles.appearance());
        let tapped = |cells: &[Cell]| {
            cells.iter().filter_map(|&cell| account.tiles.at(cell)).filter(|&tile| self.was_tapped(tile)).count()
        };
        if tapped(&account.hidden) > 1 || self.obscured(&fit, 1) {
            return Status::OutOfSight;
        }
        let both_lit = tapped(&account.hidden) + tapped(&fit.marked) > 1;
        if both_lit && self.last_tap.is_some_and(|at| self.seen.start < at + BANNER_WAIT) {
            return Status::Unsettled;
        }
        if !still && (account.slides.len() < candidates.len() || !account.hidden.is_empty()) {
            return Status::Unsettled;
        }
        if let Some(look) = account.fixed {
            self.note_obstacle(look, knowledge);
        }
        if account.made != 0 {
            self.sliding.observe(&account.slides);
        } else if !account.tiles.same_places(&self.tiles) {
            self.sliding.correct(&account.slides);
            knowledge.latency.was_hasty();
        }
        let before = self.tiles.clone();
        self.believe(account.tiles, knowledge);
        self.judge_attempts(&before, account.made, knowledge);
        Status::Playing
    }

    /// With no move under way: notes which tile is selected, and whether a toggle did its job.
    pub(super) fn follow_selection(&mut self, settled: bool, knowledge: &mut Knowledge) -> Status {
        let Some(Toggle { tile, selects, appearance }) = self.toggled else {
            // Where selections cannot be seen, what was inferred from the taps stands.
            let shown = self.selection_shown(self.selected.as_slice());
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
        self.idle_toggles = if worked || self.responded.is_some() { 0 } else { self.idle_toggles + 1 };
        (self.toggled, self.selected) = (None, self.responded.or(shown));
        if self.idle_toggles >= IDLE_TOGGLES + u32::from(!selects) {
            self.idle_toggles = 0;
            self.blame_tile(tile, selects, knowledge);
        }
        Status::Playing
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

    /// The tile that looks selected. `tapped` lists those that may be, the likeliest last.
    fn selection_shown(&self, tapped: &[Tile]) -> Option<Tile> {
        let tiles = |cells: &[Cell]| -> Vec<Tile> {
            cells.iter().filter_map(|&cell| self.tiles.at(cell)).filter(|tile| !self.decorated.contains(tile)).collect()
        };
        let (marked, hidden) = (tiles(&self.fit.marked), tiles(&self.fit.hidden));
        let ours = tapped.iter().rev().find(|tile| marked.contains(tile) || hidden == [**tile]);
        // Two marked tiles that the bot did not tap are the game's hint.
        let theirs = marked.first().filter(|_| marked.len() == 1);
        ours.or(theirs).copied().filter(|_| self.in_pairs())
    }

    pub(super) fn is_seen_selected(&self, tile: Tile) -> bool {
        self.responded == Some(tile) || self.selection_shown(&[tile]) == Some(tile)
    }

    fn was_tapped(&self, tile: Tile) -> bool {
        self.pending.iter().any(|attempt| attempt.intent.tiles.contains(&tile))
    }

    /// Accounts that need a rule to be other than believed.
    fn strange_account(&self) -> Option<Account> {
        let slides = self.sliding.allowed();
        let mut unproven = census(&self.board()).into_keys().filter(|&look| !self.doubts.proven(look));
        self.account(&slides, None).or_else(|| unproven.find_map(|look| self.account(&slides, Some(look))))
    }

    /// The choice of pending moves that, made under one of `slides`, gives what the frame shows.
    fn account(&self, slides: &[Slide], fixed: Option<i32>) -> Option<Account> {
        let start = fixed.map_or_else(|| self.tiles.clone(), |look| self.tiles.with_fixed(look));
        let view = self.view.clone().without_obstacles(fixed.as_slice());
        let stays = |cell: Cell| {
            self.tiles.at(cell).is_none_or(|tile| Some(self.tiles.look(tile)) != fixed)
                || !self.fit.wrong.contains(&cell)
        };
        if !self.board().cells().all(stays) {
            return None;
        }
        let mut best: Option<Account> = None;
        for made in 0..1_u32 << self.pending.len() {
            for &slide in slides.iter().filter(|slide| fixed.is_none() || slide.gravity != Gravity::None) {
                let attempts = self.pending.iter().enumerate().filter(|(index, _)| made >> index & 1 == 1);
                let mut tiles =
                    attempts.fold(start.clone(), |tiles, (_, attempt)| tiles.without(&attempt.intent.tiles, slide));
                if made == 0 && !self.fit.agrees() {
                    // The slide of a move already confirmed may have come late.
                    tiles = tiles.without(&[], slide);
                }
                let fit = view.fit(&tiles.appearance());
                match &mut best {
                    _ if !fit.agrees() => {}
                    Some(best) if best.made == made && best.tiles.appearance() == tiles.appearance() => {
                        best.slides.push(slide)
                    }
                    // One hidden tile is often the selected one; only an uncovered frame shows a pair gone.
                    Some(best) if !fit.hidden.is_empty() || best.hidden.is_empty() => {}
                    _ => best = Some(Account { made, fixed, slides: vec![slide], tiles, hidden: fit.hidden }),
                }
            }
        }
        best
    }

    /// Takes the frame's word for it, as after a reshuffle.
    fn adopt_view(&mut self, knowledge: &mut Knowledge) -> Status {
        let Some(board) = self.view.as_successor(&self.board(), &self.dealt, self.in_pairs()) else {
            return Status::OutOfSight;
        };
        // Tiles that went untapped may just be covered.
        let tapped: usize = self.pending.iter().map(|attempt| attempt.intent.tiles.len()).sum();
        let lasting = self.disagrees_since.is_some_and(|since| self.seen.start > since + BANNER_WAIT);
        if board.tile_count() + tapped < self.tiles.count() && (self.scene_change > 2.0 * DIALOG || !lasting) {
            return Status::OutOfSight;
        }
        if self.in_pairs() && tapped > 0 && board.tile_count() + tapped == self.tiles.count() {
            // The game may slide its tiles in a way that has no name here: then only looking will do.
            self.sliding.observe(&[]);
            self.summary.matches += 1;
            self.failures_in_a_row = 0;
        }
        knowledge.events.push(Event::Surprise { what: Surprise::BoardChanged });
        self.doubts.forget_tiles();
        self.pending.clear();
        (self.doubtful, self.decorated, self.toggled) = (Vec::new(), Vec::new(), None);
        (self.agenda, self.needs_plan, self.streak) = (Agenda::new(self.matching()), true, 0);
        self.believe(Tiles::new(&board), knowledge);
        self.selected = self.selection_shown(&[]);
        Status::Playing
    }

    /// Books each pending move as made or failed, and puts the failed ones back on the agenda.
    fn judge_attempts(&mut self, before: &Tiles, made: u32, knowledge: &mut Knowledge) {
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
        let Some(first) = first_failure else { return };
        self.needs_plan |= self.tiles.after(&self.agenda.intents, &self.agenda.rules).is_none();
        self.streak = self.streak.min(2);
        self.summary.failed_moves += 1;
        knowledge.events.push(Event::Surprise { what: Surprise::MoveFailed });
        if !attempts[first].disturbed {
            self.failures_in_a_row += 1;
            self.diagnose(&attempts[first], made >> first == 0, attempts.len() - first == 1, knowledge);
        }
    }

    /// Finds the selected tile, and from it what a mismatch does.
    fn infer_selection(&mut self, before: &Tiles, attempts: &[Attempt], made: u32, knowledge: &mut Knowledge) {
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
        match (explains(Mismatch::Clears), explains(Mismatch::Moves)) {
            (true, false) => knowledge.saw_mismatch(Mismatch::Clears, 2),
            // A refused pair, or two lost taps, leave the same board in any game.
            (false, true) => knowledge.saw_mismatch(Mismatch::Moves, 1),
            _ => {}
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
        let refused = alone && !first_stays_selected && attempt.selected.is_some_and(|(_, seen)| seen.is_some());
        let edge_probe = attempt.outside && knowledge.settings.edge_paths.is_none();

        let mut too_soon = false;
        if let Some(gap) = attempt.gap.filter(|_| !refused && !(edge_probe && knowledge.edge_paths().is_none())) {
            // A second tap cannot be too soon if the first was not, so its loss counts as chance.
            knowledge.pace.observe(if first_stays_selected { std::time::Duration::MAX } else { gap }, false);
            too_soon = !first_stays_selected && knowledge.pace.blames(gap);
        }
        if fresh && !tap_lost {
            self.doubts.shun_here(intent);
        }
        if refused {
            knowledge.saw_mismatch(if visible.is_some() { Mismatch::Moves } else { Mismatch::Clears }, 2);
        }
        if too_soon {
            return;
        }
        let strikes = if visible.is_none() && (knowledge.shows_selection || alone) || refused { 2 } else { 1 };
        self.summary.mistakes += u32::from(strikes == 2);
        if edge_probe && !tap_lost {
            knowledge.edge_path_failed(look, strikes);
        }
        if attempt.outside && knowledge.edge_paths() == Some(false) {
            self.doubts.excuse_outside_paths();
            self.needs_plan = true;
        } else if self.doubts.strike(intent, strikes) || refused {
            knowledge.events.push(Event::Surprise { what: Surprise::PairRefused });
            self.needs_plan = true;
            if self.doubts.refuse(intent, look, attempt.outside) {
                self.make_obstacle(look, knowledge);
            }
        }
    }

    fn make_obstacle(&mut self, look: i32, knowledge: &mut Knowledge) {
        self.note_obstacle(look, knowledge);
        self.selected = self.selected.filter(|&tile| self.tiles.look(tile) != look);
        self.believe(self.tiles.with_fixed(look), knowledge);
    }

    fn note_obstacle(&mut self, look: i32, knowledge: &mut Knowledge) {
        self.doubts.obstacles.push(look);
        self.view = std::mem::take(&mut self.view).without_obstacles(&[look]);
        let count = self.tiles.of_look(look).len();
        (self.summary.tiles, self.fixed_tiles) = (self.summary.tiles.saturating_sub(count), self.fixed_tiles + count);
        self.needs_plan = true;
        knowledge.found_obstacle(look);
    }
}
