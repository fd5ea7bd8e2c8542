//! Tests of the real binary, one module a topic.

mod adb;
mod adb_server;
mod doctor;
mod harness;
mod usage;
