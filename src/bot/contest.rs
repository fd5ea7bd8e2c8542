//! Whether a fresh reading is to take the place of the belief. This is the one way back to the screen when no account
//! of a frame helps.

use std::time::Duration;

use super::learn::Role;
use super::millis;
use super::round::{LONGEST_BANNER, Round, Sight};
use super::tiles::{Census, loose_ends};
use super::view::View;
use crate::game::{Board, Cell, EMPTY, Matching, WALL};
use crate::vision::{Content, Label, Reading};

/// How many tiles may come back before the board is another one: a banner over a failed move can pass for its success.
const RETURNING_TILES: usize = 6;
/// Neither a notification nor an effect stays longer.
const LONGEST_COVER: Duration = millis(6000);

/// Why the belief is kept. The screen outranks it unless one of these holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Objection {
    /// The believed tiles show, and lie outside the reading. A row of hearts can read as a board.
    LiesElsewhere,
    /// It takes something that lies on the board for a tile.
    Cover,
    /// It may be of the tiles round a dialog.
    Dialog,
    /// Tiles that it lacks may only be hidden.
    LacksTiles,
    AddsUpWorse,
    /// It would only cost what has been learnt of the cells.
    NoNews,
}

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
    /// Whether that showed every tile as believed, but for those that a recent tap may have marked.
    is_belief_confirmed: bool,
    /// Whether a move has worked on it.
    is_belief_proven: bool,
    /// Whether the believed tiles all lie on the grid that was read.
    spans_the_belief: bool,
    /// A reader pairs what is left over, and has not seen this game's other tiles.
    takes_a_cover_for_a_tile: bool,
    /// Whether moves keep failing, or no tap has been sent for longer than a banner stays.
    has_play_stalled: bool,
    /// Whether none has been sent for longer than anything stays that passes by itself.
    has_outlasted_covers: bool,
    /// Where flowers match, tiles without a twin are no sign of a misreading.
    have_unlike_tiles_matched: bool,
    /// Whether it takes two tiles for twins that were believed unlike, and that the game has refused.
    pairs_refused_tiles: bool,
}

impl<'a> Contest<'a> {
    pub fn between(round: &'a Round, reading: &'a Reading) -> Self {
        let believed = round.looks();
        let as_read = |cell: Cell| {
            let (x, y) = round.tracker.lattice().centre(cell);
            reading.lattice.cell_at(x, y).map(|cell| reading.board[cell])
        };
        let has_outlasted_covers = round.time_without_a_tap() > LONGEST_COVER;
        let may_be_marked = |&cell: &Cell| round.belief.was_tapped_in_vain(cell) && !has_outlasted_covers;
        let spans_the_belief = believed.tiles().all(|cell| as_read(cell).is_some());
        let hoped = round.hoped().tiles().appearance();
        let brittle = hoped.tiles().filter(|&cell| round.experience.traits.role(hoped[cell]) == Role::Brittle).count();
        let tiles = round.belief.tiles();
        let are_read_as_twins = |[a, b]: [Cell; 2]| as_read(a) > Some(EMPTY) && as_read(a) == as_read(b);
        let mut refused = round.experience.traits.refusals.ever_between_unlike(tiles);
        Self {
            pairs_refused_tiles: refused.any(are_read_as_twins),
            read: &reading.board,
            believed,
            matching: round.matching(),
            loose_ends_read: loose_ends(&reading.board) - reading.cells_with(Content::Obstacle).len(),
            loose_ends_believed: round.loose_ends(),
            hoped: hoped.occupied() - brittle,
            view: &round.view,
            is_belief_confirmed: round.sight == Sight::Clear && round.unclear.iter().all(may_be_marked),
            is_belief_proven: round.is_proven(),
            spans_the_belief,
            takes_a_cover_for_a_tile: covered_cells(round).into_iter().any(|cell| as_read(cell) > Some(EMPTY)),
            has_play_stalled: round.may_be_misread() || round.time_without_a_tap() > LONGEST_BANNER,
            has_outlasted_covers,
            have_unlike_tiles_matched: !round.experience.classes.is_empty(),
        }
    }

    /// Whether the reading has too many tiles to be the board in play. Those without a twin may be bold wallpaper.
    pub fn is_another_board(&self) -> bool {
        self.read.occupied().saturating_sub(self.loose_ends_read) > self.believed.tile_count() + RETURNING_TILES
    }

    pub fn does_reading_win(&self) -> bool {
        let objection = self.objection();
        log::trace!("a fresh reading of {:?}: {objection:?}", self.read.to_rows());
        objection.is_none()
    }

    fn objection(&self) -> Option<Objection> {
        let is_a_part = self.is_belief_confirmed && self.believed.tile_count() > 0 && !self.spans_the_belief;
        let objections = if self.is_another_board() {
            // A few tiles say too little of whether they are still there.
            let is_still_there = self.is_behind_dialog() && self.believed.tile_count() > RETURNING_TILES;
            vec![(Objection::LiesElsewhere, is_a_part), (Objection::Dialog, is_still_there)]
        } else if self.finds_tiles_that_passed_for_gone() {
            vec![(Objection::LiesElsewhere, is_a_part), (Objection::Cover, self.takes_a_cover_for_a_tile)]
        } else {
            vec![
                (Objection::LiesElsewhere, is_a_part),
                (Objection::Cover, self.takes_a_cover_for_a_tile),
                (Objection::Dialog, self.may_show_a_dialog()),
                (Objection::LacksTiles, !self.is_whole()),
                (Objection::AddsUpWorse, self.adds_up_worse() && !self.has_nothing_to_wait_for()),
                (Objection::NoNews, !self.is_news()),
            ]
        };
        objections.into_iter().find_map(|(objection, holds)| holds.then_some(objection))
    }

    /// They may be hard to read now, so the reading need not add up.
    fn finds_tiles_that_passed_for_gone(&self) -> bool {
        self.has_stalled_in_plain_view() && self.read.occupied() > self.believed.occupied()
    }

    /// Color Tiles need no twins, and a belief that neither a move nor the frame bears out is no measure.
    fn adds_up_worse(&self) -> bool {
        let is_belief_groundless = !self.is_belief_proven && self.view.plain_count() == 0;
        self.matching == Matching::Link && !is_belief_groundless && self.loose_ends_read > self.loose_ends_believed
    }

    /// A belief that the screen has contradicted for so long is worse than any reading.
    fn has_nothing_to_wait_for(&self) -> bool {
        self.has_outlasted_covers && !self.is_belief_confirmed && !self.view.is_overlaid
    }

    /// A night mode dims the board too, but leaves every cell to be made out and takes no tile away.
    fn may_show_a_dialog(&self) -> bool {
        let is_hiding = self.view.is_overlaid || self.view.sightings().iter().any(|seen| seen.label == Label::Unknown);
        let has_lost_tiles = self.read.occupied() < self.believed.occupied();
        (self.is_behind_dialog() && is_hiding) || (self.view.is_dimmed() && self.view.is_overlaid && has_lost_tiles)
    }

    fn is_behind_dialog(&self) -> bool {
        self.view.is_dimmed() && self.view.shows_in_place(&self.believed)
    }

    /// A board under a notification reads as fewer tiles. One that has lost some unseen adds up, and has either
    /// moved or lain in plain view for a while.
    fn is_whole(&self) -> bool {
        let has_moved = 2 * self.view.tile_count() < self.read.tile_count();
        self.read.occupied() >= self.hoped
            || (self.loose_ends_read == 0 && (has_moved || self.has_stalled_in_plain_view()))
            || (self.has_nothing_to_wait_for() && !self.view.is_disturbed())
    }

    fn has_stalled_in_plain_view(&self) -> bool {
        self.has_play_stalled && !self.view.is_disturbed()
    }

    /// The last trace of a tile that fades away can pass for that tile under a mark, and then so does its empty cell.
    fn lacks_pairs_that_have_faded(&self) -> bool {
        let is_between = (self.view.plain_count()..self.believed.occupied()).contains(&self.read.occupied());
        self.has_stalled_in_plain_view() && self.loose_ends_read == 0 && is_between
    }

    fn is_news(&self) -> bool {
        let counts = |board: &Board| (board.tile_count(), Census::of(board).looks().len());
        let has_fewer_loose_ends = self.loose_ends_read < self.loose_ends_believed && !self.have_unlike_tiles_matched;
        let adds_up_better =
            has_fewer_loose_ends && !self.pairs_refused_tiles && counts(self.read) != counts(&self.believed);
        // A pair may have been taken for gone, and its look for that of empty cells.
        let shows_more_pairs = self.loose_ends_read == 0 && self.read.occupied() > self.believed.occupied();
        !self.is_belief_confirmed || adds_up_better || shows_more_pairs || self.lacks_pairs_that_have_faded()
    }
}

/// The cells of a board in plain view that show something unlike its tiles, and not because of a tap.
fn covered_cells(round: &Round) -> Vec<Cell> {
    if round.sight != Sight::Clear {
        return Vec::new();
    }
    let looks = round.looks();
    let is_hidden = |cell: Cell| round.unclear.contains(&cell) && !round.belief.was_tapped_in_vain(cell);
    let unread = looks.cells().filter(|&cell| looks[cell] == WALL || is_hidden(cell));
    round.tracker.foreign_among(&round.picture, unread.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::Lighting;

    const NO_WAIT: Duration = Duration::ZERO;

    fn wins(read: &[i32], seen: &[i32], lighting: Lighting) -> bool {
        objection(read, seen, lighting, NO_WAIT).is_none()
    }

    /// To a reading when the believed cells show `seen`, and no tap has been sent for as long as `wait`.
    fn objection(read: &[i32], seen: &[i32], lighting: Lighting, wait: Duration) -> Option<Objection> {
        let believed = [1, 2, 3, 1, 2, 3];
        let mut view = View::of(&[seen], millis(1000), true);
        view.lighting = lighting;
        let (read, is_belief_confirmed) = (&Board::from_rows(&[read]), seen.iter().map(|it| it.abs()).eq(believed));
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
            has_play_stalled: wait > LONGEST_BANNER,
            has_outlasted_covers: wait > LONGEST_COVER,
            have_unlike_tiles_matched: false,
            pairs_refused_tiles: false,
        }
        .objection()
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
        let objection = |read: &[i32]| objection(read, &[1, 2, 0, 1, 2, 0], Lighting::Usual, millis(3000));
        assert_eq!([objection(&[1, 2, 1, 2]), objection(&[1, 2, 1])], [None, Some(Objection::LacksTiles)]);
    }

    #[test]
    fn a_belief_that_the_screen_has_long_contradicted_gives_way_unless_a_dialog_may_be_open() {
        let objection = |lighting| objection(&[1, 2, 1], &[1, 2, 9, 1, 0, 0], lighting, millis(7000));
        assert_eq!([Lighting::Usual, Lighting::Changed].map(objection), [None, Some(Objection::Dialog)]);
    }

    #[test]
    fn a_pair_that_only_shows_under_a_mark_has_gone_if_play_stalls_and_a_reading_lacks_it() {
        let objection = |(seen, wait): (&[i32], u64)| objection(&[1, 2, 1, 2], seen, Lighting::Usual, millis(wait));
        let (faded, plain): (&[i32], &[i32]) = (&[1, 2, -3, 1, 2, -3], &[1, 2, 3, 1, 2, 3]);
        let objections = [(faded, 3000), (faded, 0), (plain, 3000)].map(objection);
        assert_eq!(objections, [None, Some(Objection::LacksTiles), Some(Objection::NoNews)]);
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
