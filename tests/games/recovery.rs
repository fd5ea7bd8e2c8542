//! Things that go wrong in the middle of a board.

use llk::bot::{Cause, Ending, Event, Stuck, Surprise};
use llk::device::DeviceError;
use llk::game::{Board, EMPTY, Gravity, Mismatch};
use llk::sim::{DeadEnd, Habits, Level, Mishap};

use crate::table::{Table, level, millis};

fn with_board(rows: &[&[i32]]) -> Level {
    Level { board: Board::from_rows(rows), ..level(Gravity::None, 1) }
}

/// Clears down to `1 2 / 2 1`, which has no move.
fn dead_end() -> Level {
    with_board(&[&[3, 3, 4, 4], &[5, 1, 2, 6], &[5, 2, 1, 6], &[7, 7, 8, 8]])
}

#[test]
fn one_tap_in_five_may_be_lost() {
    for (mismatch, gravity) in
        [(Mismatch::Clears, Gravity::None), (Mismatch::Moves, Gravity::None), (Mismatch::Clears, Gravity::Down)]
    {
        let mut table = Table::new([level(gravity, 7)], Habits { mismatch, ..Habits::default() });
        table.phone.lost_taps = 0.2;
        table.play().won();
    }
}

#[test]
fn large_tiles_that_went_do_not_pass_for_a_new_scene() {
    let board = Board::from_rows(&[[3, 1, 3, 4, 4, 1], [5, 2, 2, 2, 3, 4], [1, 4, 2, 5, 1, 3]]);
    for seed in 40..60 {
        let mut table = Table::of(Level { board: board.clone(), ..level(Gravity::None, seed) });
        // So many that a kind of tile may pass for obstacles, which a win leaves behind.
        table.phone.lost_taps = 0.5;
        let played = table.play();
        assert_eq!(played.outcome.cleared, played.tally.wins, "seed {seed}: {}", played.story());
    }
}

#[test]
fn a_tile_may_be_selected_at_the_start() {
    for seed in 0..4 {
        Table::of(level(Gravity::None, seed)).suffering(Mishap::Touch, 0, 0).play().won();
    }
}

#[test]
fn a_board_may_be_half_played_at_the_start() {
    let mut level = level(Gravity::None, 2);
    let plan = llk::plan::solve(&level.board, &level.rules, &Default::default(), llk::plan::Budget::of_work(1_000_000));
    plan.moves[..20].iter().flat_map(|step| step.taps()).for_each(|cell| level.board[cell] = EMPTY);
    assert_eq!(Table::of(level).play().won().tally.matches, 10);
}

#[test]
fn a_dead_end_is_waited_out_until_the_game_reshuffles() {
    let played = Table::new([dead_end()], Habits { dead_end: DeadEnd::Reshuffles, ..Habits::default() }).play().won();
    assert!(
        played.reported(&Event::Surprise { what: Surprise::BoardChanged }) && played.tally.mistakes == 0,
        "{}",
        played.story()
    );
}

#[test]
fn a_dead_end_that_stays_stops_the_run_with_its_frame() {
    let played = Table::of(dead_end()).play();
    assert!(
        matches!(&played.outcome.ending, Ending::Stuck(Stuck::HeldUp(wait)) if wait.cause == Cause::DeadEnd && wait.tiles_left == Some(4)),
        "{}",
        played.story()
    );
    assert_eq!(played.outcome.snapshots.last().unwrap().belief.as_ref().unwrap().board.tile_count(), 4);
}

#[test]
fn a_misread_pair_is_never_tried_twice_in_one_position() {
    let mut refusals = 0;
    for (seed, mismatch) in (0..8).zip([Mismatch::Clears, Mismatch::Moves].into_iter().cycle()) {
        let level = Level { disguise: Some((1, 2)), ..level(Gravity::None, seed) };
        let played = Table::new([level], Habits { mismatch, dead_end: DeadEnd::Reshuffles, ..Habits::default() })
            .sparing(12)
            .play()
            .won();
        assert_eq!(played.tally.repeated_mistakes, 0, "{}", played.story());
        refusals += u32::from(played.reported(&Event::Surprise { what: Surprise::PairRefused }));
    }
    assert!(refusals > 0);
}

#[test]
fn nothing_is_tapped_once_a_cover_has_been_seen() {
    for mishap in [Mishap::Pause, Mishap::OtherApp, Mishap::BlackScreen] {
        let played = Table::of(level(Gravity::Down, 3)).suffering(mishap, 3000, 15_000).play().won();
        assert_eq!(played.taps_between(3700, 15_000), 0, "{mishap:?}: {}", played.story());
        assert_eq!(played.outcome.cleared, 1);
    }
}

#[test]
fn nothing_is_tapped_while_another_app_has_the_focus() {
    let mut table = Table::of(level(Gravity::None, 3)).suffering(Mishap::FocusLost, 0, 9000);
    table.settings.app = Some("org.example.game".into());
    assert_eq!(table.play().won().blind_taps, 0);

    let played = Table::of(level(Gravity::None, 3)).suffering(Mishap::FocusLost, 2500, 12_000).play().won();
    assert_eq!(played.taps_between(3500, 12_000), 0, "{}", played.story());
}

#[test]
fn a_broken_link_is_mended() {
    for mishap in [Mishap::Unplugged, Mishap::StalledCapture, Mishap::CutOffCapture] {
        let played = Table::of(level(Gravity::Down, 4)).suffering(mishap, 2500, 9000).play().won();
        assert!(played.reported(&Event::LinkRestored), "{}", played.story());
    }
}

#[test]
fn a_link_that_stays_broken_ends_the_run_in_time() {
    for mishap in [Mishap::Unplugged, Mishap::CutOffCapture] {
        let played = Table::of(level(Gravity::None, 4)).suffering(mishap, 2000, 999_000).play();
        assert!(matches!(played.outcome.ending, Ending::Device(DeviceError::Link(_))), "{}", played.story());
        assert!((millis(32_000)..millis(34_000)).contains(&played.time), "{:?}", played.time);
    }
}

#[test]
fn a_game_that_ignores_every_tap_is_given_up_on() {
    let mut table = Table::of(level(Gravity::None, 4));
    table.phone.lost_taps = 1.0;
    let played = table.play();
    assert!(matches!(played.outcome.ending, Ending::Stuck(_)) && played.outcome.taps <= 30, "{}", played.story());
}

#[test]
fn mistakes_are_capped() {
    let mut table = Table::of(level(Gravity::None, 4));
    table.phone.lost_taps = 1.0;
    table.settings.max_mistakes = 2;
    let played = table.play();
    assert!(matches!(&played.outcome.ending, Ending::Stuck(Stuck::Misread(_))), "{}", played.story());
}

#[test]
fn an_interrupt_stops_the_taps_at_once() {
    let played = Table { interrupt_at: Some(millis(3000)), ..Table::of(level(Gravity::None, 4)) }.play();
    assert_eq!(played.outcome.ending, Ending::Interrupted);
    assert!(played.taps_between(3000, 999_000) <= 1, "{}", played.story());
}
