//! The latest part of the run's history. A page is sent only the entries that have changed since it last asked.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::{Value, json};

use super::gallery::jpeg_url;
use crate::bot::BoardResult;
use crate::history::{Entry, Fact, Note};

/// `llk log` shows the rest.
pub const ENTRIES_KEPT: usize = 300;

#[derive(Clone, Default)]
pub struct Timeline {
    /// The latest last.
    rows: VecDeque<Row>,
    /// Counts the changes.
    revision: u64,
}

/// `id` and `changed` are the revisions at which it was added and last changed.
#[derive(Clone)]
struct Row {
    id: u64,
    changed: u64,
    entry: Arc<Entry>,
}

impl Timeline {
    pub fn add(&mut self, note: Note) {
        self.revision += 1;
        match note {
            Note::New(entry) => {
                self.rows.push_back(Row { id: self.revision, changed: self.revision, entry: entry.into() });
                self.rows.drain(..self.rows.len().saturating_sub(ENTRIES_KEPT));
            }
            Note::WaitOver { waited } => {
                if let Some(row) = self.rows.iter_mut().rfind(|row| row.entry.is_wait()) {
                    Arc::make_mut(&mut row.entry).end_wait(waited);
                    row.changed = self.revision;
                }
            }
        }
    }

    pub fn since(&self, revision: u64) -> Value {
        let describe = |Row { id, entry, .. }: &Row| {
            let (text, picture) = (entry.phrase().wording(), entry.jpeg.as_deref().map(jpeg_url));
            json!({ "id": id, "time": entry.time, "tone": tone(&entry.fact), "text": text, "picture": picture })
        };
        let changed: Value = self.rows.iter().filter(|row| row.changed > revision).map(describe).collect();
        json!({ "revision": self.revision, "oldest": self.rows.front().map_or(0, |row| row.id), "changed": changed })
    }
}

fn tone(fact: &Fact) -> &'static str {
    match fact {
        Fact::Board { result: BoardResult::Won, .. } => "good",
        Fact::Board { result: BoardResult::Lost, .. } | Fact::End { went_wrong: true, .. } => "bad",
        Fact::Wait { .. } => "muted",
        _ => "plain",
    }
}
