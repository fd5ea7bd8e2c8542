//! Opening the services of one device, and saying why that failed.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use super::server::{RequestError, Server, describe, request};
use super::stream::Stream;
use crate::device::DeviceError;
use crate::files::cause_of;
use crate::words::{Phrase, Worded, phrase};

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
        let answer = answer.unwrap_or_else(|error| error.phrase().english());
        if !answer.contains("connected to") && !answer.contains("authenticate") {
            let problem = phrase!("adb-cannot-connect", serial = &self.serial, answer = answer.trim());
            return Err(DeviceError::link(self.with_other_devices(problem)));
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

    pub fn lost(&self, error: io::Error) -> DeviceError {
        self.lost_by(cause_of(&error))
    }

    pub fn lost_by(&self, cause: Phrase) -> DeviceError {
        DeviceError::link(phrase!("adb-link-lost", serial = &self.serial, cause = cause))
    }

    pub fn explain(&self, error: RequestError) -> DeviceError {
        let RequestError::Refused(refusal) = error else { return self.lost_by(error.phrase()) };
        let serial = &self.serial;
        let says = |words: &[&str]| words.iter().any(|word| refusal.contains(word));
        DeviceError::link(if says(&["not found", "no devices"]) {
            self.with_other_devices(phrase!("adb-not-connected", serial = serial))
        } else if says(&["unauthorized", "authorizing"]) {
            phrase!("adb-unauthorized", serial = serial)
        } else if says(&["offline", "connecting"]) {
            self.with_other_devices(phrase!("adb-offline", serial = serial))
        } else if says(&["permissions"]) {
            phrase!("adb-no-permission", serial = serial)
        } else if says(&["more than one"]) {
            phrase!("adb-same-serial", serial = serial)
        } else if refusal.trim() == "closed" {
            phrase!("adb-commands-closed", serial = serial)
        } else {
            phrase!("adb-refused", serial = serial, refusal = &refusal)
        })
    }

    fn with_other_devices(&self, problem: Phrase) -> Phrase {
        let mut others = self.server.devices().unwrap_or_default();
        others.retain(|device| device.serial != self.serial);
        if others.is_empty() {
            problem
        } else {
            phrase!("adb-or-others", problem = problem, devices = describe(&others))
        }
    }
}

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
