//! `llk doctor`.

use std::net::TcpListener;
use std::time::Duration;

use image::RgbImage;
use llk::device::{Adb, AdbOptions};
use llk::game::Rules;
use llk::sim::{Deal, Game, Habits, Level, Look, Phone};

use crate::adb_server::{AdbServer, Capture, SERIAL};
use crate::harness::{Run, Sandbox};

fn without_board() -> AdbServer {
    AdbServer::start(RgbImage::from_pixel(320, 200, [40, 90, 160].into()))
}

fn doctor(server: &AdbServer) -> Run {
    let run = Sandbox::new().with_adb_server(server.address()).run(&["doctor"]);
    assert!(server.android().taps.is_empty());
    run
}

fn with_board() -> AdbServer {
    let rules = Rules::default();
    let board = Deal::full(6, 8, 12).clearable(&rules, 1).unwrap();
    let game = Game::new([Level::new(board, rules, Look::random(1))], Habits::default());
    AdbServer::start(Phone::new(game, 1))
}

#[test]
fn passes_a_healthy_phone_with_a_board() {
    let run = doctor(&with_board()).exits(0);
    run.prints("emulator-5554")
        .prints("gzip")
        .prints("org.example.game")
        .prints("6x8, 48 tiles of 12 kinds")
        .prints("llk models --fetch");
}

#[test]
fn speaks_chinese_of_findings_and_faults() {
    let server = with_board();
    let doctor = || Sandbox::new().with_adb_server(server.address()).run(&["doctor", "--lang", "zh"]);
    doctor().exits(0).prints("正常  棋盘      6x8，48 个方块，12 种图案");
    server.android().reports_lock_screen = true;
    server.android().refuses_injection = true;
    doctor().exits(1).prints("前台是锁屏界面").prints("USB 调试（安全设置）");
}

#[test]
fn advises_on_an_old_slow_locked_foldable() {
    let server = without_board();
    {
        let mut android = server.android();
        (android.sdk, android.has_two_displays, android.focus) = (23, true, "StatusBar");
        android.input_cost = Duration::from_millis(130);
    }
    let run = doctor(&server).exits(4);
    run.prints("--input monkey").prints("--display").prints("gzip: not found").prints("Unlock").prints("--grid");
}

#[test]
fn reports_every_fault_with_its_fix() {
    let server = without_board();
    server.android().captures = Capture::Black;
    server.android().refuses_injection = true;
    doctor(&server).exits(1).prints("FLAG_SECURE").prints("Security Settings");
    server.host().devices[0].1 = "unauthorized";
    doctor(&server).exits(1).prints("Allow USB debugging?");
}

#[test]
fn names_the_fastest_capture_and_suggests_no_monkey_from_android_12() {
    let server = without_board();
    server.android().link_cost = Duration::from_secs(2);
    server.android().input_cost = Duration::from_millis(130);
    let run = doctor(&server).exits(4).prints("the fastest is");
    assert!(!run.stdout.contains("the fastest is raw") && !run.stdout.contains("monkey"), "{run:#?}");
}

#[test]
fn fails_wherever_play_would() {
    let server = with_board();
    let sandbox = Sandbox::new().with_adb_server(server.address());
    server.android().reports_lock_screen = true;
    sandbox.run(&["doctor"]).exits(4).prints("--ignore-lock-screen");
    sandbox.run(&["doctor", "--ignore-lock-screen"]).exits(0);
    sandbox.write("llk.toml", "[device]\nignore-lock-screen = true\n[play]\napp = \"org.example.game\"\n");
    sandbox.run(&["doctor"]).exits(0);
    server.android().focus = "com.shop/.Buy";
    sandbox.run(&["doctor"]).exits(4).prints("the config names org.example.game");

    let server = with_board();
    server.android().sdk = 28;
    server.android().refuses_injection = true;
    doctor(&server).exits(1).prints("Security Settings");
    server.android().refuses_injection = false;
    let (address, no_program) = (Some(server.address().to_string()), Some("no such folder/adb".into()));
    let options =
        AdbOptions { server: address, program: no_program, serial: Some(SERIAL.into()), ..Default::default() };
    let _player = Adb::open(&options).unwrap();
    doctor(&server).exits(1).prints("another llk");
}

#[test]
fn finds_an_emulator_on_a_port_that_it_is_given() {
    let (server, emulator) = (with_board(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = emulator.local_addr().unwrap();
    server.host().devices.clear();
    server.host().emulator = vec![address.to_string()];
    doctor(&server).exits(1).prints("no device is connected");
    let sandbox = Sandbox::new().with_adb_server(server.address());
    let mut command = sandbox.command(&["doctor"]);
    command.env("LLK_EMULATOR_PORTS", address.port().to_string());
    Run::of(command).exits(0).prints(&address.to_string());
}

#[cfg(all(unix, not(target_os = "macos")))]
#[test]
fn a_window_needs_an_x_server() {
    let sandbox = Sandbox::new();
    sandbox.run(&["doctor", "--window", "Onet"]).exits(1).prints("set DISPLAY");
    sandbox.run(&["play", "--window", "Onet", "--device", "a"]).exits(2);
    let mut command = sandbox.command(&["play", "--window", "Onet"]);
    command.env("WAYLAND_DISPLAY", "wayland-0");
    Run::of(command).exits(1).logs("does not work on Wayland");
}
