//! Rectangles of cells on a lattice that goes on for ever.

use std::ops::Range;

use super::Lattice;

/// A row and a column.
pub type Place = [i32; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub rows: Range<i32>,
    pub cols: Range<i32>,
}

impl Block {
    /// All of `lattice`.
    pub fn whole(lattice: &Lattice) -> Self {
        Self { rows: 0..lattice.rows as i32, cols: 0..lattice.cols as i32 }
    }

    pub fn round(places: impl IntoIterator<Item = Place>) -> Option<Self> {
        places.into_iter().map(|[row, col]| Self { rows: row..row + 1, cols: col..col + 1 }).reduce(|a, b| a.with(&b))
    }

    pub fn with(&self, other: &Self) -> Self {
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
        self.moved([outer.rows.start, outer.cols.start])
    }

    /// This block, counted from the corner of `outer`.
    pub fn counted_in(&self, outer: &Self) -> Self {
        self.moved([-outer.rows.start, -outer.cols.start])
    }

    fn moved(&self, [down, right]: Place) -> Self {
        let moved = |range: &Range<i32>, by: i32| range.start + by..range.end + by;
        Self { rows: moved(&self.rows, down), cols: moved(&self.cols, right) }
    }

    /// The cells between `place` and the nearest edge: 0 on the edge, and -1 just outside it.
    pub fn depth_of(&self, [row, col]: Place) -> i32 {
        let depth = |range: &Range<i32>, at: i32| (at - range.start).min(range.end - 1 - at);
        depth(&self.rows, row).min(depth(&self.cols, col))
    }

    pub fn holds(&self, place: Place) -> bool {
        self.depth_of(place) >= 0
    }

    pub fn cells(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.cols.is_empty()
    }

    pub fn meets(&self, other: &Self) -> bool {
        !self.within(other).is_empty()
    }
}

/// Twins are dealt all over a board, so the rectangles that they span overlap; those of a row of
/// hearts lie apart. Returns the clusters of overlapping rectangles with their indices, largest first.
pub fn clusters(blocks: impl IntoIterator<Item = Block>) -> Vec<(Block, Vec<usize>)> {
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
