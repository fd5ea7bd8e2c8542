use std::sync::atomic::AtomicBool;

use super::*;
use crate::bot::belief::{Change, Selection, Trace};
use crate::bot::{Profile, Settings};
use crate::game::{Board, Gravity, Matching, Tapped};

const LOCK: Duration = millis(200);

/// Kinds are the more alike, the closer their numbers.
fn plan_for(board: &Board, matching: Matching, game: &Knowledge) -> (Plan, Tiles) {
    Plan::none(matching).revised(&Facts {
        tiles: &Tiles::new(board),
        experience: &Experience::new(board, matching, game),
        game,
        selected: None,
        doubtful: &[],
        likeness: &|a, b| 1.0 / (1 + a.abs_diff(b)) as f32,
        stop: &AtomicBool::new(false),
    })
}

/// The plan for `rows`, and the looks that it leaves.
fn planned(rows: &[&[i32]], matching: Matching) -> (Plan, Vec<i32>) {
    let settings = Settings::default();
    let (plan, tiles) = plan_for(&Board::from_rows(rows), matching, &Knowledge::new(&settings, Profile::default()));
    let left = tiles.after(&plan.intents, &plan.rules).unwrap().appearance();
    (plan, left.tiles().map(|cell| left[cell]).collect())
}

/// The taps sent on a row of tiles with no further frame, as columns and times, and what comes after them. An earlier
/// board has shown that taps arrive.
fn taps(row: &[i32], gravity: Option<Gravity>, selection: Selection, unclear: &[usize]) -> (Vec<(usize, u64)>, Next) {
    let settings = Settings { gravity, lock: Some(LOCK), edge_paths: Some(true), ..Settings::default() };
    let (mut game, board) = (Knowledge::new(&settings, Profile::default()), Board::from_rows(&[row]));
    game.note_match();
    let experience = Experience::new(&board, Matching::Link, &game);
    let (plan, tiles) = plan_for(&board, Matching::Link, &game);
    let mut belief = Belief::new(tiles);
    belief.apply(Change::Selected(selection));
    let (view, unclear) =
        (View::of(&[row], millis(500), true), unclear.iter().map(|&col| Cell::new(0, col)).collect::<Vec<_>>());
    loop {
        let last_tap = belief.taps().last().map(|tap| tap.at);
        let situation = Situation {
            belief: &belief,
            plan: &plan,
            view: &view,
            unclear: &unclear,
            experience: &experience,
            game: &game,
            last_tap,
        };
        match situation.next() {
            Next::Tap(tap) => belief.apply(Change::Tapped(tap)),
            next => return (belief.taps().iter().map(|tap| (tap.cell.col, tap.at.as_millis() as u64)).collect(), next),
        }
    }
}

#[test]
fn moves_run_ahead_a_lock_apart_only_once_gravity_is_known() {
    let row = [1, 1, 2, 2];
    let times = taps(&row, Some(Gravity::None), Selection::Nothing, &[]).0.into_iter().map(|(_, at)| at);
    assert_eq!(times.collect::<Vec<_>>(), [0, 0, 200, 200]);
    assert_eq!(taps(&row, None, Selection::Nothing, &[]).0.len(), 2);
}

#[test]
fn a_selected_tile_needs_only_its_twin() {
    assert_eq!(taps(&[1, 1, 2, 2], None, Selection::Tile(Cell::new(0, 3)), &[]), (vec![(2, 0)], Next::AwaitFrame));
}

#[test]
fn a_selected_tile_that_cannot_go_is_deselected_and_watched_unless_a_move_will_show_it() {
    let columns = |row: &[i32], selection| {
        taps(row, Some(Gravity::None), selection, &[1]).0.into_iter().map(|(col, _)| col).collect::<Vec<_>>()
    };
    let first = Cell::new(0, 0);
    assert_eq!(columns(&[1, 1], Selection::Tile(first)), [0]);
    assert_eq!(columns(&[1, 1, 2, 2], Selection::Unsure(vec![(Some(first), 0.6), (None, 0.4)])), [0]);
    assert_eq!(columns(&[1, 1, 2, 2], Selection::Tile(first)), [0, 2, 3]);
}

#[test]
fn the_twin_of_a_tile_that_may_be_selected_is_tapped_first() {
    let selection = Selection::Unsure(vec![(None, 0.6), (Some(Cell::new(0, 2)), 0.4)]);
    let (taps, _) = taps(&[1, 1, 2, 2], Some(Gravity::None), selection, &[]);
    assert_eq!(taps.into_iter().map(|(col, _)| col).collect::<Vec<_>>(), [3]);
}

/// A game whose selection the bot has lost track of.
#[derive(Clone, Copy, Debug)]
struct Tangle {
    selected: Option<Cell>,
    mismatch: Mismatch,
    deselects: bool,
    marks_the_selected: bool,
    /// Columns that are lit whatever is selected.
    glowing: &'static [usize],
}

impl Tangle {
    /// With each selection in turn. The tiles in columns 4 and 7 have no path.
    fn most_taps_to_a_match(self) -> usize {
        let selections = (0..8).map(|col| Some(Cell::new(0, col))).chain([None]);
        selections.map(|selected| Self { selected, ..self }.taps_to_a_match()).max().unwrap()
    }

    fn taps_to_a_match(mut self) -> usize {
        let row = [1, 1, 2, 2, 3, 4, 4, 3];
        let settings = Settings { gravity: Some(Gravity::None), edge_paths: Some(false), ..Settings::default() };
        let (game, board) = (Knowledge::new(&settings, Profile::default()), Board::from_rows(&[row]));
        let mut experience = Experience::new(&board, Matching::Link, &game);
        experience.failures = selections::FAILURES_BEFORE_RECOVERY;
        let (plan, tiles) = plan_for(&board, Matching::Link, &game);
        let mut belief = Belief::new(tiles);
        let matches = |_: &usize| {
            let shown: Vec<i32> =
                board.cells().map(|cell| board[cell] * if self.is_lit(cell) { -1 } else { 1 }).collect();
            let (plan, view, experience, game) = (&plan, &View::of(&[&shown], millis(500), true), &experience, &game);
            let situation = Situation { belief: &belief, plan, view, unclear: &[], experience, game, last_tap: None };
            let Next::Tap(tap) = situation.next() else { panic!("nothing is tapped in {self:?}") };
            let was_lit = self.is_lit(tap.cell);
            let counts = self.deselects || self.selected != Some(tap.cell);
            let tapped = counts.then(|| plan.rules.tap(&board, &mut self.selected, self.mismatch, tap.cell));
            let is_lit = self.is_lit(tap.cell);
            belief.apply(Change::Tapped(tap));
            belief.settle_in_vain(Trace { is_lit, has_changed: is_lit != was_lit });
            matches!(tapped, Some(Tapped::Matched(_)))
        };
        (1..100).find(matches).expect("no match is made")
    }

    fn is_lit(&self, cell: Cell) -> bool {
        self.glowing.contains(&cell.col) || (self.marks_the_selected && self.selected == Some(cell))
    }
}

const TANGLE: Tangle =
    Tangle { selected: None, mismatch: Mismatch::Clears, deselects: true, marks_the_selected: true, glowing: &[] };

#[test]
fn a_match_is_soon_made_whatever_is_selected_though_no_mark_shows() {
    for (mismatch, deselects) in [(Mismatch::Clears, true), (Mismatch::Clears, false), (Mismatch::Moves, true)] {
        let taps = Tangle { mismatch, deselects, marks_the_selected: false, ..TANGLE }.most_taps_to_a_match();
        assert!(taps <= 4, "{mismatch:?}: {taps}");
    }
}

#[test]
fn tiles_that_glow_as_a_hint_do_not_keep_a_match_from_being_made() {
    for mismatch in [Mismatch::Clears, Mismatch::Moves] {
        let taps = [&[2, 3], &[4, 7]].map(|glowing| Tangle { mismatch, glowing, ..TANGLE }.most_taps_to_a_match());
        assert!(taps.iter().all(|&taps| taps <= 6), "{mismatch:?}: {taps:?}");
    }
}

#[test]
fn a_kept_selection_is_matched_or_let_go() {
    let kept = Tangle { mismatch: Mismatch::Keeps, ..TANGLE };
    let never_let_go = Tangle { selected: Some(Cell::new(0, 5)), deselects: false, ..kept };
    let taps = [kept.most_taps_to_a_match(), never_let_go.taps_to_a_match()];
    assert!(taps.iter().all(|&taps| taps <= 6), "{taps:?}");
}

#[test]
fn no_tile_is_tapped_that_cannot_be_made_out() {
    assert_eq!(
        taps(&[1, 1], Some(Gravity::None), Selection::Nothing, &[1]),
        (vec![], Next::Blocked(Cause::Unreadable))
    );
}

#[test]
fn outside_paths_are_assumed_only_where_needed() {
    assert!(!planned(&[&[1, 2, 2, 1]], Matching::Link).0.rules.edge_paths);
    assert!(planned(&[&[1, 2, 1, 2]], Matching::Link).0.rules.edge_paths);
}

#[test]
fn odd_tiles_are_left_for_last_and_then_paired_by_likeness() {
    assert_eq!(planned(&[&[11, 1, 1, 12]], Matching::Link).1, [11, 12]);
    let (plan, left) = planned(&[&[11, 20, 21, 12]], Matching::Link);
    let mut pairs: Vec<_> = plan.intents.iter().map(|intent| [intent.tiles[0].0, intent.tiles[1].0]).collect();
    pairs.sort();
    assert_eq!((pairs, left), (vec![[0, 3], [1, 2]], vec![]));
}

#[test]
fn a_partial_plan_leaves_each_colour_removable() {
    // The plan that leaves least takes three of the four 1s, and so strands the one that is walled in.
    let rows: [&[i32]; 4] = [&[0, 1, 0, -1, -1], &[1, 0, 1, -1, 1], &[-1, -1, -1, -1, -1], &[2, 0, 2, -1, -1]];
    assert_eq!(planned(&rows, Matching::Cross).1, [1; 4]);
}

#[test]
fn no_more_than_six_taps_follow_a_frame() {
    let settings = Settings { gravity: Some(Gravity::None), lock: Some(LOCK), ..Settings::default() };
    let row = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6];
    let (game, board) = (Knowledge::new(&settings, Profile::default()), Board::from_rows(&[row]));
    let (plan, mut experience) =
        (plan_for(&board, Matching::Link, &game).0, Experience::new(&board, Matching::Link, &game));
    experience.streak = WINDOW;
    let belief = crate::bot::belief::after_pairs(&board, &[0, 2, 4].map(|col| [(0, col), (0, col + 1)]), &plan.rules);
    let goes_on = |frame_at: u64| {
        let view = View::of(&[&row], millis(frame_at), true);
        let (belief, plan, experience, game) = (&belief, &plan, &experience, &game);
        Situation { belief, plan, view: &view, unclear: &[], experience, game, last_tap: None }.next()
            != Next::AwaitFrame
    };
    assert_eq!([990, 1010].map(goes_on), [false, true]);
}
