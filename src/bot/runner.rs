//! The only part of the bot that touches the device: it carries out the session's effects, and feeds it the results.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::between::TaughtButton;
use super::command::Command;
use super::event::Event;
use super::session::{Effect, Input, Outcome, Session};
use super::settings::Settings;
use super::unattended::Remedy;
use crate::device::Device;

/// Whoever runs the bot. Times are on the device's clock, and neither call may block for longer than
/// it takes to read a screen's text.
pub trait Host {
    fn report(&mut self, time: Duration, event: &Event);

    /// Asked before every tap, and at least every 200 ms.
    fn command(&mut self, _time: Duration) -> Option<Command> {
        None
    }
}

/// A host that only listens, and only to [public](Event::is_public) events.
impl<F: FnMut(Duration, &Event)> Host for F {
    fn report(&mut self, time: Duration, event: &Event) {
        if event.is_public() {
            self(time, event);
        }
    }
}

/// Plays until an [`super::Ending`]. Setting `stop` also cuts a search short.
pub fn play(
    device: &mut dyn Device,
    settings: &Settings,
    buttons: Vec<TaughtButton>,
    stop: &AtomicBool,
    host: &mut dyn Host,
) -> Outcome {
    let mut session = Session::new(settings, buttons, stop, device.now());
    let mut input = Input::Tick;
    loop {
        let given = std::mem::replace(&mut input, Input::Tick);
        for effect in session.step(device.now(), given) {
            match effect {
                Effect::Report(event) => host.report(device.now(), &event),
                Effect::End(outcome) => return *outcome,
                _ if stop.load(Ordering::Relaxed) => input = Input::Command(Command::Stop),
                Effect::Capture => device.start_capture(),
                Effect::Wait(deadline) => {
                    let frame = || {
                        device
                            .wait(deadline)
                            .map_or_else(Input::Failed, |frame| frame.map_or(Input::Tick, Input::Frame))
                    };
                    input = host.command(session.now()).map_or_else(frame, Input::Command);
                }
                Effect::AskFocus => input = device.focus().map_or_else(Input::Failed, Input::Focus),
                Effect::Tap(point, press) => input = Input::Tapped(device.tap(point, press)),
                Effect::Remedy(remedy) => {
                    let worked = match remedy {
                        Remedy::Back => device.back().map(|()| true),
                        Remedy::Revive(package) => device.revive(&package),
                    };
                    input = worked.map_or_else(Input::Failed, Input::Remedied);
                }
                Effect::Reconnect => input = device.reconnect().map_or_else(Input::Failed, |()| Input::Reconnected),
            }
        }
        // A call that Ctrl-C cuts short fails, and that is no fault of the device.
        if stop.load(Ordering::Relaxed) && matches!(input, Input::Failed(_) | Input::Tapped(Err(_))) {
            input = Input::Command(Command::Stop);
        }
    }
}
