//! Tests of the real binary, one module a topic.

mod adb;
mod adb_clean_up;
mod adb_server;
mod calibrate;
mod demo;
mod doctor;
mod fixtures;
mod harness;
mod language;
mod limits;
mod memory;
mod menu;
mod models;
#[cfg(unix)]
mod notify;
mod play;
mod run_log;
mod solve;
mod stored_files;
mod teach;
#[cfg(target_os = "linux")]
mod terminal;
mod usage;
mod watch;
