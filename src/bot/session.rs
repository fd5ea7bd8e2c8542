//! A whole run as a pure machine: each [`Input`] yields [`Effect`]s, the last of which yields the next input.
//! It decides when to capture, tap and reconnect; the [`Campaign`] decides what frames mean.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::belief::Tap;
use super::buttons::{Buttons, TaughtButton};
use super::campaign::{Campaign, Moment, State};
use super::command::Command;
use super::event::{BoardResult, ButtonTap, Event, Snapshot};
use super::fingerprint::Fingerprint;
use super::focus::FocusGuard;
use super::learn::{Knowledge, Profile};
use super::millis;
use super::outage::Outage;
use super::policy::Next;
use super::round::Round;
use super::settings::Settings;
use super::wait::{Cause, Detail, Ending, Wait};
use super::watchdog::Rung;
use crate::device::{DeviceError, Focus, Frame, Point, Span};
use crate::raster::Area;
use crate::vision::Thumbnail;

/// The longest sleep, and the least time between two captures while there is nothing to tap.
const TICK: Duration = millis(200);
/// No tap rests on a frame that arrived longer ago.
const FRAME_LIFE: Duration = millis(1500);
const SNAPSHOTS: usize = 3;

pub enum Input {
    /// A wait has run out.
    Tick,
    Frame(Frame),
    Focus(Focus),
    Tapped(Result<Span, DeviceError>),
    Failed(DeviceError),
    Reconnected,
    Command(Command),
}

pub enum Effect {
    Report(Event),
    /// Starts a capture, whose frame a later wait brings.
    Capture,
    Wait(Duration),
    AskFocus,
    Tap(Point),
    Reconnect,
    End(Box<Outcome>),
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub ending: Ending,
    pub cleared: u32,
    pub taps: u32,
    /// The last few frames that differ from one another, oldest first.
    pub snapshots: Vec<Snapshot>,
    /// The game and what is known of it, if a match was made.
    pub learnt: Option<(Fingerprint, Profile)>,
}

/// A tap that has been decided on.
enum Errand {
    Move(Tap),
    Button(usize, Point),
    Asked(Point),
}

#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// When the last capture began.
    Idle(Option<Duration>),
    Capturing(Duration),
    /// When to try to mend it.
    Broken(Duration),
}

pub struct Session<'a> {
    now: Duration,
    campaign: Campaign<'a>,
    buttons: Buttons,
    focus: FocusGuard,
    outage: Outage,
    link: Link,
    /// A frame that waits for the answer to what has the focus.
    unread: Option<Frame>,
    errand: Option<Errand>,
    is_paused: bool,
    is_attended: bool,
    /// What the user was last told that the bot waits for.
    waiting_for: Option<Wait>,
    fingerprint: Option<Fingerprint>,
    taps: u32,
    snapshots: VecDeque<(Snapshot, Thumbnail)>,
}

impl<'a> Session<'a> {
    pub fn new(settings: &'a Settings, buttons: Vec<TaughtButton>, stop: &'a AtomicBool, now: Duration) -> Self {
        Self {
            now,
            campaign: Campaign::new(Knowledge::new(settings, Profile::default()), stop, now),
            buttons: Buttons::new(buttons),
            focus: FocusGuard::new(settings.app.clone()),
            outage: Outage::new(now),
            link: Link::Idle(None),
            unread: None,
            errand: None,
            is_paused: false,
            is_attended: false,
            waiting_for: None,
            fingerprint: None,
            taps: 0,
            snapshots: VecDeque::new(),
        }
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn step(&mut self, now: Duration, input: Input) -> Vec<Effect> {
        self.now = now;
        // Only a wait that brought neither a frame nor a command shows that nothing newer is known.
        let may_tap = matches!(input, Input::Tick) || (matches!(input, Input::Focus(_)) && self.unread.is_none());
        let calls = match self.take_in(input) {
            Ok(()) => self.decide(may_tap),
            Err(ending) => vec![self.end(ending)],
        };
        self.campaign.events.drain(..).map(Effect::Report).chain(calls).collect()
    }

    fn take_in(&mut self, input: Input) -> Result<(), Ending> {
        match input {
            Input::Tick => {}
            Input::Frame(frame) => {
                self.link = Link::Idle(Some(frame.taken.start));
                self.campaign.events.extend(self.outage.frame_came(self.now).then_some(Event::LinkRestored));
                self.unread = Some(frame);
            }
            Input::Focus(focus) => {
                self.focus.hear(focus, self.now);
                if self.focus.intruder().is_some() {
                    self.interrupt();
                }
            }
            Input::Tapped(Ok(span)) => self.tapped(span, true),
            Input::Tapped(Err(error)) => {
                self.tapped(Span { start: self.now, end: self.now }, false);
                self.survive(error, true)?;
            }
            Input::Failed(error) => self.survive(error, false)?,
            Input::Reconnected => {
                self.link = Link::Idle(None);
                self.campaign.watchdog.new_turn(self.now);
            }
            Input::Command(command) => self.obey(command)?,
        }
        self.unread.take_if(|_| !self.focus.is_stale(self.now)).map_or(Ok(()), |frame| self.see(&frame))
    }

    fn decide(&mut self, may_tap: bool) -> Vec<Effect> {
        let (now, is_searching) = (self.now, matches!(self.campaign.state, State::Searching));
        match self.link {
            Link::Broken(retry) => return vec![if now >= retry { Effect::Reconnect } else { Effect::Wait(retry) }],
            // The search for a board can overlap the capture that will verify it.
            Link::Idle(Some(last)) if self.unread.is_some() && is_searching && now >= last + TICK => {
                return vec![self.capture(), Effect::AskFocus];
            }
            _ if self.unread.is_some() => return vec![Effect::AskFocus],
            // Planning can overlap the capture that verifies a reading.
            Link::Idle(_) if matches!(self.campaign.state, State::Verifying { .. }) => {
                return vec![self.capture(), Effect::Wait(now)];
            }
            _ => {}
        }
        let game = &self.campaign.game;
        let is_fresh = self.outage.last_frame().is_some_and(|at| now <= at + FRAME_LIFE + game.pace.gap());
        if !is_fresh && matches!(self.errand, Some(Errand::Move(_))) {
            self.errand = None;
        } else if self.errand.is_none() && is_fresh && !self.is_paused && self.focus.intruder().is_none() {
            self.errand = if let Next::Tap(tap) = self.campaign.next() { Some(Errand::Move(tap)) } else { None };
        }
        let tap_at = self.errand.as_ref().map(|errand| match errand {
            Errand::Move(tap) => tap.at.saturating_sub(self.campaign.game.tap_time),
            _ => now,
        });
        let look_at = self.next_look();
        let mut effects: Vec<Effect> = look_at.filter(|&at| at <= now).map(|_| self.capture()).into_iter().collect();
        effects.push(match tap_at.filter(|&at| may_tap && at <= now) {
            Some(_) if self.focus.is_stale(now) => Effect::AskFocus,
            Some(_) => Effect::Tap(self.aim()),
            None => Effect::Wait(
                [tap_at, look_at.filter(|&at| at > now)].into_iter().flatten().fold(now + TICK, Duration::min),
            ),
        });
        effects
    }

    fn capture(&mut self) -> Effect {
        self.link = Link::Capturing(self.now);
        Effect::Capture
    }

    /// When to start a capture, unless one is under way.
    fn next_look(&mut self) -> Option<Duration> {
        let Link::Idle(last) = self.link else { return None };
        let after = |pause: Duration| last.map_or(Duration::ZERO, |at| at + pause);
        Some(match &self.campaign.state {
            State::Playing(table) if !self.is_paused => match table.round.next_look(&self.campaign.game) {
                // A capture begun just before a tap would show nothing new, and hold up the one that does.
                _ if self.errand.is_some() && table.round.belief.moves().next().is_none() => after(4 * TICK),
                due => due.unwrap_or_default(),
            },
            _ => after(TICK),
        })
    }

    fn aim(&mut self) -> Point {
        let point = match (&self.errand, self.campaign.round()) {
            (Some(Errand::Move(tap)), Some(round)) => round.aim(tap),
            (Some(Errand::Button(_, point) | Errand::Asked(point)), _) => *point,
            _ => unreachable!("a move is dropped with its round"),
        };
        match self.snapshots.back().filter(|_| self.campaign.game.upside_down) {
            Some((Snapshot { picture, .. }, _)) => Point {
                x: picture.width().saturating_sub(point.x + 1),
                y: picture.height().saturating_sub(point.y + 1),
            },
            None => point,
        }
    }

    /// A tap that failed may still have `landed`, so the belief hears of it either way.
    fn tapped(&mut self, span: Span, landed: bool) {
        let Some(errand) = self.errand.take() else { return };
        if landed {
            self.taps += 1;
            self.outage.tap_landed();
            self.focus.tapped(matches!(errand, Errand::Move(_)));
            self.campaign.game.tap_took(span.end - span.start);
        }
        match errand {
            Errand::Move(tap) => {
                self.campaign.events.extend(landed.then_some(Event::Tap { row: tap.cell.row, col: tap.cell.col }));
                self.campaign.round().into_iter().for_each(|round| round.tapped(Tap { at: span.end, ..tap.clone() }));
            }
            Errand::Button(index, at) if landed => {
                if let Some((snapshot, screen)) = self.snapshots.back() {
                    let name = self.buttons.tapped(index, span.end, screen.clone());
                    let area = Area::from([at.x, at.y, at.x + 1, at.y + 1]).grown(60, 30);
                    let picture = area.cut(&snapshot.picture).into();
                    self.campaign.events.push(Event::Button(ButtonTap {
                        name,
                        taught: true,
                        way: None,
                        area,
                        picture,
                    }));
                }
                self.campaign.watchdog.new_turn(span.end);
            }
            _ => self.campaign.watchdog.new_turn(span.end),
        }
    }

    fn see(&mut self, frame: &Frame) -> Result<(), Ending> {
        let (now, screen) = (self.now, Thumbnail::of_screen(&frame.picture));
        self.errand = self.errand.take().filter(|errand| matches!(errand, Errand::Asked(_)));
        let held_by = self.is_paused.then_some(Cause::Paused).or(self.focus.intruder().map(|_| Cause::OtherWindow));
        let seen = match held_by {
            None => self.campaign.see(&Moment { now, frame, screen: &screen }),
            Some(cause) => self.campaign.look_away(&Moment { now, frame, screen: &screen }, cause),
        };
        self.remember(frame, screen);
        let (rung, cause) = (seen?, held_by.or(self.campaign.cause()));
        if self.campaign.events.iter().any(|event| matches!(event, Event::Progress { .. } | Event::BoardEnd(_)))
            && cause != Some(Cause::DeadEnd)
        {
            self.buttons.progress();
        }
        let is_overlaid = self.campaign.round().is_some_and(|round| round.view.overlaid);
        let is_searching = matches!(self.campaign.state, State::Searching);
        let wants_button = !matches!(cause, None | Some(Cause::Paused)) && (rung > Rung::Wait || is_searching);
        let board_shows = matches!(cause, Some(Cause::DeadEnd | Cause::Unreadable)) && !is_overlaid;
        let mut near_miss = None;
        if wants_button
            && !matches!(self.campaign.state, State::Verifying { .. })
            && self.focus.allows_buttons()
            && !self.campaign.game.settings.dry_run
        {
            let at_dead_end = cause == Some(Cause::DeadEnd) && rung == Rung::DeadEndButton;
            let due = self.buttons.due(&frame.picture, frame.taken.start, board_shows, at_dead_end);
            self.errand = self.errand.take().or(due.map(|(index, point)| Errand::Button(index, point)));
            near_miss = (!board_shows && self.campaign.watchdog.is_worth_telling(now))
                .then(|| self.buttons.near_miss(&frame.picture))
                .flatten();
        }
        self.account_for(cause, near_miss)
    }

    /// Says why nothing is tapped, and ends the run if that has gone on for too long.
    fn account_for(&mut self, cause: Option<Cause>, near_miss: Option<String>) -> Result<(), Ending> {
        let tiles_left = self.campaign.round().map(|round| round.summary.remaining);
        let window = self.focus.intruder().map(|window| Detail::Window(window.into()));
        let detail = window.or(near_miss.map(Detail::NearMiss));
        let reason = cause.map(|cause| Wait { cause, tiles_left, detail, needs_person: cause != Cause::Paused });
        let is_verifying = matches!(self.campaign.state, State::Verifying { .. });
        let is_worth_telling = self.is_paused || (self.campaign.watchdog.is_worth_telling(self.now) && !is_verifying);
        if reason.is_none() || (is_worth_telling && reason != self.waiting_for) {
            self.waiting_for = reason.clone();
            self.campaign.events.extend(reason.clone().map(Event::Waiting));
        }
        match self.campaign.watchdog.alarm(self.now, cause) {
            Some(_) if self.is_paused || (self.is_attended && cause.is_some()) => Ok(()),
            Some(alarm) => Err(self.campaign.ending(alarm, reason)),
            None => Ok(()),
        }
    }

    fn remember(&mut self, frame: &Frame, screen: Thumbnail) {
        let package = self.focus.package().map(str::to_owned);
        let round = self.campaign.round();
        let snapshot =
            Snapshot { picture: frame.picture.clone(), belief: round.as_ref().map(|round| round.snapshot()) };
        if let Some(round) = round.filter(|_| self.fingerprint.is_none()) {
            let game = self
                .fingerprint
                .insert(Fingerprint::new(package, (1..).map_while(|kind| round.tracker.sketch(kind))))
                .clone();
            self.campaign.events.push(Event::Recognised { game });
        }
        self.campaign.events.push(Event::Seen(snapshot.clone()));
        if self.snapshots.back().is_some_and(|(_, last)| last.same_as(&screen)) {
            self.snapshots.pop_back();
        }
        self.snapshots.push_back((snapshot, screen));
        self.snapshots.drain(..self.snapshots.len().saturating_sub(SNAPSHOTS));
    }

    fn obey(&mut self, command: Command) -> Result<(), Ending> {
        match command {
            Command::Stop => return Err(Ending::Interrupted),
            Command::Pause | Command::Resume => {
                self.is_paused = matches!(command, Command::Pause);
                self.interrupt();
                self.campaign.watchdog.restart(self.now);
            }
            Command::Attended(is_attended) => {
                self.is_attended = is_attended;
                self.campaign.watchdog.restart(self.now);
            }
            Command::Tap(point) => {
                self.interrupt();
                self.errand = Some(Errand::Asked(point));
            }
            Command::Buttons(buttons) => {
                self.errand.take_if(|errand| matches!(errand, Errand::Button(..)));
                self.buttons.replace(buttons);
            }
            Command::Grid(grid) => {
                self.interrupt();
                self.campaign.leave(BoardResult::Unknown, self.now);
                self.campaign.finder.use_grid(Some(grid));
            }
            Command::ForgetGrid => self.campaign.finder.use_grid(None),
            Command::Recall(profile) => {
                self.errand.take_if(|errand| matches!(errand, Errand::Move(_)));
                self.campaign.recall(profile);
            }
        }
        Ok(())
    }

    /// Something has come between the bot and the game, so it looks before it taps again.
    fn interrupt(&mut self) {
        let allows_buttons = self.focus.allows_buttons() && !self.is_paused;
        self.errand.take_if(|errand| {
            matches!(errand, Errand::Move(_)) || (matches!(errand, Errand::Button(..)) && !allows_buttons)
        });
        self.campaign.round().into_iter().for_each(Round::disturb);
    }

    /// Rides out a black screen or a broken link for as long as the settings allow.
    fn survive(&mut self, error: DeviceError, from_tap: bool) -> Result<(), Ending> {
        self.interrupt();
        (self.errand, self.unread) = (None, None);
        let is_retry = matches!(self.link, Link::Broken(_));
        if !self.outage.endures(&error, from_tap, self.now, self.campaign.game.settings) {
            return Err(Ending::Device(error));
        }
        self.link = match error {
            DeviceError::Link(reason) => {
                self.campaign.events.extend(self.outage.is_news().then_some(Event::LinkLost { reason }));
                Link::Broken(self.now + TICK)
            }
            _ if is_retry => Link::Broken(self.now + TICK),
            _ => Link::Idle(Some(self.now)),
        };
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Effect {
        self.campaign.leave(BoardResult::Unknown, self.now);
        let Campaign { game, cleared, .. } = &self.campaign;
        let learnt = self.fingerprint.take().filter(|_| game.has_matched).map(|it| (it, game.profile.clone()));
        let snapshots = self.snapshots.drain(..).map(|(snapshot, _)| snapshot).collect();
        Effect::End(Box::new(Outcome { ending, cleared: *cleared, taps: self.taps, snapshots, learnt }))
    }
}
