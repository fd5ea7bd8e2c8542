//! Tiles that are more than a kind, and that the bot learns by playing.

use llk::bot::{Event, Lesson};
use llk::game::{Gravity, Rules};
use llk::sim::{DeadEnd, Deal, Habits, Level, Special};

use crate::table::{Played, Table, dealt};

/// Wins levels with `special`, with and without gravity. A plan cannot allow for what is hidden, so the game reshuffles.
fn wins(special: Special, obstacles: usize, spare_taps: u32) -> Vec<Played> {
    let play = |(gravity, seed): (Gravity, u64)| {
        let deal = Deal { obstacles, ..Deal::full(6, 10, (60 - obstacles) / 4) };
        let plain = dealt(deal, Rules { gravity, ..Rules::default() }, seed);
        let level = Level { board: special.added_to(&plain.board, seed), ..plain };
        Table::new([level], Habits { dead_end: DeadEnd::Reshuffles, ..Habits::default() })
            .sparing(spare_taps)
            .play()
            .won()
    };
    [Gravity::None, Gravity::Down]
        .into_iter()
        .flat_map(|gravity| (1..=3).map(move |seed| (gravity, seed)))
        .map(play)
        .collect()
}

#[test]
fn any_flower_matches_any_flower() {
    for played in wins(Special::Flowers, 0, 14) {
        assert!(
            played.events.iter().any(|(_, event)| matches!(event, Event::Learnt(Lesson::Class(_)))),
            "{}",
            played.story()
        );
    }
}

#[test]
fn flowers_that_have_matched_are_paired_again_without_a_refusal() {
    let plain = dealt(Deal::full(6, 10, 15), Rules::default(), 1);
    let level = Level { board: Special::Flowers.added_to(&plain.board, 1), ..plain };
    let played = Table::new([level.clone(), level], Habits::default()).sparing(14).play().won();
    let failed = |(_, event): &(_, Event)| if let Event::BoardEnd(end) = event { Some(end.failed_moves) } else { None };
    let failed: Vec<u32> = played.events.iter().filter_map(failed).collect();
    assert!(failed[0] > 1 && failed[1] == 0, "{}", played.story());
}

#[test]
fn face_down_tiles_are_turned_and_then_played() {
    wins(Special::FaceDown(4), 0, 4);
}

#[test]
fn an_iced_tile_is_linked_twice() {
    wins(Special::Iced(4), 0, 16);
}

#[test]
fn ice_blocks_break_beside_a_match() {
    wins(Special::IceBlocks, 4, 8);
}

#[test]
fn obstacles_may_slide() {
    wins(Special::Crates, 4, 0);
}

#[test]
fn obstacles_may_be_invisible() {
    wins(Special::Unseen, 4, 8);
}

#[test]
fn obstacles_that_light_up_under_the_pointer_are_still_known_for_what_they_are() {
    for seed in 1..=4 {
        let level = dealt(Deal { obstacles: 4, ..Deal::full(6, 10, 14) }, Rules::default(), seed);
        Table::new([level], Habits { hovers: true, ..Habits::default() }).play().won();
    }
}
