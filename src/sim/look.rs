//! Everything about how a simulated game looks, drawn from a seed.

use fastrand::Rng;

use super::paint::between;
use crate::game::Matching;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Art {
    /// Colourful overlapping shapes.
    Sweets,
    /// As mahjong: kinds that differ in one pip or stroke, and one blank tile.
    Pips,
    /// A few shapes, each in many hues.
    Gems,
    /// Strokes of one ink.
    Glyphs,
    /// The whole face in one colour, as in Color Tiles.
    Colours,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// The art lies straight on the wallpaper.
    Frameless,
    Flat,
    Outlined,
    /// With 3D sides that spill into the neighbouring cells.
    Raised,
    Translucent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wallpaper {
    Plain,
    Gradient,
    Planks,
    Busy,
    /// A faint chequerboard in the cells.
    Chequered,
}

/// How a selected tile stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Tint,
    Frame,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Decides the colours and the drawings.
    pub seed: u64,
    /// Width and height in pixels.
    pub screen: (u32, u32),
    pub art: Art,
    pub face: Face,
    pub wallpaper: Wallpaper,
    pub highlight: Highlight,
    /// A cell's height over its width.
    pub aspect: f32,
    /// The share of a cell left open between tiles.
    pub gap: f32,
    /// The share of the available room that the board takes.
    pub zoom: f32,
    /// Whether tiles snap to whole pixels.
    pub snapped: bool,
    /// Whether rows of hearts and booster buttons mimic a lattice.
    pub decoys: bool,
    /// The most that noise moves a channel.
    pub noise: u8,
    /// If set, the demo's game is drawn under this heading, with its own tiles and landscape.
    pub orchard: Option<Heading>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    /// From 1.
    pub level: u32,
    pub caption: &'static str,
}

fn pick<T: Copy>(dice: &mut Rng, options: &[T]) -> T {
    options[dice.usize(..options.len())]
}

impl Look {
    /// A link game.
    pub fn random(seed: u64) -> Self {
        let dice = &mut Rng::with_seed(seed);
        let art = pick(dice, &[Art::Sweets, Art::Sweets, Art::Pips, Art::Gems, Art::Glyphs]);
        let faces = [Face::Flat, Face::Outlined, Face::Raised, Face::Translucent, Face::Frameless, Face::Frameless];
        let face = pick(dice, if art == Art::Pips { &faces[..3] } else { &faces });
        let wallpapers = [Wallpaper::Plain, Wallpaper::Gradient, Wallpaper::Planks, Wallpaper::Busy];
        // No game draws thin strokes straight on a busy picture: its players could not read them.
        let bare_strokes = art == Art::Glyphs && face == Face::Frameless;
        Self {
            seed,
            screen: pick(dice, &[(540, 960), (720, 1280), (600, 1300), (960, 540), (1280, 720), (800, 600)]),
            art,
            face,
            wallpaper: pick(dice, if bare_strokes { &wallpapers[..2] } else { &wallpapers }),
            highlight: pick(dice, &[Highlight::Tint, Highlight::Frame]),
            aspect: if dice.bool() { 1.0 } else { between(dice, 0.9, 1.35) },
            gap: if dice.u8(..3) == 0 { 0.0 } else { between(dice, 0.02, 0.14) },
            zoom: between(dice, 0.8, 1.0),
            snapped: dice.bool(),
            decoys: dice.u8(..3) > 0,
            noise: pick(dice, &[0, 0, 0, 2, 5]),
            orchard: None,
        }
    }

    /// A Color Tiles game.
    pub fn color_tiles(seed: u64) -> Self {
        let dice = &mut Rng::with_seed(!seed);
        Self {
            screen: pick(dice, &[(960, 640), (1280, 720)]),
            art: Art::Colours,
            face: pick(dice, &[Face::Flat, Face::Outlined]),
            wallpaper: Wallpaper::Chequered,
            aspect: 1.0,
            ..Self::random(seed)
        }
    }

    /// A level of the demo's game: with fruit, or with plain colours for Color Tiles.
    pub fn orchard(heading: Heading, matching: Matching) -> Self {
        let plain = if matching == Matching::Cross {
            Self::color_tiles(0)
        } else {
            Self { art: Art::Sweets, wallpaper: Wallpaper::Plain, ..Self::random(0) }
        };
        Self {
            screen: (450, 800),
            aspect: 1.0,
            gap: 0.07,
            zoom: 0.88,
            snapped: true,
            noise: 0,
            orchard: Some(heading),
            ..plain
        }
    }

    /// Dice for one part of the picture, so that the parts do not depend on each other's draws.
    pub(super) fn dice(&self, part: u64) -> Rng {
        Rng::with_seed(self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ part.wrapping_mul(0xD1B5_4A32_D192_ED03))
    }
}
