//! Runs the stages of reading, and turns their result into a [`Reading`].

use std::collections::HashMap;

use image::RgbImage;

use super::grid::CellGrid;
use super::tiles::Tiles;
use super::{blanks, cluster, foreign, naming, occupancy, pairs, select, sprites};
use crate::game::{Board, Cell, Matching};
use crate::vision::compare::{FARTHEST, Overlay};
use crate::vision::face::{Face, corners};
use crate::vision::kinds::{Kind, Kinds};
use crate::vision::lattice::Lattice;
use crate::vision::numbers::{Colour, byte_gap, ramp};
use crate::vision::orientations::Orientations;
use crate::vision::reading::{Content, Reading};

/// Faces kept of each kind.
const EXAMPLES: usize = 4;
/// Other kinds measured to find the nearest; thumbnails rank them only roughly.
const RIVALS: usize = 3;
/// The confidence in a cell whose content was inferred rather than seen: just above doubt.
const INFERRED: f32 = 0.6;

/// The cells of a lattice sorted into kinds, before anyone has asked whether they make a board.
pub struct Labelling {
    pub grid: CellGrid,
    pub tiles: Tiles,
    /// For each cell in reading order.
    pub contents: Vec<Content>,
    pub matching: Matching,
}

impl Labelling {
    pub fn new(picture: &RgbImage, matching: Matching, lattice: &Lattice) -> Self {
        let grid = CellGrid::new(picture, lattice);
        let mut tiles = select::select(&grid, cluster::cluster(&grid, matching), matching);
        blanks::add_blanks(&mut tiles, &grid);
        if matching == Matching::Link {
            sprites::gather_strays(&mut tiles, &grid);
            foreign::drop_effects(&mut tiles, &grid);
        }
        naming::name_obscured(&mut tiles, &grid, matching);
        pairs::merge_obscured_pairs(&mut tiles, &grid);
        if matching == Matching::Link {
            foreign::set_obstacles_apart(&mut tiles, &grid);
        }
        tiles.kinds.sort_by_key(|kind| kind.iter().min().copied());
        let contents = occupancy::contents(&tiles, &grid, matching);
        let Tiles { kinds, metric, cut, obscured, .. } = &tiles;
        log::debug!("{} kinds by {metric:?} at a cut of {cut:.1}, {} tiles obscured", kinds.len(), obscured.len());
        Self { grid, tiles, contents, matching }
    }

    /// Whether a cell holds something that is of no kind and no obstacle.
    pub fn is_unread(&self, index: usize) -> bool {
        matches!(self.contents[index], Content::Unknown | Content::Unpaired)
    }

    /// `asked` is the lattice that this labelling was made for.
    pub fn reading(&self, asked: &Lattice) -> Reading {
        let kinds = self.kinds(asked);
        let confidence = (0..self.contents.len()).map(|index| self.confidence(index, &kinds)).collect();
        let board =
            Board::from_fn(asked.rows, asked.cols, |cell| self.contents[cell.row * asked.cols + cell.col].value());
        log::trace!("read {:?}", board.to_rows());
        Reading { lattice: *asked, board, contents: self.contents.clone(), confidence, kinds, runner_up: None }
    }

    fn kinds(&self, asked: &Lattice) -> Kinds {
        let Self { grid, tiles, .. } = self;
        let faces = &grid.faces;
        let firsts = tiles.examples(faces);
        let kinds = tiles.kinds.iter().map(|cells| {
            let plain = cells.iter().filter(|index| !tiles.obscured.contains(index));
            let examples = plain.step_by(cells.len().div_ceil(EXAMPLES)).map(|&index| faces[index].clone());
            let first = &faces[cells[0]];
            let others = firsts.iter().copied().filter(|&other| !std::ptr::eq(other, first));
            let clearance = self.least_distance(first, others, RIVALS);
            Kind { faces: examples.collect(), strokes: Orientations::of(first), clearance }
        });
        let empty = tiles.loose(faces.len()).into_iter().filter(|&index| !self.is_unread(index));
        let unpaired = (0..faces.len()).filter(|&index| self.contents[index] == Content::Unpaired);
        let kindless = tiles.obstacles.iter().map(|cells| cells[0]).chain(unpaired);
        let (fitted, asked) = (grid.lattice.pitch(), asked.pitch());
        Kinds {
            kinds: kinds.collect(),
            kindless: kindless.map(|index| faces[index].clone()).collect(),
            background: tiles.background.iter().take(EXAMPLES).map(|cells| faces[cells[0]].clone()).collect(),
            backdrop: empty.map(|index| &faces[index]).chain(grid.ring()).map(|face| face.centre).collect(),
            wallpaper: if grid.wallpaper_metric.is_some() { self.wallpaper() } else { HashMap::new() },
            frame: Box::new(tiles.frame.clone()),
            metric: tiles.metric,
            cut: tiles.cut,
            least_art: tiles.least_art,
            stretch: (fitted.0 / asked.0, fitted.1 / asked.1),
        }
    }

    fn wallpaper(&self) -> HashMap<Cell, [Colour; 4]> {
        let shows_it = |&index: &usize| match self.contents[index] {
            Content::Tile { obscured, .. } => !obscured,
            // A translucent face changes the wallpaper, so an empty cell does not tell how a tile would look there.
            Content::Empty => !self.tiles.frame.is_visible(),
            _ => false,
        };
        let colours = |index: usize| (self.grid.cell(index), corners(1).map(|at| self.grid.faces[index].colour(at)));
        (0..self.contents.len()).filter(shows_it).map(colours).collect()
    }

    /// A tile is sure if it is much nearer to a twin than its kind is to any other.
    fn confidence(&self, index: usize, kinds: &Kinds) -> f32 {
        /// The distance to a twin over that to another kind, for a guess and for certainty.
        const NEARNESS: (f32, f32) = (1.2, 0.2);
        let faces = &self.grid.faces;
        let kind = match self.contents[index] {
            Content::Unknown | Content::Unpaired => return 0.0,
            Content::Empty if !self.tiles.has_art(&faces[index]) => return 1.0,
            Content::Empty | Content::Obstacle | Content::Tile { obscured: true, .. } => return INFERRED,
            Content::Tile { kind, .. } => kind as usize - 1,
        };
        let cells = &self.tiles.kinds[kind];
        let twins = cells.iter().filter(|&&twin| twin != index && !self.tiles.obscured.contains(&twin));
        let distance = self.least_distance(&faces[index], twins.map(|&twin| &faces[twin]), 1).min(self.tiles.cut);
        ramp(distance / kinds.kinds[kind].clearance.max(f32::EPSILON), NEARNESS.0, NEARNESS.1)
    }

    /// The distance from `face` to the nearest of `others`, of which the `tries` likeliest are measured.
    fn least_distance<'a>(&self, face: &Face, others: impl Iterator<Item = &'a Face>, tries: usize) -> f32 {
        let mut others: Vec<&Face> = others.collect();
        others.sort_by_cached_key(|other| byte_gap(&face.thumb, &other.thumb));
        let distance = |other: &&Face| Overlay::new(face, other).distance_on_wallpaper(self.tiles.metric);
        others.iter().take(tries).map(distance).fold(FARTHEST, f32::min)
    }
}
