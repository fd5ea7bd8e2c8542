use image::RgbImage;
use serde::{Deserialize, Serialize};

/// A box of pixels. The right and bottom edges lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u32; 4]", into = "[u32; 4]")]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl From<[u32; 4]> for Area {
    fn from([left, top, right, bottom]: [u32; 4]) -> Self {
        Self { left, top, right, bottom }
    }
}

impl From<Area> for [u32; 4] {
    fn from(area: Area) -> Self {
        [area.left, area.top, area.right, area.bottom]
    }
}

impl Area {
    pub fn of(picture: &RgbImage) -> Self {
        [0, 0, picture.width(), picture.height()].into()
    }

    pub fn width(self) -> u32 {
        self.right.saturating_sub(self.left)
    }

    pub fn height(self) -> u32 {
        self.bottom.saturating_sub(self.top)
    }

    pub fn short_side(self) -> u32 {
        self.width().min(self.height())
    }

    pub fn is_empty(self) -> bool {
        self.short_side() == 0
    }

    pub fn centre(self) -> (u32, u32) {
        (self.left + self.width() / 2, self.top + self.height() / 2)
    }

    pub fn contains(self, (x, y): (u32, u32)) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.within(other).is_empty()
    }

    /// Whether the middle of either lies level with the other.
    pub fn is_level_with(self, other: Self) -> bool {
        (self.top..self.bottom).contains(&other.centre().1) || (other.top..other.bottom).contains(&self.centre().1)
    }

    /// The part that lies in `other`, which may be empty.
    pub fn within(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        [left, top, self.right.min(other.right).max(left), self.bottom.min(other.bottom).max(top)].into()
    }

    /// The smallest box round both.
    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        [left, top, self.right.max(other.right), self.bottom.max(other.bottom)].into()
    }

    /// With so many more pixels at each side, and above and below.
    pub fn grown(self, across: u32, down: u32) -> Self {
        let (left, top) = (self.left.saturating_sub(across), self.top.saturating_sub(down));
        [left, top, self.right.saturating_add(across), self.bottom.saturating_add(down)].into()
    }

    /// The same box in a copy of the picture that is so many times as wide and as high.
    pub fn scaled(self, across: f32, down: f32) -> Self {
        let scale = |edge: u32, by: f32| (edge as f32 * by).round() as u32;
        [scale(self.left, across), scale(self.top, down), scale(self.right, across), scale(self.bottom, down)].into()
    }

    pub fn points(self) -> impl Iterator<Item = (u32, u32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }

    /// The colours of the part that lies in `picture`.
    pub fn colours(self, picture: &RgbImage) -> impl Iterator<Item = [u8; 3]> {
        self.within(Self::of(picture)).points().map(|(x, y)| picture.get_pixel(x, y).0)
    }

    /// A copy of the part that lies in `picture`.
    pub fn cut(self, picture: &RgbImage) -> RgbImage {
        image::imageops::crop_imm(picture, self.left, self.top, self.width(), self.height()).to_image()
    }
}
