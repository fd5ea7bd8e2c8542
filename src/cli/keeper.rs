//! Stores what is taught on the page as `llk teach` and `llk calibrate` would.

use super::{buttons, settings};
use crate::bot::TaughtButton;
use crate::config::{self, ConfigFile};
use crate::vision::SavedGrid;
use crate::watch::Keeper;

impl Keeper for ConfigFile {
    fn save_button(&self, taught: &TaughtButton) -> Result<(), String> {
        buttons::save(self, taught).map(drop).map_err(|error| error.to_string())
    }

    fn remove_button(&self, name: &str) -> Result<(), String> {
        config::buttons::remove(self, name).map_err(|error| error.to_string())
    }

    fn save_grid(&self, grid: &SavedGrid) -> Result<(), String> {
        ConfigFile::save_grid(self, &settings::measured(&grid.lattice, grid.screen), &[])
            .map_err(|error| error.to_string())
    }
}
