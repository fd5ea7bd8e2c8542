//! A rectangle of a picture as a small grid of mean colours, and how two such grids compare.

use image::RgbImage;

pub type Colour = [f32; 3];

/// The side, in samples, of the blocks that are compared one by one.
const BLOCK: usize = 10;
/// The most that a block's detail may differ, as a share of that detail. At 0.66 a 7 passes for a 1.
const MAX_DETAIL_ERROR: f32 = 0.58;
/// Detail below this many levels, or this share of the strongest block's, is noise or wallpaper.
const FAINT_LEVELS: f32 = 8.0;
const FAINT_SHARE: f32 = 0.25;
/// The most levels by which a channel's mean may differ, in one block and over the whole.
const MAX_BLOCK_TINT: f32 = 40.0;
const MAX_TINT: f32 = 18.0;
/// A dialog's shade lowers the contrast by more than this.
const MAX_CONTRAST_RATIO: f32 = 1.18;
/// How far alignment may stretch a rectangle.
const MAX_STRETCH: f64 = 0.06;

/// In pixels, with fractions.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn around((x, y): (f64, f64), (width, height): (f64, f64)) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    pub fn centre(&self) -> (f64, f64) {
        (self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    /// With `by` more on each side.
    pub fn grown(&self, by: f64) -> Self {
        Self::around(self.centre(), (self.width + 2.0 * by, self.height + 2.0 * by))
    }

    /// Left, top, right and bottom of the part that lies in `picture`.
    pub fn pixels_in(&self, picture: &RgbImage) -> [u32; 4] {
        let [left, right] = [self.left, self.left + self.width].map(|x| picture.width().min(x.round() as u32));
        let [top, bottom] = [self.top, self.top + self.height].map(|y| picture.height().min(y.round() as u32));
        [left, top, right, bottom]
    }
}

/// A summed-area table of part of a picture, which gives the mean colour of any box in it.
pub struct Sums {
    origin: (f64, f64),
    /// The side of the squares of pixels that the table counts in.
    unit: usize,
    cols: usize,
    rows: usize,
    table: Vec<[f64; 3]>,
}

impl Sums {
    /// Covers `rect`, finely enough for samples `pitch` pixels apart. Beyond the picture it is black.
    pub fn of(picture: &RgbImage, rect: Rect, pitch: f64) -> Self {
        let unit = (pitch as usize / 2).max(1);
        let (left, top) = (rect.left as usize, rect.top as usize);
        let (cols, rows) = (rect.width as usize / unit + 3, rect.height as usize / unit + 3);
        let mut table = vec![[0.0; 3]; (cols + 1) * (rows + 1)];
        let mut columns = vec![[0u64; 3]; cols];
        let mut lines = picture.as_raw().chunks_exact(3 * picture.width().max(1) as usize).skip(top);
        for sums in table.chunks_exact_mut(cols + 1).skip(1) {
            for line in lines.by_ref().take(unit) {
                let pixels = line.as_chunks::<3>().0.get(left..).unwrap_or_default();
                for (column, square) in columns.iter_mut().zip(pixels.chunks(unit)) {
                    for pixel in square {
                        *column = per_channel(|channel| column[channel] + u64::from(pixel[channel]));
                    }
                }
            }
            for (col, column) in columns.iter().enumerate() {
                sums[col + 1] = per_channel(|channel| sums[col][channel] + column[channel] as f64);
            }
        }
        Self { origin: (left as f64, top as f64), unit, cols, rows, table }
    }

    /// Samples `rect` on a grid. Each sample spans two grid steps, which hides differences in sharpness.
    pub fn patch(&self, rect: Rect, cols: usize, rows: usize) -> Patch {
        let pitch = (rect.width / (cols + 1) as f64, rect.height / (rows + 1) as f64);
        let edges = |start: f64, pitch: f64, count: usize, limit: usize| -> Vec<(usize, f64)> {
            let split = |at: f64| ((at as usize).min(limit - 1), at - (at as usize).min(limit - 1) as f64);
            let at = |index: usize| ((start + index as f64 * pitch) / self.unit as f64).clamp(0.0, limit as f64);
            (0..count + 2).map(at).map(split).collect()
        };
        let across = edges(rect.left - self.origin.0, pitch.0, cols, self.cols);
        let down = edges(rect.top - self.origin.1, pitch.1, rows, self.rows);
        let mut corners = Vec::with_capacity(across.len() * down.len());
        for &(row, below) in &down {
            let (upper, lower) = self.table[row * (self.cols + 1)..].split_at(self.cols + 1);
            let blend = |a: [f64; 3], b: [f64; 3], share: f64| per_channel(|c| a[c] + (b[c] - a[c]) * share);
            corners.extend(across.iter().map(|&(col, right)| -> [f64; 3] {
                blend(blend(upper[col], upper[col + 1], right), blend(lower[col], lower[col + 1], right), below)
            }));
        }
        let per_pixel = 1.0 / (4.0 * pitch.0 * pitch.1);
        let mut samples = Vec::with_capacity(cols * rows);
        for row in 0..rows {
            let (upper, lower) = (&corners[row * (cols + 2)..], &corners[(row + 2) * (cols + 2)..]);
            samples.extend((0..cols).map(|col| -> Colour {
                let sum = |c: usize| lower[col + 2][c] - lower[col][c] - upper[col + 2][c] + upper[col][c];
                per_channel(|channel| (sum(channel) * per_pixel) as f32)
            }));
        }
        Patch { cols, rows, samples }
    }
}

pub struct Patch {
    pub cols: usize,
    pub rows: usize,
    pub samples: Vec<Colour>,
}

impl Patch {
    /// `rect` in about so many samples, but no finer than either the picture or a frame at `scale` resolves.
    pub fn of(picture: &RgbImage, rect: Rect, scale: f64, samples: f64) -> Self {
        let pitch = (rect.width * rect.height / samples).sqrt().max(1.0 / scale).max(1.0);
        let count = |length: f64| ((length / pitch) as usize).max(4);
        Sums::of(picture, rect, pitch).patch(rect, count(rect.width), count(rect.height))
    }

    /// What `frame` shows in `rect`, on this patch's grid.
    pub fn counterpart(&self, frame: &RgbImage, rect: Rect) -> Self {
        Sums::of(frame, rect, self.pitch(rect)).patch(rect, self.cols, self.rows)
    }

    pub fn recoloured(&self, change: impl Fn(Colour) -> Colour) -> Self {
        Self { samples: self.samples.iter().copied().map(change).collect(), ..*self }
    }

    pub fn mean(&self) -> Colour {
        mean(self.samples.iter().copied())
    }

    pub fn spread(&self) -> f32 {
        spread(self.samples.iter().copied())
    }

    /// The pixels between two samples, were this patch laid over `rect`.
    pub fn pitch(&self, rect: Rect) -> f64 {
        rect.width / (self.cols + 1) as f64
    }

    /// Whether it has edges both ways, without which it would fit in many places.
    pub fn has_features(&self) -> bool {
        const EDGE_LEVELS: f32 = 10.0;
        const FEWEST_EDGES: usize = 6;
        let is_edge = |a: &Colour, b: &Colour| (0..3).any(|channel| (a[channel] - b[channel]).abs() > EDGE_LEVELS);
        let across =
            self.samples.chunks(self.cols).flat_map(|row| row.windows(2)).filter(|two| is_edge(&two[0], &two[1]));
        let down = self.samples.iter().zip(&self.samples[self.cols..]).filter(|(a, b)| is_edge(a, b));
        across.count().min(down.count()) >= FEWEST_EDGES
    }

    /// Moves and stretches `start`, by `stride` pixels at first, to where `frame` is most like this patch.
    /// Also gives the difference that is left, as a share of the detail in the patch.
    pub fn align(&self, frame: &RgbImage, start: Rect, mut stride: f64) -> (Rect, f32) {
        const MOST_ROUNDS: usize = 10;
        let reach = |length: f64| length * (1.0 + MAX_STRETCH) + 6.0 * stride;
        let window = Rect::around(start.centre(), (reach(start.width), reach(start.height)));
        let sums = Sums::of(frame, window, self.pitch(start));
        let error =
            |rect: Rect| (rect, spread(differences(&self.samples, &sums.patch(rect, self.cols, self.rows).samples)));
        let mut best = error(start);
        for _ in 0..MOST_ROUNDS {
            let before = best.1;
            for [right, down, wider] in [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 2.0]] {
                let (from, (x, y)) = (best.0, best.0.centre());
                for by in [stride, -stride] {
                    let grown = 1.0 + wider * by / from.width.max(from.height);
                    let rect = Rect::around((x + right * by, y + down * by), (from.width * grown, from.height * grown));
                    if (rect.width / start.width - 1.0).abs() <= MAX_STRETCH {
                        best = std::cmp::min_by(best, error(rect), |a, b| a.1.total_cmp(&b.1));
                    }
                }
            }
            if best.1 >= before {
                stride /= 2.0;
                if stride < self.pitch(start) / 5.0 {
                    break;
                }
            }
        }
        (best.0, best.1 / self.spread())
    }

    /// Whether `frame` shows this very patch in `rect`.
    pub fn is_shown(&self, frame: &RgbImage, rect: Rect) -> bool {
        let pitch = self.pitch(rect);
        let window = Rect::around(rect.centre(), (rect.width + 2.0 * pitch, rect.height + 2.0 * pitch));
        let sums = Sums::of(frame, window, pitch);
        // Text drawn at another size has each letter a little off, so each block picks its own shift.
        let shifts = [0.0, -0.6 * pitch, 0.6 * pitch];
        let shifted = |right: f64, down: f64| Rect { left: rect.left + right, top: rect.top + down, ..rect };
        let rects = shifts.iter().flat_map(|&down| shifts.map(|right| shifted(right, down)));
        let seen: Vec<Patch> = rects.map(|rect| sums.patch(rect, self.cols, self.rows)).collect();

        let contrast = seen[0].spread() / self.spread();
        let same_light = (1.0 / MAX_CONTRAST_RATIO..MAX_CONTRAST_RATIO).contains(&contrast)
            && tint(&self.samples, &seen[0].samples) < MAX_TINT;
        let strongest = self.blocks().map(|at| spread(self.block(at).into_iter())).fold(0.0, f32::max);
        let faint = FAINT_LEVELS.max(FAINT_SHARE * strongest);
        same_light
            && self.blocks().all(|at| seen.iter().any(|patch| blocks_agree(&self.block(at), &patch.block(at), faint)))
    }

    /// The top left sample of each block. They overlap by half, so that no letter is only ever seen in parts.
    fn blocks(&self) -> impl Iterator<Item = (usize, usize)> {
        let starts = |length: usize| {
            let last = length.saturating_sub(BLOCK);
            (0..last).step_by(BLOCK / 2).chain([last])
        };
        starts(self.rows).flat_map(move |row| starts(self.cols).map(move |col| (row, col)))
    }

    fn block(&self, (row, col): (usize, usize)) -> Vec<Colour> {
        let lines = self.samples.chunks(self.cols).skip(row).take(BLOCK);
        lines.flat_map(|line| line[col..].iter().take(BLOCK).copied()).collect()
    }
}

fn blocks_agree(taught: &[Colour], seen: &[Colour], faint: f32) -> bool {
    let detail = spread(taught.iter().copied()).max(spread(seen.iter().copied())).hypot(faint);
    spread(differences(taught, seen)) < MAX_DETAIL_ERROR * detail && tint(taught, seen) < MAX_BLOCK_TINT
}

/// `std::array::from_fn` is not inlined here, and would take a third of the time.
#[inline(always)]
fn per_channel<T>(value: impl Fn(usize) -> T) -> [T; 3] {
    [value(0), value(1), value(2)]
}

fn differences<'a>(a: &'a [Colour], b: &'a [Colour]) -> impl Iterator<Item = Colour> + Clone + 'a {
    a.iter().zip(b).map(|(a, b)| per_channel(|channel| a[channel] - b[channel]))
}

/// The largest difference between the means of a channel.
fn tint(a: &[Colour], b: &[Colour]) -> f32 {
    mean(differences(a, b)).into_iter().map(f32::abs).fold(0.0, f32::max)
}

fn mean(colours: impl Iterator<Item = Colour>) -> Colour {
    let add = |(sum, count): (Colour, f32), colour: Colour| (per_channel(|c| sum[c] + colour[c]), count + 1.0);
    let (sum, count) = colours.fold(([0.0; 3], 0.0), add);
    sum.map(|level| level / count)
}

/// The root mean square distance from the mean colour, in levels of one channel.
fn spread(colours: impl Iterator<Item = Colour> + Clone) -> f32 {
    let centre = mean(colours.clone());
    let squares = mean(colours.map(|colour| per_channel(|c| (colour[c] - centre[c]).powi(2))));
    (squares.iter().sum::<f32>() / 3.0).sqrt()
}
