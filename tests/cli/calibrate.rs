//! `llk calibrate`

use std::fs;

use llk::config::{Config, ConfigFile};
use llk::game::Matching;

use crate::adb_server::AdbServer;
use crate::fixtures::{self, COLOR_TILES, FULL, MENU};
use crate::harness::Sandbox;

fn config(sandbox: &Sandbox, name: &str) -> Config {
    ConfigFile::find(Some(&sandbox.path(name))).load().unwrap()
}

#[test]
fn the_devices_grid_is_saved_and_drawn_without_a_tap() {
    let server = AdbServer::start(fixtures::picture(FULL));
    let sandbox = Sandbox::new().with_adb_server(server.address());
    sandbox.run(&["calibrate"]).exits(0).prints("8x6 board, 48 tiles of 12 kinds").prints("llk.grid.png");
    let saved = config(&sandbox, "llk.toml").grid.saved.unwrap();
    assert_eq!((saved.size, saved.screen), ((8, 6), (360, 640)));
    let drawn = image::open(sandbox.path("llk.grid.png")).unwrap().into_rgb8();
    assert!(drawn.dimensions() == (360, 640) && drawn != fixtures::picture(FULL));
    assert_eq!(server.android().taps, []);
}

#[test]
fn rules_among_the_flags_are_saved_in_a_new_config() {
    let sandbox = Sandbox::new();
    let args = ["calibrate", &fixtures::path(COLOR_TILES), "--rules", "cross", "--config", "游戏/color tiles.toml"];
    sandbox.run(&args).exits(0);
    assert_eq!(config(&sandbox, "游戏/color tiles.toml").game.rules, Some(Matching::Cross));
    assert!(sandbox.path("游戏/color tiles.grid.png").exists());
}

#[test]
fn a_utf16_config_keeps_its_encoding_line_ends_and_comments() {
    let sandbox = Sandbox::new();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let old = utf16("\u{feff}# 设置，勿删\r\nversion = 1\r\n[play]\r\nidle-seconds = 9 # 快\r\n");
    sandbox.write("llk.toml", &old);
    sandbox.run(&["calibrate", &fixtures::path(FULL)]).exits(0);
    let new = fs::read(sandbox.path("llk.toml")).unwrap();
    assert!(new.starts_with(&[old, utf16("\r\n[grid]\r\nrows = 8\r\n")].concat()));
}

#[test]
#[cfg(unix)]
fn a_linked_config_stays_a_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    sandbox.write("dotfiles/real.toml", "");
    let real = sandbox.path("dotfiles/real.toml");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("dotfiles/real.toml", sandbox.path("llk.toml")).unwrap();
    sandbox.run(&["calibrate", &fixtures::path(FULL)]).exits(0);
    assert!(sandbox.path("llk.toml").is_symlink() && sandbox.read(&real).contains("[grid]"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(sandbox.path("dotfiles")).unwrap().count(), 1);
}

#[test]
fn a_failed_run_leaves_the_config_alone() {
    let sandbox = Sandbox::new();
    for (old, picture, status) in [("# mine\n", MENU, 4), ("[game]\nrule = 1\n", FULL, 2), ("version = 2\n", FULL, 2)] {
        sandbox.write("llk.toml", old);
        sandbox.run(&["calibrate", &fixtures::path(picture)]).exits(status);
        assert_eq!(sandbox.read("llk.toml"), old);
    }
}
