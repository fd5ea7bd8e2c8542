//! TOML as it is typed with an input method or in a word processor.

use crate::game::text::plain_char;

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
