//! A solution as an animation, made from the board's own picture.

use std::time::Duration;

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use super::board::{colour, is_light};
use super::canvas::{BLACK, Canvas, Colour, WHITE};
use super::gif::{GifError, GifWriter};
use super::solution::Solution;
use super::turn::{Turn, origin};
use crate::game::{Board, Cell, EMPTY};
use crate::vision::Lattice;

/// The longer side of a cell, and of the whole animation, at most.
const CELL_PIXELS: f64 = 48.0;
const FRAME_PIXELS: f64 = 1200.0;

const TABLE: Colour = [30, 34, 42];
const OBSTACLE: Colour = [90, 90, 96];
const PATH: Colour = [255, 230, 0];

const FIRST_AND_LAST: Duration = Duration::from_millis(1500);
const EACH_MOVE: Duration = Duration::from_millis(400);

/// A picture of a board that has none: coloured tiles with their kinds written on them.
pub fn draw_board(board: &Board) -> (RgbImage, Lattice) {
    let (picture, lattice) = table(board, (CELL_PIXELS, CELL_PIXELS));
    let (side, _) = lattice.pitch();
    let mut canvas = Canvas { picture, lattice: &lattice, dot: 1.0 };
    for cell in board.cells().filter(|&cell| board[cell] != EMPTY) {
        let (kind, (left, top), (x, y)) = (board[cell], canvas.corners(cell)[0], lattice.centre(cell));
        let paper = if kind > EMPTY { colour(kind) } else { OBSTACLE };
        canvas.paste(&RgbImage::from_pixel(side as u32 - 2, side as u32 - 2, Rgb(paper)), (left + 1.0, top + 1.0));
        if kind > EMPTY {
            canvas.dot = (side / (4 * kind.to_string().len().max(3) + 2) as f64).floor().max(1.0);
            let label = canvas.label(kind as usize, if is_light(kind) { BLACK } else { WHITE }, paper);
            canvas.paste(&label, (x - f64::from(label.width()) / 2.0, y - f64::from(label.height()) / 2.0));
        }
    }
    (canvas.picture, lattice)
}

/// A GIF with one frame a move. The tiles are cut out of `picture` and laid on a plain table.
pub fn animate(picture: &RgbImage, lattice: &Lattice, solution: &Solution) -> Result<Vec<u8>, GifError> {
    let board = solution.board;
    let (mut frame, layout) = table(board, lattice.pitch());
    let (width, height) = layout.pitch();
    let cut_out = |cell: Cell| {
        let [(left, top), (right, bottom)] =
            [-0.5, 0.5].map(|by| lattice.point(cell.row as f64 + by, cell.col as f64 + by));
        let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| edge.round() as u32);
        let tile = imageops::crop_imm(picture, left, top, right - left, bottom - top);
        imageops::resize(&*tile, width as u32, height as u32, FilterType::Triangle)
    };
    let sprites: Vec<RgbImage> = board.cells().map(cut_out).collect();
    let bare = RgbImage::from_pixel(width as u32, height as u32, Rgb(TABLE));
    let lay = |frame: &mut RgbImage, cell: Cell, tile: Option<Cell>| {
        let sprite = tile.map_or(&bare, |tile| &sprites[tile.row * board.cols() + tile.col]);
        let (left, top) = layout.point(cell.row as f64 - 0.5, cell.col as f64 - 0.5);
        imageops::replace(frame, sprite, left.round() as i64, top.round() as i64);
    };

    let mut gif = GifWriter::default();
    for cell in board.cells().filter(|&cell| board[cell] != EMPTY) {
        lay(&mut frame, cell, Some(cell));
    }
    gif.add(&frame, FIRST_AND_LAST)?;
    for turn in solution.turns() {
        gif.add(&with_move(frame.clone(), &layout, &turn), EACH_MOVE)?;
        let [before, after] = &turn.serials;
        for cell in board.cells().filter(|&cell| before[cell] != after[cell]) {
            lay(&mut frame, cell, (after[cell] > EMPTY).then(|| origin(after, cell)));
        }
    }
    gif.add(&frame, FIRST_AND_LAST)?;
    gif.finish()
}

/// A bare table with room for a path round the board, and whole-pixel cells no larger than `pitch`.
fn table(board: &Board, pitch: (f64, f64)) -> (RgbImage, Lattice) {
    let (rows, cols) = (board.rows() as f64, board.cols() as f64);
    let longest = (pitch.0 * (cols + 2.0)).max(pitch.1 * (rows + 2.0));
    let scale = (CELL_PIXELS / pitch.0.max(pitch.1)).min(FRAME_PIXELS / longest).min(1.0);
    let [width, height] = [pitch.0, pitch.1].map(|length| (length * scale).round().max(1.0));
    let (right, bottom) = (width * (cols + 1.0), height * (rows + 1.0));
    let lattice = Lattice { left: width, top: height, right, bottom, rows: board.rows(), cols: board.cols() };
    (RgbImage::from_pixel((right + width) as u32, (bottom + height) as u32, Rgb(TABLE)), lattice)
}

fn with_move(picture: RgbImage, lattice: &Lattice, turn: &Turn) -> RgbImage {
    let dot = (lattice.pitch().0 / 12.0).round().max(1.0);
    let mut canvas = Canvas { picture, lattice, dot };
    for (thickness, ink) in [(dot + 2.0, BLACK), (dot, PATH)] {
        for (from, to) in turn.legs() {
            canvas.line(canvas.waypoint(from), canvas.waypoint(to), thickness, ink);
        }
        for &cell in &turn.removes {
            canvas.frame(cell, thickness, ink);
        }
    }
    canvas.picture
}
