//! Special tiles. A board holds them as numbers beyond the plain kinds, so that they slide like any tile.

use fastrand::Rng;

use crate::game::{Board, Cell, EMPTY, WALL};

/// A tile's number is its kind plus a state. States are multiples of this, below `FLOWER`.
const STEP: i32 = 1000;
const FACE_DOWN: i32 = STEP;
const ICED: i32 = 2 * STEP;
const BADGED: i32 = 3 * STEP;
/// And this times a number for each look within a class.
const FLOWER: i32 = 10_000;
/// Obstacles: one that slides, one that a match beside it breaks, and one that cannot be seen.
const CRATE: i32 = 4 * STEP;
const ICE_BLOCK: i32 = -2;
const UNSEEN: i32 = -3;
/// Art that no deal uses.
const SPARE_ART: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    /// Each tile of the first two kinds has a look of its own.
    Flowers,
    /// So many tiles lie face down until a match beside them.
    FaceDown(usize),
    /// The first link only thaws them.
    Iced(usize),
    Badged(usize),
    /// What the board's obstacles become.
    Crates,
    IceBlocks,
    Unseen,
}

impl Special {
    pub fn added_to(self, board: &Board, seed: u64) -> Board {
        let mut board = board.clone();
        let mut tiles: Vec<Cell> = board.tiles().collect();
        Rng::with_seed(seed).shuffle(&mut tiles);
        let walls: Vec<Cell> = board.cells().filter(|&cell| board[cell] == WALL).collect();
        match self {
            Self::Flowers => {
                tiles.retain(|&cell| board[cell] <= 2);
                tiles.into_iter().zip(1..).for_each(|(cell, look)| board[cell] += FLOWER * look);
            }
            Self::FaceDown(count) => tiles[..count].iter().for_each(|&cell| board[cell] += FACE_DOWN),
            Self::Iced(count) => tiles[..count].iter().for_each(|&cell| board[cell] += ICED),
            Self::Badged(count) => tiles[..count].iter().for_each(|&cell| board[cell] += BADGED),
            Self::Crates => walls.into_iter().for_each(|cell| board[cell] = CRATE),
            Self::IceBlocks => walls.into_iter().for_each(|cell| board[cell] = ICE_BLOCK),
            Self::Unseen => walls.into_iter().for_each(|cell| board[cell] = UNSEEN),
        }
        board
    }
}

fn state(value: i32) -> i32 {
    value / STEP * STEP
}

fn mapped(board: &Board, map: impl Fn(i32) -> i32) -> Board {
    Board::from_fn(board.rows(), board.cols(), |cell| map(board[cell]))
}

/// The board that the rules apply to.
pub fn played(board: &Board) -> Board {
    mapped(board, |value| if value < EMPTY || matches!(state(value), FACE_DOWN | CRATE) { WALL } else { value % STEP })
}

/// The art in each cell. Ice and badges are drawn over it.
pub fn drawn(board: &Board) -> Board {
    mapped(board, |value| match (value, state(value)) {
        (UNSEEN, _) => EMPTY,
        (ICE_BLOCK, _) => SPARE_ART,
        (CRATE, _) => SPARE_ART + 1,
        (_, FACE_DOWN) => SPARE_ART + 2,
        (FLOWER.., _) => SPARE_ART + 2 + value / FLOWER,
        _ => value % STEP,
    })
}

pub fn is_iced(value: i32) -> bool {
    state(value) == ICED
}

pub fn is_badged(value: i32) -> bool {
    state(value) == BADGED
}

pub fn is_cleared(board: &Board) -> bool {
    board.tiles().all(|cell| board[cell] == CRATE)
}

#[derive(PartialEq, Eq)]
pub enum Taken {
    Thawed,
    Removed,
}

/// Thaws the tiles in `cells` if any is iced. Else removes them, and acts on their neighbours.
pub fn take(board: &mut Board, cells: &[Cell]) -> Taken {
    if cells.iter().any(|&cell| is_iced(board[cell])) {
        cells.iter().for_each(|&cell| board[cell] -= ICED * i32::from(is_iced(board[cell])));
        return Taken::Thawed;
    }
    for cell in board.cells() {
        let is_beside = cells.iter().any(|gone| gone.row.abs_diff(cell.row) + gone.col.abs_diff(cell.col) == 1);
        board[cell] = match board[cell] {
            _ if cells.contains(&cell) => EMPTY,
            ICE_BLOCK if is_beside => EMPTY,
            value if is_beside && state(value) == FACE_DOWN => value - FACE_DOWN,
            value => value,
        };
    }
    Taken::Removed
}
