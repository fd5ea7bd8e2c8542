//! Follows a board from frame to frame, using what each cell looked like before.

use image::RgbImage;

use super::{Kinds, Lattice, Reading, Sighting, Thumbnail};
use crate::game::{Cell, EMPTY};

/// Enough for a tile, its selection, a banner and the background.
const LOOKS_PER_CELL: usize = 6;

pub struct Tracker {
    lattice: Lattice,
    kinds: Kinds,
    screen: (u32, u32),
    /// For each cell in reading order: its look in the first frame, then later ones.
    looks: Vec<Vec<Look>>,
    /// For each cell: its latest pixels, and how often they have changed.
    latest: Vec<(Thumbnail, u64)>,
}

struct Look {
    pixels: Thumbnail,
    sighting: Sighting,
    /// What it was seen as before the cell's earlier looks were weighed.
    by_itself: Sighting,
}

impl Tracker {
    pub fn new(picture: &RgbImage, reading: &Reading) -> Self {
        let (lattice, kinds) = (reading.lattice, reading.kinds.clone());
        let first_look = |cell: Cell| {
            let sighting = match reading.board[cell] {
                EMPTY => Sighting::Bare,
                ..EMPTY => Sighting::Unknown,
                kind => {
                    let marked = kinds.recognise(picture, &lattice, cell) == Sighting::Tile { kind, marked: true };
                    Sighting::Tile { kind, marked }
                }
            };
            vec![Look { pixels: Thumbnail::of_cell(picture, &lattice, cell), sighting, by_itself: sighting }]
        };
        let looks: Vec<_> = reading.board.cells().map(first_look).collect();
        let latest = looks.iter().map(|looks| (looks[0].pixels.clone(), 0)).collect();
        Self { lattice, kinds, screen: picture.dimensions(), looks, latest }
    }

    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// A number that changes whenever the cell's pixels do.
    pub fn appearance(&self, cell: Cell) -> u64 {
        self.latest[self.index(cell)].1
    }

    /// What each cell shows, in reading order.
    pub fn look(&mut self, picture: &RgbImage) -> Vec<Sighting> {
        if picture.dimensions() != self.screen {
            return vec![Sighting::Unknown; self.looks.len()];
        }
        let cols = self.lattice.cols;
        (0..self.looks.len()).map(|index| self.look_at(picture, Cell::new(index / cols, index % cols))).collect()
    }

    /// What a cell shows if its earlier looks are ignored.
    pub fn look_afresh(&self, picture: &RgbImage, cell: Cell) -> Sighting {
        self.kinds.recognise(picture, &self.lattice, cell)
    }

    /// Whether the cell passes for a marked tile only by its likeness to the tile that lay there.
    pub fn is_guessed(&self, cell: Cell) -> bool {
        let index = self.index(cell);
        self.looks[index].iter().find(|look| look.pixels.same_as(&self.latest[index].0)).is_some_and(|look| {
            matches!(
                (look.sighting, look.by_itself),
                (Sighting::Tile { marked: true, .. }, Sighting::Bare | Sighting::Unknown)
            )
        })
    }

    /// Takes a cell that was not made out for the `kind` expected there, if no other dealt kind is much more like it.
    pub fn vouch_for(&mut self, cell: Cell, kind: i32) {
        let (now, tile) = (&self.latest[self.index(cell)].0, Sighting::Tile { kind, marked: false });
        let likeness = |wanted: &dyn Fn(&&Look) -> bool| {
            self.dealt().filter(wanted).map(|look| look.pixels.likeness(now)).fold(0.0, f32::max)
        };
        if likeness(&|look| look.sighting == tile) > 0.5_f32.max(likeness(&|_| true) - 0.1) {
            self.correct(cell, tile);
        }
    }

    /// From now on, the cell's present look counts as `sighting`.
    pub fn correct(&mut self, cell: Cell, sighting: Sighting) {
        let index = self.index(cell);
        let now = &self.latest[index].0;
        self.looks[index].iter_mut().filter(|look| look.pixels.same_as(now)).for_each(|look| look.sighting = sighting);
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.lattice.cols + cell.col
    }

    fn dealt(&self) -> impl Iterator<Item = &Look> {
        self.looks.iter().map(|looks| &looks[0])
    }

    fn look_at(&mut self, picture: &RgbImage, cell: Cell) -> Sighting {
        let (index, pixels) = (self.index(cell), Thumbnail::of_cell(picture, &self.lattice, cell));
        let latest = &mut self.latest[index];
        if !latest.0.same_as(&pixels) {
            *latest = (pixels.clone(), latest.1 + 1);
        }
        if let Some(earlier) = self.looks[index].iter().find(|earlier| earlier.pixels.same_as(&pixels)) {
            return earlier.sighting;
        }
        let by_itself = self.look_afresh(picture, cell);
        let sighting = self.weigh(by_itself, &pixels, &self.looks[index]);
        if sighting != by_itself {
            log::trace!("{cell:?} is {sighting:?} by its earlier looks, and {by_itself:?} by itself");
        }
        let looks = &mut self.looks[index];
        if looks.len() == LOOKS_PER_CELL {
            looks.remove(1);
        }
        looks.push(Look { pixels, sighting, by_itself });
        sighting
    }

    /// What a new look shows, given what it is `seen` as by itself and the cell's earlier `looks`.
    fn weigh(&self, seen: Sighting, now: &Thumbnail, looks: &[Look]) -> Sighting {
        // Shadows, sides and frames come and go at the rim; the middle says what lies in the cell.
        let Some(earlier) = looks.iter().find(|earlier| earlier.pixels.same_middle(now)) else {
            return match seen {
                Sighting::Tile { .. } => seen,
                Sighting::Bare => tinted(now, looks).unwrap_or(seen),
                Sighting::Unknown => tinted(now, looks).or_else(|| self.slid_here(now, looks)).unwrap_or(seen),
            };
        };
        match (seen, earlier.sighting) {
            (Sighting::Tile { kind, marked: false }, Sighting::Tile { kind: was, .. }) if kind != was => seen,
            (_, Sighting::Tile { kind, marked }) => {
                Sighting::Tile { kind, marked: marked != earlier.pixels.differs_on_every_side(now) }
            }
            (Sighting::Tile { .. }, Sighting::Unknown) => seen,
            (_, earlier) => earlier,
        }
    }

    /// A tile that is not made out in a new place may still look much as it did where it was dealt.
    fn slid_here(&self, now: &Thumbnail, earlier: &[Look]) -> Option<Sighting> {
        let tiles = || self.dealt().filter(|look| matches!(look.sighting, Sighting::Tile { .. }));
        if let Some(same) = tiles().find(|look| look.pixels.same_middle(now)) {
            return Some(same.sighting);
        }
        let likenesses: Vec<(f32, Sighting)> = tiles().map(|look| (look.pixels.likeness(now), look.sighting)).collect();
        let &(best, tile) = likenesses.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let stands_out = likenesses.iter().all(|&(likeness, other)| other == tile || likeness < best - 0.15);
        // A tile that has lain here looks otherwise because it is lit or covered.
        (best > 0.75 && stands_out && earlier.iter().all(|look| look.sighting != tile)).then_some(tile)
    }
}

/// The tile that lay in a cell, if it still does under a tint.
fn tinted(now: &Thumbnail, looks: &[Look]) -> Option<Sighting> {
    // A marked look is itself a guess, and guesses that build on one another drift.
    looks.iter().rev().find_map(|earlier| match earlier.sighting {
        Sighting::Tile { kind, marked: false } if now.is_tinted(&earlier.pixels) => {
            Some(Sighting::Tile { kind, marked: true })
        }
        _ => None,
    })
}
