//! Choosing a device, and opening its services.

use std::fmt::Display;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::{Duration, Instant};

use super::server::{RequestError, Server, request};
use super::stream::Stream;
use crate::device::DeviceError;

/// What the server lists for a device without a serial, which cannot be asked for by name.
const NO_SERIAL: &str = "(no serial number)";
/// How long a new server takes to find its devices, and a new connection to come online.
const SETTLE: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(100);

/// The way to one device.
#[derive(Clone)]
pub struct Link {
    pub server: Server,
    pub serial: String,
}

impl Link {
    /// Takes the device with `serial`, else the only one.
    pub fn choose(server: Server, serial: Option<String>, server_is_new: bool) -> Result<Self, DeviceError> {
        let deadline = Instant::now() + if server_is_new { SETTLE } else { Duration::ZERO };
        loop {
            let serial = serial.clone().map_or_else(|| only_device(&server), Ok);
            let link = serial.map(|serial| Self { server: server.clone(), serial });
            match link.and_then(|link| link.attach().map(|()| link)) {
                Err(_) if Instant::now() < deadline && !server.is_cancelled() => thread::sleep(RETRY),
                result => return result,
            }
        }
    }

    /// One attempt to get the device back, whatever was lost.
    pub fn mend(&self) -> Result<(), DeviceError> {
        self.server.ensure_running()?;
        self.attach()
    }

    /// Checks that the device is ready, after having the server connect to it if its serial is an address.
    fn attach(&self) -> Result<(), DeviceError> {
        let refusal = match self.transport() {
            Err(RequestError::Refused(refusal)) if is_address(&self.serial) && !refusal.contains("auth") => refusal,
            result => return result.map(drop).map_err(|error| self.explain(error)),
        };
        if refusal.contains("offline") {
            // The server would answer "already connected" and leave it offline.
            let _ = self.server.query(&format!("host:disconnect:{}", self.serial));
        }
        let answer = self.server.query(&format!("host:connect:{}", self.serial));
        let answer = answer.unwrap_or_else(|error| error.to_string());
        if !answer.contains("connected to") && !answer.contains("authenticate") {
            return Err(DeviceError::Link(format!(
                "adb cannot connect to {} ({}). Start the emulator, turn on adb in its settings and check the port",
                self.serial,
                answer.trim()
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
            let advice = match list(&self.server) {
                Ok(devices) if !devices.is_empty() => format!("Give --device one of: {}", describe(&devices)),
                _ => PLUG_IN.to_owned(),
            };
            format!("device {serial} is not connected. {advice}")
        } else if says(&["unauthorized", "authorizing"]) {
            format!("device {serial} is unauthorized. Unlock it and accept the \"Allow USB debugging?\" prompt")
        } else if says(&["offline", "connecting"]) {
            format!("device {serial} is offline. Plug it in again or restart the emulator, or run `adb kill-server`")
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
}

const PLUG_IN: &str = "Plug in a phone with USB debugging on, or start an emulator and give --device HOST:PORT";

fn is_address(serial: &str) -> bool {
    let host_and_port = |(host, port): (&str, &str)| {
        !["usb", "product", "model", "device"].contains(&host) && !host.contains(':') && port.parse::<u16>().is_ok()
    };
    serial.parse::<SocketAddr>().is_ok() || serial.rsplit_once(':').is_some_and(host_and_port)
}

#[derive(Debug, PartialEq, Eq)]
struct Listed {
    serial: String,
    state: String,
}

fn list(server: &Server) -> Result<Vec<Listed>, RequestError> {
    Ok(parse_devices(&server.query("host:devices")?))
}

fn parse_devices(text: &str) -> Vec<Listed> {
    let rows = text.lines().filter_map(|line| line.split_once('\t'));
    rows.map(|(serial, state)| Listed { serial: serial.to_owned(), state: state.trim().to_owned() }).collect()
}

fn describe(devices: &[Listed]) -> String {
    let name = |Listed { serial, state }: &Listed| match state.as_str() {
        "device" => serial.clone(),
        _ => format!("{serial} ({state})"),
    };
    devices.iter().map(name).collect::<Vec<_>>().join(", ")
}

fn only_device(server: &Server) -> Result<String, DeviceError> {
    let problem = match list(server).as_deref() {
        Ok([only]) => return Ok(only.serial.clone()),
        Ok([]) => format!("no device is connected. {PLUG_IN}"),
        Ok(several) => format!("several devices are connected. Give --device one of: {}", describe(several)),
        Err(error) => format!("the adb server at {server} lists no devices ({error}). Run `adb kill-server`"),
    };
    Err(DeviceError::Link(problem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_devices_with_odd_serials_and_states() {
        let text = "* daemon started\r\nemulator-5554\tdevice\r\n(no serial number)\toffline\n\n\
                    adb-X (2)._adb-tls-connect._tcp\tno permissions (user in plugdev group)\ncut-of";
        assert_eq!(
            describe(&parse_devices(text)),
            "emulator-5554, (no serial number) (offline), \
             adb-X (2)._adb-tls-connect._tcp (no permissions (user in plugdev group))"
        );
    }

    #[test]
    fn tells_addresses_from_serials() {
        assert!(["127.0.0.1:7555", "tablet.local:5555", "[::1]:5555"].into_iter().all(is_address));
        assert!(!["emulator-5554", "model:8", "usb:1-2", "aa:bb:12", "host:99999"].into_iter().any(is_address));
    }
}
