//! Draws what was read, and the plan, over the picture that it was read from.

use image::RgbImage;

use super::canvas::{BLACK, Canvas, Colour, WHITE};
use super::turn::replay;
use crate::game::{Board, Cell, EMPTY, Move, Rules, WALL};
use crate::vision::Lattice;

/// More paths than this hide the tiles; the later moves show only as numbers.
const PATHS_DRAWN: usize = 6;

const LATTICE: Colour = [0, 255, 255];
const WARNING: Colour = [255, 32, 32];
const PATHS: [Colour; PATHS_DRAWN] =
    [[255, 230, 0], [255, 110, 255], [80, 255, 80], [255, 160, 40], [110, 190, 255], [255, 170, 170]];

/// The picture with the lattice, each cell's kind (top left, white on black), the move that removes
/// each tile (bottom right), the paths of the first moves, crosses on walls and red frames on doubts.
pub fn annotate(
    picture: &RgbImage,
    lattice: &Lattice,
    board: &Board,
    doubtful: &[Cell],
    rules: &Rules,
    moves: &[Move],
) -> RgbImage {
    let (width, height) = lattice.pitch();
    let dot = (width.min(height) / 24.0).round().max(1.0);
    let mut canvas = Canvas { picture: picture.clone(), lattice, dot };
    let turns = replay(board, rules, moves);

    for cell in board.cells() {
        canvas.frame(cell, (dot / 2.0).floor().max(1.0), LATTICE);
    }
    for (turn, colour) in turns.iter().zip(PATHS) {
        for (thickness, ink) in [(dot + 2.0, BLACK), (dot, colour)] {
            for (from, to) in turn.legs() {
                canvas.line(canvas.waypoint(from), canvas.waypoint(to), thickness, ink);
            }
        }
    }
    for &cell in doubtful {
        canvas.frame(cell, dot + 1.0, WARNING);
    }
    for cell in board.cells() {
        let [top_left, top_right, bottom_right, bottom_left] = canvas.corners(cell);
        match board[cell] {
            EMPTY => {}
            WALL => {
                canvas.line(top_left, bottom_right, dot, WARNING);
                canvas.line(top_right, bottom_left, dot, WARNING);
            }
            kind => canvas.paste(&canvas.label(kind as usize, WHITE, BLACK), top_left),
        }
    }
    for (index, turn) in turns.iter().enumerate() {
        let label = canvas.label(index + 1, BLACK, *PATHS.get(index).unwrap_or(&WHITE));
        for cell in turn.removes.iter().map(|&cell| turn.origin(cell)) {
            let (right, bottom) = canvas.corners(cell)[2];
            canvas.paste(&label, (right - f64::from(label.width()), bottom - f64::from(label.height())));
        }
    }
    canvas.picture
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    const GREY: Rgb<u8> = Rgb([90, 90, 90]);

    #[test]
    fn draws_paths_walls_and_doubts_where_they_belong() {
        let lattice = Lattice { left: -3.0, top: 0.0, right: 147.0, bottom: 100.0, rows: 2, cols: 3 };
        let board = Board::from_rows(&[[1, 0, 1], [0, WALL, 0]]);
        let moves = [Move::Link(Cell::new(0, 0), Cell::new(0, 2))];
        let picture = RgbImage::from_pixel(145, 100, GREY);
        let drawn = annotate(&picture, &lattice, &board, &[Cell::new(1, 2)], &Rules::default(), &moves);
        assert_eq!(drawn[(72, 25)].0, PATHS[0]);
        assert_eq!(drawn[(72, 75)].0, WARNING);
        assert_eq!(drawn[(97, 75)].0, WARNING);
        assert_eq!(drawn[(22, 75)], GREY);
    }
}
