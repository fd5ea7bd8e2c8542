//! The plate that a button's words are written on: the smallest smooth area that surrounds them.

use image::{RgbImage, imageops};

use crate::raster::{Area, difference};

/// The steps in level between neighbouring pixels that a plate may have: flat, shaded, then glossy or grained.
const STEPS: [u8; 3] = [4, 10, 22];
/// A line is shrunk to about this many pixels high, which keeps edges sharp and evens out grain.
const LINE_HEIGHT: u32 = 28;
/// Anything higher, as a share of the screen's short side or in lines, is a dialog or a card.
const TALLEST_SHARE: f32 = 0.23;
const TALLEST_IN_LINES: u32 = 7;

/// `line` has a margin round its letters, as the text model gives it.
pub fn around(picture: &RgbImage, line: Area) -> Option<Area> {
    let screen = Area::of(picture);
    let tallest = ((TALLEST_SHARE * screen.short_side() as f32) as u32).min(TALLEST_IN_LINES * line.height());
    let strip = Area { left: 0, right: screen.right, ..line.grown(0, tallest) }.within(screen);
    let shrink = (line.height() / LINE_HEIGHT).max(1);
    let (width, height) = (strip.width() / shrink, strip.height() / shrink);
    if line.is_empty() || width == 0 || height == 0 {
        return None;
    }
    let small = if shrink == 1 { strip.cut(picture) } else { imageops::thumbnail(&strip.cut(picture), width, height) };
    let (top, bottom) = (line.top.saturating_sub(strip.top), line.bottom.saturating_sub(strip.top));
    let small_line = Area::from([line.left, top, line.right, bottom].map(|edge| edge / shrink));
    let found = STEPS.into_iter().find_map(|step| surrounding(&small, small_line, step, tallest / shrink))?;
    let [left, top, right, bottom] = <[u32; 4]>::from(found).map(|edge| edge * shrink);
    Some([left, strip.top + top, right, strip.top + bottom].into())
}

fn surrounding(strip: &RgbImage, line: Area, step: u8, tallest: u32) -> Option<Area> {
    // The margin may reach past a tight plate, so the letters are taken to end within it.
    let margin = line.height() / 4;
    let letters =
        Area::from([line.left + margin, line.top + margin, line.right.saturating_sub(margin), line.bottom - margin]);
    let (x, y) = letters.centre();
    let beside = [0, margin / 2, margin].map(|inset| [(line.left + inset, y), (line.right.saturating_sub(inset), y)]);
    let seeds = beside.into_iter().flatten().chain([(x, letters.top), (x, letters.bottom)]);
    let surrounds = |area: &Area| {
        let is_closed = area.left > 0 && area.right < strip.width() && area.top > 0 && area.bottom < strip.height();
        // A gloss may part the top of a plate from the rest.
        let holds_letters = area.left <= letters.left && area.right >= letters.right && area.is_level_with(letters);
        is_closed && holds_letters && area.height() >= letters.height() && area.height() <= tallest
    };
    let mut visited = vec![false; strip.len() / 3];
    let areas = seeds.filter_map(|seed| smooth_area(strip, seed, step, &mut visited));
    areas.filter(surrounds).min_by_key(|area| area.width() * area.height())
}

/// The box round all that can be reached from `seed` by small steps in colour, unless it was `visited` before.
fn smooth_area(strip: &RgbImage, seed: (u32, u32), step: u8, visited: &mut [bool]) -> Option<Area> {
    let index = |(x, y): (u32, u32)| (y * strip.width() + x) as usize;
    if !Area::of(strip).contains(seed) || std::mem::replace(&mut visited[index(seed)], true) {
        return None;
    }
    let (mut area, mut size, mut open) = (Area::from([seed.0, seed.1, seed.0 + 1, seed.1 + 1]), 0, vec![seed]);
    while let Some((x, y)) = open.pop() {
        (area, size) = (area.joined([x, y, x + 1, y + 1].into()), size + 1);
        let colour = strip.get_pixel(x, y).0;
        for next in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
            let is_smooth =
                strip.get_pixel_checked(next.0, next.1).is_some_and(|pixel| difference(pixel.0, colour) <= step);
            if is_smooth && !std::mem::replace(&mut visited[index(next)], true) {
                open.push(next);
            }
        }
    }
    // The outline of letters is smooth and surrounds them too, but fills little of its box.
    (3 * size >= area.width() * area.height()).then_some(area)
}
