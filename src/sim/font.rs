//! A rounded font, drawn with a pen of one width.
//!
//! Each line of `font.txt` holds a character and its strokes, which `|` separates. A stroke runs through points,
//! `X,Y`, and along arcs of ellipses, `X,Y,RADIUS_X,RADIUS_Y,FROM_DEGREES,TO_DEGREES`. Y counts up from the baseline:
//! capitals reach 14, and small letters 10.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::paint::{Figure, Shape, Xy};

/// In the units of `font.txt`, as are the next four.
const FONT_SIZE: f32 = 19.0;
const CAPITALS: f32 = 14.0;
const PEN_RADIUS: f32 = 1.2;
/// Between the pen's paths of neighbouring letters.
const SPACING: f32 = 4.3;
const SPACE: f32 = 3.0;
const DEGREES_PER_SEGMENT: f32 = 15.0;

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| include_str!("font.txt").lines().map(parse).collect());

struct Glyph {
    segments: Vec<(Xy, Xy)>,
    width: f32,
}

/// A character at its place on a picture. It is one figure, so that its strokes do not darken where they meet.
pub struct Letter {
    bars: Vec<Shape>,
    extent: (Xy, Xy),
}

impl Figure for Letter {
    fn distance(&self, at: Xy) -> f32 {
        self.bars.iter().map(|bar| bar.distance(at)).fold(f32::INFINITY, f32::min)
    }

    fn extent(&self) -> (Xy, Xy) {
        self.extent
    }
}

/// How wide `text` is written at this size, in pixels.
pub fn width(text: &str, size: f32) -> f32 {
    let advances: f32 = text.chars().map(|character| glyph(character).width + SPACING).sum();
    (advances - SPACING + 2.0 * PEN_RADIUS).max(0.0) * size / FONT_SIZE
}

/// The letters of one line whose capitals are centred on `centre`.
pub fn lay_out(text: &str, centre: Xy, size: f32) -> impl Iterator<Item = Letter> {
    let scale = size / FONT_SIZE;
    let (mut left, baseline) =
        (centre.0 - width(text, size) / 2.0 + PEN_RADIUS * scale, centre.1 + CAPITALS / 2.0 * scale);
    text.chars().map(glyph).map(move |Glyph { segments, width }| {
        let bar = |&(from, to): &(Xy, Xy)| Shape::Bar { from, to, radius: PEN_RADIUS }.placed((left, baseline), scale);
        let extent = ((left + width / 2.0 * scale, centre.1), ((width / 2.0 + SPACING) * scale, 0.7 * size));
        let letter = Letter { bars: segments.iter().map(bar).collect(), extent };
        left += (width + SPACING) * scale;
        letter
    })
}

/// A character that the font lacks is a space.
fn glyph(character: char) -> &'static Glyph {
    static BLANK: Glyph = Glyph { segments: Vec::new(), width: SPACE };
    GLYPHS.get(&character).unwrap_or(&BLANK)
}

fn parse(line: &str) -> (char, Glyph) {
    let mut characters = line.chars();
    let character = characters.next().expect("no line of the font is empty");
    let mut segments = Vec::new();
    for stroke in characters.as_str().split('|') {
        let path: Vec<Xy> = stroke.split_whitespace().flat_map(points).map(|(x, y)| (x, -y)).collect();
        segments.extend(path.windows(2).map(|ends| (ends[0], ends[1])));
    }
    let width = segments.iter().map(|(from, to)| from.0.max(to.0)).fold(0.0, f32::max);
    (character, Glyph { segments, width })
}

fn points(word: &str) -> Vec<Xy> {
    let numbers: Vec<f32> = word.split(',').map(|number| number.parse().expect("the font holds numbers")).collect();
    match numbers[..] {
        [x, y] => vec![(x, y)],
        [x, y, radius_x, radius_y, from, to] => {
            let steps = ((to - from).abs() / DEGREES_PER_SEGMENT).ceil();
            let angles = (0..=steps as u32).map(|step| (from + (to - from) * step as f32 / steps).to_radians());
            angles.map(|angle| (x + radius_x * angle.cos(), y + radius_y * angle.sin())).collect()
        }
        _ => panic!("{word} is neither a point nor an arc"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use image::RgbImage;

    use super::*;
    use crate::sim::paint::{Canvas, WHITE};

    fn written(text: &str) -> RgbImage {
        let mut picture = RgbImage::new(300, 60);
        picture.write(text, (150.0, 30.0), 30.0, WHITE);
        picture
    }

    #[test]
    fn every_character_has_a_drawing_of_its_own() {
        let characters: Vec<char> =
            ('0'..='9').chain('A'..='Z').chain('a'..='z').chain(" $.,:!?'-+/%()".chars()).collect();
        let drawings: HashSet<_> = characters.iter().map(|it| written(&it.to_string()).into_raw()).collect();
        assert_eq!(drawings.len(), characters.len());
    }

    #[test]
    fn a_line_is_centred_and_as_wide_as_stated() {
        let (text, picture) = ("Next level $4", written("Next level $4"));
        let inked: Vec<u32> = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0).map(|(x, ..)| x).collect();
        let (left, right) = (*inked.iter().min().unwrap() as f32, *inked.iter().max().unwrap() as f32 + 1.0);
        assert!((right - left - width(text, 30.0)).abs() < 2.0 && (left + right - 300.0).abs() < 2.0);
    }
}
