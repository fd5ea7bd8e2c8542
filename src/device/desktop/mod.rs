//! A window on this computer's desktop, played with the mouse.

mod device;
mod mouse;
#[cfg(target_os = "macos")]
mod quartz;
mod system;
#[cfg(test)]
mod tests;
mod title;
#[cfg(windows)]
mod win32;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use std::sync::Arc;

pub use device::{Desktop, DesktopOptions};
#[cfg(target_os = "macos")]
use quartz::Quartz as Native;
#[cfg(windows)]
use win32::Win32 as Native;
#[cfg(all(unix, not(target_os = "macos")))]
use x11::X11 as Native;

use super::error::DeviceError;

/// Opens a window of the system that llk runs on.
pub fn open(options: &DesktopOptions) -> Result<Desktop, DeviceError> {
    Desktop::open(Arc::new(Native::connect()?), options)
}
