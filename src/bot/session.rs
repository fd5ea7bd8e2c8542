//! A whole run as a pure machine: each [`Input`] yields [`Effect`]s, the last of which yields the next input.
//! It decides when to capture, tap and reconnect. The [`Campaign`] decides what frames mean, and the [`Standstill`]
//! what to do while no move can be made.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::belief::Tap;
use super::between::{TaughtButton, WayIn};
use super::campaign::{Campaign, Moment, State};
use super::command::Command;
use super::event::{BoardResult, Event, Snapshot};
use super::fingerprint::Fingerprint;
use super::focus::FocusGuard;
use super::learn::{Knowledge, Profile};
use super::link::{Activity, Link};
use super::millis;
use super::policy::Next;
use super::round::Round;
use super::settings::Settings;
use super::snapshots::Snapshots;
use super::standstill::{Hold, Standstill, WayOn};
use super::unattended::Remedy;
use super::wait::{Cause, Ending};
use crate::device::{DeviceError, Focus, Frame, Point, Span};
use crate::vision::Thumbnail;

/// The longest sleep, and the least time between two captures while there is nothing to tap.
const TICK: Duration = millis(200);
/// In a long wait, captures and attempts to reconnect lie this share of it apart, but no further than `IDLE_TICK`.
const IDLE_SHARE: u32 = 25;
const IDLE_TICK: Duration = millis(1500);
/// No tap rests on a frame that arrived longer ago.
const FRAME_LIFE: Duration = millis(1500);
/// While a tap is waiting for its time.
const LONGEST_WITHOUT_CAPTURE: Duration = millis(800);

pub enum Input {
    /// A wait has run out.
    Tick,
    Frame(Frame),
    Focus(Focus),
    Tapped(Result<Span, DeviceError>),
    /// Whether the remedy was applied.
    Remedied(bool),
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
    /// Where, and for how long at the least.
    Tap(Point, Duration),
    Remedy(Remedy),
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
    pub way_in: WayIn,
}

/// What has been decided on.
enum Action {
    Move(Tap),
    WayOn(WayOn),
    /// A tap that a person asked for.
    Asked(Point),
}

pub struct Session<'a> {
    now: Duration,
    campaign: Campaign<'a>,
    standstill: Standstill<'a>,
    focus: FocusGuard,
    link: Link,
    /// A frame that waits for the answer to what has the focus.
    unread: Option<Frame>,
    action: Option<Action>,
    is_paused: bool,
    is_attended: bool,
    fingerprint: Option<Fingerprint>,
    taps: u32,
    snapshots: Snapshots,
    events: Vec<Event>,
}

impl<'a> Session<'a> {
    pub fn new(settings: &'a Settings, buttons: Vec<TaughtButton>, stop: &'a AtomicBool, now: Duration) -> Self {
        Self {
            now,
            campaign: Campaign::new(Knowledge::new(settings, Profile::default()), stop, now),
            standstill: Standstill::new(settings, buttons, now),
            focus: FocusGuard::new(settings.app.clone()),
            link: Link::new(now),
            unread: None,
            action: None,
            is_paused: false,
            is_attended: false,
            fingerprint: None,
            taps: 0,
            snapshots: Snapshots::default(),
            events: Vec::new(),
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
            Ok(()) if self.standstill.is_time_up(now) => vec![self.end(Ending::TimeUp)],
            Ok(()) => self.decide(may_tap),
            Err(ending) => vec![self.end(ending)],
        };
        self.collect_events();
        self.events.drain(..).map(Effect::Report).chain(calls).collect()
    }

    fn take_in(&mut self, input: Input) -> Result<(), Ending> {
        match input {
            Input::Tick => {}
            Input::Frame(frame) => {
                let is_back = self.link.frame_came(frame.taken.start, self.now);
                self.campaign.events.extend(is_back.then_some(Event::LinkRestored));
                self.unread = Some(frame);
            }
            Input::Focus(focus) => {
                if self.focus.hear(focus, self.now) {
                    self.focus_moved();
                }
                if self.focus.intruder().is_some() {
                    self.interrupt();
                }
            }
            Input::Tapped(Ok(span)) => self.tapped(span, true),
            Input::Tapped(Err(error)) => {
                self.tapped(Span { start: self.now, end: self.now }, false);
                self.survive(error, true)?;
            }
            Input::Remedied(worked) => self.remedied(worked),
            Input::Failed(error) => self.survive(error, false)?,
            Input::Reconnected => {
                self.link.was_mended();
                self.campaign.watchdog.new_turn(self.now);
            }
            Input::Command(command) => self.obey(command)?,
        }
        self.unread.take_if(|_| !self.focus.is_stale(self.now)).map_or(Ok(()), |frame| self.see(&frame))
    }

    fn focus_moved(&mut self) {
        self.drop_way_on();
        if let Some(app) = self.focus.app() {
            self.campaign.events.push(Event::InFront { app: app.to_owned() });
        }
    }

    /// It was chosen for another screen, or by other rules.
    fn drop_way_on(&mut self) {
        self.action.take_if(|action| matches!(action, Action::WayOn(_)));
        self.standstill.navigator.look_afresh();
    }

    /// The time between two captures, or two attempts to reconnect, while nothing happens.
    fn idle_tick(&self) -> Duration {
        if self.is_attended { TICK } else { (self.standstill.idle_time(self.now) / IDLE_SHARE).clamp(TICK, IDLE_TICK) }
    }

    fn decide(&mut self, may_tap: bool) -> Vec<Effect> {
        let now = self.now;
        // The search for a board can overlap the capture that will verify it. But on a slow computer that frame would
        // always be there before a control is tapped, and undo the choice.
        let may_capture_ahead =
            matches!(self.campaign.state, State::Searching) && !self.standstill.navigator.is_expectant();
        match self.link.activity() {
            Activity::Broken(retry) => return vec![if now >= retry { Effect::Reconnect } else { Effect::Wait(retry) }],
            Activity::Idle(Some(last))
                if self.unread.is_some() && may_capture_ahead && now >= last + self.idle_tick() =>
            {
                return vec![self.capture(), Effect::AskFocus];
            }
            _ if self.unread.is_some() => return vec![Effect::AskFocus],
            // Planning can overlap the capture that verifies a reading.
            Activity::Idle(_) if matches!(self.campaign.state, State::Verifying { .. }) => {
                return vec![self.capture(), Effect::Wait(now)];
            }
            _ => {}
        }
        self.choose_move();
        let tap_at = self.action.as_ref().map(|action| match action {
            Action::Move(tap) => tap.at.saturating_sub(self.campaign.game.tap_time),
            _ => now,
        });
        let capture_at = self.next_capture();
        let mut effects: Vec<Effect> = capture_at.filter(|&at| at <= now).map(|_| self.capture()).into_iter().collect();
        effects.push(match tap_at.filter(|&at| may_tap && at <= now) {
            Some(_) if self.focus.is_stale(now) => Effect::AskFocus,
            Some(_) => self.act(),
            None => Effect::Wait(
                [tap_at, capture_at.filter(|&at| at > now)].into_iter().flatten().fold(now + TICK, Duration::min),
            ),
        });
        effects
    }

    /// Keeps a move ready for as long as the latest frame is fresh enough to rest one on.
    fn choose_move(&mut self) {
        let life = FRAME_LIFE + self.campaign.game.pace.gap();
        if self.link.last_frame().is_none_or(|at| self.now > at + life) {
            self.action.take_if(|action| matches!(action, Action::Move(_)));
        } else if self.action.is_none()
            && !self.is_paused
            && self.focus.intruder().is_none()
            && let Next::Tap(tap) = self.campaign.next()
        {
            self.action = Some(Action::Move(tap));
        }
    }

    fn capture(&mut self) -> Effect {
        self.link.capture_began();
        Effect::Capture
    }

    /// When to start a capture, unless one is under way.
    fn next_capture(&mut self) -> Option<Duration> {
        let Activity::Idle(last) = self.link.activity() else { return None };
        let after = |pause: Duration| last.map_or(Duration::ZERO, |at| at + pause);
        let level = match &self.campaign.state {
            State::Playing(level) if !self.is_paused => level,
            _ => return Some(after(self.idle_tick())),
        };
        // A capture begun just before a tap would hold up the one that shows what the tap did.
        let is_worth_putting_off = match &self.action {
            Some(Action::Move(tap)) if tap.is_early && tap.completes().is_none() => tap.at < self.now + TICK,
            action => action.is_some() && level.round.belief.moves().next().is_none(),
        };
        if is_worth_putting_off {
            return Some(after(LONGEST_WITHOUT_CAPTURE));
        }
        Some(level.round.next_capture(&self.campaign.game).unwrap_or_default())
    }

    fn act(&mut self) -> Effect {
        let point = match (&self.action, self.campaign.round()) {
            (Some(Action::Move(tap)), Some(round)) => round.aim(tap),
            (Some(Action::WayOn(WayOn::Tap(choice))), _) => {
                let (x, y) = choice.area.centre();
                Point { x, y }
            }
            (Some(Action::WayOn(WayOn::Remedy(remedy))), _) => return Effect::Remedy(remedy.clone()),
            (Some(Action::Asked(point)), _) => *point,
            _ => unreachable!("a move is dropped with its round"),
        };
        let way = self.campaign.game.way();
        let point = self.snapshots.latest_picture().map_or(point, |picture| way.aim(point, picture.dimensions()));
        Effect::Tap(point, way.press())
    }

    /// A tap that failed may still have `landed`, so the belief hears of it either way.
    fn tapped(&mut self, span: Span, landed: bool) {
        let Some(action) = self.action.take() else { return };
        if landed {
            self.taps += 1;
            self.link.tap_landed();
            self.campaign.game.tap_took(span.end - span.start);
        }
        match action {
            Action::Move(tap) => {
                if landed {
                    self.focus.tapped_a_tile(span.end);
                }
                self.campaign.events.extend(landed.then_some(Event::Tap { row: tap.cell.row, col: tap.cell.col }));
                self.campaign.round().into_iter().for_each(|round| round.tapped(Tap { at: span.end, ..tap.clone() }));
            }
            Action::WayOn(WayOn::Tap(choice)) if landed => {
                self.focus.tapped_a_control();
                self.standstill.tapped(choice, span.end, &mut self.campaign);
                self.campaign.control_was_tapped(span.end);
            }
            _ => self.campaign.watchdog.new_turn(span.end),
        }
    }

    /// `worked` is false where the game was not started, since it is alive or a person is using the phone.
    fn remedied(&mut self, worked: bool) {
        match self.action.take().filter(|_| worked) {
            Some(Action::WayOn(WayOn::Remedy(Remedy::Back))) => self.campaign.events.push(Event::BackKey),
            Some(Action::WayOn(WayOn::Remedy(Remedy::Revive(app)))) => {
                self.campaign.leave(BoardResult::Unknown, self.now);
                self.campaign.events.push(Event::Revived { app });
            }
            _ => {}
        }
    }

    fn see(&mut self, frame: &Frame) -> Result<(), Ending> {
        let screen = Thumbnail::of_screen(&frame.picture);
        let moment = &Moment { now: self.now, frame, screen: &screen };
        self.action.take_if(|action| !matches!(action, Action::Asked(_)));
        let held_by = if self.is_paused {
            Some(Cause::Paused)
        } else if self.focus.may_show_an_intruder(frame.taken.start) {
            Some(Cause::OtherWindow)
        } else {
            self.standstill.has_given_up(moment).then_some(Cause::NoBoard)
        };
        let seen = match held_by {
            None => self.campaign.see(moment),
            Some(cause) => self.campaign.look_away(moment, cause),
        };
        if let Some(at) = self.campaign.round().and_then(|round| round.belief.last_match()) {
            self.focus.match_was_made(at);
        }
        self.remember(frame, screen.clone());
        self.collect_events();
        let rung = match seen {
            Ok(rung) => rung,
            Err(ending) => return self.standstill.endure(ending, &mut self.campaign, moment),
        };
        let cause = held_by.or(self.campaign.cause());
        let hold = cause.map(|cause| Hold { cause, rung });
        let way_on = self.standstill.see(moment, hold, &mut self.campaign, &self.focus)?;
        self.action = self.action.take().or(way_on.map(Action::WayOn));
        self.standstill.account_for(moment, cause, self.is_attended, &mut self.campaign, &self.focus)
    }

    fn collect_events(&mut self) {
        let picture = self.snapshots.latest_picture();
        self.events.append(&mut self.standstill.navigator.events);
        for mut event in self.campaign.events.drain(..) {
            self.standstill.follow(&mut event, picture);
            self.events.push(event);
        }
    }

    fn remember(&mut self, frame: &Frame, screen: Thumbnail) {
        let package = self.focus.package().map(str::to_owned);
        let round = self.campaign.round();
        let snapshot =
            Snapshot { picture: frame.picture.clone(), belief: round.as_ref().map(|round| round.snapshot()) };
        if let Some(round) = round.filter(|_| self.fingerprint.is_none()) {
            let game = self.fingerprint.insert(Fingerprint::new(package, round.tracker.sketches())).clone();
            self.campaign.events.push(Event::Recognised { game });
        }
        self.campaign.events.push(Event::Seen(snapshot.clone()));
        self.snapshots.add(snapshot, screen);
    }

    fn obey(&mut self, command: Command) -> Result<(), Ending> {
        match command {
            Command::Stop => return Err(Ending::Interrupted),
            Command::Pause | Command::Resume => {
                self.is_paused = matches!(command, Command::Pause);
                self.drop_way_on();
                self.interrupt();
                self.campaign.watchdog.restart(self.now);
            }
            Command::Attended(is_attended) => {
                self.is_attended = is_attended;
                self.campaign.watchdog.restart(self.now);
            }
            Command::Tap(point) => {
                self.interrupt();
                self.action = Some(Action::Asked(point));
            }
            Command::Buttons(buttons) => {
                self.drop_way_on();
                self.standstill.navigator.teach(buttons);
            }
            Command::ReadsText(reads_text) => {
                self.drop_way_on();
                self.standstill.navigator.reads_text = reads_text;
            }
            Command::Text(texts) => self.standstill.navigator.hear(&texts, self.now),
            Command::WayIn(WayIn { app, led_to_a_board }) => {
                app.into_iter().for_each(|app| self.focus.recall(app));
                self.standstill.navigator.trials.recall(led_to_a_board);
            }
            Command::Grid(grid) => {
                self.interrupt();
                self.campaign.use_grid(grid);
            }
            Command::ForgetGrid => self.campaign.finder.use_grid(None),
            Command::Recall(profile) => {
                self.action.take_if(|action| matches!(action, Action::Move(_)));
                self.campaign.recall(profile);
            }
        }
        Ok(())
    }

    /// Something has come between the bot and the game, so it looks before it taps again.
    fn interrupt(&mut self) {
        self.action.take_if(|action| matches!(action, Action::Move(_)));
        self.campaign.round().into_iter().for_each(Round::disturb);
    }

    /// Rides out a black screen or a broken link for as long as the settings allow.
    fn survive(&mut self, error: DeviceError, from_tap: bool) -> Result<(), Ending> {
        self.interrupt();
        (self.action, self.unread) = (None, None);
        if let DeviceError::Blank(_) = error {
            self.campaign.see_black(self.now)?;
        }
        if !self.link.endures(&error, from_tap, self.now, self.campaign.game.settings) {
            return Err(Ending::Device(error));
        }
        self.link.rest(&error, self.now, self.idle_tick());
        if let DeviceError::Link(reason) = error {
            self.campaign.events.extend(self.link.is_news().then_some(Event::LinkLost { reason }));
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Effect {
        self.campaign.leave(BoardResult::Unknown, self.now);
        let Campaign { game, cleared, .. } = &self.campaign;
        let learnt = self.fingerprint.take().filter(|_| game.has_matched).map(|it| (it, game.profile.clone()));
        let snapshots = self.snapshots.take_all();
        let led_to_a_board = self.standstill.navigator.trials.led_to_a_board().to_vec();
        let way_in = WayIn { app: self.focus.game().map(str::to_owned), led_to_a_board };
        Effect::End(Box::new(Outcome { ending, cleared: *cleared, taps: self.taps, snapshots, learnt, way_in }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::testing::Stand;

    /// Runs a session up to its first tap, and returns whether one comes `delay` after the second frame if `input` does.
    fn taps_after(input: Input, delay: Duration) -> bool {
        let (settings, stop, mut stand) = (Settings::default(), AtomicBool::new(false), Stand::new());
        let mut session = Session::new(&settings, Vec::new(), &stop, stand.now);
        assert!(matches!(session.step(stand.now, Input::Tick)[..], [Effect::Capture, Effect::Wait(_)]));
        let game = || Input::Focus(Focus::App("game/.Board".into()));
        for _ in 0..2 {
            let frame = stand.frame();
            assert!(matches!(session.step(stand.now, Input::Frame(frame)).last(), Some(Effect::AskFocus)));
            let effects = session.step(stand.now, game());
            assert!(!effects.iter().any(|effect| matches!(effect, Effect::Tap(..))), "a command may be waiting");
        }
        let now = stand.now + delay;
        let effects = [input, game(), Input::Tick].map(|input| session.step(now, input));
        effects.iter().flatten().any(|effect| matches!(effect, Effect::Tap(..)))
    }

    #[test]
    fn a_tap_rests_only_on_a_fresh_frame() {
        assert_eq!([millis(10), 2 * FRAME_LIFE].map(|delay| taps_after(Input::Tick, delay)), [true, false]);
    }

    #[test]
    fn no_capture_runs_ahead_of_the_frame_that_may_confirm_a_control() {
        let (settings, stop) = (Settings { reads_text: true, ..Settings::default() }, AtomicBool::new(false));
        let mut session = Session::new(&settings, Vec::new(), &stop, Duration::ZERO);
        let captures_ahead = [1000, 2000].map(|at| {
            let (picture, taken) = (image::RgbImage::new(64, 64).into(), Span { start: millis(at), end: millis(at) });
            let effects = session.step(millis(at + 300), Input::Frame(Frame { picture, taken }));
            session.step(millis(at + 300), Input::Focus(Focus::App("game/.Board".into())));
            effects.iter().any(|effect| matches!(effect, Effect::Capture))
        });
        assert_eq!(captures_ahead, [true, false]);
    }

    #[test]
    fn a_pause_a_system_window_and_a_broken_link_each_drop_the_tap() {
        let shade = Input::Focus(Focus::System("NotificationShade".into()));
        for input in [Input::Command(Command::Pause), shade, Input::Failed(DeviceError::Link("gone".into()))] {
            assert!(!taps_after(input, millis(10)));
        }
    }
}
