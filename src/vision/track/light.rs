//! How dimming or a night mode has changed the colours since a board was read.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use image::RgbImage;

use crate::vision::Thumbnail;

/// What dimming or a night mode can do to a channel.
const POSSIBLE: RangeInclusive<f32> = 0.25..=1.6;
/// Measuring leaves an error of this much.
const SAME: f32 = 0.04;
/// No night mode takes a quarter from every channel.
const DARK: f32 = 0.75;
/// The share of the screen that the smallest dialog has.
const SMALLEST_DIALOG: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    /// As when the board was read, or last confirmed.
    Usual,
    /// Otherwise, and for the first frame: a dialog may have opened, or a night mode have begun.
    JustChanged,
    Changed,
    /// The screen is dimmed but for a part of it, which no night mode would spare.
    RoundADialog,
}

/// By how much each channel is brighter than it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light([f32; 3]);

impl Light {
    pub const AS_READ: Self = Self([1.0; 3]);

    pub(super) fn times(self, gain: [f32; 3]) -> Self {
        let light = Self(std::array::from_fn(|channel| self.0[channel] * gain[channel]));
        if light.is_like(Self::AS_READ) { Self::AS_READ } else { light }
    }

    pub(super) fn is_like(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(ours, theirs)| (ours - theirs).abs() < SAME)
    }

    pub(super) fn is_possible(self) -> bool {
        self.0.iter().all(|gain| POSSIBLE.contains(gain))
    }

    pub fn is_dark(self) -> bool {
        self.0.iter().all(|&gain| gain < DARK)
    }

    /// `picture` with this light taken out.
    pub(super) fn levelled(self, picture: &RgbImage) -> Cow<'_, RgbImage> {
        if self == Self::AS_READ {
            return Cow::Borrowed(picture);
        }
        let tables = self.0.map(|gain| std::array::from_fn::<u8, 256, _>(|level| (level as f32 / gain).round() as u8));
        let mut levelled = picture.clone();
        for pixel in levelled.pixels_mut() {
            pixel.0 = std::array::from_fn(|channel| tables[channel][usize::from(pixel[channel])]);
        }
        Cow::Owned(levelled)
    }
}

/// Whether `screen` is a dimmed `earlier`, with something on it that is brighter than white would be in that light.
pub(super) fn is_dimmed_round_a_dialog(screen: &Thumbnail, earlier: &Thumbnail) -> bool {
    let light = Light(screen.gain_over(earlier));
    let white = light.0.map(|gain| ((gain + SAME) * f32::from(u8::MAX)) as u8);
    light.is_dark() && screen.share_brighter_than(white) > SMALLEST_DIALOG
}
