//! Looking for one button in one frame at one scale.

use image::RgbImage;

use super::cross::Cross;
use super::light::Range;
use super::patch::{Patch, Rect};
use super::scan;

/// How many samples the alignment of every place uses, and how many the verdict on the best few.
const ROUGH_SAMPLES: f64 = 600.0;
pub const FINE_SAMPLES: f64 = 6000.0;
const PLACES_JUDGED: usize = 3;
/// A place that differs by more than this share of the button's detail is not worth a verdict.
const MAX_ROUGH_ERROR: f32 = 0.8;
/// A refused place that differs by less is a near miss.
const NEAR_ERROR: f32 = 0.62;
/// The most levels by which a channel of a cross's ink may differ.
const MAX_INK_TINT: f32 = 40.0;

/// A place in the frame, and how much it differs from the button as a share of the button's detail.
pub type Place = (Rect, f32);

pub struct Search<'a> {
    picture: &'a RgbImage,
    /// The part of `picture` that is compared.
    face: Rect,
    frame: &'a RgbImage,
    range: Range,
    scale: f64,
    rough: Patch,
    fine: Patch,
}

impl<'a> Search<'a> {
    pub fn new(picture: &'a RgbImage, face: Rect, frame: &'a RgbImage, range: Range, scale: f64) -> Self {
        let [rough, fine] = [ROUGH_SAMPLES, FINE_SAMPLES].map(|samples| Patch::of(picture, face, scale, samples));
        Self { picture, face, frame, range, scale, rough, fine }
    }

    pub fn place_near(&self, centre: (f64, f64)) -> Place {
        self.align(Rect::around(centre, self.size()))
    }

    /// The places most like the button on the whole screen, best first.
    pub fn best_places(&self) -> Vec<Place> {
        let likely = scan::likely_places(self.frame, self.picture, self.face, self.scale, self.range.dimming());
        let mut places: Vec<Place> = likely.into_iter().map(|start| self.align(start)).collect();
        places.sort_by(|a, b| a.1.total_cmp(&b.1));
        places.truncate(PLACES_JUDGED);
        places
    }

    /// The button's centre, if the place shows its very picture.
    pub fn same_picture(&self, (rect, error): Place) -> Option<(f64, f64)> {
        (error < MAX_ROUGH_ERROR).then(|| self.settle(&self.fine, rect))?.map(|rect| rect.centre())
    }

    pub fn comes_near(&(_, error): &Place) -> bool {
        error < NEAR_ERROR
    }

    /// The centre of a cross like `taught` within a button's size of `centre`, whatever lies behind it.
    pub fn same_cross(&self, taught: &Cross, centre: (f64, f64)) -> Option<(f64, f64)> {
        let inks = [Some(taught.ink()), self.range.dimming().map(|tint| tint.apply(taught.ink()))];
        let has_ink = |seen: &Cross| {
            inks.iter().flatten().any(|ink| ink.iter().zip(seen.ink()).all(|(a, b)| (a - b).abs() < MAX_INK_TINT))
        };
        let arm = taught.arm * self.scale;
        Cross::all_in(self.frame, Rect::around(centre, (6.0 * arm, 6.0 * arm)), 2.0 * arm)
            .find(|seen| taught.has_shape_of(seen, self.scale) && has_ink(seen))
            .map(|seen| seen.centre)
    }

    fn size(&self) -> (f64, f64) {
        (self.face.width * self.scale, self.face.height * self.scale)
    }

    fn align(&self, start: Rect) -> Place {
        self.rough.align(self.frame, start, scan::step(self.size()) as f64)
    }

    /// Where near `start` the frame shows `patch`, as it is or under a tint.
    fn settle(&self, patch: &Patch, start: Rect) -> Option<Rect> {
        let (rect, _) = patch.align(self.frame, start, patch.pitch(start));
        let under_tint = || {
            let mut tints = self.range.tints_between(patch, &patch.counterpart(self.frame, rect));
            tints.any(|tint| patch.recoloured(|colour| tint.apply(colour)).is_shown(self.frame, rect))
        };
        (patch.is_shown(self.frame, rect) || under_tint()).then_some(rect)
    }
}
