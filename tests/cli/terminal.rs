//! What llk does only on a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::ptr::{null, null_mut};

use crate::harness::Sandbox;
use crate::models::wrong_hub;

/// Runs it in the foreground of a terminal of 100x40, on which `typed` is typed. Gives all that is shown.
fn on_terminal(mut command: Command, typed: &str) -> String {
    let (mut outer, mut inner) = (0, 0);
    let size = libc::winsize { ws_row: 40, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the pointers are valid or null, and each new descriptor gets one owner.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(libc::openpty(&mut outer, &mut inner, null_mut(), null(), &size), 0);
        libc::fcntl(inner, libc::F_SETFD, libc::FD_CLOEXEC);
        (File::from_raw_fd(outer), OwnedFd::from_raw_fd(inner))
    };
    command.env("TERM", "xterm-256color");
    command.stdin(terminal.try_clone().unwrap()).stdout(terminal.try_clone().unwrap()).stderr(terminal);
    // SAFETY: both calls are safe between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::setsid();
            libc::ioctl(0, libc::TIOCSCTTY, 0);
            Ok(())
        });
    }
    let mut llk = command.spawn().unwrap();
    drop(command);
    keyboard.write_all(typed.as_bytes()).unwrap();
    let mut shown = Vec::new();
    // Linux ends a terminal that nobody has open with an error.
    let _ = keyboard.read_to_end(&mut shown);
    llk.wait().unwrap();
    String::from_utf8_lossy(&shown).into_owned()
}

#[test]
fn the_download_is_offered_once_and_only_a_yes_starts_it() {
    let (hub, requests) = wrong_hub();
    let menu = |sandbox: &Sandbox, answer| {
        let mut command = sandbox.command(&["menu", "screen.png"]);
        command.env("LLK_MODELS_HUB", &hub);
        on_terminal(command, answer)
    };
    let sandbox = Sandbox::new();
    let [first, second] = ["\n", "y\n"].map(|answer| menu(&sandbox, answer));
    assert!(first.contains("Download them now") && !second.contains("Download them now"), "{first}{second}");
    assert!(second.contains("llk models --fetch") && requests.try_recv().is_err(), "{second}");

    let accepted = menu(&Sandbox::new(), "Ｙ\n");
    assert!(accepted.contains("SHA-256") && requests.try_recv().is_ok(), "{accepted}");
}

#[test]
fn the_board_is_drawn_as_tiles_with_a_link() {
    let shown = on_terminal(Sandbox::new().command(&["demo", "--grid", "4x6", "--boards", "1"]), "");
    assert!(shown.contains("\x1b[48;5;") && shown.contains('●') && shown.contains(['━', '┃']), "{shown}");
}
