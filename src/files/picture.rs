//! Pictures, known by their bytes and not by their name.

use std::io::{self, Cursor};
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::screencap::{self, MAX_PIXELS, ScreencapError};

/// The largest picture file: a raw dump of an 8K screen takes 127 MiB.
pub const MAX_BYTES: u64 = 160 * super::MIB;
pub const MAX_SIDE: u32 = 16_384;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const RECAPTURE: &str = "capture it again with `adb shell screencap -p /sdcard/s.png` and `adb pull /sdcard/s.png`";

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("it is no PNG, JPEG, WebP, BMP or GIF picture and no raw screencap dump")]
    NoPicture,
    #[error("it is a picture in {0} format, which llk does not read: save it as PNG")]
    Unsupported(String),
    #[error(
        "the picture claims {0}x{1} pixels, past the limit of {millions} million in all and {MAX_SIDE} a side",
        millions = MAX_PIXELS / 1_000_000
    )]
    TooLarge(u32, u32),
    #[error("the picture is cut off or damaged ({0}): save or copy it again")]
    Damaged(String),
    #[error(
        "it is a PNG or a raw dump that PowerShell's `>` or an editor saved as text, which loses data: {RECAPTURE}"
    )]
    SavedAsText,
    #[error("it is a PNG whose line endings were changed beyond repair, as by `adb shell` or a text copy: {RECAPTURE}")]
    LineEndings,
    #[error("it is a screencap dump that cannot be read: {0}")]
    Dump(ScreencapError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> Self {
        Self::Damaged(error.to_string().trim().to_owned())
    }
}

pub fn load(path: &Path) -> Result<RgbImage, PictureError> {
    decode(&super::read(path, MAX_BYTES)?)
}

/// The picture upright, with anything transparent laid over black.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, PictureError> {
    if let Some(png) = find_png(bytes) {
        return decode_png(png);
    }
    if is_saved_as_text(bytes) {
        return Err(PictureError::SavedAsText);
    }
    if let Some(b"ftyphei" | b"ftypmif") = bytes.get(4..11) {
        return Err(PictureError::Unsupported("HEIC".into()));
    }
    match image::guess_format(bytes) {
        // A text board may begin with the letters that mark these formats, but it holds no zero byte.
        Ok(ImageFormat::Bmp | ImageFormat::Pnm) if !bytes.contains(&0) => Err(PictureError::NoPicture),
        Ok(format) if format.reading_enabled() => decode_format(bytes, format),
        Ok(format @ (ImageFormat::Tiff | ImageFormat::Avif | ImageFormat::Qoi | ImageFormat::Pnm)) => {
            Err(PictureError::Unsupported(format!("{format:?}").to_uppercase()))
        }
        _ => decode_dump(bytes),
    }
}

/// The format that a file's name asks for, which is PNG if it asks for none.
pub fn format_to_save(path: &Path) -> io::Result<ImageFormat> {
    let format = Some(ImageFormat::from_path(path).unwrap_or(ImageFormat::Png)).filter(ImageFormat::writing_enabled);
    format.ok_or_else(|| io::Error::other("llk does not write this format: use .png, .jpg, .webp, .bmp or .gif"))
}

pub fn save(path: &Path, picture: &RgbImage) -> io::Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format_to_save(path)?).map_err(io::Error::other)?;
    super::store::replace(path, bytes.get_ref())
}

/// The PNG at the start, or after the warnings that `adb exec-out` puts ahead of it.
fn find_png(bytes: &[u8]) -> Option<&[u8]> {
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let rest = &bytes[bytes.iter().position(|byte| !is_text(byte))?..];
    rest.starts_with(b"\x89PNG").then_some(rest)
}

fn decode_png(bytes: &[u8]) -> Result<RgbImage, PictureError> {
    if bytes.starts_with(PNG_SIGNATURE) || bytes.len() < PNG_SIGNATURE.len() {
        return decode_format(bytes, ImageFormat::Png);
    }
    // The signature holds one return and one line feed, so it shows what became of them.
    let returns = bytes[4..].iter().take(3).take_while(|&&byte| byte == b'\r').count();
    decode_format(&without_returns(bytes, returns.saturating_sub(1)), ImageFormat::Png).map_err(|error| match error {
        PictureError::Damaged(_) => PictureError::LineEndings,
        other => other,
    })
}

fn decode_dump(bytes: &[u8]) -> Result<RgbImage, PictureError> {
    let repaired = || (1..=2).find_map(|added| screencap::decode(&without_returns(bytes, added)).ok());
    let picture = match screencap::decode(bytes) {
        Err(ScreencapError::Empty | ScreencapError::OnlyText(_) | ScreencapError::Unrecognised) => {
            Err(PictureError::NoPicture)
        }
        Err(error @ ScreencapError::TooLong) => repaired().ok_or(PictureError::Dump(error)),
        decoded => decoded.map_err(PictureError::Dump),
    }?;
    check_size(picture.dimensions())?;
    Ok(picture)
}

/// Takes out the returns that `adb shell` puts ahead of each line feed: one, or on Windows two.
fn without_returns(bytes: &[u8], added: usize) -> Vec<u8> {
    let line_end = [vec![b'\r'; added], vec![b'\n']].concat();
    let mut repaired = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(&line_end[..]) {
            Some(content) => repaired.extend(content.iter().chain(b"\n")),
            None => repaired.extend(line),
        }
    }
    repaired
}

/// Saving as text changes a PNG's first byte and, in UTF-16, adds zeros. A Chinese code page swallows the `P` too.
fn is_saved_as_text(bytes: &[u8]) -> bool {
    let holds = |head: &[u8], mark: &[u8]| head.windows(mark.len()).any(|window| window == mark);
    let head = &bytes[..bytes.len().min(64)];
    let narrowed: Vec<u8> = head.iter().copied().filter(|&byte| byte != 0).collect();
    // A raw dump's format is a 1 and three zeros, each of which has become a UTF-16 character.
    let is_dump = head.starts_with(b"\xff\xfe") && holds(head, &[1, 0, 0, 0, 0, 0, 0, 0]);
    is_dump || holds(&narrowed, b"NG\r\n\x1a") || holds(&narrowed, b"NG\n\x1a")
}

fn decode_format(bytes: &[u8], format: ImageFormat) -> Result<RgbImage, PictureError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    check_size(decoder.dimensions())?;
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(PictureError::Damaged("the JPEG has no end marker".into()));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from(over_black(DynamicImage::from_decoder(decoder)?));
    picture.apply_orientation(orientation);
    Ok(picture.into_rgb8())
}

fn check_size((width, height): (u32, u32)) -> Result<(), PictureError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(PictureError::Damaged("it has no pixels".into())),
        pixels if pixels > MAX_PIXELS || width.max(height) > MAX_SIDE => Err(PictureError::TooLarge(width, height)),
        _ => Ok(()),
    }
}

/// The decoder fills a cut-off JPEG with grey, which would be read as part of the screen.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // Segments are skipped whole, since a thumbnail inside one has an end marker of its own.
    let mut rest = &bytes[2..];
    while let &[0xff, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
        && marker != 0xff
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
}

fn over_black(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    // Some captures leave the unused alpha at zero throughout.
    let unused = picture.pixels().all(|pixel| pixel[3] == 0);
    let mut flat = RgbImage::new(picture.width(), picture.height());
    for (to, from) in flat.pixels_mut().zip(picture.pixels()) {
        let alpha = if unused { 255 } else { u16::from(from[3]) };
        to.0 = [from[0], from[1], from[2]].map(|level| (u16::from(level) * alpha / 255) as u8);
    }
    flat
}

#[cfg(test)]
mod tests;
