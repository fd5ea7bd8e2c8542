//! What the page shows, folded from the bot's events. `page/link.js` lists the shapes that it is sent in.

use std::time::Duration;

use serde_json::{Value, json};

use super::activity::Activity;
use super::offer::Stage;
use super::timeline::Timeline;
use crate::bot::{BelievedBoard, BoardResult, Cause, Event, Lesson, Snapshot};
use crate::game::Matching;
use crate::history::Chronicle;
use crate::menu::{Control, Menu};
use crate::raster::Area;
use crate::report::ending::Conclusion;
use crate::report::progress::Progress;
use crate::report::turn;
use crate::words::{Phrase, Worded, phrase};

#[derive(Clone, Default)]
pub struct View {
    /// What the bot does while it is neither paused nor cut off.
    activity: Activity,
    pub is_paused: bool,
    /// Why the device does not answer.
    outage: Option<Phrase>,
    time: Duration,
    won: u32,
    progress: Option<Progress>,
    lessons: Vec<Lesson>,
    chronicle: Chronicle,
    timeline: Timeline,
    /// What was last read on a screen without a board, and whether llk has left that screen alone since.
    menu: Option<Menu>,
    is_menu_showing: bool,
    /// The rules by which a marked board is read.
    pub matching: Matching,
    pub has_grid: bool,
    pub models: Option<Stage>,
    pub snapshot: Option<Snapshot>,
    /// Of the app that has the focus, or had it last.
    pub package: Option<String>,
}

impl View {
    pub fn follow(&mut self, time: Duration, event: &Event) {
        self.time = time;
        match event {
            Event::InFront { app } => self.package = Some(crate::device::package_of(app).to_owned()),
            Event::Seen(snapshot) => self.snapshot = Some(snapshot.clone()),
            &Event::Board { number, rules, .. } => {
                if self.board_number() != Some(number) {
                    // Kinds are numbered anew on each board.
                    self.lessons.retain(|lesson| !matches!(lesson, Lesson::Obstacle(_) | Lesson::Class(_)));
                }
                self.matching = rules;
                self.go_on(Activity::Playing(number));
            }
            Event::Tap { .. } => self.go_on(Activity::Playing(self.board_number().unwrap_or(1))),
            Event::Button(_) | Event::BackKey | Event::Revived { .. } => self.go_on(Activity::Looking),
            Event::Waiting(wait) if wait.cause != Cause::Paused => self.activity = Activity::Waiting(wait.clone()),
            Event::Menu(menu) => (self.menu, self.is_menu_showing) = (Some(menu.clone()), true),
            Event::LinkLost { reason } => self.outage = Some(reason.phrase()),
            Event::LinkRestored => self.outage = None,
            Event::Learnt(lesson) => self.learn(*lesson),
            Event::BoardEnd(summary) => {
                self.won += u32::from(summary.result == BoardResult::Won);
                if matches!(self.activity, Activity::Playing(_)) {
                    self.activity = Activity::Looking;
                }
            }
            _ => {}
        }
        Progress::follow(&mut self.progress, time, event);
        self.chronicle.follow(time, event).into_iter().for_each(|note| self.timeline.add(note));
    }

    pub fn end(&mut self, conclusion: &Conclusion) {
        self.activity = Activity::Ended(conclusion.clone());
        self.chronicle.conclude(self.time, conclusion).into_iter().for_each(|note| self.timeline.add(note));
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.activity, Activity::Ended(_))
    }

    /// For a page that has the history up to that revision.
    pub fn to_json(&self, history_revision: u64) -> Value {
        let activity = match &self.outage {
            _ if self.has_ended() => &self.activity,
            Some(reason) => &Activity::Reconnecting(reason.clone()),
            None if self.is_paused => &Activity::Paused,
            None => &self.activity,
        };
        let board = |board: &Progress| json!({ "tiles": board.tiles, "left": board.left, "pace": board.pace() });
        let menu = |menu: &Menu| json!({ "controls": controls(menu), "isShowing": self.is_menu_showing });
        let lessons: Vec<_> = self.lessons.iter().map(|lesson| lesson.phrase().wording()).collect();
        json!({
            "activity": activity.to_json(),
            "isPaused": self.is_paused,
            "seconds": self.time.as_secs(),
            "won": self.won,
            "board": self.progress.as_ref().map(board),
            "lessons": lessons,
            "history": self.timeline.since(history_revision),
            "reading": self.snapshot.as_ref().and_then(|seen| seen.belief.as_ref()).map(reading),
            "menu": self.menu.as_ref().map(menu),
            "models": self.models,
            "hasGrid": self.has_grid,
        })
    }

    fn board_number(&self) -> Option<u32> {
        self.progress.as_ref().map(|progress| progress.number)
    }

    fn go_on(&mut self, activity: Activity) {
        (self.activity, self.is_menu_showing) = (activity, false);
    }

    fn learn(&mut self, lesson: Lesson) {
        match self.lessons.iter_mut().find(|old| **old == lesson || old.is_replaced_by(lesson)) {
            Some(old) => *old = lesson,
            None => self.lessons.push(lesson),
        }
    }
}

/// What is drawn over the screen.
pub fn reading(BelievedBoard { lattice, board, rules, doubtful, moves }: &BelievedBoard) -> Value {
    let next = turn::replay(board, rules, &moves[..moves.len().min(1)]);
    let legs: Vec<_> = next.iter().flat_map(turn::Turn::legs).collect();
    let doubtful: Vec<_> = doubtful.iter().map(|cell| [cell.row, cell.col]).collect();
    json!({ "lattice": lattice, "board": board.to_rows(), "doubtful": doubtful, "legs": legs })
}

fn controls(menu: &Menu) -> Value {
    let describe = |(index, control): (usize, &Control)| {
        let (verdict, words) = match control.objection {
            Some(objection) => ("held-back", phrase!("menu-held-back", why = objection.phrase())),
            None if index == 0 => ("chosen", phrase!("control-chosen")),
            None => ("in-reserve", phrase!("menu-in-reserve")),
        };
        let text = match control.way {
            Some(way) => phrase!("control", way = way.phrase(), verdict = words),
            None => words,
        };
        let Area { left, top, right, bottom } = control.area;
        json!({ "label": control.label, "box": [left, top, right, bottom], "verdict": verdict, "text": text.wording() })
    };
    menu.controls.iter().enumerate().map(describe).collect()
}
