//! What reading the screens between boards costs: `LLK_MODELS=FOLDER cargo bench --bench menu`.
//!
//! The phone is simulated, with its usual costs for a capture and a tap. llk's own work is added to its clock.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use llk::bot::{self, Command, Event, Host, Settings};
use llk::device::{Device, DeviceError, Focus, Frame, Point, Span};
use llk::game::Rules;
use llk::sim::{App, Deal, Flow, Habits, Level, Look};
use llk::text::Reader;

const PHONE: (u32, u32) = (1080, 2400);
const RUNS: u64 = 5;

/// A phone whose clock also runs while llk works.
struct Timed {
    app: App,
    /// When llk got control back.
    since: Instant,
}

impl Timed {
    fn call<T>(&mut self, call: impl FnOnce(&mut App) -> T) -> T {
        let now = self.now();
        self.app.phone.advance_to(now);
        let result = call(&mut self.app);
        self.since = Instant::now();
        result
    }
}

impl Device for Timed {
    fn now(&self) -> Duration {
        self.app.now() + self.since.elapsed()
    }

    fn start_capture(&mut self) {
        self.call(App::start_capture);
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        self.call(|app| app.wait(deadline))
    }

    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError> {
        self.call(|app| app.tap(at, press))
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        self.call(App::back)
    }

    fn revive(&mut self, package: &str) -> Result<bool, DeviceError> {
        self.call(|app| app.revive(package))
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        self.call(App::focus)
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        self.call(App::reconnect)
    }
}

/// Reads text for the bot, and times what follows. All times are in seconds.
struct Stopwatch<'a> {
    reader: &'a Reader,
    answers: VecDeque<Command>,
    times: Times,
}

#[derive(Default)]
struct Times {
    reading: Vec<f64>,
    /// Of each tap on a control, since the run began.
    taps: Vec<f64>,
    board: f64,
}

impl Host for Stopwatch<'_> {
    fn report(&mut self, time: Duration, event: &Event) {
        match event {
            Event::TextWanted(pictures) => {
                let start = Instant::now();
                let texts = pictures.iter().map(|picture| self.reader.read(picture).expect("the models run"));
                self.answers.push_back(Command::Text(texts.collect()));
                self.times.reading.push(start.elapsed().as_secs_f64());
            }
            Event::Button(_) => self.times.taps.push(time.as_secs_f64()),
            Event::BoardEnd(board) => self.times.board = board.seconds,
            _ => {}
        }
    }

    fn command(&mut self, _: Duration) -> Option<Command> {
        self.answers.pop_front()
    }
}

/// Plays one board. With `reads_text` the run begins on the title screen, and else a person has left that.
fn play(reader: &Reader, seed: u64, reads_text: bool) -> Times {
    let board = Deal::full(10, 6, 15).clearable(&Rules::default(), seed).expect("such a board can be cleared");
    let level = Level::new(board, Rules::default(), Look { screen: PHONE, noise: 0, ..Look::random(seed) });
    let mut app = App::new([level], Habits::default(), Flow::default());
    if !reads_text {
        let (x, y) = app.dialog(Flow::default().opens_on).button_area(0, PHONE).centre();
        app.tap(Point { x, y }, Duration::ZERO).expect("the simulated phone takes taps");
    }
    let mut stopwatch = Stopwatch { reader, answers: VecDeque::new(), times: Times::default() };
    let settings = Settings { boards: Some(1), reads_text, ..Settings::default() };
    let mut phone = Timed { app, since: Instant::now() };
    let outcome = bot::play(&mut phone, &settings, Vec::new(), &AtomicBool::new(false), &mut stopwatch);
    assert_eq!(outcome.cleared, 1, "seed {seed} ended with {:?}", outcome.ending);
    stopwatch.times
}

fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times: Vec<f64> = times.collect();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() {
    let Some(folder) = std::env::var_os("LLK_MODELS").map(PathBuf::from) else {
        println!("This benchmark needs LLK_MODELS to name the folder of the text models.");
        return;
    };
    let reader = Reader::load(&folder).expect("the models load");
    let (with, without): (Vec<Times>, Vec<Times>) =
        (1..=RUNS).map(|seed| (play(&reader, seed, true), play(&reader, seed, false))).unzip();

    let to_tap = median(with.iter().map(|times| times.taps[0]));
    let reading = median(with.iter().map(|times| times.reading[0]));
    let capture = llk::sim::Costs::default().capture.as_secs_f64();
    println!("From a still dialog of {}x{} to its tap, the median of {RUNS}:", PHONE.0, PHONE.1);
    println!(
        "  {to_tap:.2} s, which is {:.1} captures; the text models take {:.0}% of it",
        to_tap / capture,
        100.0 * reading / to_tap
    );
    let [with, without] = [with, without].map(|runs| runs.iter().map(|times| times.board).sum::<f64>());
    println!("Boards with reading on take {:.2} times as long as with it off.", with / without);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("Most memory in use, with the simulated phone: {}", peak.trim());
    }
}
