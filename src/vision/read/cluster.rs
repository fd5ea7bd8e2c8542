//! Groups faces that look alike. The picture chooses both the metric and the cut.

use std::collections::HashSet;

use super::grid::CellGrid;
use crate::game::Matching;
use crate::vision::compare::{Metric, Overlay};
use crate::vision::face::Face;
use crate::vision::numbers::{Sets, byte_gap, quantile, ramp};

/// Metrics for when the strictest leaves tiles without twins, as it does if wallpaper shows through.
const LENIENT: [Metric; 3] = [Metric::Inner, Metric::OtherGround, Metric::Core];
/// The evidence by which one of them must beat the strictest: more than one selected tile gives.
const HANDICAP: f32 = 3.6;
/// The range of cuts, in grey levels.
const LOWEST_CUT: f32 = 3.0;
const HIGHEST_CUT: f32 = 22.0;
/// A cut high enough for every sprite on wallpaper would join look-alikes; the strays are gathered later.
const HIGHEST_CUT_FOR_SPRITES: f32 = 10.0;
/// Scaling and compression alone part twins by less than this; level numbers differ by more.
pub const WORST_COPY: f32 = 13.0;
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
        // On a field of Color Tiles, a few cells that are no tiles can outweigh a fixed handicap.
        let handicap = if matching == Matching::Cross { HANDICAP.max(best_score / 30.0) } else { HANDICAP };
        let is_expected = |metric: Metric| grid.wallpaper_metric == Some(metric);
        let metrics = LENIENT.into_iter().chain([grid.wallpaper_metric.unwrap_or(Metric::Translucent)]);
        let mut lenient: Vec<_> = metrics.map(|metric| (metric, Vec::new())).collect();
        for &Link { ends, distance, whole } in &links {
            let overlay = (distance >= LOWEST_CUT).then(|| Overlay::new(&faces[ends.0], &faces[ends.1]));
            for (metric, links) in &mut lenient {
                let distance = overlay.as_ref().map_or(distance, |overlay| overlay.distance_on_wallpaper(*metric));
                links.push(Link { ends, distance, whole: if is_expected(*metric) { distance } else { whole } });
            }
        }
        for (metric, links) in lenient {
            let (score, clustering) = choose_cut(&links, metric, highest, &strengths, matching);
            let score = score - if is_expected(metric) { 0.0 } else { handicap };
            if score > best_score {
                (best_score, best) = (score, clustering);
            }
        }
    }
    // Other metrics forgive wallpaper in the middle of a face.
    if !matches!(best.metric, Metric::OtherGround | Metric::Translucent) {
        best.groups = split_look_alikes(faces, &links, &best);
    }
    best
}

/// Parts groups at the links across which the art differs far more than it does within most groups.
/// Counts alone would join such look-alikes if that paired a few flowers or captions as well.
fn split_look_alikes(faces: &[Face], links: &[Link], clustering: &Clustering) -> Vec<Vec<usize>> {
    /// Grey levels. Twins that fall differently between pixels differ by up to this.
    const LEAST_STROKE: f32 = 4.0;
    /// How many times the usual difference between twins the worst may be.
    const NOISE_MARGIN: f32 = 3.0;
    /// Fewer groups do not tell what is usual.
    const LEAST_GROUPS: usize = 4;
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
    if noise.len() < LEAST_GROUPS {
        return clustering.groups.clone();
    }
    // The first holds while most groups are one kind, the second while most links join twins.
    let by_groups = LEAST_STROKE + NOISE_MARGIN * quantile(noise, 0.6);
    let by_links = 2.0 * LEAST_STROKE + NOISE_MARGIN * quantile(inner.iter().map(|link| link.0), 0.8);
    let limit = by_groups.min(by_links);

    let mut sets = Sets::new(faces.len());
    for &(_, a, b, _) in inner.iter().take_while(|link| link.0 < limit) {
        sets.join(a, b);
    }
    sets.into_groups().into_iter().filter(|group| group.len() > 1).collect()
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
        |link: &&Link| link.distance >= clustering.cut && is_unpaired(link.ends.0) && is_unpaired(link.ends.1);
    clustering.cut > 12.0 || links.iter().filter(could_pair).count() > 0
}

fn choose_cut(
    links: &[Link],
    metric: Metric,
    highest: f32,
    strengths: &[f32],
    matching: Matching,
) -> (f32, Clustering) {
    let merges = merge_order(links, strengths);
    let telling = || merges.iter().filter(|merge| merge.strength > TELLING);
    // Without other evidence, the cut lies a little above what most twins differ by.
    let noise =
        quantile(telling().filter(|merge| merge.sizes.0.min(merge.sizes.1) == 1).map(|merge| merge.distance), 0.7);
    let expected = (8.5 + noise).min(12.0);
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
    let groups = sets.into_groups().into_iter().filter(|group| group.len() > 1).collect();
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
        if distance < WORST_COPY || overlay.beyond_wallpaper(likeliest) < WORST_COPY + 3.0 {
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
    let worth = |size: usize| match (size, matching) {
        (1, _) => -1.2,
        (_, Matching::Cross) => 0.0,
        _ if size.is_multiple_of(2) => 0.8,
        _ => -0.8,
    };
    let (a, b) = merge.sizes;
    let gain = if merge.distance < cut { worth(a + b) - worth(a) - worth(b) } else { 0.0 };
    let nearness = (1.0 - (merge.distance / cut).ln().abs() / 0.4).max(0.0);
    // Faces that differ by nearly all that they show make a poor pair, and faces that hardly differ poor kinds.
    let weight =
        if gain > 0.0 { ramp(merge.distance / merge.strength, 0.9, 0.4) } else { ramp(merge.whole, 7.5, 12.0) };
    gain * weight - 0.5 * nearness
}
