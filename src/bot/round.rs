//! One board in play: each frame is explained, the belief and the lessons follow, and the policy picks the next tap.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use image::RgbImage;

use super::belief::{Belief, Change, Selection, Settlement, Tap};
use super::event::{self, BoardSummary, Cause, Event, Lesson};
use super::explain::{self, MARK_DELAY, Odds, Verdict};
use super::learn::{Experience, Knowledge};
use super::policy::{Brief, Next, Plan, Situation};
use super::tiles::{Slide, Tiles, census};
use super::view::{FEW_CELLS, Mark, View, Viewer};
use crate::device::{Frame, Point};
use crate::game::{Board, Cell, EMPTY, Matching, WALL};
use crate::vision::{Label, Reading, Sketch, Tracker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// The latest frame bore the belief out.
    Clear,
    Unsettled,
    Covered,
}

pub struct Round {
    pub tracker: Tracker,
    viewer: Viewer,
    pub view: View,
    pub sight: Sight,
    /// Cells that the latest frame did not show as believed; at first, those that were read with doubt.
    pub unclear: Vec<Cell>,
    pub belief: Belief,
    pub experience: Experience,
    plan: Plan,
    /// Whether the plan takes in all that is known.
    is_planned: bool,
    pub last_tap: Option<Duration>,
    pub summary: BoardSummary,
}

impl Round {
    pub fn new(frame: &Frame, reading: &Reading, matching: Matching, game: &Knowledge) -> Self {
        let mut tracker = Tracker::new(&frame.picture, reading);
        let board = tracker.dealt();
        let mut viewer = Viewer::new(&board);
        let view = viewer.view(tracker.scan(&frame.picture), frame.taken, &board);
        let mut belief = Belief::new(Tiles::new(&board));
        if let [marked] = board.tiles().filter(|&cell| view.at(cell).is_lit()).collect::<Vec<_>>()[..]
            && matching == Matching::Link
        {
            let selection = Selection::Unsure(vec![(None, 0.6), (Some(marked), 0.4)]);
            belief.apply(Change::Settled { tiles: Tiles::new(&board), selection, last_match: None });
        }
        let summary = BoardSummary { tiles: board.tile_count(), remaining: board.tile_count(), ..Default::default() };
        Self {
            tracker,
            viewer,
            view,
            sight: Sight::Unsettled,
            unclear: reading.doubtful(),
            belief,
            experience: Experience::new(&board, matching, game),
            plan: Plan::none(matching),
            is_planned: false,
            last_tap: None,
            summary,
        }
    }

    pub fn matching(&self) -> Matching {
        self.plan.rules.matching
    }

    /// The tiles as confirmed, with the obstacles as such.
    pub fn board(&self) -> Board {
        let (looks, traits) = (self.belief.tiles().appearance(), &self.experience.traits);
        let is_obstacle = |look: i32| look != EMPTY && traits.role(look).is_obstacle();
        Board::from_fn(looks.rows(), looks.cols(), |cell| if is_obstacle(looks[cell]) { WALL } else { looks[cell] })
    }

    /// The looks that are left if the taps under way do as they are meant to.
    pub fn hoped(&self) -> Board {
        self.belief.hoped(Slide::of(&self.plan.rules)).tiles().appearance()
    }

    /// Takes a frame in without drawing conclusions from it.
    pub fn look(&mut self, frame: &Frame) {
        self.view = self.viewer.view(self.tracker.scan(&frame.picture), frame.taken, &self.belief.tiles().appearance());
    }

    /// Draws the conclusions from the latest frame.
    pub fn follow(&mut self, game: &mut Knowledge) -> Vec<Event> {
        let (before, marks) = (self.board(), game.profile.marks.share(0.85));
        let odds = Odds {
            rules: self.plan.rules,
            pace: &game.pace,
            traits: &self.experience.traits,
            mismatches: game.mismatch_odds(),
            marks,
            failures: self.experience.failures,
        };
        let explanation = explain::explain(&self.belief, &self.view, &odds);

        let (at, taps, steady) = (self.view.taken.start, explanation.over, self.view.is_steady());
        self.unclear = explanation.unclear;
        self.belief.apply(Change::Glimpsed { at, taps, steady, unclear: &self.unclear });
        let (mut events, known_classes) = (Vec::new(), self.experience.classes.len());
        self.sight = match explanation.verdict {
            Verdict::Covered if steady => {
                self.disturb();
                Sight::Covered
            }
            Verdict::Covered => Sight::Covered,
            Verdict::Unsettled => Sight::Unsettled,
            Verdict::OnTrack => {
                self.experience.confirm(&self.belief, taps, game);
                self.summary.matches += self.belief.taps()[..taps].iter().filter_map(Tap::completes).count() as u32;
                self.belief.apply(Change::Confirmed { taps, slide: Slide::of(&self.plan.rules) });
                if taps > 0 {
                    self.viewer.weighed(false);
                }
                self.is_planned &= taps == 0 || !self.belief.taps().is_empty();
                Sight::Clear
            }
            Verdict::Settled(settlement) => {
                events = self.settle(*settlement, game);
                self.viewer.weighed(true);
                Sight::Clear
            }
        };
        let most_unclear = if self.sight == Sight::Clear { FEW_CELLS } else { 0 };
        if self.sight != Sight::Covered && self.unclear.len() <= most_unclear {
            self.viewer.bore_out(&self.belief.tiles().appearance());
        }
        let classes = self.experience.classes[known_classes..].iter();
        classes.filter_map(|&pair| self.sketches(pair)).for_each(|pair| game.profile.saw_match(pair));
        log::trace!("{:?}, {:?}, unclear {:?}", self.sight, self.belief.selection(), self.unclear);
        let board = self.board();
        if board != before {
            self.summary.remaining = board.tile_count();
            events.push(Event::Progress { tiles: board.tile_count(), board });
        }
        events
    }

    fn settle(&mut self, settlement: Settlement, game: &mut Knowledge) -> Vec<Event> {
        // After a failure, a tile that shows no mark is as likely not selected.
        if let Some(&(Some(selected), chance)) = settlement.selection.chances().first()
            && (self.experience.failures == 0 || self.view.at(selected).is_lit())
        {
            // A mark that shows says more than one that does not.
            let is_lit = self.view.at(selected).is_lit();
            game.profile.marks.count(is_lit, if is_lit { chance } else { chance / 4.0 });
        }
        let review = self.experience.review(&self.belief, &settlement, game);
        let is_same_board = settlement.made.is_empty() && settlement.changed.is_none();
        let has_failed = settlement.as_meant < self.belief.taps().len();
        self.summary.matches += settlement.made.len() as u32;
        self.summary.failed_moves += u32::from(has_failed);
        self.summary.mistakes += u32::from(review.is_mistake);
        let last_match = settlement.made.last().map(|&(tap, _)| self.belief.taps()[tap].at);
        let selection = self.selection_if_turned(game).unwrap_or(settlement.selection);
        // A new plan in the middle of a move might prefer another, and the next plan the first again.
        let meant = self.belief.hoped(Slide::of(&self.plan.rules)).selection().likeliest();
        self.is_planned &= meant.is_some() && selection.likeliest() == meant && !has_failed && is_same_board;
        self.belief.apply(Change::Settled { tiles: review.tiles, selection, last_match });
        let looks = self.belief.tiles().appearance();
        self.unclear = looks
            .cells()
            .filter(|&cell| looks[cell] != EMPTY && self.view.at(cell).kind() != Some(looks[cell]))
            .collect();
        review.surprises.into_iter().map(|what| Event::Surprise { what }).collect()
    }

    /// Before the first match, a mark opposite the last tap and none under it shows that frames are upside down.
    fn selection_if_turned(&mut self, game: &mut Knowledge) -> Option<Selection> {
        let tapped = self.belief.taps().last().filter(|_| !game.has_matched)?.cell;
        let is_marked = |&cell: &Cell| self.view.at(cell).mark == Mark::Appeared && cell != tapped;
        let opposite = self.tracker.opposite(tapped).into_iter().find(is_marked)?;
        (!self.view.at(tapped).is_lit()).then(|| {
            game.upside_down = !game.upside_down;
            self.experience.start_over(game);
            Selection::Tile(opposite)
        })
    }

    /// Something has come between the bot and the game.
    pub fn disturb(&mut self) {
        self.belief.apply(Change::Disturbed);
        self.sight = Sight::Covered;
    }

    /// Plans anew if there is cause, and nothing is under way.
    pub fn keep_planned(&mut self, game: &Knowledge, stop: &AtomicBool) {
        if !self.is_planned && self.belief.taps().is_empty() {
            let have_matched = |pair| self.sketches(pair).map_or(0.0, |pair| game.profile.have_matched(&pair));
            let likeness = |a, b| self.tracker.likeness(a, b) + have_matched([a, b]);
            let (tiles, experience, doubtful) = (self.belief.tiles(), &self.experience, &self.unclear[..]);
            let (plan, tiles) = self.plan.revised(&Brief {
                tiles,
                experience,
                game,
                selected: self.belief.selection().likeliest(),
                doubtful,
                likeness: &likeness,
                stop,
            });
            self.belief.apply(Change::Recast(tiles));
            (self.plan, self.is_planned) = (plan, true);
        }
    }

    fn sketches(&self, [a, b]: [i32; 2]) -> Option<[Sketch; 2]> {
        Some([self.tracker.sketch(a)?, self.tracker.sketch(b)?])
    }

    pub fn planned(&self) -> Event {
        let (moves, remaining) = (self.plan.intents.len(), self.plan.remaining);
        let outcome = match self.plan.outcome {
            crate::plan::Outcome::Cleared if remaining > 0 => crate::plan::Outcome::Impossible,
            outcome => outcome,
        };
        Event::Plan { moves, remaining, outcome }
    }

    pub fn next(&mut self, game: &Knowledge, stop: &AtomicBool) -> Next {
        match self.sight {
            Sight::Covered => Next::Blocked(Cause::Covered),
            Sight::Unsettled => Next::Look,
            Sight::Clear => {
                self.keep_planned(game, stop);
                let Self { belief, plan, view, unclear, experience, last_tap, .. } = self;
                Situation { belief, plan, view, unclear, experience, game, last_tap: *last_tap }.next()
            }
        }
    }

    /// When a capture is next worth starting, if any tap is under way: sooner, it would show a move half made.
    pub fn next_look(&self, game: &Knowledge) -> Option<Duration> {
        let last = self.belief.taps().last()?;
        let oldest =
            self.belief.moves().next().filter(|_| self.sight == Sight::Clear || self.belief.moves().count() == 1);
        Some(oldest.map_or(last.at + MARK_DELAY, |(_, at)| at + game.pace.look_after()))
    }

    /// Where to tap: on a part of the cell that nothing covers, and on another part each time that a tap did nothing.
    pub fn aim(&self, tap: &Tap) -> Point {
        let tiles = tap.attempt().into_iter().flat_map(|attempt| &attempt.intent.tiles);
        let looks: Vec<i32> = tiles.map(|&tile| self.belief.tiles().look(tile)).collect();
        let points = self.tracker.uncovered_points(tap.cell, &looks);
        let (x, y) = points[self.experience.misses.get(&tap.cell).copied().unwrap_or_default() % points.len()];
        Point { x: x as u32, y: y as u32 }
    }

    pub fn tapped(&mut self, tap: Tap) {
        self.last_tap = Some(tap.at);
        self.summary.taps += 1;
        self.belief.apply(Change::Tapped(tap));
    }

    /// Takes the few cells that stay unclear for tiles of a new look, such as a turned or a thawed one.
    pub fn learn_new_looks(&mut self, picture: &RgbImage) {
        let looks = self.belief.tiles().appearance();
        let unclear: Vec<Cell> =
            looks.cells().filter(|&cell| looks[cell] == WALL || self.unclear.contains(&cell)).collect();
        // The mark of a selection makes no new kind.
        let is_new = |&cell: &Cell| {
            let spot = self.view.at(cell);
            spot.steady && spot.label != Label::Bare && self.belief.touched().all(|touched| touched != cell)
        };
        if self.sight == Sight::Clear && !self.view.overlaid && unclear.len() <= FEW_CELLS.max(looks.tile_count() / 8) {
            unclear.into_iter().filter(is_new).for_each(|cell| self.tracker.add_kind(picture, cell));
        }
    }

    /// Gives up one thing that holds play up: tiles that do not show, cells that were never read, or what failures
    /// have taught. Returns whether there was any.
    pub fn forget(&mut self, game: &mut Knowledge) -> bool {
        let mut looks = self.belief.tiles().appearance();
        let is_gone = |&&cell: &&Cell| self.view.at(cell).steady && self.view.at(cell).label == Label::Bare;
        let gone: Vec<Cell> = self.unclear.iter().filter(is_gone).copied().collect();
        let takes_them =
            !gone.is_empty() && gone.len() <= FEW_CELLS && !self.view.overlaid && self.belief.taps().is_empty();
        if takes_them {
            gone.into_iter().for_each(|cell| looks[cell] = EMPTY);
            self.belief.apply(Change::Recast(self.belief.tiles().changed_to(&looks)));
        }
        self.is_planned = false;
        takes_them || self.experience.traits.resort_to_guess() || self.experience.forget(game)
    }

    /// For a board in view that no story explains: drops the taps under way, and believes the latest frame,
    /// unless it may be a dialog that passes for new tiles.
    pub fn start_from_view(&mut self) {
        let (tiles, view) = (self.belief.tiles(), &self.view);
        let looks = tiles.appearance();
        let shown = Board::from_fn(looks.rows(), looks.cols(), |cell| match view.at(cell).label {
            Label::Tile { kind, .. } => kind,
            Label::Unknown if looks[cell] != EMPTY => WALL,
            _ => EMPTY,
        });
        let counts = census(&looks);
        let new =
            census(&shown).into_iter().map(|(look, count)| count.saturating_sub(*counts.get(&look).unwrap_or(&0)));
        if view.is_disturbed() && 4 * new.sum::<usize>() > shown.tile_count() {
            return;
        }
        let (tiles, selection) = (tiles.changed_to(&shown), Selection::Nothing);
        self.belief.apply(Change::Settled { tiles, selection, last_match: None });
        self.is_planned = false;
    }

    /// Starts from what is now known of the game, as long as nothing has been tapped.
    pub fn recall(&mut self, game: &Knowledge) {
        if self.last_tap.is_none() {
            self.experience = Experience::new(&self.belief.tiles().appearance(), self.matching(), game);
            self.is_planned = false;
        }
    }

    /// With `is_cleared`, all that is left has turned out to be obstacles.
    pub fn lessons(&self, is_cleared: bool) -> Vec<Lesson> {
        let left = if is_cleared { census(&self.hoped()) } else { Default::default() };
        let mut lessons = self.experience.lessons(&self.belief.tiles().appearance());
        lessons.extend(left.into_keys().map(Lesson::Obstacle));
        lessons
    }

    pub fn snapshot(&self) -> event::Belief {
        let moves = self.belief.tiles().steps(&self.plan.intents, Slide::of(&self.plan.rules));
        let (lattice, doubtful) = (*self.tracker.lattice(), self.unclear.clone());
        event::Belief { lattice, board: self.board(), rules: self.plan.rules, doubtful, moves }
    }
}
