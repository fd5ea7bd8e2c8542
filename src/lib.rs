//! The inside of the `llk` command.
//!
//! **This is no API.** The library target exists so that llk's own tests and benchmarks can reach
//! the inside; any item may change or vanish in any release.
#![doc(hidden)]

pub mod bot;
pub mod cli;
pub mod config;
pub mod device;
pub mod files;
pub mod game;
pub mod history;
pub mod menu;
pub mod plan;
pub mod raster;
pub mod report;
pub mod sim;
pub mod text;
pub mod vision;
pub mod watch;
pub mod words;
