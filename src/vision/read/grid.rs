//! From a picture to the face of every cell of a lattice, and what lies between the faces.

use std::array::from_fn;
use std::ops::Range;

use image::RgbImage;
use rayon::prelude::*;

use super::wallpaper;
use crate::game::Cell;
use crate::vision::Lattice;
use crate::vision::block::{Block, Place};
use crate::vision::compare::{Metric, Overlay, offset};
use crate::vision::contrast::{EDGE, GRAIN, UNLIKE};
use crate::vision::face::{FINE, Face, SIDES, STRIP, Side};
use crate::vision::numbers::{Colour, ascending, byte_gap, colour_gap, mean, median, some_of};

/// Twins measured to correct the pitch.
const PITCH_PAIRS: usize = 32;

/// Cells are numbered in reading order.
pub struct CellGrid {
    /// The lattice asked for, with its pitch corrected.
    pub lattice: Lattice,
    pub faces: Vec<Face>,
    /// How plainly each cell is cut off from its neighbours, by a line or a change of colour; weakest side first.
    pub seams: Vec<[f32; 4]>,
    /// If wallpaper shows round the art, the metric that forgives it.
    pub wallpaper_metric: Option<Metric>,
    /// The share of the picture that one cell takes.
    pub cell_share: f32,
    /// The cells whose centres are in the picture.
    in_sight: Block,
}

impl CellGrid {
    pub fn new(picture: &RgbImage, asked: &Lattice) -> Self {
        let faces = sample_all(picture, asked);
        let twins = likely_twins(asked, &faces);
        let (lattice, faces) = with_better_pitch(picture, asked, &faces, &twins).unwrap_or((*asked, faces));
        let (width, height) = asked.pitch();
        let lines = |start: f64, pitch: f64, size: u32| {
            (-start / pitch - 0.5).ceil() as i32..((f64::from(size) - start) / pitch - 0.5).ceil() as i32
        };
        let in_picture =
            Block { rows: lines(asked.top, height, picture.height()), cols: lines(asked.left, width, picture.width()) };
        let mut grid = Self {
            wallpaper_metric: wallpaper::metric(&faces, lattice.cols, &figured(&faces), &twins),
            cell_share: (width * height / f64::from(picture.width()) / f64::from(picture.height())) as f32,
            in_sight: in_picture.within(&Block::whole(asked)),
            seams: Vec::new(),
            lattice,
            faces,
        };
        grid.seams = grid.cells().map(|cell| grid.seams_of(cell)).collect();
        grid
    }

    pub fn cells(&self) -> Range<usize> {
        0..self.faces.len()
    }

    /// The shorter side of a cell.
    pub fn cell_pixels(&self) -> f32 {
        let (width, height) = self.lattice.pitch();
        width.min(height) as f32
    }

    pub fn is_in_sight(&self, cell: usize) -> bool {
        self.in_sight.holds(self.place(cell))
    }

    /// The cells along the edges of the lattice, which are meant to lie outside the board.
    pub fn outermost(&self) -> impl Iterator<Item = usize> {
        self.cells().filter(|&cell| Block::whole(&self.lattice).depth_of(self.place(cell)) == 0)
    }

    fn seams_of(&self, cell: usize) -> [f32; 4] {
        let face = &self.faces[cell];
        ascending(SIDES.map(|side| {
            let (inside, back) = (face.strip(side, 1), (-side.0, -side.1));
            let step = |strip: [Colour; STRIP]| mean(inside.iter().zip(strip).map(|(&a, b)| colour_gap(a, b)));
            let beyond =
                self.beside(cell, side).map_or(0.0, |next| step(next.strip(back, 0)).max(step(next.strip(back, 1))));
            step(face.strip(side, 0)).max(beyond)
        }))
    }

    /// The ups and downs that run from a cell on into its neighbours, on the two sides where they are greatest.
    pub fn crossings(&self, cell: usize) -> [f32; 2] {
        let through = |side: Side| {
            let outside = self.beside(cell, side).map(|next| next.strip((-side.0, -side.1), 1));
            outside.map_or(0.0, |outside| shared_relief(&self.faces[cell].strip(side, 1), &outside))
        };
        let [.., second, first] = ascending(SIDES.map(through));
        [second, first]
    }

    /// Whether the background runs through the cell and on into its neighbours.
    pub fn is_open(&self, cell: usize) -> bool {
        self.faces[cell].is_open() && self.seams[cell][1] < EDGE
    }

    /// How much of what the cells of `group` share runs on into their neighbours, as a share of
    /// their contrast. A tile ends at its cell; a piece of a word, a button or a plank does not.
    pub fn overflow(&self, group: &[usize]) -> f32 {
        let [first, _, ..] = *group else { return 0.0 };
        let through = |side: Side| {
            let shared = |pair: &[usize]| {
                let outside = |cell: usize| Some(self.beside(cell, side)?.strip((-side.0, -side.1), 1));
                let (a, b) = (outside(pair[0])?, outside(pair[1])?);
                let inside = self.faces[pair[0]].strip(side, 0);
                let unlike: [Colour; STRIP] = from_fn(|at| from_fn(|channel| a[at][channel] - b[at][channel]));
                Some(shared_relief(&inside, &a).min(shared_relief(&inside, &b)) - shared_relief(&unlike, &unlike) / 2.0)
            };
            median(some_twins(group).filter_map(shared))
        };
        SIDES.map(through).into_iter().fold(0.0, f32::max) / (self.faces[first].contrast() + GRAIN)
    }

    /// How far towards `side`, in cells, the line lies about which the edges in and round the `tiles` lie evenly.
    pub fn axis_of_symmetry(&self, tiles: &[usize], side: Side) -> f64 {
        /// Fine samples compared on either side of an axis, and half samples by which it may move.
        const REACH: usize = 15;
        const SWAY: isize = 11;
        /// Half samples at which an axis must be four times as good: rows of pips have several, and the nearest is likeliest.
        const FAR: f32 = 8.0;
        let edges = self.edge_profile(tiles, side);
        let lopsidedness = |halves: isize| {
            // Step `at` lies after sample `at`, and the tile's own samples begin at FINE.
            let twice_the_axis = (3 * FINE - 2).saturating_add_signed(halves);
            let unlike =
                (twice_the_axis / 2 + 1..).take(REACH).map(|at| (edges[at] - edges[twice_the_axis - at]).powi(2));

            unlike.sum::<f32>() * (1.0 + (halves as f32 / FAR).powi(2)).powi(2)
        };
        let best = (-SWAY..=SWAY).min_by(|&a, &b| lopsidedness(a).total_cmp(&lopsidedness(b))).unwrap_or(0);
        best as f64 / (2 * FINE) as f64
    }

    /// How much the luma changes at each step across a tile and its two neighbours, summed over the tiles.
    fn edge_profile(&self, tiles: &[usize], side: Side) -> [f32; 3 * FINE] {
        /// Fine samples along which the tile is crossed, clear of its rounded corners.
        const LANES: [usize; 4] = [7, 10, 13, 16];
        const SAMPLE_SIZE: usize = 64;
        let mut edges = [0.0; 3 * FINE];
        for &cell in some_of(tiles, SAMPLE_SIZE) {
            let faces = [self.beside(cell, (-side.0, -side.1)), Some(&self.faces[cell]), self.beside(cell, side)];
            for lane in LANES {
                let shade = |at: usize| {
                    let (row, col) = if side.0 == 0 { (lane, at % FINE) } else { (at % FINE, lane) };
                    faces.get(at / FINE)?.map(|face| face.luma[row * FINE + col])
                };
                for (at, edge) in edges.iter_mut().enumerate() {
                    *edge += shade(at).zip(shade(at + 1)).map_or(0.0, |(a, b)| (a - b).abs().min(UNLIKE));
                }
            }
        }
        edges
    }

    pub fn beside(&self, cell: usize, side: Side) -> Option<&Face> {
        self.step(cell, side).map(|next| &self.faces[next])
    }

    pub fn are_neighbours(&self, a: usize, b: usize) -> bool {
        SIDES.into_iter().any(|side| self.step(a, side) == Some(b))
    }

    pub fn place(&self, cell: usize) -> Place {
        [cell / self.lattice.cols, cell % self.lattice.cols].map(|line| line as i32)
    }

    /// The rectangle round some cells.
    pub fn span(&self, cells: &[usize]) -> Option<Block> {
        Block::round(cells.iter().map(|&cell| self.place(cell)))
    }

    /// The cell that lies `down` rows and `right` columns from another.
    pub fn step(&self, from: usize, (down, right): Side) -> Option<usize> {
        let Cell { row, col } = cell(&self.lattice, from);
        let (row, col) = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
        (row < self.lattice.rows && col < self.lattice.cols).then_some(row * self.lattice.cols + col)
    }
}

/// The first few pairs of a group, which tell as much as all would.
pub fn some_twins(group: &[usize]) -> impl Iterator<Item = &[usize]> {
    const PAIRS: usize = 4;
    group.windows(2).take(PAIRS)
}

/// The size, in grey levels, of the ups and downs that two strips have in common.
pub fn shared_relief(a: &[Colour; STRIP], b: &[Colour; STRIP]) -> f32 {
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
    (0..lattice.rows * lattice.cols).into_par_iter().map(|index| sample(picture, lattice, index)).collect()
}

/// A corrected lattice and its faces, if `twins` are more alike in those than in the `faces` that were `asked` for.
/// Flat colours have no art, and what is measured of them is only the lines round them.
fn with_better_pitch(
    picture: &RgbImage,
    asked: &Lattice,
    faces: &[Face],
    twins: &[(usize, usize)],
) -> Option<(Lattice, Vec<Face>)> {
    /// Cells. Comparing faces makes up for a smaller error by itself.
    const NEGLIGIBLE: f64 = 1.0 / 80.0;
    let (lattice, (width, height)) = (fit_pitch(picture, asked, faces, twins), asked.pitch());
    let moved = ((lattice.left - asked.left) / width).abs().max(((lattice.top - asked.top) / height).abs());
    let corrected = (moved > NEGLIGIBLE).then(|| sample_all(picture, &lattice))?;
    let gap = |faces: &[Face]| mean(twins.iter().map(|&(a, b)| faces[a].thumb_gap(&faces[b])));
    (gap(&corrected) < gap(faces)).then_some((lattice, corrected))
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
