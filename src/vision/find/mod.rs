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
use super::read::{ENOUGH_KINDS, Labelling};
use super::{GridHint, Lattice, NoBoard, Reading, read};
use crate::game::Matching;

/// Pitches tried in each round. A round sets aside the echoes that its best pitch explains, so that
/// a board can be found behind a decoy that repeats more.
const TRIES: [usize; 3] = [3, 2, 1];
/// Cells read before the search gives up; the lattice that passes the mark is still read to its end.
const CELL_BUDGET: usize = 1500;
/// With few kinds, cells smaller than this share of the picture's shorter side are taken for letters.
const SMALL_PRINT: f64 = 1.0 / 18.0;

/// Finds the lattice that best explains the picture as pairs of tiles.
pub fn find(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<Lattice, NoBoard> {
    if let (Some((rows, cols)), Some([left, top, right, bottom])) = (hint.size, hint.bounds) {
        return Ok(Lattice { left, top, right, bottom, rows, cols });
    }
    let levels = pyramid::pyramid(picture);
    let [left, top, right, bottom] = hint.bounds.unwrap_or([0.0, 0.0, picture.width().into(), picture.height().into()]);
    let mut search =
        Search { picture, matching, levels: &levels, bounds: [left, top, right, bottom], cells_left: CELL_BUDGET };
    let mut echoes =
        echoes::echoes(&levels, |[x, y]| (left..right).contains(&x.into()) && (top..bottom).contains(&y.into()));

    let mut best: Option<(f64, Lattice)> = None;
    let mut refusal = None;
    for tries in TRIES {
        let pitches = pitch::pitches(&echoes);
        for &pitch in pitches.iter().take(tries) {
            let outcome =
                search.try_pitch(pitch, &echoes).and_then(|found| Ok((obey(hint, found.lattice, picture)?, found)));
            log::debug!("cells of {pitch:.2?}: {:.1?}", outcome.as_ref().map(|(lattice, _)| lattice));
            match outcome {
                Ok((lattice, found)) => {
                    let (width, height) = lattice.pitch();
                    let area = width * height * found.board.tile_count() as f64;
                    // Halves of tiles cover as much as the tiles do, so a later guess must explain more.
                    let kept = best.filter(|&(largest, _)| 1.4 * largest >= area).unwrap_or((area, lattice));
                    if is_convincing(&found) {
                        return Ok(kept.1);
                    }
                    best = Some(kept);
                }
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        let Some(&decoy) = pitches.first() else { break };
        echoes.retain(|echo| !pitch::explains(decoy, echo));
    }
    best.map(|(_, lattice)| lattice).ok_or_else(|| refusal.unwrap_or_else(nothing_repeats))
}

/// Whether so much is explained that no other lattice needs to be tried.
fn is_convincing(reading: &Reading) -> bool {
    let (kinds, tiles) = (reading.kinds.count(), reading.board.tile_count());
    let is_dense = 4 * tiles >= reading.lattice.rows * reading.lattice.cols;
    let is_a_line = reading.lattice.rows.min(reading.lattice.cols) < 3;
    kinds >= 3 * ENOUGH_KINDS || (is_dense && !is_a_line && (kinds >= ENOUGH_KINDS || tiles >= 24))
}

/// If the tiles stand only in every second or third row and column, these may be the cells.
fn coarser_pitch(reading: &Reading) -> Option<Pitch> {
    let first = reading.board.tiles().next()?;
    let fits = |&(down, across): &(usize, usize)| {
        reading.board.tiles().all(|cell| cell.row % down == first.row % down && cell.col % across == first.col % across)
    };
    let (width, height) = reading.lattice.pitch();
    let steps = (1..=6).flat_map(|down| (1..=6).map(move |across| (down, across))).skip(1).filter(fits);
    let pitches = steps.map(|(down, across)| [(width * across as f64) as f32, (height * down as f64) as f32]);
    pitches
        .filter(|[width, height]| (0.85..1.45).contains(&(height / width)))
        .min_by(|a, b| (a[0] * a[1]).total_cmp(&(b[0] * b[1])))
}

fn nothing_repeats() -> NoBoard {
    NoBoard("nothing repeats in rows and columns".into())
}

struct Search<'a> {
    picture: &'a RgbImage,
    matching: Matching,
    levels: &'a [Level],
    bounds: [f64; 4],
    cells_left: usize,
}

impl Search<'_> {
    fn try_pitch(&mut self, pitch: Pitch, echoes: &[Echo]) -> Result<Reading, NoBoard> {
        let mut reading = self.read_at(pitch, echoes)?;
        while let Some(coarser) = coarser_pitch(&reading) {
            reading = self.read_at(coarser, echoes)?;
        }
        if reading.kinds.count() < 2 {
            return Err(NoBoard(format!(
                "one picture comes {} times, and nothing else repeats",
                reading.board.tile_count()
            )));
        }
        let ((width, height), side) = (reading.lattice.pitch(), self.picture.width().min(self.picture.height()));
        if !is_convincing(&reading) && (width * height).sqrt() < SMALL_PRINT * f64::from(side) {
            return Err(NoBoard("only a few small things repeat".into()));
        }
        // A search tries many lattices, so a small board has to be flawless.
        let (kinds, tiles) = (reading.kinds.count(), reading.board.tile_count());
        if kinds < 8 && tiles < 30 && !reading.doubtful().is_empty() {
            return Err(NoBoard(format!(
                "only {tiles} cells have a twin, and {} more are in doubt",
                reading.doubtful().len()
            )));
        }
        Ok(reading)
    }

    fn read_at(&mut self, pitch: Pitch, echoes: &[Echo]) -> Result<Reading, NoBoard> {
        let echoes: Vec<Echo> = echoes.iter().filter(|echo| pitch::explains(pitch, echo)).copied().collect();
        let origin = place::origin(self.levels, pitch, &echoes);
        let twins = place::twin_cells(self.levels, &origin, &echoes);
        let visible = self.visible(&origin);
        let heaps = extent::heaps(twins.iter().filter_map(|&pair| Block::round(pair)));
        let most = heaps.first().map_or(0, |(_, pairs)| pairs.len());
        // On a nearly cleared board, every pair may be a heap of its own.
        let large = heaps.iter().filter(|(_, pairs)| most < 24 || pairs.len() * 8 > most).flat_map(|(_, pairs)| pairs);
        let mut board = Block::round(large.flat_map(|&pair| twins[pair]))
            .filter(|_| twins.len() >= 2)
            .ok_or_else(nothing_repeats)?;
        log::trace!("{} twins in {board:?} of {origin:.1?}", twins.len());

        let mut lattice = origin;
        for round in 0..3 {
            let searched = board.grown(1).within(&visible);
            if searched.is_empty() || searched.is_too_large() || (round == 0 && self.cells_left == 0) {
                return Err(nothing_repeats());
            }
            self.cells_left = self.cells_left.saturating_sub(2 * searched.rows.len() * searched.cols.len());
            let labelling = Labelling::new(
                self.picture,
                self.matching,
                &origin.section(searched.rows.clone(), searched.cols.clone()),
            );
            let found = extent::board_within(&labelling).ok_or_else(nothing_repeats)?;
            let is_hopeless = labelling.share_of_whole_kinds() < 0.4;
            lattice = place::on_seams(&labelling).section(found.rows.clone(), found.cols.clone());
            let moved = |range: std::ops::Range<i32>, by: i32| range.start + by..range.end + by;
            board =
                Block { rows: moved(found.rows, searched.rows.start), cols: moved(found.cols, searched.cols.start) };
            let next = board.grown(1).within(&visible);
            if is_hopeless || next.within(&searched) == next {
                break;
            }
        }
        read(self.picture, self.matching, &lattice)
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
