//! Tests of the real binary, one module a topic.

mod adb;
mod adb_clean_up;
mod adb_server;
mod calibrate;
mod demo;
mod doctor;
mod fixtures;
mod harness;
mod limits;
mod memory;
mod play;
mod solve;
mod stored_files;
mod teach;
mod usage;
mod watch;
