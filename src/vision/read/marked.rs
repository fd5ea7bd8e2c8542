//! Gives selected tiles, and tiles that a line crosses, back to their kinds.

use super::survey::Survey;
use super::tiles::{Group, MOST_OVERFLOW, Tiles};
use crate::game::Matching;
use crate::vision::compare::{Lens, Overlay};
use crate::vision::face::Face;
use crate::vision::marks::Suspects;
use crate::vision::numbers::colour_gap;
use crate::vision::strokes::{drawn_like, shared_colours};

/// Comparing is dear, and only a few tiles are marked at a time.
const MOST_MARKED: usize = 12;

impl Tiles {
    /// Returns the tiles whose kind was made out through a mark.
    pub fn adopt_marked(&mut self, survey: &Survey, cut: f32, matching: Matching) -> Vec<usize> {
        let faces = &survey.faces;
        let mut marked = self.adopt_selected_pair(faces, cut);
        marked.extend(self.adopt_linked_pair(survey, cut));
        let mut strangers = self.candidates(faces);
        self.adopt_each(faces, &mut strangers, &mut marked, |tiles, index, suspects| {
            suspects.proven(cut).or_else(|| tiles.kind_partly_seen(faces, index, cut))
        });

        // When little else is amiss, a tile that lacks a kind and a kind that lacks a tile belong together.
        let is_odd = |kind: &Group| kind.len() % 2 == 1;
        let tile_like = strangers.iter().filter(|&&index| self.looks_like_a_tile(&faces[index])).count();
        let amiss = tile_like.max(self.kinds.iter().filter(|kind| is_odd(kind)).count());
        if matching == Matching::Link && (1..=2 + self.kinds.len() / 10).contains(&amiss) {
            self.adopt_each(faces, &mut strangers, &mut marked, |tiles, index, suspects| {
                let by_strokes = drawn_like(&faces[index], &tiles.examples(faces));
                suspects.likely().into_iter().chain(by_strokes).find(|&found| tiles.kinds.get(found).is_none_or(is_odd))
            });
        }
        marked
    }

    /// Shows each stranger to `choose` beside the kinds and, numbered after them, the other
    /// strangers: the twin of a marked tile may be the only other one of its kind.
    fn adopt_each(
        &mut self,
        faces: &[Face],
        strangers: &mut Vec<usize>,
        marked: &mut Vec<usize>,
        choose: impl Fn(&Self, usize, Suspects) -> Option<usize>,
    ) {
        for index in strangers.clone() {
            if !strangers.contains(&index) {
                continue;
            }
            let face = &faces[index];
            let is_partner = |&other: &usize| other != index && self.could_be_a_tile(&faces[other]);
            let others: Vec<usize> = strangers.iter().copied().filter(is_partner).collect();
            let known: Vec<&Face> =
                self.examples(faces).into_iter().chain(others.iter().map(|&other| &faces[other])).collect();
            let chosen = choose(self, index, Suspects::new(face, &known));
            let Some(found) = chosen.filter(|&found| self.has_shape_of(face, known[found])) else { continue };
            if let Some(kind) = self.kinds.get_mut(found) {
                kind.push(index);
                marked.push(index);
            } else {
                let mut pair = vec![others[found - self.kinds.len()], index];
                pair.sort_by(|&a, &b| self.frame.agreement(&faces[b]).total_cmp(&self.frame.agreement(&faces[a])));
                strangers.retain(|stranger| !pair.contains(stranger));
                marked.push(pair[1]);
                self.kinds.push(pair);
            }
            strangers.retain(|&stranger| stranger != index);
        }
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

    /// Whether `face` is a tile, or a sprite shaped like `known`.
    fn has_shape_of(&self, face: &Face, known: &Face) -> bool {
        let is_sprite =
            face.outline[0] > known.outline[0] / 3.0 && face.detail >= self.least_art && face.shape_gap(known) < 0.4;
        is_sprite || self.could_be_a_tile(face)
    }

    /// The kind of a tile that a line crosses. Part of a face is weak evidence: it must single out
    /// one kind among them all, and something must reach in over the edge of the cell.
    fn kind_partly_seen(&self, faces: &[Face], index: usize, cut: f32) -> Option<usize> {
        let (face, examples) = (&faces[index], self.examples(faces));
        let partial = |known: &&Face| Overlay::new(face, known).distance(Lens::Partial);
        let mut ranked: Vec<(f32, usize)> = examples.iter().map(partial).zip(0..).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let &(best, kind) = ranked.first()?;
        let unrivalled = ranked.get(1).is_none_or(|second| second.0 > 2.0 * best + 5.0);
        let is_crossed = face.rim_gap(examples[kind], 0.97) > 25.0;
        (unrivalled && is_crossed && best < (cut + 2.0).min(examples[kind].detail / 2.0)).then_some(kind)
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
            let face = examples[pair];
            // Kinds may differ in nothing but hue; a selection leaves the art itself as it was.
            let proven = Suspects::new(face, &known).proven(cut);
            let backed = proven.filter(|&kind| Overlay::new(face, known[kind]).distance(Lens::Backed) < cut + 3.0);
            let is_repainted =
                |&kind: &usize| face.rim_gap(known[kind], 0.2) > 40.0 && shared_colours(face, known[kind]) > 0.35;
            backed.or_else(|| drawn_like(face, &known).filter(is_repainted)).map(|kind| (pair, usual[kind]))
        };
        let &[(pair, kind)] = &pairs.filter_map(behind).collect::<Vec<_>>()[..] else { return Vec::new() };
        let selected = self.kinds[pair].clone();
        self.kinds[kind].extend(&selected);
        self.kinds.remove(pair);
        selected
    }

    /// A link line that leaves both its tiles by the same side makes them a kind of their own, too.
    fn adopt_linked_pair(&mut self, survey: &Survey, cut: f32) -> Vec<usize> {
        for kind in 0..self.kinds.len() {
            if self.kinds[kind].len() == 2 && survey.overflow(&self.kinds[kind]) > MOST_OVERFLOW / 2.0 {
                let pair = self.kinds.remove(kind);
                if let Some(behind) = pair.iter().find_map(|&index| self.kind_partly_seen(&survey.faces, index, cut)) {
                    self.kinds[behind].extend(&pair);
                    return pair;
                }
                self.kinds.insert(kind, pair);
            }
        }
        Vec::new()
    }
}
