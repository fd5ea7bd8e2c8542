//! Compares each frame with what was expected, and confirms the moves that it shows.

use std::time::Duration;

use image::RgbImage;

use super::{Attempt, DIALOG, Round, Status};
use crate::bot::knowledge::Knowledge;
use crate::bot::millis;
use crate::bot::sliding::Slide;
use crate::bot::tiles::{Tile, Tiles};
use crate::bot::view::{Fit, View, census, is_whole};
use crate::device::{Frame, Span};
use crate::game::{Cell, Gravity};
use crate::vision::{Sighting, Thumbnail};

/// How long it takes a banner or an animation to pass.
pub(super) const BANNER_WAIT: Duration = millis(1200);
const LONGEST_ANIMATION: Duration = millis(3000);
/// How long a game is given to announce its win before tiles that may be left are looked for or tried.
pub(super) const WIN_WAIT: Duration = millis(1500);

impl Round {
    pub fn see(&mut self, frame: &Frame, screen: &Thumbnail, knowledge: &mut Knowledge) {
        let view = self.view_of(&frame.picture);
        // Some screens never hold still: snow falls, or a hint pulses.
        let still = view == self.view || (self.has_waited(knowledge) && view.only_flickers_from(&self.view));
        self.fit = view.fit(&self.board());
        (self.view, self.seen, self.block) = (view, frame.taken, None);
        self.disagrees_since =
            (!self.fit.agrees()).then(|| self.disagrees_since.filter(|_| still).unwrap_or(self.seen.end));
        self.scene_change = screen.changed_share(&self.screen_in_play);
        if !self.is_mid_move() {
            self.action = None;
        }

        if self.status == Status::Unverified {
            self.status = self.verify();
            if self.status != Status::Playing {
                return;
            }
        }
        let on_track = self.confirm(still, knowledge);
        // Tiles that go and slide are no change of scene, even if some of them are then hard to make out.
        if self.changed == self.seen.end && self.fit.plain > self.fit.hidden.len() && !self.may_be_won(&self.tiles) {
            (self.screen_in_play, self.scene_change) = (screen.clone(), 0.0);
        }
        self.status = self.assess(on_track, still, knowledge);
        log::trace!("{:?}, {} unconfirmed, {:?}", self.status, self.pending.len(), self.fit);
        if self.is_won() {
            self.summary.matches += self.pending.len() as u32;
            self.status = Status::Cleared;
        } else if self.status == Status::OutOfSight {
            self.pending.iter_mut().for_each(|attempt| attempt.disturbed = true);
            if self.action.is_some() {
                self.disturb(self.seen.end);
            }
        } else if self.status == Status::Playing && !self.may_be_won(&self.tiles) {
            self.screen_in_play = screen.clone();
        }
        if still && self.status != Status::Cleared {
            self.look_closer(&frame.picture, knowledge);
        }
    }

    pub(super) fn view_of(&mut self, picture: &RgbImage) -> View {
        View(self.tracker.look(picture)).without_obstacles(&self.doubts.obstacles)
    }

    /// Whether whatever the last tap set off must be over.
    pub fn is_at_rest(&self, knowledge: &Knowledge) -> bool {
        !self.is_animating() && self.has_waited(knowledge)
    }

    fn has_waited(&self, knowledge: &Knowledge) -> bool {
        self.last_tap.is_none_or(|at| self.seen.start >= at + Self::patience(knowledge).max(BANNER_WAIT))
    }

    /// Whether all the tiles of a recent move are lit or gone. Some games take longer over a longer link.
    fn is_animating(&self) -> bool {
        let odd = |&tile: &Tile| {
            let cell = self.tiles.cell_of(tile);
            cell.is_some_and(|cell| {
                [&self.fit.marked, &self.fit.hidden, &self.fit.wrong].iter().any(|cells| cells.contains(&cell))
            })
        };
        let oldest =
            self.pending.front().filter(|_| self.last_tap.is_some_and(|at| self.seen.start < at + LONGEST_ANIMATION));
        oldest.is_some_and(|attempt| attempt.intent.tiles.iter().all(odd))
    }

    fn patience(knowledge: &Knowledge) -> Duration {
        knowledge.latency.patience().max(knowledge.pace.gap())
    }

    /// When a capture is next worth starting: sooner, it would show a move half made.
    pub fn next_look(&self, knowledge: &Knowledge) -> Option<Duration> {
        let oldest = self.pending.front()?;
        Some(oldest.at + if oldest.seen.is_some() { Duration::ZERO } else { knowledge.latency.usual() })
    }

    /// Whether all that is left of `tiles` may be obstacles.
    pub(super) fn may_be_won(&self, tiles: &Tiles) -> bool {
        let looks = census(&tiles.appearance());
        let may_be_fixed = |(&look, &count): (&i32, &usize)| {
            count == 1 || (!self.doubts.proven(look) && count.max(self.usual_copies) > 2)
        };
        self.summary.taps > 0 && looks.len() <= 1 && looks.iter().all(may_be_fixed)
    }

    /// Whether the taps sent may have won, though no frame could show it: the scene changed, or the obstacles went too.
    pub fn seems_won(&self) -> bool {
        let mut taken: Vec<Tile> = self.pending.iter().flat_map(|attempt| attempt.intent.tiles.clone()).collect();
        if self.toggled.is_some() && self.tiles.count() == 2 {
            taken.extend(self.tiles.iter());
        }
        let gone = |&tile: &Tile| {
            self.tiles
                .cell_of(tile)
                .is_none_or(|cell| self.fit.hidden.contains(&cell) || self.fit.wrong.contains(&cell))
        };
        let left = self.tiles.count().saturating_sub(taken.len());
        // Where tiles are left in plain sight, the change may be no more than large tiles going and sliding.
        let least_change = if left > 0 && 2 * self.fit.plain >= left { 3.0 * DIALOG } else { DIALOG };
        let all_gone = left > 0 && self.fit.plain + self.fit.marked.len() == 0;
        (self.scene_change > least_change || all_gone)
            && 2 * taken.iter().filter(|tile| gone(tile)).count() >= taken.len()
            && self.may_be_won(&self.tiles.without(&taken, Slide::default()))
    }

    fn is_won(&self) -> bool {
        let bare = self.tiles.count() == 0 && is_whole(&self.board(), true);
        let no_banner = self.last_tap.is_some_and(|at| self.seen.start > at + WIN_WAIT);
        let unannounced = self.seen.start > self.changed + 2 * WIN_WAIT;
        (bare && (self.scene_change > DIALOG || unannounced)) || (no_banner && self.seems_won())
    }

    fn verify(&self) -> Status {
        if !self.fit.agrees() || self.obscured(&self.fit, 0) {
            Status::Disproved
        } else if is_whole(&self.board(), self.in_pairs()) || self.seen.start > self.changed + BANNER_WAIT {
            Status::Playing
        } else {
            Status::Unverified
        }
    }

    /// Confirms the pending moves that the frame shows made. Returns whether it shows any board that was expected.
    fn confirm(&mut self, still: bool, knowledge: &mut Knowledge) -> bool {
        let stages: Vec<(Slide, usize, Tiles)> = (self.sliding.candidates().into_iter())
            .filter_map(|slide| self.stage_shown(slide).map(|(made, tiles)| (slide, made, tiles)))
            .collect();
        let Some(made) = stages.iter().map(|&(_, made, _)| made).max() else { return false };
        let board = self.board();
        for (index, attempt) in self.pending.iter_mut().enumerate() {
            let age = Span {
                start: self.seen.start.saturating_sub(attempt.at),
                end: self.seen.end.saturating_sub(attempt.at),
            };
            if index < made {
                let is_lit = attempt.taps.iter().any(|&cell| self.view.at(&board, cell) == Sighting::Unknown);
                attempt.ended = attempt.ended.or((!is_lit).then_some(age.start));
                attempt.seen = attempt.seen.or(Some(age));
            } else {
                attempt.unseen = age.start;
                let lit = attempt.taps[..attempt.sent].iter().position(|&cell| self.fit.marked == [cell]);
                attempt.counted = attempt.counted.or(lit.filter(|_| attempt.selected.is_none()));
            }
        }
        if made == 0 {
            return true;
        }
        let (explaining, outcomes): (Vec<Slide>, Vec<Tiles>) =
            stages.into_iter().filter(|&(_, its, _)| its == made).map(|(slide, _, tiles)| (slide, tiles)).unzip();
        // Tiles that have yet to slide look like no gravity at all, so a mode is ruled out only on a still board.
        let decides = explaining.len() < self.sliding.candidates().len();
        let slide_may_follow = self.sliding.has_slid()
            && !explaining.contains(&self.sliding.likeliest())
            && explaining.iter().any(|slide| slide.gravity == Gravity::None)
            && self.seen.start < self.pending[made - 1].at + LONGEST_ANIMATION;
        if (decides && (!still || slide_may_follow))
            || outcomes.iter().any(|tiles| tiles.appearance() != outcomes[0].appearance())
        {
            return true;
        }
        self.sliding.observe(&explaining);
        for attempt in self.pending.drain(..made).collect::<Vec<_>>() {
            self.succeeded(&attempt, knowledge);
        }
        self.believe(outcomes[0].clone(), knowledge);
        true
    }

    /// How many of the pending moves the frame shows made if tiles slide as `slide` has it, and the tiles then.
    fn stage_shown(&self, slide: Slide) -> Option<(usize, Tiles)> {
        let (mut tiles, mut shown) = (self.tiles.clone(), None);
        // What stays hidden for so long in an unchanged scene is only hard to make out.
        let no_cover =
            self.scene_change < DIALOG && self.last_tap.is_some_and(|at| self.seen.start > at + 2 * BANNER_WAIT);
        for made in 0..=self.pending.len() {
            if made > 0 {
                tiles = tiles.without(&self.pending[made - 1].intent.tiles, slide);
            }
            let fit = self.view.fit(&tiles.appearance());
            let tapped = |&cell: &Cell| tiles.at(cell).is_some_and(|tile| self.was_tapped(tile));
            // Under a cover, tiles that cannot be seen are not taken to be gone.
            let is_clear = fit.hidden.iter().all(tapped) || self.shows_every_change(&tiles, &fit);
            let uncovered = fit.agrees() && (is_clear || (no_cover && fit.hidden.len() <= 2));
            // The tiles of the next move may be fading, with nothing sliding yet.
            if fit.wrong.iter().all(tapped) && (uncovered || shown.is_none()) {
                shown = Some((made, tiles.clone()));
            }
        }
        shown
    }

    /// Whether each cell that differs in `after` is plain to see, whatever sparks and scores hide elsewhere.
    fn shows_every_change(&self, after: &Tiles, fit: &Fit) -> bool {
        let board = after.appearance();
        let is_plain = |cell: Cell| self.view.at(&board, cell) != Sighting::Unknown && !fit.hidden.contains(&cell);
        let mut changed = board.cells().filter(|&cell| self.tiles.at(cell) != after.at(cell));
        changed.all(is_plain) && !self.obscured(fit, 2 * self.pending.len())
    }

    pub(super) fn succeeded(&mut self, attempt: &Attempt, knowledge: &mut Knowledge) {
        attempt.intent.tiles.iter().for_each(|&tile| self.doubts.cleared(self.tiles.look(tile)));
        self.summary.matches += 1;
        (self.streak, self.last_success) = (self.streak + 1, attempt.at);
        (self.failures_in_a_row, self.toggles, self.retrying) = (0, 0, false);
        if let Some(seen) = attempt.seen.filter(|_| !attempt.disturbed) {
            knowledge.latency.observe(attempt.unseen, seen.start);
            // A screen is read early in its capture; the rest of the time goes to encoding.
            let shutter = (seen.end - seen.start) / 4;
            let outlasted = if knowledge.has_matched { attempt.unseen } else { seen.start };
            knowledge.pace.animation_lasted(outlasted + shutter);
            if let Some(age) = attempt.ended {
                knowledge.pace.animation_ended_by(age + shutter);
            }
            log::trace!("a move after a gap of {:?} showed between {:?} and {seen:?}", attempt.gap, attempt.unseen);
        }
        knowledge.has_matched = true;
        if let Some(gap) = attempt.gap {
            knowledge.pace.worked(gap);
            knowledge.report_lock();
        }
        if attempt.outside {
            knowledge.edge_path_worked();
        }
    }

    /// Whether a move is overdue and the last tap has merely selected its tile: then nothing more will happen.
    fn shows_stray_selection(&self, knowledge: &Knowledge) -> bool {
        let (Some(oldest), Some(newest)) = (self.pending.front(), self.pending.back()) else { return false };
        let lit = [&self.fit.marked[..], &self.fit.hidden].concat();
        self.streak > 0
            && oldest.unseen >= knowledge.latency.overdue()
            && self.fit.agrees()
            && lit == newest.taps[newest.taps.len() - 1..]
    }

    fn assess(&mut self, on_track: bool, still: bool, knowledge: &mut Knowledge) -> Status {
        let (sending, patience) = (self.action.is_some(), Self::patience(knowledge));
        let settled = !sending && self.last_tap.is_none_or(|at| self.seen.start >= at + patience);
        let settled = settled || (!sending && self.shows_stray_selection(knowledge));
        let busy = self.pending.iter().map(|attempt| attempt.intent.tiles.len()).sum::<usize>() + usize::from(sending);
        let obscured = self.obscured(&self.fit, busy);
        match self.pending.front() {
            _ if obscured && self.fit.agrees() => Status::OutOfSight,
            None if on_track && sending => Status::Playing,
            None if on_track => self.follow_selection(settled, still, knowledge),
            _ if settled && !(on_track && self.is_animating()) => self.recover(still, knowledge),
            Some(oldest) if on_track && oldest.seen.is_none() && oldest.unseen < knowledge.latency.overdue() => {
                Status::Playing
            }
            _ => Status::Unsettled,
        }
    }
}
