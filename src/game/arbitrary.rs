//! Random boards and rules for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Board, EMPTY, Gravity, Matching, Middle, Rules, WALL};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Boards from nearly empty to full, with walls, odd counts and tiles in mid-air.
pub fn board(most_rows: usize, most_cols: usize) -> impl Strategy<Value = Board> {
    (1..=most_rows, 1..=most_cols, 1..6_i32, 0..12_u32).prop_flat_map(|(rows, cols, kinds, emptiness)| {
        let value = prop_oneof![10 => 1..=kinds, emptiness => Just(EMPTY), 1 => Just(WALL)];
        let values = proptest::collection::vec(value, rows * cols);
        values.prop_map(move |values| Board::from_fn(rows, cols, |cell| values[cell.row * cols + cell.col]))
    })
}

/// Half have no gravity, which the planner treats apart.
pub fn rules() -> impl Strategy<Value = Rules> {
    let matching = prop_oneof![2 => Just(Matching::Link), 1 => Just(Matching::Cross)];
    let gravity = prop_oneof![Just(Gravity::None), proptest::sample::select(&Gravity::ALL[..])];
    let middle = prop_oneof![Just(Middle::First), Just(Middle::Second)];
    (matching, gravity, middle, any::<bool>()).prop_map(|(matching, gravity, middle, edge_paths)| Rules {
        matching,
        gravity,
        middle,
        edge_paths,
    })
}

/// `kinds` times `copies` tiles, shuffled with as many empty cells as fill the board.
pub fn deal(rows: usize, cols: usize, kinds: usize, copies: usize, seed: u64) -> Board {
    let mut values: Vec<i32> = (0..kinds * copies).map(|index| (index / copies) as i32 + 1).collect();
    values.resize(rows * cols, EMPTY);
    fastrand::Rng::with_seed(seed).shuffle(&mut values);
    Board::from_fn(rows, cols, |cell| values[cell.row * cols + cell.col])
}

/// A board drawn as rows apart by `/`: `.` is empty, `#` a wall, and a digit or a letter a kind.
pub fn sketch(rows: &str) -> Board {
    let value = |symbol: char| match symbol {
        '.' => EMPTY,
        '#' => WALL,
        kind => kind.to_digit(36).expect("a digit or a letter") as i32,
    };
    Board::from_rows(&rows.split('/').map(|row| row.chars().map(value).collect::<Vec<_>>()).collect::<Vec<_>>())
}
