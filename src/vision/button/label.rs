//! The lettering on a button, as lines of glyphs, and whether two labels differ only in a number.

use std::ops::Range;

use image::RgbImage;

use super::blobs::{Blob, Spot, blobs};
use super::digits::is_numeral;
use super::patch::Rect;

/// How far a glyph may stick out of a face, as a share of its short side.
const OVERHANG: f64 = 0.16;
/// The least contrast of lettering, in levels.
const FAINTEST_INK: f32 = 30.0;
/// A digit starts at most this share of its height below the top of its line, and small letters lower.
const DIGIT_DROP: f64 = 0.25;
/// In pixels.
const SMALLEST_DIGIT: usize = 7;
/// A glyph below this share of the tallest is punctuation, as in "2-10".
const MARK_SIZE: f64 = 0.35;
/// The narrowest space between words, as a share of a digit's height.
const SPACE: f64 = 0.42;

/// Whether letters are lighter or darker than their ground. Outlined ones are both.
#[derive(Clone, Copy, Debug)]
pub enum Ink {
    Light,
    Dark,
}

#[derive(Clone, Debug)]
pub struct Label {
    lines: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    glyphs: Vec<Rect>,
    /// Each run of glyphs that could be a number.
    numbers: Vec<Range<usize>>,
}

impl Label {
    /// The lettering on `face`. A glyph may stick out of it a little, but not as far as the plate's surroundings do.
    pub fn read(picture: &RgbImage, face: Rect, ink: Ink) -> Self {
        let [left, top, right, bottom] = face.grown(OVERHANG * face.width.min(face.height)).pixels_in(picture);
        let inner = face.pixels_in(picture);
        let span = |start: u32, end: u32, origin: u32| (start - origin) as usize..(end - origin) as usize;
        let (cols, rows) = (span(inner[0], inner[2], left), span(inner[1], inner[3], top));
        let size = ((right - left) as usize, (bottom - top) as usize);
        let strength = |(x, y): Spot| {
            let [red, green, blue] = picture.get_pixel(left + x as u32, top + y as u32).0.map(f32::from);
            let brightness = (red + 2.0 * green + blue) / 4.0;
            if matches!(ink, Ink::Light) { brightness } else { -brightness }
        };
        let mut levels: Vec<f32> = rows.clone().flat_map(|y| cols.clone().map(move |x| strength((x, y)))).collect();
        levels.sort_unstable_by(f32::total_cmp);
        let level = |share: f32| levels.get((share * levels.len() as f32) as usize).copied().unwrap_or_default();
        let (ground, full) = (level(0.5), level(0.995));
        let is_ink = |spot| full - ground >= FAINTEST_INK && strength(spot) > ground + 0.45 * (full - ground);

        let mut strokes = blobs(size, is_ink, |_, _| true);
        let is_outline = |blob: &Blob| 4 * blob.cols.len() > 3 * size.0 && 4 * blob.rows.len() > 3 * size.1;
        let is_on_face = |blob: &Blob| blob.spots.iter().any(|(x, y)| cols.contains(x) && rows.contains(y));
        strokes.retain(|blob| is_on_face(blob) && !blob.touches_edge_of(size) && !is_outline(blob));
        let lines = overlapping(strokes, |blob| &blob.rows).into_iter().map(|line| Line::of(line, (left, top)));
        Self { lines: lines.collect() }
    }

    pub fn has_number(&self) -> bool {
        self.lines.iter().any(|line| !line.numbers.is_empty())
    }

    /// Whether `seen` is this label but for its numbers. `same` compares some words of each.
    pub fn matches(&self, seen: &Self, same: impl Fn(Rect, Rect) -> bool) -> bool {
        let same_words = |taught: &[Rect], seen: &[Rect]| match (enclosing(taught), enclosing(seen)) {
            (Some(taught), Some(seen)) => same(taught, seen),
            (taught, seen) => taught.is_none() && seen.is_none(),
        };
        let same_line = |(taught, seen): (&Line, &Line)| {
            let same_around = |old: &Range<usize>, new: &Range<usize>| {
                // A bare number, as on a map of levels, has nothing else to be known by.
                (self.lines.len() > 1 || old.len() < taught.glyphs.len())
                    && same_words(&taught.glyphs[..old.start], &seen.glyphs[..new.start])
                    && same_words(&taught.glyphs[old.end..], &seen.glyphs[new.end..])
            };
            taught.numbers.iter().any(|old| seen.numbers.iter().any(|new| same_around(old, new)))
                || same_words(&taught.glyphs, &seen.glyphs)
        };
        self.lines.len() == seen.lines.len() && self.lines.iter().zip(&seen.lines).all(same_line)
    }
}

impl Line {
    fn of(strokes: Vec<Blob>, (left, top): (u32, u32)) -> Self {
        let join = |parts: Vec<Blob>| Blob::of(parts.into_iter().flat_map(|part| part.spots).collect());
        let glyphs: Vec<Blob> = overlapping(strokes, |blob| &blob.cols).into_iter().filter_map(join).collect();
        let tallest = glyphs.iter().map(|glyph| glyph.rows.len()).max().unwrap_or(1) as f64;
        let height = |index: usize| glyphs[index].rows.len() as f64 / tallest;
        let line_top = glyphs.iter().map(|glyph| glyph.rows.start).min().unwrap_or_default();
        let stands_tall = |glyph: &Blob| {
            let size = glyph.rows.len();
            size >= SMALLEST_DIGIT && (glyph.rows.start - line_top) as f64 <= DIGIT_DROP * size as f64
        };
        let is_digit: Vec<bool> = glyphs.iter().map(|glyph| stands_tall(glyph) && is_numeral(glyph)).collect();
        // Letters such as l and o pass for digits, but their word goes on: no space, no Chinese character, no "!".
        let word_goes_on = |last: usize| {
            let (digit, size) = (&glyphs[last], glyphs[last].rows.len() as f64);
            glyphs.get(last + 1).is_some_and(|next| {
                let is_final_mark = last + 2 == glyphs.len() && (next.cols.len() as f64) < MARK_SIZE * size;
                let is_taller = next.rows.start <= digit.rows.start && next.rows.len() > digit.rows.len();
                ((next.cols.start - digit.cols.end) as f64) < SPACE * size && !is_taller && !is_final_mark
            })
        };
        let mut numbers = Vec::new();
        for first in (0..glyphs.len()).filter(|&index| is_digit[index]) {
            let run = (first..glyphs.len()).take_while(|&index| is_digit[index] || height(index) < MARK_SIZE);
            numbers.extend(run.filter(|&last| is_digit[last] && !word_goes_on(last)).map(|last| first..last + 1));
        }
        let place = |glyph: &Blob| Rect {
            left: f64::from(left) + glyph.cols.start as f64,
            top: f64::from(top) + glyph.rows.start as f64,
            width: glyph.cols.len() as f64,
            height: glyph.rows.len() as f64,
        };
        Self { glyphs: glyphs.iter().map(place).collect(), numbers }
    }
}

/// Groups the blobs whose spans overlap, in the order of the spans.
fn overlapping(mut blobs: Vec<Blob>, span: fn(&Blob) -> &Range<usize>) -> Vec<Vec<Blob>> {
    blobs.sort_by_key(|blob| span(blob).start);
    let (mut groups, mut end): (Vec<Vec<Blob>>, _) = (Vec::new(), 0);
    for blob in blobs {
        let overlaps = span(&blob).start < end;
        end = end.max(span(&blob).end);
        match groups.last_mut() {
            Some(group) if overlaps => group.push(blob),
            _ => groups.push(vec![blob]),
        }
    }
    groups
}

fn enclosing(glyphs: &[Rect]) -> Option<Rect> {
    glyphs.iter().copied().reduce(|a, b| {
        let (left, top) = (a.left.min(b.left), a.top.min(b.top));
        let (right, bottom) = ((a.left + a.width).max(b.left + b.width), (a.top + a.height).max(b.top + b.height));
        Rect { left, top, width: right - left, height: bottom - top }
    })
}
