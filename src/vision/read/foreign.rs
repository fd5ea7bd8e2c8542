//! Groups that repeat but are not of the deal: obstacles, the backs of tiles, and the effect of a match.

use super::grid::CellGrid;
use super::tiles::{Group, OUTNUMBERS, SEVERAL_KINDS, Tiles, commonest, is_odd};
use crate::vision::contrast::{BOLD_EDGE, SAME_COLOUR};
use crate::vision::face::{COARSE, Face, SIDES, Side, corners, depth};
use crate::vision::numbers::{Colour, colour_gap, median_colour};

/// The few kinds that lack the colour which the others have round their art.
pub fn foreign_kinds(tiles: &Tiles, grid: &CellGrid) -> Vec<usize> {
    /// Coarse samples of that colour which any art may have by chance.
    const BY_CHANCE: usize = 2;
    let examples = tiles.examples(&grid.faces);
    let inner_ground = median_colour(examples.iter().map(|face| face.inner_ground()));
    // A tile that leaves a wide gap has its colour only further in, between the strokes.
    let shows_face = |face: &Face| {
        let inside = (0..COARSE * COARSE).filter(|&at| depth(at, COARSE) >= 2);
        inside.filter(|&at| colour_gap(face.colour(at), inner_ground) < SAME_COLOUR).count() > BY_CHANCE
    };
    let is_usual = |face: &Face| colour_gap(face.ground, tiles.frame.ground) < BOLD_EDGE && shows_face(face);
    let foreign: Vec<usize> = (0..examples.len()).filter(|&kind| !is_usual(examples[kind])).collect();
    if are_exceptions(foreign.len(), tiles) { foreign } else { Vec::new() }
}

fn are_exceptions(kinds: usize, tiles: &Tiles) -> bool {
    kinds <= tiles.kinds.len() / SEVERAL_KINDS
}

/// Takes a link line and the bursts at its ends out of the kinds, and notes their cells in
/// `tiles.effects`. Where tiles fill their cells, a line leaves the corners bare and runs on into the next cell.
pub fn drop_effects(tiles: &mut Tiles, grid: &CellGrid) {
    let Some(backdrop) = grid.backdrop() else { return };
    let is_bare = |colour: Colour| colour_gap(colour, backdrop) < SAME_COLOUR;
    let floats = |cell: usize| {
        let face = &grid.faces[cell];
        let is_taken = |&(outer, inner): &(usize, usize)| !is_bare(face.colour(outer)) && !is_bare(face.colour(inner));
        tiles.has_art(face) && corners(0).into_iter().zip(corners(1)).filter(is_taken).count() <= 1
    };
    if is_bare(tiles.frame.ground) || !are_exceptions(tiles.kinds.iter().filter(|kind| floats(kind[0])).count(), tiles)
    {
        return;
    }
    let crosses = |cell: usize, side: Side| !grid.faces[cell].strip(side, 0).into_iter().all(is_bare);
    let runs_into = |cell: usize, is_wanted: &dyn Fn(usize) -> bool| {
        let joins = |side: Side, next| is_wanted(next) && crosses(cell, side) && crosses(next, (-side.0, -side.1));
        SIDES.into_iter().any(|side| grid.step(cell, side).is_some_and(|next| joins(side, next)))
    };
    let is_line = |cell: usize| floats(cell) && is_bare(grid.faces[cell].ground) && runs_into(cell, &floats);
    let effects: Vec<usize> =
        (0..grid.faces.len()).filter(|&cell| is_line(cell) || runs_into(cell, &is_line)).collect();
    let is_effect =
        |kind: &Group| kind.iter().all(|cell| effects.contains(cell)) && kind.iter().any(|&cell| floats(cell));
    tiles.kinds = tiles.kinds.iter().filter(|kind| !is_effect(kind)).cloned().collect();
    tiles.effects = effects;
}

/// Moves to `tiles.obstacles` the foreign kinds that no deal would have: too many, or an odd number
/// though no tile is amiss. Others may be tiles with a picture that fills them, which only play tells.
pub fn set_obstacles_apart(tiles: &mut Tiles, grid: &CellGrid) {
    let foreign = foreign_kinds(tiles, grid);
    let native = (0..tiles.kinds.len()).filter(|kind| !foreign.contains(kind));
    let most = OUTNUMBERS * commonest(native.map(|kind| &tiles.kinds[kind]));
    let is_amiss = |cell: &usize| tiles.glimpsed.contains(cell) || tiles.could_be_a_tile(&grid.faces[*cell]);
    let all_named = !tiles.loose(grid.faces.len()).iter().any(is_amiss);
    for &kind in foreign.iter().rev() {
        if tiles.kinds[kind].len() > most || (all_named && is_odd(&tiles.kinds[kind])) {
            tiles.obstacles.push(tiles.kinds.remove(kind));
        }
    }
}
