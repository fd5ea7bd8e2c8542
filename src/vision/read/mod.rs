//! From a picture and a lattice to what each cell holds, or a refusal.
//!
//! | Stage | Question | Score |
//! |---|---|---|
//! | `grid` | What does each cell show? | |
//! | `copies` | Which cells show the very same? | |
//! | `glance` | Which may be occupied? | `glance` |
//! | `twins` | Are these two one kind, by their looks? | `twins` |
//! | `groups` | And by the counts and their rivals? | `join` |
//! | `ground` | What shows between the tiles, and round them? | |
//! | `content` | Is this cell empty, a tile, an obstacle or hidden? | `content` |
//! | `link_line` | Which cells only show the effect of a match? | |
//! | `floor` | Which are the squares of a chequered or striped floor? | |
//! | `missing` | Which may hide the tiles that odd kinds lack? | |
//! | `board_signs`, `verdict` | Is this a board, and is it read exactly? | `verdict` |
//! | `confidence` | Is this cell read right? | `confidence` |
//! | `examples` | What must be kept to know the kinds again? | |

mod board_signs;
mod confidence;
mod content;
mod copies;
mod examples;
mod floor;
mod glance;
mod grid;
mod ground;
mod groups;
mod labelling;
mod link_line;
mod missing;
mod twins;
mod verdict;
mod wallpaper;

use image::RgbImage;

pub(super) use self::glance::Survey;
pub(super) use self::grid::{CellGrid, some_twins};
pub(super) use self::labelling::{Labelling, Section};
pub(super) use self::verdict::Verdict;
use super::block::Block;
use super::lattice::Lattice;
use super::numbers::mean;
use super::reading::Reading;
use super::refusal::NoBoard;
use super::score::Decisions;
use crate::game::{Board, Matching};

/// Pixels. No art can be told apart in less.
pub(super) const SMALLEST_CELL: f64 = 12.0;

/// Labels the cells of `lattice`, or refuses if they are no board or the lattice does not fit.
pub fn read(picture: &RgbImage, matching: Matching, lattice: &Lattice) -> Result<Reading, NoBoard> {
    Candidate::on(Source::Known, picture, matching, lattice)?.into_reading()
}

/// The same for a lattice that is known to hold a board, which is refused only if that is very unlikely.
pub fn read_vouched(picture: &RgbImage, matching: Matching, lattice: &Lattice) -> Result<Reading, NoBoard> {
    Candidate::on(Source::Vouched, picture, matching, lattice)?.into_reading()
}

/// Where a lattice comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// A search tries many lattices, so chance makes twins in some.
    Search,
    /// An earlier picture had a board there.
    Known,
    /// The user vouches for it, or moves that worked do.
    Vouched,
}

/// A part of a labelling that may be the board.
pub(super) struct Candidate {
    pub labelling: Labelling,
    pub section: Section,
    pub verdict: Verdict,
}

impl Candidate {
    pub fn new(source: Source, labelling: Labelling, block: &Block, lattice: Lattice) -> Self {
        let section = labelling.section(block, lattice);
        let verdict = Verdict::on(&labelling, &section, source);
        log::debug!("{lattice:.1?}: {} kinds, {verdict}", section.kinds.len());
        log::trace!("read {:?}", section.board.to_rows());
        Self { labelling, section, verdict }
    }

    /// The cells round `lattice` are labelled too: they show the background, or that the board goes on.
    pub fn on(source: Source, picture: &RgbImage, matching: Matching, lattice: &Lattice) -> Result<Self, NoBoard> {
        check_fit(picture, lattice)?;
        let block = Block::whole(lattice);
        let surroundings = block.grown(1);
        let labelling = Labelling::new(Survey::new(picture, matching, &surroundings.of(lattice)));
        Ok(Self::new(source, labelling, &block.counted_in(&surroundings), *lattice))
    }

    /// How much twins differ, from rim to rim.
    pub fn twin_gap(&self) -> f32 {
        let faces = &self.labelling.survey.grid.faces;
        let twins = self.section.kinds.iter().flat_map(|kind| kind.windows(2));
        mean(twins.map(|pair| faces[pair[0]].thumb_gap(&faces[pair[1]])))
    }

    /// For each cell, the chance that it is read right if the lattice is.
    pub fn confidence(&self, decisions: &mut Decisions) -> Vec<f32> {
        confidence::of_cells(&self.labelling, &self.section, decisions)
    }

    pub fn into_reading(self) -> Result<Reading, NoBoard> {
        if let Some(objection) = self.verdict.objection {
            return Err(objection);
        }
        let kinds = examples::kinds(&self.labelling, &self.section);
        let confidence = self.confidence(&mut Decisions::default());
        let Section { lattice, board, contents, .. } = self.section;
        Ok(Reading { lattice, board, contents, confidence, kinds, runner_up: None })
    }
}

pub(super) fn check_fit(picture: &RgbImage, lattice: &Lattice) -> Result<(), NoBoard> {
    let (width, height) = lattice.pitch();
    if ![lattice.rows, lattice.cols].iter().all(|side| (1..=Board::MAX_SIDE).contains(side)) {
        return Err(NoBoard::SizeOutOfRange { grid: lattice.size() });
    }
    if !lattice.lies_in(picture) {
        return Err(NoBoard::OffThePicture { width: picture.width(), height: picture.height() });
    }
    if width.min(height) < SMALLEST_CELL {
        return Err(NoBoard::CellsTooSmall { width, height });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Cell;
    use crate::sim::{Look, Overlay, Scene};
    use crate::vision::study;

    #[test]
    fn the_weights_were_fitted_on_the_signs_that_are_measured() {
        let board = Board::from_fn(4, 6, |cell| (cell.row * 6 + cell.col) as i32 % 7 + 1);
        let mut scene = Scene::new(Look::random(1), 4, 6);
        let picture = scene.draw(&board, &Overlay { badged: vec![Cell::new(1, 1)], ..Overlay::default() });
        let [left, top, right, bottom] = scene.bounds();
        let lattice = Lattice { left, top, right, bottom, rows: 4, cols: 6 };
        let mut of_confidence = Decisions::default();
        Candidate::on(Source::Known, &picture, Matching::Link, &lattice).unwrap().confidence(&mut of_confidence);
        let decisions = study::known(&picture, Matching::Link, &lattice).unwrap().decisions;
        assert!(glance::GLANCE.is_fitted_on(&decisions));
        assert!(twins::TWINS.is_fitted_on(&decisions));
        assert!(groups::JOIN.is_fitted_on(&decisions));
        assert!(content::CONTENT.is_fitted_on(&decisions));
        assert!(verdict::VERDICT.is_fitted_on(&decisions));
        assert!(confidence::CONFIDENCE.is_fitted_on(&of_confidence.0));
    }
}
