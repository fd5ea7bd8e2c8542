//! Games drawn from a seed: any look, rules, habits and mishaps at once.

use llk::bot::{Event, Settings};
use llk::game::{Gravity, Middle};
use llk::sim::{Campaign, Habits};

use crate::mix::Mix;
use crate::table::{BLIND_TAPS, Played, Table, millis};

fn wins_all(seeds: impl Iterator<Item = u64>) {
    let lost: Vec<_> =
        seeds.map(|seed| (seed, Mix::plain(seed).table().play())).filter(|game| !game.1.flaws().is_empty()).collect();
    let endings: Vec<_> =
        lost.iter().map(|(seed, played)| format!("seed {seed}: {:?} {:?}", played.flaws(), played.tally)).collect();
    assert!(lost.is_empty(), "{}\n{}", lost[0].1.story(), endings.join("\n"));
}

#[test]
fn the_first_120_games_are_won() {
    wins_all(0..120);
}

#[test]
fn the_next_120_games_are_won() {
    wins_all(120..240);
}

#[test]
fn large_tiles_that_go_and_slide_do_not_pass_for_the_dialog_of_a_win() {
    wins_all([1215, 1342].into_iter());
}

#[test]
fn a_tile_tapped_during_a_long_lock_is_not_taken_for_an_obstacle() {
    wins_all(247..248);
}

#[test]
fn buttons_and_captions_beside_a_board_are_not_tapped() {
    wins_all([292, 558].into_iter());
    [30535, 30790, 100_658, 100_776, 120_154, 140_703].into_iter().for_each(wins_twisted);
}

#[test]
fn the_tiles_round_a_dialog_that_opens_as_a_board_is_first_read_are_not_played() {
    let played = Mix::twisted(140_981).table().play();
    assert_eq!(played.tally.taps, 0, "{}", played.story());
}

#[test]
fn flowers_whose_likeliest_pairings_are_refused_are_paired_otherwise() {
    [160_712, 160_943].into_iter().for_each(wins_twisted);
}

#[test]
fn a_board_is_not_won_while_a_row_of_flowers_lies_beside_its_lattice() {
    [163_663, 164_523].into_iter().for_each(tells_the_true_result);
}

#[test]
fn a_board_that_scrolled_just_before_a_match_does_not_pass_for_a_new_screen() {
    tells_the_true_result(171_973);
}

#[track_caller]
fn tells_the_true_result(seed: u64) {
    let played = Mix::twisted(seed).table().play();
    assert_eq!(played.outcome.cleared, played.tally.wins, "seed {seed}: {}", played.story());
}

#[track_caller]
fn wins_twisted(seed: u64) {
    let played = Mix::twisted(seed).table().play();
    let counts = (played.outcome.cleared, played.tally.wins, played.tally.strays);
    assert_eq!(counts, (1, 1, 0), "seed {seed}: {}", played.story());
}

#[test]
fn a_kept_selection_whose_tile_passed_for_gone_is_let_go() {
    [7255, 8000, 8018].into_iter().for_each(wins_twisted);
}

#[test]
fn a_kept_selection_is_found_under_ice_or_a_badge_by_the_change_that_its_tap_made() {
    [150_603, 151_202, 151_306].into_iter().for_each(wins_twisted);
}

#[test]
fn color_tiles_under_a_notification_have_not_gone() {
    wins_twisted(7364);
}

#[test]
fn the_last_pair_is_found_after_moves_that_no_frame_showed() {
    wins_twisted(7047);
}

#[test]
fn a_better_reading_of_a_board_on_which_moves_have_only_failed_is_taken() {
    wins_twisted(7276);
}

#[test]
fn a_pair_that_is_refused_time_after_time_does_not_pass_for_lost_taps() {
    [50000, 50073].into_iter().for_each(wins_twisted);
}

#[test]
fn a_board_that_changes_as_a_night_mode_begins_is_played_on() {
    [60140, 60265, 60478].into_iter().for_each(wins_twisted);
}

#[test]
fn wrong_guesses_among_flowers_do_not_let_a_reading_pair_them_off() {
    [70266, 70531, 70731, 70738].into_iter().for_each(wins_twisted);
}

#[test]
fn two_flowers_that_look_alike_may_be_of_two_classes() {
    [70233, 70703].into_iter().for_each(wins_twisted);
}

#[test]
fn turned_frames_are_known_by_the_mark_of_any_tap() {
    wins_twisted(50056);
}

#[test]
fn a_first_move_hits_the_board_whichever_way_up_the_frames_are() {
    wins_twisted(110_971);
}

#[test]
fn a_dialog_that_hides_hardly_any_tile_or_nearly_all_passes_for_no_night_mode_or_shuffle() {
    for seed in [7151, 80955, 80191] {
        let played = Mix::twisted(seed).table().play();
        assert!(played.tally.wins == 0 && played.tally.after_loss <= BLIND_TAPS, "seed {seed}: {}", played.story());
    }
}

#[test]
fn the_dialog_of_a_level_that_is_narrowly_lost_is_no_board_and_no_win() {
    for seed in [120_095, 120_125, 120_134, 120_140, 120_211] {
        let played = Mix::narrowly_lost(seed).table().play();
        assert!(
            played.outcome.cleared == 0 && played.tally.after_loss <= BLIND_TAPS,
            "seed {seed}: {}",
            played.story()
        );
    }
}

#[test]
fn a_narrow_loss_that_only_words_can_tell_from_a_win_is_told_by_them() {
    for seed in [120_034, 120_052, 120_181, 120_252, 120_264, 120_281, 180_132] {
        let played = Mix::narrowly_lost(seed).table().reading("Time's up").play();
        assert_eq!(played.outcome.cleared, 0, "seed {seed}: {}", played.story());
    }
}

#[test]
fn a_notification_on_the_last_tiles_does_not_pass_for_the_win() {
    wins_twisted(80709);
}

#[test]
fn a_short_row_that_arrives_after_the_reading_is_played_too() {
    wins_twisted(90738);
}

#[test]
fn another_app_that_took_the_last_tap_and_has_just_gone_is_no_win() {
    wins_twisted(140_577);
}

#[test]
fn the_last_tiles_are_followed_when_the_screen_is_pushed_down() {
    [100_679, 100_693].into_iter().for_each(wins_twisted);
}

#[test]
fn a_pair_that_another_player_takes_at_the_end_draws_no_late_tap_and_hides_no_win() {
    [100_070, 100_353, 110_123, 110_336, 110_753, 110_845].into_iter().for_each(wins_twisted);
}

#[test]
fn obstacles_that_were_tried_again_still_count_for_the_win() {
    [100_051, 100_986, 110_582, 110_895].into_iter().for_each(wins_twisted);
}

#[test]
fn a_still_board_that_the_belief_does_not_fit_is_played_in_the_end() {
    [100_022, 110_192, 110_942].into_iter().for_each(wins_twisted);
}

#[test]
fn neither_an_advert_nor_a_persons_move_passes_for_the_first_match() {
    [100_064, 100_938].into_iter().for_each(wins_twisted);
}

#[test]
fn a_lost_first_tap_decides_neither_the_rules_nor_which_app_is_the_game() {
    [120_077, 120_394].into_iter().for_each(wins_twisted);
}

#[test]
fn twisted_games_end_and_claim_no_false_win() {
    for seed in (0..30).chain([5088, 5164, 7009, 7309, 20061, 60332, 100_981, 110_951, 120_600, 130_582, 140_819]) {
        let mix = Mix::twisted(seed);
        let played = mix.table().play();
        assert!(played.outcome.cleared <= played.tally.wins, "seed {seed}, {:?}: {}", mix.twists, played.story());
    }
}

#[test]
fn no_more_than_five_matches_are_made_between_two_frames() {
    let mut mix = Mix::plain(0);
    (mix.habits.lock, mix.costs.capture) = (millis(0), millis(2000));
    let played = mix.table().play();
    let matches_between =
        |frames: &[_]| played.match_times.iter().filter(|&at| (frames[0]..frames[1]).contains(at)).count();
    assert!(played.frame_times.windows(2).map(matches_between).max() <= Some(5), "{}", played.story());
}

/// The levels of `llk demo`, with so many taps in a hundred lost.
fn demo(campaign: Campaign, boards: u64, lost_taps: u8) -> Played {
    let mut table =
        Table::new((0..boards).map(|index| campaign.level(index).unwrap()).collect::<Vec<_>>(), Habits::default());
    (table.phone.lost_taps, table.settings.plan_work) = (f32::from(lost_taps) / 100.0, Settings::default().plan_work);
    table.play()
}

#[test]
fn demo_games_that_a_belief_once_outlived_the_screen_in_are_won() {
    let (size, gravity) = (Some((6, 10)), Some(Gravity::InHorizontal));
    demo(Campaign { seed: 854, size, gravity, ..Campaign::default() }, 2, 5).won();
    let (size, gravity, middle) = (Some((3, 8)), Some(Gravity::ShearVertical), Some(Middle::First));
    demo(Campaign { seed: 4015, size, gravity, middle, edge_paths: Some(false), ..Campaign::default() }, 1, 5).won();
    demo(Campaign { seed: 94_000_293, ..Campaign::default() }, 2, 0).won();
}

#[test]
fn demo_games_with_blank_tiles_and_faint_seams_are_won() {
    let sized =
        |seed, size, gravity| Campaign { seed, size: Some(size), gravity: Some(gravity), ..Campaign::default() };
    demo(Campaign { seed: 93_000_290, ..Campaign::default() }, 2, 0).won();
    demo(sized(9831, (5, 6), Gravity::Up), 1, 0).won();
    demo(sized(5670, (8, 8), Gravity::InHorizontal), 1, 2).won();
    demo(sized(7550, (3, 8), Gravity::Out), 2, 2).won();
}

#[test]
fn planning_is_bounded_for_a_board() {
    let campaign =
        Campaign { seed: 5839, gravity: Some(Gravity::Left), edge_paths: Some(false), ..Campaign::default() };
    let played = demo(campaign, 2, 20);
    let work = |(_, event): &(_, Event)| if let Event::BoardEnd(board) = event { Some(board.work) } else { None };
    let most = played.events.iter().filter_map(work).max().unwrap();
    assert!(most <= 3 * Settings::default().plan_work, "{most}: {}", played.story());
}
