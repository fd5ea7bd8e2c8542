use image::{Rgb, RgbImage};

use super::*;
use crate::bot::belief::after_pairs;
use crate::bot::learn::Knowledge;
use crate::bot::{Profile, Settings, millis};
use crate::game::{Board, Matching};

const LAST_TAP: Duration = millis(1050);

fn screen(shade: u8) -> Thumbnail {
    Thumbnail::of_screen(&RgbImage::from_pixel(32, 32, Rgb([shade; 3])))
}

/// That of a board on which the first pair has cleared, and whose look 8 has ignored taps.
fn experience(board: &[i32]) -> Experience {
    let (settings, board) = (Settings::default(), Board::from_rows(&[board]));
    let belief = after_pairs(&board, &[[(0, 0), (0, 1)]], &Rules::default());
    let mut experience = Experience::new(&board, Matching::Link, &Knowledge::new(&settings, Profile::default()));
    experience.traits.cleared(&belief.moves().next().unwrap().0.intent, belief.tiles());
    experience.traits.tapped(8, 1.0, true);
    experience
}

/// Calls `ask` for `board` after taps on its first pair, which a frame has witnessed. One that is `age` ms later shows
/// `row`.
fn asked<T>(board: &[i32], row: &[i32], age: u64, player: Player, ask: impl Fn(&mut WinWatch, &Position) -> T) -> T {
    let position = Position {
        belief: &after_pairs(&Board::from_rows(&[board]), &[[(0, 0), (0, 1)]], &Rules::default()),
        view: &View::of(&[row], LAST_TAP + millis(age), true),
        experience: &experience(board),
        rules: Rules::default(),
        player,
        last_tap: Some(LAST_TAP),
        sight: Sight::Clear,
        missing: &Census::default(),
    };
    ask(&mut WinWatch::new(&screen(0), LAST_TAP), &position)
}

fn in_a_new_scene(board: &[i32], row: &[i32], age: u64) -> Victory {
    asked(board, row, age, Player::Bot, |watch, position| watch.judge(position, &screen(200), || None))
}

#[test]
fn a_new_scene_that_lasts_after_the_last_pair_is_a_win() {
    assert_eq!([300, 700].map(|age| in_a_new_scene(&[1, 1], &[9, 0], age)), [Victory::Showing, Victory::Yes]);
}

#[test]
fn a_change_at_the_top_alone_must_outlast_a_notification_and_a_push_is_no_new_screen() {
    let victory = |hiding| {
        asked(&[1, 1], &[0, 0], 5000, Player::Bot, |watch, position| watch.judge(position, &screen(200), || hiding))
    };
    let hidings = [Some(Hiding::Notification), Some(Hiding::Push), None];
    assert_eq!(hidings.map(victory), [Victory::Showing, Victory::No, Victory::Yes]);
}

#[test]
fn a_banner_is_no_win_while_any_tile_shows_plainly() {
    let victory = |row: &[i32]| {
        asked(&[1, 1, 0], row, 2000, Player::Bot, |watch, position| {
            let mut view = position.view.clone();
            view.is_overlaid = true;
            watch.judge(&Position { view: &view, ..*position }, &screen(0), || None)
        })
    };
    assert_eq!([victory(&[0, 0, 0]), victory(&[0, 0, 2])], [Victory::Yes, Victory::No]);
}

#[test]
fn last_tiles_that_are_pushed_aside_have_not_gone() {
    assert_eq!(in_a_new_scene(&[1, 1, 0, 0], &[0, 0, 1, 1], 2000), Victory::No);
}

#[test]
fn a_dialog_is_no_win_while_a_tile_shows_or_another_is_left() {
    assert_eq!(in_a_new_scene(&[1, 1], &[9, -1], 2000), Victory::No);
    assert_eq!(in_a_new_scene(&[1, 1, 2, 2], &[0; 4], 2000), Victory::No);
}

#[test]
fn only_known_obstacles_may_be_left_and_only_if_the_scene_changes_at_once() {
    let victory = |(look, age): (i32, u64)| in_a_new_scene(&[1, 1, look, look, look, look], &[0; 6], age);
    assert_eq!([(8, 2000), (7, 2000), (8, 5000)].map(victory), [Victory::Likely, Victory::No, Victory::No]);
}

#[test]
fn a_last_tile_without_a_twin_is_left_over_only_if_a_new_screen_comes_at_once() {
    let settings = Settings::default();
    let game = Knowledge::new(&settings, Profile::default());
    let experience = &Experience::new(&Board::from_rows(&[[1, 1, 2, 2]]), Matching::Link, &game);
    let victory = |(shade, age): (u8, u64)| {
        asked(&[1, 1, 2], &[0, 0, 0], age, Player::Bot, |watch, position| {
            watch.judge(&Position { experience, ..*position }, &screen(shade), || None)
        })
    };
    assert_eq!([(200, 2000), (0, 2000), (200, 5000)].map(victory), [Victory::Likely, Victory::No, Victory::No]);
}

#[test]
fn an_empty_board_that_nothing_announces_takes_longer() {
    let victory =
        |age| asked(&[1, 1], &[0, 0], age, Player::Bot, |watch, position| watch.judge(position, &screen(0), || None));
    assert_eq!([2000, 2500].map(victory), [Victory::No, Victory::Unannounced]);
}

#[test]
fn another_window_or_a_black_screen_must_stay() {
    let victory = |age| {
        asked(&[1, 1], &[0, 0], age, Player::Nobody, |watch, position| watch.judge(position, &screen(200), || None))
    };
    assert_eq!([3000, 4100].map(victory), [Victory::Showing, Victory::Yes]);
    let in_the_dark = |board: &[i32]| {
        asked(board, board, 0, Player::Bot, |watch, it| {
            [1200, 5000, 5300].map(|at| watch.is_won_in_the_dark(it, millis(at)))
        })
    };
    assert_eq!([in_the_dark(&[1, 1]), in_the_dark(&[1, 1, 2, 2])], [[false, false, true], [false; 3]]);
}

#[test]
fn a_pair_that_one_frame_has_shown_gone_need_not_be_tapped() {
    let victory = |missing: &[i32]| {
        asked(&[1, 1, 2, 2], &[0; 4], 2000, Player::Bot, |watch, position| {
            watch.judge(&Position { missing: &missing.iter().copied().collect(), ..*position }, &screen(200), || None)
        })
    };
    assert_eq!([victory(&[2, 2]), victory(&[2])], [Victory::Yes, Victory::No]);
}

#[test]
fn a_last_pair_that_was_neither_tapped_nor_seen_gone_is_no_win_even_where_the_game_takes_pairs() {
    let board = [1, 1, 2, 2];
    let mut experience = experience(&board);
    experience.plays_itself = true;
    let victory = asked(&board, &[0; 4], 2000, Player::Bot, |watch, position| {
        watch.judge(&Position { experience: &experience, ..*position }, &screen(200), || None)
    });
    assert_eq!(victory, Victory::No);
}

#[test]
fn a_likely_obstacle_may_be_left_only_where_no_dead_end_could_have_ended_the_level() {
    let victory = |board: &[i32]| {
        let mut experience = experience(board);
        experience.traits.tapped(7, 0.8, true);
        let rules = Rules { edge_paths: false, ..Rules::default() };
        asked(board, &[0; 6], 2000, Player::Bot, |watch, position| {
            watch.judge(&Position { experience: &experience, rules, ..*position }, &screen(200), || None)
        })
    };
    assert_eq!([victory(&[1, 1, 7, 7, 8, 8]), victory(&[1, 1, 7, 8, 7, 8])], [Victory::Likely, Victory::No]);
}

#[test]
fn a_match_among_what_passed_for_obstacles_is_no_finish_while_more_of_them_are_left() {
    let board = [8, 8, 8, 8];
    let mut experience = experience(&[1, 1, 8, 8, 8, 8]);
    experience.traits.fix(8);
    let victory = asked(&board, &[0; 4], 2000, Player::Bot, |watch, position| {
        watch.judge(&Position { experience: &experience, ..*position }, &screen(200), || None)
    });
    assert_eq!(victory, Victory::No);
}

#[test]
fn a_win_is_only_likely_if_no_frame_showed_the_last_tiles_gone() {
    let victory = |seen_cleared: Duration| {
        asked(&[1, 1], &[0, 0], 700, Player::Bot, |_, position| {
            WinWatch::new(&screen(0), seen_cleared).judge(position, &screen(200), || None)
        })
    };
    assert_eq!([LAST_TAP - millis(1), LAST_TAP].map(victory), [Victory::Likely, Victory::Yes]);
}

#[test]
fn an_empty_board_is_no_win_while_tiles_may_be_marked_or_lie_beside_it() {
    for hiding in [Hiding::Marks, Hiding::Beside] {
        let victory = |shade| {
            asked(&[1, 1], &[0, 0], 2500, Player::Bot, |watch, it| watch.judge(it, &screen(shade), || Some(hiding)))
        };
        assert_eq!([0, 200].map(victory), [Victory::No, Victory::Yes]);
    }
}
