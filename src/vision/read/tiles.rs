//! What the stages of reading have made of the cells so far, and what this picture's tiles are like.

use super::grid::CellGrid;
use crate::game::Cell;
use crate::vision::compare::{Metric, loosened};
use crate::vision::contrast::{BOLD_EDGE, PLAIN_EDGE};
use crate::vision::face::Face;
use crate::vision::frame::Frame;
use crate::vision::numbers::{byte_gap, median};

/// The cells of one group or kind.
pub type Group = Vec<usize>;

/// The shares of the usual art and outline that the faintest kind of a game still has.
pub const FAINTEST_ART: f32 = 0.4;
pub const FAINTEST_OUTLINE: f32 = 0.3;
/// The share of the usual art that wallpaper seldom has.
pub const BUSY: f32 = 0.6;
/// Fewer kinds do not show what is usual among them.
pub const SEVERAL_KINDS: usize = 4;
/// Odd kinds, or tiles without a twin, that one cover or one selection can cause.
pub const MOST_AMISS: usize = 2;
/// No kind of a deal has so many times the tiles of the others.
pub const OUTNUMBERS: usize = 2;
/// Mahjong has so many tiles of a kind, and so many flowers and seasons.
pub const SET: usize = 4;

pub struct Tiles {
    pub kinds: Vec<Group>,
    pub frame: Frame,
    /// The detail from which a cell counts as having art in it.
    pub least_art: f32,
    /// The [`Face::detail`] and the weakest side of the [`Face::outline`] of most kinds.
    pub usual_art: f32,
    pub usual_outline: f32,
    /// Groups that were shown to be background.
    pub background: Vec<Group>,
    /// Whether most kinds are pictures rather than plain colours.
    pub have_art: bool,
    /// The metric of the clustering, and the distance below which it took two faces for twins.
    pub metric: Metric,
    pub cut: f32,
    /// Cells that show the effect of a match.
    pub effects: Vec<usize>,
    /// Tiles whose kind was made out through a highlight or past a cover.
    pub obscured: Vec<usize>,
    /// Cells that show part of a tile, but too little to name it.
    pub glimpsed: Vec<usize>,
    pub obstacles: Vec<Group>,
}

impl Tiles {
    /// The cells that no stage has accounted for yet.
    pub fn loose(&self, cells: usize) -> Vec<usize> {
        let mut loose = vec![true; cells];
        let grouped = self.kinds.iter().chain(&self.background).chain(&self.obstacles).flatten();
        grouped.for_each(|&index| loose[index] = false);
        (0..cells).filter(|&index| loose[index]).collect()
    }

    pub fn odd_kinds(&self) -> usize {
        self.kinds.iter().filter(|kind| is_odd(kind)).count()
    }

    /// One face of each kind.
    pub fn examples<'a>(&self, faces: &'a [Face]) -> Vec<&'a Face> {
        self.kinds.iter().map(|kind| &faces[kind[0]]).collect()
    }

    /// The tile of a kind whose thumbnail is nearest to that of `face`.
    pub fn nearest_of<'a>(&self, kind: usize, face: &Face, faces: &'a [Face]) -> &'a Face {
        let cells = &self.kinds[kind];
        let plain = cells.iter().filter(|cell| !self.obscured.contains(cell));
        &faces[*plain.min_by_key(|&&cell| byte_gap(&faces[cell].thumb, &face.thumb)).unwrap_or(&cells[0])]
    }

    pub fn loose_cut(&self) -> f32 {
        loosened(self.cut)
    }

    pub fn has_art(&self, face: &Face) -> bool {
        face.detail >= self.least_art
    }

    pub fn has_rich_art(&self, face: &Face) -> bool {
        /// Textured wallpaper reaches the least art, but seldom so many times that.
        const RICH: f32 = 2.0;
        face.detail > RICH * self.least_art
    }

    /// Whether a cell has as much art, and as closed a shape, as the kinds have.
    pub fn is_bold(&self, face: &Face) -> bool {
        face.detail > FAINTEST_ART * self.usual_art && face.outline[0] > FAINTEST_OUTLINE * self.usual_outline
    }

    pub fn has_a_shape(&self, face: &Face) -> bool {
        self.has_art(face) || face.inner_outline() > PLAIN_EDGE
    }

    /// Whether `face` has the frame of the tiles, round a shape or blank.
    pub fn is_framed(&self, face: &Face) -> bool {
        if self.has_a_shape(face) { self.frame.surrounds(face) } else { self.frame.is_blank_tile(face) }
    }

    pub fn could_be_a_tile(&self, face: &Face) -> bool {
        self.is_framed(face) || (face.outline[0] > BOLD_EDGE && self.has_rich_art(face))
    }

    /// Whether `face` is a tile in plain view.
    pub fn is_whole_tile(&self, face: &Face) -> bool {
        let is_sprite = self.is_bold(face) && face.outline[0] > BOLD_EDGE;
        // A caption may lie on the colour that is round the tiles, but it is fainter and lacks their border.
        let has_the_frame = || self.frame.has_rim(face) && (self.is_bold(face) || self.frame.has_plain_border(face));
        (self.is_framed(face) || is_sprite) && (!self.frame.is_visible() || has_the_frame())
    }
}

pub fn is_odd(group: &Group) -> bool {
    !group.len().is_multiple_of(2)
}

/// The size of the largest group.
pub fn commonest<'a>(groups: impl IntoIterator<Item = &'a Group>) -> usize {
    groups.into_iter().map(Vec::len).max().unwrap_or(0)
}

pub fn typical(faces: &[Face], group: &[usize], measure: impl Fn(&Face) -> f32) -> f32 {
    median(group.iter().map(|&index| measure(&faces[index])))
}

pub fn frame_of(faces: &[Face], kinds: &[Group]) -> Frame {
    /// Tiles enough for a steady median.
    const SAMPLE_SIZE: usize = 24;
    let each = SAMPLE_SIZE.div_ceil(kinds.len().max(1));
    let examples: Vec<&Face> =
        kinds.iter().flat_map(|kind| kind.iter().take(each)).map(|&index| &faces[index]).collect();
    Frame::shared_by(&examples)
}

/// Tells whether a cell lies in the rectangle that the groups span.
pub fn span<'a>(grid: &'a CellGrid, groups: impl Iterator<Item = &'a Group>) -> impl Fn(usize) -> bool + 'a {
    let cells: Vec<Cell> = groups.flatten().map(|&index| grid.cell(index)).collect();
    let range = |axis: fn(&Cell) -> usize| {
        cells.iter().map(axis).min().unwrap_or(0)..=cells.iter().map(axis).max().unwrap_or(0)
    };
    let (rows, cols) = (range(|cell| cell.row), range(|cell| cell.col));
    move |index| rows.contains(&grid.cell(index).row) && cols.contains(&grid.cell(index).col)
}
