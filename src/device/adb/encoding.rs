//! The forms in which a frame can leave the device.

use std::fmt;

/// How frames travel from the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CaptureMethod {
    /// Start with raw, and keep whichever proves fastest
    #[default]
    Auto,
    /// Uncompressed: for emulators and fast cables
    Raw,
    /// Lightly compressed: for slow links; needs Android 8
    Gzip,
    /// Slow to make, but the smallest
    Png,
}

impl CaptureMethod {
    /// `None` leaves the choice to the race.
    pub fn encoding(self) -> Option<Encoding> {
        match self {
            Self::Auto => None,
            Self::Raw => Some(Encoding::Raw),
            Self::Gzip => Some(Encoding::Gzip),
            Self::Png => Some(Encoding::Png),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Raw,
    Gzip,
    Png,
}

impl Encoding {
    pub const ALL: [Self; 3] = [Self::Raw, Self::Gzip, Self::Png];
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["raw", "gzip", "png"][*self as usize])
    }
}
