//! From the lattice round the tiles to that of the whole board, which may reach beyond its last tiles.

use image::RgbImage;

use crate::game::{Board, Matching};
use crate::vision::contrast::GRAIN;
use crate::vision::face::Face;
use crate::vision::numbers::colour_gap;
use crate::vision::{GridHint, GridSize, Lattice, NoBoard, Reading};

pub fn whole_board(
    picture: &RgbImage,
    matching: Matching,
    hint: &GridHint,
    reading: &Reading,
) -> Result<Lattice, NoBoard> {
    let seen = if matching == Matching::Cross { whole_field(picture, reading) } else { reading.lattice };
    obey(hint, seen, picture)
}

/// The lattice of `reading`, widened by every row and column that shows the slots or squares of Color Tiles.
fn whole_field(picture: &RgbImage, reading: &Reading) -> Lattice {
    let is_field = |line: Lattice| {
        let centres: Vec<_> = Board::empty(line.rows, line.cols).cells().map(|cell| line.centre(cell)).collect();
        let faces: Vec<Face> = centres.iter().map(|&centre| Face::sample(picture, centre, line.pitch())).collect();
        // A margin may have the colour of the field, but it has no cells.
        let is_cell = |pair: &[Face]| !pair[0].is_open() || colour_gap(pair[0].centre, pair[1].centre) > GRAIN;
        line.lies_in(picture)
            && faces.windows(2).all(is_cell)
            && faces.iter().all(|face| reading.kinds.is_background(face))
    };
    let mut field = reading.lattice;
    loop {
        let (rows, cols) = (field.rows as i32, field.cols as i32);
        let lines_and_results = [
            (field.section(-1..0, 0..cols), field.section(-1..rows, 0..cols)),
            (field.section(rows..rows + 1, 0..cols), field.section(0..rows + 1, 0..cols)),
            (field.section(0..rows, -1..0), field.section(0..rows, -1..cols)),
            (field.section(0..rows, cols..cols + 1), field.section(0..rows, 0..cols + 1)),
        ];
        match lines_and_results
            .into_iter()
            .find(|&(line, wider)| wider.rows.max(wider.cols) <= Board::MAX_SIDE && is_field(line))
        {
            Some((_, wider)) => field = wider,
            None => return field,
        }
    }
}

/// The lattice `found`, widened to what the user told of it.
fn obey(hint: &GridHint, found: Lattice, picture: &RgbImage) -> Result<Lattice, NoBoard> {
    let (width, height) = found.pitch();
    if let Some([left, top, right, bottom]) = hint.bounds {
        // Rough bounds choose the cells; the picture says where exactly they are.
        let cells = |from: f64, to: f64, start: f64, pitch: f64| {
            ((from - start) / pitch).round() as i32..((to - start) / pitch).round() as i32
        };
        return Ok(found.section(cells(top, bottom, found.top, height), cells(left, right, found.left, width)));
    }
    let Some((rows, cols)) = hint.size else { return Ok(found) };
    // Rows that have been cleared are put where they leave the board nearest the middle of the picture.
    let widen = |wanted: usize, seen: usize, start: f64, pitch: f64, size: u32| {
        let missing = wanted.checked_sub(seen).filter(|_| (wanted as f64 - 1.0) * pitch < size.into())?;
        let centred = (f64::from(size) - wanted as f64 * pitch) / 2.0;
        let before = ((start - centred) / pitch).round().clamp(0.0, missing as f64) as i32;
        Some(-before..wanted as i32 - before)
    };
    match (
        widen(rows, found.rows, found.top, height, picture.height()),
        widen(cols, found.cols, found.left, width, picture.width()),
    ) {
        (Some(rows), Some(cols)) => Ok(found.section(rows, cols)),
        _ => Err(NoBoard::OtherSize { found: found.size(), given: GridSize { rows, cols } }),
    }
}
