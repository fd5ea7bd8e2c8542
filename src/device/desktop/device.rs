//! One window behind [`Device`]: frames show its content wherever it is moved, and taps are clicks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::mouse::Mouse;
use super::system::{Area, Placement, Window, WindowSystem};
use super::title;
use crate::device::claim::Claim;
use crate::device::focus::{ANOTHER_WINDOW, PERSON_WITH_MOUSE};
use crate::device::{Device, DeviceError, Focus, Frame, Point, Span};
use crate::files::screencap::MAX_PIXELS;
use crate::words::phrase;

/// Captures are so cheap that, back to back, reading them would take the processor from the game.
const CAPTURE_EVERY: Duration = Duration::from_millis(40);
const CAPTURE_LIMIT: Duration = Duration::from_secs(5);
/// A game that looks at the button once a frame misses a shorter click, at 30 frames a second.
const USUAL_HOLD: Duration = Duration::from_millis(35);
/// How soon a wait notices an interrupt or a moving mouse.
const POLL: Duration = Duration::from_millis(20);
/// A window counts as covered when it shows at no point of a lattice with this many to a side.
const SAMPLES: u32 = 4;

#[derive(Clone, Debug)]
pub struct DesktopOptions {
    /// Part of the window's title.
    pub title: String,
    /// Nothing will be clicked, so the mouse is not claimed.
    pub only_looks: bool,
    /// How long each click stays down.
    pub hold: Duration,
    /// How long clicks pause after a person has moved the mouse.
    pub courtesy: Duration,
    /// Once set, nothing is clicked, and calls fail promptly with [`DeviceError::interrupted`].
    pub interrupt: Arc<AtomicBool>,
}

impl Default for DesktopOptions {
    fn default() -> Self {
        let (hold, courtesy) = (USUAL_HOLD, Duration::from_secs(2));
        Self { title: String::new(), only_looks: false, hold, courtesy, interrupt: Arc::default() }
    }
}

pub struct Desktop {
    options: DesktopOptions,
    opened: Instant,
    system: Arc<dyn WindowSystem>,
    window: Window,
    mouse: Mouse,
    capture: Option<Receiver<Result<Shot, DeviceError>>>,
    /// When the last capture was to begin.
    capture_due: Instant,
    /// The window's area in the last frame, and that frame's size.
    shown: Option<(Area, (u32, u32))>,
    claim: Option<Claim>,
}

struct Shot {
    frame: Frame,
    area: Area,
}

impl Desktop {
    pub(super) fn open(system: Arc<dyn WindowSystem>, options: &DesktopOptions) -> Result<Self, DeviceError> {
        let opened = Instant::now();
        let mut desktop = Self {
            options: options.clone(),
            opened,
            window: title::choose(system.windows()?, &options.title)?,
            mouse: Mouse::new(system.clone(), options.courtesy)?,
            system,
            capture: None,
            capture_due: opened,
            shown: None,
            claim: None,
        };
        if !options.only_looks {
            desktop.claim = Some(desktop.take_claim()?);
        }
        Ok(desktop)
    }

    /// Fails if llk may not click, or another llk does.
    pub fn check_claim(&self) -> Result<(), DeviceError> {
        self.take_claim().map(drop)
    }

    fn take_claim(&self) -> Result<Claim, DeviceError> {
        self.system.check_may_click()?;
        Claim::take(self.system.seat(), phrase!("this-desktop"))
    }

    /// As it was when the window was chosen.
    pub fn title(&self) -> &str {
        &self.window.title
    }

    /// The share of the window that is on the screen and under no other.
    pub fn share_in_view(&self) -> Result<f64, DeviceError> {
        let in_view = self.samples(area_of(&*self.system, &self.window)?).collect::<Result<Vec<_>, _>>()?;
        Ok(in_view.iter().filter(|&&is_uncovered| is_uncovered).count() as f64 / in_view.len() as f64)
    }

    fn samples(&self, area: Area) -> impl Iterator<Item = Result<bool, DeviceError>> {
        let spots = (0..SAMPLES * SAMPLES).map(move |at| area.spot((at % SAMPLES, at / SAMPLES), (SAMPLES, SAMPLES)));
        spots.map(|spot| self.system.is_uncovered(self.window.id, spot))
    }

    fn check_interrupt(&self) -> Result<(), DeviceError> {
        if self.options.interrupt.load(Ordering::Relaxed) { Err(DeviceError::interrupted()) } else { Ok(()) }
    }

    fn collect(&mut self, limit: Duration) -> Result<Option<Frame>, DeviceError> {
        let Some(capture) = self.capture.take() else {
            thread::sleep(limit);
            return Ok(None);
        };
        match capture.recv_timeout(limit) {
            Ok(shot) => {
                let Shot { frame, area } = shot?;
                self.shown = Some((area, frame.picture.dimensions()));
                Ok(Some(frame))
            }
            Err(RecvTimeoutError::Timeout) if self.capture_due.elapsed() < CAPTURE_LIMIT => {
                self.capture = Some(capture);
                Ok(None)
            }
            Err(_) => Err(DeviceError::link(phrase!("desktop-silent"))),
        }
    }
}

fn area_of(system: &dyn WindowSystem, Window { id, title }: &Window) -> Result<Area, DeviceError> {
    let title = format!("{title:?}");
    match system.placement(*id)? {
        Placement::At(Area { width, height, .. }) if u64::from(width) * u64::from(height) > MAX_PIXELS => {
            Err(DeviceError::fatal(phrase!("window-too-large", title = title, limit = MAX_PIXELS)))
        }
        Placement::At(area) if area.width > 0 && area.height > 0 => Ok(area),
        Placement::Closed => Err(DeviceError::fatal(phrase!("window-closed", title = title))),
        _ => Err(DeviceError::blank(phrase!("window-hidden", title = title))),
    }
}

fn shoot(system: &dyn WindowSystem, window: &Window, opened: Instant) -> Result<Shot, DeviceError> {
    let mut area = area_of(system, window)?;
    // The capture of a window on the move shows what is beside it.
    for _ in 0..3 {
        let start = opened.elapsed();
        let picture = Arc::new(system.capture(area)?);
        let taken = Span { start, end: opened.elapsed() };
        if std::mem::replace(&mut area, area_of(system, window)?) == area {
            return Ok(Shot { frame: Frame { picture, taken }, area });
        }
    }
    Err(DeviceError::blank(phrase!("window-moving", title = format!("{:?}", window.title))))
}

impl Device for Desktop {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn start_capture(&mut self) {
        if self.capture.is_some() {
            return;
        }
        let due = Instant::now().max(self.capture_due + CAPTURE_EVERY);
        let (system, window, opened) = (self.system.clone(), self.window.clone(), self.opened);
        let (sender, result) = mpsc::channel();
        thread::spawn(move || {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            sender.send(shoot(&*system, &window, opened))
        });
        (self.capture, self.capture_due) = (Some(result), due);
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        loop {
            self.check_interrupt()?;
            // Dates a movement, so that the pause after it is no longer than it should be.
            self.mouse.is_in_use()?;
            let frame = self.collect(deadline.saturating_sub(self.now()).min(POLL))?;
            if frame.is_some() || self.now() >= deadline {
                return Ok(frame);
            }
        }
    }

    /// A click that might go astray is left out, which to the caller is a lost tap.
    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError> {
        self.check_interrupt()?;
        let (start, area) = (self.now(), area_of(&*self.system, &self.window)?);
        let (shown, size) = self.shown.unwrap_or((area, (area.width, area.height)));
        let is_as_shown = (shown.width, shown.height) == (area.width, area.height);
        let (spot, hold) = (area.spot((at.x, at.y), size), press.max(self.options.hold));
        if !(is_as_shown && self.mouse.click(self.window.id, spot, hold)?) {
            log::debug!(
                "no click at {},{}: the window is covered there or resized, or the mouse is in use",
                at.x,
                at.y
            );
        }
        Ok(Span { start, end: self.now() })
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        self.check_interrupt()
    }

    /// A window that has closed is gone for good.
    fn revive(&mut self, _package: &str) -> Result<bool, DeviceError> {
        self.check_interrupt().map(|()| false)
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        self.check_interrupt()?;
        if self.mouse.is_in_use()? {
            return Ok(Focus::System(PERSON_WITH_MOUSE.into()));
        }
        let in_view = match area_of(&*self.system, &self.window) {
            Err(DeviceError::Blank(_)) => None,
            area => self.samples(area?).find(|sample| *sample != Ok(false)).transpose()?,
        };
        // A title changes with the score or the page, so the text that chose the window stands for its package.
        let name: String = self.options.title.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        Ok(in_view.map_or(Focus::System(ANOTHER_WINDOW.into()), |_| Focus::App(format!("window.{name}"))))
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        self.capture = None;
        self.check_interrupt()
    }
}
