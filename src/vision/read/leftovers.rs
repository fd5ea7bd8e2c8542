//! The cells that have no twin as they stand: selected tiles, covered tiles and wallpaper.

use super::survey::Survey;
use super::tiles::{CLEAR_OUTLINE, Group, MOST_OVERFLOW, Tiles};
use crate::game::Matching;
use crate::vision::compare::{Lens, Overlay};
use crate::vision::face::{Face, SIDES};
use crate::vision::marks::Suspects;
use crate::vision::numbers::{colour_gap, median_colour, quantile};

/// Comparing is dear, and only a few tiles are marked at a time.
const MOST_MARKED: usize = 12;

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
    pub fn adopt_marked(&mut self, survey: &Survey, cut: f32, matching: Matching) -> Vec<usize> {
        let faces = &survey.faces;
        let mut adopted = self.adopt_selected_pair(faces, cut);
        self.dissolve_linked_pairs(survey, cut);
        let mut strangers = Vec::new();
        for index in self.candidates(faces) {
            let suspects = Suspects::new(&faces[index], &self.examples(faces));
            let believable = |&kind: &usize| {
                faces[self.kinds[kind][0]].detail >= self.least_art || self.has_shape_of(faces, index, kind)
            };
            match suspects.proven(cut).filter(believable).or_else(|| self.kind_partly_seen(faces, index, cut)) {
                Some(kind) => {
                    self.kinds[kind].push(index);
                    adopted.push(index);
                }
                None => strangers.push((index, suspects)),
            }
        }
        if matching == Matching::Cross {
            return adopted;
        }
        // When little else is amiss, a kind that lacks a tile and a tile that lacks a kind belong together.
        let is_odd = |kind: &Group| kind.len() % 2 == 1;
        let tile_like = strangers.iter().filter(|(index, _)| self.looks_like_a_tile(&faces[*index])).count();
        let little_amiss =
            tile_like.max(self.kinds.iter().filter(|kind| is_odd(kind)).count()) <= 2 + self.kinds.len() / 10;
        strangers.retain(|(index, suspects)| {
            let odd = suspects.likely().into_iter().find(|&kind| little_amiss && is_odd(&self.kinds[kind]));
            let kind = odd.filter(|&kind| self.has_shape_of(faces, *index, kind));
            kind.inspect(|&kind| self.kinds[kind].push(*index)).inspect(|_| adopted.push(*index)).is_none()
        });
        let strangers = strangers.into_iter().map(|(index, _)| index).collect();
        adopted.extend(self.pair_off(faces, strangers, cut, little_amiss));
        adopted
    }

    /// The loose cells that might be marked tiles, likeliest first.
    fn candidates(&self, faces: &[Face]) -> Vec<usize> {
        let mut loose = self.loose(faces.len());
        loose.retain(|&index| {
            let face = &faces[index];
            face.detail >= self.least_art || self.frame.border(face) > 0.6 || face.inner_outline() > 20.0
        });
        let examples = self.examples(faces);
        loose.sort_by_cached_key(|&index| {
            let face = &faces[index];
            let shape = examples.iter().map(|known| face.shape_gap(known)).fold(1.0, f32::min);
            (1000.0 * (shape - self.frame.border(face) - self.frame.agreement(face) - face.outline[0] / 100.0)) as i32
        });
        loose.truncate(MOST_MARKED);
        loose
    }

    fn examples<'a>(&self, faces: &'a [Face]) -> Vec<&'a Face> {
        self.kinds.iter().map(|kind| &faces[kind[0]]).collect()
    }

    /// Whether the cell at `index` is a tile, or a sprite shaped like those of `kind`.
    fn has_shape_of(&self, faces: &[Face], index: usize, kind: usize) -> bool {
        let (face, known) = (&faces[index], &faces[self.kinds[kind][0]]);
        let is_sprite = face.outline[0] > known.outline[0] / 2.0 + 5.0
            && (face.shape_gap(known) < 0.4 || self.could_be_a_tile(face));
        is_sprite || self.looks_like_a_tile(face)
    }

    /// The twin of a marked tile may be the only other one of its kind. Returns the marked ones.
    fn pair_off(&mut self, faces: &[Face], mut strangers: Vec<usize>, cut: f32, little_amiss: bool) -> Vec<usize> {
        let mut marked = Vec::new();
        while let Some(place) = strangers.iter().position(|&index| self.could_be_a_tile(&faces[index])) {
            let plain = strangers.remove(place);
            let rivals: Vec<&Face> = self.examples(faces).into_iter().chain([&faces[plain]]).collect();
            let is_twin = |&index: &usize| {
                let suspects = Suspects::new(&faces[index], &rivals);
                let is_shaped = self.could_be_a_tile(&faces[index]) && self.looks_like_a_tile(&faces[plain]);
                let likeliest = || suspects.likely().first().copied().filter(|_| little_amiss && is_shaped);
                suspects.proven(cut).or_else(likeliest) == Some(self.kinds.len())
            };
            if let Some(twin) = strangers.iter().position(is_twin) {
                let mut pair = vec![plain, strangers.remove(twin)];
                pair.sort_by(|&a, &b| self.frame.agreement(&faces[b]).total_cmp(&self.frame.agreement(&faces[a])));
                marked.push(pair[1]);
                self.kinds.push(pair);
            }
        }
        marked
    }

    /// The kind of a tile that a line crosses. Part of a face is weak evidence: it must single out
    /// one kind among them all.
    fn kind_partly_seen(&self, faces: &[Face], index: usize, cut: f32) -> Option<usize> {
        let examples = self.examples(faces);
        let partial = |known: &&Face| Overlay::new(&faces[index], known).distance(Lens::Partial);
        let mut ranked: Vec<(f32, usize)> = examples.iter().map(partial).zip(0..).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let &(best, kind) = ranked.first()?;
        let unrivalled = ranked.get(1).is_none_or(|second| second.0 > 2.0 * best + 5.0);
        (unrivalled && best < cut.min(examples[kind].detail / 2.0)).then_some(kind)
    }

    /// Two selected twins look like a kind of their own, the only one on a ground of that colour.
    fn adopt_selected_pair(&mut self, faces: &[Face], cut: f32) -> Vec<usize> {
        let examples = self.examples(faces);
        let (usual, unusual): (Vec<usize>, Vec<usize>) =
            (0..examples.len()).partition(|&kind| colour_gap(examples[kind].ground, self.frame.ground) < 15.0);
        if usual.len() < 3 * unusual.len() {
            return Vec::new();
        }
        let known: Vec<&Face> = usual.iter().map(|&kind| examples[kind]).collect();
        let pairs =
            unusual.into_iter().filter(|&kind| self.kinds[kind].len() == 2 && examples[kind].detail >= self.least_art);
        let behind = |pair: usize| {
            let kind = usual[Suspects::new(examples[pair], &known).proven(cut)?];
            // Kinds may differ in nothing but hue; a selection leaves the art itself as it was.
            (Overlay::new(examples[pair], examples[kind]).distance(Lens::Backed) < cut + 3.0).then_some((pair, kind))
        };
        let &[(pair, kind)] = &pairs.filter_map(behind).collect::<Vec<_>>()[..] else { return Vec::new() };
        let selected = self.kinds[pair].clone();
        self.kinds[kind].extend(&selected);
        self.kinds.remove(pair);
        selected
    }

    /// A link line that leaves both its tiles by the same side makes them a kind of their own, too.
    fn dissolve_linked_pairs(&mut self, survey: &Survey, cut: f32) {
        for kind in (0..self.kinds.len()).rev() {
            if self.kinds[kind].len() == 2 && survey.overflow(&self.kinds[kind]) > MOST_OVERFLOW * 2.0 / 3.0 {
                let pair = self.kinds.remove(kind);
                if !pair.iter().all(|&index| self.kind_partly_seen(&survey.faces, index, cut).is_some()) {
                    self.kinds.insert(kind, pair);
                }
            }
        }
    }

    /// The cells that are neither of a kind nor known background.
    fn loose(&self, cells: usize) -> Vec<usize> {
        let mut loose = vec![true; cells];
        self.kinds.iter().chain(&self.background).flatten().for_each(|&index| loose[index] = false);
        (0..cells).filter(|&index| loose[index]).collect()
    }

    fn could_be_a_tile(&self, face: &Face) -> bool {
        self.looks_like_a_tile(face) || (face.outline[0] > CLEAR_OUTLINE && face.detail > 2.0 * self.least_art)
    }

    fn looks_like_a_tile(&self, face: &Face) -> bool {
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
        // The tile that an odd kind lacks must be somewhere.
        let doubted: Vec<usize> = loose.iter().copied().filter(|&index| self.could_be_a_tile(&faces[index])).collect();
        if doubted.len() <= odd {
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
