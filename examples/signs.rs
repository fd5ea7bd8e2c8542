//! Writes the signs of the reader's decisions on drawn pictures, each with the right answer. `tools/corpus` runs
//! it and fits the weights.
//!
//!     signs known|searched OUT SCORE,SCORE... TRUTH.json...
//!
//! `OUT/SCORE.keys` gets the names of the signs. `OUT/SCORE.rows` gets a row of `f32` for each decision: the place of
//! its picture among the arguments, the answer, and the signs.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use fastrand::Rng;
use image::RgbImage;
use llk::game::{Cell, EMPTY, Matching};
use llk::vision::Lattice;
use llk::vision::study::{self, Decision, Study};

/// Values on a true board, beside the kinds. `tools/corpus/deal.py` has the same.
const UNPAIRED: i32 = -1;
const HIDDEN: i32 = -2;
const STONE: i32 = -3;
/// Cells. A lattice that lies further off is wrong.
const TOLERANCE: f64 = 0.25;

#[derive(serde::Deserialize)]
struct Truth {
    picture: PathBuf,
    rules: String,
    /// On a screen without a board, where its rows and columns lie.
    grid: Lattice,
    board: Vec<Vec<i32>>,
    marked: Vec<(usize, usize)>,
}

impl Truth {
    /// The rows and columns by which the true lattice is ahead of `lattice`, if the two have the same cells.
    fn offset(&self, lattice: &Lattice) -> Option<(i32, i32)> {
        let grid = self.grid;
        let (width, height) = lattice.pitch();
        let place = |cell: Cell| {
            let (x, y) = grid.centre(cell);
            ((y - lattice.top) / height - 0.5 - cell.row as f64, (x - lattice.left) / width - 0.5 - cell.col as f64)
        };
        let (down, right) = place(self.filled().next()?);
        let (down, right) = (down.round(), right.round());
        let is_near = |(y, x): (f64, f64)| (y - down).abs().max((x - right).abs()) <= TOLERANCE;
        self.filled().map(place).all(is_near).then_some((down as i32, right as i32))
    }

    fn filled(&self) -> impl Iterator<Item = Cell> {
        let rows = self.board.iter().enumerate();
        rows.flat_map(|(row, values)| {
            (0..values.len()).filter(|&col| values[col] != EMPTY).map(move |col| Cell::new(row, col))
        })
    }

    /// What is truly in a cell of a lattice at this `offset`, and whether it is marked.
    fn at(&self, cell: Cell, (down, right): (i32, i32)) -> (i32, bool) {
        let place = usize::try_from(cell.row as i32 - down).ok().zip(usize::try_from(cell.col as i32 - right).ok());
        let value = place.and_then(|(row, col)| self.board.get(row)?.get(col).copied());
        (value.unwrap_or(EMPTY), place.is_some_and(|place| self.marked.contains(&place)))
    }

    /// The right answer to a decision, in the order of its score's chances. `None` if it has none.
    fn answer(&self, study: &Study, offset: Option<(i32, i32)>, decision: &Decision) -> Option<u8> {
        if decision.score == "verdict" {
            return self.verdict(study);
        }
        let (offset, cols) = (offset?, study.labelled.cols);
        let cells: Vec<_> =
            decision.cells.iter().map(|cell| self.at(Cell::new(cell / cols, cell % cols), offset)).collect();
        match (decision.score, &cells[..]) {
            ("glance", &[(value, _)]) => Some(u8::from(value != EMPTY)),
            ("content", [(EMPTY, _)]) => Some(0),
            ("content", [(STONE, _)]) => Some(3),
            ("content", [(HIDDEN, _)]) => Some(4),
            ("content", &[(_, marked)]) => Some(1 + u8::from(marked)),
            (_, [(EMPTY, _), (EMPTY, _)]) => None,
            (_, &[(a, _), (b, _)]) => Some(u8::from(a == b && ![UNPAIRED, HIDDEN].contains(&a))),
            _ => None,
        }
    }

    /// No board, if the lattice is wrong or leaves tiles out; else a flawed or an exact reading.
    fn verdict(&self, Study { board, lattice, .. }: &Study) -> Option<u8> {
        /// A board of which more is misread is no example of either.
        const CELLS_TO_A_FLAW: usize = 6;
        let Some(offset) = self.offset(lattice) else { return Some(0) };
        let pairs: Vec<(i32, i32)> = board.cells().map(|cell| (self.at(cell, offset).0, board[cell])).collect();
        if pairs.iter().filter(|&&(truth, _)| truth > EMPTY).count()
            < self.board.concat().iter().filter(|&&value| value > EMPTY).count()
        {
            return Some(0);
        }
        let (mut label_of, mut value_of) = (HashMap::new(), HashMap::new());
        let is_wrong = |&&(truth, label): &&(i32, i32)| {
            let is_split = truth > EMPTY && (label < EMPTY || *label_of.entry(truth).or_insert(label) != label);
            let is_merged = label > EMPTY && *value_of.entry(label).or_insert(truth) != truth;
            (truth == EMPTY) != (label == EMPTY) || is_split || is_merged
        };
        match pairs.iter().filter(is_wrong).count() {
            0 => Some(2),
            flaws => (flaws <= 2 + self.filled().count() / CELLS_TO_A_FLAW).then_some(1),
        }
    }
}

/// A lattice as an earlier picture or a user might give it: a little off, or now and then wrong.
fn given_lattice(grid: Lattice, picture: &RgbImage, dice: &mut Rng) -> Lattice {
    let mut between = |least: f64, most: f64| least + (most - least) * dice.f64();
    let (width, height) = grid.pitch();
    let moved = |right: f64, down: f64| {
        let (x, y) = (right * width, down * height);
        Lattice { left: grid.left + x, right: grid.right + x, top: grid.top + y, bottom: grid.bottom + y, ..grid }
    };
    match between(0.0, 34.0) as u32 {
        0 => moved(between(0.35, 0.65), between(-0.5, 0.5)),
        1 => moved(between(-0.1, 0.1), between(0.35, 0.65)),
        2 => Lattice { cols: [grid.cols - 1, grid.cols + 1, 2 * grid.cols][between(0.0, 3.0) as usize], ..grid },
        3 => Lattice { rows: 2 * grid.rows, cols: 2 * grid.cols, ..grid },
        4 => Lattice { rows: grid.rows / 2, cols: grid.cols / 2, ..grid },
        5 => Lattice { left: grid.left + width, cols: grid.cols - 1, ..grid },
        6 => Lattice { bottom: grid.bottom - height, rows: grid.rows - 1, ..grid },
        7..12 => {
            let room = [
                grid.left / width,
                grid.top / height,
                (f64::from(picture.width()) - grid.right) / width,
                (f64::from(picture.height()) - grid.bottom) / height,
            ];
            let [left, top, right, bottom] = room.map(|cells| cells.min(between(0.5, 3.0)).floor());
            Lattice {
                left: grid.left - left * width,
                top: grid.top - top * height,
                right: grid.right + right * width,
                bottom: grid.bottom + bottom * height,
                rows: grid.rows + (top + bottom) as usize,
                cols: grid.cols + (left + right) as usize,
            }
        }
        12..17 => moved(between(-0.15, 0.15), between(-0.15, 0.15)),
        _ => moved(between(-0.04, 0.04), between(-0.04, 0.04)),
    }
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [mode, out, scores, files @ ..] = &arguments[..] else {
        bail!("usage: signs known|searched OUT SCORE,SCORE... TRUTH.json...");
    };
    let mut sinks = HashMap::new();
    for (number, file) in files.iter().map(Path::new).enumerate() {
        let truth: Truth = serde_json::from_slice(&fs::read(file)?).with_context(|| file.display().to_string())?;
        let picture = image::open(file.with_file_name(&truth.picture))?.into_rgb8();
        let matching = if truth.rules == "cross" { Matching::Cross } else { Matching::Link };
        let studies = if mode == "searched" {
            study::searched(&picture, matching)
        } else {
            let lattice = given_lattice(truth.grid, &picture, &mut Rng::with_seed(number as u64));
            study::known(&picture, matching, &lattice).into_iter().collect()
        };
        for study in &studies {
            let offset = truth.offset(&study.labelled);
            for decision in study.decisions.iter().filter(|decision| scores.contains(decision.score)) {
                let Some(answer) = truth.answer(study, offset, decision) else { continue };
                if !sinks.contains_key(decision.score) {
                    let stem = Path::new(out).join(decision.score);
                    fs::write(stem.with_extension("keys"), decision.signs.keys().join("\n"))?;
                    sinks.insert(decision.score, BufWriter::new(File::create(stem.with_extension("rows"))?));
                }
                let head = [number as f32, answer.into()];
                let row: Vec<u8> =
                    head.iter().chain(decision.signs.values()).flat_map(|value| value.to_le_bytes()).collect();
                sinks.get_mut(decision.score).context("the sink was just made")?.write_all(&row)?;
            }
        }
    }
    Ok(sinks.values_mut().try_for_each(Write::flush)?)
}
