//! Lists what the taps under way may have done, each with how unlikely it is before any frame is seen.

use std::time::Duration;

use crate::bot::belief::{Belief, Purpose, Tap};
use crate::bot::learn::{MISMATCHES, Pace, Traits};
use crate::bot::millis;
use crate::bot::tiles::{Intent, Slide, Tiles};
use crate::bot::view::{FEW_CELLS, Mark, View};
use crate::game::{Board, Cell, Rules, Tapped};
use crate::vision::Label;

/// The most stories kept after each tap.
const BEAM: usize = 250;
/// The chance that a tile is selected without the bot knowing, or not selected though it thinks so.
const STRANGE_SELECTION: f32 = 0.004;
/// What each further failure in a row adds to that, in general and for a mark that has outlasted the failures.
const STRANGER_AFTER_FAILURE: [f32; 2] = [0.1, 0.5];
/// The chance that a kind which has never cleared takes no taps.
const INERT: f32 = 0.005;
/// Some games ignore taps for a while after a mismatch: the chance of that, of each further tap being ignored too,
/// and how long it may last.
const JAMS: f32 = 0.2;
const STAYS_JAMMED: f32 = 0.7;
const JAM: Duration = millis(1200);

/// What the game is believed to be like.
pub struct Odds<'a> {
    pub rules: Rules,
    pub pace: &'a Pace,
    pub traits: &'a Traits,
    /// For each of [`MISMATCHES`].
    pub mismatches: [f32; 3],
    /// That a selected tile is seen to be marked.
    pub marks: f32,
    /// The moves that have failed in a row: the more, the likelier that the selection is not as believed.
    pub failures: u32,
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

/// The board after some matches.
pub struct Stage {
    pub tiles: Tiles,
    pub looks: Board,
    board: Board,
    /// The stage before, and the match that led here.
    pub from: Option<(usize, Intent)>,
}

impl Stage {
    fn new(tiles: Tiles, from: Option<(usize, Intent)>) -> Self {
        Self { looks: tiles.appearance(), board: tiles.board(), tiles, from }
    }
}

#[derive(Clone, Debug)]
pub struct Story {
    pub cost: f32,
    /// One for each tap.
    pub fates: Vec<Fate>,
    /// How many of the first taps did as they were meant to.
    pub as_meant: usize,
    /// The index of the last stage, and what is selected then.
    pub stage: usize,
    pub selected: Option<Cell>,
    /// What it takes to have been selected before the first tap.
    pub first_selected: Option<Cell>,
    /// The index in [`MISMATCHES`] of the rule that it assumes, if it had to assume one.
    pub mismatch: Option<usize>,
    inert: Option<i32>,
    last_match: Option<Duration>,
    /// By how much the taps since then have raised the chance that the game is still locked: one that counted
    /// rules it out, and one that did not makes it likely.
    lock_odds: f32,
    /// The mismatch since which no tap has counted, and whether the game jams after one.
    last_fault: Option<Duration>,
    jams: Option<bool>,
}

impl Story {
    /// For each match, the index of its tap and of the stage that it led to.
    pub fn matches(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let stage =
            |(index, fate): (usize, &Fate)| if let &Fate::Matched(stage) = fate { Some((index, stage)) } else { None };
        self.fates.iter().enumerate().filter_map(stage)
    }

    fn is_after_fault(&self, tap: &Tap) -> bool {
        self.last_fault.is_some_and(|at| tap.at < at + JAM)
    }

    fn then(&self, tap: &Tap, fate: Fate, chance: f32, selected: Option<Cell>, is_meant: bool) -> Self {
        let mut next = Self { cost: self.cost + cost_of(chance), selected, ..self.clone() };
        next.lock_odds = match fate {
            Fate::Matched(_) => 1.0,
            Fate::Lost => self.lock_odds / chance,
            Fate::Ignored => self.lock_odds,
            _ => 0.0,
        };
        next.as_meant += usize::from(is_meant && self.as_meant == self.fates.len());
        next.fates.push(fate);
        if self.is_after_fault(tap) {
            next.jams = self.jams.or(Some(fate == Fate::Lost));
        }
        next.last_fault = match fate {
            Fate::Mismatched | Fate::Refused => Some(tap.at),
            // A tap that comes too soon can count as a mismatch.
            Fate::Lost => self.last_fault.or((chance > 0.1).then_some(tap.at)),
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
        let mut selections = belief.selection().chances();
        let lit: Vec<Cell> = belief.tiles().appearance().tiles().filter(|&cell| view.at(cell).is_lit()).collect();
        let doubt = odds.failures.saturating_sub(1).min(3) as f32;
        for strange in lit.iter().copied().filter(|_| lit.len() < FEW_CELLS).map(Some).chain([None]) {
            let has_lasted = strange.is_some_and(|cell| view.at(cell).mark == Mark::Unchanged);
            let strangeness = STRANGE_SELECTION + doubt * STRANGER_AFTER_FAILURE[usize::from(has_lasted)];
            match selections.iter_mut().find(|(selected, _)| *selected == strange) {
                Some((_, chance)) => *chance = chance.max(strangeness),
                None => selections.push((strange, strangeness)),
            }
        }
        let begin = |(selected, chance): (Option<Cell>, f32)| Story {
            cost: cost_of(chance),
            fates: Vec::new(),
            as_meant: 0,
            stage: 0,
            selected,
            first_selected: selected,
            mismatch: None,
            lock_odds: 1.0,
            inert: None,
            last_match: belief.last_match(),
            last_fault: None,
            jams: None,
        };
        let stages = vec![Stage::new(belief.tiles().clone(), None)];
        let mut all = Self { stages, stories: selections.into_iter().map(begin).collect() };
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
        self.stages[stage].from.as_ref().is_some_and(|(before, intent)| {
            let mut cells = intent.tiles.iter().filter_map(|&tile| self.stages[*before].tiles.cell_of(tile));
            cells.all(|cell| view.at(cell).label == Label::Unknown)
        })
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
        if look.is_some() && (story.inert == look || (story.inert.is_none() && tap.untried)) {
            let chance =
                if story.inert == look { 1.0 } else { INERT.max(tap.attempt().map_or(0.0, |it| it.doubt / 4.0)) };
            self.stories.push(Story { inert: look, ..story.then(tap, Fate::Ignored, chance, story.selected, false) });
            if story.inert == look {
                return;
            }
        }
        let hindered = match story.jams {
            _ if tap.disturbed => 0.5,
            None if story.is_after_fault(tap) => JAMS,
            Some(true) if story.is_after_fault(tap) => STAYS_JAMMED,
            _ => 0.0,
        };
        let locked = story.last_match.map_or(0.0, |at| story.lock_odds * odds.pace.risk(tap.at.saturating_sub(at)));
        let lost = (locked + (1.0 - locked) * odds.pace.failure_rate() / 2.0).max(hindered).min(0.95);
        self.stories.push(story.then(tap, Fate::Lost, lost, story.selected, false));

        let mut selected = story.selected;
        match odds.rules.tap(&self.stages[story.stage].board, &mut selected, MISMATCHES[0], tap.cell) {
            Tapped::Nothing => {
                let meant = matches!(tap.purpose, Purpose::Select(_)).then_some(tap.cell);
                let is_meant = selected == meant && tap.completes().is_none();
                self.stories.push(story.then(tap, Fate::Landed, 1.0 - lost, selected, is_meant));
            }
            Tapped::Mistake => self.mismatch(story, tap, Fate::Mismatched, 1.0 - lost, odds),
            Tapped::Matched(step) => {
                let Some(intent) = self.stages[story.stage].tiles.intent(step, &odds.rules) else { return };
                let meant = tap.completes().filter(|attempt| attempt.intent == intent);
                let doubt = meant.map_or(0.1, |attempt| attempt.doubt);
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
            let assumed = story.mismatch.map_or(odds.mismatches[index], |assumed| f32::from(assumed == index));
            if assumed > 0.0 {
                let selected = rule.leaves_selected(first, tap.cell);
                let is_meant = matches!(tap.purpose, Purpose::Select(_)) && selected == Some(tap.cell);
                let next = story.then(tap, fate, chance * assumed, selected, is_meant);
                self.stories.push(Story { mismatch: Some(index), ..next });
            }
        }
    }

    fn stage_after(&mut self, stage: usize, intent: Intent, rules: &Rules) -> usize {
        let gone = intent.tiles.clone();
        let from = Some((stage, intent));
        self.stages.iter().position(|known| known.from == from).unwrap_or_else(|| {
            self.stages.push(Stage::new(self.stages[stage].tiles.without(&gone, Slide::of(rules)), from));
            self.stages.len() - 1
        })
    }
}
