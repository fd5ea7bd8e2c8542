//! A board whose tiles keep their identity as they slide.

use std::rc::Rc;

use super::sliding::Slide;
use crate::game::{Board, Cell, EMPTY, Move, Rules, WALL};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(usize);

impl Tile {
    pub fn index(self) -> usize {
        self.0
    }
}

/// A move, known by the tiles that it removes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intent {
    /// Sorted.
    pub tiles: Vec<Tile>,
    /// The empty cell to tap, in Color Tiles.
    crossing: Option<Cell>,
}

#[derive(Clone, Debug)]
pub struct Tiles {
    /// Each tile's index plus one.
    places: Board,
    /// For each tile, the kind that it looks like.
    looks: Rc<[i32]>,
    /// For each tile, the kind that it is played as: another, once the game has refused its like.
    kinds: Rc<[i32]>,
}

impl Tiles {
    pub fn new(board: &Board) -> Self {
        let mut places = board.clone();
        board.tiles().zip(1..).for_each(|(cell, number)| places[cell] = number);
        let looks: Rc<[i32]> = board.tiles().map(|cell| board[cell]).collect();
        Self { places, kinds: Rc::clone(&looks), looks }
    }

    /// The board that the rules apply to.
    pub fn board(&self) -> Board {
        self.labelled(&self.kinds)
    }

    /// The board that a frame should show.
    pub fn appearance(&self) -> Board {
        self.labelled(&self.looks)
    }

    pub fn count(&self) -> usize {
        self.places.tile_count()
    }

    pub fn iter(&self) -> impl Iterator<Item = Tile> + '_ {
        self.places.cells().filter_map(|cell| self.at(cell))
    }

    pub fn at(&self, cell: Cell) -> Option<Tile> {
        usize::try_from(self.places[cell] - 1).ok().map(Tile)
    }

    pub fn cell_of(&self, tile: Tile) -> Option<Cell> {
        self.places.cells().find(|&cell| self.at(cell) == Some(tile))
    }

    pub fn look(&self, tile: Tile) -> i32 {
        self.looks[tile.0]
    }

    pub fn of_look(&self, look: i32) -> Vec<Tile> {
        self.iter().filter(|&tile| self.look(tile) == look).collect()
    }

    pub fn same_places(&self, other: &Self) -> bool {
        self.places == other.places
    }

    pub fn without(&self, gone: &[Tile], slide: Slide) -> Self {
        let mut next = self.clone();
        for cell in self.places.cells().filter(|&cell| self.at(cell).is_some_and(|tile| gone.contains(&tile))) {
            next.places[cell] = EMPTY;
        }
        slide.gravity.settle(&mut next.places, slide.middle);
        next
    }

    /// With every tile that looks like `look` turned into an obstacle.
    pub fn with_fixed(&self, look: i32) -> Self {
        let mut next = self.clone();
        for cell in self.places.cells().filter(|&cell| self.at(cell).is_some_and(|tile| self.look(tile) == look)) {
            next.places[cell] = WALL;
        }
        next
    }

    /// With the tiles back that have been turned into obstacles since `before`.
    pub fn unfixed(&self, before: &Self) -> Self {
        let place = |cell: Cell| if self.places[cell] == WALL { before.places[cell] } else { self.places[cell] };
        Self { places: Board::from_fn(self.places.rows(), self.places.cols(), place), ..self.clone() }
    }

    pub fn played_as(&self, kind: impl Fn(Tile) -> i32) -> Self {
        Self { kinds: (0..self.looks.len()).map(|index| kind(Tile(index))).collect(), ..self.clone() }
    }

    /// What `step` would remove, or `None` if it is illegal.
    pub fn intent(&self, step: Move, rules: &Rules) -> Option<Intent> {
        let mut tiles: Vec<Tile> =
            rules.removed_by(&self.board(), step).iter().filter_map(|&cell| self.at(cell)).collect();
        tiles.sort();
        let crossing = if let Move::Cross(cell) = step { Some(cell) } else { None };
        (!tiles.is_empty()).then_some(Intent { tiles, crossing })
    }

    /// Where to tap for `intent` now, legal or not; `None` if one of its tiles is gone.
    pub fn step(&self, intent: &Intent) -> Option<Move> {
        let cells: Vec<Cell> = intent.tiles.iter().map(|&tile| self.cell_of(tile)).collect::<Option<_>>()?;
        Some(intent.crossing.map_or(Move::Link(cells[0], cells[1]), Move::Cross))
    }

    pub fn allows(&self, intent: &Intent, rules: &Rules) -> bool {
        self.step(intent).and_then(|step| self.intent(step, rules)).as_ref() == Some(intent)
    }

    /// The tiles after all of `intents`, or `None` if one is illegal when its turn comes.
    pub fn after<'a>(&self, intents: impl IntoIterator<Item = &'a Intent>, rules: &Rules) -> Option<Self> {
        intents.into_iter().try_fold(self.clone(), |tiles, intent| {
            tiles.allows(intent, rules).then(|| tiles.without(&intent.tiles, Slide::of(rules)))
        })
    }

    /// The taps for each of `intents` in turn, leaving out those whose tiles are gone.
    pub fn steps<'a>(&self, intents: impl IntoIterator<Item = &'a Intent>, slide: Slide) -> Vec<Move> {
        let mut tiles = self.clone();
        let step = |intent: &Intent| {
            let step = tiles.step(intent)?;
            tiles = tiles.without(&intent.tiles, slide);
            Some(step)
        };
        intents.into_iter().filter_map(step).collect()
    }

    fn labelled(&self, labels: &[i32]) -> Board {
        let label = |cell: Cell| self.at(cell).map_or(self.places[cell], |tile| labels[tile.0]);
        Board::from_fn(self.places.rows(), self.places.cols(), label)
    }
}
