//! What lies under the tiles. A hole and a plain stone are both one flat colour, but only the hole has the colour that
//! also shows between the tiles and just outside them.

use super::grid::CellGrid;
use crate::vision::block::Block;
use crate::vision::contrast::{FLAT, SAME_COLOUR};
use crate::vision::face::{SIDES, STRIP, Side, corners};
use crate::vision::numbers::{Colour, colour_gap, mean, median, quantile, share, some_of};
use crate::vision::score::{Signs, log_odds};

/// Colours that stand for all of the joints, or of the margin.
const SAMPLE_SIZE: usize = 40;

pub struct Ground {
    /// The colours in the very corners of the tiles' cells, and those along the outside of the board.
    joints: Vec<Colour>,
    margin: Vec<Colour>,
    surfaces: Vec<Surface>,
    /// The signs for a cell that is part of none.
    no_surface: Signs,
}

/// Cells without art that share one colour.
#[derive(Default)]
struct Surface {
    colour: Colour,
    /// In reading order.
    on_the_board: Vec<usize>,
    outside: usize,
    signs: Signs,
}

impl Ground {
    /// `occupied` has a chance for each cell.
    pub fn new(grid: &CellGrid, occupied: &[f32], board: &Block) -> Self {
        let tiles: Vec<usize> =
            grid.cells().filter(|&cell| occupied[cell] > 0.5 && board.holds(grid.place(cell))).collect();
        let joints = some_of(&tiles, SAMPLE_SIZE).zip(corners(0).into_iter().cycle());
        let joints = joints.map(|(&cell, corner)| grid.faces[cell].colour(corner)).collect();
        let outside = |(cell, side): (usize, Side)| {
            let next =
                grid.step(cell, side).filter(|&next| grid.is_in_sight(next) && !board.holds(grid.place(next)))?;
            Some(grid.faces[next].strip((-side.0, -side.1), 0)[STRIP / 2])
        };
        let margin: Vec<Colour> =
            tiles.iter().flat_map(|&cell| SIDES.map(|side| (cell, side))).filter_map(outside).collect();
        let margin = some_of(&margin, SAMPLE_SIZE).copied().collect();

        let mut ground = Self { joints, margin, surfaces: surfaces(grid, board), no_surface: Signs::default() };
        ground.no_surface = ground.describe(&Surface::default(), grid, occupied);
        let signs: Vec<Signs> = ground.surfaces.iter().map(|own| ground.describe(own, grid, occupied)).collect();
        ground.surfaces.iter_mut().zip(signs).for_each(|(surface, signs)| surface.signs = signs);
        ground
    }

    /// How far `colour` is from what shows just outside the board, in some places at least.
    pub fn gap_to_the_margin(&self, colour: Colour) -> f32 {
        gaps(&self.margin, colour)[0]
    }

    pub fn add_signs(&self, grid: &CellGrid, cell: usize, signs: &mut Signs) {
        let face = &grid.faces[cell];
        signs.amounts("gap to the joints", gaps(&self.joints, face.centre));
        signs.amounts("gap to the margin", gaps(&self.margin, face.centre));
        let surface = self.surfaces.iter().find(|own| face.is_plain() && colour_gap(own.colour, face.centre) < FLAT);
        signs.flag("part of a surface", surface.is_some());
        signs.extend(surface.map_or(&self.no_surface, |surface| &surface.signs));
    }

    fn describe(&self, surface: &Surface, grid: &CellGrid, occupied: &[f32]) -> Signs {
        let (cells, mut signs) = (&surface.on_the_board, Signs::default());
        let sample = || some_of(cells, SAMPLE_SIZE).copied();
        signs.amounts("surface cells", [cells.len() as f32, surface.outside as f32]);
        signs.flag("odd surface", !cells.len().is_multiple_of(2));
        signs.add("surface occupied", log_odds(mean(sample().map(|cell| occupied[cell]))));

        // Stones are drawn one by one, so a seam parts them. The ground runs on.
        let seam = |(cell, side): (usize, Side)| {
            let next = grid.step(cell, side).filter(|next| cells.binary_search(next).is_ok())?;
            let strips = [grid.faces[cell].strip(side, 0), grid.faces[next].strip((-side.0, -side.1), 0)];
            Some(mean(strips.into_iter().flatten().map(|colour| colour_gap(colour, surface.colour))))
        };
        let seams: Vec<f32> = sample().flat_map(|cell| SIDES.map(|side| (cell, side))).filter_map(seam).collect();
        signs.add("surface sticks together", share(seams.len(), SIDES.len() * sample().count()));
        signs.amount("seams in the surface", median(seams));
        for depth in 0..2 {
            let in_the_corners = sample().flat_map(|cell| corners(depth).map(|at| grid.faces[cell].colour(at)));
            let changes: Vec<f32> = in_the_corners.map(|colour| colour_gap(colour, surface.colour)).collect();
            signs.amounts("corners of the surface", [0.2, 0.8].map(|part| quantile(changes.iter().copied(), part)));
        }

        // Of two colours of holes, one is seldom the ground.
        let is_a_rival = |other: &&Surface| {
            !cells.is_empty()
                && !other.on_the_board.is_empty()
                && colour_gap(other.colour, surface.colour) > SAME_COLOUR
        };
        let rivals = self.surfaces.iter().filter(is_a_rival);
        signs.count("other surfaces", rivals.clone().count());
        signs.count("other surfaces", rivals.clone().map(|other| other.on_the_board.len()).max().unwrap_or(0));
        for colours in [&self.joints, &self.margin] {
            let nearest = rivals.clone().map(|other| gaps(colours, other.colour)[0]).reduce(f32::min);
            signs.amount("other surfaces beside the ground", nearest.unwrap_or(u8::MAX.into()));
        }
        signs
    }
}

fn surfaces(grid: &CellGrid, board: &Block) -> Vec<Surface> {
    let mut surfaces: Vec<Surface> = Vec::new();
    for cell in grid.cells().filter(|&cell| grid.is_in_sight(cell) && grid.faces[cell].is_plain()) {
        let colour = grid.faces[cell].centre;
        let index = surfaces.iter().position(|known| colour_gap(known.colour, colour) < FLAT).unwrap_or_else(|| {
            surfaces.push(Surface { colour, ..Surface::default() });
            surfaces.len() - 1
        });
        if board.holds(grid.place(cell)) {
            surfaces[index].on_the_board.push(cell);
        } else {
            surfaces[index].outside += 1;
        }
    }
    surfaces
}

/// From `colour` to the nearer of some `colours`, and to the usual one.
fn gaps(colours: &[Colour], colour: Colour) -> [f32; 2] {
    /// The very nearest may be a tile's own art or shadow.
    const NEARER: f32 = 0.15;
    let nearer = quantile(colours.iter().map(|&other| colour_gap(other, colour)), NEARER);
    [nearer, median(colours.iter().map(|&other| colour_gap(other, colour)))]
}
