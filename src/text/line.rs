use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::raster::Area;

/// Recordings store this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    /// With a margin. It may take in an icon that stands beside the text.
    pub area: Area,
    /// The column of the middle of each character.
    pub columns: Vec<u32>,
}

impl Line {
    /// A line whose characters are evenly spread over `area`.
    pub fn new(text: &str, area: Area) -> Self {
        let count = text.chars().count() as u32;
        let columns = (0..count).map(|index| area.left + area.width() * (2 * index + 1) / (2 * count)).collect();
        Self { text: text.to_owned(), area, columns }
    }

    /// Where the characters at these positions stand.
    pub fn area_of(&self, characters: Range<usize>) -> Area {
        let Some([first, .., last] | [first @ last]) = self.columns.get(characters) else { return self.area };
        // No character is wider than the line is high.
        let middles = Area { left: *first, right: *last, ..self.area };
        middles.grown(self.area.height() / 2, 0).within(self.area)
    }
}
