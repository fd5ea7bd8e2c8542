//! Labels the cells of a known lattice.

mod blanks;
mod groups;
mod leftovers;
mod marked;
mod signs;
mod strays;
mod survey;
mod tiles;
mod verdict;
mod wallpaper;

use std::collections::HashMap;

use image::RgbImage;

use self::leftovers::Leftover;
use self::survey::Survey;
pub(super) use self::tiles::{Group, frame_of};
pub(super) use self::verdict::ENOUGH_KINDS;
use super::compare::{Lens, Overlay};
use super::face::{Face, corners};
use super::kinds::{Kind, Kinds};
use super::numbers::{Colour, byte_gap, ramp};
use super::strokes::Strokes;
use super::{Lattice, NoBoard, Reading};
use crate::game::{Board, Cell, EMPTY, Matching, WALL};

/// Pixels. No art can be told apart in less.
pub(super) const SMALLEST_CELL: f64 = 12.0;
/// Faces kept of each kind.
const EXAMPLES: usize = 4;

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
    verdict::check(&labelling, &reading, source)?;
    Ok(reading)
}

fn check_fit(picture: &RgbImage, lattice: &Lattice) -> Result<(), NoBoard> {
    let (width, height) = lattice.pitch();
    let Lattice { rows, cols, .. } = *lattice;
    if ![rows, cols].iter().all(|side| (1..=Board::MAX_SIDE).contains(side)) {
        return Err(NoBoard(format!("a grid of {rows}x{cols} is not between 1 and {} cells a side", Board::MAX_SIDE)));
    }
    if !lattice.lies_in(picture) {
        return Err(NoBoard(format!("the grid runs off the {}x{} picture", picture.width(), picture.height())));
    }
    if width.min(height) < SMALLEST_CELL {
        return Err(NoBoard(format!("cells of {width:.1}x{height:.1} pixels are too small to read")));
    }
    Ok(())
}

/// The cells of a lattice sorted into kinds, before anyone has asked whether they make a board.
pub(super) struct Labelling {
    pub survey: Survey,
    pub tiles: tiles::Tiles,
    pub leftovers: Vec<Leftover>,
    /// Tiles whose kind was made out through a mark.
    pub marked: Vec<usize>,
    pub matching: Matching,
    lens: Lens,
    cut: f32,
}

impl Labelling {
    pub fn new(picture: &RgbImage, matching: Matching, lattice: &Lattice) -> Self {
        let survey = Survey::new(picture, lattice);
        let grouping = groups::group(&survey, matching);
        let (lens, cut) = (grouping.lens, grouping.cut);
        let mut tiles = tiles::pick(&survey, grouping, matching);
        if matching == Matching::Link && survey.wallpaper_lens.is_some() {
            tiles.gather_strays(&survey);
        }
        let marked = tiles.adopt_marked(&survey, cut, matching);
        tiles.kinds.sort_by_key(|kind| kind.iter().min().copied());
        let leftovers = tiles.judge_leftovers(&survey, matching);
        log::debug!("{} kinds through {lens:?} at a cut of {cut:.1}, {} marked", tiles.kinds.len(), marked.len());
        Self { survey, tiles, leftovers, marked, matching, lens, cut }
    }

    pub fn is_unread(&self, index: usize) -> bool {
        self.leftovers[index] == Leftover::Unread
    }

    /// `asked` is the lattice that this labelling was made for.
    fn reading(&self, asked: &Lattice) -> Reading {
        let kinds = self.kinds(asked);
        let mut labels: Vec<(i32, f32)> = (self.leftovers.iter())
            .map(|leftover| match leftover {
                Leftover::Bare => (EMPTY, 1.0),
                Leftover::Busy => (EMPTY, 0.6),
                Leftover::Unread => (WALL, 0.0),
            })
            .collect();
        for ((cells, kind), label) in self.tiles.kinds.iter().zip(&kinds.kinds).zip(1..) {
            for &index in cells {
                labels[index] = (label, self.confidence(index, cells, kind.clearance));
            }
        }
        let board = Board::from_fn(asked.rows, asked.cols, |cell| labels[cell.row * asked.cols + cell.col].0);
        log::trace!("read {:?}", board.to_rows());

        Reading { lattice: *asked, board, confidence: labels.iter().map(|label| label.1).collect(), kinds }
    }

    fn kinds(&self, asked: &Lattice) -> Kinds {
        let faces = &self.survey.faces;
        let firsts = || self.tiles.kinds.iter().map(|cells| &faces[cells[0]]);
        let kinds = self.tiles.kinds.iter().map(|cells| {
            let unmarked = cells.iter().filter(|index| !self.marked.contains(index));
            let examples = unmarked.step_by(cells.len().div_ceil(EXAMPLES)).map(|&index| faces[index].clone());
            let first = &faces[cells[0]];
            let others = firsts().filter(|&other| !std::ptr::eq(other, first));
            let clearance = self.least_distance(first, others, 3);
            Kind { faces: examples.collect(), strokes: Strokes::of(first), clearance }
        });
        let empty = self.tiles.loose(faces.len()).into_iter().filter(|&index| !self.is_unread(index));
        let empty = empty.map(|index| &faces[index]);
        let (fitted, asked) = (self.survey.lattice.pitch(), asked.pitch());
        Kinds {
            kinds: kinds.collect(),
            background: self.tiles.background.iter().take(EXAMPLES).map(|cells| faces[cells[0]].clone()).collect(),
            backdrop: empty.chain(self.survey.ring()).map(|face| face.centre).collect(),
            wallpaper: if self.survey.wallpaper_lens.is_some() { self.wallpaper() } else { HashMap::new() },
            frame: Box::new(self.tiles.frame.clone()),
            lens: self.lens,
            cut: self.cut,
            least_art: self.tiles.least_art,
            stretch: (fitted.0 / asked.0, fitted.1 / asked.1),
        }
    }

    fn wallpaper(&self) -> HashMap<Cell, [Colour; 4]> {
        let faces = &self.survey.faces;
        // A translucent face changes the wallpaper, so an empty cell does not tell how a tile would look there.
        let cells = if self.tiles.frame.is_visible() { self.tiles.kinds.concat() } else { (0..faces.len()).collect() };
        let unmarked = cells.into_iter().filter(|&index| !self.marked.contains(&index) && !self.is_unread(index));
        unmarked.map(|index| (self.survey.cell(index), corners(1).map(|at| faces[index].colour(at)))).collect()
    }

    /// A tile is sure if it is much nearer to a twin than its kind is to any other.
    fn confidence(&self, index: usize, kind: &[usize], clearance: f32) -> f32 {
        if self.marked.contains(&index) {
            return 0.6;
        }
        let faces = &self.survey.faces;
        let twins = kind.iter().filter(|&&twin| twin != index && !self.marked.contains(&twin));
        let distance = self.least_distance(&faces[index], twins.map(|&twin| &faces[twin]), 1).min(self.cut);
        let even = self.matching == Matching::Cross || kind.len().is_multiple_of(2);
        ramp(distance / clearance.max(0.1), 1.2, 0.2) * if even { 1.0 } else { 0.7 }
    }

    /// The distance from `face` to the nearest of `others`, of which the `tries` likeliest are measured.
    fn least_distance<'a>(&self, face: &Face, others: impl Iterator<Item = &'a Face>, tries: usize) -> f32 {
        let mut others: Vec<&Face> = others.collect();
        others.sort_by_cached_key(|other| byte_gap(&face.thumb, &other.thumb));
        others
            .iter()
            .take(tries)
            .map(|other| Overlay::new(face, other).distance_on_wallpaper(self.lens))
            .fold(255.0, f32::min)
    }
}
