//! Where what a person teaches on the page is stored.

use std::time::SystemTime;

use crate::bot::TaughtButton;
use crate::vision::SavedGrid;

/// An error says what went wrong, in words for the person.
pub trait Keeper: Send + Sync {
    /// When anybody last changed what is stored, which `llk teach` may do during a run.
    fn modified(&self) -> Option<SystemTime>;
    /// `None` if this keeper stores nothing.
    fn buttons(&self) -> Result<Option<Vec<TaughtButton>>, String>;
    fn save_button(&self, taught: &TaughtButton) -> Result<(), String>;
    fn remove_button(&self, name: &str) -> Result<(), String>;
    fn save_grid(&self, grid: &SavedGrid) -> Result<(), String>;
    fn forget_grid(&self) -> Result<(), String>;
}

/// Stores nothing, so that what is taught lasts for the run.
pub struct Forgetful;

impl Keeper for Forgetful {
    fn modified(&self) -> Option<SystemTime> {
        None
    }

    fn buttons(&self) -> Result<Option<Vec<TaughtButton>>, String> {
        Ok(None)
    }

    fn save_button(&self, _: &TaughtButton) -> Result<(), String> {
        Ok(())
    }

    fn remove_button(&self, _: &str) -> Result<(), String> {
        Ok(())
    }

    fn save_grid(&self, _: &SavedGrid) -> Result<(), String> {
        Ok(())
    }

    fn forget_grid(&self) -> Result<(), String> {
        Ok(())
    }
}
