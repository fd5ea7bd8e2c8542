//! Which cells are blocked, as one word a row and one a column, and the lines of sight that follow.

use crate::game::{Board, Cell};

const _: () = assert!(Board::MAX_SIDE + 4 <= u64::BITS as usize, "a line, its border and its fence fill one word");

/// A cell counted from the fence, a ring of walls around the border that ends every line of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub row: u8,
    pub col: u8,
}

impl Spot {
    /// The lines on each side of the board: the fence and the border.
    pub const MARGIN: usize = 2;
    /// Where removed tiles are: a corner of the fence.
    pub const GONE: Self = Self { row: 0, col: 0 };

    pub fn new(row: usize, col: usize) -> Self {
        Self { row: row as u8, col: col as u8 }
    }

    pub fn of(cell: Cell) -> Self {
        Self::new(cell.row + Self::MARGIN, cell.col + Self::MARGIN)
    }

    pub fn cell(self) -> Cell {
        Cell::new(usize::from(self.row) - Self::MARGIN, usize::from(self.col) - Self::MARGIN)
    }
}

/// The straight runs of open cells through a spot, the spot itself included.
#[derive(Clone, Copy)]
pub struct Reach {
    pub spot: Spot,
    /// One bit for each row that is in reach along the spot's column.
    pub rows: u64,
    /// One bit for each column that is in reach along the spot's row.
    pub cols: u64,
}

#[derive(Clone, Copy)]
pub struct Space {
    rows: Lines,
    cols: Lines,
}

impl Space {
    /// An empty board. Without `open_border` the border is as solid as the fence.
    pub fn new(rows: usize, cols: usize, open_border: bool) -> Self {
        let solid = Spot::MARGIN - usize::from(open_border);
        let inside = |size: usize| solid..size + 2 * Spot::MARGIN - solid;
        let lines = |count: usize, length: usize| {
            let mut lines = [u64::MAX; 64];
            lines[inside(count)].fill(!inside(length).fold(0, |open, index| open | 1 << index));
            Lines(lines)
        };
        Self { rows: lines(rows, cols), cols: lines(cols, rows) }
    }

    /// Blocks an open spot, or opens a blocked one.
    pub fn toggle(&mut self, spot: Spot) {
        self.rows.toggle(spot.row, spot.col);
        self.cols.toggle(spot.col, spot.row);
    }

    pub fn is_open(&self, spot: Spot) -> bool {
        self.rows.get(spot.row) >> spot.col & 1 == 0
    }

    /// Whether an open spot comes before a blocked one in `lane`, a straight run of neighbours.
    pub fn has_gap(&self, lane: &[Spot]) -> bool {
        let [first, .., last] = lane else { return false };
        if first.row == last.row {
            self.rows.has_gap(first.row, first.col, last.col)
        } else {
            self.cols.has_gap(first.col, first.row, last.row)
        }
    }

    pub fn reach(&self, spot: Spot) -> Reach {
        Reach { spot, rows: self.cols.run(spot.col, spot.row), cols: self.rows.run(spot.row, spot.col) }
    }

    /// The first blocked spot in each direction.
    pub fn nearest(&self, spot: Spot) -> [Spot; 4] {
        let Spot { row, col } = spot;
        let ((left, right), (up, down)) = (self.rows.ends(row, col), self.cols.ends(col, row));
        [Spot { row, col: left }, Spot { row, col: right }, Spot { row: up, col }, Spot { row: down, col }]
    }

    /// Whether a path of at most two corners joins two spots: its middle leg lies on a line that both reach.
    #[inline]
    pub fn joins(&self, a: &Reach, b: &Reach) -> bool {
        self.rows.any_open(a.rows & b.rows, a.spot.col, b.spot.col)
            || self.cols.any_open(a.cols & b.cols, a.spot.row, b.spot.row)
    }
}

/// All rows or all columns; a set bit is a blocked cell.
#[derive(Clone, Copy)]
struct Lines([u64; 64]);

impl Lines {
    fn get(&self, line: u8) -> u64 {
        self.0[usize::from(line) % 64]
    }

    fn toggle(&mut self, line: u8, at: u8) {
        self.0[usize::from(line) % 64] ^= 1 << at;
    }

    /// The nearest blocked cells before and after `at`.
    fn ends(&self, line: u8, at: u8) -> (u8, u8) {
        let blocked = self.get(line);
        let before = (blocked & ((1 << at) - 1) | 1).ilog2();
        let after = (blocked & (!1 << at)).trailing_zeros();
        (before as u8, after as u8)
    }

    /// The cells strictly between those ends.
    fn run(&self, line: u8, at: u8) -> u64 {
        let (blocked, own) = (self.get(line), 1_u64 << (at % 64));
        let (before, after) = (blocked & (own - 1) | 1, blocked & (own << 1).wrapping_neg());
        (after & after.wrapping_neg()).wrapping_sub(2 << before.ilog2())
    }

    fn has_gap(&self, line: u8, first: u8, last: u8) -> bool {
        let blocked = self.get(line);
        let blocked_behind = if first < last { blocked >> 1 } else { blocked << 1 };
        !blocked & blocked_behind & (between(first, last) | 1 << first) != 0
    }

    /// Whether any of `lines` is open strictly between `from` and `to`.
    #[inline]
    fn any_open(&self, lines: u64, from: u8, to: u8) -> bool {
        bits(lines).any(|line| self.get(line) & between(from, to) == 0)
    }
}

fn between(a: u8, b: u8) -> u64 {
    ((1 << a.max(b)) - 1) & (!1 << a.min(b))
}

fn bits(mut word: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as u8)?;
        word &= word - 1;
        Some(lowest)
    })
}
