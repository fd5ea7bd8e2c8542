//! The adb client against the loopback server.

use std::io::Write;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use image::RgbImage;
use llk::device::{Adb, AdbOptions, CaptureMethod, Device, DeviceError, Display, Focus, InputMethod, Point, Reason};

use crate::adb_server::{AdbServer, Android, Capture, DISPLAY_IDS, HOME, SERIAL};

const AT: Point = Point { x: 30, y: 60 };
const BRIEF: Duration = Duration::ZERO;
/// Only a name on the loopback server's list: nothing connects to it.
const EMULATOR: &str = "emulator.invalid:1";
const GAME: &str = "org.example.game/org.example.game.Main";

fn picture() -> RgbImage {
    RgbImage::from_fn(90, 150, |x, y| [x as u8, y as u8, 200].into())
}

fn server() -> AdbServer {
    AdbServer::start(picture())
}

/// The empty serial keeps `ANDROID_SERIAL` out, and the missing program a real adb.
fn options_at(address: SocketAddr) -> AdbOptions {
    let (server, program) = (Some(address.to_string()), Some("no such folder/adb".into()));
    AdbOptions { server, program, serial: Some(String::new()), ..AdbOptions::default() }
}

fn options(server: &AdbServer, change: impl FnOnce(&mut AdbOptions)) -> AdbOptions {
    let mut options = options_at(server.address());
    change(&mut options);
    options
}

fn open(server: &AdbServer, change: impl FnOnce(&mut AdbOptions)) -> Adb {
    Adb::open(&options(server, change)).unwrap()
}

fn with_monkey(options: &mut AdbOptions) {
    options.input = InputMethod::Monkey;
}

#[track_caller]
fn assert_refused(options: &AdbOptions, remedy: &str) {
    match Adb::open(options).map(drop) {
        Err(DeviceError::Fatal(message)) => assert!(message.contains(remedy), "{message}"),
        other => panic!("{other:?}"),
    }
}

fn ran(server: &AdbServer, command: &str) -> bool {
    server.android().commands.iter().any(|ran| ran == command)
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    assert!((0..6000).inspect(|_| thread::sleep(Duration::from_millis(10))).any(|_| holds()));
}

#[test]
fn captures_with_each_method_on_each_release() {
    for (sdk, capture) in
        [(23, CaptureMethod::Raw), (33, CaptureMethod::Auto), (26, CaptureMethod::Gzip), (23, CaptureMethod::Png)]
    {
        let server = server();
        server.android().sdk = sdk;
        server.android().text_ahead_of_captures = "WARNING: linker: [vdso]: unused DT entry\n";
        let mut adb = open(&server, |options| options.capture = capture);
        let (before, frame) = (adb.now(), adb.capture().unwrap());
        assert!(*frame.picture == picture(), "{capture:?}");
        let over_shell_v2 = server.host().requests.iter().any(|request| request.starts_with("shell,v2,raw:screencap"));
        assert_eq!(over_shell_v2, sdk >= 24);
        assert!([before, frame.taken.start, frame.taken.end, adb.now()].is_sorted());
    }
}

#[test]
fn taps_share_one_shell_and_take_the_cheapest_command() {
    for (sdk, hold, command) in
        [(23, 0, "input tap 30 60"), (31, 0, "cmd input tap 30 60"), (28, 40, "input swipe 30 60 30 60 40")]
    {
        let server = server();
        server.android().sdk = sdk;
        let mut adb = open(&server, |options| options.hold = Duration::from_millis(hold));
        let requests = server.host().requests.len();
        adb.tap(AT, BRIEF).and(adb.tap(AT, BRIEF)).unwrap();
        assert_eq!(adb.focus(), Ok(Focus::App(GAME.into())));
        assert!(ran(&server, command));
        assert_eq!(server.android().taps, [AT, AT]);
        assert_eq!(server.host().requests.len(), requests);
    }
}

#[test]
fn taps_follow_the_size_override_as_the_screen_changes() {
    let server = server();
    server.android().size_override = Some((60, 100));
    let mut adb = open(&server, |_| {});
    adb.capture().and(adb.tap(AT, BRIEF)).unwrap();
    server.android().screen = image::imageops::rotate90(&picture()).into();
    server.android().size_override = Some((50, 30));
    adb.capture().and(adb.tap(AT, BRIEF)).unwrap();
    assert_eq!(server.android().taps, [Point { x: 20, y: 40 }, Point { x: 10, y: 20 }]);
}

#[test]
fn a_second_display_is_captured_and_tapped_by_its_two_ids() {
    let server = server();
    server.android().has_two_displays = true;
    let mut adb = open(&server, |options| {
        (options.display, options.input) = (Some(Display { capture: 1, input: None }), InputMethod::Monkey)
    });
    adb.capture().and(adb.tap(AT, BRIEF)).unwrap();
    assert!(ran(&server, &format!("screencap -d {}", DISPLAY_IDS[1])) && ran(&server, "cmd input -d 2 tap 30 60"));
    assert_refused(
        &options(&server, |options| options.display = Some(Display { capture: 2, input: None })),
        "from 0 to 1",
    );
}

#[test]
fn a_foldable_is_captured_on_the_panel_in_use() {
    let server = server();
    server.android().open_panel = Some(1);
    let mut adb = open(&server, |_| {});
    for panel in [1, 0, 1] {
        server.android().open_panel = Some(panel);
        assert!(*adb.capture().unwrap().picture == picture());
        assert_eq!(adb.captured_display(), Some(DISPLAY_IDS[panel]));
    }
    adb.tap(AT, BRIEF).unwrap();
    assert!(ran(&server, "cmd input tap 30 60"));
}

#[test]
fn a_game_in_play_is_kept_when_a_person_turns_to_another_display() {
    let server = server();
    server.android().has_two_displays = true;
    server.android().game_display = 2;
    let mut adb = open(&server, |_| {});
    adb.capture().and(adb.tap(AT, BRIEF)).unwrap();
    server.android().app_on_main_display = Some("com.files/.Main");
    let questions = || server.android().commands.iter().filter(|ran| ran.starts_with("dumpsys window")).count();
    let before = questions();
    eventually(|| adb.capture().is_ok() && questions() > before + 2);
    assert_eq!((adb.focus(), adb.captured_display()), (Ok(Focus::App(GAME.into())), Some(DISPLAY_IDS[1])));
}

#[test]
fn a_display_that_cannot_be_captured_is_named() {
    let server = server();
    server.android().game_display = 2;
    let error = open(&server, |_| {}).capture().unwrap_err();
    assert!(matches!(&error, DeviceError::Blank(text) if text.contains("is on display 2")), "{error}");
}

#[test]
fn an_emulator_with_adb_turned_off_has_its_remedy() {
    let server = server();
    server.android().takes_commands = false;
    assert_refused(&options(&server, |_| {}), "Settings, Advanced, Android Debug Bridge");
}

#[test]
fn the_game_is_followed_to_its_display_and_back() {
    let server = server();
    server.android().has_two_displays = true;
    server.android().game_display = 2;
    let mut adb = open(&server, |_| {});
    adb.capture().and(adb.tap(AT, BRIEF)).unwrap();
    assert!(ran(&server, &format!("screencap -d {}", DISPLAY_IDS[1])) && ran(&server, "cmd input -d 2 tap 30 60"));
    assert!(!ran(&server, "screencap") && adb.focus() == Ok(Focus::App(GAME.into())));
    server.android().game_display = 0;
    eventually(|| adb.capture().is_ok() && ran(&server, "screencap"));
    adb.tap(AT, BRIEF).unwrap();
    assert!(ran(&server, "cmd input tap 30 60"));
}

#[test]
fn sideways_frames_are_turned_and_taps_are_not() {
    for quarter_turns in 1..=3 {
        let server = server();
        server.android().sdk = 23;
        server.android().quarter_turns = quarter_turns;
        let mut adb = open(&server, |_| {});
        assert!(*adb.capture().unwrap().picture == picture(), "{quarter_turns}");
        adb.tap(AT, BRIEF).unwrap();
        assert_eq!(server.android().taps, [AT]);
    }
}

#[test]
fn the_focus_names_the_activity_and_is_not_asked_for_at_each_call() {
    for (sdk, query) in [(28, "dumpsys window"), (33, "dumpsys window displays")] {
        let server = server();
        server.android().sdk = sdk;
        let mut adb = open(&server, |_| {});
        for _ in 0..1000 {
            assert_eq!(adb.focus(), Ok(Focus::App(GAME.into())));
        }
        assert!((1..500).contains(&server.android().commands.iter().filter(|ran| *ran == query).count()));
        assert_eq!(ran(&server, "dumpsys window"), sdk == 28);
        server.android().focus = "org.example.game/com.ads.Advert";
        eventually(|| adb.focus() == Ok(Focus::App("org.example.game/com.ads.Advert".into())));
    }
}

#[test]
fn an_old_focus_is_not_passed_off_as_new() {
    let server = server();
    let mut adb = open(&server, |_| {});
    server.android().dumpsys_hangs = true;
    thread::sleep(Duration::from_secs(1));
    assert!(matches!(adb.focus(), Err(DeviceError::Link(text)) if text.contains("focused window")));
}

#[test]
fn a_tap_that_hangs_is_not_blamed_on_the_cable() {
    let server = server();
    let mut adb = open(&server, |_| {});
    server.android().input_hangs = true;
    let blames_taps = |text: &Reason| text.contains("taps time out") && !text.contains("cable");
    assert!(matches!(adb.tap(AT, BRIEF), Err(DeviceError::Link(text)) if blames_taps(&text)));
    server.android().input_hangs = false;
    adb.reconnect().and(adb.tap(AT, BRIEF)).unwrap();
}

#[test]
fn only_a_waiting_player_keeps_the_screen_awake() {
    let (played, watched, locked) = (server(), server(), server());
    locked.android().reports_lock_screen = true;
    let mut devices =
        [open(&watched, |options| options.only_looks = true), open(&locked, |_| {}), open(&played, |_| {})];
    eventually(|| {
        devices.iter_mut().all(|adb| adb.wait(Duration::ZERO).is_ok()) && ran(&played, "cmd input keyevent 0")
    });
    assert!(!ran(&watched, "cmd input keyevent 0") && !ran(&locked, "cmd input keyevent 0"));
    assert!(played.android().taps.is_empty() && played.android().is_clean());
}

#[test]
fn offline_entries_and_second_names_are_not_other_devices() {
    let server = server();
    let listed = [(EMULATOR, "device"), ("gone", "offline"), (SERIAL, "device")];
    server.host().devices = listed.map(|(serial, state)| (serial.into(), state)).into();
    assert_eq!(open(&server, |_| {}).serial(), SERIAL);
    server.host().strangers = vec![EMULATOR.into()];
    assert_refused(&options(&server, |_| {}), &format!("one of: {SERIAL}, {EMULATOR}"));
}

#[test]
fn a_device_has_one_player_under_any_name() {
    let server = server();
    server.host().devices.extend([("alias".into(), "device"), ("other".into(), "device")]);
    server.host().strangers = vec!["other".into()];
    let named = |serial: &str| options(&server, |options| options.serial = Some(serial.into()));
    let first = Adb::open(&named(SERIAL)).unwrap();
    assert_refused(&AdbOptions { input: InputMethod::Monkey, ..named("alias") }, "another llk");
    assert!(!server.android().commands.iter().any(|command| command.contains("monkey")));
    Adb::open(&AdbOptions { only_looks: true, ..named("alias") }).and(Adb::open(&named("other"))).unwrap();
    drop(first);
    Adb::open(&named("alias")).unwrap();
}

#[test]
fn emulators_are_looked_for_only_when_no_device_is_ready() {
    let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let [impostor, emulator, alias] = listeners.each_ref().map(|listener| listener.local_addr().unwrap());
    let server = server();
    server.host().impostor = Some(impostor.to_string());
    server.host().emulator = vec![emulator.to_string(), alias.to_string()];
    let with_ports =
        |options: &mut AdbOptions| options.emulator_ports = vec![impostor.port(), emulator.port(), alias.port()];
    assert_eq!(open(&server, with_ports).serial(), SERIAL);
    assert!(!server.host().requests.iter().any(|request| request.contains("connect")));

    server.host().devices[0].1 = "offline";
    assert_eq!(open(&server, with_ports).serial(), emulator.to_string());
    assert_eq!(server.host().devices, [(SERIAL.into(), "offline"), (emulator.to_string(), "device")]);
}

#[test]
fn each_state_of_the_device_has_its_remedy() {
    let cases: [(&[(&str, &str)], &str); 4] = [
        (&[], "USB debugging on"),
        (&[("a", "device"), ("b", "unauthorized")], "Give --device one of: a, b (unauthorized)"),
        (&[("a", "unauthorized")], "Allow USB debugging?"),
        (&[("a", "offline")], "Plug it in again"),
    ];
    let server = server();
    for (devices, remedy) in cases {
        server.host().devices = devices.iter().map(|&(serial, state)| (serial.into(), state)).collect();
        assert_refused(&options(&server, |_| {}), remedy);
    }
    assert_refused(&options(&server, |options| options.serial = Some("b; true".into())), "one of: a (offline)");
    assert_refused(&options(&server, |options| options.serial = Some(EMULATOR.into())), "Start the emulator");
    assert_refused(&options(&server, |options| options.serial = Some(EMULATOR.into())), "one of: a (offline)");
    assert!(!server.android().commands.iter().any(|command| command.contains("true")));
}

#[test]
fn a_missing_or_foreign_server_is_named() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    // The near end of a connection holds a port on which nothing listens.
    let holder = TcpStream::connect(address).unwrap();
    let no_server = options_at(holder.local_addr().unwrap());
    assert_refused(&no_server, "platform tools");
    assert_refused(&AdbOptions { program: Some(env!("CARGO_BIN_EXE_llk").into()), ..no_server }, "did not start");

    let _held = listener.accept().unwrap();
    let web_server = thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        socket.write_all(b"HTTP/1.1 400 Bad Request\r\n").unwrap();
        socket
    });
    assert_refused(&options_at(address), "not adb's");
    web_server.join().unwrap();
}

#[test]
fn refused_injection_and_a_missing_gzip_have_their_remedies() {
    let server = server();
    server.android().sdk = 23;
    server.android().refuses_injection = true;
    let mut adb = open(&server, |_| {});
    assert!(matches!(adb.tap(AT, BRIEF), Err(DeviceError::Fatal(text)) if text.contains("Security Settings")));
    for sdk in [23, 25] {
        server.android().sdk = sdk;
        let mut adb = open(&server, |options| (options.capture, options.only_looks) = (CaptureMethod::Gzip, true));
        assert!(matches!(adb.capture(), Err(DeviceError::Fatal(text)) if text.contains("--capture raw")));
    }
}

#[test]
fn black_and_empty_frames_are_blank_and_pass() {
    let server = server();
    server.android().next_captures = [Capture::Black, Capture::Empty].into();
    let mut adb = open(&server, |_| {});
    for _ in 0..2 {
        assert!(matches!(adb.capture(), Err(DeviceError::Blank(text)) if text.contains("FLAG_SECURE")));
    }
    adb.capture().unwrap();
}

#[test]
fn a_cut_off_or_stalled_capture_is_mended_and_holds_up_no_tap() {
    for fault in [Capture::CutOff, Capture::Stalled] {
        let server = server();
        server.android().next_captures = [fault].into();
        let mut adb = open(&server, |_| {});
        adb.start_capture();
        adb.tap(AT, BRIEF).unwrap();
        assert!(matches!(adb.capture(), Err(DeviceError::Link(_))), "{fault:?}");
        adb.reconnect().unwrap();
        adb.capture().and(adb.tap(AT, BRIEF)).unwrap();
    }
}

#[test]
fn after_an_unplug_only_the_same_device_will_do() {
    let server = server();
    let mut adb = open(&server, |_| {});
    adb.tap(AT, BRIEF).unwrap();
    server.unplug(Duration::from_secs(3600));
    assert!(matches!(adb.tap(AT, BRIEF), Err(DeviceError::Link(_))));
    assert!(matches!(adb.capture(), Err(DeviceError::Link(_))));
    server.host().devices = vec![("another".into(), "device")];
    server.unplug(Duration::ZERO);
    assert!(matches!(adb.reconnect(), Err(DeviceError::Link(_))));
    server.host().devices.push((SERIAL.into(), "device"));
    adb.reconnect().unwrap();
    adb.capture().and(adb.tap(AT, BRIEF)).unwrap();
    assert_eq!(server.android().taps, [AT, AT]);
}

#[test]
fn an_emulator_is_connected_again_after_a_restart_or_when_offline() {
    let server = server();
    server.host().emulator = vec![EMULATOR.into()];
    let mut adb = open(&server, |options| options.serial = Some(EMULATOR.into()));
    server.restart();
    eventually(|| matches!(adb.focus(), Err(DeviceError::Link(_))));
    adb.reconnect().unwrap();
    server.host().devices[1].1 = "offline";
    adb.reconnect().unwrap();
    adb.capture().and(adb.tap(AT, BRIEF)).unwrap();
}

#[test]
fn an_interrupt_ends_waits_and_taps_but_not_the_clean_up() {
    let server = server();
    server.android().captures = Capture::Stalled;
    let options = options(&server, with_monkey);
    let mut adb = Adb::open(&options).unwrap();
    adb.start_capture();
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(30));
            options.interrupt.store(true, Ordering::Relaxed);
        });
        assert_eq!(adb.wait(Duration::MAX).unwrap_err(), DeviceError::interrupted());
    });
    assert_eq!(adb.tap(AT, BRIEF), Err(DeviceError::interrupted()));
    drop(adb);
    assert!(server.android().taps.is_empty());
    assert!(ran(&server, "quit") && server.android().is_clean());
}

#[test]
fn auto_moves_to_gzip_on_a_slow_link_once_play_has_begun() {
    for (sdk, winner) in [(33, "gzip -1"), (23, "screencap -p")] {
        let server = server();
        server.android().sdk = sdk;
        server.android().link_cost = Duration::from_millis(400);
        let mut adb = open(&server, |_| {});
        adb.capture().and(adb.tap(AT, BRIEF)).unwrap();
        assert!(!ran(&server, winner));
        for _ in 0..12 {
            assert!(*adb.capture().unwrap().picture == picture());
        }
        assert!(ran(&server, winner));
        let commands = server.android().commands.clone();
        assert_ne!(commands.iter().rfind(|ran| ran.contains("screencap") || *ran == winner).unwrap(), "screencap");
    }
}

#[test]
fn auto_moves_to_png_for_an_unknown_pixel_format() {
    let server = server();
    server.android().captures = Capture::WideColour;
    assert!(*open(&server, |_| {}).capture().unwrap().picture == picture());
}

#[test]
fn monkey_taps_and_is_cleaned_up_after_a_panic() {
    let server = server();
    let crash = catch_unwind(AssertUnwindSafe(|| {
        open(&server, with_monkey).tap(AT, BRIEF).unwrap();
        let mut adb =
            open(&server, |options| (options.input, options.hold) = (InputMethod::Monkey, Duration::from_millis(9)));
        adb.tap(AT, BRIEF).unwrap();
        panic!("a bug");
    }));
    assert_eq!(crash.unwrap_err().downcast_ref(), Some(&"a bug"));
    assert!(["tap 30 60", "touch down 30 60", "sleep 9", "touch up 30 60"].iter().all(|command| ran(&server, command)));
    assert_eq!(server.android().taps, [AT, AT]);
    assert!(server.android().is_clean());
}

#[test]
fn monkey_is_restarted_and_cleaned_up_after_a_lost_link() {
    let server = server();
    let mut adb = open(&server, with_monkey);
    adb.tap(AT, BRIEF).unwrap();
    server.restart();
    assert!(matches!(adb.tap(AT, BRIEF), Err(DeviceError::Link(_))));
    adb.reconnect().and(adb.tap(AT, BRIEF)).unwrap();
    assert!(!ran(&server, "cmd input tap 30 60"));
    server.unplug(Duration::from_millis(300));
    drop(adb);
    assert_eq!(server.android().taps, [AT, AT]);
    assert!(server.android().is_clean());
}

#[test]
fn input_stands_in_for_a_monkey_that_is_missing_or_keeps_crashing() {
    let server = server();
    server.android().has_monkey = false;
    open(&server, with_monkey).tap(AT, BRIEF).unwrap();
    assert!(ran(&server, "cmd input tap 30 60"));

    let server = self::server();
    server.android().refuses_injection = true;
    let mut adb = open(&server, with_monkey);
    for _ in 0..2 {
        assert!(matches!(adb.tap(AT, BRIEF), Err(DeviceError::Link(_))));
        adb.reconnect().unwrap();
    }
    assert!(matches!(adb.tap(AT, BRIEF), Err(DeviceError::Fatal(text)) if text.contains("Security Settings")));
    assert!(server.android().is_clean());
}

#[test]
fn a_press_lasts_as_long_as_asked_or_as_the_hold() {
    for (input, commands) in [
        (InputMethod::Input, ["cmd input swipe 30 60 30 60 20", "cmd input swipe 30 60 30 60 60"]),
        (InputMethod::Monkey, ["sleep 20", "sleep 60"]),
    ] {
        let server = server();
        let mut adb = open(&server, |options| (options.input, options.hold) = (input, Duration::from_millis(20)));
        for (press, command) in [5, 60].into_iter().zip(commands) {
            adb.tap(AT, Duration::from_millis(press)).unwrap();
            assert!(ran(&server, command), "{command}");
        }
    }
}

#[test]
fn back_goes_to_the_games_display() {
    let server = server();
    server.android().has_two_displays = true;
    server.android().game_display = 2;
    open(&server, |_| {}).back().unwrap();
    assert!(ran(&server, "cmd input -d 2 keyevent 4"));
}

#[test]
fn an_idle_bot_costs_one_question_for_each_of_its_own() {
    let server = server();
    let mut adb = open(&server, |options| options.only_looks = true);
    let questions = || server.android().commands.iter().filter(|ran| ran.starts_with("dumpsys window")).count();
    let before = questions();
    adb.wait(adb.now() + Duration::from_secs(2)).unwrap();
    assert_eq!(questions(), before);
    adb.focus().and(adb.wait(adb.now() + Duration::from_secs(1))).unwrap();
    assert_eq!(questions(), before + 1);
    adb.tap(AT, BRIEF).unwrap();
    eventually(|| questions() > before + 1);
}

#[test]
fn a_dead_game_is_started_from_the_home_screen_on_each_release() {
    for sdk in [22, 23, 28, 33] {
        let server = server();
        server.android().sdk = sdk;
        let mut adb = open(&server, |_| {});
        server.android().focus = HOME;
        assert_eq!(adb.revive("org.example.game"), Ok(false), "a person left the game on {sdk}");
        server.android().game_runs = false;
        assert_eq!(adb.revive("org.example.game"), Ok(true), "{sdk}");
        assert!(server.android().game_runs && server.android().is_clean());
    }
}

#[test]
fn a_dead_game_takes_the_screen_from_nobody() {
    let cases: [fn(&mut Android); 4] = [
        |android| android.focus = "com.chat/.LauncherUI",
        |android| android.focus = "NotificationShade",
        |android| android.reports_lock_screen = true,
        |android| android.is_in_call = true,
    ];
    for change in cases {
        let server = server();
        let mut adb = open(&server, |_| {});
        server.android().focus = HOME;
        server.android().game_runs = false;
        assert_eq!(adb.revive("org.example.game; reboot"), Ok(false));
        change(&mut server.android());
        assert_eq!(adb.revive("org.example.game"), Ok(false));
        assert!(!server.android().commands.iter().any(|ran| ran.starts_with("am ") || ran.contains("reboot")));
    }
}
