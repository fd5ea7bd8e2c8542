//! The parsers of [`value`] in the form that serde's `deserialize_with` takes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::value::{self, Auto, DisplayIds, Parsed, YesNo, auto_or};
use crate::game::text::excerpt;
use crate::menu::Meaning;

fn parsed<'de, D: Deserializer<'de>, T>(setting: D, parse: impl Fn(&str) -> Parsed<T>) -> Result<T, D::Error> {
    let text = String::deserialize(setting)?;
    parse(&text).map_err(|expected| Error::custom(format!("cannot be `{}`: {expected}", excerpt(&text))))
}

/// Each reader fills a field of its type, or an `Option` of that.
macro_rules! readers {
    ($($name:ident: $type:ty = $parse:expr;)+) => {$(
        pub fn $name<'de, D: Deserializer<'de>, T: From<$type>>(setting: D) -> Result<T, D::Error> {
            parsed(setting, $parse).map(T::from)
        }
    )+};
}

readers! {
    auto_bounds: Auto<[f64; 4]> = |text| auto_or(text, value::bounds);
    auto_display: Auto<DisplayIds> = |text| auto_or(text, value::display);
    auto_folder: Auto<PathBuf> = |text| auto_or(text, value::folder);
    auto_identifier: Auto<String> = |text| auto_or(text, value::identifier);
    auto_ms: Auto<Duration> = |text| auto_or(text, value::short_ms);
    auto_screen_size: Auto<(u32, u32)> = |text| auto_or(text, value::screen_size);
    auto_side: Auto<usize> = |text| auto_or(text, value::side);
    auto_title: Auto<String> = |text| auto_or(text, value::title);
    auto_yes_no: Auto<bool> = |text| Ok(value::auto_word::<YesNo>(text)?.map(bool::from));
    budget_ms: Duration = value::budget_ms;
    losses: u32 = value::losses;
    megabytes: u64 = |text| value::whole(text, 1..=1_000_000);
    picture_path: PathBuf = value::picture_path;
    region: [u32; 4] = value::region;
    screen_size: (u32, u32) = value::screen_size;
    seconds: Duration = value::seconds;
    short_ms: Duration = value::short_ms;
    times: u32 = value::times;
    yes_no: bool = |text| value::word::<YesNo>(text).map(bool::from);
}

pub fn word<'de, D: Deserializer<'de>, T: ValueEnum>(setting: D) -> Result<Option<T>, D::Error> {
    parsed(setting, value::word).map(Some)
}

pub fn auto_word<'de, D: Deserializer<'de>, T: ValueEnum>(setting: D) -> Result<Auto<T>, D::Error> {
    parsed(setting, value::auto_word)
}

/// A table of phrases by the name of their meaning.
pub fn phrases<'de, D: Deserializer<'de>>(table: D) -> Result<Vec<(Meaning, String)>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Phrases(#[serde(deserialize_with = "listed")] Vec<String>);

    fn listed<'de, D: Deserializer<'de>>(setting: D) -> Result<Vec<String>, D::Error> {
        parsed(setting, value::phrases)
    }

    let mut all = Vec::new();
    for (name, Phrases(phrases)) in BTreeMap::<String, Phrases>::deserialize(table)? {
        let meaning = Meaning::named(&name).ok_or_else(|| {
            Error::custom(format!(
                "has no meaning `{}`: docs/menus.md lists them, such as next, retry and price",
                excerpt(&name)
            ))
        })?;
        all.extend(phrases.into_iter().map(|phrase| (meaning, phrase)));
    }
    Ok(all)
}

pub fn by_button_name<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    table: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    #[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
    #[serde(transparent)]
    struct Name(#[serde(deserialize_with = "checked")] String);

    fn checked<'de, D: Deserializer<'de>>(key: D) -> Result<String, D::Error> {
        let name = String::deserialize(key)?;
        value::button_name(&name).map(|_| name).map_err(Error::custom)
    }

    Ok(BTreeMap::deserialize(table)?.into_iter().map(|(Name(name), entry)| (name, entry)).collect())
}
