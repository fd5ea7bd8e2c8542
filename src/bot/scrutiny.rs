//! Whether a reading deserves to be played: at all, under its rules, or in place of the belief.

use super::learn::{Knowledge, Role};
use super::round::{Round, Sight};
use super::tiles::{Census, loose_ends};
use super::view::View;
use crate::game::{Board, Cell, EMPTY, Matching, Rules};
use crate::vision::{Content, Label, Reading};

/// The taps that a board gets to show that it is one, if much of it lacks a twin.
const TAPS_IF_UNPAIRED: u32 = 4;
/// The share of a link game's tiles that are of even kinds, at the least. The rest are flowers, ice and obstacles.
const PAIRED: f32 = 0.75;
/// Color Tiles is played in the gaps, so its tiles fill no more of the cells.
const FULLEST_FIELD: f32 = 0.9;
/// How many tiles may come back before the board is another one: a banner over a failed move can pass for its success.
const RETURNING_TILES: usize = 6;
/// The share of the tiles that show in their places by no chance.
const IN_PLACE: f32 = 0.25;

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
    /// Whether many taps have drawn no answer, and whether taps are known to reach this game.
    is_silent: bool,
    do_taps_arrive: bool,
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
        // One failure may be a lost tap. But a board without pairs has only two moves to spend, and is no link game.
        let failures_allowed = if !self.is_mostly_paired() && other == Matching::Cross { 0 } else { 1 };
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

/// A fresh reading beside the belief. This is the one way back to the screen when no account of a frame helps.
pub struct Contest<'a> {
    read: &'a Board,
    believed: Board,
    matching: Matching,
    /// In each: the tiles that lack a twin, and the cells that could not be read.
    loose_ends_read: usize,
    loose_ends_believed: usize,
    /// How many cells are occupied if the taps under way have worked, and have broken all that can break.
    hoped: usize,
    /// The same frame, as the believed board's cells show it.
    view: &'a View,
    /// Whether that showed every tile as believed, but for those that a tap may have marked.
    is_belief_confirmed: bool,
    /// Whether a move has worked on it.
    is_belief_proven: bool,
    /// Whether the believed tiles all lie on the grid that was read.
    spans_the_belief: bool,
    /// A reader pairs what is left over, and has not seen this game's other tiles.
    takes_a_cover_for_a_tile: bool,
    has_play_stalled: bool,
}

impl<'a> Contest<'a> {
    pub fn between(round: &'a Round, reading: &'a Reading) -> Self {
        let believed = round.looks();
        let as_read = |cell: Cell| {
            let (x, y) = round.tracker.lattice().centre(cell);
            reading.lattice.cell_at(x, y).map(|cell| reading.board[cell])
        };
        let was_tapped = |&cell: &Cell| round.belief.was_tapped_in_vain(cell);
        let spans_the_belief = believed.tiles().all(|cell| as_read(cell).is_some());
        let hoped = round.hoped().tiles().appearance();
        let brittle = hoped.tiles().filter(|&cell| round.experience.traits.role(hoped[cell]) == Role::Brittle).count();
        Self {
            read: &reading.board,
            believed,
            matching: round.matching(),
            loose_ends_read: loose_ends(&reading.board) - reading.cells_with(Content::Obstacle).len(),
            loose_ends_believed: round.loose_ends(),
            hoped: hoped.occupied() - brittle,
            view: &round.view,
            is_belief_confirmed: round.sight == Sight::Clear && round.unclear.iter().all(was_tapped),
            is_belief_proven: round.summary.matches > 0,
            spans_the_belief,
            takes_a_cover_for_a_tile: round.covered_cells().into_iter().any(|cell| as_read(cell) > Some(EMPTY)),
            has_play_stalled: round.has_play_stalled(),
        }
    }

    /// Whether the reading has too many tiles to be the board in play.
    pub fn is_another_board(&self) -> bool {
        self.read.occupied() > self.believed.tile_count() + RETURNING_TILES
    }

    pub fn does_reading_win(&self) -> bool {
        // A row of hearts can read as a board, and as a larger one than what is left of the real.
        if self.is_belief_confirmed && self.believed.tile_count() > 0 && !self.spans_the_belief {
            return false;
        }
        if self.is_another_board() {
            // A few tiles say too little of whether they are still there.
            return !self.is_behind_dialog() || self.believed.tile_count() <= RETURNING_TILES;
        }
        if self.takes_a_cover_for_a_tile {
            return false;
        }
        // Tiles may have passed for gone, even if they are hard to read now.
        if self.has_stalled_in_plain_view() && self.read.occupied() > self.believed.occupied() {
            return true;
        }
        let adds_up_as_well = self.matching == Matching::Cross || self.loose_ends_read <= self.loose_ends_believed;
        let is_belief_groundless = !self.is_belief_proven && self.view.plain_count() == 0;
        self.is_whole() && (adds_up_as_well || is_belief_groundless) && self.is_news() && !self.may_show_a_dialog()
    }

    /// A night mode dims the board too, but leaves every cell to be made out.
    fn may_show_a_dialog(&self) -> bool {
        let is_hiding = self.view.is_overlaid || self.view.sightings().iter().any(|seen| seen.label == Label::Unknown);
        self.is_behind_dialog() && is_hiding
    }

    fn is_behind_dialog(&self) -> bool {
        let in_place = self.believed.tiles().filter(|&cell| self.view.at(cell).kind() == Some(self.believed[cell]));
        self.view.is_dimmed() && in_place.count() as f32 >= IN_PLACE * self.believed.tile_count() as f32
    }

    /// A board under a notification reads as fewer tiles. One that has lost some unseen adds up, and has either
    /// moved or lain in plain view for a while.
    fn is_whole(&self) -> bool {
        let has_moved = 2 * self.view.tile_count() < self.read.tile_count();
        self.read.occupied() >= self.hoped
            || (self.loose_ends_read == 0 && (has_moved || self.has_stalled_in_plain_view()))
    }

    fn has_stalled_in_plain_view(&self) -> bool {
        self.has_play_stalled && !self.view.is_disturbed()
    }

    fn is_news(&self) -> bool {
        let counts = |board: &Board| (board.tile_count(), Census::of(board).looks().len());
        let is_better = counts(self.read) != counts(&self.believed) && self.loose_ends_read < self.loose_ends_believed;
        // A pair may have been taken for gone, and its look for that of empty cells.
        let shows_more_pairs = self.loose_ends_read == 0 && self.read.occupied() > self.believed.occupied();
        !self.is_belief_confirmed || is_better || shows_more_pairs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::millis;
    use crate::vision::Lighting;

    fn suspicion(row: &[i32], taps: u32, failures: u32, are_rules_known: bool) -> Option<Suspicion> {
        let board = Board::from_rows(&[row]);
        let (matching, is_silent, do_taps_arrive) = (Matching::Link, false, true);
        Probation { board, matching, taps, failures, is_silent, do_taps_arrive, are_rules_known }.suspicion()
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

    fn wins(read: &[i32], seen: &[i32], lighting: Lighting) -> bool {
        wins_when(read, seen, lighting, false)
    }

    fn wins_when(read: &[i32], seen: &[i32], lighting: Lighting, has_play_stalled: bool) -> bool {
        let believed = [1, 2, 3, 1, 2, 3];
        let mut view = View::of(&[seen], millis(1000), true);
        view.lighting = lighting;
        let (read, is_belief_confirmed) = (&Board::from_rows(&[read]), seen == believed);
        Contest {
            read,
            believed: Board::from_rows(&[believed]),
            matching: Matching::Link,
            loose_ends_read: loose_ends(read),
            loose_ends_believed: 0,
            hoped: 6,
            view: &view,
            is_belief_confirmed,
            is_belief_proven: true,
            spans_the_belief: true,
            takes_a_cover_for_a_tile: false,
            has_play_stalled,
        }
        .does_reading_win()
    }

    #[test]
    fn a_board_that_has_moved_is_read_afresh_and_one_that_shows_as_believed_is_not() {
        assert!(wins(&[1, 2, 1, 2], &[9; 6], Lighting::Usual));
        assert!(!wins(&[1, 2, 3, 1, 2, 3], &[1, 2, 3, 1, 2, 3], Lighting::Usual));
    }

    #[test]
    fn a_pair_that_the_belief_lacks_is_read_afresh_and_a_lone_tile_is_not() {
        let believed = [1, 2, 3, 1, 2, 3];
        assert!(wins(&[1, 2, 3, 1, 2, 3, 4, 4], &believed, Lighting::Usual));
        assert!(!wins(&[1, 2, 3, 1, 2, 3, 4], &believed, Lighting::Usual));
    }

    #[test]
    fn fewer_tiles_that_add_up_are_read_afresh_once_any_banner_has_passed() {
        let wins = |read: &[i32]| wins_when(read, &[1, 2, 0, 1, 2, 0], Lighting::Usual, true);
        assert_eq!([wins(&[1, 2, 1, 2]), wins(&[1, 2, 1])], [true, false]);
    }

    #[test]
    fn a_board_that_changed_as_a_night_mode_began_is_read_afresh() {
        assert!(wins(&[1, 2, 3, 2, 1, 3], &[1, 2, 3, 2, 1, 3], Lighting::Changed));
    }

    #[test]
    fn a_board_under_a_notification_or_a_dialog_is_kept() {
        assert!(!wins(&[1, 2, 1, 2], &[1, 2, 0, 1, 2, 0], Lighting::Usual));
        assert!(!wins(&[1, 2, 3, 1, 2, 3], &[1, 2, 9, 1, 2, 3], Lighting::Changed));
    }
}
