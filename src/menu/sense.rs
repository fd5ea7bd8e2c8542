//! A text, divided into the phrases that llk knows and the letters that it does not.

use std::time::Duration;

use super::letters::{Letter, NUMBER, is_wide};
use super::meaning::{Aside, Danger, Meaning, Topic, Way};

/// Where one label names two ways, as "Retry level 5" does, the first of these decides.
const TELLING_WAYS: [Way; 9] = {
    use Way::*;
    [Anywhere, GiveUp, Decline, Shuffle, Retry, Again, NewGame, Claim, Next]
};

/// A phrase, or one letter that belongs to none.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub meaning: Option<Meaning>,
    pub letters: Vec<Letter>,
}

impl Part {
    fn is_number(&self) -> bool {
        self.meaning.is_none() && self.letters[0].symbol == NUMBER
    }

    fn is_unknown_letter(&self) -> bool {
        self.meaning.is_none() && self.letters[0].symbol.is_alphabetic()
    }

    fn length(&self) -> usize {
        self.letters.iter().map(|letter| if is_wide(letter.symbol) { 2 } else { 1 }).sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sense {
    parts: Vec<Part>,
    /// Whether an icon at either end was spelt as a Chinese character, and so is more than an arrow.
    pub has_boxy_icon: bool,
}

impl Sense {
    /// A lone unknown letter at either end of known words is an icon that was spelt, and is dropped.
    pub fn new(mut parts: Vec<Part>) -> Self {
        let is_icon = |part: &Part, neighbour: &Part| {
            part.is_unknown_letter() && !neighbour.is_unknown_letter() && !neighbour.is_number()
        };
        let mut icons = Vec::new();
        if matches!(&parts[..], [first, second, ..] if is_icon(first, second) && second.letters[0].starts_word) {
            icons.push(parts.remove(0));
        }
        if matches!(&parts[..], [.., before, last] if is_icon(last, before) && last.letters[0].starts_word) {
            icons.extend(parts.pop());
        }
        Self { parts, has_boxy_icon: icons.iter().any(|icon| is_wide(icon.letters[0].symbol)) }
    }

    pub fn meanings(&self) -> impl Iterator<Item = Meaning> {
        self.parts.iter().filter_map(|part| part.meaning)
    }

    pub fn has(&self, aside: Aside) -> bool {
        self.meanings().any(|meaning| meaning == Meaning::Aside(aside))
    }

    pub fn ways(&self) -> impl Iterator<Item = Way> {
        self.meanings().filter_map(|meaning| if let Meaning::Way(way) = meaning { Some(way) } else { None })
    }

    pub fn dangers(&self) -> impl Iterator<Item = Danger> {
        self.meanings().filter_map(|meaning| if let Meaning::Danger(danger) = meaning { Some(danger) } else { None })
    }

    pub fn danger(&self) -> Option<Danger> {
        self.dangers().min()
    }

    pub fn topic(&self) -> Option<Topic> {
        self.meanings().filter_map(|meaning| if let Meaning::Topic(topic) = meaning { Some(topic) } else { None }).min()
    }

    /// What a control with this label does, if the whole label says so. Its numbers are left to the caller.
    pub fn way(&self) -> Option<Way> {
        let belongs_on_a_control = |part: &Part| match part.meaning {
            Some(Meaning::Way(_)) => true,
            Some(Meaning::Aside(aside)) => !matches!(aside, Aside::Question | Aside::Other),
            Some(Meaning::Topic(topic)) => topic == Topic::Reward,
            Some(Meaning::Danger(_)) => false,
            None => !part.is_unknown_letter(),
        };
        let telling = TELLING_WAYS.into_iter().find(|&telling| self.ways().any(|way| way == telling));
        telling.or(self.ways().min()).filter(|_| self.parts.iter().all(belongs_on_a_control))
    }

    /// In letters, of which a Chinese character makes two.
    pub fn length(&self) -> usize {
        self.parts.iter().map(Part::length).sum()
    }

    /// The length of what is neither a known phrase nor a number.
    pub fn unknown_length(&self) -> usize {
        self.parts.iter().filter(|part| part.is_unknown_letter()).map(Part::length).sum()
    }

    /// The length of the phrases that announce something.
    pub fn topic_length(&self) -> usize {
        self.parts.iter().filter(|part| matches!(part.meaning, Some(Meaning::Topic(_)))).map(Part::length).sum()
    }

    /// Which characters of the text the words take up, without the icons among them.
    pub fn characters(&self) -> impl Iterator<Item = usize> {
        self.letters().flat_map(|letter| letter.source.clone())
    }

    pub fn is_a_number(&self) -> bool {
        matches!(&self.parts[..], [part] if part.is_number())
    }

    /// The words alone, with a sign in place of each number.
    pub fn skeleton(&self) -> String {
        self.letters().map(|letter| letter.symbol).collect()
    }

    /// The numbers that no phrase explains as a level or a count.
    pub fn bare_numbers(&self) -> impl Iterator<Item = u64> {
        self.parts.iter().filter(|part| part.is_number()).filter_map(|part| value(&part.letters[0]))
    }

    /// The first number, whatever it stands for.
    pub fn number(&self) -> Option<u64> {
        self.letters().find_map(value)
    }

    /// A time that is written as on a clock: "18:42" or "1:05:00".
    pub fn countdown(&self) -> Option<Duration> {
        let digits = self.letters().map(|letter| &letter.digits).find(|digits| digits.contains(':'))?;
        let add = |seconds: u64, part: &str| seconds.checked_mul(60)?.checked_add(part.parse().ok()?);
        digits.split(':').try_fold(0, add).map(Duration::from_secs)
    }

    fn letters(&self) -> impl Iterator<Item = &Letter> {
        self.parts.iter().flat_map(|part| &part.letters)
    }
}

/// Of "2/3", as in "two of three are left", it is the first.
fn value(number: &Letter) -> Option<u64> {
    number.digits.split('/').next()?.replace(|mark: char| !mark.is_ascii_digit(), "").parse().ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::menu::Vocabulary;

    fn parsed(text: &str) -> Sense {
        Vocabulary::with(&[]).parse(text)
    }

    #[test]
    fn a_whole_label_names_its_way_in_any_script() {
        let labels = [
            ("Next Level >>", Way::Next),
            ("進入下一關", Way::Next),
            ("进入第 10 关", Way::Level),
            ("重新开始 Restart", Way::Again),
            ("Retry level 5", Way::Retry),
            ("C TRY AGAIN", Way::Retry),
            ("PIay", Way::Start),
            ("开始 / 重新开始", Way::Start),
            ("Restartlevel", Way::Again),
            ("不了，谢谢", Way::Decline),
            ("次のステージへ", Way::Next),
            ("Tiép tuc", Way::Continue),
            ("Đ sau", Way::Decline),
            ("Thà lại", Way::Retry),
            ("Tap anywhere to continue", Way::Anywhere),
        ];
        for (text, way) in labels {
            assert_eq!(parsed(text).way(), Some(way), "{text}");
        }
    }

    #[test]
    fn a_word_in_a_sentence_or_beside_a_danger_is_no_way() {
        for text in [
            "Next gift in 4 levels",
            "下一关更难，哈哈",
            "Start free trial",
            "分享并继续",
            "已领取",
            "Retry?",
            "Closed",
        ] {
            assert_eq!(parsed(text).way(), None, "{text}");
        }
    }

    #[test]
    fn a_level_and_a_count_are_no_bare_numbers() {
        let bare = |text| parsed(text).bare_numbers().collect::<Vec<_>>();
        assert_eq!(["Level 27", "洗牌 (3)", "Continue 1,200"].map(bare), [vec![], vec![], vec![1200]]);
        assert_eq!(parsed("Next life in 18:42").countdown(), Some(Duration::from_secs(1122)));
    }

    proptest! {
        #![proptest_config(crate::game::arbitrary::seeded(64))]

        #[test]
        fn no_label_with_money_in_it_is_a_way(before in "\\PC{0,12}", after in "\\PC{0,12}") {
            prop_assert_eq!(parsed(&format!("{before} Continue $4.99 {after}")).way(), None);
        }
    }
}
