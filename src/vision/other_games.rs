//! Games that also lay repeated pictures out on a grid, where their layout gives them away.

use super::reading::Content;
use super::refusal::OtherGame;
use crate::game::{Board, Cell, EMPTY};

/// Kinds. Match-3 games and minesweeper have no more; link games seldom have so few.
const FEW_KINDS: usize = 8;
/// Odd kinds, or unread cells, from which a grid is taken not to pair off. One covered tile makes one of each.
const LEAST_AMISS: usize = 2;

/// Whether a layout is that of one game.
type Sign = fn(&Layout) -> bool;

/// The game that a grid read under link rules looks like, if it is another one.
pub fn recognise(board: &Board, contents: &[Content]) -> Option<OtherGame> {
    let layout = Layout::of(board, contents);
    let games: [(Sign, _); 5] = [
        (is_mirrored, OtherGame::Chess),
        (is_memory, OtherGame::Memory),
        (is_match_three, OtherGame::MatchThree),
        (is_minesweeper, OtherGame::Minesweeper),
        (is_sudoku, OtherGame::Sudoku),
    ];
    games.into_iter().find(|(fits, _)| fits(&layout)).map(|(_, game)| game)
}

struct Layout<'a> {
    board: &'a Board,
    /// The cells of each kind, commonest kind last.
    kinds: Vec<Vec<Cell>>,
    obstacles: usize,
    unread: usize,
    pairs_off: bool,
}

impl<'a> Layout<'a> {
    fn of(board: &'a Board, contents: &[Content]) -> Self {
        let mut kinds = vec![Vec::new(); board.tiles().map(|cell| board[cell] as usize).max().unwrap_or(0)];
        board.tiles().for_each(|cell| kinds[board[cell] as usize - 1].push(cell));
        kinds.sort_by_key(Vec::len);
        let count = |content| contents.iter().filter(|&&own| own == content).count();
        let unread = count(Content::Unknown) + count(Content::Unpaired);
        let pairs_off = unread.max(kinds.iter().filter(|kind| kind.len() % 2 == 1).count()) < LEAST_AMISS;
        Self { board, kinds, obstacles: count(Content::Obstacle), unread, pairs_off }
    }
}

/// Whether most tiles have a twin in the mirrored place.
fn is_mirrored(Layout { board, kinds, .. }: &Layout) -> bool {
    /// A shuffle mirrors four pairs once in a hundred times.
    const LEAST_TILES: usize = 8;
    let has_image = |cell: &&Cell| {
        let image = Cell::new(cell.row, board.cols() - 1 - cell.col);
        image != **cell && board[image] == board[**cell]
    };
    let mirrored = |kind: &Vec<Cell>| kind.iter().filter(has_image).count();
    // Each kind has one vote, or a wall of obstacles would outvote the deal. Chance gives one vote in all.
    let votes: f32 = kinds.iter().map(|kind| mirrored(kind) as f32 / kind.len() as f32).sum();
    kinds.iter().map(mirrored).sum::<usize>() >= LEAST_TILES && 2.0 * votes > kinds.len() as f32 + 1.0
}

/// Found pairs stay face up among the backs, and at most two more cards are turned. Had tiles been
/// dealt face down, many more would lack their twins.
fn is_memory(layout: &Layout) -> bool {
    /// Fewer may be a kind with two pairs.
    const LEAST_BACKS: usize = 6;
    /// Sparser backs may be the obstacles of a link game.
    const CELLS_TO_A_BACK: usize = 3;
    const PAIR: usize = 2;
    let larger: Vec<usize> =
        layout.kinds.iter().map(Vec::len).chain([layout.obstacles]).filter(|&size| size > PAIR).collect();
    let cells = layout.board.cells().count();
    let is_full = layout.board.cells().all(|cell| layout.board[cell] != EMPTY);
    matches!(larger[..], [backs] if is_full && layout.unread <= PAIR && backs >= LEAST_BACKS.max(cells.div_ceil(CELLS_TO_A_BACK)))
}

/// A match-3 board holds no line of three, though a shuffle of so few kinds would be expected to.
fn is_match_three(Layout { board, kinds, pairs_off, .. }: &Layout) -> bool {
    let line = |cell: Cell, (down, right): (i32, i32)| {
        [0, 1, 2].map(|step| board.with_border(cell.row as i32 + step * down, cell.col as i32 + step * right))
    };
    let lines = board.tiles().flat_map(|cell| [line(cell, (0, 1)), line(cell, (1, 0))]);
    let lines: Vec<_> = lines.filter(|line| line.iter().all(|&kind| kind > Some(EMPTY))).collect();
    let chance: f32 = kinds.iter().map(|kind| (kind.len() as f32 / board.tile_count() as f32).powi(3)).sum();
    let has_three = lines.iter().any(|[a, b, c]| a == b && b == c);
    kinds.len() <= FEW_KINDS && !pairs_off && !has_three && chance * lines.len() as f32 >= 1.0
}

/// A deal has about as many of each kind. A minefield has many covered cells or ones, fewer twos, and hardly any threes.
fn is_minesweeper(Layout { board, kinds, .. }: &Layout) -> bool {
    /// Fewer tiles may be what is left of any deal.
    const LEAST_TILES: usize = 20;
    /// Many obstacles among the last pairs of a deal have no larger runner-up.
    const LAST_PAIRS: usize = 4;
    let [.., second, first] = &kinds[..] else { return false };
    let (first, second, tiles) = (first.len(), second.len(), board.tile_count());
    kinds.len() <= FEW_KINDS && tiles >= LEAST_TILES && 2 * first > tiles && first >= 2 * second && second > LAST_PAIRS
}

/// Whether twins keep out of each other's rows and columns far more than a shuffle would have them.
fn is_sudoku(Layout { board, kinds, pairs_off, .. }: &Layout) -> bool {
    /// Where ten are expected, chance gives a fifth of that three times in a thousand.
    const LEAST_EXPECTED: usize = 10;
    const SHORTFALL: usize = 5;
    let twins = || {
        kinds.iter().flat_map(|kind| (1..kind.len()).flat_map(move |at| kind[..at].iter().map(move |a| (*a, kind[at]))))
    };
    let in_line = twins().filter(|(a, b)| a.row == b.row || a.col == b.col).count();
    let expected = twins().count() * (board.rows() + board.cols() - 2) / (board.rows() * board.cols());
    !pairs_off && expected >= LEAST_EXPECTED && SHORTFALL * in_line <= expected
}
