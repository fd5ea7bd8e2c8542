//! Whether a fresh reading is to take the place of the belief. This is the one way back to the screen when no account
//! of a frame helps.

use super::learn::Role;
use super::round::{Round, Sight};
use super::tiles::{Census, loose_ends};
use super::view::View;
use crate::game::{Board, Cell, EMPTY, Matching};
use crate::vision::{Content, Label, Reading};

/// How many tiles may come back before the board is another one: a banner over a failed move can pass for its success.
const RETURNING_TILES: usize = 6;
/// The share of the tiles that show in their places by no chance.
const IN_PLACE: f32 = 0.25;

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
    /// Where flowers match, tiles without a twin are no sign of a misreading.
    have_unlike_tiles_matched: bool,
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
            have_unlike_tiles_matched: !round.experience.classes.is_empty(),
        }
    }

    /// Whether the reading has too many tiles to be the board in play. Those without a twin may be bold wallpaper.
    pub fn is_another_board(&self) -> bool {
        self.read.occupied().saturating_sub(self.loose_ends_read) > self.believed.tile_count() + RETURNING_TILES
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
        !self.is_belief_confirmed || (is_better && !self.have_unlike_tiles_matched) || shows_more_pairs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::millis;
    use crate::vision::Lighting;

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
            have_unlike_tiles_matched: false,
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
    fn many_more_tiles_are_another_board_only_if_they_have_twins() {
        let wins = |more: [i32; 8]| wins(&[&[1, 2, 3, 1, 2, 3], &more[..]].concat(), &[9; 6], Lighting::Usual);
        assert_eq!([[4, 4, 5, 5, 6, 6, 7, 7], [4, 5, 6, 7, 8, 9, 10, 11]].map(wins), [true, false]);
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
