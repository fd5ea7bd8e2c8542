//! A board on a terminal as coloured tiles, with the link of the next move.

use std::collections::HashMap;

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::board::{ink, paint};
use super::turn::Turn;
use crate::game::link::Waypoint;
use crate::game::{Board, Cell, EMPTY};
use crate::words::Language;

const TILE_COLUMNS: usize = 3;
const LINK: Style = AnsiColor::BrightYellow.on_default().bold();
const OBSTACLE: Ansi256Color = Ansi256Color(240);

/// The characters that a board is drawn with.
pub struct Glyphs {
    /// Tells kinds apart whose colours are near.
    symbols: &'static str,
    /// The lower part of a tile, where there is room for one.
    foot: char,
    /// Across, down, and the corners that lead down and right, down and left, up and right, up and left.
    link: [char; 6],
}

const DRAWN: Glyphs = Glyphs {
    symbols: "●▲■◆♥♠♣○□◊¤", foot: '▀', link: ['━', '┃', '┏', '┓', '┗', '┛']
};
const ASCII: Glyphs = Glyphs { symbols: "@#$%&*+=ox?", foot: ' ', link: ['-', '|', '+', '+', '+', '+'] };

impl Glyphs {
    /// On a Chinese Windows, the console that came before Windows Terminal draws shapes and lines two columns wide.
    pub fn for_terminal() -> &'static Self {
        let is_old_console = cfg!(windows) && std::env::var_os("WT_SESSION").is_none();
        if is_old_console && Language::of_terminal() == Language::Chinese { &ASCII } else { &DRAWN }
    }
}

/// The sides by which the link leaves a cell.
#[derive(Clone, Copy, Default)]
struct Sides {
    up: bool,
    down: bool,
    left: bool,
    right: bool,
}

/// `None` if the board does not fit into so many columns and lines. A free ring of cells is left for the link.
pub fn render(board: &Board, turn: Option<&Turn>, glyphs: &Glyphs, (columns, lines): (usize, usize)) -> Option<String> {
    let (rows, cols) = (board.rows() as i32, board.cols() as i32);
    let has_feet = 2 * (board.rows() + 1) < lines;
    let has_gaps = (TILE_COLUMNS + 1) * (board.cols() + 2) <= columns;
    if TILE_COLUMNS * (board.cols() + 2) > columns || board.rows() + 2 > lines {
        return None;
    }
    let link = turn.map(sides).unwrap_or_default();
    let drawing = Drawing { board, glyphs, has_gaps, link, removes: turn.map_or(&[], |turn| &turn.removes) };
    let mut text = String::new();
    for row in -1..=rows {
        text.extend((-1..=cols).map(|col| drawing.face((row, col))).chain(["\n".to_owned()]));
        if has_feet && row < rows {
            text.extend((-1..=cols).map(|col| drawing.foot((row, col))).chain(["\n".to_owned()]));
        }
    }
    Some(text)
}

fn sides(turn: &Turn) -> HashMap<Waypoint, Sides> {
    let mut sides = HashMap::<Waypoint, Sides>::new();
    for (from, to) in turn.legs() {
        let ((top, left), (bottom, right)) = (from.min(to), from.max(to));
        for row in top..bottom {
            sides.entry((row, left)).or_default().down = true;
            sides.entry((row + 1, left)).or_default().up = true;
        }
        for col in left..right {
            sides.entry((top, col)).or_default().right = true;
            sides.entry((top, col + 1)).or_default().left = true;
        }
    }
    sides
}

struct Drawing<'a> {
    board: &'a Board,
    glyphs: &'a Glyphs,
    /// Whether there is room for a column between tiles.
    has_gaps: bool,
    link: HashMap<Waypoint, Sides>,
    removes: &'a [Cell],
}

impl Drawing<'_> {
    /// The cell and its value, unless it is empty or outside.
    fn content(&self, (row, col): Waypoint) -> Option<(Cell, i32)> {
        let cell = Cell::new(row.try_into().ok()?, col.try_into().ok()?);
        (self.board.contains(cell) && self.board[cell] != EMPTY).then(|| (cell, self.board[cell]))
    }

    fn face(&self, at: Waypoint) -> String {
        let sides = self.link.get(&at).copied().unwrap_or_default();
        let [before, after] =
            [sides.left, sides.right].map(|is_linked| if is_linked { self.glyphs.link[0] } else { ' ' });
        let body = match self.content(at) {
            None => styled(LINK, format!("{before}{}{after}", self.joint(sides))),
            Some((_, ..EMPTY)) => styled(Style::new().bg_color(Some(OBSTACLE.into())), "   "),
            Some((cell, kind)) => {
                let symbol = self.glyphs.symbols.chars().cycle().nth(kind as usize - 1).unwrap_or(' ');
                let [open, close] = if self.removes.contains(&cell) { ['[', ']'] } else { [' '; 2] };
                styled(ink(kind).on(paint(kind)).bold(), format!("{open}{symbol}{close}"))
            }
        };
        if self.has_gaps { body + &styled(LINK, after) } else { body }
    }

    fn foot(&self, at: Waypoint) -> String {
        let colour = self.content(at).map(|(_, value)| if value < EMPTY { OBSTACLE } else { paint(value) });
        let foot = colour.map_or(" ".to_owned(), |colour| styled(colour.on_default(), self.glyphs.foot));
        let is_linked = self.link.get(&at).is_some_and(|sides| sides.down);
        let middle = if is_linked { styled(LINK, self.glyphs.link[1]) } else { foot.clone() };
        let gap = if self.has_gaps { " " } else { "" };
        format!("{foot}{middle}{foot}{gap}")
    }

    fn joint(&self, Sides { up, down, left, right }: Sides) -> char {
        let [across, upright, down_right, down_left, up_right, up_left] = self.glyphs.link;
        match (up, down, left, right) {
            (true, true, ..) => upright,
            (.., true, true) => across,
            (_, true, _, true) => down_right,
            (_, true, true, _) => down_left,
            (true, .., true) => up_right,
            (true, _, true, _) => up_left,
            _ => ' ',
        }
    }
}

fn styled(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Move, Rules};
    use crate::report::turn::replay;

    fn drawn_in(space: (usize, usize)) -> Option<Vec<String>> {
        let board = Board::from_rows(&[[1, 2, 1], [0, 2, 0]]);
        let turns = replay(&board, &Rules::default(), &[Move::Link(Cell::new(0, 0), Cell::new(0, 2))]);
        let text = anstream::adapter::strip_str(&render(&board, turns.first(), &DRAWN, space)?).to_string();
        Some(text.lines().map(|line| line.trim_end().to_owned()).collect())
    }

    #[test]
    fn a_link_runs_round_the_outside() {
        assert_eq!(drawn_in((20, 4)).unwrap(), ["     ┏━━━━━━━┓", "    [●]  ▲  [●]", "         ▲", ""]);
        assert_eq!(drawn_in((15, 4)).unwrap(), ["    ┏━━━━━┓", "   [●] ▲ [●]", "       ▲", ""]);
    }

    #[test]
    fn the_board_takes_no_more_room_than_there_is() {
        assert_eq!(
            [(14, 7), (20, 3), (20, 6), (20, 7)].map(|space| Some(drawn_in(space)?.len())),
            [None, None, Some(4), Some(7)]
        );
    }
}
