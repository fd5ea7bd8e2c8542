//! Blank tiles, which have too little on them to be grouped by their looks, but have the frame.

use super::grid::CellGrid;
use super::tiles::{Group, MOST_AMISS, SET, SEVERAL_KINDS, Tiles, commonest, span};
use crate::vision::compare::{Metric, Overlay};
use crate::vision::contrast::{BOLD_EDGE, GRAIN};
use crate::vision::face::{FINE, Face};
use crate::vision::numbers::{colour_gap, median};

/// The luma of a mahjong tile, at the least.
const PALE: f32 = 170.0;

/// Adds the bare frames to the kinds, or to the background if they are what a cleared tile leaves.
pub fn add_blanks(tiles: &mut Tiles, grid: &CellGrid) {
    if !tiles.have_art {
        return;
    }
    let faces = &grid.faces;
    // Some may have been grouped by their edges, apart from the rest.
    let is_blank = |face: &Face| !tiles.has_art(face) && tiles.frame.is_blank_tile(face);
    let grouped: Vec<Group>;
    (grouped, tiles.kinds) = tiles.kinds.iter().cloned().partition(|kind| is_blank(&faces[kind[0]]));
    let (mut blanks, are_tiles) = bare_frames(tiles, grid);
    // Where every cell has a frame, with or without art, the bare ones soon outnumber any kind by more than a pair.
    let most = commonest(&tiles.kinds) + 2;
    // Faint art passes for none, so there may be several kinds among them.
    while let Some(&first) = blanks.first() {
        let is_twin =
            |index: &mut usize| Overlay::new(&faces[first], &faces[*index]).distance(Metric::Core) < tiles.loose_cut();
        let twins: Group = blanks.extract_if(.., is_twin).collect();
        tiles.background.retain(|group| !twins.contains(&group[0]));
        let is_known = grouped.iter().any(|kind| twins.contains(&kind[0]));
        if !is_known && (!are_tiles || twins.len() > most) {
            tiles.background.push(twins);
        } else if twins.len() > 1 {
            tiles.kinds.push(twins);
        }
    }
}

/// The cells that look like a tile without art, and whether to believe that they are tiles.
fn bare_frames(tiles: &Tiles, grid: &CellGrid) -> (Group, bool) {
    let faces = &grid.faces;
    let mut taken = vec![false; faces.len()];
    tiles.kinds.iter().flatten().for_each(|&index| taken[index] = true);
    let plain = (0..faces.len()).filter(|&index| !taken[index] && !tiles.has_art(&faces[index]));
    let (mut blanks, mut holes): (Group, Group) = plain.partition(|&index| tiles.frame.is_bare_face(&faces[index]));
    let is_unlike = |face: &Face| colour_gap(face.centre, tiles.frame.ground) > BOLD_EDGE;
    let is_among_tiles = span(grid, tiles.kinds.iter());
    holes.retain(|&index| is_among_tiles(index) && is_unlike(&faces[index]));

    // A frame that stays when its art is cleared looks the same, but leaves no holes and breaks up the sets.
    let in_sets = blanks.len().is_multiple_of(SET) && tiles.kinds.iter().all(|kind| kind.len() % SET != SET / 2);
    let has_several_kinds = tiles.kinds.len() >= SEVERAL_KINDS;
    // Where tiles join without a seam, holes or notched corners tell that their colour is not the background's.
    let stands_out = grid.ring().all(is_unlike);
    let is_notched = |cells: &[usize]| median(cells.iter().map(|&index| notch(tiles, &faces[index]))) > GRAIN;
    let needs_no_border = stands_out
        && grid.ring().next().is_some()
        && (holes.iter().any(|&index| faces[index].is_open())
            || (in_sets && has_several_kinds)
            || (is_notched(&blanks) && is_notched(&tiles.kinds.concat())));
    blanks.retain(|&index| (needs_no_border && is_among_tiles(index)) || tiles.frame.is_blank_tile(&faces[index]));

    let is_mahjong = has_several_kinds && (in_sets || (stands_out && tiles.frame.ground[0] > PALE));
    let go_on_outside = grid.ring().filter(|face| tiles.frame.is_blank_tile(face)).count() > MOST_AMISS;
    (blanks, (is_mahjong || !holes.is_empty()) && !go_on_outside)
}

/// How far the very corners of a face stray from the colour of the tiles.
fn notch(tiles: &Tiles, face: &Face) -> f32 {
    let corners = [0, FINE - 1, FINE * (FINE - 1), FINE * FINE - 1];
    median(corners.map(|at| (face.luma[at] - tiles.frame.ground[0]).abs()))
}
