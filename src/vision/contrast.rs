//! The scale, in grey levels, on which a difference in colour is judged where no fitted score does it.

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
