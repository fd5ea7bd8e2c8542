//! What games do of their own accord, and what they do to a player who errs.

use llk::bot::{Ending, Event, Lesson};
use llk::game::{Board, Cell, Gravity, Matching, Mismatch, Rules};
use llk::sim::{Art, DeadEnd, Deal, Habits, Level, Overlay, Scene, Special};

use crate::between_boards::taught;
use crate::table::{Played, Table, dealt, level, millis, plain_look};

fn reshuffling() -> Habits {
    Habits { dead_end: DeadEnd::Reshuffles, ..Habits::default() }
}

fn boards_read(played: &Played) -> usize {
    played.events.iter().filter(|(_, event)| matches!(event, Event::Board { .. })).count()
}

#[test]
fn a_game_that_punishes_haste_teaches_no_false_refusal() {
    for seed in 0..6 {
        let (lock, mismatch_lock) = (millis(300), millis(500));
        let habits = Habits { lock, animation: lock, mismatch_lock, punishes_haste: true, ..Habits::default() };
        let played = Table::new([level(Gravity::None, seed)], habits).play().won();
        assert!(played.tally.mistakes <= 3 && played.time < millis(19_000), "{}", played.story());
    }
}

#[test]
fn a_long_lock_after_a_mismatch_is_waited_out() {
    for mismatch in [Mismatch::Clears, Mismatch::Moves, Mismatch::Keeps] {
        let mut table = Table::new(
            [level(Gravity::None, 2)],
            Habits { mismatch, mismatch_lock: millis(1000), ..Habits::default() },
        );
        table.phone.lost_taps = 0.05;
        table.sparing(8).play().won();
    }
}

#[test]
fn a_game_that_never_deselects_is_won_with_lost_taps() {
    for seed in 0..4 {
        let mut table = Table::new([level(Gravity::None, seed)], Habits { deselects: false, ..Habits::default() });
        table.phone.lost_taps = 0.15;
        table.play().won();
    }
}

#[test]
fn a_pulsing_hint_holds_nothing_up() {
    let time = |hints| Table::new([level(Gravity::Down, 1)], Habits { hints, ..Habits::default() }).play().won().time;
    assert!(time(true) < time(false) + millis(2000));
}

#[test]
fn combos_and_banners_are_no_lock_and_no_new_board() {
    for (gravity, seed) in [Gravity::None, Gravity::Down].into_iter().flat_map(|mode| [(mode, 1), (mode, 2)]) {
        let habits = Habits {
            lock: millis(300),
            animation: millis(300),
            combo_every: Some(8),
            banner_every: Some(7),
            ..reshuffling()
        };
        let played = Table::new([level(gravity, seed)], habits).sparing(12).play().won();
        let mut locks = played
            .events
            .iter()
            .filter_map(|(_, event)| if let Event::Learnt(Lesson::LockMs(gap)) = event { Some(*gap) } else { None });
        assert!(locks.next_back() < Some(450) && boards_read(&played) == 1, "{}", played.story());
    }
}

#[test]
fn slides_that_cannot_be_foreseen_cost_one_capture_a_move() {
    let shifting =
        Level { shifting: vec![Gravity::Down, Gravity::Left, Gravity::Up, Gravity::Right], ..level(Gravity::None, 2) };
    for level in [shifting, Level { scrolls: true, ..level(Gravity::None, 2) }] {
        let played = Table::new([level], reshuffling()).play().won();
        // Two taps, the animation and one capture make 370 ms; a move after which nothing slides takes a second look.
        let allowed = 30 * 480 + 2000 + 2500 * u64::from(played.tally.reshuffles);
        assert!(played.time < millis(allowed) && played.tally.mistakes <= 1, "{}", played.story());
    }
}

#[test]
fn refused_pairs_lead_to_the_taught_shuffle_button() {
    // The 1s, the 2s and the 5s could each go by a path with two corners.
    let board = Board::from_rows(&[[1, 2, 1, 2], [3, 3, 4, 4], [5, 6, 6, 5]]);
    let level = Level { board, ..level(Gravity::None, 1) };
    let mut scene = Scene::new(level.look, 3, 4);
    let picture = scene.draw(&level.board, &Overlay { shuffle_button: true, ..Overlay::default() });
    let buttons = vec![taught(&picture, scene.shuffle_button(), true, None)];
    let habits = Habits { is_picky: true, dead_end: DeadEnd::OffersButton, ..Habits::default() };
    let played = Table { buttons, ..Table::new([level], habits) }.sparing(8).play().won();
    assert!(played.tally.reshuffles > 0 && played.tally.mistakes <= 6, "{}", played.story());
}

#[test]
fn an_odd_looking_tile_costs_no_extra_taps() {
    for seed in 0..4 {
        let plain = level(Gravity::None, seed);
        let mut table = Table::of(Level { board: Special::Badged(3).added_to(&plain.board, seed), ..plain });
        table.settings.lock = Some(millis(140));
        let played = table.play().won();
        assert!(played.tally.taps <= 61, "{}", played.story());
    }
}

#[test]
fn color_tiles_that_does_not_look_it_is_found_out_within_a_few_taps() {
    for seed in 0..3 {
        let rules = Rules { matching: Matching::Cross, ..Rules::default() };
        let level = dealt(Deal { rows: 6, cols: 8, kinds: 5, obstacles: 0, holes: 18 }, rules, seed);
        let played = Table::of(Level { look: llk::sim::Look { art: Art::Sweets, ..plain_look(seed) }, ..level }).play();
        assert!(played.outcome.ending == Ending::Done && played.tally.mistakes <= 4, "{}", played.story());
    }
}

#[test]
fn a_dialog_over_the_last_tile_of_color_tiles_is_no_win() {
    let mut level = dealt(Deal::COLOR_TILES, Rules { matching: Matching::Cross, ..Rules::default() }, 2);
    // Twins that touch in a corner can never be crossed.
    [0, 1].into_iter().for_each(|col| level.board[Cell::new(0, col)] = 11);
    let stuck = Table::of(level.clone()).play();
    let played = Table::of(level).suffering(llk::sim::Mishap::Pause, stuck.last_tap() + 200, 999_000).play();
    assert_eq!((stuck.outcome.cleared, played.outcome.cleared), (0, 0), "{}", played.story());
}

#[test]
fn a_tile_under_the_pointer_is_not_taken_for_selected() {
    for (seed, gravity) in (0..4).zip([Gravity::None, Gravity::Down].into_iter().cycle()) {
        let mut table = Table::new([level(gravity, seed)], Habits { hovers: true, ..Habits::default() });
        table.phone.lost_taps = 0.1;
        table.play().won();
    }
}

#[test]
fn a_tile_that_keeps_a_changed_look_is_still_played() {
    for seed in (0..4).chain([24, 27, 28]) {
        let habits = Habits { stains: true, lock: millis(400), animation: millis(100), ..Habits::default() };
        Table::new([level(Gravity::None, seed)], habits).play().won();
    }
}

#[test]
fn a_board_is_played_once_it_has_arrived() {
    for (seed, arrival) in (0..).zip([900, 1500, 2400, 3600]) {
        let habits = Habits { arrival: millis(arrival), ..Habits::default() };
        let played = Table::new([level(Gravity::None, seed)], habits).play().won();
        assert_eq!((played.taps_between(0, arrival), boards_read(&played)), (0, 1), "{}", played.story());
    }
}

#[test]
fn a_game_that_refuses_two_corners_is_won_within_the_mistakes_allowed() {
    for seed in 0..4 {
        Table::new([level(Gravity::None, seed)], Habits { is_picky: true, ..reshuffling() }).sparing(30).play().won();
    }
}

#[test]
fn a_refused_pair_is_tried_from_its_other_end() {
    // The only pair that has a path needs two corners.
    let board = Board::from_rows(&[[1, 2, 3, 4], [5, 1, 6, 7], [2, 3, 4, 5], [6, 8, 7, 8]]);
    let level = Level { board, ..level(Gravity::None, 1) };
    let played = Table::new([level], Habits { is_picky: true, ..Habits::default() }).play();
    let column = |(_, event): &(_, Event)| if let Event::Tap { col, .. } = event { Some(*col) } else { None };
    let columns: Vec<usize> = played.events.iter().filter_map(column).collect();
    assert!(columns.starts_with(&[1, 3, 3, 1]), "{}", played.story());
}

#[test]
fn color_tiles_that_reads_as_links_is_remembered() {
    let rules = Rules { matching: Matching::Cross, ..Rules::default() };
    let level = dealt(Deal { rows: 6, cols: 8, kinds: 5, obstacles: 0, holes: 18 }, rules, 0);
    let level = Level { look: plain_look(0), ..level };
    let first = Table::of(level.clone()).play();
    assert!(first.tally.mistakes > 0, "{}", first.story());
    let mut table = Table::of(level);
    (table.recalled, table.settings.lock) = (first.outcome.learnt.map(|(_, profile)| profile), Some(millis(140)));
    assert_eq!(table.play().won().tally.mistakes, 0);
}

#[test]
fn a_collection_may_go_from_links_to_color_tiles_and_back() {
    let colours = dealt(Deal::COLOR_TILES, Rules { matching: Matching::Cross, ..Rules::default() }, 1);
    let played = Table::new([level(Gravity::None, 1), colours, level(Gravity::None, 2)], Habits::default()).play();
    assert!(played.outcome.cleared == 3 && played.tally.mistakes <= 2, "{}", played.story());
}
