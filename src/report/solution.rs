//! What `llk solve` prints, for people and as JSON.

use std::fmt;

use serde::Serialize;

use super::turn::{Turn, replay};
use crate::game::link::Waypoint;
use crate::game::{Board, Cell, Matching, Rules, WALL};
use crate::plan::{Outcome, Plan};
use crate::vision::{Content, Lattice, Reading};
use crate::words::{Phrase, phrase};

/// A board and its plan.
pub struct Solution<'a> {
    pub board: &'a Board,
    /// `None` for a text board.
    pub reading: Option<&'a Reading>,
    pub rules: &'a Rules,
    pub plan: &'a Plan,
}

/// How long each stage took, in milliseconds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct StageTimes {
    pub decode: f64,
    /// Finding the lattice; `None` for a text board.
    pub find: Option<f64>,
    /// Labelling the cells; `None` for a text board.
    pub read: Option<f64>,
    pub plan: f64,
}

#[derive(Serialize)]
struct SolutionJson {
    grid: Option<Lattice>,
    board: Vec<Vec<i32>>,
    moves: Vec<MoveJson>,
    remaining: usize,
    outcome: Outcome,
    confidence: Option<Vec<Vec<f64>>>,
    doubtful: Vec<[usize; 2]>,
    cells: Option<Vec<Vec<&'static str>>>,
    unpaired: Vec<[usize; 2]>,
    times_ms: StageTimes,
}

#[derive(Serialize)]
struct MoveJson {
    taps: Vec<[usize; 2]>,
    removes: Vec<[usize; 2]>,
    path: Option<Vec<Waypoint>>,
}

impl Solution<'_> {
    pub fn turns(&self) -> Vec<Turn> {
        replay(self.board, self.rules, &self.plan.moves)
    }

    pub fn to_json(&self, times_ms: StageTimes) -> serde_json::Result<String> {
        let pairs = |cells: &[Cell]| cells.iter().map(|cell| [cell.row, cell.col]).collect();
        let rounded = |row: &[f32]| row.iter().map(|&sure| (f64::from(sure) * 100.0).round() / 100.0).collect();
        let words = |row: &[Content]| row.iter().map(|&content| word_for(content)).collect();
        let moves = self.turns().into_iter().map(|turn| MoveJson {
            taps: pairs(&turn.taps),
            removes: pairs(&turn.removes),
            path: turn.path,
        });
        serde_json::to_string(&SolutionJson {
            grid: self.reading.map(|reading| reading.lattice),
            board: self.board.to_rows(),
            moves: moves.collect(),
            remaining: self.plan.remaining,
            outcome: self.plan.outcome,
            confidence: self.reading.map(|reading| reading.confidence.chunks(self.board.cols()).map(rounded).collect()),
            doubtful: pairs(&self.doubtful()),
            cells: self.reading.map(|reading| reading.contents.chunks(self.board.cols()).map(words).collect()),
            unpaired: pairs(&self.unpaired()),
            times_ms,
        })
    }

    pub fn doubtful(&self) -> Vec<Cell> {
        self.reading.map(Reading::doubtful).unwrap_or_default()
    }

    /// The tiles without a twin that the user has not put in a class.
    fn unpaired(&self) -> Vec<Cell> {
        let mut cells = self.reading.map(|reading| reading.cells_with(Content::Unpaired)).unwrap_or_default();
        cells.retain(|&cell| self.board[cell] == WALL);
        cells
    }

    fn write_moves(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", phrase!("moves-heading"))?;
        for (number, turn) in (1..).zip(self.turns()) {
            let (removed, kind) = (list(&turn.removes), turn.before[turn.removes[0]]);
            let step = match self.rules.matching {
                Matching::Link => format!("{removed:15}  {}", phrase!("move-kind", kind = kind)),
                Matching::Cross => format!("{:7}  {}", list(&turn.taps), phrase!("move-removes", cells = removed)),
            };
            writeln!(out, "{number:4}. {step}")?;
        }
        writeln!(out)
    }

    fn verdict(&self) -> Phrase {
        let (moves, unpaired) = (phrase!("count-moves", count = self.plan.moves.len()), self.unpaired().len());
        let left = tiles(self.plan.remaining);
        match self.plan.outcome {
            Outcome::Cleared if unpaired > 0 => phrase!("solved-but-unpaired", moves = moves, left = tiles(unpaired)),
            Outcome::Cleared => phrase!("solved", moves = moves),
            Outcome::Impossible if !self.doubtful().is_empty() => phrase!("unsolvable-as-read", left = left),
            Outcome::Impossible => phrase!("unsolvable", left = left),
            Outcome::GaveUp => phrase!("solver-gave-up", left = left),
        }
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", describe(self.board, self.reading))?;
        if let (Matching::Link, [first, second, ..]) = (self.rules.matching, &self.unpaired()[..]) {
            writeln!(out, "{}\n", phrase!("advice-match", cells = list(&[*first, *second])))?;
        }
        if !self.plan.moves.is_empty() {
            self.write_moves(out)?;
        }
        writeln!(out, "{}", self.verdict())
    }
}

/// The board under a line that gives its size and, if it was read from a picture, its place.
pub fn describe(board: &Board, reading: Option<&Reading>) -> String {
    let kinds: std::collections::HashSet<i32> = board.tiles().map(|cell| board[cell]).collect();
    let size = format!("{}x{}", board.rows(), board.cols());
    let mut text =
        phrase!("board-described", size = size, tiles = tiles(board.tile_count()), kinds = kinds.len()).to_string();
    if let Some(Lattice { left, top, right, bottom, .. }) = reading.map(|reading| reading.lattice) {
        let bounds = format!("{left:.0},{top:.0},{right:.0},{bottom:.0}");
        text = phrase!("board-bounds", board = text, bounds = bounds).to_string();
    }
    let doubtful = reading.map(Reading::doubtful).unwrap_or_default();
    text += &format!("\n\n{}", super::board::render(board, &doubtful));
    let unpaired = reading.map(|reading| reading.cells_with(Content::Unpaired)).unwrap_or_default();
    let (unpaired, doubtful): (Vec<Cell>, Vec<Cell>) = doubtful.into_iter().partition(|cell| unpaired.contains(cell));
    let unpaired: Vec<Cell> = unpaired.into_iter().filter(|&cell| board[cell] == WALL).collect();
    for (heading, cells) in [(phrase!("cells-doubtful"), doubtful), (phrase!("cells-unpaired"), unpaired)] {
        if !cells.is_empty() {
            text += &format!("\n{heading}: {}\n", list(&cells));
        }
    }
    text
}

fn tiles(count: usize) -> Phrase {
    phrase!("count-tiles", count = count)
}

fn word_for(content: Content) -> &'static str {
    match content {
        Content::Empty => "empty",
        Content::Obstacle => "obstacle",
        Content::Unknown => "unknown",
        Content::Unpaired => "unpaired",
        Content::Tile { obscured: false, .. } => "tile",
        Content::Tile { obscured: true, .. } => "obscured",
    }
}

fn list(cells: &[Cell]) -> String {
    cells.iter().map(|cell| format!("({},{})", cell.row, cell.col)).collect::<Vec<_>>().join(" ")
}
