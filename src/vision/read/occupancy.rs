//! From the kinds to what each cell holds. A cell of no kind is empty only if nothing speaks for a tile in it.

use super::grid::{CellGrid, has_own_ground};
use super::tiles::{MOST_AMISS, SET, Tiles};
use crate::game::{Matching, WALL};
use crate::vision::contrast::{EDGE, SAME_COLOUR};
use crate::vision::face::{Face, SIDES};
use crate::vision::numbers::{colour_gap, median, median_colour};
use crate::vision::reading::Content;

/// Cells that one missing tile may put in doubt: a cover lies on up to four.
const CELLS_TO_A_COVER: usize = 4;

/// The content of every cell, in reading order.
pub fn contents(tiles: &Tiles, grid: &CellGrid, matching: Matching) -> Vec<Content> {
    let mut contents = vec![Content::Empty; grid.faces.len()];
    for (cells, kind) in tiles.kinds.iter().zip(1..) {
        cells
            .iter()
            .for_each(|&cell| contents[cell] = Content::Tile { kind, obscured: tiles.obscured.contains(&cell) });
    }
    tiles.obstacles.iter().flatten().for_each(|&cell| contents[cell] = Content::Obstacle);
    let loose = tiles.loose(contents.len());
    for cell in occupied(tiles, grid, &loose) {
        contents[cell] = if tiles.is_whole_tile(&grid.faces[cell]) { Content::Unpaired } else { Content::Unknown };
    }

    // One picture cannot tell a banner from wallpaper, except that a banner leaves tiles without twins.
    let is_busy = |&cell: &usize| contents[cell] == Content::Empty && tiles.has_art(&grid.faces[cell]);
    let busy: Vec<usize> = loose.iter().copied().filter(is_busy).collect();
    let hides_tiles = match matching {
        Matching::Link => busy.len() <= CELLS_TO_A_COVER * missing_tiles(tiles, &contents),
        Matching::Cross => 2 * busy.len() < loose.len() + tiles.background.concat().len(),
    };
    if hides_tiles {
        mark_cover(grid, &loose, busy, &mut contents);
    }
    if matching == Matching::Link {
        mark_plain_backs(tiles, grid, &mut contents);
    }
    contents
}

/// The `loose` cells whose looks alone say that they are not empty.
fn occupied(tiles: &Tiles, grid: &CellGrid, loose: &[usize]) -> Vec<usize> {
    /// So few shapes on a calm background are no wallpaper, however faint they are.
    const MOST_LONE_SHAPES: usize = 2;
    /// The share of the usual art that shapes in wallpaper seldom reach.
    const FULL_ART: f32 = 0.7;
    let faces = &grid.faces;
    let (mut occupied, mut shapes): (Vec<usize>, Vec<usize>) =
        loose.iter().partition(|&cell| tiles.is_framed(&faces[*cell]) || tiles.glimpsed.contains(cell));
    shapes.retain(|cell| tiles.has_art(&faces[*cell]) && !tiles.effects.contains(cell));
    let backdrop = grid.backdrop();
    let stands_out = |face: &Face| {
        let is_lone = shapes.len() <= MOST_LONE_SHAPES && has_own_ground(face, backdrop);
        // Among framed tiles, an obstacle fills its cell evenly, and a picture has about as much art as they have.
        let fills_its_cell = || {
            (has_own_ground(face, backdrop) && face.spread(1) < SAME_COLOUR) || face.detail > FULL_ART * tiles.usual_art
        };
        (is_lone || tiles.is_bold(face)) && (!tiles.frame.is_visible() || fills_its_cell())
    };
    let (bold, faint): (Vec<usize>, Vec<usize>) = shapes.iter().partition(|&&cell| stands_out(&faces[cell]));
    // Wallpaper that is as bold as a tile in some cells is busy in more.
    if 2 * faint.len() <= bold.len() {
        occupied.extend(bold);
    }
    occupied
}

/// How many tiles the counts say are out of sight.
fn missing_tiles(tiles: &Tiles, contents: &[Content]) -> usize {
    let count = |wanted: Content| contents.iter().filter(|&&content| content == wanted).count();
    // Flowers and seasons come in fours, and pair among themselves.
    let unpaired = Some(count(Content::Unpaired)).filter(|unpaired| !unpaired.is_multiple_of(SET));
    (tiles.odd_kinds() + unpaired.unwrap_or(0)).max(count(Content::Unknown))
}

/// Makes the `busy` cells unknown, and the loose cells beside a cover that lack the background's colour.
fn mark_cover(grid: &CellGrid, loose: &[usize], busy: Vec<usize>, contents: &mut [Content]) {
    let bare = loose.iter().filter(|&cell| contents[*cell] == Content::Empty && !busy.contains(cell));
    let colours: Vec<_> = bare.map(|&cell| &grid.faces[cell]).chain(grid.ring()).map(|face| face.centre).collect();
    let background = median_colour(colours.iter().copied());
    let spread = EDGE + 2.0 * median(colours.iter().map(|&colour| colour_gap(colour, background)));
    let mut covered = busy;
    covered.extend(loose.iter().filter(|&&cell| contents[cell] == Content::Unknown));
    while let Some(cell) = covered.pop() {
        contents[cell] = Content::Unknown;
        for next in SIDES.into_iter().filter_map(|side| grid.step(cell, side)) {
            let is_loose = contents[next] == Content::Empty && loose.binary_search(&next).is_ok();
            if is_loose && colour_gap(grid.faces[next].centre, background) > spread {
                contents[next] = Content::Unknown;
                covered.push(next);
            }
        }
    }
}

/// The back of a tile can be as plain as the slot of an empty cell, but slots leave no kind odd.
fn mark_plain_backs(tiles: &Tiles, grid: &CellGrid, contents: &mut [Content]) {
    let is_a_plate = |&cell: &usize| {
        let face = &grid.faces[cell];
        let is_copied = || tiles.background.iter().any(|group| group.contains(&cell));
        let has_own_colour = || grid.ring().all(|outside| colour_gap(outside.centre, face.centre) > SAME_COLOUR);
        contents[cell] == Content::Empty
            && !tiles.has_art(face)
            && (face.inner_outline() > EDGE || (is_copied() && has_own_colour()))
    };
    let plates: Vec<usize> = (0..contents.len()).filter(is_a_plate).collect();
    let hidden = tiles.odd_kinds().saturating_sub(contents.iter().filter(|content| content.value() == WALL).count());
    if hidden >= MOST_AMISS && (hidden / 2..=CELLS_TO_A_COVER * hidden).contains(&plates.len()) {
        plates.into_iter().for_each(|cell| contents[cell] = Content::Unknown);
    }
}
