//! The decisions that the reader makes on a picture, with their signs. `examples/signs.rs` holds them against the
//! truth, and the weights are fitted on that.

use image::RgbImage;

use super::read::{Candidate, Source};
pub use super::score::{Decision, Signs};
use super::{GridHint, Lattice, find};
use crate::game::{Board, Matching};

/// One lattice that was read.
pub struct Study {
    /// The lattice whose cells the decisions number. It reaches beyond the board.
    pub labelled: Lattice,
    pub decisions: Vec<Decision>,
    /// The board that was made of them, and where it lies.
    pub board: Board,
    pub lattice: Lattice,
}

/// Reads `lattice` as one that is known from an earlier picture. `None` if it does not fit the picture.
pub fn known(picture: &RgbImage, matching: Matching, lattice: &Lattice) -> Option<Study> {
    Candidate::on(Source::Known, picture, matching, lattice).ok().map(Study::from)
}

/// Each lattice that a search tries.
pub fn searched(picture: &RgbImage, matching: Matching) -> Vec<Study> {
    find::candidates(picture, matching, &GridHint::default()).into_iter().map(Study::from).collect()
}

impl From<Candidate> for Study {
    fn from(mut candidate: Candidate) -> Self {
        let mut decisions = std::mem::take(&mut candidate.labelling.survey.decisions);
        if candidate.verdict.objection.is_none() {
            candidate.confidence(&mut decisions);
        }
        let (Candidate { labelling, section, verdict }, mut decisions) = (candidate, decisions.0);
        decisions.push(verdict.decision);
        Self { labelled: labelling.survey.grid.lattice, decisions, board: section.board, lattice: section.lattice }
    }
}
