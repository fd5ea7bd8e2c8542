//! What a frame shows of a board, in the light of the frames before it.

use std::fmt;
use std::time::Duration;

use crate::device::Span;
use crate::game::{Board, Cell, EMPTY};
use crate::vision::{Label, Scan};

/// A look that an empty cell has kept for this long gives way to no briefer one.
const LASTING: Duration = Duration::from_secs(5);
/// Link lines, scores and sparks change a few empty cells; a dialog or a notification changes more.
const FEW_CELLS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub label: Label,
    /// The frame before showed the same tile, or likewise none.
    pub steady: bool,
    /// Whether it looks as it does when empty; `None` if that has not been seen.
    pub as_when_empty: Option<bool>,
    /// Whether its tile looks otherwise than it did at rest, however slightly.
    pub has_stirred: bool,
}

impl Spot {
    /// The kind that it shows, marked or not.
    pub fn kind(&self) -> Option<i32> {
        if let Label::Tile { kind, .. } = self.label { Some(kind) } else { None }
    }

    /// The kind that it shows beyond doubt: a mark can make a tile pass for another kind, and an effect for a tile.
    pub fn plain_kind(&self) -> Option<i32> {
        if let Label::Tile { kind, marked: false } = self.label { Some(kind) } else { None }
    }

    /// Whether it could be a selected tile.
    pub fn is_lit(&self) -> bool {
        self.has_stirred || matches!(self.label, Label::Tile { marked: true, .. } | Label::Unknown)
    }
}

#[derive(Clone, Debug)]
pub struct View {
    cols: usize,
    spots: Vec<Spot>,
    pub taken: Span,
    /// When the capture of the frame before began.
    pub previous: Duration,
    /// Something that is no part of the board lies on it, and has for two frames.
    pub overlaid: bool,
    /// The colours are neither the first ones nor those of the last frame that was played on.
    pub veiled: bool,
}

impl View {
    pub fn at(&self, cell: Cell) -> Spot {
        self.spots[cell.row * self.cols + cell.col]
    }

    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    pub fn tile_count(&self) -> usize {
        self.spots.iter().filter_map(Spot::kind).count()
    }

    /// Whether something may lie on the board, however briefly.
    pub fn is_disturbed(&self) -> bool {
        let strange = self.spots.iter().filter(|spot| spot.as_when_empty == Some(false) && spot.kind().is_none());
        self.veiled || self.overlaid || strange.count() > 3 * FEW_CELLS
    }

    /// Whether no tile has come, gone or moved since the frame before. Sparks may hide other cells in each.
    pub fn is_steady(&self) -> bool {
        self.spots.iter().filter(|spot| !spot.steady && spot.label != Label::Unknown).count() <= 1
    }

    /// 0 is bare, 9 cannot be made out, and a negative kind is marked.
    #[cfg(test)]
    pub fn of(rows: &[&[i32]], at: Duration, steady: bool) -> Self {
        let label = |value: i32| match value {
            0 => Label::Bare,
            9 => Label::Unknown,
            _ => Label::Tile { kind: value.abs(), marked: value < 0 },
        };
        let spots = rows.concat().into_iter().map(|value| Spot {
            label: label(value),
            steady,
            as_when_empty: None,
            has_stirred: value < 0,
        });
        let (taken, previous) = (Span { start: at, end: at + super::millis(50) }, at - super::millis(200));
        Self { cols: rows[0].len(), spots: spots.collect(), taken, previous, overlaid: false, veiled: false }
    }
}

/// For logs: `.` is bare, `?` cannot be made out, and `*` follows a marked kind.
impl fmt::Display for View {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "at {:.3?}, overlaid {}, veiled {}", self.taken.start, self.overlaid, self.veiled)?;
        let word = |spot: &Spot| match spot.label {
            Label::Tile { kind, marked } => format!("{kind:2}{}", if marked { '*' } else { ' ' }),
            Label::Bare => " . ".into(),
            Label::Unknown => " ? ".into(),
        };
        self.spots.chunks(self.cols).try_for_each(|row| writeln!(out, "{}", row.iter().map(word).collect::<String>()))
    }
}

/// What one cell has shown.
#[derive(Clone, Copy, Debug, Default)]
struct Past {
    label: Option<Label>,
    look: u32,
    /// When it took on its present look.
    since: Duration,
    /// The look that it has kept longest while empty, and for how long.
    empty: Option<(u32, Duration)>,
    /// The kind that lies in it, and the first look that the tile kept for two frames.
    at_rest: Option<(i32, u32)>,
}

/// Turns scans into views. It remembers what empty looks like: a cleared cell is the evidence for that.
pub struct Viewer {
    cols: usize,
    cells: Vec<Past>,
    /// The gain of the latest frame, and of the last one played on.
    gains: [[f32; 3]; 2],
    latest: Duration,
    /// The board that was last borne out.
    board: Board,
}

impl Viewer {
    pub fn new(board: &Board) -> Self {
        let cells = vec![Past::default(); board.rows() * board.cols()];
        Self { cols: board.cols(), cells, gains: [[1.0; 3]; 2], latest: Duration::ZERO, board: board.clone() }
    }

    /// `board` is the one believed.
    pub fn view(&mut self, scan: Scan, taken: Span, board: &Board) -> View {
        let mut foreign = 0;
        let mut spot = |((past, (label, look)), cell): ((&mut Past, (Label, u32)), Cell)| {
            let as_when_empty = past.empty.map(|(empty, _)| empty == look);
            let is_clear = as_when_empty == Some(true) && !matches!(label, Label::Tile { marked: false, .. });
            let has_stirred = past.at_rest.is_some_and(|(kind, rest)| {
                label == Label::Unknown
                    || label == Label::Tile { kind, marked: true }
                    || (label == Label::Tile { kind, marked: false } && look != rest)
            });
            let spot =
                Spot { label: if is_clear { Label::Bare } else { label }, steady: false, as_when_empty, has_stirred };
            let (was, held) =
                (past.label.map(|label| Spot { label, ..spot }), past.label.is_some() && past.look == look);
            let steady = was.is_some_and(|was| match (was.label, spot.label) {
                (Label::Unknown, Label::Unknown) => held,
                (Label::Unknown, _) | (_, Label::Unknown) => false,
                _ => was.kind() == spot.kind(),
            });
            foreign +=
                usize::from(held && board[cell] == EMPTY && as_when_empty == Some(false) && spot.kind().is_none());
            *past = Past { label: Some(spot.label), look, since: if held { past.since } else { taken.start }, ..*past };
            Spot { steady, ..spot }
        };
        let spots = self.cells.iter_mut().zip(scan.cells).zip(board.cells()).map(&mut spot).collect();
        self.gains[0] = scan.gain;
        let previous = std::mem::replace(&mut self.latest, taken.start);
        let (overlaid, veiled) = (foreign > FEW_CELLS, ![self.gains[1], [1.0; 3]].contains(&self.gains[0]));
        View { cols: self.cols, spots, taken, previous, overlaid, veiled }
    }

    /// The latest view showed `board` with nothing in the way.
    pub fn bore_out(&mut self, board: &Board) {
        self.gains[1] = self.gains[0];
        let changed: Vec<Cell> =
            board.cells().filter(|&cell| (board[cell] == EMPTY) != (self.board[cell] == EMPTY)).collect();
        self.board = board.clone();
        for (past, cell) in self.cells.iter_mut().zip(board.cells()) {
            // Sides and shadows reach into the cells beside a tile, so those may now look otherwise.
            if changed.iter().any(|other| other.row.abs_diff(cell.row).max(other.col.abs_diff(cell.col)) == 1) {
                past.empty = past.empty.map(|(look, _)| (look, Duration::ZERO));
            }
            let held = self.latest.saturating_sub(past.since).min(LASTING);
            if board[cell] == EMPTY && !held.is_zero() && past.empty.is_none_or(|(_, longest)| held >= longest) {
                past.empty = Some((past.look, held));
            }
            let is_at_rest = !held.is_zero() && past.label == Some(Label::Tile { kind: board[cell], marked: false });
            past.at_rest = past
                .at_rest
                .filter(|&(kind, _)| kind == board[cell])
                .or(is_at_rest.then_some((board[cell], past.look)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::millis;

    #[test]
    fn an_empty_cell_stays_empty_and_what_lies_on_many_is_noticed() {
        let board = Board::empty(1, 6);
        let (mut viewer, mut time) = (Viewer::new(&board), Duration::ZERO);
        let mut show = |label: Label, look: u32| {
            time += millis(200);
            let scan = Scan { cells: vec![(label, look); 6], gain: [1.0; 3] };
            let view = viewer.view(scan, Span { start: time, end: time }, &board);
            viewer.bore_out(&board);
            (view.at(Cell::new(0, 0)).label, view.overlaid)
        };
        let wallpaper = [(); 5].map(|()| show(Label::Unknown, 1));
        assert_eq!((wallpaper[0], wallpaper[4]), ((Label::Unknown, false), (Label::Bare, false)));
        assert_eq!([(); 2].map(|()| show(Label::Bare, 2).1), [false, true]);
    }
}
