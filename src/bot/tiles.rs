//! A board whose tiles keep their identity as they slide.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::game::{Board, Cell, EMPTY, Gravity, Middle, Move, Rules, WALL, link};

/// A gravity mode in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slide {
    pub gravity: Gravity,
    pub middle: Middle,
}

impl Slide {
    pub fn of(rules: &Rules) -> Self {
        Self { gravity: rules.gravity, middle: rules.middle }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub usize);

/// A move, known by the tiles that it removes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intent {
    /// Sorted.
    pub tiles: Vec<Tile>,
    /// The empty cell to tap, in Color Tiles.
    crossing: Option<Cell>,
}

impl Intent {
    pub fn is_link(&self) -> bool {
        self.crossing.is_none()
    }
}

/// Whatever occupies a cell is a tile here. It has a *look*, which a frame shows and which is [`WALL`] if unknown,
/// and a *kind*, which it is played as and which is [`WALL`] if it stays put.
#[derive(Clone, Debug)]
pub struct Tiles {
    /// Each tile's number plus one.
    places: Board,
    looks: Rc<[i32]>,
    kinds: Rc<[i32]>,
    /// Cells that look empty, and are played as obstacles.
    blocked: Rc<[Cell]>,
}

impl Tiles {
    pub fn new(looks: &Board) -> Self {
        let places = Board::empty(looks.rows(), looks.cols());
        Self { places, looks: Rc::new([]), kinds: Rc::new([]), blocked: Rc::new([]) }.changed_to(looks)
    }

    /// The tiles that `looks` shows. Those that lie as they did stay themselves.
    pub fn changed_to(&self, looks: &Board) -> Self {
        let mut new = Vec::new();
        let places = Board::from_fn(looks.rows(), looks.cols(), |cell| match self.at(cell) {
            _ if looks[cell] == EMPTY => EMPTY,
            Some(tile) if self.look(tile) == looks[cell] => self.places[cell],
            _ => {
                new.push(looks[cell]);
                (self.looks.len() + new.len()) as i32
            }
        });
        let [looks, kinds] = [&self.looks, &self.kinds].map(|known| known.iter().chain(&new).copied().collect());
        Self { places, looks, kinds, blocked: self.blocked.clone() }
    }

    /// The same tiles, each played as the kind that `kind` gives for it and its look.
    pub fn played_as(&self, kind: impl Fn(Tile, i32) -> i32) -> Self {
        let kinds = self.looks.iter().enumerate().map(|(number, &look)| kind(Tile(number), look)).collect();
        Self { kinds, ..self.clone() }
    }

    /// The same tiles, with `cells` played as obstacles while they look empty.
    pub fn blocking(&self, cells: &[Cell]) -> Self {
        Self { blocked: cells.into(), ..self.clone() }
    }

    /// The board that the rules apply to.
    pub fn board(&self) -> Board {
        let mut board = self.labelled(&self.kinds);
        self.blocked.iter().filter(|&&cell| self.at(cell).is_none()).for_each(|&cell| board[cell] = WALL);
        board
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

    pub fn kind(&self, tile: Tile) -> i32 {
        self.kinds[tile.0]
    }

    pub fn looks_beside(&self, intent: &Intent) -> Vec<i32> {
        self.beside(intent).into_iter().map(|tile| self.look(tile)).collect()
    }

    /// The tiles that touch those of `intent`.
    pub fn beside(&self, intent: &Intent) -> Vec<Tile> {
        let neighbours = |cell: Cell| {
            [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .map(|(down, right)| self.places.cell_at(cell.row as i32 + down, cell.col as i32 + right))
        };
        let cells = intent.tiles.iter().filter_map(|&tile| self.cell_of(tile)).flat_map(neighbours).flatten();
        cells.filter_map(|cell| self.at(cell)).filter(|tile| !intent.tiles.contains(tile)).collect()
    }

    pub fn same_places(&self, other: &Self) -> bool {
        self.places == other.places
    }

    /// What a match leaves.
    pub fn after_match(&self, intent: &Intent, slide: Slide) -> Self {
        self.without(&intent.tiles, slide)
    }

    pub fn without(&self, gone: &[Tile], slide: Slide) -> Self {
        let mut next = self.clone();
        gone.iter().filter_map(|&tile| self.cell_of(tile)).for_each(|cell| next.places[cell] = EMPTY);
        if slide.gravity != Gravity::None {
            let board = next.board();
            let fixed: Vec<Cell> = board.cells().filter(|&cell| board[cell] == WALL).collect();
            fixed.iter().for_each(|&cell| next.places[cell] = WALL);
            slide.gravity.settle(&mut next.places, slide.middle);
            fixed.iter().for_each(|&cell| next.places[cell] = self.places[cell]);
        }
        next
    }

    /// The tiles after `made`, legal or not. With no move made, they slide all the same.
    pub fn slid(&self, made: &[Intent], slide: Slide) -> Self {
        let start = if made.is_empty() { self.without(&[], slide) } else { self.clone() };
        made.iter().fold(start, |tiles, intent| tiles.after_match(intent, slide))
    }

    /// Whether the link of `intent` takes two corners at the least.
    pub fn is_winding(&self, intent: &Intent, rules: &Rules) -> bool {
        let Some(Move::Link(first, second)) = self.step(intent) else { return false };
        link::path(&self.board(), first, second, rules.edge_paths)
            .is_some_and(|ends_and_corners| ends_and_corners.len() == 4)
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
            tiles.allows(intent, rules).then(|| tiles.after_match(intent, Slide::of(rules)))
        })
    }

    /// The taps for each of `intents` in turn, leaving out those whose tiles are gone.
    pub fn steps<'a>(&self, intents: impl IntoIterator<Item = &'a Intent>, slide: Slide) -> Vec<Move> {
        let mut tiles = self.clone();
        let step = |intent: &Intent| {
            let step = tiles.step(intent)?;
            tiles = tiles.after_match(intent, slide);
            Some(step)
        };
        intents.into_iter().filter_map(step).collect()
    }

    fn labelled(&self, labels: &[i32]) -> Board {
        let label = |cell: Cell| self.at(cell).map_or(EMPTY, |tile| labels[tile.0]);
        Board::from_fn(self.places.rows(), self.places.cols(), label)
    }
}

/// How many tiles each look has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census(BTreeMap<i32, usize>);

impl Census {
    pub fn of(board: &Board) -> Self {
        board.tiles().map(|cell| board[cell]).collect()
    }

    pub fn count(&self, look: i32) -> usize {
        self.0.get(&look).copied().unwrap_or_default()
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    /// Each look that has any tile, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (i32, usize)> + '_ {
        self.0.iter().map(|(&look, &count)| (look, count))
    }

    pub fn looks(&self) -> impl ExactSizeIterator<Item = i32> + '_ {
        self.0.keys().copied()
    }

    /// The looks of which a tile lacks a twin.
    pub fn odd_looks(&self) -> impl Iterator<Item = i32> + '_ {
        self.looks().filter(|&look| self.count(look) % 2 == 1)
    }

    /// The tiles that this has and `other` lacks.
    pub fn beyond(&self, other: &Self) -> Self {
        let surplus = self.iter().map(|(look, count)| (look, count.saturating_sub(other.count(look))));
        Self(surplus.filter(|&(_, count)| count > 0).collect())
    }

    /// Takes a tile of `look` away, and returns whether there was one.
    pub fn take(&mut self, look: i32) -> bool {
        let Some(count) = self.0.remove(&look) else { return false };
        self.0.extend((count > 1).then_some((look, count - 1)));
        true
    }
}

impl FromIterator<i32> for Census {
    fn from_iter<I: IntoIterator<Item = i32>>(looks: I) -> Self {
        let mut counts = BTreeMap::new();
        looks.into_iter().for_each(|look| *counts.entry(look).or_default() += 1);
        Self(counts)
    }
}

/// How many cells are unknown, and how many tiles lack a twin. A board *adds up* if there are none.
pub fn loose_ends(board: &Board) -> usize {
    let unknown = board.cells().filter(|&cell| board[cell] == WALL).count();
    unknown + Census::of(board).odd_looks().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEFT: Slide = Slide { gravity: Gravity::Left, middle: Middle::Second };

    #[test]
    fn an_obstacle_keeps_its_look_and_holds_tiles_back() {
        let tiles = Tiles::new(&Board::from_rows(&[[1, 1, 2, 7, 0, 2, 0, 3]]));
        let tiles = tiles.played_as(|_, look| if look == 7 { WALL } else { look }).blocking(&[Cell::new(0, 6)]);
        let after = tiles.without(&[Tile(0), Tile(1)], LEFT);
        assert_eq!(after.appearance(), Board::from_rows(&[[2, 0, 0, 7, 2, 0, 0, 3]]));
        assert_eq!(after.board(), Board::from_rows(&[[2, 0, 0, -1, 2, 0, -1, 3]]));
    }

    #[test]
    fn tiles_that_a_change_leaves_alone_stay_themselves() {
        let tiles = Tiles::new(&Board::from_rows(&[[1, 2, 2, 1]])).changed_to(&Board::from_rows(&[[1, 2, 1, 2]]));
        assert_eq!([0, 1, 2].map(|col| tiles.at(Cell::new(0, col))), [0, 1, 4].map(|number| Some(Tile(number))));
    }
}
