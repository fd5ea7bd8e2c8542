//! Why a picture was not taken for a board.

use std::fmt;

use crate::game::Board;
use crate::words::{Phrase, Worded, phrase};

/// What was seen instead of a board.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum NoBoard {
    NothingRepeats,
    FewTwins {
        tiles: usize,
    },
    NoTwins {
        grid: GridSize,
    },
    NotOneTileToACell {
        grid: GridSize,
    },
    MuchUnclear {
        grid: GridSize,
        paired: usize,
        unclear: usize,
    },
    FieldTooFull {
        grid: GridSize,
    },
    OddKinds {
        grid: GridSize,
        odd: usize,
        kinds: usize,
    },
    Clutter {
        grid: GridSize,
        paired: usize,
    },
    Captioned {
        grid: GridSize,
    },
    Pattern {
        grid: GridSize,
    },
    TilesOutside {
        grid: GridSize,
    },
    OtherGame {
        grid: GridSize,
        game: OtherGame,
    },
    OtherSize {
        found: GridSize,
        given: GridSize,
    },
    SizeOutOfRange {
        grid: GridSize,
    },
    /// The size is the picture's.
    OffThePicture {
        width: u32,
        height: u32,
    },
    CellsTooSmall {
        width: f64,
        height: f64,
    },
}

impl Worded for NoBoard {
    fn phrase(&self) -> Phrase {
        match *self {
            Self::NothingRepeats => phrase!("nothing-repeats"),
            Self::FewTwins { tiles } => phrase!("few-twins", tiles = tiles),
            Self::NoTwins { grid } => phrase!("no-twins", grid = grid.to_string()),
            Self::NotOneTileToACell { grid } => phrase!("not-one-tile-to-a-cell", grid = grid.to_string()),
            Self::MuchUnclear { grid, paired, unclear } => {
                phrase!("much-unclear", grid = grid.to_string(), paired = paired, unclear = unclear)
            }
            Self::FieldTooFull { grid } => phrase!("field-too-full", grid = grid.to_string()),
            Self::OddKinds { grid, odd, kinds } => {
                phrase!("odd-kinds", grid = grid.to_string(), odd = odd, kinds = kinds)
            }
            Self::Clutter { grid, paired } => phrase!("twins-in-clutter", grid = grid.to_string(), paired = paired),
            Self::Captioned { grid } => phrase!("captioned-cells", grid = grid.to_string()),
            Self::Pattern { grid } => phrase!("cells-in-a-pattern", grid = grid.to_string()),
            Self::TilesOutside { grid } => phrase!("tiles-outside", grid = grid.to_string()),
            Self::OtherGame { grid, game } => phrase!("other-game", grid = grid.to_string(), game = game.phrase()),
            Self::OtherSize { found, given } => {
                phrase!("other-grid-size", found = found.to_string(), given = given.to_string())
            }
            Self::SizeOutOfRange { grid } => {
                phrase!("grid-size-out-of-range", grid = grid.to_string(), most = Board::MAX_SIDE)
            }
            Self::OffThePicture { width, height } => phrase!("grid-off-the-picture", width = width, height = height),
            Self::CellsTooSmall { width, height } => {
                phrase!("cells-too-small", size = format!("{width:.1}x{height:.1}"))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridSize {
    pub rows: usize,
    pub cols: usize,
}

impl fmt::Display for GridSize {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.cols)
    }
}

/// A game that also lays repeated pictures out on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherGame {
    Chess,
    Memory,
    MatchThree,
    Minesweeper,
    Sudoku,
}

impl Worded for OtherGame {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Chess => phrase!("game-chess"),
            Self::Memory => phrase!("game-memory"),
            Self::MatchThree => phrase!("game-match-three"),
            Self::Minesweeper => phrase!("game-minesweeper"),
            Self::Sudoku => phrase!("game-sudoku"),
        }
    }
}
