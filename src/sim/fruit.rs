//! The fruit on the demo's tiles, each in a square from -1 to 1.

use std::f32::consts::TAU;

use super::paint::{Colour, Shape, WHITE, Xy, mix};

const LEAF: Colour = [86, 180, 72];
const STEM: Colour = [122, 82, 48];
const SEED: Colour = [52, 36, 32];
const RED: Colour = [232, 56, 60];

pub type Parts = Vec<(Shape, Colour)>;

/// From back to front.
pub const FRUIT: [fn() -> Parts; 14] = [
    apple, banana, grapes, orange, kiwi, cherries, blueberry, melon, carrot, pear, strawberry, aubergine, peach,
    blossom,
];

fn disc(x: f32, y: f32, radius: f32, colour: Colour) -> (Shape, Colour) {
    (Shape::Disc { centre: (x, y), radius }, colour)
}

fn bar(from: Xy, to: Xy, radius: f32, colour: Colour) -> (Shape, Colour) {
    (Shape::Bar { from, to, radius }, colour)
}

fn shine(x: f32, y: f32, on: Colour) -> (Shape, Colour) {
    bar((x, y), (x - 0.08, y + 0.14), 0.09, mix(on, WHITE, 0.65))
}

/// Discs along a path, which gives the centre and the radius for each share of the way.
fn swept(path: impl Fn(f32) -> (Xy, f32), colour: Colour) -> Parts {
    let along = (0..=24).map(|step| path(step as f32 / 24.0));
    along.map(|((x, y), radius)| disc(x, y, radius, colour)).collect()
}

pub fn cone(from: Xy, to: Xy, radii: (f32, f32), colour: Colour) -> Parts {
    let between = |start: f32, end: f32, share: f32| start + (end - start) * share;
    swept(|at| ((between(from.0, to.0, at), between(from.1, to.1, at)), between(radii.0, radii.1, at)), colour)
}

fn ring_of_seeds(count: u32, radius: f32, size: f32) -> Parts {
    let angles = (0..count).map(|seed| TAU * seed as f32 / count as f32);
    angles.map(|angle| disc(radius * angle.sin(), -radius * angle.cos(), size, SEED)).collect()
}

fn apple() -> Parts {
    let top = [bar((0.0, -0.4), (-0.08, -0.88), 0.07, STEM), bar((0.22, -0.72), (0.48, -0.82), 0.15, LEAF)];
    let half = |side: f32| cone((0.3 * side, 0.02), (0.2 * side, 0.46), (0.56, 0.46), RED);
    [top.to_vec(), half(-1.0), half(1.0), vec![shine(-0.45, -0.16, RED)]].concat()
}

fn banana() -> Parts {
    let curve = |at: f32| {
        let angle = -0.35 + 2.2 * at;
        (-0.42 + 1.1 * angle.cos(), -0.44 + 1.1 * angle.sin())
    };
    let body = swept(|at| (curve(at), 0.1 + 0.23 * (0.5 * TAU * at).sin()), [255, 214, 60]);
    [body, vec![bar(curve(0.0), (0.56, -0.92), 0.08, STEM)]].concat()
}

fn grapes() -> Parts {
    let berries = [(0.0, 0.68), (-0.27, 0.24), (0.27, 0.24), (-0.52, -0.22), (0.52, -0.22), (0.0, -0.24)];
    let berry = |(x, y): Xy| [disc(x, y, 0.31, [104, 48, 160]), disc(x, y - 0.01, 0.26, [156, 92, 214])];
    let top = vec![bar((0.0, -0.4), (0.06, -0.9), 0.07, STEM), bar((-0.5, -0.74), (-0.22, -0.68), 0.16, LEAF)];
    [top, berries.map(berry).concat()].concat()
}

fn orange() -> Parts {
    let (peel, pore) = ([255, 150, 36], [226, 112, 20]);
    let pores = [(0.42, 0.3), (0.2, 0.56), (0.52, 0.02)].map(|(x, y)| disc(x, y, 0.055, pore));
    let body = [disc(0.0, 0.1, 0.82, peel), bar((0.06, -0.7), (0.42, -0.8), 0.16, LEAF), shine(-0.38, -0.26, peel)];
    [body, pores].concat()
}

fn kiwi() -> Parts {
    let rings =
        vec![disc(0.0, 0.0, 0.9, STEM), disc(0.0, 0.0, 0.79, [146, 208, 64]), disc(0.0, 0.0, 0.27, [246, 250, 206])];
    [rings, ring_of_seeds(10, 0.44, 0.06)].concat()
}

fn cherries() -> Parts {
    let (dark, fork) = ([190, 24, 66], (0.18, -0.8));
    vec![
        bar((-0.46, 0.2), fork, 0.055, LEAF),
        bar((0.48, 0.3), fork, 0.055, LEAF),
        bar((0.32, -0.8), (0.64, -0.68), 0.14, LEAF),
        disc(-0.48, 0.38, 0.43, dark),
        disc(0.48, 0.5, 0.43, dark),
        shine(-0.6, 0.2, dark),
        shine(0.36, 0.32, dark),
    ]
}

fn blueberry() -> Parts {
    let blue = [70, 120, 230];
    let crown = Shape::Flower { centre: (0.16, -0.26), radius: 0.34, petals: 5.0, turn: 1.6 };
    vec![disc(0.0, 0.04, 0.84, blue), (crown, [34, 56, 138]), shine(-0.48, -0.1, blue)]
}

fn melon() -> Parts {
    let rings = [(0.94, [36, 140, 72]), (0.79, [232, 248, 212]), (0.68, [255, 96, 108])];
    [rings.map(|(radius, colour)| disc(0.0, 0.0, radius, colour)).to_vec(), ring_of_seeds(5, 0.37, 0.08)].concat()
}

fn carrot() -> Parts {
    let tops = [(0.42, -0.88), (0.78, -0.78), (0.88, -0.42)].map(|tip| bar((0.36, -0.36), tip, 0.11, LEAF));
    let grooves = [((-0.1, -0.2), (0.08, -0.02)), ((-0.24, 0.3), (-0.1, 0.42))];
    let root = cone((0.16, -0.16), (-0.76, 0.76), (0.42, 0.1), [250, 120, 34]);
    [tops.to_vec(), root, grooves.map(|(from, to)| bar(from, to, 0.04, [196, 80, 18])).to_vec()].concat()
}

fn pear() -> Parts {
    let skin = [196, 220, 70];
    let body = [disc(0.0, 0.36, 0.6, skin), shine(-0.28, 0.18, skin)];
    [vec![bar((0.0, -0.6), (0.16, -0.92), 0.07, STEM)], cone((0.0, -0.4), (0.0, 0.3), (0.3, 0.46), skin), body.to_vec()]
        .concat()
}

fn strawberry() -> Parts {
    let seeds = [(-0.38, -0.06), (0.0, 0.0), (0.38, -0.06), (-0.2, 0.32), (0.2, 0.32), (0.0, 0.64)];
    let crown = [-0.44, 0.0, 0.44].map(|x| bar((0.0, -0.76), (x, -0.44 - 0.3 * x * x), 0.14, LEAF));
    let half = |side: f32| cone((0.24 * side, -0.18), (0.0, 0.68), (0.5, 0.25), [250, 66, 104]);
    [half(-1.0), half(1.0), seeds.map(|(x, y)| disc(x, y, 0.06, [255, 236, 160])).to_vec(), crown.to_vec()].concat()
}

fn aubergine() -> Parts {
    let skin = [86, 44, 122];
    let cap = Shape::Flower { centre: (0.46, -0.5), radius: 0.4, petals: 4.0, turn: 0.0 };
    let top = vec![bar((0.5, -0.54), (0.76, -0.84), 0.08, LEAF), (cap, LEAF), shine(-0.44, 0.18, skin)];
    [cone((0.36, -0.36), (-0.34, 0.4), (0.33, 0.54), skin), top].concat()
}

fn peach() -> Parts {
    let (skin, blush) = ([255, 190, 160], [255, 140, 140]);
    let leaves = [-1.0, 1.0].map(|side| bar((0.2 * side, 0.76), (0.62 * side, 0.72), 0.17, LEAF));
    let body = cone((0.0, -0.8), (0.0, -0.1), (0.06, 0.6), skin);
    [body, vec![disc(-0.16, 0.06, 0.66, skin), disc(0.24, 0.08, 0.6, blush)], leaves.to_vec()].concat()
}

fn blossom() -> Parts {
    let angles = (0..5).map(|petal| TAU * petal as f32 / 5.0);
    let petals = angles.map(|angle| disc(0.54 * angle.sin(), -0.54 * angle.cos(), 0.39, [96, 210, 226]));
    petals.chain([disc(0.0, 0.0, 0.32, [255, 222, 84])]).collect()
}
