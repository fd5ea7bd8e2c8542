//! Learns how far the marks on a game's tiles can be trusted to show the selection.

use std::collections::BTreeSet;

use super::evidence::Evidence;
use super::experience::Experience;
use super::profile::Profile;
use crate::bot::belief::{Belief, Settlement};
use crate::bot::view::View;
use crate::vision::Mark;

/// A mark that does not show says less of a game than one that does: the tap may have been lost.
const WEIGHT_OF_NO_MARK: f32 = 0.25;

/// For a `view` that has settled the taps of `belief`.
pub fn learn(belief: &Belief, view: &View, settlement: &Settlement, experience: &Experience, profile: &mut Profile) {
    learn_whether_marks_show(belief, view, settlement, experience, &mut profile.marks);
    learn_stains(belief, view, settlement, &mut profile.stains);
    learn_hovering(belief, view, settlement, &mut profile.hovers);
}

fn learn_whether_marks_show(
    belief: &Belief,
    view: &View,
    settlement: &Settlement,
    experience: &Experience,
    marks: &mut Evidence,
) {
    let (failures, tiles) = (experience.failures, belief.tiles());
    // A look that has never cleared may be an obstacle, which shows no mark in any game.
    let may_be_inert = |cell| tiles.at(cell).is_some_and(|tile| experience.traits.has_yet_to_clear(tiles.look(tile)));
    if let Some(&(Some(selected), chance)) = settlement.selection.chances().first() {
        if view.at(selected).is_lit() {
            marks.count(true, chance);
        } else if failures == 0 {
            // After a failure, a tile that shows no mark is as likely not selected.
            marks.count(false, chance * WEIGHT_OF_NO_MARK);
        }
    }

    // Taps are not lost time after time, so if none of them leaves a mark, marks do not show.
    let left_no_mark = matches!(belief.taps(), [tap] if !view.at(tap.cell).is_lit() && !may_be_inert(tap.cell));
    let is_another_lit = belief.in_vain().iter().any(|tap| view.at(tap.cell).is_lit());
    if failures > 1 && left_no_mark && !is_another_lit && settlement.made.is_empty() {
        marks.count(false, 1.0);
    }
}

fn learn_stains(belief: &Belief, view: &View, settlement: &Settlement, stains: &mut Evidence) {
    let (mut newly_lit, mut lost_without_mark) = (BTreeSet::new(), 0.0_f32);
    for (tap, faults) in belief.taps().iter().zip(&settlement.faults) {
        let seen = view.at(tap.cell);
        if seen.kind().is_some() && seen.mark == Mark::Appeared {
            newly_lit.insert(tap.cell);
        } else if seen.kind().is_some() && !seen.is_lit() {
            lost_without_mark = lost_without_mark.max(faults.lost);
        }
    }
    // Only one of them can be selected.
    if newly_lit.len() > 1 {
        stains.count(true, 1.0);
    } else {
        stains.count(false, lost_without_mark);
    }
}

/// Only a tile that was tapped last and is not selected can tell.
fn learn_hovering(belief: &Belief, view: &View, settlement: &Settlement, hovers: &mut Evidence) {
    let Some(last) = belief.taps().last().filter(|tap| settlement.tiles.at(tap.cell).is_some()) else { return };
    let others = settlement.selection.chances().into_iter().filter(|&(selected, _)| selected != Some(last.cell));
    hovers.count(view.at(last.cell).is_lit(), others.map(|(_, chance)| chance).sum());
}
