//! Draws games from a seed, for the tests and for `benches/games`.

use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;
use llk::device::Point;
use llk::game::{Gravity, Matching, Middle, Mismatch, Rules, WALL};
use llk::sim::{Costs, DeadEnd, Deal, Habits, Level, Look, Mishap, Scene, Special};

use crate::table::{FOR_GOOD, Table, millis};

/// One game, and the phone that it runs on.
pub struct Mix {
    pub level: Level,
    pub habits: Habits,
    pub costs: Costs,
    lost_taps: f32,
    pub mishap: Option<(Mishap, Range<Duration>)>,
    /// What sets it apart from a plain game, in words.
    pub twists: Vec<String>,
}

/// A habit's name, and how to give it to a game.
type Habit = (&'static str, fn(&mut Mix));

const HABITS: [Habit; 12] = [
    ("locks after a mismatch", |mix| mix.habits.mismatch_lock = millis(800)),
    ("punishes haste", |mix| (mix.habits.punishes_haste, mix.habits.mismatch_lock) = (true, millis(500))),
    // With a selection that is also kept, a tile without a path could never be let go.
    ("never deselects", |mix| (mix.habits.deselects, mix.habits.mismatch) = (false, Mismatch::Clears)),
    ("refuses long paths", |mix| mix.habits.is_picky = true),
    ("combos", |mix| mix.habits.combo_every = Some(7)),
    ("hovers", |mix| mix.habits.hovers = true),
    ("hints", |mix| mix.habits.hints = true),
    ("sparks", |mix| mix.habits.sparks = millis(900)),
    ("stains", |mix| mix.habits.stains = true),
    ("arrives slowly", |mix| mix.habits.arrival = millis(2500)),
    ("scrolls", |mix| mix.level.scrolls = true),
    ("two kinds look alike", |mix| mix.level.disguise = Some((1, 2))),
];

impl Mix {
    /// Any look, rules and pace, lost taps, and perhaps a mishap early on.
    pub fn plain(seed: u64) -> Self {
        use Mishap::*;
        let dice = &mut Rng::with_seed(seed ^ 0x5EED);
        let level = if seed % 5 == 4 { color_tiles_level(seed) } else { link_level(seed, dice) };
        let mishaps = [Touch, Help, Pause, Unplugged, StalledCapture, CutOffCapture, BlackScreen, OtherApp];
        let mishap = dice.usize(..4 + mishaps.len()).checked_sub(4).map(|index| mishaps[index]);
        // No plan can allow for a person's move or for gravity that is yet to be chosen; such games reshuffle.
        let is_unforeseeable = !level.shifting.is_empty() || matches!(mishap, Some(Touch | Help));
        let lock = millis(one_of(dice, &[0, 100, 125, 250, 500, 1000]));
        let habits = Habits {
            lock,
            animation: if dice.u8(..3) > 0 { lock } else { millis(dice.u64(0..500)) },
            mismatch: one_of(dice, &[Mismatch::Clears, Mismatch::Moves, Mismatch::Keeps]),
            banner_every: one_of(dice, &[None, None, Some(5)]),
            dead_end: if is_unforeseeable { DeadEnd::Reshuffles } else { DeadEnd::Stays },
            ..Habits::default()
        };
        let lost_taps = one_of(dice, &[0.0, 0.0, 0.05, 0.1]);
        let tap = millis(one_of(dice, &[8, 35, 35, 250]));
        let capture = millis(one_of(dice, &[120, 200, 200, 600]));
        let start = millis(dice.u64(1500..3500));
        let mishap = mishap.map(|mishap| (mishap, start..start + millis(3000)));
        Self { level, habits, costs: Costs { tap, capture }, lost_taps, mishap, twists: Vec::new() }
    }

    /// A plain game that may also have a habit, special tiles and a time limit, with any mishap at any moment.
    pub fn twisted(seed: u64) -> Self {
        let (mut mix, dice) = (Self::plain(seed), &mut Rng::with_seed(seed ^ 0x7715_7ED0));
        let is_link = mix.level.rules.matching == Matching::Link;
        if is_link && dice.u8(..2) == 0 {
            let (name, give) = one_of(dice, &HABITS);
            give(&mut mix);
            mix.twists.push(name.into());
        }
        if is_link && dice.u8(..4) == 0 {
            mix.add_special_tiles(dice);
        }
        let moment = mix.usual_length().mul_f32(dice.f32());
        mix.mishap = None;
        match dice.u8(..20) {
            0 => {
                mix.habits.time_limit = Some(moment);
                mix.twists.push("time limit".into());
            }
            1..12 => mix.add_mishap(moment, dice),
            _ => {}
        }
        if !mix.twists.is_empty() {
            mix.habits.dead_end = DeadEnd::Reshuffles;
        }
        mix
    }

    /// A twisted game whose time runs out up to 3 s before its last match, when a loss is most like a win.
    pub fn narrowly_lost(seed: u64) -> Self {
        let mut mix = Self::twisted(seed);
        mix.habits.time_limit = None;
        let last_match = mix.table().play().match_times.last().copied().unwrap_or_default();
        mix.habits.time_limit = Some(last_match.saturating_sub(millis(Rng::with_seed(seed).u64(1..3000))));
        mix
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new([self.level.clone()], self.habits);
        (table.phone.lost_taps, table.phone.costs) = (self.lost_taps, self.costs);
        if let Some((mishap, during)) = self.mishap.clone() {
            table.phone.schedule(mishap, during);
        }
        table
    }

    fn usual_length(&self) -> Duration {
        let one_move = self.habits.lock + 2 * self.costs.tap + self.costs.capture / 3;
        millis(1000) + one_move * self.level.board.tile_count() as u32 / 2
    }

    fn add_special_tiles(&mut self, dice: &mut Rng) {
        use Special::*;
        let has_obstacles = self.level.board.cells().any(|cell| self.level.board[cell] == WALL);
        let choices: &[Special] =
            if has_obstacles { &[Crates, IceBlocks, Unseen] } else { &[Flowers, FaceDown(2), Iced(2), Badged(3)] };
        let special = one_of(dice, choices);
        self.level.board = special.added_to(&self.level.board, dice.u64(..));
        self.twists.push(first_word(format!("{special:?}")));
    }

    fn add_mishap(&mut self, moment: Duration, dice: &mut Rng) {
        use Mishap::*;
        let (rows, cols) = (self.level.board.rows(), self.level.board.cols());
        let [left, top, right, bottom] = Scene::new(self.level.look, rows, cols).bounds();
        let (width, height) = ((right - left) / cols as f64, (bottom - top) / rows as f64);
        let point = |row: f64, col: f64| Point { x: (left + col * width) as u32, y: (top + row * height) as u32 };
        let (row, col) = (dice.usize(..rows) as f64, dice.usize(..cols) as f64);
        let chat_head = ChatHead(point(row + 0.5, col + 0.5), (0.6 * width.max(height)) as u32);

        let passing = [Pause, Unplugged, StalledCapture, CutOffCapture, StalledTaps, BlackScreen, OtherApp];
        let passing =
            passing.into_iter().chain([Touch, Help, FocusLost, Advert, HeadsUp, chat_head, TouchLock, FrozenFrames]);
        let mut mishaps: Vec<_> = passing.map(|mishap| (mishap, moment..moment + millis(3000))).collect();
        mishaps.extend([Dims, Warms, Shifts].map(|mishap| (mishap, moment..millis(FOR_GOOD))));
        let from_the_start = [UpsideDown, NeedsHold, NeedsGap, SplitScreen, DeadCorner(point(0.62, 0.62))];
        mishaps.extend(from_the_start.map(|mishap| (mishap, millis(0)..millis(FOR_GOOD))));

        let (mishap, during) = mishaps.swap_remove(dice.usize(..mishaps.len()));
        self.twists.push(first_word(format!("{mishap:?}")));
        self.mishap = Some((mishap, during));
    }
}

fn first_word(text: String) -> String {
    text.chars().take_while(char::is_ascii_alphabetic).collect()
}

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
