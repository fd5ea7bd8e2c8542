//! `llk play --watch`: what is taught on the page reaches the phone and the config.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use llk::sim::{Scene, Screen};
use serde_json::{Value, json};

use crate::adb_server::AdbServer;
use crate::harness::Sandbox;

fn post(address: &str, path: &str, body: &Value) -> Value {
    let (host, token) = address.trim_start_matches("http://").split_once('/').unwrap();
    let (mut stream, body, mut answer) = (TcpStream::connect(host).unwrap(), body.to_string(), String::new());
    write!(stream, "POST /{token}{path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    stream.read_to_string(&mut answer).unwrap();
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
}

#[test]
fn a_click_is_tapped_and_kept_in_the_config() {
    let server = AdbServer::start(Scene::new(crate::play::look(), 4, 6).draw_screen(Screen::Won));
    let sandbox = Sandbox::new().with_adb_server(server.address());
    let mut llk = sandbox.command(&["play", "--watch", "--quiet"]);
    let mut llk = llk.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(llk.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = line.strip_prefix("Watch at ").unwrap();
    let state = || post(address, "state", &json!({ "revision": 0, "buttons": 0, "still": 0, "wantsStill": true }));

    let still = (0..600).find_map(|_| state()["still"]["id"].as_u64()).unwrap();
    let taught = post(address, "act", &json!({ "action": "teach", "still": still, "at": [322, 241], "deadEnd": true }));
    let was_tapped = (0..600).any(|_| state().is_object() && !server.android().taps.is_empty());
    post(address, "act", &json!({ "action": "stop" }));
    assert_eq!(llk.wait().unwrap().code(), Some(130));
    assert!(was_tapped && server.android().taps.len() == 1, "{taught}");
    sandbox.run(&["teach", "--list"]).prints("button-1: at dead ends");
    sandbox.run(&["teach", "--check"]).prints("button-1: at 320,240");
}
