//! Which cells may be occupied, before anything is known of kinds.

use image::RgbImage;
use rayon::prelude::*;

use super::copies::Copies;
use super::grid::CellGrid;
use crate::game::Matching;
use crate::vision::Lattice;
use crate::vision::contrast::GRAIN;
use crate::vision::face::{Face, SIDES};
use crate::vision::frame::Frame;
use crate::vision::numbers::{
    Colour, ascending, byte_gap, colour_gap, median, median_colour, quantile, share, some_of,
};
use crate::vision::score::{Decisions, Score, Signs, fitted};

/// Empty, or occupied.
pub static GLANCE: Score<2> = fitted!("glance");

/// The cells of a lattice at a glance.
pub struct Survey {
    pub grid: CellGrid,
    pub matching: Matching,
    pub copies: Copies,
    /// For each cell: what it shows by itself and beside its neighbours, and the chance that it is occupied.
    pub looks: Vec<Signs>,
    pub occupied: Vec<f32>,
    pub decisions: Decisions,
}

impl Survey {
    pub fn new(picture: &RgbImage, matching: Matching, lattice: &Lattice) -> Self {
        let grid = CellGrid::new(picture, lattice);
        let copies = Copies::among(&grid.faces);
        let outermost: Vec<&Face> = grid.outermost().map(|cell| &grid.faces[cell]).collect();
        let surroundings = Sample::of(&outermost);
        let looks: Vec<Signs> =
            grid.cells().into_par_iter().map(|cell| look(&grid, &copies, &surroundings, cell, matching)).collect();

        let has_a_twin = |cell: &usize| {
            let strength = grid.faces[*cell].strength();
            strength > 2.0 * GRAIN && copies.nearest[*cell].core < strength / 2.0
        };
        let twinned: Vec<usize> = grid.cells().filter(has_a_twin).collect();
        let usual = Usual::among(&grid, &twinned);
        let mut decisions = Decisions::default();
        let weigh = |cell: usize| {
            if !grid.is_in_sight(cell) {
                return 0.0;
            }
            let mut signs = looks[cell].clone();
            usual.compare(&grid, cell, &mut signs);
            signs.add("cells with a twin", share(twinned.len(), looks.len()));
            decisions.weigh(&GLANCE, &[cell], signs)[1]
        };
        let occupied = grid.cells().map(weigh).collect();
        Self { grid, matching, copies, looks, occupied, decisions }
    }

    /// The cells that are more likely occupied than not.
    pub fn likely_tiles(&self) -> Vec<usize> {
        self.grid.cells().filter(|&cell| self.occupied[cell] > 0.5).collect()
    }
}

fn look(grid: &CellGrid, copies: &Copies, surroundings: &Sample, cell: usize, matching: Matching) -> Signs {
    let (face, mut signs) = (&grid.faces[cell], Signs::default());
    signs.flag("color tiles", matching == Matching::Cross);
    signs.amount("pixels", grid.cell_pixels());
    signs.amount("detail", face.detail);
    signs.amounts("outline", face.outline);
    signs.amount("inner outline", face.inner_outline());
    signs.amount("contrast", face.contrast());
    let rings = face.rings();
    signs.amounts("ring spread", rings.iter().map(|ring| ring.spread));
    signs.amounts("ring step", rings.windows(2).map(|pair| colour_gap(pair[0].colour, pair[1].colour)));
    signs.amounts("ring slope", face.slope_by_depth());
    signs.amounts("lopsidedness", ascending(face.lopsidedness()));
    signs.add("brightness", face.centre[0] / f32::from(u8::MAX));
    signs.amount("vividness", face.centre[1].hypot(face.centre[2]));
    signs.amounts("seams", grid.seams[cell]);
    signs.amounts("art across the sides", grid.crossings(cell));

    let nearest = copies.nearest[cell];
    signs.amounts("nearest face", [nearest.whole, nearest.core]);
    signs.count("copies", copies.of(cell).len());
    let gap_to = |other: &Face| face.thumb_gap(other);
    let alike = copies.sets.iter().filter(|set| gap_to(&grid.faces[set[0]]) < GRAIN).map(Vec::len).sum();
    signs.count("cells alike", alike);
    signs.add("share alike", share(alike, grid.faces.len()));
    signs.amounts("gap to neighbours", ascending(SIDES.map(|side| grid.beside(cell, side).map_or(0.0, gap_to))));
    surroundings.compare(face, "gap to the surroundings", &mut signs);
    signs
}

/// A few faces that stand for many.
pub struct Sample<'a> {
    faces: Vec<&'a Face>,
    pub colour: Colour,
}

impl<'a> Sample<'a> {
    pub fn of(faces: &[&'a Face]) -> Self {
        const SIZE: usize = 32;
        let faces: Vec<&Face> = some_of(faces, SIZE).copied().collect();
        Self { colour: median_colour(faces.iter().map(|face| face.centre)), faces }
    }

    /// Adds how far `face` is from the usual colour, and from the nearest and the farthest of the other faces.
    pub fn compare(&self, face: &Face, name: &'static str, signs: &mut Signs) {
        /// The nearest face may be a twin that strayed among them.
        const SEVERAL: f32 = 0.15;
        let others = self.faces.iter().filter(|&&other| !std::ptr::eq(other, face));
        let gaps: Vec<f32> = others.map(|other| byte_gap(&face.thumb, &other.thumb) as f32).collect();
        signs.amounts(name, [face.centre, face.ground].map(|colour| colour_gap(colour, self.colour)));
        signs.amounts(
            name,
            [0.0, SEVERAL, 1.0 - SEVERAL].map(|share| quantile(gaps.iter().copied(), share) / face.thumb.len() as f32),
        );
    }
}

/// What the tiles of this picture are like, as far as some cells show it.
pub struct Usual {
    pub frame: Frame,
    pub detail: f32,
    pub outline: f32,
    pub seam: f32,
    contrast: f32,
}

impl Usual {
    pub fn among(grid: &CellGrid, cells: &[usize]) -> Self {
        /// Tiles enough for a steady median.
        const SAMPLE_SIZE: usize = 24;
        let faces: Vec<&Face> = some_of(cells, SAMPLE_SIZE).map(|&cell| &grid.faces[cell]).collect();
        Self {
            frame: Frame::shared_by(&faces),
            detail: median(faces.iter().map(|face| face.detail)),
            outline: median(faces.iter().map(|face| face.outline[0])),
            seam: median(cells.iter().map(|&cell| grid.seams[cell][1])),
            contrast: median(faces.iter().map(|face| face.contrast())),
        }
    }

    pub fn describe(&self, signs: &mut Signs) {
        signs.amounts("usual tile", [self.detail, self.outline, self.seam, self.contrast]);
        signs.add("steady rim", self.frame.steady_share());
        signs.amount("usual border", self.frame.relief());
    }

    pub fn compare(&self, grid: &CellGrid, cell: usize, signs: &mut Signs) {
        let face = &grid.faces[cell];
        self.describe(signs);
        signs.add("has the rim", self.frame.agreement(face));
        signs.add("has the border", self.frame.border(face));
        signs.amounts(
            "gap to the tiles' ground",
            [face.ground, face.centre].map(|own| colour_gap(own, self.frame.ground)),
        );
    }
}
