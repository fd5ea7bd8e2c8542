//! Single settings as people type them. Flags and the config file share these parsers.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::device::{CaptureMethod, Display, InputMethod};
use crate::files::picture::MAX_SIDE;
use crate::game::Mismatch;
use crate::game::text::plain;
use crate::game::{Board, Gravity, Matching, Middle};

/// A setting that llk works out by itself when it is `None`, which is written `auto`.
pub type Auto<T> = Option<T>;

/// Says what is expected instead.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadValue(pub String);

pub type Parsed<T> = Result<T, BadValue>;

/// A setting that is one of a few words.
pub trait Choice: Copy + PartialEq {
    fn choices() -> Vec<(&'static str, Self)>;

    fn word(self) -> &'static str {
        Self::choices().into_iter().find(|&(_, value)| value == self).map_or("", |(word, _)| word)
    }
}

impl<T: Choice> Choice for Auto<T> {
    fn choices() -> Vec<(&'static str, Self)> {
        let fixed = T::choices().into_iter().map(|(word, value)| (word, Some(value)));
        [("auto", None)].into_iter().chain(fixed).collect()
    }
}

impl Choice for Gravity {
    fn choices() -> Vec<(&'static str, Self)> {
        Self::ALL.map(|mode| (mode.name(), mode)).into()
    }
}

macro_rules! choices {
    ($($type:ty { $($word:literal => $value:expr),+ })+) => {$(
        impl Choice for $type {
            fn choices() -> Vec<(&'static str, Self)> {
                vec![$(($word, $value)),+]
            }
        }
    )+};
}

choices! {
    bool { "yes" => true, "no" => false }
    Matching { "link" => Self::Link, "cross" => Self::Cross }
    Middle { "first" => Self::First, "second" => Self::Second }
    Mismatch { "clears" => Self::Clears, "moves" => Self::Moves }
    InputMethod { "input" => Self::Input, "monkey" => Self::Monkey }
    CaptureMethod { "auto" => Self::Auto, "raw" => Self::Raw, "gzip" => Self::Gzip, "png" => Self::Png }
}

pub fn choice<T: Choice>(text: &str) -> Parsed<T> {
    let typed = plain(text).trim().to_lowercase().replace(['_', ' '], "-");
    let typed = match typed.as_str() {
        "true" | "on" => "yes",
        "false" | "off" => "no",
        other => other,
    };
    let choices = T::choices();
    choices.iter().find(|(word, _)| *word == typed).map(|&(_, value)| value).ok_or_else(|| {
        let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
        let guess = nearest(typed, words.iter().copied()).map(|word| format!("did you mean `{word}`? "));
        BadValue(format!("{}use one of: {}", guess.unwrap_or_default(), words.join(", ")))
    })
}

/// The word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let likeness = words.into_iter().map(|word| (strsim::jaro_winkler(&typed, word), word));
    likeness.filter(|&(alike, _)| alike > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
}

/// `None` for `auto`, else whatever `parse` makes of it.
pub fn auto_or<T>(text: &str, parse: fn(&str) -> Parsed<T>) -> Parsed<Auto<T>> {
    if plain(text).trim().eq_ignore_ascii_case("auto") {
        return Ok(None);
    }
    parse(text).map(Some).map_err(|BadValue(expected)| BadValue(format!("{expected}, or auto")))
}

pub fn whole(text: &str, range: RangeInclusive<u64>) -> Parsed<u64> {
    let text = plain(text);
    let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim());
    let number = digits.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| BadValue(format!("use a whole number from {} to {}", range.start(), range.end())))
}

pub fn seed(text: &str) -> Parsed<u64> {
    whole(text, 0..=u64::MAX)
}

/// How often something may happen.
pub fn times(text: &str) -> Parsed<u32> {
    whole(text, 0..=1_000_000).map(|times| times as u32)
}

/// Milliseconds of a tap or a pause.
pub fn short_ms(text: &str) -> Parsed<Duration> {
    whole(text, 0..=10_000).map(Duration::from_millis)
}

/// Milliseconds of search.
pub fn budget_ms(text: &str) -> Parsed<Duration> {
    whole(text, 0..=3_600_000).map(Duration::from_millis)
}

/// Seconds of waiting.
pub fn seconds(text: &str) -> Parsed<Duration> {
    whole(text, 0..=86_400).map(Duration::from_secs)
}

/// A number of rows or columns.
pub fn side(text: &str) -> Parsed<usize> {
    whole(text, 1..=Board::MAX_SIDE as u64).map(|side| side as usize)
}

/// `ROWSxCOLS`.
pub fn grid_size(text: &str) -> Parsed<(usize, usize)> {
    pair(text, side).ok_or_else(|| BadValue(format!("use ROWSxCOLS, as in 8x18, each from 1 to {}", Board::MAX_SIDE)))
}

/// `WIDTHxHEIGHT`.
pub fn screen_size(text: &str) -> Parsed<(u32, u32)> {
    pair(text, |side| whole(side, 1..=MAX_SIDE.into()).map(|side| side as u32))
        .ok_or_else(|| BadValue(format!("use WIDTHxHEIGHT, as in 1080x2400, each from 1 to {MAX_SIDE}")))
}

fn pair<T>(text: &str, parse: impl Fn(&str) -> Parsed<T>) -> Option<(T, T)> {
    let text = plain(text);
    let (first, second) = text.split_once(['x', 'X', '*', ','])?;
    Some((parse(first).ok()?, parse(second).ok()?))
}

/// `LEFT,TOP,RIGHT,BOTTOM`, which may overshoot the picture.
pub fn bounds(text: &str) -> Parsed<[f64; 4]> {
    let text = plain(text);
    let words = text.split([',', ';', ' ', '\t', '[', ']', '(', ')']).filter(|word| !word.is_empty());
    let pixel = |word: &str| word.parse().ok().filter(|pixel: &f64| pixel.abs() <= f64::from(MAX_SIDE));
    match words.map(pixel).collect::<Option<Vec<f64>>>().as_deref() {
        Some(&[left, top, right, bottom]) if left < right && top < bottom => Ok([left, top, right, bottom]),
        Some([_, _, _, _]) => Err(BadValue(
            "RIGHT must be more than LEFT and BOTTOM more than TOP: they are edges, not a width and a height".into(),
        )),
        _ => Err(BadValue(format!("use LEFT,TOP,RIGHT,BOTTOM in pixels up to {MAX_SIDE}, as in 40,300,1040,1500"))),
    }
}

/// `LEFT,TOP,RIGHT,BOTTOM` in whole pixels.
pub fn region(text: &str) -> Parsed<[u32; 4]> {
    let [left, top, right, bottom] = bounds(text)?;
    if left < 0.0 || top < 0.0 {
        return Err(BadValue("LEFT and TOP must be 0 or more".into()));
    }
    Ok([left.floor(), top.floor(), right.ceil(), bottom.ceil()].map(|edge| edge as u32))
}

/// A serial or a package name: one line of printable text.
pub fn identifier(text: &str) -> Parsed<String> {
    let name = plain(text).trim().to_owned();
    if name.is_empty() || name.len() > 255 || name.contains(char::is_control) {
        return Err(BadValue("use 1 to 255 printable characters".into()));
    }
    Ok(name)
}

pub fn display(text: &str) -> Parsed<Display> {
    plain(text).parse::<Display>().map_err(|error| BadValue(error.to_string()))
}

pub fn button_name(text: &str) -> Parsed<String> {
    let name = text.trim();
    if name.is_empty() || name.chars().count() > 64 || name.contains(char::is_control) {
        return Err(BadValue("use a name of 1 to 64 printable characters".into()));
    }
    Ok(name.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_as_people_type_them() {
        for text in ["8x18", "8X18", "8×18", "８ｘ１８", " 8 * 18 "] {
            assert_eq!(grid_size(text), Ok((8, 18)), "{text}");
        }
        for text in ["8", "0x18", "8x61", "8x18x2", "99999999999999999999x2"] {
            assert!(grid_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn bounds_as_people_type_them() {
        for text in ["-2,10,300.5,400", "－２，１０，３００．５，４００", "[-2, 10, 300.5, 400]", "-2 10 300.5 400"]
        {
            assert_eq!(bounds(text), Ok([-2.0, 10.0, 300.5, 400.0]), "{text}");
        }
        for text in ["1,2,3", "5,5,5,9", "0,0,inf,9", "0,0,NaN,9", "0,0,1e300,9"] {
            assert!(bounds(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_misspelt_word_names_the_nearest() {
        assert_eq!(choice(" In_Vertical"), Ok(Some(Gravity::InVertical)));
        assert_eq!(choice::<Matching>("corss"), Err(BadValue("did you mean `cross`? use one of: link, cross".into())));
    }
}
