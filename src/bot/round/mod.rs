//! One board in play: each frame is explained, the belief and the lessons follow, and the policy picks the next tap.

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use image::RgbImage;

use super::belief::{Belief, Change, Purpose, Selection, Settlement, Tap, Trace};
use super::event::{BelievedBoard, BoardSummary, Event, Lesson};
use super::explain::{self, Odds, Verdict};
use super::learn::{Experience, Knowledge, WayFinder, marks};
use super::millis;
use super::policy::{self, Facts, Next, Plan, Selections, Situation};
use super::probation::{Probation, Suspicion};
use super::silence::Silence;
use super::tiles::{Census, Slide, Tiles, loose_ends};
use super::tutor::Tutor;
use super::view::View;
use super::wait::Cause;
use super::way::{self, Answer};
use crate::device::{Frame, Point};
use crate::game::{Board, Cell, EMPTY, Matching, WALL};
use crate::vision::{Content, Lattice, Lighting, Reading, Sketch, Tracker};

/// The chance that the one tile which looks lit when a board is read is selected, and not hinted at or badged.
const SELECTED_AT_START: f32 = 0.4;
/// Lost taps and a stray selection seldom fail so many moves in a row.
const FAILURES_BEFORE_A_SEARCH: u32 = 3;
/// No banner stays longer.
pub const LONGEST_BANNER: Duration = millis(2000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// The latest frame confirmed the belief.
    Clear,
    Unsettled,
    /// Unsettled, but a move under way is seen to have failed.
    Failing,
    Covered,
}

pub struct Round {
    pub tracker: Tracker,
    /// The latest frame, and what it shows.
    pub picture: Arc<RgbImage>,
    pub view: View,
    pub sight: Sight,
    /// Cells that the latest frame did not show as believed; at first, those that were read with doubt.
    pub unclear: Vec<Cell>,
    /// The looks of believed tiles that were gone when the board last showed. It takes a second frame to believe that.
    pub missing: Census,
    pub belief: Belief,
    pub experience: Experience,
    plan: Plan,
    /// Whether the plan takes in all that is known.
    is_planned: bool,
    /// Every tap on this board, with its time.
    tapped: Vec<(Cell, Duration)>,
    /// When the board was read, and since when it has been in sight with no tap sent.
    read_at: Duration,
    idle_since: Duration,
    silence: Silence,
    pub summary: BoardSummary,
}

impl Round {
    pub fn new(frame: &Frame, reading: &Reading, matching: Matching, game: &Knowledge) -> Self {
        let mut tracker = Tracker::new(&frame.picture, reading);
        let (board, sightings) = (tracker.dealt(), tracker.follow(&frame.picture, frame.taken.start));
        let view = View::new(sightings, &board, Lighting::Usual, frame.taken, Duration::ZERO);
        let mut belief = Belief::new(Tiles::new(&board));
        let lit: Vec<Cell> = board.tiles().filter(|&cell| view.at(cell).is_lit()).collect();
        if let (&[cell], Matching::Link) = (&lit[..], matching) {
            let selection = Selection::Unsure(vec![(None, 1.0 - SELECTED_AT_START), (Some(cell), SELECTED_AT_START)]);
            belief.apply(Change::Selected(selection));
        }
        let mut experience = Experience::new(&board, matching, game);
        for cell in reading.cells_with(Content::Obstacle) {
            experience.traits.was_read_as_an_obstacle(board[cell]);
        }
        Self {
            tracker,
            picture: frame.picture.clone(),
            view,
            sight: Sight::Unsettled,
            unclear: reading.doubtful(),
            missing: Census::default(),
            belief,
            experience,
            plan: Plan::none(matching),
            is_planned: false,
            tapped: Vec::new(),
            read_at: frame.taken.start,
            idle_since: frame.taken.start,
            silence: Silence::default(),
            summary: BoardSummary { tiles: board.tile_count(), remaining: board.tile_count(), ..Default::default() },
        }
    }

    /// Goes on from an `earlier` reading of the same board, with all that was learnt on it.
    pub fn take_over(&mut self, earlier: &Self) {
        self.summary = BoardSummary { remaining: self.summary.remaining, ..earlier.summary };
        (self.silence, self.plan.work) = (earlier.silence.clone(), self.plan.work + earlier.plan.work);
        if self.picture != earlier.picture {
            self.silence.picture_changed();
        }
        let renamed = |look: i32| self.tracker.kind_like(&earlier.tracker.sketch(look)?);
        self.experience.traits.inherit(&earlier.experience.traits, renamed);
        self.experience.inherit(&earlier.experience);
        // A reading with other rows or columns has other lanes and cells.
        let size = |round: &Self| (round.tracker.lattice().rows, round.tracker.lattice().cols, round.matching());
        if size(self) == size(earlier) {
            self.experience.sliding = earlier.experience.sliding.clone();
            self.belief.inherit(&earlier.belief);
        }
        self.is_planned = false;
    }

    pub fn matching(&self) -> Matching {
        self.plan.rules.matching
    }

    /// Whether a move has worked on it.
    pub fn is_proven(&self) -> bool {
        self.summary.matches > 0
    }

    /// Where the believed tiles lie, if some are out of sight because the whole screen has been pushed up or down.
    pub fn pushed_lattice(&self) -> Option<Lattice> {
        let are_tiles_missed = self.view.plain_count() < self.belief.tiles().count();
        are_tiles_missed.then(|| self.tracker.pushed_lattice(&self.picture))?
    }

    /// Where the rest of a board that seems empty lies, if it came in or was uncovered after the reading.
    pub fn grown_lattice(&self) -> Option<Lattice> {
        (self.view.tile_count() == 0).then(|| self.tracker.lattice_with_tiles_beside(&self.picture))?
    }

    pub fn last_tap(&self) -> Option<Duration> {
        self.tapped.last().map(|&(_, at)| at)
    }

    /// The tiles as confirmed, with the obstacles as such.
    pub fn board(&self) -> Board {
        let (looks, traits) = (self.looks(), &self.experience.traits);
        let is_obstacle = |look: i32| look != EMPTY && traits.role(look).is_obstacle();
        Board::from_fn(looks.rows(), looks.cols(), |cell| if is_obstacle(looks[cell]) { WALL } else { looks[cell] })
    }

    /// The tiles as confirmed.
    pub fn looks(&self) -> Board {
        self.belief.tiles().appearance()
    }

    /// The tiles that lack a twin and the cells that cannot be read. Obstacles come in any numbers.
    pub fn loose_ends(&self) -> usize {
        let (looks, traits) = (self.looks(), &self.experience.traits);
        let is_obstacle = |&look: &i32| traits.role(look).is_obstacle() || traits.is_likely_inert(look);
        loose_ends(&looks) - Census::of(&looks).odd_looks().filter(is_obstacle).count()
    }

    /// The belief if the taps under way do as they are meant to.
    pub fn hoped(&self) -> Belief {
        self.belief.hoped(Slide::of(&self.plan.rules))
    }

    /// Takes a frame in without drawing conclusions from it.
    pub fn see(&mut self, frame: &Frame) {
        let sightings = self.tracker.follow(&frame.picture, frame.taken.start);
        self.view = View::new(sightings, &self.looks(), self.tracker.lighting(), frame.taken, self.view.taken.start);
        if frame.picture != self.picture {
            self.picture = frame.picture.clone();
            self.silence.picture_changed();
        }
    }

    /// Draws the conclusions from the latest frame.
    pub fn follow(&mut self, game: &mut Knowledge) -> Vec<Event> {
        let (before, known_classes) = (self.board(), self.experience.classes.len());
        let explanation = explain::explain(&self.belief, &self.view, &self.odds(game));
        let (at, taps, is_steady) = (self.view.taken.start, explanation.taps_over, self.view.is_steady());
        self.unclear = explanation.unclear;
        if let Some(missing) = explanation.missing {
            self.missing = missing;
        }
        self.belief.apply(Change::Seen { at, taps, is_steady, unclear: &self.unclear });
        if explanation.was_in_time {
            self.belief.apply(Change::InTime);
        }

        let mut events = Vec::new();
        self.sight = Sight::Clear;
        match explanation.verdict {
            Verdict::Covered if is_steady => self.disturb(),
            Verdict::Covered => self.sight = Sight::Covered,
            Verdict::Unsettled => self.sight = Sight::Unsettled,
            Verdict::Failing => self.sight = Sight::Failing,
            Verdict::OnTrack => self.confirm(taps, game),
            Verdict::Settled(settlement) => events = self.settle(*settlement, game),
        }
        self.tutor().teach_what_is_sure();
        if self.may_be_misread() {
            self.tutor().take_back_tiles();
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

    fn odds<'a>(&'a self, game: &'a Knowledge) -> Odds<'a> {
        Odds {
            rules: self.plan.rules,
            slides: self.experience.sliding.allowed(),
            pace: &game.pace,
            traits: &self.experience.traits,
            mismatches: game.mismatch_odds(),
            marks: game.marks(),
            stains: game.stains(),
            hovers: game.hovers(),
            jams: game.jams(),
            is_play_held_up: self.view.taken.start > self.idle_since + LONGEST_BANNER,
        }
    }

    /// The first so many `taps` did as they were meant to.
    fn confirm(&mut self, taps: usize, game: &mut Knowledge) {
        if taps == 0 {
            return;
        }
        self.experience.confirm(&self.belief, taps, game);
        self.summary.matches += self.belief.taps()[..taps].iter().filter_map(Tap::completes).count() as u32;
        self.belief.apply(Change::Confirmed { taps, slide: Slide::of(&self.plan.rules) });
        self.tracker.lack_of_marks_was_weighed();
        self.silence.answered(self.belief.taps().len());
        if self.belief.taps().is_empty() {
            self.is_planned = false;
        }
    }

    fn settle(&mut self, settlement: Settlement, game: &mut Knowledge) -> Vec<Event> {
        marks::learn(&self.belief, &self.view, &settlement, &self.experience, &mut game.profile);
        let review = self.experience.review(&self.belief, &settlement, game);
        let has_failed = self.belief.has_failed(&settlement);
        self.summary.matches += settlement.made.len() as u32;
        self.summary.failed_moves += u32::from(has_failed);
        self.summary.mistakes += u32::from(review.is_mistake);
        let answer = Answer::to(self.belief.taps(), &settlement, &self.view, &self.tracker, !game.has_matched);
        self.note_answer(answer, game);
        let selection =
            if let Answer::Opposite(Some(cell)) = answer { Selection::Tile(cell) } else { settlement.selection };

        // A new plan in the middle of a move might prefer another, and the next plan the first again.
        let meant = self.hoped().selection().likeliest();
        let is_same_board = settlement.made.is_empty() && settlement.changed.is_none();
        let is_in_mid_move = meant.is_some() && selection.likeliest() == meant && !has_failed && is_same_board;
        if !is_in_mid_move {
            self.is_planned = false;
        }
        let last_match = settlement.made.last().map(|&(tap, _)| tap);
        let trace = self.belief.pointer().map(|cell| Trace::of(&self.view.at(cell))).unwrap_or_default();
        let last_fault = settlement.last_fault;
        self.belief.apply(Change::Settled { tiles: review.tiles, selection, last_match, last_fault, trace });
        if let Answer::Opposite(_) = answer {
            self.experience.failures = 0;
        }
        if policy::needs_recovery(&self.experience, &self.plan.rules) {
            self.reckon(game);
        }
        self.tracker.marks_were_weighed();
        self.missing = Census::default();
        let looks = self.looks();
        let is_unclear = |&cell: &Cell| looks[cell] != EMPTY && self.view.at(cell).kind() != Some(looks[cell]);
        self.unclear = looks.cells().filter(is_unclear).collect();
        while game.is_guessing_at_a_turn() && matches!(self.choose_tap(game), Next::Blocked(_)) {
            game.change_way(WayFinder::try_next);
        }
        review.surprises.into_iter().map(|what| Event::Surprise { what }).collect()
    }

    /// Marks have misled, so the selection and any refusal are worked out from all the taps since the last match.
    fn reckon(&mut self, game: &mut Knowledge) {
        let selections = Selections::new(&self.belief, &self.view, &self.experience.traits, game, self.plan.rules);
        let (selection, refusal) = (selections.selection(), selections.refusal());
        self.belief.apply(Change::Selected(selection));
        if let Some((intent, chance)) = refusal {
            self.experience.reckon_refusal(&self.belief, &intent, chance, game);
        }
    }

    /// Notes whether the game answered the taps, and tries another way of tapping if it never has.
    fn note_answer(&mut self, answer: Answer, game: &mut Knowledge) {
        if answer == Answer::Given {
            self.silence.answered(0);
        }
        if game.taps_came_to(self.belief.taps().len(), answer) {
            self.experience.start_over();
        }
    }

    pub fn tutor(&mut self) -> Tutor<'_> {
        let (looks, loose_ends) = (self.looks(), self.loose_ends());
        let Self { belief, view, tracker, picture, tapped, unclear, sight, .. } = self;
        Tutor { belief, view, tracker, picture, tapped, sight: *sight, unclear, looks, loose_ends }
    }

    /// Something has come between the bot and the game.
    pub fn disturb(&mut self) {
        self.belief.apply(Change::Disturbed);
        (self.sight, self.idle_since) = (Sight::Covered, self.view.taken.start);
    }

    /// Plans anew if there is cause, and nothing is under way.
    pub fn keep_planned(&mut self, game: &Knowledge, stop: &AtomicBool) {
        if self.is_planned || !self.belief.taps().is_empty() {
            return;
        }
        let have_matched = |pair| self.sketches(pair).map_or(0.0, |pair| game.profile.have_matched(&pair));
        let (plan, tiles) = self.plan.revised(&Facts {
            tiles: self.belief.tiles(),
            experience: &self.experience,
            game,
            selected: self.belief.selection().likeliest(),
            doubtful: &self.unclear,
            likeness: &|a, b| self.tracker.likeness(a, b) + have_matched([a, b]),
            stop,
        });
        self.belief.apply(Change::Recast(tiles));
        self.summary.work = plan.work;
        (self.plan, self.is_planned) = (plan, true);
    }

    fn sketches(&self, [a, b]: [i32; 2]) -> Option<[Sketch; 2]> {
        Some([self.tracker.sketch(a)?, self.tracker.sketch(b)?])
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn next(&mut self, game: &Knowledge, stop: &AtomicBool) -> Next {
        match (self.sight, self.reason_to_hold_back(game)) {
            (Sight::Covered, _) => Next::Blocked(Cause::Covered),
            (Sight::Unsettled | Sight::Failing, _) => Next::AwaitFrame,
            (Sight::Clear, Some(_)) if !self.belief.taps().is_empty() => Next::AwaitFrame,
            // A game that keeps its selection shows no answer either, until that tile is let go.
            (Sight::Clear, Some(Cause::Frozen)) => match self.choose_tap(game) {
                Next::Tap(tap) if tap.purpose == Purpose::Deselect && self.silence.is_worth_deselecting(tap.cell) => {
                    Next::Tap(tap)
                }
                _ => Next::Blocked(Cause::Frozen),
            },
            (Sight::Clear, Some(cause)) => Next::Blocked(cause),
            (Sight::Clear, None) => {
                self.keep_planned(game, stop);
                self.choose_tap(game)
            }
        }
    }

    /// Why taps would go nowhere, though the board is in plain view.
    fn reason_to_hold_back(&self, game: &Knowledge) -> Option<Cause> {
        let is_no_board = self.suspicion(game) == Some(Suspicion::NoBoard);
        let silenced = self.silence.cause(&self.view, self.tracker.light(), &self.experience.traits);
        // A board that has never answered is no frozen game, but no board.
        silenced.filter(|&cause| cause == Cause::Dark || self.is_proven()).or(is_no_board.then_some(Cause::NoBoard))
    }

    fn choose_tap(&self, game: &Knowledge) -> Next {
        let Self { belief, plan, view, unclear, experience, .. } = self;
        let situation = Situation { belief, plan, view, unclear, experience, game, last_tap: self.last_tap() };
        way::next_tap(situation, &self.tracker, &self.picture)
    }

    pub fn next_capture(&self, game: &Knowledge) -> Option<Duration> {
        policy::next_capture(&self.belief, &self.view, self.sight == Sight::Clear, &game.pace)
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
        self.tapped.push((tap.cell, tap.at));
        self.idle_since = tap.at;
        self.summary.taps += 1;
        if tap.purpose != Purpose::Probe {
            self.silence.tapped(tap.cell, self.hoped().tiles().appearance()[tap.cell], tap.at);
        }
        self.belief.apply(Change::Tapped(tap));
    }

    /// Gives up one thing that holds play up: that cells which were never read block a path, or what failures have
    /// taught. Returns whether there was any.
    pub fn forget(&mut self, game: &mut Knowledge) -> bool {
        self.is_planned = false;
        self.experience.traits.resort_to_guess() || self.experience.forget(game)
    }

    /// Starts from what is now known of the game, as long as nothing has been tapped.
    pub fn recall(&mut self, game: &Knowledge) {
        if self.tapped.is_empty() {
            self.experience.sliding = Experience::new(&self.looks(), self.matching(), game).sliding;
            self.is_planned = false;
        }
    }

    /// What speaks against a board on which nothing has matched, once the taps so far are accounted for.
    pub fn suspicion(&self, game: &Knowledge) -> Option<Suspicion> {
        if self.is_proven() || !self.belief.taps().is_empty() {
            return None;
        }
        Probation::of(self, game).suspicion()
    }

    /// Whether so many moves have failed in a row that the belief may be wrong, with no tap left to account for.
    pub fn may_be_misread(&self) -> bool {
        self.experience.failures >= FAILURES_BEFORE_A_SEARCH && self.belief.taps().is_empty()
    }

    pub fn time_without_a_tap(&self) -> Duration {
        self.view.taken.start.saturating_sub(self.last_tap().unwrap_or(self.read_at))
    }

    pub fn is_silent(&self) -> bool {
        self.silence.has_lasted()
    }

    pub fn lessons(&self, is_won: bool) -> Vec<Lesson> {
        let mut lessons = self.experience.lessons(&self.looks());
        if is_won {
            lessons.extend(self.experience.lessons_of_a_win(&self.hoped().tiles().appearance()));
        }
        lessons
    }

    pub fn snapshot(&self) -> BelievedBoard {
        let moves = self.belief.tiles().steps(&self.plan.intents, Slide::of(&self.plan.rules));
        let (lattice, doubtful) = (*self.tracker.lattice(), self.unclear.clone());
        BelievedBoard { lattice, board: self.board(), rules: self.plan.rules, doubtful, moves }
    }
}
