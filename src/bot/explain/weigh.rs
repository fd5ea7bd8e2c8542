//! Gives each story its chance in the light of a frame.

use std::collections::BTreeMap;

use super::fit::{self, Fit};
use super::marks::{MARK_DELAY, Marks};
use super::stories::{Fate, Made, Odds, Stories, Story, cost_of};
use crate::bot::belief::{Belief, Faults, Selection};
use crate::bot::view::View;
use crate::game::{Board, Cell, EMPTY};

/// The chance that the game moves tiles in a way of its own, after a move whose outcome was foreseen and was not.
const REARRANGED_IF_FORESEEN: f32 = 0.02;
const REARRANGED_IF_NOT: f32 = 0.4;
/// As a cost: that the first brings a tile to the very cell where one of its kind was matched. Boards have a dozen kinds.
const LIKE_TILE_IN_ITS_PLACE: f32 = 2.5;
/// As a cost: how much later a match may be seen when its cells cannot be made out.
const HIDDEN_LONGER: f32 = 4.0;
/// The chance from which a mismatch is taken to have happened, so that it says something of the rule.
const MISMATCHED: f32 = 0.7;
/// The chances below which a selection is forgotten, and from which it is the only one.
const NEGLIGIBLE: f32 = 0.01;
const CERTAIN: f32 = 0.97;

#[derive(Clone)]
pub struct Weighed<'a> {
    pub story: &'a Story,
    pub chance: f32,
    /// How many of its matches the frame shows, and how it fits the board after those.
    pub shown: usize,
    pub fit: Fit,
}

impl Weighed<'_> {
    pub fn last_shown(&self) -> Option<Made> {
        self.story.matches().take(self.shown).last()
    }

    pub fn first_unshown(&self) -> Option<Made> {
        self.story.matches().nth(self.shown)
    }

    pub fn is_over(&self) -> bool {
        self.first_unshown().is_none()
    }
}

/// Holds stories against one frame.
struct Scales<'a> {
    stories: &'a Stories,
    belief: &'a Belief,
    view: &'a View,
    odds: &'a Odds<'a>,
    /// By the stage that shows and the one that may be coming. Most stories share these.
    fits: BTreeMap<(usize, Option<usize>), Fit>,
}

impl Scales<'_> {
    /// The whole cost of `story`, with as many of its matches showing as suits the frame best.
    fn weigh<'s>(&mut self, story: &'s Story) -> (f32, Weighed<'s>) {
        // No frame shows a match that was made after it.
        let has_begun = |made: &Made| self.belief.taps()[made.tap].at < self.view.taken.end + MARK_DELAY;
        let begun: Vec<Made> = story.matches().take_while(has_begun).collect();
        let around = |shown: usize| (shown.checked_sub(1).map(|last| begun[last]), begun.get(shown).copied());
        let costs = (0..=begun.len()).map(|shown| (self.cost_between(around(shown)), shown));
        let (cost, shown) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let weighed = Weighed { story, chance: 0.0, shown, fit: self.fit(around(shown)).clone() };
        let Odds { marks: shows, stains, hovers, .. } = *self.odds;
        let marks = Marks { belief: self.belief, view: self.view, shows, stains, hovers };
        let marks = marks.cost(story, &self.stories.stages[story.stage].looks, !weighed.is_over());
        (story.cost + cost + marks, weighed)
    }

    /// How unlikely the frame is if it shows the `last` match over, and the `next` not.
    fn cost_between(&mut self, (last, next): (Option<Made>, Option<Made>)) -> f32 {
        let &Fit { cost, is_behind, .. } = self.fit((last, next));
        // Effects hide cells for longer than a match takes.
        let allowance = if is_behind { 0.0 } else { HIDDEN_LONGER };
        let late = next.map_or(0.0, |next| (cost_of(self.lateness(next)) - allowance).max(0.0));
        let unread = last.filter(|last| self.stories.may_be_leaving(last.stage, self.view));
        let early = unread.map_or(0.0, |last| cost_of(1.0 - self.lateness(last)));
        cost + late + early
    }

    fn fit(&mut self, (last, next): (Option<Made>, Option<Made>)) -> &Fit {
        let (stage, coming) = (last.map_or(0, |last| last.stage), next.map(|next| next.stage));
        self.fits.entry((stage, coming)).or_insert_with(|| {
            let looks = |stage: usize| &self.stories.stages[stage].looks;
            let fit = Fit::new(self.view, looks(stage), coming.map(looks));
            let rearranged = if self.belief.is_foreseen() {
                let coincidences = self.stories.count_still_shown(stage, self.view) as f32;
                cost_of(REARRANGED_IF_FORESEEN) + LIKE_TILE_IN_ITS_PLACE * coincidences
            } else {
                cost_of(REARRANGED_IF_NOT)
            };
            let if_rearranged = rearranged + fit::cost_of_counts(self.view, looks(stage));
            Fit { cost: fit.cost.min(if_rearranged), ..fit }
        })
    }

    fn lateness(&self, made: Made) -> f32 {
        self.odds.pace.lateness(self.view.taken.start.saturating_sub(self.belief.taps()[made.tap].at))
    }
}

/// Stories whose chances add up to 1, the likeliest first.
pub struct Ranking<'a>(Vec<Weighed<'a>>);

impl<'a> Ranking<'a> {
    pub fn new(stories: &'a Stories, belief: &Belief, view: &View, odds: &Odds) -> Self {
        let mut scales = Scales { stories, belief, view, odds, fits: BTreeMap::new() };
        let mut costed: Vec<(f32, Weighed)> = stories.stories.iter().map(|story| scales.weigh(story)).collect();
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
        (mattered > MISMATCHED).then(|| [0, 1, 2].map(rule))
    }

    /// The chance that the game ignored a tap for following a mismatch, if one most likely did follow.
    pub fn jammed(&self) -> Option<f32> {
        let mattered = self.chance(|it| it.story.jams.is_some());
        (mattered > MISMATCHED).then(|| self.chance(|it| it.story.jams == Some(true)) / mattered)
    }

    pub fn selection(&self, board: &Board) -> Selection {
        let mut chances: BTreeMap<Option<Cell>, f32> = BTreeMap::new();
        for it in &self.0 {
            *chances.entry(it.story.selected.filter(|&cell| board[cell] != EMPTY)).or_default() += it.chance;
        }
        let mut chances: Vec<_> = chances.into_iter().filter(|&(_, chance)| chance > NEGLIGIBLE).collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        match chances.first() {
            Some((Some(cell), CERTAIN..)) => Selection::Tile(*cell),
            Some((None, CERTAIN..)) | None => Selection::Nothing,
            _ => Selection::Unsure(chances),
        }
    }
}
