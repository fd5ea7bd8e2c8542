//! Measures of a labelling that tell a deal of tiles from other things that repeat.

use std::array::from_fn;

use super::grid::LEAST_SEAM;
use super::labelling::Labelling;
use super::tiles::{Group, MOST_OVERFLOW, typical};
use crate::game::{Board, EMPTY, Matching};
use crate::vision::compare::{Metric, Overlay};
use crate::vision::face::{COARSE, Face, SIDES};
use crate::vision::numbers::{Sets, colour_gap, median};

/// Fewer kinds than this could be a few buttons that happen to match, so little may be amiss.
pub const ENOUGH_KINDS: usize = 6;

/// The share of the kinds that are a shape which ends at its cell.
pub fn share_of_whole_kinds(labelling: &Labelling) -> f32 {
    let faces = &labelling.grid.faces;
    // Round or shaded frames meet their neighbours alike, whatever the kind.
    let firsts: Group = labelling.tiles.kinds.iter().map(|kind| kind[0]).collect();
    let by_frame = if firsts.len() >= 4 { labelling.grid.overflow(&firsts) } else { 0.0 };
    let is_plenty = firsts.len() >= ENOUGH_KINDS || (firsts.len() >= 4 && labelling.tiles.kinds.concat().len() >= 16);
    let is_whole = |kind: &&Group| {
        let is_colour = labelling.matching == Matching::Cross && faces[kind[0]].detail < labelling.tiles.least_art;
        let is_enclosed = typical(faces, kind, |face| face.outline[0]) > 12.0
            || (labelling.tiles.kinds.len() > 2
                && !labelling.tiles.frame.has_ground()
                && labelling.grid.edge_strength(kind) > LEAST_SEAM);
        let is_framed = is_framed(labelling, kind);
        // The bevel of a raised tile runs on into its neighbour.
        let leeway = if is_framed && is_plenty { 2.0 } else { 1.0 };
        let floats = faces[kind[0]].detail > 2.0 * labelling.tiles.least_art && faces[kind[0]].spread(0) < 12.0;
        (is_framed || is_colour || is_enclosed || floats)
            && labelling.grid.overflow(kind) < leeway * MOST_OVERFLOW + if is_framed { by_frame } else { 0.0 }
    };
    let kinds = &labelling.tiles.kinds;
    kinds.iter().filter(is_whole).count() as f32 / (kinds.len() + labelling.tiles.pieces / 2) as f32
}

/// Whether the art that twins share, and other kinds do not, is crowded against one side of the cells.
pub fn is_off_centre(labelling: &Labelling) -> bool {
    let (faces, kinds) = (&labelling.grid.faces, &labelling.tiles.kinds);
    [(0, 1), (1, 0)].into_iter().any(|side| {
        let telling = |inward: usize| {
            let unlike = |a: usize, b: usize| {
                let (a, b) = (faces[a].strip(side, inward), faces[b].strip(side, inward));
                a.into_iter().zip(b).map(|(a, b)| colour_gap(a, b).min(40.0)).sum::<f32>()
            };
            let pairs = kinds.iter().zip(kinds.iter().cycle().skip(1));
            pairs.map(|(kind, other)| unlike(kind[0], other[0]) - unlike(kind[0], kind[1])).sum::<f32>().max(0.0)
        };
        let profile: [f32; COARSE] = from_fn(telling);
        let peak = profile.into_iter().fold(0.0, f32::max);
        let centroid = (0..COARSE).map(|at| (at as f32 + 0.5) * profile[at]).sum::<f32>() / profile.iter().sum::<f32>();
        (centroid / COARSE as f32 - 0.5).abs() > 0.14 && profile[0].max(profile[COARSE - 1]) > 0.6 * peak
    })
}

fn is_framed(labelling: &Labelling, kind: &Group) -> bool {
    let (frame, face) = (&labelling.tiles.frame, &labelling.grid.faces[kind[0]]);
    frame.is_blank_tile(face)
        || (frame.is_visible() && frame.border(face) > 0.8 && frame.agreement(face) > 0.8 && face.outline[0] > 4.0)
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
    let faces = &labelling.grid.faces;
    let usual = median(labelling.tiles.kinds.iter().map(|kind| faces[kind[0]].detail));
    let empty = board.cells().zip(faces).filter(|&(cell, _)| board[cell] == EMPTY).map(|(_, face)| face);
    let is_busy = |face: &&Face| face.detail > (0.6 * usual).max(2.0 * labelling.tiles.least_art);
    empty.filter(is_busy).count() + labelling.grid.ring().filter(is_busy).count() / 3
}

/// Whether one colour runs all round each kind, so that it is no part of a bar or a button.
pub fn floats(labelling: &Labelling) -> bool {
    labelling.tiles.kinds.iter().all(|kind| labelling.grid.faces[kind[0]].spread(0) < 20.0)
}

/// Whether the tiles have faces of their own that stand out from whatever lies beside them.
pub fn is_boxed(labelling: &Labelling, board: &Board) -> bool {
    let (mut sides, mut distinct) = (0, 0);
    for &index in labelling.tiles.kinds.iter().flatten() {
        let is_open_side =
            |side: &_| labelling.grid.step(index, *side).is_none_or(|next| board[labelling.grid.cell(next)] == EMPTY);
        for beside in SIDES.into_iter().filter(is_open_side).filter_map(|side| labelling.grid.beside(index, side)) {
            sides += 1;
            distinct += usize::from(colour_gap(beside.ground, labelling.grid.faces[index].ground) > 20.0);
        }
    }
    5 * distinct >= 4 * sides
}

/// Whether most twins differ in one small place, as in a shop, and not all over, as noise makes them.
pub fn is_captioned(labelling: &Labelling) -> bool {
    /// Pixels. In smaller cells, scaling alone spoils the art that much.
    const ROOM_FOR_A_CAPTION: f64 = 56.0;
    let faces = &labelling.grid.faces;
    let differs = |pair: &[usize]| {
        let overlay = Overlay::new(&faces[pair[0]], &faces[pair[1]]);
        let wallpaper = colour_gap(faces[pair[0]].inner_ground(), faces[pair[1]].inner_ground());
        overlay.distance(Metric::Inner) > 3.0 + 2.0 * (overlay.distance(Metric::Trimmed) + wallpaper)
    };
    let verdicts: Vec<bool> =
        labelling.tiles.kinds.iter().flat_map(|kind| kind.windows(2).take(4)).map(differs).collect();
    let (width, height) = labelling.grid.lattice.pitch();
    let has_faces = labelling.tiles.frame.is_visible() || labelling.tiles.metric == Metric::Whole;
    has_faces
        && width.min(height) > ROOM_FOR_A_CAPTION
        && 2 * verdicts.iter().filter(|&&differs| differs).count() > verdicts.len()
}

/// In a deal, twins have different neighbours. In wallpaper, in rows of locked levels, and
/// where one tile spans several cells, they have the same ones.
pub fn is_pattern(labelling: &Labelling, board: &Board) -> bool {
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
        let chance: f32 =
            labelling.tiles.kinds.iter().map(|kind| (kind.len() as f32 / board.tile_count() as f32).powi(2)).sum();
        compared >= 5 && alike / votes >= (0.55 + 0.6 * chance).min(0.9)
    })
}
