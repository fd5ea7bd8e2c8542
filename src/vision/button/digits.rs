//! Whether a glyph is a digit, in any upright font. Which digit it is does not matter.
//!
//! The glyph is held against the centre lines of each digit: every stroke needs ink, and all ink a stroke.

use std::sync::LazyLock;

use super::blobs::Blob;

/// Centre lines, as `xy` corners on a grid from 0 to 8 each way. A comma lifts the pen.
const DIGITS: [&str; 17] = [
    "40 11 03 05 17 48 77 85 83 71 40",
    "02 80 88",
    "11 40 48, 08 88",
    "01 30 60 82 73 07 08 88",
    "01 20 60 71 72 54 34, 54 85 86 67 48 28 07",
    "00 80 43 74 86 67 48 28 07",
    "68 60 50 05 06 86",
    "40 05 06 86, 63 68",
    "70 10 14 43 74 85 86 67 48 28 07",
    "70 40 11 03 06 17 48 77 86 85 74 43 14 05",
    "60 23 05 06 17 48 77 86 85 74 43 23",
    "00 80 81 38",
    "40 11 12 23 44 75 86 77 48 17 06 15 44 63 72 71 40",
    "18 48 77 85 82 71 40 11 02 03 14 45 74 83",
    "28 65 83 82 71 40 11 02 03 14 45 65",
    "01 40 48, 08 88",
    "01 80 88",
];
/// Letters that come close to a digit. A glyph that is closer to one of them is that letter.
const LETTERS: [&str; 16] = [
    "20 28, 00 50 71 72 54 24, 54 85 86 77 58 08",
    "08 40 88, 25 65",
    "00 08, 04 42 73 84 88",
    "30 37 58 88, 02 82",
    "00 08, 04 42 73 85 77 48 06",
    "80 88, 84 42 13 05 17 48 86",
    "80 50 31 38, 02 72",
    "00 08, 72 15 88",
    "00 08, 00 50 71 72 54 04, 54 85 86 77 58 08",
    "81 50 21 03 05 27 58 87",
    "00 08 48 77 85 83 71 40 00",
    "80 00 08 88, 04 74",
    "08 00 50 81 83 54 04",
    "08 00 50 71 73 54 04, 44 88",
    "70 40 11 02 13 75 86 77 48 07",
    "00 80, 40 48",
];
/// The most that ink and strokes may lie apart, as a share of the glyph's height, beyond what rounding to pixels does.
const MAX_MISFIT: f32 = 0.075;
const ROUNDING: f32 = 0.25;
/// A digit is at most this wide for its height, where a Chinese character is square.
const WIDEST: f32 = 0.87;

type Point = (f32, f32);

static DIGIT_STROKES: LazyLock<[Vec<Point>; DIGITS.len()]> = LazyLock::new(|| DIGITS.map(trace));
static LETTER_STROKES: LazyLock<[Vec<Point>; LETTERS.len()]> = LazyLock::new(|| LETTERS.map(trace));

/// Whether the glyph is a digit, or two that touch.
pub fn is_numeral(glyph: &Blob) -> bool {
    let middle = glyph.cols.start.midpoint(glyph.cols.end);
    let half = |left: bool| Blob::of(glyph.spots.iter().copied().filter(|spot| (spot.0 < middle) == left).collect());
    let is_pair = glyph.cols.len() as f32 > 1.15 * glyph.rows.len() as f32;
    if is_pair {
        [true, false].map(half).iter().all(|half| half.as_ref().is_some_and(is_digit))
    } else {
        is_digit(glyph)
    }
}

fn is_digit(glyph: &Blob) -> bool {
    /// Large glyphs are thinned out to about this many rows.
    const ROWS: usize = 20;
    let (width, height) = (glyph.cols.len() as f32, glyph.rows.len() as f32);
    if width > WIDEST * height {
        return false;
    }
    let every = glyph.rows.len().div_ceil(ROWS);
    let ink: Vec<Point> = (glyph.spots.iter().map(|&(x, y)| (x - glyph.cols.start, y - glyph.rows.start)))
        .filter(|&(x, y)| x % every == 0 && y % every == 0)
        .map(|(x, y)| (x as f32 + 0.5, y as f32 + 0.5))
        .collect();
    let closest = |shapes: &[Vec<Point>]| {
        shapes.iter().map(|shape| misfit(&ink, (width, height), stroke_width(glyph), shape)).fold(f32::MAX, f32::min)
    };
    let digit = closest(&*DIGIT_STROKES);
    digit < MAX_MISFIT * height + ROUNDING && digit < closest(&*LETTER_STROKES) + ROUNDING
}

/// Twice the area over the outline, as for any long thin shape.
fn stroke_width(glyph: &Blob) -> f32 {
    let spots: std::collections::HashSet<_> = glyph.spots.iter().copied().collect();
    let open_sides =
        |&(x, y): &(usize, usize)| [(x + 1, y), (x, y + 1)].iter().filter(|at| !spots.contains(at)).count();
    1.2 * spots.len() as f32 / spots.iter().map(open_sides).sum::<usize>() as f32
}

/// How far the strokes lie from the ink and the ink from the strokes, in pixels.
fn misfit(ink: &[Point], (width, height): Point, pen: f32, shape: &[Point]) -> f32 {
    let place = |&(x, y): &Point| (pen / 2.0 + x * (width - pen), pen / 2.0 + y * (height - pen));
    let strokes: Vec<Point> = shape.iter().map(place).collect();
    // The fourth power lets a missing stroke count for more than a slightly different curve.
    let stray = |from: &[Point], to: &[Point], allowed: f32| {
        let nearest = |a: &Point| to.iter().map(|b| (a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).fold(f32::MAX, f32::min);
        let powers = from.iter().map(|point| (nearest(point).sqrt() - allowed).max(0.0).powi(4));
        (powers.sum::<f32>() / from.len() as f32).powf(0.25)
    };
    stray(ink, &strokes, pen / 2.0).hypot(stray(&strokes, ink, 0.5))
}

/// Points along the centre lines, in the unit square.
fn trace(lines: &str) -> Vec<Point> {
    let corner = |xy: &str| (f32::from(xy.as_bytes()[0] - b'0') / 8.0, f32::from(xy.as_bytes()[1] - b'0') / 8.0);
    let mut points = Vec::new();
    for line in lines.split(',') {
        let corners: Vec<Point> = line.split_whitespace().map(corner).collect();
        for (from, to) in corners.iter().zip(&corners[1..]) {
            let steps = (16.0 * (to.0 - from.0).hypot(to.1 - from.1)).ceil();
            let shares = (0..=steps as usize).map(|step| step as f32 / steps);
            points.extend(shares.map(|share| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))));
        }
    }
    points
}
