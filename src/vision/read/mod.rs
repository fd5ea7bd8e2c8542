//! From a picture and a lattice to what each cell holds, or a refusal.
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `grid` | the picture | a face for each cell |
//! | `cluster` | faces | groups of look-alikes |
//! | `select` | groups | `Tiles`: kinds, background and the tiles' frame |
//! | `blanks`, `sprites`, `foreign`, `naming`, `pairs` | `Tiles` | the same, with more cells accounted for |
//! | `occupancy` | `Tiles` | the content of each cell |
//! | `verdict` | all of that, a [`Labelling`] | whether it is a board |

mod blanks;
mod cluster;
mod foreign;
mod grid;
mod labelling;
mod naming;
mod occupancy;
mod pairs;
mod select;
mod signs;
mod sprites;
mod tiles;
mod verdict;
mod wallpaper;

use image::RgbImage;

pub(super) use self::grid::some_twins;
pub(super) use self::labelling::Labelling;
pub(super) use self::signs::{ENOUGH_KINDS, is_plenty, share_of_whole_kinds};
pub(super) use self::tiles::{FAINTEST_OUTLINE, Group, SEVERAL_KINDS, frame_of, is_odd};
use super::lattice::Lattice;
use super::reading::Reading;
use super::refusal::NoBoard;
use crate::game::{Board, Matching};

/// Pixels. No art can be told apart in less.
pub(super) const SMALLEST_CELL: f64 = 12.0;

/// Labels the cells of `lattice`, or refuses if they are no board or the lattice does not fit.
pub fn read(picture: &RgbImage, matching: Matching, lattice: &Lattice) -> Result<Reading, NoBoard> {
    read_from(Source::Guess, picture, matching, lattice)
}

/// Where a lattice comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Guess,
    /// The user vouches for it, so tiles that are plainly there need not prove that they are a board.
    User,
}

pub(super) fn read_from(
    source: Source,
    picture: &RgbImage,
    matching: Matching,
    lattice: &Lattice,
) -> Result<Reading, NoBoard> {
    check_fit(picture, lattice)?;
    let labelling = Labelling::new(picture, matching, lattice);
    let reading = labelling.reading(lattice);
    verdict::check(&labelling, &reading, source == Source::User)?;
    Ok(reading)
}

fn check_fit(picture: &RgbImage, lattice: &Lattice) -> Result<(), NoBoard> {
    let (width, height) = lattice.pitch();
    let Lattice { rows, cols, .. } = *lattice;
    if ![rows, cols].iter().all(|side| (1..=Board::MAX_SIDE).contains(side)) {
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
