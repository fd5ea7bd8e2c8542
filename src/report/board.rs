//! A board as terminal text.
//!
//! The text always carries colour codes. Written through `anstream`, it loses them in a pipe or
//! under `NO_COLOR`, and what is left is a text board that `llk solve` reads.

use anstyle::{Ansi256Color, Effects, Style};

use crate::game::{Board, Cell, EMPTY};

/// Each kind's levels of red, green and blue in the terminal's colour cube (0 to 5), far apart for near kinds.
#[rustfmt::skip]
const CUBE_COLOURS: [[u8; 3]; 36] = [
    [5, 1, 1], [1, 4, 1], [1, 3, 5], [5, 5, 0], [4, 1, 5], [0, 5, 5], [5, 3, 0], [5, 3, 4], [0, 2, 2],
    [2, 1, 0], [3, 5, 0], [0, 0, 4], [3, 0, 0], [3, 5, 4], [2, 2, 0], [3, 3, 5], [5, 0, 3], [0, 2, 0],
    [5, 4, 3], [2, 0, 3], [0, 4, 3], [4, 2, 1], [0, 1, 2], [4, 4, 2], [2, 0, 1], [3, 4, 5], [4, 1, 0],
    [2, 3, 2], [2, 1, 5], [5, 5, 4], [3, 2, 3], [0, 5, 0], [3, 3, 0], [0, 2, 4], [5, 4, 5], [3, 1, 2],
];

/// One line a row. The `marked` cells stand out: doubtful ones, or those about to be tapped.
pub fn render(board: &Board, marked: &[Cell]) -> String {
    let width = board.cells().map(|cell| board[cell].to_string().len()).fold(2, usize::max);
    let mut text = String::new();
    for cell in board.cells() {
        let emphasis = if marked.contains(&cell) { Effects::INVERT | Effects::UNDERLINE } else { Effects::new() };
        let style = style(board[cell]) | emphasis;
        let label = if board[cell] == EMPTY { ".".to_owned() } else { board[cell].to_string() };
        text += &format!("{style}{label:>width$} {style:#}");
        if cell.col + 1 == board.cols() {
            text.push('\n');
        }
    }
    text
}

/// The colour that stands for a kind, in the terminal and in drawn boards.
pub fn colour(kind: i32) -> [u8; 3] {
    cube_colour(kind).map(|level| if level == 0 { 0 } else { 55 + 40 * level })
}

/// Whether black writing reads better than white on a kind's colour.
pub fn is_light(kind: i32) -> bool {
    let [red, green, blue] = colour(kind).map(u32::from);
    3 * red + 6 * green + blue > 1300
}

fn cube_colour(kind: i32) -> [u8; 3] {
    CUBE_COLOURS[(kind - 1).rem_euclid(CUBE_COLOURS.len() as i32) as usize]
}

fn cube([red, green, blue]: [u8; 3]) -> Ansi256Color {
    Ansi256Color(16 + 36 * red + 6 * green + blue)
}

/// A kind's colour on a terminal.
pub fn paint(kind: i32) -> Ansi256Color {
    cube(cube_colour(kind))
}

/// The colour of writing on it.
pub fn ink(kind: i32) -> Ansi256Color {
    cube(if is_light(kind) { [0; 3] } else { [5; 3] })
}

fn style(value: i32) -> Style {
    match value {
        EMPTY => Style::new().dimmed(),
        ..EMPTY => cube([3; 3]).on(cube([1; 3])),
        kind => ink(kind).on(paint(kind)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::text;

    #[test]
    fn without_colour_it_is_a_text_board() {
        let board = Board::from_rows(&[[1, 0, 12], [12, 1, -1]]);
        let plain = anstream::adapter::strip_str(&render(&board, &[Cell::new(0, 0)])).to_string();
        assert_eq!(plain, " 1  . 12 \n12  1 -1 \n");
        assert_eq!(text::parse(&plain), Ok(board));
    }
}
