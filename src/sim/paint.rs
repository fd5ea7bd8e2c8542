//! Anti-aliased shapes, on a screen or on a sprite with premultiplied alpha.

use fastrand::Rng;
use image::{ImageBuffer, Pixel, RgbImage, RgbaImage};

use super::font;

pub type Colour = [u8; 3];
pub type Xy = (f32, f32);
pub const WHITE: Colour = [255; 3];
pub const BLACK: Colour = [0; 3];

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Disc {
        centre: Xy,
        radius: f32,
    },
    /// A line with round ends.
    Bar {
        from: Xy,
        to: Xy,
        radius: f32,
    },
    Slab {
        centre: Xy,
        half: Xy,
        corner: f32,
    },
    Flower {
        centre: Xy,
        radius: f32,
        petals: f32,
        turn: f32,
    },
}

/// Anything that can be painted.
pub trait Figure {
    /// Signed: negative inside.
    fn distance(&self, at: Xy) -> f32;

    /// The centre and half size of a box that holds the figure.
    fn extent(&self) -> (Xy, Xy);
}

impl Figure for Shape {
    fn distance(&self, (x, y): Xy) -> f32 {
        let length = |x: f32, y: f32| (x * x + y * y).sqrt();
        match *self {
            Self::Disc { centre, radius } => length(x - centre.0, y - centre.1) - radius,
            Self::Bar { from, to, radius } => {
                let (along, at) = ((to.0 - from.0, to.1 - from.1), (x - from.0, y - from.1));
                let squared = (along.0 * along.0 + along.1 * along.1).max(1e-6);
                let share = ((at.0 * along.0 + at.1 * along.1) / squared).clamp(0.0, 1.0);
                length(at.0 - share * along.0, at.1 - share * along.1) - radius
            }
            Self::Slab { centre, half, corner } => {
                let out = ((x - centre.0).abs() - half.0 + corner, (y - centre.1).abs() - half.1 + corner);
                length(out.0.max(0.0), out.1.max(0.0)) + out.0.max(out.1).min(0.0) - corner
            }
            Self::Flower { centre, radius, petals, turn } => {
                let at = (x - centre.0, y - centre.1);
                0.8 * (length(at.0, at.1) - radius * (0.78 + 0.22 * (petals * at.1.atan2(at.0) + turn).cos()))
            }
        }
    }

    fn extent(&self) -> (Xy, Xy) {
        match *self {
            Self::Disc { centre, radius } | Self::Flower { centre, radius, .. } => (centre, (radius, radius)),
            Self::Bar { from, to, radius } => (
                ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0),
                ((from.0 - to.0).abs() / 2.0 + radius, (from.1 - to.1).abs() / 2.0 + radius),
            ),
            Self::Slab { centre, half, .. } => (centre, half),
        }
    }
}

impl Shape {
    /// The shape scaled about the origin, then moved to `origin`.
    pub fn placed(&self, origin: Xy, scale: f32) -> Self {
        let place = |(x, y): Xy| (origin.0 + x * scale, origin.1 + y * scale);
        match *self {
            Self::Disc { centre, radius } => Self::Disc { centre: place(centre), radius: radius * scale },
            Self::Bar { from, to, radius } => Self::Bar { from: place(from), to: place(to), radius: radius * scale },
            Self::Slab { centre, half, corner } => {
                Self::Slab { centre: place(centre), half: (half.0 * scale, half.1 * scale), corner: corner * scale }
            }
            Self::Flower { centre, radius, petals, turn } => {
                Self::Flower { centre: place(centre), radius: radius * scale, petals, turn }
            }
        }
    }
}

pub trait Canvas {
    /// Paints with the opacity that `coverage` gives for each signed distance up to `reach`.
    fn shade(&mut self, figure: impl Figure, colour: Colour, reach: f32, coverage: impl Fn(f32) -> f32);

    fn wash(&mut self, figure: impl Figure, colour: Colour, opacity: f32) {
        self.shade(figure, colour, 1.0, |distance| opacity * (0.5 - distance).clamp(0.0, 1.0));
    }

    fn fill(&mut self, figure: impl Figure, colour: Colour) {
        self.wash(figure, colour, 1.0);
    }

    /// Fills the figure and `by` pixels around it.
    fn widen(&mut self, figure: impl Figure, colour: Colour, by: f32) {
        self.shade(figure, colour, by + 1.0, |distance| (0.5 + by - distance).clamp(0.0, 1.0));
    }

    /// A line just inside the edge.
    fn outline(&mut self, figure: impl Figure, colour: Colour, width: f32) {
        self.shade(figure, colour, 1.0, |distance| {
            (0.5 + width / 2.0 - (distance + width / 2.0).abs()).clamp(0.0, 1.0)
        });
    }

    /// One line, whose capitals are nearly `size` high. [`font::width`] tells how wide it is.
    fn write(&mut self, text: &str, centre: Xy, size: f32, colour: Colour) {
        font::lay_out(text, centre, size).for_each(|letter| self.fill(letter, colour));
    }
}

impl<P: Pixel<Subpixel = u8>> Canvas for ImageBuffer<P, Vec<u8>> {
    fn shade(&mut self, figure: impl Figure, colour: Colour, reach: f32, coverage: impl Fn(f32) -> f32) {
        let (centre, half) = figure.extent();
        let span = |centre: f32, half: f32, size: u32| {
            (centre - half - reach) as u32..size.min((centre + half + reach + 1.0) as u32)
        };
        let (columns, rows) = (span(centre.0, half.0, self.width()), span(centre.1, half.1, self.height()));
        for y in rows {
            for x in columns.clone() {
                let opacity = coverage(figure.distance((x as f32 + 0.5, y as f32 + 0.5)));
                if opacity > 0.0 {
                    let channels = self.get_pixel_mut(x, y).channels_mut();
                    for (channel, target) in channels.iter_mut().zip([colour[0], colour[1], colour[2], 255]) {
                        *channel = lerp(*channel, target, opacity);
                    }
                }
            }
        }
    }
}

/// Lays a premultiplied sprite on the screen with its top left pixel at `corner`.
pub fn stamp(screen: &mut RgbImage, sprite: &RgbaImage, corner: (i32, i32)) {
    let (width, height) = (screen.width() as i32, screen.height() as i32);
    let (left, right) = (corner.0.clamp(0, width), (corner.0 + sprite.width() as i32).clamp(0, width));
    let rows = (corner.1..).zip(sprite.chunks_exact(4 * sprite.width() as usize));
    for (y, row) in rows.filter(|(y, _)| left < right && (0..height).contains(y)) {
        let line = &mut screen.as_flat_samples_mut().samples
            [3 * (y * width + left) as usize..3 * (y * width + right) as usize];
        for (under, over) in line.chunks_exact_mut(3).zip(row[4 * (left - corner.0) as usize..].chunks_exact(4)) {
            match over[3] {
                0 => {}
                u8::MAX => under.copy_from_slice(&over[..3]),
                alpha => {
                    for (under, over) in under.iter_mut().zip(over) {
                        *under = over.saturating_add((u16::from(*under) * u16::from(!alpha) / 255) as u8);
                    }
                }
            }
        }
    }
}

fn lerp(from: u8, to: u8, share: f32) -> u8 {
    (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8
}

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel| lerp(from[channel], to[channel], share))
}

/// All three run from 0 to 1; the hue wraps.
pub fn hsv(hue: f32, saturation: f32, value: f32) -> Colour {
    [5.0, 3.0, 1.0].map(|offset: f32| {
        let sector = (offset + hue * 6.0).rem_euclid(6.0);
        (255.0 * value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))) as u8
    })
}

pub fn between(dice: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * dice.f32()
}

pub fn vivid(dice: &mut Rng) -> Colour {
    hsv(dice.f32(), between(dice, 0.55, 1.0), between(dice, 0.6, 1.0))
}
