//! The log that each run keeps, and `llk log`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Stdio;

use llk::sim::{Scene, Screen};
use serde_json::{Value, json};

use crate::adb_server::AdbServer;
use crate::harness::Sandbox;

const FORMAT_1: &str = include_str!("../../fixtures/log-v1/log.jsonl");

fn last_run(sandbox: &Sandbox) -> Value {
    sandbox.run(&["log", "--json"]).exits(0).json()["run"].take()
}

/// A sandbox whose only log has this text.
fn with_log(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["demo", "--grid", "4x6", "--boards", "1"]).exits(0);
    fs::write(PathBuf::from(last_run(&sandbox)["folder"].as_str().unwrap()).join("log.jsonl"), text).unwrap();
    sandbox
}

#[test]
fn the_last_run_is_shown_and_earlier_ones_are_listed() {
    let sandbox = Sandbox::new();
    sandbox.run(&["log"]).exits(0).prints("No run is logged");
    assert_eq!(sandbox.run(&["log", "--json"]).json(), json!({ "run": null, "earlier": [] }));
    for boards in ["1", "2"] {
        sandbox.run(&["demo", "--grid", "4x6", "--boards", boards]).exits(0);
    }
    let shown = sandbox.run(&["log"]).exits(0).prints("Board 2: cleared 24 tiles").prints("stopped: every board");
    shown.prints("2 won, 0 lost").prints("1 won, 0 lost, 0 unknown; done");
    assert!(!sandbox.run(&["log", "2"]).exits(0).prints("Board 1").stdout.contains("Board 2"));
    sandbox.run(&["log", "3"]).exits(2).logs("the log holds 2");
    let log = sandbox.run(&["log", "--json"]).json();
    assert_eq!([&log["run"]["totals"]["won"], &log["earlier"][0]["totals"]["won"]], [2, 1]);
    assert_eq!([&log["run"]["state"], &log["run"]["ending"]], ["ended", "done"]);
}

#[test]
fn a_run_that_is_killed_keeps_its_log_with_the_picture_of_each_button() {
    let server = AdbServer::start(Scene::new(crate::play::look(), 4, 6).draw_screen(Screen::Won));
    let sandbox = Sandbox::new().with_adb_server(server.address());
    sandbox.run(&["teach", "next", "--at", "322,241"]).exits(0);
    let mut llk = sandbox.command(&["play", "--json"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut events = BufReader::new(llk.stdout.take().unwrap()).lines();
    let has_tapped = events.any(|line| line.unwrap().contains(r#""event":"button""#));
    let while_running = last_run(&sandbox);
    llk.kill().and_then(|()| llk.wait()).unwrap();
    assert!(has_tapped && while_running["state"] == "running", "{while_running}");

    let run = last_run(&sandbox);
    let button = run["entries"].as_array().unwrap().iter().find(|entry| entry["event"] == "button").unwrap();
    assert_eq!([&run["state"], &button["label"]], ["killed", "next"]);
    assert!(image::open(button["picture"].as_str().unwrap()).unwrap().width() <= 192);
    sandbox.run(&["log"]).exits(0).prints("tapped the button \"next\"").prints("llk was killed");
}

#[test]
#[cfg(unix)]
fn a_log_in_the_first_format_is_shown_in_local_time_and_either_language() {
    let sandbox = with_log(FORMAT_1);
    let in_beijing = |language| {
        let mut command = sandbox.command(&["log", "--lang", language]);
        command.env("TZ", "CST-8");
        crate::harness::Run::of(command).exits(0)
    };
    let run = in_beijing("en").prints("started 2026-12-30 23:58").prints("The first 4 entries were dropped");
    let run = run.prints("23:59:32  waited 5 min 1 s: no life is left").prints("2026-12-31\n  00:04:33  tapped");
    run.prints("In 2 h 0 min: 2 won, 1 lost, 0 unknown; 3 buttons tapped");
    in_beijing("zh").prints("等了 5 分 1 秒：体力已用完").prints("已停止：设定的时间到了");
    assert_eq!(in_beijing("zh").stdout.lines().count(), 11);
}

#[test]
fn a_label_cannot_steer_the_terminal_and_an_unknown_entry_is_still_shown() {
    let text = FORMAT_1.replace("(retry)", r"\u001b[2J").replace("back-key", "of-a-later-release");
    let run = with_log(&text).run(&["log"]).exits(0).prints(r"\u{1b}[2J").prints("pressed Back");
    assert!(!run.stdout.contains('\x1b'));
}

#[test]
fn a_log_that_cannot_be_read_is_named_and_holds_no_other_back() {
    with_log("{\"version\":2}\n").run(&["log"]).exits(1).logs("a newer llk");
    let sandbox = with_log("\0\0");
    sandbox.run(&["log"]).exits(1).logs("damaged");
    sandbox.run(&["demo", "--grid", "4x6", "--boards", "1"]).exits(0);
    sandbox.run(&["log"]).exits(0).prints("1 won").logs("damaged");
}

#[test]
fn a_run_goes_on_where_no_log_can_be_written() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.home(), "a file").unwrap();
    sandbox.run(&["demo", "--grid", "4x6", "--boards", "1"]).exits(0).logs("the log of this run cannot be written");
}
