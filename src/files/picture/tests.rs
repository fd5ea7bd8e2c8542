use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, imageops};
use proptest::prelude::*;

use super::*;

/// Its bytes include returns and line feeds, which a mangling changes.
fn sample() -> RgbImage {
    let mut random = fastrand::Rng::with_seed(1);
    RgbImage::from_fn(48, 32, |_, _| Rgb([b'\r', b'\n', random.u8(..)]))
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn raw_dump(width: u32, height: u32) -> Vec<u8> {
    let header = [width, height, 1, 0].map(u32::to_le_bytes).concat();
    [header, DynamicImage::from(sample()).into_rgba8().into_raw()].concat()
}

fn with_line_ends(bytes: &[u8], line_end: &[u8]) -> Vec<u8> {
    bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(line_end)
}

fn lossless_forms() -> Vec<Vec<u8>> {
    let (picture, png) = (DynamicImage::from(sample()), encoded(sample(), ImageFormat::Png));
    vec![
        encoded(picture.to_rgba8(), ImageFormat::Png),
        encoded(picture.to_rgba16(), ImageFormat::Png),
        encoded(sample(), ImageFormat::WebP),
        encoded(sample(), ImageFormat::Bmp),
        raw_dump(48, 32),
        with_line_ends(&raw_dump(48, 32), b"\r\n"),
        with_line_ends(&png, b"\r\n"),
        with_line_ends(&png, b"\r\r\n"),
        [b"[Warning] Multiple displays were found\n", &png[..]].concat(),
        png,
    ]
}

#[test]
fn each_lossless_form_gives_the_same_pixels() {
    for (index, bytes) in lossless_forms().iter().enumerate() {
        assert_eq!(decode(bytes).unwrap(), sample(), "form {index}");
    }
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says() {
    const TURN_CLOCKWISE: &[u8] = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let (mut plain, mut turned) = (Vec::new(), Vec::new());
    sample().write_with_encoder(JpegEncoder::new(&mut plain)).unwrap();
    let mut encoder = JpegEncoder::new(&mut turned);
    encoder.set_exif_metadata(TURN_CLOCKWISE.to_vec()).unwrap();
    sample().write_with_encoder(encoder).unwrap();
    assert_eq!(decode(&turned).unwrap(), imageops::rotate90(&decode(&plain).unwrap()));
}

#[test]
fn a_capture_past_repair_is_named() {
    let png = encoded(sample(), ImageFormat::Png);
    let as_text = |bytes: &[u8]| format!("\u{feff}{}", String::from_utf8_lossy(bytes));
    let as_utf16 = |bytes: &[u8]| as_text(bytes).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [as_text(&png).into_bytes(), as_utf16(&png), as_utf16(&raw_dump(48, 32))] {
        assert!(matches!(decode(&bytes), Err(PictureError::SavedAsText)));
    }
    assert!(matches!(decode(&without_returns(&png, 1)), Err(PictureError::LineEndings)));
}

#[test]
fn a_cut_off_file_is_refused() {
    for bytes in lossless_forms().into_iter().chain([encoded(sample(), ImageFormat::Jpeg)]) {
        let error = decode(&bytes[..bytes.len() * 3 / 4]).unwrap_err();
        assert!(!matches!(error, PictureError::NoPicture), "{:?}", &bytes[..8]);
    }
}

#[test]
fn a_header_that_claims_a_huge_frame_is_refused() {
    let mut png = encoded(sample(), ImageFormat::Png);
    png[16..24].copy_from_slice(&[30_000u32; 2].map(u32::to_be_bytes).concat());
    let mut checksum = flate2::Crc::new();
    checksum.update(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
    let mut bmp = encoded(sample(), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice(&[30_000u32; 2].map(u32::to_le_bytes).concat());
    for bytes in [png, bmp, raw_dump(30_000, 30_000)] {
        let error = decode(&bytes).unwrap_err().to_string();
        assert!(error.contains("30000x30000 pixels, past the limit"), "{error}");
    }
}

#[test]
fn text_that_begins_like_a_picture_is_none() {
    for text in ["BM.\n.MB\n", "P1 P1", "1 1\n", ""] {
        assert!(matches!(decode(text.as_bytes()), Err(PictureError::NoPicture)), "{text:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_file_gives_an_error_or_a_picture_within_the_limits(
        form: prop::sample::Index,
        damage in prop::collection::vec((0..200usize, any::<u8>()), 1..4),
        length in prop_oneof![0..200usize, Just(usize::MAX)],
    ) {
        let mut forms = lossless_forms();
        forms.extend([ImageFormat::Jpeg, ImageFormat::Gif].map(|format| encoded(sample(), format)));
        let mut bytes = form.get(&forms).clone();
        for (at, byte) in damage {
            bytes[at] = byte;
        }
        bytes.truncate(length);
        if let Ok(picture) = decode(&bytes) {
            prop_assert!(check_size(picture.dimensions()).is_ok());
        }
    }
}
