//! What one frame shows of a board.

use std::fmt;
use std::time::Duration;

use crate::device::Span;
use crate::game::{Board, Cell, EMPTY};
use crate::vision::{Label, Lighting, Sighting};

/// A pointer, link lines, scores and sparks change a few cells; a banner, a dialog or a notification changes more.
pub const FEW_CELLS: usize = 4;
/// The share of the tiles that show in their places by no chance.
const IN_PLACE: f32 = 0.25;
/// So many empty cells do not change in one frame without a cover.
const MANY_CELLS: usize = 3 * FEW_CELLS;

#[derive(Clone, Debug)]
pub struct View {
    cols: usize,
    sightings: Vec<Sighting>,
    pub taken: Span,
    /// When the capture of the frame before began.
    pub previous: Duration,
    /// A dialog is seen, or something that is no part of the board has lain on its empty cells for two frames.
    pub is_overlaid: bool,
    pub lighting: Lighting,
}

impl View {
    /// `sightings` are those of the cells of the `believed` board.
    pub fn new(
        sightings: Vec<Sighting>,
        believed: &Board,
        lighting: Lighting,
        taken: Span,
        previous: Duration,
    ) -> Self {
        let is_under_something =
            |(seen, cell): &(&Sighting, Cell)| believed[*cell] == EMPTY && seen.is_strange() && seen.is_still;
        let overlaid_cells = sightings.iter().zip(believed.cells()).filter(is_under_something).count();
        let is_overlaid = overlaid_cells > FEW_CELLS || lighting == Lighting::RoundADialog;
        Self { cols: believed.cols(), sightings, taken, previous, is_overlaid, lighting }
    }

    pub fn at(&self, cell: Cell) -> Sighting {
        self.sightings[cell.row * self.cols + cell.col]
    }

    /// In reading order.
    pub fn sightings(&self) -> &[Sighting] {
        &self.sightings
    }

    pub fn tile_count(&self) -> usize {
        self.sightings.iter().filter_map(Sighting::kind).count()
    }

    pub fn plain_count(&self) -> usize {
        self.sightings.iter().filter_map(Sighting::plain_kind).count()
    }

    pub fn is_dimmed(&self) -> bool {
        self.lighting != Lighting::Usual
    }

    /// Whether more tiles of `board` show in their places than chance would put there.
    pub fn shows_in_place(&self, board: &Board) -> bool {
        let in_place = board.tiles().filter(|&cell| self.at(cell).kind() == Some(board[cell]));
        in_place.count() as f32 >= IN_PLACE * board.tile_count() as f32
    }

    /// Whether something may lie on the board, however briefly.
    pub fn is_disturbed(&self) -> bool {
        let strange = self.sightings.iter().filter(|seen| seen.is_strange());
        self.is_dimmed() || self.is_overlaid || strange.count() > MANY_CELLS
    }

    /// Whether no tile has come, gone or moved since the frame before. Sparks may hide other cells in each.
    pub fn is_steady(&self) -> bool {
        self.sightings.iter().filter(|seen| !seen.is_steady && seen.label != Label::Unknown).count() <= 1
    }

    /// The same view, but that the cells in which `coming` differs from `board` show `board`.
    pub fn ignoring_change(&self, board: &Board, coming: &Board) -> Self {
        let mut view = self.clone();
        for (seen, cell) in
            view.sightings.iter_mut().zip(board.cells()).filter(|(_, cell)| board[*cell] != coming[*cell])
        {
            *seen = Sighting::of(match board[cell] {
                EMPTY => Label::Bare,
                ..EMPTY => Label::Unknown,
                kind => Label::Tile { kind, marked: false },
            });
        }
        view
    }

    /// 0 is bare, 9 cannot be made out, and a negative kind is marked.
    #[cfg(test)]
    pub fn of(rows: &[&[i32]], at: Duration, is_steady: bool) -> Self {
        use crate::vision::Mark;
        let sighting = |value: i32| Sighting {
            is_steady,
            looks_changed: value < 0,
            mark: if value < 0 || value == 9 { Mark::Appeared } else { Mark::Unchanged },
            ..Sighting::of(match value {
                0 => Label::Bare,
                9 => Label::Unknown,
                _ => Label::Tile { kind: value.abs(), marked: value < 0 },
            })
        };
        let (taken, previous) = (Span { start: at, end: at + super::millis(50) }, at - super::millis(200));
        let sightings = rows.concat().into_iter().map(sighting).collect();
        Self { cols: rows[0].len(), sightings, taken, previous, is_overlaid: false, lighting: Lighting::Usual }
    }
}

/// For logs: `.` is bare, `?` cannot be made out, and `*` follows a marked kind.
impl fmt::Display for View {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "at {:.3?}, overlaid {}, lighting {:?}", self.taken.start, self.is_overlaid, self.lighting)?;
        let word = |seen: &Sighting| match seen.label {
            Label::Tile { kind, marked } => format!("{kind:2}{}", if marked { '*' } else { ' ' }),
            Label::Bare => " . ".into(),
            Label::Unknown => " ? ".into(),
        };
        let mut rows = self.sightings.chunks(self.cols);
        rows.try_for_each(|row| writeln!(out, "{}", row.iter().map(word).collect::<String>()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_stays_on_more_than_a_few_empty_cells_is_an_overlay() {
        let is_overlaid = |(cells, is_still): (usize, bool)| {
            let strange = Sighting { as_when_empty: Some(false), is_still, ..Sighting::of(Label::Bare) };
            let taken = Span { start: Duration::ZERO, end: Duration::ZERO };
            View::new(vec![strange; cells], &Board::empty(1, cells), Lighting::Usual, taken, Duration::ZERO).is_overlaid
        };
        assert_eq!([(5, true), (5, false), (4, true)].map(is_overlaid), [true, false, false]);
    }
}
