//! Sees the kind of a tile through the mark that a game puts on a selected one.

use super::compare::{Metric, Overlay};
use super::face::Face;
use super::numbers::byte_gap;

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
            let mut ranked: Vec<(f32, usize)> = known.iter().map(|other| gap(other)).zip(0..).collect();
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            ranked.into_iter().take(SHORTLIST).map(|(_, index)| index)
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
        let convincing = self.leaders().filter(|&(fit, distance, rival)| {
            distance < (cut + 5.0).min(0.45 * fit.whole).min(0.5 * fit.strength).min(0.5 * rival - 1.0)
        });
        convincing.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(fit, ..)| fit.index)
    }

    /// The faces that come first under some mark, to be believed only with other evidence; best first.
    pub fn likely(&self) -> Vec<usize> {
        let mut leaders: Vec<_> = self.leaders().filter(|(fit, distance, _)| *distance < fit.strength).collect();
        leaders.sort_by(|a, b| a.1.total_cmp(&b.1));
        leaders.into_iter().map(|(fit, ..)| fit.index).collect()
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
        let overlay = Overlay::new(face, known);
        let whole = overlay.distance(Metric::Whole);
        let zooms = if face.shape_gap(known) < 0.6 { &ZOOMS[..] } else { &[] };
        let resized = zooms.iter().map(|&zoom| match zoom > 1.0 {
            true => Overlay::new(face, &known.zoomed(zoom)).distance(Metric::Inner),
            false => Overlay::new(&face.zoomed(1.0 / zoom), known).distance(Metric::Inner),
        });
        let [backed, recoloured, tinted, core] = METRICS.map(|metric| overlay.distance(metric));
        // Without a frame in sight, a face that differs only outside its middle is a look-alike.
        let core = if face.rim_gap(known, 0.5) > 15.0 { core } else { whole };
        let distances = [backed, recoloured, tinted, core, resized.fold(whole, f32::min)];
        Self { index, distances, whole, strength: face.strength().min(known.strength()) }
    }
}
