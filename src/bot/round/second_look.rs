//! Corrects the tracker where the rules of the game say that it has mistaken a cell.

use image::RgbImage;

use super::watch::BANNER_WAIT;
use super::{DIALOG, Round};
use crate::bot::knowledge::Knowledge;
use crate::bot::view::census;
use crate::game::{Cell, EMPTY};
use crate::vision::Sighting;

impl Round {
    /// For a still board that has been at rest for longer than any banner lasts.
    pub(super) fn look_closer(&mut self, picture: &RgbImage, knowledge: &mut Knowledge) {
        let is_lasting = self.is_at_rest(knowledge) && self.seen.start > self.changed + BANNER_WAIT;
        if !is_lasting || !self.pending.is_empty() || !self.fit.agrees() || self.scene_change > DIALOG {
            return;
        }
        // A tile that has slid onto other wallpaper may stay hard to make out, with nothing covering it.
        let board = self.board();
        self.fit.hidden.iter().for_each(|&cell| self.tracker.vouch_for(cell, board[cell]));
        if self.in_pairs() && self.has_no_move() {
            self.find_missing_twin(picture, knowledge);
        }
    }

    /// The tile that an odd kind lacks may be plain to see once its neighbours are gone.
    fn find_missing_twin(&mut self, picture: &RgbImage, knowledge: &mut Knowledge) {
        let mut board = self.board();
        let odd: Vec<i32> =
            census(&board).into_iter().filter(|(_, count)| count % 2 == 1).map(|(kind, _)| kind).collect();
        let twin_at = |cell: Cell| match self.tracker.look_afresh(picture, cell) {
            Sighting::Tile { kind, marked: false } if odd.contains(&kind) => Some((cell, kind)),
            _ => None,
        };
        let found = board.cells().filter(|&cell| !odd.is_empty() && board[cell] <= EMPTY).find_map(twin_at);
        let Some((cell, kind)) = found else { return };
        self.tracker.correct(cell, Sighting::Tile { kind, marked: false });
        self.view = self.view_of(picture);
        board[cell] = kind;
        self.dealt.entry(kind).and_modify(|count| *count += 1);
        self.summary.tiles += 1;
        self.start_over(&board, knowledge);
    }

    /// Finds cells whose wallpaper passes for a tinted tile, and which alone deny that a pending move was made:
    /// a move that failed would leave a tile plain to see. Returns whether there were any.
    pub(super) fn dispel_ghosts(&mut self) -> bool {
        let (before, mut tiles) = (self.board(), self.tiles.clone());
        let ghosts = self.pending.iter().find_map(|attempt| {
            tiles = tiles.without(&attempt.intent.tiles, self.sliding.likeliest());
            let after = tiles.appearance();
            let emptied = before.tiles().filter(|&cell| after[cell] == EMPTY);
            let doubted: Vec<Cell> = emptied.filter(|&cell| self.view.at(&after, cell) != Sighting::Bare).collect();
            let are_guesses = !doubted.is_empty() && doubted.iter().all(|&cell| self.tracker.is_guessed(cell));
            (are_guesses && self.view.fit(&after).wrong == doubted).then_some(doubted)
        });
        ghosts.iter().flatten().for_each(|&cell| self.tracker.correct(cell, Sighting::Bare));
        ghosts.is_some()
    }
}
