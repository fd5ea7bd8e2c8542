//! Until a run's first match, taps may not reach the game, or land upside down. What their answers say of that, and
//! which taps are safe meanwhile.

use image::RgbImage;

use super::belief::{Purpose, Settlement, Tap};
use super::policy::{Next, Situation};
use super::view::View;
use crate::game::{Cell, Move};
use crate::vision::{Mark, Tracker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    None,
    /// A match, or a mark on a tile that was tapped.
    Given,
    /// The same where the taps would land if frames were upside down, with the tile that is now selected there.
    Opposite(Option<Cell>),
}

impl Answer {
    /// Frames `may_be_turned` until a match has shown that they are not.
    pub fn to(taps: &[Tap], settlement: &Settlement, view: &View, tracker: &Tracker, may_be_turned: bool) -> Self {
        if let Some(last) = taps.last().map(|tap| tap.cell).filter(|&last| may_be_turned && !view.at(last).is_lit()) {
            // A game that keeps its selection marks the opposite of an earlier tap.
            let opposite = taps.iter().rev().flat_map(|tap| tracker.opposite(tap.cell));
            let mut untapped = opposite.filter(|&cell| taps.iter().all(|tap| tap.cell != cell));
            let selected = untapped.find(|&cell| view.at(cell).mark == Mark::Appeared);
            let have_others_gone =
                settlement.changed.as_ref().is_some_and(|shown| shown.tile_count() < settlement.tiles.count());
            if selected.is_some() || (have_others_gone && !tracker.opposite(last).is_empty()) {
                return Self::Opposite(selected);
            }
        }
        let has_new_mark = |tap: &Tap| view.at(tap.cell).mark != Mark::Unchanged;
        if !settlement.made.is_empty() || taps.iter().any(has_new_mark) { Self::Given } else { Self::None }
    }
}

/// The next tap in a `situation` that `picture` shows.
pub fn next_tap(situation: Situation, tracker: &Tracker, picture: &RgbImage) -> Next {
    let only_on = |may_tap: &dyn Fn(Cell) -> bool| {
        let mut unclear = situation.unclear.to_vec();
        unclear.extend(situation.belief.tiles().appearance().cells().filter(|&cell| !may_tap(cell)));
        Situation { unclear: &unclear, ..situation }.next()
    };
    if situation.game.is_guessing_at_a_turn() {
        return only_on(&|cell| tracker.is_harmless_if_turned(cell, picture));
    }
    if situation.game.has_matched || !situation.belief.taps().is_empty() {
        return situation.next();
    }
    // A move had best hit the board whichever way up the frames are.
    let is_safe = |cell: Cell| tracker.is_on_board_if_turned(cell);
    if let next @ Next::Tap(Tap { purpose: Purpose::Select(_) | Purpose::Match(_), .. }) = only_on(&is_safe) {
        return next;
    }
    match situation.next() {
        // Else its safe end goes first, and the mark tells which way up they are before the other is tapped.
        Next::Tap(tap @ Tap { purpose: Purpose::Select(_), .. }) => {
            let step = tap.attempt().and_then(|attempt| situation.belief.tiles().step(&attempt.intent));
            let safe_end = step.into_iter().flat_map(Move::taps).find(|&cell| is_safe(cell));
            Next::Tap(Tap { cell: safe_end.unwrap_or(tap.cell), is_watched: true, ..tap })
        }
        next => next,
    }
}
