//! Finding, reading and recognising, on pictures from the simulator.

mod finding;
mod later_frames;
mod reading;
mod refusing;

use std::collections::HashMap;

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{Rgb, RgbImage};

use super::{Content, GridHint, Label, Lattice, NoBoard, OtherGame, Reading, Thumbnail, find, locate, read};
use crate::game::{Board, Cell, EMPTY, Matching, WALL};
use crate::sim::{Art, Campaign, Face, Highlight, Look, Overlay, Scene, Screen, Wallpaper};

/// A scene with a shuffled deal on it.
struct Table {
    scene: Scene,
    board: Board,
    lattice: Lattice,
}

impl Table {
    fn new(look: Look, (rows, cols): (usize, usize), kinds: usize, pairs: usize) -> Self {
        let scene = Scene::new(look, rows, cols);
        let [left, top, right, bottom] = scene.bounds();
        let mut values: Vec<i32> = (0..2 * pairs).map(|tile| (tile / 2 % kinds) as i32 + 1).collect();
        values.resize(rows * cols, EMPTY);
        Rng::with_seed(look.seed).shuffle(&mut values);
        let board = Board::from_fn(rows, cols, |cell| values[cell.row * cols + cell.col]);
        Self { scene, board, lattice: Lattice { left, top, right, bottom, rows, cols } }
    }

    /// A full or half-played board whose size and look follow from `seed`.
    fn random(seed: u64) -> Self {
        let (look, dice) = (Look::random(seed), &mut Rng::with_seed(!seed));
        let (short, long) = (dice.usize(5..9), dice.usize(8..13));
        let size = if look.screen.0 < look.screen.1 { (long, short) } else { (short, long) };
        Self::new(look, size, dice.usize(8..20), short * long / dice.usize(2..5))
    }

    fn draw(&mut self) -> RgbImage {
        self.draw_with(Overlay::default())
    }

    fn draw_with(&mut self, overlay: Overlay) -> RgbImage {
        self.scene.draw(&self.board, &overlay)
    }

    /// Whether `reading` has this board's tiles in their places, grouped alike, and no others.
    fn is_read_by(&self, reading: &Reading) -> bool {
        let (mut labels, mut kinds) = (HashMap::new(), HashMap::new());
        let is_right = |cell: Cell| {
            let (x, y) = self.lattice.centre(cell);
            reading.lattice.cell_at(x, y).is_some_and(|at| {
                let (kind, label, centre) = (self.board[cell], reading.board[at], reading.lattice.centre(at));
                let is_centred = (centre.0 - x).hypot(centre.1 - y) < 0.25 * self.lattice.pitch().0;
                let is_consistent =
                    *labels.entry(kind).or_insert(label) == label && *kinds.entry(label).or_insert(kind) == kind;
                is_centred && label > EMPTY && is_consistent
            })
        };
        let filled = reading.board.cells().filter(|&cell| reading.board[cell] != EMPTY).count();
        filled == self.board.tile_count() && self.board.tiles().all(is_right)
    }

    fn is_found_in(&self, picture: &RgbImage) -> bool {
        see(picture, Matching::Link).is_ok_and(|reading| self.is_read_by(&reading))
    }
}

fn see(picture: &RgbImage, matching: Matching) -> Result<Reading, NoBoard> {
    read(picture, matching, &find(picture, matching, &GridHint::default())?)
}

/// Framed sweets on a busy wallpaper, with decoys.
fn sweets(seed: u64) -> Look {
    let look = Look { screen: (800, 600), aspect: 1.0, gap: 0.06, decoys: true, noise: 0, ..Look::random(seed) };
    Look { art: Art::Sweets, face: Face::Outlined, wallpaper: Wallpaper::Busy, ..look }
}

fn compressed(picture: &RgbImage, quality: u8) -> RgbImage {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(picture).unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgb8()
}

/// Fills each cell that `colour_of` has a colour for, from edge to edge.
fn paint_cells(picture: &mut RgbImage, lattice: &Lattice, colour_of: impl Fn(Cell) -> Option<[u8; 3]>) {
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        pixel.0 = lattice.cell_at(x.into(), y.into()).and_then(&colour_of).unwrap_or(pixel.0);
    }
}
