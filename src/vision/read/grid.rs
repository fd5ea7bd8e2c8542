//! From a picture to the face of every cell of a lattice, and of the ring of cells round it.

use std::array::from_fn;
use std::collections::BTreeMap;

use image::RgbImage;

use super::wallpaper;
use crate::game::Cell;
use crate::vision::Lattice;
use crate::vision::compare::{Metric, Overlay, offset};
use crate::vision::contrast::{BOLD_EDGE, EDGE, GRAIN, SAME_COLOUR};
use crate::vision::face::{Face, SIDES, STRIP, Side};
use crate::vision::numbers::{Colour, byte_gap, colour_gap, median, median_colour, quantile};

/// Twins measured to correct the pitch.
const PITCH_PAIRS: usize = 32;
/// The [`CellGrid::overflow`] from which a group is a piece of something larger than a cell.
pub const MOST_OVERFLOW: f32 = 0.3;

pub struct CellGrid {
    /// The lattice asked for, with its pitch corrected.
    pub lattice: Lattice,
    /// In reading order.
    pub faces: Vec<Face>,
    /// If wallpaper shows round the art, the metric that forgives it.
    pub wallpaper_metric: Option<Metric>,
    /// The cells just outside, as far as the picture shows them.
    ring: BTreeMap<(isize, isize), Face>,
}

impl CellGrid {
    pub fn new(picture: &RgbImage, asked: &Lattice) -> Self {
        /// Cells. Comparing faces makes up for a smaller error by itself.
        const NEGLIGIBLE: f64 = 1.0 / 80.0;
        let mut faces = sample_all(picture, asked);
        let twins = likely_twins(asked, &faces);
        let mut lattice = fit_pitch(picture, asked, &faces, &twins);
        let (width, height) = asked.pitch();
        if ((lattice.left - asked.left) / width).abs().max(((lattice.top - asked.top) / height).abs()) > NEGLIGIBLE {
            faces = sample_all(picture, &lattice);
        } else {
            lattice = *asked;
        }
        let (rows, cols) = (lattice.rows as isize, lattice.cols as isize);
        let beside = (0..rows).flat_map(|row| [(row, -1), (row, cols)]);
        let ring = beside
            .chain((0..cols).flat_map(|col| [(-1, col), (rows, col)]))
            .map(|(row, col)| ((row, col), lattice.point(row as f64, col as f64)))
            .filter(|&(_, (x, y))| x > 0.0 && y > 0.0 && x < picture.width().into() && y < picture.height().into())
            .map(|(place, centre)| (place, Face::sample(picture, centre, lattice.pitch())))
            .collect();
        let wallpaper_metric = wallpaper::metric(&faces, lattice.cols, &figured(&faces), &twins);
        Self { lattice, faces, wallpaper_metric, ring }
    }

    pub fn ring(&self) -> impl Iterator<Item = &Face> + Clone {
        self.ring.values()
    }

    /// How plainly a cell is cut off from each neighbour, by a line or a change of colour; weakest side first.
    fn seams(&self, index: usize) -> [f32; 4] {
        let face = &self.faces[index];
        let mut seams = SIDES.map(|side| {
            let Some(beside) = self.beside(index, side) else { return f32::MAX };
            let (inside, back) = (face.strip(side, 1), (-side.0, -side.1));
            let step = |strip: [Colour; STRIP]| {
                inside.iter().zip(strip).map(|(&a, b)| colour_gap(a, b)).sum::<f32>() / STRIP as f32
            };
            step(face.strip(side, 0)).max(step(beside.strip(back, 0))).max(step(beside.strip(back, 1)))
        });
        seams.sort_by(f32::total_cmp);
        seams
    }

    /// Whether the background runs through the cell and on into its neighbours.
    pub fn is_open(&self, index: usize) -> bool {
        self.faces[index].is_open() && self.seams(index)[1] < EDGE
    }

    /// The usual colour of the cells without art, if there are any.
    pub fn backdrop(&self) -> Option<Colour> {
        let open: Vec<Colour> = self.faces.iter().filter(|face| face.is_plain()).map(|face| face.centre).collect();
        (!open.is_empty()).then(|| median_colour(open.into_iter()))
    }

    /// The seam that nearly all sides of a group's cells have, at the least.
    pub fn edge_strength(&self, group: &[usize]) -> f32 {
        /// Cells measured, and the share of their sides that may run into a like neighbour.
        const SAMPLE_SIZE: usize = 12;
        const SEAMLESS: f32 = 0.2;
        quantile(group.iter().take(SAMPLE_SIZE).flat_map(|&index| self.seams(index)), SEAMLESS)
    }

    /// Whether the cells of `group` end at a sharp change on nearly every side.
    pub fn is_cut_out(&self, group: &[usize]) -> bool {
        self.edge_strength(group) > BOLD_EDGE
    }

    /// How much of what the cells of `group` share runs on into their neighbours, as a share of
    /// their contrast. A tile ends at its cell; a piece of a word, a button or a plank does not.
    pub fn overflow(&self, group: &[usize]) -> f32 {
        let through = |side: Side| {
            let shared = |pair: &[usize]| {
                let outside = |index: usize| Some(self.beside(index, side)?.strip((-side.0, -side.1), 1));
                let (a, b) = (outside(pair[0])?, outside(pair[1])?);
                let inside = self.faces[pair[0]].strip(side, 0);
                let unlike: [Colour; STRIP] = from_fn(|at| from_fn(|channel| a[at][channel] - b[at][channel]));
                Some(shared_relief(&inside, &a).min(shared_relief(&inside, &b)) - shared_relief(&unlike, &unlike) / 2.0)
            };
            median(some_twins(group).filter_map(shared))
        };
        let face = &self.faces[group[0]];
        SIDES.map(through).into_iter().fold(0.0, f32::max) / (face.contrast() + GRAIN)
    }

    pub fn beside(&self, index: usize, side: Side) -> Option<&Face> {
        let Cell { row, col } = self.cell(index);
        let outside = || self.ring.get(&(row as isize + side.0, col as isize + side.1));
        self.step(index, side).map(|next| &self.faces[next]).or_else(outside)
    }

    pub fn cell(&self, index: usize) -> Cell {
        cell(&self.lattice, index)
    }

    /// The index of the cell `down` rows and `right` columns from another.
    pub fn step(&self, index: usize, (down, right): Side) -> Option<usize> {
        let Cell { row, col } = self.cell(index);
        let (row, col) = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
        (row < self.lattice.rows && col < self.lattice.cols).then_some(row * self.lattice.cols + col)
    }
}

/// Whether `face` has another colour round its art than the `backdrop`.
pub fn has_own_ground(face: &Face, backdrop: Option<Colour>) -> bool {
    backdrop.is_none_or(|backdrop| colour_gap(face.ground, backdrop) > SAME_COLOUR)
}

/// The first few pairs of a group, which tell as much as all would.
pub fn some_twins(group: &[usize]) -> impl Iterator<Item = &[usize]> {
    const PAIRS: usize = 4;
    group.windows(2).take(PAIRS)
}

/// The size, in grey levels, of the ups and downs that two strips have in common.
fn shared_relief(a: &[Colour; STRIP], b: &[Colour; STRIP]) -> f32 {
    let covariance = |a: &[Colour; STRIP], b: &[Colour; STRIP]| -> f32 {
        let mean = |term: &dyn Fn(usize) -> f32| (0..STRIP).map(term).sum::<f32>() / STRIP as f32;
        let of = |channel: usize| {
            mean(&|at| a[at][channel] * b[at][channel]) - mean(&|at| a[at][channel]) * mean(&|at| b[at][channel])
        };
        (0..3).map(of).sum()
    };
    covariance(a, b).min(covariance(a, a)).min(covariance(b, b)).max(0.0).sqrt()
}

fn cell(lattice: &Lattice, index: usize) -> Cell {
    Cell::new(index / lattice.cols, index % lattice.cols)
}

fn sample(picture: &RgbImage, lattice: &Lattice, index: usize) -> Face {
    Face::sample(picture, lattice.centre(cell(lattice, index)), lattice.pitch())
}

fn sample_all(picture: &RgbImage, lattice: &Lattice) -> Vec<Face> {
    (0..lattice.rows * lattice.cols).map(|index| sample(picture, lattice, index)).collect()
}

/// With the right pitch, the art of twins lies at the same place in their cells.
fn fit_pitch(picture: &RgbImage, asked: &Lattice, faces: &[Face], twins: &[(usize, usize)]) -> Lattice {
    /// An offset is measured only up to a small limit, so a large one takes a few rounds.
    const ROUNDS: usize = 3;
    /// Cells across the whole board. A smaller correction was within that limit.
    const SETTLED: f64 = 0.04;
    let mut lattice = *asked;
    let mut offsets: Vec<_> = twins.iter().map(|&(a, b)| offset(&faces[a], &faces[b])).collect();
    for _ in 0..ROUNDS {
        let stretch = |axis: fn(Cell) -> usize, part: fn(&(f32, f32)) -> f32| {
            let apart = |&(a, b): &(usize, usize)| axis(cell(asked, b)) as f32 - axis(cell(asked, a)) as f32;
            // Each pair votes once for every cell that it spans.
            let votes = twins.iter().map(apart).zip(offsets.iter().map(part));
            1.0 + f64::from(median(
                votes.flat_map(|(cells, off)| std::iter::repeat_n(off / cells, cells.abs() as usize)),
            ))
        };
        let (across, down) = (stretch(|cell| cell.col, |off| off.0), stretch(|cell| cell.row, |off| off.1));
        lattice = lattice.stretched(across, down);
        if ((across - 1.0) * asked.cols as f64).hypot((down - 1.0) * asked.rows as f64) < SETTLED {
            break;
        }
        let resampled = |index| sample(picture, &lattice, index);
        offsets = twins.iter().map(|&(a, b)| offset(&resampled(a), &resampled(b))).collect();
    }
    lattice
}

/// The cells with art, before the picture has said how much is usual.
fn figured(faces: &[Face]) -> Vec<usize> {
    /// A little above grain, since only sure cells are wanted.
    const LEAST_DETAIL: f32 = 5.0;
    (0..faces.len()).filter(|&index| faces[index].detail > LEAST_DETAIL).collect()
}

/// Cells with art, each with the most similar cell some way off.
fn likely_twins(lattice: &Lattice, faces: &[Face]) -> Vec<(usize, usize)> {
    /// Twins nearer than one part in so many of the board say little of the pitch.
    const PARTS: usize = 6;
    let figured = figured(faces);
    let far_apart = |a: usize, b: usize| {
        let (a, b) = (cell(lattice, a), cell(lattice, b));
        a.row.abs_diff(b.row) + a.col.abs_diff(b.col) > (lattice.rows + lattice.cols) / PARTS
    };
    let twin_of = |&a: &usize| {
        let others = figured.iter().filter(|&&b| far_apart(a, b));
        let &b = others.min_by_key(|&&b| byte_gap(&faces[a].thumb, &faces[b].thumb))?;
        (Overlay::new(&faces[a], &faces[b]).distance(Metric::Core) < faces[a].detail).then_some((a, b))
    };
    figured.iter().step_by(figured.len().div_ceil(PITCH_PAIRS).max(1)).filter_map(twin_of).collect()
}
