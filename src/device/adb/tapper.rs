//! Sends taps through monkey where it is wanted and works, and through `input` otherwise.

use std::io::{self, ErrorKind};
use std::thread;
use std::time::{Duration, Instant};

use super::input::{self, BACK_KEY, IDLE_KEY, InputMethod};
use super::link::Link;
use super::monkey::Monkey;
use super::options::AdbOptions;
use super::shell::Shell;
use super::stream::{PROMPT, Stream};
use crate::device::{DeviceError, Point, Span};
use crate::files::cause_of;
use crate::words::{Phrase, Worded, phrase};

/// After this many slow taps and no fast one, the user hears of monkey.
const SLOW_TAPS_TO_WARN: u32 = 4;
/// A monkey that fails this often with no tap in between is given up.
const MONKEY_FAILURES: u32 = 2;
/// How long the clean-up waits for a lost device.
const CLEAN_UP_LIMIT: Duration = Duration::from_secs(4);
const CLEAN_UP_RETRY: Duration = Duration::from_millis(250);
/// Android's shortest screen time-out is 15 s, and it dims the screen for the last fifth of that.
const KEEP_AWAKE_EVERY: Duration = Duration::from_secs(8);

/// Dropping it ends monkey. A `display` is the id that `input` takes.
pub struct Tapper {
    link: Link,
    opened: Instant,
    sdk: Option<u32>,
    method: InputMethod,
    hold: Duration,
    /// Absent once it has broken.
    shell: Option<Shell>,
    monkey: Option<Monkey>,
    monkey_failures: u32,
    /// Absent once there is no call to suggest monkey.
    slow_taps: Option<u32>,
    last_activity: Instant,
    /// Closing this would end the command that keeps the screen awake.
    idle_key: Option<Stream>,
}

impl Tapper {
    pub fn new(link: Link, options: &AdbOptions, sdk: Option<u32>, opened: Instant) -> Self {
        Self {
            link,
            opened,
            sdk,
            method: if options.only_looks { InputMethod::Input } else { options.input },
            hold: options.hold,
            shell: None,
            monkey: None,
            monkey_failures: 0,
            slow_taps: (options.input == InputMethod::Input).then_some(0),
            last_activity: opened,
            idle_key: None,
        }
    }

    /// Starts afresh, also after a lost link. Monkey gets ready alongside the first capture.
    pub fn start(&mut self, display: u32) -> Result<(), DeviceError> {
        self.shell = None;
        self.stop_monkey()?;
        self.shell = Some(Shell::open(&self.link)?);
        match self.method {
            InputMethod::Monkey if display != 0 => self.give_up_monkey(phrase!("monkey-main-display-only")),
            InputMethod::Monkey => self.monkey = Some(Monkey::launch(&self.link)?),
            InputMethod::Input => {}
        }
        Ok(())
    }

    pub fn tap(&mut self, at: Point, press: Duration, display: u32) -> Result<Span, DeviceError> {
        self.last_activity = Instant::now();
        let hold = press.max(self.hold);
        let by_monkey = if display == 0 { self.tap_with_monkey(at, hold)? } else { None };
        by_monkey.map_or_else(|| self.tap_with_input(at, hold, display), Ok)
    }

    /// Always through `input`: the key is rare, so monkey's speed would gain nothing.
    pub fn press_back(&mut self, display: u32) -> Result<(), DeviceError> {
        self.last_activity = Instant::now();
        self.input(display, BACK_KEY, Duration::ZERO).map(drop)
    }

    pub fn press_idle_key(&mut self, display: u32) -> Result<Span, DeviceError> {
        self.input(display, IDLE_KEY, Duration::ZERO)
    }

    /// Whether it is time for [`Tapper::keep_awake`].
    pub fn is_idle(&self) -> bool {
        self.last_activity.elapsed() > KEEP_AWAKE_EVERY
    }

    /// Holds off the screen's time-out with no setting changed, and waits for nothing. A screen that is off stays off.
    pub fn keep_awake(&mut self, display: u32) {
        self.last_activity = Instant::now();
        self.idle_key = self.link.exec(&input::command(self.sdk, display, IDLE_KEY)).ok();
    }

    /// Leaves out one turn of [`Tapper::keep_awake`].
    pub fn let_sleep(&mut self) {
        self.last_activity = Instant::now();
    }

    fn input(&mut self, display: u32, arguments: &str, takes: Duration) -> Result<Span, DeviceError> {
        let (command, start) = (input::command(self.sdk, display, arguments), self.opened.elapsed());
        let output = self.run(&command, takes)?;
        let span = Span { start, end: self.opened.elapsed() };
        input::check(&output).map(|()| span)
    }

    /// A shell that has failed is dropped, since its answers would be out of step.
    fn run(&mut self, command: &str, takes: Duration) -> Result<String, DeviceError> {
        let mut shell = self.shell.take().ok_or_else(|| self.link.lost_by(phrase!("taps-shell-closed")))?;
        let output = shell.send(command).and_then(|()| shell.output(takes));
        let output = output.map_err(|error| self.explain("input", &error))?;
        self.shell = Some(shell);
        Ok(output)
    }

    fn tap_with_input(&mut self, at: Point, hold: Duration, display: u32) -> Result<Span, DeviceError> {
        let span = self.input(display, &input::tap_arguments(at, hold), hold)?;
        let cost = (span.end - span.start).saturating_sub(hold);
        let is_slow = display == 0 && input::monkey_would_help(self.sdk, cost);
        self.slow_taps = self.slow_taps.filter(|_| is_slow).map(|count| count + 1);
        if self.slow_taps.take_if(|count| *count == SLOW_TAPS_TO_WARN).is_some() {
            log::warn!("{}", phrase!("taps-slow", millis = cost.as_millis() as u64));
        }
        Ok(span)
    }

    /// `None` if the tap is left to `input`.
    fn tap_with_monkey(&mut self, at: Point, hold: Duration) -> Result<Option<Span>, DeviceError> {
        let Some(monkey) = &mut self.monkey else { return Ok(None) };
        let ready = monkey.wait_until_ready(|| self.link.server.is_cancelled());
        if self.link.server.is_cancelled() {
            return Err(DeviceError::interrupted());
        }
        if let Err(error) = ready {
            // Monkey is only to blame if the link still works.
            self.run("true", Duration::ZERO)?;
            self.give_up_monkey(cause_of(&error));
            self.stop_monkey()?;
            return Ok(None);
        }
        let start = self.opened.elapsed();
        if let Err(error) = monkey.tap(at, hold) {
            self.monkey_failures += 1;
            if self.monkey_failures == MONKEY_FAILURES {
                self.give_up_monkey(cause_of(&error));
            }
            // The tap may have landed, so it is not sent again.
            return Err(self.explain("monkey", &error));
        }
        self.monkey_failures = 0;
        Ok(Some(Span { start, end: self.opened.elapsed() }))
    }

    /// A tap returns once the app has handled it, so silence points to the app rather than the cable.
    fn explain(&self, tool: &str, error: &io::Error) -> DeviceError {
        if error.kind() != ErrorKind::TimedOut {
            return self.link.lost_by(phrase!("taps-tool-failed", tool = tool, cause = cause_of(error)));
        }
        DeviceError::link(phrase!("taps-time-out", serial = &self.link.serial, tool = tool, seconds = PROMPT.as_secs()))
    }

    fn give_up_monkey(&mut self, cause: Phrase) {
        log::warn!("{}", phrase!("monkey-given-up", cause = cause));
        self.method = InputMethod::Input;
    }

    fn stop_monkey(&mut self) -> Result<(), DeviceError> {
        self.monkey.as_mut().map_or(Ok(()), Monkey::stop)?;
        self.monkey = None;
        Ok(())
    }
}

impl Drop for Tapper {
    fn drop(&mut self) {
        let deadline = Instant::now() + CLEAN_UP_LIMIT;
        while let Err(error) = self.stop_monkey() {
            if Instant::now() > deadline {
                log::warn!("{}", phrase!("monkey-left-running", cause = error.phrase()));
                break;
            }
            thread::sleep(CLEAN_UP_RETRY);
        }
    }
}
