//! Sprites that bold wallpaper has parted from their twins.

use super::cluster::WORST_COPY;
use super::grid::CellGrid;
use super::tiles::{FAINTEST_ART, Group, Tiles, is_odd};
use crate::vision::compare::{Metric, Overlay};
use crate::vision::face::{Face, corners};
use crate::vision::numbers::{colour_gap, highest_first, median};
use crate::vision::orientations::{Orientations, shared_colours};

/// Loose cells examined, boldest first, which keeps the work linear in the cells.
const MOST_STRAYS: usize = 64;
/// Tiles of each kind that a stray is compared with.
const SAMPLE_SIZE: usize = 4;
/// Similarities: enough where the counts call for a join, and enough by itself.
const LEAST_SIMILARITY: f32 = 0.45;
const CLOSE: f32 = 0.6;
/// Strays that found each other first belong to a kind that is at least this share as similar.
const NEARLY: f32 = 0.87;

/// Joins loose cells to kinds and to each other, and odd kinds to odd kinds, closest first.
pub fn gather_strays(tiles: &mut Tiles, grid: &CellGrid) {
    if grid.wallpaper_metric.is_none() {
        return;
    }
    let faces = &grid.faces;
    let strays = strays(tiles, faces);
    let mut groups: Vec<Group> = std::mem::take(&mut tiles.kinds);
    let known = groups.len();
    groups.extend(strays.into_iter().map(|index| vec![index]));
    let mut ties = ties(faces, &groups);
    // A kind may be odd only until its own stray has come, so strays go first.
    ties.sort_by_key(|&(_, a, b)| groups[a].len().min(groups[b].len()) > 1);
    let mut homes: Vec<usize> = (0..groups.len()).collect();
    // The similarity by which each group last grew.
    let mut bonds = vec![1.0f32; groups.len()];
    for (similarity, a, b) in ties {
        let (home, other) = (homes[a].min(homes[b]), homes[a].max(homes[b]));
        let are_strays_of_home = other >= known && similarity > NEARLY * bonds[other];
        let is_wanted = match (is_odd(&groups[home]), is_odd(&groups[other])) {
            _ if home == other => false,
            (true, true) => true,
            _ if similarity <= CLOSE => false,
            (false, false) => are_strays_of_home || differ_in_wallpaper_only(faces, &groups[home], &groups[other]),
            _ => true,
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

/// The loose cells with as much art as a kind may have.
fn strays(tiles: &Tiles, faces: &[Face]) -> Vec<usize> {
    let least = tiles.least_art.max(FAINTEST_ART * median(tiles.kinds.iter().map(|kind| faces[kind[0]].detail)));
    let figured = tiles.loose(faces.len()).into_iter().filter(|&index| faces[index].detail > least);
    highest_first(figured, |&index| faces[index].outline[0]).into_iter().take(MOST_STRAYS).collect()
}

/// Whether no cell of one group has the wallpaper of a cell of the other, and that is all that parts them.
fn differ_in_wallpaper_only(faces: &[Face], these: &[usize], those: &[usize]) -> bool {
    /// Grey levels by which a corner shows other wallpaper.
    const OTHER_WALLPAPER: f32 = 10.0;
    let pairs = || these.iter().flat_map(|&a| those.iter().map(move |&b| (&faces[a], &faces[b])));
    pairs().all(|(a, b)| corners(1).into_iter().any(|at| colour_gap(a.colour(at), b.colour(at)) > OTHER_WALLPAPER))
        && pairs()
            .take(SAMPLE_SIZE * SAMPLE_SIZE)
            .any(|(a, b)| Overlay::new(a, b).distance(Metric::Translucent) < WORST_COPY)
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
