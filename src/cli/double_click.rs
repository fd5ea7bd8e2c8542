//! A double-clicked llk.exe gets a console of its own, which would vanish with whatever was printed in it.

use std::io::{self, IsTerminal, Write};

const ADVICE: &str = "
llk is run from a terminal, not by a double click:

  1. Start your emulator or plug in your phone, and open a level of the game.
  2. In the address bar of llk.exe's folder, type  cmd  and press Enter.
  3. Type  llk play  and press Enter. If it fails,  llk doctor  says why.

For a game in a browser or another window:  llk play --window TITLE

Press Enter to close this window.
";

/// Says what to do instead, and keeps the console open until that has been read.
pub fn explain() {
    if is_alone_in_console() && io::stdin().is_terminal() {
        let _ = io::stderr().write_all(ADVICE.as_bytes());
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
