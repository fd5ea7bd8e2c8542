//! Gives each story its chance in the light of a frame.

use std::collections::BTreeMap;

use super::fit::Fit;
use super::marks::{self, MARK_DELAY};
use super::stories::{Fate, Odds, Stories, Story, cost_of};
use crate::bot::belief::{Belief, Faults, Selection};
use crate::bot::view::View;
use crate::game::{Board, Cell, EMPTY};

/// The chance that the game moves tiles in a way of its own, after a move whose outcome was foreseen or not.
const REARRANGED: [f32; 2] = [0.02, 0.4];
/// As a cost: how much later a match may be seen when its cells cannot be made out.
const HIDDEN_LONGER: f32 = 4.0;

#[derive(Clone)]
pub struct Weighed<'a> {
    pub story: &'a Story,
    pub chance: f32,
    /// How many of its matches the frame shows, and how it fits the board after those.
    pub shown: usize,
    pub fit: Fit,
}

impl Weighed<'_> {
    /// The last match that the frame shows, as the indices of its tap and of its stage.
    pub fn last_shown(&self) -> Option<(usize, usize)> {
        self.story.matches().take(self.shown).last()
    }

    pub fn is_over(&self) -> bool {
        self.shown == self.story.matches().count()
    }
}

/// Stories whose chances add up to 1, the likeliest first.
pub struct Ranking<'a>(Vec<Weighed<'a>>);

impl<'a> Ranking<'a> {
    pub fn new(all: &'a Stories, belief: &Belief, view: &View, odds: &Odds) -> Self {
        let (taps, rearranging) = (belief.taps(), cost_of(REARRANGED[usize::from(!belief.is_foreseen())]));
        let lateness = |tap: usize| odds.pace.lateness(view.taken.start.saturating_sub(taps[tap].at));
        let mut fits: BTreeMap<(usize, Option<usize>), Fit> = BTreeMap::new();
        let mut weigh = |story: &'a Story| {
            let matches: Vec<(usize, usize)> = story.matches().collect();
            // No frame shows a match that was made after it.
            let begun = matches.iter().take_while(|&&(tap, _)| taps[tap].at < view.taken.end + MARK_DELAY).count();
            let mut showing = |shown: usize| {
                let (last, next) = (shown.checked_sub(1).map(|last| matches[last]), matches[..begun].get(shown));
                let (stage, coming) = (last.map_or(0, |(_, stage)| stage), next.map(|&(_, stage)| stage));
                let looks = |stage: usize| &all.stages[stage].looks;
                let fit = fits
                    .entry((stage, coming))
                    .or_insert_with(|| Fit::new(view, looks(stage), coming.map(looks), rearranging));
                // Effects hide cells for longer than a match takes.
                let allowance = if fit.is_behind { 0.0 } else { HIDDEN_LONGER };
                let late = next.map_or(0.0, |&(tap, _)| (cost_of(lateness(tap)) - allowance).max(0.0));
                let unread = last.filter(|&(_, stage)| all.may_be_leaving(stage, view));
                let early = unread.map_or(0.0, |(tap, _)| cost_of(1.0 - lateness(tap)));
                (fit.cost + late + early, shown, (stage, coming))
            };
            let (cost, shown, key) =
                (0..=begun).map(&mut showing).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
            let marks =
                marks::cost(story, &all.stages[story.stage].looks, shown < matches.len(), belief, view, odds.marks);
            (story.cost + cost + marks, Weighed { story, chance: 0.0, shown, fit: fits[&key].clone() })
        };
        let mut costed: Vec<(f32, Weighed)> = all.stories.iter().map(&mut weigh).collect();
        costed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let least = costed[0].0;
        Self::normalised(costed.into_iter().map(|(cost, it)| Weighed { chance: (least - cost).exp(), ..it }).collect())
    }

    fn normalised(mut stories: Vec<Weighed<'a>>) -> Self {
        let total: f32 = stories.iter().map(|it| it.chance).sum();
        stories.iter_mut().for_each(|it| it.chance /= total);
        Self(stories)
    }

    pub fn best(&self) -> &Weighed<'a> {
        &self.0[0]
    }

    pub fn chance(&self, holds: impl Fn(&Weighed) -> bool) -> f32 {
        self.0.iter().filter(|it| holds(it)).map(|it| it.chance).sum()
    }

    /// The stories that lead to the same board as the best.
    pub fn given_board(&self) -> Self {
        Self::normalised(self.0.iter().filter(|it| it.story.stage == self.best().story.stage).cloned().collect())
    }

    pub fn faults(&self, tap: usize) -> Faults {
        let [lost, refused, ignored] =
            [Fate::Lost, Fate::Refused, Fate::Ignored].map(|fate| self.chance(|it| it.story.fates[tap] == fate));
        Faults { lost, refused, ignored }
    }

    /// The chances of the mismatch rules, which were `before`, if one most likely mattered.
    pub fn mismatches(&self, before: [f32; 3]) -> Option<[f32; 3]> {
        let mattered = self.chance(|it| it.story.mismatch.is_some());
        let rule = |index: usize| self.chance(|it| it.story.mismatch == Some(index)) + (1.0 - mattered) * before[index];
        (mattered > 0.7).then(|| [0, 1, 2].map(rule))
    }

    pub fn selection(&self, board: &Board) -> Selection {
        let mut chances: BTreeMap<Option<Cell>, f32> = BTreeMap::new();
        for it in &self.0 {
            *chances.entry(it.story.selected.filter(|&cell| board[cell] != EMPTY)).or_default() += it.chance;
        }
        let mut chances: Vec<_> = chances.into_iter().filter(|&(_, chance)| chance > 0.01).collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        match chances.first() {
            Some((Some(cell), 0.97..)) => Selection::Tile(*cell),
            Some((None, 0.97..)) | None => Selection::Nothing,
            _ => Selection::Unsure(chances),
        }
    }
}
