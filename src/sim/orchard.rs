//! The demo's look: cushioned tiles with fruit, on a tray before hills.

use image::{Rgb, RgbImage, RgbaImage};

use super::font;
use super::fruit::FRUIT;
use super::look::Art;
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
    for (x, y, size) in [(0.16, 0.17, 1.0), (0.86, 0.27, 0.8), (0.3, 0.62, 0.7)] {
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

/// The level's number and its clock.
pub fn paint_heading(picture: &mut RgbImage, level: u32) {
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    paint_lettering(picture, &format!("Level {level}"), (0.5 * width, 0.055 * height), 0.075 * width, WHITE);
    let clock = |to: f32, radius: f32| Shape::Bar {
        from: (0.2 * width, 0.105 * height),
        to: (to * width, 0.105 * height),
        radius: radius * width,
    };
    picture.wash(clock(0.8, 0.018), NIGHT, 0.5);
    picture.fill(clock(0.7, 0.011), GOLD);
}

/// Bold, with a dark rim that sets it off from any sky.
pub fn paint_lettering(picture: &mut RgbImage, text: &str, centre: Xy, size: f32, colour: Colour) {
    for (thicker, ink) in [(0.11 * size, NIGHT), (0.02 * size, colour)] {
        for letter in font::lay_out(text, centre, size) {
            picture.widen(letter, ink, thicker);
        }
    }
}

/// What the tiles lie on, given the board's centre and half size.
pub fn paint_tray(picture: &mut RgbImage, centre: Xy, half: Xy) {
    let rim = 0.022 * picture.width() as f32;
    let tray = Shape::Slab { centre, half: (half.0 + rim, half.1 + rim), corner: 2.0 * rim };
    picture.fill(tray, [52, 78, 120]);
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

pub fn paint_fruit(canvas: &mut impl Canvas, index: usize, centre: Xy, size: f32) {
    let parts = FRUIT[index % FRUIT.len()]();
    for &(shape, colour) in &parts {
        canvas.widen(shape.placed(centre, size), mix(colour, BLACK, 0.45), 0.06 * size);
    }
    for &(shape, colour) in &parts {
        canvas.fill(shape.placed(centre, size), colour);
    }
}
