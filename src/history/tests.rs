use std::fs;
use std::sync::Arc;
use std::time::Duration;

use image::{Rgb, RgbImage};
use tempfile::TempDir;

use super::store::RUNS_KEPT;
use super::*;
use crate::bot::{BoardResult, BoardSummary, ButtonTap, Cause, Event, Wait};
use crate::menu::Way;
use crate::raster::Area;

fn logbook() -> (TempDir, Logbook) {
    let root = TempDir::new().unwrap();
    let logbook = Logbook(root.path().join("logs"));
    (root, logbook)
}

/// A level that is won, a wait of two seconds, and a tap on a button that looks different each time.
fn level(number: u32) -> [(u32, Event); 4] {
    let picture = RgbImage::from_fn(600, 150, |x, _| Rgb([if x < 5 * number { 255 } else { 0 }; 3]));
    let area = Area::of(&picture);
    let tap =
        ButtonTap { name: "下一关".into(), taught: false, way: Some(Way::Next), area, picture: Arc::new(picture) };
    let wait = Wait { cause: Cause::NoBoard, tiles_left: None, detail: None, needs_person: false };
    [
        (10 * number, Event::Tap { row: 0, col: 0 }),
        (10 * number + 1, Event::Waiting(wait)),
        (10 * number + 2, Event::BoardEnd(BoardSummary { number, result: BoardResult::Won, ..Default::default() })),
        (10 * number + 3, Event::Button(tap)),
    ]
}

fn write(writer: &mut Writer, events: impl IntoIterator<Item = (u32, Event)>) {
    let mut chronicle = Chronicle::default();
    for (second, event) in events {
        for note in chronicle.follow(Duration::from_secs(second.into()), &event) {
            writer.add(&note).unwrap();
        }
    }
}

#[test]
fn a_log_can_be_read_while_it_is_written_and_after_a_crash() {
    let (_root, logbook) = logbook();
    let mut writer = logbook.begin("play").unwrap();
    write(&mut writer, level(1).into_iter().chain(level(2).into_iter().take(2)));
    let folder = writer.folder().to_owned();
    assert!(Log::read(&folder).unwrap().is_being_written());
    drop(writer);
    let file = folder.join("log.jsonl");
    fs::write(&file, fs::read_to_string(&file).unwrap() + r#"{"time":"2026-"#).unwrap();

    let log = Log::read(&folder).unwrap();
    let texts: Vec<_> = log.entries.iter().map(|entry| entry.phrase().english()).collect();
    assert!(!log.is_being_written() && texts.len() == 4, "{texts:?}");
    assert_eq!([&texts[0], &texts[3]], ["waited 2.0 s: no board is showing", "waiting: no board is showing"]);
    let picture = image::open(folder.join(log.entries[2].picture_name().unwrap())).unwrap();
    assert_eq!((picture.width(), picture.height()), (150, 38));
}

#[test]
fn a_long_run_stays_within_its_size_and_keeps_its_totals() {
    let (_root, logbook) = logbook();
    let mut writer = logbook.begin("play").unwrap();
    writer.limit = 30_000;
    let folder = writer.folder().to_owned();
    for number in 1..=100 {
        write(&mut writer, level(number));
        let bytes: u64 = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum();
        assert!(bytes <= writer.limit, "{bytes} bytes after {number} levels");
    }
    let log = Log::read(&folder).unwrap();
    assert!(log.heading.dropped.won > 50);
    assert_eq!(
        log.totals(),
        Totals { entries: 300, won: 100, buttons: 100, seconds_waited: 200.0, lost: 0, unknown: 0 }
    );
    assert!(log.entries.iter().filter_map(Entry::picture_name).all(|name| folder.join(name).exists()));
}

#[test]
fn the_oldest_logs_go_but_not_one_that_is_being_written() {
    let (_root, logbook) = logbook();
    let night = logbook.begin("play").unwrap();
    let later: Vec<_> = (0..RUNS_KEPT + 3).map(|_| logbook.begin("demo").unwrap().folder().to_owned()).collect();
    let kept: Vec<_> = later.into_iter().rev().take(RUNS_KEPT).chain([night.folder().to_owned()]).collect();
    assert_eq!(logbook.runs().unwrap(), kept);
}
