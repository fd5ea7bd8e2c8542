//! The one procedure that decides what a frame means, as a pure function.
//!
//! An account of a frame has two parts. What the taps did is one of the [`stories`], which [`weigh`] ranks. What
//! else happened is one of the [`scenes`]. The cheapest of each make the account, and this module asks whether it
//! can be acted on yet. A new mechanic is a new candidate in one of the two lists.

mod changes;
mod fit;
mod marks;
mod scenes;
mod stories;
#[cfg(test)]
mod tests;
mod weigh;

use std::time::Duration;

use self::changes::Excuses;
pub use self::marks::MARK_DELAY;
use self::scenes::{Candidate, Scene};
pub use self::stories::Odds;
use self::stories::{Made, Stage, Stories, Story};
use self::weigh::{Ranking, Weighed};
use super::belief::{Belief, Settlement, Tap};
use super::learn::Role;
use super::millis;
use super::tiles::{Census, Intent, Slide, loose_ends};
use super::view::{FEW_CELLS, View};
use crate::game::{Board, Cell, EMPTY, Matching, WALL};
use crate::vision::{Lighting, Mark};

/// No match takes longer to show.
const LONGEST_ANIMATION: Duration = millis(3000);
/// How long a mismatch may be shown.
const LONGEST_MISMATCH: Duration = millis(1200);
/// How long a game praises a match.
const USUAL_BANNER: Duration = millis(1000);
/// How long a mark may take to show on a busy device.
const SLOWEST_MARK: Duration = millis(500);
/// How much of its chance a frame must leave to the story that all went well.
const CONFIRMED: f32 = 0.65;
/// The chance of that story from which the next move may follow one that was sent early.
const IN_TIME: f32 = 0.88;
/// The chance above which every match is taken to be over.
const OVER: f32 = 0.9;
/// The lateness below which a match that does not show holds further taps back.
const OVERDUE: f32 = 0.02;
/// The lateness below which tiles that hold still have most likely come to rest.
const LIKELY_AT_REST: f32 = 0.5;
/// The chance of a stain from which two lit tiles are no passing sign of a mismatch.
const MOSTLY_STAINS: f32 = 0.5;
/// So many tiles in the wrong place may just be flying by.
const FLYING_TILES: usize = 2;

#[derive(Debug)]
pub struct Explanation {
    pub verdict: Verdict,
    /// How many of the first taps the frame shows over.
    pub taps_over: usize,
    /// Whether it shows that a move which may have come too soon did not.
    pub was_in_time: bool,
    /// Cells that do not show what they should.
    pub unclear: Vec<Cell>,
    /// The looks of the tiles that seem to have gone by no move of the bot's; `None` if the board is out of sight.
    pub missing: Option<Census>,
}

#[derive(Debug)]
pub enum Verdict {
    /// The board is out of sight.
    Covered,
    /// The taps that are over did as they were meant to, and nothing speaks against the others.
    OnTrack,
    /// A later frame must tell.
    Unsettled,
    /// The same, but a match is over and the tiles of an earlier move are still there, so that one has failed.
    Failing,
    /// All the taps are accounted for.
    Settled(Box<Settlement>),
}

pub fn explain(belief: &Belief, view: &View, odds: &Odds) -> Explanation {
    let stories = &Stories::new(belief, view, odds);
    let ranking = &Ranking::new(stories, belief, view, odds);
    let account = Account { belief, view, odds, stories, ranking, best: ranking.best() };
    let (best, scene) = (account.best, account.scene());
    log::trace!("{view}{:.2} for {:?}, {} shown, {:?}", best.chance, best.story.fates, best.shown, scene.scene);
    Explanation {
        missing: scene.board.as_ref().map(|board| account.missing_from(board)),
        verdict: match account.verdict(scene) {
            Verdict::Unsettled if account.has_skipped_a_move() => Verdict::Failing,
            verdict => verdict,
        },
        taps_over: best.last_shown().map_or(0, |last| last.tap + 1),
        was_in_time: account.was_in_time(),
        unclear: [&best.fit.wrong[..], &best.fit.hidden].concat(),
    }
}

/// The likeliest story, with all that is needed to say how far it can be believed.
struct Account<'a> {
    belief: &'a Belief,
    view: &'a View,
    odds: &'a Odds<'a>,
    stories: &'a Stories,
    ranking: &'a Ranking<'a>,
    best: &'a Weighed<'a>,
}

impl Account<'_> {
    fn verdict(&self, scene: Candidate) -> Verdict {
        if scene.scene.hides_the_board() {
            return Verdict::Covered;
        }
        // Only a second frame tells a dialog over the empty cells from a night mode.
        if self.view.lighting == Lighting::JustChanged {
            return Verdict::Unsettled;
        }
        if self.may_banner_pass_for_a_match(&scene) {
            return Verdict::Unsettled;
        }
        let is_contradicted = self.is_contradicted(&scene);
        if !is_contradicted && self.is_on_track() && !self.awaits_mark() {
            return Verdict::OnTrack;
        }
        let Some(age) = self.age_of_last_tap().filter(|&age| self.has_had_time_to_answer(age)) else {
            return Verdict::Unsettled;
        };
        let at_the_end = if self.best.is_over() {
            scene
        } else {
            scenes::likeliest(self.view, &self.end().looks, &[], &self.excuses())
        };
        match at_the_end.board {
            Some(board) if at_the_end.scene == Scene::Slid && self.has_slid(&board) => {
                Verdict::Settled(self.settlement(board))
            }
            Some(board) if self.is_final(&board, age, is_contradicted) => Verdict::Settled(self.settlement(board)),
            _ => Verdict::Unsettled,
        }
    }

    /// In Color Tiles a tap beside tiles that only seem gone takes others than it should, which cannot be undone.
    fn may_banner_pass_for_a_match(&self, scene: &Candidate) -> bool {
        let is_soon = self.age_of_last_tap().is_none_or(|age| age < USUAL_BANNER);
        self.odds.rules.matching == Matching::Cross && scene.scene == Scene::PartlyCovered && is_soon
    }

    /// The board after the matches that the frame shows.
    fn shown(&self) -> &Stage {
        &self.stories.stages[self.best.last_shown().map_or(0, |last| last.stage)]
    }

    /// A cell that cannot be read may hold any tile that is missing.
    fn missing_from(&self, board: &Board) -> Census {
        let (expected, unread) = (&self.shown().looks, |board: &Board| board.occupied() - board.tile_count());
        if unread(board) > unread(expected) {
            Census::default()
        } else {
            Census::of(expected).beyond(&Census::of(board))
        }
    }

    /// The board after all the matches of the story.
    fn end(&self) -> &Stage {
        &self.stories.stages[self.best.story.stage]
    }

    /// What has happened to the cells that no match is changing just now.
    fn scene(&self) -> Candidate {
        let shown = &self.shown().looks;
        let coming = self.best.first_unshown().map_or(shown, |next| &self.stories.stages[next.stage].looks);
        scenes::likeliest(&self.view.ignoring_change(shown, coming), shown, &self.under_each_mode(), &self.excuses())
    }

    /// What the matches would have left under each gravity mode, if they are over and their slide was not foreseen.
    fn under_each_mode(&self) -> Vec<Board> {
        let made: Vec<Intent> = self.made().into_iter().map(|(_, intent)| intent).collect();
        if made.is_empty() || self.belief.is_foreseen() || !self.best.is_over() {
            return Vec::new();
        }
        let under = |&slide: &Slide| self.belief.tiles().slid(&made, slide).appearance();
        self.odds.slides.iter().map(under).collect()
    }

    fn excuses(&self) -> Excuses {
        let tiles = self.belief.tiles();
        let beside_new = self.best.story.matches().flat_map(|made| self.stories.looks_beside(made.stage));
        let beside_confirmed = self.belief.beside_matches().iter().map(|&tile| tiles.look(tile));
        let is_fragile = |&look: &i32| self.odds.traits.role(look) != Role::Proven;
        Excuses {
            matching: self.odds.rules.matching,
            fragile: beside_new.chain(beside_confirmed).filter(is_fragile).collect(),
            proven: Census::of(&tiles.appearance()).looks().filter(|look| !is_fragile(look)).collect(),
            is_play_held_up: self.odds.is_play_held_up,
        }
    }

    /// Whether the frame shows something that the story cannot explain, and that is not just passing by.
    fn is_contradicted(&self, scene: &Candidate) -> bool {
        let wrong = &self.best.fit.wrong;
        let stays_wrong = |&cell: &Cell| self.view.at(cell).is_steady || !self.belief.is_foreseen();
        let has_changed = scene.board.as_ref().is_some_and(|board| self.differs_steadily(board, &self.shown().looks));
        let is_misread = scene.scene == Scene::Unchanged && self.belief.is_foreseen();
        has_changed || wrong.len() > FLYING_TILES || (!is_misread && wrong.iter().any(stays_wrong))
    }

    fn differs_steadily(&self, board: &Board, from: &Board) -> bool {
        let before = &self.stories.stages[0].looks;
        // A tile on its way out may blink, so one that should have gone must hold still.
        let is_steady = |cell: Cell| match self.view.at(cell) {
            seen if from[cell] == EMPTY && board[cell] == before[cell] => seen.is_still,
            seen => seen.is_steady,
        };
        board != from && board.cells().all(|cell| board[cell] == from[cell] || is_steady(cell))
    }

    fn is_on_track(&self) -> bool {
        let is_as_meant = |story: &Story| story.as_meant == self.belief.taps().len();
        // The risk of taps that the frame cannot show was taken when they were sent.
        let is_confirmed =
            self.ranking.chance(|it| is_as_meant(it.story)) > CONFIRMED * self.stories.chance(is_as_meant);
        self.belief.is_foreseen() && is_as_meant(self.best.story) && is_confirmed && !self.is_a_match_overdue()
    }

    fn was_in_time(&self) -> bool {
        let is_as_meant = |it: &Weighed| it.story.as_meant == self.belief.taps().len();
        let could_show = self.belief.early_tap().is_some_and(|tap| self.view.taken.start >= tap.at + MARK_DELAY);
        could_show && self.ranking.chance(is_as_meant) > IN_TIME
    }

    fn has_skipped_a_move(&self) -> bool {
        let moves_up_to = |last: Made| self.belief.taps()[..=last.tap].iter().filter_map(Tap::completes).count();
        self.best.last_shown().is_some_and(|last| moves_up_to(last) > self.best.shown)
    }

    fn is_a_match_overdue(&self) -> bool {
        let Some(next) = self.best.first_unshown() else { return false };
        let age = self.view.taken.start.saturating_sub(self.belief.taps()[next.tap].at);
        age > LONGEST_ANIMATION || (self.best.fit.is_behind && self.odds.pace.lateness(age) < OVERDUE)
    }

    /// Whether there is a selection to be weighed.
    fn awaits_mark(&self) -> bool {
        let has_news = |cell: Cell| self.view.at(cell).is_steady && self.view.at(cell).mark != Mark::Unchanged;
        match self.belief.taps().last() {
            Some(tap) if tap.completes().is_some() => false,
            Some(tap) => tap.is_watched || self.view.taken.start > tap.at + LONGEST_MISMATCH,
            None => self.belief.touched().any(has_news),
        }
    }

    /// `None` if the frame is older than the tap.
    fn age_of_last_tap(&self) -> Option<Duration> {
        self.belief.taps().last().map_or(Some(Duration::MAX), |tap| self.view.taken.start.checked_sub(tap.at))
    }

    fn has_had_time_to_answer(&self, age: Duration) -> bool {
        // To make the last move again too soon would be to tap whatever announces the win.
        let may_have_won = self.end().tiles.count() == 2 && self.made().len() < self.belief.moves().count();
        let is_answering = age < LONGEST_MISMATCH && (may_have_won || self.shows_mismatch());
        let is_over = self.ranking.chance(|it| it.is_over()) > OVER;
        age > LONGEST_ANIMATION || (is_over && !is_answering && !self.may_yet_be_marked(age))
    }

    /// A game that is slow to show a match may be as slow to show a mark.
    fn may_yet_be_marked(&self, age: Duration) -> bool {
        let is_unanswered = |tap: &Tap| tap.completes().is_none() && self.view.at(tap.cell).mark == Mark::Unchanged;
        matches!(self.belief.taps(), [tap] if is_unanswered(tap))
            && age < SLOWEST_MARK
            && self.odds.pace.lateness(age) > LIKELY_AT_REST
    }

    /// Whether two of the tapped tiles are lit at once, in a game where that mostly passes.
    fn shows_mismatch(&self) -> bool {
        let is_newly_lit = |&cell: &Cell| {
            let seen = self.view.at(cell);
            let is_news = seen.mark != Mark::Unchanged || self.belief.selection().likeliest() == Some(cell);
            seen.looks_changed && is_news && self.belief.touched().any(|touched| touched == cell)
        };
        self.end().looks.tiles().filter(is_newly_lit).count() > 1 && self.odds.stains < MOSTLY_STAINS
    }

    /// Whether the tiles will stay as `board` has them.
    fn is_final(&self, board: &Board, age: Duration, is_contradicted: bool) -> bool {
        let expected = &self.end().looks;
        if board == expected && (self.belief.is_foreseen() || self.made().is_empty()) {
            return !is_contradicted;
        }
        let is_in_motion = |&cell: &Cell| board[cell] == WALL && !self.view.at(cell).is_steady;
        if board.cells().filter(is_in_motion).count() > FEW_CELLS {
            return false;
        }
        let may_be_leaving = self.best.story.matches().any(|made| self.stories.may_be_leaving(made.stage, self.view));
        if self.odds.pace.lateness(age) >= if may_be_leaving { OVERDUE } else { LIKELY_AT_REST } {
            return false;
        }
        // A tile on its way between two cells shows in neither.
        let adds_up = loose_ends(board) <= loose_ends(expected);
        if (adds_up && self.view.is_steady()) || self.differs_steadily(board, expected) {
            return self.belief.taps().last().is_none_or(|tap| self.view.previous >= tap.at);
        }
        !self.belief.is_foreseen() && self.has_slid_whole(board)
    }

    /// Tiles that have yet to slide look like no gravity at all.
    fn has_slid(&self, board: &Board) -> bool {
        let gone: Vec<_> = self.made().into_iter().flat_map(|(_, intent)| intent.tiles).collect();
        *board != self.belief.tiles().without(&gone, Slide::default()).appearance()
    }

    /// Once all the tiles have arrived, they need no second frame.
    fn has_slid_whole(&self, board: &Board) -> bool {
        let expected = &self.end().looks;
        self.has_slid(board) && Census::of(board) == Census::of(expected) && loose_ends(board) == loose_ends(expected)
    }

    /// The matches of the story, each with the index of its last tap.
    fn made(&self) -> Vec<(usize, Intent)> {
        let intent = |stage: usize| Some(self.stories.stages[stage].from.clone()?.1);
        self.best.story.matches().filter_map(|made| Some((made.tap, intent(made.stage)?))).collect()
    }

    fn settlement(&self, board: Board) -> Box<Settlement> {
        let peers = self.ranking.given_board();
        Box::new(Settlement {
            made: self.made(),
            as_meant: self.best.story.as_meant,
            tiles: self.end().tiles.clone(),
            selection: peers.selection(&board),
            changed: (board != self.end().looks).then_some(board),
            faults: (0..self.belief.taps().len()).map(|tap| peers.faults(tap)).collect(),
            mismatches: peers.mismatches(self.odds.mismatches),
            jammed: peers.jammed(),
            last_fault: self.best.story.last_fault,
            fragile: self.excuses().fragile,
        })
    }
}
