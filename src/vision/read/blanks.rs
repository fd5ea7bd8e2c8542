//! Blank tiles, which have too little on them to be grouped by their looks, but have the frame.

use super::grid::CellGrid;
use super::tiles::{Group, Tiles, span};
use crate::vision::compare::{Metric, Overlay};
use crate::vision::face::{FINE, Face};
use crate::vision::numbers::{colour_gap, median};

/// The luma of a mahjong tile, at the least.
const PALE: f32 = 170.0;
/// Grey levels by which a rounded corner shows.
const LEAST_NOTCH: f32 = 5.0;

pub fn add_blanks(tiles: &mut Tiles, grid: &CellGrid) {
    if !tiles.have_art {
        return;
    }
    let faces = &grid.faces;
    // Some may have been grouped by their edges, apart from the rest.
    let is_blank = |face: &Face| face.detail < tiles.least_art && tiles.frame.is_blank_tile(face);
    let grouped: Vec<Group> = tiles.kinds.extract_if(.., |kind| is_blank(&faces[kind[0]])).collect();
    let (mut blanks, are_tiles) = bare_frames(tiles, grid);
    // Where every cell has a frame, with or without art, the bare ones soon outnumber any kind.
    let commonest = tiles.kinds.iter().map(Vec::len).max().unwrap_or(0);
    // Faint art passes for none, so there may be several kinds among them.
    while let Some(&first) = blanks.first() {
        let is_twin =
            |index: &mut usize| Overlay::new(&faces[first], &faces[*index]).distance(Metric::Core) < tiles.loose_cut();
        let twins: Group = blanks.extract_if(.., is_twin).collect();
        tiles.background.retain(|group| !twins.contains(&group[0]));
        let is_known = grouped.iter().any(|kind| twins.contains(&kind[0]));
        if !is_known && (!are_tiles || twins.len() > commonest + 2) {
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
    let plain = (0..faces.len()).filter(|&index| !taken[index] && faces[index].detail < tiles.least_art);
    let (mut blanks, mut holes): (Group, Group) = plain.partition(|&index| tiles.frame.is_bare_face(&faces[index]));
    let is_unlike = |face: &Face| colour_gap(face.centre, tiles.frame.ground) > 40.0;
    let is_among_tiles = span(grid, tiles.kinds.iter());
    holes.retain(|&index| is_among_tiles(index) && is_unlike(&faces[index]));

    // A frame that stays when its art is cleared looks the same, but leaves no holes and breaks up the sets of four.
    let in_fours = blanks.len().is_multiple_of(4) && tiles.kinds.iter().all(|kind| kind.len() % 4 != 2);
    // Where tiles join without a seam, holes or notched corners tell that their colour is not the background's.
    let stands_out = grid.ring().all(is_unlike);
    let is_notched = |cells: &[usize]| median(cells.iter().map(|&index| notch(tiles, &faces[index]))) > LEAST_NOTCH;
    let needs_no_border = stands_out
        && grid.ring().next().is_some()
        && (holes.iter().any(|&index| faces[index].is_open())
            || (in_fours && tiles.kinds.len() > 3)
            || (is_notched(&blanks) && is_notched(&tiles.kinds.concat())));
    blanks.retain(|&index| needs_no_border || tiles.frame.is_blank_tile(&faces[index]));

    let is_mahjong =
        !holes.is_empty() || (tiles.kinds.len() > 3 && (in_fours || (stands_out && tiles.frame.ground[0] > PALE)));
    let also_outside = grid.ring().filter(|face| tiles.frame.is_blank_tile(face)).count() > 2;
    (blanks, is_mahjong && !also_outside)
}

/// How far the very corners of a face stray from the colour of the tiles.
fn notch(tiles: &Tiles, face: &Face) -> f32 {
    let corners = [0, FINE - 1, FINE * (FINE - 1), FINE * FINE - 1];
    median(corners.map(|at| (face.luma[at] - tiles.frame.ground[0]).abs()))
}
