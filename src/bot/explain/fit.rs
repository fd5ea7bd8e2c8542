//! Holds a view against a board that it might show.

use std::collections::BTreeMap;

use crate::bot::tiles::census;
use crate::bot::view::{Spot, View};
use crate::game::{Board, Cell, EMPTY, WALL};
use crate::vision::Label;

/// Costs, as negative logarithms of the chance of seeing such a thing where it is not.
const WRONG_TILE: f32 = 5.0;
const MISSING_TILE: f32 = 3.0;
const MARKED_GHOST: f32 = 2.0;
const UNCLEAR: f32 = 0.5;
/// For a cell that a match is changing just then.
const IN_FLUX: f32 = 0.15;

fn cost_at(spot: Spot, look: i32) -> f32 {
    match (look, spot.label) {
        (WALL, _) | (EMPTY, Label::Bare) => 0.0,
        // Effects move on, so what stays unclear where a tile has gone is wallpaper.
        (EMPTY, Label::Unknown) if spot.steady => 0.0,
        (_, Label::Unknown) => UNCLEAR,
        (_, Label::Bare) => MISSING_TILE,
        _ if spot.kind() == Some(look) => 0.0,
        (EMPTY, Label::Tile { marked: true, .. }) => MARKED_GHOST,
        (_, Label::Tile { marked: true, .. }) => 2.0 * UNCLEAR,
        _ => WRONG_TILE,
    }
}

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
    /// `next` is the board after a match that may be under way. `rearranging` is the cost of supposing that the game
    /// has moved the tiles in a way of its own, so that only their counts can be compared.
    pub fn new(view: &View, looks: &Board, next: Option<&Board>, rearranging: f32) -> Self {
        let mut fit = Self::default();
        for (cell, &spot) in looks.cells().zip(view.spots()) {
            let (look, cost) = (looks[cell], cost_at(spot, looks[cell]));
            if let Some(coming) = next.map(|next| next[cell]).filter(|&coming| coming != look) {
                let is_stranger = spot.plain_kind().is_some_and(|kind| kind != coming);
                fit.cost += cost.min(if is_stranger { 1.0 } else { IN_FLUX });
                fit.is_behind |= (cost == 0.0 && cost_at(spot, coming) > 0.0) || (is_stranger && spot.steady);
                continue;
            }
            fit.cost += cost;
            if spot.plain_kind().is_some_and(|kind| kind != look) {
                fit.wrong.push(cell);
            } else if look > EMPTY && spot.kind() != Some(look) {
                fit.hidden.push(cell);
            }
        }
        fit.cost = fit.cost.min(rearranging + miscount(view, looks));
        fit
    }
}

/// The cost of the tiles that are too many or too few, wherever they lie.
fn miscount(view: &View, looks: &Board) -> f32 {
    let mut lacking: BTreeMap<i32, i32> = census(looks).into_iter().map(|(look, count)| (look, count as i32)).collect();
    view.spots().iter().filter_map(Spot::kind).for_each(|kind| *lacking.entry(kind).or_default() -= 1);
    let [missing, extra] = [1, -1].map(|sign| lacking.values().map(|count| (sign * count).max(0)).sum::<i32>());
    let unclear = view.spots().iter().filter(|spot| spot.label == Label::Unknown).count() as i32;
    MISSING_TILE * (extra + (missing - unclear).max(0)) as f32 + UNCLEAR * missing.min(unclear) as f32
}

/// The cells that show a marked tile which the plain ones leave room for. Wallpaper can pass for one.
fn marked_tiles(view: &View, looks: &Board) -> Vec<Cell> {
    let mut room = census(looks);
    let mut take = |kind: i32| room.get_mut(&kind).filter(|room| **room > 0).map(|room| *room -= 1).is_some();
    let mut cells: Vec<Cell> = looks.cells().collect();
    // Plain tiles come first, then cells that are known to look otherwise when empty.
    cells.sort_by_key(|&cell| (view.at(cell).plain_kind().is_none(), view.at(cell).as_when_empty.is_none()));
    cells.retain(|&cell| view.at(cell).kind().is_some_and(&mut take) && view.at(cell).plain_kind().is_none());
    cells
}

/// The board that `view` shows in place of `looks`. Empty needs evidence: tiles are taken to be gone only if the
/// counts still add up, or their cells look as they do when empty, or their looks are `fragile`. Else they are covered.
/// `None` if it is no board at all: tiles have moved and some are covered, or a dialog shows new ones.
pub fn shown(view: &View, looks: &Board, in_pairs: bool, fragile: &[i32]) -> Option<Board> {
    let wrong = Fit::new(view, looks, None, 0.0).wrong;
    let have_moved = wrong.len() > 2;
    let occupied = looks.cells().filter(|&cell| looks[cell] != EMPTY).count();
    let marked = marked_tiles(view, looks);
    let all_show = view.plain_count() + marked.len() >= occupied;
    let mut board = Board::from_fn(looks.rows(), looks.cols(), |cell| match view.at(cell).label {
        Label::Tile { kind, marked: false } => kind,
        Label::Bare => EMPTY,
        Label::Tile { kind, .. } if have_moved && marked.contains(&cell) => kind,
        Label::Tile { .. } if !have_moved => looks[cell],
        _ if !wrong.is_empty() && all_show => EMPTY,
        _ if have_moved || (looks[cell] == EMPTY && !wrong.is_empty()) => WALL,
        _ => looks[cell],
    });
    let (was, is) = (census(looks), census(&board));
    let count = |counts: &BTreeMap<i32, usize>, look: &i32| counts.get(look).copied().unwrap_or_default();
    let lacks_one = |&(look, &had): &(&i32, &usize)| {
        let is_seen_empty = |&cell: &Cell| looks[cell] == *look && view.at(cell).as_when_empty == Some(true);
        let excused = fragile.iter().filter(|&it| it == look).count()
            + looks.cells().filter(is_seen_empty).count() * usize::from(!have_moved);
        let has = count(&is, look);
        has + excused < had && if in_pairs { has % 2 == 1 || had == 1 } else { has + 1 == had }
    };
    // A tile that has taken on another look, or that cannot be made out, is not gone.
    let changed: usize = is.iter().map(|(look, &has)| has.saturating_sub(count(&was, look)) % 2).sum();
    let unknown = board.cells().filter(|&cell| board[cell] == WALL && looks[cell] != WALL).count();
    let lost = looks.tile_count().saturating_sub(board.tile_count());
    let lacking = was.iter().filter(lacks_one).count();
    // A cover that hides several tiles may hide a fragile one by chance.
    let is_pure = lost <= unknown + 2
        || lost <= fragile.len().min(3)
        || !in_pairs
        || is.values().filter(|&has| has % 2 == 1).count() <= was.values().filter(|&had| had % 2 == 1).count();
    let adds_up = lacking <= changed + unknown && is_pure && lost <= 2.max(occupied / 2);
    // Parts of a dialog can pass for tiles.
    let is_invented = view.is_disturbed() && is.iter().any(|(look, &has)| has > count(&was, look) + 1);
    // The edge of a cover leaves the tiles there hard to make out.
    let is_lost = |cell: Cell| looks[cell] > EMPTY && board[cell] == EMPTY;
    let mut obscured = looks.tiles().filter(|&cell| view.at(cell).label == Label::Unknown);
    let is_at_cover = !have_moved && obscured.any(|edge| looks.cells().any(|cell| is_lost(cell) && cell.touches(edge)));
    let is_in_plain_view = !view.is_disturbed() && !is_at_cover;
    if is_invented {
        return None;
    } else if adds_up && (lost == 0 || is_in_plain_view) {
        return Some(board);
    }
    looks.cells().filter(|cell| !wrong.contains(cell)).for_each(|cell| board[cell] = looks[cell]);
    (!have_moved).then_some(board)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::millis;

    fn shown_of(looks: &[i32], view: &[i32], fragile: &[i32]) -> Option<Vec<i32>> {
        let board = shown(&View::of(&[view], millis(1000), true), &Board::from_rows(&[looks]), true, fragile);
        board.map(|board| board.to_rows().concat())
    }

    #[test]
    fn a_link_line_over_an_empty_cell_is_no_contradiction() {
        let fit =
            Fit::new(&View::of(&[&[1, 9, 9, 9]], millis(1000), false), &Board::from_rows(&[[1, 0, 1, -1]]), None, 9.0);
        assert_eq!((fit.wrong, fit.hidden), (vec![], vec![Cell::new(0, 2)]));
    }

    #[test]
    fn a_shuffle_a_move_and_a_turned_tile_are_taken_as_shown() {
        for view in [[2, 1, 1, 2, 3, 3], [1, 0, 0, 1, 3, 3], [1, 2, 2, 1, 3, 4]] {
            assert_eq!(shown_of(&[1, 2, 2, 1, 3, 3], &view, &[]), Some(view.to_vec()));
        }
    }

    #[test]
    fn covered_tiles_are_not_taken_for_gone() {
        let looks = [1, 2, 2, 1, 3, 3];
        for view in [[1, 9, 9, 1, 3, 3], [9, 0, 0, 9, 3, 3], [1, 2, 0, 0, 3, 3], [0; 6]] {
            assert_eq!(shown_of(&looks, &view, &[]), Some(looks.to_vec()), "{view:?}");
        }
        assert_eq!(shown_of(&looks, &[2, 1, 1, 0, 0, 3], &[]), None);
    }

    #[test]
    fn where_tiles_have_moved_the_counts_tell_wallpaper_from_marked_tiles() {
        let shown = shown_of(&[1, 1, 2, 2, 3, 3, 0, 0], &[-2, 9, 1, 1, 2, 2, -3, 3], &[]);
        assert_eq!(shown, Some(vec![0, 0, 1, 1, 2, 2, 3, 3]));
    }

    #[test]
    fn a_tile_beside_a_match_may_break() {
        assert_eq!(shown_of(&[7, 7, 1, 1], &[0, 7, 1, 1], &[7]), Some(vec![0, 7, 1, 1]));
    }
}
