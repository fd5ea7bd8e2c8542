//! Finds the device that the user means.

use std::collections::HashSet;
use std::net::SocketAddr;
use std::thread;
use std::time::{Duration, Instant};

use super::emulators;
use super::identity::Identity;
use super::link::{Link, RETRY, SETTLE, is_address};
use super::server::{Listed, Server, describe};
use crate::device::DeviceError;
use crate::words::{Worded, phrase};

/// The device with `serial`, else the only one. Starts the server if need be.
pub fn choose(server: &Server, serial: Option<&str>, emulator_ports: &[u16]) -> Result<Link, DeviceError> {
    let deadline = Instant::now() + if server.ensure_running()? { SETTLE } else { Duration::ZERO };
    loop {
        let link = match serial {
            Some(serial) => Ok(link_to(server, serial)),
            None => only_device(server, emulator_ports),
        };
        match link.and_then(|link| link.attach().map(|()| link)) {
            Err(_) if Instant::now() < deadline && !server.is_cancelled() => thread::sleep(RETRY),
            result => return result,
        }
    }
}

fn link_to(server: &Server, serial: &str) -> Link {
    Link { server: server.clone(), serial: serial.to_owned() }
}

fn only_device(server: &Server, emulator_ports: &[u16]) -> Result<Link, DeviceError> {
    let list = || {
        server.devices().map_err(|error| {
            DeviceError::link(phrase!("adb-no-list", server = server.to_string(), cause = error.phrase()))
        })
    };
    let mut devices = list()?;
    let may_search = server.is_local() && devices.iter().all(Listed::is_offline);
    let tried = if may_search { connect_emulators(server, emulator_ports) } else { Vec::new() };
    if !tried.is_empty() {
        devices = list()?;
        devices.retain(|device| !device.is_offline() || tried.iter().all(|link| link.serial != device.serial));
    }
    // An offline entry is worth naming only where there is nothing else.
    if !devices.iter().all(Listed::is_offline) {
        devices.retain(|device| !device.is_offline());
    }
    if devices.len() > 1 {
        devices = without_aliases(server, devices);
    }
    // Another program's port, or an emulator's second one, would clutter adb's list for its other users.
    tried.iter().filter(|link| devices.iter().all(|device| device.serial != link.serial)).for_each(Link::disconnect);
    let problem = match devices.as_slice() {
        [only] => return Ok(link_to(server, &only.serial)),
        [first, ..] if first.is_offline() => return Ok(link_to(server, &first.serial)),
        [] => phrase!("adb-no-device"),
        several => phrase!("adb-several-devices", devices = describe(several)),
    };
    Err(DeviceError::link(problem))
}

/// Has the server connect to each port on which something listens, and returns the links, good or not.
fn connect_emulators(server: &Server, ports: &[u16]) -> Vec<Link> {
    let connect = |address: SocketAddr| {
        let link = link_to(server, &address.to_string());
        if let Err(error) = link.attach() {
            log::debug!("{error}");
        }
        link
    };
    emulators::listening(ports).into_iter().map(connect).collect()
}

/// One entry for each device; of a cable and a network, the cable.
fn without_aliases(server: &Server, mut devices: Vec<Listed>) -> Vec<Listed> {
    devices.sort_by_key(|device| is_address(&device.serial) || device.serial.ends_with("._tcp"));
    let mut seen = HashSet::new();
    devices.retain(|device| {
        let identity = device.is_ready().then(|| Identity::of(&link_to(server, &device.serial)).ok()).flatten();
        identity.is_none_or(|identity| seen.insert(identity.fingerprint))
    });
    devices
}
