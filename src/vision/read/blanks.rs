//! Blank tiles, which have too little on them to be grouped by their looks, but have the frame.

use super::survey::Survey;
use super::tiles::{Group, Tiles, span};
use crate::vision::compare::{Lens, Overlay};
use crate::vision::face::{FINE, Face};
use crate::vision::numbers::{colour_gap, median};

/// The luma of a mahjong tile, at the least.
const PALE: f32 = 170.0;
/// Grey levels by which a rounded corner shows.
const LEAST_NOTCH: f32 = 5.0;

impl Tiles {
    pub fn add_blanks(&mut self, survey: &Survey, cut: f32) {
        let faces = &survey.faces;
        // Some may have been grouped by their edges, apart from the rest.
        let is_blank = |face: &Face| face.detail < self.least_art && self.frame.is_blank_tile(face);
        let grouped: Vec<Group> = self.kinds.extract_if(.., |kind| is_blank(&faces[kind[0]])).collect();
        let (mut blanks, are_tiles) = self.bare_frames(survey);
        // Where every cell has a frame, with or without art, the bare ones soon outnumber any kind.
        let commonest = self.kinds.iter().map(Vec::len).max().unwrap_or(0);
        // Faint art passes for none, so there may be several kinds among them.
        while let Some(&first) = blanks.first() {
            let is_twin =
                |index: &mut usize| Overlay::new(&faces[first], &faces[*index]).distance(Lens::Core) < cut + 3.0;
            let twins: Group = blanks.extract_if(.., is_twin).collect();
            self.background.retain(|group| !twins.contains(&group[0]));
            let is_known = grouped.iter().any(|kind| twins.contains(&kind[0]));
            if !is_known && (!are_tiles || twins.len() > commonest + 2) {
                self.background.push(twins);
            } else if twins.len() > 1 {
                self.kinds.push(twins);
            }
        }
    }

    /// The cells that look like a tile without art, and whether to believe that they are tiles.
    fn bare_frames(&self, survey: &Survey) -> (Group, bool) {
        let faces = &survey.faces;
        let mut taken = vec![false; faces.len()];
        self.kinds.iter().flatten().for_each(|&index| taken[index] = true);
        let plain = (0..faces.len()).filter(|&index| !taken[index] && faces[index].detail < self.least_art);
        let (mut blanks, mut holes): (Group, Group) = plain.partition(|&index| self.frame.is_bare_face(&faces[index]));
        let is_unlike = |face: &Face| colour_gap(face.centre, self.frame.ground) > 40.0;
        let is_among_tiles = span(survey, self.kinds.iter());
        holes.retain(|&index| is_among_tiles(index) && is_unlike(&faces[index]));

        // A frame that stays when its art is cleared looks the same, but leaves no holes and breaks up the sets of four.
        let in_fours = blanks.len().is_multiple_of(4) && self.kinds.iter().all(|kind| kind.len() % 4 != 2);
        // Where tiles join without a seam, holes or notched corners tell that their colour is not the background's.
        let stands_out = survey.ring().all(is_unlike);
        let is_notched = |cells: &[usize]| median(cells.iter().map(|&index| self.notch(&faces[index]))) > LEAST_NOTCH;
        let needs_no_border = stands_out
            && survey.ring().next().is_some()
            && (holes.iter().any(|&index| faces[index].is_open())
                || (in_fours && self.kinds.len() > 3)
                || (is_notched(&blanks) && is_notched(&self.kinds.concat())));
        blanks.retain(|&index| needs_no_border || self.frame.is_blank_tile(&faces[index]));

        let is_mahjong =
            !holes.is_empty() || (self.kinds.len() > 3 && (in_fours || (stands_out && self.frame.ground[0] > PALE)));
        let also_outside = survey.ring().filter(|face| self.frame.is_blank_tile(face)).count() > 2;
        (blanks, is_mahjong && !also_outside)
    }

    /// How far the very corners of a face stray from the colour of the tiles.
    fn notch(&self, face: &Face) -> f32 {
        let corners = [0, FINE - 1, FINE * (FINE - 1), FINE * FINE - 1];
        median(corners.map(|at| (face.luma[at] - self.frame.ground[0]).abs()))
    }
}
