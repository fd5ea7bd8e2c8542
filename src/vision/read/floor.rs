//! The squares of a floor in two colours, which repeat as tiles do.

use super::content::Chances;
use super::grid::CellGrid;
use super::groups::{Group, Grouping};
use crate::vision::block::Place;
use crate::vision::numbers::share;

/// A shuffle seldom puts this share of so many tiles on one colour of a pattern.
const MOSTLY: f32 = 0.9;
const MANY: usize = 12;
/// The chance that a square of the floor is empty.
const BARE: f32 = 0.95;

#[derive(Clone, Copy)]
enum Pattern {
    Chequers,
    Rows,
    Columns,
}

impl Pattern {
    const ALL: [Self; 3] = [Self::Chequers, Self::Rows, Self::Columns];

    fn is_white(self, [row, col]: Place) -> bool {
        let line = match self {
            Self::Chequers => row + col,
            Self::Rows => row,
            Self::Columns => col,
        };
        line % 2 == 0
    }

    fn white_share(self, places: &[Place]) -> f32 {
        share(places.iter().filter(|&&place| self.is_white(place)).count(), places.len())
    }

    fn keeps_to_one_colour(self, places: &[Place]) -> bool {
        !(1.0 - MOSTLY..MOSTLY).contains(&self.white_share(places))
    }

    /// Whether `kind`, which is one of `kinds`, is one colour of such a floor, and the `holes` among it the other.
    fn explains(self, kind: &[Place], kinds: &[Vec<Place>], holes: &[Place]) -> bool {
        // Some levels are laid out in the pattern, with every tile on one colour.
        let is_the_layout = 2 * kinds.iter().filter(|own| self.keeps_to_one_colour(own)).count() >= kinds.len();
        // A floor shows both its colours about equally, so its own must be lacking among the holes.
        let is_white = self.white_share(kind) > 0.5;
        let of_its_colour = holes.iter().filter(|&&hole| self.is_white(hole) == is_white).count();
        self.keeps_to_one_colour(kind) && !is_the_layout && 3 * of_its_colour < holes.len()
    }
}

/// Makes a group empty that keeps to one colour of a pattern, where the empty cells keep to the other. It takes the
/// whole group to show that, and a score sees one cell at a time.
pub fn clear(grid: &CellGrid, grouping: &Grouping, chances: &mut [Chances]) {
    let tiles_of = |group: &Group| group.cells.iter().copied().filter(|&cell| chances[cell].tile() > 0.5).collect();
    let groups: Vec<Vec<usize>> =
        grouping.groups.iter().map(tiles_of).filter(|cells: &Vec<usize>| cells.len() > 1).collect();
    let kinds: Vec<Vec<Place>> = groups.iter().map(|own| own.iter().map(|&cell| grid.place(cell)).collect()).collect();
    for (cells, kind) in groups.iter().zip(&kinds).filter(|(cells, _)| cells.len() >= MANY) {
        let Some(span) = grid.span(cells) else { continue };
        let empty = grid.cells().filter(|&cell| chances[cell].empty > 0.5);
        let holes: Vec<Place> = empty.map(|cell| grid.place(cell)).filter(|&place| span.holds(place)).collect();
        if Pattern::ALL.iter().any(|pattern| pattern.explains(kind, &kinds, &holes)) {
            for &cell in cells {
                chances[cell] = Chances { empty: BARE, plain_tile: 1.0 - BARE, ..Chances::default() };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the cells that `rows` draws as `f` are a floor. Other letters are kinds, and dots are holes.
    fn is_floor(rows: [&str; 4]) -> bool {
        let places_of = |wanted: char| -> Vec<Place> {
            let cells = (0..).zip(rows).flat_map(|(row, line)| (0..).zip(line.chars()).map(move |it| (row, it)));
            cells.filter(|&(_, (_, letter))| letter == wanted).map(|(row, (col, _))| [row, col]).collect()
        };
        let kinds = ['f', 'a', 'b'].map(places_of);
        Pattern::ALL.iter().any(|pattern| pattern.explains(&kinds[0], &kinds, &places_of('.')))
    }

    #[test]
    fn a_floor_may_be_chequered_or_striped() {
        assert!(is_floor(["f.f.aa", ".f.fab", "f.f.bb", ".f.fba"]));
        assert!(is_floor(["f.f.aa", "f.f.ab", "f.f.bb", "f.f.ba"]));
        assert!(is_floor(["ffffaa", "....ab", "ffffbb", "....ba"]));
    }

    #[test]
    fn a_kind_is_no_floor_among_holes_of_both_colours_or_in_a_level_of_that_pattern() {
        assert!(!is_floor(["f...aa", "f...ab", "..f.bb", "..f.ba"]));
        assert!(!is_floor(["f.a.b.", "f.a.b.", "f.b.a.", "f.b.a."]));
    }
}
