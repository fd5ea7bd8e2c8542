//! A double-clicked llk.exe gets a console of its own, which would vanish with whatever was printed in it.

use std::io::{self, IsTerminal, Write};

use crate::words::phrase;

/// Says what to do instead, and keeps the console open until that has been read.
pub fn explain() {
    if is_alone_in_console() && io::stdin().is_terminal() {
        let _ = writeln!(io::stderr(), "\n{}", phrase!("double-click"));
        let _ = io::stdin().read_line(&mut String::new());
    }
}

#[cfg(windows)]
fn is_alone_in_console() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the buffer's length is passed with it.
    unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

#[cfg(not(windows))]
fn is_alone_in_console() -> bool {
    false
}
