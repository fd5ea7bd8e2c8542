//! From groups of look-alike cells to those that are kinds of tile, for backgrounds repeat too.

use super::cluster::Clustering;
use super::grid::{CellGrid, MOST_OVERFLOW};
use super::tiles::{BUSY, Group, OUTNUMBERS, Tiles, commonest, frame_of, span, typical};
use crate::game::Matching;
use crate::vision::compare::{Metric, Overlay};
use crate::vision::contrast::{BOLD_EDGE, EDGE, FLAT, GRAIN, PLAIN_EDGE, SAME_COLOUR};
use crate::vision::face::Face;
use crate::vision::numbers::{colour_gap, median};

/// The art and the outlines of one game's tiles are not so many times fainter than is usual among them.
const RANGE: f32 = 6.0;

pub fn select(grid: &CellGrid, Clustering { groups, metric, cut }: Clustering, matching: Matching) -> Tiles {
    let faces = &grid.faces;
    let detail = |group: &Group| typical(faces, group, |face| face.detail);
    let usual_art = median(groups.iter().map(detail).filter(|&detail| detail > GRAIN));
    let least_art = GRAIN.max(usual_art / RANGE);
    let (mut figured, plain): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| detail(group) >= least_art);
    let (mut plain, mut background): (Vec<_>, Vec<_>) =
        plain.into_iter().partition(|group| is_shape(grid, group, matching));
    let shows_background = shows_background(grid, &figured, &plain);
    if !shows_background || matching == Matching::Cross {
        background.extend(take_slots(faces, &figured, &mut plain, matching));
    }

    let have_art = figured.len() >= plain.len() || figured.concat().len() >= plain.concat().len();
    let frame = frame_of(faces, if have_art { &figured } else { &plain });
    let (kinds, usual_outline, effects, obscured, glimpsed, obstacles) = Default::default();
    let mut tiles = Tiles {
        kinds,
        frame,
        least_art,
        usual_art,
        usual_outline,
        background,
        have_art,
        metric,
        cut,
        effects,
        obscured,
        glimpsed,
        obstacles,
    };

    let usual_edge =
        median(figured.iter().filter(|group| detail(group) >= usual_art).map(|group| grid.edge_strength(group)));
    let runs_on = |group: &Group| usual_edge > BOLD_EDGE && lacks_edges(&tiles, grid, group, usual_edge);
    figured.retain(|group| {
        !is_piece(&tiles, grid, group)
            && (is_copied(grid, group) || !(is_wallpaper(&tiles, grid, group) || runs_on(group)))
    });
    if have_art {
        let usual = median(figured.iter().map(|group| typical(faces, group, Face::inner_outline)));
        // Among framed tiles, plain shapes are the empty cells unless those are to be seen elsewhere.
        let may_be_tiles = shows_background || !tiles.frame.is_visible();
        let is_tile = |group: &Group| {
            (may_be_tiles && stands_out(grid, group, usual))
                || (shows_background && grid.is_cut_out(group))
                || is_soft_picture(&tiles, grid, group)
        };
        plain.retain(|group| is_copied(grid, group) || (is_tile(group) && !runs_on(group)));
    } else {
        tiles.background.extend(take_gaps(faces, &mut plain));
    }
    tiles.kinds = [figured, plain].concat();
    tiles.usual_outline = median(tiles.kinds.iter().map(|kind| faces[kind[0]].outline[0]));
    tiles
}

/// Whether a group without art is something in its cells, not background between its neighbours.
fn is_shape(grid: &CellGrid, group: &Group, matching: Matching) -> bool {
    let faces = &grid.faces;
    let is_like = |face: &Face| colour_gap(face.centre, faces[group[0]].centre) < FLAT && face.is_open();
    let runs_on = || {
        grid.ring().any(is_like)
            || (0..faces.len()).any(|index| is_like(&faces[index]) && grid.is_open(index) && !group.contains(&index))
    };
    let is_closed = || typical(faces, group, |face| face.outline[1]) >= EDGE || grid.edge_strength(group) >= EDGE;
    // The squares of Color Tiles may have no outline at all.
    matching == Matching::Cross || typical(faces, group, Face::inner_outline) >= EDGE || (is_closed() && !runs_on())
}

/// Whether open cells lie among the groups, so that no plain group need be the empty cells.
fn shows_background(grid: &CellGrid, figured: &[Group], plain: &[Group]) -> bool {
    let inside = span(grid, figured.iter().chain(plain));
    (0..grid.faces.len()).filter(|&index| inside(index) && grid.is_open(index)).count() > commonest(plain) / 2
}

/// Some games draw a slot in each empty cell. The slots are the plain group that outnumbers the
/// kinds, and those of much the same colour.
fn take_slots(faces: &[Face], figured: &[Group], plain: &mut Vec<Group>, matching: Matching) -> Vec<Group> {
    let Some(largest) = plain.iter().max_by_key(|group| group.len()) else { return Vec::new() };
    let others = figured.iter().chain(plain.iter()).filter(|&group| group != largest);
    let slot = if largest.len() as f32 > OUTNUMBERS as f32 * median(others.map(|group| group.len() as f32)) {
        largest
    } else if matching == Matching::Cross {
        // Color Tiles cannot be played without empty cells, so the dullest group is taken for them.
        let vividness =
            |group: &&Group| typical(faces, group, |face| face.outline[1] + face.centre[1].hypot(face.centre[2]));
        plain.iter().min_by(|a, b| vividness(a).total_cmp(&vividness(b))).unwrap_or(largest)
    } else {
        return Vec::new();
    };
    let colour = faces[slot[0]].centre;
    plain.extract_if(.., |group| colour_gap(faces[group[0]].centre, colour) < SAME_COLOUR).collect()
}

/// Among squares that have outlines, those that have next to none are gaps.
fn take_gaps(faces: &[Face], plain: &mut Vec<Group>) -> Vec<Group> {
    let outline = |group: &Group| typical(faces, group, |face| face.outline[1]);
    let usual = median(plain.iter().map(outline));
    plain.extract_if(.., |group| usual > PLAIN_EDGE && outline(group) < FLAT.min(usual / RANGE)).collect()
}

/// Whether the group's art is part of something larger than a cell.
fn is_piece(Tiles { frame, .. }: &Tiles, grid: &CellGrid, group: &Group) -> bool {
    let face = &grid.faces[group[0]];
    let least_edge = if face.outline[0] >= EDGE { SAME_COLOUR } else { 2.0 * SAME_COLOUR };
    let fills_its_tile = !frame.has_ground() && grid.edge_strength(group) > least_edge;
    !fills_its_tile && !frame.surrounds(face) && face.outline[0] < BOLD_EDGE && grid.overflow(group) > MOST_OVERFLOW
}

/// Two stretches of wallpaper can be nearer than the cut, but they lack the frame or the art of
/// the tiles, and they are no closed shapes, recur outside the lattice or are no exact twins.
fn is_wallpaper(tiles: &Tiles, grid: &CellGrid, group: &Group) -> bool {
    /// The shares of their art and of their outline by which true twins differ, at the most.
    const INEXACT: (f32, f32) = (0.7, 0.23);
    let (frame, a, b) = (&tiles.frame, &grid.faces[group[0]], &grid.faces[group[1]]);
    let is_faint = a.detail < tiles.usual_art / 2.0 && a.outline[0] < BOLD_EDGE;
    let (is_suspect, metric) =
        if frame.is_visible() { (frame.is_absent(a), Metric::Whole) } else { (is_faint, tiles.metric) };
    let is_closed = a.outline[1] >= EDGE && !frame.is_visible();
    let is_open = || is_faint && !is_closed && grid.edge_strength(group) < EDGE;
    let is_inexact = || Overlay::new(a, b).distance(metric) > (INEXACT.0 * a.detail).max(INEXACT.1 * a.outline[0]);
    let is_like = |face: &Face| Overlay::new(a, face).distance(Metric::Whole) < a.detail / 2.0;
    is_suspect && (is_open() || grid.ring().any(is_like) || is_inexact())
}

/// Whether a faint group runs on into its neighbours, where the tiles end at the `usual_edge`.
fn lacks_edges(tiles: &Tiles, grid: &CellGrid, group: &Group, usual_edge: f32) -> bool {
    let face = &grid.faces[group[0]];
    let is_faint = face.detail < BUSY * tiles.usual_art && face.outline[0] < PLAIN_EDGE && !tiles.frame.surrounds(face);
    is_faint && grid.edge_strength(group) < (usual_edge / 2.0).min(SAME_COLOUR)
}

/// Whether a group without sharp art is a picture all the same: a shape on the face of a tile, or, where pictures
/// fill their tiles, one that is told from a hole by its shading and its edges.
fn is_soft_picture(Tiles { frame, .. }: &Tiles, grid: &CellGrid, group: &Group) -> bool {
    /// The ring that no border reaches.
    const INSIDE: usize = 3;
    let (faces, face) = (&grid.faces, &grid.faces[group[0]]);
    let is_closed = typical(faces, group, Face::inner_outline) >= EDGE || frame.surrounds(face);
    let is_on_a_tile = is_closed && frame.has_most_rim(face) && !frame.is_bare_face(face);
    let is_cut_off = || typical(faces, group, |face| face.outline[0]).min(grid.edge_strength(group)) >= EDGE;
    (is_on_a_tile && grid.overflow(group) < MOST_OVERFLOW)
        || (!frame.has_ground() && face.spread(INSIDE) > GRAIN && is_cut_off())
}

/// Whether the group's cells are exact copies of a picture, however faint, that lies nowhere
/// but in cells. Chance makes no such twins, and a pattern goes on outside the lattice.
fn is_copied(grid: &CellGrid, group: &Group) -> bool {
    /// The share of their art by which exact copies differ.
    const EXACT: f32 = 0.25;
    /// Grey levels of art. Rounding alone makes less.
    const FAINTEST: f32 = 1.3;
    let (a, b) = (&grid.faces[group[0]], &grid.faces[group[1]]);
    let is_copy = |face: &Face| Overlay::new(a, face).distance(Metric::Core) < EXACT * a.detail;
    a.detail > FAINTEST
        && is_copy(b)
        && (grid.is_cut_out(group) || (a.outline[0] > EDGE && !grid.ring().any(is_copy)))
        && grid.overflow(group) < MOST_OVERFLOW
}

/// Whether a group without art has an outline to rival the `usual` one: a disc, a gem, a stone.
fn stands_out(grid: &CellGrid, group: &Group, usual: f32) -> bool {
    let inner = typical(&grid.faces, group, Face::inner_outline);
    let outer = typical(&grid.faces, group, |face| face.outline[0]);
    (inner >= EDGE.max(usual / 2.0) || outer >= BOLD_EDGE) && grid.overflow(group) < MOST_OVERFLOW
}
