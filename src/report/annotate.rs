//! Draws what was read, and the plan, over the picture that it was read from.

use image::{Rgb, RgbImage};

use crate::game::{Board, Cell, EMPTY, Move, Rules, WALL, link};
use crate::vision::Lattice;

/// More paths than this hide the tiles; the later moves show only as numbers.
const PATHS_DRAWN: usize = 6;

type Colour = [u8; 3];
type Point = (f64, f64);

const BLACK: Colour = [0, 0, 0];
const WHITE: Colour = [255, 255, 255];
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
            for &(from, to) in &turn.legs {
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
            kind => canvas.number(kind as usize, top_left, WHITE, BLACK),
        }
    }
    for (index, turn) in turns.iter().enumerate() {
        let (width, height) = canvas.number_size(index + 1);
        for &cell in &turn.origins {
            let (right, bottom) = canvas.corners(cell)[2];
            canvas.number(index + 1, (right - width, bottom - height), BLACK, *PATHS.get(index).unwrap_or(&WHITE));
        }
    }
    canvas.picture
}

/// One move as it is drawn.
struct Turn {
    legs: Vec<(link::Waypoint, link::Waypoint)>,
    /// Where the removed tiles stand in the picture, which is before any slide.
    origins: Vec<Cell>,
}

/// The moves up to the first illegal one.
fn replay(board: &Board, rules: &Rules, moves: &[Move]) -> Vec<Turn> {
    let cells: Vec<Cell> = board.cells().collect();
    let serial = |cell: Cell| (cell.row * board.cols() + cell.col + 1) as i32;
    let mut serials =
        Board::from_fn(board.rows(), board.cols(), |cell| if board[cell] > EMPTY { serial(cell) } else { board[cell] });
    let mut board = board.clone();
    let mut turns = Vec::new();
    for &step in moves {
        let Some(next) = rules.play(&board, step) else { break };
        let removed = rules.removed_by(&board, step);
        let waypoint = |cell: Cell| (cell.row as i32, cell.col as i32);
        let legs = match step {
            Move::Cross(tap) => removed.iter().map(|&tile| (waypoint(tap), waypoint(tile))).collect(),
            Move::Link(from, to) => {
                let path = link::path(&board, from, to, rules.edge_paths).unwrap_or_default();
                path.windows(2).map(|leg| (leg[0], leg[1])).collect()
            }
        };
        let origins = removed.iter().map(|&cell| cells[std::mem::replace(&mut serials[cell], EMPTY) as usize - 1]);
        turns.push(Turn { legs, origins: origins.collect() });
        rules.gravity.settle(&mut serials, rules.middle);
        board = next;
    }
    turns
}

/// Digits of three dots by five, an octal figure to a row.
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];

struct Canvas<'a> {
    picture: RgbImage,
    lattice: &'a Lattice,
    /// The side in pixels of a dot of a digit, and the thickness of a line.
    dot: f64,
}

impl Canvas<'_> {
    /// A path round a board that fills the picture is kept in sight.
    fn waypoint(&self, (row, col): link::Waypoint) -> Point {
        let (x, y) = self.lattice.point(f64::from(row), f64::from(col));
        let within = |at: f64, size: u32| at.min(f64::from(size) - self.dot).max(self.dot);
        (within(x, self.picture.width()), within(y, self.picture.height()))
    }

    /// Clockwise from the top left.
    fn corners(&self, cell: Cell) -> [Point; 4] {
        [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)]
            .map(|(down, right)| self.lattice.point(cell.row as f64 + down, cell.col as f64 + right))
    }

    fn fill(&mut self, (left, top): Point, (width, height): Point, colour: Colour) {
        for y in top.round() as u32..((top + height).round() as u32).min(self.picture.height()) {
            for x in left.round() as u32..((left + width).round() as u32).min(self.picture.width()) {
                self.picture.put_pixel(x, y, Rgb(colour));
            }
        }
    }

    fn line(&mut self, from: Point, to: Point, thickness: f64, colour: Colour) {
        let longest = f64::from(self.picture.width() + self.picture.height());
        let steps = (to.0 - from.0).hypot(to.1 - from.1).ceil().min(longest).max(1.0);
        for step in 0..=steps as u32 {
            let along = |from: f64, to: f64| from + (to - from) * f64::from(step) / steps - thickness / 2.0;
            self.fill((along(from.0, to.0), along(from.1, to.1)), (thickness, thickness), colour);
        }
    }

    fn frame(&mut self, cell: Cell, thickness: f64, colour: Colour) {
        let corners = self.corners(cell);
        for side in 0..4 {
            self.line(corners[side], corners[(side + 1) % 4], thickness, colour);
        }
    }

    fn number_size(&self, number: usize) -> Point {
        ((4 * number.to_string().len() + 1) as f64 * self.dot, 7.0 * self.dot)
    }

    fn number(&mut self, number: usize, (left, top): Point, ink: Colour, paper: Colour) {
        let dot = self.dot;
        self.fill((left, top), self.number_size(number), paper);
        for (place, digit) in number.to_string().bytes().enumerate() {
            let glyph = DIGITS[usize::from(digit - b'0')];
            for bit in (0..15).filter(|bit| glyph >> (14 - bit) & 1 == 1) {
                let (col, row) = (4 * place + bit % 3 + 1, bit / 3 + 1);
                self.fill((left + col as f64 * dot, top + row as f64 * dot), (dot, dot), ink);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Gravity;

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

    #[test]
    fn a_tile_that_slides_is_numbered_where_the_picture_shows_it() {
        let board = Board::from_rows(&[[2, 2], [1, 1]]);
        let rules = Rules { gravity: Gravity::Down, ..Rules::default() };
        let turns = replay(&board, &rules, &[Move::Link(Cell::new(1, 0), Cell::new(1, 1)); 2]);
        assert_eq!(turns[1].origins, [Cell::new(0, 0), Cell::new(0, 1)]);
    }
}
