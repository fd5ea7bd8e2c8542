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
    /// A chat head of this radius lies there, and takes taps.
    ChatHead(Point, u32),
    /// A game booster's guard darkens the screen, and takes every tap.
    TouchLock,
    /// An unseen window swallows the taps above and to the left of there.
    DeadCorner(Point),
    UpsideDown,
    /// Captures repeat one picture, while the game goes on.
    FrozenFrames,
    /// The game misses a short press.
    NeedsHold,
    /// The game drops a tap that closely follows another.
    NeedsGap,
    /// Another app shares the screen, and has the focus until the game is touched.
    SplitScreen,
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
            Self::TouchLock => scale([0.4; 3]),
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
            Self::ChatHead(at, radius) => paint_chat_head(picture, (at.x as f32, at.y as f32), radius as f32),
            Self::Advert | Self::UpsideDown => imageops::rotate180_in_place(picture),
            _ => {}
        }
    }

    pub(super) fn landing(self, at: Point, screen_height: u32) -> Landing {
        let is_within = |centre: Point, radius: u32| {
            centre.x.abs_diff(at.x).pow(2) + centre.y.abs_diff(at.y).pow(2) <= radius.pow(2)
        };
        match self {
            Self::TouchLock => Landing::Swallowed,
            Self::Pause | Self::OtherApp | Self::FocusLost | Self::BlackScreen | Self::Advert => Landing::Elsewhere,
            Self::HeadsUp if at.y < screen_height / 3 => Landing::Elsewhere,
            Self::Ball(centre) if is_within(centre, BALL_RADIUS) => Landing::Elsewhere,
            Self::ChatHead(centre, radius) if is_within(centre, radius) => Landing::Elsewhere,
            Self::DeadCorner(corner) if at.x < corner.x && at.y < corner.y => Landing::Swallowed,
            Self::Shifts => Landing::At(Point { y: at.y.saturating_sub(SHIFT), ..at }),
            _ => Landing::At(at),
        }
    }
}

/// A round portrait: a head and shoulders in a white ring.
fn paint_chat_head(picture: &mut RgbImage, (x, y): (f32, f32), radius: f32) {
    let mut disc = |down: f32, size: f32, colour| {
        picture.fill(Shape::Disc { centre: (x, y + down * radius), radius: size * radius }, colour);
    };
    disc(0.0, 1.0, [250; 3]);
    disc(0.0, 0.92, [70, 140, 220]);
    disc(0.5, 0.42, [190, 40, 60]);
    disc(-0.22, 0.36, [60, 40, 30]);
    disc(-0.12, 0.28, [240, 195, 160]);
}
