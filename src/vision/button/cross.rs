//! The X that closes an advert. It lies on whatever the advert shows, so only its strokes can be compared.

use image::RgbImage;

use super::patch::{Colour, Rect};

/// The most levels by which a channel of one ink varies.
const INK_LEVELS: u8 = 32;
/// The shortest arm, in pixels across.
const SHORTEST_ARM: u32 = 4;
/// The rise of the arms: those of a drawn cross, and those of the letter.
const SLOPES: [f64; 2] = [1.0, 1.3];
const DIAGONALS: [(f64, f64); 4] = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
const AXES: [(f64, f64); 4] = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];

#[derive(Clone, Copy, Debug)]
pub struct Cross {
    pub centre: (f64, f64),
    /// How far an arm reaches across, in pixels.
    pub arm: f64,
    /// How far the ink reaches from the centre between two arms, which grows with the strokes' width.
    waist: f64,
    ink: [u8; 3],
}

impl Cross {
    /// The crosses whose centre is in `window`, with arms of up to `longest` pixels. One may be listed several times.
    pub fn all_in(picture: &RgbImage, window: Rect, longest: f64) -> impl Iterator<Item = Self> {
        let [left, top, right, bottom] = window.pixels_in(picture);
        let centres = (top..bottom).flat_map(move |y| (left..right).map(move |x| (x, y)));
        centres.filter_map(move |at| SLOPES.iter().find_map(|&slope| Self::at(picture, at, slope, longest as u32)))
    }

    /// The largest cross whose centre is in `window` and that is no letter of a word.
    pub fn lone_in(picture: &RgbImage, window: Rect, longest: f64) -> Option<Self> {
        let largest = Self::all_in(picture, window, longest).max_by(|a, b| a.arm.total_cmp(&b.arm));
        largest.filter(|cross| !cross.is_in_a_word(picture))
    }

    pub fn ink(&self) -> Colour {
        self.ink.map(f32::from)
    }

    /// Whether `seen` has this cross's size and weight at `scale`.
    pub fn has_shape_of(&self, seen: &Self, scale: f64) -> bool {
        let agree = |taught: f64, seen: f64| (taught * scale - seen).abs() <= 1.0 + 0.1 * self.arm * scale;
        agree(self.arm, seen.arm) && agree(self.waist, seen.waist)
    }

    fn at(picture: &RgbImage, (x, y): (u32, u32), slope: f64, longest: u32) -> Option<Self> {
        let (centre, ink) = ((f64::from(x) + 0.5, f64::from(y) + 0.5), picture.get_pixel(x, y).0);
        let inked = |right: f64, down: f64| has_ink(picture, (centre.0 + right, centre.1 + down * slope), ink);
        // One run of the four may go on into a background of the ink's colour.
        let runs = |directions: [(f64, f64); 4], most: u32| {
            let mut runs = directions.map(|(right, down)| {
                (1..=most).take_while(|&step| inked(right * f64::from(step), down * f64::from(step))).count() as f64
            });
            runs.sort_by(f64::total_cmp);
            runs
        };
        if runs(DIAGONALS, SHORTEST_ARM)[0] < f64::from(SHORTEST_ARM) {
            return None;
        }
        let waist = runs(AXES, longest / 2)[2];
        let [shortest, arm, third, _] = (waist < f64::from(longest / 2)).then(|| runs(DIAGONALS, longest))?;
        let is_even = third - shortest <= 1.0 + 0.25 * arm && arm < f64::from(longest);
        let wedges = AXES.iter().flat_map(|&(right, down)| {
            [-0.25, 0.0, 0.25].map(|aside| (arm * (0.85 * right + aside * down), arm * (0.85 * down + aside * right)))
        });
        let is_cross = is_even && waist < 0.6 * arm && wedges.filter(|&(right, down)| inked(right, down)).count() <= 3;
        is_cross.then_some(Self { centre, arm, waist, ink })
    }

    /// A word has more of the ink beside the cross than above and below it, where a ring has as much.
    fn is_in_a_word(&self, picture: &RgbImage) -> bool {
        let ink_share = |(right, down): (f64, f64)| {
            let centre = (self.centre.0 + 2.4 * self.arm * right, self.centre.1 + 2.4 * self.arm * down);
            let [left, top, right, bottom] = Rect::around(centre, (2.0 * self.arm, 2.0 * self.arm)).pixels_in(picture);
            let pixels = (top..bottom).flat_map(|y| (left..right).map(move |x| (f64::from(x), f64::from(y))));
            pixels.filter(|&at| has_ink(picture, at, self.ink)).count() as f64 / (2.0 * self.arm).powi(2)
        };
        let [right, left, below, above] = AXES.map(ink_share);
        right.max(left) > below.max(above) + 0.12
    }
}

fn has_ink(picture: &RgbImage, (x, y): (f64, f64), ink: [u8; 3]) -> bool {
    let pixel = picture.get_pixel_checked(x as u32, y as u32).filter(|_| x >= 0.0 && y >= 0.0);
    pixel.is_some_and(|pixel| pixel.0.iter().zip(ink).all(|(level, ink)| level.abs_diff(ink) <= INK_LEVELS))
}
