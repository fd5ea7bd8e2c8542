//! Writes the signs of the reader's decisions on drawn pictures, each with the right answer. `tools/corpus` runs
//! it and fits the weights.
//!
//!     signs OUT SCORE,SCORE... SHARE TRUTH.json...
//!
//! Each picture is read on a lattice that is given, and `SHARE` of them are searched too. `OUT/SCORE.keys` gets
//! the names of the signs. `OUT/SCORE.rows` gets rows of `f32`: the place of a picture among the arguments, the number
//! of decisions that the row stands for, the answer, and the signs.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use fastrand::Rng;
use image::RgbImage;
use llk::game::{Cell, EMPTY, Matching};
use llk::vision::Lattice;
use llk::vision::study::{self, Decision, Study};
use rayon::prelude::*;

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
    fn answer(&self, marking: &Marking, decision: &Decision) -> Option<u8> {
        if decision.score == "verdict" {
            return marking.verdict;
        }
        let (offset, cols) = (marking.offset?, marking.cols);
        let cells: Vec<_> =
            decision.cells.iter().map(|cell| self.at(Cell::new(cell / cols, cell % cols), offset)).collect();
        match (decision.score, &cells[..]) {
            ("confidence", _) => Some(u8::from(!marking.misread.as_ref()?.contains(&decision.cells[0]))),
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

    fn mark(&self, study: &Study) -> Marking {
        /// A board of which more is misread is no example of a flawed one, nor of none.
        const CELLS_TO_A_FLAW: usize = 6;
        let (Study { labelled, lattice, .. }, misread) = (study, self.misread(study));
        let verdict = match misread.as_ref().map(Vec::len) {
            None => Some(0),
            Some(0) => Some(2),
            Some(flaws) => (flaws <= 2 + self.filled().count() / CELLS_TO_A_FLAW).then_some(1),
        };
        let number = |cell: Cell| {
            let (x, y) = lattice.centre(cell);
            labelled.cell_at(x, y).map(|cell| cell.row * labelled.cols + cell.col)
        };
        let misread = misread.map(|cells| cells.into_iter().filter_map(number).collect());
        Marking { offset: self.offset(labelled), cols: labelled.cols, misread, verdict }
    }

    /// The cells of a study's board that are wrong. `None` if its lattice is, or leaves tiles out.
    fn misread(&self, Study { board, lattice, .. }: &Study) -> Option<Vec<Cell>> {
        let offset = self.offset(lattice)?;
        let pair = |cell: Cell| (self.at(cell, offset).0, board[cell]);
        let true_tiles = self.board.concat().into_iter().filter(|&value| value > EMPTY).count();
        if board.cells().filter(|&cell| pair(cell).0 > EMPTY).count() < true_tiles {
            return None;
        }
        // Where a kind is split or merged, the larger part is right.
        let mut counts: BTreeMap<(i32, i32), usize> = BTreeMap::new();
        board.tiles().for_each(|cell| *counts.entry(pair(cell)).or_default() += 1);
        let is_largest = |own: (i32, i32)| {
            let rivals = counts.iter().filter(|(other, _)| other.1 == own.1 || (own.0 > EMPTY && other.0 == own.0));
            rivals.max_by_key(|&(_, count)| count).is_some_and(|(&largest, _)| largest == own)
        };
        let is_right = |cell: Cell| match pair(cell) {
            (truth, label) if truth == EMPTY || label == EMPTY => truth == label,
            (truth, ..EMPTY) => truth < EMPTY,
            own => is_largest(own),
        };
        Some(board.cells().filter(|&cell| !is_right(cell)).collect())
    }
}

/// A study beside the truth.
struct Marking {
    /// Of the lattice that was labelled.
    offset: Option<(i32, i32)>,
    cols: usize,
    /// By their numbers in that lattice.
    misread: Option<Vec<usize>>,
    /// No board, a flawed reading or an exact one.
    verdict: Option<u8>,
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

/// The decisions of some `scores` on one picture, each with the head of its row.
fn rows(file: &Path, number: usize, scores: &[&str], searched: f32) -> anyhow::Result<Vec<(Decision, [f32; 3])>> {
    /// Most decisions on cells are made right with this chance or more, and one of those stands for so many.
    const EASY: (f32, u8) = (0.998, 16);
    let truth: Truth = serde_json::from_slice(&fs::read(file)?).with_context(|| file.display().to_string())?;
    let picture = image::open(file.with_file_name(&truth.picture))?.into_rgb8();
    let matching = if truth.rules == "cross" { Matching::Cross } else { Matching::Link };
    // Each round of the fit sees other lattices.
    let dice = &mut Rng::with_seed((number * 100 + scores.concat().len()) as u64);
    let mut studies = if dice.f32() < searched { study::searched(&picture, matching) } else { Vec::new() };
    studies.extend(study::known(&picture, matching, &given_lattice(truth.grid, &picture, dice)));
    let mut rows = Vec::new();
    for study in studies {
        let marking = truth.mark(&study);
        for decision in study.decisions.into_iter().filter(|decision| scores.contains(&decision.score)) {
            let Some(answer) = truth.answer(&marking, &decision) else { continue };
            let is_easy = !decision.cells.is_empty() && decision.chances[usize::from(answer)] > EASY.0;
            let stands_for = if is_easy { EASY.1 } else { 1 };
            if dice.u8(..stands_for) == 0 {
                rows.push((decision, [number as f32, stands_for.into(), answer.into()]));
            }
        }
    }
    Ok(rows)
}

fn main() -> anyhow::Result<()> {
    /// Pictures that are studied side by side before their rows are written.
    const BATCH: usize = 64;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [out, scores, searched, files @ ..] = &arguments[..] else {
        bail!("usage: signs OUT SCORE,SCORE... SHARE TRUTH.json...");
    };
    let (scores, searched): (Vec<&str>, f32) = (scores.split(',').collect(), searched.parse()?);
    let of_picture = |&(number, file): &(usize, &String)| rows(Path::new(file), number, &scores, searched);
    let mut sinks = HashMap::new();
    for batch in files.iter().enumerate().collect::<Vec<_>>().chunks(BATCH) {
        let rows: Vec<_> = batch.par_iter().map(of_picture).collect::<anyhow::Result<_>>()?;
        for (decision, head) in rows.into_iter().flatten() {
            if !sinks.contains_key(decision.score) {
                let stem = Path::new(out).join(decision.score);
                fs::write(stem.with_extension("keys"), decision.signs.keys().join("\n"))?;
                sinks.insert(decision.score, BufWriter::new(File::create(stem.with_extension("rows"))?));
            }
            let row: Vec<u8> =
                head.iter().chain(decision.signs.values()).flat_map(|value| value.to_le_bytes()).collect();
            sinks.get_mut(decision.score).context("the sink was just made")?.write_all(&row)?;
        }
    }
    Ok(sinks.values_mut().try_for_each(Write::flush)?)
}
