//! Follows a board from frame to frame, using what each cell looked like before.

use image::RgbImage;

use super::{Kinds, Lattice, Reading, Sighting, Thumbnail};
use crate::game::{Cell, EMPTY};

/// Enough for a tile, its selection, a banner and the background.
const LOOKS_PER_CELL: usize = 6;
/// The likeness to the tile that lay in a cell above which it still lies there, whatever its colours.
const TINTED: f32 = 0.8;
const TINTED_IN_PART: f32 = 0.92;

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
        self.latest[cell.row * self.lattice.cols + cell.col].1
    }

    /// What each cell shows, in reading order.
    pub fn look(&mut self, picture: &RgbImage) -> Vec<Sighting> {
        if picture.dimensions() != self.screen {
            return vec![Sighting::Unknown; self.looks.len()];
        }
        let cols = self.lattice.cols;
        (0..self.looks.len()).map(|index| self.look_at(picture, Cell::new(index / cols, index % cols))).collect()
    }

    fn look_at(&mut self, picture: &RgbImage, cell: Cell) -> Sighting {
        let (index, now) = (cell.row * self.lattice.cols + cell.col, Thumbnail::of_cell(picture, &self.lattice, cell));
        let latest = &mut self.latest[index];
        if !latest.0.same_as(&now) {
            *latest = (now.clone(), latest.1 + 1);
        }
        if let Some(&(_, sighting)) = self.looks[index].iter().find(|(earlier, _)| earlier.same_as(&now)) {
            return sighting;
        }
        let sighting = self.weigh(self.kinds.recognise(picture, &self.lattice, cell), &now, &self.looks[index]);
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
    looks.iter().rev().find_map(|(earlier, sighting)| {
        let Sighting::Tile { kind, .. } = *sighting else { return None };
        // Where the rim is as it was, the likeness may be that of the wallpaper around a sprite that has gone.
        let least = if earlier.changed_share(now) > 0.75 { TINTED } else { TINTED_IN_PART };
        (earlier.likeness(now) > least).then_some(Sighting::Tile { kind, marked: true })
    })
}
