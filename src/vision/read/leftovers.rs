//! The cells that have no twin as they stand: selected tiles, covered tiles and wallpaper.

use super::survey::Survey;
use super::tiles::{Group, Tiles};
use crate::game::Matching;
use crate::vision::compare::{Lens, Overlay};
use crate::vision::face::Face;
use crate::vision::kinds::{Likeness, unveil};
use crate::vision::numbers::{byte_gap, colour_gap, median_colour, quantile};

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
    /// Gives selected and crossed tiles to their kinds, and returns them.
    pub fn adopt_marked(&mut self, faces: &[Face], cut: f32, matching: Matching) -> Vec<usize> {
        let mut adopted = self.adopt_selected_pair(faces, cut);
        let mut loose = self.loose(faces.len());
        loose.retain(|&index| faces[index].detail >= self.least_art || self.frame.border(&faces[index]) > 0.6);
        // Comparing is dear, and only a few tiles are marked at a time.
        if loose.len() > 16 {
            let likeness = |&index: &usize| self.frame.border(&faces[index]) + self.frame.agreement(&faces[index]);
            let gap =
                |index: usize| self.kinds.iter().map(|kind| byte_gap(&faces[kind[0]].thumb, &faces[index].thumb)).min();
            loose.sort_by_cached_key(|index| gap(*index).unwrap_or(0) as i32 - (4000.0 * likeness(index)) as i32);
            loose.truncate(16);
        }
        let mut strangers = Vec::new();
        for index in loose {
            match self.kind_behind(faces, index, cut, matching) {
                Some(kind) => {
                    self.kinds[kind].push(index);
                    adopted.push(index);
                }
                None => strangers.push(index),
            }
        }
        // The twin of a marked tile may be the only other one of its kind.
        while let Some(index) = strangers.pop() {
            let likenesses: Vec<_> =
                strangers.iter().map(|&other| Likeness::new(&faces[index], &faces[other])).collect();
            let is_tile = |index: usize| self.looks_like_a_tile(&faces[index]);
            if let Some(found) = unveil(&likenesses, cut).filter(|&found| is_tile(index) || is_tile(strangers[found])) {
                let mut pair = vec![strangers.remove(found), index];
                pair.sort_by(|&a, &b| self.frame.agreement(&faces[b]).total_cmp(&self.frame.agreement(&faces[a])));
                adopted.push(pair[1]);
                self.kinds.push(pair);
            }
        }
        adopted
    }

    /// The kind that shows through a mark on the cell at `index`.
    fn kind_behind(&self, faces: &[Face], index: usize, cut: f32, matching: Matching) -> Option<usize> {
        let face = &faces[index];
        let likenesses: Vec<_> = self.kinds.iter().map(|kind| Likeness::new(face, &faces[kind[0]])).collect();
        let lacks_one = |&kind: &usize| matching == Matching::Link && self.kinds[kind].len() % 2 == 1;
        let odd: Vec<usize> = (0..self.kinds.len()).filter(lacks_one).collect();
        let of_odd: Vec<_> = odd.iter().map(|&kind| likenesses[kind]).collect();
        unveil(&likenesses, cut).or_else(|| unveil(&of_odd, 1.5 * cut).map(|found| odd[found])).or_else(|| {
            // Part of a face is weak evidence: it must also single out one kind among them all.
            let partial = |kind: &Group| Overlay::new(face, &faces[kind[0]]).distance(Lens::Partial);
            let mut ranked: Vec<(f32, usize)> = self.kinds.iter().map(partial).zip(0..).collect();
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            let &(best, kind) = ranked.first()?;
            let unrivalled = ranked.get(1).is_none_or(|second| second.0 > 2.0 * best + 3.0);
            (unrivalled && best < cut.min(faces[self.kinds[kind][0]].detail / 2.0)).then_some(kind)
        })
    }

    /// Two selected twins look like a kind of their own, the only one on a ground of that colour.
    fn adopt_selected_pair(&mut self, faces: &[Face], cut: f32) -> Vec<usize> {
        let unusual = |&kind: &usize| colour_gap(faces[self.kinds[kind][0]].ground, self.frame.ground) > 15.0;
        let unusual: Vec<usize> = (0..self.kinds.len()).filter(unusual).collect();
        if 4 * unusual.len() > self.kinds.len() {
            return Vec::new();
        }
        let usual: Vec<usize> = (0..self.kinds.len()).filter(|kind| !unusual.contains(kind)).collect();
        let behind = |&pair: &usize| {
            let face = &faces[self.kinds[pair][0]];
            let likenesses: Vec<_> =
                usual.iter().map(|&kind| Likeness::new(face, &faces[self.kinds[kind][0]])).collect();
            Some((pair, usual[unveil(&likenesses, cut.min(7.0))?]))
        };
        let pairs = unusual
            .iter()
            .filter(|&&kind| self.kinds[kind].len() == 2 && faces[self.kinds[kind][0]].detail >= self.least_art);
        let &[(pair, kind)] = &pairs.filter_map(behind).collect::<Vec<_>>()[..] else { return Vec::new() };
        let selected = self.kinds[pair].clone();
        self.kinds[kind].extend(&selected);
        self.kinds.remove(pair);
        selected
    }

    /// The cells that are neither of a kind nor slots.
    fn loose(&self, cells: usize) -> Vec<usize> {
        let mut loose = vec![true; cells];
        self.kinds.iter().flatten().chain(&self.slots).for_each(|&index| loose[index] = false);
        (0..cells).filter(|&index| loose[index]).collect()
    }

    fn looks_like_a_tile(&self, face: &Face) -> bool {
        let lone_sprite =
            face.detail >= self.least_art && face.outline(0)[0] > 20.0 && self.frame.agreement(face) > 0.8;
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
        let count = |wanted: Leftover| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        let busy = count(Leftover::Busy);
        // One picture cannot tell a banner from wallpaper, except that a banner leaves tiles without twins.
        let hides_tiles = match matching {
            Matching::Link => {
                let widowed = self.kinds.iter().filter(|kind| kind.len() % 2 == 1).count() + count(Leftover::Unread);
                widowed > 0 && busy <= 6 * widowed
            }
            Matching::Cross => 2 * busy < loose.len() + self.slots.len(),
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
    let colours = bare.chain(&survey.ring).map(|face| face.centre);
    let background = median_colour(colours.clone());
    let spread = 15.0 + 2.0 * quantile(colours.map(|colour| colour_gap(colour, background)), 0.5);
    let mut covered: Vec<usize> = loose.iter().copied().filter(|&index| verdicts[index] != Leftover::Bare).collect();
    while let Some(index) = covered.pop() {
        verdicts[index] = Leftover::Unread;
        for next in [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().filter_map(|step| survey.step(index, step)) {
            let is_loose = verdicts[next] == Leftover::Bare && loose.binary_search(&next).is_ok();
            if is_loose && colour_gap(survey.faces[next].centre, background) > spread {
                verdicts[next] = Leftover::Unread;
                covered.push(next);
            }
        }
    }
}
