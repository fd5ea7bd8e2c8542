//! The playing field of Color Tiles, which may reach beyond its last tiles.

use image::RgbImage;

use crate::game::Board;
use crate::vision::face::Face;
use crate::vision::numbers::colour_gap;
use crate::vision::{Lattice, Reading};

/// The lattice of `reading`, widened by every row and column that shows the field's slots or squares.
pub fn whole_field(picture: &RgbImage, reading: &Reading) -> Lattice {
    let is_field = |line: Lattice| {
        let centres: Vec<_> = Board::empty(line.rows, line.cols).cells().map(|cell| line.centre(cell)).collect();
        let faces: Vec<Face> = centres.iter().map(|&centre| Face::sample(picture, centre, line.pitch())).collect();
        // A margin may have the colour of the field, but it has no cells.
        let is_cell = |pair: &[Face]| !pair[0].is_open() || colour_gap(pair[0].centre, pair[1].centre) > 3.0;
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
