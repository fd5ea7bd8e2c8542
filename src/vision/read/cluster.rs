//! From faces to groups of look-alikes. The picture chooses both the metric and the cut.

use std::collections::HashSet;

use super::grid::CellGrid;
use super::tiles::SEVERAL_KINDS;
use crate::game::Matching;
use crate::vision::compare::{Metric, Overlay, loosened};
use crate::vision::contrast::GRAIN;
use crate::vision::face::Face;
use crate::vision::numbers::{Sets, byte_gap, median, quantile, ramp};

/// The range of cuts, in grey levels.
const LOWEST_CUT: f32 = 3.0;
const HIGHEST_CUT: f32 = 22.0;
/// The cut of a picture in which nothing but noise parts twins, at the most.
const USUAL_CUT: f32 = 12.0;
/// A cut high enough for every sprite on wallpaper would join look-alikes; the strays are gathered later.
const HIGHEST_CUT_FOR_SPRITES: f32 = 10.0;
/// Scaling and compression alone part twins by less than this; level numbers differ by more.
pub const WORST_COPY: f32 = 13.0;
/// Cuts tried, each about 7% above the last.
const CUT_STEPS: i32 = 28;
/// Full comparisons that one face may ask for, which keeps the work linear in the cells.
const COMPARISONS: usize = 10;
/// Thumbnails further apart than this, in grey levels a byte, are never twins.
const THUMB_LIMIT: u32 = 24;

/// The strength from which the number of a face's twins counts as evidence.
const TELLING: f32 = 15.0;
/// The strength of a cell that has edges but nothing in it.
const FAINTEST: f32 = 5.0;

pub struct Clustering {
    /// Indices of faces; at least two to a group.
    pub groups: Vec<Vec<usize>>,
    pub metric: Metric,
    /// Faces of one group are joined by distances below this.
    pub cut: f32,
}

/// Two faces that might be twins, and their distance by one metric.
struct Link {
    ends: (usize, usize),
    distance: f32,
    /// The distance by the strictest metric that the picture allows.
    whole: f32,
}

/// A step of single-linkage clustering.
struct Merge {
    ends: (usize, usize),
    distance: f32,
    whole: f32,
    sizes: (usize, usize),
    /// That of the weaker face.
    strength: f32,
}

pub fn cluster(grid: &CellGrid, matching: Matching) -> Clustering {
    let faces = &grid.faces;
    let strength = |index: usize| match matching {
        // Its squares may be nothing but a colour.
        Matching::Cross => faces[index].strength().max(2.0 * TELLING),
        Matching::Link if grid.is_open(index) => 0.0,
        Matching::Link => faces[index].strength().max(FAINTEST),
    };
    let strengths: Vec<f32> = (0..faces.len()).map(strength).collect();
    let links = link(faces, &strengths, grid.wallpaper_metric.unwrap_or(Metric::Whole));
    let highest = if grid.wallpaper_metric == Some(Metric::Sprite) { HIGHEST_CUT_FOR_SPRITES } else { f32::MAX };
    let (mut best_score, mut best) = choose_cut(&links, Metric::Whole, highest, &strengths, matching);
    if grid.wallpaper_metric.is_some() || leaves_doubt(&best, &links, &strengths, matching) {
        let handicap = handicap(best_score, matching);
        for (metric, links) in lenient_links(grid, &links) {
            let (score, clustering) = choose_cut(&links, metric, highest, &strengths, matching);
            let score = score - if grid.wallpaper_metric == Some(metric) { 0.0 } else { handicap };
            if score > best_score {
                (best_score, best) = (score, clustering);
            }
        }
    }
    // Where wallpaper shows in the middle of a face, twins differ there too.
    if best.metric != Metric::Translucent {
        best.groups = split_look_alikes(faces, &links, &best);
    }
    best
}

/// The evidence by which a metric that the wallpaper does not call for must beat the `strictest`.
fn handicap(strictest: f32, matching: Matching) -> f32 {
    /// More than one selected tile gives.
    const LEAST: f32 = 3.6;
    /// On a field of Color Tiles, one cell in so many may be no tile and join a colour.
    const STRAYS: f32 = 30.0;
    if matching == Matching::Cross { LEAST.max(strictest / STRAYS) } else { LEAST }
}

/// The `links` measured again, by the metrics that forgive the rim and the wallpaper.
fn lenient_links(grid: &CellGrid, links: &[Link]) -> [(Metric, Vec<Link>); 2] {
    let mut lenient =
        [Metric::Core, grid.wallpaper_metric.unwrap_or(Metric::Translucent)].map(|metric| (metric, Vec::new()));
    for &Link { ends, distance, whole } in links {
        let overlay = (distance >= LOWEST_CUT).then(|| Overlay::new(&grid.faces[ends.0], &grid.faces[ends.1]));
        for (metric, links) in &mut lenient {
            let distance = overlay.as_ref().map_or(distance, |overlay| overlay.distance_on_wallpaper(*metric));
            let whole = if grid.wallpaper_metric == Some(*metric) { distance } else { whole };
            links.push(Link { ends, distance, whole });
        }
    }
    lenient
}

/// Parts groups at the links across which the art differs far more than it does within most groups.
/// Counts alone would join such look-alikes if that paired a few flowers or captions as well.
fn split_look_alikes(faces: &[Face], links: &[Link], clustering: &Clustering) -> Vec<Vec<usize>> {
    /// How many times the usual difference between twins the worst may be.
    const NOISE_MARGIN: f32 = 3.0;

    let mut homes = vec![None; faces.len()];
    for (home, group) in clustering.groups.iter().enumerate() {
        group.iter().for_each(|&cell| homes[cell] = Some(home));
    }
    let inner = links.iter().filter_map(|&Link { ends: (a, b), distance, .. }| {
        let home = homes[a].filter(|&home| homes[b] == Some(home))?;
        // Neighbours and frames change the rim of a twin, but not its middle.
        let in_the_middle = || Overlay::new(&faces[a], &faces[b]).distance(Metric::Core);
        Some((if distance < LOWEST_CUT { distance } else { in_the_middle() }, a, b, home))
    });
    let mut inner: Vec<(f32, usize, usize, usize)> = inner.collect();
    inner.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut tree = Sets::new(faces.len());
    inner.retain(|&(_, a, b, _)| tree.join(a, b));

    let mut longest = vec![0.0; clustering.groups.len()];
    inner.iter().for_each(|&(distance, _, _, home)| longest[home] = distance);

    let has_art = |&(group, _): &(&Vec<usize>, f32)| faces[group[0]].strength() > TELLING;
    let noise: Vec<f32> = clustering.groups.iter().zip(longest).filter(has_art).map(|(_, longest)| longest).collect();
    if noise.len() < SEVERAL_KINDS {
        return clustering.groups.clone();
    }
    let limit = GRAIN + NOISE_MARGIN * median(noise);
    let mut sets = Sets::new(faces.len());
    for &(_, a, b, _) in inner.iter().take_while(|link| link.0 < limit) {
        sets.join(a, b);
    }
    sets.into_groups()
}

/// Whether twins differ widely, or groups are odd, so that another metric might do better.
fn leaves_doubt(clustering: &Clustering, links: &[Link], strengths: &[f32], matching: Matching) -> bool {
    let mut sizes = vec![1; strengths.len()];
    for group in &clustering.groups {
        group.iter().for_each(|&index| sizes[index] = group.len());
    }
    let is_unpaired = |index: usize| {
        strengths[index] > TELLING && if matching == Matching::Link { sizes[index] % 2 == 1 } else { sizes[index] == 1 }
    };
    let could_pair =
        |link: &Link| link.distance >= clustering.cut && is_unpaired(link.ends.0) && is_unpaired(link.ends.1);
    clustering.cut > USUAL_CUT || links.iter().any(could_pair)
}

/// The clustering at the cut that the evidence favours, with its score.
fn choose_cut(
    links: &[Link],
    metric: Metric,
    highest: f32,
    strengths: &[f32],
    matching: Matching,
) -> (f32, Clustering) {
    /// Without other evidence, the cut lies so many grey levels above what this share of the twins differ by.
    const HEADROOM: f32 = 8.5;
    const MOST_TWINS: f32 = 0.7;
    let merges = merge_order(links, strengths);
    let telling = || merges.iter().filter(|merge| merge.strength > TELLING);

    let noise = quantile(
        telling().filter(|merge| merge.sizes.0.min(merge.sizes.1) == 1).map(|merge| merge.distance),
        MOST_TWINS,
    );
    let expected = (HEADROOM + noise).min(USUAL_CUT);
    let cuts = (0..=CUT_STEPS).map(|step| LOWEST_CUT * (HIGHEST_CUT / LOWEST_CUT).powf(step as f32 / CUT_STEPS as f32));
    let score =
        |cut: f32| telling().map(|merge| evidence(merge, cut, matching)).sum::<f32>() - (cut / expected).ln().powi(2);
    let (score, cut) = cuts
        .filter(|&cut| cut <= highest)
        .map(|cut| (score(cut), cut))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or_default();
    log::trace!("{metric:?}: cut {cut:.1} scores {score:.1}");
    let mut sets = Sets::new(strengths.len());
    for merge in merges.iter().take_while(|merge| merge.distance < cut) {
        sets.join(merge.ends.0, merge.ends.1);
    }
    let groups = sets.into_groups();
    (score, Clustering { groups, metric, cut })
}

/// Compares each face in full with those whose thumbnails are nearest.
fn link(faces: &[Face], strengths: &[f32], likeliest: Metric) -> Vec<Link> {
    let shaped: Vec<usize> = (0..faces.len()).filter(|&index| strengths[index] > 0.0).collect();
    let thumbs: Vec<_> = shaped.iter().map(|&index| faces[index].thumb).collect();
    let mut pairs = Vec::new();
    for (first, (&a, thumb)) in shaped.iter().zip(&thumbs).enumerate() {
        for (&b, other) in shaped.iter().zip(&thumbs[..first]) {
            let gap = byte_gap(thumb, other);
            if gap < THUMB_LIMIT.min(strengths[a].min(strengths[b]) as u32) * thumb.len() as u32 {
                pairs.push((gap, a as u16, b as u16));
            }
        }
    }
    pairs.sort_unstable_by_key(|pair| pair.0);

    // Faces that no cut would part are compared as one.
    let mut alike = Sets::new(faces.len());
    let mut compared = HashSet::new();
    let mut spent = vec![0; faces.len()];
    let mut links = Vec::new();
    for (_, a, b) in pairs {
        let (a, b) = (usize::from(a), usize::from(b));
        let (root_a, root_b) = (alike.root(a), alike.root(b));
        let is_due = root_a != root_b && spent[root_a].min(spent[root_b]) < COMPARISONS;
        if !is_due || !compared.insert((root_a.min(root_b), root_a.max(root_b))) {
            continue;
        }
        let overlay = Overlay::new(&faces[a], &faces[b]);
        let distance = overlay.distance(Metric::Whole);
        if distance < LOWEST_CUT {
            alike.join(a, b);
            spent[root_a] = spent[root_a].min(spent[root_b]);
        } else {
            spent[root_a] += 1;
            spent[root_b] += 1;
        }
        if distance < WORST_COPY || overlay.beyond_wallpaper(likeliest) < loosened(WORST_COPY) {
            links.push(Link { ends: (a, b), distance, whole: distance });
        }
    }
    links
}

fn merge_order(links: &[Link], strengths: &[f32]) -> Vec<Merge> {
    let mut order: Vec<&Link> = links.iter().collect();
    order.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    let mut sets = Sets::new(strengths.len());
    let mut sizes = vec![1; strengths.len()];
    let mut merges = Vec::new();
    for &Link { ends: (a, b), distance, whole } in order {
        let (root_a, root_b) = (sets.root(a), sets.root(b));
        let strength = strengths[a].min(strengths[b]);
        if root_a != root_b && distance < strength {
            merges.push(Merge { ends: (a, b), distance, whole, sizes: (sizes[root_a], sizes[root_b]), strength });
            sets.join(a, b);
            sizes[root_a] += sizes[root_b];
        }
    }
    merges
}

/// What one merge says for a cut. A good cut leaves many even groups and few odd ones, and it lies
/// in a gap, where moving it would change nothing.
fn evidence(merge: &Merge, cut: f32, matching: Matching) -> f32 {
    /// The worth of an even group, and the cost of an odd one and of a face alone.
    const PARITY: f32 = 0.8;
    const ALONE: f32 = 1.2;
    /// The cost of a merge right at the cut, and the logarithm of the ratio at which that ends.
    const CROWDING: (f32, f32) = (0.5, 0.4);
    /// Faces that differ by the first share of all that they show make no pair, and by the second a good one.
    const POOR_PAIR: (f32, f32) = (0.9, 0.4);
    /// Grey levels. Faces that differ by less are one kind, whatever the counts say.
    const ONE_KIND: f32 = 7.5;
    let worth = |size: usize| match (size, matching) {
        (1, _) => -ALONE,
        (_, Matching::Cross) => 0.0,
        _ if size.is_multiple_of(2) => PARITY,
        _ => -PARITY,
    };
    let (a, b) = merge.sizes;
    let gain = if merge.distance < cut { worth(a + b) - worth(a) - worth(b) } else { 0.0 };
    let weight = match gain > 0.0 {
        true => ramp(merge.distance / merge.strength, POOR_PAIR.0, POOR_PAIR.1),
        false => ramp(merge.whole, ONE_KIND, USUAL_CUT),
    };
    gain * weight - CROWDING.0 * ramp((merge.distance / cut).ln().abs(), CROWDING.1, 0.0)
}
