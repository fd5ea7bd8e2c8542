//! Finding and asking the adb server.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, fmt};

use super::options::AdbOptions;
use super::program;
use super::stream::Stream;
use crate::device::DeviceError;
use crate::files::cause_of;
use crate::words::{Phrase, Worded, phrase};

const DEFAULT_HOST: &str = "127.0.0.1";
const DEFAULT_PORT: &str = "5037";
const MAX_REQUEST: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    /// The server answered `FAIL` with this text.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Io(#[from] io::Error),
}

impl Worded for RequestError {
    fn phrase(&self) -> Phrase {
        match self {
            Self::Refused(text) => Phrase::verbatim(text),
            Self::Io(error) => cause_of(error),
        }
    }
}

#[derive(Clone)]
pub struct Server {
    addresses: Vec<SocketAddr>,
    program: Option<PathBuf>,
    /// Ends every wait on the streams opened from here.
    pub cancel: Arc<AtomicBool>,
}

impl Server {
    pub fn locate(options: &AdbOptions) -> Result<Self, DeviceError> {
        let address = match &options.server {
            Some(address) => address.clone(),
            None => address_from(|name| env::var(name).ok().filter(|value| !value.is_empty()))?,
        };
        let mut addresses: Vec<_> = address.to_socket_addrs().map(Iterator::collect).unwrap_or_default();
        // The server listens on IPv4, and Windows takes seconds to be refused on IPv6.
        addresses.sort_by_key(SocketAddr::is_ipv6);
        if addresses.is_empty() {
            return Err(DeviceError::fatal(phrase!("adb-bad-address", address = format!("{address:?}"))));
        }
        Ok(Self { addresses, program: options.program.clone(), cancel: options.interrupt.clone() })
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    pub fn is_local(&self) -> bool {
        self.addresses[0].ip().is_loopback()
    }

    /// The same for every spelling of one server's address.
    pub fn key(&self) -> (Option<IpAddr>, u16) {
        (Some(self.addresses[0].ip()).filter(|_| !self.is_local()), self.addresses[0].port())
    }

    /// Opens `service` on the server itself.
    pub fn open(&self, service: &str) -> Result<Stream, RequestError> {
        let connect = |address| Stream::connect(address, self.cancel.clone());
        let first = connect(&self.addresses[0]);
        let mut stream =
            first.or_else(|error| self.addresses[1..].iter().find_map(|a| connect(a).ok()).ok_or(error))?;
        request(&mut stream, service)?;
        Ok(stream)
    }

    /// Opens a service that answers with one text.
    pub fn query(&self, service: &str) -> Result<String, RequestError> {
        Ok(counted_text(&mut self.open(service)?)?)
    }

    pub fn devices(&self) -> Result<Vec<Listed>, RequestError> {
        Ok(parse_devices(&self.query("host:devices")?))
    }

    /// Starts the server if it belongs on this computer and is not running. Returns whether it did.
    pub fn ensure_running(&self) -> Result<bool, DeviceError> {
        match self.query("host:version") {
            Ok(_) => Ok(false),
            Err(RequestError::Io(error)) if error.kind() == ErrorKind::ConnectionRefused && self.is_local() => {
                program::start_server(self.program.as_deref(), self.addresses[0], &self.cancel).map(|()| true)
            }
            Err(error) => {
                Err(DeviceError::link(phrase!("adb-server-silent", server = self.to_string(), cause = error.phrase())))
            }
        }
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.addresses[0].fmt(f)
    }
}

/// A line of `adb devices`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub serial: String,
    pub state: String,
}

impl Listed {
    pub fn is_ready(&self) -> bool {
        self.state == "device"
    }

    pub fn is_offline(&self) -> bool {
        ["offline", "connecting"].contains(&self.state.as_str())
    }
}

fn parse_devices(text: &str) -> Vec<Listed> {
    let rows = text.lines().filter_map(|line| line.split_once('\t'));
    rows.map(|(serial, state)| Listed { serial: serial.to_owned(), state: state.trim().to_owned() }).collect()
}

pub fn describe(devices: &[Listed]) -> String {
    let name = |device: &Listed| {
        let Listed { serial, state } = device;
        if device.is_ready() { serial.clone() } else { format!("{serial} ({state})") }
    };
    devices.iter().map(name).collect::<Vec<_>>().join(", ")
}

/// Once the server accepts, the stream belongs to `service`.
pub fn request(stream: &mut Stream, service: &str) -> Result<(), RequestError> {
    if service.len() > MAX_REQUEST {
        return Err(RequestError::Refused("the name is too long".into()));
    }
    stream.send(&format!("{:04x}{service}", service.len()))?;
    match stream.text(4)?.as_str() {
        "OKAY" => Ok(()),
        "FAIL" => Err(RequestError::Refused(counted_text(stream)?)),
        _ => Err(not_adb().into()),
    }
}

fn counted_text(stream: &mut Stream) -> io::Result<String> {
    let length = usize::from_str_radix(&stream.text(4)?, 16).map_err(|_| not_adb())?;
    stream.text(length)
}

fn not_adb() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, phrase!("adb-foreign-answer"))
}

fn address_from(variable: impl Fn(&str) -> Option<String>) -> Result<String, DeviceError> {
    let Some(socket) = variable("ADB_SERVER_SOCKET") else {
        let host = variable("ANDROID_ADB_SERVER_ADDRESS").unwrap_or(DEFAULT_HOST.into());
        let port = variable("ANDROID_ADB_SERVER_PORT").unwrap_or(DEFAULT_PORT.into());
        return Ok(format!("{host}:{port}"));
    };
    match socket.strip_prefix("tcp:") {
        Some(address) if address.contains(':') => Ok(address.to_owned()),
        Some(port) => Ok(format!("{DEFAULT_HOST}:{port}")),
        None => Err(DeviceError::fatal(phrase!("adb-bad-socket", socket = format!("{socket:?}")))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(variables: &[(&str, &str)]) -> Result<String, DeviceError> {
        address_from(|name| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string()))
    }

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
    fn reads_the_environment_as_adb_does() {
        let (host, port) = (("ANDROID_ADB_SERVER_ADDRESS", "desk"), ("ANDROID_ADB_SERVER_PORT", "7"));
        assert_eq!(address(&[]).unwrap(), "127.0.0.1:5037");
        assert_eq!(address(&[port]).unwrap(), "127.0.0.1:7");
        assert_eq!(address(&[host, port]).unwrap(), "desk:7");
        assert_eq!(address(&[host, port, ("ADB_SERVER_SOCKET", "tcp:9")]).unwrap(), "127.0.0.1:9");
        assert_eq!(address(&[("ADB_SERVER_SOCKET", "tcp:[::1]:9")]).unwrap(), "[::1]:9");
        assert!(address(&[("ADB_SERVER_SOCKET", "localfilesystem:/s")]).unwrap_err().to_string().contains("tcp:PORT"));
    }
}
