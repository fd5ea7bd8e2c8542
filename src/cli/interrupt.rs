//! Ctrl-C, SIGTERM and a closed terminal, for commands that have something to finish or clean up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use anyhow::Context;

use super::status::Status;

/// Longer than it takes to end a monkey that is still starting.
const CLEAN_UP_LIMIT: Duration = Duration::from_secs(20);

/// A flag that the first signal sets; the command then ends with [`Status::Interrupted`].
///
/// A second signal ends llk at once. A process can call this only once.
pub fn watch() -> anyhow::Result<Arc<AtomicBool>> {
    watch_with_grace(Duration::ZERO)
}

/// Like [`watch`], but a second signal leaves time to put the device back as it was.
///
/// A closing terminal sends two, and so does many a finger.
pub fn watch_until_clean() -> anyhow::Result<Arc<AtomicBool>> {
    watch_with_grace(CLEAN_UP_LIMIT)
}

fn watch_with_grace(grace: Duration) -> anyhow::Result<Arc<AtomicBool>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupted);
    let on_signal = move || {
        if flag.swap(true, Ordering::SeqCst) {
            thread::sleep(grace);
            process::exit(Status::Interrupted as i32);
        }
    };
    set_handler(on_signal, &interrupted).context("cannot watch for Ctrl-C")?;
    Ok(interrupted)
}

/// A hang-up that `nohup` has had ignored stays ignored.
#[cfg(unix)]
fn set_handler(on_signal: impl FnMut() + Send + 'static, _: &Arc<AtomicBool>) -> Result<(), ctrlc::Error> {
    // SAFETY: ignoring a signal runs no code.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    ctrlc::set_handler(on_signal)?;
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

/// When its console closes, Windows ends a process as soon as the handler returns, so the handler waits for the end.
#[cfg(windows)]
fn set_handler(on_signal: impl FnMut() + Send + 'static, interrupted: &Arc<AtomicBool>) -> Result<(), ctrlc::Error> {
    use std::sync::OnceLock;

    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
    use windows_sys::core::BOOL;

    static INTERRUPTED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

    extern "system" fn on_close(event: u32) -> BOOL {
        let flag = INTERRUPTED.get().filter(|_| ![CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&event));
        if let Some(flag) = flag {
            flag.store(true, Ordering::SeqCst);
            thread::sleep(CLEAN_UP_LIMIT);
        }
        flag.is_some().into()
    }

    INTERRUPTED.get_or_init(|| interrupted.clone());
    ctrlc::set_handler(on_signal)?;
    // SAFETY: the handler is a plain function. Added last, it is called first.
    match unsafe { SetConsoleCtrlHandler(Some(on_close), true.into()) } {
        0 => Err(ctrlc::Error::System(std::io::Error::last_os_error())),
        _ => Ok(()),
    }
}
