//! Answers the page's requests: its files, the state of the run, and actions.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::controller::Controller;
use super::gate::Gate;
use super::http::{Request, Response, Status};
use super::live::{Live, POISONED};
use super::refusal::Refusal;
use crate::words::{self, Worded, Wording, phrase};

/// After making a state, the site rests this many times as long, within bounds. So on a slow computer the page
/// gets fewer pictures, and the bot keeps its share of the processor.
const REST_RATIO: u32 = 4;
const SHORTEST_GAP: Duration = Duration::from_millis(100);
const LONGEST_GAP: Duration = Duration::from_secs(1);

const SCRIPT: &str = "text/javascript";
const FILES: [(&str, &str, &str); 15] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/style.css", "text/css", include_str!("page/style.css")),
    ("/box.js", SCRIPT, include_str!("page/box.js")),
    ("/buttons.js", SCRIPT, include_str!("page/buttons.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/editor.js", SCRIPT, include_str!("page/editor.js")),
    ("/history.js", SCRIPT, include_str!("page/history.js")),
    ("/link.js", SCRIPT, include_str!("page/link.js")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/models.js", SCRIPT, include_str!("page/models.js")),
    ("/notice.js", SCRIPT, include_str!("page/notice.js")),
    ("/stage.js", SCRIPT, include_str!("page/stage.js")),
    ("/status.js", SCRIPT, include_str!("page/status.js")),
    ("/words.js", SCRIPT, include_str!("page/words.js")),
];

pub struct Site {
    gate: Gate,
    live: Arc<Live>,
    controller: Controller,
    rested: Mutex<Instant>,
}

/// What a page has already.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Has {
    revision: u64,
    buttons: u64,
    #[serde(default)]
    history: u64,
    still: u64,
    wants_still: bool,
}

impl Site {
    pub fn new(gate: Gate, live: Arc<Live>, controller: Controller) -> Self {
        Self { gate, live, controller, rested: Mutex::new(Instant::now()) }
    }

    pub fn answer(&self, request: &Request) -> Response {
        let Some(path) = self.gate.admit(request) else {
            let Wording { en, zh } = phrase!("open-whole-address").wording();
            return Response::text(Status::Forbidden, &format!("{en}\n{zh}"));
        };
        match (request.method.as_str(), path, FILES.iter().find(|(name, ..)| *name == path)) {
            ("GET", _, Some(&(_, content_type, text))) => Response::new(Status::Ok, content_type, text),
            // Without its last slash, the address would make the page look for its files outside the token.
            ("GET", "", _) => Response::redirect(&self.gate.folder()),
            ("GET", "/words", _) => Response::json(Status::Ok, &json!(words::with_prefix("page-"))),
            ("POST", "/state", _) => reply(request, |has| Ok(self.state(&has))),
            ("POST", "/act", _) => reply(request, |action| self.controller.carry_out(action)),
            _ => Response::text(Status::NotFound, "There is no such file."),
        }
    }

    fn state(&self, has: &Has) -> Value {
        let rested = *self.rested.lock().expect(POISONED);
        thread::sleep(rested.saturating_duration_since(Instant::now()));
        let (revision, view) = self.live.next_view(has.revision);
        let (start, mut state) = (Instant::now(), view.to_json(has.history));
        let picture = view.snapshot.filter(|_| has.wants_still).map(|snapshot| snapshot.picture);
        let still = picture.map(|picture| self.controller.gallery().admit(picture));
        state["still"] = json!(still.filter(|still| still.id != has.still).map(|still| still.to_json()));
        state["revision"] = revision.into();
        *self.rested.lock().expect(POISONED) =
            Instant::now() + (REST_RATIO * start.elapsed()).clamp(SHORTEST_GAP, LONGEST_GAP);
        state["buttons"] = json!(self.controller.teaching.buttons_since(has.buttons));
        state
    }
}

fn reply<'a, T: Deserialize<'a>>(request: &'a Request, answer: impl FnOnce(T) -> Result<Value, Refusal>) -> Response {
    let request = serde_json::from_slice(&request.body).map_err(|error| Refusal::Malformed(error.to_string()));
    match request.and_then(answer) {
        Ok(value) => Response::json(Status::Ok, &value),
        Err(refusal) => Response::json(Status::BadRequest, &json!({ "refusal": refusal.phrase().wording() })),
    }
}
