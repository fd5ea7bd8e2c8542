//! A frame as its difference from the one before, which in a tile game is a few short runs.

use std::io::{self, ErrorKind, Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use image::RgbImage;

use crate::files::screencap::MAX_PIXELS;

pub fn encode(before: &RgbImage, after: &RgbImage) -> io::Result<Vec<u8>> {
    let (width, height) = after.dimensions();
    let black;
    let before = if before.dimensions() == (width, height) {
        before
    } else {
        black = RgbImage::new(width, height);
        &black
    };
    let mut plain = [width.to_le_bytes(), height.to_le_bytes()].concat();
    let row_bytes = 3 * width.max(1) as usize;
    for (old, new) in before.chunks(row_bytes).zip(after.chunks(row_bytes)) {
        let differs = |&at: &usize| old[at] != new[at];
        let start = if old == new { None } else { (0..row_bytes).find(differs) };
        let run = start.map_or(0..0, |start| start..(0..row_bytes).rfind(differs).unwrap_or(start) + 1);
        plain.extend([run.start, run.len()].into_iter().flat_map(|word| (word as u32).to_le_bytes()));
        plain.extend(run.map(|at| old[at] ^ new[at]));
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(&plain)?;
    encoder.finish()
}

pub fn decode(before: &RgbImage, data: impl Read) -> io::Result<RgbImage> {
    let invalid = |problem| io::Error::new(ErrorKind::InvalidData, problem);
    let mut data = ZlibDecoder::new(data);
    let (width, height) = (word(&mut data)?, word(&mut data)?);
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(invalid("a frame has an impossible size"));
    }
    let mut after = if before.dimensions() == (width, height) { before.clone() } else { RgbImage::new(width, height) };
    let mut changes = vec![0; 3 * width as usize];
    for row in after.chunks_mut(changes.len()) {
        let (start, length) = (word(&mut data)? as usize, word(&mut data)? as usize);
        let run = row.get_mut(start..).and_then(|rest| rest.get_mut(..length));
        let run = run.ok_or_else(|| invalid("a run leaves its row"))?;
        data.read_exact(&mut changes[..length])?;
        run.iter_mut().zip(&changes).for_each(|(byte, change)| *byte ^= change);
    }
    // Reading to the end verifies the checksum.
    match data.read(&mut [0])? {
        0 => Ok(after),
        _ => Err(invalid("a frame is too long")),
    }
}

fn word(data: &mut impl Read) -> io::Result<u32> {
    let mut bytes = [0; 4];
    data.read_exact(&mut bytes)?;
    Ok(u32::from_le_bytes(bytes))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn picture() -> impl Strategy<Value = RgbImage> {
        (1..4u32, 1..4u32).prop_flat_map(|(width, height)| {
            let bytes = prop::collection::vec(0..3u8, (3 * width * height) as usize);
            bytes.prop_map(move |bytes| RgbImage::from_raw(width, height, bytes).unwrap())
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn is_lossless(before in picture(), after in picture()) {
            prop_assert_eq!(decode(&before, &encode(&before, &after).unwrap()[..]).unwrap(), after);
        }

        #[test]
        fn damage_never_gives_another_picture(before in picture(), after in picture(), at: usize, byte: u8) {
            let mut data = encode(&before, &after).unwrap();
            let at = at % data.len();
            data[at] = byte;
            prop_assert!(decode(&before, &data[..]).ok().is_none_or(|decoded| decoded == after));
        }
    }

    #[test]
    fn a_small_change_takes_little_room() {
        let mut random = fastrand::Rng::with_seed(1);
        let before = RgbImage::from_fn(640, 360, |_, _| [random.u8(..); 3].into());
        let mut after = before.clone();
        after.put_pixel(5, 5, [1, 2, 3].into());
        assert!(encode(&before, &after).unwrap().len() < 200);
    }
}
