//! Ctrl-C and SIGTERM, for commands that have something to finish or clean up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;

use super::Status;

/// A flag that the first signal sets; the command then ends with [`Status::Interrupted`].
///
/// A second signal ends llk at once. A process can call this only once.
pub fn watch() -> anyhow::Result<Arc<AtomicBool>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&interrupted);
    let on_signal = move || {
        if flag.swap(true, Ordering::SeqCst) {
            std::process::exit(Status::Interrupted as i32);
        }
    };
    ctrlc::set_handler(on_signal).context("cannot watch for Ctrl-C")?;
    Ok(interrupted)
}
