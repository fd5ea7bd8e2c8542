//! Decodes what Android's `screencap` writes: a raw dump, a PNG, or either through gzip.

use std::io::{self, Cursor, Read};

use flate2::read::GzDecoder;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, RgbImage};

use super::cause_of;
use crate::words::{Phrase, Worded, phrase};

/// The largest frame; an 8K screen has 33 million pixels.
pub const MAX_PIXELS: u64 = 40_000_000;
/// The picture must begin within this many bytes. Drivers and the linker print warnings ahead of it.
pub const MAX_TEXT: usize = 8192;

const PNG_MAGIC: &[u8] = b"\x89PNG";
const GZIP_MAGIC: &[u8] = b"\x1f\x8b\x08";
const PNG_HEADER: usize = 24;
const RAW_HEADER: usize = 12;
/// From Android 8.1 the raw header has one more word.
const COLOUR_SPACE: usize = 4;

#[derive(Debug, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum ScreencapError {
    Empty,
    OnlyText(String),
    Unrecognised,
    PixelFormat(u32),
    TooLarge(u32, u32),
    CutOff { got: usize, expected: usize },
    TooLong,
    Png(#[from] ImageError),
    Io(#[from] io::Error),
}

impl Worded for ScreencapError {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Empty => phrase!("screencap-empty"),
            Self::OnlyText(text) => phrase!("screencap-only-text", text = format!("{text:?}")),
            Self::Unrecognised => phrase!("screencap-unrecognised"),
            Self::PixelFormat(format) => phrase!("screencap-pixel-format", format = *format),
            Self::TooLarge(width, height) => {
                phrase!("screencap-too-large", width = *width, height = *height, limit = MAX_PIXELS)
            }
            Self::CutOff { got, expected } => phrase!("screencap-cut-off", got = *got, expected = *expected),
            Self::TooLong => phrase!("screencap-too-long"),
            Self::Png(error) => phrase!("screencap-broken-png", cause = error.to_string()),
            Self::Io(error) => cause_of(error),
        }
    }
}

pub fn decode(bytes: &[u8]) -> Result<RgbImage, ScreencapError> {
    read(bytes)
}

/// Reads no more than the header announces, so an endless stream or a gzip bomb is refused early.
pub fn read(mut source: impl Read) -> Result<RgbImage, ScreencapError> {
    let (encoding, start) = skip_text(&mut source)?;
    if encoding != Encoding::Gzip {
        return read_picture(encoding, start, source);
    }
    let mut inflated = GzDecoder::new(Cursor::new(start).chain(source));
    let (encoding, start) = skip_text(&mut inflated)?;
    read_picture(encoding, start, inflated)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Raw { width: u32, height: u32, format: u32 },
    Png,
    Gzip,
}

/// Returns the encoding of the data and as much of it as was read.
fn skip_text(source: &mut impl Read) -> Result<(Encoding, Vec<u8>), ScreencapError> {
    let mut head = Vec::with_capacity(MAX_TEXT + PNG_HEADER);
    source.take((MAX_TEXT + PNG_HEADER) as u64).read_to_end(&mut head)?;
    let mut rest = head.as_slice();
    while !rest.is_empty() {
        if let Some(encoding) = recognise(rest) {
            return Ok((encoding, rest.to_vec()));
        }
        let line = rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or(rest);
        if line.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()) {
            return Err(match raw_header(rest) {
                Some([width, height, 1..=5]) if is_too_large(width, height) => ScreencapError::TooLarge(width, height),
                _ => ScreencapError::Unrecognised,
            });
        }
        rest = &rest[line.len()..];
    }
    Err(match String::from_utf8_lossy(&head).trim() {
        "" => ScreencapError::Empty,
        text => ScreencapError::OnlyText(text.chars().take(200).collect()),
    })
}

fn recognise(data: &[u8]) -> Option<Encoding> {
    match raw_header(data) {
        // Text has no zero bytes, so it cannot pass for three small words.
        Some([width @ 1..=0xffff, height @ 1..=0xffff, format @ 1..=0xff]) => {
            Some(Encoding::Raw { width, height, format })
        }
        _ if data.starts_with(PNG_MAGIC) => Some(Encoding::Png),
        _ if data.starts_with(GZIP_MAGIC) => Some(Encoding::Gzip),
        _ => None,
    }
}

fn raw_header(data: &[u8]) -> Option<[u32; 3]> {
    let words: &[[u8; 4]; 3] = data.as_chunks().0.first_chunk()?;
    Some(words.map(u32::from_le_bytes))
}

fn is_too_large(width: u32, height: u32) -> bool {
    u64::from(width) * u64::from(height) > MAX_PIXELS
}

fn pixel_count(width: u32, height: u32) -> Result<usize, ScreencapError> {
    if is_too_large(width, height) {
        return Err(ScreencapError::TooLarge(width, height));
    }
    Ok(width as usize * height as usize)
}

fn read_picture(encoding: Encoding, start: Vec<u8>, rest: impl Read) -> Result<RgbImage, ScreencapError> {
    match encoding {
        Encoding::Raw { width, height, format } => read_raw(width, height, format, start, rest),
        Encoding::Png => read_png(start, rest),
        Encoding::Gzip => Err(ScreencapError::Unrecognised),
    }
}

fn read_at_most(limit: usize, mut data: Vec<u8>, rest: impl Read) -> Result<Vec<u8>, ScreencapError> {
    let wanted = (limit + 1).saturating_sub(data.len());
    data.reserve_exact(wanted);
    rest.take(wanted as u64).read_to_end(&mut data)?;
    if data.len() > limit { Err(ScreencapError::TooLong) } else { Ok(data) }
}

fn read_raw(width: u32, height: u32, format: u32, start: Vec<u8>, rest: impl Read) -> Result<RgbImage, ScreencapError> {
    type ToRgb = fn(&[u8]) -> Vec<u8>;
    let (pixel_bytes, to_rgb): (usize, ToRgb) = match format {
        1 | 2 => (4, |pixels| convert(pixels, |[r, g, b, _]| [r, g, b])),
        3 => (3, <[u8]>::to_vec),
        4 => (2, |pixels| convert(pixels, from_rgb565)),
        5 => (4, |pixels| convert(pixels, |[b, g, r, _]| [r, g, b])),
        _ => return Err(ScreencapError::PixelFormat(format)),
    };
    let body = pixel_count(width, height)? * pixel_bytes;
    let expected = RAW_HEADER + COLOUR_SPACE + body;
    let data = read_at_most(expected, start, rest)?;
    // Only the length tells the two header sizes apart.
    if data.len() != expected && data.len() != expected - COLOUR_SPACE {
        return Err(ScreencapError::CutOff { got: data.len(), expected });
    }
    Ok(RgbImage::from_raw(width, height, to_rgb(&data[data.len() - body..])).expect("three bytes for each pixel"))
}

fn convert<const N: usize>(pixels: &[u8], to_rgb: impl Fn([u8; N]) -> [u8; 3]) -> Vec<u8> {
    pixels.as_chunks().0.iter().map(|&pixel| to_rgb(pixel)).collect::<Vec<_>>().into_flattened()
}

fn from_rgb565(pixel: [u8; 2]) -> [u8; 3] {
    let bits = u16::from_le_bytes(pixel);
    let (r, g, b) = ((bits >> 11) as u8, (bits >> 5 & 0x3f) as u8, (bits & 0x1f) as u8);
    [r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2]
}

fn read_png(start: Vec<u8>, rest: impl Read) -> Result<RgbImage, ScreencapError> {
    let Some(&[.., width, height]) = start.get(..PNG_HEADER).map(|header| header.as_chunks().0) else {
        return Err(ScreencapError::CutOff { got: start.len(), expected: PNG_HEADER });
    };
    let pixels = pixel_count(u32::from_be_bytes(width), u32::from_be_bytes(height))?;
    // Room for RGBA that does not compress at all, and for a colour profile.
    let data = read_at_most(5 * pixels + (1 << 20), start, rest)?;
    let mut decoder = PngDecoder::new(Cursor::new(data))?;
    decoder.set_limits(image::Limits::default())?;
    Ok(DynamicImage::from_decoder(decoder)?.into_rgb8())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::Compression;
    use flate2::write::GzEncoder;
    use image::{ImageFormat, Rgb};
    use proptest::prelude::*;

    use super::*;

    const WARNINGS: [&str; 5] = [
        "",
        "\n",
        "error!\n",
        "Failed to create //.cache for shader cache (Read-only file system)---disabling.\r\n",
        "WARNING: linker: [vdso]: unused DT entry: type 0x70000001 arg 0x0\nlong long=8 fun*=10\n",
    ];

    fn words(values: &[u32]) -> Vec<u8> {
        values.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    fn gzip(data: &[u8]) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(data).unwrap();
        encoder.finish().unwrap()
    }

    /// Every form in which a device may send `picture`.
    fn forms(picture: &RgbImage) -> Vec<Vec<u8>> {
        let (width, height) = picture.dimensions();
        let rgba = DynamicImage::from(picture.clone()).into_rgba8();
        let new = [words(&[width, height, 1, 1]), rgba.to_vec()].concat();
        let old = [words(&[width, height, 1]), rgba.to_vec()].concat();
        let mut png = Cursor::new(Vec::new());
        rgba.write_to(&mut png, ImageFormat::Png).unwrap();
        vec![gzip(&new), png.into_inner(), new, old]
    }

    fn gradient(width: u32, height: u32) -> RgbImage {
        RgbImage::from_fn(width, height, |x, y| Rgb([x as u8, y as u8, (x * y) as u8]))
    }

    #[test]
    fn reads_each_pixel_format() {
        let orange: [(u32, &[u8]); 5] = [
            (1, &[255, 130, 0, 255]),
            (2, &[255, 130, 0, 0]),
            (3, &[255, 130, 0]),
            (4, &[0x00, 0xfc]),
            (5, &[0, 130, 255, 255]),
        ];
        for (format, pixel) in orange {
            for header in [words(&[3, 2, format]), words(&[3, 2, format, 2])] {
                let picture = decode(&[header, pixel.repeat(6)].concat()).unwrap();
                assert_eq!(picture, RgbImage::from_pixel(3, 2, Rgb([255, 130, 0])), "format {format}");
            }
        }
    }

    #[test]
    fn reads_each_form_behind_each_warning() {
        // A width of 266 starts with the byte of a line feed.
        for picture in [gradient(266, 20), gradient(720, 256)] {
            for form in forms(&picture) {
                for warning in WARNINGS {
                    assert!(decode(&[warning.as_bytes(), &form].concat()).unwrap() == picture, "{warning:?}");
                }
            }
        }
    }

    #[test]
    fn names_what_is_wrong() {
        let error = |bytes: &[u8]| decode(bytes).unwrap_err().to_string();
        assert_eq!(error(b""), "it is empty");
        assert_eq!(error(&gzip(b"")), "it is empty");
        assert_eq!(error(b"Capturing failed.\n"), "it holds only the text \"Capturing failed.\"");
        assert_eq!(error(&words(&[2, 2, 1, 1, 0])), "it ends after 20 of 32 bytes");
        assert!(error(&words(&[2, 2, 22, 1])).contains("pixel format (22)"));
        assert!(error(&words(&[60_000, 60_000, 1, 1])).contains("60000x60000"));
        assert!(error(&words(&[u32::MAX, u32::MAX, 1, 1])).contains("past the limit"));
        assert!(error(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x01\0\0\0\x01\0\0").contains("65536x65536"));
    }

    #[test]
    fn refuses_endless_streams_and_gzip_bombs() {
        for form in forms(&gradient(8, 8)).split_off(1) {
            assert!(matches!(read(form.chain(io::repeat(0))), Err(ScreencapError::TooLong)));
        }
        assert!(matches!(read(io::repeat(b'y')), Err(ScreencapError::OnlyText(_))));
        let bomb = gzip(&[words(&[8, 8, 1, 1]), vec![0; 1 << 22]].concat());
        assert!(matches!(decode(&bomb), Err(ScreencapError::TooLong)));
        assert!(matches!(decode(&gzip(&bomb)), Err(ScreencapError::Unrecognised)));
    }

    proptest! {
        #![proptest_config(crate::game::arbitrary::seeded(256))]

        #[test]
        fn a_cut_off_frame_is_an_error(form in 0..4usize, kept in 0.0..0.9f64) {
            let form = &forms(&gradient(40, 30))[form];
            prop_assert!(decode(&form[..(form.len() as f64 * kept) as usize]).is_err());
        }

        #[test]
        fn damage_gives_an_error_or_a_picture_no_larger_than_the_data(
            form in 0..4usize,
            damage in prop::collection::vec((0..64usize, any::<u8>()), 1..6),
        ) {
            let mut form = forms(&gradient(12, 10)).swap_remove(form);
            for (at, byte) in damage {
                form[at] = byte;
            }
            if let Ok(picture) = decode(&form) {
                prop_assert!(picture.width() * picture.height() <= 2 * 12 * 10 + 2);
            }
        }
    }
}
