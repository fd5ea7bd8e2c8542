//! From the text of a config file to a [`Config`], or to an error that names the line and the fix.

use std::ops::Range;

use toml::de::{DeTable, DeValue, Deserializer};

use super::settings::{Config, VERSION};
use super::syntax::plain_syntax;
use super::value;
use crate::game::text::excerpt;

/// Tells the section that a misplaced key belongs in.
pub(super) const EXAMPLE: &str = include_str!("../../config.example.toml");

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ParseError {
    pub line: usize,
    message: String,
}

pub fn parse(text: &str) -> Result<Config, ParseError> {
    let text = plain_syntax(text);
    let line_of = |span: Option<Range<usize>>| {
        1 + text.bytes().take(span.unwrap_or_default().start).filter(|&byte| byte == b'\n').count()
    };
    let mut root = DeTable::parse(&text).map_err(|error| {
        let line = line_of(error.span());
        let typed = excerpt(text.lines().nth(line - 1).unwrap_or_default().trim());
        let message = format!("`{typed}` is not TOML ({}): write `key = 5` or `key = \"word\"`", error.message());
        ParseError { line, message }
    })?;
    // First, since a newer format may have keys that this one lacks.
    if let Some(version) = root.get_mut().remove("version") {
        check_version(version.get_ref())
            .map_err(|message| ParseError { line: line_of(Some(version.span())), message })?;
    }
    values_to_text(root.get_mut(), ",");
    serde_path_to_error::deserialize(Deserializer::from(root.clone())).map_err(|error| {
        let path: Vec<String> = error.path().iter().map(ToString::to_string).collect();
        ParseError {
            line: line_of(error.inner().span()),
            message: explain(root.get_ref(), &path, error.inner().message()),
        }
    })
}

fn check_version(version: &DeValue) -> Result<(), String> {
    match value::whole(&text_of(version, ","), 1..=u64::MAX) {
        Ok(..=VERSION) => Ok(()),
        Ok(newer) => Err(format!(
            "a newer llk wrote this file in format {newer}, and this one reads up to {VERSION}: \
             update llk, or name another file with --config"
        )),
        Err(_) => Err(format!("`version` names the file's format: write `version = {VERSION}`")),
    }
}

/// A value means what it would after a flag, so `8` and `"8"` are the same. A list's items get `joint` between them.
fn values_to_text(table: &mut DeTable, joint: &str) {
    for (key, value) in table.iter_mut() {
        match value.get_mut() {
            // A phrase may have a comma in it.
            DeValue::Table(inner) if key.get_ref() == "words" => values_to_text(inner, "|"),
            DeValue::Table(inner) => values_to_text(inner, ","),
            other => *other = DeValue::String(text_of(other, joint).into()),
        }
    }
}

fn text_of(value: &DeValue, joint: &str) -> String {
    match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => {
            items.iter().map(|item| text_of(item.get_ref(), joint)).collect::<Vec<_>>().join(joint)
        }
        DeValue::Table(_) => String::new(),
    }
}

/// Turns serde's `message` about the key at `path` into the words of a config file.
fn explain(root: &DeTable, path: &[String], message: &str) -> String {
    let key = path.last().map_or("", String::as_str);
    let shown = excerpt(key);
    if let Some(expected) = message.strip_prefix(&format!("unknown field `{key}`")) {
        let valid: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
        return match path {
            [_] if root.get(key).is_some_and(|value| value.get_ref().is_table()) => {
                format!("unknown section `{shown}`: {}", section_advice(key, &valid))
            }
            [_] => format!("unknown key `{shown}`: {}", key_advice(key, &["version"])),
            _ => format!("unknown key `{shown}`: {}", key_advice(key, &valid)),
        };
    }
    match (path, message.strip_prefix("missing field ")) {
        (_, Some(missing)) => format!("button {key:?}: it needs {missing}: delete it and run `llk teach` again"),
        _ if message.starts_with("invalid type: map") => format!("`{shown}` cannot be a table"),
        _ if message.starts_with("invalid type") => format!("`{shown}` must be a section, headed in single [brackets]"),
        ([section], _) => format!("[{section}] {message}"),
        ([section, _], _) if section == "buttons" => format!("button {key:?}: {message}"),
        _ => format!("`{key}` {message}"),
    }
}

fn section_advice(typed: &str, valid: &[&str]) -> String {
    match value::nearest(typed, valid.iter().copied()) {
        Some(section) => format!("did you mean [{section}]?"),
        None => format!("the sections are {}", valid.join(", ")),
    }
}

/// `valid` holds the keys of the table that `typed` stands in.
fn key_advice(typed: &str, valid: &[&str]) -> String {
    let example: toml::Table = EXAMPLE.parse().unwrap_or_default();
    let sections = || example.iter().filter_map(|(name, keys)| Some((name, keys.as_table()?)));
    let keys = sections().flat_map(|(_, keys)| keys.keys().map(String::as_str)).chain(valid.iter().copied());
    match value::nearest(typed, keys).map(|key| (key, sections().find(|(_, keys)| keys.contains_key(key)))) {
        Some((key, Some((section, _)))) if !valid.contains(&key) => format!("did you mean `{key}` under [{section}]?"),
        Some((key, _)) => format!("did you mean `{key}`?"),
        None => format!("the keys here are {}", valid.join(", ")),
    }
}
