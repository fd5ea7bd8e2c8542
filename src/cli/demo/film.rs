//! Films a simulated phone while the bot plays on it.

use std::time::Duration;

use image::RgbImage;

use crate::device::{Device, DeviceError, Focus, Frame, Point, Span};
use crate::report::gif::{GifError, GifWriter};
use crate::sim::{App, Phone};
use crate::words::phrase;

const FRAME_TIME: Duration = Duration::from_millis(70);
/// Before the film starts again.
const LAST_FRAME_TIME: Duration = Duration::from_millis(1500);

/// A device whose screen can be seen at no cost in time.
pub trait Simulated: Device {
    fn look(&mut self) -> RgbImage;
}

impl Simulated for Phone {
    fn look(&mut self) -> RgbImage {
        self.picture()
    }
}

impl Simulated for App {
    fn look(&mut self) -> RgbImage {
        self.screen().0
    }
}

pub struct Filmed<D> {
    device: D,
    gif: GifWriter,
    /// The latest picture and when it was taken. It is written once it is known how long it stays.
    latest: Option<(RgbImage, Duration)>,
}

impl<D: Simulated> Filmed<D> {
    pub fn new(device: D) -> Self {
        Self { device, gif: GifWriter::default(), latest: None }
    }

    /// Fails if the bot never looked.
    pub fn finish(mut self) -> Result<Vec<u8>, GifError> {
        if self.latest.is_some() {
            self.gif.add(&self.device.look(), LAST_FRAME_TIME)?;
        }
        self.gif.finish()
    }

    fn next_frame_time(&self) -> Duration {
        self.latest.as_ref().map_or(Duration::ZERO, |(_, taken)| *taken + FRAME_TIME)
    }

    fn film(&mut self) -> Result<(), DeviceError> {
        let now = self.device.now();
        if now >= self.next_frame_time()
            && let Some((picture, taken)) = self.latest.replace((self.device.look(), now))
        {
            let failed = |error: GifError| DeviceError::fatal(phrase!("demo-cannot-film", cause = error.to_string()));
            self.gif.add(&picture, now - taken).map_err(failed)?;
        }
        Ok(())
    }
}

impl<D: Simulated> Device for &mut Filmed<D> {
    fn now(&self) -> Duration {
        self.device.now()
    }

    fn start_capture(&mut self) {
        self.device.start_capture();
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        loop {
            self.film()?;
            let until = deadline.min(self.next_frame_time());
            let frame = self.device.wait(until)?;
            if frame.is_some() || self.now() >= deadline {
                return Ok(frame);
            }
        }
    }

    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError> {
        let span = self.device.tap(at, press)?;
        self.film().map(|()| span)
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        self.device.back()
    }

    fn revive(&mut self, package: &str) -> Result<bool, DeviceError> {
        self.device.revive(package)
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        self.device.focus()
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        self.device.reconnect()
    }
}
