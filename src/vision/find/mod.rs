//! Finds the lattice: patches that occur twice give the pitch, and reading each guess tests it.

mod echoes;
mod extent;
mod pitch;
mod place;
mod pyramid;

use image::RgbImage;

use self::echoes::Echo;
use self::extent::Block;
use self::pitch::Pitch;
use self::pyramid::Level;
use super::read::Labelling;
use super::{GridHint, Lattice, NoBoard, Reading, read};
use crate::game::Matching;

/// Pitches tried in each round. A round sets aside the echoes that its best pitch explains, so that
/// a board can be found behind a decoy that repeats more.
const TRIES: [usize; 3] = [3, 2, 1];
/// With this many kinds in pairs, no other lattice needs to be tried.
const CONVINCING_KINDS: usize = 6;

/// Finds the lattice that best explains the picture as pairs of tiles.
pub fn find(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<Lattice, NoBoard> {
    if let (Some((rows, cols)), Some([left, top, right, bottom])) = (hint.size, hint.bounds) {
        return Ok(Lattice { left, top, right, bottom, rows, cols });
    }
    let levels = pyramid::pyramid(picture);
    let [left, top, right, bottom] = hint.bounds.unwrap_or([0.0, 0.0, picture.width().into(), picture.height().into()]);
    let search = Search { picture, matching, levels: &levels, bounds: [left, top, right, bottom] };
    let mut echoes =
        echoes::echoes(&levels, |[x, y]| (left..right).contains(&x.into()) && (top..bottom).contains(&y.into()));

    let mut best: Option<(usize, Lattice)> = None;
    let mut refusal = None;
    for tries in TRIES {
        let pitches = pitch::pitches(&echoes);
        for &pitch in pitches.iter().take(tries) {
            let outcome = search
                .try_pitch(pitch, &echoes)
                .and_then(|reading| Ok((reading.kinds.count(), obey(hint, reading.lattice, picture)?)));
            log::debug!("cells of {pitch:.2?}: {outcome:.1?}");
            match outcome {
                Ok((kinds, lattice)) if kinds >= CONVINCING_KINDS => return Ok(lattice),
                Ok((kinds, lattice)) if best.is_none_or(|(most, _)| kinds > most) => best = Some((kinds, lattice)),
                Ok(_) => {}
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        let Some(&decoy) = pitches.first() else { break };
        echoes.retain(|echo| !pitch::explains(decoy, echo));
    }
    best.map(|(_, lattice)| lattice).ok_or_else(|| refusal.unwrap_or_else(nothing_repeats))
}

fn nothing_repeats() -> NoBoard {
    NoBoard("nothing repeats in rows and columns".into())
}

struct Search<'a> {
    picture: &'a RgbImage,
    matching: Matching,
    levels: &'a [Level],
    bounds: [f64; 4],
}

impl Search<'_> {
    fn try_pitch(&self, pitch: Pitch, echoes: &[Echo]) -> Result<Reading, NoBoard> {
        let echoes: Vec<Echo> = echoes.iter().filter(|echo| pitch::explains(pitch, echo)).copied().collect();
        let origin = place::origin(self.levels, pitch, &echoes);
        let twins = place::twin_cells(self.levels, &origin, &echoes);
        let visible = self.visible(&origin);
        let heaps = extent::heaps(twins.iter().filter_map(|&pair| Block::round(pair)));
        let most = heaps.first().map_or(0, |(_, pairs)| pairs.len());
        // On a nearly cleared board, every pair may be a heap of its own.
        let large = heaps.iter().filter(|(_, pairs)| pairs.len() * 8 > most).flat_map(|(_, pairs)| pairs);
        let mut board = Block::round(large.flat_map(|&pair| twins[pair]))
            .filter(|_| twins.len() >= 2)
            .ok_or_else(nothing_repeats)?;
        log::trace!("{} twins in {board:?} of {origin:.1?}", twins.len());

        let mut lattice = origin;
        for _ in 0..3 {
            let searched = board.grown(1).within(&visible);
            if searched.is_empty() || searched.is_too_large() {
                return Err(nothing_repeats());
            }
            let labelling = Labelling::new(
                self.picture,
                self.matching,
                &origin.section(searched.rows.clone(), searched.cols.clone()),
            );
            let found = extent::board_within(&labelling).ok_or_else(nothing_repeats)?;
            lattice = labelling.survey.lattice.section(found.rows.clone(), found.cols.clone());
            let moved = |range: std::ops::Range<i32>, by: i32| range.start + by..range.end + by;
            board =
                Block { rows: moved(found.rows, searched.rows.start), cols: moved(found.cols, searched.cols.start) };
            let next = board.grown(1).within(&visible);
            if next.within(&searched) == next {
                break;
            }
        }
        let reading = read(self.picture, self.matching, &lattice)?;
        if reading.kinds.count() < 2 {
            return Err(NoBoard(format!(
                "one picture comes {} times, and nothing else repeats",
                reading.board.tile_count()
            )));
        }
        Ok(reading)
    }

    /// The cells that lie, or all but lie, within the bounds.
    fn visible(&self, origin: &Lattice) -> Block {
        let [left, top, right, bottom] = self.bounds;
        let (width, height) = origin.pitch();
        let cells = |from: f64, to: f64, size: u32, start: f64, pitch: f64| {
            ((from.max(0.0) - start) / pitch - 0.3).ceil() as i32
                ..((to.min(size.into()) - start) / pitch + 0.3).floor() as i32
        };
        Block {
            rows: cells(top, bottom, self.picture.height(), origin.top, height),
            cols: cells(left, right, self.picture.width(), origin.left, width),
        }
    }
}

/// The lattice round the tiles, widened to what the user told of it.
fn obey(hint: &GridHint, found: Lattice, picture: &RgbImage) -> Result<Lattice, NoBoard> {
    let (width, height) = found.pitch();
    if let Some([left, top, right, bottom]) = hint.bounds {
        // Rough bounds choose the cells; the picture says where exactly they are.
        let cells = |from: f64, to: f64, start: f64, pitch: f64| {
            ((from - start) / pitch).round() as i32..((to - start) / pitch).round() as i32
        };
        return Ok(found.section(cells(top, bottom, found.top, height), cells(left, right, found.left, width)));
    }
    let Some((rows, cols)) = hint.size else { return Ok(found) };
    // Rows that have been cleared are put where they leave the board nearest the middle of the picture.
    let widen = |wanted: usize, seen: usize, start: f64, pitch: f64, size: u32| {
        let missing = wanted.checked_sub(seen).filter(|_| (wanted as f64 - 1.0) * pitch < size.into())?;
        let centred = (f64::from(size) - wanted as f64 * pitch) / 2.0;
        let before = ((start - centred) / pitch).round().clamp(0.0, missing as f64) as i32;
        Some(-before..wanted as i32 - before)
    };
    match (
        widen(rows, found.rows, found.top, height, picture.height()),
        widen(cols, found.cols, found.left, width, picture.width()),
    ) {
        (Some(rows), Some(cols)) => Ok(found.section(rows, cols)),
        _ => {
            Err(NoBoard(format!("the tiles lie in a {}x{} grid, not in one of {rows}x{cols}", found.rows, found.cols)))
        }
    }
}
