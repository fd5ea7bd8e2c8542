//! Finding a taught button in a frame.
//!
//! A coarse scan lists the places that have the button's brightness, each is aligned to a fraction of a
//! pixel, and the best are compared block by block. The worst block decides, so one other word is enough
//! to refuse a button, and colours must agree, so a dimmed one is refused too.

mod patch;
mod scan;
#[cfg(test)]
mod tests;

use image::RgbImage;

use patch::{Patch, Rect, Sums};

/// The shortest side of a region, in pixels.
pub const MIN_SIDE: u32 = 10;

/// The part of the short side that is ignored at each edge: there, a moved button has another background.
const MARGIN: f64 = 0.12;
/// How many samples the alignment of every place uses, and how many the verdict on the best few.
const ROUGH_SAMPLES: f64 = 600.0;
const FINE_SAMPLES: f64 = 6000.0;
const PLACES_JUDGED: usize = 3;
/// A place that differs by more than this share of the button's detail is not worth a verdict.
const MAX_ROUGH_ERROR: f32 = 0.8;

#[derive(Clone, Debug)]
pub struct Button {
    picture: RgbImage,
    region: [u32; 4],
    screen: (u32, u32),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ButtonError {
    #[error("the region does not lie inside the {0}x{1} screen")]
    OffScreen(u32, u32),
    #[error("the region must be at least {MIN_SIDE} pixels each way")]
    TooSmall,
    #[error("the region is too plain to be known again: take in the button's text or icon")]
    Featureless,
    #[error("the picture is not the size of the region")]
    WrongSize,
}

impl Button {
    /// Cuts `region` (left, top, right, bottom) out of a whole screen.
    pub fn cut(frame: &RgbImage, region: [u32; 4]) -> Result<Self, ButtonError> {
        let (width, height) = size_of(region, frame.dimensions())?;
        let picture = image::imageops::crop_imm(frame, region[0], region[1], width, height).to_image();
        Self::new(picture, region, frame.dimensions())
    }

    /// A button whose `picture` was cut out of `region` of a screen of this size.
    pub fn new(picture: RgbImage, region: [u32; 4], screen: (u32, u32)) -> Result<Self, ButtonError> {
        if picture.dimensions() != size_of(region, screen)? {
            return Err(ButtonError::WrongSize);
        }
        let button = Self { picture, region, screen };
        if button.face_patch(1.0, FINE_SAMPLES).has_features() { Ok(button) } else { Err(ButtonError::Featureless) }
    }

    pub fn picture(&self) -> &RgbImage {
        &self.picture
    }

    pub fn region(&self) -> [u32; 4] {
        self.region
    }

    pub fn screen(&self) -> (u32, u32) {
        self.screen
    }

    /// The centre of the button in `frame`. Of several, the one where it was taught, else the most alike.
    pub fn find(&self, frame: &RgbImage) -> Option<(u32, u32)> {
        let (x, y) = self.scales(frame.dimensions()).into_iter().find_map(|scale| self.find_at(frame, scale))?;
        Some((x as u32, y as u32))
    }

    /// A button keeps its size, or scales with the screen's short side, its width or its height.
    fn scales(&self, (width, height): (u32, u32)) -> Vec<f64> {
        let (old_width, old_height) = self.screen;
        let ratios = [(1, 1), (width.min(height), old_width.min(old_height)), (width, old_width), (height, old_height)];
        let shortest = f64::from(self.picture.width().min(self.picture.height()));
        let mut scales: Vec<f64> = Vec::new();
        for scale in ratios.map(|(new, old)| f64::from(new) / f64::from(old)) {
            let legible = shortest * scale >= f64::from(MIN_SIDE);
            if legible && scales.iter().all(|known| (known / scale - 1.0).abs() > 0.02) {
                scales.push(scale);
            }
        }
        scales
    }

    fn find_at(&self, frame: &RgbImage, scale: f64) -> Option<(f64, f64)> {
        let face = self.face();
        let size = (face.width * scale, face.height * scale);
        let [left, top, right, bottom] = self.region.map(f64::from);
        let expected = (
            (left + right) / 2.0 * f64::from(frame.width()) / f64::from(self.screen.0),
            (top + bottom) / 2.0 * f64::from(frame.height()) / f64::from(self.screen.1),
        );
        let (rough, fine) = (self.face_patch(scale, ROUGH_SAMPLES), self.face_patch(scale, FINE_SAMPLES));
        let align = |start: Rect| rough.align(frame, start, scan::step(size) as f64);
        let judge = |(rect, error): (Rect, f32)| {
            let (rect, _) = (error < MAX_ROUGH_ERROR).then(|| fine.align(frame, rect, fine.pitch(rect)))?;
            fine.is_shown(frame, rect).then(|| rect.centre())
        };
        judge(align(Rect::around(expected, size))).or_else(|| {
            let mut places: Vec<_> =
                scan::likely_places(frame, &self.picture, face, scale).into_iter().map(align).collect();
            places.sort_by(|a, b| a.1.total_cmp(&b.1));
            places.into_iter().take(PLACES_JUDGED).find_map(judge)
        })
    }

    /// The picture without its margin.
    fn face(&self) -> Rect {
        let (width, height) = (f64::from(self.picture.width()), f64::from(self.picture.height()));
        let margin = (MARGIN * width.min(height)).round();
        Rect { left: margin, top: margin, width: width - 2.0 * margin, height: height - 2.0 * margin }
    }

    /// The face in about so many samples, but no finer than either it or a frame at `scale` resolves.
    fn face_patch(&self, scale: f64, samples: f64) -> Patch {
        let face = self.face();
        let pitch = (face.width * face.height / samples).sqrt().max(1.0 / scale).max(1.0);
        let count = |length: f64| ((length / pitch) as usize).max(4);
        Sums::of(&self.picture, face, pitch).patch(face, count(face.width), count(face.height))
    }
}

fn size_of([left, top, right, bottom]: [u32; 4], screen: (u32, u32)) -> Result<(u32, u32), ButtonError> {
    let size = (right.saturating_sub(left), bottom.saturating_sub(top));
    if right > screen.0 || bottom > screen.1 {
        Err(ButtonError::OffScreen(screen.0, screen.1))
    } else if size.0.min(size.1) < MIN_SIDE {
        Err(ButtonError::TooSmall)
    } else {
        Ok(size)
    }
}
