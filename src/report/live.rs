//! The board in play with its progress and pace, as text for a terminal to redraw.

use std::time::Duration;

use super::board::render;
use crate::bot::Event;
use crate::game::{Board, Cell};

const BAR_WIDTH: usize = 24;

pub struct Live {
    number: u32,
    board: Board,
    tiles_at_start: usize,
    started: Duration,
    /// Taps that no frame has confirmed yet.
    tapped: Vec<Cell>,
}

impl Live {
    /// The view after `event`; there is none between boards.
    pub fn follow(view: Option<Self>, time: Duration, event: &Event) -> Option<Self> {
        match (view, event) {
            (_, Event::BoardEnd(_)) => None,
            (Some(view), Event::Board { number, board, .. }) if view.number == *number => Some(view.showing(board)),
            (_, Event::Board { number, board, .. }) => {
                let (board, tiles_at_start) = (board.clone(), board.tile_count());
                Some(Self { number: *number, board, tiles_at_start, started: time, tapped: Vec::new() })
            }
            (Some(view), Event::Progress { board, .. }) => Some(view.showing(board)),
            (Some(mut view), &Event::Tap { row, col }) => {
                view.tapped.push(Cell::new(row, col));
                Some(view)
            }
            (view, _) => view,
        }
    }

    /// The board is left out where it would not fit a terminal of `columns` and `lines`.
    pub fn text(&self, time: Duration, columns: usize, lines: usize) -> String {
        let fits = 3 * self.board.cols() < columns && self.board.rows() + 2 <= lines;
        let board = if fits { render(&self.board, &self.tapped) } else { String::new() };
        board + &self.progress(time).chars().take(columns.saturating_sub(1)).collect::<String>() + "\n"
    }

    fn progress(&self, time: Duration) -> String {
        let (gone, seconds) =
            (self.tiles_at_start.saturating_sub(self.board.tile_count()), (time - self.started).as_secs_f64());
        let done = BAR_WIDTH * gone / self.tiles_at_start.max(1);
        let (bar, pace) = ("#".repeat(done) + &"-".repeat(BAR_WIDTH - done), gone as f64 / seconds.max(1.0));
        format!("[{bar}] {gone}/{} tiles  {seconds:.1} s  {pace:.1} tiles/s", self.tiles_at_start)
    }

    fn showing(mut self, board: &Board) -> Self {
        self.tapped.retain(|&cell| {
            board.contains(cell) && board[cell] > 0 && board[cell] == self.board[cell] && *board != self.board
        });
        Self { board: board.clone(), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Matching;
    use crate::vision::Lattice;

    #[test]
    fn shows_the_board_only_where_it_fits() {
        let grid = Lattice { left: 0.0, top: 0.0, right: 4.0, bottom: 1.0, rows: 1, cols: 4 };
        let found = Event::Board { number: 1, rules: Matching::Link, grid, board: Board::from_rows(&[[1, 1, 2, 2]]) };
        let progress = Event::Progress { tiles: 2, board: Board::from_rows(&[[0, 0, 2, 2]]) };
        let view = Live::follow(Live::follow(None, Duration::ZERO, &found), Duration::ZERO, &progress).unwrap();
        let text = |lines| anstream::adapter::strip_str(&view.text(Duration::from_secs(2), 80, lines)).to_string();
        let bar = "[############------------] 2/4 tiles  2.0 s  1.0 tiles/s\n";
        assert_eq!((text(24), text(2)), (format!(" .  .  2  2 \n{bar}"), bar.to_owned()));
    }
}
