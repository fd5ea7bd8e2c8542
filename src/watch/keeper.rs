//! Where what a person teaches on the page is stored.

use crate::bot::TaughtButton;
use crate::vision::SavedGrid;

/// An error says what went wrong, in words for the person.
pub trait Keeper: Send + Sync {
    fn save_button(&self, taught: &TaughtButton) -> Result<(), String>;
    fn remove_button(&self, name: &str) -> Result<(), String>;
    fn save_grid(&self, grid: &SavedGrid) -> Result<(), String>;
}

/// Stores nothing, so that what is taught lasts for the run.
pub struct Forgetful;

impl Keeper for Forgetful {
    fn save_button(&self, _: &TaughtButton) -> Result<(), String> {
        Ok(())
    }

    fn remove_button(&self, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn save_grid(&self, _: &SavedGrid) -> Result<(), String> {
        Ok(())
    }
}
