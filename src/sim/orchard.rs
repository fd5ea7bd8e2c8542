//! The demo's look: cushioned tiles with fruit, on a tray before hills.

use std::f32::consts::TAU;

use image::{Rgb, RgbImage, RgbaImage};

use super::font;
use super::fruit::{FRUIT, Parts, cone};
use super::look::{Art, Heading};
use super::paint::{BLACK, Canvas, Colour, Shape, WHITE, Xy, mix};

const CREAM: Colour = [255, 251, 238];
const GOLD: Colour = [255, 200, 48];
const STONE: Colour = [138, 144, 156];
const NIGHT: Colour = [28, 44, 84];
const COLOURS: [Colour; 6] =
    [[240, 76, 84], [255, 196, 40], [72, 190, 96], [60, 140, 240], [168, 92, 220], [64, 72, 96]];
/// The sky's top and bottom, and the nearest hill. Each level has the next.
const DAYS: [[Colour; 3]; 4] = [
    [[84, 170, 244], [204, 238, 255], [92, 184, 96]],
    [[244, 124, 120], [255, 222, 156], [196, 140, 72]],
    [[44, 52, 124], [136, 112, 196], [48, 104, 112]],
    [[48, 184, 190], [214, 248, 226], [60, 164, 132]],
];

pub fn landscape(level: u32, screen: (u32, u32)) -> RgbImage {
    let [zenith, horizon, grass] = DAYS[(level as usize + DAYS.len() - 1) % DAYS.len()];
    let (width, height) = (screen.0 as f32, screen.1 as f32);
    let mut picture = RgbImage::from_fn(screen.0, screen.1, |_, y| Rgb(mix(zenith, horizon, y as f32 / height)));
    for (x, y, size) in [(0.1, 0.15, 0.8), (0.9, 0.1, 0.65), (0.14, 0.66, 0.7)] {
        let cloud = mix(mix(zenith, horizon, y), WHITE, 0.55);
        let puffs = [
            Shape::Bar { from: (-1.0, 0.0), to: (1.0, 0.0), radius: 0.4 },
            Shape::Disc { centre: (-0.2, -0.35), radius: 0.6 },
            Shape::Disc { centre: (0.5, -0.2), radius: 0.45 },
        ];
        puffs.iter().for_each(|puff| picture.fill(puff.placed((x * width, y * height), 0.1 * size * width), cloud));
    }
    for (x, top, haze) in [(0.85, 0.76, 0.55), (0.1, 0.8, 0.3), (0.65, 0.89, 0.0)] {
        let radius = 0.9 * width;
        picture.fill(Shape::Disc { centre: (x * width, top * height + radius), radius }, mix(grass, horizon, haze));
    }
    picture
}

pub fn paint_heading(picture: &mut RgbImage, Heading { level, caption }: Heading) {
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    paint_lettering(picture, &format!("Level {level}"), (0.5 * width, 0.06 * height), 0.085 * width, WHITE);
    paint_lettering(picture, caption, (0.5 * width, 0.118 * height), 0.05 * width, GOLD);
}

/// All of the title screen but its buttons.
pub fn title_screen(title: &str, screen: (u32, u32)) -> RgbImage {
    let mut picture = landscape(1, screen);
    let (width, height) = (screen.0 as f32, screen.1 as f32);
    paint_lettering(&mut picture, title, (0.5 * width, 0.27 * height), 0.17 * width, GOLD);
    let fruit = [(0.24, 0.41), (0.5, 0.39), (0.76, 0.41), (0.14, 0.86), (0.38, 0.9), (0.62, 0.92), (0.86, 0.88)];
    for (index, (x, y)) in fruit.into_iter().enumerate() {
        paint_fruit(&mut picture, index, (x * width, y * height), 0.085 * width);
    }
    picture
}

/// Three of them, over the top edge of a dialog.
pub fn paint_stars(picture: &mut RgbImage, (x, y): Xy, size: f32) {
    for (centre, size) in
        [((x - 2.0 * size, y), 0.8 * size), ((x, y - 0.4 * size), size), ((x + 2.0 * size, y), 0.8 * size)]
    {
        let point = |index: u8| {
            let angle = TAU * f32::from(index) / 5.0;
            cone((0.0, 0.0), (0.85 * angle.sin(), -0.85 * angle.cos()), (0.4, 0.12), GOLD)
        };
        paint_rimmed(picture, &(0..5).flat_map(point).collect::<Parts>(), centre, size);
    }
}

/// `cell` is the width of one.
pub fn paint_link(picture: &mut RgbImage, path: &[Xy], cell: f32) {
    for (radius, colour) in [(0.11, [240, 110, 30]), (0.055, [255, 244, 170])] {
        for leg in path.windows(2) {
            picture.fill(Shape::Bar { from: leg[0], to: leg[1], radius: radius * cell }, colour);
        }
    }
}

/// Bold, with a dark rim that sets it off from any sky.
fn paint_lettering(picture: &mut RgbImage, text: &str, centre: Xy, size: f32, colour: Colour) {
    for (thicker, ink) in [(0.11 * size, NIGHT), (0.02 * size, colour)] {
        for letter in font::lay_out(text, centre, size) {
            picture.widen(letter, ink, thicker);
        }
    }
}

/// What the tiles lie on, given the board's centre and half size.
pub fn paint_tray(picture: &mut RgbImage, art: Art, centre: Xy, half: Xy) {
    let rim = 0.022 * picture.width() as f32;
    let tray = Shape::Slab { centre, half: (half.0 + rim, half.1 + rim), corner: 2.0 * rim };
    picture.fill(tray, if art == Art::Colours { WHITE } else { [52, 78, 120] });
    picture.outline(tray, CREAM, 0.3 * rim);
}

/// A tile of `kind`, or a stone if that is negative.
pub fn paint_tile(sprite: &mut RgbaImage, art: Art, kind: i32, selected: bool, centre: Xy, half: Xy) {
    let radius = half.0.min(half.1);
    let paper = match art {
        _ if kind < 0 => STONE,
        Art::Colours => COLOURS[(kind as usize - 1) % COLOURS.len()],
        _ if selected => mix(CREAM, GOLD, 0.55),
        _ => CREAM,
    };
    let (depth, corner) = (0.08 * radius, radius * if kind < 0 { 0.55 } else { 0.3 });
    let face = (centre.0, centre.1 - depth);
    sprite.fill(Shape::Slab { centre, half, corner }, mix(paper, [120, 70, 30], 0.35));
    sprite.fill(Shape::Slab { centre: face, half: (half.0, half.1 - depth), corner }, paper);
    match art {
        _ if kind < 0 => {
            for (from, to) in [((-0.55, -0.4), (0.05, 0.0)), ((0.05, 0.0), (-0.1, 0.55)), ((0.05, 0.0), (0.55, -0.2))] {
                sprite.fill(Shape::Bar { from, to, radius: 0.05 }.placed(face, radius), mix(STONE, BLACK, 0.4));
            }
        }
        Art::Colours => {
            let gleam = Shape::Bar { from: (-0.5, -0.55), to: (0.2, -0.55), radius: 0.12 };
            sprite.fill(gleam.placed(face, radius), mix(paper, WHITE, 0.45));
        }
        _ => paint_fruit(sprite, kind as usize - 1, face, 0.72 * radius),
    }
}

fn paint_fruit(canvas: &mut impl Canvas, index: usize, centre: Xy, size: f32) {
    paint_rimmed(canvas, &FRUIT[index % FRUIT.len()](), centre, size);
}

fn paint_rimmed(canvas: &mut impl Canvas, parts: &Parts, centre: Xy, size: f32) {
    for &(shape, colour) in parts {
        canvas.widen(shape.placed(centre, size), mix(colour, BLACK, 0.45), 0.06 * size);
    }
    for &(shape, colour) in parts {
        canvas.fill(shape.placed(centre, size), colour);
    }
}
