//! Opens the device that the config names.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::settings;
use crate::config::Config;
use crate::device::{Adb, AdbOptions, Desktop, DesktopOptions, Device, DeviceError, adb, desktop};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Changes nothing on the device, and works beside an llk that plays.
    Look,
    Play,
}

pub fn open(config: &Config, purpose: Purpose, interrupt: Arc<AtomicBool>) -> Result<Box<dyn Device>, DeviceError> {
    Ok(match &config.device.window {
        Some(title) => Box::new(window(title, config, purpose, interrupt)?),
        None => Box::new(android(config, purpose, interrupt)?),
    })
}

pub fn android(config: &Config, purpose: Purpose, interrupt: Arc<AtomicBool>) -> Result<Adb, DeviceError> {
    let (emulator_ports, only_looks) = (adb::emulator_ports()?, purpose == Purpose::Look);
    Adb::open(&AdbOptions { emulator_ports, only_looks, ..settings::adb_options(config, interrupt) })
}

pub fn window(
    title: &str,
    config: &Config,
    purpose: Purpose,
    interrupt: Arc<AtomicBool>,
) -> Result<Desktop, DeviceError> {
    let usual = DesktopOptions::default();
    let (only_looks, hold) = (purpose == Purpose::Look, config.device.hold.unwrap_or(usual.hold));
    desktop::open(&DesktopOptions { title: title.to_owned(), only_looks, hold, interrupt, ..usual })
}
