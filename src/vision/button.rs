//! Finding a taught button in a frame.
//!
//! A coarse scan lists the places that have the button's brightness, each is aligned to a fraction of a
//! pixel, and the best are compared block by block. The worst block decides, so one other word is enough
//! to refuse a button. Two things may differ: a tint over the whole screen, and whatever lies behind a cross.

mod blobs;
mod cross;
mod light;
mod outline;
mod patch;
mod scan;
mod search;
#[cfg(test)]
mod tests;

use image::RgbImage;

use super::Reading;
use crate::words::{Phrase, Worded, phrase};
use cross::Cross;
use light::Range;
use patch::{Patch, Rect};
use search::{FINE_SAMPLES, Search};

/// The shortest side of a region, in pixels.
pub const MIN_SIDE: u32 = 10;
/// The most pixels of a region that is taught. A phone's whole screen has fewer.
const MAX_MEGAPIXELS: u32 = 5;

/// The part of the short side that is ignored at each edge: there, a moved button has another background.
const MARGIN: f64 = 0.12;

#[derive(Clone, Debug)]
pub struct Button {
    picture: RgbImage,
    region: [u32; 4],
    screen: (u32, u32),
    fixed: bool,
    /// The cross that is all the picture shows, if so.
    cross: Option<Cross>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub enum ButtonError {
    OffScreen(u32, u32),
    PointOffScreen(u32, u32),
    NothingThere,
    TooSmall,
    TooLarge,
    Featureless,
    WrongSize,
}

impl Worded for ButtonError {
    fn phrase(&self) -> Phrase {
        match *self {
            Self::OffScreen(width, height) => phrase!("region-off-screen", width = width, height = height),
            Self::PointOffScreen(width, height) => phrase!("point-off-screen", width = width, height = height),
            Self::NothingThere => phrase!("nothing-at-point"),
            Self::TooSmall => phrase!("region-too-small", least = MIN_SIDE),
            Self::TooLarge => phrase!("region-too-large", most = MAX_MEGAPIXELS),
            Self::Featureless => phrase!("region-too-plain"),
            Self::WrongSize => phrase!("picture-unlike-region"),
        }
    }
}

impl Button {
    /// Cuts the button under a point out of a whole screen.
    pub fn cut_around(frame: &RgbImage, (x, y): (u32, u32)) -> Result<Self, ButtonError> {
        if x >= frame.width() || y >= frame.height() {
            return Err(ButtonError::PointOffScreen(frame.width(), frame.height()));
        }
        Self::cut(frame, outline::outline(frame, (x, y))).map_err(|_| ButtonError::NothingThere)
    }

    /// Cuts `region` (left, top, right, bottom) out of a whole screen. A cross is [fixed](Self::with_fixed),
    /// since the same cross closes an advert in one place and quits the game in another.
    pub fn cut(frame: &RgbImage, region: [u32; 4]) -> Result<Self, ButtonError> {
        let (width, height) = size_of(region, frame.dimensions())?;
        if width * height > MAX_MEGAPIXELS * 1_000_000 {
            return Err(ButtonError::TooLarge);
        }
        let picture = image::imageops::crop_imm(frame, region[0], region[1], width, height).to_image();
        Self::new(picture, region, frame.dimensions()).map(|button| Self { fixed: button.cross.is_some(), ..button })
    }

    /// A button whose `picture` was cut out of `region` of a screen of this size.
    pub fn new(picture: RgbImage, region: [u32; 4], screen: (u32, u32)) -> Result<Self, ButtonError> {
        if picture.dimensions() != size_of(region, screen)? {
            return Err(ButtonError::WrongSize);
        }
        let face = face_of(&picture);
        if !Patch::of(&picture, face, 1.0, FINE_SAMPLES).has_features() {
            return Err(ButtonError::Featureless);
        }
        Ok(Self { cross: sole_cross(&picture), picture, region, screen, fixed: false })
    }

    /// A fixed button counts only where it was taught.
    pub fn with_fixed(self, fixed: bool) -> Self {
        Self { fixed, ..self }
    }

    pub fn is_fixed(&self) -> bool {
        self.fixed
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
        let centre = self.taught_centre(frame.dimensions());
        let (x, y) = self.searches(frame).find_map(|search| self.find_by(&search, centre))?;
        Some((x as u32, y as u32))
    }

    /// Whether `frame` shows something much like the button, which [`Self::find`] refuses.
    pub fn nearly_shows(&self, frame: &RgbImage) -> bool {
        let here = self.taught_centre(frame.dimensions());
        let comes_near =
            |search: Search| search.best_places().iter().chain([&search.place_near(here)]).any(Search::comes_near);
        self.searches(frame).any(comes_near) && self.find(frame).is_none()
    }

    /// Whether it was cut out of the tiles, given the reading of the screen that it was cut from.
    pub fn is_part_of(&self, reading: &Reading) -> bool {
        let (x, y) = self.taught_centre(self.screen);
        reading.lattice.cell_at(x, y).is_some_and(|cell| reading.board[cell].is_positive())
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

    fn searches<'a>(&'a self, frame: &'a RgbImage) -> impl Iterator<Item = Search<'a>> {
        let (face, range) = (face_of(&self.picture), Range::of(frame));
        self.scales(frame.dimensions())
            .into_iter()
            .map(move |scale| Search::new(&self.picture, face, frame, range, scale))
    }

    /// The centre, were the layout stretched to a screen of this size.
    fn taught_centre(&self, (width, height): (u32, u32)) -> (f64, f64) {
        let [left, top, right, bottom] = self.region.map(f64::from);
        (
            (left + right) / 2.0 * f64::from(width) / f64::from(self.screen.0),
            (top + bottom) / 2.0 * f64::from(height) / f64::from(self.screen.1),
        )
    }

    fn find_by(&self, search: &Search, centre: (f64, f64)) -> Option<(f64, f64)> {
        let here = search.place_near(centre);
        search.same_picture(here).or_else(|| search.same_cross(self.cross.as_ref()?, centre)).or_else(|| {
            let elsewhere = if self.fixed { Vec::new() } else { search.best_places() };
            elsewhere.into_iter().find_map(|place| search.same_picture(place))
        })
    }
}

/// The picture without its margin.
fn face_of(picture: &RgbImage) -> Rect {
    let (width, height) = (f64::from(picture.width()), f64::from(picture.height()));
    Rect { left: 0.0, top: 0.0, width, height }.grown(-(MARGIN * width.min(height)).round())
}

/// The cross in the middle of a picture that has room for little else.
fn sole_cross(picture: &RgbImage) -> Option<Cross> {
    let (face, side) = (face_of(picture), f64::from(picture.width().max(picture.height())));
    let cross = Cross::lone_in(picture, Rect::around(face.centre(), (face.width / 2.0, face.height / 2.0)), side / 2.0);
    cross.filter(|cross| 10.0 * cross.arm >= side)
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
