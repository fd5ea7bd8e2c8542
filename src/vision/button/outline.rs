//! The edges of the button under a point. Lengths here are shares of the screen's short side.

use image::RgbImage;

use super::blobs::{Blob, Spot, blobs};
use super::cross::Cross;
use super::patch::Rect;

const TALLEST: f64 = 0.26;
/// Anything smaller each way is a letter rather than a plate.
const SMALLEST_PLATE: f64 = 0.07;
/// The steps in level between neighbouring pixels that a plate may have: flat or shaded, then glossy or grained.
const PLATE_STEPS: [u8; 3] = [5, 12, 28];
/// The step that makes an edge of a letter or an icon, and the widest space between two words.
const EDGE_STEP: u8 = 24;
const WORD_SPACE: f64 = 0.025;
/// How far from a bare word or cross a click may land.
const AIM: f64 = 0.025;
/// What is taken where nothing stands out.
const PLAIN_CUT: (f64, f64) = (0.22, 0.08);

/// Left, top, right and bottom of a cross, a plate or some bare lettering at `point`, which lies in the picture.
pub fn outline(picture: &RgbImage, point: (u32, u32)) -> [u32; 4] {
    let side = f64::from(picture.width().min(picture.height()));
    let centre = (f64::from(point.0), f64::from(point.1));
    let cross = Cross::lone_in(picture, Rect::around(centre, (2.0 * AIM * side, 2.0 * AIM * side)), 0.06 * side);
    let strip = Strip::around(picture, point, side);
    let rect = (cross.map(|cross| Rect::around(cross.centre, (3.6 * cross.arm, 3.6 * cross.arm))))
        .or_else(|| PLATE_STEPS.iter().find_map(|&step| strip.plate(step)))
        .or_else(|| strip.lettering())
        .unwrap_or(Rect::around(centre, (PLAIN_CUT.0 * side, PLAIN_CUT.1 * side)));
    rect.pixels_in(picture)
}

/// The rows of a picture that a button under the point can reach.
struct Strip<'a> {
    picture: &'a RgbImage,
    top: u32,
    size: (usize, usize),
    point: Spot,
    side: f64,
}

impl<'a> Strip<'a> {
    fn around(picture: &'a RgbImage, (x, y): (u32, u32), side: f64) -> Self {
        let reach = (TALLEST * side) as u32 + 1;
        let (top, bottom) = (y.saturating_sub(reach), picture.height().min(y + reach));
        let size = (picture.width() as usize, (bottom - top) as usize);
        Self { picture, top, size, point: (x as usize, (y - top) as usize), side }
    }

    /// The smallest smooth area round the point that has something drawn on it.
    fn plate(&self, step: u8) -> Option<Rect> {
        let areas = blobs(self.size, |_| true, |a, b| self.step(a, b) <= step);
        let is_plate = |area: &&Blob| {
            let longest = area.cols.len().max(area.rows.len()) as f64;
            self.could_be_button(area, 2) && longest >= SMALLEST_PLATE * self.side && surrounds_a_label(area)
        };
        areas.iter().filter(is_plate).min_by_key(|area| area.cols.len() * area.rows.len()).map(|area| self.rect(area))
    }

    /// The edges near the point that lie as close together as the letters of a line.
    fn lettering(&self) -> Option<Rect> {
        let (width, height) = self.size;
        let (across, down) = ((WORD_SPACE * self.side / 2.0) as usize, (WORD_SPACE * self.side / 6.0) as usize);
        let mut near_edge = vec![false; width * height];
        for (x, y) in (1..height).flat_map(|y| (1..width).map(move |x| (x, y))) {
            if self.step((x, y), (x - 1, y)).max(self.step((x, y), (x, y - 1))) > EDGE_STEP {
                for line in near_edge.chunks_exact_mut(width).take(y + down + 1).skip(y.saturating_sub(down)) {
                    line[x.saturating_sub(across)..width.min(x + across + 1)].fill(true);
                }
            }
        }
        let clusters = blobs(self.size, |(x, y)| near_edge[y * width + x], |_, _| true);
        let distance = |cluster: &&Blob| {
            cluster.spots.iter().map(|spot| spot.0.abs_diff(self.point.0) + spot.1.abs_diff(self.point.1)).min()
        };
        let aim = (AIM * self.side) as usize;
        let nearest = clusters.iter().filter(|cluster| self.could_be_button(cluster, aim)).min_by_key(distance)?;
        let rect = self.rect(nearest);
        Some(rect.grown(0.2 * rect.height))
    }

    /// Whether the blob has a button's size, and comes within `slack` pixels of the point.
    fn could_be_button(&self, blob: &Blob, slack: usize) -> bool {
        let reaches = |span: &std::ops::Range<usize>, at: usize| span.start <= at + slack && at < span.end + slack;
        reaches(&blob.cols, self.point.0)
            && reaches(&blob.rows, self.point.1)
            && blob.rows.len() as f64 <= TALLEST * self.side
            && blob.cols.len() < self.size.0
    }

    fn step(&self, a: Spot, b: Spot) -> u8 {
        let [a, b] = [a, b].map(|(x, y)| self.picture.get_pixel(x as u32, self.top + y as u32).0);
        a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
    }

    fn rect(&self, blob: &Blob) -> Rect {
        let (left, top) = (blob.cols.start as f64, f64::from(self.top) + blob.rows.start as f64);
        Rect { left, top, width: blob.cols.len() as f64, height: blob.rows.len() as f64 }
    }
}

/// Whether the area fills most of its box, has holes in the middle, and passes above and below them.
fn surrounds_a_label(area: &Blob) -> bool {
    let (width, height) = (area.cols.len(), area.rows.len());
    let middle = area.cols.start + width / 4..area.cols.end - width / 4;
    let mut filled = vec![0; height];
    area.spots.iter().filter(|spot| middle.contains(&spot.0)).for_each(|spot| filled[spot.1 - area.rows.start] += 1);
    let is_whole = |&count: &usize| 20 * count >= 19 * middle.len();
    let (upper, lower) = filled.split_at(height / 2);
    let has_holes = !filled[height / 4..height - height / 4].iter().all(|&count| count == middle.len());
    5 * area.spots.len() > 2 * width * height && has_holes && upper.iter().any(is_whole) && lower.iter().any(is_whole)
}
