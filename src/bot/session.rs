//! A whole run: board after board, and everything in between.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::buttons::Buttons;
use super::finder::{Finder, Found};
use super::focus::FocusGuard;
use super::knowledge::Knowledge;
use super::round::{Block, Round, Status};
use super::{BoardSummary, Ending, Event, Outcome, Settings, Snapshot, TaughtButton, millis};
use crate::device::{Device, DeviceError, Frame, Point};
use crate::game::{Cell, Matching};
use crate::vision::Thumbnail;

/// The longest sleep, and the least time between two captures while there is nothing to tap.
const TICK: Duration = millis(200);
/// No tap rests on a frame that arrived longer ago.
const FRAME_LIFE: Duration = millis(1500);
/// How long a screen may stay black at the start; later on, it counts as any screen without a board.
const BLANK_AT_START: Duration = millis(5000);
/// A banner is gone by then; a board that is still not in order is read afresh.
const REREAD_AFTER: Duration = millis(900);
/// How long a game is given to reshuffle a board without a move.
const RESHUFFLE_WAIT: Duration = millis(12_000);
const FAILURES_IN_A_ROW: u32 = 10;
const SNAPSHOTS: usize = 3;

type Step<T = ()> = Result<T, Halt>;

/// What interrupts the usual order of things.
enum Halt {
    End(Ending),
    Device(DeviceError),
}

impl From<DeviceError> for Halt {
    fn from(error: DeviceError) -> Self {
        Self::Device(error)
    }
}

/// Plays until an [`Ending`]. `report` gets each event with the time on the device's clock.
pub fn play(
    device: &mut dyn Device,
    settings: &Settings,
    buttons: &[TaughtButton],
    stop: &AtomicBool,
    report: &mut dyn FnMut(Duration, &Event),
) -> Outcome {
    let now = device.now();
    let mut session = Session {
        device,
        report,
        settings,
        knowledge: Knowledge::new(settings, stop),
        finder: Finder::new(settings),
        buttons: Buttons::new(buttons),
        focus: FocusGuard::new(settings.app.clone()),
        round: None,
        candidate: None,
        started: now,
        boards: 0,
        cleared: 0,
        taps: 0,
        capturing: false,
        last_capture: None,
        last_frame: None,
        in_order: now,
        last_advance: now,
        link_lost: None,
        waiting_for: None,
        snapshots: VecDeque::new(),
    };
    let ending = session.run();
    session.close_round(false);
    session.flush();
    let snapshots = session.snapshots.into_iter().map(|(snapshot, _)| snapshot).collect();
    Outcome { ending, cleared: session.cleared, taps: session.taps, snapshots }
}

struct Session<'a> {
    device: &'a mut dyn Device,
    report: &'a mut dyn FnMut(Duration, &Event),
    settings: &'a Settings,
    knowledge: Knowledge<'a>,
    finder: Finder<'a>,
    buttons: Buttons<'a>,
    focus: FocusGuard,
    round: Option<Round>,
    /// A fresh reading that takes over once a second frame bears it out.
    candidate: Option<(Round, Found)>,
    /// When the present board was first seen.
    started: Duration,
    boards: u32,
    cleared: u32,
    taps: u32,
    capturing: bool,
    last_capture: Option<Duration>,
    /// When the latest frame arrived.
    last_frame: Option<Duration>,
    /// When a frame last showed a board that could be played.
    in_order: Duration,
    /// When a board last appeared or lost tiles, or a button was tapped.
    last_advance: Duration,
    link_lost: Option<Duration>,
    waiting_for: Option<String>,
    snapshots: VecDeque<(Snapshot, Thumbnail)>,
}

impl Session<'_> {
    fn run(&mut self) -> Ending {
        loop {
            let result = match self.step() {
                Err(Halt::Device(error)) if !self.interrupted() => self.survive(error),
                result => result,
            };
            self.flush();
            match result {
                _ if self.interrupted() => return Ending::Interrupted,
                Ok(()) => {}
                Err(Halt::End(ending)) => return ending,
                Err(Halt::Device(error)) => return Ending::Device(error),
            }
        }
    }

    fn interrupted(&self) -> bool {
        self.knowledge.stop.load(Ordering::Relaxed)
    }

    fn flush(&mut self) {
        for event in self.knowledge.events.drain(..) {
            (self.report)(self.device.now(), &event);
        }
    }

    /// Waits for whichever comes first, a frame or the time for a tap, and deals with it.
    fn step(&mut self) -> Step {
        let look_at = self.next_look();
        if !self.capturing && look_at <= self.device.now() {
            self.start_capture();
        }
        let tap = self.next_tap()?;
        let wake = [Some(self.device.now() + TICK), tap.map(|(_, at)| at), (!self.capturing).then_some(look_at)];
        if let Some(frame) = self.device.wait(wake.into_iter().flatten().min().unwrap_or_default())? {
            return self.see(&frame);
        }
        match tap {
            Some((cell, at)) if at <= self.device.now() && self.frame_is_fresh() => self.tap_cell(cell),
            _ => Ok(()),
        }
    }

    fn next_look(&self) -> Duration {
        match &self.round {
            _ if self.candidate.is_some() => Duration::ZERO,
            Some(round) if round.status() != Status::OutOfSight && round.block().is_none() => {
                round.next_look(&self.knowledge)
            }
            _ => self.last_capture.map_or(Duration::ZERO, |at| at + TICK),
        }
    }

    fn start_capture(&mut self) {
        self.device.start_capture();
        (self.capturing, self.last_capture) = (true, Some(self.device.now()));
    }

    fn frame_is_fresh(&self) -> bool {
        self.last_frame.is_some_and(|at| self.device.now() <= at + FRAME_LIFE + self.knowledge.pace.gap())
    }

    fn next_tap(&mut self) -> Step<Option<(Cell, Duration)>> {
        if let Some((candidate, _)) = &mut self.candidate {
            // Planning and asking for the focus overlap the capture that verifies the reading.
            candidate.keep_planned(&mut self.knowledge);
            self.focus.refresh(self.device)?;
            return Ok(None);
        }
        let fresh = self.frame_is_fresh();
        let Some(round) = self.round.as_mut().filter(|_| fresh) else { return Ok(None) };
        let tap = round.next_tap(&mut self.knowledge);
        if tap.is_some() && !round.is_mid_move() {
            self.focus.refresh(self.device)?;
        }
        if self.focus.intruder().is_some() {
            round.disturb(self.device.now());
            return Ok(None);
        }
        Ok(tap)
    }

    fn tap_cell(&mut self, cell: Cell) -> Step {
        let Some(round) = &mut self.round else { return Ok(()) };
        let (x, y) = round.lattice().centre(cell);
        if !self.knowledge.stop.load(Ordering::Relaxed) {
            let result = self.device.tap(Point { x: x as u32, y: y as u32 });
            if let Ok(span) = result {
                round.tapped(cell, span, &mut self.knowledge);
                self.taps += 1;
                self.focus.tapped();
            }
            result?;
        }
        Ok(())
    }

    fn see(&mut self, frame: &Frame) -> Step {
        let now = self.device.now();
        (self.capturing, self.last_frame) = (false, Some(now));
        if self.link_lost.take().is_some() {
            self.knowledge.events.push(Event::LinkRestored);
        }
        if self.boards == 0 && self.snapshots.is_empty() {
            // Reading the first frame takes long enough to capture the second meanwhile.
            self.start_capture();
        }
        let screen = Thumbnail::of_screen(&frame.picture);
        let block = self.round.as_ref().and_then(Round::block);
        self.follow_round(frame, &screen);
        self.follow_candidate(frame, &screen)?;
        self.remember(frame, &screen);

        let status = self.round.as_ref().map(Round::status);
        match status {
            Some(Status::Cleared) => return self.win(),
            Some(Status::Playing) if block.is_none() && self.focus.intruder().is_none() => {
                (self.in_order, self.waiting_for) = (now, None);
            }
            _ => {}
        }
        self.check_failures()?;
        if self.candidate.is_none() && (status.is_none() || now >= self.in_order + REREAD_AFTER) {
            self.look_around(frame, &screen, block)?;
        }
        self.check_patience(block)
    }

    fn follow_round(&mut self, frame: &Frame, screen: &Thumbnail) {
        let Some(round) = &mut self.round else { return };
        let before = round.summary.clone();
        round.see(frame, screen, &mut self.knowledge);
        if round.status() == Status::OutOfSight || round.summary.failed_moves > before.failed_moves {
            self.focus.doubt();
        }
        if round.summary.matches > before.matches {
            self.last_advance = self.device.now();
            self.buttons.progress();
        }
    }

    fn follow_candidate(&mut self, frame: &Frame, screen: &Thumbnail) -> Step {
        let Some((mut round, found)) = self.candidate.take() else { return Ok(()) };
        round.see(frame, screen, &mut self.knowledge);
        match round.status() {
            Status::Unverified => self.candidate = Some((round, found)),
            Status::Playing if self.focus.intruder().is_none() => return self.begin(round, found),
            _ => self.finder.forget(),
        }
        Ok(())
    }

    fn begin(&mut self, mut round: Round, found: Found) -> Step {
        if self.round.as_ref().is_some_and(|old| old.seems_won() && !old.could_become(&found.reading)) {
            self.win()?;
        }
        match self.round.take_if(|old| old.could_become(&found.reading)) {
            Some(old) => {
                round.summary = BoardSummary { remaining: round.summary.remaining, ..old.summary };
                round.failures_in_a_row = old.failures_in_a_row;
            }
            None => {
                self.close_round(false);
                self.boards += 1;
                round.summary.number = self.boards;
                (self.started, self.last_advance) = (self.device.now(), self.device.now());
                self.knowledge.new_board();
            }
        }
        let board =
            Event::Board { number: self.boards, rules: found.matching, grid: *round.lattice(), board: round.board() };
        self.knowledge.events.extend(found.notes.into_iter().chain([board, round.plan()]));
        let outcome = round.outcome();
        self.round = Some(round);
        self.in_order = self.device.now();
        if self.settings.dry_run { Err(Halt::End(Ending::Planned(outcome))) } else { Ok(()) }
    }

    fn win(&mut self) -> Step {
        self.close_round(true);
        self.cleared += 1;
        self.last_advance = self.device.now();
        if self.settings.boards.is_some_and(|wanted| self.cleared >= wanted) {
            Err(Halt::End(Ending::Done))
        } else {
            Ok(())
        }
    }

    fn close_round(&mut self, cleared: bool) {
        if let Some(Round { summary, .. }) = self.round.take().filter(|_| !self.settings.dry_run) {
            let seconds = self.device.now().saturating_sub(self.started).as_millis() as f64 / 1000.0;
            let remaining = if cleared { 0 } else { summary.remaining };
            self.knowledge.events.push(Event::BoardEnd(BoardSummary { cleared, seconds, remaining, ..summary }));
        }
    }

    /// With no board to play: looks for one, and else for a taught button.
    fn look_around(&mut self, frame: &Frame, screen: &Thumbnail, block: Option<Block>) -> Step {
        let known = self.round.as_ref().map(|round| (*round.lattice(), round.matching()));
        let found = self.finder.find(&frame.picture, screen, self.device.now(), known);
        if let Some(found) =
            found.filter(|found| self.round.as_ref().is_none_or(|round| round.is_outdone_by(&found.reading)))
        {
            let round = Round::new(&frame.picture, frame.taken, &found.reading, found.matching, &self.knowledge);
            self.candidate = Some((round, found));
            return Ok(());
        }
        let board_shows = self.round.as_ref().is_some_and(|round| round.status() != Status::OutOfSight);
        let at_dead_end = self.round.as_ref().is_some_and(Round::has_no_move);
        let due = self.buttons.due(&frame.picture, frame.taken.start, board_shows, at_dead_end);
        if let Some((index, at)) = due.filter(|_| !self.settings.dry_run) {
            self.focus.doubt();
            self.focus.refresh(self.device)?;
            if self.focus.intruder().is_none() && !self.interrupted() {
                self.last_advance = self.device.tap(at)?.end;
                self.taps += 1;
                self.focus.tapped();
                let name = self.buttons.tapped(index, self.last_advance, screen.clone());
                self.knowledge.events.push(Event::Button { name });
            }
        }
        if self.focus.intruder().is_some() {
            self.focus.refresh(self.device)?;
        }
        let reason = match (self.focus.intruder(), block) {
            (Some(intruder), _) => format!("{intruder} has the focus, not the game"),
            (None, Some(Block::NoMove)) => "no move is left; the game may reshuffle".into(),
            (None, Some(Block::Unreadable)) => "the tiles of the next move cannot be made out".into(),
            (None, None) if self.round.is_some() => "the board is covered".into(),
            (None, None) => "no board is showing".into(),
        };
        if self.waiting_for.replace(reason.clone()).as_ref() != Some(&reason) {
            self.knowledge.events.push(Event::Waiting { reason });
        }
        Ok(())
    }

    fn check_failures(&mut self) -> Step {
        let Some(round) = &self.round else { return Ok(()) };
        let guessed_in_vain =
            round.matching() == Matching::Cross && !self.knowledge.has_matched && round.failures_in_a_row >= 2;
        if guessed_in_vain && self.finder.withdraw_guess() {
            self.close_round(false);
        } else if round.summary.mistakes > self.settings.max_mistakes {
            let limit = self.settings.max_mistakes;
            return stuck(format!("the game refused more than {limit} moves on this board, so it is probably misread"));
        } else if round.failures_in_a_row >= FAILURES_IN_A_ROW {
            return stuck("the game does not react to taps; if it needs longer ones, try --hold-ms 60".into());
        }
        Ok(())
    }

    fn check_patience(&self, block: Option<Block>) -> Step {
        let now = self.device.now();
        let (idle, stalled) =
            (now.saturating_sub(self.in_order.max(self.last_advance)), now.saturating_sub(self.last_advance));
        let left = self.round.as_ref().map_or(0, |round| round.summary.remaining);
        match block {
            Some(block) if idle > RESHUFFLE_WAIT.min(self.settings.idle) => stuck(match block {
                Block::NoMove if left == 0 => "only cells that cannot be read are left".into(),
                Block::NoMove => format!("no move is left for the last {left} tiles, and the game did not reshuffle"),
                Block::Unreadable => "the tiles of the next move cannot be made out".into(),
            }),
            _ if idle > self.settings.idle => {
                let seen = self.waiting_for.clone().filter(|_| self.round.is_some() || self.focus.intruder().is_some());
                Err(Halt::End(Ending::NoBoard(seen.unwrap_or_else(|| self.finder.refusal.clone()))))
            }
            _ if stalled > 3 * self.settings.idle.max(RESHUFFLE_WAIT) => {
                stuck("nothing has cleared for a long time".into())
            }
            _ => Ok(()),
        }
    }

    /// Rides out a black screen or a broken link for as long as the settings allow.
    fn survive(&mut self, error: DeviceError) -> Step {
        let now = self.device.now();
        self.capturing = false;
        self.focus.doubt();
        if let Some(round) = &mut self.round {
            round.disturb(now);
        }
        let (since, limit) = match &error {
            DeviceError::Fatal(_) => return Err(error.into()),
            DeviceError::Blank(_) => match self.last_frame {
                Some(at) => (at, self.settings.idle),
                None => (self.started, BLANK_AT_START.min(self.settings.idle)),
            },
            DeviceError::Link(reason) => {
                if self.link_lost.is_none() {
                    self.knowledge.events.push(Event::LinkLost { reason: reason.clone() });
                    self.flush();
                }
                (*self.link_lost.get_or_insert(now), self.settings.reconnect)
            }
        };
        if now > since + limit {
            return Err(error.into());
        }
        while matches!(error, DeviceError::Link(_)) && !self.interrupted() {
            match self.device.reconnect() {
                Err(DeviceError::Link(_) | DeviceError::Blank(_)) if self.device.now() <= since + limit => {}
                result => {
                    (self.in_order, self.last_advance) = (self.device.now(), self.device.now());
                    return Ok(result?);
                }
            }
            self.device.wait(self.device.now() + TICK)?;
        }
        self.device.wait(self.device.now() + TICK)?;
        Ok(())
    }

    fn remember(&mut self, frame: &Frame, screen: &Thumbnail) {
        if self.snapshots.back().is_some_and(|(_, last)| last.same_as(screen)) {
            self.snapshots.pop_back();
        }
        if self.snapshots.len() == SNAPSHOTS {
            self.snapshots.pop_front();
        }
        let snapshot = Snapshot { picture: frame.picture.clone(), belief: self.round.as_ref().map(Round::belief) };
        self.snapshots.push_back((snapshot, screen.clone()));
    }
}

fn stuck(reason: String) -> Step {
    Err(Halt::End(Ending::Stuck(reason)))
}
