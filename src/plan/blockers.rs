//! How many tiles stand between two twins, on the path of at most two corners that has the fewest.
//!
//! Each cell has a weight, and a *depth* along its row and its column: the weight before it plus half
//! its own. A straight leg then weighs the difference of two depths, and the paths through all the
//! middle lines are weighed at once, a byte each, in loops that the compiler turns into SIMD.

use std::array;

use super::layout::Layout;
use super::position::Position;
use super::space::Spot;

const HALF_TILE: u8 = 1;
/// A wall never goes, but the twins may slide past it.
const HALF_WALL: u8 = 3;

/// Depths for a board whose sides, with the border, are at most `N` long.
pub struct Blockers<const N: usize> {
    by_row: Axis<N>,
    by_col: Axis<N>,
}

/// What a tile adds to any path that ends on it.
#[derive(Clone, Copy)]
pub struct End<const N: usize> {
    /// The weight of the outer leg to each middle row, and to each middle column.
    legs: [[u8; N]; 2],
    /// The depth at which that leg meets the middle line.
    depths: [[u8; N]; 2],
}

impl<const N: usize> Blockers<N> {
    pub fn new(layout: &Layout) -> Self {
        let edge_paths = layout.rules.edge_paths;
        let mut by_row = Axis::new(layout.rows, layout.cols, edge_paths);
        let mut by_col = Axis::new(layout.cols, layout.rows, edge_paths);
        for &wall in &layout.wall_cells {
            let (row, col) = bordered::<N>(Spot::of(wall));
            (by_row.walls[row][col], by_col.walls[col][row]) = (HALF_WALL, HALF_WALL);
        }
        Self { by_row, by_col }
    }

    pub fn measure(&mut self, position: &Position) {
        self.by_row.halves.copy_from_slice(&self.by_row.walls);
        self.by_col.halves.copy_from_slice(&self.by_col.walls);
        for &spot in position.spots().iter().filter(|&&spot| spot != Spot::GONE) {
            let (row, col) = bordered::<N>(spot);
            (self.by_row.halves[row][col], self.by_col.halves[col][row]) = (HALF_TILE, HALF_TILE);
        }
        self.by_row.add_up();
        self.by_col.add_up();
    }

    #[inline]
    pub fn end(&self, spot: Spot) -> End<N> {
        let (row, col) = bordered::<N>(spot);
        End {
            legs: [self.by_col.legs(col, row), self.by_row.legs(row, col)],
            depths: [self.by_col.across[col], self.by_row.across[row]],
        }
    }
}

impl<const N: usize> End<N> {
    #[inline]
    pub fn blockers_to(&self, other: &Self) -> u8 {
        let weigh = |axis: usize, line: usize| {
            let middle = self.depths[axis][line].abs_diff(other.depths[axis][line]);
            self.legs[axis][line].saturating_add(other.legs[axis][line]).saturating_add(middle)
        };
        let lightest = (0..N).fold(u8::MAX, |lightest, line| lightest.min(weigh(0, line)).min(weigh(1, line)));
        // Half of each twin lies on the path.
        (lightest / (2 * HALF_TILE)).saturating_sub(1)
    }
}

fn bordered<const N: usize>(spot: Spot) -> (usize, usize) {
    (usize::from(spot.row - 1) % N, usize::from(spot.col - 1) % N)
}

/// All rows or all columns, the border included.
struct Axis<const N: usize> {
    walls: Vec<[u8; N]>,
    /// Half the weight of each cell.
    halves: Vec<[u8; N]>,
    /// Each cell's depth along its line.
    along: Vec<[u8; N]>,
    /// Each cell's depth in the other direction.
    across: Vec<[u8; N]>,
    /// All ones at the places along a line where no path may turn.
    closed: [u8; N],
}

impl<const N: usize> Axis<N> {
    fn new(count: usize, length: usize, edge_paths: bool) -> Self {
        let open = if edge_paths { 0..=length + 1 } else { 1..=length };
        let zeros = vec![[0; N]; count + 2];
        let closed = array::from_fn(|at| if open.contains(&at) { 0 } else { u8::MAX });
        Self { walls: zeros.clone(), halves: zeros.clone(), along: zeros.clone(), across: zeros, closed }
    }

    fn add_up(&mut self) {
        let mut before = [0_u8; N];
        for ((halves, along), across) in self.halves.iter().zip(&mut self.along).zip(&mut self.across) {
            *across = array::from_fn(|at| before[at].wrapping_add(halves[at]));
            before = array::from_fn(|at| across[at].wrapping_add(halves[at]));
            // Multiplying by a one in every byte gives the running totals of eight bytes.
            let mut carried = 0_u64;
            for (halves, along) in halves.as_chunks().0.iter().zip(along.as_chunks_mut().0) {
                let halves = u64::from_le_bytes(*halves);
                let totals = (2 * halves + carried).wrapping_mul(0x0101_0101_0101_0101);
                *along = totals.wrapping_sub(halves).to_le_bytes();
                carried = totals >> 56;
            }
        }
    }

    #[inline]
    fn legs(&self, line: usize, from: usize) -> [u8; N] {
        let along = &self.along[line];
        array::from_fn(|to| along[to].abs_diff(along[from]) | self.closed[to])
    }
}
