//! A message with its values, not yet in any language.

use std::fmt;

use fluent_bundle::FluentValue;
use serde::{Deserialize, Serialize};

use super::catalogue;
use super::language::Language;

/// `phrase!("board-won", number = 3)` is the message `board-won`, with 3 for its `$number`.
macro_rules! phrase {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::Phrase::new($key, vec![$((stringify!($name), $crate::words::Value::from($value))),*])
    };
}
pub(crate) use phrase;

/// Something that can be put into words.
pub trait Worded {
    fn phrase(&self) -> Phrase;
}

/// It displays in the terminal's language. JSON and stored files take [`Self::english`] or a [`Wording`].
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    key: &'static str,
    values: Vec<(&'static str, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// Shown as it is, or matched against the variants of a message.
    Text(String),
    Phrase(Phrase),
    Wording(Wording),
}

/// A phrase in every language, for a reader whose language is not known yet: a page, or whoever opens the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wording {
    pub en: String,
    pub zh: String,
}

impl Phrase {
    /// Use [`phrase!`], whose keys the tests check.
    pub fn new(key: &'static str, values: Vec<(&'static str, Value)>) -> Self {
        Self { key, values }
    }

    /// Text that has no translation, such as a system's error.
    pub fn verbatim(text: impl ToString) -> Self {
        phrase!("verbatim", text = text.to_string())
    }

    /// The phrases as one list; `None` if there are none.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Option<Self> {
        items.into_iter().reduce(|first, next| phrase!("list", first = first, next = next))
    }

    /// This, and `next` on a line of its own.
    pub fn above(self, next: Self) -> Self {
        phrase!("lines", first = self, next = next)
    }

    pub fn english(&self) -> String {
        self.in_language(Language::English)
    }

    pub fn wording(&self) -> Wording {
        Wording { en: self.english(), zh: self.in_language(Language::Chinese) }
    }

    pub fn in_language(&self, language: Language) -> String {
        let values = self.values.iter().map(|(name, value)| (*name, value.in_language(language))).collect();
        catalogue::format(language, self.key, &values).unwrap_or_else(|| self.key.to_owned())
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.in_language(Language::of_terminal()))
    }
}

impl std::error::Error for Phrase {}

impl Wording {
    fn in_language(&self, language: Language) -> &str {
        match language {
            Language::English => &self.en,
            Language::Chinese => &self.zh,
        }
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.in_language(Language::of_terminal()))
    }
}

impl Value {
    fn in_language(&self, language: Language) -> FluentValue<'_> {
        match self {
            Self::Number(number) => number.into(),
            Self::Text(text) => text.into(),
            Self::Phrase(phrase) => phrase.in_language(language).into(),
            Self::Wording(wording) => wording.in_language(language).into(),
        }
    }
}

macro_rules! values {
    ($($type:ty),+ => |$given:ident| $value:expr) => {$(
        impl From<$type> for Value {
            fn from($given: $type) -> Self {
                $value
            }
        }
    )+};
}

values!(u16, u32, u64, usize, i32 => |number| Self::Number(number as f64));
values!(&str, &String, bool, std::path::Display<'_> => |text| Self::Text(text.to_string()));
values!(String => |text| Self::Text(text));
values!(Phrase => |phrase| Self::Phrase(phrase));
values!(Wording => |wording| Self::Wording(wording));
