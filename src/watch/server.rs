//! The page as a run sees it.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::gate::Gate;
use super::http;
use super::keeper::Keeper;
use super::live::Live;
use super::site::Site;
use super::workshop::Workshop;
use crate::bot::{Command, Event, Host, TaughtButton};
use crate::game::Matching;

/// Time for an answer that is being made to reach its page, and for a second page to ask.
const LAST_ANSWER: Duration = Duration::from_millis(500);
/// A button that was taught with a tap is kept from the bot for this long, or it would tap it again as it fades.
const SETTLING: Duration = Duration::from_millis(1200);

pub struct Server {
    address: String,
    live: Arc<Live>,
    /// When, on the device's clock, the person's last tap has had its effect.
    settled: Duration,
}

impl Server {
    /// Serves the page on a free loopback port. A marked board is read by `matching` until the bot has found one.
    pub fn start(matching: Matching, buttons: Vec<TaughtButton>, keeper: Box<dyn Keeper>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let (gate, live) = (Gate::new(listener.local_addr()?.port())?, Arc::<Live>::default());
        live.update(|view| view.matching = matching);
        let address = gate.address();
        let site = Site::new(gate, Arc::clone(&live), Workshop::new(Arc::clone(&live), buttons, keeper));
        http::serve(listener, move |request| site.answer(request));
        Ok(Self { address, live, settled: Duration::ZERO })
    }

    /// With its token.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Tells an open page how the run has ended, which it could not tell from a lost link once llk has quit.
    pub fn conclude(&self, ending: &'static str, problem: Option<String>) {
        self.live.update(|view| view.end(ending, problem));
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
