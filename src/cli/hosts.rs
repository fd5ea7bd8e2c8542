//! Lets several hosts share one bot.

use std::time::{Duration, Instant};

use crate::bot::{Command, Event, Host};

/// Each hears every event, and any may command.
#[derive(Default)]
pub struct Hosts<'a>(Vec<&'a mut dyn Host>);

impl<'a> Hosts<'a> {
    pub fn with(mut self, host: Option<&'a mut impl Host>) -> Self {
        self.0.extend(host.map(|host| host as &mut dyn Host));
        self
    }
}

impl Host for Hosts<'_> {
    fn report(&mut self, time: Duration, event: &Event) {
        self.0.iter_mut().for_each(|host| host.report(time, event));
    }

    fn command(&mut self, time: Duration) -> Option<Command> {
        self.0.iter_mut().find_map(|host| host.command(time))
    }
}

/// Holds a simulated phone's clock back to the time since this instant.
pub struct RealTime(pub Instant);

impl Host for RealTime {
    fn report(&mut self, time: Duration, _: &Event) {
        std::thread::sleep(time.saturating_sub(self.0.elapsed()));
    }
}
