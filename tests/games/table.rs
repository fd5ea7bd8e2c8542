//! Sets up a game, lets the bot play it, and keeps what both saw.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use llk::bot::{self, Ending, Event, Lesson, Outcome, Settings, TaughtButton};
use llk::device::Device;
use llk::game::{Gravity, Matching, Rules};
use llk::sim::{Art, Deal, Face, Game, Habits, Highlight, Level, Look, Mishap, Phone, Tally, Wallpaper};

pub const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// A look that is easy to read, for tests of something else than reading.
pub fn plain_look(seed: u64) -> Look {
    let (art, face, wallpaper, highlight) = (Art::Sweets, Face::Outlined, Wallpaper::Gradient, Highlight::Tint);
    Look { screen: (640, 480), art, face, wallpaper, highlight, aspect: 1.0, gap: 0.06, noise: 0, ..Look::random(seed) }
}

pub fn dealt(deal: Deal, rules: Rules, seed: u64) -> Level {
    let look = if rules.matching == Matching::Cross { Look::color_tiles(seed) } else { plain_look(seed) };
    Level::new(deal.clearable(&rules, seed).unwrap(), rules, look)
}

/// 60 tiles.
pub fn level(gravity: Gravity, seed: u64) -> Level {
    dealt(Deal::full(6, 10, 15), Rules { gravity, ..Rules::default() }, seed)
}

pub struct Table {
    pub phone: Phone,
    pub settings: Settings,
    pub buttons: Vec<TaughtButton>,
    pub interrupt_at: Option<Duration>,
}

impl Table {
    /// The bot is to clear all the levels.
    pub fn new(levels: impl Into<Vec<Level>>, habits: Habits) -> Self {
        let levels: Vec<Level> = levels.into();
        let settings = Settings { boards: Some(levels.len() as u32), plan_work: 1_000_000, ..Settings::default() };
        let seed = levels[0].look.seed;
        Self { phone: Phone::new(Game::new(levels, habits), seed), settings, buttons: Vec::new(), interrupt_at: None }
    }

    pub fn of(level: Level) -> Self {
        Self::new([level], Habits::default())
    }

    pub fn suffering(mut self, mishap: Mishap, from_ms: u64, to_ms: u64) -> Self {
        self.phone.schedule(mishap, millis(from_ms)..millis(to_ms));
        self
    }

    pub fn play(mut self) -> Played {
        let (stop, mut events) = (AtomicBool::new(false), Vec::new());
        let outcome = bot::play(&mut self.phone, &self.settings, &self.buttons, &stop, &mut |time, event| {
            stop.fetch_or(self.interrupt_at.is_some_and(|at| time >= at), Ordering::SeqCst);
            events.push((time, event.clone()));
        });
        let (tally, blind_taps, time) = (self.phone.game.tally().clone(), self.phone.blind_taps, self.phone.now());
        Played { outcome, tally, blind_taps, time, events }
    }
}

pub struct Played {
    pub outcome: Outcome,
    pub tally: Tally,
    pub blind_taps: u32,
    pub time: Duration,
    pub events: Vec<(Duration, Event)>,
}

impl Played {
    /// The bot and the game agree on the wins, and no tap missed the board.
    pub fn is_won(&self) -> bool {
        self.outcome.ending == Ending::Done && self.tally.wins == self.outcome.cleared && self.tally.strays == 0
    }

    #[track_caller]
    pub fn won(self) -> Self {
        assert!(self.is_won(), "{}", self.story());
        self
    }

    #[track_caller]
    pub fn learnt(self, lesson: Lesson) -> Self {
        assert!(self.reported(&Event::Learnt(lesson)), "{lesson:?} was not learnt: {}", self.story());
        self
    }

    pub fn reported(&self, wanted: &Event) -> bool {
        self.events.iter().any(|(_, event)| event == wanted)
    }

    pub fn taps_between(&self, from_ms: u64, to_ms: u64) -> usize {
        let within = |time: &Duration| (millis(from_ms)..millis(to_ms)).contains(time);
        self.events
            .iter()
            .filter(|(time, event)| within(time) && matches!(event, Event::Tap { .. } | Event::Button { .. }))
            .count()
    }

    pub fn story(&self) -> String {
        let line = |(time, event): &(Duration, Event)| {
            format!("{:7.3} {}\n", time.as_secs_f64(), llk::report::narrate::line(event).1)
        };
        format!("{:?} {:?}\n{}", self.outcome.ending, self.tally, self.events.iter().map(line).collect::<String>())
    }
}
