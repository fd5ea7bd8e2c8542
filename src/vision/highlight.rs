//! Sees the kind of a tile through the mark that a game puts on a selected one.

use super::compare::{Metric, Overlay};
use super::contrast::TINT;
use super::face::Face;
use super::numbers::{byte_gap, highest_first};

/// The metrics that forgive a mark: a coloured ground, a wash, a thick frame.
const METRICS: [Metric; 4] = [Metric::OtherGround, Metric::OtherInnerGround, Metric::Tinted, Metric::Core];
/// Other games draw the selected tile larger or smaller.
const ZOOMS: [f32; 5] = [0.83, 0.91, 1.07, 1.14, 1.22];
const MARKS: usize = METRICS.len() + 1;
/// Known faces examined for their shape, and again for their colours.
const SHORTLIST: usize = 4;

/// The known faces that a face might be under a mark.
pub struct HighlightFits(Vec<Fit>);

struct Fit {
    index: usize,
    /// The distance once each mark is allowed for.
    distances: [f32; MARKS],
    /// The distance as the faces stand.
    whole: f32,
    strength: f32,
}

impl HighlightFits {
    pub fn new(face: &Face, known: &[&Face]) -> Self {
        let nearest = |gap: &dyn Fn(&Face) -> f32| {
            highest_first(0..known.len(), |&index| -gap(known[index])).into_iter().take(SHORTLIST)
        };
        let by_colour = nearest(&|other| byte_gap(&face.thumb, &other.thumb) as f32);
        let mut shortlist: Vec<usize> = nearest(&|other| face.shape_gap(other)).chain(by_colour).collect();
        shortlist.sort_unstable();
        shortlist.dedup();
        Self(shortlist.into_iter().map(|index| Fit::new(index, face, known[index])).collect())
    }

    /// The one face that a mark would explain. The mark must account for most of the difference,
    /// or a look-alike would do as well, and no other face may come close.
    pub fn proven(&self, cut: f32) -> Option<usize> {
        /// Grey levels above the cut: no mark is taken out exactly.
        const RESIDUE: f32 = 5.0;
        /// The share of the whole difference that may be left.
        const UNEXPLAINED: f32 = 0.45;
        let convincing = self.leaders().filter(|&(fit, distance, rival)| {
            distance < (cut + RESIDUE).min(UNEXPLAINED * fit.whole).min(fit.strength / 2.0).min(rival / 2.0 - 1.0)
        });
        convincing.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(fit, ..)| fit.index)
    }

    /// For each mark, the nearest face, its distance and that of the runner-up.
    fn leaders(&self) -> impl Iterator<Item = (&Fit, f32, f32)> {
        (0..MARKS).filter_map(|mark| {
            let best = self.0.iter().min_by(|a, b| a.distances[mark].total_cmp(&b.distances[mark]))?;
            let rivals = self.0.iter().filter(|rival| rival.index != best.index);
            Some((best, best.distances[mark], rivals.map(|rival| rival.distances[mark]).fold(f32::MAX, f32::min)))
        })
    }
}

impl Fit {
    fn new(index: usize, face: &Face, known: &Face) -> Self {
        /// The [`Face::shape_gap`] that no zoom closes.
        const OTHER_SHAPE: f32 = 0.6;
        /// A frame changes at least half of the way round.
        const HALF: f32 = 0.5;
        let overlay = Overlay::new(face, known);
        let whole = overlay.distance(Metric::Whole);
        let zooms = if face.shape_gap(known) < OTHER_SHAPE { &ZOOMS[..] } else { &[] };
        let resized = zooms.iter().map(|&zoom| match zoom > 1.0 {
            true => Overlay::new(face, &known.zoomed(zoom)).distance(Metric::Inner),
            false => Overlay::new(&face.zoomed(1.0 / zoom), known).distance(Metric::Inner),
        });
        let [backed, recoloured, tinted, core] = METRICS.map(|metric| overlay.distance(metric));
        // Without a frame in sight, a face that differs only outside its middle is a look-alike.
        let core = if face.rim_gap(known, HALF) > TINT { core } else { whole };
        let distances = [backed, recoloured, tinted, core, resized.fold(whole, f32::min)];
        Self { index, distances, whole, strength: face.strength().min(known.strength()) }
    }
}
