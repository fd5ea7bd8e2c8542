//! Decides which groups of look-alike cells are kinds of tile, for backgrounds repeat too.

use super::cluster::Clustering;
use super::grid::{CellGrid, LEAST_SEAM};
use crate::game::{Cell, Matching};
use crate::vision::compare::{Metric, Overlay};
use crate::vision::face::Face;
use crate::vision::frame::Frame;
use crate::vision::numbers::{byte_gap, colour_gap, median};

/// The cells of one group or kind.
pub type Group = Vec<usize>;

/// Less detail than this is noise, gloss or texture.
const LEAST_ART: f32 = 4.0;
/// Grey levels by which a shape must stand out from its surroundings.
pub const LEAST_OUTLINE: f32 = 12.0;
/// An outline that shading and compression do not make.
const PLAIN_OUTLINE: f32 = 20.0;
/// An outline that wallpaper seldom has on all four sides.
pub const CLEAR_OUTLINE: f32 = 35.0;
/// Grey levels within which two colours are taken for one surface.
pub const SAME_COLOUR: f32 = 25.0;
/// The [`CellGrid::overflow`] from which a group is a piece of something larger than a cell.
pub const MOST_OVERFLOW: f32 = 0.3;

/// What the stages of reading have made of the cells so far.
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
    /// How many groups had art that does not stop at the edges of their cells.
    pub pieces: usize,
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

    /// Whether a cell has as much art, and as closed a shape, as the kinds have.
    pub fn is_bold(&self, face: &Face) -> bool {
        /// The shares of the usual art and outline that the faintest kind of a game still has.
        const FAINTEST: (f32, f32) = (0.4, 0.3);
        face.detail > FAINTEST.0 * self.usual_art && face.outline[0] > FAINTEST.1 * self.usual_outline
    }

    pub fn has_a_shape(&self, face: &Face) -> bool {
        face.detail >= self.least_art || face.inner_outline() > PLAIN_OUTLINE
    }

    /// Whether `face` is a sprite with the light and shade of `known`.
    pub fn is_shaped_like(&self, face: &Face, known: &Face) -> bool {
        face.outline[0] > known.outline[0] / 3.0 && face.detail >= self.least_art && face.shape_gap(known) < 0.4
    }

    /// The cut with room for the error of a metric that the clustering did not use.
    pub fn loose_cut(&self) -> f32 {
        self.cut + 3.0
    }

    /// Whether a loose cell is a tile in plain view.
    pub fn is_whole_tile(&self, grid: &CellGrid, index: usize) -> bool {
        let face = &grid.faces[index];
        let is_sprite = self.is_bold(face) && (face.outline[0] > CLEAR_OUTLINE || grid.is_cut_out(&[index]));
        let has_frames = self.frame.is_visible() || (self.frame.is_steady() && self.frame.has_ground());
        // A caption may lie on the colour that is round the tiles, but it is fainter and lacks their border.
        let has_the_frame = || self.frame.has_rim(face) && (self.is_bold(face) || self.frame.border(face) > 0.8);
        (self.looks_like_a_tile(face) || is_sprite) && (!has_frames || has_the_frame())
    }

    pub fn could_be_a_tile(&self, face: &Face) -> bool {
        self.looks_like_a_tile(face) || (face.outline[0] > CLEAR_OUTLINE && face.detail > 2.0 * self.least_art)
    }

    pub fn looks_like_a_tile(&self, face: &Face) -> bool {
        if !self.has_a_shape(face) {
            return self.frame.is_blank_tile(face);
        }
        let lone_sprite = face.outline[0] > PLAIN_OUTLINE && self.frame.agreement(face) > 0.8;
        self.frame.surrounds(face) || lone_sprite
    }
}

pub fn is_odd(group: &Group) -> bool {
    group.len() % 2 == 1
}

pub fn select(grid: &CellGrid, clustering: Clustering, matching: Matching) -> Tiles {
    let faces = &grid.faces;
    let detail = |group: &Group| typical(faces, group, |face| face.detail);
    let usual_art = median(clustering.groups.iter().map(detail).filter(|&detail| detail > LEAST_ART));
    let least_art = LEAST_ART.max(usual_art / 6.0);
    let (figured, plain): (Vec<_>, Vec<_>) =
        clustering.groups.into_iter().partition(|group| detail(group) >= least_art);
    let (mut plain, mut background): (Vec<_>, Vec<_>) =
        plain.into_iter().partition(|group| is_shape(grid, group, matching));
    let shows_background = shows_background(grid, &figured, &plain);
    if !shows_background || matching == Matching::Cross {
        background.extend(take_slots(faces, &figured, &mut plain, matching));
    }

    let has_art = figured.len() >= plain.len() || cell_count(&figured) >= cell_count(&plain);
    let frame = frame_of(faces, if has_art { &figured } else { &plain });
    let usual_edge =
        median(figured.iter().filter(|group| detail(group) >= usual_art).map(|group| grid.edge_strength(group)));
    let judge = Judge { grid, frame: &frame, usual_art, usual_edge, metric: clustering.metric };
    let (pieces, mut kinds): (Vec<_>, Vec<_>) = figured.into_iter().partition(|group| judge.is_piece(group));
    kinds.retain(|group| judge.is_copied(group) || !(judge.is_wallpaper(group) || judge.lacks_edges(group)));
    if has_art {
        let usual_outline = median(kinds.iter().map(|group| typical(faces, group, Face::inner_outline)));
        plain.retain(|group| {
            judge.is_copied(group)
                || (judge.is_plain_tile(group, usual_outline, shows_background) && !judge.lacks_edges(group))
        });
    } else {
        // Among squares that have outlines, those that have next to none are gaps.
        let outline = |group: &Group| typical(faces, group, |face| face.outline[1]);
        let has_edges = |group: &Group| matching == Matching::Link && grid.edge_strength(group) > 2.0 * LEAST_SEAM;
        let usual = median(plain.iter().map(outline));
        let faint =
            if matching == Matching::Cross { (usual / 8.0).min(LEAST_OUTLINE / 2.0) } else { (usual / 5.0).min(20.0) };
        background.extend(
            plain.extract_if(.., |group| usual > 1.5 * LEAST_OUTLINE && outline(group) < faint && !has_edges(group)),
        );
    }
    kinds.extend(plain);
    let pieces = pieces.iter().filter(|group| detail(group) > usual_art / 2.0).count();
    let Clustering { metric, cut, .. } = clustering;
    let (effects, obscured, glimpsed, obstacles) = Default::default();
    let usual_outline = median(kinds.iter().map(|kind| faces[kind[0]].outline[0]));
    Tiles {
        kinds,
        frame,
        least_art,
        usual_art,
        usual_outline,
        background,
        pieces,
        have_art: has_art,
        metric,
        cut,
        effects,
        obscured,
        glimpsed,
        obstacles,
    }
}

/// Measures groups against what most of them are like.
struct Judge<'a> {
    grid: &'a CellGrid,
    frame: &'a Frame,
    usual_art: f32,
    usual_edge: f32,
    metric: Metric,
}

impl Judge<'_> {
    /// Whether the group's art is part of something larger than a cell.
    fn is_piece(&self, group: &Group) -> bool {
        let face = &self.grid.faces[group[0]];
        let least_edge = if face.outline[0] >= LEAST_OUTLINE { 2.0 * LEAST_SEAM } else { 4.0 * LEAST_SEAM };
        let fills_its_tile = !self.frame.has_ground() && self.grid.edge_strength(group) > least_edge;
        !fills_its_tile
            && !self.frame.surrounds(face)
            && face.outline[0] < CLEAR_OUTLINE
            && self.grid.overflow(group) > MOST_OVERFLOW
    }

    /// Whether the group's cells are exact copies of a picture, however faint, that lies nowhere
    /// but in cells. Chance makes no such twins, and a pattern goes on outside the lattice.
    fn is_copied(&self, group: &Group) -> bool {
        let (a, b) = (&self.grid.faces[group[0]], &self.grid.faces[group[1]]);
        let is_copy = |face: &Face| Overlay::new(a, face).distance(Metric::Core) < a.detail / 4.0;
        a.detail > LEAST_ART / 3.0
            && is_copy(b)
            && (self.grid.is_cut_out(group) || (a.outline[0] > LEAST_OUTLINE && !self.grid.ring().any(is_copy)))
            && self.grid.overflow(group) < MOST_OVERFLOW
    }

    /// Two stretches of wallpaper can be nearer than the cut, but they lack the frame or the art of
    /// the tiles, and they are no closed shapes, recur outside the lattice or are no exact twins.
    fn is_wallpaper(&self, group: &Group) -> bool {
        let (a, b) = (&self.grid.faces[group[0]], &self.grid.faces[group[1]]);
        let is_faint = a.detail < self.usual_art / 2.0 && a.outline[0] < CLEAR_OUTLINE;
        let (is_suspect, metric) = match self.frame.is_visible() {
            true => (self.frame.agreement(a) < 0.4 && self.frame.border(a) < 0.5, Metric::Whole),
            false => (is_faint, self.metric),
        };
        let is_closed = a.outline[1] >= LEAST_OUTLINE && !self.frame.is_visible();
        let is_open = is_faint && !is_closed && self.grid.edge_strength(group) < LEAST_SEAM;
        let is_like = |face: &Face| Overlay::new(a, face).distance(Metric::Whole) < a.detail / 2.0;
        is_suspect
            && (is_open
                || self.grid.ring().any(is_like)
                || Overlay::new(a, b).distance(metric) > 0.7 * a.detail.max(a.outline[0] / 3.0))
    }

    /// Whether a faint group runs on into its neighbours, where the tiles end at plain edges.
    fn lacks_edges(&self, group: &Group) -> bool {
        let face = &self.grid.faces[group[0]];
        let is_faint =
            face.detail < 0.6 * self.usual_art && face.outline[0] < 1.5 * LEAST_OUTLINE && !self.frame.surrounds(face);
        is_faint
            && self.usual_edge > CLEAR_OUTLINE
            && self.grid.edge_strength(group) < (self.usual_edge / 2.0).min(2.0 * LEAST_SEAM)
    }

    /// Whether a group without art is a tile among tiles that have it: a disc, a gem, a stone.
    fn is_plain_tile(&self, group: &Group, usual_outline: f32, shows_background: bool) -> bool {
        let face = &self.grid.faces[group[0]];
        let inner = typical(&self.grid.faces, group, Face::inner_outline);
        let outer = typical(&self.grid.faces, group, |face| face.outline[0]);
        let is_closed = inner >= LEAST_OUTLINE || self.frame.surrounds(face);
        let on_a_tile = is_closed && self.frame.agreement(face) > 0.6 && !self.frame.is_bare_face(face);
        let stands_out = inner >= LEAST_OUTLINE.max(usual_outline / 2.0) || outer >= CLEAR_OUTLINE;
        let stands_alone = stands_out && (shows_background || !self.frame.is_visible());
        // Where pictures fill their tiles, a soft one is told from a hole by its shading and its edges.
        let is_soft_picture = !self.frame.has_ground()
            && face.shading() > 5.0
            && outer >= LEAST_OUTLINE
            && self.grid.edge_strength(group) >= LEAST_SEAM;
        is_soft_picture || ((on_a_tile || stands_alone) && self.grid.overflow(group) < MOST_OVERFLOW)
    }
}

pub fn typical(faces: &[Face], group: &[usize], measure: impl Fn(&Face) -> f32) -> f32 {
    median(group.iter().map(|&index| measure(&faces[index])))
}

pub fn frame_of(faces: &[Face], kinds: &[Group]) -> Frame {
    let each = 24usize.div_ceil(kinds.len().max(1));
    let examples: Vec<&Face> =
        kinds.iter().flat_map(|kind| kind.iter().take(each)).map(|&index| &faces[index]).collect();
    Frame::shared_by(&examples)
}

fn cell_count(groups: &[Group]) -> usize {
    groups.iter().map(Vec::len).sum()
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

/// Whether open cells lie among the groups, so that no plain group need be the empty cells.
fn shows_background(grid: &CellGrid, figured: &[Group], plain: &[Group]) -> bool {
    let inside = span(grid, figured.iter().chain(plain));
    let open = (0..grid.faces.len()).filter(|&index| inside(index) && grid.is_open(index)).count();
    2 * open > plain.iter().map(Vec::len).max().unwrap_or(0)
}

/// Whether a group without art is something in its cells, not background between its neighbours.
fn is_shape(grid: &CellGrid, group: &Group, matching: Matching) -> bool {
    let faces = &grid.faces;
    let is_like = |face: &Face| colour_gap(face.centre, faces[group[0]].centre) < 8.0 && face.is_open();
    let runs_on = || {
        grid.ring().any(is_like)
            || (0..faces.len()).any(|index| is_like(&faces[index]) && grid.is_open(index) && !group.contains(&index))
    };
    let is_closed =
        || typical(faces, group, |face| face.outline[1]) >= LEAST_OUTLINE || grid.edge_strength(group) >= LEAST_SEAM;
    // The squares of Color Tiles may have no outline at all.
    matching == Matching::Cross
        || typical(faces, group, Face::inner_outline) >= LEAST_OUTLINE
        || (is_closed() && !runs_on())
}

/// Some games draw a slot in each empty cell. The slots are the plain group that outnumbers the
/// kinds, and those of much the same colour.
fn take_slots(faces: &[Face], figured: &[Group], plain: &mut Vec<Group>, matching: Matching) -> Vec<Group> {
    let Some(largest) = plain.iter().max_by_key(|group| group.len()) else { return Vec::new() };
    let others = figured.iter().chain(plain.iter()).filter(|&group| group != largest);
    let slot = if largest.len() as f32 > 2.0 * median(others.map(|group| group.len() as f32)) {
        largest
    } else if matching == Matching::Cross {
        // Color Tiles cannot be played without empty cells, so the dullest group is taken for them.
        let vividness =
            |group: &&Group| typical(faces, group, |face| face.outline[1] + face.centre[1].hypot(face.centre[2]));
        plain.iter().min_by(|a, b| vividness(a).total_cmp(&vividness(b))).unwrap_or(largest)
    } else {
        return Vec::new();
    };
    let colour = faces[slot[0]].centre;
    plain.extract_if(.., |group| colour_gap(faces[group[0]].centre, colour) < 20.0).collect()
}
