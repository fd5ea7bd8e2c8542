//! The [`Device`] trait, and what stands behind it.

pub mod adb;
mod claim;
pub mod desktop;
mod error;
mod focus;
mod interface;
pub mod recording;

pub use self::adb::{Adb, AdbOptions, CaptureMethod, Display, InputMethod};
pub use self::desktop::{Desktop, DesktopOptions};
pub use self::error::{DeviceError, Reason};
pub use self::focus::{Focus, package_of, window_phrase};
pub use self::interface::{Device, Frame, Point, Span};
pub use self::recording::{Recorder, Replay};
