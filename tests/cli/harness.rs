//! Runs the real binary in a scratch folder, cut off from the user's config and adb server.

use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

pub struct Sandbox {
    root: TempDir,
    adb_server: SocketAddr,
    /// Never answers. It stands for the adb server and the models' hub, until a test names its own.
    silent_server: TcpListener,
}

impl Sandbox {
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        fs::create_dir(root.path().join("work")).unwrap();
        let silent_server = TcpListener::bind("127.0.0.1:0").unwrap();
        Self { root, adb_server: silent_server.local_addr().unwrap(), silent_server }
    }

    /// Points llk at an adb server that the test started.
    pub fn with_adb_server(self, address: SocketAddr) -> Self {
        assert!(address.ip().is_loopback());
        Self { adb_server: address, ..self }
    }

    /// A path in the folder that llk runs in.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    /// llk's home folder, and its `XDG_CONFIG_HOME`.
    pub fn home(&self) -> PathBuf {
        self.root.path().join("home")
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// For tests that start llk themselves. With nothing on its `PATH`, it can start no adb.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_llk"));
        command.args(args).current_dir(self.path(""));
        for name in ["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "APPDATA", "LOCALAPPDATA", "PATH"] {
            command.env(name, self.home());
        }
        command.env("LLK_LANG", "en").env_remove("LLK_MODELS").env("XDG_DATA_HOME", self.home());
        command
            .env("LLK_MODELS_HUB", format!("http://{}", self.silent_server.local_addr().unwrap()))
            .env("NO_PROXY", "*");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        for name in ["ADB", "ANDROID_HOME", "ANDROID_SDK_ROOT", "ANDROID_SERIAL", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command.env("ADB_SERVER_SOCKET", format!("tcp:{}", self.adb_server)).env("LLK_EMULATOR_PORTS", "none");
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(self.command(args))
    }
}

/// A finished run of llk.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: Command) -> Self {
        let output = assert_cmd::Command::from_std(command).timeout(Duration::from_secs(180)).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} on stdout: {self:#?}");
        self
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub fn logs(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} on stderr: {self:#?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}
