//! The page's server with no bot behind it, put into each kind of wait and ending by its number.

use std::sync::Arc;
use std::time::Duration;

use llk::bot::{Cause, Detail, Ending, Event, Host, Settings, Stuck, Wait};
use llk::device::DeviceError;
use llk::menu::{Danger, Objection};
use llk::report::ending::Conclusion;
use llk::vision::NoBoard;
use llk::watch::{Forgetful, Server};
use serde_json::json;

/// Stands for text from a screen, which the page must show as it is.
const LABEL: &str = "<b>X</b>";

fn wait(cause: Cause, tiles_left: Option<usize>, detail: Option<Detail>) -> Wait {
    Wait { cause, tiles_left, detail, needs_person: true }
}

/// Each of them once with a person needed, and once without.
fn waits() -> Vec<Wait> {
    let causes = [
        Cause::NoBoard,
        Cause::Covered,
        Cause::Unreadable,
        Cause::DeadEnd,
        Cause::OtherWindow,
        Cause::Frozen,
        Cause::Dark,
    ];
    let details = [
        Detail::Window(LABEL.into()),
        Detail::NearMiss(LABEL.into()),
        Detail::Spent(LABEL.into()),
        Detail::HeldBack { label: LABEL.into(), objection: Objection::Price },
        Detail::HeldBack { label: LABEL.into(), objection: Objection::ScreenAsks(Danger::Consent) },
        Detail::LedNowhere(LABEL.into()),
        Detail::NoLives(Duration::from_secs(300)),
        Detail::GivenUp(Stuck::NoProgress),
    ];
    let mut waits = vec![wait(Cause::NoBoard, None, None), wait(Cause::DeadEnd, Some(0), None)];
    waits.extend(causes.map(|cause| wait(cause, Some(8), None)));
    waits.extend(details.map(|detail| wait(Cause::NoBoard, None, Some(detail))));
    waits.into_iter().flat_map(|wait| [Wait { needs_person: false, ..wait.clone() }, wait]).collect()
}

fn endings() -> Vec<Conclusion> {
    let held_up = |cause| Ending::Stuck(Stuck::HeldUp(Box::new(wait(cause, Some(8), None))));
    let no_board = |cause, seen| Ending::NoBoard { wait: wait(cause, None, None), seen };
    let endings = [
        Ending::Done,
        Ending::TimeUp,
        Ending::Planned(llk::plan::Outcome::Cleared),
        Ending::Interrupted,
        Ending::Losses(3),
        Ending::Device(DeviceError::interrupted()),
        no_board(Cause::NoBoard, Some(NoBoard::NothingRepeats)),
        no_board(Cause::OtherWindow, None),
        no_board(Cause::Paused, None),
        held_up(Cause::DeadEnd),
        held_up(Cause::Unreadable),
        held_up(Cause::Frozen),
        held_up(Cause::Dark),
        Ending::Stuck(Stuck::Misread(20)),
        Ending::Stuck(Stuck::OtherGame),
        Ending::Stuck(Stuck::TapsIgnored),
        Ending::Stuck(Stuck::NoProgress),
    ];
    endings.map(|ending| Conclusion::of(&ending, 0, &Settings::default())).into()
}

pub fn serve(commands: impl Iterator<Item = String>) {
    let mut server = Server::start(&Settings::default(), Vec::new(), Arc::new(Forgetful)).unwrap();
    let (waits, endings) = (waits(), endings());
    println!("{}", json!({ "address": server.address(), "waits": waits.len(), "endings": endings.len() }));
    for command in commands {
        let (kind, number) = command.split_once(' ').unwrap();
        let number: usize = number.parse().unwrap();
        if kind == "wait" {
            server.report(Duration::ZERO, &Event::Waiting(waits[number].clone()));
            println!("{}", json!(waits[number]));
        } else {
            server.conclude(&endings[number]);
            println!("{}", json!(endings[number].name));
        }
    }
}
