//! Groups faces that look alike. The picture chooses both the lens and the cut.

use crate::game::Matching;
use crate::vision::compare::{Lens, Overlay};
use crate::vision::face::Face;
use crate::vision::numbers::{Sets, byte_gap, quantile};

/// Each lens, and the evidence by which it must beat the strictest to be chosen.
const LENSES: [(Lens, f32); 3] = [(Lens::Whole, 0.0), (Lens::Core, 3.5), (Lens::SeeThrough, 4.0)];
/// The range of cuts, in grey levels.
const LOWEST_CUT: f32 = 3.0;
const HIGHEST_CUT: f32 = 36.0;
const CUT_STEPS: i32 = 28;
/// Full comparisons that one face may ask for, which keeps the work linear in the cells.
const COMPARISONS: usize = 10;
/// Thumbnails further apart than this, in grey levels a byte, are never twins.
const THUMB_LIMIT: u32 = 24;

pub struct Grouping {
    /// Indices of faces; at least two to a group.
    pub groups: Vec<Vec<usize>>,
    pub lens: Lens,
    /// Faces of one group are joined by distances below this.
    pub cut: f32,
}

/// Two faces and their distance through each lens.
struct Link {
    ends: (usize, usize),
    distances: [f32; LENSES.len()],
}

/// A step of single-linkage clustering.
struct Merge {
    ends: (usize, usize),
    distance: f32,
    sizes: (usize, usize),
    /// Whether these are clear enough for their numbers to count as evidence.
    telling: bool,
}

pub fn group(faces: &[Face], matching: Matching) -> Grouping {
    let strengths: Vec<f32> = faces.iter().map(Face::strength).collect();
    let links = link(faces, &strengths);
    let choices = LENSES.iter().enumerate().map(|(index, &(lens, handicap))| {
        let merges = merge_order(&links, index, faces, &strengths);
        let cuts =
            (0..=CUT_STEPS).map(|step| LOWEST_CUT * (HIGHEST_CUT / LOWEST_CUT).powf(step as f32 / CUT_STEPS as f32));
        let scored = cuts.map(|cut| (evidence(&merges, cut, matching) - handicap, cut));
        let (score, cut) = scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        log::trace!("{lens:?}: cut {cut:.1} scores {score:.1}");
        (score, lens, cut, merges)
    });
    let (_, lens, cut, merges) = choices.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are lenses");
    let mut sets = Sets::new(faces.len());
    for merge in merges.iter().take_while(|merge| merge.distance < cut) {
        sets.join(merge.ends.0, merge.ends.1);
    }
    let groups = sets.into_groups().into_iter().filter(|group| group.len() > 1).collect();
    Grouping { groups, lens, cut }
}

/// Compares each face in full with those whose thumbnails are nearest.
fn link(faces: &[Face], strengths: &[f32]) -> Vec<Link> {
    let shaped: Vec<usize> = (0..faces.len()).filter(|&index| !faces[index].is_open()).collect();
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

    // Faces that no cut would part share one allowance of comparisons.
    let mut alike = Sets::new(faces.len());
    let mut spent = vec![0; faces.len()];
    let mut links = Vec::new();
    for (_, a, b) in pairs {
        let (a, b) = (usize::from(a), usize::from(b));
        let (root_a, root_b) = (alike.root(a), alike.root(b));
        if root_a == root_b || spent[root_a].min(spent[root_b]) >= COMPARISONS {
            continue;
        }
        let overlay = Overlay::new(&faces[a], &faces[b]);
        let distances = LENSES.map(|(lens, _)| overlay.distance(lens));
        if distances[0] < LOWEST_CUT {
            alike.join(a, b);
            spent[root_a] = spent[root_a].min(spent[root_b]);
        } else {
            spent[root_a] += 1;
            spent[root_b] += 1;
        }
        links.push(Link { ends: (a, b), distances });
    }
    links
}

fn merge_order(links: &[Link], lens: usize, faces: &[Face], strengths: &[f32]) -> Vec<Merge> {
    let mut order: Vec<&Link> = links.iter().collect();
    order.sort_by(|a, b| a.distances[lens].total_cmp(&b.distances[lens]));
    let mut sets = Sets::new(faces.len());
    let mut sizes = vec![1; faces.len()];
    let mut merges = Vec::new();
    for &Link { ends: (a, b), distances } in order {
        let (root_a, root_b) = (sets.root(a), sets.root(b));
        let strength = strengths[a].min(strengths[b]);
        if root_a != root_b && distances[lens] < strength {
            let telling = strength > 15.0;
            merges.push(Merge {
                ends: (a, b),
                distance: distances[lens],
                sizes: (sizes[root_a], sizes[root_b]),
                telling,
            });
            sets.join(a, b);
            sizes[root_a] += sizes[root_b];
        }
    }
    merges
}

/// How well a cut explains the faces as pairs: it leaves many even groups and few odd ones, and it
/// lies in a gap, where moving it would change nothing.
fn evidence(merges: &[Merge], cut: f32, matching: Matching) -> f32 {
    let worth = |size: usize| match (size, matching) {
        (1, _) => -1.5,
        (_, Matching::Cross) => 0.0,
        _ if size % 2 == 0 => 0.6,
        _ => -1.0,
    };
    let of_merge = |merge: &Merge| {
        let (a, b) = merge.sizes;
        let gain = if merge.distance < cut { worth(a + b) - worth(a) - worth(b) } else { 0.0 };
        let nearness = (1.0 - (merge.distance / cut).ln().abs() / 0.4).max(0.0);
        gain - 0.5 * nearness
    };
    // Without other evidence, the cut lies a little above what most twins differ by.
    let noise = quantile(
        merges
            .iter()
            .filter(|merge| merge.telling && merge.sizes.0.min(merge.sizes.1) == 1)
            .map(|merge| merge.distance),
        0.7,
    );
    let surprise = (cut / (4.0 + 1.5 * noise).min(14.0)).ln().powi(2);
    merges.iter().filter(|merge| merge.telling).map(of_merge).sum::<f32>() - surprise
}
