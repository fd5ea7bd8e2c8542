//! As much HTTP as the page needs: one request to a connection, with every size and wait bounded.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

/// Cookies of other programs on this host come with each request.
const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_HEADERS: usize = 64;
pub const MAX_BODY_BYTES: usize = 4 << 10;
const MAX_CONNECTIONS: usize = 64;
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// The page may load its own files and the pictures that it is sent, and no other page may frame it.
const POLICY: &str = "Content-Security-Policy: default-src 'self'; img-src 'self' data:; frame-ancestors 'none'\r\n\
                      X-Content-Type-Options: nosniff\r\nReferrer-Policy: same-origin\r\nCache-Control: no-store";

pub struct Request {
    pub method: String,
    pub path: String,
    pub host: Option<String>,
    pub origin: Option<String>,
    pub body: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ok = 200,
    Found = 302,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    TooLarge = 413,
}

pub struct Response {
    status: Status,
    /// The one header that differs from answer to answer.
    header: String,
    body: Vec<u8>,
}

impl Response {
    pub fn new(status: Status, content_type: &str, body: &str) -> Self {
        Self { status, header: format!("Content-Type: {content_type}"), body: body.into() }
    }

    pub fn text(status: Status, text: &str) -> Self {
        Self::new(status, "text/plain; charset=utf-8", text)
    }

    pub fn json(status: Status, value: &serde_json::Value) -> Self {
        Self::new(status, "application/json", &value.to_string())
    }

    pub fn redirect(path: &str) -> Self {
        Self { status: Status::Found, header: format!("Location: {path}"), body: Vec::new() }
    }
}

/// Answers each connection on a thread of its own, for as long as the program runs.
pub fn serve(listener: TcpListener, answer: impl Fn(&Request) -> Response + Send + Sync + 'static) {
    let answer = Arc::new(answer);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            if Arc::strong_count(&answer) <= MAX_CONNECTIONS {
                let answer = Arc::clone(&answer);
                // A browser that hangs up has lost interest, which is no fault.
                thread::spawn(move || converse(&stream, &*answer).ok());
            }
        }
    });
}

fn converse(mut stream: &TcpStream, answer: &impl Fn(&Request) -> Response) -> io::Result<()> {
    let mut source = Timed { stream, deadline: Instant::now() + TIME_LIMIT };
    let Response { status, header, body } = match read_request(&mut source)? {
        Ok(request) => answer(&request),
        Err(status) => Response::text(status, "The request is malformed or too large."),
    };
    let (code, length) = (status as u16, body.len());
    let head = format!(
        "HTTP/1.1 {code} {status:?}\r\n{header}\r\nContent-Length: {length}\r\nConnection: close\r\n{POLICY}\r\n\r\n"
    );
    stream.set_write_timeout(Some(TIME_LIMIT))?;
    stream.write_all(&[head.as_bytes(), &body].concat())?;
    // Closing with bytes unread would reset the connection, and take the answer with it.
    stream.shutdown(std::net::Shutdown::Write)?;
    io::copy(&mut source, &mut io::sink()).map(drop)
}

/// The request, or the status that refuses it.
pub fn read_request(source: &mut impl Read) -> io::Result<Result<Request, Status>> {
    let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
    loop {
        let count = source.read(&mut chunk)?;
        bytes.extend_from_slice(&chunk[..count]);
        match parse(&bytes).transpose() {
            Some(result) => return Ok(result),
            None if count == 0 => return Ok(Err(Status::BadRequest)),
            None => {}
        }
    }
}

/// `None` while more bytes are due.
fn parse(bytes: &[u8]) -> Result<Option<Request>, Status> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut head = httparse::Request::new(&mut headers);
    let within_limit = &bytes[..bytes.len().min(MAX_HEAD_BYTES)];
    let httparse::Status::Complete(head_length) = head.parse(within_limit).map_err(|_| Status::BadRequest)? else {
        return if bytes.len() >= MAX_HEAD_BYTES { Err(Status::TooLarge) } else { Ok(None) };
    };
    let header = |name: &str| {
        let found = head.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).into_owned())
    };
    let length = header("Content-Length").map_or(Ok(0), |length| length.parse()).map_err(|_| Status::BadRequest)?;
    if length > MAX_BODY_BYTES {
        return Err(Status::TooLarge);
    }
    Ok(bytes.get(head_length..head_length + length).map(|body| Request {
        method: head.method.unwrap_or_default().to_owned(),
        path: head.path.unwrap_or_default().to_owned(),
        host: header("Host"),
        origin: header("Origin"),
        body: body.to_vec(),
    }))
}

/// A stream with one deadline for all its reads, so that a trickle of bytes cannot hold a thread.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}
