//! Why a picture was not taken for a board.

use std::fmt;

use crate::game::Board;

/// What was seen instead of a board.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum NoBoard {
    #[error("nothing repeats in rows and columns")]
    NothingRepeats,
    #[error("only {tiles} icons repeat")]
    FewTwins { tiles: usize },
    #[error("no cell of a {grid} grid has a twin")]
    NoTwins { grid: GridSize },
    #[error("what repeats in a {grid} grid is not one tile to a cell")]
    NotOneTileToACell { grid: GridSize },
    #[error("{paired} cells of a {grid} grid have a twin, but {unclear} are covered or unlike any other")]
    MuchUnclear { grid: GridSize, paired: usize, unclear: usize },
    #[error("a {grid} grid has too few empty cells for Color Tiles")]
    FieldTooFull { grid: GridSize },
    #[error("{odd} of the {kinds} pictures in a {grid} grid come in odd numbers")]
    OddKinds { grid: GridSize, odd: usize, kinds: usize },
    #[error("the {paired} cells of a {grid} grid that have a twin lie among much that has none")]
    Clutter { grid: GridSize, paired: usize },
    #[error("the cells of a {grid} grid look alike, but for a number or a caption")]
    Captioned { grid: GridSize },
    #[error("the cells of a {grid} grid repeat in a pattern, not as a shuffled deal")]
    Pattern { grid: GridSize },
    #[error("the tiles go on outside a {grid} grid")]
    TilesOutside { grid: GridSize },
    #[error("a {grid} grid looks like {game}")]
    OtherGame { grid: GridSize, game: OtherGame },
    #[error("the tiles lie in a {found} grid, not in one of {given}")]
    OtherSize { found: GridSize, given: GridSize },
    #[error("a grid of {grid} is not between 1 and {} cells a side", Board::MAX_SIDE)]
    SizeOutOfRange { grid: GridSize },
    /// The size is the picture's.
    #[error("the grid runs off the {width}x{height} picture")]
    OffThePicture { width: u32, height: u32 },
    #[error("cells of {width:.1}x{height:.1} pixels are too small to read")]
    CellsTooSmall { width: f64, height: f64 },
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

impl fmt::Display for OtherGame {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Chess => "chess: its halves mirror each other",
            Self::Memory => "memory cards: many are face down, and the rest are pairs",
            Self::MatchThree => "a match-3 game: a few kinds that do not pair off, and never three in a line",
            Self::Minesweeper => "minesweeper: one of a few pictures outnumbers all the others",
            Self::Sudoku => "sudoku: no row or column repeats a picture",
        })
    }
}
