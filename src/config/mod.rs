//! The config file as plain data, and its reading and rewriting. docs/config.md describes each setting.

pub mod buttons;
mod document;
mod error;
mod file;
mod parse;
mod read;
mod settings;
mod syntax;
#[cfg(test)]
mod tests;
pub mod value;

pub use error::ConfigError;
pub use file::ConfigFile;
pub use parse::parse;
pub use settings::{
    After, ButtonEntry, Capture, Config, DeviceSettings, GameSettings, GridSettings, Input, MeasuredGrid, PlaySettings,
    SolveSettings,
};
