//! The [`Device`] trait, and what stands behind it.

pub mod adb;
mod claim;
pub mod desktop;
mod interface;
pub mod recording;

pub use self::adb::{Adb, AdbOptions, CaptureMethod, Display, InputMethod};
pub use self::desktop::{Desktop, DesktopOptions};
pub use self::interface::{Device, DeviceError, Focus, Frame, Point, Span, package_of};
pub use self::recording::{Recorder, Replay};
