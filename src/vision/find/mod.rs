//! From a picture to the lattice of its board.
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `pyramid` | the picture | smaller copies of it |
//! | `matches` | those | patches that occur twice |
//! | `pitch` | their displacements | cell sizes, likeliest first |
//! | `trial` | one cell size | a reading or a refusal, by way of `place`, `extent` and `align` |
//! | `widen` | a reading | its lattice with the rows and columns that hold no tile |

mod align;
mod block;
mod extent;
mod matches;
mod pitch;
mod place;
mod pyramid;
mod trial;
mod widen;

use image::RgbImage;

use self::trial::{Trials, is_convincing};
use super::{GridHint, Lattice, NoBoard, Reading, other_games};
use crate::game::Matching;

/// Pitches tried in each round. A round sets aside the matches that its best pitch explains, so that
/// a board can be found behind a decoy that repeats more.
const TRIES: [usize; 2] = [3, 2];
/// How many times the area a later pitch must explain: halves or fours of tiles cover as much as the tiles do.
const LEAD: f64 = 1.4;

/// Finds the lattice that best explains the picture as pairs of tiles.
pub fn find(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<Lattice, NoBoard> {
    hint.lattice().map_or_else(|| search(picture, matching, hint).map(|(lattice, _)| lattice), Ok)
}

/// The lattice that [`find`] answers with, and the reading of the part of it that holds tiles.
pub(super) fn search(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<(Lattice, Reading), NoBoard> {
    let (lattice, reading) = best_lattice(picture, matching, hint)?;
    // Asked of the winner alone, or the search would go on to cut the other game's pieces in halves.
    match other_games::recognise(&reading).filter(|_| matching == Matching::Link) {
        Some(game) => Err(NoBoard::OtherGame { grid: lattice.size(), game }),
        None => Ok((lattice, reading)),
    }
}

/// Tries pitches until a reading convinces, and keeps the one whose tiles cover most.
fn best_lattice(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<(Lattice, Reading), NoBoard> {
    let bounds = hint.bounds.unwrap_or([0.0, 0.0, picture.width().into(), picture.height().into()]);
    let levels = pyramid::pyramid(picture);
    let mut matches = matches::patch_matches(&levels, bounds);
    let mut trials = Trials::new(picture, matching, &levels, bounds);
    let mut best: Option<(Lattice, Reading)> = None;
    let mut refusal = None;
    'search: for tries in TRIES {
        let pitches = pitch::pitches(&matches);
        for &pitch in pitches.iter().take(tries) {
            let widened = |reading| Ok((widen::whole_board(picture, matching, hint, &reading)?, reading));
            let outcome = trials.try_pitch(pitch, &matches).and_then(widened);
            log::debug!("cells of {pitch:.2?}: {:.1?}", outcome.as_ref().map(|(lattice, _)| lattice));
            match outcome {
                Ok((lattice, reading)) => {
                    let is_final = is_convincing(&reading);
                    if best.as_ref().is_none_or(|(_, best)| reading.paired_area() > LEAD * best.paired_area()) {
                        best = Some((lattice, reading));
                    }
                    if is_final {
                        break 'search;
                    }
                }
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        let Some(&decoy) = pitches.first() else { break };
        matches.retain(|pair| !pitch::explains(decoy, pair));
    }
    best.ok_or(refusal.unwrap_or(NoBoard::NothingRepeats))
}
