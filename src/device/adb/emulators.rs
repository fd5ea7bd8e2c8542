//! The ports on which emulators offer adb.

use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use crate::device::DeviceError;
use crate::words::phrase;

/// Replaces the usual ports: a list with commas, or `none`.
const VARIABLE: &str = "LLK_EMULATOR_PORTS";
/// Those of the first four instances, where an emulator has several.
const USUAL_PORTS: [&[u16]; 5] = [
    &[16384, 16385, 16416, 16448, 16480, 7555], // MuMu
    &[5555, 5557, 5559, 5561],                  // LDPlayer
    &[5556, 5565, 5575, 5585],                  // BlueStacks, whose first instance has 5555 if that is free
    &[62001, 62025, 62026, 62027, 59865],       // Nox
    &[21503, 21513, 21523, 21533],              // MEmu
];
/// The names of its folder and its registry key, in the international and the Chinese edition.
const BLUESTACKS_EDITIONS: [&str; 2] = ["BlueStacks_nxt", "BlueStacks_nxt_cn"];
/// With Hyper-V, BlueStacks takes a new port at each start and notes it here.
const BLUESTACKS_CONFIG: &str = "bluestacks.conf";
/// A listening port of this computer accepts at once, but Windows takes seconds to refuse a closed one.
const CONNECT_LIMIT: Duration = Duration::from_millis(300);

/// The ports to try on this computer.
pub fn ports() -> Result<Vec<u16>, DeviceError> {
    if let Some(list) = env::var_os(VARIABLE) {
        return parse_list(&list.to_string_lossy());
    }
    let mut ports = USUAL_PORTS.concat();
    let folders = BLUESTACKS_EDITIONS.into_iter().flat_map(bluestacks_folders);
    let configs = folders.filter_map(|folder| fs::read(folder.join(BLUESTACKS_CONFIG)).ok());
    ports.extend(configs.flat_map(|config| bluestacks_ports(&String::from_utf8_lossy(&config))));
    ports.sort_unstable();
    ports.dedup();
    Ok(ports)
}

/// Those of `ports` on which something listens.
pub fn listening(ports: &[u16]) -> Vec<SocketAddr> {
    let probe = |port| {
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        TcpStream::connect_timeout(&address, CONNECT_LIMIT).is_ok().then_some(address)
    };
    thread::scope(|scope| {
        let probes: Vec<_> = ports.iter().map(|&port| scope.spawn(move || probe(port))).collect();
        probes.into_iter().filter_map(|probe| probe.join().ok()?).collect()
    })
}

fn parse_list(list: &str) -> Result<Vec<u16>, DeviceError> {
    let words = list.split([',', ' ']).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none"));
    words
        .map(str::parse::<u16>)
        .collect::<Result<_, _>>()
        .map_err(|_| DeviceError::fatal(phrase!("adb-bad-ports", variable = VARIABLE, list = format!("{list:?}"))))
}

/// The usual folder for its data, and the one that the user chose when installing it.
fn bluestacks_folders(edition: &str) -> impl Iterator<Item = PathBuf> {
    let usual = env::var_os("ProgramData").map(|folder| Path::new(&folder).join(edition));
    #[cfg(windows)]
    let chosen = super::registry::machine_text(&format!(r"SOFTWARE\{edition}"), "UserDefinedDir").map(PathBuf::from);
    #[cfg(not(windows))]
    let chosen = None;
    usual.into_iter().chain(chosen)
}

fn bluestacks_ports(config: &str) -> Vec<u16> {
    let values = config.lines().filter_map(|line| line.split_once(".status.adb_port="));
    values.filter_map(|(_, value)| value.trim().trim_matches('"').parse::<u16>().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_list_of_ports() {
        assert_eq!(parse_list("7001, 7002,"), Ok(vec![7001, 7002]));
        assert_eq!(["none", ""].map(parse_list), [Ok(vec![]), Ok(vec![])]);
        assert!(parse_list("7001,70000").unwrap_err().to_string().contains(VARIABLE));
    }

    #[test]
    fn reads_the_port_that_bluestacks_has_now() {
        let config = "bst.instance.Pie64.adb_port=\"5555\"\r\nbst.instance.Pie64.status.adb_port=\"51234\"\r\n";
        assert_eq!(bluestacks_ports(config), [51234]);
    }
}
