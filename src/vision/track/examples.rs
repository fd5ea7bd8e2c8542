//! Tiles as they were dealt, to know one again that cannot be made out by itself.

use super::history::{Appearance, History};
use crate::vision::{Label, Thumbnail};

/// The likeness from which two kinds differ only at the rim.
const SAME_MIDDLE: f32 = 0.95;
/// The likeness that a tile keeps on other wallpaper, and by how much it must beat that of any other kind.
const SAME_TILE: f32 = 0.75;
const LEAD: f32 = 0.15;
/// The likeness of two rims that only a tint or some art sets apart.
const SAME_RIM: f32 = 0.7;

/// Each with its kind.
#[derive(Default)]
pub struct Examples(Vec<(Thumbnail, i32)>);

impl Examples {
    pub fn add(&mut self, pixels: Thumbnail, kind: i32) {
        self.0.push((pixels, kind));
    }

    pub fn of(&self, kind: i32) -> impl Iterator<Item = &Thumbnail> {
        self.0.iter().filter(move |(_, own)| *own == kind).map(|(pixels, _)| pixels)
    }

    pub fn first_of(&self, kind: i32) -> Option<&Thumbnail> {
        self.of(kind).next()
    }

    /// The most that `pixels` is like any tile.
    pub fn best_likeness(&self, pixels: &Thumbnail) -> f32 {
        self.0.iter().map(|(example, _)| example.likeness(pixels)).fold(0.0, f32::max)
    }

    /// Whether the rim of `pixels` has the pattern of some tile's, in whatever colours.
    pub fn has_usual_rim(&self, pixels: &Thumbnail) -> bool {
        self.0.iter().any(|(example, _)| example.rim_likeness(pixels) > SAME_RIM)
    }

    /// What a new appearance of a cell shows, given what it is `seen` as by itself.
    pub fn label(&self, seen: Label, pixels: &Thumbnail, history: &History) -> Label {
        let label = match (history.with_same_middle(pixels), seen) {
            (Some(earlier), _) if self.has_lost_its_mark(seen, earlier.label, pixels) => seen,
            (Some(earlier), _) if self.may_have_replaced(seen, earlier.label) => seen,
            (Some(earlier), _) => with_another_rim(earlier, seen, pixels),
            (None, Label::Tile { .. }) => seen,
            (None, Label::Bare) => under_a_tint(pixels, history).unwrap_or(seen),
            (None, Label::Unknown) => {
                under_a_tint(pixels, history).or_else(|| self.slid_here(pixels, history)).unwrap_or(seen)
            }
        };
        match label {
            Label::Tile { kind, marked } if label != seen => Label::Tile { kind: self.by_rim(pixels, kind), marked },
            _ => label,
        }
    }

    /// A frame may fade too slowly to be seen going. Then the tile looks as others of its kind were dealt.
    fn has_lost_its_mark(&self, seen: Label, earlier: Label, pixels: &Thumbnail) -> bool {
        let Label::Tile { kind, marked: false } = seen else { return false };
        earlier == Label::Tile { kind, marked: true } && self.is_frameless(kind, pixels)
    }

    /// Whether `pixels` has some of the rim that a tile of `kind` was dealt with.
    pub fn is_frameless(&self, kind: i32, pixels: &Thumbnail) -> bool {
        self.of(kind).any(|twin| !twin.differs_on_every_side(pixels))
    }

    /// Whether a tile that is `seen` can have taken the place of an `earlier` one without changing the middle.
    fn may_have_replaced(&self, seen: Label, earlier: Label) -> bool {
        let (Label::Tile { kind, marked: false }, Label::Tile { kind: was, marked }) = (seen, earlier) else {
            return false;
        };
        let share_their_middle = |(a, b): (&Thumbnail, &Thumbnail)| a.likeness(b) > SAME_MIDDLE;
        // A marked appearance is itself a guess.
        kind != was && (marked || self.first_of(kind).zip(self.first_of(was)).is_some_and(share_their_middle))
    }

    /// Of the kinds that share their middle with `kind`, the one that `pixels` is most like.
    fn by_rim(&self, pixels: &Thumbnail, kind: i32) -> i32 {
        let Some(own) = self.first_of(kind) else { return kind };
        let alike = self.0.iter().filter(|(example, other)| *other == kind || example.likeness(own) > SAME_MIDDLE);
        let likenesses = alike.map(|(example, other)| (example.whole_likeness(pixels), *other));
        likenesses.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(kind, |(_, kind)| kind)
    }

    /// A tile that is not made out in a new place may still look much as it did where it was dealt.
    fn slid_here(&self, pixels: &Thumbnail, history: &History) -> Option<Label> {
        let plain = |kind: i32| Label::Tile { kind, marked: false };
        if let Some(&(_, kind)) = self.0.iter().find(|(example, _)| example.same_middle(pixels)) {
            return Some(plain(kind));
        }
        let likenesses: Vec<(f32, i32)> =
            self.0.iter().map(|(example, kind)| (example.likeness(pixels), *kind)).collect();
        let &(best, kind) = likenesses.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let stands_out = likenesses.iter().all(|&(likeness, other)| other == kind || likeness < best - LEAD);
        // A tile that has lain here looks otherwise because it is lit or covered.
        let has_lain_here = history.appearances().iter().any(|earlier| earlier.label == plain(kind));
        (best > SAME_TILE && stands_out && !has_lain_here).then_some(plain(kind))
    }
}

/// What `pixels` shows, which differs from an `earlier` appearance only at the rim.
fn with_another_rim(earlier: &Appearance, seen: Label, pixels: &Thumbnail) -> Label {
    match (seen, earlier.label) {
        // Bold wallpaper can pass for a mark, and a true frame that then comes must not pass for its going.
        (Label::Tile { marked: true, .. }, earlier @ Label::Tile { marked: true, .. }) => earlier,
        (_, Label::Tile { kind, marked }) => {
            let frame_came_or_went = earlier.pixels.differs_on_every_side(pixels);
            Label::Tile { kind, marked: marked != frame_came_or_went }
        }
        (Label::Tile { .. }, Label::Unknown) => seen,
        (_, earlier) => earlier,
    }
}

/// The tile that lay in a cell, if it still does under a tint.
fn under_a_tint(pixels: &Thumbnail, history: &History) -> Option<Label> {
    // A marked appearance is itself a guess, and guesses that build on one another drift.
    history.appearances().iter().rev().find_map(|earlier| match earlier.label {
        Label::Tile { kind, marked: false } if pixels.is_tinted(&earlier.pixels) => {
            Some(Label::Tile { kind, marked: true })
        }
        _ => None,
    })
}
