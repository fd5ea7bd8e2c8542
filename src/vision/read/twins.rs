//! Whether two faces are one kind, to judge by their looks in this picture.

use std::array::from_fn;

use super::glance::{Survey, Usual};
use crate::game::Matching;
use crate::vision::compare::{Metric, Overlay};
use crate::vision::face::{COARSE, Coarse, FINE, Face, Fine, corners, halve, slopes, window};
use crate::vision::numbers::{Colour, ascending, byte_gap, colour_gap, median, quantile, ramp, share, sum, tabulate};
use crate::vision::orientations::{Orientations, shared_colours};
use crate::vision::score::{Decisions, Score, Signs, fitted, log_odds};

/// Two kinds, or one.
pub static TWINS: Score<2> = fitted!("twins");

const SAMPLES: usize = COARSE * COARSE;
/// Neighbours bleed into the outermost samples.
const INSIDE: Coarse = window(&[0.0, 0.4, 1.0]);
const MIDDLE: Coarse = window(&[0.0, 0.0, 0.0, 1.0]);
const RIM: Coarse = window(&[1.0, 1.0, 0.0]);

/// The quick measures by which faces are shortlisted: a cover spoils the first least, and a tint the second.
pub const MEASURES: usize = 2;
type Gaps = [u16; MEASURES];

/// One face for each set of copies that may be tiles, ready to be compared.
pub struct Lineup<'a> {
    survey: &'a Survey,
    pub members: Vec<Member<'a>>,
    /// The quick measures between each two members, row after row.
    gaps: Vec<Gaps>,
    /// For each member, its least and its median gaps to the others.
    usual_gaps: Vec<[[f32; 2]; MEASURES]>,
    /// Grey levels by which most twins of this picture differ.
    noise: f32,
    steady_rim: Coarse,
    picture_signs: Signs,
}

pub struct Member<'a> {
    pub cells: Vec<usize>,
    face: &'a Face,
    strokes: Orientations,
    /// The fine slopes of the middle, across and down, scaled to a length of 1.
    slopes: [Fine; 2],
    /// From 0 to 1 where the face has edges.
    art: Coarse,
    rim: f32,
    border: f32,
}

/// Two members that were compared in full.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub ends: [usize; 2],
    pub log_odds: f32,
    pub whole: f32,
    pub core: f32,
}

impl<'a> Lineup<'a> {
    pub fn new(survey: &'a Survey, usual: &Usual) -> Self {
        /// A cell that is less likely occupied is not worth the work.
        const WORTH_COMPARING: f32 = 0.02;
        let may_be_tiles = |set: &Vec<usize>| {
            let cells: Vec<usize> =
                set.iter().copied().filter(|&cell| survey.occupied[cell] > WORTH_COMPARING).collect();
            Some(Member::new(&survey.grid.faces[*cells.first()?], cells, usual))
        };
        let members: Vec<Member> = survey.copies.sets.iter().filter_map(may_be_tiles).collect();
        let gaps = quick_gaps(&members);
        let usual_gaps = gaps.chunks(members.len().max(1)).enumerate().map(|(own, row)| {
            from_fn(|measure| {
                let others = row.iter().enumerate().filter(|&(other, _)| other != own);
                let others = others.map(|(_, gaps)| f32::from(gaps[measure]));
                [others.clone().fold(f32::MAX, f32::min), median(others)]
            })
        });

        let tiles = survey.likely_tiles();
        let nearest = || tiles.iter().map(|&cell| survey.copies.nearest[cell]);
        let noise = [0.25, 0.5, 0.85].map(|share| quantile(nearest().map(|nearest| nearest.core), share));
        let mut signs = Signs::default();
        signs.amounts("noise in the middle", noise);
        signs.amounts("noise", [0.5, 0.85].map(|share| quantile(nearest().map(|nearest| nearest.whole), share)));
        signs.add(
            "tiles with a copy",
            share(tiles.iter().filter(|&&cell| survey.copies.of(cell).len() > 1).count(), tiles.len()),
        );
        signs.amount("pixels", survey.grid.cell_pixels());
        signs.flag("color tiles", survey.matching == Matching::Cross);
        signs.flag("wallpaper shows", survey.grid.wallpaper_metric.is_some());
        usual.describe(&mut signs);
        let usual_gaps = usual_gaps.collect();
        Self {
            survey,
            members,
            gaps,
            usual_gaps,
            noise: noise[1],
            steady_rim: usual.frame.steady,
            picture_signs: signs,
        }
    }

    pub fn gaps_from(&self, member: usize) -> &[Gaps] {
        &self.gaps[member * self.members.len()..][..self.members.len()]
    }

    pub fn compare(&self, ends: [usize; 2], decisions: &mut Decisions) -> Link {
        let [a, b] = ends.map(|end| &self.members[end]);
        let overlay = Overlay::robust(a.face, b.face);
        let [whole, core] = [Metric::Whole, Metric::Core].map(|metric| overlay.distance(metric));
        let mut signs = self.picture_signs.clone();
        signs.amounts("distance", [whole, core]);
        add_likeness(&overlay, a, b, &mut signs);
        self.add_where_they_differ(&overlay, a, b, &mut signs);
        self.add_standing(ends, &mut signs);
        let [_, chance] = decisions.weigh(&TWINS, &[a.cells[0], b.cells[0]], signs);
        Link { ends, log_odds: log_odds(chance), whole, core }
    }

    /// A badge or a pointer changes one patch, which reaches the rim; another drawing changes the art.
    fn add_where_they_differ(&self, overlay: &Overlay, a: &Member, b: &Member, signs: &mut Signs) {
        /// Grey levels that single samples stray even in a clean picture.
        const SLACK: f32 = 6.0;
        let differs = overlay.mismatch(2.0 * self.noise + SLACK);
        let share_of = |weights: &Coarse| {
            sum::<SAMPLES>(|at| weights[at] * differs[at]) / (sum::<SAMPLES>(|at| weights[at]) + 1.0)
        };
        signs.amounts("differing", [&INSIDE, &MIDDLE, &RIM, &self.steady_rim].map(|part| 100.0 * share_of(part)));
        signs.series("differing art", ascending([a, b].map(|own| share_of(&tabulate(|at| INSIDE[at] * own.art[at])))));
        let shared_art: Coarse = tabulate(|at| INSIDE[at] * a.art[at].min(b.art[at]));
        signs.amount("art in common", sum::<SAMPLES>(|at| shared_art[at] * (1.0 - differs[at])));

        const ROW: Coarse = places(COARSE);
        const COL: Coarse = places(1);
        let mass = sum::<SAMPLES>(|at| INSIDE[at] * differs[at]) + f32::EPSILON;
        let mean = |term: &Coarse| sum::<SAMPLES>(|at| INSIDE[at] * differs[at] * term[at]) / mass;
        let [down, right] = [mean(&ROW), mean(&COL)];
        signs.series("difference off centre", ascending([down.abs(), right.abs()]));
        let scatter =
            [(&ROW, down), (&COL, right)].map(|(axis, middle)| mean(&tabulate(|at| (axis[at] - middle).powi(2))));
        signs.amounts("difference scattered", ascending(scatter));
        let patches = [a, b].map(|own| own.face.planes.each_ref().map(mean));
        signs.amount("gap where they differ", colour_gap(patches[0], patches[1]));
        let novelty = |(patch, other): (Colour, &Member)| {
            let gaps: Coarse =
                tabulate(|at| (0..3).map(|channel| (other.face.planes[channel][at] - patch[channel]).powi(2)).sum());
            gaps.into_iter().fold(f32::MAX, f32::min).sqrt() * mass.min(1.0)
        };
        signs.amounts("colour that the other lacks", ascending([(patches[0], b), (patches[1], a)].map(novelty)));
        signs.amounts("distance by ninths", overlay.distance_by_ninths());
    }

    /// What the two are by themselves, and how near they come to other faces.
    fn add_standing(&self, ends: [usize; 2], signs: &mut Signs) {
        let Survey { copies, occupied, grid, .. } = self.survey;
        let members = ends.map(|end| &self.members[end]);
        let cells = members.map(|member| member.cells[0]);
        signs.amounts("detail", ascending(members.map(|member| member.face.detail)));
        signs.amounts("outline", ascending(members.map(|member| member.face.outline[0])));
        signs.series("has the rim", ascending(members.map(|member| member.rim)));
        signs.series("has the border", ascending(members.map(|member| member.border)));
        signs.amounts("copies", ascending(members.map(|member| member.cells.len() as f32)));
        signs.amounts("nearest face", ascending(cells.map(|cell| copies.nearest[cell].core)));
        signs.series("occupied", ascending(cells.map(|cell| log_odds(occupied[cell]))));
        signs.flag("neighbours", grid.are_neighbours(cells[0], cells[1]));
        for (measure, &gap) in self.gaps_from(ends[0])[ends[1]].iter().enumerate() {
            let gap = f32::from(gap) + 1.0;
            signs.amount("quick gap", gap);
            for rank in 0..2 {
                let ratios = ends.map(|end| (gap / (self.usual_gaps[end][measure][rank] + 1.0)).ln());
                signs.series("quick gap beside the others", ascending(ratios));
            }
        }
    }
}

/// How alike two faces are once a tint, another ground or wallpaper is forgiven.
fn add_likeness(overlay: &Overlay, a: &Member, b: &Member, signs: &mut Signs) {
    let forgiving = [Metric::Inner, Metric::OtherInnerGround, Metric::Translucent, Metric::Tinted, Metric::Trimmed];
    signs.amounts("forgiving distance", forgiving.map(|metric| overlay.distance(metric)));
    let slopes = sum::<{ FINE * FINE }>(|at| a.slopes[0][at] * b.slopes[0][at] + a.slopes[1][at] * b.slopes[1][at]);
    let gaps = [a.face.shape_gap(b.face), 1.0 - a.strokes.likeness(&b.strokes), 1.0 - slopes];
    signs.amounts("gap in shape", gaps.map(|gap| 100.0 * gap));
    signs.add("shared colours", shared_colours(a.face, b.face));
    let (a, b) = (a.face, b.face);
    let shift = |channel: usize| {
        let (ours, theirs) = (&a.planes[channel], &b.planes[channel]);
        sum::<SAMPLES>(|at| MIDDLE[at] * (ours[at] - theirs[at])) / sum::<SAMPLES>(|at| MIDDLE[at])
    };
    signs.amounts("gap in colour", [shift(0).abs(), shift(1).hypot(shift(2)), colour_gap(a.centre, b.centre)]);
    signs.amount("gap in ground", colour_gap(a.ground, b.ground));
    for depth in 1..=2 {
        signs.amounts("gap in the corners", ascending(corners(depth).map(|at| colour_gap(a.colour(at), b.colour(at)))));
    }
}

impl<'a> Member<'a> {
    fn new(face: &'a Face, cells: Vec<usize>, usual: &Usual) -> Self {
        /// Grey levels a fine sample: slopes from which a sample begins to count as art, and counts in full.
        const ART_SLOPES: (f32, f32) = (2.0, 8.0);
        /// Keeps a face with hardly any edges from being like anything.
        const GRAIN_ENERGY: f32 = 200.0;
        const FINE_MIDDLE: Fine = window(&[0.0, 0.0, 0.0, 0.3, 0.7, 1.0]);
        let (across, down) = slopes(&face.luma);
        let art = halve(&tabulate(|at| across[at].abs() + down[at].abs()));
        let energy = sum::<{ FINE * FINE }>(|at| FINE_MIDDLE[at].powi(2) * (across[at].powi(2) + down[at].powi(2)));
        let scale = (energy + GRAIN_ENERGY).sqrt().recip();
        Self {
            cells,
            face,
            strokes: Orientations::of(face),
            slopes: [&across, &down].map(|part| tabulate(|at| scale * FINE_MIDDLE[at] * part[at])),
            art: art.map(|slope| ramp(slope, ART_SLOPES.0, ART_SLOPES.1)),
            rim: usual.frame.agreement(face),
            border: usual.frame.border(face),
        }
    }
}

fn quick_gaps(members: &[Member]) -> Vec<Gaps> {
    /// Grey levels. No byte counts for more, so that a bold cover does not outweigh what it leaves.
    const MOST: u8 = 24;
    let prints: Vec<_> = members.iter().map(|member| (member.face.thumb, member.strokes.bytes())).collect();
    let mut gaps = vec![[0; MEASURES]; members.len().pow(2)];
    for (a, (thumb, strokes)) in prints.iter().enumerate() {
        for (b, other) in prints[..a].iter().enumerate() {
            let mut capped = *thumb;
            capped.iter_mut().zip(&other.0).for_each(|(ours, &theirs)| *ours = ours.abs_diff(theirs).min(MOST));
            let both = [byte_gap(&capped, &[0; _]), byte_gap(strokes, &other.1)].map(|gap| gap as u16);
            (gaps[a * members.len() + b], gaps[b * members.len() + a]) = (both, both);
        }
    }
    gaps
}

/// For each coarse sample, how far it lies from the middle along the axis that has this `stride`.
const fn places(stride: usize) -> Coarse {
    let mut places = [0.0; SAMPLES];
    let mut at = 0;
    while at < SAMPLES {
        places[at] = (at / stride % COARSE) as f32 - (COARSE - 1) as f32 / 2.0;
        at += 1;
    }
    places
}
