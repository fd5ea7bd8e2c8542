//! Opening the services of one device, and saying why that failed.

use std::fmt::Display;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use super::server::{RequestError, Server, describe, request};
use super::stream::Stream;
use crate::device::DeviceError;

/// What the server lists for a device without a serial, which cannot be asked for by name.
const NO_SERIAL: &str = "(no serial number)";
/// How long a new server takes to find its devices, and a new connection to come online.
pub const SETTLE: Duration = Duration::from_secs(3);
pub const RETRY: Duration = Duration::from_millis(100);

/// The way to one device.
#[derive(Clone)]
pub struct Link {
    pub server: Server,
    pub serial: String,
}

impl Link {
    /// One attempt to get the device back, whatever was lost.
    pub fn mend(&self) -> Result<(), DeviceError> {
        self.server.ensure_running()?;
        self.attach()
    }

    /// Checks that the device is ready, after having the server connect to it if its serial is an address.
    pub fn attach(&self) -> Result<(), DeviceError> {
        let refusal = match self.transport() {
            Err(RequestError::Refused(refusal)) if is_address(&self.serial) && !refusal.contains("auth") => refusal,
            result => return result.map(drop).map_err(|error| self.explain(error)),
        };
        if refusal.contains("offline") {
            // The server would answer "already connected" and leave it offline.
            self.disconnect();
        }
        let answer = self.server.query(&format!("host:connect:{}", self.serial));
        let answer = answer.unwrap_or_else(|error| error.to_string());
        if !answer.contains("connected to") && !answer.contains("authenticate") {
            return Err(DeviceError::Link(format!(
                "adb cannot connect to {} ({}). Start the emulator, turn on adb in its settings and check the port{}",
                self.serial,
                answer.trim(),
                self.other_devices()
            )));
        }
        let deadline = Instant::now() + SETTLE;
        loop {
            match self.transport() {
                Err(RequestError::Refused(_)) if Instant::now() < deadline => thread::sleep(RETRY),
                result => return result.map(drop).map_err(|error| self.explain(error)),
            }
        }
    }

    /// Has the server forget a device that it reaches by its address.
    pub fn disconnect(&self) {
        let _ = self.server.query(&format!("host:disconnect:{}", self.serial));
    }

    /// Whether both the device and the server have it; a server too old to say has none.
    pub fn has_feature(&self, feature: &str) -> bool {
        let features = match self.serial.as_str() {
            NO_SERIAL => self.server.query("host:features"),
            serial => self.server.query(&format!("host-serial:{serial}:features")),
        };
        features.is_ok_and(|features| features.trim().split(',').any(|name| name == feature))
    }

    /// A stream that awaits the name of a service on the device.
    pub fn transport(&self) -> Result<Stream, RequestError> {
        match self.serial.as_str() {
            NO_SERIAL => self.server.open("host:transport-any"),
            serial => self.server.open(&format!("host:transport:{serial}")),
        }
    }

    /// Runs `command` in the device's shell. It must hold no text from a user or a device, only numbers.
    pub fn exec(&self, command: &str) -> Result<Stream, DeviceError> {
        let mut stream = self.transport().map_err(|error| self.explain(error))?;
        request(&mut stream, &format!("exec:{command}")).map_err(|error| self.explain(error))?;
        Ok(stream)
    }

    /// The same link, with its waits ended by another flag.
    pub fn cancelled_by(&self, cancel: Arc<AtomicBool>) -> Self {
        let mut link = self.clone();
        link.server.cancel = cancel;
        link
    }

    pub fn lost(&self, cause: impl Display) -> DeviceError {
        DeviceError::Link(format!(
            "lost the link to {} ({cause}). Check the cable, or restart the emulator",
            self.serial
        ))
    }

    pub fn explain(&self, error: RequestError) -> DeviceError {
        let RequestError::Refused(refusal) = error else { return self.lost(error) };
        let serial = &self.serial;
        let says = |words: &[&str]| words.iter().any(|word| refusal.contains(word));
        DeviceError::Link(if says(&["not found", "no devices"]) {
            format!("device {serial} is not connected. {PLUG_IN}{}", self.other_devices())
        } else if says(&["unauthorized", "authorizing"]) {
            format!("device {serial} is unauthorized. Unlock it and accept the \"Allow USB debugging?\" prompt")
        } else if says(&["offline", "connecting"]) {
            format!(
                "device {serial} is offline. Plug it in again or restart the emulator, or run `adb kill-server`{}",
                self.other_devices()
            )
        } else if says(&["permissions"]) {
            format!("adb has no permission to use {serial}. Install Android's udev rules and join the plugdev group")
        } else if says(&["more than one"]) {
            format!("several devices answer to {serial}. Unplug all but one")
        } else {
            format!(
                "device {serial} refused a request ({refusal}). It must be fully started and run Android 5 or later"
            )
        })
    }

    /// A sentence to end a message with, if there are any.
    fn other_devices(&self) -> String {
        let mut others = self.server.devices().unwrap_or_default();
        others.retain(|device| device.serial != self.serial);
        if others.is_empty() { String::new() } else { format!(". Or give --device one of: {}", describe(&others)) }
    }
}

pub const PLUG_IN: &str = "Plug in a phone with USB debugging on, or start an emulator with adb on in its settings";

pub fn is_address(serial: &str) -> bool {
    let host_and_port = |(host, port): (&str, &str)| {
        !["usb", "product", "model", "device"].contains(&host) && !host.contains(':') && port.parse::<u16>().is_ok()
    };
    serial.parse::<SocketAddr>().is_ok() || serial.rsplit_once(':').is_some_and(host_and_port)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_addresses_from_serials() {
        assert!(["127.0.0.1:7555", "tablet.local:5555", "[::1]:5555"].into_iter().all(is_address));
        assert!(!["emulator-5554", "model:8", "usb:1-2", "aa:bb:12", "host:99999"].into_iter().any(is_address));
    }
}
