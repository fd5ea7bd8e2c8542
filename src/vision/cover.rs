//! Compares a tile that something partly covers (a pointer, a badge, a link line) with whole ones.

use super::compare::Overlay;
use super::face::{COARSE, Coarse, Face, halve, slopes, window};
use super::frame::Frame;
use super::numbers::{ramp, sum, tabulate};

const SAMPLES: usize = COARSE * COARSE;
/// Neighbours bleed into the outermost samples.
const INSIDE: Coarse = window(&[0.0, 0.5, 1.0]);
const RIM: Coarse = window(&[1.0, 1.0, 0.0]);
/// Grey levels a fine sample: slopes from which a sample begins to count as art, and counts in full.
const ART_SLOPES: (f32, f32) = (2.0, 8.0);
/// Coarse samples that a mouse pointer covers, and those that one stroke of the art may take up.
const POINTER: f32 = 12.0;
const SMALLEST_COVER: f32 = 4.0;
/// Coarse samples of the rim that a cover changes, and art does not.
const LEAST_INTRUSION: f32 = 1.5;

/// How well one known face accounts for a covered one.
#[derive(Clone, Copy, Debug)]
pub struct PartialMatch {
    /// The position of the known face.
    pub index: usize,
    /// The coarse samples that differ. A cover costs every known face the same, so the least is the likeliest.
    differing: f32,
    /// How many more they are than for the likeliest face.
    lag: f32,
    /// The share of the known face's own art, that which others lack, that is to be seen.
    pub art_seen: f32,
    /// The samples that differ in the rim, where all tiles are alike: other art leaves them alone, a cover does not.
    intrusion: f32,
}

impl PartialMatch {
    /// A cover may happen to look like the art of a wrong kind, so the likeliest is not the only one in question.
    pub fn is_plausible(&self) -> bool {
        /// What a ball over half the tile leaves of the art, at the least.
        const LEAST_SEEN: f32 = 0.2;
        self.art_seen > LEAST_SEEN && self.lag < POINTER
    }

    /// The share of the art that is seen, less a little for each sample that another face explains better.
    pub fn score(&self) -> f32 {
        /// Samples that a face's art takes up.
        const ART: f32 = 36.0;
        self.art_seen - self.lag / ART
    }

    /// Whether the difference is one that another drawing would not make: in the rim, or large while most art is in place.
    pub fn looks_covered(&self) -> bool {
        /// Look-alike kinds share less of their art, and reach less far into the rim.
        const MOST_ART: f32 = 0.7;
        const TRACE: f32 = 0.5;
        self.intrusion > TRACE || (self.differing > POINTER && self.art_seen > MOST_ART)
    }
}

/// The likeliest of `matches`, if enough of it is seen and no other comes close. Among kinds that
/// `have_art`, something must reach in over the rim, or the face may be a look-alike.
pub fn proven(matches: &[PartialMatch], have_art: bool) -> Option<&PartialMatch> {
    /// More than unrelated drawings share.
    const LEAST_SEEN: f32 = 0.35;
    let is_unrivalled = matches.get(1).is_none_or(|second| second.lag > SMALLEST_COVER);
    matches
        .first()
        .filter(|best| is_unrivalled && best.art_seen > LEAST_SEEN && (best.intrusion > LEAST_INTRUSION || !have_art))
}

/// One match for each of `known`, likeliest first. Twins differ by up to `noise` grey levels.
pub fn partial_matches(face: &Face, known: &[&Face], frame: &Frame, noise: f32) -> Vec<PartialMatch> {
    let masks: Vec<Coarse> = known.iter().map(|known| Overlay::robust(face, known).mismatch(noise)).collect();
    let telling: Coarse = tabulate(|at| INSIDE[at] * masks.iter().map(|mask| mask[at]).sum::<f32>());
    let measure = |(index, (known, mask)): (usize, (&&Face, &Coarse))| {
        let art = art_mask(known);
        PartialMatch {
            index,
            differing: sum::<SAMPLES>(|at| INSIDE[at] * mask[at]),
            lag: 0.0,
            art_seen: sum::<SAMPLES>(|at| art[at] * telling[at] * (1.0 - mask[at]))
                / sum::<SAMPLES>(|at| art[at] * telling[at]).max(f32::EPSILON),
            intrusion: sum::<SAMPLES>(|at| RIM[at] * frame.steady[at] * mask[at]),
        }
    };
    let mut matches: Vec<PartialMatch> = known.iter().zip(&masks).enumerate().map(measure).collect();
    matches.sort_by(|a, b| a.differing.total_cmp(&b.differing));
    let least = matches.first().map_or(0.0, |best| best.differing);
    matches.iter_mut().for_each(|part| part.lag = part.differing - least);
    matches
}

/// Where a face has edges; all over, if it is nothing but a colour.
fn art_mask(face: &Face) -> Coarse {
    if face.is_plain() {
        return [1.0; SAMPLES];
    }
    let (across, down) = slopes(&face.luma);
    halve(&tabulate(|at| across[at].abs() + down[at].abs())).map(|slope| ramp(slope, ART_SLOPES.0, ART_SLOPES.1))
}

/// Whether `face` shows most of what lies over `covered`, whose twin is `plain`.
pub fn shares_cover(face: &Face, covered: &Face, plain: &Face, noise: f32) -> bool {
    /// The edges of a badge blend with what lies under it.
    const LEAST_SHARE: f32 = 0.4;
    let [cover, unlike] = [plain, face].map(|other| Overlay::robust(covered, other).mismatch(noise));
    let shared = sum::<SAMPLES>(|at| INSIDE[at] * cover[at] * (1.0 - unlike[at]));
    shared > SMALLEST_COVER.max(LEAST_SHARE * sum::<SAMPLES>(|at| INSIDE[at] * cover[at]))
}
