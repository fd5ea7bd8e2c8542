//! The page's server, spoken to as a browser would. `tests/page/` drives the page itself.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use image::RgbImage;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::http::{self, MAX_BODY_BYTES};
use super::live::Live;
use super::{Keeper, Server};
use crate::bot::{Command, Event, Host, Lesson, Snapshot, TaughtButton};
use crate::device::Point;
use crate::game::{Board, Gravity, Matching};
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
        let server = Server::start(Matching::Link, Vec::new(), Box::new(ledger.clone())).unwrap();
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
    assert_eq!(visit.send("\0 what\r\n\r\n").0, 400);
    let _silent = TcpStream::connect(&visit.host).unwrap();
    assert_eq!(visit.act("dance", json!({}))["code"], "invalid");
}

#[test]
fn a_click_taps_and_teaches_a_button_that_can_then_be_changed() {
    let mut visit = Visit::new();
    let still = visit.show(scene().draw_screen(Screen::Won));
    let click = json!({ "still": still, "at": [260, 452], "deadEnd": false });
    assert_eq!(visit.act("teach", click.clone()), json!({ "name": "button-1", "onBoard": false }));
    assert!(matches!(&visit.commands_at(0)[..], [Command::Tap(Point { x: 260, y: 452 })]));
    assert!(matches!(&visit.commands_at(2)[..], [Command::Buttons(all)] if all.len() == 1));
    assert_eq!(visit.act("teach", click)["name"], "button-1", "the same button is not taught twice");

    let rename = |name: &str| {
        visit.act("change-button", json!({ "name": "button-1", "newName": name, "deadEnd": true, "budget": 3 }))
    };
    assert_eq!([&rename(" ")["code"], &rename("full")["code"]], ["invalid", "not-saved"]);
    assert_eq!(rename("下一关")["name"], "下一关");
    visit.act("recut-button", json!({ "name": "下一关", "still": still, "region": [200, 432, 300, 468] }));
    visit.commands_at(5);
    let Some(Command::Buttons(all)) = visit.commands_at(9).pop() else { panic!("the bot is not told") };
    let told: Vec<_> = all.iter().map(|taught| (taught.dead_end, taught.budget, taught.button.region())).collect();
    assert_eq!(told, [(true, Some(3), [200, 432, 300, 468])]);

    visit.act("remove-button", json!({ "name": "下一关" }));
    assert_eq!(visit.ledger.take()[2..], ["save 下一关", "remove button-1", "save 下一关", "remove 下一关"]);
    assert_eq!(visit.state()["buttons"], json!([]));
}

#[test]
fn a_click_on_a_screen_that_has_gone_taps_nothing() {
    let mut visit = Visit::new();
    let still = visit.show(scene().draw_screen(Screen::Won));
    let advert = visit.show(scene().draw_screen(Screen::Advert));
    let click = json!({ "still": still, "at": [260, 452], "deadEnd": false });
    assert_eq!(visit.act("teach", click)["code"], "screen-changed");
    assert_eq!(visit.act("tap", json!({ "still": 99, "at": [1, 1] }))["code"], "screen-changed");
    assert_eq!(visit.act("tap", json!({ "still": advert, "at": [500, 1] }))["code"], "invalid");
    assert!(visit.commands_at(0).is_empty() && visit.ledger.take().is_empty());
}

#[test]
fn a_rough_box_round_the_board_gives_its_exact_grid() {
    let (mut visit, mut scene) = (Visit::new(), scene());
    let board = Board::from_rows(&[[1, 2, 3, 4, 5, 6], [3, 7, 5, 8, 1, 2], [8, 4, 6, 2, 7, 3], [5, 1, 2, 3, 5, 1]]);
    let still = visit.show(scene.draw(&board, &Overlay::default()));
    let read = |bounds: [u32; 4]| visit.act("read-board", json!({ "still": still, "bounds": bounds }));
    assert_eq!([&read([5, 5, 90, 60])["code"], &read([90, 5, 5, 60])["code"]], ["no-board", "invalid"]);
    let [left, top, right, bottom] = scene.bounds();
    let reading = read([left + 9.0, top - 22.0, right - 12.0, bottom + 30.0].map(|edge| edge as u32));
    assert_eq!(reading["board"], json!(board.to_rows()), "{reading}");
    assert!((reading["lattice"]["top"].as_f64().unwrap() - top).abs() < 6.0, "{reading}");
    assert_eq!(read([0, top as u32 - 120, 500, bottom as u32 + 120])["board"], reading["board"]);
    visit.act("save-board", json!({}));
    assert_eq!(visit.ledger.take(), ["grid 4x6"]);
    assert!(matches!(visit.commands_at(0)[..], [Command::Grid(SavedGrid { screen: (500, 900), .. })]));
}

#[test]
fn a_long_run_leaves_a_short_view() {
    let mut visit = Visit::new();
    for gravity in [Gravity::Down, Gravity::Left].repeat(500) {
        visit.server.report(Duration::ZERO, &Event::Learnt(Lesson::Gravity(gravity)));
        visit.server.report(Duration::ZERO, &Event::LinkRestored);
    }
    let state = visit.state();
    assert_eq!(["lessons", "log"].map(|list| state[list].as_array().unwrap().len()), [1, 40]);
    assert_eq!(state["lessons"][0]["event"]["value"], "left");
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
