//! Boxes and blobs of pixels, for the parts that look at screens without a board.

mod area;
mod blobs;

pub use area::Area;
pub use blobs::{Blob, blobs};

/// How bright a colour looks, from 0 to 255.
pub fn brightness([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

/// The most by which one channel of two colours differs.
pub fn difference(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// How far a colour is from grey.
pub fn vividness([red, green, blue]: [u8; 3]) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}
