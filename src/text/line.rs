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

    /// The line, divided at each gap that is wider than it is high and than its letters are spaced. The model takes
    /// buttons that stand side by side for one line.
    pub fn parts(&self) -> Vec<Self> {
        let placed: Vec<(char, u32)> = self.text.chars().zip(self.columns.iter().copied()).collect();
        let mut gaps: Vec<u32> = placed.windows(2).map(|pair| pair[0].1.abs_diff(pair[1].1)).collect();
        gaps.sort_unstable();
        let widest = gaps.get(gaps.len() / 2).map_or(0, |usual| 2 * usual).max(self.area.height());
        if gaps.last().is_none_or(|&gap| gap <= widest) {
            return vec![self.clone()];
        }
        let part = |placed: &[(char, u32)]| {
            let (text, columns): (String, Vec<u32>) = placed.iter().copied().unzip();
            let middles = Area { left: columns[0], right: columns[columns.len() - 1], ..self.area };
            Self { text, area: middles.grown(self.area.height() / 2, 0).within(self.area), columns }
        };
        placed.chunk_by(|a, b| a.1.abs_diff(b.1) <= widest).map(part).collect()
    }

    /// Where the character at `index` stands.
    pub fn area_of(&self, index: usize) -> Area {
        let Some(&column) = self.columns.get(index) else { return self.area };
        // No character is wider than the line is high.
        Area { left: column, right: column, ..self.area }.grown(self.area.height() / 2, 0).within(self.area)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_divided_at_a_wide_gap_but_not_between_spaced_letters() {
        let parts = |text: &str, columns: &[u32]| {
            let line = Line { text: text.into(), area: [0, 0, 300, 30].into(), columns: columns.to_vec() };
            line.parts().into_iter().map(|part| part.text).collect::<Vec<_>>()
        };
        assert_eq!(parts("HomeNext", &[15, 30, 45, 60, 200, 215, 230, 245]), ["Home", "Next"]);
        assert_eq!(parts("下一关", &[50, 110, 170]), ["下一关"]);
    }
}
