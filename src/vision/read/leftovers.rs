//! The cells that belong to no kind: wallpaper, covered tiles and tiles without a twin.

use super::survey::Survey;
use super::tiles::{CLEAR_OUTLINE, Tiles};
use crate::game::Matching;
use crate::vision::face::{Face, SIDES};
use crate::vision::numbers::{colour_gap, median_colour, quantile};

/// What a cell that belongs to no kind is taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leftover {
    Bare,
    /// Something that is probably wallpaper.
    Busy,
    /// A tile without a twin, or whatever hides one.
    Unread,
}

impl Tiles {
    /// The cells that are neither of a kind nor known background.
    pub fn loose(&self, cells: usize) -> Vec<usize> {
        let mut loose = vec![true; cells];
        self.kinds.iter().chain(&self.background).flatten().for_each(|&index| loose[index] = false);
        (0..cells).filter(|&index| loose[index]).collect()
    }

    pub fn could_be_a_tile(&self, face: &Face) -> bool {
        self.looks_like_a_tile(face) || (face.outline[0] > CLEAR_OUTLINE && face.detail > 2.0 * self.least_art)
    }

    pub fn looks_like_a_tile(&self, face: &Face) -> bool {
        if face.detail < self.least_art && face.inner_outline() < 20.0 {
            return self.frame.is_blank_tile(face);
        }
        let lone_sprite = face.outline[0] > 20.0 && self.frame.agreement(face) > 0.8;
        self.frame.surrounds(face) || lone_sprite
    }

    /// A verdict for every cell; those of the kinds come out bare.
    pub fn judge_leftovers(&self, survey: &Survey, matching: Matching) -> Vec<Leftover> {
        let faces = &survey.faces;
        let loose = self.loose(faces.len());
        let mut verdicts = vec![Leftover::Bare; faces.len()];
        for &index in &loose {
            if self.looks_like_a_tile(&faces[index]) {
                verdicts[index] = Leftover::Unread;
            } else if faces[index].detail >= self.least_art {
                verdicts[index] = Leftover::Busy;
            }
        }
        let odd = self.kinds.iter().filter(|kind| kind.len() % 2 == 1).count();
        // The tile that an odd kind lacks must be somewhere, and a lone shape on a plain background is no wallpaper.
        let doubted: Vec<usize> = loose.iter().copied().filter(|&index| self.could_be_a_tile(&faces[index])).collect();
        let is_alone = doubted.len() <= 2
            && loose.iter().all(|index| verdicts[*index] == Leftover::Bare || doubted.contains(index));
        if doubted.len() <= odd || is_alone {
            doubted.iter().for_each(|&index| verdicts[index] = Leftover::Unread);
        }
        let count = |wanted: Leftover| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        let busy = count(Leftover::Busy);
        // One picture cannot tell a banner from wallpaper, except that a banner leaves tiles without twins.
        let hides_tiles = match matching {
            Matching::Link => {
                let unread = count(Leftover::Unread);
                // Obstacles may be odd, and a tile that was not made out leaves its own kind odd.
                (odd + unread >= 3 || (odd, unread) == (2, 0)) && busy <= 4 * (odd + unread)
            }
            Matching::Cross => 2 * busy < loose.len() + self.background.concat().len(),
        };
        if hides_tiles {
            cover(survey, &loose, &mut verdicts);
        }
        verdicts
    }
}

/// Takes the busy cells for a banner, with the cells beside them that lack the background's colour.
fn cover(survey: &Survey, loose: &[usize], verdicts: &mut [Leftover]) {
    let bare = loose.iter().filter(|&&index| verdicts[index] == Leftover::Bare).map(|&index| &survey.faces[index]);
    let colours = bare.chain(survey.ring()).map(|face| face.centre);
    let background = median_colour(colours.clone());
    let spread = 15.0 + 2.0 * quantile(colours.map(|colour| colour_gap(colour, background)), 0.5);
    let mut covered: Vec<usize> = loose.iter().copied().filter(|&index| verdicts[index] != Leftover::Bare).collect();
    while let Some(index) = covered.pop() {
        verdicts[index] = Leftover::Unread;
        for next in SIDES.into_iter().filter_map(|step| survey.step(index, step)) {
            let is_loose = verdicts[next] == Leftover::Bare && loose.binary_search(&next).is_ok();
            if is_loose && colour_gap(survey.faces[next].centre, background) > spread {
                verdicts[next] = Leftover::Unread;
                covered.push(next);
            }
        }
    }
}
