//! The picture at a half, a quarter, an eighth of its size and so on.

use image::RgbImage;

use crate::vision::numbers::mix;

/// Levels narrower than this hold no two tiles.
const NARROWEST: usize = 12;

pub struct Level {
    pub width: usize,
    pub height: usize,
    /// Pixels of the picture to one of this level.
    pub scale: f32,
    /// Red, green and blue, row after row.
    pub bytes: Vec<u8>,
}

/// Finest level first.
pub fn pyramid(picture: &RgbImage) -> Vec<Level> {
    let first = Level::halving(picture.as_raw(), picture.width() as usize, picture.height() as usize, 1.0);
    std::iter::successors(first, |level| Level::halving(&level.bytes, level.width, level.height, level.scale)).collect()
}

impl Level {
    /// Smooths with the weights 1, 5, 10, 10, 5, 1, enough for a patch to look the same wherever it falls between samples.
    fn halving(bytes: &[u8], width: usize, height: usize, scale: f32) -> Option<Self> {
        let (half_width, half_height) = (width / 2, height / 2);
        if half_width.min(half_height) < NARROWEST {
            return None;
        }
        let blend = |taps: [u16; 6]| {
            let [outer, middle, inner] = [0, 1, 2].map(|at| taps[at].wrapping_add(taps[5 - at]));
            outer.wrapping_add(middle.wrapping_mul(5)).wrapping_add(inner.wrapping_mul(10)).wrapping_add(16) / 32
        };
        let length = width * 3;
        let mut halved = Vec::with_capacity(half_width * half_height * 3);
        let (mut line, mut smooth) = (vec![0u16; length + 15], vec![0u8; length]);
        for y in 0..half_height {
            let rows = [0, 1, 2, 3, 4, 5]
                .map(|tap| &bytes[(2 * y + tap).saturating_sub(2).min(height - 1) * length..][..length]);
            for (at, value) in line[6..6 + length].iter_mut().enumerate() {
                *value = blend(rows.map(|row| u16::from(row[at])));
            }
            for at in 0..9 {
                line[at % 6] = line[6 + at % 3];
                line[6 + length + at] = line[3 + length + at % 3];
            }
            let columns = [0, 1, 2, 3, 4, 5].map(|tap| &line[3 * tap..][..length]);
            for (at, value) in smooth.iter_mut().enumerate() {
                *value = blend(columns.map(|column| column[at])) as u8;
            }
            for pair in smooth.chunks_exact(6) {
                halved.extend_from_slice(&pair[..3]);
            }
        }
        Some(Self { width: half_width, height: half_height, scale: 2.0 * scale, bytes: halved })
    }

    /// The colour at a position in pixels of the picture; the edge is repeated beyond it.
    pub fn colour(&self, x: f32, y: f32) -> [f32; 3] {
        let split = |at: f32, size: usize| {
            let at = (at / self.scale - 0.5).clamp(0.0, size as f32 - 1.001);
            (at as u32 as usize, at - at as u32 as f32)
        };
        let ((col, right), (row, down)) = (split(x, self.width), split(y, self.height));
        let [upper, lower] = [row, row + 1].map(|row| &self.bytes[(row * self.width + col) * 3..][..6]);

        [0, 1, 2].map(|channel| {
            let along = |pixels: &[u8]| mix(pixels[channel].into(), pixels[channel + 3].into(), right);
            mix(along(upper), along(lower), down)
        })
    }
}

/// The coarsest level that still has `samples` samples in `pixels`.
pub fn level_for(levels: &[Level], pixels: f32, samples: f32) -> &Level {
    levels.iter().rfind(|level| pixels / level.scale >= samples).unwrap_or(&levels[0])
}
