//! The text form of a board: one row a line, `0` empty, `-1` an obstacle, `1` and up a kind.
//!
//! The parser also takes boards as people type them and spreadsheets save them; docs/files.md lists the forms.

use super::{Board, EMPTY, WALL};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error("it holds no board: write one row a line, with 0 for an empty cell and 1 and up for the kinds")]
    NoRows,
    #[error(
        "line {line}: `{symbol}` is no cell: write 0 or . for an empty cell, -1 for an obstacle, \
         1 and up or a letter for a kind, and # before a comment"
    )]
    UnknownSymbol { line: usize, symbol: String },
    #[error(
        "line {line} is {cells} wide, but line {other_line} is {other_cells}: give every row as many cells, with 0 for an empty one"
    )]
    Ragged { line: usize, cells: usize, other_line: usize, other_cells: usize },
    #[error("line {line} reads both as a comment and as a row: write -1 for an obstacle, or ## before a comment")]
    CommentOrRow { line: usize },
    #[error("line {line}: a board has at most {} rows and as many columns", Board::MAX_SIDE)]
    TooLarge { line: usize },
}

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Number(i32),
    Letter(u8),
    /// Nothing between two separators, as a spreadsheet saves an empty cell.
    Blank,
}

struct Row {
    line: usize,
    symbols: Vec<Symbol>,
}

const SEPARATORS: [char; 3] = [',', ';', '|'];
/// Leaves room above the numbers for the letters.
const LARGEST_NUMBER: f64 = 1e9;

pub fn parse(text: &str) -> Result<Board, TextError> {
    let text = plain(text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let mut rows = split_rows(&text)?;
    drop_blank_margins(&mut rows);
    let cols = common_width(&rows)?;
    if let Some(row) = rows.get(Board::MAX_SIDE) {
        return Err(TextError::TooLarge { line: row.line });
    }
    if let Some(index) = text.lines().position(|line| is_row_with_hashes(line, cols)) {
        return Err(TextError::CommentOrRow { line: index + 1 });
    }
    Ok(number_letters(&rows, cols))
}

/// The clean form, which [`parse`] reads back.
pub fn format(board: &Board) -> String {
    let width = board.cells().map(|cell| board[cell].to_string().len()).max().unwrap_or(1);
    let line = |row: &Vec<i32>| row.iter().map(|value| format!("{value:width$}")).collect::<Vec<_>>().join(" ") + "\n";
    board.to_rows().iter().map(line).collect()
}

/// `text` with what input methods and word processors type turned back into ASCII.
pub fn plain(text: &str) -> String {
    text.chars().filter_map(plain_char).collect()
}

/// The ASCII that a character stands for, or else the character; `None` if it is invisible.
pub fn plain_char(typed: char) -> Option<char> {
    match typed {
        '！'..='～' => char::from_u32(typed as u32 - '！' as u32 + '!' as u32),
        '\u{3000}' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => Some(' '),
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{1a}' => None,
        '−' | '‐'..='—' => Some('-'),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '。' | '·' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        '×' | '✕' => Some('x'),
        _ => Some(typed),
    }
}

fn split_rows(text: &str) -> Result<Vec<Row>, TextError> {
    let lines = || {
        // Excel heads a file with `sep=;` to name its separator, and a pasted board may keep its code fence.
        let is_frame = |content: &str| content.starts_with("sep=") || content.starts_with("```");
        let has_cells = move |content: &str| !content.trim().is_empty() && !is_frame(content);
        (1..).zip(text.lines().map(before_comment)).filter(move |(_, content)| has_cells(content))
    };
    // Tabs that only align the cells come in uneven numbers.
    let mut tabs = lines().map(|(_, content)| content.matches('\t').count());
    let tabs_separate = tabs.next().is_some_and(|first| tabs.all(|count| count == first));
    let is_packed = |content: &str| content.trim().chars().all(|cell| cell == '.' || cell.is_ascii_alphabetic());
    let packed = lines().all(|(_, content)| is_packed(content)) && (lines().count() > 1 || text.contains('.'));

    let mut rows = Vec::new();
    for (line, content) in lines() {
        for part in rows_of_line(content) {
            let words =
                if packed { part.trim().split_inclusive(|_| true).collect() } else { words(part, tabs_separate) };
            let unknown = |word: &str| TextError::UnknownSymbol { line, symbol: excerpt(word) };
            let symbols = words.into_iter().map(|word| symbol(word).ok_or_else(|| unknown(word)));
            let row = Row { line, symbols: symbols.collect::<Result<_, _>>()? };
            if row.filled() > Board::MAX_SIDE + 1 {
                return Err(TextError::TooLarge { line });
            }
            rows.push(row);
        }
    }
    Ok(rows)
}

/// A `#` that may stand for a cell begins no comment: it is left in, to be refused.
fn before_comment(line: &str) -> &str {
    const SPREADSHEET_ERRORS: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
    let line = line.split_once("//").map_or(line, |(cells, _)| cells);
    let Some((cells, comment)) = line.split_once('#') else { return line };
    let ends_a_row = cells.trim_end().ends_with(SEPARATORS) && comment.trim().is_empty();
    let is_cell = ends_a_row
        || comment.starts_with(SEPARATORS)
        || SPREADSHEET_ERRORS.iter().any(|error| comment.starts_with(error));
    if is_cell { line } else { cells }
}

/// One row as a rule, but `[[1, 2], [2, 1]]` and `1 2; 2 1` hold two.
fn rows_of_line(content: &str) -> impl Iterator<Item = &str> {
    let nested = content.split(';').any(|part| part.trim().contains([' ', ',']));
    let bracketed = content.contains(['[', ']']);
    content.split(move |mark| mark == '[' || mark == ']' || (nested && mark == ';')).filter(move |part| {
        !part.trim_matches(|mark: char| mark.is_whitespace() || (bracketed && mark == ',')).is_empty()
    })
}

/// The cells of a row as written; a blank one is an empty word.
fn words(row: &str, tabs_separate: bool) -> Vec<&str> {
    let tabs_separate = tabs_separate && !row.contains(SEPARATORS);
    let fields = row.split(|mark| SEPARATORS.contains(&mark) || (tabs_separate && mark == '\t'));
    fields.flat_map(|field| field.split_whitespace().chain(field.trim().is_empty().then_some(""))).collect()
}

fn symbol(word: &str) -> Option<Symbol> {
    let word = word.trim_matches(['"', '\'']);
    match word.as_bytes() {
        [] => Some(Symbol::Blank),
        [b'.'] => Some(Symbol::Number(EMPTY)),
        &[letter] if letter.is_ascii_alphabetic() => Some(Symbol::Letter(letter)),
        _ => {
            // Spreadsheets and NumPy write whole numbers as 1.0 or 1e+00.
            let number = word.parse().ok().filter(|number: &f64| number.fract() == 0.0)?;
            (f64::from(WALL)..=LARGEST_NUMBER).contains(&number).then_some(Symbol::Number(number as i32))
        }
    }
}

/// The start of a user's text, safe to print.
pub fn excerpt(text: &str) -> String {
    escaped(text.chars().take(50).collect::<String>())
}

/// A user's text with its control characters written out, so that a terminal does not obey them.
pub fn escaped(text: impl ToString) -> String {
    let shown = |mark: char| if mark.is_control() { mark.escape_debug().to_string() } else { mark.to_string() };
    text.to_string().chars().map(shown).collect()
}

impl Row {
    /// The length without trailing blanks.
    fn filled(&self) -> usize {
        self.symbols.iter().rposition(|&symbol| symbol != Symbol::Blank).map_or(0, |last| last + 1)
    }
}

/// Removes the blank rows and leading columns that a spreadsheet or a table's frame adds.
fn drop_blank_margins(rows: &mut Vec<Row>) {
    let indent = rows.iter().filter_map(|row| row.symbols.iter().position(|&symbol| symbol != Symbol::Blank)).min();
    for row in rows.iter_mut() {
        row.symbols.drain(..indent.unwrap_or(0).min(row.symbols.len()));
    }
    // On a board that writes its empty cells out, a blank row is only spacing.
    let writes_empties = rows.iter().any(|row| row.symbols.contains(&Symbol::Number(EMPTY)));
    let filled_lines = || rows.iter().filter(|row| row.filled() > 0).map(|row| row.line);
    let inner = filled_lines().min().unwrap_or(0)..filled_lines().max().unwrap_or(0);
    rows.retain(|row| row.filled() > 0 || (!writes_empties && inner.contains(&row.line)));
}

/// The number of columns. Trailing blanks past it are only trailing separators.
fn common_width(rows: &[Row]) -> Result<usize, TextError> {
    let widest = rows.iter().rev().max_by_key(|row| row.filled()).ok_or(TextError::NoRows)?;
    let cols = widest.filled();
    if cols > Board::MAX_SIDE {
        return Err(TextError::TooLarge { line: widest.line });
    }
    let short: Vec<&Row> = rows.iter().filter(|row| row.symbols.len() < cols).collect();
    let Some(first_short) = short.first() else { return Ok(cols) };
    // Blame the rarer length, and of two equally rare ones the later.
    let mut blamed = [(first_short.line, first_short.symbols.len()), (widest.line, cols)];
    if (2 * short.len(), widest.line) > (rows.len(), first_short.line) {
        blamed.reverse();
    }
    let [(line, cells), (other_line, other_cells)] = blamed;
    Err(TextError::Ragged { line, cells, other_line, other_cells })
}

/// Whether a comment line would be a whole row if its `#` marks were obstacles.
fn is_row_with_hashes(line: &str, cols: usize) -> bool {
    line.trim_start().starts_with('#') && cols > 1 && {
        let words = words(line, false);
        words.len() == cols && words.iter().all(|&word| word == "#" || symbol(word).is_some())
    }
}

/// `A` is the kind after the largest number, and `a` the one after `Z` if there are capitals.
fn number_letters(rows: &[Row], cols: usize) -> Board {
    let symbols = || rows.iter().flat_map(|row| &row.symbols);
    let largest =
        symbols().fold(0, |most, symbol| if let Symbol::Number(kind) = symbol { most.max(*kind) } else { most });
    let capitals = symbols().any(|symbol| matches!(symbol, Symbol::Letter(b'A'..=b'Z')));
    Board::from_fn(rows.len(), cols, |cell| match rows[cell.row].symbols[cell.col] {
        Symbol::Number(value) => value,
        Symbol::Blank => EMPTY,
        Symbol::Letter(letter) => {
            let skipped = if capitals && letter.is_ascii_lowercase() { 26 } else { 0 };
            largest + skipped + i32::from(letter.to_ascii_uppercase() - b'A') + 1
        }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn reads_boards_as_people_write_them() {
        let forms = [
            "1 0 1\n2 2 -1\n",
            "\u{feff}1 0 1\r\n2 2 -1",
            "1 0 1\r2 2 -1\r",
            "1\t0\t1\n2\t2\t-1\n",
            "1\t\t1\n2\t2\t-1\n",
            "\t1\t\t0\t1\n2\t2\t-1\n",
            "1,0,1,\n2, 2, -1\n,,\n",
            "sep=;\n;;;\n;1;;1\n;2;2;-1\n",
            "\"1\",\"0\",\"1\"\n\"2\",\"2\",\"-1\"\n",
            "# level 3\n\n  1  .  1  // top\n\n  2  2 -1  # bottom\n",
            "A . A\nB B -1\n",
            "a . a\nb b -1\n",
            "１，０，１\n２　２　－１\n",
            "1.0 0.0 1.0\n2.0 2.0 −1.0\n",
            "[[1, 0, 1], [2, 2, -1]]",
            "[\n  [1, 0, 1],\n  [2, 2, -1],\n]\n",
            "1 0 1; 2 2 -1",
            "```text\n1e+00 0e+00 1e+00\n2 2 -1\n```\n",
            "| 1 | 0 | 1 |\n| 2 | 2 | -1 |\n",
        ];
        for form in forms {
            assert_eq!(parse(form), Ok(Board::from_rows(&[[1, 0, 1], [2, 2, -1]])), "{form:?}");
        }
    }

    #[test]
    fn letters_never_share_a_kind() {
        assert_eq!(parse("A a 1 B").unwrap().to_rows(), [[2, 28, 1, 3]]);
        assert_eq!(parse("AB.\n.BA").unwrap().to_rows(), [[1, 2, 0], [0, 2, 1]]);
    }

    #[test]
    fn a_blank_row_counts_where_blanks_are_the_empty_cells() {
        assert_eq!(parse("1,\n,\n,1\n,\n").unwrap().to_rows(), [[1, 0], [0, 0], [0, 1]]);
    }

    #[test]
    fn errors_name_the_line() {
        let ragged = |line, cells, other_line, other_cells| TextError::Ragged { line, cells, other_line, other_cells };
        let unknown = |line, symbol: &str| TextError::UnknownSymbol { line, symbol: symbol.into() };
        let cases = [
            ("1 1\n\n2 2 0\n".into(), ragged(3, 3, 1, 2)),
            ("1 1 0\r\n2 2\r\n".into(), ragged(2, 2, 1, 3)),
            ("1 1\n2 2 0\n3 3 0\n".into(), ragged(1, 2, 2, 3)),
            ("# title\n1 ?\n".into(), unknown(2, "?")),
            ("1 -2".into(), unknown(1, "-2")),
            ("#N/A,1\n2,2".into(), unknown(1, "#N/A")),
            ("1,1,#\n2,2,0".into(), unknown(1, "#")),
            ("1.5 nan".into(), unknown(1, "1.5")),
            ("hello".into(), unknown(1, "hello")),
            ("1 99999999999".into(), unknown(1, "99999999999")),
            ("A B A\n# B .\n".into(), TextError::CommentOrRow { line: 2 }),
            ("1\n".repeat(Board::MAX_SIDE + 1), TextError::TooLarge { line: Board::MAX_SIDE + 1 }),
            ("1 ".repeat(Board::MAX_SIDE + 1), TextError::TooLarge { line: 1 }),
            ("\n# nothing\n".to_owned(), TextError::NoRows),
        ];
        for (text, error) in cases {
            assert_eq!(parse(&text), Err(error), "{text:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_clean_form_reads_back(rows in 1..=Board::MAX_SIDE, cols in 1..=Board::MAX_SIDE, seed: u64) {
            let mut random = fastrand::Rng::with_seed(seed);
            let board = Board::from_fn(rows, cols, |_| random.i32(WALL..120));
            prop_assert_eq!(parse(&format(&board)), Ok(board));
        }

        #[test]
        fn broken_text_gives_an_error_or_a_sound_board(text in "([-0-2aB.,;|#/\t\r\n \"\\[\\]，１]|\\PC){0,40}") {
            if let Ok(board) = parse(&text) {
                prop_assert_eq!(parse(&format(&board)), Ok(board));
            }
        }
    }
}
