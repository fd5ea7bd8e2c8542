//! Stores what is taught on the page as `llk teach` and `llk calibrate` would.

use std::time::SystemTime;

use super::{buttons, settings};
use crate::bot::TaughtButton;
use crate::config::{self, ConfigError, ConfigFile};
use crate::vision::SavedGrid;
use crate::watch::Keeper;

impl Keeper for ConfigFile {
    fn modified(&self) -> Option<SystemTime> {
        self.path().metadata().and_then(|file| file.modified()).ok()
    }

    fn buttons(&self) -> Result<Option<Vec<TaughtButton>>, String> {
        let stored = self.load_or_default().and_then(|config| buttons::load_all(self, &config));
        stored.map(Some).map_err(explain)
    }

    fn save_button(&self, taught: &TaughtButton) -> Result<(), String> {
        buttons::save(self, taught).map(drop).map_err(explain)
    }

    fn remove_button(&self, name: &str) -> Result<(), String> {
        config::buttons::remove(self, name).map_err(explain)
    }

    fn save_grid(&self, grid: &SavedGrid) -> Result<(), String> {
        ConfigFile::save_grid(self, &settings::measured(&grid.lattice, grid.screen), &[]).map_err(explain)
    }

    fn forget_grid(&self) -> Result<(), String> {
        ConfigFile::forget_grid(self).map_err(explain)
    }
}

/// With its cause, such as a full disk.
fn explain(error: ConfigError) -> String {
    format!("{:#}", anyhow::Error::from(error))
}
