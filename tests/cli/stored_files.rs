//! No command loses a stored file: not to a slip in a name, a second llk, a full disk or a crash.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::Instant;

use image::ImageFormat;
use llk::config::ConfigFile;

use crate::fixtures::{self, FULL, MENU};
use crate::harness::Sandbox;

/// Two cut-outs of the menu, of different sizes.
const REGIONS: [&str; 2] = ["100,280,260,360", "90,270,280,380"];
const SMALL_DEMO: [&str; 3] = ["demo", "--grid", "4x6"];

fn start_teaching(sandbox: &Sandbox, name: &str, region: &str) -> Child {
    let args = ["teach", name, "--region", region, "--image", &fixtures::path(MENU)];
    sandbox.command(&args).stdout(Stdio::null()).spawn().unwrap()
}

fn teach(sandbox: &Sandbox, name: &str, region: &str) {
    assert!(start_teaching(sandbox, name, region).wait().unwrap().success());
}

fn files_in(sandbox: &Sandbox, folder: &str) -> Vec<PathBuf> {
    fs::read_dir(sandbox.path(folder)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_drawing_replaces_no_file_of_another_sort() {
    let sandbox = Sandbox::new();
    sandbox.run(&["demo", "--gif", "llk.toml"]).exits(2).logs("is an input");
    teach(&sandbox, "next", REGIONS[0]);
    sandbox.run(&[&SMALL_DEMO[..], &["--record", "run"]].concat()).exits(0);
    sandbox.write("pets.toml", "version = 1\n");
    let button = files_in(&sandbox, "llk.buttons").remove(0);
    let full = fixtures::path(FULL);
    for stored in ["llk.toml", "pets.toml", "run/calls.jsonl", "run/frames.bin", button.to_str().unwrap()] {
        let before = fs::read(sandbox.path(stored)).unwrap();
        for command in [
            &["demo", "--gif"][..],
            &["solve", &full, "--gif"],
            &["solve", &full, "--config", "pets.toml", "--annotate"],
            &["calibrate", &full, "--annotate"],
        ] {
            sandbox.run(&[command, &[stored]].concat()).exits(2).logs("give the output another name");
        }
        assert_eq!(fs::read(sandbox.path(stored)).unwrap(), before, "{stored}");
    }
    sandbox.run(&["solve", &full, "--annotate", "o.gif", "--gif", "./o.gif"]).exits(2).logs("named twice");
}

#[test]
fn buttons_taught_at_once_are_all_kept() {
    let sandbox = Sandbox::new();
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    for mut llk in names.map(|name| start_teaching(&sandbox, name, REGIONS[0])) {
        assert!(llk.wait().unwrap().success());
    }
    let list = sandbox.run(&["teach", "--list"]).exits(0);
    assert_eq!((list.stdout.lines().count(), list.stderr.as_str()), (names.len(), ""));
}

#[test]
fn a_kill_while_a_button_is_taught_again_leaves_the_old_button_or_the_new() {
    const KILLS: u32 = 40;
    let sandbox = Sandbox::new();
    let start = Instant::now();
    teach(&sandbox, "next", REGIONS[0]);
    let whole_run = start.elapsed();
    let entry = || ConfigFile::find(Some(&sandbox.path("llk.toml"))).load().unwrap().buttons["next"].clone();
    for step in 0..KILLS {
        let other = usize::from(entry().region[0] == 100);
        let mut llk = start_teaching(&sandbox, "next", REGIONS[other]);
        std::thread::sleep(whole_run * step / KILLS);
        llk.kill().and_then(|()| llk.wait()).unwrap();
        let [left, top, right, bottom] = entry().region;
        assert_eq!(image::image_dimensions(sandbox.path(entry().picture)).unwrap(), (right - left, bottom - top));
    }
    teach(&sandbox, "next", REGIONS[0]);
    assert_eq!([files_in(&sandbox, "").len(), files_in(&sandbox, "llk.buttons").len()], [2, 1]);
}

#[test]
fn a_run_that_cannot_start_keeps_the_earlier_gif() {
    let sandbox = Sandbox::new();
    sandbox.write("k.gif", "old");
    sandbox.write("o/x", "");
    sandbox.run(&["demo", "--gif", "k.gif", "--record", "o"]).exits(1).logs("o holds files that are no recording");
    assert_eq!(sandbox.read("k.gif"), "old");
}

#[test]
#[cfg(unix)]
fn a_folder_is_recorded_into_after_a_try_on_a_full_disk() {
    use crate::harness::Run;

    let sandbox = Sandbox::new();
    let record = [&SMALL_DEMO[..], &["--record", "r"]].concat();
    // With files limited to no bytes, each write fails as on a full disk.
    let without_room = || {
        let llk = sandbox.command(&record);
        let mut shell = std::process::Command::new("/bin/sh");
        shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"]).arg(llk.get_program()).args(llk.get_args());
        shell.current_dir(sandbox.path("")).envs(llk.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Run::of(shell).exits(1).logs("cannot use r")
    };
    without_room();
    sandbox.run(&record).exits(0);
    without_room();
    sandbox.run(&["replay", "r"]).exits(0).logs("board 1");
}

#[test]
fn the_empty_files_of_a_recording_that_never_began_are_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("r/calls.jsonl", "");
    sandbox.write("r/frames.bin", "");
    sandbox.run(&[&SMALL_DEMO[..], &["--record", "r"]].concat()).exits(0);
    assert_eq!(files_in(&sandbox, "r").len(), 2);
}

#[test]
fn a_recording_whose_frames_are_cut_replays_up_to_the_cut() {
    let sandbox = Sandbox::new();
    sandbox.run(&[&SMALL_DEMO[..], &["--record", "r"]].concat()).exits(0);
    let frames = fs::read(sandbox.path("r/frames.bin")).unwrap();
    sandbox.write("r/frames.bin", &frames[..frames.len() - 1]);
    sandbox.run(&["replay", "r"]).exits(0).logs("is cut short").logs("board 1").prints("decides as recorded");
}

#[test]
fn a_drawing_has_the_format_that_its_name_says() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "1 1\n");
    for (name, format) in [
        ("o.JPG", ImageFormat::Jpeg),
        ("o.webp", ImageFormat::WebP),
        ("o.bmp", ImageFormat::Bmp),
        ("o.gif", ImageFormat::Gif),
        ("o", ImageFormat::Png),
        ("o", ImageFormat::Png),
    ] {
        sandbox.run(&["solve", "board.txt", "--annotate", name]).exits(0);
        assert_eq!(image::guess_format(&fs::read(sandbox.path(name)).unwrap()).unwrap(), format);
    }
    sandbox.run(&["solve", "board.txt", "--annotate", "o.tiff"]).exits(2).logs("use .png");
}

#[test]
fn a_config_whose_name_begins_with_a_space_loads_its_buttons() {
    let sandbox = Sandbox::new();
    let both = ["--image", &fixtures::path(MENU), "--config", " lead.toml"];
    sandbox.run(&[&["teach", "next", "--region", REGIONS[0]], &both[..]].concat()).exits(0);
    sandbox.run(&[&["teach", "--check"], &both[..]].concat()).exits(0).prints("next: at");
}

#[test]
#[cfg(unix)]
fn control_characters_in_names_and_values_are_shown_escaped() {
    use crate::harness::Run;

    const NAME: &str = "a\x1b[2J\x07.toml";
    let (sandbox, menu, full) = (Sandbox::new(), fixtures::path(MENU), fixtures::path(FULL));
    sandbox.write("value.toml", "buttons.a = { picture = \"a\\u001b[2J\\u0007\", region = '0,0,9,9', screen = '9x9' }");
    for args in [
        &["solve", NAME][..],
        &["solve", "board.txt", NAME],
        &["replay", NAME],
        &["teach", "next", "--region", REGIONS[0], "--image", &menu, "--config", NAME],
        &["teach", "--list", "--config", NAME],
        &["calibrate", &full, "--config", NAME],
        &["teach", "--list", "--config", "value.toml"],
    ] {
        let mut as_on_a_terminal = sandbox.command(args);
        as_on_a_terminal.env("CLICOLOR_FORCE", "1");
        let Run { stdout, stderr, .. } = Run::of(as_on_a_terminal);
        let shown = stdout + &stderr;
        assert!(shown.contains(r"a\u{1b}[2J\u{7}") && !shown.contains('\x07'), "{args:?}: {shown:?}");
    }
}
