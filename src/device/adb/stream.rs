//! A socket to the adb server on which no call outlasts its time limit or a cancellation.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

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
                return Err(io::Error::other("cancelled"));
            }
            if Instant::now() >= self.deadline {
                return Err(io::Error::new(ErrorKind::TimedOut, "no answer in time"));
            }
            match self.socket.read(buffer) {
                Err(error) if is_idle(&error) => {}
                result => return result,
            }
        }
    }
}

fn is_idle(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

impl Stream {
    pub fn connect(address: &SocketAddr, cancel: Arc<AtomicBool>) -> io::Result<Self> {
        let socket = TcpStream::connect_timeout(address, PROMPT)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(POLL))?;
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
        let mut bytes = self.0.buffer().to_vec();
        self.0.consume(bytes.len());
        let socket = &self.0.get_ref().socket;
        socket.set_nonblocking(true)?;
        let read = socket.take(MAX_LINE).read_to_end(&mut bytes);
        socket.set_nonblocking(false)?;
        let open = !bytes.is_empty() || read.is_err_and(|error| is_idle(&error));
        Ok(open.then(|| String::from_utf8_lossy(&bytes).into_owned()))
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

fn closed() -> io::Error {
    io::Error::new(ErrorKind::UnexpectedEof, "the connection closed")
}
