//! The bot against simulated games: `cargo bench --bench games -- [plain | narrowly-lost] [words] [SEED | FIRST..END]...`
//!
//! Times are on the simulator's clock, so they are the same on any machine. One seed alone also prints its events,
//! and saves its first and last screens. With `words`, the bot reads "Time's up" wherever it asks for text.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/games/mix.rs"]
mod mix;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/games/table.rs"]
mod table;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use image::RgbImage;
use llk::bot::Event;
use llk::game::Matching;

use crate::mix::Mix;
use crate::table::{Played, millis};

const USUAL_SEEDS: Range<u64> = 0..300;

/// What a stretch of a game's time went on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Spent {
    /// The game's lock and the taps themselves, which no player can save.
    Unavoidable,
    /// Before the first match, and after the last.
    StartAndEnd,
    /// Waiting longer than the lock.
    Gaps,
    /// Sending a move sooner after a match than any that has worked, and seeing what became of it.
    Trials,
    WaitsForFrames,
    FailedMoves,
    Mishaps,
}

#[derive(Default)]
struct Totals {
    /// The games that could be won, and those that were: the game says so, and the bot knows.
    games: u32,
    wins: u32,
    false_wins: u32,
    taps: u32,
    extra_taps: u32,
    stray_taps: u32,
    late_taps: u32,
    /// On the dialog of a level that ran out of time: in all, and the most in one game.
    taps_after_loss: (u32, u32),
    spent: BTreeMap<Spent, Duration>,
    /// The planner's work, which is about a microsecond a unit: in all, and the most on one board.
    work: (u64, u64),
    /// For each twist, the games that had it and those of them that were not won.
    twists: BTreeMap<String, (u32, u32)>,
}

impl Totals {
    fn add(&mut self, seed: u64, mix: &Mix, played: &Played) {
        let tally = &played.tally;
        let is_won = tally.wins == 1 && played.outcome.cleared == 1;
        let is_false_win = played.outcome.cleared > tally.wins;
        let could_be_won = mix.habits.time_limit.is_none() || tally.wins == 1;
        self.games += u32::from(could_be_won);
        self.wins += u32::from(is_won);
        self.false_wins += u32::from(is_false_win);
        self.taps += tally.taps;
        self.extra_taps += played.extra_taps();
        self.stray_taps += tally.strays - tally.late;
        self.late_taps += tally.late;
        self.taps_after_loss.0 += tally.after_loss;
        self.taps_after_loss.1 = self.taps_after_loss.1.max(tally.after_loss);
        for (_, event) in &played.events {
            if let Event::BoardEnd(board) = event {
                self.work = (self.work.0 + board.work, self.work.1.max(board.work));
            }
        }
        if is_won {
            for (what, time) in account(mix, played) {
                *self.spent.entry(what).or_default() += time;
            }
        }
        for twist in mix.twists.iter().filter(|_| could_be_won) {
            let (games, lost) = self.twists.entry(twist.clone()).or_default();
            *games += 1;
            *lost += u32::from(!is_won);
        }

        let fault = match (is_false_win, tally.wins) {
            (true, _) => "FALSE WIN",
            (_, 0) if could_be_won => "lost",
            (_, 1) if !is_won => "win not seen",
            _ if tally.late > 0 => "late taps",
            _ if tally.strays > 0 => "stray taps",
            _ if tally.after_loss > table::BLIND_TAPS => "blind taps",
            _ if could_be_won && mix.twists.is_empty() && !played.flaws().is_empty() => "wasted taps",
            _ => return,
        };
        let ending: String = format!("{:?}", played.outcome.ending).chars().take(60).collect();
        println!("seed {seed}: {fault} after {} matches, {:?}, {ending}", tally.matches, mix.twists);
    }

    fn print(&self) {
        let percent = |part: f64, whole: f64| 100.0 * part / whole.max(f64::MIN_POSITIVE);
        let won = percent(self.wins.into(), self.games.into());
        println!("\nwon {} of {} ({won:.1}%), false wins {}", self.wins, self.games, self.false_wins);
        let extra = percent(self.extra_taps.into(), self.taps.into());
        println!("taps {}: {extra:.1}% extra, {} stray, {} late", self.taps, self.stray_taps, self.late_taps);
        println!("taps on a lost level's dialog: {}, at most {}", self.taps_after_loss.0, self.taps_after_loss.1);
        for (twist, (games, lost)) in self.twists.iter().filter(|(_, (_, lost))| *lost > 0) {
            println!("  {twist}: {lost} of {games} not won");
        }
        let total = self.spent.values().sum::<Duration>().as_secs_f64();
        println!("a win takes {:.2} s:", total / f64::from(self.wins.max(1)));
        for (what, time) in &self.spent {
            println!("  {:5.1}% {what:?}", percent(time.as_secs_f64(), total));
        }
        let (mean, most) = (self.work.0 as f64 / 1e6 / f64::from(self.games.max(1)), self.work.1 as f64 / 1e6);
        println!("planning would add about {mean:.2} s, and at most {most:.1} s");
    }
}

/// Shares out the time of a won game, match by match.
fn account(mix: &Mix, played: &Played) -> Vec<(Spent, Duration)> {
    let (tap_cost, matches) = (mix.costs.tap, &played.match_times);
    let is_tap = |(_, event): &&(Duration, Event)| matches!(event, Event::Tap { .. });
    let taps: Vec<Duration> = played.events.iter().filter(is_tap).map(|(time, _)| *time).collect();
    let taps_needed = if mix.level.rules.matching == Matching::Cross { 1 } else { 2 };
    let least = mix.habits.lock.max(tap_cost) + tap_cost * (taps_needed - 1);
    // A tap that is sent the moment a frame arrives was waiting for it.
    let follows_frame =
        |&tap: &Duration| played.frame_times.iter().any(|&frame| frame <= tap && tap <= frame + tap_cost.mul_f32(1.1));

    let mut spent = vec![(Spent::StartAndEnd, matches[0] + (played.time - matches[matches.len() - 1]))];
    let (mut shortest_gap, mut follows_trial) = (Duration::MAX, false);
    for pair in matches.windows(2) {
        let (from, to) = (pair[0], pair[1].max(pair[0]));
        let between: Vec<Duration> = taps.iter().copied().filter(|&tap| from < tap && tap <= to).collect();
        let gap = between.first().map_or(Duration::MAX, |&tap| tap - from);
        let is_trial = shortest_gap < Duration::MAX && gap < shortest_gap.mul_f32(0.9);
        let has_failed = between.len() > taps_needed as usize;
        let is_troubled = |(_, during): &(_, Range<Duration>)| during.start < to && from < during.start + millis(4000);
        let what = match (has_failed, between.iter().any(follows_frame)) {
            _ if mix.mishap.as_ref().is_some_and(is_troubled) => Spent::Mishaps,
            (true, _) if is_trial => Spent::Trials,
            (true, _) => Spent::FailedMoves,
            (false, true) if follows_trial => Spent::Trials,
            (false, true) => Spent::WaitsForFrames,
            (false, false) => Spent::Gaps,
        };
        spent.extend([(Spent::Unavoidable, least.min(to - from)), (what, (to - from).saturating_sub(least))]);
        follows_trial = is_trial;
        if !has_failed {
            shortest_gap = shortest_gap.min(gap);
        }
    }
    spent
}

fn save_screen(picture: &RgbImage, seed: u64, which: &str) {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("seed-{seed}-{which}.png"));
    picture.save(&file).expect("the target folder can be written to");
    println!("its {which} screen is {}", file.display());
}

fn seeds_of(argument: &str) -> Option<Range<u64>> {
    match argument.split_once("..") {
        Some((first, end)) => Some(first.parse().ok()?..end.parse().ok()?),
        None => argument.parse().ok().map(|seed: u64| seed..seed.saturating_add(1)),
    }
}

fn main() -> ExitCode {
    let (mut draw, mut reads_words, mut seeds) = (Mix::twisted as fn(u64) -> Mix, false, Vec::new());
    for argument in std::env::args().skip(1) {
        match (argument.as_str(), seeds_of(&argument)) {
            // Cargo adds this.
            ("--bench", _) => {}
            ("plain", _) => draw = Mix::plain,
            ("narrowly-lost", _) => draw = Mix::narrowly_lost,
            ("words", _) => reads_words = true,
            (_, Some(range)) => seeds.extend(range),
            _ => {
                eprintln!(
                    "{argument:?} is neither `plain`, `narrowly-lost`, `words`, a seed nor a range such as 1000..2000"
                );
                return ExitCode::FAILURE;
            }
        }
    }
    if seeds.is_empty() {
        seeds.extend(USUAL_SEEDS);
    }

    let (queue, totals, started) = (Mutex::new(seeds.iter()), Mutex::new(Totals::default()), Instant::now());
    let play_the_queue = || {
        while let Some(&seed) = { queue.lock().unwrap().next() } {
            let mix = draw(seed);
            let table = if reads_words { mix.table().reading("Time's up") } else { mix.table() };
            let setting = format!("{:?}", table.phone);
            let played = table.play();
            if seeds.len() == 1 {
                println!("{setting}\n{}", played.story());
                save_screen(&mix.table().phone.picture(), seed, "first");
                played.outcome.snapshots.last().inspect(|last| save_screen(&last.picture, seed, "last"));
            }
            totals.lock().unwrap().add(seed, &mix, &played);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(play_the_queue);
        }
    });
    totals.into_inner().unwrap().print();
    println!("played in {:.0?}", started.elapsed());
    ExitCode::SUCCESS
}
