//! Puts a finished plan in the order that suits live play, where taps run ahead of what has been seen.
//!
//! Of the steps that could come next, the one that has been waiting unchanged for longest goes
//! first, so a step tends to come well after those that it depends on. Doubtful steps go last.

use super::moves::move_of;
use super::position::Position;
use super::step::{Step, Taken};
use crate::game::Move;

/// How far ahead a step is fetched from when that needs a replay to prove it harmless.
const REPLAY_WINDOW: usize = 12;

struct Waiting {
    step: Step,
    taken: Taken,
    doubtful: bool,
    /// The taps that would play it now, if any do.
    taps: Option<Move>,
    /// The turn at which its taps last changed or its kind was last taken.
    since: usize,
}

/// The same steps, removing the same tiles. Once `expired`, the rest stay in the order that they have.
pub fn for_live_play(start: &Position, steps: &[Step], refused: &[Step], expired: &dyn Fn() -> bool) -> Vec<Step> {
    let layout = start.layout;
    let mut waiting = describe(start, steps, refused);
    let mut position = start.clone();
    let mut replays = [start.clone(), start.clone()];
    let mut ordered = Vec::with_capacity(steps.len());
    let mut ready = Vec::new();
    while !waiting.is_empty() && !expired() {
        let turn = ordered.len();
        let window = if layout.is_monotone() { waiting.len() } else { waiting.len().min(REPLAY_WINDOW) };
        ready.clear();
        for (index, next) in waiting[..window].iter_mut().enumerate() {
            let taps = next.works_in(&position).then(|| move_of(&position, next.step));
            if std::mem::replace(&mut next.taps, taps) != taps {
                next.since = turn;
            }
            if taps.is_some() && !(turn == 0 && refused.contains(&next.step)) {
                ready.push((next.doubtful, next.since, index));
            }
        }
        ready.sort_unstable();
        let can_lead = |&index: &usize| layout.is_monotone() || commutes(&position, &waiting[..=index], &mut replays);
        let chosen = waiting.remove(ready.iter().map(|&(_, _, index)| index).find(can_lead).unwrap_or(0));

        position.play(chosen.step);
        ordered.push(chosen.step);
        for next in &mut waiting[..window - 1] {
            let shares_kind = |tile| next.taken.into_iter().any(|own| layout.kind_of(own) == layout.kind_of(tile));
            if chosen.taken.into_iter().any(shares_kind) {
                next.since = turn + 1;
            }
        }
    }
    ordered.extend(waiting.iter().map(|next| next.step));
    ordered
}

fn describe(start: &Position, steps: &[Step], refused: &[Step]) -> Vec<Waiting> {
    let mut position = start.clone();
    let describe = |&step: &Step| {
        let taken = position.taken_by(step);
        position.play(step);
        let doubtful = refused.contains(&step) || taken.into_iter().any(|tile| start.layout.is_doubtful(tile));
        Waiting { step, taken, doubtful, taps: None, since: 0 }
    };
    steps.iter().map(describe).collect()
}

impl Waiting {
    fn works_in(&self, position: &Position) -> bool {
        position.allows(self.step) && position.taken_by(self.step) == self.taken
    }
}

/// Whether playing the last of `steps` ahead of the others leads to the very same position.
fn commutes<'a>(position: &Position<'a>, steps: &[Waiting], [moved, planned]: &mut [Position<'a>; 2]) -> bool {
    let [others @ .., last] = steps else { return true };
    moved.copy_from(position);
    for next in std::iter::once(last).chain(others) {
        if !next.works_in(moved) {
            return false;
        }
        moved.play(next.step);
    }
    // Along one axis, where tiles end up follows from which are gone.
    if !position.layout.lanes_cross {
        return true;
    }
    planned.copy_from(position);
    steps.iter().for_each(|next| planned.play(next.step));
    moved.spots() == planned.spots()
}
