use super::*;
use crate::bot::testing::Stand;
use crate::bot::{Profile, Settings, Surprise};

fn confirmed_round(stand: &mut Stand, game: &mut Knowledge) -> Round {
    let frame = stand.frame();
    let mut round = Round::new(&frame, &stand.reading(&frame), Matching::Link, game);
    assert_eq!(round.next(game, &AtomicBool::new(false)), Next::AwaitFrame, "one frame is not enough to tap on");
    round.see(&stand.frame());
    round.follow(game);
    round
}

fn follow_frames(round: &mut Round, stand: &mut Stand, game: &mut Knowledge) -> Vec<Event> {
    let follow = |_| {
        round.see(&stand.frame());
        round.follow(game)
    };
    (0..9).flat_map(follow).collect()
}

/// Makes the first move of a round, of which the game gets the first so many `taps`. Returns what frames then show.
fn first_move(taps: usize) -> (Round, Vec<Event>) {
    let (settings, stop, mut stand) = (Settings::default(), AtomicBool::new(false), Stand::new());
    let mut game = Knowledge::new(&settings, Profile::default());
    let mut round = confirmed_round(&mut stand, &mut game);
    for index in 0..2 {
        let Next::Tap(tap) = round.next(&game, &stop) else { panic!("no move is made") };
        if index < taps {
            stand.game.touch(round.aim(&tap), stand.now);
        }
        round.tapped(Tap { at: stand.now, ..tap });
    }
    let events = follow_frames(&mut round, &mut stand, &mut game);
    (round, events)
}

#[test]
fn a_move_that_frames_confirm_is_progress() {
    let (round, events) = first_move(2);
    assert!(matches!(events[..], [Event::Progress { tiles: 22, .. }]), "{events:?}");
    assert_eq!((round.summary.matches, round.summary.taps, round.sight), (1, 2, Sight::Clear));
}

#[test]
fn a_first_tap_that_finds_its_twin_selected_is_no_failure() {
    let (settings, stop, mut stand) = (Settings::default(), AtomicBool::new(false), Stand::new());
    let mut game = Knowledge::new(&settings, Profile::default());
    let mut round = confirmed_round(&mut stand, &mut game);
    let Next::Tap(tap) = round.next(&game, &stop) else { panic!("no move is made") };
    let cells = round.belief.tiles().step(&tap.attempt().unwrap().intent).unwrap().taps();
    round.belief.apply(Change::Selected(Selection::Unsure(vec![(None, 0.6), (Some(cells[1]), 0.4)])));
    cells.into_iter().rev().for_each(|cell| stand.game.touch(round.aim(&Tap { cell, ..tap.clone() }), stand.now));
    round.tapped(Tap { at: stand.now, is_watched: true, ..tap });
    let events = follow_frames(&mut round, &mut stand, &mut game);
    assert!(matches!(events[..], [Event::Progress { tiles: 22, .. }]), "{events:?}");
}

#[test]
fn a_lost_tap_leaves_the_board_and_the_first_tile_selected() {
    let (round, events) = first_move(1);
    assert_eq!(events, [Event::Surprise { what: Surprise::MoveFailed }]);
    assert_eq!((round.looks().tile_count(), round.belief.selection().likeliest()), (24, Some(round.tapped[0].0)));
}
