//! Which lattice to read: the one given, the one saved, or one found afresh.

use image::RgbImage;

use super::find::search;
use super::lattice::{GridHint, Lattice};
use super::read::{Candidate, Source, read};
use super::reading::Reading;
use super::refusal::NoBoard;
use crate::game::Matching;

/// A lattice from an earlier picture.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct SavedGrid {
    pub lattice: Lattice,
    /// That picture's width and height.
    pub screen: (u32, u32),
}

/// How far, in cells, two edges may lie apart and still be the same.
const EDGE_TOLERANCE: f64 = 0.2;

impl SavedGrid {
    /// The lattice on a screen of this size; `None` if the screen has another shape.
    pub fn scaled_to(&self, screen: (u32, u32)) -> Option<Lattice> {
        /// Scaling a screen to whole pixels changes its shape by less.
        const ROUNDING: f64 = 0.01;
        let aspect = |(width, height): (u32, u32)| f64::from(width) / f64::from(height);
        let same_shape = (aspect(screen) / aspect(self.screen) - 1.0).abs() < ROUNDING;
        same_shape.then(|| self.lattice.rescaled(self.screen, screen))
    }

    /// Whether `lattice` is this grid. If [`locate`] answers with another, the saved one did not fit.
    pub fn matches(&self, lattice: &Lattice, screen: (u32, u32)) -> bool {
        let same_size = (lattice.rows, lattice.cols) == (self.lattice.rows, self.lattice.cols);
        same_size && self.scaled_to(screen).is_some_and(|saved| lies_on(lattice, &saved) && overlaps(lattice, &saved))
    }
}

/// Reads the board. A hint is obeyed; a saved grid is used only if it fits and nothing fits better.
pub fn locate(
    picture: &RgbImage,
    matching: Matching,
    hint: &GridHint,
    saved: Option<&SavedGrid>,
) -> Result<Reading, NoBoard> {
    read_best(picture, matching, hint, saved, propose(picture, matching, hint))
}

/// A lattice to read, with its reading if the search for it has made one.
pub struct Proposal(Lattice, Option<Reading>);

/// The first stage of [`locate`]: the lattice that the hint gives in full, or else the one found.
pub fn propose(picture: &RgbImage, matching: Matching, hint: &GridHint) -> Result<Proposal, NoBoard> {
    if let Some(given) = hint.lattice() {
        return Ok(Proposal(given, None));
    }
    let (lattice, reading) = search(picture, matching, hint)?;
    Ok(Proposal(lattice, Some(reading).filter(|reading| reading.lattice == lattice)))
}

/// The second stage of [`locate`]: reads the proposed lattice and the saved one, and keeps the better.
pub fn read_best(
    picture: &RgbImage,
    matching: Matching,
    hint: &GridHint,
    saved: Option<&SavedGrid>,
    proposed: Result<Proposal, NoBoard>,
) -> Result<Reading, NoBoard> {
    let source = if hint.lattice().is_some() { Source::Vouched } else { Source::Known };
    let found = proposed.and_then(|Proposal(lattice, reading)| {
        reading.map_or_else(|| Candidate::on(source, picture, matching, &lattice)?.into_reading(), Ok)
    });
    if hint.bounds.is_some() && found.is_ok() {
        return found;
    }
    let kept = saved
        .and_then(|saved| saved.scaled_to(picture.dimensions()))
        .filter(|saved| hint.size.is_none_or(|size| size == (saved.rows, saved.cols)))
        .map(|saved| match hint.bounds {
            Some([left, top, right, bottom]) => Lattice { left, top, right, bottom, ..saved },
            None => saved,
        })
        .and_then(|saved| read(picture, matching, &saved).ok());
    match (kept, found) {
        (Some(kept), Ok(found)) if explains_more(&found, &kept) => Ok(found),
        (Some(kept), _) => Ok(kept),
        (None, found) => found,
    }
}

fn explains_more(found: &Reading, kept: &Reading) -> bool {
    /// The share of the area at which the fresh lattice wins: it fits this picture, and the saved one may not.
    const AS_MUCH: f64 = 0.9;
    if lies_on(&found.lattice, &kept.lattice) {
        // A half-played board is found smaller than it was saved; only tiles beyond the saved grid count against it.
        let beyond = |cell| {
            let (x, y) = found.lattice.centre(cell);
            kept.lattice.cell_at(x, y).is_none()
        };
        return found.board.tile_count() > kept.board.tile_count() && found.board.tiles().any(beyond);
    }
    // By area, since too fine a grid cuts each tile into several that all have twins.
    found.paired_area() >= AS_MUCH * kept.paired_area()
}

/// Whether every cell of `lattice` is a cell of `other`, were that continued for ever.
fn lies_on(lattice: &Lattice, other: &Lattice) -> bool {
    let (width, height) = other.pitch();
    let aligned = |start: f64, end: f64, cells: usize| {
        (start - start.round()).abs() < EDGE_TOLERANCE && (end - start.round() - cells as f64).abs() < EDGE_TOLERANCE
    };
    aligned((lattice.left - other.left) / width, (lattice.right - other.left) / width, lattice.cols)
        && aligned((lattice.top - other.top) / height, (lattice.bottom - other.top) / height, lattice.rows)
}

/// Whether the top left cells of two lattices overlap.
fn overlaps(lattice: &Lattice, other: &Lattice) -> bool {
    let (x, y) = lattice.point(0.0, 0.0);
    other.cell_at(x, y).is_some_and(|cell| (cell.row, cell.col) == (0, 0))
}
