//! Teaches the tracker what only the bot can know: which frames show the true board, and what lies in the cells that
//! stay hard to make out.

use std::time::Duration;

use image::RgbImage;

use super::belief::Belief;
use super::millis;
use super::round::Sight;
use super::view::{FEW_CELLS, View};
use crate::game::{Board, Cell, EMPTY, WALL};
use crate::vision::{Label, Lighting, Tracker};

/// A tile that changes its look within this long of a tap on it has changed because of the tap.
const ANSWER_TIME: Duration = millis(1000);
/// One tile in so many may take on a new look at once. More is a cover.
const TILES_PER_NEW_LOOK: usize = 8;

pub struct Tutor<'a> {
    pub belief: &'a Belief,
    /// The board that it holds, and how many of its tiles lack a twin or cannot be read.
    pub looks: Board,
    pub loose_ends: usize,
    pub picture: &'a RgbImage,
    pub view: &'a View,
    pub tracker: &'a mut Tracker,
    /// Every tap on the board, with its time.
    pub tapped: &'a [(Cell, Duration)],
    pub sight: Sight,
    /// The cells that do not show as believed.
    pub unclear: &'a [Cell],
}

impl Tutor<'_> {
    /// What the latest frame showed: the board, if nothing was in the way, and the marks that taps have left.
    pub fn teach_what_is_sure(&mut self) {
        let is_in_plain_view = match self.sight {
            Sight::Clear => self.unclear.len() <= FEW_CELLS,
            Sight::Unsettled | Sight::Failing => self.unclear.is_empty() && self.view.lighting != Lighting::JustChanged,
            Sight::Covered => false,
        };
        if is_in_plain_view {
            self.tracker.confirm(&self.looks);
        }
        for cell in self.marked_tiles() {
            self.tracker.learn_mark(self.picture, cell, self.looks[cell]);
        }
    }

    pub fn teach_new_looks(&mut self) {
        self.tracker.learn_kinds(self.picture, &self.new_looks());
        self.take_back_tiles();
    }

    /// Those that have passed for gone.
    pub fn take_back_tiles(&mut self) {
        if self.is_undisturbed() {
            let tapped: Vec<Cell> = self.tapped.iter().map(|&(cell, _)| cell).collect();
            self.tracker.take_back(self.picture, &tapped, self.loose_ends);
        }
    }

    fn is_undisturbed(&self) -> bool {
        self.sight == Sight::Clear && !self.view.is_disturbed()
    }

    /// The tiles that are unclear only because they were tapped: some games mark a tile beyond recognition, and
    /// leave it so.
    fn marked_tiles(&self) -> Vec<Cell> {
        if !self.is_undisturbed() {
            return Vec::new();
        }
        let is_marked =
            |&cell: &Cell| self.has_changed_with_a_tap(cell) && !self.may_have_gone(cell) && !self.may_be_covered(cell);
        self.unclear.iter().copied().filter(is_marked).collect()
    }

    /// The cells that may show a tile never seen before, such as a turned or a thawed one.
    fn new_looks(&self) -> Vec<Cell> {
        if self.sight != Sight::Clear || self.view.is_overlaid {
            return Vec::new();
        }
        let mut cells: Vec<Cell> =
            self.looks.cells().filter(|&cell| self.looks[cell] == WALL || self.unclear.contains(&cell)).collect();
        if cells.len() > FEW_CELLS.max(self.looks.tile_count() / TILES_PER_NEW_LOOK) {
            return Vec::new();
        }
        // The mark of a selection makes no new kind.
        cells.retain(|&cell| {
            let seen = self.view.at(cell);
            seen.is_steady && seen.label != Label::Bare && self.belief.touched().all(|touched| touched != cell)
        });
        cells
    }

    fn has_changed_with_a_tap(&self, cell: Cell) -> bool {
        let (seen, since) = (self.view.at(cell), self.tracker.unchanged_since(cell));
        let is_lasting = self.looks[cell] > EMPTY && seen.is_still && seen.plain_kind().is_none();
        let is_accounted_for = self.belief.taps().iter().all(|tap| tap.cell != cell);
        let came_with_a_tap =
            self.tapped.iter().any(|&(tapped, at)| tapped == cell && at.abs_diff(since) < ANSWER_TIME);
        is_lasting && is_accounted_for && came_with_a_tap
    }

    /// Two of a kind that look empty may have been matched.
    fn may_have_gone(&self, cell: Cell) -> bool {
        let seen = self.view.at(cell);
        let is_twin_unclear = self.unclear.iter().any(|&other| other != cell && self.looks[other] == self.looks[cell]);
        seen.label == Label::Bare && (seen.as_when_empty == Some(true) || is_twin_unclear)
    }

    /// A cover reaches the tiles beside it too, tapped or not.
    fn may_be_covered(&self, cell: Cell) -> bool {
        self.unclear.iter().any(|&other| other.touches(cell) && self.tapped.iter().all(|&(tapped, _)| tapped != other))
    }
}
