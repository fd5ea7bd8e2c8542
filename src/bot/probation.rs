//! Whether a reading on which nothing has matched deserves to be played: at all, and under its rules.

use super::learn::Knowledge;
use super::round::Round;
use super::tiles::{Census, loose_ends};
use crate::game::{Board, Matching, Rules};

/// The taps that a board gets to show that it is one, if much of it lacks a twin.
const TAPS_IF_UNPAIRED: u32 = 4;
/// The share of a link game's tiles that are of even kinds, at the least. The rest are flowers, ice and obstacles.
const PAIRED: f32 = 0.75;
/// Color Tiles is played in the gaps, so its tiles fill no more of the cells.
const FULLEST_FIELD: f32 = 0.9;

/// What the moves that failed before any match say of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspicion {
    OtherRules(Matching),
    /// It is a shop, a menu, another game, or a board behind a dialog.
    NoBoard,
}

/// A board on which nothing has matched yet. Every board must prove itself, however many were won before it.
pub struct Probation {
    board: Board,
    matching: Matching,
    taps: u32,
    failures: u32,
    /// Whether many taps have drawn no answer.
    is_silent: bool,
    /// Whether taps are known to reach this game.
    do_taps_arrive: bool,
    /// Tapped tiles light up only in a link game.
    has_a_tile_lit_up: bool,
    /// Whether the rules are known, from the user or from a match on another board.
    are_rules_known: bool,
}

impl Probation {
    pub fn of(round: &Round, game: &Knowledge) -> Self {
        let have_rules_matched = game.has_matched && game.profile.matching == Some(round.matching());
        Self {
            board: round.looks(),
            matching: round.matching(),
            taps: round.summary.taps,
            failures: round.experience.failures,
            is_silent: round.is_silent(),
            do_taps_arrive: game.has_matched,
            has_a_tile_lit_up: round.belief.in_vain().iter().any(|tap| round.view.at(tap.cell).looks_changed),
            are_rules_known: game.settings.matching.is_some() || have_rules_matched,
        }
    }

    pub fn suspicion(&self) -> Option<Suspicion> {
        let other = if self.matching == Matching::Link { Matching::Cross } else { Matching::Link };
        // Tiles that lack their twins and take no taps lie behind a dialog.
        let is_out_of_play = self.is_silent && (self.do_taps_arrive || loose_ends(&self.board) > 0);
        if is_out_of_play || (!self.is_mostly_paired() && self.taps >= TAPS_IF_UNPAIRED) {
            return Some(Suspicion::NoBoard);
        }
        // One failure may be a lost tap. But a board without pairs has only two moves to spend.
        let is_unlike_a_link_game = !self.is_mostly_paired() && !self.has_a_tile_lit_up;
        let failures_allowed = if is_unlike_a_link_game && other == Matching::Cross { 0 } else { 1 };
        let is_suspect = !self.are_rules_known && self.failures > failures_allowed && self.could_be_played_as(other);
        is_suspect.then_some(Suspicion::OtherRules(other))
    }

    /// Chess pieces, mines and jewels repeat too, but not in even numbers.
    fn is_mostly_paired(&self) -> bool {
        let paired: usize = Census::of(&self.board).iter().map(|(_, count)| count).filter(|count| count % 2 == 0).sum();
        paired as f32 >= PAIRED * self.board.tile_count() as f32
    }

    fn could_be_played_as(&self, matching: Matching) -> bool {
        let cells = self.board.rows() * self.board.cols();
        let has_room = matching == Matching::Link || self.board.tile_count() as f32 <= FULLEST_FIELD * cells as f32;
        has_room && !Rules { matching, ..Rules::default() }.moves(&self.board).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suspicion(row: &[i32], taps: u32, failures: u32, are_rules_known: bool) -> Option<Suspicion> {
        let board = Board::from_rows(&[row]);
        let (matching, is_silent, do_taps_arrive, has_a_tile_lit_up) = (Matching::Link, false, true, false);
        Probation { board, matching, taps, failures, is_silent, do_taps_arrive, has_a_tile_lit_up, are_rules_known }
            .suspicion()
    }

    #[test]
    fn pieces_without_twins_get_four_taps_in_any_game() {
        let jewels = [1, 1, 1, 2, 2, 2];
        assert_eq!([3, 4].map(|taps| suspicion(&jewels, taps, 1, true)), [None, Some(Suspicion::NoBoard)]);
        assert_eq!(suspicion(&[1, 1, 2, 2], 9, 4, true), None);
    }

    #[test]
    fn two_failures_suggest_color_tiles_only_where_it_could_be_played() {
        let cross = Some(Suspicion::OtherRules(Matching::Cross));
        assert_eq!([1, 2].map(|failures| suspicion(&[1, 0, 1, 2, 2], 4, failures, false)), [None, cross]);
        assert_eq!([suspicion(&[1, 1, 2, 2], 4, 2, false), suspicion(&[1, 0, 1, 2, 2], 4, 2, true)], [None; 2]);
    }
}
