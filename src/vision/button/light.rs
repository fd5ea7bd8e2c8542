//! Telling a tint over the whole screen, which hides no button, from the shade behind a dialog, which does.
//!
//! Both change a button's colours alike. But a tint narrows the levels of every pixel, while a dialog
//! stands outside its own shade.

use image::RgbImage;

use super::patch::{Colour, Patch};

/// The least share of a channel that a night light or a dimmer leaves.
const LEAST_GAIN: f32 = 0.3;
/// The levels by which an estimated tint may miss the screen's darkest or brightest.
const SLACK: f32 = 14.0;
/// This share of a screen may lie outside its range, as a pointer or an indicator dot does.
const OUTLIERS: f32 = 0.0005;

/// A change of each channel to `gain * level + lift`.
#[derive(Clone, Copy, Debug)]
pub struct Tint {
    gain: Colour,
    lift: Colour,
}

impl Tint {
    pub fn apply(&self, colour: Colour) -> Colour {
        std::array::from_fn(|channel| self.gain[channel] * colour[channel] + self.lift[channel])
    }
}

/// The darkest and the brightest level of each channel on a screen.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    darkest: Colour,
    brightest: Colour,
}

impl Range {
    pub fn of(frame: &RgbImage) -> Self {
        const EVERY: usize = 7;
        let mut counts = [[0u32; 256]; 3];
        for pixel in frame.pixels().step_by(EVERY) {
            counts.iter_mut().zip(pixel.0).for_each(|(count, level)| count[usize::from(level)] += 1);
        }
        let outliers = (OUTLIERS * counts[0].iter().sum::<u32>() as f32) as u32;
        let levels_passed = |counts: &mut dyn Iterator<Item = &u32>| {
            let totals = counts.scan(0, |total, count| {
                *total += count;
                Some(*total)
            });
            totals.take_while(|&total| total <= outliers).count() as f32
        };
        Self {
            darkest: counts.map(|count| levels_passed(&mut count.iter())),
            brightest: counts.map(|count| 255.0 - levels_passed(&mut count.iter().rev())),
        }
    }

    /// The strongest dimming that the screen can be under; `None` if it shows white, and so is under none.
    pub fn dimming(&self) -> Option<Tint> {
        let tint = Tint { gain: self.brightest.map(|level| (level / 255.0).max(LEAST_GAIN)), lift: [0.0; 3] };
        self.brightest.iter().any(|&level| level < 255.0 - SLACK).then_some(tint)
    }

    /// The tints over this screen that would turn `taught` into `seen`: a filter, or a veil of one colour.
    pub fn tints_between(self, taught: &Patch, seen: &Patch) -> impl Iterator<Item = Tint> + use<> {
        let (before, after, contrast) = (taught.mean(), seen.mean(), seen.spread() / taught.spread());
        let filter = Tint { gain: std::array::from_fn(|c| (after[c] + 1.0) / (before[c] + 1.0)), lift: [0.0; 3] };
        let veil = Tint { gain: [contrast; 3], lift: std::array::from_fn(|c| after[c] - contrast * before[c]) };
        [filter, veil].into_iter().filter(move |tint| self.allows(tint))
    }

    fn allows(&self, tint: &Tint) -> bool {
        let (black, white) = (tint.apply([0.0; 3]), tint.apply([255.0; 3]));
        (0..3).all(|channel| {
            (LEAST_GAIN..1.0 / LEAST_GAIN).contains(&tint.gain[channel])
                && (-SLACK..self.darkest[channel] + SLACK).contains(&black[channel])
                && white[channel] > self.brightest[channel] - SLACK
        })
    }
}
