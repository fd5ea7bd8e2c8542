//! How boards have ended, by what the bot saw and what the game said, and how many were lost in a row.

use super::event::{BoardResult, BoardSummary};
use crate::menu::{Stage, Topic, Way};

/// The game's word for a win counts if at most one tile in so many was left: the last moves may have gone unseen.
const UNSEEN_SHARE: usize = 8;

#[derive(Default)]
pub struct Results {
    /// Of the latest board, as far as it is known; `None` before the first.
    latest: Option<BoardResult>,
    losses_in_a_row: u32,
}

impl Results {
    pub fn losses_in_a_row(&self) -> u32 {
        self.losses_in_a_row
    }

    pub fn is_lost(&self) -> bool {
        self.latest == Some(BoardResult::Lost)
    }

    /// While no board is known.
    pub fn stage(&self) -> Stage {
        match self.latest {
            None => Stage::Start,
            Some(BoardResult::Won) => Stage::Won,
            Some(BoardResult::Lost) => Stage::Lost,
            Some(BoardResult::Unknown) => Stage::Gone,
        }
    }

    /// A new board, or a match on one that had seemed lost.
    pub fn play_goes_on(&mut self) {
        self.latest = Some(BoardResult::Unknown);
    }

    /// The game has begun anew, at its title screen.
    pub fn game_restarted(&mut self) {
        self.latest = None;
    }

    /// A board that the game has called lost is reported as that.
    pub fn board_ended(&mut self, summary: &mut BoardSummary) {
        match summary.result {
            BoardResult::Won => (self.latest, self.losses_in_a_row) = (Some(BoardResult::Won), 0),
            _ if self.is_lost() => summary.result = BoardResult::Lost,
            _ => {}
        }
    }

    /// Takes in what a screen announces, and the way on that llk is about to take there.
    pub fn hear(&mut self, topic: Option<Topic>, way: Option<Way>) {
        let gives_up = way.is_some_and(|way| way == Way::GiveUp || way.repeats_a_level());
        let is_loss = topic == Some(Topic::Lost) || (gives_up && topic != Some(Topic::Won));
        if is_loss && self.latest == Some(BoardResult::Unknown) {
            (self.latest, self.losses_in_a_row) = (Some(BoardResult::Lost), self.losses_in_a_row + 1);
        }
    }
}

/// Whether a screen shows that the board of `summary` was won, though llk did not see its last tiles go.
pub fn is_announced_win(summary: &BoardSummary, topic: Option<Topic>, way: Option<Way>) -> bool {
    let leads_onward = matches!(way, Some(Way::Next | Way::Level));
    topic == Some(Topic::Won) && leads_onward && UNSEEN_SHARE * summary.remaining <= summary.tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ended(results: &mut Results, result: BoardResult) -> BoardResult {
        let mut summary = BoardSummary { result, ..BoardSummary::default() };
        results.board_ended(&mut summary);
        summary.result
    }

    #[test]
    fn a_loss_counts_once_and_a_win_ends_the_row() {
        let mut results = Results::default();
        results.hear(Some(Topic::Lost), Some(Way::Retry));
        assert_eq!(results.losses_in_a_row(), 0, "llk did not play that board");
        for _ in 0..2 {
            results.play_goes_on();
            results.hear(Some(Topic::Lost), Some(Way::GiveUp));
            results.hear(Some(Topic::Lost), Some(Way::Retry));
            assert_eq!(ended(&mut results, BoardResult::Unknown), BoardResult::Lost);
        }
        results.play_goes_on();
        assert_eq!((ended(&mut results, BoardResult::Unknown), results.losses_in_a_row()), (BoardResult::Unknown, 2));
        ended(&mut results, BoardResult::Won);
        results.hear(None, Some(Way::Again));
        assert_eq!((results.losses_in_a_row(), results.stage()), (0, Stage::Won));
    }

    #[test]
    fn words_alone_are_no_win() {
        let is_win = |remaining, way| {
            is_announced_win(&BoardSummary { tiles: 80, remaining, ..BoardSummary::default() }, Some(Topic::Won), way)
        };
        assert_eq!(
            [is_win(4, Some(Way::Next)), is_win(40, Some(Way::Next)), is_win(4, Some(Way::Retry))],
            [true, false, false]
        );
    }
}
