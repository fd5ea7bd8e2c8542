//! Finds how far a whole screen has been pushed up or down, as by a banner advert or a call's status bar.

use image::{Rgb, RgbImage};

/// Along each side. A tile then holds a few.
const POINTS: u32 = 64;
/// Grey levels. Noise changes a pixel by less.
const CHANGE: u8 = 24;
/// No bar takes more of the screen's height than one part in so many.
const FARTHEST: u32 = 4;
/// A push accounts for all but one in so many of the points that have changed. The rest are tiles and clocks.
const UNEXPLAINED: usize = 4;

/// The colours of a picture at points all over it.
#[derive(Clone)]
pub struct Landmarks(Vec<(u32, u32, Rgb<u8>)>);

impl Landmarks {
    pub fn of(picture: &RgbImage) -> Self {
        let place = |index: u32, length: u32| (2 * index + 1) * length / (2 * POINTS);
        let points = (0..POINTS * POINTS)
            .map(|index| (place(index % POINTS, picture.width()), place(index / POINTS, picture.height())));
        Self(points.filter_map(|(x, y)| Some((x, y, *picture.get_pixel_checked(x, y)?))).collect())
    }

    /// How many pixels lower they lie in `picture`, if they have moved as one.
    pub fn push_in(&self, picture: &RgbImage) -> Option<i32> {
        let changes = |down: i32| {
            self.0.iter().filter(move |&&(x, y, colour)| {
                // What has left the screen says nothing for any push.
                let pushed = y.checked_add_signed(down).and_then(|y| picture.get_pixel_checked(x, y));
                let now = pushed.or(picture.get_pixel_checked(x, y));
                now.is_none_or(|now| (0..3).any(|channel| now[channel].abs_diff(colour[channel]) > CHANGE))
            })
        };
        let (mut best, mut fewest) = (None, changes(0).count() / UNEXPLAINED);
        let farthest = (picture.height() / FARTHEST) as i32;
        for down in -farthest..=farthest {
            let count = changes(down).take(fewest).count();
            if count < fewest {
                (best, fewest) = (Some(down), count);
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use image::imageops;

    use super::*;

    fn speckled(seed: u64) -> RgbImage {
        let mut dice = fastrand::Rng::with_seed(seed);
        RgbImage::from_fn(128, 200, |_, _| Rgb([dice.u8(..); 3]))
    }

    #[test]
    fn a_push_is_found_either_way_and_another_screen_is_none() {
        let (screen, landmarks) = (speckled(1), Landmarks::of(&speckled(1)));
        for down in [-17, 30] {
            let mut pushed = speckled(2);
            imageops::replace(&mut pushed, &screen, 0, down.into());
            assert_eq!(landmarks.push_in(&pushed), Some(down));
        }
        assert_eq!([screen, speckled(2)].map(|picture| landmarks.push_in(&picture)), [None; 2]);
    }
}
