//! What a frame shows of a board, in the light of the frames before it.

use std::fmt;
use std::time::Duration;

use crate::device::Span;
use crate::game::{Board, Cell, EMPTY};
use crate::vision::{Label, Scan};

/// A look that an empty cell has kept for this long gives way to no briefer one.
const LASTING: Duration = Duration::from_secs(5);
/// A pointer, link lines, scores and sparks change a few cells; a banner, a dialog or a notification changes more.
pub const FEW_CELLS: usize = 4;

/// What has become of a tile's mark since the selection was last weighed. A mark that merely stays is no news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Unchanged,
    Appeared,
    Altered,
    Vanished,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub label: Label,
    /// It showed the same tile, or likewise none, when it could last be made out. If it cannot, it has not changed.
    pub steady: bool,
    /// Whether it looks as it does when empty; `None` if that has not been seen.
    pub as_when_empty: Option<bool>,
    /// Whether its tile looks otherwise than it did at rest, however slightly.
    pub has_stirred: bool,
    pub mark: Mark,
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

    pub fn plain_count(&self) -> usize {
        self.spots.iter().filter_map(Spot::plain_kind).count()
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
            mark: if value < 0 || value == 9 { Mark::Appeared } else { Mark::Unchanged },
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
    /// In the latest frame, and when the selection was last weighed: each with the number of its look.
    latest: Option<(Spot, u32)>,
    weighed: Option<(Spot, u32)>,
    /// The last that could be made out.
    known: Option<Spot>,
    /// When it took on its present look.
    since: Duration,
    /// The look that it has kept longest while empty, and for how long.
    empty: Option<(u32, Duration)>,
    /// The kind that lies in it, and the first look that the tile kept for two frames.
    at_rest: Option<(i32, u32)>,
}

impl Past {
    fn see(&mut self, label: Label, look: u32, at: Duration) -> Spot {
        let as_when_empty = self.empty.map(|(empty, _)| empty == look);
        let has_stirred = self.at_rest.is_some_and(|(kind, rest)| match label {
            Label::Tile { kind: shown, marked } => shown == kind && (marked || look != rest),
            _ => label == Label::Unknown,
        });
        let is_empty = as_when_empty == Some(true) && !matches!(label, Label::Tile { marked: false, .. });
        let label = if is_empty { Label::Bare } else { label };
        let mut spot = Spot { label, steady: false, as_when_empty, has_stirred, mark: Mark::Unchanged };
        let is_as = |(was, was_look): (Spot, u32)| (was.label, was_look) == (label, look);
        spot.mark = match self.weighed.filter(|&was| !is_as(was)).map(|(was, _)| (was.is_lit(), spot.is_lit())) {
            None | Some((false, false)) => Mark::Unchanged,
            Some((false, true)) => Mark::Appeared,
            Some((true, true)) => Mark::Altered,
            Some((true, false)) => Mark::Vanished,
        };
        spot.steady = match label {
            Label::Unknown => self.latest.is_some_and(is_as),
            _ => self.known.replace(spot).is_some_and(|was| was.kind() == spot.kind()),
        };
        if self.latest.replace((spot, look)).is_none_or(|(_, was)| was != look) {
            self.since = at;
        }
        self.weighed = self.weighed.or(self.latest);
        spot
    }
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
        let looks = self.cells.iter_mut().zip(scan.cells);
        let spots: Vec<Spot> = looks.map(|(past, (label, look))| past.see(label, look, taken.start)).collect();
        let is_foreign = |&((spot, past), cell): &((&Spot, &Past), Cell)| {
            past.since < taken.start
                && board[cell] == EMPTY
                && spot.as_when_empty == Some(false)
                && spot.kind().is_none()
        };
        let foreign = spots.iter().zip(&self.cells).zip(board.cells()).filter(is_foreign).count();
        self.gains[0] = scan.gain;
        let previous = std::mem::replace(&mut self.latest, taken.start);
        let (overlaid, veiled) = (foreign > FEW_CELLS, ![self.gains[1], [1.0; 3]].contains(&self.gains[0]));
        View { cols: self.cols, spots, taken, previous, overlaid, veiled }
    }

    /// The marks in the latest view have been weighed: all of them, or only their absence.
    pub fn weighed(&mut self, all: bool) {
        let is_weighed = |past: &&mut Past| all || past.latest.is_some_and(|(spot, _)| !spot.is_lit());
        self.cells.iter_mut().filter(is_weighed).for_each(|past| past.weighed = past.latest);
    }

    /// The latest view showed `board` with nothing in the way.
    pub fn bore_out(&mut self, board: &Board) {
        self.gains[1] = self.gains[0];
        let changed: Vec<Cell> =
            board.cells().filter(|&cell| (board[cell] == EMPTY) != (self.board[cell] == EMPTY)).collect();
        self.board = board.clone();
        for (past, cell) in self.cells.iter_mut().zip(board.cells()) {
            // Sides and shadows reach into the cells beside a tile, so those may now look otherwise.
            if changed.iter().any(|other| other.touches(cell)) {
                past.empty = past.empty.map(|(look, _)| (look, Duration::ZERO));
            }
            let Some((spot, look)) = past.latest else { continue };
            let held = self.latest.saturating_sub(past.since).min(LASTING);
            if board[cell] == EMPTY && !held.is_zero() && past.empty.is_none_or(|(_, longest)| held >= longest) {
                past.empty = Some((look, held));
            }
            let is_at_rest = !held.is_zero() && spot.plain_kind() == Some(board[cell]);
            past.at_rest =
                past.at_rest.filter(|&(kind, _)| kind == board[cell]).or(is_at_rest.then_some((board[cell], look)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::millis;

    #[test]
    fn a_mark_is_news_until_it_has_been_weighed() {
        let board = Board::from_rows(&[[1]]);
        let mut viewer = Viewer::new(&board);
        let mut show = |(marked, look, weighs): (bool, u32, bool)| {
            let scan = Scan { cells: vec![(Label::Tile { kind: 1, marked }, look)], gain: [1.0; 3] };
            let view = viewer.view(scan, Span { start: millis(0), end: millis(0) }, &board);
            viewer.weighed(weighs);
            view.spots()[0].mark
        };
        let frames =
            [(false, 0, true), (true, 1, false), (true, 1, true), (true, 1, true), (true, 2, true), (false, 0, true)];
        use Mark::*;
        assert_eq!(frames.map(&mut show), [Unchanged, Appeared, Appeared, Unchanged, Altered, Vanished]);
    }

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
