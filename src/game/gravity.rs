//! How tiles slide after a match.

use std::fmt;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::{Board, Cell, EMPTY};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Gravity {
    #[default]
    None,
    Down,
    Up,
    Left,
    Right,
    InVertical,
    OutVertical,
    InHorizontal,
    OutHorizontal,
    /// `InVertical`, then `InHorizontal`.
    In,
    /// `OutVertical`, then `OutHorizontal`.
    Out,
    /// The top half slides left, the bottom half right.
    ShearHorizontal,
    /// The left half slides down, the right half up.
    ShearVertical,
}

/// The half that the middle line of an odd size belongs to. Games disagree on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Middle {
    /// The top or left half.
    First,
    /// The bottom or right half.
    #[default]
    Second,
}

impl Gravity {
    pub const ALL: [Self; 13] = [
        Self::None,
        Self::Down,
        Self::Up,
        Self::Left,
        Self::Right,
        Self::InVertical,
        Self::OutVertical,
        Self::InHorizontal,
        Self::OutHorizontal,
        Self::In,
        Self::Out,
        Self::ShearHorizontal,
        Self::ShearVertical,
    ];

    /// The runs of cells that tiles slide along, each toward its first cell, in the order they settle.
    pub fn lanes(self, rows: usize, cols: usize, middle: Middle) -> Vec<Vec<Cell>> {
        type Lane = Vec<Cell>;
        let columns = (0..cols).map(|col| (0..rows).map(|row| Cell::new(row, col)).collect::<Lane>());
        let lines = (0..rows).map(|row| (0..cols).map(|col| Cell::new(row, col)).collect::<Lane>());
        let half = |size: usize| (size + usize::from(middle == Middle::First)) / 2;
        let reversed = |lane: Lane| lane.into_iter().rev().collect::<Lane>();
        let halves = |mut lane: Lane| {
            let second = lane.split_off(half(lane.len()));
            (lane, second)
        };
        let inward = |(first, second): (Lane, Lane)| [reversed(first), second];
        let outward = |(first, second): (Lane, Lane)| [first, reversed(second)];
        let reversed_if = |flip: bool, lane: Lane| if flip { reversed(lane) } else { lane };
        match self {
            Self::None => Vec::new(),
            Self::Up => columns.collect(),
            Self::Down => columns.map(reversed).collect(),
            Self::Left => lines.collect(),
            Self::Right => lines.map(reversed).collect(),
            Self::InVertical => columns.map(halves).flat_map(inward).collect(),
            Self::OutVertical => columns.map(halves).flat_map(outward).collect(),
            Self::InHorizontal => lines.map(halves).flat_map(inward).collect(),
            Self::OutHorizontal => lines.map(halves).flat_map(outward).collect(),
            Self::In => columns.chain(lines).map(halves).flat_map(inward).collect(),
            Self::Out => columns.chain(lines).map(halves).flat_map(outward).collect(),
            Self::ShearHorizontal => {
                lines.enumerate().map(|(row, lane)| reversed_if(row >= half(rows), lane)).collect()
            }
            Self::ShearVertical => columns.enumerate().map(|(col, lane)| reversed_if(col < half(cols), lane)).collect(),
        }
    }

    /// Slides every tile as far as it goes. Walls stay put and stop the slide.
    pub fn settle(self, board: &mut Board, middle: Middle) {
        for lane in self.lanes(board.rows(), board.cols(), middle) {
            let mut free = 0;
            for (index, &cell) in lane.iter().enumerate() {
                let value = board[cell];
                if value < EMPTY {
                    free = index + 1;
                } else if value > EMPTY {
                    board[cell] = EMPTY;
                    board[lane[free]] = value;
                    free += 1;
                }
            }
        }
    }
}

impl fmt::Display for Gravity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
