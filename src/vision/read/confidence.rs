//! The chance that a cell is read right. The other scores each answer one question, and are too sure together.

use super::board_signs::{is_unclear, odd_kinds};
use super::labelling::{Labelling, Section};
use crate::game::Matching;
use crate::vision::Content;
use crate::vision::numbers::{mean, median, share};
use crate::vision::score::{Decisions, Score, Signs, fitted, log_odds};

/// Read wrong, or right.
pub static CONFIDENCE: Score<2> = fitted!("confidence");

/// The odds of a misreading count so many times. The score is right on average, but its faults come a kind at a time,
/// and with this no more than one in a thousand of the cells that it leaves beyond doubt is wrong.
const CAUTION: f32 = 6.0;

/// For each cell of `section`, given that its lattice is right. It is 0 for one that is unknown or unpaired.
pub fn of_cells(labelling: &Labelling, section: &Section, decisions: &mut Decisions) -> Vec<f32> {
    let Labelling { survey, grouping, chances, ground, .. } = labelling;
    let board_signs = board_signs(labelling, section);
    let weigh = |(place, (&cell, &content)): (usize, (&usize, &Content))| {
        if matches!(content, Content::Unknown | Content::Unpaired) {
            return 0.0;
        }
        let (face, own, mut signs) = (&survey.grid.faces[cell], chances[cell], board_signs.clone());
        signs.flag("empty", content == Content::Empty);
        signs.flag("obstacle", content == Content::Obstacle);
        signs.add("agreement", log_odds(section.agreement[place]));
        signs.series("content", [own.empty, own.plain_tile, own.marked_tile, own.obstacle, own.hidden].map(log_odds));
        signs.series("twin", [grouping.best_link[cell], log_odds(grouping.certainty[cell])]);
        signs.add("occupied", log_odds(survey.occupied[cell]));
        signs.count("copies", survey.copies.of(cell).len());
        signs.amounts("art", [face.detail, face.outline[0], survey.copies.nearest[cell].core]);
        signs.add("depth in the board", section.block.depth_of(survey.grid.place(cell)).min(1) as f32);
        ground.add_signs(&survey.grid, cell, &mut signs);
        add_group(labelling, cell, &mut signs);
        let [wrong, right] = decisions.weigh(&CONFIDENCE, &[cell], signs);
        right / (right + CAUTION * wrong)
    };
    section.cells.iter().zip(&section.contents).enumerate().map(weigh).collect()
}

/// A board that does not add up has a fault somewhere.
fn board_signs(Labelling { survey, .. }: &Labelling, section: &Section) -> Signs {
    let mut signs = Signs::default();
    signs.flag("color tiles", survey.matching == Matching::Cross);
    signs.flag("wallpaper shows", survey.grid.wallpaper_metric.is_some());
    signs.amount("pixels", survey.grid.cell_pixels());
    signs.count("kinds", section.kinds.len());
    signs.count("odd kinds", odd_kinds(section));
    signs.count("unclear", section.cells_where(is_unclear).len());
    signs.count("unclear", section.unread().len());
    signs.add("share of tiles", share(section.board.tile_count(), section.cells.len()));
    signs.amount("usual size", median(section.kinds.iter().map(|kind| kind.len() as f32)));
    signs.amount("noise", median(section.kinds.iter().map(|kind| survey.copies.nearest[kind[0]].core)));
    signs.amount("doubt", 100.0 * mean(section.doubts()));
    signs
}

/// A kind is read right or wrong as a whole.
fn add_group(Labelling { survey, grouping, chances, .. }: &Labelling, cell: usize, signs: &mut Signs) {
    let group = grouping.homes[cell].map(|home| &grouping.groups[home]);
    let (cells, rival) = group.map_or((&[][..], log_odds(0.0)), |group| (&group.cells[..], group.rival));
    let faces = &survey.grid.faces;
    let most = |measure: &dyn Fn(usize) -> f32| cells.iter().map(|&other| measure(other)).fold(0.0, f32::max);
    signs.count("group size", cells.len());
    signs.flag("odd group", !cells.len().is_multiple_of(2));
    signs.add("rival", rival);
    signs.add("doubt in the group", log_odds(most(&|other| 1.0 - grouping.certainty[other])));
    signs.add("marks in the group", mean(cells.iter().map(|&other| chances[other].marked_tile)));
    signs.amount("gaps in the group", most(&|other| faces[cell].thumb_gap(&faces[other])));
    signs.amount("gaps in the group", mean(cells.iter().map(|&other| faces[cell].thumb_gap(&faces[other]))));
}
