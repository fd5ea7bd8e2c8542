//! What llk says to a person, in English and in Chinese. The terminal and the page share it.
//!
//! A cause stays data until it is shown: a type gives its [`Phrase`], which names a message in the Fluent files of
//! `en/` and `zh/`. The tests here check that both languages have each message, with the values that the code gives.

mod catalogue;
mod language;
mod phrase;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use language::Language;
pub(crate) use phrase::phrase;
pub use phrase::{Phrase, Value, Worded, Wording};

/// By key, every message whose key starts so. They must take no values.
pub fn with_prefix(prefix: &str) -> BTreeMap<&'static str, Wording> {
    let keys = catalogue::keys().filter(|key| key.starts_with(prefix));
    keys.map(|key| (key, Phrase::new(key, Vec::new()).wording())).collect()
}
