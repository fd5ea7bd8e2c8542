//! What can come between the bot and a game, and how it changes frames and taps.

use image::{Rgb, RgbImage, imageops};

use super::paint::{Canvas, Shape};
use crate::device::Point;

/// Pixels.
const SHIFT: u32 = 30;
const BALL_RADIUS: u32 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    /// A person taps a tile, once.
    Touch,
    /// A person makes a move, once.
    Help,
    Pause,
    Unplugged,
    /// Captures hang until their time limit.
    StalledCapture,
    CutOffCapture,
    /// Taps hang until their time limit, while captures work.
    StalledTaps,
    BlackScreen,
    /// Another app takes the screen and the focus.
    OtherApp,
    /// Another app takes the focus while the game still shows.
    FocusLost,
    /// An activity of the game's own package shows another board.
    Advert,
    Dims,
    Warms,
    /// The game lies lower on the screen.
    Shifts,
    /// A notification covers the top third, and takes taps without taking the focus.
    HeadsUp,
    /// A floating ball lies there, and takes taps.
    Ball(Point),
    /// An unseen window swallows the taps above and to the left of there.
    DeadCorner(Point),
    UpsideDown,
}

/// What becomes of a tap.
pub enum Landing {
    At(Point),
    Swallowed,
    /// It hit something else than the game.
    Elsewhere,
}

impl Mishap {
    pub(super) fn distort(self, picture: &mut RgbImage) {
        let (width, height) = picture.dimensions();
        let mut scale = |gain: [f32; 3]| {
            picture
                .pixels_mut()
                .for_each(|pixel| pixel.0 = std::array::from_fn(|at| (f32::from(pixel[at]) * gain[at]) as u8));
        };
        match self {
            Self::Dims => scale([0.6; 3]),
            Self::Warms => scale([1.0, 0.84, 0.66]),
            Self::Shifts => {
                let game = std::mem::replace(picture, RgbImage::from_pixel(width, height, Rgb([30; 3])));
                imageops::replace(picture, &game, 0, SHIFT.into());
            }
            Self::HeadsUp => imageops::replace(picture, &RgbImage::from_pixel(width, height / 3, Rgb([240; 3])), 0, 0),
            Self::Ball(at) => {
                picture.wash(
                    Shape::Disc { centre: (at.x as f32, at.y as f32), radius: BALL_RADIUS as f32 },
                    [25; 3],
                    0.75,
                );
            }
            Self::Advert | Self::UpsideDown => imageops::rotate180_in_place(picture),
            _ => {}
        }
    }

    pub(super) fn landing(self, at: Point, screen_height: u32) -> Landing {
        match self {
            Self::Pause | Self::OtherApp | Self::FocusLost | Self::BlackScreen | Self::Advert => Landing::Elsewhere,
            Self::HeadsUp if at.y < screen_height / 3 => Landing::Elsewhere,
            Self::Ball(ball) if ball.x.abs_diff(at.x).pow(2) + ball.y.abs_diff(at.y).pow(2) <= BALL_RADIUS.pow(2) => {
                Landing::Elsewhere
            }
            Self::DeadCorner(corner) if at.x < corner.x && at.y < corner.y => Landing::Swallowed,
            Self::Shifts => Landing::At(Point { y: at.y.saturating_sub(SHIFT), ..at }),
            _ => Landing::At(at),
        }
    }
}
