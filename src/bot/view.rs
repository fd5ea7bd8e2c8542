//! Holds what a frame shows against a board that it might show.

use std::collections::BTreeMap;

use crate::game::{Board, Cell, EMPTY, WALL};
use crate::vision::{Lattice, Reading, Sighting};

/// One sighting for each cell, in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View(pub Vec<Sighting>);

#[derive(Clone, Debug, Default)]
pub struct Fit {
    /// Cells that show something else than expected.
    pub wrong: Vec<Cell>,
    /// Expected tiles that cannot be made out.
    pub hidden: Vec<Cell>,
    /// Expected tiles under a tint or a frame.
    pub marked: Vec<Cell>,
    /// How many expected tiles show as they should.
    pub plain: usize,
}

impl Fit {
    pub fn agrees(&self) -> bool {
        self.wrong.is_empty()
    }

    /// Whether a dialog lies over the board, or with `marks_count` a veil. `busy` tiles may look odd
    /// because they were tapped.
    pub fn obscured(&self, busy: usize, marks_count: bool) -> bool {
        let (odd, clear) = match marks_count {
            true => (self.hidden.len() + self.marked.len(), self.plain),
            false => (self.hidden.len(), self.plain + self.marked.len()),
        };
        odd > busy && (clear == 0 || odd - busy > 2.max(clear / 3))
    }
}

impl View {
    pub fn at(&self, board: &Board, cell: Cell) -> Sighting {
        self.0[cell.row * board.cols() + cell.col]
    }

    pub fn fit(&self, expected: &Board) -> Fit {
        let mut fit = Fit::default();
        for (cell, &sighting) in expected.cells().zip(&self.0) {
            match (expected[cell], sighting) {
                (EMPTY, Sighting::Bare) | (..=EMPTY, Sighting::Unknown) => {}
                (_, Sighting::Unknown) => fit.hidden.push(cell),
                (look, Sighting::Tile { kind, marked: true }) if look == kind => fit.marked.push(cell),
                (look, Sighting::Tile { kind, .. }) if look == kind => fit.plain += 1,
                // A tint can make a tile pass for another kind.
                (1.., Sighting::Tile { marked: true, .. }) => fit.hidden.push(cell),
                _ => fit.wrong.push(cell),
            }
        }
        // No move takes a single tile, so one that alone looks wrong is selected or covered.
        if let [cell] = fit.wrong[..]
            && expected[cell] > EMPTY
        {
            fit.hidden.append(&mut fit.wrong);
        }
        fit
    }

    /// Whether no more has changed than marks, and what can be made out.
    pub fn only_flickers_from(&self, earlier: &Self) -> bool {
        let content = |sighting: &Sighting| match *sighting {
            Sighting::Tile { kind, .. } => Some(kind),
            Sighting::Bare => Some(EMPTY),
            Sighting::Unknown => None,
        };
        let both = self.0.iter().zip(&earlier.0).filter_map(|(now, then)| content(now).zip(content(then)));
        // No move changes a single cell.
        self.0.len() == earlier.0.len() && both.filter(|(now, then)| now != then).count() <= 1
    }

    /// With tiles of the given looks taken for what they are: no tiles.
    pub fn without_obstacles(mut self, looks: &[i32]) -> Self {
        for sighting in &mut self.0 {
            if matches!(sighting, Sighting::Tile { kind, .. } if looks.contains(kind)) {
                *sighting = Sighting::Unknown;
            }
        }
        self
    }

    /// The board shown, if moves and shuffles could have made it from `before`, which came from a
    /// deal of `dealt` tiles of each kind. A covered board fails this: some kind is left with an odd tile.
    pub fn as_successor(&self, before: &Board, dealt: &BTreeMap<i32, usize>, in_pairs: bool) -> Option<Board> {
        let value = |cell: Cell| match self.at(before, cell) {
            Sighting::Tile { kind, .. } => kind,
            Sighting::Unknown if before[cell] != EMPTY => WALL,
            _ => EMPTY,
        };
        let board = Board::from_fn(before.rows(), before.cols(), value);
        let covered = board.cells().any(|cell| board[cell] == WALL && before[cell] != WALL);
        let (was, is) = (census(before), census(&board));
        let possible = |(kind, &most): (&i32, &usize)| {
            let [had, has] = [&was, &is].map(|counts| counts.get(kind).copied().unwrap_or(0));
            has <= most && if in_pairs { has % 2 <= had % 2 } else { has + 1 != had }
        };
        // A few tiles may come back: a banner over a failed move can pass for its success.
        let plausible =
            !covered && (1..=before.tile_count() + 6).contains(&board.tile_count()) && dealt.iter().all(possible);
        plausible.then_some(board)
    }
}

/// How many tiles each kind has.
pub fn census(board: &Board) -> BTreeMap<i32, usize> {
    let mut counts = BTreeMap::new();
    board.tiles().for_each(|cell| *counts.entry(board[cell]).or_default() += 1);
    counts
}

/// Whether nothing is missing from a board: no cell is unreadable and, where they go in pairs, no kind is odd.
pub fn is_whole(board: &Board, in_pairs: bool) -> bool {
    board.cells().all(|cell| board[cell] != WALL) && !(in_pairs && census(board).values().any(|count| count % 2 == 1))
}

/// How a fresh reading lies over `board` on `lattice`, whatever its colours now.
pub struct Overlap {
    /// Its tiles lie where the board has tiles.
    pub same_places: bool,
    /// And its twins where the board has twins.
    pub same_twins: bool,
}

impl Overlap {
    pub fn of(reading: &Reading, board: &Board, lattice: &Lattice) -> Self {
        let old_value = |cell: Cell| {
            let (x, y) = reading.lattice.centre(cell);
            lattice.cell_at(x, y).map_or(EMPTY, |cell| board[cell])
        };
        let mut overlaps: BTreeMap<i32, BTreeMap<i32, usize>> = BTreeMap::new();
        for cell in reading.board.tiles().filter(|&cell| old_value(cell) != EMPTY) {
            *overlaps.entry(reading.board[cell]).or_default().entry(old_value(cell)).or_default() += 1;
        }
        let placed: usize = overlaps.values().flat_map(BTreeMap::values).sum();
        let twinned: usize = overlaps.values().filter_map(|old| old.values().max().filter(|&&count| count > 1)).sum();
        let tiles = reading.board.tile_count();
        Self { same_places: 10 * placed >= 9 * tiles, same_twins: 10 * twinned >= 7 * tiles }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 9 stands for a cell that cannot be made out.
    fn view(values: &[i32]) -> View {
        let sighting = |&kind: &i32| match kind {
            0 => Sighting::Bare,
            9 => Sighting::Unknown,
            _ => Sighting::Tile { kind, marked: false },
        };
        View(values.iter().map(sighting).collect())
    }

    #[test]
    fn a_link_line_over_an_empty_cell_is_no_contradiction() {
        let fit = view(&[1, 9, 9, 9]).fit(&Board::from_rows(&[[1, 0, 1, -1]]));
        assert_eq!((fit.agrees(), fit.plain, fit.hidden), (true, 1, vec![Cell::new(0, 2)]));
    }

    #[test]
    fn a_flicker_is_no_move() {
        assert!(view(&[1, 9, 2, 0]).only_flickers_from(&view(&[9, 1, 2, 9])));
        assert!(!view(&[0, 0, 2, 9]).only_flickers_from(&view(&[1, 1, 2, 2])));
    }

    #[test]
    fn a_shuffle_or_a_move_is_adopted_but_a_cover_is_not() {
        let before = Board::from_rows(&[[1, 2, 2, 1]]);
        let successor = |values: [i32; 4]| view(&values).as_successor(&before, &census(&before), true);
        assert_eq!(successor([2, 2, 1, 1]), Some(Board::from_rows(&[[2, 2, 1, 1]])));
        assert_eq!(successor([1, 0, 0, 1]), Some(Board::from_rows(&[[1, 0, 0, 1]])));
        for covered in [[1, 9, 9, 1], [1, 2, 0, 1], [0, 0, 0, 0], [1, 1, 1, 1]] {
            assert_eq!(successor(covered), None, "{covered:?}");
        }
    }
}
