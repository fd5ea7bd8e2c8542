//! Puts the camera, the tapper and the lookout behind [`Device`], all on the same display.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{env, thread};

use super::capture::{Camera, Capture};
use super::choose::choose;
use super::display::Displays;
use super::encoding::Encoding;
use super::follow::Follower;
use super::geometry::Geometry;
use super::identity::Identity;
use super::link::Link;
use super::lookout::Lookout;
use super::options::AdbOptions;
use super::revive::Reviver;
use super::server::Server;
use super::stream::POLL;
use super::tapper::Tapper;
use super::windows::Windows;
use crate::device::claim::Claim;
use crate::device::{Device, DeviceError, Focus, Frame, Point, Span, package_of};
use crate::words::{Phrase, Worded, phrase};

pub struct Adb {
    options: AdbOptions,
    opened: Instant,
    link: Link,
    identity: Identity,
    camera: Camera,
    capture: Option<Capture>,
    lookout: Lookout,
    tapper: Tapper,
    reviver: Reviver,
    follower: Follower,
    /// The size of the last capture, before it was turned.
    captured_size: Option<(u32, u32)>,
    /// What the last frame's pixels mean as touches, and its size.
    mapping: Option<(Geometry, (u32, u32))>,
    /// Last, so that it is held until monkey has been cleaned up.
    claim: Option<Claim>,
}

impl Adb {
    pub fn open(options: &AdbOptions) -> Result<Self, DeviceError> {
        Self::connect(options).map_err(|error| match error {
            _ if options.interrupt.load(Ordering::Relaxed) => DeviceError::interrupted(),
            error => DeviceError::fatal(error.phrase()),
        })
    }

    fn connect(options: &AdbOptions) -> Result<Self, DeviceError> {
        let opened = Instant::now();
        let serial = options.serial.clone().or_else(|| env::var("ANDROID_SERIAL").ok()).filter(|it| !it.is_empty());
        let link = choose(&Server::locate(options)?, serial.as_deref(), &options.emulator_ports)?;
        let identity = Identity::of(&link)?;
        let lookout = Lookout::start(&link, identity.sdk)?;
        let mut adb = Self {
            options: options.clone(),
            opened,
            camera: Camera::new(link.clone(), options.capture, opened),
            tapper: Tapper::new(link.clone(), options, identity.sdk, opened),
            reviver: Reviver::new(link.clone(), identity.sdk),
            follower: Follower::new(&link, options)?,
            link,
            identity,
            lookout,
            capture: None,
            captured_size: None,
            mapping: None,
            claim: None,
        };
        if !options.only_looks {
            adb.claim = Some(adb.take_claim()?);
        }
        adb.lookout.recent()?;
        adb.follow_game()?;
        adb.tapper.start(adb.display())?;
        Ok(adb)
    }

    /// Fails if another llk plays this device.
    pub fn check_claim(&self) -> Result<(), DeviceError> {
        self.take_claim().map(drop)
    }

    fn take_claim(&self) -> Result<Claim, DeviceError> {
        Claim::take((self.link.server.key(), &self.identity.fingerprint), Phrase::verbatim(&self.link.serial))
    }

    pub fn server_address(&self) -> String {
        self.link.server.to_string()
    }

    pub fn serial(&self) -> &str {
        &self.link.serial
    }

    /// Android's API level.
    pub fn sdk(&self) -> Option<u32> {
        self.identity.sdk
    }

    /// The size in which touches are counted.
    pub fn touch_size(&self) -> Option<(u32, u32)> {
        self.geometry().map(|geometry| geometry.size)
    }

    /// The ids of the screens, in the order in which [`Display`](super::Display) counts them.
    pub fn displays(&self) -> Result<Vec<u64>, DeviceError> {
        Ok(Displays::of(&self.link)?.ids())
    }

    /// The id of the screen that is captured, unless that is left to Android.
    pub fn captured_display(&self) -> Option<u64> {
        self.camera.display
    }

    /// What one capture costs with this method.
    pub fn time_capture(&self, encoding: Encoding) -> Result<Duration, DeviceError> {
        let start = Instant::now();
        self.camera.capture_as(encoding).map(|_| start.elapsed())
    }

    /// What one call of `input` costs, measured with a key that means nothing.
    pub fn time_input(&mut self) -> Result<Duration, DeviceError> {
        self.tapper.press_idle_key(self.display()).map(|span| span.end - span.start)
    }

    /// The id by which `input` knows the display that is captured.
    fn display(&self) -> u32 {
        self.follower.ids.input
    }

    /// Returns whether another screen is captured from now on.
    fn follow_game(&mut self) -> Result<bool, DeviceError> {
        let has_moved = self.lookout.latest().map_or(Ok(false), |windows| self.follower.update(&windows))?;
        self.camera.display = self.follower.ids.capture;
        if has_moved && self.capture.take().is_some() {
            self.start_capture();
        }
        Ok(has_moved)
    }

    fn geometry(&self) -> Option<Geometry> {
        self.lookout.latest()?.geometry(self.display())
    }

    /// Not over the lock screen, which should go dark, nor with no window: Android takes an unread key for a hang.
    fn keep_awake(&mut self) {
        if self.options.only_looks || !self.tapper.is_idle() {
            return;
        }
        let display = self.display();
        let is_read = |windows: Arc<Windows>| {
            windows.takes_keys(display)
                && !matches!(windows.focus(display, self.options.ignore_lock_screen), Focus::System(_))
        };
        if self.lookout.recent().is_ok_and(is_read) { self.tapper.keep_awake(display) } else { self.tapper.let_sleep() }
    }

    fn collect(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        self.follow_game()?;
        self.keep_awake();
        let limit = deadline.saturating_sub(self.now()).min(POLL);
        let Some(capture) = self.capture.take() else {
            thread::sleep(limit);
            return Ok(None);
        };
        match capture.wait(limit) {
            Ok(None) => self.capture = Some(capture),
            Ok(Some(frame)) => match self.follower.out_of_reach() {
                Some(display) => return Err(DeviceError::blank(phrase!("display-out-of-reach", display = display))),
                None => return self.turn_upright(frame).map(Some),
            },
            Err(blank @ DeviceError::Blank(_)) => self.capture_another_panel(blank)?,
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    /// Fails with `blank` unless the game has moved to another screen.
    fn capture_another_panel(&mut self, blank: DeviceError) -> Result<(), DeviceError> {
        self.follower.note_blank();
        if self.follow_game()? {
            self.start_capture();
            return Ok(());
        }
        match self.display() {
            0 => Err(blank),
            display => Err(DeviceError::blank(phrase!("display-blank", display = display, cause = blank.phrase()))),
        }
    }

    fn turn_upright(&mut self, mut frame: Frame) -> Result<Frame, DeviceError> {
        let size = frame.picture.dimensions();
        // Turning or folding the device, or changing its resolution, also changes how touches are counted.
        if self.captured_size.replace(size).is_some_and(|before| before != size) {
            self.lookout.next()?;
        }
        let geometry = self.geometry();
        if let Some(turned) = geometry.and_then(|geometry| geometry.upright(&frame.picture, self.sdk())) {
            frame.picture = Arc::new(turned);
        }
        self.mapping = geometry.map(|geometry| (geometry, frame.picture.dimensions()));
        Ok(frame)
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

impl Device for Adb {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn start_capture(&mut self) {
        self.lookout.note_capture();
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

    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError> {
        let at = self.mapping.map_or(at, |(geometry, frame_size)| geometry.to_touch(at, frame_size));
        self.camera.race().note_tap();
        self.lookout.note_tap();
        if let Some(windows) = self.lookout.latest() {
            self.follower.note_tap(&windows.focus(self.display(), self.options.ignore_lock_screen));
        }
        self.unless_interrupted(|adb| adb.tapper.tap(at, press, adb.display()))
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        self.unless_interrupted(|adb| adb.tapper.press_back(adb.display()))
    }

    fn revive(&mut self, package: &str) -> Result<bool, DeviceError> {
        self.unless_interrupted(|adb| {
            let app_in_front = || Ok(adb.lookout.next()?.app_in_front(adb.options.ignore_lock_screen));
            adb.reviver.revive(package_of(package), app_in_front)
        })
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        let windows = self.unless_interrupted(|adb| adb.lookout.recent())?;
        let focus = windows.focus(self.display(), self.options.ignore_lock_screen);
        if let Focus::App(activity) = &focus {
            self.reviver.note(activity);
        }
        Ok(focus)
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        self.capture = None;
        self.unless_interrupted(|adb| {
            adb.link.mend()?;
            adb.lookout = Lookout::start(&adb.link, adb.sdk())?;
            adb.tapper.start(adb.display())?;
            adb.lookout.recent().map(drop)
        })
    }
}
