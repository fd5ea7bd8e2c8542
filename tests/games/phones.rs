//! What phones do between the game and the bot.

use llk::bot::{Cause, Ending, Event, Lesson, Stuck};
use llk::device::{DeviceError, Point};
use llk::game::{Board, EMPTY, Gravity, Rules};
use llk::sim::{DeadEnd, Deal, Habits, Mishap};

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
            let played = Table::of(level(gravity, 3)).suffering(mishap, onset, FOR_GOOD).sparing(8).play().won();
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
        Table::of(level).suffering(Mishap::UpsideDown, 0, FOR_GOOD).play().won().learnt(Lesson::UpsideDown(true));
    }
}

#[test]
fn turned_taps_are_tried_where_no_mark_gives_the_frames_away() {
    // The tiles lie in the top rows, so a tap that is not turned hits an empty cell.
    let mut level = level(Gravity::None, 1);
    let top = Deal::full(3, 10, 5).clearable(&level.rules, 1).unwrap();
    level.board = Board::from_fn(8, 10, |cell| if top.contains(cell) { top[cell] } else { EMPTY });
    let upside_down = || Table::of(level.clone()).suffering(Mishap::UpsideDown, 0, FOR_GOOD);
    let first = upside_down().play();
    assert!(first.outcome.cleared == 1 && first.extra_taps() <= 16, "{}", first.story());
    let recalled = first.outcome.learnt.map(|(_, profile)| profile);
    assert!(Table { recalled, ..upside_down() }.play().won().extra_taps() <= 2);
}

#[test]
fn a_chat_head_that_hides_a_whole_tile_is_never_tapped() {
    for (seed, onset) in [(0, 0), (1, 0), (2, 1500), (3, 1500)] {
        let blind_taps = |end| {
            let mut table =
                Table::new([level(Gravity::None, seed)], Habits { dead_end: DeadEnd::Reshuffles, ..Habits::default() });
            let chat_head = Mishap::ChatHead(point(&mut table, 2.5, 5.5), 36);
            table.suffering(chat_head, onset, end).play().blind_taps
        };
        assert_eq!(blind_taps(FOR_GOOD), blind_taps(onset + onset / 3), "seed {seed}");
    }
}

#[test]
fn a_touch_lock_ends_the_taps_until_it_lifts() {
    for onset in [3000, 4400, 5100] {
        let locked = |end| Table::of(level(Gravity::None, 4)).suffering(Mishap::TouchLock, onset, end).play();
        let played = locked(FOR_GOOD);
        let is_dark = matches!(&played.outcome.ending, Ending::Stuck(Stuck::HeldUp(wait)) if wait.cause == Cause::Dark);
        assert!(is_dark && played.taps_between(onset, FOR_GOOD) <= 15, "{}", played.story());
        locked(onset + 14_000).won();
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

#[test]
fn frames_that_freeze_end_the_taps_with_that_cause() {
    for onset in [3000, 4400, 5100] {
        let played = Table::of(level(Gravity::None, 4)).suffering(Mishap::FrozenFrames, onset, FOR_GOOD).play();
        let is_frozen =
            matches!(&played.outcome.ending, Ending::Stuck(Stuck::HeldUp(wait)) if wait.cause == Cause::Frozen);
        assert!(is_frozen && played.taps_between(onset, FOR_GOOD) <= 15, "{}", played.story());
    }
}

#[test]
fn a_longer_press_and_a_wider_gap_are_found_and_remembered() {
    for mishap in [Mishap::NeedsHold, Mishap::NeedsGap] {
        let table = || Table::of(level(Gravity::None, 4)).suffering(mishap, 0, FOR_GOOD);
        let first = table().play().won();
        assert!(first.outcome.taps <= 60 + 20, "{mishap:?}: {}", first.story());
        let again = Table { recalled: first.outcome.learnt.map(|(_, profile)| profile), ..table() }.play().won();
        assert!(again.outcome.taps <= 60 + 6, "{mishap:?}: {}", again.story());
    }
}

#[test]
fn a_long_press_outlasts_the_trial_of_a_short_one_late_in_a_board() {
    let level = dealt(Deal::full(10, 16, 40), Rules::default(), 1);
    let level = llk::sim::Level { look: llk::sim::Look { screen: (960, 720), ..level.look }, ..level };
    let played = Table::of(level).suffering(Mishap::NeedsHold, 0, FOR_GOOD).play().won();
    assert!(played.outcome.taps <= 160 + 24, "{}", played.story());
}

#[test]
fn the_game_is_where_a_match_happened() {
    for mishap in [Mishap::SplitScreen, Mishap::FocusLost] {
        let table = Table::of(level(Gravity::None, 4)).suffering(mishap, 0, 1500);
        let played = table.suffering(Mishap::FocusLost, 5000, 9000).play();
        assert!(played.outcome.cleared == 1 && played.taps_between(5200, 9000) == 0, "{mishap:?}: {}", played.story());
    }
}
