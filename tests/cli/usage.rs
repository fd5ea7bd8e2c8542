//! Help, flags, the config file and exit statuses.

use crate::harness::{Run, Sandbox};

/// Cleared only by a path around the outside.
const NEEDS_EDGE_PATHS: &str = "1 -1 1\n";

fn with_board() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", NEEDS_EDGE_PATHS);
    sandbox
}

#[test]
fn help_has_examples_and_completions_know_the_modes() {
    let sandbox = Sandbox::new();
    sandbox.run(&["--help"]).exits(0).prints("Examples:").prints("Exit status:");
    sandbox.run(&["solve", "--help"]).exits(0).prints("llk solve board.txt");
    sandbox.run(&["completions", "bash"]).exits(0).prints("shear-vertical");
}

#[test]
fn wrong_flags_exit_2_with_the_fix() {
    let sandbox = with_board();
    for (flag, value, fix) in [
        ("--gravity", "dwon", "did you mean `down`"),
        ("--grid", "8x99999999999999999999", "each from 1 to 60"),
        ("--bounds", "10,10,5,5", "not a width and a height"),
        ("--budget-ms", "18446744073709551615", "from 0 to 3600000"),
        ("--config", "missing.toml", "no such config file"),
    ] {
        sandbox.run(&["solve", "board.txt", flag, value]).exits(2).logs(fix);
    }
}

#[test]
fn flags_beat_the_file_which_beats_the_defaults() {
    let sandbox = with_board();
    sandbox.run(&["solve", "board.txt"]).exits(0);
    sandbox.write("llk.toml", "[game]\nedge-paths = 'no'\n");
    sandbox.run(&["solve", "board.txt"]).exits(3);
    sandbox.run(&["solve", "board.txt", "--edge-paths", "yes"]).exits(0);
    sandbox.write("my games/连连看.toml", "version = 1\n");
    sandbox.run(&["solve", "board.txt", "--config", "my games/连连看.toml"]).exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn the_users_config_is_read_when_the_folder_has_none() {
    let sandbox = with_board();
    let folder = if cfg!(target_os = "macos") { "Library/Application Support" } else { "" };
    sandbox.write(sandbox.home().join(folder).join("llk/llk.toml"), "game.edge-paths = false");
    sandbox.run(&["solve", "board.txt"]).exits(3);
    sandbox.write("llk.toml", "");
    sandbox.run(&["solve", "board.txt"]).exits(0);
}

#[test]
fn a_wrong_config_exits_2_and_says_so_once() {
    let sandbox = with_board();
    sandbox.write("llk.toml", "[game]\ngravty = 'down'\n");
    let run = sandbox.run(&["solve", "board.txt", "-q"]).exits(2);
    assert_eq!(run.stderr, "error: llk.toml: line 2: unknown key `gravty`: did you mean `gravity`?\n");
}

#[test]
fn colour_is_only_for_terminals() {
    let sandbox = with_board();
    assert!(!sandbox.run(&["solve", "board.txt"]).stdout.contains('\x1b'));
    let mut forced = sandbox.command(&["solve", "board.txt"]);
    forced.env("CLICOLOR_FORCE", "1");
    Run::of(forced).prints("\x1b[");
}

#[test]
fn a_closed_pipe_ends_llk_quietly() {
    let sandbox = with_board();
    for args in [["solve", "board.txt"], ["completions", "zsh"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(&args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}
