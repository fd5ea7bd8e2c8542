//! The board in play with its progress and pace, on a progress bar.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::progress::Progress;
use super::tiles::{self, Glyphs};
use super::turn;
use crate::bot::{BelievedBoard, Event};

/// For the bar, and for the cursor below it.
const BAR_LINES: usize = 2;

pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}[{bar:24}] {prefix}");
    ProgressBar::no_length().with_style(style.expect("the template is valid").progress_chars("#-"))
}

#[derive(Default)]
pub struct Live {
    progress: Option<Progress>,
    /// `None` between boards.
    belief: Option<BelievedBoard>,
}

impl Live {
    pub fn follow(&mut self, time: Duration, event: &Event) {
        Progress::follow(&mut self.progress, time, event);
        match event {
            Event::Seen(snapshot) => self.belief.clone_from(&snapshot.belief),
            Event::BoardEnd(_) => self.belief = None,
            _ => {}
        }
    }

    pub fn has_board(&self) -> bool {
        self.belief.is_some()
    }

    /// The board is left out where it would not fit a terminal of `columns` and `lines`.
    pub fn show(&self, bar: &ProgressBar, columns: usize, lines: usize) {
        let (Some(progress), Some(BelievedBoard { board, rules, moves, .. })) = (&self.progress, &self.belief) else {
            return;
        };
        bar.update(|state| {
            state.set_len(progress.tiles as u64);
            state.set_pos(progress.gone() as u64);
        });
        // Figures only, since the bar takes every character to be one column wide, which a Chinese one is not.
        bar.set_prefix(format!("{}/{}  {:.1}/s", progress.gone(), progress.tiles, progress.pace()));
        let next = turn::replay(board, rules, &moves[..moves.len().min(1)]);
        let space = (columns, lines.saturating_sub(BAR_LINES));
        bar.set_message(tiles::render(board, next.first(), Glyphs::for_terminal(), space).unwrap_or_default());
    }
}
