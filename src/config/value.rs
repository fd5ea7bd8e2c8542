//! Single settings as people type them. Flags and the config file share these parsers.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;

use crate::files::picture::MAX_SIDE;
use crate::game::Board;
use crate::game::text::plain;

/// A setting that llk works out by itself when it is `None`, which is written `auto`.
pub type Auto<T> = Option<T>;

/// Says what is expected instead.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadValue(pub String);

pub type Parsed<T> = Result<T, BadValue>;

pub const AUTO: &str = "auto";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum YesNo {
    #[value(aliases = ["true", "on"])]
    Yes,
    #[value(aliases = ["false", "off"])]
    No,
}

impl From<YesNo> for bool {
    fn from(answer: YesNo) -> Self {
        answer == YesNo::Yes
    }
}

/// One of an enum's words.
pub fn word<T: ValueEnum>(text: &str) -> Parsed<T> {
    word_besides(None, text)
}

/// `auto`, or one of an enum's words.
pub fn auto_word<T: ValueEnum>(text: &str) -> Parsed<Auto<T>> {
    if is_auto(text) { Ok(None) } else { word_besides(Some(AUTO), text).map(Some) }
}

fn word_besides<T: ValueEnum>(other: Option<&str>, text: &str) -> Parsed<T> {
    let typed = plain(text).trim().replace(['_', ' '], "-");
    T::from_str(&typed, true).map_err(|_| {
        let own: Vec<String> = T::value_variants().iter().cloned().map(Some).map(word_of).collect();
        let words: Vec<&str> = other.into_iter().chain(own.iter().map(String::as_str)).collect();
        let guess = nearest(&typed, words.iter().copied()).map(|word| format!("did you mean `{word}`? "));
        BadValue(format!("{}use one of: {}", guess.unwrap_or_default(), words.join(", ")))
    })
}

/// What [`auto_word`] reads back.
pub fn word_of<T: ValueEnum>(value: Auto<T>) -> String {
    value.as_ref().and_then(T::to_possible_value).map_or(AUTO.into(), |word| word.get_name().into())
}

/// The word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let likeness = words.into_iter().map(|word| (strsim::jaro_winkler(&typed, word), word));
    likeness.filter(|&(alike, _)| alike > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
}

/// `None` for `auto`, else whatever `parse` makes of it.
pub fn auto_or<T>(text: &str, parse: fn(&str) -> Parsed<T>) -> Parsed<Auto<T>> {
    if is_auto(text) {
        return Ok(None);
    }
    parse(text).map(Some).map_err(|BadValue(expected)| BadValue(format!("{expected}, or auto")))
}

fn is_auto(text: &str) -> bool {
    plain(text).trim().eq_ignore_ascii_case(AUTO)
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

/// How many levels in a row may be lost.
pub fn losses(text: &str) -> Parsed<u32> {
    whole(text, 1..=1_000_000).map(|losses| losses as u32)
}

/// The length of a run: `8h`, `90m`, `1h30m` or `1.5 hours`.
pub fn run_time(text: &str) -> Parsed<Duration> {
    const LONGEST: Duration = Duration::from_secs(30 * 24 * 3600);
    let span = plain(text).trim().to_lowercase().parse::<jiff::SignedDuration>().ok();
    let length = span.and_then(|span| Duration::try_from(span).ok());
    length
        .filter(|length| (Duration::from_secs(1)..=LONGEST).contains(length))
        .ok_or_else(|| BadValue("use hours, minutes or seconds, as in 8h, 90m or 1h30m, from 1s to 720h".into()))
}

/// Phrases with bars between them, which is also how a list arrives.
pub fn phrases(text: &str) -> Parsed<Vec<String>> {
    let checked = |phrase: &str| {
        let is_usable = phrase.contains(char::is_alphabetic) && phrase.chars().count() <= 64;
        is_usable
            .then(|| phrase.to_owned())
            .ok_or_else(|| BadValue("use phrases with letters, of up to 64 characters each".into()))
    };
    text.split('|').map(str::trim).filter(|phrase| !phrase.is_empty()).map(checked).collect()
}

/// A number of rows or columns.
pub fn side(text: &str) -> Parsed<usize> {
    whole(text, 1..=Board::MAX_SIDE as u64).map(|side| side as usize)
}

/// `ROWSxCOLS`.
pub fn grid_size(text: &str) -> Parsed<(usize, usize)> {
    pair(text, |word| side(word).ok())
        .ok_or_else(|| BadValue(format!("use ROWSxCOLS, as in 8x18, each from 1 to {}", Board::MAX_SIDE)))
}

/// `WIDTHxHEIGHT`.
pub fn screen_size(text: &str) -> Parsed<(u32, u32)> {
    pair(text, |side| whole(side, 1..=MAX_SIDE.into()).ok().map(|side| side as u32))
        .ok_or_else(|| BadValue(format!("use WIDTHxHEIGHT, as in 1080x2400, each from 1 to {MAX_SIDE}")))
}

fn pair<T>(text: &str, parse: impl Fn(&str) -> Option<T>) -> Option<(T, T)> {
    let text = plain(text);
    let (first, second) = text.split_once(['x', 'X', '*', ','])?;
    Some((parse(first)?, parse(second)?))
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

/// `X,Y` in whole pixels.
pub fn point(text: &str) -> Parsed<(u32, u32)> {
    let pixel = |word: &str| word.trim().parse().ok().filter(|pixel| (0.0..=f64::from(MAX_SIDE)).contains(pixel));
    pair(text, |word| pixel(word).map(|pixel| pixel as u32))
        .ok_or_else(|| BadValue(format!("use X,Y in pixels from 0 to {MAX_SIDE}, as in 540,1560")))
}

/// A serial or a package name: one line of printable text.
pub fn identifier(text: &str) -> Parsed<String> {
    title(&plain(text))
}

/// Unlike an identifier, a window's title may hold full-width characters.
pub fn title(text: &str) -> Parsed<String> {
    let text = text.trim();
    if text.is_empty() || text.chars().count() > 255 || text.contains(char::is_control) {
        return Err(BadValue("use 1 to 255 printable characters".into()));
    }
    Ok(text.to_owned())
}

/// The display to capture, and the one to tap if that is given too.
pub type DisplayIds = (u64, Option<u32>);

/// `CAPTURE` or `CAPTURE:INPUT`.
pub fn display(text: &str) -> Parsed<DisplayIds> {
    let text = plain(text);
    let (capture, input) = text.split_once(':').map_or((&*text, None), |(capture, input)| (capture, Some(input)));
    let ids = capture.trim().parse().and_then(|capture| Ok((capture, input.map(|id| id.trim().parse()).transpose()?)));
    ids.map_err(|_| BadValue("use a number that `llk doctor` lists, such as 1, or CAPTURE:INPUT, such as 1:2".into()))
}

/// No shell stands between the config and llk, so `~` is made the home folder here.
pub fn folder(text: &str) -> Parsed<PathBuf> {
    let path = PathBuf::from(title(text)?);
    let below_home = path.strip_prefix("~").ok().zip(dirs::home_dir());
    Ok(below_home.map(|(rest, home)| home.join(rest)).unwrap_or(path))
}

/// A path that stays inside the config's folder on every system.
pub fn picture_path(text: &str) -> Parsed<PathBuf> {
    let parts = text.trim().split(['/', '\\']).filter(|&part| part != ".");
    let escapes = |part: &str| part.trim_matches(['.', ' ']).is_empty() || part.contains([':', '\0']);
    if parts.clone().any(escapes) {
        return Err(BadValue("use a relative path inside the config's folder".into()));
    }
    Ok(parts.collect())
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
    use crate::game::{Gravity, Matching};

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
    fn run_times_as_people_type_them() {
        for text in ["90m", "1h30m", "1.5h", "９０ｍ", " 1H 30M ", "90 minutes", "5400s"] {
            assert_eq!(run_time(text), Ok(Duration::from_secs(5400)), "{text}");
        }
        for text in ["8", "", "0m", "-1h", "721h", "99999999999999999999h"] {
            assert!(run_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_display_is_only_ever_numbers() {
        assert!(["", "1;reboot", "1:$(id)", "-1", "1:2:3"].iter().all(|text| display(text).is_err()));
        assert_eq!(["1", "1:2"].map(display), [Ok((1, None)), Ok((1, Some(2)))]);
    }

    #[test]
    fn a_misspelt_word_names_the_nearest() {
        assert_eq!(auto_word(" In_Vertical"), Ok(Some(Gravity::InVertical)));
        assert_eq!(word::<Matching>("corss"), Err(BadValue("did you mean `cross`? use one of: link, cross".into())));
    }
}
