//! The board in play with its progress and pace, on a progress bar.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::board::render;
use crate::bot::Event;
use crate::game::{Board, Cell};

pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}[{bar:24}] {pos}/{len} tiles  {prefix}");
    ProgressBar::no_length().with_style(style.expect("the template is valid").progress_chars("#-"))
}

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
    pub fn show(&self, bar: &ProgressBar, time: Duration, columns: usize, lines: usize) {
        let fits = 3 * self.board.cols() < columns && self.board.rows() + 2 <= lines;
        let gone = self.tiles_at_start.saturating_sub(self.board.tile_count());
        // The device's clock and not the bar's, as a simulated phone may run faster.
        let seconds = (time - self.started).as_secs_f64();
        bar.update(|state| {
            state.set_len(self.tiles_at_start as u64);
            state.set_pos(gone as u64);
        });
        bar.set_prefix(format!("{seconds:.1} s  {:.1} tiles/s", gone as f64 / seconds.max(1.0)));
        bar.set_message(if fits { render(&self.board, &self.tapped) } else { String::new() });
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
        let bar = ProgressBar::hidden();
        let board_in = |lines| {
            view.show(&bar, Duration::from_secs(2), 80, lines);
            anstream::adapter::strip_str(&bar.message()).to_string()
        };
        assert_eq!([board_in(24), board_in(2)], [" .  .  2  2 \n", ""]);
        assert_eq!((bar.position(), bar.length(), bar.prefix()), (2, Some(4), "2.0 s  1.0 tiles/s".into()));
    }
}
