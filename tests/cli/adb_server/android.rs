//! Android's shell tools, with a switch for each quirk and fault.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Cursor, Write};
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use image::{DynamicImage, ImageFormat, RgbImage, imageops};
use llk::device::Point;
use llk::sim::Phone;

pub const DISPLAY_IDS: [u64; 2] = [4619827259835644672, 4619827259835644673];
pub const HOME: &str = "com.maker.desk/com.maker.desk.Main";
const DENIED: &str = "java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission";
const MONKEY_START: Duration = Duration::from_millis(60);

pub enum Screen {
    Still(RgbImage),
    Simulated(Box<Phone>),
}

impl From<RgbImage> for Screen {
    fn from(picture: RgbImage) -> Self {
        Self::Still(picture)
    }
}

impl From<Phone> for Screen {
    fn from(phone: Phone) -> Self {
        Self::Simulated(Box::new(phone))
    }
}

/// How a capture turns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    Sound,
    Black,
    Empty,
    CutOff,
    Stalled,
    /// In a pixel format that only a PNG hides.
    WideColour,
}

pub struct Monkey {
    port: String,
    listens_from: Instant,
    has_had_client: bool,
}

pub struct Android {
    pub screen: Screen,
    /// Sets the raw header, and whether `gzip` and `cmd input` exist.
    pub sdk: u32,
    /// The size in which touches are counted, as the screen is turned.
    pub size_override: Option<(u32, u32)>,
    /// Captures keep the panel's orientation, this far clockwise from the game's.
    pub quarter_turns: u32,
    /// Which of a foldable's panels is lit. Both are display 0 to `input`.
    pub open_panel: Option<usize>,
    /// It takes the focus from a game on the second display.
    pub app_on_main_display: Option<&'static str>,
    pub takes_commands: bool,
    pub has_two_displays: bool,
    /// The input id of the display that has the focus: 0, or 2 for the second.
    pub game_display: u32,
    pub reports_lock_screen: bool,
    pub dumpsys_hangs: bool,
    pub input_hangs: bool,
    pub refuses_settings: bool,
    pub text_ahead_of_captures: &'static str,
    /// How the next captures turn out; after them, all are like `captures`.
    pub next_captures: VecDeque<Capture>,
    pub captures: Capture,
    /// What the second half of a raw capture takes to arrive.
    pub link_cost: Duration,
    pub input_cost: Duration,
    pub refuses_injection: bool,
    pub has_monkey: bool,
    pub game_runs: bool,
    pub is_in_call: bool,
    /// The title of the focused window.
    pub focus: &'static str,
    pub settings: BTreeMap<String, String>,
    pub monkey: Option<Monkey>,
    /// Every tap so far, as it was sent.
    pub taps: Vec<Point>,
    /// Every command of the shell and of monkey so far.
    pub commands: Vec<String>,
    frame_size: Option<(u32, u32)>,
    booted: Instant,
}

#[derive(Default)]
pub(super) struct Output {
    pub bytes: Vec<u8>,
    pub errors: String,
    pub link_cost: Duration,
    pub hangs: bool,
    pub is_monkey: bool,
}

impl Android {
    pub(super) fn new(screen: Screen) -> Self {
        Self {
            screen,
            sdk: 33,
            size_override: None,
            quarter_turns: 0,
            open_panel: None,
            app_on_main_display: None,
            takes_commands: true,
            has_two_displays: false,
            game_display: 0,
            reports_lock_screen: false,
            dumpsys_hangs: false,
            input_hangs: false,
            refuses_settings: false,
            text_ahead_of_captures: "",
            next_captures: VecDeque::new(),
            captures: Capture::Sound,
            link_cost: Duration::ZERO,
            input_cost: Duration::ZERO,
            refuses_injection: false,
            has_monkey: true,
            game_runs: true,
            is_in_call: false,
            focus: "org.example.game/org.example.game.Main",
            settings: [("accelerometer_rotation".into(), "0".into())].into(),
            monkey: None,
            taps: Vec::new(),
            commands: Vec::new(),
            frame_size: None,
            booted: Instant::now(),
        }
    }

    /// Whether monkey is gone and the settings are as they were.
    pub fn is_clean(&self) -> bool {
        self.monkey.is_none() && self.settings == Self::new(RgbImage::default().into()).settings
    }

    pub(super) fn cost(&self, pipeline: &str) -> Duration {
        match pipeline.split_whitespace().next() {
            Some("input" | "cmd") => self.input_cost,
            _ => Duration::ZERO,
        }
    }

    pub(super) fn run(&mut self, pipeline: &str) -> Output {
        let mut output = Output::default();
        for stage in pipeline.split(" | ") {
            let words: Vec<&str> = stage.split_whitespace().filter(|word| !word.contains(['<', '>'])).collect();
            self.commands.push(words.join(" "));
            match words[..] {
                ["screencap", ..] => output = self.screencap(&words),
                ["gzip", "-1"] if self.sdk >= 26 => {
                    output = Output { bytes: gzip(&output.bytes), link_cost: Duration::ZERO, ..output };
                }
                ["grep", ..] => {}
                ["dumpsys", ..] if self.dumpsys_hangs => output.hangs = true,
                ["input" | "cmd", ..] if self.input_hangs => output.hangs = true,
                ["gzip", ..] => output = Output { errors: "sh: gzip: not found\n".into(), ..Output::default() },
                ["monkey", "--port", port, ..] if self.has_monkey && self.monkey.is_none() => {
                    let listens_from = Instant::now() + MONKEY_START;
                    self.monkey = Some(Monkey { port: port.into(), listens_from, has_had_client: false });
                    output.is_monkey = true;
                }
                _ => output = Output { bytes: self.tool(&words).into_bytes(), ..Output::default() },
            }
        }
        output
    }

    fn tool(&mut self, words: &[&str]) -> String {
        match *words {
            [] | ["true"] => String::new(),
            ["echo", word] => format!("{word}\n"),
            ["getprop", "ro.build.version.sdk"] => format!("{}\n", self.sdk),
            ["getprop", "ro.serialno"] => "EMULATOR\n".into(),
            ["settings", "get", "secure", "android_id"] => "5ee0\n".into(),
            ["cat", "/proc/sys/kernel/random/boot_id"] => "b0-07\n".into(),
            ["input", ref arguments @ ..] => self.input(arguments),
            ["cmd", "input", ref arguments @ ..] if self.sdk >= 31 => self.input(arguments),
            ["dumpsys", "window"] if self.sdk < 24 => self.windows(true).replace("mRotation", "mOther"),
            ["dumpsys", "window"] | ["dumpsys", "window", "-a"] => self.windows(true),
            ["dumpsys", "window", "displays"] => self.windows(self.sdk >= 29),
            ["dumpsys", "SurfaceFlinger", "--display-id"] => {
                let ids = &DISPLAY_IDS[..=usize::from(self.has_two_displays || self.open_panel.is_some())];
                ids.iter().map(|id| format!("Display {id} (HWC display 0): port=0\n")).collect()
            }
            ["dumpsys", "display"] => {
                let (input, panel) = self.open_panel.map_or((2, 1), |panel| (0, panel));
                format!("DisplayViewport{{displayId={input}, uniqueId='local:{}'}}\n", DISPLAY_IDS[panel])
            }
            ["settings", "get", "system", name] => format!("{}\n", self.settings.get(name).map_or("null", |it| it)),
            ["settings", "put" | "delete", ..] if self.refuses_settings => "SecurityException: WRITE_SETTINGS\n".into(),
            ["settings", "put", "system", name, value] => {
                self.settings.insert(name.into(), value.into());
                String::new()
            }
            ["settings", "delete", "system", name] => {
                format!("Deleted {} rows\n", self.settings.remove(name).into_iter().count())
            }
            // Android 6 prints every process.
            ["pidof", name] if self.sdk >= 23 => {
                "71\n".repeat((self.sdk == 23 || (self.game_runs && name == "'org.example.game'")).into())
            }
            ["ps"] => format!("USER PID NAME\n{}", "u0_a5 71 org.example.game\n".repeat(self.game_runs.into())),
            ["cmd", "package", "resolve-activity", .., last] if self.sdk >= 24 => {
                format!("priority=0\n{}\n", if last.ends_with("HOME") { HOME } else { "org.example.game/.Splash" })
            }
            ["dumpsys", "activity", "processes"] => "mHomeProcess: ProcessRecord{1 70:com.maker.desk/u0a4}\n".into(),
            ["dumpsys", "package", _] => {
                "1 org.example.game/.Splash filter 2\nCategory: \"android.intent.category.LAUNCHER\"\n".into()
            }
            ["dumpsys", "telephony.registry"] => format!("mCallState={}\n", 2 * u8::from(self.is_in_call)),
            ["am", "start", .., "-n", "'org.example.game/.Splash'"] => {
                self.game_runs = true;
                "Starting: Intent\n".into()
            }
            [name, ..] => format!("/system/bin/sh: {name}: not found\n"),
        }
    }

    fn windows(&mut self, with_focus: bool) -> String {
        let panel = match &self.screen {
            Screen::Still(picture) => Some(picture.dimensions()),
            Screen::Simulated(_) => self.frame_size,
        };
        let (width, height) = self.size_override.or(panel).unwrap_or_else(|| self.picture().dimensions());
        let display = |id: u32| {
            let (top, title) = self.app_on_main_display.map_or((self.game_display, self.focus), |app| (0, app));
            let window = if id == top { format!("Window{{1 u0 {title}}}") } else { "null".into() };
            let app = if id == self.game_display { self.focus } else { HOME };
            let focus = format!(
                "  mCurrentFocus={window}\n  mFocusedApp=Record{{2 u0 {app}}}\n  mRotation={}\n",
                self.quarter_turns
            );
            format!("Display: mDisplayId={id}\n  init=1x1 cur={width}x{height}\n{}", focus.repeat(with_focus.into()))
        };
        let second = if self.has_two_displays || self.game_display == 2 { display(2) } else { String::new() };
        format!("{}{second}isKeyguardShowing={}\n", display(0), self.reports_lock_screen)
    }

    fn picture(&mut self) -> RgbImage {
        match &mut self.screen {
            Screen::Still(picture) => picture.clone(),
            Screen::Simulated(phone) => {
                phone.advance_to(self.booted.elapsed());
                phone.picture()
            }
        }
    }

    fn screencap(&mut self, words: &[&str]) -> Output {
        let as_png = words.contains(&"-p");
        let panel = usize::from(words.contains(&DISPLAY_IDS[1].to_string().as_str()));
        let capture = self.next_captures.pop_front().unwrap_or(self.captures);
        let mut picture = self.picture();
        if capture == Capture::Black || self.open_panel.is_some_and(|open| open != panel) {
            picture.fill(0);
        }
        self.frame_size = Some(picture.dimensions());
        for _ in 0..self.quarter_turns {
            picture = imageops::rotate90(&picture);
        }
        let (width, height) = picture.dimensions();
        let picture = DynamicImage::from(picture).into_rgba8();
        let mut data = Vec::new();
        if as_png {
            picture.write_to(&mut Cursor::new(&mut data), ImageFormat::Png).unwrap();
        } else {
            let header = [width, height, if capture == Capture::WideColour { 22 } else { 1 }, 1];
            data.extend(header[..if self.sdk >= 27 { 4 } else { 3 }].iter().flat_map(|word| word.to_le_bytes()));
            data.extend(picture.as_raw());
        }
        match capture {
            Capture::Empty => data.clear(),
            Capture::CutOff | Capture::Stalled => data.truncate(data.len() / 2),
            _ => {}
        }
        let bytes = [self.text_ahead_of_captures.as_bytes(), &data].concat();
        let link_cost = if as_png { Duration::ZERO } else { self.link_cost };
        Output { bytes, link_cost, hangs: capture == Capture::Stalled, ..Output::default() }
    }

    fn input(&mut self, arguments: &[&str]) -> String {
        match *arguments {
            _ if self.refuses_injection && self.sdk <= 28 => return "Killed \n".into(),
            _ if self.refuses_injection => return format!("{DENIED}\n"),
            ["-d", _, ref rest @ ..] => return self.input(rest),
            ["tap", x, y] | ["swipe", x, y, _, _, _] => self.touch(x, y),
            ["keyevent", _] => {}
            _ => return "Unknown command\n".into(),
        }
        String::new()
    }

    fn touch(&mut self, x: &str, y: &str) {
        let mut at = Point { x: x.parse().unwrap(), y: y.parse().unwrap() };
        self.taps.push(at);
        if let (Some(frame), Some(size)) = (self.frame_size, self.size_override) {
            let (frame, size) = (frame.0.max(frame.1), size.0.max(size.1));
            at = Point { x: at.x * frame / size, y: at.y * frame / size };
        }
        if let Screen::Simulated(phone) = &mut self.screen {
            phone.advance_to(self.booted.elapsed());
            phone.touch(at);
        }
    }

    /// Whether the port accepts. A second client crashes monkey.
    pub(super) fn connect_to_monkey(&mut self, port: &str) -> bool {
        let listens = |monkey: &&mut Monkey| monkey.port == port && Instant::now() >= monkey.listens_from;
        let Some(monkey) = self.monkey.as_mut().filter(listens) else { return false };
        if std::mem::replace(&mut monkey.has_had_client, true) {
            self.end_monkey();
        }
        true
    }

    /// Whether monkey was there to take the command.
    pub(super) fn command_monkey(&mut self, line: &str) -> bool {
        if self.monkey.is_none() {
            return false;
        }
        self.commands.push(line.into());
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["tap" | "touch", ..] if self.refuses_injection => self.end_monkey(),
            ["tap", x, y] | ["touch", "up", x, y] => self.touch(x, y),
            ["quit"] => self.end_monkey(),
            _ => {}
        }
        true
    }

    /// However monkey ends, it resets the rotation.
    fn end_monkey(&mut self) {
        self.monkey = None;
        self.settings.insert("accelerometer_rotation".into(), "1".into());
        self.settings.insert("user_rotation".into(), "0".into());
    }
}

fn gzip(data: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}
