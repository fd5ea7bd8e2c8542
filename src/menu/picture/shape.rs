//! Tells a few shapes by where a blob's pixels lie in its box.

use crate::raster::Blob;

/// Each pixel's place in the box, from -1 to 1 across and down.
fn places(blob: &Blob) -> impl Iterator<Item = (f32, f32)> {
    let area = blob.area;
    let place = |at: u32, start: u32, length: u32| (2 * (at - start) + 1) as f32 / length as f32 - 1.0;
    blob.points().map(move |(x, y)| (place(x, area.left, area.width()), place(y, area.top, area.height())))
}

/// The share of the box's pixels that the blob has, and that lie where `is_inside` says.
fn share_of_box(blob: &Blob, is_inside: impl Fn(f32, f32) -> bool) -> f32 {
    places(blob).filter(|&(x, y)| is_inside(x, y)).count() as f32 / (blob.area.width() * blob.area.height()) as f32
}

fn fullness(blob: &Blob) -> f32 {
    blob.size() as f32 / (blob.area.width() * blob.area.height()) as f32
}

/// The share of the box that lies within the blob's outline.
pub fn outline_fullness(blob: &Blob) -> f32 {
    blob.outline().map(|row| row.len()).sum::<usize>() as f32 / (blob.area.width() * blob.area.height()) as f32
}

fn aspect(blob: &Blob) -> f32 {
    blob.area.width() as f32 / blob.area.height() as f32
}

/// Four even arms along the diagonals, which meet in the middle and leave the wedges between them empty.
pub fn is_cross(blob: &Blob) -> bool {
    let fullness = fullness(blob);
    if !(0.6..1.3).contains(&aspect(blob)) || !(0.1..0.8).contains(&fullness) {
        return false;
    }
    // The fuller the box, the wider the arms.
    let off_the_arms = share_of_box(blob, |x, y| (x.abs() - y.abs()).abs() > 0.15 + 0.8 * fullness);
    let arms = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
        .map(|(across, down)| share_of_box(blob, |x, y| x * across > 0.4 && y * down > 0.4));
    let has_even_arms = arms.iter().all(|&arm| arm > 0.0 && arm >= 0.14 * arms.iter().sum::<f32>());
    let in_the_wedges = share_of_box(blob, |x, y| x.abs().min(y.abs()) < 0.12 && x.abs().max(y.abs()) > 0.75);
    let has_middle = share_of_box(blob, |x, y| x.abs().max(y.abs()) < 0.2) > 0.015;
    has_middle && has_even_arms && off_the_arms < 0.04 * fullness && in_the_wedges < 0.006
}

/// A solid triangle that points to the right. Round corners make it fuller than half of its box.
pub fn is_play_triangle(blob: &Blob) -> bool {
    let outside = share_of_box(blob, |x, y| y.abs() > (1.0 - x) / 2.0 + 0.25);
    let (upper, lower) = (share_of_box(blob, |_, y| y < 0.0), share_of_box(blob, |_, y| y > 0.0));
    let is_even = (upper - lower).abs() < 0.06;
    (0.7..1.15).contains(&aspect(blob)) && (0.46..0.68).contains(&fullness(blob)) && outside < 0.01 && is_even
}

/// Whether an icon beside a label is a thing, as a coin, a gem or a video screen is. Arrows and strokes are not.
pub fn is_token(blob: &Blob) -> bool {
    let is_screen = aspect(blob) > 0.9 && outline_fullness(blob) > 0.83;
    let (left_end, right_end) = (share_of_box(blob, |x, _| x < -0.75), share_of_box(blob, |x, _| x > 0.75));
    let points_right = right_end < 0.04 && left_end > 1.5 * right_end;
    let is_ring = share_of_box(blob, |x, y| x.abs().max(y.abs()) < 0.25) < 0.015;
    let is_solid = fullness(blob) >= 0.5 && aspect(blob) > 0.6;
    is_screen || (is_solid && !points_right && !is_ring)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::blobs;

    /// Whether the shape is a cross, a play triangle and a token.
    fn taken_for(is_inside: fn(f32, f32) -> bool) -> [bool; 3] {
        let place = |at: u32| (at as f32 - 19.5) / 20.0;
        let blob = &blobs([0, 0, 40, 40].into(), |x, y| is_inside(place(x), place(y)))[0];
        [is_cross(blob), is_play_triangle(blob), is_token(blob)]
    }

    #[test]
    fn crosses_and_triangles_are_told_from_other_shapes() {
        assert_eq!(taken_for(|x, y| (x.abs() - y.abs()).abs() < 0.1), [true, false, false]);
        assert!(taken_for(|x, y| (x.abs() - y.abs()).abs() < 0.4)[0]);
        assert_eq!(taken_for(|x, y| y.abs() < (1.0 - x) / 2.0), [false, true, false]);
        assert!(!taken_for(|x, y| y.abs() < (1.0 + x) / 2.0)[1], "it points to the left");
        assert_eq!(taken_for(|x, y| x.abs().min(y.abs()) < 0.15), [false; 3], "a plus");
    }

    #[test]
    fn coins_gems_and_screens_are_tokens_and_rings_are_not() {
        assert_eq!(taken_for(|x, y| x.hypot(y) < 1.0), [false, false, true]);
        assert_eq!(taken_for(|x, y| x.abs() < (1.0 - y) / 1.5 && x.abs() < y + 1.5), [false, false, true]);
        assert_eq!(taken_for(|x, y| x.abs() > 0.8 || (0.6..0.8).contains(&y.abs()))[..2], [false; 2]);
        assert!(taken_for(|x, y| y.abs() < 0.8 && (x.abs() > 0.8 || y.abs() > 0.6))[2], "the frame of a screen");
        assert_eq!(taken_for(|x, y| (0.55..1.0).contains(&x.hypot(y))), [false; 3]);
    }
}
