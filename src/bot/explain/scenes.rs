//! Lists what the scene may have done besides the taps, and gives each candidate a cost.
//!
//! Costs are negative logarithms of chances, counted against a frame that shows just what was expected.

use super::changes::{self, Excuses};
use super::fit::Fit;
use crate::bot::tiles::Census;
use crate::bot::view::View;
use crate::game::{Board, Cell, EMPTY, Matching, WALL};
use crate::vision::{Label, Sighting};

// What each scene costs before the cells are looked at. The commoner in real games, the less.
const SLID: f32 = 0.5;
const CHANGED: f32 = 1.0;
const GONE: f32 = 1.5;
const MOVED: f32 = 1.5;
const REARRANGED: f32 = 2.0;
const PARTLY_COVERED: f32 = 2.8;
/// The same while sparks and scores are seen to fly.
const COVERED_BY_EFFECTS: f32 = 0.8;
const COVERED: f32 = 3.9;
/// Less than a tile that looks empty: a night mode hides none.
const BEHIND_DIALOG: f32 = 2.5;
/// As much as seven tiles that come back: a banner over a failed move can pass for its success, but not for more.
const REPLACED: f32 = 8.5;

/// For each tile that a cover hides, and for each that shows although most of the board is covered.
const HIDDEN: f32 = 0.5;
const SHOWING: f32 = 0.25;
/// Sparks and link lines leave this many tiles unclear without any cover.
const UNCLEAR_ANYWAY: usize = 2;
/// With a greater share of its tiles unclear, a board may still be sliding.
const UNCLEAR_AT_REST: f32 = 0.15;
/// For each tile that shows in a new place although the rest have not moved. From three on, they have.
const OUT_OF_PLACE: f32 = 0.45;
/// For each such tile that would have to be a part of a cover.
const COVER_LIKE_A_TILE: f32 = 2.0;
/// For a sign of a cover in a scene without one, and the other way round.
const AGAINST_THE_SIGNS: f32 = 5.0;
/// So many tiles do not all land one cell away by chance, nor by a slide.
const MOVED_AS_ONE: usize = 6;
/// So many tiles that a game takes at once hardly ever lie side by side.
const SMALLEST_BLOCK: usize = 6;
/// A selection, a hint and a pointer mark no more tiles at once.
const MOST_MARKS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    Unchanged,
    /// Tiles have gone or turned over where they lay: a combo, a person's move, ice that broke.
    Changed,
    /// Tiles have slid as one gravity mode has it, though that mode was not foreseen.
    Slid,
    /// Tiles have moved in any other way, as in a shuffle.
    Rearranged,
    /// A banner or a notification hides some tiles.
    PartlyCovered,
    /// Both at once, so that nobody can say what lies under the cover.
    RearrangedAndCovered,
    /// Too little shows to play on.
    Covered,
    BehindDialog,
    Gone,
    /// The whole board lies a row or a column away, as when a banner pushes it.
    Moved,
    /// Another board has taken its place.
    Replaced,
}

impl Scene {
    pub fn hides_the_board(self) -> bool {
        matches!(self, Self::Covered | Self::BehindDialog | Self::Gone | Self::Moved | Self::Replaced)
    }
}

#[derive(Debug)]
pub struct Candidate {
    pub scene: Scene,
    pub cost: f32,
    /// How the tiles lie, if the scene says.
    pub board: Option<Board>,
}

/// The cheapest account of `view`, where the taps should have left `expected`, or one of `slid` under other gravity.
pub fn likeliest(view: &View, expected: &Board, slid: &[Board], excuses: &Excuses) -> Candidate {
    let seen = Comparison::new(view, expected, excuses);
    let others = [
        seen.slid(slid),
        seen.changed(),
        seen.rearranged(),
        seen.partly_covered(),
        seen.rearranged_and_covered(),
        seen.covered(),
        seen.behind_dialog(),
        seen.gone(),
        seen.moved(),
        seen.replaced(),
    ];
    let cheaper = |best: Candidate, other: Candidate| if other.cost < best.cost { other } else { best };
    others.into_iter().flatten().fold(seen.unchanged(), cheaper)
}

/// Where a view differs from the board that was expected. Each scene is a method, which gives `None` if the view has
/// nothing of it.
struct Comparison<'a> {
    view: &'a View,
    expected: &'a Board,
    excuses: &'a Excuses,
    /// Cells that show a tile which was not expected there: plainly, or under a mark if its kind lacks one.
    out_of_place: Vec<Cell>,
    /// Expected tiles whose cells look empty, and those that cannot be made out.
    bare: Vec<Cell>,
    unclear: Vec<Cell>,
}

impl<'a> Comparison<'a> {
    fn new(view: &'a View, expected: &'a Board, excuses: &'a Excuses) -> Self {
        let Fit { mut wrong, hidden, .. } = Fit::new(view, expected, None);
        wrong.retain(|&cell| expected[cell] != WALL);
        // While tiles are out of place, a marked one may just be sliding by.
        if excuses.matching == Matching::Link && wrong.is_empty() {
            wrong = marked_twins(view, expected);
        }
        let (bare, unclear) = hidden.into_iter().partition(|&cell| view.at(cell).label == Label::Bare);
        Self { view, expected, excuses, out_of_place: wrong, bare, unclear }
    }

    fn unchanged(&self) -> Candidate {
        let misread = self.out_of_place.iter().chain(&self.bare);
        let misread: f32 = misread.map(|&cell| self.view.at(cell).cost_of(self.expected[cell])).sum();
        let cost = misread + cost_of_unclear(self.unclear.len());
        Candidate { scene: Scene::Unchanged, cost, board: Some(self.with_walls_read()) }
    }

    /// Offered only if the view leaves just one of the `boards` standing, which then names the tiles that are unclear.
    fn slid(&self, boards: &[Board]) -> Option<Candidate> {
        let fits = |board: &&Board| {
            let seen = Comparison::new(self.view, board, self.excuses);
            seen.out_of_place.is_empty() && seen.bare.is_empty()
        };
        let mut fitting = boards.iter().filter(fits);
        let board = fitting.next().filter(|&board| board != self.expected && fitting.all(|other| other == board))?;
        let unclear = Fit::new(self.view, board, None).hidden.len();
        let candidate =
            Candidate { scene: Scene::Slid, cost: SLID + HIDDEN * unclear as f32, board: Some(board.clone()) };
        (unclear as f32 <= UNCLEAR_AT_REST * board.tile_count() as f32).then_some(candidate)
    }

    fn changed(&self) -> Option<Candidate> {
        let mut board = self.with_tiles_as_shown();
        self.bare.iter().for_each(|&cell| board[cell] = EMPTY);
        // The edge of a cover leaves the tiles there hard to make out.
        let is_at_edge = |&cell: &Cell| self.view.at(cell).label == Label::Unknown && self.touches_bare(cell);
        let has_a_sign = self.view.is_disturbed() || self.unclear.iter().any(is_at_edge) || self.have_gone_as_a_block();
        let looks_covered = !self.bare.is_empty() && has_a_sign;
        let seen_empty = self.bare.iter().filter(|&&cell| self.view.at(cell).as_when_empty == Some(true));
        let seen_empty: Census = seen_empty.map(|&cell| self.expected[cell]).collect();
        let cost = CHANGED + self.cost_in_place(&board, &seen_empty) + cost_if(looks_covered, AGAINST_THE_SIGNS);
        (board != *self.expected).then_some(Candidate { scene: Scene::Changed, cost, board: Some(board) })
    }

    fn rearranged(&self) -> Option<Candidate> {
        self.out_of_place.first()?;
        let board = self.as_shown_anywhere();
        let missing = self.expected.tile_count().saturating_sub(board.tile_count());
        let unreadable = board.cells().filter(|&cell| board[cell] == WALL).count();
        let cost = REARRANGED
            + changes::cost(self.expected, &board, &Census::default(), self.excuses, self.view)
            + cost_of_unclear(missing.min(unreadable))
            + cost_if(missing > unreadable && self.view.is_dimmed(), AGAINST_THE_SIGNS);
        Some(Candidate { scene: Scene::Rearranged, cost, board: Some(board) })
    }

    fn partly_covered(&self) -> Option<Candidate> {
        self.bare.first()?;
        let board = self.with_tiles_as_shown();
        let is_an_effect = |seen: &Sighting| seen.label == Label::Unknown && !seen.is_steady;
        let cover = if self.view.sightings().iter().any(is_an_effect) { COVERED_BY_EFFECTS } else { PARTLY_COVERED };
        let hidden = if self.have_gone_as_a_block() { SMALLEST_BLOCK } else { self.bare.len() };
        let cost = cover + HIDDEN * hidden as f32 + self.cost_in_place(&board, &Census::default());
        Some(Candidate { scene: Scene::PartlyCovered, cost, board: Some(board) })
    }

    fn rearranged_and_covered(&self) -> Option<Candidate> {
        self.out_of_place.first()?;
        let missing = self.expected.tile_count().saturating_sub(self.view.tile_count());
        let cost = REARRANGED + PARTLY_COVERED + HIDDEN * missing as f32;
        (missing > 0).then_some(Candidate { scene: Scene::RearrangedAndCovered, cost, board: None })
    }

    fn covered(&self) -> Option<Candidate> {
        let invented = cost_if(!self.view.is_disturbed(), COVER_LIKE_A_TILE * self.out_of_place.len() as f32);
        let cost = COVERED + SHOWING * self.view.tile_count() as f32 + invented;
        Some(Candidate { scene: Scene::Covered, cost, board: None })
    }

    /// A dialog dims what it does not hide. A night mode dims too, but hides nothing.
    fn behind_dialog(&self) -> Option<Candidate> {
        // The last tiles may all look tinted once their neighbours' shadows have gone, but then empty cells look as ever.
        let shows_bare_ground = self.view.sightings().iter().any(|seen| seen.as_when_empty == Some(true));
        let is_all_tinted = self.view.plain_count() == 0 && self.view.tile_count() > MOST_MARKS && !shows_bare_ground;
        let cost = BEHIND_DIALOG - cost_if(self.view.is_overlaid || is_all_tinted, AGAINST_THE_SIGNS);
        (self.view.is_dimmed() || is_all_tinted).then_some(Candidate { scene: Scene::BehindDialog, cost, board: None })
    }

    fn gone(&self) -> Option<Candidate> {
        (self.view.tile_count() == 0).then_some(Candidate { scene: Scene::Gone, cost: GONE, board: None })
    }

    /// Offered only if tiles have left the lattice, or something has come onto it. Else they may just have slid.
    fn moved(&self) -> Option<Candidate> {
        let has_lost_tiles = self.view.tile_count() < self.expected.tile_count();
        // Rows of links may scroll, and are played where they show. Color Tiles never slide.
        let is_under_something =
            self.view.is_disturbed() && (has_lost_tiles || self.excuses.matching == Matching::Cross);
        let has_moved_by = |&(down, right): &(i32, i32)| {
            let came_from = |cell: Cell| self.expected.cell_at(cell.row as i32 - down, cell.col as i32 - right);
            let moved = self.board_of(|cell| came_from(cell).map_or(EMPTY, |from| self.expected[from]));
            // A tap that was under way has hit the cell beside its own.
            let misfits = Fit::new(self.view, &moved, None).wrong.len();
            let was_pushed = is_under_something || (has_lost_tiles && moved.tile_count() < self.expected.tile_count());
            let has_wrapped_round = self.out_of_place.iter().any(|&cell| came_from(cell).is_none());
            was_pushed && !has_wrapped_round && MOVED_AS_ONE * misfits < self.out_of_place.len()
        };
        let is_possible = self.out_of_place.len() >= MOVED_AS_ONE;
        let has_moved = is_possible && [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(has_moved_by);
        has_moved.then_some(Candidate { scene: Scene::Moved, cost: MOVED, board: None })
    }

    fn replaced(&self) -> Option<Candidate> {
        let has_more_tiles = self.view.plain_count() > self.expected.occupied();
        has_more_tiles.then_some(Candidate { scene: Scene::Replaced, cost: REPLACED, board: None })
    }

    /// What `board` costs in a scene where tiles keep their places.
    fn cost_in_place(&self, board: &Board, seen_empty: &Census) -> f32 {
        OUT_OF_PLACE * self.out_of_place.len() as f32
            + changes::cost(self.expected, board, seen_empty, self.excuses, self.view)
            + cost_of_unclear(self.unclear.len())
    }

    /// Whether many tiles look gone, with none left among them and more round them, as under a notification.
    fn have_gone_as_a_block(&self) -> bool {
        let span = |line: fn(&Cell) -> usize| self.bare.iter().map(line).min()..=self.bare.iter().map(line).max();
        let (rows, cols) = (span(|cell| cell.row), span(|cell| cell.col));
        let is_among_them = |cell: &Cell| rows.contains(&Some(cell.row)) && cols.contains(&Some(cell.col));
        let is_left = |cell: Cell| self.view.at(cell).kind().is_some();
        (SMALLEST_BLOCK..self.view.tile_count()).contains(&self.bare.len())
            && !self.expected.cells().filter(is_among_them).any(is_left)
    }

    fn touches_bare(&self, cell: Cell) -> bool {
        self.bare.iter().any(|bare| bare.touches(cell))
    }

    /// A cell that could not be read holds the tile that it now shows. It is empty if it looks so in plain view.
    fn with_walls_read(&self) -> Board {
        let is_in_plain_view = self.bare.is_empty() && !self.view.is_disturbed();
        self.board_of(|cell| match (self.expected[cell], self.view.at(cell).label) {
            (WALL, Label::Bare) if is_in_plain_view => EMPTY,
            (WALL, Label::Tile { kind, marked: false }) => kind,
            (look, _) => look,
        })
    }

    fn with_tiles_as_shown(&self) -> Board {
        let mut board = self.with_walls_read();
        for &cell in &self.out_of_place {
            board[cell] = self.view.at(cell).kind().unwrap_or(board[cell]);
        }
        board
    }

    /// The board if any tile may lie anywhere. The tiles that do not show plainly are sought first under marks, and
    /// then where they lay before. Other cells that cannot be made out are empty once all are found.
    fn as_shown_anywhere(&self) -> Board {
        let mut board = self.board_of(|cell| match self.view.at(cell).label {
            Label::Tile { kind, marked: false } => kind,
            Label::Bare => EMPTY,
            _ => WALL,
        });
        let mut missing = Census::of(self.expected).beyond(&Census::of(&board));
        let mut unclear: Vec<Cell> = board.cells().filter(|&cell| board[cell] == WALL).collect();
        // Wallpaper can pass for a marked tile, so cells that are known to look otherwise when empty come first.
        unclear.sort_by_key(|&cell| self.view.at(cell).as_when_empty.is_none());
        let under_a_mark = |cell: Cell| self.view.at(cell).kind();
        let as_before = |cell: Cell| self.has_stayed_round(cell).then(|| self.expected[cell]);
        for guess in [&under_a_mark as &dyn Fn(Cell) -> Option<i32>, &as_before] {
            for &cell in &unclear {
                if let Some(look) = guess(cell).filter(|&look| missing.take(look)) {
                    board[cell] = look;
                }
            }
            unclear.retain(|&cell| board[cell] == WALL);
        }
        if board.tile_count() >= self.expected.occupied() {
            unclear.into_iter().for_each(|cell| board[cell] = EMPTY);
        }
        board
    }

    /// Whether no tile beside `cell` has come or gone, so that no slide has passed through it.
    fn has_stayed_round(&self, cell: Cell) -> bool {
        let is_beside = |other: &Cell| other.row.abs_diff(cell.row) + other.col.abs_diff(cell.col) == 1;
        !self.out_of_place.iter().chain(&self.bare).any(is_beside)
    }

    fn board_of(&self, look: impl FnMut(Cell) -> i32) -> Board {
        Board::from_fn(self.expected.rows(), self.expected.cols(), look)
    }
}

/// The cells that should be empty and steadily show, under a mark, the twin that a tile lacks. Such a tile is selected,
/// and its move has passed for made.
fn marked_twins(view: &View, expected: &Board) -> Vec<Cell> {
    let mut lacking: Census = Census::of(expected).odd_looks().collect();
    let is_twin = |&cell: &Cell| {
        let seen = view.at(cell);
        expected[cell] == EMPTY && seen.is_still && seen.kind().is_some_and(|look| lacking.take(look))
    };
    expected.cells().filter(is_twin).collect()
}

/// For so many tiles that cannot be made out.
fn cost_of_unclear(tiles: usize) -> f32 {
    HIDDEN * tiles as f32 + cost_if(tiles > UNCLEAR_ANYWAY, PARTLY_COVERED)
}

fn cost_if(holds: bool, cost: f32) -> f32 {
    if holds { cost } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::Scene::*;
    use super::*;
    use crate::bot::millis;
    use crate::vision::Lighting;

    const BOARD: [i32; 10] = [1, 2, 2, 1, 3, 3, 4, 5, 4, 5];

    fn view(row: &[i32]) -> View {
        View::of(&[row], millis(1000), true)
    }

    fn account(expected: &[i32], view: &View, excuses: &Excuses) -> (Scene, Option<Vec<i32>>) {
        let Candidate { scene, board, .. } = likeliest(view, &Board::from_rows(&[expected]), &[], excuses);
        (scene, board.map(|board| board.to_rows().concat()))
    }

    fn plainly(row: &[i32]) -> (Scene, Option<Vec<i32>>) {
        account(&BOARD, &view(row), &Excuses::default())
    }

    #[test]
    fn a_shuffle_a_move_and_a_turned_tile_are_taken_as_shown() {
        for (row, scene) in [
            ([2, 1, 1, 2, 3, 3, 5, 4, 4, 5], Rearranged),
            ([1, 0, 0, 1, 3, 3, 4, 5, 4, 5], Changed),
            ([1, 2, 2, 1, 3, 6, 4, 5, 4, 5], Changed),
        ] {
            assert_eq!(plainly(&row), (scene, Some(row.to_vec())));
        }
    }

    #[test]
    fn a_tile_of_a_kind_that_clears_is_sooner_misread_than_changed() {
        let excuses = Excuses { proven: vec![3], ..Excuses::default() };
        assert_eq!(
            account(&BOARD, &view(&[1, 2, 2, 1, 3, 4, 4, 5, 4, 5]), &excuses),
            (Unchanged, Some(BOARD.to_vec()))
        );
    }

    #[test]
    fn covered_tiles_are_not_taken_for_gone() {
        for (row, scene) in [
            ([1, 9, 9, 1, 3, 3, 4, 5, 4, 5], Unchanged),
            ([9, 0, 0, 1, 3, 3, 4, 5, 4, 5], PartlyCovered),
            ([1, 2, 0, 0, 3, 3, 4, 5, 4, 5], PartlyCovered),
        ] {
            assert_eq!(plainly(&row), (scene, Some(BOARD.to_vec())));
        }
        assert_eq!(plainly(&[2, 1, 1, 0, 0, 3, 5, 4, 4, 5]), (RearrangedAndCovered, None));
    }

    #[test]
    fn a_board_is_out_of_sight_if_much_of_it_is_hidden_or_another_has_come() {
        assert_eq!(plainly(&[1, 2, 0, 9, 0, 9, 0, 5, 4, 5]), (Covered, None));
        assert_eq!(plainly(&[0; 10]), (Gone, None));
        assert_eq!(account(&[1, 0, 0, 1, 0, 0, 0, 0, 0, 0], &view(&BOARD), &Excuses::default()), (Replaced, None));
    }

    #[test]
    fn dimming_is_a_dialog_only_if_something_is_hidden() {
        let scene = |row: &[i32], is_overlaid: bool| {
            let mut view = view(row);
            (view.lighting, view.is_overlaid) = (Lighting::Changed, is_overlaid);
            account(&BOARD, &view, &Excuses::default()).0
        };
        let holed = [1, 2, 2, 0, 0, 0, 4, 5, 4, 5];
        assert_eq!(
            [scene(&BOARD, false), scene(&BOARD, true), scene(&holed, false)],
            [Unchanged, BehindDialog, BehindDialog]
        );
    }

    #[test]
    fn many_pairs_that_go_side_by_side_are_covered_and_scattered_ones_are_taken() {
        let board = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7];
        let scene = |seen: &[i32]| account(&board, &view(seen), &Excuses::default()).0;
        assert_eq!(scene(&[0, 0, 0, 0, 0, 0, 4, 4, 5, 5, 6, 6, 7, 7]), PartlyCovered);
        assert_eq!(scene(&[0, 0, 0, 0, 3, 3, 0, 0, 5, 5, 6, 6, 7, 7]), Changed);
    }

    #[test]
    fn tiles_that_all_look_tinted_lie_behind_no_dialog_while_empty_cells_look_as_ever() {
        let scene = |as_when_empty: Option<bool>| {
            let (tinted, board) = (view(&[-1, -1, -1, -1, -1, -1]), [1, 1, 1, 1, 1, 1, 0]);
            let sightings = [tinted.sightings(), &[Sighting { as_when_empty, ..Sighting::of(Label::Bare) }]].concat();
            let view =
                View::new(sightings, &Board::from_rows(&[board]), Lighting::Usual, tinted.taken, tinted.previous);
            account(&board, &view, &Excuses::default()).0
        };
        assert_eq!([Some(true), Some(false)].map(scene), [Unchanged, BehindDialog]);
    }

    #[test]
    fn where_tiles_have_moved_the_counts_tell_wallpaper_from_marked_tiles() {
        let (_, board) = account(&[1, 1, 2, 2, 3, 3, 0, 0], &view(&[-2, 9, 1, 1, 2, 2, -3, 3]), &Excuses::default());
        assert_eq!(board, Some(vec![0, 0, 1, 1, 2, 2, 3, 3]));
    }

    #[test]
    fn a_tile_under_a_spark_is_kept_where_nothing_round_it_has_moved() {
        let (scene, board) = plainly(&[2, 1, 1, 2, 3, 3, 4, 9, 9, 5]);
        assert_eq!((scene, board), (Rearranged, Some(vec![2, 1, 1, 2, 3, 3, 4, 5, 4, 5])));
    }

    #[test]
    fn a_board_that_is_pushed_off_its_lattice_has_not_lost_tiles() {
        assert_eq!(plainly(&[0, 1, 2, 2, 1, 3, 3, 4, 5, 4]), (Moved, None));
    }

    #[test]
    fn a_slide_names_the_tiles_that_cannot_be_made_out() {
        let [stayed, left] =
            [[0, 0, 1, 2, 3, 4, 1, 2, 3, 4], [1, 2, 3, 4, 1, 2, 3, 4, 0, 0]].map(|row| Board::from_rows(&[row]));
        let seen = view(&[1, 2, 9, 4, 1, 2, 3, 4, 9, 0]);
        let found = likeliest(&seen, &stayed, &[stayed.clone(), left.clone()], &Excuses::default());
        assert_eq!((found.scene, found.board), (Slid, Some(left)));
    }

    #[test]
    fn a_cell_that_could_not_be_read_holds_what_it_shows_later() {
        let (scene, board) = account(&[1, -1, -1, 1, -1], &view(&[1, 2, 2, 1, 0]), &Excuses::default());
        assert_eq!((scene, board), (Unchanged, Some(vec![1, 2, 2, 1, 0])));
    }

    #[test]
    fn a_tile_without_a_twin_that_looks_gone_was_never_there_if_its_kind_clears() {
        let board =
            |proven| account(&[1, 1, 2], &view(&[1, 1, 0]), &Excuses { proven, ..Excuses::default() }).1.unwrap();
        assert_eq!([vec![2], vec![]].map(board), [[1, 1, 0], [1, 1, 2]]);
    }

    #[test]
    fn a_marked_tile_in_an_empty_cell_is_there_only_if_its_kind_lacks_one() {
        let board = |seen: &[i32]| account(&[1, 1, 2, 0], &view(seen), &Excuses::default()).1.unwrap();
        assert_eq!([board(&[1, 1, 2, -2]), board(&[1, 1, 2, -1])], [[1, 1, 2, 2], [1, 1, 2, 0]]);
    }

    #[test]
    fn one_tile_is_gone_only_with_an_excuse() {
        let row = [1, 2, 2, 1, 0, 3, 4, 5, 4, 5];
        assert_eq!(plainly(&row).1, Some(BOARD.to_vec()));
        let beside_a_match = Excuses { fragile: [3].into_iter().collect(), ..Excuses::default() };
        for excuses in [beside_a_match, Excuses { is_play_held_up: true, ..Excuses::default() }] {
            assert_eq!(account(&BOARD, &view(&row), &excuses), (Changed, Some(row.to_vec())));
        }
    }
}
