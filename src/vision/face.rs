//! One cell, resampled to a fixed size so that every later step is blind to scale.

use std::array::from_fn;

use image::RgbImage;

use super::contrast::FLAT;
use super::numbers::{
    Colour, byte_gap, colour_gap, colour_of, mean, median_colour, mix, quantile, ramp, sum, tabulate,
};

/// Samples along a side for luma, which carries the strokes.
pub const FINE: usize = 24;
/// Samples along a side for colour, which JPEG keeps at half the resolution.
pub const COARSE: usize = FINE / 2;
/// Coarse samples along a side of the middle, where the art is.
const THUMB: usize = 8;
/// Rings of coarse samples from the edge to the middle.
pub const RINGS: usize = COARSE / 2;
/// The fine samples that have a slope.
const FINE_INSIDE: Fine = window(&[0.0, 1.0]);

/// Coarse samples along a side, without the corners.
pub const STRIP: usize = 8;

/// A side of a cell, as the rows down and the columns right to the neighbour there.
pub type Side = (isize, isize);
pub const SIDES: [Side; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub type Fine = [f32; FINE * FINE];
pub type Coarse = [f32; COARSE * COARSE];

/// How many samples lie between sample `index` of a square plane and its nearest edge.
pub const fn depth(index: usize, side: usize) -> usize {
    const fn least(a: usize, b: usize) -> usize {
        if a < b { a } else { b }
    }
    let (row, col) = (index / side, index % side);
    least(least(row, side - 1 - row), least(col, side - 1 - col))
}

/// A weight for each sample from its depth; the last weight holds for the middle.
pub const fn window<const N: usize>(by_depth: &[f32]) -> [f32; N] {
    let mut weights = [0.0; N];
    let mut index = 0;
    while index < N {
        let depth = depth(index, N.isqrt());
        weights[index] = by_depth[if depth < by_depth.len() { depth } else { by_depth.len() - 1 }];
        index += 1;
    }
    weights
}

#[derive(Clone, Debug)]
pub struct Face {
    pub luma: Fine,
    /// The three channels of [`Colour`].
    pub planes: [Coarse; 3],
    /// The middle in bytes, for a quick first comparison.
    pub thumb: [u8; THUMB * THUMB * 3],
    /// The colour round the art: the tile's face, or the wallpaper behind a sprite.
    pub ground: Colour,
    pub centre: Colour,
    /// How much art there is in the middle: the slope in the direction in which it is least, or
    /// stripes that end within the cell. A gradient, a plank and a link line have none.
    pub detail: f32,
    /// How far the colour strays from the centre's on the way to each side, weakest side first.
    pub outline: [f32; 4],
}

/// The samples at one depth: their mean colour, and how far they stray from it.
pub struct Ring {
    pub colour: Colour,
    pub spread: f32,
}

impl Face {
    /// The cell of `size` round `centre`. The edge of the picture is repeated beyond it.
    pub fn sample(picture: &RgbImage, centre: (f64, f64), size: (f64, f64)) -> Self {
        let across = Filter::new(centre.0, size.0, picture.width());
        let down = Filter::new(centre.1, size.1, picture.height());
        let (left, right) = (across.taps(0).0, across.end());
        let stride = picture.width() as usize * 3;
        let mut line = vec![0u16; (right - left) * 3];
        let mut fine = [[0.0; FINE * FINE]; 3];
        for row in 0..FINE {
            line.fill(0);
            let (top, weights) = down.taps(row);
            for (y, &weight) in (top..).zip(weights) {
                let pixels = &picture.as_raw()[y * stride + left * 3..y * stride + right * 3];
                for (total, &byte) in line.iter_mut().zip(pixels) {
                    *total = total.wrapping_add(weight.wrapping_mul(u16::from(byte)));
                }
            }
            for col in 0..FINE {
                let (start, weights) = across.taps(col);
                let mut totals = [0u32; 3];
                for (pixel, &weight) in line[(start - left) * 3..].chunks_exact(3).zip(weights) {
                    totals = from_fn(|at| totals[at].wrapping_add(u32::from(weight) * u32::from(pixel[at])));
                }
                let colour = colour_of(totals.map(|total| total as f32 / (Filter::UNIT * Filter::UNIT)));
                for (plane, value) in fine.iter_mut().zip(colour) {
                    plane[row * FINE + col] = value;
                }
            }
        }
        Self::from_planes(fine[0], [halve(&fine[0]), halve(&fine[1]), halve(&fine[2])])
    }

    fn from_planes(luma: Fine, planes: [Coarse; 3]) -> Self {
        /// Depths of the ring that art leaves free, and of the ring round the very middle.
        const DEPTHS: [usize; 2] = [1, 4];
        /// Stripes count as art up to this part of their outline, which a plank lacks.
        const OUTLINE_TO_ART: f32 = 5.0;
        let margin = (COARSE - THUMB) / 2;
        let thumb = from_fn(|index| {
            let (channel, row, col) = (index / (THUMB * THUMB), index / THUMB % THUMB, index % THUMB);
            let value = planes[channel][(row + margin) * COARSE + col + margin];
            (if channel == 0 { value } else { value + 128.0 }) as u8
        });
        let [ground, centre] =
            DEPTHS.map(|inward| median_colour(ring(inward).map(|at| planes.each_ref().map(|plane| plane[at]))));
        let mut face = Self { luma, planes, thumb, ground, centre, detail: 0.0, outline: [0.0; 4] };
        face.outline = face.outline_within(0);
        let (least, most) = slope_range(&planes);
        face.detail = least.max((most / 2.0).min(face.outline[0] / OUTLINE_TO_ART));
        face
    }

    /// The face as it would look if the tile were drawn larger.
    pub fn zoomed(&self, zoom: f32) -> Self {
        Self::from_planes(magnify(&self.luma, zoom), self.planes.each_ref().map(|plane| magnify(plane, zoom)))
    }

    /// The colour round the art of a tile that leaves a wide gap.
    pub fn inner_ground(&self) -> Colour {
        median_colour(corners(2).map(|at| self.colour(at)).into_iter())
    }

    /// A guess at the wallpaper behind each coarse sample, from the corners that a sprite leaves free.
    pub fn wallpaper(&self) -> [Colour; COARSE * COARSE] {
        let [top_left, top_right, bottom_left, bottom_right] = corners(1).map(|at| self.colour(at));
        let blend = |a: Colour, b: Colour, place: usize| -> Colour {
            let share = ramp(place as f32, 1.0, (COARSE - 2) as f32);
            [mix(a[0], b[0], share), mix(a[1], b[1], share), mix(a[2], b[2], share)]
        };
        let mut colours = [[0.0; 3]; COARSE * COARSE];
        for (row, line) in colours.chunks_exact_mut(COARSE).enumerate() {
            let (left, right) = (blend(top_left, bottom_left, row), blend(top_right, bottom_right, row));
            line.iter_mut().enumerate().for_each(|(col, colour)| *colour = blend(left, right, col));
        }
        colours
    }

    /// The colours along the middle of one side, `inward` samples from it.
    pub fn strip(&self, side: Side, inward: usize) -> [Colour; STRIP] {
        from_fn(|along| self.colour(side_sample(side, inward, along + (COARSE - STRIP) / 2)))
    }

    pub fn colour(&self, at: usize) -> Colour {
        self.planes.each_ref().map(|plane| plane[at])
    }

    /// How much there is to recognise: two faces are twins only if they differ by less than this.
    pub fn strength(&self) -> f32 {
        /// Another drawing differs by about so many times the slope of the art.
        const SLOPE_TO_DISTANCE: f32 = 1.5;
        (SLOPE_TO_DISTANCE * self.detail).max(self.outline[1] / 2.0)
    }

    /// The spread of the colours over the cell, in grey levels.
    pub fn contrast(&self) -> f32 {
        let variance = |plane: &Coarse| {
            let mean = sum::<{ COARSE * COARSE }>(|at| plane[at]) / plane.len() as f32;
            sum::<{ COARSE * COARSE }>(|at| (plane[at] - mean).powi(2)) / plane.len() as f32
        };
        self.planes.iter().map(variance).sum::<f32>().sqrt()
    }

    /// Whether there is no more in the middle than noise and gloss.
    pub fn is_plain(&self) -> bool {
        /// The slope that they make.
        const GLOSS: f32 = 3.5;
        self.detail < GLOSS
    }

    /// Whether there is neither art nor a shape: the background runs through the cell.
    pub fn is_open(&self) -> bool {
        self.is_plain() && self.outline[1] < FLAT
    }

    /// From 0 for the same light and shade, at any brightness and contrast, to 2 for their negative.
    pub fn shape_gap(&self, other: &Self) -> f32 {
        const SAMPLES: usize = THUMB * THUMB;
        /// The energy of grain over the thumbnail, which makes two plain faces alike.
        const NOISE: f32 = 1000.0;
        let [a, b] = [self, other].map(|face| -> [f32; SAMPLES] {
            let mean = sum::<SAMPLES>(|at| f32::from(face.thumb[at])) / SAMPLES as f32;
            from_fn(|at| f32::from(face.thumb[at]) - mean)
        });

        let product = |a: &[f32; SAMPLES], b: &[f32; SAMPLES]| sum::<SAMPLES>(|at| a[at] * b[at]) + NOISE;
        1.0 - product(&a, &b) / (product(&a, &a) * product(&b, &b)).sqrt()
    }

    /// Whether this is a sprite with the light and shade of `known`, in whatever colours.
    pub fn is_shaped_like(&self, known: &Self) -> bool {
        /// A tint and other wallpaper open no wider [`Self::shape_gap`].
        const SAME_SHAPE: f32 = 0.4;
        /// A tint weakens an outline by no more than so many times.
        const FADING: f32 = 3.0;
        self.outline[0] > known.outline[0] / FADING && self.shape_gap(known) < SAME_SHAPE
    }

    /// The colour difference near the edge of the cell that `share` of the way round stays below.
    pub fn rim_gap(&self, other: &Self, share: f32) -> f32 {
        let gap = |at| colour_gap(self.colour(at), other.colour(at));
        (0..2).map(|inward| quantile(ring(inward).map(gap), share)).fold(0.0, f32::max)
    }

    /// The rings of coarse samples, from the edge inwards.
    pub fn rings(&self) -> [Ring; RINGS] {
        from_fn(|inward| {
            let count = ring(inward).count() as f32;
            let colour = self.planes.each_ref().map(|plane| ring(inward).map(|at| plane[at]).sum::<f32>() / count);
            Ring { colour, spread: ring(inward).map(|at| colour_gap(self.colour(at), colour)).sum::<f32>() / count }
        })
    }

    /// The mean slope of the luma in each ring.
    pub fn slope_by_depth(&self) -> [f32; RINGS] {
        let (across, down) = slopes(&self.luma);
        let steepness = halve(&tabulate(|at| FINE_INSIDE[at] * (across[at].abs() + down[at].abs())));
        from_fn(|inward| mean(ring(inward).map(|at| steepness[at])))
    }

    /// How unlike the left of the rim is to its right, and the top to the bottom.
    pub fn lopsidedness(&self) -> [f32; 2] {
        [(0, 1), (1, 0)].map(|side: Side| {
            let facing = |inward| self.strip(side, inward).into_iter().zip(self.strip((-side.0, -side.1), inward));
            mean((0..2).flat_map(facing).map(|(a, b)| colour_gap(a, b)))
        })
    }

    /// The mean difference between the thumbnails, in grey levels.
    pub fn thumb_gap(&self, other: &Self) -> f32 {
        byte_gap(&self.thumb, &other.thumb) as f32 / self.thumb.len() as f32
    }

    /// The weakest side of the outline without the outermost samples, into which neighbours bleed.
    pub fn inner_outline(&self) -> f32 {
        self.outline_within(1)[0]
    }

    fn outline_within(&self, margin: usize) -> [f32; 4] {
        let mut sides = SIDES.map(|side| {
            let stray = |inward| {
                let [a, b] = [COARSE / 2 - 1, COARSE / 2].map(|along| self.colour(side_sample(side, inward, along)));
                colour_gap(from_fn(|channel| (a[channel] + b[channel]) / 2.0), self.centre)
            };
            (margin..COARSE / 2 - 1).map(stray).fold(0.0, f32::max)
        });
        sides.sort_by(f32::total_cmp);
        sides
    }
}

fn side_sample((down, right): Side, inward: usize, along: usize) -> usize {
    let across = if down + right < 0 { inward } else { COARSE - 1 - inward };
    if right == 0 { across * COARSE + along } else { along * COARSE + across }
}

fn magnify<const N: usize>(plane: &[f32; N], zoom: f32) -> [f32; N] {
    let side = const { N.isqrt() };
    let middle = (side - 1) as f32 / 2.0;
    let source = |place: usize| {
        let source = middle + (place as f32 - middle) / zoom;
        (source as u8 as usize, source - f32::from(source as u8))
    };
    from_fn(|at| {
        let ((row, down), (col, right)) = (source(at / side), source(at % side));
        let along = |row: usize| mix(plane[row * side + col], plane[row * side + col + 1], right);
        mix(along(row), along(row + 1), down)
    })
}

/// The four coarse samples at the corners of one depth, in reading order.
pub fn corners(depth: usize) -> [usize; 4] {
    let (near, far) = (depth, COARSE - 1 - depth);
    [near * COARSE + near, near * COARSE + far, far * COARSE + near, far * COARSE + far]
}

/// The coarse samples of one depth.
fn ring(depth: usize) -> impl Iterator<Item = usize> + Clone {
    let (near, far) = (depth, COARSE - 1 - depth);
    let sides = move |step| [(near, near + step), (near + step, far), (far, far - step), (far - step, near)];
    (0..far - near).flat_map(sides).map(|(row, col)| row * COARSE + col)
}

/// The slope of the middle in the directions in which it is least and greatest.
fn slope_range(planes: &[Coarse; 3]) -> (f32, f32) {
    const MIDDLE: Coarse = window(&[0.0, 0.0, 0.0, 0.3, 1.0]);
    let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
    for plane in planes {
        let (across, down) = slopes(plane);
        xx += sum::<{ COARSE * COARSE }>(|at| MIDDLE[at] * across[at] * across[at]);
        xy += sum::<{ COARSE * COARSE }>(|at| MIDDLE[at] * across[at] * down[at]);
        yy += sum::<{ COARSE * COARSE }>(|at| MIDDLE[at] * down[at] * down[at]);
    }
    let (mean, spread) = ((xx + yy) / 2.0, ((xx - yy) / 2.0).hypot(xy));
    let slope = |energy: f32| (energy.max(0.0) / MIDDLE.iter().sum::<f32>()).sqrt();
    (slope(mean - spread), slope(mean + spread))
}

/// The change for a step to the right and for a step down. Meaningless on the outermost samples.
#[inline(always)]
pub fn slopes<const N: usize>(plane: &[f32; N]) -> ([f32; N], [f32; N]) {
    let side = const { N.isqrt() };
    let (mut across, mut down) = ([0.0; N], [0.0; N]);
    for at in side..N - side {
        across[at] = (plane[at + 1] - plane[at - 1]) / 2.0;
        down[at] = (plane[at + side] - plane[at - side]) / 2.0;
    }
    (across, down)
}

pub fn halve(fine: &Fine) -> Coarse {
    let mut coarse = [0.0; COARSE * COARSE];
    for (line, rows) in coarse.chunks_exact_mut(COARSE).zip(fine.chunks_exact(2 * FINE)) {
        for (col, value) in line.iter_mut().enumerate() {
            *value = (rows[2 * col] + rows[2 * col + 1] + rows[FINE + 2 * col] + rows[FINE + 2 * col + 1]) / 4.0;
        }
    }
    coarse
}

/// Tent weights over the pixels of one axis, for each of the fine samples.
struct Filter {
    starts: [usize; FINE],
    width: usize,
    weights: Vec<u16>,
}

impl Filter {
    /// What a sample's weights add up to: a weighted sum of bytes then fits 16 bits.
    const UNIT: f32 = 256.0;
    /// Pixels. Anything narrower would show where a tile fell between two pixels.
    const LEAST_RADIUS: f64 = 1.8;
    /// Samples. A little over one, so that fine lines do not alias.
    const RADIUS: f64 = 1.2;

    fn new(centre: f64, size: f64, limit: u32) -> Self {
        let limit = f64::from(limit);
        let step = size / FINE as f64;
        let radius = (Self::RADIUS * step).max(Self::LEAST_RADIUS);
        let width = (2.0 * radius).ceil().min(limit) as usize;
        let mut weights = Vec::with_capacity(FINE * width);
        let starts = from_fn(|sample| {
            let middle = (centre + (sample as f64 + 0.5 - FINE as f64 / 2.0) * step - 0.5).clamp(0.0, limit - 1.0);
            let start = ((middle - radius + 1.0) as usize).min(limit as usize - width);
            let tent = |pixel: usize| (radius - (pixel as f64 - middle).abs()).max(0.0);
            let scale = f64::from(Self::UNIT) / (start..start + width).map(tent).sum::<f64>();
            // Rounding the running total keeps the sum exact.
            let (mut total, mut spent) = (0.5, 0);
            for pixel in start..start + width {
                total += tent(pixel) * scale;
                weights.push(total as u16 - spent);
                spent = total as u16;
            }
            start
        });
        Self { starts, width, weights }
    }

    /// The first pixel of a sample, and the weights from there on.
    fn taps(&self, sample: usize) -> (usize, &[u16]) {
        (self.starts[sample], &self.weights[sample * self.width..][..self.width])
    }

    fn end(&self) -> usize {
        self.starts[FINE - 1] + self.width
    }
}
