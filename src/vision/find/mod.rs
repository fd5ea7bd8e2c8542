//! From a picture to the lattice of its board.
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `pyramid` | the picture | smaller copies of it |
//! | `matches` | those | patches that occur twice |
//! | `pitch` | their displacements | cell sizes, likeliest first |
//! | `place` | one cell size | one cell of the lattice |
//! | `seams` | long straight edges | one more lattice, for tiles without art |
//! | `trial` | a lattice | a board with its verdict, by way of `align` and `extent` |
//! | `widen` | a reading | its lattice with the rows and columns that hold no tile |

mod align;
mod extent;
mod matches;
mod pitch;
mod place;
mod pyramid;
mod seams;
mod trial;
mod widen;

use image::RgbImage;

use self::matches::Match;
use self::pyramid::Level;
use self::trial::Trials;
use super::block::Block;
use super::numbers::highest_first;
use super::read::Candidate;
use super::{GridHint, Lattice, NoBoard, Reading, other_games};
use crate::game::Matching;

/// Pitches tried in each round. A round sets aside the matches that its best pitch explains, so that
/// a board can be found behind a decoy that repeats more.
const TRIES: [usize; 2] = [3, 2];
/// The chance of a board from which no other pitch is tried.
const CONVINCING: f32 = 0.98;
/// The chance of a board below which its twins are no guide to a better alignment.
const HOPELESS: f32 = 0.01;

/// Finds the lattice that best explains the picture as pairs of tiles.
pub fn find(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<Lattice, NoBoard> {
    hint.lattice().map_or_else(|| search(picture, matching, hint).map(|(lattice, _)| lattice), Ok)
}

/// The lattice that [`find`] answers with, and the reading of the part of it that holds tiles.
pub(super) fn search(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<(Lattice, Reading), NoBoard> {
    let mut ranked = best_first(candidates(picture, matching, hint)).into_iter();
    let best = ranked.next().ok_or(NoBoard::NothingRepeats)?;
    let runner_up = ranked.find(|other| other.section.board != best.section.board);
    // A layout names another game better than the verdict can, whatever that is.
    let other_game = other_games::recognise(&best.section.board, &best.section.contents);
    if let Some(game) = other_game.filter(|_| matching == Matching::Link) {
        return Err(NoBoard::OtherGame { grid: best.section.lattice.size(), game });
    }
    let lattice_is_right = chance_of_lattice(&best, runner_up.as_ref());
    let mut reading = best.into_reading()?;
    reading.confidence.iter_mut().for_each(|confidence| *confidence *= lattice_is_right);
    reading.runner_up = runner_up.and_then(|other| other.into_reading().ok()).map(Box::new);
    Ok((widen::whole_board(picture, matching, hint, &reading)?, reading))
}

/// The verdict ranks them, but it sees each alone. Beside a likely board, one that explains far less of the picture
/// is made of pieces of its tiles.
fn best_first(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    const LIKELY: f32 = 0.9;
    /// How many times the area a board must explain for that.
    const LEAD: f32 = 1.4;
    let area = |own: &Candidate| own.section.board.tile_count() as f32 * own.labelling.survey.grid.cell_share;
    let largest = candidates.iter().filter(|own| own.verdict.board > LIKELY).map(area).fold(0.0, f32::max);
    candidates.retain(|own| LEAD * area(own) >= largest);
    highest_first(candidates, |own| own.verdict.merit())
}

/// The chance that the lattice of `best` is right. Of two that differ in size, one at most can be.
fn chance_of_lattice(best: &Candidate, runner_up: Option<&Candidate>) -> f32 {
    let is_rival = |other: &&Candidate| other.section.lattice.size() != best.section.lattice.size();
    let (own, rival) = (best.verdict.board, runner_up.filter(is_rival).map_or(0.0, |other| other.verdict.board));
    own * (1.0 - rival) / (1.0 - own * rival).max(f32::EPSILON)
}

/// Tries lattices, likeliest first, until one convinces.
pub(super) fn candidates(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Vec<Candidate> {
    let bounds = hint.bounds.unwrap_or([0.0, 0.0, picture.width().into(), picture.height().into()]);
    let levels = pyramid::pyramid(picture);
    let mut trials = Trials::new(picture, matching, bounds);
    let mut candidates = Vec::new();
    for (origin, guess) in proposals(&levels, bounds) {
        log::trace!("twins in {guess:?} of {origin:.1?}");
        let Some(first) = trials.centred_on_edges(&origin, &guess) else { continue };
        if candidates.is_empty() && first.verdict.objection.is_some() {
            candidates.extend(trials.out_of_step(&first).into_iter().filter(|it| it.verdict.board > CONVINCING));
        }
        match (first.verdict.board > HOPELESS).then(|| trials.centred_on_twins(&first)).flatten() {
            Some(second) if second.section.board == first.section.board => candidates.push(better_fit(first, second)),
            second => candidates.extend([first].into_iter().chain(second)),
        }
        if candidates.iter().any(|candidate| candidate.verdict.board > CONVINCING) {
            break;
        }
    }
    candidates
}

/// Of two alignments that read the same board, the one whose cells hold less of their neighbours: later frames show
/// each tile beside other ones. Beside empty cells any alignment does that, so the verdict must not speak against a move.
/// The better verdict holds for both.
fn better_fit(first: Candidate, second: Candidate) -> Candidate {
    let is_better = second.twin_gap() < first.twin_gap() && second.verdict.board >= first.verdict.board.min(CONVINCING);
    let (closer, other) = if is_better { (second, first) } else { (first, second) };
    if other.verdict.merit() > closer.verdict.merit() { Candidate { verdict: other.verdict, ..closer } } else { closer }
}

/// Lattices, each with the block in which the board may lie. Each is worked out only when it is asked for.
fn proposals(levels: &[Level], bounds: [f64; 4]) -> impl Iterator<Item = (Lattice, Block)> {
    let mut matches = matches::patch_matches(levels, bounds);
    let rounds = TRIES.into_iter().flat_map(move |tries| {
        let pitches = pitch::pitches(&matches);
        let explained = |&pitch| (pitch, matches.iter().filter(|pair| pitch::explains(pitch, pair)).copied().collect());
        let round: Vec<(_, Vec<Match>)> = pitches.iter().take(tries).map(explained).collect();
        matches.retain(|pair| pitches.first().is_some_and(|&decoy| !pitch::explains(decoy, pair)));
        round
    });
    let mut by_twins = rounds.filter_map(|(pitch, matches)| {
        let origin = place::origin(levels, pitch, &matches);
        Some((origin, extent::round_twins(&place::joined_cells(&origin, &matches))?))
    });
    let by_seams = levels.iter().take(1).filter_map(move |level| seams::lattice(level, bounds));
    by_twins.next().into_iter().chain(by_seams.map(|lattice| (lattice, Block::whole(&lattice)))).chain(by_twins)
}
