//! `llk demo` and `llk replay`, which need no device.

use crate::harness::Sandbox;

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/recording-lost-taps");
const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/recording-v1");

#[test]
fn the_tour_goes_from_the_title_screen_to_color_tiles_without_a_slip_or_a_purchase() {
    let run = Sandbox::new().run(&["demo"]).exits(0).prints("Cleared 4 boards");
    let run = run.logs("Play").logs("gravity is down").logs("No thanks").logs("Next").logs("Color Tiles");
    assert!(!run.stderr.contains("did not take") && !run.stderr.contains("Buy"), "{run:#?}");
}

#[test]
fn the_longest_tour_is_won() {
    Sandbox::new().run(&["demo", "--boards", "10"]).exits(0).prints("Cleared 10 boards");
}

#[test]
fn both_games_are_cleared() {
    let sandbox = Sandbox::new();
    sandbox.run(&["demo", "--rules", "link"]).exits(0).prints("cleared 84 tiles");
    sandbox.run(&["demo", "--rules", "cross"]).exits(0).prints("cleared 200 tiles");
}

#[test]
fn the_game_flags_set_up_the_game_and_the_bot_finds_them_out() {
    let run = Sandbox::new().run(&["demo", "--grid", "6×8", "--gravity", "left", "--seed", "2"]).exits(0);
    run.logs("6x8, 48 tiles").logs("learnt: gravity is left");
}

#[test]
fn a_grid_without_a_pair_is_refused() {
    Sandbox::new().run(&["demo", "--grid", "1x1"]).exits(2).logs("larger --grid");
}

#[test]
fn the_demo_can_be_filmed() {
    let sandbox = Sandbox::new();
    sandbox.run(&["demo", "--grid", "4x6", "--gif", "film.gif"]).exits(0);
    let mut film = gif::Decoder::new(std::fs::File::open(sandbox.path("film.gif")).unwrap()).unwrap();
    assert!(std::iter::from_fn(|| film.read_next_frame().unwrap().map(drop)).count() >= 12);
}

/// If the bot is meant to play otherwise, record it anew as docs/testing.md says.
#[test]
fn the_bot_still_plays_the_recorded_game_with_lost_taps_as_it_did() {
    Sandbox::new().run(&["replay", RECORDING]).exits(0).prints("decides as recorded").logs("a move did not take");
}

#[test]
fn a_recording_in_the_first_format_opens_though_the_bot_has_changed_since() {
    Sandbox::new().run(&["replay", FORMAT_1]).exits(1).logs("board 1: 4x8, 32 tiles").prints("the recorded bot");
}

#[test]
fn a_replay_says_where_the_bot_decides_otherwise() {
    let sandbox = Sandbox::new();
    sandbox.run(&["demo", "--grid", "4x6", "--record", "run"]).exits(0);
    let moved = sandbox.read("run/calls.jsonl").replacen("\"at\":{\"x\":", "\"at\":{\"x\":1", 1);
    sandbox.write("run/calls.jsonl", moved);
    sandbox.run(&["replay", "run"]).exits(1).prints("After the same 0 taps").prints("but now it taps");
}

#[test]
fn a_broken_recording_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run(&["replay", "."]).exits(1).logs("is no recording");
    sandbox.run(&["demo", "--grid", "4x6", "--record", "run"]).exits(0);
    sandbox.write("run/calls.jsonl", sandbox.read("run/calls.jsonl").replacen("\"size\":null", "\"size\":[0,9999]", 1));
    sandbox.run(&["replay", "run"]).exits(1).logs("damaged");
}
