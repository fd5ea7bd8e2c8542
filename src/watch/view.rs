//! What the page shows, folded from the bot's events. `page/link.js` lists the shapes that it is sent in.

use std::collections::VecDeque;
use std::time::Duration;

use log::Level;
use serde::Serialize;
use serde_json::{Value, json};

use crate::bot::{Belief, BoardResult, Cause, Event, Lesson, Snapshot};
use crate::game::Matching;
use crate::report::{narrate, turn};

const NOTES_KEPT: usize = 40;

#[derive(Clone, Default, Serialize)]
pub struct View {
    /// What the bot does while it is neither paused nor cut off.
    #[serde(skip)]
    activity: Activity,
    #[serde(skip)]
    pub is_paused: bool,
    /// Why the device does not answer.
    #[serde(skip)]
    outage: Option<String>,
    seconds: f64,
    won: u32,
    board: Option<BoardProgress>,
    lessons: Vec<Note>,
    log: VecDeque<Note>,
    #[serde(skip)]
    pub matching: Matching,
    #[serde(skip)]
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Default, Serialize)]
#[serde(tag = "phase", rename_all = "kebab-case")]
enum Activity {
    #[default]
    Starting,
    Playing,
    Paused,
    Waiting {
        cause: Cause,
        detail: String,
    },
    Reconnecting {
        detail: String,
    },
    Ended {
        cause: &'static str,
        detail: Option<String>,
    },
}

#[derive(Clone, Serialize)]
struct BoardProgress {
    number: u32,
    tiles: usize,
    left: usize,
    /// Tiles a second.
    pace: f64,
    #[serde(skip)]
    started: f64,
}

/// An event, with words for a page that has none of its own for it.
#[derive(Clone, Serialize)]
struct Note {
    seconds: f64,
    #[serde(serialize_with = "as_json")]
    event: Event,
    text: String,
}

fn as_json<S: serde::Serializer>(event: &Event, out: S) -> Result<S::Ok, S::Error> {
    narrate::json(event).serialize(out)
}

impl View {
    pub fn follow(&mut self, time: Duration, event: &Event) {
        self.seconds = time.as_secs_f64();
        match event {
            Event::Seen(snapshot) => self.snapshot = Some(snapshot.clone()),
            &Event::Board { number, rules, ref board, .. } => {
                if self.board.as_ref().is_none_or(|known| known.number != number) {
                    let tiles = board.tile_count();
                    self.board = Some(BoardProgress { number, tiles, left: tiles, pace: 0.0, started: self.seconds });
                    // Kinds are numbered anew on each board.
                    self.lessons
                        .retain(|note| !matches!(note.event, Event::Learnt(Lesson::Obstacle(_) | Lesson::Class(_))));
                }
                (self.activity, self.matching) = (Activity::Playing, rules);
            }
            &Event::Progress { tiles, .. } => self.count(tiles),
            Event::Tap { .. } => self.activity = Activity::Playing,
            Event::Waiting(wait) if wait.cause == Cause::Paused => {}
            Event::Waiting(wait) => {
                self.activity = Activity::Waiting { cause: wait.cause, detail: narrate::reason(wait) }
            }
            Event::LinkLost { reason } => self.outage = Some(reason.clone()),
            Event::LinkRestored => self.outage = None,
            Event::BoardEnd(summary) => {
                self.count(summary.remaining);
                self.won += u32::from(summary.result == BoardResult::Won);
                if matches!(self.activity, Activity::Playing) {
                    self.activity = Activity::Starting;
                }
            }
            _ => {}
        }
        self.note(event);
    }

    /// `ending` is the name that `--json` gives it.
    pub fn end(&mut self, ending: &'static str, problem: Option<String>) {
        self.activity = Activity::Ended { cause: ending, detail: problem };
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.activity, Activity::Ended { .. })
    }

    pub fn to_json(&self) -> Value {
        let mut state = json!(self);
        state["activity"] = json!(match (&self.activity, self.outage.clone()) {
            (ended @ Activity::Ended { .. }, _) => ended.clone(),
            _ if self.is_paused => Activity::Paused,
            (_, Some(detail)) => Activity::Reconnecting { detail },
            (activity, None) => activity.clone(),
        });
        state["reading"] = json!(self.snapshot.as_ref().and_then(|seen| seen.belief.as_ref()).map(reading));
        state
    }

    fn count(&mut self, left: usize) {
        if let Some(board) = &mut self.board {
            let gone = board.tiles.saturating_sub(left);
            (board.left, board.pace) = (left, gone as f64 / (self.seconds - board.started).max(1.0));
        }
    }

    fn note(&mut self, event: &Event) {
        if !event.is_public() || matches!(event, Event::Waiting { .. }) {
            return;
        }
        let (level, text) = narrate::line(event);
        let note = Note { seconds: self.seconds, event: event.clone(), text };
        if let Event::Learnt(lesson) = event {
            let is_outdated = |old: &&mut Note| matches!(old.event, Event::Learnt(old) if old.is_replaced_by(*lesson));
            match self.lessons.iter_mut().find(is_outdated) {
                Some(old) => *old = note,
                None => self.lessons.push(note),
            }
        } else if level <= Level::Info {
            self.log.push_back(note);
            self.log.drain(..self.log.len().saturating_sub(NOTES_KEPT));
        }
    }
}

/// What is drawn over the screen.
pub fn reading(Belief { lattice, board, rules, doubtful, moves }: &Belief) -> Value {
    let next = turn::replay(board, rules, &moves[..moves.len().min(1)]);
    let legs: Vec<_> = next.iter().flat_map(turn::Turn::legs).collect();
    let doubtful: Vec<_> = doubtful.iter().map(|cell| [cell.row, cell.col]).collect();
    json!({ "lattice": lattice, "board": board.to_rows(), "doubtful": doubtful, "legs": legs })
}
