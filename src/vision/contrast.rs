//! The scale, in grey levels, on which every stage judges a difference in colour.
//!
//! What twins differ by and what counts as art come from the picture instead: see `read::Tiles`.

/// Noise, gloss and compression stay below this.
pub const GRAIN: f32 = 4.0;
/// One flat surface varies by less.
pub const FLAT: f32 = 8.0;
/// The faintest seam or outline. Soft wallpaper changes by less from one cell to the next.
pub const EDGE: f32 = 12.0;
/// A highlight changes a tile's ground, or most of its rim, by more.
pub const TINT: f32 = 15.0;
/// An outline that shading does not make.
pub const PLAIN_EDGE: f32 = 20.0;
/// Colours nearer than this are taken for one surface, in light and in shade.
pub const SAME_COLOUR: f32 = 25.0;
/// Sums count no difference for more than this, or one bold stroke would outvote many faint ones.
pub const UNLIKE: f32 = 30.0;
/// An outline that wallpaper seldom has on all four sides.
pub const BOLD_EDGE: f32 = 35.0;
