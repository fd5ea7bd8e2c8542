//! How far the board in play has come, and how fast.

use std::time::Duration;

use crate::bot::Event;

#[derive(Clone)]
pub struct Progress {
    pub number: u32,
    pub tiles: usize,
    pub left: usize,
    /// Without pauses and waits.
    pub played: Duration,
    /// Up to when `played` is counted; `None` while play is held up.
    counted_to: Option<Duration>,
}

impl Progress {
    /// Brings the progress of the latest board up to `event`.
    pub fn follow(latest: &mut Option<Self>, time: Duration, event: &Event) {
        if let &Event::Board { number, ref board, .. } = event
            && latest.as_ref().is_none_or(|known| known.number != number)
        {
            let tiles = board.tile_count();
            *latest = Some(Self { number, tiles, left: tiles, played: Duration::ZERO, counted_to: Some(time) });
        }
        let Some(progress) = latest else { return };
        match event {
            Event::Tap { .. } => progress.count_to(time),
            Event::Waiting(_) | Event::LinkLost { .. } => progress.counted_to = None,
            Event::Progress { tiles, .. } => progress.left = *tiles,
            Event::BoardEnd(summary) => progress.left = summary.remaining,
            _ => {}
        }
    }

    pub fn gone(&self) -> usize {
        self.tiles.saturating_sub(self.left)
    }

    /// Tiles a second.
    pub fn pace(&self) -> f64 {
        self.gone() as f64 / self.played.as_secs_f64().max(1.0)
    }

    fn count_to(&mut self, time: Duration) {
        self.played += time.saturating_sub(self.counted_to.unwrap_or(time));
        self.counted_to = Some(time);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::{Cause, Wait};
    use crate::game::{Board, Matching};
    use crate::vision::Lattice;

    #[test]
    fn a_pause_does_not_lower_the_pace() {
        let grid = Lattice { left: 0.0, top: 0.0, right: 8.0, bottom: 1.0, rows: 1, cols: 8 };
        let (board, tap) = (Board::from_rows(&[[1; 8]]), Event::Tap { row: 0, col: 0 });
        let pause = Wait { cause: Cause::Paused, tiles_left: None, detail: None, needs_person: false };
        let mut progress = None;
        for (second, event) in [
            (10, Event::Board { number: 1, rules: Matching::Link, grid, board: board.clone() }),
            (11, tap.clone()),
            (12, Event::Waiting(pause)),
            (27, tap.clone()),
            (28, tap),
            (28, Event::Progress { tiles: 2, board }),
        ] {
            Progress::follow(&mut progress, Duration::from_secs(second), &event);
        }
        assert_eq!(progress.unwrap().pace(), 3.0);
    }
}
