//! The levels of the demo, each of which has something new for the bot to find out.

use super::{Deal, Level, Look};
use crate::game::{Gravity, Matching, Rules};

/// Link levels come first, and Color Tiles last.
pub fn tour(levels: u32) -> Vec<Level> {
    let level = |number: u32| {
        let falling = |gravity| Rules { gravity, ..Rules::default() };
        let (deal, rules) = match number {
            _ if number == levels && levels >= 4 => {
                let deal = Deal { rows: 15, cols: 11, kinds: 6, obstacles: 0, holes: 75 };
                (deal, Rules { matching: Matching::Cross, ..Rules::default() })
            }
            1 => (Deal::full(6, 6, 9), Rules::default()),
            2 => (Deal::full(8, 6, 12), falling(Gravity::Down)),
            3 => (Deal { obstacles: 7, ..Deal::full(9, 7, 14) }, Rules::default()),
            _ => (Deal::full(8, 7, 14), falling(Gravity::ALL[number as usize % Gravity::ALL.len()])),
        };
        let board = deal.clearable(&rules, number.into()).expect("each deal leaves room for a clear");
        Level::new(board, rules, Look::orchard(number, rules.matching))
    };
    (1..=levels).map(level).collect()
}
