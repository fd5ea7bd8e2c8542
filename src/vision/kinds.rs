//! Knows the kinds of a reading again in later frames.

use std::collections::HashMap;

use image::RgbImage;

use super::Lattice;
use super::compare::{FARTHEST, Metric, Overlay, loosened};
use super::contrast::{EDGE, PLAIN_EDGE, SAME_COLOUR, TINT};
use super::face::{Face, corners};
use super::frame::Frame;
use super::highlight::HighlightFits;
use super::numbers::{Colour, byte_gap, colour_gap, share};
use super::orientations::Orientations;
use crate::game::Cell;

/// Kinds compared in full with a face before it is suspected of wearing a mark.
const SHORTLIST: usize = 3;
/// A kind's art is still in sight while a face has more, or differs by less, than one part in so many of it.
const PARTS_OF_ART: f32 = 3.0;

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
        /// The detail that gloss and a bevel give a square.
        const BEVEL: f32 = 6.0;
        self.are_mostly(|face| face.detail < BEVEL)
    }

    /// Whether most kinds have a ground of their own colour, with or without a symbol on it.
    pub(super) fn have_own_grounds(&self) -> bool {
        self.are_mostly(|face| {
            self.examples().filter(|other| colour_gap(other.ground, face.ground) < TINT).count() == 1
        })
    }

    fn are_mostly(&self, is_so: impl Fn(&Face) -> bool) -> bool {
        /// The rest may be special tiles, or two kinds of like colour.
        const MOST: f32 = 0.75;
        share(self.examples().filter(|face| is_so(face)).count(), self.count()) >= MOST
    }

    pub fn recognise(&self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> Label {
        if picture.is_empty() {
            return Label::Unknown;
        }
        let face = self.sample(picture, lattice, cell);
        let is_copy = |known: &Face| Overlay::new(&face, known).distance_on_wallpaper(self.metric) < self.cut;
        if let Some((index, twin)) = self.twin_of(&face) {
            let marked = self.is_framed_anew(&face, twin) || self.is_tinted_anew(&face, cell);
            Label::Tile { kind: index as i32 + 1, marked }
        } else if self.kindless.iter().any(is_copy) {
            Label::Unknown
        } else if self.is_background(&face) {
            Label::Bare
        } else {
            self.recognise_stranger(&face)
        }
    }

    /// What a face is that was never seen as it stands: a marked tile, something that may be a tile, or background.
    fn recognise_stranger(&self, face: &Face) -> Label {
        /// The [`Face::shape_gap`] within which a face may be a kind under a mark.
        const LIKE_SHAPE: f32 = 0.5;
        /// Grey levels. Wallpaper that has the shape of a kind by chance has a weaker outline.
        const SPRITE_OUTLINE: f32 = 45.0;
        let has_blank = self.examples().any(|known| known.detail < self.least_art);
        let has_border = self.frame.surrounds(face) || (has_blank && self.frame.has_plain_border(face));
        // Where wallpaper shows through the tiles, their colour says nothing.
        let could_be_blank = has_blank && self.wallpaper.is_empty() && self.is_nearer_a_tile_in_colour(face);
        if face.is_open() && !has_border && !could_be_blank {
            return Label::Bare;
        }
        let is_shaped = face.outline[0] > PLAIN_EDGE && self.examples().any(|known| face.shape_gap(known) < LIKE_SHAPE);
        if let Some(index) = (has_border || is_shaped).then(|| self.behind_mark(face, has_border)).flatten() {
            return Label::Tile { kind: index as i32 + 1, marked: true };
        }
        let is_sprite = is_shaped && face.outline[0] > SPRITE_OUTLINE;
        let is_hidden = || self.is_partly_covered(face) || self.shows_known_strokes(face);
        if has_border || could_be_blank || is_sprite || is_hidden() { Label::Unknown } else { Label::Bare }
    }

    fn sample(&self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> Face {
        let lattice = lattice.stretched(self.stretch.0, self.stretch.1);
        Face::sample(picture, lattice.centre(cell), lattice.pitch())
    }

    /// Makes what `cell` shows a kind of its own, and returns its number.
    pub(super) fn add(&mut self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> i32 {
        let face = self.sample(picture, lattice, cell);
        let distances = self.examples().map(|known| Overlay::new(&face, known).distance_on_wallpaper(self.metric));
        let clearance = distances.fold(FARTHEST, f32::min);
        self.kinds.push(Kind { strokes: Orientations::of(&face), faces: vec![face], clearance });
        self.count() as i32
    }

    /// Whether `cell` shows the border of this game's tiles or the drawing of a kind, whatever else lies there.
    pub fn looks_like_a_tile(&self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> bool {
        let face = self.sample(picture, lattice, cell);
        self.frame.surrounds(&face) || self.shows_known_strokes(&face)
    }

    /// Whether something lies in `cell` that has an edge on every side.
    pub(super) fn is_outlined(&self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> bool {
        self.sample(picture, lattice, cell).outline[0] > PLAIN_EDGE
    }

    /// Whether something lies in `cell` that has an outline, or a colour that was not seen round the tiles.
    pub(super) fn stands_out(&self, picture: &RgbImage, lattice: &Lattice, cell: Cell) -> bool {
        let own = self.sample(picture, lattice, cell).centre;
        let is_strange = self.backdrop.iter().all(|&colour| colour_gap(own, colour) >= SAME_COLOUR);
        is_strange || self.is_outlined(picture, lattice, cell)
    }

    pub(super) fn is_background(&self, face: &Face) -> bool {
        self.background.iter().any(|empty| Overlay::new(face, empty).distance(Metric::Inner) < loosened(self.cut))
    }

    fn examples(&self) -> impl Iterator<Item = &Face> + Clone {
        self.kinds.iter().map(|kind| &kind.faces[0])
    }

    /// The kind that `face` is under the mark of a selection.
    fn behind_mark(&self, face: &Face, has_border: bool) -> Option<usize> {
        /// The share of the distance between the two nearest kinds: a mark hides part of what parts them.
        const REACH: f32 = 0.3;
        let examples: Vec<&Face> = self.examples().collect();
        let clearance = self.kinds.iter().map(|kind| kind.clearance).fold(f32::MAX, f32::min);
        let index = HighlightFits::new(face, &examples).proven(self.cut.min(REACH * clearance))?;
        // Through a tint any bare patch would pass for a plain tile, and a banner for a bold one.
        let known = examples[index];
        let has_its_art = known.detail >= self.least_art && face.is_shaped_like(known);
        // A mark goes all round a tile; what reaches in from one side may hide the stroke that matters.
        let changes = corners(1).map(|at| colour_gap(face.colour(at), known.colour(at)));
        let is_even = changes.iter().all(|change| changes.iter().all(|other| *change < 2.0 * other + SAME_COLOUR));
        (is_even && (has_border || has_its_art)).then_some(index)
    }

    /// Whether some of a frame, or most of some art, is to be seen beside something else.
    fn is_partly_covered(&self, face: &Face) -> bool {
        let shows_part = |(_, known): (usize, &Face)| {
            known.detail >= self.least_art
                && Overlay::new(face, known).distance(Metric::Trimmed) < known.detail / PARTS_OF_ART
        };

        face.detail >= self.least_art && (self.frame.has_some_rim(face) || self.shortlist(face).any(shows_part))
    }

    /// Whether the drawing of some kind is to be seen, in whatever colours.
    fn shows_known_strokes(&self, face: &Face) -> bool {
        /// Wallpaper is less like any drawing.
        const LEAST_LIKENESS: f32 = 0.33;
        let strokes = Orientations::of(face);
        let is_drawn = |kind: &Kind| {
            let art = kind.faces[0].detail;
            !face.is_open() && face.detail > art / PARTS_OF_ART && strokes.likeness(&kind.strokes) > LEAST_LIKENESS
        };
        self.kinds.iter().any(is_drawn)
    }

    /// Whether `face` has a colour that a tint could give a tile, and none that the background was seen in.
    fn is_nearer_a_tile_in_colour(&self, face: &Face) -> bool {
        /// Grey levels by which a tint moves a colour, at the most.
        const STRONGEST_TINT: f32 = 110.0;
        /// The background must be further off than this share of the way to a tile, and these grey levels.
        const MARGIN: (f32, f32) = (0.6, 10.0);
        let own = face.inner_ground();
        let gap = colour_gap(own, self.frame.ground);
        gap < STRONGEST_TINT && self.backdrop.iter().all(|&colour| colour_gap(own, colour) > MARGIN.0 * gap + MARGIN.1)
    }

    /// The kind that `face` is as it stands, with the nearest known face of that kind.
    fn twin_of(&self, face: &Face) -> Option<(usize, &Face)> {
        /// The share of the way to the most similar other kind that a twin may stray.
        const REACH: f32 = 0.6;
        /// What other neighbours take from the border of a tile, and in grey levels from half its outline.
        const WEAR: (f32, f32) = (0.35, 2.0);
        let measured = self
            .shortlist(face)
            .map(|(index, known)| (Overlay::new(face, known).distance_on_wallpaper(self.metric), index, known));
        let (distance, index, known) = measured.min_by(|a, b| a.0.total_cmp(&b.0))?;
        // Bare wallpaper of the right colour lacks the border or the outline of a plain tile.
        let outline = self.kinds[index].faces.iter().map(|known| known.outline[0]).fold(f32::MAX, f32::min);
        let has_border = self.frame.border(face) > self.frame.border(known) - WEAR.0;
        let has_shape = known.detail >= self.least_art || (has_border && face.outline[1] >= outline / 2.0 - WEAR.1);
        (distance < self.cut.min(REACH * self.kinds[index].clearance) && has_shape).then_some((index, known))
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
        let differs = |(at, &colour): (usize, &Colour)| colour_gap(face.colour(at), colour) > EDGE;
        self.wallpaper.get(&cell).is_some_and(|colours| corners(1).into_iter().zip(colours).all(differs))
    }

    /// Whether a selection frame, which hardly counts in comparisons, lies round `face`.
    fn is_framed_anew(&self, face: &Face, twin: &Face) -> bool {
        /// All but this share of the way round, a frame changes the rim by so many grey levels.
        const FRAME: (f32, f32) = (0.3, 50.0);
        // Other wallpaper in the gaps changes the rim too, but faintly, or right up to the art.
        let is_same_inside = colour_gap(face.inner_ground(), twin.inner_ground()) < PLAIN_EDGE;
        is_same_inside && face.rim_gap(twin, FRAME.0) > FRAME.1
    }
}
