//! Two twins under the same highlight, link line or badge look like a kind of their own. This stage merges them back.

use super::grid::{CellGrid, MOST_OVERFLOW};
use super::tiles::{SEVERAL_KINDS, Tiles};
use crate::vision::compare::{Metric, Overlay};
use crate::vision::contrast::TINT;
use crate::vision::cover::{partial_matches, proven, shares_cover};
use crate::vision::face::Face;
use crate::vision::highlight::HighlightFits;
use crate::vision::numbers::colour_gap;
use crate::vision::orientations::{drawn_like, shared_colours};

/// The share of its art that a pair must have in common with a kind: merging two kinds is worse than splitting one.
const LEAST_ART_SEEN: f32 = 0.6;

/// A pair, and the kind that it is without what lies over it.
type Merger = (usize, usize);

pub fn merge_obscured_pairs(tiles: &mut Tiles, grid: &CellGrid) {
    let mut merger = highlighted_pair(tiles, &grid.faces).or_else(|| linked_pair(tiles, grid));
    while let Some((pair, kind)) = merger.take().or_else(|| badged_pair(tiles, &grid.faces)) {
        let cells = tiles.kinds[pair].clone();
        tiles.kinds[kind].extend(&cells);
        tiles.kinds.remove(pair);
        tiles.obscured.retain(|cell| !cells.contains(cell));
        tiles.obscured.extend(cells);
    }
}

/// The only pair on a ground or in a frame of its colour.
fn highlighted_pair(tiles: &Tiles, faces: &[Face]) -> Option<Merger> {
    /// The share of the art that keeps its colour under a highlight. Kinds may differ in nothing but hue.
    const LEAST_SHARED_COLOUR: f32 = 0.35;
    /// The share of the rim that a highlight may leave as it was.
    const SPARED: f32 = 0.2;
    let (examples, frame) = (tiles.examples(faces), &tiles.frame);
    let is_usual =
        |face: &Face| colour_gap(face.ground, frame.ground) < TINT && (!frame.is_visible() || frame.has_rim(face));
    let (usual, unusual): (Vec<usize>, Vec<usize>) = (0..examples.len()).partition(|&kind| is_usual(examples[kind]));
    if unusual.len() > examples.len() / SEVERAL_KINDS {
        return None;
    }
    let known: Vec<&Face> = usual.iter().map(|&kind| examples[kind]).collect();
    let pairs = unusual.into_iter().filter(|&kind| tiles.kinds[kind].len() == 2 && tiles.has_art(examples[kind]));
    let behind = |pair: usize| {
        let face = examples[pair];
        let keeps_art =
            |&kind: &usize| Overlay::new(face, known[kind]).distance(Metric::OtherGround) < tiles.loose_cut();
        let is_repainted = |&kind: &usize| {
            face.rim_gap(known[kind], SPARED) > TINT && shared_colours(face, known[kind]) > LEAST_SHARED_COLOUR
        };
        let proven = HighlightFits::new(face, &known).proven(tiles.cut).filter(keeps_art);
        proven.or_else(|| drawn_like(face, &known).filter(is_repainted)).map(|kind| (pair, usual[kind]))
    };
    let &[only] = &pairs.filter_map(behind).collect::<Vec<_>>()[..] else { return None };
    Some(only)
}

/// A pair with something on it that runs on into the next cell.
fn linked_pair(tiles: &Tiles, grid: &CellGrid) -> Option<Merger> {
    let is_crossed = |cells: &[usize]| cells.len() == 2 && grid.overflow(cells) > MOST_OVERFLOW / 2.0;
    let mut crossed = (0..tiles.kinds.len()).filter(|&kind| is_crossed(&tiles.kinds[kind]));
    crossed.find_map(|pair| behind_cover(tiles, &grid.faces, pair))
}

/// A pair that wears the badge which was seen on a tile of another kind.
fn badged_pair(tiles: &Tiles, faces: &[Face]) -> Option<Merger> {
    let is_obscured = |cell: &&usize| tiles.obscured.contains(cell);
    let with_twin =
        |kind: &Vec<usize>| kind.iter().filter(is_obscured).map(|&cell| (cell, kind[0])).collect::<Vec<_>>();
    let worn: Vec<(usize, usize)> = tiles.kinds.iter().flat_map(with_twin).collect();
    let wears_it = |cells: &[usize]| {
        let is_like = |&(covered, plain): &(usize, usize)| {
            !cells.contains(&covered) && shares_cover(&faces[cells[0]], &faces[covered], &faces[plain], tiles.cut)
        };
        cells.len() == 2 && worn.iter().any(is_like)
    };
    (0..tiles.kinds.len())
        .filter(|&kind| wears_it(&tiles.kinds[kind]))
        .find_map(|pair| behind_cover(tiles, faces, pair))
}

fn behind_cover(tiles: &Tiles, faces: &[Face], pair: usize) -> Option<Merger> {
    let mut known = tiles.examples(faces);
    let face = known.remove(pair);
    let matches = partial_matches(face, &known, &tiles.frame, tiles.cut);
    let kind = proven(&matches, tiles.have_art).filter(|part| part.art_seen > LEAST_ART_SEEN)?.index;
    Some((pair, kind + usize::from(kind >= pair)))
}
