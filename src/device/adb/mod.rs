//! An Android device, reached through the adb server's socket.

mod auto_rotate;
mod capture;
mod choose;
mod device;
mod display;
mod emulators;
mod encoding;
mod follow;
mod geometry;
mod identity;
mod input;
mod link;
mod lookout;
mod monkey;
mod options;
mod packets;
#[cfg(windows)]
mod processes;
mod program;
mod race;
#[cfg(windows)]
mod registry;
mod revive;
mod server;
mod shell;
mod stream;
mod tapper;
mod windows;

pub use device::Adb;
pub use display::Display;
pub use emulators::ports as emulator_ports;
pub use encoding::{CaptureMethod, Encoding};
pub use input::{InputMethod, monkey_would_help};
pub use options::AdbOptions;
pub use race::handicapped;
