//! `llk doctor`.

use std::time::Duration;

use image::RgbImage;
use llk::game::Rules;
use llk::sim::{Deal, Game, Habits, Level, Look, Phone};

use crate::adb_server::{AdbServer, Capture};
use crate::harness::{Run, Sandbox};

fn without_board() -> AdbServer {
    AdbServer::start(RgbImage::from_pixel(320, 200, [40, 90, 160].into()))
}

fn doctor(server: &AdbServer) -> Run {
    let run = Sandbox::new().with_adb_server(server.address()).run(&["doctor"]);
    assert!(server.android().taps.is_empty());
    run
}

#[test]
fn passes_a_healthy_phone_with_a_board() {
    let rules = Rules::default();
    let board = Deal::full(6, 8, 12).clearable(&rules, 1).unwrap();
    let game = Game::new([Level::new(board, rules, Look::random(1))], Habits::default());
    let run = doctor(&AdbServer::start(Phone::new(game, 1))).exits(0);
    run.prints("emulator-5554").prints("gzip").prints("org.example.game").prints("6x8, 48 tiles of 12 kinds");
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
