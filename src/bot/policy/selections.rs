//! What may be selected after taps that came to nothing, reckoned from the rules and hardly from the marks. Marks may
//! be hints, stains or a pointer, or not show at all, and trusting them is how moves come to keep failing.

use std::collections::BTreeMap;

use crate::bot::belief::{Belief, Selection};
use crate::bot::learn::{Knowledge, MISMATCHES, Traits};
use crate::bot::tiles::Tiles;
use crate::bot::view::View;
use crate::game::{Cell, Move, Rules};

/// One failure is a lost tap. From so many in a row on, something else is amiss.
pub const KEEP_FAILING: u32 = 2;
/// The odds that a tile was selected before the first of the taps, as by a person: for each that is lit, and for all
/// the others together.
const LIT_FROM_THE_START: f32 = 0.04;
const UNLIT_FROM_THE_START: f32 = 0.03;
/// The share of games in which a second tap lets a tile go.
const DESELECTS: f32 = 0.9;
/// The chance that a tap is lost, and the same for one that was sent ahead, which a lock may have swallowed.
const LOST: f32 = 0.08;
const LOST_IF_SENT_AHEAD: f32 = 0.25;
/// The least chance that a pair is refused.
const REFUSED: f32 = 0.05;
/// The most chance that a selected tile is lit, and the chance that another is.
const LIT_IF_SELECTED: f32 = 0.85;
const LIT_ANYWAY: f32 = 0.15;
/// The chance below which a selection is not listed.
const NEGLIGIBLE: f32 = 0.01;

/// One way in which the game may stand and behave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    selected: Option<Cell>,
    /// The index in [`MISMATCHES`].
    mismatch: usize,
    deselects: bool,
}

/// The chance of each case. They add up to 1, less the chance that a tap since has made a match.
#[derive(Clone)]
pub struct Selections<'a> {
    cases: BTreeMap<Case, f32>,
    tiles: &'a Tiles,
    traits: &'a Traits,
    rules: Rules,
}

/// What a tap may do.
pub struct Tapped<'a> {
    /// The cases in which it makes no match.
    pub unmatched: Selections<'a>,
    /// Each tile that it may match, with the chance of that.
    pub matches: BTreeMap<Cell, f32>,
    pub chance_of_mistake: f32,
}

impl<'a> Selections<'a> {
    /// After a match nothing is selected, so the taps since then are played in every way that makes none.
    pub fn new(belief: &'a Belief, view: &View, traits: &'a Traits, game: &Knowledge, rules: Rules) -> Self {
        let tiles = belief.tiles();
        let at_the_start = |cell: Cell| match view.at(cell).is_lit() {
            true => (Some(cell), LIT_FROM_THE_START),
            false => (Some(cell), UNLIT_FROM_THE_START / tiles.count() as f32),
        };
        let mut cases = BTreeMap::new();
        for (selected, odds) in tiles.appearance().tiles().map(at_the_start).chain([(None, 1.0)]) {
            for (mismatch, rule_odds) in game.mismatch_odds().into_iter().enumerate() {
                cases.insert(Case { selected, mismatch, deselects: true }, odds * rule_odds * DESELECTS);
                cases.insert(Case { selected, mismatch, deselects: false }, odds * rule_odds * (1.0 - DESELECTS));
            }
        }
        let mut selections = Self { cases, tiles, traits, rules };
        for tap in belief.in_vain() {
            let is_alone = tap.is_watched && !tap.is_disturbed;
            let lost = if is_alone { LOST } else { LOST_IF_SENT_AHEAD };
            // Its doubt is that of the time, since later doubts came of these very failures.
            let doubt = tap.attempt().map_or(0.0, |attempt| attempt.doubt);
            selections = selections.after(tap.cell, lost, doubt).unmatched;
            selections.normalise();
        }
        let shows = game.marks().min(LIT_IF_SELECTED);
        for (case, chance) in &mut selections.cases {
            *chance *= match case.selected.map(|cell| view.at(cell).is_lit()) {
                Some(true) => LIT_IF_SELECTED / LIT_ANYWAY,
                Some(false) => (1.0 - shows) / (1.0 - LIT_ANYWAY),
                None => 1.0,
            };
        }
        selections.normalise();
        selections
    }

    pub fn selection(&self) -> Selection {
        let mut chances: BTreeMap<Option<Cell>, f32> = BTreeMap::new();
        self.cases.iter().for_each(|(case, chance)| *chances.entry(case.selected).or_default() += chance);
        let mut chances: Vec<_> = chances.into_iter().collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        chances.truncate(chances.partition_point(|&(_, chance)| chance > NEGLIGIBLE).max(1));
        Selection::Unsure(chances)
    }

    pub fn tap(&self, cell: Cell) -> Tapped<'a> {
        self.after(cell, LOST, 0.0)
    }

    /// For a tap that is `lost` with that chance, and whose pair is refused with the chance `doubt`.
    fn after(&self, cell: Cell, lost: f32, doubt: f32) -> Tapped<'a> {
        let counts = match self.tiles.at(cell) {
            Some(tile) => (1.0 - lost) * (1.0 - self.traits.chance_of_inert(self.tiles.look(tile), false)),
            None => 0.0,
        };
        let (mut cases, mut matches, mut chance_of_mistake) = (BTreeMap::new(), BTreeMap::new(), 0.0);
        let mut is_pair: BTreeMap<Cell, bool> = BTreeMap::new();
        for (&case, &chance) in &self.cases {
            let mut counted = chance * counts;
            let selected = match case.selected {
                None => Some(cell),
                Some(first) if first == cell => case.selected.filter(|_| !case.deselects),
                Some(first) => {
                    if *is_pair.entry(first).or_insert_with(|| self.is_pair(first, cell)) {
                        let matched = counted * (1.0 - doubt.max(REFUSED));
                        *matches.entry(first).or_default() += matched;
                        counted -= matched;
                    }
                    chance_of_mistake += counted;
                    MISMATCHES[case.mismatch].leaves_selected(first, cell)
                }
            };
            *cases.entry(case).or_default() += chance * (1.0 - counts);
            *cases.entry(Case { selected, ..case }).or_default() += counted;
        }
        Tapped { unmatched: Self { cases, ..*self }, matches, chance_of_mistake }
    }

    /// The same without the cases that are too unlikely to bear on the next few taps.
    pub fn likely(&self) -> Self {
        let is_likely = |&(_, chance): &(Case, f32)| chance > NEGLIGIBLE * NEGLIGIBLE;
        Self { cases: self.cases.clone().into_iter().filter(is_likely).collect(), ..*self }
    }

    fn is_pair(&self, first: Cell, second: Cell) -> bool {
        let kind = |cell: Cell| self.tiles.at(cell).map(|tile| self.tiles.kind(tile));
        kind(first) == kind(second) && self.tiles.intent(Move::Link(first, second), &self.rules).is_some()
    }

    fn normalise(&mut self) {
        let total: f32 = self.cases.values().sum();
        self.cases.values_mut().for_each(|chance| *chance /= total);
    }
}
