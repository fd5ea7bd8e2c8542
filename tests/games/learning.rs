//! Rules that the bot finds out by watching.

use llk::bot::{Event, Lesson};
use llk::game::{Board, Gravity, Matching, Middle, Mismatch, Rules};
use llk::sim::{DeadEnd, Deal, Habits, Level};

use crate::table::{Table, dealt, level, millis};

#[test]
fn every_gravity_mode_is_learnt_with_either_middle_line() {
    for (gravity, seed) in Gravity::ALL.into_iter().zip(0..) {
        let middle = if seed % 2 == 0 { Middle::First } else { Middle::Second };
        let level = dealt(Deal::full(7, 9, 12), Rules { gravity, middle, ..Rules::default() }, seed);
        for (lock, most_mistakes) in [(Some(millis(140)), 0), (None, 2)] {
            let mut table = Table::of(level.clone());
            table.settings.lock = lock;
            let played = table.play().won().learnt(Lesson::Gravity(gravity));
            assert!(played.tally.mistakes <= most_mistakes, "{}", played.story());
        }
    }
}

#[test]
fn gravity_may_change_with_each_level() {
    let modes = [Gravity::Down, Gravity::None, Gravity::OutHorizontal];
    let played = Table::new(modes.map(|gravity| level(gravity, 3)), Habits::default()).play().won();
    modes.into_iter().fold(played, |played, gravity| played.learnt(Lesson::Gravity(gravity)));
}

#[test]
fn gravity_that_changes_with_each_match_is_played_without_a_mistake() {
    let mut level = level(Gravity::None, 1);
    level.shifting = vec![Gravity::Down, Gravity::Left, Gravity::Up, Gravity::Right];
    let habits = Habits { dead_end: DeadEnd::Reshuffles, ..Habits::default() };
    let played = Table::new([level], habits).play().won().learnt(Lesson::GravityShifts(true));
    assert_eq!(played.tally.mistakes, 0, "{}", played.story());
}

#[test]
fn games_without_outside_paths_are_won_with_few_refusals() {
    for seed in 0..6 {
        let level = dealt(Deal::full(6, 10, 15), Rules { edge_paths: false, ..Rules::default() }, seed);
        let played = Table::of(level).play().won();
        assert!(
            played.tally.mistakes <= 4 && !played.reported(&Event::Learnt(Lesson::EdgePaths(true))),
            "{}",
            played.story()
        );
    }
}

/// No two twins are neighbours, so the first move must go around.
fn level_needing_outside_paths(seed: u64) -> Level {
    let board = Board::from_rows(&[[1, 2, 3, 1, 4, 2], [5, 6, 7, 8, 5, 3], [4, 8, 9, 6, 7, 9]]);
    Level { board, ..level(Gravity::None, seed) }
}

#[test]
fn outside_paths_are_used_where_a_board_needs_them() {
    Table::of(level_needing_outside_paths(1)).play().won().learnt(Lesson::EdgePaths(true));
}

#[test]
fn lost_taps_that_pass_for_refused_outside_paths_do_not_lose_the_board() {
    for seed in 0..40 {
        let mut table = Table::of(level_needing_outside_paths(seed));
        table.phone.lost_taps = 0.3;
        table.play().won();
    }
}

#[test]
fn outside_paths_that_were_wrongly_ruled_out_are_tried_again() {
    // The first is enough to rule them out, and the second to stop planning with them.
    for refusals in [2, 9] {
        let mut table = Table::of(level_needing_outside_paths(1));
        let profile = serde_json::json!({ "edge_paths": { "pro": 0, "contra": refusals } });
        table.recalled = Some(serde_json::from_value(profile).unwrap());
        table.play().won().learnt(Lesson::EdgePaths(false)).learnt(Lesson::EdgePaths(true));
    }
}

#[test]
fn play_comes_close_to_the_speed_that_the_lock_allows() {
    for lock in [0, 125, 500, 1000] {
        let level = dealt(Deal::full(8, 14, 28), Rules::default(), lock);
        let played = Table::new([level], Habits { lock: millis(lock), animation: millis(lock), ..Habits::default() })
            .play()
            .won();
        // Six taps may follow a frame, so three moves take two captures at the least.
        let limit = 56 * (lock.max(35) + 35).max(2 * 180 / 3);
        assert!(
            played.time < millis(limit * 5 / 4 + 3500) && played.tally.taps <= 112 + 16,
            "lock {lock}: {}",
            played.story()
        );
    }
}

#[test]
fn sparks_that_outlast_a_match_do_not_set_the_pace() {
    let time = |sparks| {
        let level = dealt(Deal::full(8, 14, 28), Rules::default(), 1);
        Table::new([level], Habits { sparks: millis(sparks), ..Habits::default() }).play().won().time
    };
    let (calm, brief, endless) = (time(0), time(900), time(999_000));
    assert!(brief < 2 * calm && endless < 2 * calm, "{calm:?} {brief:?} {endless:?}");
}

#[test]
fn pinned_rules_need_no_probing() {
    let mut table = Table::new([level(Gravity::Left, 2)], Habits { lock: millis(400), ..Habits::default() });
    (table.settings.gravity, table.settings.edge_paths, table.settings.lock) =
        (Some(Gravity::Left), Some(true), Some(millis(420)));
    let played = table.play().won();
    let learnt = played.events.iter().any(|(_, event)| matches!(event, Event::Learnt(_)));
    assert!(played.tally.taps == 60 && !learnt, "{}", played.story());
}

#[test]
fn the_slowest_pace_is_kept() {
    let mut table = Table::of(level(Gravity::None, 2));
    table.settings.min_gap = millis(400);
    let played = table.play().won();
    let taps: Vec<_> = played.events.iter().filter(|(_, event)| matches!(event, Event::Tap { .. })).collect();
    assert!(taps.windows(2).all(|pair| pair[1].0 - pair[0].0 >= millis(400)), "{}", played.story());
}

#[test]
fn what_a_mismatch_does_is_learnt_from_lost_taps() {
    for mismatch in [Mismatch::Clears, Mismatch::Moves, Mismatch::Keeps] {
        let last_lesson = |seed: u64| {
            let level = dealt(Deal::full(8, 14, 28), Rules::default(), seed);
            let mut table = Table::new([level], Habits { mismatch, ..Habits::default() });
            table.phone.lost_taps = 0.1;
            table.play().won().events.into_iter().rev().find_map(|(_, event)| match event {
                Event::Learnt(Lesson::Mismatch(learnt)) => Some(learnt),
                _ => None,
            })
        };
        // Whether the taps that are lost tell the rules apart is down to chance.
        let lessons: Vec<Mismatch> = (0..6).filter_map(last_lesson).collect();
        assert!(lessons.len() >= 3 && lessons.iter().all(|&learnt| learnt == mismatch), "{mismatch:?}: {lessons:?}");
    }
}

#[test]
fn a_kind_that_never_clears_is_an_obstacle() {
    for gravity in [Gravity::None, Gravity::Down] {
        let level = dealt(Deal { obstacles: 8, ..Deal::full(6, 10, 13) }, Rules { gravity, ..Rules::default() }, 5);
        let played = Table::of(level).play().won();
        assert!(
            played.events.iter().any(|(_, event)| matches!(event, Event::Learnt(Lesson::Obstacle(_)))),
            "{}",
            played.story()
        );
    }
}

#[test]
fn color_tiles_is_recognised_before_the_first_tap_and_never_missed() {
    let mut table = Table::of(dealt(Deal::COLOR_TILES, Rules { matching: Matching::Cross, ..Rules::default() }, 1));
    table.phone.lost_taps = 0.05;
    table.settings.lock = Some(millis(140));
    let played = table.play().won();
    assert_eq!(played.events[0].1, Event::LooksLikeColorTiles { switched: true });
    assert_eq!(played.tally.mistakes, 0, "{}", played.story());
}
