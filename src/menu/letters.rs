//! Brings phrases and read text to one form, in which case, accents, spaces and the value of a number do not count.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What stands for any number, in the tables too.
pub const NUMBER: char = '#';
/// The signs that phrases are made of. Others are dropped, since they are mostly icons and punctuation.
const SIGNS: &str = "#$¥€£₫₩₹?+%(";
/// These join digits into one number, as in "12,480", "4:59" and "2-10".
const JOINERS: &str = ",.:-/";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letter {
    pub symbol: char,
    /// Which characters of the text it stands for.
    pub source: Range<usize>,
    pub starts_word: bool,
    pub has_accent: bool,
    /// Of a [`NUMBER`], as it is written.
    pub digits: String,
}

pub fn letters(text: &str) -> Vec<Letter> {
    let characters: Vec<Character> = text.chars().enumerate().flat_map(Character::parts).collect();
    let mut letters: Vec<Letter> = Vec::new();
    for (index, character) in characters.iter().enumerate() {
        let previous = index.checked_sub(1).map(|index| characters[index].plain);
        let is_before_digit =
            characters.get(index + 1).is_some_and(|next| next.plain.is_ascii_digit() || next.plain == NUMBER);
        let is_digit = character.plain.is_ascii_digit();
        let is_in_number = is_digit || (JOINERS.contains(character.plain) && is_before_digit);
        let open_number = letters.last_mut().filter(|last| !last.digits.is_empty() && last.source.end >= character.at);
        if let Some(number) = open_number.filter(|_| is_in_number) {
            number.digits.push(character.plain);
            number.source.end = character.at + 1;
        } else if let Some(symbol) = symbol_of(character.plain, is_before_digit) {
            letters.push(Letter {
                symbol,
                source: character.at..character.at + 1,
                starts_word: !previous.is_some_and(|previous| are_in_one_word(previous, character.plain)),
                has_accent: character.has_accent,
                digits: if is_digit { character.plain.into() } else { String::new() },
            });
        }
    }
    letters
}

/// Whether it says about as much as a syllable or a short word, as Chinese and Japanese characters do.
pub fn is_wide(symbol: char) -> bool {
    symbol.is_alphabetic() && symbol >= '\u{3040}'
}

struct Character {
    plain: char,
    at: usize,
    has_accent: bool,
}

impl Character {
    /// A ligature or a sign such as "㎏" has several.
    fn parts((at, written): (usize, char)) -> Vec<Self> {
        let has_accent = written.is_alphabetic() && !is_wide(written) && !written.is_ascii();
        let plain = written.nfkd().filter(|&part| !is_combining_mark(part));
        plain.map(|plain| Self { plain, at, has_accent }).collect()
    }
}

fn symbol_of(character: char, is_before_digit: bool) -> Option<char> {
    match character {
        '0'..='9' => Some(NUMBER),
        '(' if !is_before_digit => None,
        '×' => Some('x'),
        'đ' | 'Đ' | 'ð' | 'Ð' => Some('d'),
        // Many typefaces draw a small L and a capital I alike.
        'l' | 'L' => Some('i'),
        _ if character.is_alphabetic() => character.to_lowercase().next(),
        _ => SIGNS.contains(character).then_some(character),
    }
}

/// A capital after a small letter starts a word, since a space is easily missed.
fn are_in_one_word(first: char, second: char) -> bool {
    let is_spelt = |character: char| character.is_alphabetic() && !is_wide(character);
    is_spelt(first) && is_spelt(second) && !(first.is_lowercase() && second.is_uppercase())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn symbols(text: &str) -> String {
        letters(text).iter().map(|letter| letter.symbol).collect()
    }

    #[test]
    fn case_accents_spaces_and_icons_do_not_count() {
        assert_eq!(
            ["▶ Tiếp tục!", "ＮＥＸＴ >>", "第 12 关 (x)", "$4.99 (3)"].map(symbols),
            ["tieptuc", "next", "第#关x", "$#(#"]
        );
    }

    #[test]
    fn a_number_keeps_its_digits() {
        let digits: Vec<String> = letters("12,480 4:59.").into_iter().map(|letter| letter.digits).collect();
        assert_eq!(digits, ["12,480", "4:59"]);
    }

    proptest! {
        #![proptest_config(crate::game::arbitrary::seeded(256))]

        #[test]
        fn letters_lie_in_their_text_and_in_its_order(text in "\\PC{0,30}") {
            let letters = letters(&text);
            prop_assert!(letters.iter().all(|letter| letter.source.end <= text.chars().count()));
            prop_assert!(letters.is_sorted_by_key(|letter| letter.source.start));
        }
    }
}
