//! Picks out of the bot's events what belongs in a history.

use std::io::Cursor;
use std::time::Duration;

use image::{ImageFormat, RgbImage, imageops};
use jiff::Timestamp;

use super::entry::{Entry, Fact, Note};
use crate::bot::{BoardSummary, ButtonTap, Event};
use crate::report::ending::Conclusion;
use crate::report::narrate::{self, json_name};
use crate::words::{Phrase, Worded};

/// A button's picture is shrunk by a whole factor until it fits into this width and height.
const PICTURE_SIZE: (u32, u32) = (192, 96);

#[derive(Clone, Default)]
pub struct Chronicle {
    /// When the wait that is going on began, on the device's clock.
    waiting_since: Option<Duration>,
}

impl Chronicle {
    pub fn follow(&mut self, time: Duration, event: &Event) -> Vec<Note> {
        let begins_wait = matches!(event, Event::Waiting(_) | Event::LinkLost { .. });
        let goes_on = matches!(
            event,
            Event::Tap { .. } | Event::Button(_) | Event::BackKey | Event::Revived { .. } | Event::LinkRestored
        );
        let over = if begins_wait || goes_on { self.end_wait(time) } else { None };
        if begins_wait {
            self.waiting_since = Some(time);
        }
        over.into_iter().chain(entry_of(event).map(|entry| Note::New(entry.into()))).collect()
    }

    pub fn conclude(&mut self, time: Duration, conclusion: &Conclusion) -> Vec<Note> {
        let fact = Fact::End { ending: conclusion.name.to_owned(), went_wrong: conclusion.went_wrong };
        self.end_wait(time).into_iter().chain([Note::New(entry(fact, &conclusion.reason).into())]).collect()
    }

    fn end_wait(&mut self, time: Duration) -> Option<Note> {
        let waited = time.saturating_sub(self.waiting_since.take()?);
        Some(Note::WaitOver { waited: waited.as_millis() as f64 / 1000.0 })
    }
}

fn entry_of(event: &Event) -> Option<Entry> {
    let wait = |cause: String, needs_person| Fact::Wait { cause, needs_person, seconds: None };
    Some(match event {
        &Event::BoardEnd(ref board @ BoardSummary { number, result, tiles, remaining, seconds, .. }) => {
            entry(Fact::Board { number, result, tiles, remaining, seconds }, &board.phrase())
        }
        Event::Button(tap) => button_entry(tap),
        Event::Waiting(reason) => entry(wait(json_name(reason.cause), reason.needs_person), &reason.phrase()),
        Event::LinkLost { reason } => entry(wait("link-lost".into(), true), &reason.phrase()),
        Event::BackKey => entry(Fact::BackKey, &narrate::line(event).1),
        Event::Revived { app } => entry(Fact::Revived { app: app.clone() }, &narrate::line(event).1),
        _ => return None,
    })
}

/// Stamped by the computer's clock, which unlike the device's is right after the computer has slept.
fn entry(fact: Fact, text: &Phrase) -> Entry {
    Entry { time: Timestamp::now(), fact, text: text.wording(), jpeg: None }
}

fn button_entry(tap: &ButtonTap) -> Entry {
    let jpeg = small_jpeg(&tap.picture);
    let picture = jpeg.as_deref().map(file_name);
    let fact = Fact::Button { label: tap.name.clone(), taught: tap.taught, way: tap.way.map(json_name), picture };
    Entry { jpeg, ..entry(fact, &tap.phrase()) }
}

fn small_jpeg(picture: &RgbImage) -> Option<Vec<u8>> {
    let (width, height) = Some(picture.dimensions()).filter(|&(width, height)| width > 0 && height > 0)?;
    let factor = width.div_ceil(PICTURE_SIZE.0).max(height.div_ceil(PICTURE_SIZE.1));
    let small = imageops::thumbnail(picture, width.div_ceil(factor), height.div_ceil(factor));
    let mut jpeg = Cursor::new(Vec::new());
    small.write_to(&mut jpeg, ImageFormat::Jpeg).ok()?;
    Some(jpeg.into_inner())
}

/// After its content, so that a button which looks the same each time is stored once.
fn file_name(jpeg: &[u8]) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(jpeg);
    format!("button-{:08x}.jpg", checksum.sum())
}
