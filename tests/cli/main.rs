//! Tests of the real binary, one module a topic.

mod adb;
mod adb_server;
mod calibrate;
mod doctor;
mod fixtures;
mod harness;
mod solve;
mod teach;
mod usage;
