//! Holds the marks on the tiles against the selection that a story begins and ends with.

use std::time::Duration;

use super::stories::{Story, cost_of};
use crate::bot::belief::Belief;
use crate::bot::millis;
use crate::bot::view::{Mark, View};
use crate::game::{Board, Cell, EMPTY};

/// How long a mark takes to be drawn.
pub const MARK_DELAY: Duration = millis(40);
/// The chance that a tile's mark changes though its selection does not: the last one tapped, as under a pointer;
/// another; and one that was never seen plain, as under ice or a badge.
const FALSE_MARK: f32 = 0.12;
const FALSE_NEW_MARK: f32 = 0.03;
const OWN_MARK: f32 = 0.45;
/// The most that a mark says of a tile whose match may still be showing.
const WHILE_ANIMATING: f32 = 0.5;
/// The chance that what a tile leaves behind, an effect or bold wallpaper, cannot be made out.
const LEFT_BEHIND: f32 = 0.25;

/// How unlikely the marks are, if `story` has `left` these looks in a game that shows a selection with the chance
/// `shows`. It is counted against tiles that were never selected, so that stories which name different cells can
/// be compared.
pub fn cost(story: &Story, left: &Board, is_animating: bool, belief: &Belief, view: &View, shows: f32) -> f32 {
    // A frame taken among the taps cannot tell which of them it shows.
    if belief.taps().last().is_some_and(|tap| view.taken.start < tap.at + MARK_DELAY) {
        return 0.0;
    }
    let mut cells: Vec<Cell> = belief.touched().chain(story.selected).chain(story.first_selected).collect();
    cells.sort();
    cells.dedup();
    let cost = |&cell: &Cell| {
        let spot = view.at(cell);
        let by_chance = match (spot.has_stirred, belief.pointer() == Some(cell)) {
            (true, false) => FALSE_NEW_MARK,
            (false, _) if spot.is_lit() => OWN_MARK,
            _ => FALSE_MARK,
        };
        let seen = |shows: f32| cost_of(shows / by_chance);
        let unseen = |shows: f32| cost_of((1.0 - shows) / (1.0 - by_chance));
        match (story.first_selected == Some(cell), story.selected == Some(cell), spot.mark) {
            (_, true, Mark::Appeared) | (false, true, Mark::Altered) => seen(shows),
            (false, true, _) | (true, true, Mark::Vanished) => unseen(shows),
            (true, true, _) => 0.0,
            (_, false, Mark::Appeared | Mark::Altered) if is_animating => seen(shows.min(WHILE_ANIMATING)),
            (_, false, _) if is_animating && !spot.is_lit() => unseen(shows.min(WHILE_ANIMATING)),
            (_, false, _) if left[cell] == EMPTY && spot.has_stirred && spot.kind().is_none() => seen(LEFT_BEHIND),
            (true, false, Mark::Vanished) => seen(shows),
            (true, false, Mark::Unchanged) if spot.is_lit() && !is_animating => unseen(shows),
            _ => 0.0,
        }
    };
    cells.iter().filter(|&&cell| view.at(cell).is_lit() || view.at(cell).kind().is_some()).map(cost).sum()
}
