//! However `llk play` ends, the device is left as it was found, or the user is told.

use image::RgbImage;

use crate::adb_server::AdbServer;
use crate::harness::Sandbox;

fn without_board() -> (AdbServer, Sandbox) {
    let server = AdbServer::start(RgbImage::from_pixel(320, 200, [40, 90, 160].into()));
    let sandbox = Sandbox::new().with_adb_server(server.address());
    (server, sandbox)
}

#[test]
fn a_refused_restore_is_reported() {
    let (server, sandbox) = without_board();
    let play = || sandbox.run(&["play", "--input", "monkey", "--idle-seconds", "1"]).exits(4);
    assert!(!play().stderr.contains("auto-rotate") && server.android().is_clean());
    server.android().refuses_settings = true;
    play().logs("auto-rotate");
}

#[cfg(unix)]
mod signals {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Stdio};
    use std::thread;
    use std::time::Duration;

    use super::*;

    fn start(sandbox: &Sandbox, hang_up: libc::sighandler_t) -> Child {
        let mut command = sandbox.command(&["play", "--input", "monkey", "--idle-seconds", "120"]);
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            command.pre_exec(move || {
                libc::signal(libc::SIGHUP, hang_up);
                Ok(())
            })
        };
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    fn send(child: &Child, signal: libc::c_int) {
        // SAFETY: the child has not been waited for, so the id is still its own.
        assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
    }

    fn wait_for_more_captures(server: &AdbServer) {
        let captures = || server.android().commands.iter().filter(|command| command.contains("screencap")).count();
        let enough = captures() + 3;
        assert!((0..6000).inspect(|_| thread::sleep(Duration::from_millis(10))).any(|_| captures() >= enough));
    }

    #[test]
    fn a_second_signal_does_not_cut_the_clean_up_short() {
        for signal in [libc::SIGHUP, libc::SIGINT] {
            let (server, sandbox) = without_board();
            let mut child = start(&sandbox, libc::SIG_DFL);
            wait_for_more_captures(&server);
            let stalled_device = server.android();
            for _ in 0..3 {
                send(&child, signal);
                thread::sleep(Duration::from_millis(100));
            }
            drop(stalled_device);
            assert_eq!(child.wait().unwrap().code(), Some(130));
            assert!(server.android().is_clean());
        }
    }

    #[test]
    fn under_nohup_a_hang_up_is_ignored() {
        let (server, sandbox) = without_board();
        let mut child = start(&sandbox, libc::SIG_IGN);
        wait_for_more_captures(&server);
        send(&child, libc::SIGHUP);
        wait_for_more_captures(&server);
        send(&child, libc::SIGTERM);
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}
