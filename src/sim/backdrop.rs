//! Draws what lies behind and around the board.

use image::{Rgb, RgbImage};

use super::look::{Art, Face, Look, Wallpaper};
use super::orchard;
use super::paint::{BLACK, Canvas, Shape, WHITE, Xy, between, hsv, mix, vivid};

/// The share of the screen's height that is kept free of tiles, above and below.
pub const CHROME: f32 = 0.11;

/// The screen without tiles, for a board with this centre and half size.
pub fn backdrop(look: &Look, centre: Xy, half: Xy) -> RgbImage {
    let Some(heading) = look.orchard else {
        let mut picture = wallpaper(look);
        paint_chrome(&mut picture, look);
        return picture;
    };
    let mut picture = orchard::landscape(heading.level, look.screen);
    orchard::paint_heading(&mut picture, heading);
    orchard::paint_tray(&mut picture, look.art, centre, half);
    picture
}

pub fn wallpaper(look: &Look) -> RgbImage {
    let dice = &mut look.dice(10);
    let (width, height) = look.screen;
    let needs_light =
        look.wallpaper == Wallpaper::Chequered || (look.art == Art::Glyphs && look.face == Face::Frameless);
    let base = if needs_light {
        hsv(dice.f32(), 0.05, 0.96)
    } else {
        hsv(dice.f32(), between(dice, 0.3, 0.8), between(dice, 0.15, 0.7))
    };
    let (other, plank) = (mix(base, vivid(dice), 0.4), between(dice, 35.0, 110.0));
    let grain: Vec<f32> = (0..width).map(|_| dice.f32()).collect();
    let mut picture = RgbImage::from_fn(width, height, |x, y| {
        Rgb(match look.wallpaper {
            Wallpaper::Plain | Wallpaper::Chequered => base,
            Wallpaper::Gradient | Wallpaper::Busy => mix(base, other, y as f32 / height as f32),
            Wallpaper::Planks if x as f32 % plank < 2.0 => mix(base, BLACK, 0.6),
            Wallpaper::Planks => mix(base, other, grain[(x + y / 60) as usize % grain.len()]),
        })
    });
    if look.wallpaper == Wallpaper::Busy {
        let side = width.min(height) as f32;
        for index in 0..110 {
            let centre = (width as f32 * dice.f32(), height as f32 * dice.f32());
            let radius = side * between(dice, 0.01, if index < 15 { 0.25 } else { 0.06 });
            let shape = match index % 3 {
                0 => Shape::Disc { centre, radius },
                1 => Shape::Flower { centre, radius, petals: f32::from(dice.u8(3..8)), turn: 6.0 * dice.f32() },
                _ => Shape::Bar {
                    from: centre,
                    to: (centre.0 + radius * dice.f32(), centre.1 + 2.0 * radius),
                    radius: radius / 6.0,
                },
            };
            picture.wash(shape, vivid(dice), between(dice, 0.15, 0.6));
        }
    }
    picture
}

/// The score, the timer and, with decoys, hearts and boosters.
fn paint_chrome(picture: &mut RgbImage, look: &Look) {
    let dice = &mut look.dice(11);
    let (width, height) = (look.screen.0 as f32, look.screen.1 as f32);
    let unit = (CHROME * height).min(0.16 * width);
    picture.wash(Shape::Slab { centre: (width / 2.0, 0.0), half: (width, 0.85 * unit), corner: 0.0 }, BLACK, 0.45);
    picture.write("Level 12", (0.2 * width, 0.25 * unit), 0.24 * unit, WHITE);
    picture.write("001100", (0.8 * width, 0.25 * unit), 0.24 * unit, WHITE);
    let timer =
        |to: f32| Shape::Bar { from: (0.1 * width, 0.62 * unit), to: (to * width, 0.62 * unit), radius: 0.08 * unit };
    picture.fill(timer(0.9), [70; 3]);
    picture.fill(timer(between(dice, 0.3, 0.9)), vivid(dice));
    if look.decoys {
        let booster = vivid(dice);
        for index in -1..=1 {
            let heart = (width / 2.0 + 0.4 * unit * index as f32, 0.26 * unit);
            picture.fill(Shape::Flower { centre: heart, radius: 0.18 * unit, petals: 3.0, turn: 1.6 }, [230, 40, 60]);
            let centre = (width / 2.0 + 1.1 * unit * index as f32, height - 0.46 * unit);
            picture.fill(Shape::Slab { centre, half: (0.36 * unit, 0.36 * unit), corner: 0.12 * unit }, booster);
            picture.write(["?", "@", "%"][(index + 1) as usize], centre, 0.45 * unit, WHITE);
        }
    }
}
