//! What llk needs of a window system. Positions are in the pointer's units, which may each be several pixels.

use image::RgbImage;

use crate::device::DeviceError;
use crate::words::phrase;

pub type WindowId = u64;
/// A place on the desktop.
pub type Spot = (i32, i32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub id: WindowId,
    pub title: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// Where its content is.
    At(Area),
    /// Minimised, or on another workspace.
    Hidden,
    Closed,
}

pub trait WindowSystem: Send + Sync {
    /// Differs between desktops that each have their own pointer.
    fn seat(&self) -> String;

    /// The windows that a user knows by a title.
    fn windows(&self) -> Result<Vec<Window>, DeviceError>;

    fn placement(&self, window: WindowId) -> Result<Placement, DeviceError>;

    /// What the screen shows there, with whatever covers it, and black beyond the screen's edges.
    fn capture(&self, area: Area) -> Result<RgbImage, DeviceError>;

    /// Whether a click at `spot` would reach `window`.
    fn is_uncovered(&self, window: WindowId, spot: Spot) -> Result<bool, DeviceError>;

    /// Fails if this program may not use the mouse.
    fn check_may_click(&self) -> Result<(), DeviceError> {
        Ok(())
    }

    fn pointer(&self) -> Result<Spot, DeviceError>;

    fn move_pointer(&self, to: Spot) -> Result<(), DeviceError>;

    /// Presses or releases the primary button.
    fn set_button(&self, is_down: bool) -> Result<(), DeviceError>;
}

impl Area {
    /// Where a pixel of a picture of this area lies.
    pub fn spot(self, (x, y): (u32, u32), picture: (u32, u32)) -> Spot {
        let scale =
            |pixel: u32, from: u32, to: u32| ((f64::from(pixel) + 0.5) * f64::from(to) / f64::from(from)) as i32;
        (self.left + scale(x, picture.0, self.width), self.top + scale(y, picture.1, self.height))
    }
}

/// Every window system gives rows of blue, green, red and one more byte, `stride` bytes apart.
pub fn from_bgrx(bytes: &[u8], (width, height): (u32, u32), stride: usize) -> Result<RgbImage, DeviceError> {
    let mut rgb = Vec::with_capacity(3 * width as usize * height as usize);
    for row in bytes.chunks(stride.max(1)).take(height as usize) {
        rgb.extend(row.as_chunks().0.iter().take(width as usize).flat_map(|&[blue, green, red, _]| [red, green, blue]));
    }
    RgbImage::from_raw(width, height, rgb).ok_or_else(|| DeviceError::blank(phrase!("window-capture-cut-off")))
}
