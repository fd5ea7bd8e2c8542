//! A whole run: board after board, and everything in between.

mod boards;
mod limits;
mod waiting;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::buttons::Buttons;
use super::finder::{Finder, Found};
use super::focus::FocusGuard;
use super::knowledge::Knowledge;
use super::round::{Round, Status};
use super::{Ending, Event, Outcome, Settings, Snapshot, TaughtButton, millis};
use crate::device::{Device, DeviceError, Frame, Point};
use crate::game::Cell;
use crate::vision::Thumbnail;

/// The longest sleep, and the least time between two captures while there is nothing to tap.
const TICK: Duration = millis(200);
/// No tap rests on a frame that arrived longer ago.
const FRAME_LIFE: Duration = millis(1500);
/// A banner is gone by then; a board that is still not in order is read afresh.
const REREAD_AFTER: Duration = millis(900);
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
        if self.candidate.is_some() && !self.capturing {
            self.start_capture();
        }
        let tap = self.next_tap()?;
        let look_at = self.next_look(tap.is_some());
        if !self.capturing && look_at <= self.device.now() {
            self.start_capture();
        }
        let wake = [Some(self.device.now() + TICK), tap.map(|(_, at)| at), (!self.capturing).then_some(look_at)];
        if let Some(frame) = self.device.wait(wake.into_iter().flatten().min().unwrap_or_default())? {
            return self.see(&frame);
        }
        match tap {
            Some((cell, at)) if at <= self.device.now() && self.frame_is_fresh() => self.tap_cell(cell),
            _ => Ok(()),
        }
    }

    fn next_look(&self, about_to_tap: bool) -> Duration {
        let after = |pause: Duration| self.last_capture.map_or(Duration::ZERO, |at| at + pause);
        match self.round.as_ref().filter(|round| round.status() != Status::OutOfSight && round.block().is_none()) {
            None => after(TICK),
            // A capture begun just before a tap would show nothing new, and hold up the one that does.
            Some(round) => {
                round.next_look(&self.knowledge).unwrap_or(after(if about_to_tap { 3 * TICK } else { Duration::ZERO }))
            }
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
        if self.focus.intruder().is_some() {
            self.focus.refresh(self.device)?;
        }
        let screen = Thumbnail::of_screen(&frame.picture);
        let block = self.round.as_ref().and_then(Round::block);
        self.follow_round(frame, &screen);
        let followed = self.follow_candidate(frame, &screen);
        self.remember(frame, &screen);
        followed?;

        let status = self.round.as_ref().map(Round::status);
        match status {
            Some(Status::Cleared) => return self.win(),
            Some(Status::Playing) if block.is_none() && self.focus.intruder().is_none() => {
                (self.in_order, self.waiting_for) = (now, None);
            }
            _ => {}
        }
        self.check_failures()?;
        if self.candidate.is_none()
            && self
                .round
                .as_ref()
                .is_none_or(|round| now >= self.in_order + REREAD_AFTER && round.is_at_rest(&self.knowledge))
        {
            self.look_around(frame, &screen, block)?;
        }
        self.check_patience(block)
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
