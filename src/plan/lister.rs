//! Lists the legal steps of a position. Most of a search is spent here, so the loops are long and avoid branches.

use super::layout::Tile;
use super::position::Position;
use super::space::{Reach, Spot};
use super::step::Step;
use crate::game::{Cell, Matching};

/// A huge board of few kinds has millions of links, and any few of them will do.
const ENOUGH_LINKS: usize = 256;
/// Kinds count from one here.
const OPEN: u16 = 0;
const WALL: u16 = u16::MAX;

/// A kind, [`OPEN`] or [`WALL`] for each column.
type Row = [u16; 64];

/// Keeps its buffers from one position to the next.
#[derive(Default)]
pub struct Lister {
    pub steps: Vec<Step>,
    /// What the last listing took, in nanoseconds or so.
    pub cost: usize,
    tiles: Vec<Tile>,
    reaches: Vec<(Reach, u16)>,
    hopeful: Vec<u16>,
    grid: Vec<Row>,
    /// What each cell sees above it.
    above: Vec<Row>,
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
        self.hopeful.resize(position.spots().len(), 0);
        let tiles = present(&mut self.tiles, position);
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

    /// One sweep carries the nearest kinds down the board, and a second carries them back up.
    fn list_crosses(&mut self, position: &Position) {
        let cols = position.layout.cols;
        self.draw_grid(position);
        self.above.resize(self.grid.len(), [WALL; 64]);
        self.hopeful.resize(cols, 0);
        self.cost = 4 * self.grid.len() * cols + 2 * position.spots().len();

        let mut seen = [WALL; 64];
        for (row, above) in self.grid.iter().zip(&mut self.above) {
            *above = seen;
            look_past(&mut seen, row);
        }
        let [mut below, mut left, mut right] = [[WALL; 64]; 3];
        for (index, (row, above)) in self.grid.iter().zip(&self.above).enumerate().rev() {
            let (mut from_left, mut from_right) = (WALL, WALL);
            for (near, far) in (0..cols).zip((0..cols).rev()) {
                (left[near], right[far]) = (from_left, from_right);
                (from_left, from_right) = (nearer(row[near], from_left), nearer(row[far], from_right));
            }
            let mut removes = [false; 64];
            for col in 0..cols.next_multiple_of(8).min(64) {
                removes[col] = (row[col] == OPEN) & has_twins([left[col], right[col], above[col], below[col]]);
            }
            let taps = keep(&mut self.hopeful, removes[..cols].iter().copied());
            self.steps.extend(taps.iter().map(|&col| Step::Cross(Spot::of(Cell::new(index, usize::from(col))))));
            look_past(&mut below, row);
        }
    }

    fn draw_grid(&mut self, position: &Position) {
        let layout = position.layout;
        self.grid.clear();
        self.grid.resize(layout.rows, [OPEN; 64]);
        for wall in &layout.wall_cells {
            self.grid[wall.row][wall.col] = WALL;
        }
        for &tile in present(&mut self.tiles, position) {
            let cell = position.spot_of(tile).cell();
            self.grid[cell.row][cell.col] = layout.kind_of(tile) as u16 + 1;
        }
    }
}

/// Turns what each cell of `row` sees one way into what the next row sees.
fn look_past(seen: &mut Row, row: &Row) {
    seen.iter_mut().zip(row).for_each(|(seen, &here)| *seen = nearer(here, *seen));
}

fn nearer(here: u16, beyond: u16) -> u16 {
    std::hint::select_unpredictable(here == OPEN, beyond, here)
}

fn has_twins([a, b, c, d]: [u16; 4]) -> bool {
    let is_twin = |kind: u16, other: u16| (kind == other) & (kind != WALL);
    is_twin(a, b) | is_twin(a, c) | is_twin(a, d) | is_twin(b, c) | is_twin(b, d) | is_twin(c, d)
}

/// The tiles that are left, in order.
fn present<'a>(buffer: &'a mut Vec<Tile>, position: &Position) -> &'a [Tile] {
    buffer.resize(position.spots().len(), 0);
    keep(buffer, position.spots().iter().map(|&spot| spot != Spot::GONE))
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
