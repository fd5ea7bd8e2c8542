//! What never changes during a search: the tiles' kinds, the walls and where tiles slide from.

use std::collections::HashSet;
use std::ops::Range;

use super::space::{Space, Spot};
use crate::game::{Board, Cell, EMPTY, Gravity, Matching, Rules};

/// A tile keeps its number wherever it slides. Tiles of one kind have consecutive numbers.
pub type Tile = u16;
pub const NO_TILE: Tile = Tile::MAX;

pub struct Layout {
    pub rules: Rules,
    pub rows: usize,
    pub cols: usize,
    /// The board without its tiles.
    pub walls: Space,
    pub wall_cells: Vec<Cell>,
    /// Where each tile begins.
    pub origins: Vec<Spot>,
    /// The tiles of each kind, the doubtful ones last.
    pub kinds: Vec<Range<Tile>>,
    /// The lanes of [`Gravity::lanes`], cut at the walls.
    pub lanes: Vec<Vec<Spot>>,
    /// Whether tiles slide along both axes, so that a match can move tiles anywhere.
    pub lanes_cross: bool,
    kind_of: Vec<u16>,
    doubtful: Vec<bool>,
    /// For each spot, the next one up its lane, or [`Spot::GONE`].
    behind: Vec<Spot>,
    tile_keys: Vec<u64>,
    spot_keys: Vec<u64>,
}

impl Layout {
    pub fn new(board: &Board, rules: &Rules, doubtful: &[Cell]) -> Self {
        let (rows, cols) = (board.rows(), board.cols());
        assert!(rows.max(cols) <= Board::MAX_SIDE, "a {rows}x{cols} board is past the limit");
        let doubtful: HashSet<_> = doubtful.iter().collect();
        let mut tiles: Vec<_> = board.tiles().map(|cell| (board[cell], doubtful.contains(&cell), cell)).collect();
        tiles.sort_unstable();

        let mut keys = fastrand::Rng::with_seed(0);
        let (mut kinds, mut kind_of, mut tile_keys) = (Vec::new(), Vec::new(), Vec::new());
        for twins in tiles.chunk_by(|a, b| a.0 == b.0) {
            let (first, end) = (kind_of.len(), kind_of.len() + twins.len());
            kind_of.resize(end, kinds.len() as u16);
            tile_keys.resize(end, keys.u64(..) | 1);
            kinds.push(first as Tile..end as Tile);
        }

        let mut walls = Space::new(rows, cols, rules.matching == Matching::Link && rules.edge_paths);
        let wall_cells: Vec<_> = board.cells().filter(|&cell| board[cell] < EMPTY).collect();
        wall_cells.iter().for_each(|&cell| walls.toggle(Spot::of(cell)));
        let whole_lanes = rules.gravity.lanes(rows, cols, rules.middle);
        let lanes = whole_lanes.iter().flat_map(|lane| lane.split(|&cell| board[cell] < EMPTY));

        let spots = (rows + 2 * Spot::MARGIN) * (cols + 2 * Spot::MARGIN);
        let mut layout = Self {
            rules: *rules,
            rows,
            cols,
            walls,
            wall_cells,
            origins: tiles.iter().map(|&(_, _, cell)| Spot::of(cell)).collect(),
            kinds,
            lanes: lanes.map(|lane| lane.iter().copied().map(Spot::of).collect()).collect(),
            lanes_cross: matches!(rules.gravity, Gravity::In | Gravity::Out),
            kind_of,
            doubtful: tiles.iter().map(|&(_, doubtful, _)| doubtful).collect(),
            behind: vec![Spot::GONE; spots],
            tile_keys,
            spot_keys: (0..spots).map(|_| keys.u64(..)).collect(),
        };
        for neighbours in layout.lanes.iter().flat_map(|lane| lane.windows(2)) {
            let index = layout.index(neighbours[0]);
            layout.behind[index] = neighbours[1];
        }
        layout
    }

    /// Whether a legal move stays legal whatever else is played first.
    pub fn is_monotone(&self) -> bool {
        self.rules.matching == Matching::Link && self.rules.gravity == Gravity::None
    }

    pub fn spot_count(&self) -> usize {
        self.behind.len()
    }

    pub fn index(&self, spot: Spot) -> usize {
        usize::from(spot.row) * (self.cols + 2 * Spot::MARGIN) + usize::from(spot.col)
    }

    pub fn kind_of(&self, tile: Tile) -> usize {
        usize::from(self.kind_of[usize::from(tile)])
    }

    pub fn is_doubtful(&self, tile: Tile) -> bool {
        self.doubtful[usize::from(tile)]
    }

    pub fn behind(&self, spot: Spot) -> Spot {
        self.behind[self.index(spot)]
    }

    /// What `tile` at `spot` adds to the hash of a position. It is the same for tiles of one kind.
    pub fn key(&self, tile: Tile, spot: Spot) -> u64 {
        self.tile_keys[usize::from(tile)].wrapping_mul(self.spot_keys[self.index(spot)])
    }
}
