//! Draws one tile.

use std::f32::consts::TAU;

use image::RgbaImage;

use super::look::{Art, Face, Highlight, Look};
use super::orchard;
use super::paint::{BLACK, Canvas, Colour, Shape, WHITE, Xy, between, hsv, mix, vivid};

/// A drawing in a square from -1 to 1.
type Icon = Vec<(Shape, Colour)>;

/// Paints a tile of `kind` (an obstacle if negative) around `centre`, for cells of size `pitch`.
pub fn paint_tile(sprite: &mut RgbaImage, look: &Look, kind: i32, selected: bool, centre: Xy, pitch: Xy) {
    let dice = &mut look.dice(1);
    let half = (pitch.0 * (1.0 - look.gap) / 2.0, pitch.1 * (1.0 - look.gap) / 2.0);
    if look.orchard.is_some() {
        return orchard::paint_tile(sprite, look.art, kind, selected, centre, half);
    }
    let radius = half.0.min(half.1);
    let corner = radius * between(dice, 0.05, 0.35);
    let slab = |shift: Xy| Shape::Slab { centre: (centre.0 + shift.0, centre.1 + shift.1), half, corner };
    let (face, paper, side, glow) =
        (slab((0.0, 0.0)), hsv(dice.f32(), 0.14 * dice.f32(), 0.97), vivid(dice), vivid(dice));
    let paper = match look.art {
        _ if kind < 0 => [112, 108, 104],
        Art::Colours => flat_colour(kind),
        _ => paper,
    };
    match look.face {
        Face::Frameless if kind > 0 => {}
        Face::Translucent if kind > 0 => sprite.wash(face, paper, 0.65),
        Face::Raised => {
            sprite.fill(slab((0.2 * radius, 0.24 * radius)), mix(side, BLACK, 0.45));
            sprite.fill(slab((0.1 * radius, 0.12 * radius)), mix(paper, BLACK, 0.2));
            sprite.fill(face, paper);
            sprite.outline(face, mix(paper, BLACK, 0.3), 1.0);
        }
        Face::Outlined => {
            sprite.fill(face, paper);
            sprite.outline(face, mix(paper, BLACK, 0.55), (0.07 * radius).max(1.0));
        }
        _ => sprite.fill(face, paper),
    }
    if selected && look.highlight == Highlight::Tint {
        sprite.wash(face, glow, 0.3);
    }
    let size = radius * if look.face == Face::Frameless { 0.95 } else { 0.78 };
    for (shape, colour) in icon(look, kind) {
        let shape = shape.placed(centre, size);
        sprite.fill(shape, colour);
        if matches!(look.art, Art::Sweets | Art::Gems) {
            sprite.outline(shape, mix(colour, BLACK, 0.5), (0.05 * size).max(0.8));
        }
    }
    match look.highlight {
        Highlight::Tint if selected => sprite.wash(face, glow, 0.12),
        Highlight::Frame if selected => sprite.outline(face, glow, (0.16 * radius).max(2.0)),
        _ => {}
    }
}

fn icon(look: &Look, kind: i32) -> Icon {
    match look.art {
        _ if kind < 0 => [((-0.7, -0.6), (0.1, 0.0)), ((0.1, 0.0), (-0.2, 0.7)), ((0.1, 0.0), (0.7, -0.3))]
            .map(|(from, to)| (Shape::Bar { from, to, radius: 0.08 }, [58, 55, 52]))
            .to_vec(),
        Art::Sweets => sweet(look, kind),
        Art::Pips => pips(kind),
        Art::Gems => gem(look, kind),
        Art::Glyphs => glyph(look, kind),
        Art::Colours => {
            vec![(Shape::Bar { from: (-0.7, -0.8), to: (0.7, -0.8), radius: 0.12 }, mix(flat_colour(kind), WHITE, 0.3))]
        }
    }
}

fn flat_colour(kind: i32) -> Colour {
    let (hue, shade) = ((kind - 1) % 6, (kind - 1) / 6 % 3);
    let (saturation, value) = [(0.7, 0.98), (0.8, 0.62), (0.35, 0.8)][shade as usize];
    hsv((hue as f32 + 0.5 * shade as f32) / 6.0, saturation, value)
}

fn outline_of(index: i32, centre: Xy, radius: f32, turn: f32) -> Shape {
    match index % 6 {
        0 => Shape::Disc { centre, radius: 0.9 * radius },
        1 => Shape::Slab { centre, half: (0.78 * radius, 0.78 * radius), corner: 0.2 * radius },
        2 => {
            let reach = (0.5 * radius * turn.cos(), 0.5 * radius * turn.sin());
            let (from, to) = ((centre.0 - reach.0, centre.1 - reach.1), (centre.0 + reach.0, centre.1 + reach.1));
            Shape::Bar { from, to, radius: 0.5 * radius }
        }
        petals => Shape::Flower { centre, radius, petals: petals as f32, turn },
    }
}

fn sweet(look: &Look, kind: i32) -> Icon {
    let dice = &mut look.dice(100 + kind as u64);
    let body = hsv(kind as f32 * 0.382, between(dice, 0.55, 0.95), between(dice, 0.75, 1.0));
    let mut icon = vec![(outline_of(dice.i32(0..6), (0.0, 0.0), 1.0, TAU * dice.f32()), body)];
    for _ in 0..3 {
        let centre = (between(dice, -0.5, 0.5), between(dice, -0.5, 0.5));
        icon.push((outline_of(dice.i32(0..6), centre, between(dice, 0.22, 0.45), TAU * dice.f32()), vivid(dice)));
    }
    icon
}

fn gem(look: &Look, kind: i32) -> Icon {
    let (hue, cut) = ((kind - 1) % 9, (kind - 1) / 9);
    let colour = hsv(hue as f32 / 9.0 + look.dice(2).f32(), 0.8, if cut < 6 { 0.92 } else { 0.55 });
    let body = |radius: f32| outline_of(cut, (0.0, 0.0), radius, 0.8);
    vec![(body(1.0), colour), (body(0.5), mix(colour, WHITE, 0.45))]
}

fn pips(kind: i32) -> Icon {
    const BLANK: i32 = 5;
    const ORDER: [Xy; 9] = [
        (0.0, 0.0),
        (-1.0, -1.0),
        (1.0, 1.0),
        (1.0, -1.0),
        (-1.0, 1.0),
        (-1.0, 0.0),
        (1.0, 0.0),
        (0.0, -1.0),
        (0.0, 1.0),
    ];
    let (count, suit) = (if kind == BLANK { 0 } else { (kind as usize - 1) % 9 + 1 }, (kind as usize - 1) / 9);
    let ink = [[25, 60, 150], [20, 115, 55], [175, 30, 35], [30, 30, 30]][(suit + suit / 4) % 4];
    let pip = |&(x, y): &Xy| {
        let (x, y) = (0.68 * x, 0.72 * y);
        match suit % 4 {
            0 => Shape::Disc { centre: (x, y), radius: 0.27 },
            1 => Shape::Bar { from: (x, y - 0.18), to: (x, y + 0.18), radius: 0.13 },
            2 => Shape::Bar { from: (x - 0.18, y), to: (x + 0.18, y), radius: 0.13 },
            _ => Shape::Bar { from: (x - 0.15, y + 0.15), to: (x + 0.15, y - 0.15), radius: 0.12 },
        }
    };
    ORDER[..count].iter().map(|at| (pip(at), ink)).collect()
}

fn glyph(look: &Look, kind: i32) -> Icon {
    let ink = hsv(look.dice(3).f32(), 0.4, 0.3);
    // Each of eight strokes stands for one bit, and an odd multiplier gives each kind its own bits.
    let bits = (kind as u32).wrapping_mul(2 * look.dice(4).u32(20..100) + 1) % 256;
    let strokes = [
        ((-0.7, -0.75), (0.7, -0.75)),
        ((-0.7, 0.0), (0.7, 0.0)),
        ((-0.7, 0.75), (0.7, 0.75)),
        ((-0.7, -0.75), (-0.7, 0.75)),
        ((0.7, -0.75), (0.7, 0.75)),
        ((0.0, -0.75), (0.0, 0.75)),
        ((-0.7, -0.75), (0.7, 0.75)),
        ((0.7, -0.75), (-0.7, 0.75)),
    ];
    let drawn = strokes.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
    let mut icon: Icon = drawn.map(|(_, (from, to))| (Shape::Bar { from, to, radius: 0.11 }, ink)).collect();
    icon.push((Shape::Disc { centre: (0.0, 0.0), radius: 0.26 }, ink));
    icon
}
