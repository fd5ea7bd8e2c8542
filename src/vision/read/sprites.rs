//! Sprites that bold wallpaper has parted from their twins.

use super::cluster::WORST_COPY;
use super::grid::CellGrid;
use super::tiles::{Group, Tiles};
use crate::vision::compare::{Metric, Overlay};
use crate::vision::face::{Face, corners};
use crate::vision::numbers::{colour_gap, median};
use crate::vision::orientations::{Orientations, shared_colours};

/// Loose cells examined, boldest first, which keeps the work linear in the cells.
const MOST_STRAYS: usize = 64;
/// Tiles of each kind that a stray is compared with.
const SAMPLE_SIZE: usize = 4;
const LEAST_SIMILARITY: f32 = 0.45;

/// Joins loose cells to kinds and to each other, and odd kinds to odd kinds, closest first.
pub fn gather_strays(tiles: &mut Tiles, grid: &CellGrid) {
    if grid.wallpaper_metric.is_none() {
        return;
    }
    let faces = &grid.faces;
    let usual_art = median(tiles.kinds.iter().map(|kind| faces[kind[0]].detail));
    let mut strays = tiles.loose(faces.len());
    strays.retain(|&index| faces[index].detail > tiles.least_art.max(usual_art / 3.0));
    strays.sort_by(|&a, &b| faces[b].outline[0].total_cmp(&faces[a].outline[0]));
    strays.truncate(MOST_STRAYS);

    let mut groups: Vec<Group> = std::mem::take(&mut tiles.kinds);
    let known = groups.len();
    groups.extend(strays.into_iter().map(|index| vec![index]));
    let mut ties = ties(faces, &groups);
    // A kind may be odd only until its own stray has come, so strays go first.
    ties.sort_by_key(|&(_, a, b)| groups[a].len().min(groups[b].len()) > 1);
    let mut homes: Vec<usize> = (0..groups.len()).collect();
    // The similarity by which each group last grew.
    let mut bonds = vec![1.0f32; groups.len()];
    // Twice, since two rivals for a stray may turn out to be halves of one kind.
    for &(similarity, a, b) in ties.iter().chain(&ties) {
        let (home, other) = (homes[a].min(homes[b]), homes[a].max(homes[b]));
        if home == other {
            continue;
        }
        let is_odd = |group: usize| groups[group].len() % 2 == 1;
        // A whole kind with nearly as good a claim on either makes it a guess.
        let is_rival = |&(claim, c, d): &(f32, usize, usize)| {
            let inside = |end: usize| homes[end] == home || homes[end] == other;
            let outsider = if inside(c) { d } else { c };
            inside(c) != inside(d) && claim > 0.87 * similarity && groups[homes[outsider]].len() > 1
        };
        let is_wanted = match (is_odd(home), is_odd(other)) {
            (true, true) => true,
            // Strays that found each other first belong to a kind that is nearly as close.
            (false, false) if other >= known && similarity > (0.88 * bonds[other]).max(0.6) => true,
            (false, false) => similarity > 0.6 && differ_in_wallpaper_only(faces, &groups[home], &groups[other]),
            _ => similarity > LEAST_SIMILARITY + 0.1 && !ties.iter().any(is_rival),
        };
        if is_wanted {
            bonds[home] = similarity;
            let joining = std::mem::take(&mut groups[other]);
            groups[home].extend(joining);
            homes.iter_mut().filter(|at| **at == other).for_each(|at| *at = home);
        }
    }
    groups.retain(|group| group.len() > 1);
    tiles.kinds = groups;
}

/// Whether no cell of one group has the wallpaper of a cell of the other, and that is all that parts them.
fn differ_in_wallpaper_only(faces: &[Face], these: &[usize], those: &[usize]) -> bool {
    let pairs = || these.iter().flat_map(|&a| those.iter().map(move |&b| (&faces[a], &faces[b])));
    pairs().all(|(a, b)| corners(1).into_iter().any(|at| colour_gap(a.colour(at), b.colour(at)) > 10.0))
        && pairs().take(16).any(|(a, b)| Overlay::new(a, b).distance(Metric::Translucent) < WORST_COPY)
}

/// The similarity of each two groups that have enough, with their indices, closest first.
fn ties(faces: &[Face], groups: &[Group]) -> Vec<(f32, usize, usize)> {
    let sample: Vec<Vec<(&Face, Orientations)>> = (groups.iter())
        .map(|group| group.iter().step_by(group.len().div_ceil(SAMPLE_SIZE)))
        .map(|cells| cells.map(|&index| (&faces[index], Orientations::of(&faces[index]))).collect())
        .collect();
    let mut ties = Vec::new();
    for (b, these) in sample.iter().enumerate() {
        for (a, those) in sample[..b].iter().enumerate() {
            let pairs = these.iter().flat_map(|this| those.iter().map(move |that| (this, that)));
            let shapes = pairs.map(|(this, that)| (this.1.likeness(&that.1), this.0, that.0));
            let alike = shapes.filter(|&(shape, ..)| shape > LEAST_SIMILARITY);
            let similarity = alike.map(|(shape, a, b)| shape * shared_colours(a, b)).fold(0.0, f32::max);
            if similarity > LEAST_SIMILARITY {
                ties.push((similarity, a, b));
            }
        }
    }
    ties.sort_by(|a, b| b.0.total_cmp(&a.0));
    ties
}
