//! Knows the kinds of a reading again in later frames.

use std::collections::HashMap;

use image::RgbImage;

use super::Lattice;
use super::compare::{Metric, Overlay};
use super::face::{Face, corners};
use super::frame::Frame;
use super::highlight::HighlightFits;
use super::numbers::{Colour, byte_gap, colour_gap};
use super::orientations::Orientations;
use crate::game::Cell;

/// Kinds compared in full with a face before it is suspected of wearing a mark.
const SHORTLIST: usize = 3;

/// What each kind of a [`super::Reading`] looks like, to know it again in later frames.
#[derive(Clone, Debug)]
pub struct Kinds {
    /// Kind 1 comes first.
    pub(super) kinds: Vec<Kind>,
    /// Obstacles, and tiles without a twin.
    pub(super) kindless: Vec<Face>,
    /// Empty cells that have a shape of their own.
    pub(super) background: Vec<Face>,
    /// The colours of the empty cells and of those round the lattice.
    pub(super) backdrop: Vec<Colour>,
    /// Where wallpaper shows through the tiles: its colour in the corners of each cell that tells.
    pub(super) wallpaper: HashMap<Cell, [Colour; 4]>,
    pub(super) frame: Box<Frame>,
    pub(super) metric: Metric,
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
    pub strokes: Orientations,
    /// The distance to the most similar other kind.
    pub clearance: f32,
}

/// What one cell of a later frame shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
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

    /// Whether most kinds are nothing but a colour.
    pub(super) fn are_colours(&self) -> bool {
        4 * self.examples().filter(|face| face.detail < 6.0).count() >= 3 * self.count()
    }

    /// Whether most kinds have a ground of their own colour, with or without a symbol on it.
    pub(super) fn have_own_grounds(&self) -> bool {
        let is_own =
            |face: &&Face| self.examples().filter(|other| colour_gap(other.ground, face.ground) < 15.0).count() == 1;
        4 * self.examples().filter(is_own).count() >= 3 * self.count()
    }

    pub fn recognise(&self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> Label {
        if picture.is_empty() {
            return Label::Unknown;
        }
        let lattice = lattice.stretched(self.stretch.0, self.stretch.1);
        let face = Face::sample(picture, lattice.centre(cell), lattice.pitch());
        let tile = |index: usize, marked| Label::Tile { kind: index as i32 + 1, marked };
        if let Some((index, twin)) = self.twin_of(&face) {
            return tile(index, self.is_framed_anew(&face, twin) || self.is_tinted_anew(&face, cell));
        }

        let is_copy = |known: &Face| Overlay::new(&face, known).distance_on_wallpaper(self.metric) < self.cut;
        if self.kindless.iter().any(is_copy) {
            return Label::Unknown;
        }

        let has_blank = self.examples().any(|known| known.detail < self.least_art);
        let has_border = self.frame.surrounds(&face) || (has_blank && self.frame.border(&face) > 0.8);
        if self.is_background(&face) {
            return Label::Bare;
        }
        let could_be_blank = has_blank && self.is_nearer_a_tile_in_colour(&face);
        if face.is_open() && !has_border && !could_be_blank {
            return Label::Bare;
        }
        let is_shaped = face.outline[0] > 20.0 && self.examples().any(|known| face.shape_gap(known) < 0.5);
        if let Some(index) = (has_border || is_shaped).then(|| self.behind_mark(&face, has_border)).flatten() {
            return tile(index, true);
        }
        let is_hidden = || self.is_partly_covered(&face) || self.shows_known_strokes(&face);
        if has_border || could_be_blank || (is_shaped && face.outline[0] > 45.0) || is_hidden() {
            Label::Unknown
        } else {
            Label::Bare
        }
    }

    /// Makes what `cell` shows a kind of its own, and returns its number.
    pub(super) fn add(&mut self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> i32 {
        let lattice = lattice.stretched(self.stretch.0, self.stretch.1);
        let face = Face::sample(picture, lattice.centre(cell), lattice.pitch());
        let distances = self.examples().map(|known| Overlay::new(&face, known).distance_on_wallpaper(self.metric));
        let clearance = distances.fold(255.0, f32::min);
        self.kinds.push(Kind { strokes: Orientations::of(&face), faces: vec![face], clearance });
        self.count() as i32
    }

    pub(super) fn is_background(&self, face: &Face) -> bool {
        self.background.iter().any(|empty| Overlay::new(face, empty).distance(Metric::Inner) < self.cut + 3.0)
    }

    fn examples(&self) -> impl Iterator<Item = &Face> + Clone {
        self.kinds.iter().map(|kind| &kind.faces[0])
    }

    /// The kind that `face` is under the mark of a selection.
    fn behind_mark(&self, face: &Face, has_border: bool) -> Option<usize> {
        let examples: Vec<&Face> = self.examples().collect();
        let index = HighlightFits::new(face, &examples).proven(self.cut.min(0.3 * self.least_clearance()))?;
        // Through a tint any bare patch would pass for a plain tile, and a banner for a bold one.
        let known = examples[index];
        let has_its_art =
            known.detail >= self.least_art && face.shape_gap(known) < 0.4 && face.outline[0] > known.outline[0] / 3.0;
        // A mark goes all round a tile; what reaches in from one side may hide the stroke that matters.
        let changes = corners(1).map(|at| colour_gap(face.colour(at), known.colour(at)));
        let is_even = changes.iter().all(|change| changes.iter().all(|other| *change < 2.0 * other + 25.0));
        (is_even && (has_border || has_its_art)).then_some(index)
    }

    fn least_clearance(&self) -> f32 {
        self.kinds.iter().map(|kind| kind.clearance).fold(f32::MAX, f32::min)
    }

    /// Whether some of a frame, or most of some art, is to be seen beside something else.
    fn is_partly_covered(&self, face: &Face) -> bool {
        let shows_part = |(_, known): (usize, &Face)| {
            known.detail >= self.least_art && Overlay::new(face, known).distance(Metric::Trimmed) < known.detail / 3.0
        };
        let keeps_some_rim = self.frame.is_steady() && self.frame.agreement(face) > 0.35;
        face.detail >= self.least_art && (keeps_some_rim || self.shortlist(face).any(shows_part))
    }

    /// Whether the drawing of some kind is to be seen, in whatever colours.
    fn shows_known_strokes(&self, face: &Face) -> bool {
        let strokes = Orientations::of(face);
        let is_drawn = |kind: &Kind| {
            let art = kind.faces[0].detail;
            !face.is_open() && face.detail > art / 3.0 && strokes.likeness(&kind.strokes) > 0.33
        };
        self.kinds.iter().any(is_drawn)
    }

    /// Whether `face` has a colour that a tint could give a tile, and none that the background was seen in.
    fn is_nearer_a_tile_in_colour(&self, face: &Face) -> bool {
        let own = face.inner_ground();
        let gap = colour_gap(own, self.frame.ground);
        gap < 110.0 && self.backdrop.iter().all(|&colour| colour_gap(own, colour) > 0.6 * gap + 10.0)
    }

    /// The kind that `face` is as it stands, with the nearest known face of that kind.
    pub(super) fn twin_of(&self, face: &Face) -> Option<(usize, &Face)> {
        let measured = self
            .shortlist(face)
            .map(|(index, known)| (Overlay::new(face, known).distance_on_wallpaper(self.metric), index, known));
        let (distance, index, known) = measured.min_by(|a, b| a.0.total_cmp(&b.0))?;
        // Bare wallpaper of the right colour lacks the border or the outline of a plain tile.
        let outline = self.kinds[index].faces.iter().map(|known| known.outline[0]).fold(f32::MAX, f32::min);
        let has_border = self.frame.border(face) > self.frame.border(known) - 0.35;
        let has_shape = known.detail >= self.least_art || (has_border && face.outline[1] >= outline / 2.0 - 2.0);
        (distance < self.cut.min(0.6 * self.kinds[index].clearance) && has_shape).then_some((index, known))
    }

    /// The kinds with the nearest thumbnails, each with its nearest face.
    fn shortlist(&self, face: &Face) -> impl Iterator<Item = (usize, &Face)> {
        let nearest = |kind: &Kind| kind.faces.iter().map(|known| byte_gap(&known.thumb, &face.thumb)).zip(0..).min();
        let mut ranked: Vec<((u32, usize), usize)> = self.kinds.iter().filter_map(nearest).zip(0..).collect();
        ranked.sort_unstable();
        ranked.into_iter().take(SHORTLIST).map(|((_, example), index)| (index, &self.kinds[index].faces[example]))
    }

    /// A tint passes for other wallpaper, except that the wallpaper of this very cell is known.
    fn is_tinted_anew(&self, face: &Face, cell: Cell) -> bool {
        let differs = |(at, &colour): (usize, &Colour)| colour_gap(face.colour(at), colour) > 12.0;
        self.wallpaper.get(&cell).is_some_and(|colours| corners(1).into_iter().zip(colours).all(differs))
    }

    /// Whether a selection frame, which hardly counts in comparisons, lies round `face`.
    fn is_framed_anew(&self, face: &Face, twin: &Face) -> bool {
        // Other wallpaper in the gaps changes the rim too, but faintly, or right up to the art.
        let is_same_inside = colour_gap(face.inner_ground(), twin.inner_ground()) < 20.0;
        is_same_inside && face.rim_gap(twin, 0.3) > 50.0
    }
}
