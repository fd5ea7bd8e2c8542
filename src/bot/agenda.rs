//! The moves that the bot means to make, and when to plan them anew.

use std::collections::VecDeque;
use std::sync::atomic::Ordering;

use super::doubts::Doubts;
use super::knowledge::Knowledge;
use super::sliding::Slide;
use super::tiles::{Intent, Tiles};
use crate::game::{Cell, Matching, Move, Rules};
use crate::plan::{self, Budget, Hints, Outcome, Plan};

/// Enough to solve an easy board, and too little to notice.
const GLANCE_WORK: u64 = 8_000;
/// How many ways of telling misread tiles apart are tried for one that clears.
const SPLITS: u64 = 12;
/// How many opening moves are compared, and under how many of the likeliest gravity modes.
const OPENINGS: usize = 4;
const OPENING_MODES: usize = 5;

#[derive(Clone)]
pub struct Agenda {
    pub intents: VecDeque<Intent>,
    /// The rules that the plan assumes.
    pub rules: Rules,
    pub outcome: Outcome,
    /// The most work that has failed to clear this layout; it is not spent twice.
    spent: u64,
}

/// What a plan is made from.
pub struct Situation<'a> {
    pub tiles: &'a Tiles,
    pub doubts: &'a Doubts,
    pub doubtful: &'a [Cell],
    pub work: u64,
}

impl Agenda {
    pub fn new(matching: Matching) -> Self {
        Self {
            intents: VecDeque::new(),
            rules: Rules { matching, ..Rules::default() },
            outcome: Outcome::GaveUp,
            spent: 0,
        }
    }

    /// Whether a longer search might clear what the plan does not.
    pub fn could_improve(&self, work: u64) -> bool {
        self.outcome == Outcome::GaveUp && work > self.spent
    }

    /// Plans under `slide`, and returns the tiles with the kinds that the plan takes them for.
    pub fn replan(&mut self, situation: &Situation, slide: Slide, knowledge: &Knowledge) -> Tiles {
        let Situation { tiles, doubts, doubtful, work } = *situation;
        let previous = tiles.steps(&self.intents, slide);
        let edges_opened = !self.rules.edge_paths && knowledge.edge_paths() != Some(false);
        let fresh = Slide::of(&self.rules) != slide || edges_opened || work > self.spent;
        let splits = if doubts.has_refusals() { SPLITS } else { 1 };
        let share = if fresh { work / splits } else { work / splits / 16 };
        let rules = |edge_paths| Rules { gravity: slide.gravity, middle: slide.middle, edge_paths, ..self.rules };
        // A plan that needs no outside path is right under either rule, and spares finding out.
        let inside = if knowledge.doubts_edge_paths() { work / splits / 4 } else { GLANCE_WORK };
        let attempts = match knowledge.edge_paths() {
            None if self.rules.matching == Matching::Link => vec![(rules(false), inside), (rules(true), share)],
            known => vec![(rules(known.unwrap_or(true)), share)],
        };
        let mut best: Option<(Plan, Rules, Tiles)> = None;
        'search: for seed in 0..splits {
            let tiles = doubts.told_apart(tiles, seed, self.rules.matching == Matching::Link);
            for &(rules, work) in &attempts {
                let plan = solve(
                    &tiles,
                    &rules,
                    &Hints { doubtful, previous: &previous, ..Hints::default() },
                    work,
                    knowledge,
                );
                let cleared = plan.remaining == 0;
                if best.as_ref().is_none_or(|(best, ..)| plan.remaining <= best.remaining) {
                    best = Some((plan, rules, tiles.clone()));
                }
                if cleared {
                    break 'search;
                }
            }
        }
        let (plan, rules, tiles) = best.expect("at least one plan is tried");
        self.spent = if plan.remaining == 0 { 0 } else { work };
        self.rules = rules;
        self.adopt(&tiles, &plan);
        tiles
    }

    /// Brings to the front the first move that is `wanted` and that the plan lets come now.
    pub fn promote(&mut self, tiles: &Tiles, wanted: impl Fn(&Intent) -> bool) -> bool {
        let can_lead = |&index: &usize| {
            let leader = &self.intents[index];
            if !wanted(leader) || !tiles.allows(leader, &self.rules) {
                return false;
            }
            let reordered = std::iter::once(leader).chain(self.intents.iter().filter(|&other| other != leader));
            index == 0 || tiles.after(reordered, &self.rules).is_some()
        };
        let Some(leader) = (0..self.intents.len()).find(can_lead).and_then(|index| self.intents.remove(index)) else {
            return false;
        };
        self.intents.push_front(leader);
        true
    }

    /// Finds a plan as good that begins with no `shunned` move; returns whether there is one.
    pub fn begin_otherwise(&mut self, tiles: &Tiles, shunned: impl Fn(&Intent) -> bool, knowledge: &Knowledge) -> bool {
        if self.promote(tiles, |intent| !shunned(intent)) {
            return true;
        }
        let mut refused = self.rules.moves(&tiles.board());
        refused.retain(|&step| tiles.intent(step, &self.rules).is_some_and(|intent| shunned(&intent)));
        let plan =
            solve(tiles, &self.rules, &Hints { refused: &refused, ..Hints::default() }, 4 * GLANCE_WORK, knowledge);
        let removed: usize = self.intents.iter().map(|intent| intent.tiles.len()).sum();
        let as_good = !plan.moves.is_empty() && plan.remaining + removed <= tiles.count();
        if as_good {
            self.adopt(tiles, &plan);
        }
        as_good
    }

    /// While gravity is unknown: begins with a move that tells the modes apart, and that leaves the
    /// board clearable under as many of the likely ones as can be.
    pub fn open_with_probe(&mut self, tiles: &Tiles, slides: &[Slide], knowledge: &Knowledge) {
        let outcomes = |intent: &Intent| {
            let mut boards: Vec<_> =
                slides.iter().map(|&slide| tiles.without(&intent.tiles, slide).board().to_rows()).collect();
            let alike_likeliest = boards.iter().filter(|&board| *board == boards[0]).count();
            boards.sort();
            boards.dedup();
            (alike_likeliest, std::cmp::Reverse(boards.len()))
        };
        let mut openings: Vec<Intent> =
            self.intents.iter().filter(|intent| tiles.allows(intent, &self.rules)).cloned().collect();
        openings.sort_by_cached_key(|intent| (needs_outside(tiles, intent, &self.rules), outcomes(intent)));
        openings.truncate(OPENINGS);
        let edge_paths = knowledge.edge_paths().unwrap_or(true);
        for &slide in slides.iter().take(OPENING_MODES).skip(1) {
            let rules = Rules { gravity: slide.gravity, middle: slide.middle, edge_paths, ..self.rules };
            let clears = |intent: &Intent| {
                solve(&tiles.without(&intent.tiles, slide), &rules, &Hints::default(), GLANCE_WORK, knowledge).remaining
                    == 0
            };
            // Openings ahead of the first that clears are dropped; under a mode where none does, all stay.
            if let Some(first) = (openings.len() > 1).then(|| openings.iter().position(clears)).flatten() {
                openings.drain(..first);
            }
            // Only for the likeliest mode that slides is a less telling move worth its extra look.
            let telling = openings.first().map(|first| outcomes(first).0);
            openings.retain(|opening| Some(outcomes(opening).0) <= telling);
        }
        openings.iter().any(|opening| self.promote(tiles, |intent| intent == opening));
    }

    fn adopt(&mut self, tiles: &Tiles, plan: &Plan) {
        let mut tiles = tiles.clone();
        let intent = |&step: &Move| {
            let intent = tiles.intent(step, &self.rules)?;
            tiles = tiles.without(&intent.tiles, Slide::of(&self.rules));
            Some(intent)
        };
        self.intents = plan.moves.iter().map_while(intent).collect();
        self.outcome = plan.outcome;
    }
}

/// Whether a move that is legal under `rules` is so only by a path around the outside.
pub fn needs_outside(tiles: &Tiles, intent: &Intent, rules: &Rules) -> bool {
    rules.edge_paths && !tiles.allows(intent, &Rules { edge_paths: false, ..*rules })
}

fn solve(tiles: &Tiles, rules: &Rules, hints: &Hints, work: u64, knowledge: &Knowledge) -> Plan {
    let stop = knowledge.stop;
    plan::solve(&tiles.board(), rules, hints, Budget { work, expired: &|| stop.load(Ordering::Relaxed) })
}
