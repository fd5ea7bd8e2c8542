//! Draws the lessons from the moves made on one board.

use std::collections::BTreeMap;
use std::time::Duration;

use super::evidence::Evidence;
use super::failure::Failure;
use super::profile::Knowledge;
use super::sliding::{Sliding, misfits};
use super::traits::{Role, Traits};
use crate::bot::belief::{Attempt, Belief, Faults, Purpose, Settlement, Tap};
use crate::bot::event::{Lesson, Surprise};
use crate::bot::tiles::{Census, Intent, Slide, Tiles};
use crate::game::{Board, Cell, Matching, WALL};

// The chances from which something is said of a tap.
/// That it may have missed its tile, so that the next goes to another point of it.
const MAY_HAVE_MISSED: f32 = 0.05;
/// That it may have been refused, though an earlier move had already failed.
const MAY_BE_REFUSED: f32 = 0.1;
const LIKELY: f32 = 0.5;
/// A match leaves two gaps, so one move can show two looks of obstacles.
const OBSTACLES_PER_MOVE: usize = 2;

pub struct Experience {
    pub traits: Traits,
    pub sliding: Sliding,
    /// Moves that have worked since the last surprise, and that have failed since the last match.
    pub streak: usize,
    pub failures: u32,
    /// The moves that have worked on this board, and the times that they did not or it changed by itself.
    successes: u32,
    surprises: u32,
    /// How often a tap on each cell did nothing.
    pub misses: BTreeMap<Cell, usize>,
    /// The last move that was given up on, and at what age.
    given_up: Option<(Intent, Duration)>,
    /// Whether the game has removed tiles by itself, or moved them other than at a dead end.
    pub plays_itself: bool,
    /// Looks that have matched each other.
    pub classes: Vec<[i32; 2]>,
    /// When the capture began that last showed a match over.
    last_settled: Duration,
}

/// What came of the taps that a frame settled.
pub struct Review {
    pub tiles: Tiles,
    pub surprises: Vec<Surprise>,
    /// A move failed, and lost taps do not explain it.
    pub is_mistake: bool,
}

impl Experience {
    pub fn new(board: &Board, matching: Matching, game: &Knowledge) -> Self {
        Self {
            traits: Traits::new(board),
            sliding: Sliding::new(game.settings, matching, (board.rows(), board.cols()), game.profile.slide),
            streak: 0,
            failures: 0,
            successes: 0,
            surprises: 0,
            misses: BTreeMap::new(),
            given_up: None,
            plays_itself: false,
            classes: Vec::new(),
            last_settled: Duration::ZERO,
        }
    }

    /// Takes over how the game behaved under an `earlier` reading of the same board.
    pub fn inherit(&mut self, earlier: &Self) {
        self.plays_itself = earlier.plays_itself;
        (self.successes, self.surprises) = (earlier.successes, earlier.surprises);
    }

    /// What is known of this board, whose tiles are `looks`.
    pub fn lessons(&self, looks: &Board) -> Vec<Lesson> {
        let looks = Census::of(looks);
        let obstacles = looks.looks().filter(|&look| self.traits.role(look).is_obstacle());
        let classes = self.classes.iter().copied().map(Lesson::Class);
        self.sliding.lesson().into_iter().chain(obstacles.map(Lesson::Obstacle)).chain(classes).collect()
    }

    /// The looks that are `left` after a win and never cleared have turned out to be obstacles.
    pub fn lessons_of_a_win(&self, left: &Board) -> Vec<Lesson> {
        Census::of(left).looks().filter(|&look| self.traits.role(look) != Role::Proven).map(Lesson::Obstacle).collect()
    }

    /// The first `taps` of `belief` did as they were meant to, and left the board that was foreseen.
    pub fn confirm(&mut self, belief: &Belief, taps: usize, game: &mut Knowledge) {
        self.worked(belief, taps, game);
        belief.taps()[..taps].iter().filter_map(Tap::completes).for_each(|_| self.sliding.came_true());
    }

    /// Learns from what all the taps of `belief` came to.
    pub fn review(&mut self, belief: &Belief, settlement: &Settlement, game: &mut Knowledge) -> Review {
        self.review_successes(belief, settlement, game);
        let (tiles, is_explained) = self.review_board(belief, settlement, game);
        let mut review = Review { tiles, surprises: Vec::new(), is_mistake: false };
        if settlement.changed.is_some() && !is_explained && self.sliding.is_reliable() {
            review.surprises.push(Surprise::BoardChanged);
        }
        // A move that was given up on, and whose tiles have gone after all, took longer than the bot allowed.
        if let Some((intent, age)) = self.given_up.take()
            && settlement.made.is_empty()
            && intent.tiles.iter().all(|&tile| review.tiles.cell_of(tile).is_none())
        {
            game.shown_late(age);
        }
        if belief.has_failed(settlement) {
            self.streak = 0;
            let failure = Failure::of(belief, settlement);
            if game.is_trying_a_short_press() && !failure.tap().is_long {
                game.profile.touch.short_press_failed();
            } else if !failure.tap().is_disturbed {
                review.is_mistake = failure.is_mistake(game);
                review.surprises.push(self.review_failure(&failure, game));
            }
        }
        // A trial that fails is no surprise, and nor is a second failure.
        let is_news = self.failures <= 1 && !belief.taps().is_empty() && belief.early_tap().is_none();
        if is_news && !review.surprises.is_empty() {
            self.surprises += 1;
        }
        review
    }

    /// All the taps since the last match, taken together, say that the game refused `intent` with this `chance`.
    /// One at a time, each may have passed for lost.
    pub fn reckon_refusal(&mut self, belief: &Belief, intent: &Intent, chance: f32, game: &mut Knowledge) {
        let uncounted = chance - self.traits.refusals.of_move(intent);
        let attempt = belief.in_vain().iter().filter_map(Tap::attempt).rfind(|attempt| attempt.intent == *intent);
        if let Some(attempt) = attempt.filter(|_| chance > LIKELY && uncounted > 0.0) {
            self.refused(attempt, belief.tiles(), Faults { lost: 0.0, refused: uncounted, ignored: 0.0 }, game);
        }
    }

    /// Whether the game may make moves of its own. Slides that cannot be foreseen change a board too.
    pub fn may_take_pairs(&self) -> bool {
        self.plays_itself && self.sliding.is_reliable()
    }

    /// The share of moves that end in a surprise on this board.
    pub fn surprise_rate(&self) -> f32 {
        /// Moves that are taken to have gone well before the first, so that one accident says little.
        const HEAD_START: u32 = 6;
        self.surprises as f32 / (self.surprises + self.successes + HEAD_START) as f32
    }

    /// Drops what failures have suggested on this board. Returns whether there was any.
    pub fn forget(&mut self, game: &mut Knowledge) -> bool {
        let edge_refusals = &mut game.profile.edge_paths.contra;
        let doubted_edges = *edge_refusals >= Evidence::DOUBTED;
        *edge_refusals = edge_refusals.min(Evidence::REFUTED);
        let had_any = self.traits.forget() || doubted_edges;
        // Or else recovery would draw the same refusals from the same taps again.
        if had_any {
            self.failures = 0;
        }
        had_any
    }

    /// The taps so far went elsewhere, so their failures say nothing.
    pub fn start_over(&mut self) {
        self.traits.forget();
        self.misses.clear();
    }

    fn review_successes(&mut self, belief: &Belief, settlement: &Settlement, game: &mut Knowledge) {
        self.worked(belief, settlement.as_meant, game);
        for (_, intent) in settlement.made.iter().filter(|&&(tap, _)| tap >= settlement.as_meant) {
            self.cleared(intent, belief.tiles(), game);
        }
        // Taps before the last match went to tiles that may have slid since.
        let after_the_matches = settlement.made.last().map_or(0, |&(tap, _)| tap + 1);
        for (tap, faults) in belief.taps().iter().zip(&settlement.faults).skip(after_the_matches) {
            let tiles = &settlement.tiles;
            if let Some(tile) = tiles.at(tap.cell).filter(|_| !tap.is_disturbed) {
                self.traits.tapped(tiles.look(tile), faults.ignored, tap.purpose == Purpose::Probe);
            }
        }
        if let (Some(odds), None) = (settlement.mismatches, &settlement.changed) {
            game.saw_mismatch(odds);
        }
        if let (Some(chance), None) = (settlement.jammed, &settlement.changed) {
            game.profile.jams.count(chance > LIKELY, (2.0 * chance - 1.0).abs());
        }
    }

    /// Returns the tiles as they lie now, and whether a gravity mode explains that.
    fn review_board(&mut self, belief: &Belief, settlement: &Settlement, game: &mut Knowledge) -> (Tiles, bool) {
        let shown = settlement.changed.clone().unwrap_or_else(|| settlement.tiles.appearance());
        let slid = self.follow_slide(belief, settlement, &shown, game);
        let is_explained = slid.is_some();
        // Where a mode explains all that is known, it also tells what lies in the cells that are not.
        let (expected, tiles) = match slid {
            Some(slid) => (slid.appearance(), slid),
            None => (settlement.tiles.appearance(), settlement.tiles.changed_to(&shown)),
        };
        if settlement.changed.is_some() {
            self.traits.changed(&expected, &tiles.appearance(), &settlement.fragile);
            if !is_explained {
                self.streak = 0;
                self.plays_itself |= !belief.taps().is_empty() || tiles.count() < expected.tile_count();
            }
            // After a shuffle, the moves that failed before it say nothing of the next.
            if belief.taps().is_empty() {
                self.failures = 0;
            }
        }
        (tiles, is_explained)
    }

    fn worked(&mut self, belief: &Belief, taps: usize, game: &mut Knowledge) {
        for (index, tap) in belief.taps()[..taps].iter().enumerate() {
            let Some(attempt) = tap.completes() else { continue };
            let (unseen, seen) = if tap.is_disturbed { (None, None) } else { (tap.unseen, tap.seen) };
            game.move_worked(belief.gap_before(index), unseen, seen);
            game.profile.touch.worked(tap.is_long, belief.time_from_first_tap(index));
            self.cleared(&attempt.intent, belief.tiles(), game);
            self.streak += 1;
            self.successes += 1;
            self.last_settled = tap.at + tap.seen.unwrap_or_default();
            if attempt.route.is_outside {
                game.profile.edge_paths.prove();
            }
            self.traits.routes.worked(attempt.route);
        }
    }

    fn cleared(&mut self, intent: &Intent, tiles: &Tiles, game: &mut Knowledge) {
        self.traits.cleared(intent, tiles);
        self.failures = 0;
        game.note_match();
        if let [first, second] = intent.tiles[..]
            && tiles.look(first) != tiles.look(second)
        {
            self.classes.push([first, second].map(|tile| tiles.look(tile)));
        }
    }

    fn review_failure(&mut self, failure: &Failure, game: &mut Knowledge) -> Surprise {
        let Failure { belief, settlement, .. } = failure;
        self.failures += 1;
        self.given_up = belief.taps().iter().rev().find_map(|tap| Some((tap.completes()?.intent.clone(), tap.unseen?)));
        for (index, tap, faults) in failure.taps() {
            let may_have_missed = faults.lost + faults.ignored > MAY_HAVE_MISSED || tap.purpose == Purpose::Deselect;
            if failure.includes(index) && may_have_missed {
                *self.misses.entry(tap.cell).or_default() += 1;
            }
        }
        failure.teach_pace(game);
        if settlement.changed.is_some() {
            return Surprise::MoveFailed;
        }
        let mut surprise = Surprise::MoveFailed;
        for (index, tap, faults) in failure.taps() {
            let is_last_of_move = tap.completes().is_some() || index + 1 == belief.taps().len();
            let is_suspect = failure.includes(index) || faults.refused + faults.ignored > MAY_BE_REFUSED;
            if let Some(attempt) = tap.attempt().filter(|_| is_last_of_move && is_suspect) {
                self.refused(attempt, &settlement.tiles, faults, game);
                if faults.refused + faults.ignored > LIKELY {
                    surprise = Surprise::PairRefused;
                }
            }
        }
        surprise
    }

    fn refused(&mut self, attempt: &Attempt, tiles: &Tiles, faults: Faults, game: &mut Knowledge) {
        if attempt.route.is_outside {
            game.profile.edge_paths.contra += faults.refused * attempt.blame_on_route;
        }
        self.traits.refuse(attempt, tiles, faults);
    }

    /// Learns how the tiles came to lie as `shown`. Returns them, if a gravity mode explains it.
    fn follow_slide(
        &mut self,
        belief: &Belief,
        settlement: &Settlement,
        shown: &Board,
        game: &mut Knowledge,
    ) -> Option<Tiles> {
        let made: Vec<Intent> = settlement.made.iter().map(|(_, intent)| intent.clone()).collect();
        let expected = Census::of(&settlement.tiles.appearance());
        let has_same_tiles = Census::of(shown).beyond(&expected).total() == 0 && shown.occupied() >= expected.total();
        if !has_same_tiles || (made.is_empty() && settlement.changed.is_none()) {
            return None;
        }
        let mut tiles = belief.tiles().clone();
        let mut explaining = self.sliding.explaining(&tiles, &made, shown);
        let was_foreseen = explaining.first().is_some_and(|slide| self.sliding.possible().contains(slide));
        let may_be_held = !was_foreseen && !made.is_empty() && (self.sliding.is_proven() || explaining.is_empty());
        if may_be_held && let Some(held) = self.find_what_holds(&tiles, &made, shown) {
            explaining = self.sliding.explaining(&held, &made, shown);
            tiles = held;
        }
        if made.is_empty() {
            // A shuffle says nothing of gravity. A slide with no move made is that of the last match, seen late.
            explaining.first()?;
            belief.last_match().inspect(|&at| game.shown_late(self.last_settled.saturating_sub(at)));
        }
        self.sliding.observe(&explaining);
        game.profile.slide = self.sliding.likeliest();
        explaining.first().map(|_| tiles.slid(&made, self.sliding.likeliest()))
    }

    /// Looks for the holes, or a few kinds, that would have held the tiles back under some mode.
    fn find_what_holds(&mut self, tiles: &Tiles, made: &[Intent], shown: &Board) -> Option<Tiles> {
        let modes = if self.sliding.is_proven() { self.sliding.possible() } else { self.sliding.allowed() };
        let misfits = |held: &Tiles, slide: Slide| misfits(&held.slid(made, slide), shown);
        let blocked = tiles.blocking(&self.traits.routes.holes);
        if self.traits.routes.holes_are_open.verdict().is_none()
            && modes.iter().any(|&slide| misfits(&blocked, slide) == 0)
        {
            self.traits.routes.holes_are_open.contra += Evidence::REFUTED;
            return Some(blocked);
        }
        let suspects: Vec<i32> =
            Census::of(shown).looks().filter(|&look| self.traits.may_stay_put(look, shown)).collect();
        let fixing =
            |looks: &[i32]| tiles.played_as(|tile, look| if looks.contains(&look) { WALL } else { tiles.kind(tile) });
        let needed = |&slide: &Slide| {
            let mut looks = Vec::new();
            while misfits(&fixing(&looks), slide) > 0 {
                if looks.len() == OBSTACLES_PER_MOVE {
                    return None;
                }
                let with = |&look: &i32| misfits(&fixing(&[&looks[..], &[look]].concat()), slide);
                looks.push(suspects.iter().copied().min_by_key(with)?);
            }
            Some(looks)
        };
        let looks = modes.iter().filter_map(needed).min_by_key(Vec::len)?;
        looks.iter().for_each(|&look| self.traits.fix(look));
        Some(fixing(&looks))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::belief::{Selection, after_pairs};
    use crate::bot::{Profile, Settings};
    use crate::game::{Gravity, Rules};

    const BOARD: [i32; 6] = [1, 1, 2, 3, 3, 2];
    const SOUND: Faults = Faults { lost: 0.0, refused: 0.0, ignored: 0.0 };

    /// Reviews taps on the first pair, which matched if they had no `faults`.
    fn reviewed(faults: [Faults; 2], shown: Option<[i32; 6]>) -> (Experience, Review) {
        let (settings, board) = (Settings::default(), Board::from_rows(&[BOARD]));
        let mut game = Knowledge::new(&settings, Profile::default());
        let belief = after_pairs(&board, &[[(0, 0), (0, 1)]], &Rules::default());
        let as_meant = faults.iter().take_while(|faults| faults.lost + faults.refused == 0.0).count();
        let made: Vec<_> = belief.moves().map(|(it, _)| (1, it.intent.clone())).filter(|_| as_meant == 2).collect();
        let tiles =
            if made.is_empty() { belief.tiles().clone() } else { belief.hoped(Slide::default()).tiles().clone() };
        let (changed, selection, fragile) =
            (shown.map(|row| Board::from_rows(&[row])), Selection::Nothing, Census::default());
        let settlement = Settlement {
            made,
            as_meant,
            tiles,
            changed,
            fragile,
            selection,
            faults: faults.into(),
            mismatches: None,
            jammed: None,
            last_fault: None,
        };
        let mut experience = Experience::new(&board, Matching::Link, &game);
        let review = experience.review(&belief, &settlement, &mut game);
        (experience, review)
    }

    #[test]
    fn a_slide_that_a_mode_explains_is_no_surprise() {
        let (experience, review) = reviewed([SOUND; 2], Some([2, 3, 3, 2, 0, 0]));
        assert_eq!((experience.sliding.likeliest().gravity, experience.traits.role(1)), (Gravity::Left, Role::Proven));
        assert!(review.surprises.is_empty() && !experience.plays_itself);
    }

    #[test]
    fn a_pair_that_goes_unasked_shows_a_game_that_plays_itself() {
        let (experience, review) = reviewed([SOUND; 2], Some([0, 0, 2, 0, 0, 2]));
        assert!(experience.plays_itself && review.surprises == [Surprise::BoardChanged] && review.tiles.count() == 2);
    }

    #[test]
    fn a_lost_tap_is_no_mistake_and_a_refusal_is() {
        let (lost, review) = reviewed([SOUND, Faults { lost: 0.95, ..SOUND }], None);
        assert!(!review.is_mistake && !lost.traits.refusals.any() && lost.misses.contains_key(&Cell::new(0, 1)));
        let (refused, review) = reviewed([SOUND, Faults { refused: 0.95, ..SOUND }], None);
        assert!(review.is_mistake && refused.traits.refusals.any());
        assert_eq!(review.surprises, [Surprise::PairRefused]);
    }
}
