//! `llk models`, as far as it goes without the real files. `src/cli/models/tests.rs` has each way to fail.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::{fs, thread};

use llk::text::MODELS;

use crate::harness::{Run, Sandbox};

/// The address of a hub that answers everything with a web page, and a note of each request.
pub fn wrong_hub() -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, (notes, requests)) = (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut request = [0; 4096];
            let length = stream.read(&mut request).unwrap();
            notes.send(String::from_utf8_lossy(&request[..length]).into_owned()).unwrap();
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\n<html>").unwrap();
        }
    });
    (address, requests)
}

#[test]
fn the_folder_is_named_by_the_environment_else_by_the_config() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["models", "--json"]).exits(0).json()["source"], "user");
    sandbox.write("games/pets.toml", "[models]\nfolder = '模型'");
    let args = ["models", "--json", "--config", "games/pets.toml"];
    assert_eq!(Path::new(sandbox.run(&args).json()["folder"].as_str().unwrap()), Path::new("games/模型"));
    let mut command = sandbox.command(&args);
    command.env("LLK_MODELS", "elsewhere");
    assert_eq!(Run::of(command).json()["folder"], "elsewhere");
}

#[test]
fn a_damaged_model_is_named_and_can_be_removed() {
    let sandbox = Sandbox::new();
    sandbox.write("llk.toml", "models.folder = 'text'");
    sandbox.write(format!("text/{}", MODELS[0].name), "half");
    sandbox.run(&["models"]).exits(0).prints("damaged").prints("missing").prints("llk models --fetch");
    sandbox.run(&["models", "--remove"]).exits(0);
    assert_eq!(fs::read_dir(sandbox.path("text")).unwrap().count(), 0);
}

#[test]
fn the_hub_is_asked_only_on_request_and_a_wrong_file_is_not_kept() {
    let (sandbox, (hub, requests)) = (Sandbox::new(), wrong_hub());
    sandbox.write("llk.toml", "models.folder = 'text'");
    let run = |args: &[&str]| {
        let mut command = sandbox.command(args);
        command.env("LLK_MODELS_HUB", &hub);
        Run::of(command)
    };
    run(&["models"]).exits(0);
    run(&["menu", concat!(env!("CARGO_MANIFEST_DIR"), "/docs/page.png")]).exits(1).logs("llk models --fetch");
    assert!(requests.try_recv().is_err());

    run(&["models", "--fetch"]).exits(1).logs("SHA-256").logs("Nothing was stored");
    assert!(requests.try_recv().unwrap().starts_with(&format!("GET /{} ", MODELS[0].path)));
    assert_eq!(fs::read_dir(sandbox.path("text")).unwrap().count(), 0);
}
