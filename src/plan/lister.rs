//! Lists the legal steps of a position. Most of a search is spent here, so the loops are long and avoid branches.

use super::layout::Tile;
use super::moves::Step;
use super::position::Position;
use super::space::{Reach, Spot};
use crate::game::Matching;

/// A huge board of few kinds has millions of links, and any few of them will do.
const ENOUGH_LINKS: usize = 256;
/// What a tap sees of a wall or the edge; real kinds count from one.
const NOTHING: u16 = 0;

/// Keeps its buffers from one position to the next.
#[derive(Default)]
pub struct Lister {
    pub steps: Vec<Step>,
    /// What the last listing took, in nanoseconds or so.
    pub cost: usize,
    tiles: Vec<Tile>,
    reaches: Vec<(Reach, u16)>,
    hopeful: Vec<u16>,
    sights: Vec<Sight>,
}

/// What stands on a cell, and the nearest kind to its left and above it.
#[derive(Clone, Copy, Default)]
struct Sight {
    is_open: bool,
    kind: u16,
    left: u16,
    up: u16,
}

impl Lister {
    /// Fills `steps`, and says whether it holds every legal step.
    pub fn list(&mut self, position: &Position) -> bool {
        self.steps.clear();
        match position.layout.rules.matching {
            Matching::Link => self.list_links(position),
            Matching::Cross => {
                self.list_crosses(position);
                true
            }
        }
    }

    fn list_links(&mut self, position: &Position) -> bool {
        self.tiles.resize(position.spots().len(), 0);
        self.hopeful.resize(position.spots().len(), 0);
        let tiles = keep(&mut self.tiles, position.spots().iter().map(|&spot| spot != Spot::GONE));
        self.reaches.clear();
        self.reaches.extend(tiles.iter().map(|&tile| (position.reach(tile), position.layout.kind_of(tile) as u16)));
        self.cost = 40 + position.spots().len() + 3 * tiles.len();

        // Twins are next to each other in `tiles`, so every pair of them is some short way apart.
        let most_twins = position.counts().iter().copied().max().unwrap_or(0);
        for apart in 1..usize::from(most_twins) {
            let share_a_line =
                self.reaches.iter().zip(&self.reaches[apart..]).map(|((a, a_kind), (b, b_kind))| {
                    (a_kind == b_kind) & ((a.rows & b.rows) | (a.cols & b.cols) != 0)
                });
            let hopeful = keep(&mut self.hopeful, share_a_line);
            for first in hopeful.iter().copied().map(usize::from) {
                if position.space.joins(&self.reaches[first].0, &self.reaches[first + apart].0) {
                    self.steps.push(Step::Link(tiles[first], tiles[first + apart]));
                }
            }
            self.cost += tiles.len() + 15 * hopeful.len();
            if self.steps.len() >= ENOUGH_LINKS {
                return false;
            }
        }
        true
    }

    /// One sweep carries the nearest kinds down and to the right, and a second carries them back.
    fn list_crosses(&mut self, position: &Position) {
        let (layout, cols) = (position.layout, position.layout.cols);
        let spot = |row: usize, col: usize| Spot::new(row + Spot::MARGIN, col + Spot::MARGIN);
        self.sights.resize(layout.rows * cols, Sight::default());
        self.hopeful.resize(cols, 0);
        self.cost = 5 * self.sights.len();

        let mut vertical = [NOTHING; 64];
        for (row, sights) in self.sights.chunks_exact_mut(cols).enumerate() {
            let mut left = NOTHING;
            for (col, (sight, up)) in sights.iter_mut().zip(&mut vertical).enumerate() {
                let is_open = position.space.is_open(spot(row, col));
                let kind = position.tile_at(spot(row, col)).map_or(NOTHING, |tile| layout.kind_of(tile) as u16 + 1);
                *sight = Sight { is_open, kind, left, up: *up };
                (left, *up) = (sight.passes_on(left), sight.passes_on(*up));
            }
        }
        vertical.fill(NOTHING);
        for (row, sights) in self.sights.chunks_exact(cols).enumerate().rev() {
            let mut right = NOTHING;
            let removes_tiles = sights.iter().zip(&mut vertical).rev().map(|(sight, down)| {
                let removes = sight.is_open & has_twins([sight.left, sight.up, right, *down]);
                (right, *down) = (sight.passes_on(right), sight.passes_on(*down));
                removes
            });
            let from_the_right = keep(&mut self.hopeful, removes_tiles);
            self.steps.extend(from_the_right.iter().map(|&back| Step::Cross(spot(row, cols - 1 - usize::from(back)))));
        }
    }
}

impl Sight {
    /// What the next cell along sees, given what this one does.
    fn passes_on(self, seen: u16) -> u16 {
        std::hint::select_unpredictable(self.is_open, seen, self.kind)
    }
}

fn has_twins([a, b, c, d]: [u16; 4]) -> bool {
    let is_twin = |kind: u16, other: u16| (kind == other) & (kind != NOTHING);
    is_twin(a, b) | is_twin(a, c) | is_twin(a, d) | is_twin(b, c) | is_twin(b, d) | is_twin(c, d)
}

/// The indices at which `wanted` is true.
#[inline]
fn keep(buffer: &mut [u16], wanted: impl Iterator<Item = bool>) -> &[u16] {
    let mut count = 0;
    for (index, wanted) in wanted.enumerate() {
        buffer[count] = index as u16;
        count += usize::from(wanted);
    }
    &buffer[..count]
}
