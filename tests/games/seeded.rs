//! Games drawn from a seed: any look, rules, habits and mishaps at once.

use fastrand::Rng;
use llk::game::{Gravity, Matching, Middle, Mismatch, Rules};
use llk::sim::{Costs, DeadEnd, Deal, Habits, Level, Look, Mishap};

use crate::table::{Table, millis};

fn one_of<T: Copy>(dice: &mut Rng, options: &[T]) -> T {
    options[dice.usize(..options.len())]
}

fn link_level(seed: u64, dice: &mut Rng) -> Level {
    let rules = Rules {
        matching: Matching::Link,
        gravity: if dice.bool() { Gravity::None } else { one_of(dice, &Gravity::ALL) },
        middle: one_of(dice, &[Middle::First, Middle::Second]),
        edge_paths: dice.u8(..4) > 0,
    };
    let look = Look::random(seed);
    let (short, long) = (dice.usize(4..=7), dice.usize(6..=10));
    let (rows, cols) = if look.screen.0 > look.screen.1 { (short, long) } else { (long, short) };
    let (obstacles, holes) = (one_of(dice, &[0, 0, 0, 0, 3, 4]), one_of(dice, &[0, 0, 0, 6]));
    let deal = Deal { rows, cols, kinds: (rows * cols - obstacles - holes) / 4, obstacles, holes };
    let mut level = Level::new(deal.clearable(&rules, seed).unwrap(), rules, look);
    if dice.u8(..12) == 0 {
        level.shifting = (0..3).map(|_| one_of(dice, &Gravity::ALL)).collect();
    }
    level
}

fn color_tiles_level(seed: u64) -> Level {
    let rules = Rules { matching: Matching::Cross, ..Rules::default() };
    let deal = Deal { rows: 10, cols: 14, kinds: 8, obstacles: 0, holes: 60 };
    Level::new(deal.clearable(&rules, seed).unwrap(), rules, Look { screen: (640, 480), ..Look::color_tiles(seed) })
}

pub fn table(seed: u64) -> Table {
    let dice = &mut Rng::with_seed(seed ^ 0x5EED);
    let level = if seed % 5 == 4 { color_tiles_level(seed) } else { link_level(seed, dice) };
    let mishap = one_of(
        dice,
        &[
            None,
            None,
            None,
            None,
            Some(Mishap::Touch),
            Some(Mishap::Help),
            Some(Mishap::Pause),
            Some(Mishap::Unplugged),
            Some(Mishap::StalledCapture),
            Some(Mishap::CutOffCapture),
            Some(Mishap::BlackScreen),
            Some(Mishap::OtherApp),
        ],
    );
    // No plan can allow for a person's move or for gravity that is yet to be chosen; such games reshuffle.
    let unforeseeable = !level.shifting.is_empty() || matches!(mishap, Some(Mishap::Touch | Mishap::Help));
    let lock = millis(one_of(dice, &[0, 100, 125, 250, 500, 1000]));
    let habits = Habits {
        lock,
        animation: if dice.u8(..3) > 0 { lock } else { millis(dice.u64(0..500)) },
        mismatch: one_of(dice, &[Mismatch::Clears, Mismatch::Moves]),
        banner_every: one_of(dice, &[None, None, Some(5)]),
        dead_end: if unforeseeable { DeadEnd::Reshuffles } else { DeadEnd::Stays },
        ..Habits::default()
    };
    // A lock that no animation shows can only be found by failing.
    let hidden_lock = habits.lock.saturating_sub(habits.animation);
    let mut table = Table::new([level], habits).sparing(hidden_lock.as_millis() as u32 / 80);
    table.phone.lost_taps = one_of(dice, &[0.0, 0.0, 0.05, 0.1]);
    table.phone.costs =
        Costs { tap: millis(one_of(dice, &[8, 35, 35, 250])), capture: millis(one_of(dice, &[120, 200, 200, 600])) };
    let start = dice.u64(1500..3500);
    match mishap {
        Some(mishap) => table.suffering(mishap, start, start + 3000),
        None => table,
    }
}

fn wins_all(seeds: impl Iterator<Item = u64>) {
    let lost: Vec<_> = seeds.map(|seed| (seed, table(seed).play())).filter(|game| !game.1.flaws().is_empty()).collect();
    let endings: Vec<_> =
        lost.iter().map(|(seed, played)| format!("seed {seed}: {:?} {:?}", played.flaws(), played.tally)).collect();
    assert!(lost.is_empty(), "{}\n{}", lost[0].1.story(), endings.join("\n"));
}

#[test]
fn the_first_120_games_are_won() {
    wins_all(0..120);
}

#[test]
fn the_next_120_games_are_won() {
    wins_all(120..240);
}

#[test]
fn large_tiles_that_go_and_slide_do_not_pass_for_the_dialog_of_a_win() {
    wins_all([1215, 1342].into_iter());
}

#[test]
fn a_tile_tapped_during_a_long_lock_is_not_taken_for_an_obstacle() {
    wins_all(247..248);
}

/// For example `LLK_SEEDS=1000..2000 cargo test --test games -- --ignored`.
#[test]
#[ignore = "plays the seeds in LLK_SEEDS"]
fn chosen_games_are_won() {
    let seeds = std::env::var("LLK_SEEDS").expect("LLK_SEEDS is FIRST..END");
    let (first, end) = seeds.split_once("..").expect("LLK_SEEDS is FIRST..END");
    wins_all(first.parse().unwrap()..end.parse().unwrap());
}
