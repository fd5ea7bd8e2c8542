//! Chooses the next tap, and how far to run ahead of what frames have confirmed.

use std::time::Duration;

use super::watch::WIN_WAIT;
use super::{Action, Attempt, Block, Round, Status};
use crate::bot::Event;
use crate::bot::agenda::{Situation, needs_outside};
use crate::bot::knowledge::Knowledge;
use crate::bot::safety::harmless;
use crate::bot::sliding::Slide;
use crate::bot::tiles::{Intent, Tile, Tiles};
use crate::bot::view::census;
use crate::device::Span;
use crate::game::{Cell, Gravity, Move, Rules};
use crate::plan::{self, Outcome};
use crate::vision::Sighting;

/// The most moves sent and not yet confirmed, without and with gravity.
const RUN_AHEAD: usize = 5;
const RUN_AHEAD_SLIDING: usize = 4;
/// Confirmed moves in a row after which a move may be sent that needs an unconfirmed one.
const TRUST: u32 = 5;
/// How many planned moves are searched for one that can be sent at once.
const LOOK_AHEAD: usize = 12;
/// More toggles than this between two matches lead nowhere, and count as failed moves.
const TOGGLES_PER_MATCH: u32 = 8;

impl Round {
    /// Makes sure that there is a plan for the board as it is believed to be.
    pub fn keep_planned(&mut self, knowledge: &mut Knowledge) {
        if !self.pending.is_empty() || self.action.is_some() {
            return;
        }
        let (slide, full) = (self.sliding.likeliest(), knowledge.settings.plan_work);
        let unsure = self.sliding.candidates().len() > 1;
        let work = if self.sliding.shifts() {
            full / 64
        } else if unsure && self.summary.matches == 0 {
            full / 8
        } else {
            full
        };
        let stale = self.needs_plan
            || (self.has_no_move() && self.doubts.forgive())
            || Slide::of(&self.agenda.rules) != slide
            || self.agenda.could_improve(work)
            || self.agenda.intents.front().is_some_and(|next| !self.tiles.allows(next, &self.agenda.rules));
        if !stale {
            return;
        }
        let doubtful: Vec<Cell> = self.doubtful.iter().filter_map(|&tile| self.tiles.cell_of(tile)).collect();
        let situation = Situation { tiles: &self.tiles, doubts: &self.doubts, doubtful: &doubtful, work };
        let mut planned = self.agenda.replan(&situation, slide, knowledge);
        if self.agenda.outcome != Outcome::Cleared && knowledge.reopen_edge_paths() {
            planned = self.agenda.replan(&situation, slide, knowledge);
        }
        self.tiles = planned;
        self.needs_plan = false;
        if unsure && self.summary.taps == 0 && slide.gravity == Gravity::None {
            self.agenda.open_with_probe(&self.tiles, &self.sliding.candidates(), knowledge);
        }
        if self.status != Status::Unverified {
            knowledge.events.push(self.plan());
        }
    }

    /// The next cell to tap and the earliest time to send the tap, unless the bot must look first.
    pub fn next_tap(&mut self, knowledge: &mut Knowledge) -> Option<(Cell, Duration)> {
        if matches!(self.status, Status::Unverified | Status::Playing) {
            self.keep_planned(knowledge);
        }
        if self.action.is_none() && self.status == Status::Playing && self.toggled.is_none() {
            self.action = self.choose(knowledge);
        }
        let (cell, first) = match self.action.as_ref()? {
            Action::Move(attempt) => (attempt.taps[attempt.sent], attempt.sent == 0),
            Action::Toggle(toggle) => (self.tiles.cell_of(toggle.tile)?, true),
        };
        let unlocked = self.last_match.filter(|_| first).map(|at| knowledge.pace.next_tap(at));
        let rested = self.last_tap.map(|at| at + knowledge.settings.min_gap);
        Some((cell, unlocked.max(rested).unwrap_or_default()))
    }

    /// The tap that [`Self::next_tap`] asked for was sent.
    pub fn tapped(&mut self, cell: Cell, span: Span, knowledge: &mut Knowledge) {
        knowledge.events.push(Event::Tap { row: cell.row, col: cell.col });
        knowledge.pace.tap_took(span.end.saturating_sub(span.start));
        self.summary.taps += 1;
        self.released.retain(|&tile| self.tiles.at(cell) != Some(tile));
        let follows_match = self.last_match.filter(|_| self.last_match == self.last_tap);
        (self.last_tap, self.responded) = (Some(span.end), None);
        match self.action.take() {
            Some(Action::Toggle(toggle)) => {
                (self.toggled, self.toggles) = (Some(toggle), self.toggles + 1);
                self.failures_in_a_row += u32::from(self.toggles > TOGGLES_PER_MATCH);
            }
            Some(Action::Move(mut attempt)) => {
                if attempt.sent == 0 {
                    attempt.gap = follows_match.map(|at| span.end.saturating_sub(at));
                }
                (attempt.sent, attempt.at, self.selected) = (attempt.sent + 1, span.end, None);
                if attempt.sent < attempt.taps.len() {
                    self.action = Some(Action::Move(attempt));
                } else {
                    self.agenda.intents.pop_front();
                    self.pending.push_back(attempt);
                    self.last_match = Some(span.end);
                }
            }
            None => {}
        }
    }

    fn choose(&mut self, knowledge: &Knowledge) -> Option<Action> {
        if !self.pending.is_empty() {
            return self.run_ahead(knowledge).map(Action::Move);
        }
        if self.tiles.count() > 0 && self.may_be_won(&self.tiles) && self.seen.start < self.changed + WIN_WAIT {
            return None;
        }
        if let Some(tile) = self.selected {
            return Some(self.use_selection(tile));
        }
        self.block = self.pick_first_move(knowledge).err();
        let intent = self.agenda.intents.front().filter(|_| self.block.is_none())?;
        if self.in_pairs() && self.needs_care(intent) {
            return Some(Action::Toggle(self.toggle(intent.tiles[0], true)));
        }
        self.attempt(&self.tiles, intent).map(Action::Move)
    }

    /// Pairs the selected tile as planned if that can be done now, and else lets go of it.
    fn use_selection(&mut self, tile: Tile) -> Action {
        let usable = |intent: &Intent| {
            intent.tiles.contains(&tile) && intent.tiles.iter().all(|&it| it == tile || self.shows(it))
        };
        let wanted = self.agenda.intents.iter().find(|intent| usable(intent)).cloned();
        let wanted = wanted.filter(|intent| self.retrying || !self.doubts.failed_here(intent));
        let attempt = wanted.filter(|wanted| self.agenda.promote(&self.tiles, |intent| intent == wanted));
        let Some(mut attempt) = attempt.and_then(|intent| self.attempt(&self.tiles, &intent)) else {
            return Action::Toggle(self.toggle(tile, false));
        };
        attempt.taps.retain(|&cell| self.tiles.at(cell) != Some(tile));
        let seen = self.is_seen_selected(tile).then(|| self.appearance(tile));
        Action::Move(Attempt { selected: Some((tile, seen)), ..attempt })
    }

    /// Puts the best move to make from a confirmed board at the front of the agenda.
    fn pick_first_move(&mut self, knowledge: &Knowledge) -> Result<(), Block> {
        let mut agenda = self.agenda.clone();
        let shunned = |intent: &Intent| self.doubts.failed_here(intent) || !self.in_sight(intent);
        if self.summary.taps > 0 {
            agenda.promote(&self.tiles, |intent| !shunned(intent) && self.is_test(&self.tiles, intent, knowledge));
        }
        let first = agenda.intents.front().ok_or(Block::NoMove)?.clone();
        let retrying = shunned(&first) && !agenda.begin_otherwise(&self.tiles, shunned, knowledge);
        if retrying && !self.in_sight(&first) {
            return Err(Block::Unreadable);
        }
        (self.agenda, self.retrying) = (agenda, retrying);
        Ok(())
    }

    /// Whether the move settles something that the plan rests on, and so is best made early and alone.
    fn is_test(&self, tiles: &Tiles, intent: &Intent, knowledge: &Knowledge) -> bool {
        let look = self.look_of(intent);
        let tests_edges = knowledge.edge_paths().is_none() && !knowledge.edge_failed_for(look);
        self.needs_care(intent)
            || (tests_edges
                && tiles.allows(intent, &self.agenda.rules)
                && needs_outside(tiles, intent, &self.agenda.rules))
    }

    /// Whether the move is made one tap a look.
    fn needs_care(&self, intent: &Intent) -> bool {
        let look = self.look_of(intent);
        self.doubts.suspects(intent, look) || self.likely_obstacle() == Some(look)
    }

    /// Obstacles seldom come in the same number as the tiles of a kind.
    fn likely_obstacle(&self) -> Option<i32> {
        let unproven = census(&self.board()).into_iter().filter(|&(look, _)| !self.doubts.proven(look));
        let unusual = unproven.filter(|&(_, count)| count % 2 == 1 || count > self.usual_copies);
        let early = self.in_pairs() && (1..8).contains(&self.summary.matches);
        unusual.max_by_key(|&(_, count)| (count % 2, count)).map(|(look, _)| look).filter(|_| early)
    }

    /// A planned move that can be sent before the pending ones are confirmed.
    fn run_ahead(&mut self, knowledge: &Knowledge) -> Option<Attempt> {
        let probing_edges = self.pending.back()?.outside && knowledge.edge_paths().is_none();
        let careful = self.pending.iter().any(|attempt| self.needs_care(&attempt.intent));
        if self.needs_plan || probing_edges || careful || self.pending.len() >= self.window(knowledge) {
            return None;
        }
        let tiles = self.tiles.after(self.pending.iter().map(|attempt| &attempt.intent), &self.agenda.rules)?;
        let upcoming: Vec<Intent> = self.agenda.intents.iter().take(LOOK_AHEAD).cloned().collect();
        for intent in &upcoming {
            if self.is_test(&tiles, intent, knowledge) {
                return None;
            }
            if let Some(attempt) = self.safe_attempt(&tiles, intent, knowledge)
                && self.agenda.promote(&tiles, |other| other == intent)
            {
                return Some(attempt);
            }
        }
        None
    }

    /// The taps for `intent` on `tiles`, which the pending moves should leave, if no lost tap can make them do harm.
    fn safe_attempt(&self, tiles: &Tiles, intent: &Intent, knowledge: &Knowledge) -> Option<Attempt> {
        let (rules, look) = (self.agenda.rules, self.look_of(intent));
        let may_be_won =
            self.may_be_won(tiles) && self.pending.iter().all(|attempt| self.look_of(&attempt.intent) != look);
        if may_be_won || !self.in_sight(intent) || !tiles.allows(intent, &rules) {
            return None;
        }
        let attempt = self.attempt(tiles, intent)?;
        let attempts = || self.pending.iter().chain([&attempt]);
        let intents: Vec<&Intent> = attempts().map(|attempt| &attempt.intent).collect();
        // In Color Tiles, a tap that needed a lost one removes nothing, and that costs dearly. Under gravity, a game
        // without a lock may take the taps while the tiles have yet to slide, and a second lost tap may do harm.
        let slides_first =
            rules.gravity == Gravity::None || (knowledge.pace.outlasts_animation() && self.summary.failed_moves < 2);
        if self.streak < TRUST || !self.in_pairs() || !slides_first {
            let steps = self.tiles.steps(intents.iter().copied(), Slide::of(&rules));
            if plan::independent_prefix(&self.tiles.board(), &rules, &steps) < steps.len() {
                return None;
            }
        }
        let selected = self.pending[0].selected.and_then(|(tile, _)| self.tiles.cell_of(tile));
        let taps: Vec<Cell> = selected.into_iter().chain(attempts().flat_map(|attempt| attempt.taps.clone())).collect();
        let safe_under = |slide: &Slide| {
            let rules = Rules { gravity: slide.gravity, middle: slide.middle, ..rules };
            harmless(&self.tiles, &rules, &knowledge.possible_mismatches(), &intents, &taps)
        };
        self.sliding.candidates().iter().all(safe_under).then_some(attempt)
    }

    /// How many moves may be unconfirmed at once.
    fn window(&self, knowledge: &Knowledge) -> usize {
        let most = match self.sliding.likeliest().gravity {
            _ if self.sliding.shifts() => 1,
            _ if knowledge.pace.exploring() => 3,
            Gravity::None => RUN_AHEAD,
            _ => RUN_AHEAD_SLIDING,
        };
        most.min(self.streak as usize + 1)
    }

    fn attempt(&self, tiles: &Tiles, intent: &Intent) -> Option<Attempt> {
        Some(Attempt {
            intent: intent.clone(),
            taps: tiles.step(intent)?.taps(),
            sent: 0,
            selected: None,
            outside: needs_outside(tiles, intent, &self.agenda.rules),
            gap: None,
            at: Duration::ZERO,
            unseen: Duration::ZERO,
            seen: None,
            ended: None,
            counted: None,
            disturbed: false,
        })
    }

    fn shows(&self, tile: Tile) -> bool {
        self.tiles.cell_of(tile).is_some_and(|cell| !self.fit.hidden.contains(&cell))
    }

    /// Whether the latest frame shows everything that the move touches.
    fn in_sight(&self, intent: &Intent) -> bool {
        let crossing_shows = match self.tiles.step(intent) {
            Some(Move::Cross(cell)) => self.view.at(&self.board(), cell) == Sighting::Bare,
            _ => true,
        };
        crossing_shows && intent.tiles.iter().all(|&tile| self.shows(tile))
    }
}
