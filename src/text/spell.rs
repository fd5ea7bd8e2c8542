//! Before and after the model that spells a line. For each thin slice of the line it gives the chance of each character.

use image::RgbImage;
use image::imageops::{self, FilterType};

use super::Line;
use crate::raster::Area;

const HEIGHT: u32 = 48;
const SLICE_WIDTH: u32 = 8;
/// A longer line is squeezed, which bounds the time and the memory that it takes.
const MOST_SLICES: u32 = 160;
/// Art that was taken for text is spelt with less than this mean chance.
const LEAST_CHANCE: f32 = 0.5;
/// The class of a slice that lies between two characters.
const GAP: usize = 0;

/// `listed` is the model's own list, with a character a line. It leaves out the gap and the space.
pub fn alphabet(listed: &str) -> Vec<char> {
    let characters = listed.lines().map(|line| line.chars().next().unwrap_or(' '));
    [' '].into_iter().chain(characters).chain([' ']).collect()
}

pub fn input(picture: &RgbImage, area: Area) -> RgbImage {
    let slices = (HEIGHT * area.width() / area.height()).div_ceil(SLICE_WIDTH).clamp(2, MOST_SLICES);
    imageops::resize(&area.cut(picture), slices * SLICE_WIDTH, HEIGHT, FilterType::Triangle)
}

/// The text in `area`, given the model's answer to its [`input`].
pub fn line(chances: &[f32], alphabet: &[char], area: Area) -> Option<Line> {
    let slices = chances.chunks_exact(alphabet.len());
    let slice_width = area.width() as f32 / slices.len() as f32;
    let mut line = Line { text: String::new(), area, columns: Vec::new() };
    let (mut previous, mut total_chance) = (GAP, 0.0);
    for (index, slice) in slices.enumerate() {
        let (class, chance) = slice.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
        // A character that spans several slices is named in each.
        if class != GAP && class != previous {
            line.text.push(alphabet[class]);
            line.columns.push(area.left + ((index as f32 + 0.5) * slice_width) as u32);
            total_chance += chance;
        }
        previous = class;
    }
    let is_sure = total_chance >= LEAST_CHANCE * line.columns.len() as f32;
    (is_sure && !line.text.trim().is_empty()).then_some(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(classes: &[usize], chance: f32) -> Option<Line> {
        let slice = |&class: &usize| (0..4).map(move |other| if other == class { chance } else { 0.1 });
        line(&classes.iter().flat_map(slice).collect::<Vec<_>>(), &alphabet("o\nn"), [100, 0, 160, 20].into())
    }

    #[test]
    fn a_character_repeats_only_across_a_gap() {
        let line = spelt(&[2, 1, 1, GAP, 1, 2], 0.7).unwrap();
        assert_eq!((line.text.as_str(), line.columns), ("noon", vec![105, 115, 145, 155]));
    }

    #[test]
    fn what_is_unsure_or_blank_is_no_line() {
        assert_eq!([spelt(&[2, 1], 0.4), spelt(&[GAP, 3], 0.7)], [None, None]);
    }
}
