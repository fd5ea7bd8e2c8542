//! An adb server on a loopback port of its own, with one Android behind it.

mod android;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::thread;
use std::time::{Duration, Instant};

pub use android::{Android, Capture, DISPLAY_IDS, HOME, Screen};

pub const SERIAL: &str = "emulator-5554";
const STDOUT: u8 = 1;
const STDERR: u8 = 2;
const EXIT: u8 = 3;

pub struct AdbServer {
    address: SocketAddr,
    world: Arc<World>,
}

struct World {
    host: Mutex<Host>,
    android: Mutex<Android>,
}

/// The server's side of things.
pub struct Host {
    /// Serials and their states. All lead to the same Android.
    pub devices: Vec<(String, &'static str)>,
    /// Serials that answer with ids of their own, as another device would.
    pub strangers: Vec<String>,
    /// A `HOST:PORT` of some other program, which `host:connect` leaves on the list as offline.
    pub impostor: Option<String>,
    /// Each `HOST:PORT` at which `host:connect` reaches the Android.
    pub emulator: Vec<String>,
    /// Every request so far.
    pub requests: Vec<String>,
    unplugged_until: Instant,
    connections: Vec<Weak<TcpStream>>,
}

impl AdbServer {
    /// Starts with one ready device. `screen` is a picture or a simulated phone, which runs in real time.
    pub fn start(screen: impl Into<Screen>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = Host {
            devices: vec![(SERIAL.into(), "device")],
            strangers: Vec::new(),
            impostor: None,
            emulator: Vec::new(),
            requests: Vec::new(),
            unplugged_until: Instant::now(),
            connections: Vec::new(),
        };
        let world = Arc::new(World { host: Mutex::new(host), android: Mutex::new(Android::new(screen.into())) });
        let server = Self { address: listener.local_addr().unwrap(), world };
        let world = Arc::downgrade(&server.world);
        thread::spawn(move || {
            while let (Ok((socket, _)), Some(world)) = (listener.accept(), world.upgrade()) {
                let socket = Arc::new(socket);
                world.host().connections.push(Arc::downgrade(&socket));
                thread::spawn(move || world.serve(&socket));
            }
        });
        server
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn host(&self) -> MutexGuard<'_, Host> {
        self.world.host()
    }

    /// The device's switches, and what has been done to it. The device stands still while this is held.
    pub fn android(&self) -> MutexGuard<'_, Android> {
        self.world.android()
    }

    /// Cuts every connection, and lists no device for `time`.
    pub fn unplug(&self, time: Duration) {
        let mut host = self.host();
        host.unplugged_until = Instant::now() + time;
        for connection in host.connections.drain(..).filter_map(|connection| connection.upgrade()) {
            let _ = connection.shutdown(Shutdown::Both);
        }
    }

    /// Cuts every connection, and forgets the emulator that was connected by its address.
    pub fn restart(&self) {
        self.host().devices.retain(|(serial, _)| !serial.contains(':'));
        self.unplug(Duration::ZERO);
    }
}

impl Host {
    fn listed(&self) -> &[(String, &'static str)] {
        if Instant::now() < self.unplugged_until { &[] } else { &self.devices }
    }

    /// The text that follows `OKAY`, none for a transport; or the text that follows `FAIL`.
    fn answer(&mut self, request: &str) -> Result<Option<String>, String> {
        let service = request.strip_prefix("host:").unwrap_or_default();
        match service.split_once(':').unwrap_or((service, "")) {
            ("version", _) => Ok(Some("0029".into())),
            ("devices", _) => {
                Ok(Some(self.listed().iter().map(|(name, state)| format!("{name}\t{state}\n")).collect()))
            }
            ("connect", address) if self.devices.iter().any(|(serial, _)| serial == address) => {
                Ok(Some(format!("already connected to {address}")))
            }
            ("connect", address) if self.emulator.iter().any(|known| known == address) => {
                self.devices.push((address.into(), "device"));
                Ok(Some(format!("connected to {address}")))
            }
            ("connect", address) if self.impostor.as_deref() == Some(address) => {
                self.devices.push((address.into(), "offline"));
                Ok(Some(format!("failed to connect to {address}")))
            }
            ("connect", address) => Ok(Some(format!("failed to connect to '{address}': Connection refused"))),
            ("disconnect", address) => {
                self.devices.retain(|(serial, _)| serial != address);
                Ok(Some(format!("disconnected {address}")))
            }
            ("transport", wanted) => match self.listed().iter().find(|(serial, _)| serial == wanted) {
                Some((_, "device")) => Ok(None),
                Some((_, "unauthorized")) => {
                    Err("device unauthorized.\nOtherwise check for a confirmation dialog".into())
                }
                Some((_, state)) => Err(format!("device {state}")),
                None => Err(format!("device '{wanted}' not found")),
            },
            _ => Err("unknown host service".into()),
        }
    }
}

impl World {
    fn host(&self) -> MutexGuard<'_, Host> {
        self.host.lock().unwrap()
    }

    fn android(&self) -> MutexGuard<'_, Android> {
        self.android.lock().unwrap()
    }

    fn serve(&self, mut socket: &TcpStream) -> io::Result<()> {
        socket.set_nodelay(true)?;
        let request = self.request(socket)?;
        if request.starts_with("host-serial:") && request.ends_with(":features") {
            return reply(socket, "OKAY", if self.android().sdk >= 24 { "cmd,shell_v2" } else { "" });
        }
        let answer = self.host().answer(&request);
        match answer {
            Ok(Some(text)) => return reply(socket, "OKAY", &text),
            Err(text) => return reply(socket, "FAIL", &text),
            Ok(None) => socket.write_all(b"OKAY")?,
        }
        let stranger = self.host().strangers.iter().find(|serial| request.ends_with(*serial)).cloned();
        let mut session = Session { world: self, socket, in_packets: false, stranger };
        match self.request(socket)?.split_once(':') {
            _ if !self.android().takes_commands => reply(socket, "FAIL", "closed"),
            Some(("exec", script)) => socket.write_all(b"OKAY").and_then(|()| session.run(script)),
            Some(("shell,v2,raw", script)) if self.android().sdk >= 24 => {
                session.in_packets = true;
                socket.write_all(b"OKAY").and_then(|()| session.run(script)).and_then(|()| session.send(EXIT, &[0]))
            }
            Some(("tcp", port)) if self.android().connect_to_monkey(port) => self.serve_monkey(socket),
            _ => reply(socket, "FAIL", "closed"),
        }
    }

    fn request(&self, mut socket: &TcpStream) -> io::Result<String> {
        let mut length = [0; 4];
        socket.read_exact(&mut length)?;
        let length = u64::from_str_radix(&String::from_utf8_lossy(&length), 16).map_err(io::Error::other)?;
        let request = io::read_to_string(socket.take(length))?;
        self.host().requests.push(request.clone());
        Ok(request)
    }

    /// On Windows, a read that is under way when its connection is cut still gets the next line.
    fn lines<'a>(&'a self, socket: &'a TcpStream) -> impl Iterator<Item = io::Result<String>> + use<'a> {
        let is_open = move || self.host().connections.iter().any(|open| std::ptr::eq(open.as_ptr(), socket));
        BufReader::new(socket).lines().take_while(move |_| is_open())
    }

    fn serve_monkey(&self, mut socket: &TcpStream) -> io::Result<()> {
        socket.write_all(b"OKAY")?;
        for line in self.lines(socket) {
            if !self.android().command_monkey(&line?) {
                break;
            }
            socket.write_all(b"OK\n")?;
        }
        Ok(())
    }
}

/// One command line on the device.
struct Session<'a> {
    world: &'a World,
    socket: &'a TcpStream,
    in_packets: bool,
    stranger: Option<String>,
}

impl Session<'_> {
    /// As much of a shell as llk uses: one `while read` loop, `;` and pipes.
    fn run(&mut self, script: &str) -> io::Result<()> {
        if let Some(body) = script.strip_prefix("while read -r line; do ").and_then(|rest| rest.strip_suffix("; done"))
        {
            let mut lines = self.world.lines(self.socket);
            return lines.try_for_each(|line| self.run(&body.replace("eval \"$line\"", &line?)));
        }
        for pipeline in script.split(';') {
            let cost = self.world.android().cost(pipeline);
            thread::sleep(cost);
            let mut output = self.world.android().run(pipeline);
            if let Some(serial) = self.stranger.as_ref().filter(|_| pipeline.contains("boot_id")) {
                output.bytes = format!("{serial}\n").into();
            }
            let (first_half, second_half) = output.bytes.split_at(output.bytes.len() / 2);
            self.send(STDERR, output.errors.as_bytes())?;
            self.send(STDOUT, first_half)?;
            thread::sleep(output.link_cost);
            self.send(STDOUT, second_half)?;
            if output.hangs {
                io::copy(&mut self.socket, &mut io::sink())?;
            }
            while output.is_monkey && self.world.android().monkey.is_some() {
                thread::sleep(Duration::from_millis(5));
            }
        }
        Ok(())
    }

    fn send(&mut self, channel: u8, data: &[u8]) -> io::Result<()> {
        if self.in_packets {
            self.socket.write_all(&[&[channel][..], &(data.len() as u32).to_le_bytes()].concat())?;
        }
        self.socket.write_all(data)
    }
}

fn reply(mut socket: &TcpStream, status: &str, text: &str) -> io::Result<()> {
    socket.write_all(format!("{status}{:04x}{text}", text.len()).as_bytes())
}
