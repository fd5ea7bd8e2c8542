//! Asks what a lost tap would do to moves that are sent before earlier ones are confirmed.

use crate::bot::tiles::{Intent, Slide, Tiles};
use crate::game::{Cell, Matching, Mismatch, Rules, Tapped};

/// The tiles, and the one that is selected.
pub type Start<'a> = (&'a Tiles, Option<Cell>);

/// Plays `taps` as the game would, all but the one at index `lost`. Returns the tiles left and the matches made.
fn losing(start: Start, rules: &Rules, mismatch: Mismatch, taps: &[Cell], lost: usize) -> (Tiles, Vec<Intent>) {
    let (mut tiles, mut selected, mut made) = (start.0.clone(), start.1, Vec::new());
    let mut board = tiles.board();
    for (_, &cell) in taps.iter().enumerate().filter(|&(index, _)| index != lost) {
        if let Tapped::Matched(step) = rules.tap(&board, &mut selected, mismatch, cell)
            && let Some(intent) = tiles.intent(step, rules)
        {
            tiles = tiles.after_match(&intent, Slide::of(rules));
            board = tiles.board();
            made.push(intent);
        }
    }
    (tiles, made)
}

/// Whether `taps` make `intents`, and whichever one of them is lost, the game matches only pairs that were meant and
/// the moves left undone still lead to the same board. In Color Tiles, where a miss is costly, no other tap may miss.
pub fn harmless(start: Start, rules: &Rules, mismatches: &[Mismatch], intents: &[&Intent], taps: &[Cell]) -> bool {
    let Some(goal) = start.0.after(intents.iter().copied(), rules) else { return false };
    let most_undone = if rules.matching == Matching::Cross { 1 } else { intents.len() };
    let rejoins = |mismatch: Mismatch, lost: usize| {
        let (tiles, made) = losing(start, rules, mismatch, taps, lost);
        let undone = intents.iter().copied().filter(|intent| !made.contains(intent));
        made.iter().all(|made| intents.contains(&made))
            && intents.len() - made.len() <= if lost < taps.len() { most_undone } else { 0 }
            && tiles.after(undone, rules).is_some_and(|end| end.same_places(&goal))
    };
    mismatches.iter().all(|&mismatch| (0..=taps.len()).all(|lost| rejoins(mismatch, lost)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, Gravity, Move};

    fn is_harmless(rows: &[&[i32]], gravity: Gravity, pairs: &[[(usize, usize); 2]]) -> bool {
        let (start, rules) = (Tiles::new(&Board::from_rows(rows)), Rules { gravity, ..Rules::default() });
        let (mut tiles, mut intents, mut taps) = (start.clone(), Vec::new(), Vec::new());
        for pair in pairs {
            let [first, second] = pair.map(|(row, col)| Cell::new(row, col));
            let intent = tiles.intent(Move::Link(first, second), &rules).unwrap();
            tiles = tiles.after_match(&intent, Slide::of(&rules));
            intents.push(intent);
            taps.extend([first, second]);
        }
        harmless(
            (&start, None),
            &rules,
            &[Mismatch::Clears, Mismatch::Moves],
            &intents.iter().collect::<Vec<_>>(),
            &taps,
        )
    }

    #[test]
    fn pairs_of_different_kinds_cannot_pair_up_wrongly() {
        assert!(is_harmless(&[&[1, 1, 2, 2]], Gravity::None, &[[(0, 0), (0, 1)], [(0, 2), (0, 3)]]));
    }

    #[test]
    fn a_tile_left_selected_could_take_a_twin_meant_for_another() {
        assert!(!is_harmless(&[&[1, 1, 1, 1]], Gravity::None, &[[(0, 0), (0, 1)], [(0, 2), (0, 3)]]));
    }

    #[test]
    fn taps_aimed_at_tiles_that_have_not_slid_could_take_others() {
        assert!(!is_harmless(&[&[1, 1, 2, 2, 3, 3]], Gravity::Left, &[[(0, 0), (0, 1)], [(0, 2), (0, 3)]]));
    }
}
