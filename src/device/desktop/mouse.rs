//! Shares the mouse with a person, who always comes first.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::system::{Spot, WindowId, WindowSystem};
use crate::device::DeviceError;

/// Some systems move the pointer a moment after they are asked to.
const ARRIVAL_LIMIT: Duration = Duration::from_millis(100);
const ARRIVAL_POLL: Duration = Duration::from_millis(1);

pub struct Mouse {
    system: Arc<dyn WindowSystem>,
    /// How long it must lie still before llk takes it back.
    courtesy: Duration,
    last_seen: Spot,
    last_used_by_person: Option<Instant>,
}

impl Mouse {
    pub fn new(system: Arc<dyn WindowSystem>, courtesy: Duration) -> Result<Self, DeviceError> {
        Ok(Self { last_seen: system.pointer()?, system, courtesy, last_used_by_person: None })
    }

    /// Any movement that llk did not make is a person's.
    pub fn is_in_use(&mut self) -> Result<bool, DeviceError> {
        let spot = self.system.pointer()?;
        if std::mem::replace(&mut self.last_seen, spot) != spot {
            self.last_used_by_person = Some(Instant::now());
        }
        Ok(self.last_used_by_person.is_some_and(|time| time.elapsed() < self.courtesy))
    }

    /// Returns whether it clicked, which it does only if the click is sure to reach `window`.
    pub fn click(&mut self, window: WindowId, spot: Spot, hold: Duration) -> Result<bool, DeviceError> {
        if self.is_in_use()? || !self.system.is_uncovered(window, spot)? {
            return Ok(false);
        }
        self.system.move_pointer(spot)?;
        self.last_seen = spot;
        let deadline = Instant::now() + ARRIVAL_LIMIT;
        while self.system.pointer()? != spot && Instant::now() < deadline {
            thread::sleep(ARRIVAL_POLL);
        }
        // The pointer's coming can itself bring out a hidden panel.
        if self.is_in_use()? || !self.system.is_uncovered(window, spot)? {
            return Ok(false);
        }
        self.system.set_button(true)?;
        thread::sleep(hold);
        self.system.set_button(false).map(|()| true)
    }
}
