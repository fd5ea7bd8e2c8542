//! Knows the kinds of a reading again in later frames.

use image::RgbImage;

use super::Lattice;
use super::compare::{Lens, Overlay};
use super::face::Face;
use super::frame::Frame;
use super::numbers::{byte_gap, colour_gap};
use crate::game::Cell;

/// Kinds compared in full with a face before it is suspected of wearing a mark.
const SHORTLIST: usize = 3;

/// What each kind of a [`super::Reading`] looks like, to know it again in later frames.
#[derive(Clone, Debug)]
pub struct Kinds {
    /// Kind 1 comes first.
    pub(super) kinds: Vec<Kind>,
    pub(super) frame: Box<Frame>,
    pub(super) lens: Lens,
    pub(super) cut: f32,
    /// The detail below which a face is plain.
    pub(super) least_art: f32,
    /// The correction that reading made to the pitch, across and down.
    pub(super) stretch: (f64, f64),
}

#[derive(Clone, Debug)]
pub(super) struct Kind {
    /// A few unmarked tiles; never none.
    pub faces: Vec<Face>,
    /// The distance to the most similar other kind.
    pub clearance: f32,
}

/// What one cell of a later frame shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sighting {
    /// `marked`: the kind is plain to see, but under a tint or a frame, as a selected tile is.
    Tile { kind: i32, marked: bool },
    /// No tile of this game: bare background, as far as one picture can tell.
    Bare,
    /// Something tile-like that is no known kind, or a covered tile.
    Unknown,
}

impl Kinds {
    pub fn count(&self) -> usize {
        self.kinds.len()
    }

    /// Whether colour tells the kinds apart, with no art or only a small symbol on it.
    pub(super) fn are_colours(&self) -> bool {
        let faces = || self.kinds.iter().map(|kind| &kind.faces[0]);
        let plain = faces().filter(|face| face.detail < 6.0).count();
        let own_colour =
            |face: &&Face| faces().filter(|other| colour_gap(other.ground, face.ground) < 15.0).count() == 1;
        4 * plain.max(faces().filter(own_colour).count()) >= 3 * self.count()
    }

    pub fn recognise(&self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> Sighting {
        if picture.is_empty() {
            return Sighting::Unknown;
        }
        let lattice = lattice.stretched(self.stretch.0, self.stretch.1);
        let face = Face::sample(picture, lattice.centre(cell), lattice.pitch());
        let tile = |index: usize, marked| Sighting::Tile { kind: index as i32 + 1, marked };
        if let Some((index, twin)) = self.twin_of(&face) {
            return tile(index, self.is_framed_anew(&face, twin));
        }
        let has_border = self.frame.surrounds(&face);
        if face.is_open() && !has_border {
            return Sighting::Bare;
        }
        let suspects = self.suspects(&face);
        let likenesses: Vec<_> = suspects.iter().map(|&(_, known)| Likeness::new(&face, known)).collect();
        // Through a tint, any bare patch would pass for a plain tile.
        let believable = |&found: &usize| suspects[found].1.detail >= self.least_art || has_border;
        if let Some(found) = unveil(&likenesses, self.cut).filter(believable) {
            return tile(suspects[found].0, true);
        }
        let shows_part = |&(_, known): &(usize, &Face)| {
            known.detail >= self.least_art && Overlay::new(&face, known).distance(Lens::Partial) < known.detail / 3.0
        };
        let has_art = face.detail >= self.least_art;
        let keeps_some_rim = self.frame.is_steady() && self.frame.agreement(&face) > 0.35;
        if has_border || (has_art && (keeps_some_rim || suspects.iter().take(SHORTLIST).any(shows_part))) {
            Sighting::Unknown
        } else {
            Sighting::Bare
        }
    }

    /// The kind that `face` is as it stands, with the nearest known face of that kind.
    pub(super) fn twin_of(&self, face: &Face) -> Option<(usize, &Face)> {
        let mut nearest = self.ranked_by(|known| byte_gap(&known.thumb, &face.thumb) as f32);
        nearest.truncate(SHORTLIST);
        let measured =
            nearest.into_iter().map(|(index, known)| (Overlay::new(face, known).distance(self.lens), index, known));
        let (distance, index, known) = measured.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let has_shape = known.detail >= self.least_art
            || self.frame.border(face) > 0.6
            || (!known.is_open() && face.outline(0)[1] > known.outline(0)[1] / 2.0 && !self.frame.is_visible());
        (distance < self.cut.min(0.6 * self.kinds[index].clearance) && has_shape).then_some((index, known))
    }

    /// The kinds whose light and shade are most like those of `face`, whatever their colour.
    fn suspects(&self, face: &Face) -> Vec<(usize, &Face)> {
        let mut suspects = self.ranked_by(|known| face.shape_gap(known));
        suspects.truncate(2 * SHORTLIST);
        suspects
    }

    /// Each kind with its nearest face, nearest first.
    fn ranked_by(&self, gap: impl Fn(&Face) -> f32) -> Vec<(usize, &Face)> {
        let mut ranked: Vec<(f32, usize, &Face)> = (self.kinds.iter().enumerate())
            .filter_map(|(index, kind)| {
                kind.faces.iter().map(|known| (gap(known), index, known)).min_by(|a, b| a.0.total_cmp(&b.0))
            })
            .collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, index, known)| (index, known)).collect()
    }

    /// Whether a selection frame, which hardly counts in comparisons, lies round `face`.
    fn is_framed_anew(&self, face: &Face, twin: &Face) -> bool {
        self.lens == Lens::Whole && face.rim_gap(twin) > 25.0
    }
}

/// The distances between a face and a known one through the lenses that see past a mark.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    distances: [f32; 3],
    /// The distance as the faces stand.
    whole: f32,
    strength: f32,
}

impl Likeness {
    pub fn new(face: &Face, known: &Face) -> Self {
        let overlay = Overlay::new(face, known);
        let distances = [Lens::SeeThrough, Lens::Tinted, Lens::Core].map(|lens| overlay.distance(lens));
        Self { distances, whole: overlay.distance(Lens::Whole), strength: face.strength().min(known.strength()) }
    }
}

/// The one known face that a mark would explain. The mark must account for most of the difference,
/// or a look-alike would do as well, and no other face may come close.
pub(super) fn unveil(likenesses: &[Likeness], cut: f32) -> Option<usize> {
    let through = |lens: usize| {
        let distance = |index: usize| likenesses[index].distances[lens];
        let best = (0..likenesses.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
        let rival = (0..likenesses.len()).filter(|&index| index != best).map(distance).fold(f32::MAX, f32::min);
        let Likeness { whole, strength, .. } = likenesses[best];
        let limit = (1.3 * cut).min(0.45 * whole).min(0.5 * strength).min(0.5 * rival - 1.0);
        (distance(best) < limit).then_some((distance(best), best))
    };
    (0..3).filter_map(through).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
}
