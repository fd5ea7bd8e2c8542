use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Board, Gravity, Matching, Middle, Mismatch};
use crate::menu::Meaning;
use crate::vision::{GridHint, SavedGrid};

/// What the user has decided. A rule left as `None` is learnt by watching.
///
/// Recordings store this: a new field needs a default, and no field may change its name or meaning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub matching: Option<Matching>,
    pub gravity: Option<Gravity>,
    pub middle: Option<Middle>,
    pub edge_paths: Option<bool>,
    pub lock: Option<Duration>,
    pub mismatch: Option<Mismatch>,
    pub hint: GridHint,
    pub saved_grid: Option<SavedGrid>,
    /// Stop after clearing this many.
    pub boards: Option<u32>,
    /// Read and plan one board, and tap nothing.
    pub dry_run: bool,
    /// How long to wait for a board.
    pub idle: Duration,
    /// How long to try to mend a broken link.
    pub reconnect: Duration,
    /// The least time between two taps.
    pub min_gap: Duration,
    /// On one board.
    pub max_mistakes: u32,
    /// The package that must have the focus; else the one that has it at the first tap.
    pub app: Option<String>,
    /// The most search for one plan, in the units of [`crate::plan::Budget::work`].
    pub plan_work: u64,
    /// Play for so long, and wait out whatever may pass.
    pub duration: Option<Duration>,
    /// Whether the host answers [`super::Event::TextWanted`].
    pub reads_text: bool,
    /// The user's own, beside the built-in ones.
    pub phrases: Vec<(Meaning, String)>,
    /// The most taps on one board on a shuffle button that was read and not taught.
    pub shuffles: u32,
    /// So many lost levels in a row end the run.
    pub max_losses: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            matching: None,
            gravity: None,
            middle: None,
            edge_paths: None,
            lock: None,
            mismatch: None,
            hint: GridHint::default(),
            saved_grid: None,
            boards: None,
            dry_run: false,
            idle: Duration::from_secs(45),
            reconnect: Duration::from_secs(30),
            min_gap: Duration::ZERO,
            max_mistakes: 20,
            app: None,
            plan_work: 4_000_000,
            duration: None,
            reads_text: false,
            phrases: Vec::new(),
            shuffles: 0,
            max_losses: 3,
        }
    }
}

impl Settings {
    /// For settings from a file that anyone may have edited.
    pub fn is_within_limits(&self) -> bool {
        const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
        let saved_size = self.saved_grid.map(|saved| (saved.lattice.rows, saved.lattice.cols));
        let mut sides = self.hint.size.into_iter().chain(saved_size).flat_map(<[usize; 2]>::from);
        let times =
            [self.idle, self.reconnect, self.min_gap, self.lock.unwrap_or_default(), self.duration.unwrap_or_default()];
        sides.all(|side| (1..=Board::MAX_SIDE).contains(&side))
            && times.iter().all(|&time| time <= YEAR)
            && self.plan_work <= 100 * Self::default().plan_work
    }
}
