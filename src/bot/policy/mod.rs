//! Chooses the next tap. One move a frame is the floor; more are sent ahead while predictions come true.

mod options;
mod plan;
mod recovery;
mod safety;
mod selections;
#[cfg(test)]
mod tests;
mod timing;

use std::time::Duration;

use self::options::Options;
pub use self::plan::{Facts, Plan};
use self::recovery::Recovery;
pub use self::selections::{Selections, needs_recovery};
use self::timing::Timing;
pub use self::timing::next_capture;
use super::belief::{Attempt, Belief, Purpose, Tap};
use super::learn::{Experience, Knowledge, Role};
use super::millis;
use super::tiles::{Slide, Tile, Tiles};
use super::view::View;
use super::wait::Cause;
use crate::game::{Cell, Matching, Mismatch, Move};

/// How long a game is given to announce its win before what may be obstacles is tapped.
pub const WIN_WAIT: Duration = millis(1200);
/// The most taps since the latest frame was taken, and so the most that can hit a dialog which no frame has shown.
const BLIND_TAPS: usize = 6;
/// The most moves that no frame has confirmed: at best, after a surprise, and where more than usual is at stake.
const WINDOW: usize = 5;
const WINDOW_AFTER_SURPRISE: usize = 2;
const NARROW_WINDOW: usize = 3;
/// The failures by chance to be expected among those moves, at the most. [`safety`] allows for one lost tap.
const FAILURES_PER_WINDOW: f32 = 0.7;
/// The same for the surprises that this board has had. One spoils the moves behind it, which costs as much as
/// two or three waits for a frame.
const SURPRISES_PER_WINDOW: f32 = 0.4;
/// The chance of a refusal above which a move is watched.
const DOUBTFUL: f32 = 0.15;
/// The weight of refusals from which a selected tile is no reason to try its move again.
const REFUSED: f32 = 0.3;
/// The tiles that one move of the bot's and two of the game's own can take.
const LAST_MOVES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// Its time is when it should arrive.
    Tap(Tap),
    AwaitFrame,
    Blocked(Cause),
}

#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub belief: &'a Belief,
    pub plan: &'a Plan,
    pub view: &'a View,
    /// Cells that are not to be tapped.
    pub unclear: &'a [Cell],
    pub experience: &'a Experience,
    pub game: &'a Knowledge<'a>,
    pub last_tap: Option<Duration>,
}

impl Situation<'_> {
    pub fn next(&self) -> Next {
        let hoped = self.belief.hoped(Slide::of(&self.plan.rules));
        if self.taps_since_frame() >= BLIND_TAPS {
            return Next::AwaitFrame;
        }
        match self.belief.taps().last() {
            Some(tap) if tap.is_watched => Next::AwaitFrame,
            Some(Tap { purpose: Purpose::Select(attempt), .. }) => self.tap_for(attempt, &hoped),
            Some(tap) if tap.is_early => Next::AwaitFrame,
            Some(_) if !self.may_run_ahead(hoped.tiles()) => Next::AwaitFrame,
            _ if self.may_be_announcing_a_win(&hoped) => Next::AwaitFrame,
            _ => self.choose(&hoped),
        }
    }

    fn taps_since_frame(&self) -> usize {
        self.belief.taps().iter().filter(|tap| tap.at > self.view.taken.start).count()
    }

    fn may_be_announcing_a_win(&self, hoped: &Belief) -> bool {
        let (traits, left) = (&self.experience.traits, hoped.tiles().appearance());
        let wait = if self.experience.may_take_pairs() && traits.last_pair(&left).is_some() {
            // The game may take that pair itself once the match before it is over.
            self.game.pace.gap() + WIN_WAIT
        } else if traits.may_be_cleared(&left) {
            WIN_WAIT
        } else {
            return false;
        };
        hoped.last_match().is_some_and(|at| self.view.taken.start < at + wait)
    }

    fn may_run_ahead(&self, tiles: &Tiles) -> bool {
        self.belief.moves().count() < self.window(tiles.count())
            && !self.plan.is_worth_improving(tiles)
            && !self.experience.traits.may_be_cleared(&tiles.appearance())
    }

    /// How many moves may be under way with so many `tiles` left after them.
    fn window(&self, tiles: usize) -> usize {
        let Experience { streak, plays_itself, .. } = *self.experience;
        let by_surprises = (SURPRISES_PER_WINDOW / self.experience.surprise_rate()) as usize;
        let by_lost_taps = (FAILURES_PER_WINDOW / self.game.pace.failure_rate()) as usize;
        // The last move may bring a dialog, behind which no earlier one could be confirmed.
        let by_game = match (tiles, plays_itself) {
            (..=4, true) => 1,
            (..=2, false) | (_, true) => NARROW_WINDOW,
            _ => WINDOW,
        };
        (WINDOW_AFTER_SURPRISE + streak).min(by_surprises).min(by_lost_taps).min(by_game)
    }

    /// Between two moves.
    fn choose(&self, hoped: &Belief) -> Next {
        let selected = hoped.selection().likeliest();
        let options = Options::new(self, hoped.tiles(), hoped.selection().suspect());
        if needs_recovery(self.experience, &self.plan.rules) {
            return self.recover(&options, hoped);
        }
        let finishing = options.finishing();
        if let Some(attempt) = finishing
            && (self.experience.traits.refusals.of_move(&attempt.intent) < REFUSED
                || options.best().is_none_or(|it| it == attempt))
        {
            return self.make(attempt, hoped);
        }
        let other = options.best_unlike_the_selected();
        if let Some(cell) = selected.filter(|&cell| !self.may_leave_selected(cell, other.is_some())) {
            let is_watched = other.is_none() || self.belief.selection().is_doubtful();
            let at = Timing(self).of_deselecting(cell);
            return Next::Tap(Tap { is_watched, ..Tap::new(cell, at, Purpose::Deselect) });
        }
        match other.or(finishing).or_else(|| options.first_planned()) {
            Some(attempt) => self.make(attempt, hoped),
            None => self.without_a_move(),
        }
    }

    /// The next tap of `attempt`, or a probe that must come before it.
    fn make(&self, attempt: &Attempt, hoped: &Belief) -> Next {
        let probe = self.probe_before(attempt, hoped).filter(|_| hoped.selection().likeliest().is_none());
        probe.unwrap_or_else(|| self.tap_for(attempt, hoped))
    }

    /// One tap at a time, with no trust in the believed selection.
    fn recover(&self, options: &Options, hoped: &Belief) -> Next {
        if !self.belief.taps().is_empty() {
            return Next::AwaitFrame;
        }
        let selections = Selections::new(self.belief, self.view, &self.experience.traits, self.game, self.plan.rules);
        let Some((cell, purpose)) = Recovery::new(&selections, options, hoped.tiles(), self.unclear).next_tap() else {
            return self.without_a_move();
        };
        if let Purpose::Select(attempt) = &purpose
            && let Some(probe) = self.probe_before(attempt, hoped)
        {
            return probe;
        }
        let unlocked = Timing(self).after_the_lock();
        let at = if purpose == Purpose::Deselect { unlocked.max(Timing(self).of_deselecting(cell)) } else { unlocked };
        let tap = Tap::new(cell, at, purpose);
        Next::Tap(Tap { is_watched: true, is_long: self.game.way().is_long, ..tap })
    }

    fn without_a_move(&self) -> Next {
        if !self.belief.taps().is_empty() {
            return Next::AwaitFrame;
        }
        Next::Blocked(if self.unclear.is_empty() { Cause::DeadEnd } else { Cause::Unreadable })
    }

    /// Whether the next move should do away with the selection of `cell`, rather than a tap of its own.
    fn may_leave_selected(&self, cell: Cell, has_other_move: bool) -> bool {
        // What lies on it may take the tap.
        self.unclear.contains(&cell) || (has_other_move && self.game.mismatch() == Some(Mismatch::Moves))
    }

    /// If `attempt` may leave nothing but obstacles, a win could not be told from a loss afterwards. So each look that
    /// would be left is tapped first, to see whether it takes taps.
    fn probe_before(&self, attempt: &Attempt, hoped: &Belief) -> Option<Next> {
        let (tiles, traits) = (hoped.tiles(), &self.experience.traits);
        let mut gone = attempt.intent.tiles.clone();
        let proven: Vec<Tile> = tiles.iter().filter(|&tile| traits.role(tiles.look(tile)) == Role::Proven).collect();
        if self.experience.plays_itself && proven.len() <= LAST_MOVES {
            gone.extend(proven);
        }
        let left = tiles.without(&gone, Slide::default()).appearance();
        if self.plan.rules.matching != Matching::Link || !traits.may_be_cleared(&left) {
            return None;
        }
        let cell = left.tiles().find(|&cell| traits.is_worth_probing(left[cell]) && !self.unclear.contains(&cell))?;
        if !self.belief.taps().is_empty() {
            return Some(Next::AwaitFrame);
        }
        let probe = Tap::new(cell, Timing(self).after_the_lock(), Purpose::Probe);
        Some(Next::Tap(Tap { is_watched: true, ..probe }))
    }

    /// The first tap of `attempt`, or its last if the other tile is selected.
    fn tap_for(&self, attempt: &Attempt, hoped: &Belief) -> Next {
        let (tiles, selected) = (hoped.tiles(), hoped.selection().likeliest());
        let mut cells = tiles.step(&attempt.intent).map(Move::taps).unwrap_or_default();
        cells.retain(|&cell| Some(cell) != selected);
        if self.experience.traits.refusals.turn_round(&attempt.intent) {
            cells.reverse();
        }
        // The twin of a tile that may be selected either matches it or is selected itself, and neither does harm.
        cells.sort_by_key(|&cell| Some(cell) == hoped.selection().suspect());
        let Some(&cell) = cells.first().filter(|cell| !self.unclear.contains(cell)) else { return Next::AwaitFrame };

        let at = Timing(self).of_move(attempt, hoped);
        let (purpose, is_in_doubt) = if cells.len() == 1 {
            let may_fail = attempt.doubt > DOUBTFUL || !self.game.has_matched || self.game.is_trying_a_touch();
            (Purpose::Match(attempt.clone()), may_fail || !attempt.is_foreseen)
        } else {
            let may_only_deselect = selected.is_some() && self.game.mismatch() != Some(Mismatch::Moves);
            let may_match = self.experience.failures > 0 && self.view.at(cells[1]).is_lit();
            (Purpose::Select(attempt.clone()), may_only_deselect || may_match)
        };
        Next::Tap(Tap {
            is_watched: is_in_doubt || self.needs_each_tap_watched(),
            is_early: Timing(self).is_risky(at, hoped),
            is_long: self.game.way().is_long,
            is_disturbed: self.game.is_trying_a_short_press(),
            ..Tap::new(cell, at, purpose)
        })
    }

    fn needs_each_tap_watched(&self) -> bool {
        // Until something has matched, it matters what a single tap does.
        let failures_allowed = if self.game.has_matched { 1 } else { 0 };
        self.belief.selection().is_doubtful() || self.experience.failures > failures_allowed
    }
}
