//! A real device, reached through the adb server's socket.

mod capture;
mod focus;
mod input;
mod link;
mod monkey;
mod race;
mod screen;
mod server;
mod shell;
mod stream;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use capture::{Camera, Capture};
pub use capture::{CaptureMethod, Encoding};
pub use input::{InputMethod, SLOW_TAP};
use link::Link;
use monkey::Monkey;
pub use race::handicapped;
pub use screen::Display;
use screen::DisplayIds;
use server::Server;
use shell::Shell;
use stream::POLL;

use super::{Device, DeviceError, Focus, Frame, Point, Span};

/// After this many slow taps and no fast one, the user hears of monkey.
const SLOW_TAPS_TO_WARN: u32 = 4;
/// A monkey that fails this often with no tap in between is given up.
const MONKEY_FAILURES: u32 = 2;
/// How long the clean-up waits for a lost device.
const CLEAN_UP_LIMIT: Duration = Duration::from_secs(4);
const CLEAN_UP_RETRY: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, Default)]
pub struct AdbOptions {
    /// A serial or `HOST:PORT`; else `ANDROID_SERIAL`, else the only device.
    pub serial: Option<String>,
    pub input: InputMethod,
    pub capture: CaptureMethod,
    /// How long each tap stays down.
    pub hold: Duration,
    pub display: Option<Display>,
    /// Once set, no tap is sent, and calls fail promptly with [`DeviceError::interrupted`].
    pub interrupt: Arc<AtomicBool>,
    /// The adb server's `HOST:PORT`; else it is found as adb finds it.
    pub server: Option<String>,
    /// What starts the server; else `ADB`, else the `adb` on the PATH.
    pub program: Option<PathBuf>,
}

/// What the device says of itself.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// Android's API level.
    pub sdk: Option<u32>,
    /// The size in which touches are counted, if it is not the panel's.
    pub size_override: Option<(u32, u32)>,
}

pub struct Adb {
    options: AdbOptions,
    opened: Instant,
    link: Link,
    display: DisplayIds,
    camera: Camera,
    capture: Option<Capture>,
    frame_size: Option<(u32, u32)>,
    /// Absent once it has broken.
    shell: Option<Shell>,
    /// Absent until the shell's first answer has been read.
    facts: Option<Facts>,
    monkey: Option<Monkey>,
    monkey_failures: u32,
    /// Absent once there is no call to suggest monkey.
    slow_taps: Option<u32>,
}

impl Adb {
    /// Returns as soon as the device is chosen; its shell and monkey start alongside the first capture.
    pub fn open(options: &AdbOptions) -> Result<Self, DeviceError> {
        Self::connect(options).map_err(|error| match error {
            _ if options.interrupt.load(Ordering::Relaxed) => DeviceError::interrupted(),
            error => DeviceError::Fatal(error.to_string()),
        })
    }

    fn connect(options: &AdbOptions) -> Result<Self, DeviceError> {
        let opened = Instant::now();
        let server = Server::locate(options)?;
        let server_is_new = server.ensure_running()?;
        let serial = options.serial.clone().or_else(|| env::var("ANDROID_SERIAL").ok());
        let link = Link::choose(server, serial.filter(|serial| !serial.is_empty()), server_is_new)?;
        let display = options.display.map_or(Ok(DisplayIds::default()), |wanted| find_display(&link, wanted))?;
        let mut adb = Self {
            options: options.clone(),
            opened,
            display,
            camera: Camera::new(link.clone(), options.capture, display.capture, opened),
            link,
            capture: None,
            frame_size: None,
            shell: None,
            facts: None,
            monkey: None,
            monkey_failures: 0,
            slow_taps: (options.input == InputMethod::Input).then_some(0),
        };
        if options.input == InputMethod::Monkey && display.input != 0 {
            adb.give_up_monkey("it reaches only the main display");
        }
        adb.start_input()?;
        Ok(adb)
    }

    /// The address of the adb server, which is started if need be.
    pub fn check_server(options: &AdbOptions) -> Result<String, DeviceError> {
        let server = Server::locate(options)?;
        if server.ensure_running()? {
            // Gives the new server its time to find a device.
            let _ = Link::choose(server.clone(), None, true);
        }
        Ok(server.to_string())
    }

    pub fn serial(&self) -> &str {
        &self.link.serial
    }

    pub fn facts(&mut self) -> Result<Facts, DeviceError> {
        if let Some(facts) = self.facts {
            return Ok(facts);
        }
        let output = self.with_shell(|shell| shell.output(Duration::ZERO))?;
        let sdk = output.lines().find_map(|line| line.parse().ok());
        Ok(*self.facts.insert(Facts { sdk, size_override: screen::parse_override(&output) }))
    }

    /// The ids of the screens, in the order in which [`Display`] counts them.
    pub fn displays(&mut self) -> Result<Vec<u64>, DeviceError> {
        Ok(screen::parse_displays(&self.run(screen::LIST_DISPLAYS, Duration::ZERO)?))
    }

    pub fn capture_as(&self, encoding: Encoding) -> Result<Frame, DeviceError> {
        self.camera.capture_as(encoding)
    }

    /// What one call of `input` costs, measured with a key that means nothing.
    pub fn time_input(&mut self) -> Result<Duration, DeviceError> {
        let span = self.input("keyevent 0", Duration::ZERO)?;
        Ok(span.end - span.start)
    }

    fn start_input(&mut self) -> Result<(), DeviceError> {
        self.shell = Some(Shell::open(&self.link)?);
        self.ask_facts()?;
        if self.options.input == InputMethod::Monkey {
            self.monkey = Some(Monkey::launch(&self.link)?);
        }
        Ok(())
    }

    fn ask_facts(&mut self) -> Result<(), DeviceError> {
        self.facts = None;
        let query = format!("getprop ro.build.version.sdk; wm size{}", self.display.input_flag());
        self.with_shell(|shell| shell.send(&query))
    }

    /// A shell that has failed is dropped, since its answers would be out of step.
    fn with_shell<T>(&mut self, work: impl FnOnce(&mut Shell) -> io::Result<T>) -> Result<T, DeviceError> {
        let mut shell = self.shell.take().ok_or_else(|| self.link.lost("the shell closed"))?;
        let result = work(&mut shell).map_err(|error| self.link.lost(error))?;
        self.shell = Some(shell);
        Ok(result)
    }

    fn run(&mut self, command: &str, takes: Duration) -> Result<String, DeviceError> {
        self.facts()?;
        self.with_shell(|shell| shell.send(command).and_then(|()| shell.output(takes)))
    }

    fn input(&mut self, arguments: &str, takes: Duration) -> Result<Span, DeviceError> {
        let command = format!("{}{} {arguments}", input::program(self.facts()?.sdk), self.display.input_flag());
        let start = self.now();
        input::check(&self.run(&command, takes)?)?;
        Ok(Span { start, end: self.now() })
    }

    fn tap_with_input(&mut self, at: Point) -> Result<Span, DeviceError> {
        let hold = self.options.hold;
        let span = self.input(&input::tap_arguments(at, hold), hold)?;
        let cost = (span.end - span.start).saturating_sub(hold);
        self.slow_taps = self.slow_taps.filter(|_| cost > SLOW_TAP).map(|count| count + 1);
        if self.slow_taps.take_if(|count| *count == SLOW_TAPS_TO_WARN).is_some() {
            log::warn!("each tap takes about {} ms on this device; --input monkey is much faster", cost.as_millis());
        }
        Ok(span)
    }

    /// `None` if the tap is left to `input`.
    fn tap_with_monkey(&mut self, at: Point) -> Result<Option<Span>, DeviceError> {
        let Some(monkey) = &mut self.monkey else { return Ok(None) };
        let ready = monkey.wait_until_ready(|| self.link.server.is_cancelled());
        if self.link.server.is_cancelled() {
            return Err(DeviceError::interrupted());
        }
        if let Err(error) = ready {
            // Monkey is only to blame if the link still works.
            self.run("true", Duration::ZERO)?;
            self.give_up_monkey(&error.to_string());
            self.stop_monkey()?;
            return Ok(None);
        }
        let start = self.opened.elapsed();
        if let Err(error) = monkey.tap(at, self.options.hold) {
            self.monkey_failures += 1;
            if self.monkey_failures == MONKEY_FAILURES {
                self.give_up_monkey(&error.to_string());
            }
            // The tap may have landed, so it is not sent again.
            return Err(self.link.lost(format_args!("monkey: {error}")));
        }
        self.monkey_failures = 0;
        Ok(Some(Span { start, end: self.now() }))
    }

    fn give_up_monkey(&mut self, reason: &str) {
        log::warn!("monkey does not work here ({reason}); tapping with `input` instead");
        self.options.input = InputMethod::Input;
    }

    fn stop_monkey(&mut self) -> Result<(), DeviceError> {
        self.monkey.as_mut().map_or(Ok(()), Monkey::stop)?;
        self.monkey = None;
        Ok(())
    }

    fn collect(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        let limit = deadline.saturating_sub(self.now()).min(POLL);
        let Some(capture) = self.capture.take() else {
            thread::sleep(limit);
            return Ok(None);
        };
        let Some(frame) = capture.wait(limit)? else {
            self.capture = Some(capture);
            return Ok(None);
        };
        let size = frame.picture.dimensions();
        // Folding the device or changing its resolution also changes how touches are counted.
        if self.frame_size.replace(size).is_some_and(|before| before != size) && self.facts.is_some() {
            self.ask_facts()?;
        }
        Ok(Some(frame))
    }

    /// An interrupt stops `call` from starting, and is the cause of any failure that it meets.
    fn unless_interrupted<T>(
        &mut self,
        call: impl FnOnce(&mut Self) -> Result<T, DeviceError>,
    ) -> Result<T, DeviceError> {
        if self.link.server.is_cancelled() {
            return Err(DeviceError::interrupted());
        }
        call(self).map_err(|error| if self.link.server.is_cancelled() { DeviceError::interrupted() } else { error })
    }
}

fn find_display(link: &Link, wanted: Display) -> Result<DisplayIds, DeviceError> {
    let mut shell = Shell::open(link)?;
    let mut run = |command| shell.send(command).and_then(|()| shell.output(Duration::ZERO)).map_err(|e| link.lost(e));
    DisplayIds::resolve(wanted, &run(screen::LIST_DISPLAYS)?, &run(screen::LIST_VIEWPORTS)?)
}

impl Device for Adb {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn start_capture(&mut self) {
        self.capture.get_or_insert_with(|| self.camera.start());
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        loop {
            let frame = self.unless_interrupted(|adb| adb.collect(deadline))?;
            if frame.is_some() || self.now() >= deadline {
                return Ok(frame);
            }
        }
    }

    fn tap(&mut self, at: Point) -> Result<Span, DeviceError> {
        let at = match (self.frame_size, self.unless_interrupted(Self::facts)?.size_override) {
            (Some(frame_size), Some(size)) => screen::to_touch(at, frame_size, size),
            _ => at,
        };
        self.camera.race().note_tap();
        match self.unless_interrupted(|adb| adb.tap_with_monkey(at))? {
            Some(span) => Ok(span),
            None => self.unless_interrupted(|adb| adb.tap_with_input(at)),
        }
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        let dump = self.unless_interrupted(|adb| adb.run(focus::QUERY, Duration::ZERO))?;
        Ok(focus::parse(&dump, self.display.input))
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        (self.capture, self.shell) = (None, None);
        self.unless_interrupted(|adb| {
            adb.link.mend()?;
            adb.stop_monkey()?;
            adb.start_input()
        })
    }
}

impl Drop for Adb {
    fn drop(&mut self) {
        self.capture = None;
        let deadline = Instant::now() + CLEAN_UP_LIMIT;
        while let Err(error) = self.stop_monkey() {
            if Instant::now() > deadline {
                log::warn!("monkey may still be running and change auto-rotate; a reboot ends it. The cause: {error}");
                break;
            }
            thread::sleep(CLEAN_UP_RETRY);
        }
    }
}
