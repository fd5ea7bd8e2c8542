//! Cells that show the very same, which later stages treat as one, and how near the others come to that.

use crate::vision::compare::{FARTHEST, Metric, Overlay};
use crate::vision::face::Face;
use crate::vision::numbers::byte_gap;

/// Grey levels by which two drawings of one sprite differ through rounding alone.
const SAME: f32 = 2.5;

pub struct Copies {
    /// Every cell is in one set, most often alone where the picture is noisy.
    pub sets: Vec<Vec<usize>>,
    /// For each cell, its set.
    pub set_of: Vec<usize>,
    /// For each cell.
    pub nearest: Vec<Nearest>,
}

/// How far a face is from the most similar one in another cell.
#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    pub whole: f32,
    pub core: f32,
}

impl Nearest {
    const NONE: Self = Self { whole: FARTHEST, core: FARTHEST };

    fn between(a: &Face, b: &Face) -> Self {
        let overlay = Overlay::new(a, b);
        Self { whole: overlay.distance(Metric::Whole), core: overlay.distance(Metric::Core) }
    }
}

impl Copies {
    pub fn among(faces: &[Face]) -> Self {
        /// Grey levels a byte beyond which two thumbnails are not worth comparing in full.
        const HOPELESS: u32 = 3;
        let mut sets: Vec<Vec<usize>> = Vec::new();
        let mut thumbs = Vec::new();
        let mut nearest = vec![Nearest::NONE; faces.len()];
        let mut set_of = Vec::new();
        for (cell, face) in faces.iter().enumerate() {
            let likeliest = thumbs.iter().map(|thumb| byte_gap(thumb, &face.thumb)).zip(0..).min();
            let likeliest = likeliest.filter(|&(gap, _)| gap < HOPELESS * face.thumb.len() as u32);
            let measured = likeliest.map(|(_, set): (u32, usize)| (set, Nearest::between(face, &faces[sets[set][0]])));
            if let Some((set, distance)) = measured.filter(|(_, distance)| distance.whole < SAME) {
                (nearest[cell], nearest[sets[set][0]]) = (distance, distance);
                sets[set].push(cell);
                set_of.push(set);
            } else {
                set_of.push(sets.len());
                sets.push(vec![cell]);
                thumbs.push(face.thumb);
            }
        }
        for (own, set) in sets.iter().enumerate().filter(|(_, set)| set.len() == 1) {
            let gaps = thumbs.iter().map(|thumb| byte_gap(thumb, &thumbs[own])).zip(0..);
            if let Some((_, other)) = gaps.filter(|&(_, other)| other != own).min() {
                nearest[set[0]] = Nearest::between(&faces[set[0]], &faces[sets[other][0]]);
            }
        }
        Self { sets, set_of, nearest }
    }

    /// The cells that show what `cell` does, itself included.
    pub fn of(&self, cell: usize) -> &[usize] {
        &self.sets[self.set_of[cell]]
    }
}
