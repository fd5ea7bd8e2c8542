//! A socket to the adb server on which no call outlasts its time limit or a cancellation.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use crate::words::phrase;

/// The time limit of anything that a healthy device answers at once.
pub const PROMPT: Duration = Duration::from_secs(5);
/// How soon a wait notices a cancellation.
pub const POLL: Duration = Duration::from_millis(20);
const MAX_LINE: u64 = 64 * 1024;

pub struct Stream(BufReader<TimedSocket>);

struct TimedSocket {
    socket: TcpStream,
    deadline: Instant,
    cancel: Arc<AtomicBool>,
}

impl Read for TimedSocket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if self.cancel.load(Ordering::Relaxed) {
                return Err(io::Error::other(phrase!("device-interrupted")));
            }
            if Instant::now() >= self.deadline {
                return Err(io::Error::new(ErrorKind::TimedOut, phrase!("adb-no-answer")));
            }
            if self.is_readable(POLL)? {
                return self.socket.read(buffer);
            }
        }
    }
}

impl TimedSocket {
    /// A receive time-out cannot do this: it leaves a Windows socket in an undefined state.
    fn is_readable(&self, limit: Duration) -> io::Result<bool> {
        let limit = Timespec::try_from(limit).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(&self.socket, PollFlags::IN)], Some(&limit)) {
            Err(Errno::INTR) => Ok(false),
            ready => Ok(ready? > 0),
        }
    }
}

impl Stream {
    pub fn connect(address: &SocketAddr, cancel: Arc<AtomicBool>) -> io::Result<Self> {
        let socket = TcpStream::connect_timeout(address, PROMPT)?;
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(PROMPT))?;
        Ok(Self(BufReader::new(TimedSocket { socket, deadline: Instant::now() + PROMPT, cancel })))
    }

    /// Reads fail once `limit` has passed from now.
    pub fn allow(&mut self, limit: Duration) {
        self.0.get_mut().deadline = Instant::now() + limit;
    }

    pub fn send(&mut self, text: &str) -> io::Result<()> {
        self.0.get_mut().socket.write_all(text.as_bytes())
    }

    /// The next line, without its ending.
    pub fn line(&mut self) -> io::Result<String> {
        let mut line = Vec::new();
        self.0.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)?;
        if line.is_empty() {
            return Err(closed());
        }
        Ok(String::from_utf8_lossy(&line).trim_end().to_owned())
    }

    /// The next `length` bytes, as text.
    pub fn text(&mut self, length: usize) -> io::Result<String> {
        let mut bytes = Vec::new();
        if self.0.by_ref().take(length as u64).read_to_end(&mut bytes)? < length {
            return Err(closed());
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The text that has already arrived, without waiting for more; `None` once the other end has closed.
    pub fn arrived(&mut self) -> io::Result<Option<String>> {
        if self.0.buffer().is_empty() && !self.0.get_ref().is_readable(Duration::ZERO)? {
            return Ok(Some(String::new()));
        }
        self.allow(PROMPT);
        let bytes = self.0.fill_buf()?.to_vec();
        self.0.consume(bytes.len());
        Ok((!bytes.is_empty()).then(|| String::from_utf8_lossy(&bytes).into_owned()))
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

fn closed() -> io::Error {
    io::Error::new(ErrorKind::UnexpectedEof, phrase!("adb-connection-closed"))
}
