//! Finds the lattice: patches that occur twice give the pitch, and reading each guess tests it.

mod align;
mod extent;
mod field;
mod matches;
mod pitch;
mod place;
mod pyramid;
mod trial;

use image::RgbImage;

use self::trial::{Trials, is_convincing, nothing_repeats};
use super::{GridHint, Lattice, NoBoard, Reading, other_games};
use crate::game::Matching;

/// Pitches tried in each round. A round sets aside the matches that its best pitch explains, so that
/// a board can be found behind a decoy that repeats more.
const TRIES: [usize; 3] = [3, 2, 1];

/// Finds the lattice that best explains the picture as pairs of tiles.
pub fn find(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<Lattice, NoBoard> {
    hint.lattice().map_or_else(|| search(picture, matching, hint).map(|(lattice, _)| lattice), Ok)
}

/// The lattice that [`find`] answers with, and the reading of the part of it that holds tiles.
pub(super) fn search(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<(Lattice, Reading), NoBoard> {
    let (lattice, reading) = best_lattice(picture, matching, hint)?;
    // Asked of the winner alone, or the search would go on to cut the other game's pieces in halves.
    match other_games::recognise(&reading).filter(|_| matching == Matching::Link) {
        Some(game) => Err(NoBoard(format!("a {}x{} grid looks like {game}", lattice.rows, lattice.cols))),
        None => Ok((lattice, reading)),
    }
}

fn best_lattice(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<(Lattice, Reading), NoBoard> {
    let levels = pyramid::pyramid(picture);
    let [left, top, right, bottom] = hint.bounds.unwrap_or([0.0, 0.0, picture.width().into(), picture.height().into()]);
    let mut trials = Trials::new(picture, matching, &levels, [left, top, right, bottom]);
    let mut matches = matches::patch_matches(&levels, |[x, y]| {
        (left..right).contains(&x.into()) && (top..bottom).contains(&y.into())
    });

    let mut best: Option<(f64, (Lattice, Reading))> = None;
    let mut refusal = None;
    for tries in TRIES {
        let pitches = pitch::pitches(&matches);
        for &pitch in pitches.iter().take(tries) {
            let outcome = trials.try_pitch(pitch, &matches).and_then(|found| {
                let seen =
                    if matching == Matching::Cross { field::whole_field(picture, &found) } else { found.lattice };
                Ok((obey(hint, seen, picture)?, found))
            });
            log::debug!("cells of {pitch:.2?}: {:.1?}", outcome.as_ref().map(|(lattice, _)| lattice));
            match outcome {
                Ok((lattice, found)) => {
                    let (width, height) = lattice.pitch();
                    let area = width * height * found.board.tile_count() as f64;
                    let is_final = is_convincing(&found);
                    // Halves of tiles cover as much as the tiles do, so a later guess must explain more.
                    let kept = best.filter(|&(largest, _)| 1.4 * largest >= area).unwrap_or((area, (lattice, found)));
                    if is_final {
                        return Ok(kept.1);
                    }
                    best = Some(kept);
                }
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        let Some(&decoy) = pitches.first() else { break };
        matches.retain(|pair| !pitch::explains(decoy, pair));
    }
    best.map(|(_, found)| found).ok_or_else(|| refusal.unwrap_or_else(nothing_repeats))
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
