//! What phones do between the game and the bot.

use llk::bot::{Ending, Event, Lesson};
use llk::device::{DeviceError, Point};
use llk::game::{Gravity, Rules};
use llk::sim::{Deal, Mishap};

use crate::table::{FOR_GOOD, Played, Table, dealt, level, millis};

/// The pixel so many cells down and right of the board's top left corner, on the 6x10 board of `table`.
fn point(table: &mut Table, down: f64, right: f64) -> Point {
    let [left, top, far, bottom] = table.phone.game.scene().bounds();
    Point { x: (left + (far - left) * right / 10.0) as u32, y: (top + (bottom - top) * down / 6.0) as u32 }
}

fn longest_pause(played: &Played) -> std::time::Duration {
    let times: Vec<_> =
        played.events.iter().filter(|(_, event)| matches!(event, Event::Tap { .. })).map(|it| it.0).collect();
    times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
}

#[test]
fn play_goes_on_within_two_seconds_of_a_tint_or_a_move_of_the_board() {
    for mishap in [Mishap::Dims, Mishap::Warms, Mishap::Shifts] {
        for (gravity, onset) in [(Gravity::None, 3000), (Gravity::Down, 4000), (Gravity::None, 6000)] {
            let played = Table::of(level(gravity, 3)).suffering(mishap, onset, FOR_GOOD).sparing(8).play();
            // Taps that are on their way when the board moves may miss it.
            let is_clean = played.flaws().is_empty()
                || (mishap == Mishap::Shifts && played.tally.wins == 1 && played.tally.late == 0);
            assert!(is_clean && played.outcome.ending == Ending::Done, "{mishap:?}: {}", played.story());
            assert!(longest_pause(&played) < millis(2000), "{mishap:?}: {}", played.story());
        }
    }
}

#[test]
fn nothing_under_a_notification_is_tapped_once_it_has_been_seen() {
    for (gravity, onset) in [Gravity::None, Gravity::Down].into_iter().flat_map(|mode| [(mode, 2500), (mode, 5500)]) {
        let blind = |length| {
            Table::of(level(gravity, 4)).suffering(Mishap::HeadsUp, onset, onset + length).play().won().blind_taps
        };
        assert_eq!(blind(8000), blind(700), "{gravity} at {onset}");
    }
}

#[test]
fn an_advert_with_a_board_of_its_own_is_not_played() {
    let played = Table::of(level(Gravity::None, 4)).suffering(Mishap::Advert, 3000, 11_000).play().won();
    assert_eq!(played.taps_between(3200, 11_000), 0, "{}", played.story());
}

#[test]
fn a_ball_on_two_tiles_is_never_tapped() {
    for seed in 0..3 {
        let mut table = Table::of(level(Gravity::None, seed));
        let ball = point(&mut table, 2.8, 9.7);
        assert_eq!(table.suffering(Mishap::Ball(ball), 0, FOR_GOOD).play().won().blind_taps, 0);
    }
}

#[test]
fn a_dead_spot_is_avoided_by_another_point_of_the_tile() {
    for seed in 0..3 {
        let mut table = Table::of(level(Gravity::None, seed));
        let corner = point(&mut table, 0.62, 0.62);
        let played = table.suffering(Mishap::DeadCorner(corner), 0, FOR_GOOD).play().won();
        assert!(played.outcome.taps - played.tally.taps <= 2, "{}", played.story());
    }
}

#[test]
fn frames_that_arrive_upside_down_are_found_out() {
    // The size decides how far a cell lies from the one that it becomes when turned.
    for (rows, cols, seed) in [(6, 10, 0), (6, 10, 1), (6, 10, 2), (4, 10, 3), (5, 8, 4), (7, 8, 5), (8, 12, 6)] {
        let level =
            dealt(Deal::full(rows, cols, rows * cols / 4), Rules { gravity: Gravity::Down, ..Rules::default() }, seed);
        let played = Table::of(level).suffering(Mishap::UpsideDown, 0, FOR_GOOD).sparing(4).play();
        assert!(
            played.tally.wins == 1 && played.reported(&Event::Learnt(Lesson::UpsideDown(true))),
            "{}",
            played.story()
        );
    }
}

#[test]
fn taps_that_hang_end_the_run_though_captures_work() {
    let played = Table::of(level(Gravity::None, 4)).suffering(Mishap::StalledTaps, 3000, FOR_GOOD).play();
    assert!(
        matches!(&played.outcome.ending, Ending::Device(DeviceError::Link(cause)) if cause.contains("tap")),
        "{}",
        played.story()
    );
    assert!(played.time < millis(60_000));
}

#[test]
fn a_lost_tap_is_not_a_lock() {
    for seed in 0..4 {
        let mut table = Table::of(dealt(Deal::full(6, 14, 21), Rules::default(), seed));
        table.phone.lost_taps = 0.3;
        let played = table.play().won();
        let is_slow = |(_, event): &(_, Event)| matches!(event, Event::Learnt(Lesson::LockMs(400..)));
        assert!(!played.events.iter().any(is_slow), "{}", played.story());
    }
}
