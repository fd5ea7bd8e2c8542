//! Holds a view against a board that it might show.

use crate::bot::tiles::Census;
use crate::bot::view::View;
use crate::game::{Board, Cell, EMPTY};
use crate::vision::{Label, Sighting};

/// The most that a cell costs while a match is changing it, and if it then plainly shows some third tile.
const IN_FLUX: f32 = 0.15;
const PASSING_TILE: f32 = 1.0;
/// Where only counts are compared: the cost of a tile too many or too few, and of one that may be in an unclear cell.
const MISCOUNTED: f32 = 3.0;
const MAYBE_UNCLEAR: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub struct Fit {
    /// How unlikely the view is.
    pub cost: f32,
    /// Cells that plainly show a tile which should not be there.
    pub wrong: Vec<Cell>,
    /// Tiles that should be there, and cannot be made out.
    pub hidden: Vec<Cell>,
    /// Whether some cell shows that the next match is not over.
    pub is_behind: bool,
}

impl Fit {
    /// `coming` is the board after a match that may be under way.
    pub fn new(view: &View, looks: &Board, coming: Option<&Board>) -> Self {
        let mut fit = Self::default();
        for (cell, seen) in looks.cells().zip(view.sightings()) {
            match coming.map(|coming| coming[cell]) {
                Some(next) if next != looks[cell] => fit.add_changing(seen, looks[cell], next),
                _ => fit.add(cell, seen, looks[cell]),
            }
        }
        fit
    }

    fn add(&mut self, cell: Cell, seen: &Sighting, look: i32) {
        self.cost += seen.cost_of(look);
        if seen.plain_kind().is_some_and(|kind| kind != look) {
            self.wrong.push(cell);
        } else if look > EMPTY && seen.kind() != Some(look) {
            self.hidden.push(cell);
        }
    }

    /// For a cell that a match is changing from `look` to `next`.
    fn add_changing(&mut self, seen: &Sighting, look: i32, next: i32) {
        let shows_another_tile = seen.plain_kind().is_some_and(|kind| kind != next);
        self.cost += seen.cost_of(look).min(if shows_another_tile { PASSING_TILE } else { IN_FLUX });
        let is_as_before = seen.cost_of(look) == 0.0 && seen.cost_of(next) > 0.0;
        self.is_behind |= is_as_before || (shows_another_tile && seen.is_steady);
    }
}

/// How unlikely the view is if the tiles of `looks` may lie anywhere.
pub fn cost_of_counts(view: &View, looks: &Board) -> f32 {
    let (expected, seen) = (Census::of(looks), view.sightings().iter().filter_map(Sighting::kind).collect::<Census>());
    let (missing, extra) = (expected.beyond(&seen).total(), seen.beyond(&expected).total());
    let unclear = view.sightings().iter().filter(|seen| seen.label == Label::Unknown).count();
    MISCOUNTED * (extra + missing.saturating_sub(unclear)) as f32 + MAYBE_UNCLEAR * missing.min(unclear) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::millis;

    fn view(row: &[i32]) -> View {
        View::of(&[row], millis(1000), false)
    }

    #[test]
    fn a_link_line_over_an_empty_cell_is_no_contradiction() {
        let fit = Fit::new(&view(&[1, 9, 9, 9]), &Board::from_rows(&[[1, 0, 1, -1]]), None);
        assert_eq!((fit.wrong, fit.hidden), (vec![], vec![Cell::new(0, 2)]));
    }

    #[test]
    fn a_match_is_behind_only_while_its_tiles_still_show() {
        let (before, after) = (Board::from_rows(&[[1, 1, 2]]), Board::from_rows(&[[0, 0, 2]]));
        let is_behind = |row: [i32; 3]| Fit::new(&view(&row), &before, Some(&after)).is_behind;
        assert_eq!([[1, -1, 2], [9, 9, 2], [0, 0, 2]].map(is_behind), [true, false, false]);
    }

    #[test]
    fn counts_do_not_mind_where_tiles_lie() {
        let cost = |row: [i32; 4]| cost_of_counts(&view(&row), &Board::from_rows(&[[1, 1, 2, 2]]));
        assert_eq!([[2, 1, 2, 1], [2, 1, 9, 1], [2, 1, 0, 1]].map(cost), [0.0, MAYBE_UNCLEAR, MISCOUNTED]);
    }
}
