//! Finds the `adb` program, which llk runs only to start the server.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

#[cfg(windows)]
use super::processes;
use super::stream::POLL;
use crate::device::DeviceError;
use crate::words::phrase;

const START_LIMIT: Duration = Duration::from_secs(10);
/// The programs of MuMu, LDPlayer, BlueStacks, Nox and MEmu on Windows.
const EMULATORS: [&str; 8] =
    ["MuMuPlayer", "MuMuNxDevice", "MuMuNxMain", "NemuPlayer", "dnplayer", "HD-Player", "Nox", "MEmu"];
/// Where their copies of adb lie, from the program's folder.
const BESIDE_AN_EMULATOR: [&str; 5] =
    ["adb.exe", "HD-Adb.exe", "nox_adb.exe", "../vmonitor/bin/adb_server.exe", "../../../nx_main/adb.exe"];
const MAC_EMULATORS: [&str; 2] = [
    "/Applications/MuMuPlayer.app/Contents/MacOS/MuMuEmulator.app/Contents/MacOS/tools/adb",
    "/Applications/BlueStacks.app/Contents/MacOS/hd-adb",
];

/// Runs `program`, else the first adb that there is.
pub fn start_server(program: Option<&Path>, address: SocketAddr, cancel: &AtomicBool) -> Result<(), DeviceError> {
    // The server outlives llk, and would hold open any pipe that it was given.
    #[cfg(windows)]
    processes::keep_standard_handles_from_children();
    let spawn = |program: &PathBuf| {
        let mut command = Command::new(program);
        command.args(["-P", &address.port().to_string(), "start-server"]);
        command.env_remove("ADB_SERVER_SOCKET").env_remove("ANDROID_ADB_SERVER_ADDRESS");
        let adb = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
        log::info!("{}", phrase!("adb-server-starting", program = program.display()));
        Some(adb)
    };
    let Some(mut adb) = program.map_or_else(candidates, |program| vec![program.into()]).iter().find_map(spawn) else {
        return Err(DeviceError::link(phrase!("adb-missing", server = address.to_string())));
    };
    let deadline = Instant::now() + START_LIMIT;
    while Instant::now() < deadline && !cancel.load(Ordering::Relaxed) && matches!(adb.try_wait(), Ok(None)) {
        thread::sleep(POLL);
    }
    let _ = adb.kill();
    if adb.wait().is_ok_and(|status| status.success()) {
        return Ok(());
    }
    Err(DeviceError::link(phrase!("adb-server-not-started", server = address.to_string())))
}

/// A running emulator's own copy comes first, since it would replace a server of another version.
fn candidates() -> Vec<PathBuf> {
    if let Some(program) = env::var_os("ADB").filter(|program| !program.is_empty()) {
        return vec![program.into()];
    }
    #[cfg(windows)]
    let running = processes::running_programs();
    #[cfg(not(windows))]
    let running = Vec::new();
    let named_sdks = ["ANDROID_HOME", "ANDROID_SDK_ROOT"].into_iter().filter_map(env::var_os).map(PathBuf::from);
    let studio_sdk = match env::consts::OS {
        "windows" => env::var_os("LOCALAPPDATA").map(|folder| Path::new(&folder).join("Android/Sdk")),
        "macos" => env::home_dir().map(|home| home.join("Library/Android/sdk")),
        _ => env::home_dir().map(|home| home.join("Android/Sdk")),
    };
    let beside_llk = env::current_exe().ok().and_then(|llk| Some(llk.parent()?.to_owned()));
    let tools = named_sdks.chain(studio_sdk).chain(beside_llk).map(|folder| folder.join("platform-tools").join("adb"));
    let on_mac = MAC_EMULATORS.iter().filter(|_| cfg!(target_os = "macos")).map(PathBuf::from);
    shipped_with(&running).into_iter().chain(["adb".into()]).chain(tools).chain(on_mac).collect()
}

/// The copies of adb that belong to the emulators among `programs`.
fn shipped_with(programs: &[PathBuf]) -> Vec<PathBuf> {
    let is_emulator = |program: &&PathBuf| {
        program.file_stem().is_some_and(|name| EMULATORS.iter().any(|emulator| name.eq_ignore_ascii_case(emulator)))
    };
    let folders = programs.iter().filter(is_emulator).filter_map(|program| program.parent());
    folders.flat_map(|folder| BESIDE_AN_EMULATOR.map(|adb| folder.join(adb))).filter(|adb| adb.is_file()).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_an_emulators_neighbour_is_taken_for_adb() {
        let root = tempfile::tempdir().unwrap();
        let path = |name| root.path().join(name);
        for adb in ["雷电 9/adb.exe", "BlueStacks/HD-Adb.exe", "Downloads/adb.exe"].map(path) {
            fs::create_dir_all(adb.parent().unwrap()).unwrap();
            fs::write(adb, "").unwrap();
        }
        let running = ["Downloads/setup.exe", "雷电 9/DNPlayer.exe", "BlueStacks/HD-Player.exe", "Nox/Nox.exe"];
        assert_eq!(shipped_with(&running.map(path)), ["雷电 9/adb.exe", "BlueStacks/HD-Adb.exe"].map(path));
    }
}
