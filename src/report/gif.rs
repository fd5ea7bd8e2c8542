//! Looping GIFs. `image`'s encoder stores each frame whole, which makes a game's film over ten times as large.

use std::time::Duration;

use gif::{Encoder, Frame, Repeat};
use image::{Pixel, RgbImage, Rgba, RgbaImage};

/// From 1, which finds the best palette, to 30.
const PALETTE_SPEED: i32 = 10;
const UNCHANGED: Rgba<u8> = Rgba([0; 4]);

#[derive(Debug, thiserror::Error)]
pub enum GifError {
    #[error("a GIF needs one frame or more, all of one size and at most 65535 pixels a side")]
    Frames,
    #[error(transparent)]
    Encoding(#[from] gif::EncodingError),
}

#[derive(Default)]
pub struct GifWriter {
    /// Absent until the first frame gives the size.
    encoder: Option<Encoder<Vec<u8>>>,
    previous: RgbImage,
}

impl GifWriter {
    /// Adds a frame that stays for `delay`. Only the pixels that changed are stored.
    pub fn add(&mut self, picture: &RgbImage, delay: Duration) -> Result<(), GifError> {
        let side = |pixels: u32| u16::try_from(pixels).map_err(|_| GifError::Frames);
        let (encoder, [left, top, width, height]) = match &mut self.encoder {
            Some(_) if picture.dimensions() != self.previous.dimensions() => return Err(GifError::Frames),
            Some(encoder) => (encoder, changed_rectangle(&self.previous, picture)),
            unstarted => {
                let mut encoder = Encoder::new(Vec::new(), side(picture.width())?, side(picture.height())?, &[])?;
                encoder.set_repeat(Repeat::Infinite)?;
                (unstarted.insert(encoder), [0, 0, picture.width(), picture.height()])
            }
        };
        let mut changes = RgbaImage::from_fn(width, height, |x, y| {
            let pixel = picture.get_pixel(left + x, top + y);
            if self.previous.get_pixel_checked(left + x, top + y) == Some(pixel) { UNCHANGED } else { pixel.to_rgba() }
        });
        let frame = Frame::from_rgba_speed(side(width)?, side(height)?, &mut changes, PALETTE_SPEED);
        let hundredths = (delay.as_secs_f64() * 100.0).round() as u16;
        self.previous.clone_from(picture);
        Ok(encoder.write_frame(&Frame { left: side(left)?, top: side(top)?, delay: hundredths, ..frame })?)
    }

    pub fn finish(self) -> Result<Vec<u8>, GifError> {
        Ok(self.encoder.ok_or(GifError::Frames)?.into_inner()?)
    }
}

/// Left, top, width and height; one pixel if nothing changed.
fn changed_rectangle(before: &RgbImage, after: &RgbImage) -> [u32; 4] {
    let changed = after.enumerate_pixels().zip(before.pixels()).filter(|((_, _, new), old)| new != old);
    let edges = changed.map(|((x, y, _), _)| [x, y, x, y]).reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]);
    let [left, top, right, bottom] = edges.unwrap_or_default();
    [left, top, right - left + 1, bottom - top + 1]
}

#[cfg(test)]
mod tests {
    use image::codecs::gif::GifDecoder;
    use image::{AnimationDecoder, DynamicImage, Rgb};

    use super::*;

    #[test]
    fn frames_play_back() {
        let first = RgbImage::from_fn(40, 30, |x, _| Rgb([5 * x as u8, 0, 0]));
        let mut second = first.clone();
        second.put_pixel(7, 9, Rgb([0, 255, 0]));
        second.put_pixel(20, 15, Rgb([0, 0, 0]));
        let mut gif = GifWriter::default();
        for picture in [&first, &first, &second] {
            gif.add(picture, Duration::from_millis(100)).unwrap();
        }
        assert!(matches!(gif.add(&RgbImage::new(1, 1), Duration::ZERO), Err(GifError::Frames)));

        let frames = GifDecoder::new(std::io::Cursor::new(gif.finish().unwrap())).unwrap().into_frames();
        let played: Vec<_> = frames
            .map(Result::unwrap)
            .map(|frame| {
                (Duration::from(frame.delay()).as_millis(), DynamicImage::from(frame.into_buffer()).into_rgb8())
            })
            .collect();
        assert_eq!(played, [(100, first.clone()), (100, first), (100, second)]);
    }
}
