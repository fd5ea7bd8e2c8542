//! Board after board: the states that a run passes through, and what each frame does to them.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::event::{BoardResult, BoardSummary, Event, Lesson, Surprise};
use super::finder::{Finder, Found};
use super::learn::{Knowledge, Profile};
use super::millis;
use super::policy::Next;
use super::round::{Round, Sight};
use super::scrutiny::{self, Suspicion};
use super::tiles::loose_ends;
use super::victory::{Judge, Victory};
use super::wait::{Cause, Ending, Stuck, Wait};
use super::watchdog::{Alarm, Rung, Watchdog};
use crate::device::Frame;
use crate::game::Matching;
use crate::vision::{SavedGrid, Thumbnail};

/// A board that does not add up must hold still for this long, since a banner may lie on it.
const BANNER_WAIT: Duration = millis(1000);
/// No animation lasts longer, so a board that frames still cannot settle is as good as covered.
const UNSETTLED: Duration = millis(3500);

/// A round, with what the campaign keeps about it.
pub struct Table {
    pub round: Round,
    judge: Judge,
    started: Duration,
    /// When a frame last bore the belief out, or a tap was sent.
    in_order: Duration,
    told: Vec<Lesson>,
}

#[derive(Default)]
pub enum State {
    /// No board is known.
    #[default]
    Searching,
    /// A fresh reading takes over from the `old` one if the next frame bears it out.
    Verifying {
        fresh: Box<Table>,
        found: Box<Found>,
        old: Option<Box<Table>>,
    },
    Playing(Box<Table>),
    /// The board is known, but no move can be made on it.
    Waiting(Box<Table>, Cause),
}

pub struct Campaign<'a> {
    pub state: State,
    pub game: Knowledge<'a>,
    pub finder: Finder<'a>,
    pub watchdog: Watchdog,
    /// The level that was in play when a grid was saved. The next reading carries it on.
    regridded: Option<Box<Table>>,
    stop: &'a AtomicBool,
    boards: u32,
    pub cleared: u32,
    told: Vec<Lesson>,
    pub events: Vec<Event>,
}

/// A frame, with what every state wants to know of it.
pub struct Moment<'a> {
    pub now: Duration,
    pub frame: &'a Frame,
    pub screen: &'a Thumbnail,
}

impl<'a> Campaign<'a> {
    pub fn new(game: Knowledge<'a>, stop: &'a AtomicBool, now: Duration) -> Self {
        let (finder, watchdog) = (Finder::new(game.settings), Watchdog::new(now, game.settings.idle));
        Self {
            state: State::Searching,
            game,
            finder,
            watchdog,
            regridded: None,
            stop,
            boards: 0,
            cleared: 0,
            told: Vec::new(),
            events: Vec::new(),
        }
    }

    /// The round that is being played or waited on.
    pub fn round(&mut self) -> Option<&mut Round> {
        match &mut self.state {
            State::Playing(table) | State::Waiting(table, _) | State::Verifying { old: Some(table), .. } => {
                Some(&mut table.round)
            }
            _ => None,
        }
    }

    /// What keeps the bot from tapping, if anything does.
    pub fn cause(&self) -> Option<Cause> {
        match &self.state {
            State::Searching | State::Verifying { .. } => Some(Cause::NoBoard),
            State::Playing(_) => None,
            State::Waiting(_, cause) => Some(*cause),
        }
    }

    /// The next tap. While a reading is being verified, its plan is made.
    pub fn next(&mut self) -> Next {
        match &mut self.state {
            State::Playing(table) => return table.round.next(&self.game, self.stop),
            State::Verifying { fresh, .. } => fresh.round.keep_planned(&self.game, self.stop),
            _ => {}
        }
        Next::Look
    }

    /// Returns the rung of the ladder that is due, or else how the run ends.
    pub fn see(&mut self, moment: &Moment) -> Result<Rung, Ending> {
        self.state = match std::mem::take(&mut self.state) {
            State::Searching => State::Searching,
            State::Verifying { fresh, found, old } => self.verify(fresh, found, old, moment),
            State::Playing(table) | State::Waiting(table, _) => self.follow(table, moment),
        };
        self.check_ending()?;
        let rung = self.watchdog.climb(moment.now, self.cause());
        self.state = match std::mem::take(&mut self.state) {
            State::Searching => self.read(None, moment),
            State::Playing(table) | State::Waiting(table, _) if self.tries_other_rules(&table.round) => {
                self.read(Some(table), moment)
            }
            State::Waiting(table, cause) => self.climb(table, cause, rung, moment),
            state => state,
        };
        Ok(rung)
    }

    /// For a frame that is not to be played on, because of `cause`. A win may still be announced in another window.
    pub fn look_away(&mut self, &Moment { now, frame, screen }: &Moment, cause: Cause) -> Result<Rung, Ending> {
        if let State::Verifying { old, .. } = &mut self.state {
            self.state = old.take().map_or(State::Searching, |old| State::Waiting(old, cause));
            self.finder.forget();
        }
        if let State::Playing(table) | State::Waiting(table, _) = &mut self.state {
            table.round.look(frame);
            if table.judge.judge(&table.round, screen) == Victory::Yes {
                self.leave(BoardResult::Won, now);
            }
        }
        self.check_ending()?;
        Ok(self.watchdog.climb(now, Some(cause)))
    }

    /// Starts from what an earlier run learnt, unless this one has already matched.
    pub fn recall(&mut self, profile: Profile) {
        if !self.game.has_matched {
            self.game = Knowledge::new(self.game.settings, profile);
            if let State::Playing(table) | State::Waiting(table, _) = &mut self.state {
                table.round.recall(&self.game);
            }
        }
    }

    /// Reads the board anew on `grid`.
    pub fn use_grid(&mut self, grid: SavedGrid) {
        if let State::Playing(table) | State::Waiting(table, _) | State::Verifying { old: Some(table), .. } =
            std::mem::take(&mut self.state)
        {
            self.regridded = Some(table);
        }
        self.finder.use_grid(Some(grid));
    }

    fn read(&mut self, old: Option<Box<Table>>, &Moment { now, frame, screen }: &Moment) -> State {
        let known = old.as_ref().map(|old| *old.round.tracker.lattice());
        let is_better = |found: &Found| {
            old.as_ref().is_none_or(|old| {
                scrutiny::suspicion(&old.round, &self.game) == Some(Suspicion::OtherRules(found.matching))
                    || scrutiny::outdoes(&old.round, &found.reading.board)
            })
        };
        let Some(found) = self.finder.find(&frame.picture, screen, now, known).filter(is_better) else {
            return old.map_or(State::Searching, |old| self.resume(old, now));
        };
        let round = Round::new(frame, &found.reading, found.matching, &self.game);
        let fresh = Table { round, judge: Judge::new(screen), started: now, in_order: now, told: Vec::new() };
        State::Verifying { fresh: Box::new(fresh), found: Box::new(found), old }
    }

    fn verify(&mut self, mut fresh: Box<Table>, found: Box<Found>, old: Option<Box<Table>>, moment: &Moment) -> State {
        // What held play up may have passed, and have spoilt the fresh reading.
        let old = match old.map(|old| self.follow(old, moment)) {
            Some(State::Playing(old)) if old.round.sight == Sight::Clear && old.round.matching() == found.matching => {
                self.finder.forget();
                return State::Playing(old);
            }
            Some(State::Playing(old) | State::Waiting(old, _)) => Some(old),
            _ => None,
        };
        let read = fresh.round.belief.tiles().appearance();
        fresh.round.look(moment.frame);
        fresh.round.follow(&mut self.game);
        let Round { sight, unclear, belief, .. } = &fresh.round;
        if *sight != Sight::Clear || unclear.len() > 2 + read.tile_count() / 16 || belief.tiles().appearance() != read {
            self.finder.forget();
            return old.map_or(State::Searching, |old| self.resume(old, moment.now));
        }
        if found.matching == Matching::Link && loose_ends(&read) > 0 && moment.now < fresh.started + BANNER_WAIT {
            return State::Verifying { fresh, found, old };
        }
        match old.or(self.regridded.take()) {
            Some(old) if scrutiny::is_same_board(&old.round, &read) => {
                fresh.round.summary = BoardSummary { remaining: read.tile_count(), ..old.round.summary };
                fresh.started = old.started;
            }
            old => {
                old.into_iter().for_each(|old| self.close(*old, BoardResult::Unknown, moment.now));
                self.boards += 1;
                fresh.round.summary.number = self.boards;
                self.watchdog.restart(moment.now);
            }
        }
        fresh.round.keep_planned(&self.game, self.stop);
        self.watchdog.new_turn(moment.now);
        let (number, Found { reading, matching: rules, notes }) = (self.boards, *found);
        let board = Event::Board { number, rules, grid: reading.lattice, board: reading.board };
        self.events.extend(notes.into_iter().chain([board, fresh.round.planned()]));
        self.resume(fresh, moment.now)
    }

    fn follow(&mut self, mut table: Box<Table>, &Moment { now, frame, screen }: &Moment) -> State {
        table.round.look(frame);
        let victory = table.judge.judge(&table.round, screen);
        let has_no_tile = |finder: &mut Finder| {
            finder.forget();
            finder.find(&frame.picture, screen, now, Some(*table.round.tracker.lattice())).is_none()
        };
        match victory {
            Victory::Yes => {}
            Victory::Unannounced if has_no_tile(&mut self.finder) => {}
            Victory::Unannounced => {
                self.finder.forget();
                return State::Waiting(table, Cause::Covered);
            }
            Victory::Showing => {
                table.round.sight = Sight::Unsettled;
                return State::Playing(table);
            }
            Victory::No => {
                let events = table.round.follow(&mut self.game);
                if events.contains(&Event::Surprise { what: Surprise::BoardChanged }) {
                    self.watchdog.new_turn(now);
                }
                self.events.extend(events);
                self.watchdog.count(now, table.round.belief.tiles().count());
                self.tell_lessons(&mut table, false);
                return self.resume(table, now);
            }
        }
        self.tell_lessons(&mut table, true);
        self.close(*table, BoardResult::Won, now);
        State::Searching
    }

    /// Plays on if a move can be made.
    fn resume(&mut self, mut table: Box<Table>, now: Duration) -> State {
        let round = &mut table.round;
        table.in_order =
            if round.sight == Sight::Clear { now } else { table.in_order.max(round.last_tap.unwrap_or_default()) };
        let cause = match round.next(&self.game, self.stop) {
            Next::Blocked(cause) => cause,
            Next::Look if now > table.in_order + UNSETTLED / if round.belief.taps().is_empty() { 4 } else { 1 } => {
                Cause::Covered
            }
            _ => return State::Playing(table),
        };
        let is_gone = round.view.veiled || round.view.plain_count() == 0;
        State::Waiting(table, if cause == Cause::Covered && is_gone { Cause::NoBoard } else { cause })
    }

    fn climb(&mut self, mut table: Box<Table>, cause: Cause, rung: Rung, moment: &Moment) -> State {
        if rung == Rung::Forget && table.round.forget(&mut self.game) {
            self.watchdog.new_turn(moment.now);
            return self.resume(table, moment.now);
        }
        let round = &mut table.round;
        let is_in_view = round.sight == Sight::Unsettled && !round.view.veiled && round.view.tile_count() > 1;
        if is_in_view && moment.now > table.in_order + UNSETTLED + BANNER_WAIT {
            round.start_from_view();
        }
        if rung >= Rung::LearnLooks {
            table.round.learn_new_looks(&moment.frame.picture);
        }
        // A change that the next frame may settle needs no fresh reading, which would lose what this board has taught.
        let is_changing = table.round.sight == Sight::Clear && !table.round.view.is_steady();
        if rung == Rung::Wait || is_changing { State::Waiting(table, cause) } else { self.read(Some(table), moment) }
    }

    fn tries_other_rules(&mut self, round: &Round) -> bool {
        let Some(Suspicion::OtherRules(other)) = scrutiny::suspicion(round, &self.game) else {
            self.finder.use_rules(self.game.has_matched.then_some(round.matching()));
            return false;
        };
        self.finder.use_rules(Some(other));
        true
    }

    fn tell_lessons(&mut self, table: &mut Table, is_cleared: bool) {
        if self.game.has_matched {
            self.game.profile.matching = Some(table.round.matching());
        }
        for (lessons, told) in
            [(table.round.lessons(is_cleared), &mut table.told), (self.game.lessons(), &mut self.told)]
        {
            for lesson in lessons {
                if !told.iter().any(|old| old.is_as_good_as(lesson)) {
                    told.retain(|old| !old.is_replaced_by(lesson));
                    told.push(lesson);
                    self.events.push(Event::Learnt(lesson));
                }
            }
        }
    }

    fn close(&mut self, table: Table, result: BoardResult, now: Duration) {
        let cleared = result == BoardResult::Won;
        let Table { round, started, .. } = table;
        let seconds = now.saturating_sub(started).as_millis() as f64 / 1000.0;
        let mut summary = BoardSummary { result, seconds, ..round.summary };
        if cleared {
            (summary.remaining, summary.matches) = (0, summary.matches + round.belief.moves().count() as u32);
            self.game.has_matched = true;
        }
        self.cleared += u32::from(cleared);
        self.watchdog.restart(now);
        self.events.extend((!self.game.settings.dry_run).then_some(Event::BoardEnd(summary)));
    }

    /// Leaves the board in play, if any.
    pub fn leave(&mut self, result: BoardResult, now: Duration) {
        if let Some(table) = self.regridded.take() {
            self.close(*table, result, now);
        }
        if let State::Playing(table) | State::Waiting(table, _) | State::Verifying { old: Some(table), .. } =
            std::mem::take(&mut self.state)
        {
            self.close(*table, result, now);
        }
    }

    fn check_ending(&self) -> Result<(), Ending> {
        let settings = self.game.settings;
        if settings.boards.is_some_and(|wanted| self.cleared >= wanted) {
            return Err(Ending::Done);
        }
        let (State::Playing(table) | State::Waiting(table, _)) = &self.state else { return Ok(()) };
        match table.round.planned() {
            Event::Plan { outcome, .. } if settings.dry_run => Err(Ending::Planned(outcome)),
            _ if table.round.summary.mistakes > settings.max_mistakes => {
                Err(Ending::Stuck(Stuck::Misread(settings.max_mistakes)))
            }
            _ if scrutiny::suspicion(&table.round, &self.game) == Some(Suspicion::OtherGame) => {
                Err(Ending::Stuck(Stuck::OtherGame))
            }
            _ => Ok(()),
        }
    }

    /// The true reason for `alarm`. `wait` is what the bot waits for, if anything.
    pub fn ending(&self, alarm: Alarm, wait: Option<Wait>) -> Ending {
        match (alarm, wait) {
            (Alarm::HeldUp(Cause::DeadEnd | Cause::Unreadable), Some(wait)) => {
                Ending::Stuck(Stuck::HeldUp(Box::new(wait)))
            }
            (Alarm::HeldUp(cause), Some(wait)) => {
                let is_searching = cause == Cause::NoBoard && wait.tiles_left.is_none();
                Ending::NoBoard { wait, seen: self.finder.refusal.filter(|_| is_searching) }
            }
            (Alarm::MovesFail, _) => Ending::Stuck(Stuck::TapsIgnored),
            _ => Ending::Stuck(Stuck::NoProgress),
        }
    }
}
