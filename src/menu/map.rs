//! A map of levels: numbers in a row, of which the later ones may be locked.

use super::label::Label;
use super::layout::Layout;
use super::meaning::Way;
use crate::raster::{brightness, vividness};

/// So many numbers without a gap make a map.
const FEWEST_LEVELS: usize = 3;
/// A locked level has less than this share of the light or the colour of the first one, give or take some levels.
const LOCKED: f32 = 0.6;
const NOISE: f32 = 8.0;

/// The levels that look like the first one, and so are not locked.
pub fn open_levels(layout: &Layout) -> Vec<&Label> {
    let is_numbered = |label: &&Label| label.sense.is_a_number() || label.sense.way() == Some(Way::Level);
    let mut levels: Vec<(u64, &Label)> =
        layout.on_top().filter(is_numbered).filter_map(|label| Some((label.sense.number()?, label))).collect();
    levels.sort_by_key(|&(number, _)| number);
    // One number may have been missed, or lie under the player's token.
    let rows = levels.chunk_by(|a, b| (1..=2).contains(&(b.0 - a.0)) && are_alike_in_size(a.1, b.1));
    let Some(row) = rows.filter(|row| is_a_map(row)).max_by_key(|row| row.len()) else { return Vec::new() };
    row.iter().map(|&(_, level)| level).filter(|level| !is_locked(level, row[0].1)).collect()
}

fn is_a_map(row: &[(u64, &Label)]) -> bool {
    let has_no_gap = |part: &[(u64, &Label)]| part[FEWEST_LEVELS - 1].0 - part[0].0 < FEWEST_LEVELS as u64;
    let is_a_keypad = row[0].0 == 0;
    // A column of prices or of rewards has a coin beside each number.
    let are_amounts = 2 * row.iter().filter(|(_, label)| !label.emblems.is_empty()).count() > row.len();
    row.windows(FEWEST_LEVELS).any(has_no_gap) && !is_a_keypad && !are_amounts
}

fn is_locked(level: &Label, first: &Label) -> bool {
    let has_less = |measure: fn([u8; 3]) -> u8| {
        f32::from(measure(level.ground)) < LOCKED * f32::from(measure(first.ground)) - NOISE
    };
    has_less(brightness) || has_less(vividness)
}

fn are_alike_in_size(a: &Label, b: &Label) -> bool {
    a.line_height.max(b.line_height) <= 2 * a.line_height.min(b.line_height)
}
