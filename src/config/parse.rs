//! From the text of a config file to a [`Config`].

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::keys::{self, ButtonDraft, Draft, Key};
use super::value::{self, BadValue};
use super::{ButtonEntry, Config, GridSettings, VERSION};
use crate::game::text::{excerpt, plain_char};
use crate::vision::GridHint;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ParseError {
    pub line: usize,
    message: String,
}

/// What is wrong, and at which byte.
struct Problem(Range<usize>, String);

type Name<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

pub fn parse(text: &str) -> Result<Config, ParseError> {
    let text = plain_syntax(text);
    let line_of = |at: usize| 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
    DeTable::parse(&text)
        .map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = quoted(text.lines().nth(line_of(span.start) - 1).unwrap_or_default().trim());
            Problem(span, format!("{line} is not TOML ({}): write `key = 5` or `key = \"word\"`", error.message()))
        })
        .and_then(|root| read_root(root.get_ref()))
        .map_err(|Problem(span, message)| ParseError { line: line_of(span.start), message })
}

/// `text` with full-width marks and curly quotes turned into ASCII, except inside comments and strings.
pub fn plain_syntax(text: &str) -> String {
    #[derive(Clone, Copy)]
    enum Within {
        Syntax,
        Comment,
        /// `typed` opened it, and stands for `quote`.
        String {
            quote: char,
            typed: char,
        },
        Escape {
            typed: char,
        },
    }
    let mut within = Within::Syntax;
    let step = |typed: char| {
        let plain = plain_char(typed);
        let (next, kept) = match (within, plain) {
            (_, Some('\n')) => (Within::Syntax, plain),
            (Within::Syntax, Some('#')) => (Within::Comment, plain),
            (Within::Syntax, Some(quote @ ('"' | '\''))) => (Within::String { quote, typed }, plain),
            (Within::Syntax, _) => (within, plain),
            (Within::String { quote: '"', typed: opener }, _) if typed == '\\' => {
                (Within::Escape { typed: opener }, plain)
            }
            // A curly quote ends only a string that a curly quote began.
            (Within::String { quote, typed: opener }, Some(mark))
                if mark == quote && (typed == quote || opener != quote) =>
            {
                (Within::Syntax, plain)
            }
            (Within::Escape { typed: opener }, _) => (Within::String { quote: '"', typed: opener }, Some(typed)),
            (Within::Comment | Within::String { .. }, _) => (within, Some(typed)),
        };
        within = next;
        kept
    };
    text.chars().filter_map(step).collect()
}

fn read_root(root: &DeTable) -> Result<Config, Problem> {
    // First, since a newer format may have keys that this one lacks.
    if let Some((name, version)) = root.iter().find(|(name, _)| is_named(name, keys::VERSION)) {
        check_version(name, version)?;
    }
    let mut draft = Draft::default();
    for (name, value) in root.iter().filter(|(name, _)| !is_named(name, keys::VERSION)) {
        if is_named(name, keys::BUTTONS) {
            let buttons = table(name, value)?.iter().map(|(name, value)| read_button(name, value));
            draft.config.buttons = buttons.collect::<Result<_, _>>()?;
        } else {
            let section = keys::SECTIONS.iter().find(|(section, _)| is_named(name, section));
            let (_, keys) = section.ok_or_else(|| unknown_at_top(name, value))?;
            read_table(name, value, keys, &mut draft)?;
        }
    }
    if draft.rows.is_some() != draft.cols.is_some() {
        let span = root.keys().find(|name| is_named(name, "grid")).map(Spanned::span).unwrap_or_default();
        return Err(Problem(span, "[grid] needs both `rows` and `cols`, or neither".into()));
    }
    let hint = GridHint { size: draft.rows.zip(draft.cols), bounds: draft.bounds };
    Ok(Config { grid: GridSettings::new(hint, draft.screen), ..draft.config })
}

fn check_version(name: &Name, version: &Value) -> Result<(), Problem> {
    let message = match text_of(version).map(|text| value::whole(&text, 1..=u64::MAX)) {
        Some(Ok(..=VERSION)) => return Ok(()),
        Some(Ok(newer)) => format!(
            "a newer llk wrote this file in format {newer}, and this one reads up to {VERSION}: \
             update llk, or name another file with --config"
        ),
        _ => format!("`version` names the file's format: write `version = {VERSION}`"),
    };
    Err(Problem(name.span(), message))
}

fn read_button(name: &Name, value: &Value) -> Result<ButtonEntry, Problem> {
    let problem = |message: String| Problem(name.span(), format!("button {:?}: {message}", name.get_ref()));
    let mut draft = ButtonDraft::default();
    read_table(name, value, keys::BUTTON, &mut draft)?;
    let ButtonDraft { picture: Some(picture), region: Some(region), screen: Some(screen), dead_end, budget } = draft
    else {
        return Err(problem("it needs `picture`, `region` and `screen`: delete it and run `llk teach` again".into()));
    };
    if region[2] > screen.0 || region[3] > screen.1 {
        return Err(problem("its `region` lies outside its `screen`".into()));
    }
    value::button_name(name.get_ref()).map_err(|BadValue(expected)| problem(expected))?;
    Ok(ButtonEntry { name: name.get_ref().to_string(), picture, region, screen, dead_end, budget })
}

fn read_table<T>(section: &Name, value: &Value, keys: &[Key<T>], draft: &mut T) -> Result<(), Problem> {
    for (name, value) in table(section, value)? {
        let Some(key) = keys.iter().find(|key| is_named(name, key.name)) else {
            return Err(unknown_key(name, keys.iter().map(|key| key.name).collect()));
        };
        let problem = |message: String| Problem(name.span(), format!("`{}` {message}", key.name));
        let text = text_of(value).ok_or_else(|| problem(format!("cannot be this {}", value.get_ref().type_str())))?;
        (key.set)(draft, &text).map_err(|expected| problem(format!("cannot be {}: {expected}", quoted(&text))))?;
    }
    Ok(())
}

fn table<'a>(name: &Name, value: &'a Value<'a>) -> Result<&'a DeTable<'a>, Problem> {
    let expected =
        || Problem(name.span(), format!("{} must be a section, headed in single [brackets]", quoted(name.get_ref())));
    value.get_ref().as_table().ok_or_else(expected)
}

/// A value as it would be typed after a flag.
fn text_of(value: &Value) -> Option<String> {
    match value.get_ref() {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.to_string()),
        DeValue::Boolean(truth) => Some(truth.to_string()),
        DeValue::Array(items) => Some(items.iter().map(text_of).collect::<Option<Vec<_>>>()?.join(",")),
        DeValue::Datetime(_) | DeValue::Table(_) => None,
    }
}

fn is_named(name: &Name, expected: &str) -> bool {
    name.get_ref() == expected
}

fn unknown_at_top(name: &Name, value: &Value) -> Problem {
    let sections = keys::SECTIONS.iter().map(|&(section, _)| section).chain([keys::BUTTONS]);
    if !value.get_ref().is_table() && !value.get_ref().is_array() {
        return unknown_key(name, vec![keys::VERSION]);
    }
    let advice = match value::nearest(name.get_ref(), sections.clone()) {
        Some(section) => format!("did you mean [{section}]?"),
        None => format!("the sections are {}", sections.collect::<Vec<_>>().join(", ")),
    };
    Problem(name.span(), format!("unknown section {}: {advice}", quoted(name.get_ref())))
}

/// `valid` holds the keys of the table that `name` stands in.
fn unknown_key(name: &Name, valid: Vec<&'static str>) -> Problem {
    let everywhere =
        || keys::SECTIONS.iter().flat_map(|&(section, keys)| keys.iter().map(move |key| (section, key.name)));
    let guess = value::nearest(name.get_ref(), everywhere().map(|(_, key)| key).chain(valid.iter().copied()));
    let advice = match (guess, everywhere().find(|&(_, key)| Some(key) == guess)) {
        (Some(key), _) if valid.contains(&key) => format!("did you mean `{key}`?"),
        (_, Some((section, key))) => format!("did you mean `{key}` under [{section}]?"),
        _ => format!("the keys here are {}", valid.join(", ")),
    };
    Problem(name.span(), format!("unknown key {}: {advice}", quoted(name.get_ref())))
}

fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text))
}
