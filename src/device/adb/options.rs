//! What the user decides about the link to a device.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::display::Display;
use super::encoding::CaptureMethod;
use super::input::InputMethod;

#[derive(Clone, Debug, Default)]
pub struct AdbOptions {
    /// A serial or `HOST:PORT`; else `ANDROID_SERIAL`, else the only device.
    pub serial: Option<String>,
    /// Where to look for an emulator on this computer when no device is ready.
    pub emulator_ports: Vec<u16>,
    /// Nothing will be tapped, so the device is not claimed, kept awake or given a monkey.
    pub only_looks: bool,
    pub input: InputMethod,
    pub capture: CaptureMethod,
    /// How long each tap stays down.
    pub hold: Duration,
    /// Else the display that holds the game, wherever it moves.
    pub display: Option<Display>,
    /// The game's package, which tells its display from another app's.
    pub app: Option<String>,
    /// Some devices report a lock screen while a game is playable.
    pub ignore_lock_screen: bool,
    /// Once set, no tap is sent, and calls fail promptly with [`interrupted`](crate::device::DeviceError::interrupted).
    pub interrupt: Arc<AtomicBool>,
    /// The adb server's `HOST:PORT`; else it is found as adb finds it.
    pub server: Option<String>,
    /// What starts the server; else the first adb that is found.
    pub program: Option<PathBuf>,
}
