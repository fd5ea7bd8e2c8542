//! The way out when moves keep failing: of all short runs of taps, the one likeliest to make a match soon, whatever
//! is selected and however the game takes a mismatch.

use super::options::Options;
use super::selections::Selections;
use crate::bot::belief::{Attempt, Purpose};
use crate::bot::tiles::Tiles;
use crate::game::{Cell, Move};

/// Enough to let a tile go and make a move.
const TAPS_AHEAD: u32 = 3;
/// The tiles that may be selected, and the planned moves, that such a run is made of.
const SUSPECTS: usize = 3;
const MOVES: usize = 2;
// Beside a planned match by the next tap: what one is worth a tap later, what one outside the plan is, which may lead
// to a dead end, and what a mismatch costs.
const LATER: f32 = 0.85;
const UNPLANNED: f32 = 0.2;
const MISTAKE: f32 = 0.02;
/// The worth below which a run is not tried: the board may not be as believed.
const HOPELESS: f32 = 0.02;
/// The chance from which a tap is sent as the last of a move.
const MAY_MATCH: f32 = 0.2;

pub struct Recovery<'a> {
    selections: Selections<'a>,
    /// The likeliest first.
    suspects: Vec<Cell>,
    pairs: Vec<Pair>,
    cells: Vec<Cell>,
}

/// A move that may be made, with its worth.
struct Pair {
    attempt: Attempt,
    cells: Vec<Cell>,
    worth: f32,
}

impl<'a> Recovery<'a> {
    pub fn new(selections: &Selections<'a>, options: &Options, tiles: &Tiles, unclear: &[Cell]) -> Self {
        let selected = selections.selection().chances().into_iter().filter_map(|(selected, _)| selected);
        let suspects: Vec<Cell> = selected.take(SUSPECTS).collect();
        let pair = |attempt: Attempt| {
            let worth = (1.0 - attempt.doubt) * if options.open(&attempt.intent).is_some() { 1.0 } else { UNPLANNED };
            Pair { cells: tiles.step(&attempt.intent).map(Move::taps).unwrap_or_default(), attempt, worth }
        };
        let finishing = suspects.iter().filter_map(|&cell| options.any_move_with(cell));
        let pairs: Vec<Pair> = options.safe().take(MOVES).cloned().chain(finishing).map(pair).collect();
        let mut cells = Vec::new();
        for &cell in pairs.iter().flat_map(|pair| &pair.cells).chain(&suspects) {
            if !unclear.contains(&cell) && !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        Self { selections: selections.likely(), suspects, pairs, cells }
    }

    /// `None` if no run of taps is likely to match.
    pub fn next_tap(&self) -> Option<(Cell, Purpose)> {
        let (cell, worth) = self.best_tap(&self.selections, TAPS_AHEAD);
        let cell = cell.filter(|_| worth > HOPELESS)?;
        let likeliest = self.selections.tap(cell).matches.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let completed =
            likeliest.filter(|&(_, chance)| chance > MAY_MATCH).and_then(|(first, _)| self.pair(first, cell));
        let begun = self.pairs.iter().find(|pair| pair.cells.contains(&cell));
        let is_likely_selected =
            self.suspects.first() == Some(&cell) && self.selections.selection().likeliest().is_some();
        let purpose = match (completed, begun) {
            (Some(pair), _) => Purpose::Match(pair.attempt.clone()),
            (None, Some(pair)) if !is_likely_selected => Purpose::Select(pair.attempt.clone()),
            (None, _) => Purpose::Deselect,
        };
        Some((cell, purpose))
    }

    /// The first of the best run of at most so many `taps`, and the worth of that run.
    fn best_tap(&self, selections: &Selections, taps: u32) -> (Option<Cell>, f32) {
        let mut best = (None, 0.0);
        for &cell in &self.cells {
            let prospect = selections.tap(cell);
            let worth =
                |(&first, chance): (&Cell, &f32)| chance * self.pair(first, cell).map_or(0.0, |pair| pair.worth);
            let now = prospect.matches.iter().map(worth).sum::<f32>() - MISTAKE * prospect.chance_of_mistake;
            let later = if taps > 1 { self.best_tap(&prospect.unmatched, taps - 1).1 } else { 0.0 };
            if now + LATER * later > best.1 {
                best = (Some(cell), now + LATER * later);
            }
        }
        best
    }

    fn pair(&self, first: Cell, second: Cell) -> Option<&Pair> {
        self.pairs.iter().find(|pair| pair.cells.contains(&first) && pair.cells.contains(&second))
    }
}
