//! How long a failing device is put up with.

use std::time::Duration;

use super::millis;
use super::settings::Settings;
use crate::device::DeviceError;

/// How long a screen may stay black at the start; later on, it counts as any screen without a board.
const BLANK_AT_START: Duration = millis(5000);

pub struct Outage {
    started: Duration,
    /// When the link first failed, and last. Captures may work all the while that taps hang.
    link: Option<(Duration, Duration)>,
    hit_taps: bool,
    last_frame: Option<Duration>,
    /// Whether the user has heard of it, and not yet that it is over.
    is_told: bool,
}

impl Outage {
    pub fn new(started: Duration) -> Self {
        Self { started, link: None, hit_taps: false, last_frame: None, is_told: false }
    }

    /// Whether the user has yet to hear that the link is broken.
    pub fn is_news(&mut self) -> bool {
        !std::mem::replace(&mut self.is_told, true)
    }

    pub fn last_frame(&self) -> Option<Duration> {
        self.last_frame
    }

    /// Returns whether the user has yet to hear that the link is back.
    pub fn frame_came(&mut self, now: Duration) -> bool {
        self.last_frame = Some(now);
        self.link = self.link.filter(|_| self.hit_taps);
        std::mem::take(&mut self.is_told)
    }

    pub fn tap_landed(&mut self) {
        (self.link, self.hit_taps) = (None, false);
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
                let ongoing = self.link.filter(|&(_, last)| now <= last + settings.reconnect.max(settings.idle));
                let since = ongoing.map_or(now, |(since, _)| since);
                (self.link, self.hit_taps) = (Some((since, now)), from_tap || (self.hit_taps && ongoing.is_some()));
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
            let (mut outage, error) = (Outage::new(Duration::ZERO), DeviceError::Link("timed out".into()));
            let endures = |second: u64| {
                outage.frame_came(Duration::from_secs(second));
                outage.endures(&error, from_tap, Duration::from_secs(second + 5), &Settings::default())
            };
            assert_eq!((0..60).step_by(6).all(endures), !from_tap);
        }
    }
}
