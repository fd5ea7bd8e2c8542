//! The planner beside the plain way of doing the same: `cargo bench --bench plan`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use llk::game::{Board, EMPTY, Gravity, Matching, Rules};
use llk::plan::{self, Budget, Hints, Layout, Lister, Outcome, Position};

const DEALS: u64 = 20;
const WORK: u64 = 200_000;

struct Family {
    name: &'static str,
    size: (usize, usize),
    kinds: usize,
    copies: usize,
    rules: Rules,
}

impl Family {
    fn deal(&self, seed: u64) -> Board {
        let (rows, cols) = self.size;
        let mut values: Vec<_> = (1..=self.kinds as i32).flat_map(|kind| vec![kind; self.copies]).collect();
        values.resize(rows * cols, EMPTY);
        fastrand::Rng::with_seed(seed).shuffle(&mut values);
        Board::from_fn(rows, cols, |cell| values[cell.row * cols + cell.col])
    }
}

#[derive(Default)]
struct Totals {
    first_move_clears: usize,
    clears: usize,
    proofs: usize,
    plain_listing: Duration,
    fast_listing: Duration,
    planning: Duration,
    replanning: Duration,
}

impl Totals {
    fn add(&mut self, board: &Board, rules: &Rules) {
        self.first_move_clears += usize::from(first_move_clears(board, rules));
        let budget = Budget::of_work(WORK);
        let (plan, planning) = timed(|| plan::solve(board, rules, &Hints::default(), budget));
        self.proofs += usize::from(plan.outcome == Outcome::Impossible);
        if plan.outcome != Outcome::Cleared {
            return;
        }
        self.clears += 1;
        self.planning += planning;
        let next = rules.play(board, plan.moves[0]).expect("a legal plan");
        let hints = Hints { previous: &plan.moves, ..Hints::default() };
        self.replanning += timed(|| plan::solve(&next, rules, &hints, budget)).1;

        let (mut board, mut lister) = (board.clone(), Lister::default());
        for &step in &plan.moves {
            let layout = Layout::new(&board, rules, &[]);
            let position = Position::start(&layout);
            self.plain_listing += timed(|| rules.moves(&board)).1;
            self.fast_listing += timed(|| lister.list(&position)).1;
            board = rules.play(&board, step).expect("a legal plan");
        }
    }
}

/// Takes the first move in reading order until there is none; in Color Tiles it passes over triples.
fn first_move_clears(board: &Board, rules: &Rules) -> bool {
    let mut board = board.clone();
    while let Some(step) = rules.moves(&board).into_iter().find(|&step| rules.removed_by(&board, step).len() != 3) {
        board = rules.play(&board, step).expect("a listed move");
    }
    board.tile_count() == 0
}

fn timed<T>(job: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(job()), start.elapsed())
}

fn main() {
    let link = |gravity| Rules { gravity, ..Rules::default() };
    let cross = Rules { matching: Matching::Cross, ..Rules::default() };
    println!("Of {DEALS} deals     first move clears  llk clears  proves impossible  fast/plain listing  replan/plan");
    for family in [
        Family { name: "8x18", size: (8, 18), kinds: 36, copies: 4, rules: link(Gravity::None) },
        Family { name: "8x18 down", size: (8, 18), kinds: 36, copies: 4, rules: link(Gravity::Down) },
        Family { name: "14x8 down", size: (14, 8), kinds: 28, copies: 4, rules: link(Gravity::Down) },
        Family { name: "Color Tiles", size: (15, 23), kinds: 10, copies: 20, rules: cross },
    ] {
        let mut totals = Totals::default();
        (0..DEALS).for_each(|seed| totals.add(&family.deal(seed), &family.rules));
        println!(
            "{:15} {:17} {:11} {:18} {:11.0}x faster {:5.0}x faster",
            family.name,
            totals.first_move_clears,
            totals.clears,
            totals.proofs,
            totals.plain_listing.div_duration_f64(totals.fast_listing),
            totals.planning.div_duration_f64(totals.replanning),
        );
    }
}
