//! What may be selected after taps that came to nothing. When moves keep failing, what was learnt of the game may be
//! to blame, so every way in which a game takes taps and shows them is held against all those taps at once.

use std::collections::BTreeMap;

use crate::bot::belief::{Belief, Selection, Tap, Trace};
use crate::bot::learn::{Experience, Knowledge, MISMATCHES, Traits};
use crate::bot::tiles::{Intent, Tiles};
use crate::bot::view::View;
use crate::game::{Cell, Matching, Move, Rules};

/// One failure is a lost tap. From so many in a row on, something else is amiss.
pub const FAILURES_BEFORE_RECOVERY: u32 = 2;
/// The odds that a tile was selected before the first of the taps, as by a person: if it alone is lit, and for all that
/// are not. Several that are lit are far more likely hints or badges.
const LIT_FROM_THE_START: f32 = 0.2;
const UNLIT_FROM_THE_START: f32 = 0.03;
/// The share of games in which a second tap lets a tile go.
const DESELECTS: f32 = 0.9;
/// The share of games for each way of marking.
const MARKINGS: [(Marking, f32); 3] =
    [(Marking::Selected, 0.7), (Marking::AlsoTappedLast, 0.15), (Marking::None, 0.15)];
/// The chance that a tap is lost, and the same for one that was sent ahead, which a lock may have swallowed.
const LOST: f32 = 0.08;
const LOST_IF_SENT_AHEAD: f32 = 0.25;
/// The least chance that a pair is refused, and the chance if it has just been. Some games take it from its other end.
const REFUSED: f32 = 0.05;
const REFUSED_AGAIN: f32 = 0.85;
/// The chance that a tile is seen otherwise than the game's way of marking has it.
const MISSEEN: f32 = 0.06;
/// The chance that a hint, a badge or ice decides whether a tile is lit, and not the selection.
const LIT_ANYWAY: f32 = 0.3;
/// The chances below which a selection is not listed, and a case is dropped.
const NEGLIGIBLE: f32 = 0.01;
const RULED_OUT: f32 = 1e-6;

/// Whether moves have failed so often that the believed selection is not to be trusted. Color Tiles has none.
pub fn needs_recovery(experience: &Experience, rules: &Rules) -> bool {
    experience.failures >= FAILURES_BEFORE_RECOVERY && rules.matching == Matching::Link
}

/// Which tiles are seen to be lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Marking {
    Selected,
    /// As under a pointer.
    AlsoTappedLast,
    None,
}

/// One way in which the game may stand and behave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    selected: Option<Cell>,
    /// Whether the latest tap selected its tile or let it go.
    has_toggled: bool,
    /// The index in [`MISMATCHES`].
    mismatch: usize,
    deselects: bool,
    marking: Marking,
    /// The legal pair that it refused last, in reading order.
    refused: Option<[Cell; 2]>,
}

impl Case {
    /// The chance that the latest tap, which was on `cell`, leaves this `trace`.
    fn leaves(self, cell: Cell, trace: Trace) -> f32 {
        let expected = match self.marking {
            Marking::Selected => Trace { is_lit: self.selected == Some(cell), has_changed: self.has_toggled },
            Marking::AlsoTappedLast => Trace { is_lit: true, has_changed: true },
            Marking::None => Trace { is_lit: false, has_changed: false },
        };
        let of_change = if trace.has_changed == expected.has_changed { 1.0 - MISSEEN } else { MISSEEN };
        let of_light = if trace.is_lit == expected.is_lit { 1.0 - LIT_ANYWAY } else { LIT_ANYWAY };
        of_change * of_light
    }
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
pub struct Prospect<'a> {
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
        let mut selections = Self { cases: first_cases(tiles, view, game), tiles, traits, rules };
        belief.in_vain().iter().for_each(|tap| selections.replay(tap));
        let is_weighed =
            |cell: Cell| belief.in_vain().last().is_some_and(|tap| tap.cell == cell && tap.trace.is_some());
        // Marks that stay are no news, so they count only once.
        selections.weigh(|case| {
            match case.selected.filter(|&cell| case.marking != Marking::None && !is_weighed(cell)) {
                Some(cell) if view.at(cell).is_lit() => {
                    (1.0 - MISSEEN) / if belief.was_tapped_in_vain(cell) { MISSEEN } else { LIT_ANYWAY }
                }
                Some(_) => MISSEEN,
                None => 1.0,
            }
        });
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

    /// The pair that the game most likely refused, with the chance of that.
    pub fn refusal(&self) -> Option<(Intent, f32)> {
        let mut chances: BTreeMap<[Cell; 2], f32> = BTreeMap::new();
        for (case, chance) in &self.cases {
            case.refused.into_iter().for_each(|pair| *chances.entry(pair).or_default() += chance);
        }
        let ([first, second], chance) = chances.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((self.tiles.intent(Move::Link(first, second), &self.rules)?, chance))
    }

    /// The cases that bear on the next few taps, whatever their marks will be.
    pub fn likely(&self) -> Self {
        let mut cases: BTreeMap<Case, f32> = BTreeMap::new();
        for (&case, chance) in &self.cases {
            *cases.entry(Case { marking: Marking::None, has_toggled: false, ..case }).or_default() += chance;
        }
        cases.retain(|_, chance| *chance > NEGLIGIBLE * NEGLIGIBLE);
        Self { cases, ..*self }
    }

    pub fn tap(&self, cell: Cell) -> Prospect<'a> {
        self.after(cell, LOST, 0.0)
    }

    fn replay(&mut self, tap: &Tap) {
        let lost = if tap.is_watched && !tap.is_disturbed { LOST } else { LOST_IF_SENT_AHEAD };
        // Its doubt is that of the time, since later doubts came of these very failures.
        *self = self.after(tap.cell, lost, tap.attempt().map_or(0.0, |attempt| attempt.doubt)).unmatched;
        self.weigh(|case| tap.trace.map_or(1.0, |trace| case.leaves(tap.cell, trace)));
    }

    /// For a tap that is `lost` with that chance, and whose pair is refused with the chance `doubt`.
    fn after(&self, cell: Cell, lost: f32, doubt: f32) -> Prospect<'a> {
        let counts = match self.tiles.at(cell) {
            Some(tile) => (1.0 - lost) * (1.0 - self.traits.chance_of_inert(self.tiles.look(tile), false)),
            None => 0.0,
        };
        let (mut cases, mut matches, mut chance_of_mistake) = (BTreeMap::new(), BTreeMap::new(), 0.0);
        let mut is_pair: BTreeMap<Cell, bool> = BTreeMap::new();
        for (&case, &chance) in &self.cases {
            let (mut counted, mut refused) = (chance * counts, case.refused);
            let selected = match case.selected {
                None => Some(cell),
                Some(first) if first == cell => case.selected.filter(|_| !case.deselects),
                Some(first) => {
                    if *is_pair.entry(first).or_insert_with(|| self.is_pair(first, cell)) {
                        refused = Some([first.min(cell), first.max(cell)]);
                        let least_doubt = if refused == case.refused { REFUSED_AGAIN } else { REFUSED };
                        let matched = counted * (1.0 - doubt.max(least_doubt));
                        *matches.entry(first).or_default() += matched;
                        counted -= matched;
                    }
                    chance_of_mistake += counted;
                    MISMATCHES[case.mismatch].leaves_selected(first, cell)
                }
            };
            let (was_selected, is_selected) = (case.selected == Some(cell), selected == Some(cell));
            // Under another marking it leaves no trace, and would only double the cases.
            let has_toggled = case.marking == Marking::Selected && is_selected != was_selected;
            *cases.entry(Case { has_toggled: false, ..case }).or_default() += chance * (1.0 - counts);
            *cases.entry(Case { selected, has_toggled, refused, ..case }).or_default() += counted;
        }
        Prospect { unmatched: Self { cases, ..*self }, matches, chance_of_mistake }
    }

    fn is_pair(&self, first: Cell, second: Cell) -> bool {
        let kind = |cell: Cell| self.tiles.at(cell).map(|tile| self.tiles.kind(tile));
        kind(first) == kind(second) && self.tiles.intent(Move::Link(first, second), &self.rules).is_some()
    }

    /// Takes in something that was seen, which has this `likelihood` in each case.
    fn weigh(&mut self, likelihood: impl Fn(Case) -> f32) {
        self.cases.iter_mut().for_each(|(&case, chance)| *chance *= likelihood(case));
        let total: f32 = self.cases.values().sum();
        self.cases.retain(|_, chance| {
            *chance /= total;
            *chance > RULED_OUT
        });
    }
}

/// The odds of each case before the first of the taps.
fn first_cases(tiles: &Tiles, view: &View, game: &Knowledge) -> BTreeMap<Case, f32> {
    let unlit = UNLIT_FROM_THE_START / tiles.count() as f32;
    let lit_tiles = tiles.appearance().tiles().filter(|&cell| view.at(cell).is_lit()).count();
    let lit = LIT_FROM_THE_START / lit_tiles.pow(2) as f32;
    let odds_of = |cell: Cell| (Some(cell), if view.at(cell).is_lit() { lit.max(unlit) } else { unlit });
    let mut cases = BTreeMap::new();
    for (selected, selected_odds) in tiles.appearance().tiles().map(odds_of).chain([(None, 1.0)]) {
        for (mismatch, mismatch_odds) in game.mismatch_odds().into_iter().enumerate() {
            for (marking, marking_odds) in MARKINGS {
                let odds = selected_odds * mismatch_odds * marking_odds;
                let case = Case { selected, has_toggled: false, mismatch, deselects: true, marking, refused: None };
                cases.insert(case, odds * DESELECTS);
                cases.insert(Case { deselects: false, ..case }, odds * (1.0 - DESELECTS));
            }
        }
    }
    cases
}
