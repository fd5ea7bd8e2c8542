//! Whether a reading deserves to be played: in place of the belief, under its rules, or at all.

use super::explain::RETURNING_TILES;
use super::learn::Knowledge;
use super::round::{Round, Sight};
use super::tiles::{census, loose_ends};
use crate::game::{Board, EMPTY, Matching, Rules};

/// The taps that a board of which much lacks a twin gets to show that it belongs to one of the two games.
const TRIAL_TAPS: u32 = 4;

/// What the moves that failed before any match say of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspicion {
    OtherRules(Matching),
    OtherGame,
}

pub fn suspicion(round: &Round, game: &Knowledge) -> Option<Suspicion> {
    if game.has_matched || !round.belief.taps().is_empty() {
        return None;
    }
    let board = round.belief.tiles().appearance();
    let (is_on_trial, failures) = (!is_mostly_paired(&board), round.experience.failures);
    let other = if round.matching() == Matching::Link { Matching::Cross } else { Matching::Link };
    // Color Tiles is played in the gaps.
    let has_gaps = other == Matching::Link || 10 * board.tile_count() <= 9 * board.rows() * board.cols();
    let could_be_other = || has_gaps && !Rules { matching: other, ..Rules::default() }.moves(&board).is_empty();
    if is_on_trial && round.summary.taps >= TRIAL_TAPS {
        Some(Suspicion::OtherGame)
    } else if game.settings.matching.is_none()
        && failures > u32::from(!is_on_trial || other == Matching::Link)
        && could_be_other()
    {
        Some(Suspicion::OtherRules(other))
    } else {
        None
    }
}

/// Chess pieces, mines and jewels repeat too, but not in even numbers.
fn is_mostly_paired(board: &Board) -> bool {
    let paired: usize = census(board).values().filter(|&count| count % 2 == 0).sum();
    4 * paired >= 3 * board.tile_count()
}

/// Whether a fresh reading of `board` can be the one in play, as it is now.
pub fn is_same_board(round: &Round, board: &Board) -> bool {
    round.last_tap.is_none() || occupied(board) <= round.belief.tiles().count() + RETURNING_TILES
}

/// Whether a fresh reading of `board` is better to go on with than the belief. A board under a dialog or a
/// notification reads as fewer tiles, which do not add up.
pub fn outdoes(round: &Round, board: &Board) -> bool {
    let (believed, hoped) = (round.belief.tiles().appearance(), round.hoped());
    // More tiles in their places than chance gives, under a veil, wait for a dialog.
    let in_place = believed.tiles().filter(|&cell| round.view.at(cell).kind() == Some(believed[cell])).count();
    let is_behind_dialog = round.view.veiled && 4 * in_place >= believed.tile_count();
    if !is_same_board(round, board) {
        return !is_behind_dialog || believed.tile_count() <= RETURNING_TILES;
    }
    let is_whole = occupied(board) >= occupied(&hoped)
        || (loose_ends(board) == 0 && 2 * round.view.tile_count() < board.tile_count());
    let adds_up = round.matching() == Matching::Cross || loose_ends(board) <= loose_ends(&believed);
    let is_unlike =
        |other: &Board| (other.tile_count(), census(other).len()) != (board.tile_count(), census(board).len());
    let is_news = round.sight != Sight::Clear
        || !round.unclear.is_empty()
        || (is_unlike(&believed) && loose_ends(&believed) > loose_ends(board));
    is_whole && adds_up && is_news && !is_behind_dialog
}

fn occupied(board: &Board) -> usize {
    board.cells().filter(|&cell| board[cell] != EMPTY).count()
}
