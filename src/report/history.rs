//! What `llk log` prints, for people and as JSON.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;
use serde_json::{Value, json};

use super::narrate::duration;
use crate::history::{Entry, Fact, Log, Totals};
use crate::words::{Phrase, phrase};

const DATE_AND_TIME: &str = "%Y-%m-%d %H:%M";

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    Running,
    Ended,
    /// It is over, and had no chance to say why.
    Killed,
}

fn ending(log: &Log) -> Option<(&str, &Entry)> {
    let last = log.entries.last()?;
    if let Fact::End { ending, .. } = &last.fact { Some((ending, last)) } else { None }
}

fn state(log: &Log) -> State {
    match ending(log) {
        Some(_) => State::Ended,
        None if log.is_being_written() => State::Running,
        None => State::Killed,
    }
}

/// Up to its last entry.
fn seconds(log: &Log) -> f64 {
    let elapsed = log.entries.last().map_or(0, |last| last.time.duration_since(log.heading.started).as_millis());
    elapsed.max(0) as f64 / 1000.0
}

fn local(time: Timestamp, zone: &TimeZone, format: &str) -> String {
    time.to_zoned_datetime(zone.clone()).strftime(format).to_string()
}

fn results(Totals { won, lost, unknown, .. }: Totals) -> Phrase {
    phrase!("log-results", won = won, lost = lost, unknown = unknown)
}

/// One line for a list of runs.
pub fn summary(number: usize, log: &Log, zone: &TimeZone) -> String {
    let outcome = match state(log) {
        State::Ended => phrase!("log-ending", ending = ending(log).map_or("", |(name, _)| name)),
        State::Running => phrase!("log-running"),
        State::Killed => phrase!("log-killed"),
    };
    let (started, command) = (local(log.heading.started, zone, DATE_AND_TIME), &log.heading.command);
    let facts = Phrase::list([duration(seconds(log)), results(log.totals()), outcome]).expect("there are three");
    format!("{number:>3}  {started}  {command}  {facts}")
}

/// The whole run. The lines may hold any text that was on the screen.
pub fn lines(number: usize, log: &Log, zone: &TimeZone) -> Vec<String> {
    let (heading, totals) = (&log.heading, log.totals());
    let started = local(heading.started, zone, DATE_AND_TIME);
    let mut lines =
        vec![phrase!("log-heading", number = number, command = &heading.command, started = started).to_string()];
    if heading.dropped.entries > 0 {
        lines.push(phrase!("log-dropped", count = heading.dropped.entries).to_string());
    }
    let mut day = local(heading.started, zone, "%F");
    for entry in &log.entries {
        if day != local(entry.time, zone, "%F") {
            day = local(entry.time, zone, "%F");
            lines.push(day.clone());
        }
        let picture = entry.picture_name().map(|name| format!("  [{name}]")).unwrap_or_default();
        let mut clock = local(entry.time, zone, "%T");
        for line in format!("{}{picture}", entry.phrase()).lines() {
            lines.push(format!("  {:8}  {line}", std::mem::take(&mut clock)));
        }
    }
    let (time, waited, buttons) = (duration(seconds(log)), duration(totals.seconds_waited), totals.buttons);
    let closing = [
        match state(log) {
            State::Ended => None,
            State::Running => Some(phrase!("log-is-running")),
            State::Killed => Some(phrase!("log-was-killed")),
        },
        Some(phrase!("log-totals", time = time, results = results(totals), buttons = buttons, waited = waited)),
        (buttons > 0).then(|| phrase!("log-pictures", folder = log.folder.display())),
    ];
    lines.extend(closing.iter().flatten().map(Phrase::to_string));
    lines
}

pub fn summary_json(number: usize, log: &Log) -> Value {
    json!({
        "number": number, "folder": log.folder.to_string_lossy(), "command": log.heading.command,
        "started": log.heading.started, "seconds": seconds(log), "state": state(log), "totals": log.totals(),
        "ending": ending(log).map(|(name, _)| name), "reason": ending(log).map(|(_, entry)| &entry.text.en),
    })
}

pub fn to_json(number: usize, log: &Log) -> Value {
    let describe = |entry: &Entry| {
        let mut record = json!(entry);
        record["text"] = entry.text.en.as_str().into();
        if let Some(name) = entry.picture_name() {
            record["picture"] = log.folder.join(name).to_string_lossy().into();
        }
        record
    };
    let mut record = summary_json(number, log);
    record["entries"] = log.entries.iter().map(describe).collect();
    record
}
