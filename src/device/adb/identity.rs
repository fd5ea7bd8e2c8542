//! What tells one device from another, whichever serial it is listed under.

use std::io;
use std::time::Duration;

use super::link::Link;
use super::shell::Shell;
use crate::device::DeviceError;

const SDK: &str = "getprop ro.build.version.sdk";
/// No one of these will do: emulators share a serial number, clones an Android id, and containers a boot.
const FINGERPRINT: &str = "getprop ro.serialno; settings get secure android_id; cat /proc/sys/kernel/random/boot_id";

pub struct Identity {
    /// Android's API level.
    pub sdk: Option<u32>,
    /// Only ever compared, on this computer.
    pub fingerprint: String,
}

impl Identity {
    pub fn of(link: &Link) -> Result<Self, DeviceError> {
        let mut shell = Shell::open(link)?;
        let mut ask = || {
            shell.send(SDK).and_then(|()| shell.send(FINGERPRINT))?;
            io::Result::Ok((shell.output(Duration::ZERO)?, shell.output(Duration::ZERO)?))
        };
        let (sdk, ids) = ask().map_err(|error| link.lost(error))?;
        let sdk = sdk.lines().find_map(|line| line.parse().ok());
        Ok(Self { sdk, fingerprint: fingerprint(&ids).unwrap_or_else(|| link.serial.clone()) })
    }
}

fn fingerprint(output: &str) -> Option<String> {
    // An id is one word, and an error several.
    let is_id = |line: &&str| line.split_whitespace().count() == 1 && !["null", "unknown"].contains(line);
    Some(output.lines().filter(is_id).collect::<Vec<_>>().join(" ")).filter(|ids| !ids.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_and_missing_values_identify_nothing() {
        assert_eq!(fingerprint("unknown\nnull\n\ncat: boot_id: Permission denied\n"), None);
        assert_eq!(fingerprint("WARNING: linker: unused DT entry\nA1\nnull\n5e-e0\n").as_deref(), Some("A1 5e-e0"));
    }
}
