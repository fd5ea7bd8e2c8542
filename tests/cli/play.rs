//! `llk play` against a loopback adb server that runs the simulator in real time.

use std::time::Duration;

use llk::game::{Gravity, Rules};
use llk::sim::{self, Art, Deal, Face, Game, Habits, Interlude, Level, Look, Phone, Scene, Tally, Wallpaper};
use serde_json::Value;

use crate::adb_server::{AdbServer, Capture, Screen};
use crate::harness::{Run, Sandbox};

pub fn look() -> Look {
    let (art, face, wallpaper) = (Art::Sweets, Face::Outlined, Wallpaper::Gradient);
    Look { screen: (640, 480), art, face, wallpaper, aspect: 1.0, gap: 0.06, noise: 0, ..Look::random(1) }
}

/// Levels of 24 tiles, with a dialog after each.
fn game(levels: u64, gravity: Gravity) -> (AdbServer, Sandbox) {
    let rules = Rules { gravity, ..Rules::default() };
    let level = move |seed| Level::new(Deal::full(4, 6, 6).clearable(&rules, seed).unwrap(), rules, look());
    let habits = Habits { interlude: Interlude::Dialog, ..Habits::default() };
    let server = AdbServer::start(Phone::new(Game::new((0..levels).map(level), habits), 0));
    let sandbox = Sandbox::new().with_adb_server(server.address());
    (server, sandbox)
}

fn tally(server: &AdbServer) -> Tally {
    match &server.android().screen {
        Screen::Simulated(phone) => phone.game.tally().clone(),
        Screen::Still(_) => unreachable!("these tests run the simulator"),
    }
}

#[track_caller]
fn assert_wins(server: &AdbServer, wins: u32) {
    let tally = tally(server);
    assert!(tally.wins == wins && tally.strays == 0 && server.android().is_clean(), "{tally:?}");
}

fn events(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn wait_for_a_match(server: &AdbServer) {
    let mut polls = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(polls.any(|_| tally(server).matches > 0), "nothing was matched");
}

#[test]
fn a_game_is_won_with_no_set_up_and_its_recording_replays() {
    let (server, sandbox) = game(1, Gravity::Down);
    let run = sandbox.run(&["play", "--boards", "1", "--record", "记录 1"]).exits(0);
    let run = run.prints("Board 1: cleared 24 tiles").prints("Cleared 1 board").logs("learnt: gravity is down");
    assert!(!run.stderr.contains('\x1b'));
    assert_wins(&server, 1);
    sandbox.run(&["replay", "记录 1"]).exits(0).prints(&format!("the same {} taps", tally(&server).taps));
}

#[test]
fn json_is_one_event_a_line() {
    let (server, sandbox) = game(1, Gravity::None);
    let events = events(&sandbox.run(&["play", "--boards", "1", "--json"]).exits(0));
    let named = |name: &str| events.iter().filter(|event| event["event"] == name).collect::<Vec<_>>();
    assert!(events.iter().all(|event| event["time"].is_number()));
    assert_eq!((&named("board")[0]["grid"]["cols"], &named("board-end")[0]["cleared"]), (&6.into(), &true.into()));
    assert_eq!(named("tap").len() as u32, tally(&server).taps);
    let end = events.last().unwrap();
    assert_eq!((&end["event"], &end["ending"], &end["cleared"]), (&"end".into(), &"done".into(), &1.into()));
}

#[test]
fn a_dry_run_taps_nothing() {
    let (server, sandbox) = game(1, Gravity::None);
    sandbox.run(&["play", "--dry-run"]).exits(0).prints("planned 12 moves");
    assert_eq!(server.android().taps, []);
}

#[test]
fn an_old_android_is_played_through_monkey_and_left_clean() {
    let (server, sandbox) = game(1, Gravity::None);
    server.android().sdk = 23;
    sandbox.run(&["play", "--boards", "1", "--input", "monkey"]).exits(0);
    assert_wins(&server, 1);
    assert!(server.android().commands.iter().any(|command| command.contains("monkey")));
}

#[test]
fn a_taught_button_carries_it_from_level_to_level() {
    let (server, sandbox) = game(2, Gravity::None);
    let mut scene = Scene::new(look(), 4, 6);
    scene.draw_screen(sim::Screen::Won).save(sandbox.path("won.png")).unwrap();
    let region = scene.next_button().map(|edge| (edge as u32).to_string()).join(",");
    sandbox.run(&["teach", "next", "--image", "won.png", "--region", &region]).exits(0);
    sandbox.run(&["play", "--boards", "2", "--record", "run"]).exits(0).logs("tapped the button \"next\"");
    assert_wins(&server, 2);

    std::fs::remove_file(sandbox.path("llk.toml")).unwrap();
    sandbox.run(&["replay", "run"]).exits(0).logs("tapped the button \"next\"");
}

#[test]
fn an_unknown_screen_ends_the_run_with_its_frame() {
    for (boards, status) in [(&["--boards", "2"][..], 4), (&[], 0)] {
        let (server, sandbox) = game(2, Gravity::None);
        let run = sandbox.run(&[&["play", "--idle-seconds", "3", "--json"], boards].concat()).exits(status);
        let end = events(&run.logs("llk teach")).pop().unwrap();
        assert_wins(&server, 1);
        let frame = image::open(std::path::Path::new(end["frames"].as_str().unwrap()).join("frame-1.png")).unwrap();
        assert_eq!((frame.width(), frame.height()), look().screen);
    }
}

#[test]
fn a_stale_saved_grid_is_reported_and_not_tapped() {
    let (server, sandbox) = game(1, Gravity::None);
    sandbox.write("llk.toml", "[grid]\nrows = 5\ncols = 9\nbounds = [10, 10, 600, 400]\nscreen = [640, 480]\n");
    sandbox.run(&["play", "--boards", "1"]).exits(0).logs("saved grid does not fit");
    assert_wins(&server, 1);
}

#[test]
fn an_unplugged_cable_is_survived() {
    let (server, sandbox) = game(1, Gravity::None);
    std::thread::scope(|scope| {
        let run = scope.spawn(|| sandbox.run(&["play", "--boards", "1"]));
        wait_for_a_match(&server);
        server.unplug(Duration::from_secs(1));
        run.join().unwrap().exits(0).logs("reconnected");
    });
    assert_wins(&server, 1);
}

#[test]
fn a_device_that_cannot_be_played_ends_the_run_with_the_remedy() {
    let (server, sandbox) = game(1, Gravity::None);
    server.android().refuses_injection = true;
    sandbox.run(&["play"]).exits(1).logs("Security Settings").logs("The last frames are in");
    server.android().captures = Capture::Black;
    sandbox.run(&["play", "--idle-seconds", "1"]).exits(1).logs("Wake and unlock");
}

#[test]
fn nothing_is_tapped_while_the_lock_screen_has_the_focus() {
    let (server, sandbox) = game(1, Gravity::None);
    server.android().focus = "NotificationShade";
    sandbox.run(&["play", "--idle-seconds", "3"]).exits(4).logs("has the focus");
    assert_eq!(server.android().taps, []);
}

#[cfg(unix)]
#[test]
fn a_signal_stops_the_taps_and_cleans_up() {
    let (server, sandbox) = game(1, Gravity::None);
    let mut command = sandbox.command(&["play", "--input", "monkey", "--min-gap-ms", "500", "-q"]);
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    wait_for_a_match(&server);
    let kill = std::process::Command::new("sh").args(["-c", "kill -TERM $0", &child.id().to_string()]).status();
    let taps = tally(&server).taps;
    assert_eq!((kill.unwrap().success(), child.wait().unwrap().code()), (true, Some(130)));
    assert!(tally(&server).taps <= taps + 1);
    assert_wins(&server, 0);
}
