//! Compact looping GIFs: each frame stores only the pixels that changed.

use std::collections::HashMap;
use std::io::Write;
use std::time::Duration;

use color_quant::NeuQuant;
use gif::{Encoder, Frame, Repeat};
use image::RgbImage;

use super::canvas::Colour;

/// A pixel whose channels all moved by no more than this many levels is left as it is.
const UNCHANGED_LEVELS: u8 = 12;
/// The root mean square error, in levels, past which a frame gets a palette of its own.
const MAX_PALETTE_ERROR: f64 = 8.0;
/// The last index of every palette, which leaves 255 for colours.
const TRANSPARENT: u8 = 255;
/// Browsers slow down frames that are shorter than this.
const SHORTEST_HUNDREDTHS: u16 = 2;

#[derive(Debug, thiserror::Error)]
pub enum GifError {
    #[error("a GIF needs one frame or more, all of one size and at most 65535 pixels a side")]
    Frames,
    #[error(transparent)]
    Encoding(#[from] gif::EncodingError),
}

/// Holds one frame at a time, however long the animation is.
pub struct GifWriter<W: Write> {
    /// Until the first frame, which sets the size and the palette.
    unstarted: Option<W>,
    film: Option<Film<W>>,
}

struct Film<W: Write> {
    encoder: Encoder<W>,
    palette: Palette,
    /// The colours that the pixels on show stand for.
    shown: RgbImage,
    /// Written once the next frame proves to differ; until then its delay can grow.
    pending: Frame<'static>,
    pending_for: Duration,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W) -> Self {
        Self { unstarted: Some(out), film: None }
    }

    /// Adds a frame that stays for `delay`.
    pub fn add(&mut self, picture: &RgbImage, delay: Duration) -> Result<(), GifError> {
        if let Some(out) = self.unstarted.take() {
            self.film = Some(Film::start(out, picture)?);
        }
        let film = self.film.as_mut().filter(|film| film.shown.dimensions() == picture.dimensions());
        let film = film.ok_or(GifError::Frames)?;
        if let Some(frame) = film.changes_to(picture) {
            film.flush()?;
            film.pending = frame;
        }
        film.pending_for += delay;
        Ok(())
    }

    pub fn finish(self) -> Result<W, GifError> {
        let mut film = self.film.ok_or(GifError::Frames)?;
        film.flush()?;
        Ok(film.encoder.into_inner()?)
    }
}

impl<W: Write> Film<W> {
    fn start(out: W, picture: &RgbImage) -> Result<Self, GifError> {
        let (Ok(width @ 1..), Ok(height @ 1..)) = (u16::try_from(picture.width()), u16::try_from(picture.height()))
        else {
            return Err(GifError::Frames);
        };
        let colours = picture.as_raw().as_chunks().0;
        let mut palette = Palette::of(colours);
        let mut encoder = Encoder::new(out, width, height, &palette.table())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let buffer = palette.indices(colours).into();
        let pending = Frame { width, height, buffer, ..Frame::default() };
        Ok(Self { encoder, palette, shown: picture.clone(), pending, pending_for: Duration::ZERO })
    }

    /// The frame that turns what is on show into `picture`, unless they are alike.
    fn changes_to(&mut self, picture: &RgbImage) -> Option<Frame<'static>> {
        let (mut places, mut colours) = (Vec::new(), Vec::new());
        for ((x, y, shown), new) in self.shown.enumerate_pixels_mut().zip(picture.pixels()) {
            if shown != new && (0..3).any(|channel| shown[channel].abs_diff(new[channel]) > UNCHANGED_LEVELS) {
                *shown = *new;
                places.push((x as u16, y as u16));
                colours.push(new.0);
            }
        }
        let (left, right) = (places.iter().map(|at| at.0).min()?, places.iter().map(|at| at.0).max()?);
        let (top, bottom) = (places.first()?.1, places.last()?.1);
        let (width, height) = (right - left + 1, bottom - top + 1);

        let mut own_palette = (self.palette.error(&colours) > MAX_PALETTE_ERROR).then(|| Palette::of(&colours));
        let indices = own_palette.as_mut().unwrap_or(&mut self.palette).indices(&colours);
        let mut buffer = vec![TRANSPARENT; usize::from(width) * usize::from(height)];
        for ((x, y), index) in places.into_iter().zip(indices) {
            buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = index;
        }
        let (palette, transparent) = (own_palette.map(|palette| palette.table()), Some(TRANSPARENT));
        Some(Frame { left, top, width, height, palette, transparent, buffer: buffer.into(), ..Frame::default() })
    }

    fn flush(&mut self) -> Result<(), GifError> {
        let hundredths = (std::mem::take(&mut self.pending_for).as_secs_f64() * 100.0).round() as u16;
        self.pending.delay = hundredths.max(SHORTEST_HUNDREDTHS);
        Ok(self.encoder.write_frame(&self.pending)?)
    }
}

struct Palette {
    colours: Vec<Colour>,
    /// The index found for each colour met so far.
    nearest: HashMap<Colour, u8>,
}

impl Palette {
    /// The very colours if they are few enough, as in flat art.
    fn of(pixels: &[Colour]) -> Self {
        const SAMPLES: usize = 20_000;
        let mut colours = pixels.to_vec();
        colours.sort_unstable();
        colours.dedup();
        if colours.len() > usize::from(TRANSPARENT) {
            // An odd stride, so as not to fall in step with a row of tiles.
            let samples = pixels.iter().cycle().step_by((pixels.len() / SAMPLES + 1) | 1).take(SAMPLES);
            let opaque: Vec<u8> = samples.flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
            colours = NeuQuant::new(1, TRANSPARENT.into(), &opaque).color_map_rgb().as_chunks().0.to_vec();
        }
        Self { colours, nearest: HashMap::new() }
    }

    fn table(&self) -> Vec<u8> {
        let mut table = self.colours.concat();
        table.resize(3 * 256, 0);
        table
    }

    fn indices(&mut self, pixels: &[Colour]) -> Vec<u8> {
        let search = |pixel: &Colour| (0..).zip(&self.colours).min_by_key(|(_, colour)| distance(colour, pixel));
        let index = |pixel: &Colour| search(pixel).map_or(0, |(index, _): (u16, _)| index as u8);
        pixels.iter().map(|&pixel| *self.nearest.entry(pixel).or_insert_with_key(index)).collect()
    }

    fn error(&mut self, pixels: &[Colour]) -> f64 {
        let indices = self.indices(pixels).into_iter().map(usize::from);
        let total: f64 =
            indices.zip(pixels).map(|(index, pixel)| f64::from(distance(&self.colours[index], pixel))).sum();
        (total / (3 * pixels.len()) as f64).sqrt()
    }
}

/// Squared.
fn distance(a: &Colour, b: &Colour) -> u32 {
    a.iter().zip(b).map(|(&a, &b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use image::codecs::gif::GifDecoder;
    use image::{AnimationDecoder, DynamicImage, Rgb};

    use super::*;

    #[test]
    fn frames_play_back_and_repeats_are_merged() {
        let first = RgbImage::from_fn(40, 30, |x, _| Rgb([5 * x as u8, 0, 0]));
        let mut second = first.clone();
        second.put_pixel(7, 9, Rgb([0, 255, 0]));
        let mut gif = GifWriter::new(Vec::new());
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
        assert_eq!(played, [(200, first), (100, second)]);
    }
}
