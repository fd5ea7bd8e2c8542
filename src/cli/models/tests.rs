//! Downloads from a hub on loopback that misbehaves in each way.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use super::folder::{Condition, Folder, Source};
use super::hub::Hub;
use crate::text::Model;

const MODELS: [Model; 2] = [
    Model {
        name: "a.onnx",
        path: "det/a.onnx",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    },
    Model {
        name: "b.onnx",
        path: "rec/b.onnx",
        bytes: 5,
        sha256: "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824",
    },
];

fn file(content: &str) -> String {
    format!("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{content}", content.len())
}

fn redirect(path: &str) -> String {
    format!("HTTP/1.1 302 Found\r\nConnection: close\r\nLocation: {path}\r\nContent-Length: 0\r\n\r\n")
}

/// A hub that has the first model, has the second under `/moved`, and gives `answer` when asked for the second.
/// After an answer that does not say `close`, it falls silent.
fn hub(answer: &str) -> Hub {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, answer) = (format!("http://{}/", listener.local_addr().unwrap()), answer.to_owned());
    let patience = Duration::from_secs(if answer.contains("close") { 60 } else { 1 });
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let answer = match head[0].split(' ').nth(1).unwrap() {
                "/det/a.onnx" => file("abc"),
                "/moved" => file("hello"),
                _ => answer.clone(),
            };
            stream.write_all(answer.as_bytes()).unwrap();
            if !answer.contains("close") {
                let _ = stream.read(&mut [0]);
            }
        }
    });
    Hub::new(&address, None, patience)
}

fn folder() -> (TempDir, Folder) {
    let root = TempDir::new().unwrap();
    let folder = Folder { path: root.path().join("模型"), source: Source::User };
    (root, folder)
}

fn contents(folder: &Folder) -> Vec<String> {
    let mut contents: Vec<_> =
        fs::read_dir(&folder.path).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    contents.sort();
    contents
}

#[test]
fn a_redirect_is_followed_and_progress_counts_every_file() {
    let ((_root, folder), mut progress) = (folder(), Vec::new());
    folder.fill(&MODELS, &hub(&redirect("/moved")), &mut |received, total| progress.push((received, total))).unwrap();
    assert_eq!(contents(&folder), ["abc", "hello"]);
    assert!(progress.is_sorted() && progress.contains(&(3, 8)) && progress.ends_with(&[(8, 8)]), "{progress:?}");
}

#[test]
fn a_download_that_fails_names_the_cause_and_leaves_nothing() {
    for (answer, cause) in [
        (file("hello").replace("hello", "he"), "broke off"),
        ("HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhe".to_owned(), "broke off"),
        (String::new(), "did not answer"),
        (file("jello"), "SHA-256"),
        (file("<html>Log in to use this network</html>"), "SHA-256"),
        ("HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\nhello, and more".to_owned(), "SHA-256"),
        (file("").replace("200 OK", "404 Not Found"), "no such file"),
        (file("").replace("200 OK", "503 Busy"), "503"),
        (redirect("/rec/b.onnx"), "redirects"),
    ] {
        let (_root, folder) = folder();
        let error = folder.fill(&MODELS, &hub(&answer), &mut |_, _| {}).unwrap_err().english();
        assert!(error.contains(cause), "{answer:?}: {error}");
        assert!(contents(&folder).is_empty(), "{answer:?}");
    }
}

#[test]
fn only_what_is_lacking_is_fetched_and_only_models_are_removed() {
    let (_root, folder) = folder();
    fs::create_dir(&folder.path).unwrap();
    for (name, content) in [("a.onnx", "abd"), ("b.onnx", "hello"), ("notes.txt", "mine")] {
        fs::write(folder.path.join(name), content).unwrap();
    }
    assert_eq!(MODELS.each_ref().map(|model| folder.condition(model)), [Condition::Damaged, Condition::Sound]);
    folder.fill(&MODELS, &hub(&file("never asked for")), &mut |_, _| {}).unwrap();
    assert_eq!(contents(&folder), ["abc", "hello", "mine"]);
    folder.remove(&MODELS).unwrap();
    assert_eq!(contents(&folder), ["mine"]);
    assert_eq!(folder.condition(&MODELS[0]), Condition::Missing);
}

#[test]
fn a_folder_that_cannot_be_made_costs_no_download() {
    let (_root, folder) = folder();
    fs::write(&folder.path, "a file").unwrap();
    let error = folder.fill(&MODELS, &hub(&file("hello")), &mut |_, _| panic!("it downloads")).unwrap_err();
    assert!(error.english().contains("cannot write"), "{error}");
}
