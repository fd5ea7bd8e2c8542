//! What the bot takes for a board, and for a win.

use llk::bot::{BoardResult, Command, Ending, Event, Stuck};
use llk::device::Point;
use llk::game::{Board, Gravity, Rules};
use llk::sim::{DeadEnd, Deal, Habits, Level, Mishap};

use crate::mix::Mix;
use crate::table::{BLIND_TAPS, FOR_GOOD, Table, dealt, level, millis};

/// Swallows every tap.
const DEAD_SCREEN: Mishap = Mishap::DeadCorner(Point { x: 9999, y: 9999 });

/// Pieces that repeat, but a third of them not in even numbers.
fn jewels() -> Level {
    let counts = [4, 4, 4, 4, 4, 4, 4, 4, 9, 7];
    let mut jewels: Vec<i32> = (1..).zip(counts).flat_map(|(kind, count)| vec![kind; count]).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut jewels);
    Level { board: Board::from_fn(6, 8, |cell| jewels[8 * cell.row + cell.col]), ..level(Gravity::None, 1) }
}

#[test]
fn another_game_is_left_after_four_taps() {
    let played = Table::of(jewels()).suffering(DEAD_SCREEN, 0, FOR_GOOD).play();
    assert_eq!(
        (&played.outcome.ending, played.outcome.taps),
        (&Ending::Stuck(Stuck::OtherGame), 4),
        "{}",
        played.story()
    );
}

#[test]
fn a_shop_that_reads_as_a_board_must_prove_itself_after_a_win_too() {
    let won_at = Table::of(level(Gravity::None, 1)).play().won().last_tap() + 1;
    for (shop, taps) in [(jewels(), 4), (level(Gravity::None, 2), 10)] {
        let table = Table::new([level(Gravity::None, 1), shop], Habits::default());
        let played = table.suffering(DEAD_SCREEN, won_at, FOR_GOOD).play();
        assert_eq!((played.outcome.cleared, played.taps_between(won_at, FOR_GOOD)), (1, taps), "{}", played.story());
        assert!(matches!(played.outcome.ending, Ending::NoBoard { .. }), "{}", played.story());
    }
}

#[test]
fn a_board_that_shows_round_a_dialog_from_the_start_is_left_alone() {
    for seed in [7182, 30312, 30322, 41000] {
        let played = Mix::twisted(seed).table().play();
        assert_eq!(played.outcome.taps, 0, "seed {seed}: {}", played.story());
    }
}

#[test]
fn the_tiles_round_the_dialog_of_a_lost_level_are_no_new_reading_of_it() {
    let played = Mix::twisted(30922).table().play();
    assert!(played.tally.matches > 0 && played.tally.after_loss <= BLIND_TAPS, "{}", played.story());
}

#[test]
fn game_over_with_only_uncleared_kinds_left_is_no_win() {
    // The 1s and the 2s look alike and block each other, so they pass for four obstacles.
    let board = Board::from_rows(&[[3, 3, 4, 4], [5, 1, 2, 6], [5, 2, 1, 6], [3, 3, 4, 4]]);
    for seed in 0..6 {
        let level = Level { board: board.clone(), disguise: Some((1, 2)), ..level(Gravity::None, seed) };
        let played = Table::new([level], Habits { dead_end: DeadEnd::Loses, ..Habits::default() }).play();
        assert_eq!((played.tally.matches, played.outcome.cleared), (6, 0), "{}", played.story());
    }
}

#[test]
fn few_taps_hit_the_dialog_of_a_level_that_runs_out_of_time() {
    for (seed, limit) in (0..).zip((2000..4400).step_by(150)) {
        let habits = Habits { lock: millis(0), time_limit: Some(millis(limit)), ..Habits::default() };
        let mut table = Table::new([dealt(Deal::full(6, 10, 15), Rules::default(), seed)], habits);
        table.settings.idle = millis(5000);
        let played = table.play();
        assert!(played.outcome.cleared == played.tally.wins && played.blind_taps <= BLIND_TAPS, "{}", played.story());
    }
}

#[test]
fn the_words_on_a_screen_that_may_have_taken_the_last_tap_tell_a_loss_from_a_win() {
    let result = |words: &str| {
        let habits = Habits { animation: millis(0), ..Habits::default() };
        let played = Table::new([level(Gravity::None, 1)], habits).reading(words).play();
        let result =
            |(_, event): &(_, Event)| if let Event::BoardEnd(board) = event { Some(board.result) } else { None };
        (played.events.iter().find_map(result), played.outcome.cleared)
    };
    let (lost, won) = ((Some(BoardResult::Lost), 0), (Some(BoardResult::Won), 1));
    assert_eq!(["Time's up", "You win", "12,500"].map(result), [lost, won, won]);
}

#[test]
fn a_black_screen_is_a_win_only_after_the_last_move() {
    let last_tap = Table::of(level(Gravity::None, 1)).play().won().last_tap();
    let cleared = |onset| {
        Table::of(level(Gravity::None, 1)).suffering(Mishap::BlackScreen, onset, FOR_GOOD).play().outcome.cleared
    };
    assert_eq!([last_tap + 1, last_tap - 1500].map(cleared), [1, 0]);
}

#[test]
fn a_board_that_a_person_finishes_during_a_pause_is_followed_and_won() {
    let mut table =
        Table::new([level(Gravity::None, 1)], Habits { dead_end: DeadEnd::Reshuffles, ..Habits::default() });
    table.commands = vec![(millis(0), Command::Attended(true)), (millis(3000), Command::Pause)];
    for at in (0..40).map(|turn| millis(4000 + 900 * turn)) {
        table.phone.schedule(Mishap::Help, at..at);
    }
    let played = table.play();
    let progress =
        played.events.iter().filter(|(time, event)| *time > millis(4000) && matches!(event, Event::Progress { .. }));
    assert!(
        played.outcome.ending == Ending::Done && played.tally.wins == 1 && progress.count() > 10,
        "{}",
        played.story()
    );
    assert_eq!(played.taps_between(3100, FOR_GOOD), 0);
}

#[test]
fn a_pause_ends_the_run_once_nobody_watches() {
    let mut table = Table::of(level(Gravity::None, 1));
    let (attended, left) = (Command::Attended(true), Command::Attended(false));
    table.commands = vec![(millis(0), attended), (millis(3000), Command::Pause), (millis(90_000), left)];
    table.interrupt_at = Some(millis(300_000));
    let played = table.play();
    assert!((millis(90_000)..millis(140_000)).contains(&played.time), "{}", played.story());
}
