//! Draws the lessons from the moves made on one board.

use std::collections::BTreeMap;
use std::time::Duration;

use super::evidence::Evidence;
use super::profile::Knowledge;
use super::sliding::{Sliding, misfits, slid};
use super::traits::Traits;
use crate::bot::belief::{Attempt, Belief, Purpose, Settlement, Tap};
use crate::bot::event::{Lesson, Surprise};
use crate::bot::tiles::{Intent, Slide, Tiles, census};
use crate::game::{Board, Cell, Matching, WALL};

pub struct Experience {
    pub traits: Traits,
    pub sliding: Sliding,
    /// Moves that have worked since the last surprise, and that have failed since the last match.
    pub streak: usize,
    pub failures: u32,
    /// How often a tap on each cell did nothing.
    pub misses: BTreeMap<Cell, usize>,
    /// The last move that was given up on, and at what age.
    given_up: Option<(Intent, Duration)>,
    /// Whether the game has moved or removed tiles by itself, other than at a dead end.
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
    /// A move failed, and one lost tap does not explain it.
    pub is_mistake: bool,
}

impl Experience {
    pub fn new(board: &Board, matching: Matching, game: &Knowledge) -> Self {
        Self {
            traits: Traits::new(board),
            sliding: Sliding::new(game.settings, matching, (board.rows(), board.cols()), game.profile.slide),
            streak: 0,
            failures: 0,
            misses: BTreeMap::new(),
            given_up: None,
            plays_itself: false,
            classes: Vec::new(),
            last_settled: Duration::ZERO,
        }
    }

    /// What is known of this board, whose tiles are `looks`.
    pub fn lessons(&self, looks: &Board) -> Vec<Lesson> {
        let obstacles = census(looks).into_keys().filter(|&look| self.traits.role(look).is_obstacle());
        let classes = self.classes.iter().copied().map(Lesson::Class);
        self.sliding.lesson().into_iter().chain(obstacles.map(Lesson::Obstacle)).chain(classes).collect()
    }

    /// The first `taps` of `belief` did as they were meant to, and left the board that was foreseen.
    pub fn confirm(&mut self, belief: &Belief, taps: usize, game: &mut Knowledge) {
        self.worked(belief, taps, game);
        belief.taps()[..taps].iter().filter_map(Tap::completes).for_each(|_| self.sliding.came_true());
    }

    pub fn review(&mut self, belief: &Belief, settlement: &Settlement, game: &mut Knowledge) -> Review {
        // Tiles that are back prove nothing: the likeliest story was wrong.
        if settlement.changed.as_ref().is_none_or(|shown| shown.tile_count() < settlement.tiles.count() + 2) {
            self.worked(belief, settlement.as_meant, game);
            for (_, intent) in settlement.made.iter().filter(|&&(tap, _)| tap >= settlement.as_meant) {
                self.cleared(intent, belief.tiles(), game);
            }
        }
        settlement.mismatches.filter(|_| settlement.changed.is_none()).inspect(|&odds| game.saw_mismatch(odds));
        let expected = settlement.tiles.appearance();
        let shown = settlement.changed.as_ref().unwrap_or(&expected);
        let (tiles, is_explained) = self.follow_slide(belief, settlement, shown, game);
        // Where a mode explains all that is known, it also tells what lies in the cells that are not.
        let shown = &if is_explained { tiles.appearance() } else { shown.clone() };
        let mut review = Review { tiles: tiles.changed_to(shown), surprises: Vec::new(), is_mistake: false };
        let has_gone =
            |(intent, _): &(Intent, Duration)| intent.tiles.iter().all(|&tile| review.tiles.cell_of(tile).is_none());
        if let Some((_, age)) = self.given_up.take().filter(|it| settlement.made.is_empty() && has_gone(it)) {
            game.shown_late(age);
        }
        if settlement.changed.is_some() {
            self.traits.changed(&tiles.appearance(), shown, &settlement.fragile);
            self.plays_itself |= !is_explained && !belief.taps().is_empty();
            self.streak *= usize::from(is_explained);
            self.failures *= u32::from(!belief.taps().is_empty());
            review.surprises.extend((!is_explained && self.sliding.is_reliable()).then_some(Surprise::BoardChanged));
        }
        if settlement.as_meant < belief.taps().len() {
            self.failed(belief, settlement, game, &mut review);
        }
        review
    }

    /// Drops what failures have suggested on this board. Returns whether there was any.
    pub fn forget(&mut self, game: &mut Knowledge) -> bool {
        let edge_refusals = &mut game.profile.edge_paths.contra;
        let doubted_edges = *edge_refusals >= Evidence::DOUBTED;
        *edge_refusals = edge_refusals.min(Evidence::REFUTED);
        self.traits.forget() || doubted_edges
    }

    /// The taps so far went elsewhere, so their failures say nothing.
    pub fn start_over(&mut self, game: &mut Knowledge) {
        self.traits.forget();
        self.misses.clear();
        *game = Knowledge { upside_down: game.upside_down, ..Knowledge::new(game.settings, Default::default()) };
    }

    fn worked(&mut self, belief: &Belief, taps: usize, game: &mut Knowledge) {
        for (index, tap) in belief.taps()[..taps].iter().enumerate() {
            let Some(attempt) = tap.completes() else { continue };
            let timed = !tap.disturbed;
            game.move_worked(belief.gap_before(index), tap.unseen.filter(|_| timed), tap.seen.filter(|_| timed));
            self.cleared(&attempt.intent, belief.tiles(), game);
            (self.streak, self.last_settled) = (self.streak + 1, tap.at + tap.seen.unwrap_or_default());
            if attempt.outside {
                game.profile.edge_paths.prove();
            }
            if attempt.through_holes {
                self.traits.holes_are_open.prove();
            }
        }
    }

    fn cleared(&mut self, intent: &Intent, tiles: &Tiles, game: &mut Knowledge) {
        self.traits.cleared(intent, tiles);
        (self.failures, game.has_matched) = (0, true);
        if let [first, second] = intent.tiles[..]
            && tiles.look(first) != tiles.look(second)
        {
            self.classes.push([first, second].map(|tile| tiles.look(tile)));
        }
    }

    fn failed(&mut self, belief: &Belief, settlement: &Settlement, game: &mut Knowledge, review: &mut Review) {
        let (taps, faults, first) = (belief.taps(), &settlement.faults, belief.start_of_move(settlement.as_meant));
        self.streak = 0;
        if taps[first].disturbed {
            return;
        }
        self.failures += 1;
        self.given_up = taps.iter().rev().find_map(|tap| Some((tap.completes()?.intent.clone(), tap.unseen?)));
        let is_suspect = |&(index, _): &(usize, &Tap)| {
            belief.start_of_move(index) == first
                && (faults[index].lost + faults[index].ignored > 0.05 || taps[index].purpose == Purpose::Deselect)
        };
        for (_, tap) in taps.iter().enumerate().filter(is_suspect) {
            *self.misses.entry(tap.cell).or_default() += 1;
        }
        let (too_soon, later) = (faults[first].lost, faults.get(first + 1).map_or(0.0, |faults| faults.lost));
        review.is_mistake = too_soon + later < 0.5 || too_soon + later > 1.3;
        // A move of the game's own may have locked it, or moved the tiles: that leaves only a gap that never worked to blame.
        if settlement.changed.is_some() {
            belief.gap_before(first).filter(|_| too_soon > 0.3).inspect(|&gap| game.was_locked_until(gap));
            return review.surprises.push(Surprise::MoveFailed);
        }
        if taps[first].purpose != Purpose::Deselect {
            game.move_failed(belief.gap_before(first), too_soon, later * (1.0 - too_soon));
            let lost_too = (first..taps.len()).take_while(|&index| faults[index].lost > 0.5).skip(1).last();
            let gap_of = |(index, gap): (usize, Duration)| gap + (taps[index].at - taps[first].at);
            lost_too.zip(belief.gap_before(first)).map(gap_of).inspect(|&gap| game.was_locked_until(gap));
        }
        let mut most_refused = 0.0_f32;
        for (index, (tap, faults)) in taps.iter().zip(faults).enumerate() {
            let is_last_of_move = tap.completes().is_some() || index + 1 == taps.len();
            let is_suspect = belief.start_of_move(index) == first || faults.refused + faults.ignored > 0.1;
            if let Some(attempt) = tap.attempt().filter(|_| is_last_of_move && is_suspect) {
                self.refused(attempt, &settlement.tiles, [faults.refused, faults.ignored], game);
                most_refused = most_refused.max(faults.refused + faults.ignored);
            }
        }
        review.surprises.push(if most_refused > 0.5 { Surprise::PairRefused } else { Surprise::MoveFailed });
    }

    fn refused(&mut self, attempt: &Attempt, tiles: &Tiles, [refused, ignored]: [f32; 2], game: &mut Knowledge) {
        if attempt.outside {
            game.profile.edge_paths.contra +=
                refused * (1.0 - self.traits.doubt(&attempt.intent, tiles) / attempt.doubt).max(0.3);
        }
        self.traits.refuse(attempt, tiles, refused, ignored);
    }

    /// Learns how the tiles came to lie as `shown`. Returns them, and whether a gravity mode explains it.
    fn follow_slide(
        &mut self,
        belief: &Belief,
        settlement: &Settlement,
        shown: &Board,
        game: &mut Knowledge,
    ) -> (Tiles, bool) {
        let made: Vec<Intent> = settlement.made.iter().map(|(_, intent)| intent.clone()).collect();
        let (expected, counts) = (census(&settlement.tiles.appearance()), census(shown));
        let unknown = shown.cells().filter(|&cell| shown[cell] == WALL).count();
        let same_tiles = counts.iter().all(|(look, count)| expected.get(look) >= Some(count))
            && shown.tile_count() + unknown >= expected.values().sum();
        if !same_tiles || (made.is_empty() && settlement.changed.is_none()) {
            return (settlement.tiles.clone(), false);
        }
        let mut tiles = belief.tiles().clone();
        let mut explaining = self.sliding.explaining(&tiles, &made, shown);
        let was_foreseen = explaining.first().is_some_and(|slide| self.sliding.possible().contains(slide));
        if !was_foreseen
            && !made.is_empty()
            && (self.sliding.is_proven() || explaining.is_empty())
            && let Some(held) = self.find_what_holds(&tiles, &made, shown)
        {
            explaining = self.sliding.explaining(&held, &made, shown);
            tiles = held;
        }
        if made.is_empty() && !explaining.is_empty() {
            belief.last_match().inspect(|&at| game.shown_late(self.last_settled.saturating_sub(at)));
        }
        if !made.is_empty() || !explaining.is_empty() {
            self.sliding.observe(&explaining);
            game.profile.slide = self.sliding.likeliest();
        }
        let slid = explaining.first().map(|_| slid(&tiles, &made, self.sliding.likeliest()));
        (slid.unwrap_or_else(|| settlement.tiles.clone()), !explaining.is_empty())
    }

    /// Looks for the holes, or a few kinds, that would have held the tiles back under some mode.
    fn find_what_holds(&mut self, tiles: &Tiles, made: &[Intent], shown: &Board) -> Option<Tiles> {
        let modes = if self.sliding.is_proven() { self.sliding.possible() } else { self.sliding.allowed() };
        let misfits = |held: &Tiles, slide: Slide| misfits(&slid(held, made, slide), shown);
        let blocked = tiles.blocking(&self.traits.holes);
        if self.traits.holes_are_open.verdict().is_none() && modes.iter().any(|&slide| misfits(&blocked, slide) == 0) {
            self.traits.holes_are_open.contra += Evidence::REFUTED;
            return Some(blocked);
        }
        let suspects: Vec<i32> =
            census(shown).into_keys().filter(|&look| self.traits.may_stay_put(look, shown)).collect();
        let fixing =
            |looks: &[i32]| tiles.played_as(|tile, look| if looks.contains(&look) { WALL } else { tiles.kind(tile) });
        // A match leaves two gaps, so each move can show two obstacles.
        let needed = |&slide: &Slide| {
            let mut looks = Vec::new();
            while misfits(&fixing(&looks), slide) > 0 {
                let with = |look: i32| misfits(&fixing(&[&looks[..], &[look]].concat()), slide);
                looks.push(suspects.iter().copied().min_by_key(|&look| with(look)).filter(|_| looks.len() < 2)?);
            }
            Some(looks)
        };
        let looks = modes.iter().filter_map(needed).min_by_key(Vec::len)?;
        looks.iter().for_each(|&look| self.traits.fix(look));
        Some(fixing(&looks))
    }
}
