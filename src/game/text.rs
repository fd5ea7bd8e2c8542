//! The text form of a board: one row a line, `0` empty, `-1` an obstacle, `1` and up a kind.

use super::Board;

#[derive(Debug, thiserror::Error)]
#[error("line {0} is not a row of numbers as long as the first")]
pub struct TextError(usize);

pub fn parse(text: &str) -> Result<Board, TextError> {
    let mut rows: Vec<Vec<i32>> = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let row: Vec<i32> =
            line.split_whitespace().map(str::parse).collect::<Result<_, _>>().map_err(|_| TextError(index + 1))?;
        if rows.first().is_some_and(|first| first.len() != row.len()) {
            return Err(TextError(index + 1));
        }
        rows.push(row);
    }
    Ok(Board::from_rows(&rows))
}
