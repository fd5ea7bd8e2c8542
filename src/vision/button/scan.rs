//! The coarse scan: where a frame has roughly a button's pattern of light and dark.

use image::RgbImage;

use super::light::Tint;
use super::patch::{Patch, Rect, Sums};

/// About how many samples of the button are compared at each place.
const SAMPLES: f64 = 80.0;
/// As many levels as a `u16` can add up.
const MOST_SAMPLES: usize = 256;
/// The mean difference in levels past which a place is not worth aligning.
const MAX_DIFFERENCE: usize = 30;
/// Enough for a menu full of buttons of one shape.
const MOST_PLACES: usize = 16;

/// The pixels between two places that are tried, for a button of this size.
pub fn step((width, height): (f64, f64)) -> usize {
    let spacing = (width * height / SAMPLES).sqrt().min(width.min(height) / 3.0);
    ((spacing / 2.0) as usize).clamp(2, MOST_SAMPLES)
}

/// The places in `frame` most like the `face` of `picture` at `scale`, as it is and under `tint`.
pub fn likely_places(frame: &RgbImage, picture: &RgbImage, face: Rect, scale: f64, tint: Option<Tint>) -> Vec<Rect> {
    let (width, height) = (face.width * scale, face.height * scale);
    let step = step((width, height));
    let grid = Brightness::of(frame, step);
    let (cols, rows) = ((width as usize / step).saturating_sub(1), (height as usize / step).saturating_sub(1));
    if !(1..=grid.cols).contains(&cols) || !(1..=grid.rows).contains(&rows) {
        return Vec::new();
    }
    let pitch = step as f64 / scale;
    let covered = Rect { width: (cols + 1) as f64 * pitch, height: (rows + 1) as f64 * pitch, ..face };
    let patch = Sums::of(picture, covered, pitch).patch(covered, cols, rows);
    let tinted = tint.map(|tint| patch.recoloured(|colour| tint.apply(colour)));
    let corners = [Some(patch), tinted].into_iter().flatten().flat_map(|patch| closest_corners(&grid, &patch));
    corners.map(|(row, col)| Rect { left: (col * step) as f64, top: (row * step) as f64, width, height }).collect()
}

/// The rows and columns of `grid` at which `patch` fits best, best first.
fn closest_corners(grid: &Brightness, patch: &Patch) -> Vec<(usize, usize)> {
    let (cols, rows) = (patch.cols, patch.rows);
    let probes: Vec<(usize, u8)> = (0..rows)
        .step_by(2)
        .flat_map(|row| (0..cols).step_by(2).map(move |col| (row, col)))
        .map(|(row, col)| (row * grid.cols + col, patch.samples[row * cols + col]))
        .map(|(offset, [red, green, blue])| (offset, ((red + 2.0 * green + blue) / 4.0) as u8))
        .collect();
    let probes: Vec<(usize, u8)> = probes.iter().copied().step_by(probes.len().div_ceil(MOST_SAMPLES)).collect();

    let mut close = Vec::new();
    let mut errors = vec![0u16; grid.cols - cols + 1];
    for row in 0..=grid.rows - rows {
        errors.fill(0);
        for &(offset, level) in &probes {
            for (error, &seen) in errors.iter_mut().zip(&grid.levels[row * grid.cols + offset..]) {
                // Unlike `abs_diff`, this compiles to instructions that take sixteen levels at a time.
                *error = error.wrapping_add((seen.saturating_sub(level) | level.saturating_sub(seen)).into());
            }
        }
        // The best of each button's width is enough, and keeps the list short on a plain screen.
        for (chunk, errors) in errors.chunks(cols).enumerate() {
            let best = errors.iter().copied().min().unwrap_or(u16::MAX);
            if usize::from(best) < MAX_DIFFERENCE * probes.len() {
                close.extend(errors.iter().position(|&error| error == best).map(|col| (best, row, chunk * cols + col)));
            }
        }
    }

    let mut places = Vec::new();
    while let Some(&(_, row, col)) = close.iter().min().filter(|_| places.len() < MOST_PLACES) {
        close.retain(|&(_, other_row, other_col)| {
            row.abs_diff(other_row) > rows / 2 || col.abs_diff(other_col) > cols / 2
        });
        places.push((row, col));
    }
    places
}

/// The mean brightness of squares two steps wide, one step apart.
struct Brightness {
    cols: usize,
    rows: usize,
    levels: Vec<u8>,
}

impl Brightness {
    fn of(frame: &RgbImage, step: usize) -> Self {
        let line_length = 3 * frame.width() as usize;
        let mut columns = vec![0u16; line_length];
        let mut band = |lines: &[u8]| -> Vec<u32> {
            columns.fill(0);
            for line in lines.chunks_exact(line_length) {
                columns.iter_mut().zip(line).for_each(|(sum, &level)| *sum = sum.wrapping_add(level.into()));
            }
            let weigh = |&[red, green, blue]: &[u16; 3]| u32::from(red) + 2 * u32::from(green) + u32::from(blue);
            let squares: Vec<u32> =
                columns.as_chunks().0.chunks_exact(step).map(|square| square.iter().map(weigh).sum()).collect();
            squares.windows(2).map(|two| two[0] + two[1]).collect()
        };
        let per_sum = 1.0 / (16 * step * step) as f32;
        let (mut levels, mut above) = (Vec::new(), Vec::new());
        for lines in frame.as_raw().chunks_exact((line_length * step).max(1)) {
            let below = band(lines);
            levels.extend(above.iter().zip(&below).map(|(a, b)| ((a + b) as f32 * per_sum) as u8));
            above = below;
        }
        Self { cols: above.len(), rows: levels.len().checked_div(above.len()).unwrap_or(0), levels }
    }
}
