//! Measures of a labelling that tell a deal of tiles from other things that repeat.

use super::grid::{MOST_OVERFLOW, some_twins};
use super::labelling::Labelling;
use super::tiles::{BUSY, Group, SET, SEVERAL_KINDS, typical};
use crate::game::{Board, EMPTY, Matching};
use crate::vision::compare::{Metric, Overlay, loosened};
use crate::vision::contrast::{EDGE, GRAIN, PLAIN_EDGE};
use crate::vision::face::{Face, SIDES};
use crate::vision::numbers::{Sets, colour_gap, median, share};

/// Fewer kinds than this could be a few buttons that happen to match, so little may be amiss.
pub const ENOUGH_KINDS: usize = 6;

/// Whether there are more twins than a few buttons would give.
pub fn is_plenty(kinds: usize, tiles: usize) -> bool {
    kinds >= ENOUGH_KINDS || (kinds >= SEVERAL_KINDS && tiles >= SEVERAL_KINDS * SET)
}

/// The share of the kinds that are a shape which ends at its cell.
pub fn share_of_whole_kinds(Labelling { grid, tiles, matching, .. }: &Labelling) -> f32 {
    // Round or shaded frames meet their neighbours alike, whatever the kind.
    let firsts: Group = tiles.kinds.iter().map(|kind| kind[0]).collect();
    let by_frame = if firsts.len() >= SEVERAL_KINDS { grid.overflow(&firsts) } else { 0.0 };
    let is_whole = |kind: &&Group| {
        let (frame, face) = (&tiles.frame, &grid.faces[kind[0]]);
        let has_frame =
            frame.is_visible() && frame.has_plain_border(face) && frame.has_rim(face) && face.outline[0] > GRAIN;
        if has_frame || frame.is_blank_tile(face) {
            // The bevel of a raised tile runs on into its neighbour as far again.
            return grid.overflow(kind) < 2.0 * MOST_OVERFLOW + by_frame;
        }
        let is_colour = *matching == Matching::Cross && !tiles.has_art(face);
        let fills_its_cell = || firsts.len() >= SEVERAL_KINDS && !frame.has_ground() && grid.edge_strength(kind) > EDGE;
        let is_enclosed = typical(&grid.faces, kind, |face| face.outline[0]) > EDGE || fills_its_cell();
        let floats = tiles.has_rich_art(face) && face.spread(0) < EDGE;
        (is_colour || is_enclosed || floats) && grid.overflow(kind) < MOST_OVERFLOW
    };
    share(tiles.kinds.iter().filter(is_whole).count(), tiles.kinds.len())
}

/// The separate patches of the cells that `is_wanted` picks. A banner makes one; text that repeats by chance, many.
pub fn regions(labelling: &Labelling, is_wanted: impl Fn(usize) -> bool) -> usize {
    let mut sets = Sets::new(labelling.contents.len());
    let wanted = || (0..labelling.contents.len()).filter(|&index| is_wanted(index));
    let pairs = wanted().flat_map(|index| SIDES.map(|side| (index, labelling.grid.step(index, side))));
    let joins = pairs.filter(|&(index, next)| next.is_some_and(|next| is_wanted(next) && sets.join(index, next)));
    wanted().count() - joins.count()
}

/// The cells, in the grid or next to it, that have as much on them as a tile but were read as empty.
pub fn clutter(labelling: &Labelling, board: &Board) -> usize {
    /// Cells outside to one inside: a board may stand close to its buttons.
    const OUTSIDE: usize = 3;
    let faces = &labelling.grid.faces;
    let usual = median(labelling.tiles.kinds.iter().map(|kind| faces[kind[0]].detail));
    let empty = board.cells().zip(faces).filter(|&(cell, _)| board[cell] == EMPTY).map(|(_, face)| face);
    let is_busy = |face: &&Face| face.detail > BUSY * usual && labelling.tiles.has_rich_art(face);
    empty.filter(is_busy).count() + labelling.grid.ring().filter(is_busy).count() / OUTSIDE
}

/// Whether one colour runs all round each kind, so that it is no part of a bar or a button.
pub fn floats(labelling: &Labelling) -> bool {
    labelling.tiles.kinds.iter().all(|kind| labelling.grid.faces[kind[0]].spread(0) < PLAIN_EDGE)
}

/// Whether the tiles have faces of their own that stand out from whatever lies beside them.
pub fn is_boxed(labelling: &Labelling, board: &Board) -> bool {
    /// At the rest, wallpaper may happen to have the colour of the tiles.
    const MOST_SIDES: f32 = 0.8;
    let (mut sides, mut distinct) = (0, 0);
    for &index in labelling.tiles.kinds.iter().flatten() {
        let is_open_side =
            |side: &_| labelling.grid.step(index, *side).is_none_or(|next| board[labelling.grid.cell(next)] == EMPTY);
        for beside in SIDES.into_iter().filter(is_open_side).filter_map(|side| labelling.grid.beside(index, side)) {
            sides += 1;
            distinct += usize::from(colour_gap(beside.ground, labelling.grid.faces[index].ground) > PLAIN_EDGE);
        }
    }
    sides == 0 || share(distinct, sides) >= MOST_SIDES
}

/// Whether most twins differ in one small place, as in a shop, and not all over, as noise makes them.
pub fn is_captioned(labelling: &Labelling) -> bool {
    /// Pixels. In smaller cells, scaling alone spoils the art that much.
    const ROOM_FOR_A_CAPTION: f64 = 56.0;
    let faces = &labelling.grid.faces;
    let differs = |pair: &[usize]| {
        let overlay = Overlay::new(&faces[pair[0]], &faces[pair[1]]);
        let wallpaper = colour_gap(faces[pair[0]].inner_ground(), faces[pair[1]].inner_ground());
        overlay.distance(Metric::Inner) > loosened(2.0 * (overlay.distance(Metric::Trimmed) + wallpaper))
    };
    let verdicts: Vec<bool> = labelling.tiles.kinds.iter().flat_map(|kind| some_twins(kind)).map(differs).collect();
    let (width, height) = labelling.grid.lattice.pitch();
    let has_faces = labelling.tiles.frame.is_visible() || labelling.tiles.metric == Metric::Whole;
    has_faces
        && width.min(height) > ROOM_FOR_A_CAPTION
        && 2 * verdicts.iter().filter(|&&differs| differs).count() > verdicts.len()
}

/// In a deal, twins have different neighbours. In wallpaper, in rows of locked levels, and
/// where one tile spans several cells, they have the same ones.
pub fn is_pattern(labelling: &Labelling, board: &Board) -> bool {
    /// Fewer neighbours are alike by chance.
    const LEAST_COMPARED: usize = 5;
    /// The share of like neighbours that makes a pattern: this much, plus that part of what chance gives, up to a limit.
    const LEAST_ALIKE: f32 = 0.55;
    const PART_OF_CHANCE: f32 = 0.6;
    const MOST_ALIKE: f32 = 0.9;
    [(0, 1), (1, 0)].into_iter().any(|side| {
        let beside = |&index: &usize| labelling.grid.step(index, side).map(|next| board[labelling.grid.cell(next)]);
        // Each kind has one vote, or a wall of obstacles would outvote the deal.
        let (mut votes, mut alike, mut compared) = (0.0, 0.0, 0);
        for kind in &labelling.tiles.kinds {
            let neighbours: Vec<i32> = kind.iter().filter_map(beside).filter(|&kind| kind > EMPTY).collect();
            if let Some(pairs @ 1..) = neighbours.len().checked_sub(1) {
                alike += neighbours.windows(2).filter(|pair| pair[0] == pair[1]).count() as f32 / pairs as f32;
                votes += 1.0;
                compared += pairs;
            }
        }
        let chance: f32 = labelling.tiles.kinds.iter().map(|kind| share(kind.len(), board.tile_count()).powi(2)).sum();
        compared >= LEAST_COMPARED && alike / votes >= (LEAST_ALIKE + PART_OF_CHANCE * chance).min(MOST_ALIKE)
    })
}
