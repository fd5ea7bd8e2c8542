use std::ops::{Index, IndexMut};

pub const EMPTY: i32 = 0;
/// An obstacle, or a cell that could not be read: never tapped and never crossed.
pub const WALL: i32 = -1;

/// A position counted from the top left tile; the border has no `Cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: usize,
    pub col: usize,
}

impl Cell {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Whether they share a side or a corner.
    pub fn touches(self, other: Self) -> bool {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col)) == 1
    }
}

/// A matrix of [`EMPTY`], [`WALL`] and kinds (1 and up) inside a border of zeros.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    cols: usize,
    bordered: Vec<i32>,
}

impl Board {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 60;

    pub fn empty(rows: usize, cols: usize) -> Self {
        Self { rows, cols, bordered: vec![EMPTY; (rows + 2) * (cols + 2)] }
    }

    pub fn from_fn(rows: usize, cols: usize, mut value: impl FnMut(Cell) -> i32) -> Self {
        let mut board = Self::empty(rows, cols);
        for cell in board.cells() {
            board[cell] = value(cell);
        }
        board
    }

    /// Panics on ragged rows: input from users goes through [`super::text`].
    pub fn from_rows(rows: &[impl AsRef<[i32]>]) -> Self {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        Self::from_fn(rows.len(), cols, |cell| rows[cell.row].as_ref()[cell.col])
    }

    pub fn to_rows(&self) -> Vec<Vec<i32>> {
        (0..self.rows).map(|row| (0..self.cols).map(|col| self[Cell::new(row, col)]).collect()).collect()
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Every cell in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// The cells that hold a kind.
    pub fn tiles(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells().filter(|&cell| self[cell] > EMPTY)
    }

    pub fn tile_count(&self) -> usize {
        self.bordered.iter().filter(|&&value| value > EMPTY).count()
    }

    /// How many cells hold a tile or a wall.
    pub fn occupied(&self) -> usize {
        self.bordered.iter().filter(|&&value| value != EMPTY).count()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The cell at signed coordinates, if they lie inside the border.
    pub fn cell_at(&self, row: i32, col: i32) -> Option<Cell> {
        let cell = Cell::new(usize::try_from(row).ok()?, usize::try_from(col).ok()?);
        self.contains(cell).then_some(cell)
    }

    /// The value at signed coordinates: the border (-1, `rows`, `cols`) is empty, beyond it is `None`.
    pub fn with_border(&self, row: i32, col: i32) -> Option<i32> {
        let (row, col) = (usize::try_from(row + 1).ok()?, usize::try_from(col + 1).ok()?);
        (row < self.rows + 2 && col < self.cols + 2).then(|| self.bordered[row * (self.cols + 2) + col])
    }

    fn offset(&self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell:?} is off a {}x{} board", self.rows, self.cols);
        (cell.row + 1) * (self.cols + 2) + cell.col + 1
    }
}

impl Index<Cell> for Board {
    type Output = i32;

    fn index(&self, cell: Cell) -> &i32 {
        &self.bordered[self.offset(cell)]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut i32 {
        let offset = self.offset(cell);
        &mut self.bordered[offset]
    }
}
