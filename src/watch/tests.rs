//! The page's server, spoken to as a browser would. `tests/page/` drives the page itself.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use image::RgbImage;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::http::{self, MAX_BODY_BYTES};
use super::live::Live;
use super::timeline::ENTRIES_KEPT;
use super::{Keeper, Server};
use crate::bot::{Command, Event, Host, Lesson, Settings, Snapshot, TaughtButton};
use crate::device::Point;
use crate::game::{Board, Gravity};
use crate::sim::{Look, Overlay, Scene, Screen};
use crate::vision::SavedGrid;

/// Notes what it is given, and cannot save a button called "full".
#[derive(Clone, Default)]
struct Ledger(Arc<Mutex<Vec<String>>>);

impl Ledger {
    fn note(&self, line: String) -> Result<(), String> {
        self.0.lock().unwrap().push(line);
        Ok(())
    }

    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl Keeper for Ledger {
    fn modified(&self) -> Option<SystemTime> {
        None
    }

    fn buttons(&self) -> Result<Option<Vec<TaughtButton>>, String> {
        Ok(None)
    }

    fn forget_grid(&self) -> Result<(), String> {
        self.note("forget grid".into())
    }

    fn save_button(&self, taught: &TaughtButton) -> Result<(), String> {
        if taught.name == "full" { Err("the disk is full".into()) } else { self.note(format!("save {}", taught.name)) }
    }

    fn remove_button(&self, name: &str) -> Result<(), String> {
        self.note(format!("remove {name}"))
    }

    fn save_grid(&self, grid: &SavedGrid) -> Result<(), String> {
        self.note(format!("grid {}x{}", grid.lattice.rows, grid.lattice.cols))
    }
}

struct Visit {
    server: Server,
    ledger: Ledger,
    host: String,
    token: String,
}

impl Visit {
    fn new() -> Self {
        let ledger = Ledger::default();
        let server = Server::start(&Settings::default(), Vec::new(), Arc::new(ledger.clone())).unwrap();
        let parts: Vec<String> = server.address().split('/').map(str::to_owned).collect();
        Self { host: parts[2].clone(), token: parts[3].clone(), server, ledger }
    }

    /// The status and the body.
    fn send(&self, request: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn request(&self, path: &str, body: &str) -> String {
        let Self { host, token, .. } = self;
        let length = body.len();
        format!(
            "POST /{token}/{path} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nContent-Length: {length}\r\n\r\n{body}"
        )
    }

    fn post(&self, path: &str, body: &Value) -> Value {
        serde_json::from_str(&self.send(&self.request(path, &body.to_string())).1).unwrap()
    }

    fn act(&self, action: &str, mut fields: Value) -> Value {
        fields["action"] = action.into();
        self.post("act", &fields)
    }

    fn state(&self) -> Value {
        self.post("state", &json!({ "revision": 0, "buttons": 0, "still": 0, "wantsStill": true }))
    }

    /// Gives the id of the still.
    fn show(&mut self, picture: RgbImage) -> Value {
        self.server.report(Duration::ZERO, &Event::Seen(Snapshot { picture: Arc::new(picture), belief: None }));
        self.state()["still"]["id"].take()
    }

    /// What the bot is told when its clock reads so many seconds.
    fn commands_at(&mut self, seconds: u64) -> Vec<Command> {
        let commands = std::iter::from_fn(|| self.server.command(Duration::from_secs(seconds)));
        commands.filter(|command| !matches!(command, Command::Attended(_))).collect()
    }
}

#[track_caller]
fn assert_refused(answer: &Value, reason: &str) {
    assert!(answer["refusal"]["en"].as_str().is_some_and(|text| text.contains(reason)), "{answer}");
}

fn scene() -> Scene {
    Scene::new(Look { screen: (500, 900), noise: 0, ..Look::random(1) }, 4, 6)
}

#[test]
fn only_the_page_itself_is_obeyed() {
    let mut visit = Visit::new();
    let (stop, host) = (visit.request("act", r#"{"action":"stop"}"#), visit.host.clone());
    for (own, other) in [
        (visit.token.clone(), Visit::new().token),
        (visit.token.clone(), visit.token[..31].to_owned()),
        (format!("Host: {host}"), "Host: game.example".to_owned()),
        (format!("Host: {host}\r\n"), String::new()),
        (format!("http://{host}"), "http://game.example".to_owned()),
        (format!("http://{host}"), "null".to_owned()),
    ] {
        assert_eq!(visit.send(&stop.replace(&own, &other)).0, 403, "{other}");
    }
    assert_eq!(visit.send(&stop.replace("POST", "GET")).0, 404);
    assert!(visit.commands_at(0).is_empty());
    assert_eq!(visit.send(&stop).0, 200);
    assert!(matches!(visit.commands_at(0)[..], [Command::Stop]));
}

#[test]
fn a_request_past_a_limit_is_refused_before_it_has_all_arrived() {
    let visit = Visit::new();
    let long = visit.request("act", &" ".repeat(MAX_BODY_BYTES + 1));
    assert_eq!(visit.send(long.trim_end_matches(' ')).0, 413);
    assert_eq!(visit.send(&format!("GET /{}", "a".repeat(40_000))).0, 413);
    let with_head_of = |length: usize| visit.send(&format!("GET /{} HTTP/1.1\r\n\r\n", "a".repeat(length - 18))).0;
    assert_eq!([with_head_of(32 << 10), with_head_of((32 << 10) + 1)], [403, 413]);
    assert_eq!(visit.send("\0 what\r\n\r\n").0, 400);
    let _silent = TcpStream::connect(&visit.host).unwrap();
    assert_refused(&visit.act("dance", json!({})), "does not understand");
}

#[test]
fn a_click_taps_and_teaches_a_button_that_can_then_be_changed() {
    let mut visit = Visit::new();
    let still = visit.show(scene().draw_screen(Screen::Won));
    let click = json!({ "still": still, "at": [260, 452], "deadEnd": false });
    assert_eq!(visit.act("teach", click.clone())["isOnBoard"], false);
    assert!(matches!(&visit.commands_at(0)[..], [Command::Tap(Point { x: 260, y: 452 })]));
    assert!(matches!(&visit.commands_at(2)[..], [Command::Buttons(all)] if all.len() == 1));
    visit.act("teach", click);

    let change = |change: Value| visit.act("change-button", json!({ "button": 1, "change": change }));
    assert_refused(&change(json!({ "name": " " })), "1 to 64");
    assert_refused(&change(json!({ "name": "full" })), "the disk is full");
    assert_refused(&change(json!({ "budget": "2.5" })), "whole number");
    change(json!({ "deadEnd": true }));
    change(json!({ "budget": "３" }));
    assert_eq!(change(json!({ "name": "下一关" }))["list"][0]["name"], "下一关");
    visit.act("recut-button", json!({ "button": 1, "still": still, "region": [200, 432, 300, 468] }));
    visit.commands_at(5);
    let Some(Command::Buttons(all)) = visit.commands_at(9).pop() else { panic!("the bot is not told") };
    let told: Vec<_> = all.iter().map(|taught| (taught.dead_end, taught.budget, taught.button.region())).collect();
    assert_eq!(told, [(true, Some(3), [200, 432, 300, 468])], "the same button is not taught twice");

    visit.act("remove-button", json!({ "button": 1 }));
    assert_eq!(visit.ledger.take()[4..], ["save 下一关", "remove button-1", "save 下一关", "remove 下一关"]);
    assert!(matches!(&visit.commands_at(9)[..], [Command::Buttons(all)] if all.is_empty()));
}

#[test]
fn a_click_on_a_screen_that_has_gone_taps_nothing() {
    let mut visit = Visit::new();
    let still = visit.show(scene().draw_screen(Screen::Won));
    let advert = visit.show(scene().draw_screen(Screen::Advert));
    let click = json!({ "still": still, "at": [260, 452], "deadEnd": false });
    assert_refused(&visit.act("teach", click), "has changed");
    for (still, at) in [(&still, [260, 452]), (&still, [3, 3]), (&json!(99), [1, 1])] {
        assert_refused(&visit.act("tap", json!({ "still": still, "at": at })), "has changed");
    }
    assert_refused(&visit.act("tap", json!({ "still": advert, "at": [500, 1] })), "500x900");
    assert!(visit.commands_at(0).is_empty() && visit.ledger.take().is_empty());
}

#[test]
fn a_rough_box_round_the_board_gives_its_exact_grid() {
    let (mut visit, mut scene) = (Visit::new(), scene());
    let board = Board::from_rows(&[[1, 2, 3, 4, 5, 6], [3, 7, 5, 8, 1, 2], [8, 4, 6, 2, 7, 3], [5, 1, 2, 3, 5, 1]]);
    let still = visit.show(scene.draw(&board, &Overlay::default()));
    let read = |bounds: [u32; 4]| visit.act("read-board", json!({ "still": still, "bounds": bounds }));
    assert_refused(&read([5, 5, 90, 60]), "No board was read");
    assert_refused(&read([90, 5, 5, 60]), "does not lie on the screen");
    let [left, top, right, bottom] = scene.bounds();
    let marked = read([left + 9.0, top - 22.0, right - 12.0, bottom + 30.0].map(|edge| edge as u32));
    let reading = &marked["reading"];
    assert_eq!(reading["board"], json!(board.to_rows()), "{reading}");
    assert!((reading["lattice"]["top"].as_f64().unwrap() - top).abs() < 6.0, "{reading}");
    assert_eq!(read([0, top as u32 - 120, 500, bottom as u32 + 120])["reading"]["board"], reading["board"]);
    visit.act("save-grid", json!({ "grid": marked["grid"] }));
    assert_eq!(visit.ledger.take(), ["grid 4x6"]);
    assert!(matches!(visit.commands_at(0)[..], [Command::Grid(SavedGrid { screen: (500, 900), .. })]));
}

#[test]
fn a_screen_that_is_drawn_on_outlasts_those_that_other_pages_are_sent() {
    let mut visit = Visit::new();
    let still = visit.show(scene().draw_screen(Screen::Won));
    visit.act("hold-still", json!({ "still": still }));
    (1..10).for_each(|side| _ = visit.show(RgbImage::new(side, side)));
    assert_refused(&visit.act("read-board", json!({ "still": still, "bounds": [5, 5, 90, 60] })), "No board was read");
}

#[test]
fn a_long_run_leaves_a_short_view() {
    let mut visit = Visit::new();
    for gravity in [Gravity::Down, Gravity::Left].repeat(500) {
        visit.server.report(Duration::ZERO, &Event::Learnt(Lesson::Gravity(gravity)));
        visit.server.report(Duration::ZERO, &Event::BackKey);
    }
    let state = visit.state();
    let lengths = [&state["lessons"], &state["history"]["changed"]].map(|list| list.as_array().unwrap().len());
    assert_eq!(lengths, [1, ENTRIES_KEPT]);
    assert_eq!(state["lessons"][0]["zh"], "方块向左移");
}

#[test]
fn the_bot_hears_when_a_page_opens_and_closes() {
    let (live, start) = (Live::default(), Instant::now());
    let next = |now| live.next_command(now, |_| true);
    assert!(next(start).is_none());
    live.next_view(u64::MAX);
    assert!(matches!(next(start), Some(Command::Attended(true))));
    assert!(next(start).is_none());
    assert!(matches!(next(Instant::now() + Duration::from_secs(6)), Some(Command::Attended(false))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_request_reads_the_same_however_it_is_split(body: Vec<u8>, split: prop::sample::Index) {
        let bytes = [format!("POST /a HTTP/1.1\r\ncontent-length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat();
        let (first, rest) = bytes.split_at(split.index(bytes.len()));
        prop_assert_eq!(http::read_request(&mut first.chain(rest))?.map(|request| request.body), Ok(body));
        prop_assert!(http::read_request(&mut &first[..])?.is_err());
    }
}
