//! Which rows and columns are the board, and not the hearts, buttons and text round it.

use std::ops::Range;

use super::place::Place;
use crate::game::{Board, Matching};
use crate::vision::numbers::median;
use crate::vision::read::{Group, Labelling, frame_of};
use crate::vision::{Content, Lattice};

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
}

impl Block {
    pub fn round(places: impl IntoIterator<Item = Place>) -> Option<Self> {
        places.into_iter().map(|[row, col]| Self { rows: row..row + 1, cols: col..col + 1 }).reduce(|a, b| a.with(&b))
    }

    fn with(&self, other: &Self) -> Self {
        let both = |a: &Range<i32>, b: &Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: both(&self.rows, &other.rows), cols: both(&self.cols, &other.cols) }
    }

    pub fn within(&self, other: &Self) -> Self {
        let shared = |a: &Range<i32>, b: &Range<i32>| a.start.max(b.start)..a.end.min(b.end);
        Self { rows: shared(&self.rows, &other.rows), cols: shared(&self.cols, &other.cols) }
    }

    pub fn grown(&self, by: i32) -> Self {
        Self { rows: self.rows.start - by..self.rows.end + by, cols: self.cols.start - by..self.cols.end + by }
    }

    /// This block of `lattice`.
    pub fn of(&self, lattice: &Lattice) -> Lattice {
        lattice.section(self.rows.clone(), self.cols.clone())
    }

    /// This block, given within `outer`, counted as `outer` itself is.
    pub fn counted_from(&self, outer: &Self) -> Self {
        let moved = |range: &Range<i32>, by: i32| range.start + by..range.end + by;
        Self { rows: moved(&self.rows, outer.rows.start), cols: moved(&self.cols, outer.cols.start) }
    }

    pub fn cells(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.cols.is_empty()
    }

    /// Whether it is more than the largest board with a margin round it.
    pub fn is_too_large(&self) -> bool {
        self.rows.len().max(self.cols.len()) > Board::MAX_SIDE + 4
    }

    fn meets(&self, other: &Self) -> bool {
        !self.within(other).is_empty()
    }
}

/// Twins are dealt all over a board, so the rectangles that they span overlap; those of a row of
/// hearts lie apart. Returns the clusters of overlapping rectangles with their indices, largest first.
fn clusters(blocks: impl IntoIterator<Item = Block>) -> Vec<(Block, Vec<usize>)> {
    let mut clusters: Vec<(Block, Vec<usize>)> = Vec::new();
    for (index, mut block) in blocks.into_iter().enumerate() {
        let mut members = vec![index];
        while let Some(met) = clusters.iter().position(|(other, _)| other.meets(&block)) {
            let (other, mut more) = clusters.swap_remove(met);
            block = block.with(&other);
            more.append(&mut members);
            members = more;
        }
        clusters.push((block, members));
    }
    clusters.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
    clusters
}

/// A first guess at the board from some of its twins, of which it takes two pairs.
pub fn round_twins(twins: &[[Place; 2]]) -> Option<Block> {
    let clusters = clusters(twins.iter().filter_map(|&pair| Block::round(pair)));
    let most = clusters.first().filter(|_| twins.len() >= 2)?.1.len();
    // On a nearly cleared board, every pair may be a cluster of its own.
    let large = clusters.into_iter().filter(|(_, pairs)| most < 24 || pairs.len() * 8 > most);
    large.map(|(block, _)| block).reduce(|a, b| a.with(&b))
}

/// The cells of a labelling that the board takes up.
pub fn board_within(labelling: &Labelling) -> Option<Block> {
    let Labelling { grid, tiles, .. } = labelling;
    let marked = &tiles.obscured;
    let place = |index: usize| [grid.cell(index).row as i32, grid.cell(index).col as i32];
    let is_solid = |kind: &&Group| {
        let face = &grid.faces[kind[0]];
        let is_enclosed =
            face.outline[0] > 15.0 || face.detail < tiles.least_art || face.detail > 3.0 * tiles.least_art;
        tiles.frame.surrounds(face) || ((is_enclosed || grid.is_cut_out(kind)) && grid.overflow(kind) < 0.2)
    };
    let kinds: Vec<&Group> = tiles.kinds.iter().chain(&tiles.obstacles).filter(is_solid).collect();
    // A button can pass for a tile under a mark, so such a tile does not widen the board by itself.
    let span = |kind: &&Group| {
        let plain: Vec<Place> = kind.iter().copied().filter(|index| !marked.contains(index)).map(place).collect();
        Block::round(plain.iter().copied())
            .filter(|_| plain.len() > 1 || kind.iter().any(|&index| tiles.frame.surrounds(&grid.faces[index])))
    };
    let (spans, kinds): (Vec<Block>, Vec<&Group>) =
        kinds.into_iter().filter_map(|kind| Some((span(&kind)?, kind))).unzip();
    let clusters = clusters(spans);
    let (mut board, core) = clusters.first()?.clone();
    let core: Vec<Group> = core.iter().map(|&kind| kinds[kind].clone()).collect();
    let frame = frame_of(&grid.faces, &core);
    let usual_outline = median(core.iter().map(|kind| grid.faces[kind[0]].outline[0]));
    let usual_art = median(core.iter().map(|kind| grid.faces[kind[0]].detail));
    let is_link = labelling.matching == Matching::Link;
    let in_core = core.iter().map(Vec::len).sum::<usize>();
    let is_crowded = in_core >= 30 && 2 * in_core >= board.cells();
    for (block, members) in &clusters[1..] {
        // A shuffle seldom leaves more than a last pair wholly outside the many other tiles.
        let touches = block.meets(&board.grown(1));
        let is_likely = |&kind: &usize| {
            let (size, art) = (kinds[kind].len(), grid.faces[kinds[kind][0]].detail);
            let is_last_pair = size == 2 && core.iter().any(|kind| kind.len() <= 4) && (touches || !is_crowded);
            is_last_pair || (touches && size.is_multiple_of(2) && art > (0.6 * usual_art).max(tiles.least_art))
        };
        if in_core >= 24 && members.len() < 4 && !(is_link && members.iter().any(is_likely)) {
            continue;
        }
        let belongs = |&kind: &usize| {
            let face = &grid.faces[kinds[kind][0]];
            let could_be_a_sprite = kinds[kind].len().is_multiple_of(2) && face.outline[1] > usual_outline / 3.0;
            match frame.is_visible() && core.len() > 2 {
                true => {
                    frame.surrounds(face)
                        || (could_be_a_sprite && frame.border(face) > 0.6 && grid.is_cut_out(kinds[kind]))
                }
                false => could_be_a_sprite && (core.len() < 10 || block.meets(&board.grown(1))),
            }
        };
        if members.iter().any(belongs) {
            board = board.with(block);
        }
    }
    // Every colour of Color Tiles has many tiles, so a lone cell beside the field is a part of a button.
    if !is_link {
        return Some(board);
    }
    // A tile whose twin is covered still belongs to the board.
    let unpaired = (0..grid.faces.len()).filter(|&index| {
        (labelling.contents[index] == Content::Unpaired || tiles.glimpsed.contains(&index))
            && frame.surrounds(&grid.faces[index])
    });
    let near = board.grown(1);
    let marked = core.iter().flatten().copied().filter(|index| marked.contains(index));
    let beside =
        unpaired.chain(marked).filter_map(|index| Block::round([place(index)])).filter(|cell| cell.meets(&near));
    Some(beside.fold(board, |board, cell| board.with(&cell)))
}
