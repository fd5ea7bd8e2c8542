//! The one procedure that decides what a frame means. It lists what may have happened since the last confirmed
//! board, predicts the picture for each story, and weighs them. A new mechanic is a new candidate here.

mod fit;
mod stories;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use self::fit::Fit;
pub use self::stories::Odds;
use self::stories::{Fate, Stories, Story, cost_of};
use super::belief::{Belief, Faults, Selection, Settlement};
use super::millis;
use super::tiles::{Intent, Slide, census, loose_ends};
use super::view::View;
use crate::game::{Board, Cell, EMPTY, Matching};
use crate::vision::Label;

/// No match takes longer to show.
const LONGEST_ANIMATION: Duration = millis(3000);
/// How long a mismatch may be shown, and how long a mark takes to be drawn.
const LONGEST_MISMATCH: Duration = millis(1200);
pub const MARK_DELAY: Duration = millis(40);
/// The chance that a tile looks marked without being selected: the last one tapped, as under a pointer; another; and
/// one that was never seen plain, as under ice or a badge.
const FALSE_MARK: f32 = 0.12;
const FALSE_NEW_MARK: f32 = 0.03;
const OWN_MARK: f32 = 0.45;
/// The chance that the game moves tiles in a way of its own, after a move whose outcome was foreseen or not.
const REARRANGED: [f32; 2] = [0.02, 0.4];
/// As a cost: how much later a match may be seen when its cells cannot be made out.
const HIDDEN_LONGER: f32 = 4.0;
/// The lateness below which a match that does not show holds further taps back.
const OVERDUE: f32 = 0.02;
/// How many tiles may come back before the board is another one: a banner over a failed move can pass for its success.
const RETURNING_TILES: usize = 6;

#[derive(Debug)]
pub struct Explanation {
    pub verdict: Verdict,
    /// How many of the first taps the frame shows over.
    pub over: usize,
    /// Cells that do not show what they should.
    pub unclear: Vec<Cell>,
}

#[derive(Debug)]
pub enum Verdict {
    /// The board is out of sight.
    Covered,
    /// The taps that are over did as they were meant to, and nothing speaks against the others.
    OnTrack,
    /// A later frame must tell.
    Unsettled,
    Settled(Box<Settlement>),
}

/// A story in the light of the frame.
struct Weighed<'a> {
    story: &'a Story,
    chance: f32,
    /// How many of its matches the frame shows, and how it fits the board after those.
    shown: usize,
    fit: Fit,
}

impl Weighed<'_> {
    fn stage_shown(&self) -> usize {
        self.story.matches().take(self.shown).last().map_or(0, |(_, stage)| stage)
    }

    fn is_over(&self) -> bool {
        self.shown == self.story.matches().count()
    }
}

pub fn explain(belief: &Belief, view: &View, odds: &Odds) -> Explanation {
    let (taps, looks) = (belief.taps(), belief.tiles().appearance());
    if view.tile_count() > belief.tiles().count() + RETURNING_TILES {
        return Explanation { verdict: Verdict::Covered, over: 0, unclear: Vec::new() };
    }
    let lit: Vec<Cell> = looks.tiles().filter(|&cell| view.at(cell).is_lit()).collect();
    let all = Stories::new(belief, odds, if lit.len() <= 3 { &lit } else { &[] });
    let foreseen = belief.moves().all(|(attempt, _)| attempt.predictable);
    let weighed = weigh(&all, belief, view, odds, cost_of(REARRANGED[usize::from(!foreseen)]));
    let chance =
        |holds: &dyn Fn(&Weighed) -> bool| weighed.iter().filter(|it| holds(it)).map(|it| it.chance).sum::<f32>();
    let best = &weighed[0];
    log::trace!("{view}{:.2} for {:?}, {} shown", best.chance, best.story.fates, best.shown);
    let over = best.story.matches().take(best.shown).last().map_or(0, |(tap, _)| tap + 1);
    let explained = |verdict| Explanation { verdict, over, unclear: [&best.fit.wrong[..], &best.fit.hidden].concat() };

    let (end, made) = (&all.stages[best.story.stage], made_by(best.story, &all));
    let beside: Vec<i32> = best.story.matches().flat_map(|(_, stage)| beside(&all, stage)).collect();
    let shown = fit::shown(view, &end.looks, odds.rules.matching == Matching::Link, &beside);
    let has_held = |board: &Board| board.cells().all(|cell| board[cell] == end.looks[cell] || view.at(cell).steady);
    let has_changed = best.is_over() && shown.as_ref().is_some_and(|board| *board != end.looks && has_held(board));
    if (!has_changed || view.veiled) && is_covered(view, &best.fit, &end.looks) {
        return explained(Verdict::Covered);
    }
    // One or two tiles in the wrong place may be flying by.
    let is_contradicted =
        has_changed || best.fit.wrong.len() > 2 || best.fit.wrong.iter().any(|&cell| view.at(cell).steady || !foreseen);
    let is_gone = |&&cell: &&Cell| view.at(cell).steady && view.at(cell).label == Label::Bare;
    let gone: Vec<i32> =
        best.fit.hidden.iter().filter(is_gone).map(|&cell| all.stages[best.stage_shown()].looks[cell]).collect();
    let has_lost_a_pair = !taps.is_empty() && matches!(gone[..], [first, second] if first == second);
    let is_on_track = !is_contradicted && !has_lost_a_pair && chance(&|it| it.story.as_meant == taps.len()) > 0.6;
    let last = taps.last();
    let awaits_mark = last
        .is_some_and(|tap| tap.completes().is_none() && (tap.watched || view.taken.start > tap.at + LONGEST_MISMATCH));
    if is_on_track && foreseen && !awaits_mark && best.story.as_meant == taps.len() {
        let is_overdue = |(tap, _): (usize, usize)| {
            let age = view.taken.start.saturating_sub(taps[tap].at);
            age > LONGEST_ANIMATION || (best.fit.is_behind && odds.pace.lateness(age) < OVERDUE)
        };
        if !best.story.matches().nth(best.shown).is_some_and(is_overdue) {
            return explained(Verdict::OnTrack);
        }
    }

    let Some(age) = last.map_or(Some(Duration::MAX), |tap| view.taken.start.checked_sub(tap.at)) else {
        return explained(Verdict::Unsettled);
    };
    let is_lit = |cell: Cell| {
        end.looks[cell] > EMPTY && view.at(cell).has_stirred && touched(belief).any(|touched| touched == cell)
    };
    let shows_mismatch = age < LONGEST_MISMATCH && looks.cells().filter(|&cell| is_lit(cell)).count() > 1;
    // To make the last move again too soon would be to tap whatever announces the win.
    let may_have_won = age < LONGEST_MISMATCH && end.tiles.count() == 2 && made.len() < belief.moves().count();
    let is_quiet = age > LONGEST_ANIMATION || (chance(&|it| it.is_over()) > 0.9 && !shows_mismatch && !may_have_won);
    // A tile that is on its way out can hold still for long, and looks like nothing known.
    let may_be_leaving = |(_, intent): &(usize, Intent)| {
        let mut cells = intent.tiles.iter().filter_map(|&tile| belief.tiles().cell_of(tile));
        cells.all(|cell| view.at(cell).label == Label::Unknown)
    };
    let has_rested = odds.pace.lateness(age) < if made.iter().any(may_be_leaving) { OVERDUE } else { 0.5 };
    let is_final = |board: &Board| {
        let followed_taps = last.is_none_or(|tap| view.previous >= tap.at);
        match (*board == end.looks, foreseen || made.is_empty()) {
            (true, true) => !is_contradicted,
            _ if view.is_steady() || (*board != end.looks && has_held(board)) => followed_taps && has_rested,
            // Tiles that have yet to slide look like no gravity at all, but tiles that have slid need no second look.
            _ => {
                let has_slid = *board != unslid(belief, &made);
                !foreseen
                    && has_rested
                    && has_slid
                    && census(board) == census(&end.looks)
                    && loose_ends(board) == loose_ends(&end.looks)
            }
        }
    };
    let Some(board) = shown.filter(|board| is_quiet && is_final(board)) else {
        return explained(Verdict::Unsettled);
    };

    let peers: Vec<&Weighed> = weighed.iter().filter(|it| it.story.stage == best.story.stage).collect();
    let total: f32 = peers.iter().map(|it| it.chance).sum();
    let share =
        |holds: &dyn Fn(&Story) -> bool| peers.iter().filter(|it| holds(it.story)).map(|it| it.chance / total).sum();
    let faults = |tap: usize| {
        let [lost, refused, ignored] =
            [Fate::Lost, Fate::Refused, Fate::Ignored].map(|fate| share(&|it| it.fates[tap] == fate));
        Faults { lost, refused, ignored }
    };
    let mattered: f32 = share(&|it| it.mismatch.is_some());
    let rule = |index: usize| share(&|it| it.mismatch == Some(index)) + (1.0 - mattered) * odds.mismatches[index];
    let mut selections: BTreeMap<Option<Cell>, f32> = BTreeMap::new();
    for it in &peers {
        *selections.entry(it.story.selected.filter(|&cell| board[cell] != EMPTY)).or_default() += it.chance / total;
    }
    explained(Verdict::Settled(Box::new(Settlement {
        as_meant: best.story.as_meant,
        tiles: end.tiles.clone(),
        changed: (board != end.looks).then_some(board),
        selection: selection_of(selections),
        faults: (0..taps.len()).map(faults).collect(),
        mismatches: (mattered > 0.7).then(|| [0, 1, 2].map(rule)),
        made,
        beside,
    })))
}

/// Every story with its chance, the likeliest first.
fn weigh<'a>(all: &'a Stories, belief: &Belief, view: &View, odds: &Odds, rearranging: f32) -> Vec<Weighed<'a>> {
    let taps = belief.taps();
    let mut fits: BTreeMap<(usize, Option<usize>), Fit> = BTreeMap::new();
    let mut weigh_one = |story: &'a Story| {
        let matches: Vec<(usize, usize)> = story.matches().collect();
        // No frame shows a match that was made after it.
        let begun = matches.iter().take_while(|&&(tap, _)| taps[tap].at < view.taken.end + MARK_DELAY).count();
        let key = |shown: usize| {
            (shown.checked_sub(1).map_or(0, |last| matches[last].1), matches[..begun].get(shown).map(|next| next.1))
        };
        for (stage, next) in (0..=begun).map(key) {
            let (looks, coming) = (&all.stages[stage].looks, next.map(|next| &all.stages[next].looks));
            fits.entry((stage, next)).or_insert_with(|| Fit::new(view, looks, coming, rearranging));
        }
        let cost = |shown: usize| {
            let (fit, age) = (&fits[&key(shown)], |tap: usize| view.taken.start.saturating_sub(taps[tap].at));
            let lateness = matches.get(shown).map_or(0.0, |&(tap, _)| cost_of(odds.pace.lateness(age(tap))));
            // Effects hide cells for longer than a match takes.
            fit.cost + if fit.is_behind { lateness } else { (lateness - HIDDEN_LONGER).max(0.0) }
        };
        let shown = (0..=begun).min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or_default();
        let marks = mark_cost(story, shown < matches.len(), belief, view, odds);
        Weighed { story, chance: story.cost + cost(shown) + marks, shown, fit: fits[&key(shown)].clone() }
    };
    let mut weighed: Vec<Weighed> = all.stories.iter().map(&mut weigh_one).collect();
    weighed.sort_by(|a, b| a.chance.total_cmp(&b.chance));
    let least = weighed[0].chance;
    let total: f32 = weighed.iter().map(|it| (least - it.chance).exp()).sum();
    weighed.iter_mut().for_each(|it| it.chance = (least - it.chance).exp() / total);
    weighed
}

/// How unlikely the marks on the tiles are. A frame taken among the taps cannot tell which of them it shows.
fn mark_cost(story: &Story, is_animating: bool, belief: &Belief, view: &View, odds: &Odds) -> f32 {
    if belief.taps().last().is_none_or(|tap| view.taken.start < tap.at + MARK_DELAY) {
        return 0.0;
    }
    let mut cells: Vec<Cell> = touched(belief).chain(story.selected).collect();
    cells.sort();
    cells.dedup();
    let cost = |&cell: &Cell| {
        let (spot, is_selected) = (view.at(cell), story.selected == Some(cell));
        let is_last = belief.taps().last().is_some_and(|tap| tap.cell == cell);
        let usual = match (spot.has_stirred, is_last) {
            (true, false) => FALSE_NEW_MARK,
            (false, _) if spot.is_lit() => OWN_MARK,
            _ => FALSE_MARK,
        };
        let lit = match (is_selected, is_animating) {
            (true, _) => odds.marks,
            (false, true) => odds.marks.min(0.5),
            (false, false) => usual,
        };
        // Against a tile that is not selected, so that stories which name different cells can be compared.
        if spot.is_lit() { cost_of(lit / usual) } else { cost_of((1.0 - lit) / (1.0 - usual)) }
    };
    cells.iter().filter(|&&cell| view.at(cell).is_lit() || view.at(cell).kind().is_some()).map(cost).sum()
}

/// The cells that were tapped, or may have been selected before.
fn touched(belief: &Belief) -> impl Iterator<Item = Cell> {
    let selected = belief.selection().chances().into_iter().filter_map(|(selected, _)| selected);
    belief.taps().iter().map(|tap| tap.cell).chain(selected)
}

fn is_covered(view: &View, fit: &Fit, looks: &Board) -> bool {
    let (count, hidden) = (looks.tile_count(), fit.hidden.len());
    let missing = hidden.min(count.saturating_sub(view.tile_count()));
    let none_is_plain = view.spots().iter().all(|spot| spot.plain_kind().is_none());
    // A dialog dims what it does not hide.
    missing > 2.max(count / 3) || (none_is_plain && count > 4) || (view.veiled && (view.overlaid || hidden > 2))
}

fn made_by(story: &Story, all: &Stories) -> Vec<(usize, Intent)> {
    story.matches().filter_map(|(tap, stage)| Some((tap, all.stages[stage].from.clone()?.1))).collect()
}

fn beside(all: &Stories, stage: usize) -> Vec<i32> {
    all.stages[stage].from.iter().flat_map(|(before, intent)| all.stages[*before].tiles.looks_beside(intent)).collect()
}

fn unslid(belief: &Belief, made: &[(usize, Intent)]) -> Board {
    let gone: Vec<_> = made.iter().flat_map(|(_, intent)| intent.tiles.clone()).collect();
    belief.tiles().without(&gone, Slide::default()).appearance()
}

fn selection_of(chances: BTreeMap<Option<Cell>, f32>) -> Selection {
    let mut chances: Vec<_> = chances.into_iter().filter(|&(_, chance)| chance > 0.01).collect();
    chances.sort_by(|a, b| b.1.total_cmp(&a.1));
    match chances.first() {
        Some((Some(cell), 0.97..)) => Selection::Tile(*cell),
        Some((None, 0.97..)) | None => Selection::Nothing,
        _ => Selection::Unsure(chances),
    }
}
