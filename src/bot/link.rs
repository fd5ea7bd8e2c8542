//! The link to the device: whether a capture is under way, and how long failures are put up with.

use std::time::Duration;

use super::millis;
use super::settings::Settings;
use crate::device::DeviceError;

/// How long a screen may stay black at the start; later on, it counts as any screen without a board.
const BLANK_AT_START: Duration = millis(5000);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// With the time at which the last capture began.
    Idle(Option<Duration>),
    Capturing,
    /// With the time at which to try to mend it.
    Broken(Duration),
}

pub struct Link {
    activity: Activity,
    started: Duration,
    /// When it first failed, and last. Captures may work all the while that taps hang.
    outage: Option<(Duration, Duration)>,
    have_taps_failed: bool,
    last_frame: Option<Duration>,
    /// Whether the user has heard that it is broken, and not yet that it is back.
    is_told: bool,
}

impl Link {
    pub fn new(started: Duration) -> Self {
        let activity = Activity::Idle(None);
        Self { activity, started, outage: None, have_taps_failed: false, last_frame: None, is_told: false }
    }

    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// Whether the user has yet to hear that it is broken.
    pub fn is_news(&mut self) -> bool {
        !std::mem::replace(&mut self.is_told, true)
    }

    /// When the latest frame arrived.
    pub fn last_frame(&self) -> Option<Duration> {
        self.last_frame
    }

    pub fn capture_began(&mut self) {
        self.activity = Activity::Capturing;
    }

    /// For a frame whose capture `began` then. Returns whether the user has yet to hear that the link is back.
    pub fn frame_came(&mut self, began: Duration, now: Duration) -> bool {
        (self.activity, self.last_frame) = (Activity::Idle(Some(began)), Some(now));
        self.outage = self.outage.filter(|_| self.have_taps_failed);
        std::mem::take(&mut self.is_told)
    }

    pub fn tap_landed(&mut self) {
        (self.outage, self.have_taps_failed) = (None, false);
    }

    pub fn was_mended(&mut self) {
        self.activity = Activity::Idle(None);
    }

    /// After an `error` that it [endures](Self::endures), a broken link is left alone for a `pause`.
    pub fn rest(&mut self, error: &DeviceError, now: Duration, pause: Duration) {
        let is_broken = matches!(error, DeviceError::Link(_)) || matches!(self.activity, Activity::Broken(_));
        self.activity = if is_broken { Activity::Broken(now + pause) } else { Activity::Idle(Some(now)) };
    }

    /// Whether to go on after `error`, which came from a tap or from another call.
    pub fn endures(&mut self, error: &DeviceError, from_tap: bool, now: Duration, settings: &Settings) -> bool {
        match error {
            DeviceError::Fatal(_) => false,
            // An unattended run waits for a device that has worked.
            _ if settings.duration.is_some() && self.last_frame.is_some() => true,
            DeviceError::Blank(_) => {
                now <= self.last_frame.map_or(self.started + BLANK_AT_START.min(settings.idle), |at| at + settings.idle)
            }
            DeviceError::Link(_) => {
                let ongoing = self.outage.filter(|&(_, last)| now <= last + settings.reconnect.max(settings.idle));
                let since = ongoing.map_or(now, |(since, _)| since);
                self.outage = Some((since, now));
                self.have_taps_failed = from_tap || (self.have_taps_failed && ongoing.is_some());
                now <= since + settings.reconnect
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_end_an_outage_unless_it_is_the_taps_that_fail() {
        for from_tap in [false, true] {
            let (mut link, error) = (Link::new(Duration::ZERO), DeviceError::Link("timed out".into()));
            let endures = |second: u64| {
                link.frame_came(Duration::from_secs(second), Duration::from_secs(second));
                link.endures(&error, from_tap, Duration::from_secs(second + 5), &Settings::default())
            };
            assert_eq!((0..60).step_by(6).all(endures), !from_tap);
        }
    }
}
