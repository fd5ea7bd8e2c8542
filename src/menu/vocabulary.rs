//! The phrases that llk knows, and how a text divides into them.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::letters::{Letter, letters};
use super::meaning::{Aside, Meaning};
use super::sense::{Part, Sense};

const TABLES: [&str; 4] = [
    include_str!("words/en.toml"),
    include_str!("words/zh.toml"),
    include_str!("words/ja.toml"),
    include_str!("words/vi.toml"),
];
/// A phrase of this many letters counts even where the spaces round it were missed. "Ad" in "loading" does not.
const UNMISTAKABLE_LETTERS: usize = 6;
/// A letter that no phrase takes in costs more than any one phrase, so the fewest and longest phrases win.
const UNKNOWN_LETTER_COST: usize = 4;

static BUILT_IN: LazyLock<Vocabulary> = LazyLock::new(|| {
    let tables = TABLES.map(|table| toml::from_str::<Table>(table).expect("a test reads the tables"));
    let mut vocabulary = Vocabulary { phrases: HashMap::new(), variants: HashMap::new(), longest: 0 };
    for pair in tables.iter().flat_map(|table| table.variants.split_whitespace()) {
        vocabulary.variants.extend(pair.chars().next().zip(pair.chars().nth(1)));
    }
    for (meaning, phrase) in tables.iter().flat_map(Table::phrases) {
        vocabulary.add(meaning, phrase);
    }
    vocabulary
});

#[derive(Deserialize)]
struct Table {
    /// Pairs of a character and the one that it counts as.
    #[serde(default)]
    variants: String,
    /// Phrases with bars between them, by the name of their meaning.
    phrases: BTreeMap<String, String>,
}

impl Table {
    fn phrases(&self) -> impl Iterator<Item = (Meaning, &str)> {
        self.phrases.iter().flat_map(|(name, phrases)| {
            let meaning = Meaning::named(name).expect("a test reads the tables");
            phrases.split('|').map(move |phrase| (meaning, phrase))
        })
    }
}

#[derive(Clone)]
pub struct Vocabulary {
    phrases: HashMap<String, Meaning>,
    variants: HashMap<char, char>,
    /// In letters.
    longest: usize,
}

impl Vocabulary {
    /// The built-in phrases and the user's own, which outrank them.
    pub fn with(own: &[(Meaning, String)]) -> Self {
        let mut vocabulary = BUILT_IN.clone();
        own.iter().for_each(|(meaning, phrase)| vocabulary.add(*meaning, phrase));
        vocabulary
    }

    fn add(&mut self, meaning: Meaning, phrase: &str) {
        let letters = self.letters(phrase);
        self.longest = self.longest.max(letters.len());
        for misread in misreadings(&letters) {
            self.phrases.entry(misread).or_insert(meaning);
        }
        self.phrases.insert(spelling(&letters), meaning);
    }

    fn letters(&self, text: &str) -> Vec<Letter> {
        let usual =
            |letter: Letter| Letter { symbol: *self.variants.get(&letter.symbol).unwrap_or(&letter.symbol), ..letter };
        letters(text).into_iter().map(usual).collect()
    }

    /// Divides `text` into known phrases and the letters between them.
    pub fn parse(&self, text: &str) -> Sense {
        let letters = self.letters(text);
        // For each position: the cost of the best division of the rest, and the end and meaning of its first part.
        let mut best = vec![(0, letters.len(), None); letters.len() + 1];
        for start in (0..letters.len()).rev() {
            let unknown = (UNKNOWN_LETTER_COST + best[start + 1].0, start + 1, None);
            let ends = (start + 1..=letters.len().min(start + self.longest)).rev();
            let phrases = ends.filter_map(|end| Some((1 + best[end].0, end, Some(self.phrase(&letters, start, end)?))));
            best[start] = phrases.chain([unknown]).min_by_key(|&(cost, ..)| cost).unwrap_or(unknown);
        }
        let (mut parts, mut start) = (Vec::new(), 0);
        while start < letters.len() {
            let (_, end, meaning) = best[start];
            parts.push(Part { meaning, letters: letters[start..end].to_vec() });
            start = end;
        }
        Sense::new(parts)
    }

    fn phrase(&self, letters: &[Letter], start: usize, end: usize) -> Option<Meaning> {
        let meaning = *self.phrases.get(&spelling(&letters[start..end]))?;
        let is_whole_words = letters[start].starts_word && letters.get(end).is_none_or(|next| next.starts_word);
        // Taking "level" out of "Restartlevel" does no harm where it is wrong.
        let is_harmless = meaning == Meaning::Aside(Aside::Game);
        (is_whole_words || is_harmless || end - start >= UNMISTAKABLE_LETTERS).then_some(meaning)
    }
}

fn spelling(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.symbol).collect()
}

/// The spellings in which an accented letter is dropped, as the model does where it has no character for one, or is
/// taken for another vowel. What is left must still be too long to be some other word.
fn misreadings(letters: &[Letter]) -> Vec<String> {
    let accented: Vec<usize> = (0..letters.len()).filter(|&at| letters[at].has_accent).collect();
    let with = |changed: [usize; 2], vowel: Option<char>| -> String {
        (0..letters.len())
            .filter_map(|at| if changed.contains(&at) { vowel } else { Some(letters[at].symbol) })
            .collect()
    };
    let pairs = accented.iter().flat_map(|&first| accented.iter().map(move |&second| [first, second]));
    let shortened =
        pairs.map(|pair| with(pair, None)).filter(|rest| rest.len() >= 4 && 3 * rest.len() >= 2 * letters.len());
    let vowels = if letters.len() >= UNMISTAKABLE_LETTERS { "aeiou" } else { "" };
    let mistaken = accented.iter().flat_map(|&at| vowels.chars().map(move |vowel| with([at, at], Some(vowel))));
    shortened.chain(mistaken).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::menu::meaning::{Danger, Way};

    #[test]
    fn no_phrase_of_the_tables_has_two_meanings() {
        let vocabulary = Vocabulary::with(&[]);
        for table in TABLES.map(|table| toml::from_str::<Table>(table).unwrap()) {
            assert!(table.variants.split_whitespace().all(|pair| pair.chars().count() == 2));
            let is_lost = |(meaning, phrase): &(Meaning, &str)| vocabulary.parse(phrase).meanings().ne([*meaning]);
            assert_eq!(table.phrases().filter(is_lost).collect::<Vec<_>>(), []);
        }
    }

    #[test]
    fn a_short_phrase_counts_only_as_a_whole_word() {
        let danger = |text| Vocabulary::with(&[]).parse(text).danger();
        assert_eq!(
            ["Loading", "Accurate", "Rate", "WatchAd"].map(danger),
            [None, None, Some(Danger::Rate), Some(Danger::Video)]
        );
    }

    #[test]
    fn the_users_phrases_outrank_the_tables() {
        let own =
            [(Meaning::Way(Way::Next), "Weiter".to_owned()), (Meaning::Danger(Danger::Price), "retry".to_owned())];
        let vocabulary = Vocabulary::with(&own);
        assert_eq!(["WEITER", "Retry"].map(|text| vocabulary.parse(text).way()), [Some(Way::Next), None]);
    }
}
