//! The page as a run sees it.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::controller::Controller;
use super::gate::Gate;
use super::http;
use super::keeper::Keeper;
use super::live::Live;
use super::offer::{Download, Offer};
use super::site::Site;
use crate::bot::{Command, Event, Host, Settings, TaughtButton};
use crate::report::ending::Conclusion;

/// Time for an answer that is being made to reach its page, and for a second page to ask.
const LAST_ANSWER: Duration = Duration::from_millis(500);
/// A button that was taught with a tap is kept from the bot for this long, or it would tap it again as it fades.
const SETTLING: Duration = Duration::from_millis(1200);

pub struct Server {
    address: String,
    live: Arc<Live>,
    download: Arc<Download>,
    /// When, on the device's clock, the person's last tap has had its effect.
    settled: Duration,
}

impl Server {
    /// Serves the page on a free loopback port.
    pub fn start(settings: &Settings, buttons: Vec<TaughtButton>, keeper: Arc<dyn Keeper>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (gate, live) = (Gate::new(listener.local_addr()?.port())?, Arc::<Live>::default());
        live.update(|view| {
            view.matching = settings.matching.unwrap_or_default();
            view.has_grid = settings.saved_grid.is_some();
        });
        let controller = Controller::new(&live, buttons, keeper);
        let (address, download) = (gate.address(), Arc::clone(&controller.download));
        let site = Site::new(gate, Arc::clone(&live), controller);
        http::serve(listener, move |request| site.answer(request));
        Ok(Self { address, live, download, settled: Duration::ZERO })
    }

    /// With its token.
    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn offer_models(&self, offer: impl Offer + 'static) {
        self.download.offer(Box::new(offer));
    }

    /// Tells an open page how the run has ended, which it could not tell from a lost link once llk has quit.
    pub fn conclude(&self, conclusion: &Conclusion) {
        self.live.update(|view| view.end(conclusion));
        let deadline = Instant::now() + 6 * LAST_ANSWER;
        if self.live.is_watched(Instant::now()) {
            while !self.live.is_ending_told() && Instant::now() < deadline {
                thread::sleep(LAST_ANSWER / 20);
            }
            thread::sleep(LAST_ANSWER);
        }
    }
}

impl Host for Server {
    fn report(&mut self, time: Duration, event: &Event) {
        self.live.update(|view| view.follow(time, event));
    }

    fn command(&mut self, time: Duration) -> Option<Command> {
        let is_due = |command: &Command| time >= self.settled || !matches!(command, Command::Buttons(_));
        let command = self.live.next_command(Instant::now(), is_due)?;
        match command {
            Command::Tap(_) => self.settled = time + SETTLING,
            Command::Pause | Command::Resume => {
                self.live.update(|view| view.is_paused = matches!(command, Command::Pause))
            }
            _ => {}
        }
        Some(command)
    }
}
