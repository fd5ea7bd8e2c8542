//! How a captured picture relates to the coordinates of touches.

use image::RgbImage;
use image::imageops::{rotate90, rotate180, rotate270};

use crate::device::Point;

/// Up to Android 7.0, captures keep the panel's orientation however the screen is turned.
pub const LAST_UNTURNED_SDK: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// The size in which touches are counted, as the screen is turned now.
    pub size: (u32, u32),
    /// How far the content is turned clockwise on the panel.
    pub quarter_turns: u32,
}

impl Geometry {
    /// The picture as the player sees it, if it was not captured so.
    pub fn upright(self, picture: &RgbImage, sdk: Option<u32>) -> Option<RgbImage> {
        let shape = |(width, height): (u32, u32)| width.cmp(&height) as i8;
        let is_sideways = shape(picture.dimensions()) * shape(self.size) < 0;
        match self.quarter_turns {
            3 if is_sideways => Some(rotate90(picture)),
            _ if is_sideways => Some(rotate270(picture)),
            2 if sdk.is_some_and(|sdk| sdk <= LAST_UNTURNED_SDK) => Some(rotate180(picture)),
            _ => None,
        }
    }

    /// Where to touch for a pixel of an upright frame, which may have the panel's size or that of touches.
    pub fn to_touch(self, at: Point, frame: (u32, u32)) -> Point {
        let scale =
            |pixel: u32, from: u32, to: u32| ((f64::from(pixel) + 0.5) * f64::from(to) / f64::from(from)) as u32;
        Point { x: scale(at.x, frame.0, self.size.0), y: scale(at.y, frame.1, self.size.1) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_picture_in_the_panels_orientation_is_turned_back() {
        let game = RgbImage::from_fn(4, 2, |x, y| [x as u8, y as u8, 0].into());
        let upright = |on_panel: &RgbImage, quarter_turns, sdk| {
            Geometry { size: (8, 4), quarter_turns }.upright(on_panel, Some(sdk))
        };
        for (on_panel, quarter_turns) in [(rotate90(&game), 1), (rotate180(&game), 2), (rotate270(&game), 3)] {
            assert_eq!(upright(&on_panel, quarter_turns, 23).as_ref(), Some(&game));
            assert_eq!(upright(&game, quarter_turns, 25), None);
        }
    }

    #[test]
    fn scales_to_the_size_of_touches() {
        let touch = |x, y, frame| Geometry { size: (720, 1280), quarter_turns: 0 }.to_touch(Point { x, y }, frame);
        assert_eq!(touch(300, 900, (1080, 1920)), Point { x: 200, y: 600 });
        assert_eq!(touch(301, 901, (720, 1280)), Point { x: 301, y: 901 });
    }

    proptest! {
        #![proptest_config(crate::game::arbitrary::seeded(256))]

        #[test]
        fn a_touch_stays_on_the_screen(frame in (1..5000u32, 1..5000u32), size in (1..5000u32, 1..5000u32)) {
            let corner = Geometry { size, quarter_turns: 0 }.to_touch(Point { x: frame.0 - 1, y: frame.1 - 1 }, frame);
            prop_assert!(corner.x < size.0 && corner.y < size.1);
        }
    }
}
