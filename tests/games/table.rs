//! Sets up a game, lets the bot play it, and keeps what both saw.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use llk::bot::{self, Command, Ending, Event, Host, Lesson, Outcome, Profile, Settings, TaughtButton};
use llk::device::Device;
use llk::game::{Gravity, Matching, Rules};
use llk::sim::{Art, Deal, Face, Game, Habits, Highlight, Level, Look, Mishap, Phone, Tally, Wallpaper};
use llk::text::Line;

const LEARNING_TAPS: u32 = 12;
const TAPS_PER_LOSS: u32 = 6;
/// Those that may be on their way before a frame can show a window that has opened.
pub const BLIND_TAPS: u32 = 6;

/// Milliseconds that no game lasts.
pub const FOR_GOOD: u64 = 999_000;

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
    /// What a person tells the bot, and when.
    pub commands: Vec<(Duration, Command)>,
    /// What an earlier run learnt.
    pub recalled: Option<Profile>,
    /// The one line of text that the bot reads on any screen; `None` if it reads none.
    pub words: Option<Line>,
    /// The taps that a win may waste beyond those that [`Played::flaws`] allows any game.
    pub spare_taps: u32,
}

impl Table {
    /// The bot is to clear all the levels.
    pub fn new(levels: impl Into<Vec<Level>>, habits: Habits) -> Self {
        let levels: Vec<Level> = levels.into();
        let settings = Settings { boards: Some(levels.len() as u32), plan_work: 1_000_000, ..Settings::default() };
        let seed = levels[0].look.seed;
        Self {
            phone: Phone::new(Game::new(levels, habits), seed),
            settings,
            buttons: Vec::new(),
            interrupt_at: None,
            commands: Vec::new(),
            recalled: None,
            words: None,
            spare_taps: 0,
        }
    }

    pub fn of(level: Level) -> Self {
        Self::new([level], Habits::default())
    }

    pub fn suffering(mut self, mishap: Mishap, from_ms: u64, to_ms: u64) -> Self {
        self.phone.schedule(mishap, millis(from_ms)..millis(to_ms));
        self
    }

    /// The bot reads text, and finds these `words` in the middle of any screen.
    pub fn reading(mut self, words: &str) -> Self {
        let (width, height) = self.phone.picture().dimensions();
        let area = [width * 2 / 5, height * 2 / 5, width * 3 / 5, height * 9 / 20].into();
        self.settings.reads_text = true;
        Self { words: Some(Line::new(words, area)), ..self }
    }

    pub fn sparing(self, spare_taps: u32) -> Self {
        Self { spare_taps, ..self }
    }

    pub fn play(mut self) -> Played {
        // `RUST_LOG=llk::bot=trace` shows how each frame was explained.
        let _ = env_logger::builder().is_test(true).try_init();
        let stop = AtomicBool::new(false);
        let (commands, recalled, words) = (self.commands, self.recalled, self.words);
        let (events, frame_times) = (Vec::new(), Vec::new());
        let mut witness =
            Witness { stop: &stop, interrupt_at: self.interrupt_at, commands, recalled, words, events, frame_times };
        let outcome = bot::play(&mut self.phone, &self.settings, self.buttons, &stop, &mut witness);
        let tally = self.phone.game.tally().clone();
        Played {
            outcome,
            blind_taps: self.phone.blind_taps + tally.after_loss,
            tally,
            swallowed_taps: self.phone.swallowed_taps,
            spare_taps: self.spare_taps,
            time: self.phone.now(),
            events: witness.events,
            frame_times: witness.frame_times,
            match_times: self.phone.game.match_times().to_vec(),
        }
    }
}

struct Witness<'a> {
    stop: &'a AtomicBool,
    interrupt_at: Option<Duration>,
    commands: Vec<(Duration, Command)>,
    recalled: Option<Profile>,
    words: Option<Line>,
    events: Vec<(Duration, Event)>,
    frame_times: Vec<Duration>,
}

impl Host for Witness<'_> {
    fn report(&mut self, time: Duration, event: &Event) {
        match event {
            Event::Seen(_) => self.frame_times.push(time),
            Event::Recognised { .. } => {
                self.commands.extend(self.recalled.take().map(|it| (time, Command::Recall(it))))
            }
            Event::TextWanted(_) => {
                self.commands.push((time, Command::Text(vec![self.words.iter().cloned().collect()])))
            }
            _ => {}
        }
        if event.is_public() {
            self.stop.fetch_or(self.interrupt_at.is_some_and(|at| time >= at), Ordering::SeqCst);
            self.events.push((time, event.clone()));
        }
    }

    fn command(&mut self, time: Duration) -> Option<Command> {
        let due = self.commands.iter().position(|&(at, _)| at <= time)?;
        Some(self.commands.remove(due).1)
    }
}

pub struct Played {
    pub outcome: Outcome,
    pub tally: Tally,
    pub blind_taps: u32,
    swallowed_taps: u32,
    spare_taps: u32,
    pub time: Duration,
    pub events: Vec<(Duration, Event)>,
    /// When each frame reached the bot, and when the game took each match.
    pub frame_times: Vec<Duration>,
    pub match_times: Vec<Duration>,
}

impl Played {
    /// The taps beyond those that the matches and the buttons between the levels needed.
    pub fn extra_taps(&self) -> u32 {
        let is_cross =
            self.events.iter().any(|(_, event)| matches!(event, Event::Board { rules: Matching::Cross, .. }));
        let Tally { wins, matches, taps, .. } = self.tally;
        taps.saturating_sub(matches * if is_cross { 1 } else { 2 } + wins.saturating_sub(1))
    }

    /// What keeps this from being a clean win. Learning may waste a few taps a board, and a tap that never reached the
    /// game spoils the few that were on their way.
    pub fn flaws(&self) -> Vec<String> {
        let Tally { wins, strays, late, mistakes, .. } = self.tally;
        let wasted = self.extra_taps();
        let allowed = LEARNING_TAPS * wins + TAPS_PER_LOSS * (self.swallowed_taps + self.blind_taps) + self.spare_taps;
        let flaws = [
            (self.outcome.ending != Ending::Done, format!("it ended with {:?}", self.outcome.ending)),
            (wins != self.outcome.cleared, format!("{} of {wins} wins were claimed", self.outcome.cleared)),
            (strays > 0, format!("{strays} taps were stray, {late} of them late")),
            (self.blind_taps > BLIND_TAPS, format!("{} taps hit another window", self.blind_taps)),
            (wasted > allowed, format!("{wasted} taps were wasted, of {allowed} allowed")),
            (2 * mistakes > allowed, format!("{mistakes} moves were wrong, of {} allowed", allowed / 2)),
        ];
        flaws.into_iter().filter_map(|(is_flawed, flaw)| is_flawed.then_some(flaw)).collect()
    }

    #[track_caller]
    pub fn won(self) -> Self {
        assert!(self.flaws().is_empty(), "{:?}\n{}", self.flaws(), self.story());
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

    /// When the last tap on the board was made, in milliseconds.
    pub fn last_tap(&self) -> u64 {
        self.events.iter().rfind(|(_, event)| matches!(event, Event::Tap { .. })).unwrap().0.as_millis() as u64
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
