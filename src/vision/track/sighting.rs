//! What one frame shows of one cell, in the light of the frames before it.

use crate::game::{EMPTY, WALL};
use crate::vision::Label;

// Costs are negative logarithms of chances, so that they add up. Each is that of seeing such a thing where it is not.
/// Plain art is hardly ever taken for another kind, or made up from nothing.
const WRONG_TILE: f32 = 5.0;
/// A flat effect or a banner can make a tile pass for background.
const MISSING_TILE: f32 = 3.0;
/// Wallpaper can pass for a tile under a mark.
const MARKED_GHOST: f32 = 2.0;
/// But seldom for the very tile that lay there.
const OWN_GHOST: f32 = 4.0;
/// A mark can make a tile pass for another kind.
const MISTAKEN_UNDER_MARK: f32 = 1.0;
/// Sparks and link lines make cells hard to read all the time.
const UNCLEAR: f32 = 0.5;

/// What has become of a tile's mark since the marks were last weighed. A mark that merely stays is no news.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Unchanged,
    Appeared,
    Altered,
    Vanished,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub label: Label,
    /// It showed the same tile, or likewise none, when it could last be made out. If it cannot, it has not changed.
    pub is_steady: bool,
    /// Its middle looked just so in the frame before.
    pub is_still: bool,
    /// Whether it looks as it does when empty; `None` if that has not been seen.
    pub as_when_empty: Option<bool>,
    /// Whether its tile looks otherwise than it did at rest, however slightly.
    pub looks_changed: bool,
    pub mark: Mark,
}

impl Sighting {
    /// A steady cell of which nothing is known but its label.
    pub fn of(label: Label) -> Self {
        let mark = Mark::Unchanged;
        Self { label, is_steady: true, is_still: true, as_when_empty: None, looks_changed: false, mark }
    }

    /// The kind that it shows, marked or not.
    pub fn kind(&self) -> Option<i32> {
        if let Label::Tile { kind, .. } = self.label { Some(kind) } else { None }
    }

    /// The kind that it shows beyond doubt: a mark can make a tile pass for another kind, and an effect for a tile.
    pub fn plain_kind(&self) -> Option<i32> {
        if let Label::Tile { kind, marked: false } = self.label { Some(kind) } else { None }
    }

    /// Whether it could be a selected tile.
    pub fn is_lit(&self) -> bool {
        self.looks_changed || matches!(self.label, Label::Tile { marked: true, .. } | Label::Unknown)
    }

    /// Whether it shows no tile, and not what it shows when empty either.
    pub fn is_strange(&self) -> bool {
        self.as_when_empty == Some(false) && self.kind().is_none()
    }

    /// How unlikely this sighting is if the cell holds `content`: a kind, [`EMPTY`], or [`WALL`] for anything.
    pub fn cost_of(&self, content: i32) -> f32 {
        match (content, self.label) {
            (WALL, _) | (EMPTY, Label::Bare) => 0.0,
            // Effects move on, so what stays unclear where a tile has gone is wallpaper.
            (EMPTY, Label::Unknown) if self.is_steady => 0.0,
            (_, Label::Unknown) => UNCLEAR,
            (_, Label::Bare) => MISSING_TILE,
            (_, Label::Tile { kind, .. }) if kind == content => 0.0,
            (EMPTY, Label::Tile { marked: true, .. }) if self.looks_changed => OWN_GHOST,
            (EMPTY, Label::Tile { marked: true, .. }) => MARKED_GHOST,
            (_, Label::Tile { marked: true, .. }) => MISTAKEN_UNDER_MARK,
            (_, Label::Tile { marked: false, .. }) => WRONG_TILE,
        }
    }
}
