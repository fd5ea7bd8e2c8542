//! Saves and restores the two settings that monkey changes as it exits.

use std::io;

use super::link::Link;
use super::stream::{PROMPT, Stream};
use crate::device::DeviceError;
use crate::words::phrase;

const SETTINGS: [&str; 2] = ["accelerometer_rotation", "user_rotation"];
const END_OF_VALUE: &str = "llk-saved";

/// The value of each of [`SETTINGS`]; `None` where it is unset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rotation([Option<u32>; 2]);

impl Rotation {
    /// Commands whose output [`Rotation::read`] takes.
    pub fn query() -> String {
        SETTINGS.map(|name| format!("settings get system {name}; echo {END_OF_VALUE}; ")).concat()
    }

    pub fn read(output: &mut Stream) -> io::Result<Self> {
        let mut values = [None; 2];
        for value in &mut values {
            output.allow(PROMPT);
            loop {
                match output.line()?.as_str() {
                    END_OF_VALUE => break,
                    line => *value = line.parse().ok().or(*value),
                }
            }
        }
        Ok(Self(values))
    }

    /// Some devices refuse, which only reading the settings back shows for certain.
    pub fn restore(self, link: &Link) -> Result<(), DeviceError> {
        let restore = |(name, value)| match value {
            Some(value) => format!("settings put system {name} {value}; "),
            None => format!("settings delete system {name}; "),
        };
        let commands: String = SETTINGS.into_iter().zip(self.0).map(restore).collect();
        let now = Self::read(&mut link.exec(&(commands + &Self::query()))?).map_err(|error| link.lost(error))?;
        // An unset value acts as 0.
        if now.0.map(Option::unwrap_or_default) != self.0.map(Option::unwrap_or_default) {
            log::warn!("{}", phrase!("monkey-rotation-not-restored"));
        }
        Ok(())
    }
}
