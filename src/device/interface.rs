//! A device as the bot sees it: frames out, taps in, and the time.

use std::sync::Arc;
use std::time::Duration;

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::error::DeviceError;
use super::focus::Focus;

/// A pixel of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: u32,
    pub y: u32,
}

/// Two times on a device's clock between which something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: Duration,
    pub end: Duration,
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub picture: Arc<RgbImage>,
    /// From the request to the first byte of the answer: the screen looked like this at some moment within.
    pub taken: Span,
}

/// A phone or a desktop window, real or not. Every call has a time limit.
pub trait Device {
    /// The time since the device was opened.
    fn now(&self) -> Duration;

    /// Starts a capture that runs while taps are sent; does nothing while one is yet to be collected.
    fn start_capture(&mut self);

    /// Waits for the capture under way, but not past `deadline`; with none under way it just sleeps.
    /// A finished capture is returned even if `deadline` has passed.
    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError>;

    /// Taps and returns once the tap is injected, which happens near the end of the span.
    /// The finger stays down for `press`, or for the device's own hold if that is longer.
    /// Success does not prove that the game took it.
    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError>;

    /// Presses the Back key on the game's display. A desktop window has none, so nothing happens there.
    fn back(&mut self) -> Result<(), DeviceError>;

    /// Starts the game again, but only if its process has died and the home screen has the focus: never over a call,
    /// the lock screen or an app that a person opened. Returns whether it did.
    fn revive(&mut self, package: &str) -> Result<bool, DeviceError>;

    /// Cheap enough to call before each tap; the answer may be a few tenths of a second old.
    fn focus(&mut self) -> Result<Focus, DeviceError>;

    /// One attempt to mend the link after a [`DeviceError::Link`]. Drops any capture under way.
    fn reconnect(&mut self) -> Result<(), DeviceError>;

    /// Captures one frame and waits for it.
    fn capture(&mut self) -> Result<Frame, DeviceError> {
        loop {
            self.start_capture();
            if let Some(frame) = self.wait(self.now() + Duration::from_secs(1))? {
                return Ok(frame);
            }
        }
    }
}

impl<D: Device + ?Sized> Device for Box<D> {
    fn now(&self) -> Duration {
        (**self).now()
    }

    fn start_capture(&mut self) {
        (**self).start_capture();
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        (**self).wait(deadline)
    }

    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError> {
        (**self).tap(at, press)
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        (**self).back()
    }

    fn revive(&mut self, package: &str) -> Result<bool, DeviceError> {
        (**self).revive(package)
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        (**self).focus()
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        (**self).reconnect()
    }
}
