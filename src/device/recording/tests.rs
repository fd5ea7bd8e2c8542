use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use image::RgbImage;
use proptest::prelude::*;
use serde_json::json;
use tempfile::TempDir;

use super::journal::{FRAMES, JOURNAL};
use super::*;
use crate::device::{Device, DeviceError, Focus, Frame, Point, Span};

const STEP: Duration = Duration::from_nanos(10_000_001);

/// Paints each tapped pixel. Its clock moves whenever it is read, as a real one does.
#[derive(Default)]
struct Canvas {
    clock: Cell<Duration>,
    taps: Vec<Point>,
    is_capturing: bool,
}

impl Device for Canvas {
    fn now(&self) -> Duration {
        self.clock.replace(self.clock.get() + STEP)
    }

    fn start_capture(&mut self) {
        self.is_capturing = true;
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        if !std::mem::take(&mut self.is_capturing) {
            self.clock.set(self.clock.get().max(deadline));
            return Ok(None);
        }
        let picture =
            RgbImage::from_fn(9, 9, |x, y| [x as u8, y as u8, self.taps.contains(&Point { x, y }).into()].into());
        Ok(Some(Frame { picture: Arc::new(picture), taken: Span { start: self.now(), end: self.now() } }))
    }

    fn tap(&mut self, at: Point, _press: Duration) -> Result<Span, DeviceError> {
        self.taps.push(at);
        Ok(Span { start: self.now(), end: self.now() })
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        Ok(())
    }

    fn revive(&mut self, package: &str) -> Result<bool, DeviceError> {
        Ok(package == "org.dead")
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        Ok(Focus::App("org.game".into()))
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        Err(DeviceError::Link("unplugged".into()))
    }
}

/// A digit taps, `c` captures, `w` waits briefly and `W` long, `f` asks the focus and `r` reconnects.
/// `b` presses Back, `V` revives a dead game and `v` tries a live one.
fn run(device: &mut impl Device, script: &str) -> Vec<String> {
    let step = |letter: char| {
        let result = match letter {
            'c' => format!("{:?}", device.capture()),
            'w' => format!("{:?}", device.wait(device.now() + 3 * STEP)),
            'W' => format!("{:?}", device.wait(device.now() + 300 * STEP)),
            'f' => format!("{:?}", device.focus()),
            'r' => format!("{:?}", device.reconnect()),
            'b' => format!("{:?}", device.back()),
            'v' => format!("{:?}", device.revive("org.game")),
            'V' => format!("{:?}", device.revive("org.dead")),
            digit => format!("{:?}", device.tap(point(digit.to_digit(10).unwrap()), Duration::ZERO)),
        };
        format!("{result} at {:?}", device.now())
    };
    script.chars().map(step).collect()
}

fn point(x: u32) -> Point {
    Point { x, y: 1 }
}

fn recorder(folder: &Path, max_bytes: u64) -> Result<Recorder<Canvas>, RecordingError> {
    Recorder::create(Canvas::default(), folder, json!({"rules": "link"}), max_bytes)
}

fn record(script: &str) -> (TempDir, Vec<String>) {
    let folder = TempDir::new().unwrap();
    let results = run(&mut recorder(folder.path(), u64::MAX).unwrap(), script);
    (folder, results)
}

fn verdict(folder: &TempDir, script: &str) -> Stop {
    let mut replay = Replay::open(folder.path()).unwrap();
    run(&mut replay, script);
    replay.verdict()
}

fn open_error(folder: &TempDir) -> String {
    Replay::open(folder.path()).err().unwrap().to_string()
}

#[test]
fn keeps_settings_and_decisions() {
    let folder = TempDir::new().unwrap();
    let mut recorder = recorder(folder.path(), u64::MAX).unwrap();
    let notes = recorder.notes();
    run(&mut recorder, "c");
    notes.add(json!({"pair": 1, "left": 20.267797231674194}));
    let time = recorder.now();
    drop(recorder);
    let replay = Replay::open(folder.path()).unwrap();
    assert_eq!(replay.settings(), &json!({"rules": "link"}));
    assert_eq!(replay.decisions(), [(time, json!({"pair": 1, "left": 20.267797231674194}))]);
}

#[test]
fn only_taps_count() {
    let (folder, _) = record("cf12wc34c");
    for script in ["cf12wc34c", "c1234", "fcww1w2fcr3w4cccc"] {
        assert_eq!(verdict(&folder, script), Stop::Ended, "{script}");
    }
}

#[test]
fn back_and_a_new_start_count_as_taps_do() {
    let (folder, results) = record("c1bvcV2c");
    assert_eq!(run(&mut Replay::open(folder.path()).unwrap(), "c1bvcV2c"), results);
    assert_eq!(verdict(&folder, "vc1bV2v"), Stop::Ended);
    for (script, missed) in [("c1V2", Action::Back), ("c1b2", Action::Revive), ("cb", Action::Tap(point(1)))] {
        assert!(matches!(verdict(&folder, script), Stop::Diverged(it) if it.recorded == missed), "{script}");
    }
}

#[test]
fn says_where_the_bot_now_does_otherwise() {
    let (folder, _) = record("c12W3c");
    let actions = |script| match verdict(&folder, script) {
        Stop::Diverged(Divergence { call, recorded, now, .. }) => (call, recorded, now),
        other => panic!("{script}: {other}"),
    };
    let tap = |x| Action::Tap(point(x));
    assert_eq!(actions("c15W3"), (4, tap(2), tap(5)));
    assert_eq!(actions("c123"), (5, Action::Wait, tap(3)));
    assert_eq!(actions("c12W34"), (7, Action::Wait, tap(4)));
    assert_eq!(actions("c1c"), (4, tap(2), Action::Wait));
    assert_eq!(actions("c12"), (6, tap(3), Action::Quit));
    assert_eq!(
        verdict(&folder, "c5").to_string(),
        "at 0.04 s (call 3) the recorded bot taps (1, 1), but now it taps (5, 1)"
    );
}

#[test]
fn stops_at_the_size_cap_while_play_goes_on() {
    let (folder, script) = (TempDir::new().unwrap(), "c12".repeat(100));
    let results = run(&mut recorder(folder.path(), 3000).unwrap(), &script);
    assert!(results.iter().all(|result| result.starts_with("Ok")));
    let size: u64 = [JOURNAL, FRAMES].iter().map(|name| fs::metadata(folder.path().join(name)).unwrap().len()).sum();
    assert!((2500..=3000).contains(&size), "{size}");
    assert_eq!(verdict(&folder, &script), Stop::Ended);
}

#[test]
fn replaces_a_recording_but_nothing_else() {
    let (folder, _) = record("c1");
    run(&mut recorder(folder.path(), u64::MAX).unwrap(), "c2");
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    assert!(matches!(recorder(folder.path(), u64::MAX), Err(RecordingError::Occupied(_))));
    assert_eq!(verdict(&folder, "c2"), Stop::Ended);

    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(JOURNAL), "{\"calls\": \"of another program\"}\n").unwrap();
    assert!(matches!(recorder(folder.path(), u64::MAX), Err(RecordingError::Occupied(_))));
}

#[test]
fn a_second_recorder_is_refused_while_the_first_runs() {
    let folder = TempDir::new().unwrap();
    let mut first = recorder(folder.path(), u64::MAX).unwrap();
    run(&mut first, "c1");
    assert!(matches!(recorder(folder.path(), u64::MAX), Err(RecordingError::Busy(_))));
    run(&mut first, "c2");
    drop(first);
    let mut replay = Replay::open(folder.path()).unwrap();
    run(&mut replay, "c1c2");
    assert_eq!((replay.verdict(), replay.taps_repeated()), (Stop::Ended, 2));
}

#[test]
fn names_what_is_wrong_with_a_recording() {
    assert!(open_error(&TempDir::new().unwrap()).contains("is no recording"));
    let (folder, _) = record("c1c");
    fs::write(folder.path().join(FRAMES), [0; 1000]).unwrap();
    assert!(verdict(&folder, "c1").to_string().contains("frames.bin is damaged"));
    let journal = fs::read_to_string(folder.path().join(JOURNAL)).unwrap();
    fs::write(folder.path().join(JOURNAL), journal.replace("\"tap\"", "\"top\"")).unwrap();
    assert!(open_error(&folder).contains("line 4 cannot be read"));
    fs::write(folder.path().join(JOURNAL), "{\"llk-recording\":4}\n").unwrap();
    assert!(open_error(&folder).contains("Update llk"));
}

#[test]
fn format_1_still_opens() {
    let folder = TempDir::new().unwrap();
    let journal = r#"{"llk-recording":1,"release":"0.1.0","time":5,"settings":null}
        {"time":6,"type":"start-capture"}
        {"time":9,"type":"wait","deadline":99,"result":{"Ok":{"taken":[6,8],"bytes":30}}}
        {"time":9,"type":"decision","decision":1}
        {"time":10,"type":"focus","result":{"Ok":{"App":"org.game"}}}
        {"time":12,"type":"tap","at":{"x":3,"y":1},"result":{"Err":{"Link":"unplugged"}}}
        {"time":13,"type":"reconnect","result":{"Ok":null}}
        {"time":15,"type":"tap","at":{"x":3,"y":1},"result":{"Ok":[14,15]}}
    "#;
    let frames = b"\x78\x01\x01\x13\0\xec\xff\x01\0\0\0\x01\0\0\0\0\0\0\0\x03\0\0\0\x07\x08\x09\0\x78\0\x1e";
    fs::write(folder.path().join(JOURNAL), journal).unwrap();
    fs::write(folder.path().join(FRAMES), frames).unwrap();
    let mut replay = Replay::open(folder.path()).unwrap();
    assert_eq!(replay.capture().unwrap().picture.as_raw(), &[7, 8, 9]);
    assert_eq!(
        run(&mut replay, "f3r3"),
        [
            "Ok(App(\"org.game\")) at 10ns",
            "Err(Link(\"unplugged\")) at 12ns",
            "Ok(()) at 13ns",
            "Ok(Span { start: 14ns, end: 15ns }) at 15ns"
        ]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(48) })]

    #[test]
    fn a_replay_gives_the_same_results_and_times(script in "[cwWfr0-8]{0,20}") {
        let (folder, results) = record(&script);
        let mut replay = Replay::open(folder.path()).unwrap();
        prop_assert_eq!(run(&mut replay, &script), results);
        prop_assert_eq!(replay.verdict(), Stop::Ended);
    }

    #[test]
    fn a_recording_cut_by_a_crash_replays_up_to_the_cut(name in prop::sample::select(&[JOURNAL, FRAMES][..]), kept in 0.2..1.0f64) {
        let script = "cf12wc34c";
        let (folder, results) = record(script);
        let whole = fs::read(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name), &whole[..(whole.len() as f64 * kept) as usize]).unwrap();
        let replayed = run(&mut Replay::open(folder.path()).unwrap(), script);
        for (replayed, recorded) in replayed.iter().zip(&results) {
            prop_assert!(replayed == recorded || replayed.contains("ends here"));
        }
    }

    #[test]
    fn a_damaged_journal_never_turns_the_clock_back(at: usize, junk in "[0-9]{1,12}|[{}\",\n]") {
        let (folder, _) = record("cf12wc34c");
        let mut journal = fs::read_to_string(folder.path().join(JOURNAL)).unwrap();
        journal.insert_str(at % journal.len(), &junk);
        fs::write(folder.path().join(JOURNAL), journal).unwrap();
        if let Ok(mut replay) = Replay::open(folder.path()) {
            for step in "cf12wc34c".chars() {
                let before = replay.now();
                run(&mut replay, &step.to_string());
                prop_assert!(replay.now() >= before);
            }
        }
    }
}
