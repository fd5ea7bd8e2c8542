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
    looks: Vec<Vec<(Thumbnail, Sighting)>>,
    /// For each cell: its latest look, and how often that has changed.
    latest: Vec<(Thumbnail, u64)>,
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
            vec![(Thumbnail::of_cell(picture, &lattice, cell), sighting)]
        };
        let looks: Vec<_> = reading.board.cells().map(first_look).collect();
        let latest = looks.iter().map(|looks| (looks[0].0.clone(), 0)).collect();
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

    /// Takes a cell that was not made out for the `kind` expected there, if no other dealt kind is much more like it.
    pub fn vouch_for(&mut self, cell: Cell, kind: i32) {
        let (now, tile) = (&self.latest[self.index(cell)].0, Sighting::Tile { kind, marked: false });
        let likeness = |wanted: &dyn Fn(Sighting) -> bool| {
            let dealt = self.looks.iter().map(|looks| &looks[0]).filter(|(_, sighting)| wanted(*sighting));
            dealt.map(|(look, _)| look.likeness(now)).fold(0.0, f32::max)
        };
        if likeness(&|sighting| sighting == tile) > 0.5_f32.max(likeness(&|_| true) - 0.1) {
            self.correct(cell, tile);
        }
    }

    /// From now on, the cell's present look counts as `sighting`.
    pub fn correct(&mut self, cell: Cell, sighting: Sighting) {
        let index = self.index(cell);
        let now = &self.latest[index].0;
        self.looks[index].iter_mut().filter(|(look, _)| look.same_as(now)).for_each(|look| look.1 = sighting);
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.lattice.cols + cell.col
    }

    fn look_at(&mut self, picture: &RgbImage, cell: Cell) -> Sighting {
        let (index, now) = (self.index(cell), Thumbnail::of_cell(picture, &self.lattice, cell));
        let latest = &mut self.latest[index];
        if !latest.0.same_as(&now) {
            *latest = (now.clone(), latest.1 + 1);
        }
        if let Some(&(_, sighting)) = self.looks[index].iter().find(|(earlier, _)| earlier.same_as(&now)) {
            return sighting;
        }
        let seen = self.kinds.recognise(picture, &self.lattice, cell);
        let sighting = self.weigh(seen, &now, &self.looks[index]);
        if sighting != seen {
            log::trace!("{cell:?} is {sighting:?} by its earlier looks, and {seen:?} by itself");
        }
        let looks = &mut self.looks[index];
        if looks.len() == LOOKS_PER_CELL {
            looks.remove(1);
        }
        looks.push((now, sighting));
        sighting
    }

    /// What a new look shows, given what it is `seen` as by itself and the cell's earlier `looks`.
    fn weigh(&self, seen: Sighting, now: &Thumbnail, looks: &[(Thumbnail, Sighting)]) -> Sighting {
        // Shadows, sides and frames come and go at the rim; the middle says what lies in the cell.
        match (seen, looks.iter().find(|(earlier, _)| earlier.same_middle(now))) {
            (Sighting::Tile { kind, marked: false }, Some((_, Sighting::Tile { kind: was, .. }))) if kind != *was => {
                seen
            }
            (_, Some((earlier, Sighting::Tile { kind, marked }))) => {
                Sighting::Tile { kind: *kind, marked: *marked != earlier.differs_on_every_side(now) }
            }
            (Sighting::Tile { .. }, Some((_, Sighting::Unknown)) | None) => seen,
            (_, Some(&(_, earlier))) => earlier,
            (_, None) => tinted(now, looks).or_else(|| self.slid_here(seen, now)).unwrap_or(seen),
        }
    }

    /// A tile that is not made out beside new neighbours may still look as it did where it was dealt.
    fn slid_here(&self, seen: Sighting, now: &Thumbnail) -> Option<Sighting> {
        let mut dealt = self.looks.iter().map(|looks| &looks[0]).filter(|_| seen == Sighting::Unknown);
        dealt
            .find(|(look, sighting)| matches!(sighting, Sighting::Tile { .. }) && look.same_middle(now))
            .map(|&(_, tile)| tile)
    }
}

/// The tile that lay in a cell, if it still does under a tint.
fn tinted(now: &Thumbnail, looks: &[(Thumbnail, Sighting)]) -> Option<Sighting> {
    // A marked look is itself a guess, and guesses that build on one another drift.
    looks.iter().rev().find_map(|(earlier, sighting)| match *sighting {
        Sighting::Tile { kind, marked: false } if now.is_tinted(earlier) => Some(Sighting::Tile { kind, marked: true }),
        _ => None,
    })
}
