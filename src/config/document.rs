//! Changing a config's text while its comments and layout stay.

use toml_edit::{DocumentMut, Item, Table, TableLike, TomlError, Value};

use super::settings::VERSION;
use super::syntax::plain_syntax;

pub fn edited(text: &str, change: impl FnOnce(&mut DocumentMut)) -> Result<String, TomlError> {
    let mut document: DocumentMut = with_version(&plain_syntax(text)).parse()?;
    // Comments at the end, such as a key that is switched off, must stay above any section that is added.
    let closing_comments = document.trailing().as_str().unwrap_or_default().to_owned();
    document.set_trailing("");
    let kept = document.to_string();
    change(&mut document);
    let changed = document.to_string();
    Ok(match changed.strip_prefix(&kept) {
        Some(added) if added.trim_start().starts_with('[') => kept + &closing_comments + added,
        _ => changed + &closing_comments,
    })
}

/// The table under `name`, made if it is missing. One with only tables in it gets no heading.
pub fn section<'a>(parent: &'a mut dyn TableLike, name: &str) -> &'a mut dyn TableLike {
    if !parent.get(name).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(name, Item::Table(table));
    }
    parent.get_mut(name).and_then(Item::as_table_like_mut).expect("it was just made a table")
}

/// Sets a key and keeps the comments around it.
pub fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
}

pub fn screen_value((width, height): (u32, u32)) -> String {
    format!("{width}x{height}")
}

/// `text` with a last line feed, and with the format's version after its opening comments if it names none.
fn with_version(text: &str) -> String {
    let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    if text.parse::<toml::Table>().is_ok_and(|table| !table.contains_key("version")) {
        let version = format!("version = {VERSION}\n");
        match lines.iter().position(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')) {
            // Comments right above the first setting belong to it.
            Some(first) => {
                let above = lines[..first].iter().rposition(|line| line.trim().is_empty()).map_or(0, |blank| blank + 1);
                lines.insert(above, version + "\n");
            }
            None => lines.push(version),
        }
    }
    lines.concat()
}
