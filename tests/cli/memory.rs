//! `llk memory`, and what `llk play` keeps between runs.

use std::fs;
use std::path::PathBuf;

use llk::game::{Gravity, Rules};
use llk::sim::{Art, Deal, Game, Habits, Level, Look, Phone};

use crate::adb_server::AdbServer;
use crate::harness::{Run, Sandbox};

/// Wins one board of a game with this art, in the same home folder.
fn play(sandbox: Sandbox, art: Art, gravity: Gravity, flags: &[&str]) -> (Sandbox, Run) {
    let (rules, look) = (Rules { gravity, ..Rules::default() }, Look { art, ..crate::play::look() });
    let level = Level::new(Deal::full(4, 6, 6).clearable(&rules, 0).unwrap(), rules, look);
    let habits = Habits { interlude: llk::sim::Interlude::Dialog, ..Habits::default() };
    let server = AdbServer::start(Phone::new(Game::new([level], habits), 0));
    let sandbox = sandbox.with_adb_server(server.address());
    let run = sandbox.run(&[&["play", "--boards", "1"], flags].concat()).exits(0);
    (sandbox, run)
}

/// As llk names it, with its folder made.
fn file(sandbox: &Sandbox) -> PathBuf {
    let said = sandbox.run(&["memory"]).exits(0).stdout;
    let path = PathBuf::from(said.trim_start_matches("No game is remembered in ").trim_end().trim_end_matches('.'));
    assert!(path.starts_with(sandbox.home()), "{said}");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    path
}

#[test]
fn a_game_is_remembered_relearnt_and_forgotten() {
    let (sandbox, first) = play(Sandbox::new(), Art::Sweets, Gravity::Down, &[]);
    assert!(!first.stderr.contains("remembered:"), "{first:#?}");
    let (sandbox, second) = play(sandbox, Art::Sweets, Gravity::Left, &["--record", "run"]);
    let second = second.logs("remembered: gravity is down").logs("learnt: gravity is left");
    let remembered = second.stderr.lines().find_map(|line| line.strip_prefix("remembered: ")).unwrap();
    assert!(remembered.split("; ").all(|lesson| !second.stderr.contains(&format!("learnt: {lesson}"))), "{second:#?}");
    let (sandbox, other) = play(sandbox, Art::Glyphs, Gravity::Up, &[]);
    assert!(!other.stderr.contains("remembered:"), "{other:#?}");
    let list = sandbox.run(&["memory"]).exits(0).stdout;
    let games: Vec<&str> = list.lines().skip(1).collect();
    assert!(games.len() == 2 && games[0].contains("gravity is up") && games[1].contains("gravity is left"), "{list}");

    sandbox.run(&["memory", "--forget", "3"]).exits(2).logs("no game has that number");
    sandbox.run(&["memory", "--forget", "1"]).exits(0);
    assert!(!sandbox.run(&["memory"]).prints("gravity is left").stdout.contains("gravity is up"));
    sandbox.run(&["memory", "--clear"]).exits(0);
    sandbox.run(&["replay", "run"]).exits(0);
    assert!(sandbox.read("run/calls.jsonl").contains("\"recall\"") && !file(&sandbox).exists());
}

#[test]
fn a_damaged_memory_is_set_aside_unless_none_is_wanted() {
    let sandbox = Sandbox::new();
    let (path, half) = (file(&sandbox), r#"{"version":1,"games":[{"ga"#);
    fs::write(&path, half).unwrap();
    sandbox.run(&["demo", "--grid", "4x4"]).exits(0);
    let (sandbox, _) = play(sandbox, Art::Sweets, Gravity::Down, &["--no-memory"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), half);

    let (sandbox, run) = play(sandbox, Art::Sweets, Gravity::Down, &["--notify", "bell"]);
    run.logs("warning: the memory of games is damaged").logs("\x07");
    assert_eq!(fs::read_to_string(path.with_extension("damaged.json")).unwrap(), half);
    sandbox.run(&["memory"]).prints("gravity is down");
}

#[test]
fn a_newer_memory_is_left_alone() {
    let sandbox = Sandbox::new();
    let (path, newer) = (file(&sandbox), r#"{"version":2,"worlds":{}}"#);
    fs::write(&path, newer).unwrap();
    let (sandbox, run) = play(sandbox, Art::Sweets, Gravity::None, &[]);
    run.logs("a newer llk wrote it");
    sandbox.run(&["memory", "--forget", "1"]).exits(1);
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
}

#[test]
fn a_memory_of_format_1_opens_whole() {
    let (sandbox, stored) = (Sandbox::new(), include_str!("../../fixtures/memory-v1.json"));
    let path = file(&sandbox);
    fs::write(&path, stored).unwrap();
    sandbox
        .run(&["memory"])
        .prints("1. org.example.tiles: gravity is down: tiles fall; paths may run")
        .prints("2. unknown app");
    sandbox.run(&["memory", "--forget", "2"]).exits(0);
    let pace =
        |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap()["games"][0]["profile"]["lock"].take();
    assert!(pace(stored).is_object());
    assert_eq!(pace(&fs::read_to_string(path).unwrap()), pace(stored));
}

#[test]
fn a_run_without_a_games_buttons_names_the_config_that_has_them() {
    let sandbox = Sandbox::new();
    sandbox.write("menu.png", include_bytes!("../../fixtures/screens/menu.png"));
    sandbox.run(&["teach", "next", "--region", "0,0,300,300", "--image", "menu.png", "--config", "pets.toml"]).exits(0);
    let (mut sandbox, _) = play(sandbox, Art::Sweets, Gravity::None, &["--config", "pets.toml"]);
    for (flags, is_named) in [(&[][..], true), (&[], true), (&["--config", "pets.toml"], false)] {
        let run;
        (sandbox, run) = play(sandbox, Art::Sweets, Gravity::None, flags);
        assert_eq!(run.stderr.matches("pets.toml; --config").count(), usize::from(is_named), "{run:#?}");
    }
}
