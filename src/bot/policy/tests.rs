use std::sync::atomic::AtomicBool;

use super::*;
use crate::bot::belief::{Change, Selection};
use crate::bot::{Profile, Settings};
use crate::game::{Board, Gravity, Matching};

const LOCK: Duration = millis(200);

/// The taps sent on a row of tiles with no further frame, as columns and times, and what comes after them.
fn taps(row: &[i32], gravity: Option<Gravity>, selection: Selection, unclear: &[usize]) -> (Vec<(usize, u64)>, Next) {
    let settings = Settings { gravity, lock: Some(LOCK), edge_paths: Some(true), ..Settings::default() };
    let (game, board) = (Knowledge::new(&settings, Profile::default()), Board::from_rows(&[row]));
    let (experience, tiles, stop) =
        (Experience::new(&board, Matching::Link, &game), Tiles::new(&board), AtomicBool::new(false));
    let brief = Brief {
        tiles: &tiles,
        experience: &experience,
        game: &game,
        selected: None,
        doubtful: &[],
        likeness: &|_, _| 0.0,
        stop: &stop,
    };
    let (plan, tiles) = Plan::none(Matching::Link).revised(&brief);
    let mut belief = Belief::new(tiles.clone());
    belief.apply(Change::Settled { tiles, selection, last_match: None });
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
    assert_eq!(taps(&[1, 1, 2, 2], None, Selection::Tile(Cell::new(0, 3)), &[]), (vec![(2, 0)], Next::Look));
}

#[test]
fn a_selected_tile_that_cannot_go_is_deselected_and_watched() {
    let row = [1, 2, 2, 1];
    let settled = taps(&[&row[..], &[3, 3]].concat(), Some(Gravity::None), Selection::Tile(Cell::new(0, 0)), &[3]);
    assert_eq!(settled, (vec![(0, 0)], Next::Look));
}

#[test]
fn no_tile_is_tapped_that_cannot_be_made_out() {
    assert_eq!(
        taps(&[1, 1], Some(Gravity::None), Selection::Nothing, &[1]),
        (vec![], Next::Blocked(Cause::Unreadable))
    );
}
