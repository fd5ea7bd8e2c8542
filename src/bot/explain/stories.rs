//! Lists what the taps under way may have done, each with how unlikely it is before any frame is seen.

use std::time::Duration;

use crate::bot::belief::{Belief, Purpose, Tap};
use crate::bot::learn::{JAM, MISMATCHES, Pace, Traits};
use crate::bot::tiles::{Census, Intent, Slide, Tiles};
use crate::bot::view::{FEW_CELLS, View};
use crate::game::{Board, Cell, Move, Rules, Tapped};
use crate::vision::Label;

/// The most stories kept after each tap.
const BEAM: usize = 250;
/// The chance that a tile is selected without the bot knowing, or not selected though it thinks so.
const STRANGE_SELECTION: f32 = 0.004;
/// The chance that a tap was lost when something came between the bot and the game.
const LOST_IF_DISTURBED: f32 = 0.5;
/// No tap is lost for certain.
const MOST_LOST: f32 = 0.95;
/// A tap that is lost with a greater chance than this came too soon, which a game may count as a mismatch.
const TOO_SOON: f32 = 0.1;
/// The chance that the game refuses a legal pair which the bot did not mean to make.
const UNMEANT_REFUSED: f32 = 0.1;
/// The chance that two tiles without twins match, as flowers do, where the bot did not mean to try that.
const ONE_CLASS: f32 = 0.3;
/// In a game that ignores taps for a while after a mismatch: the chance that each further tap is ignored too.
const STAYS_JAMMED: f32 = 0.7;

/// What the game is believed to be like.
pub struct Odds<'a> {
    pub rules: Rules,
    /// Every gravity mode that it may have.
    pub slides: &'a [Slide],
    pub pace: &'a Pace,
    pub traits: &'a Traits,
    /// For each of [`MISMATCHES`].
    pub mismatches: [f32; 3],
    /// That a selected tile is seen to be marked.
    pub marks: f32,
    /// That a tile is marked by a tap that was lost.
    pub stains: f32,
    /// That the tile tapped last is lit though it is not selected.
    pub hovers: f32,
    /// That a tap is ignored if it soon follows a mismatch.
    pub jams: f32,
    /// Whether no tap could be sent for so long that a banner would have passed.
    pub is_play_held_up: bool,
}

/// Costs are negative logarithms of chances, so that they add up.
pub fn cost_of(chance: f32) -> f32 {
    -chance.max(1e-9).ln()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Lost on its way, or ignored under a lock.
    Lost,
    /// It hit a kind that takes no taps.
    Ignored,
    /// It selected, deselected or hit nothing.
    Landed,
    Mismatched,
    /// It made a legal pair, which the game did not take.
    Refused,
    /// It made a match, which led to the stage with this index.
    Matched(usize),
}

/// A match in a story.
#[derive(Clone, Copy, Debug)]
pub struct Made {
    /// The indices of its last tap, and of the stage that it led to.
    pub tap: usize,
    pub stage: usize,
}

/// The board after some matches.
pub struct Stage {
    pub tiles: Tiles,
    /// What a frame should show, and what the rules apply to.
    pub looks: Board,
    board: Board,
    census: Census,
    /// The stage before, and the match that led here.
    pub from: Option<(usize, Intent)>,
}

impl Stage {
    fn new(tiles: Tiles, from: Option<(usize, Intent)>) -> Self {
        let looks = tiles.appearance();
        Self { census: Census::of(&looks), looks, board: tiles.board(), tiles, from }
    }

    /// The match of two unlike tiles that both lack a twin, if a path joins them.
    fn class(&self, first: Cell, second: Cell, rules: &Rules) -> Option<Intent> {
        let (a, b) = (self.looks[first], self.looks[second]);
        if a == b || [a, b].iter().any(|&look| self.census.count(look).is_multiple_of(2)) {
            return None;
        }
        self.tiles.played_as(|_, look| if look == b { a } else { look }).intent(Move::Link(first, second), rules)
    }
}

#[derive(Clone, Debug)]
pub struct Story {
    pub cost: f32,
    /// One for each tap.
    pub fates: Vec<Fate>,
    /// How many of the first taps did as they were meant to. Such a move is replayed as it was planned if its outcome
    /// was foreseen, and any other counts as a failure.
    pub as_meant: usize,
    /// The index of the last stage, and what is selected then.
    pub stage: usize,
    pub selected: Option<Cell>,
    /// What it takes to have been selected before the first tap.
    pub first_selected: Option<Cell>,
    /// The index in [`MISMATCHES`] of the rule that it assumes, if it had to assume one.
    pub mismatch: Option<usize>,
    /// The look that it takes to ignore every tap.
    inert: Option<i32>,
    /// The look that it last took to be selectable.
    selectable: Option<i32>,
    last_match: Option<Duration>,
    /// By how much the taps since then have raised the chance that the game is still locked: one that counted
    /// rules it out, and one that did not makes it likely.
    lock_odds: f32,
    /// The mismatch since which no tap has counted, and whether the game jams after one. Some games take a tap that
    /// deselects for a mismatch.
    pub last_fault: Option<Duration>,
    pub jams: Option<bool>,
}

impl Story {
    fn beginning(selected: Option<Cell>, chance: f32, belief: &Belief) -> Self {
        Self {
            cost: cost_of(chance),
            fates: Vec::new(),
            as_meant: 0,
            stage: 0,
            selected,
            first_selected: selected,
            mismatch: None,
            lock_odds: 1.0,
            inert: None,
            selectable: None,
            last_match: belief.last_match(),
            last_fault: belief.last_fault(),
            jams: None,
        }
    }

    pub fn matches(&self) -> impl Iterator<Item = Made> + '_ {
        self.fates.iter().enumerate().filter_map(|(tap, fate)| match *fate {
            Fate::Matched(stage) => Some(Made { tap, stage }),
            _ => None,
        })
    }

    fn is_after_fault(&self, tap: &Tap) -> bool {
        self.last_fault.is_some_and(|at| tap.at < at + JAM)
    }

    /// The chance that `tap` does not count, if it comes next.
    fn chance_of_losing(&self, tap: &Tap, &Odds { pace, jams, .. }: &Odds) -> f32 {
        let hindered = match self.jams {
            _ if tap.is_disturbed => LOST_IF_DISTURBED,
            None if self.is_after_fault(tap) => jams,
            Some(true) if self.is_after_fault(tap) => STAYS_JAMMED,
            _ => 0.0,
        };
        let locked = self.last_match.map_or(0.0, |at| self.lock_odds * pace.risk(tap.at.saturating_sub(at)));
        // The failure rate is that of a move, which has two taps.
        let by_chance = pace.failure_rate() / 2.0;
        (locked + (1.0 - locked) * by_chance).max(hindered).min(MOST_LOST)
    }

    /// This story, gone on with `tap` meeting `fate`, which has this `chance` and leaves this `selected`.
    fn then(&self, tap: &Tap, fate: Fate, chance: f32, selected: Option<Cell>, is_meant: bool) -> Self {
        let mut next = Self { cost: self.cost + cost_of(chance), selected, ..self.clone() };
        next.lock_odds = match fate {
            Fate::Matched(_) => 1.0,
            Fate::Lost => self.lock_odds / chance,
            Fate::Ignored => self.lock_odds,
            _ => 0.0,
        };
        if is_meant && self.as_meant == self.fates.len() {
            next.as_meant += 1;
        }
        next.fates.push(fate);
        if self.is_after_fault(tap) {
            next.jams = self.jams.or(Some(fate == Fate::Lost));
        }
        next.last_fault = match fate {
            Fate::Mismatched | Fate::Refused => Some(tap.at),
            Fate::Landed if self.selected == Some(tap.cell) => Some(tap.at),
            Fate::Lost => self.last_fault.or((chance > TOO_SOON).then_some(tap.at)),
            _ => None,
        };
        if let Fate::Matched(stage) = fate {
            (next.stage, next.last_match) = (stage, Some(tap.at));
        }
        next
    }
}

pub struct Stories {
    /// The first is the confirmed board. Stories share their stages.
    pub stages: Vec<Stage>,
    pub stories: Vec<Story>,
}

impl Stories {
    pub fn new(belief: &Belief, view: &View, odds: &Odds) -> Self {
        let begin = |(selected, chance)| Story::beginning(selected, chance, belief);
        let stories = first_selections(belief, view, odds).into_iter().map(begin).collect();
        let mut all = Self { stages: vec![Stage::new(belief.tiles().clone(), None)], stories };
        for tap in belief.taps() {
            let earlier = std::mem::take(&mut all.stories);
            earlier.iter().for_each(|story| all.branch(story, tap, odds));
            all.stories.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            all.stories.truncate(BEAM);
        }
        all
    }

    /// Whether the tiles of the match that leads to `stage` cannot be made out. They may be on their way out, which
    /// can hold still for long, or have left bold wallpaper.
    pub fn may_be_leaving(&self, stage: usize, view: &View) -> bool {
        let matched = self.matched(stage);
        !matched.is_empty() && matched.iter().all(|&(cell, _)| view.at(cell).label == Label::Unknown)
    }

    /// How many cells of the match that leads to `stage` plainly show what they did before it.
    pub fn count_still_shown(&self, stage: usize, view: &View) -> usize {
        self.matched(stage).into_iter().filter(|&(cell, look)| view.at(cell).plain_kind() == Some(look)).count()
    }

    /// The cells of the match that leads to `stage`, with the looks that lay there.
    fn matched(&self, stage: usize) -> Vec<(Cell, i32)> {
        let Some((before, intent)) = &self.stages[stage].from else { return Vec::new() };
        let tiles = &self.stages[*before].tiles;
        intent.tiles.iter().filter_map(|&tile| Some((tiles.cell_of(tile)?, tiles.look(tile)))).collect()
    }

    /// The looks beside the match that leads to `stage`.
    pub fn looks_beside(&self, stage: usize) -> Vec<i32> {
        let from = self.stages[stage].from.as_ref();
        from.map(|(before, intent)| self.stages[*before].tiles.looks_beside(intent)).unwrap_or_default()
    }

    /// The chance, before any frame is seen, of a story for which `holds`.
    pub fn chance(&self, holds: impl Fn(&Story) -> bool) -> f32 {
        let chance = |story: &Story| (-story.cost).exp();
        self.stories.iter().filter(|story| holds(story)).map(chance).sum::<f32>()
            / self.stories.iter().map(chance).sum::<f32>()
    }

    /// Adds every way in which `story` may go on with `tap`.
    fn branch(&mut self, story: &Story, tap: &Tap, odds: &Odds) {
        let tiles = &self.stages[story.stage].tiles;
        let look = tiles.at(tap.cell).map(|tile| tiles.look(tile));
        let is_probe = tap.purpose == Purpose::Probe;
        let inert = match look {
            Some(_) if story.inert == look => 1.0,
            Some(own) if story.selectable != look => odds.traits.chance_of_inert(own, is_probe),
            _ => 0.0,
        };
        if inert > 0.0 {
            self.stories.push(Story { inert: look, ..story.then(tap, Fate::Ignored, inert, story.selected, is_probe) });
        }
        if inert < 1.0 {
            let story = Story { cost: story.cost + cost_of(1.0 - inert), selectable: look, ..story.clone() };
            self.branch_on_a_tile_that_takes_taps(&story, tap, odds);
        }
    }

    fn branch_on_a_tile_that_takes_taps(&mut self, story: &Story, tap: &Tap, odds: &Odds) {
        let lost = story.chance_of_losing(tap, odds);
        self.stories.push(story.then(tap, Fate::Lost, lost, story.selected, false));

        let mut selected = story.selected;
        match odds.rules.tap(&self.stages[story.stage].board, &mut selected, MISMATCHES[0], tap.cell) {
            Tapped::Nothing => {
                let meant = matches!(tap.purpose, Purpose::Select(_)).then_some(tap.cell);
                let is_meant = tap.purpose == Purpose::Probe || (selected == meant && tap.completes().is_none());
                self.stories.push(story.then(tap, Fate::Landed, 1.0 - lost, selected, is_meant));
            }
            Tapped::Mistake => {
                let class =
                    story.selected.and_then(|first| self.stages[story.stage].class(first, tap.cell, &odds.rules));
                let matches = if class.is_some() { ONE_CLASS } else { 0.0 };
                self.mismatch(story, tap, Fate::Mismatched, (1.0 - lost) * (1.0 - matches), odds);
                if let Some(intent) = class {
                    let fate = Fate::Matched(self.stage_after(story.stage, intent, &odds.rules));
                    self.stories.push(story.then(tap, fate, (1.0 - lost) * matches, None, false));
                }
            }
            Tapped::Matched(step) => {
                let Some(intent) = self.stages[story.stage].tiles.intent(step, &odds.rules) else { return };
                let meant = tap.completes().filter(|attempt| attempt.intent == intent);
                let doubt = meant.map_or(UNMEANT_REFUSED, |attempt| attempt.doubt);
                self.mismatch(story, tap, Fate::Refused, (1.0 - lost) * doubt, odds);
                let fate = Fate::Matched(self.stage_after(story.stage, intent, &odds.rules));
                self.stories.push(story.then(tap, fate, (1.0 - lost) * (1.0 - doubt), None, meant.is_some()));
            }
        }
    }

    fn mismatch(&mut self, story: &Story, tap: &Tap, fate: Fate, chance: f32, odds: &Odds) {
        let Some(first) = story.selected else {
            return self.stories.push(story.then(tap, fate, chance, None, false));
        };
        for (index, rule) in MISMATCHES.into_iter().enumerate() {
            let assumed = match story.mismatch {
                None => odds.mismatches[index],
                Some(earlier) if earlier == index => 1.0,
                Some(_) => 0.0,
            };
            if assumed > 0.0 {
                let selected = rule.leaves_selected(first, tap.cell);
                let is_meant = matches!(tap.purpose, Purpose::Select(_)) && selected == Some(tap.cell);
                let next = story.then(tap, fate, chance * assumed, selected, is_meant);
                self.stories.push(Story { mismatch: Some(index), ..next });
            }
        }
    }

    fn stage_after(&mut self, stage: usize, intent: Intent, rules: &Rules) -> usize {
        let from = Some((stage, intent.clone()));
        self.stages.iter().position(|known| known.from == from).unwrap_or_else(|| {
            self.stages.push(Stage::new(self.stages[stage].tiles.after_match(&intent, Slide::of(rules)), from));
            self.stages.len() - 1
        })
    }
}

/// What may have been selected before the taps under way, each with its chance: what is believed, nothing, a tile
/// that looks it, or the first that was tapped in vain, whose mark a game may have drawn over.
fn first_selections(belief: &Belief, view: &View, odds: &Odds) -> Vec<(Option<Cell>, f32)> {
    let mut lit: Vec<Cell> = belief.tiles().appearance().tiles().filter(|&cell| view.at(cell).is_lit()).collect();
    if lit.len() >= FEW_CELLS {
        lit.clear();
    }
    let mut selections = belief.selection().chances();
    let tapped_in_vain = belief.in_vain().iter().map(|tap| tap.cell).find(|&cell| belief.tiles().at(cell).is_some());
    for strange in lit.iter().copied().chain(tapped_in_vain).map(Some).chain([None]) {
        if selections.iter().all(|&(selected, _)| selected != strange) {
            selections.push((strange, STRANGE_SELECTION));
        }
    }
    // What takes no taps was never selected.
    let tiles = belief.tiles();
    for (selected, chance) in &mut selections {
        if let Some(tile) = selected.and_then(|cell| tiles.at(cell)) {
            *chance *= 1.0 - odds.traits.chance_of_inert(tiles.look(tile), false);
        }
    }
    selections
}
