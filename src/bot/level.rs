//! A round from its first reading to its end: whether it has arrived, whether it is held up, and whether it is won.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::event::{BoardResult, BoardSummary, Event, Lesson};
use super::finder::Found;
use super::learn::Knowledge;
use super::millis;
use super::policy::Next;
use super::round::{Round, Sight};
use super::victory::{Hiding, Player, Position, Victory, WinWatch};
use super::wait::Cause;
use crate::device::Frame;
use crate::game::Matching;
use crate::vision::{Lighting, Thumbnail};

/// A board that does not add up must hold still for this long, since a banner may lie on it.
const BANNER_WAIT: Duration = millis(1000);
/// A clock or a pulsing button changes less of the screen than this, and a row of tiles that comes in changes more.
const STILL_SCREEN: f32 = 0.01;
/// The share of the tiles that hold still once a board has faded in. Some may blink or carry a hint.
const STILL_TILES: f32 = 0.75;
/// Besides a selected pair, one tile in so many may be unclear in the frame that confirms a reading.
const TILES_PER_UNCLEAR: usize = 16;
/// A board that frames cannot settle for this long is as good as covered: no animation lasts longer after a tap,
/// and no shuffle without one.
const UNSETTLED_AFTER_TAP: Duration = millis(3500);
const UNSETTLED_BY_ITSELF: Duration = millis(900);

/// A frame, with what every state wants to know of it.
pub struct Moment<'a> {
    pub now: Duration,
    pub frame: &'a Frame,
    pub screen: &'a Thumbnail,
}

/// What a later frame says of a fresh reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Refuted,
    /// A dialog has opened over it. The tiles round that must not be read as another board.
    BehindDialog,
    TooEarly,
    Confirmed,
}

pub struct Level {
    pub round: Round,
    /// The screen that it was read from.
    as_read: Thumbnail,
    started: Duration,
    /// When a frame last confirmed the belief, or a tap was sent.
    in_order: Duration,
    win_watch: WinWatch,
    pub told: Told,
}

impl Level {
    pub fn new(found: &Found, game: &Knowledge, &Moment { now, frame, screen }: &Moment) -> Self {
        Self {
            round: Round::new(frame, &found.reading, found.matching, game),
            as_read: screen.clone(),
            started: now,
            in_order: now,
            win_watch: WinWatch::new(screen, now),
            told: Told::default(),
        }
    }

    /// Goes on from an `earlier` reading of the same level.
    pub fn take_over(&mut self, earlier: Self) {
        self.round.take_over(&earlier.round);
        self.started = earlier.started;
    }

    pub fn has_screen_changed(&self, screen: &Thumbnail) -> bool {
        self.as_read.changed_share(screen) > STILL_SCREEN
    }

    /// Holds the reading against a later frame.
    pub fn check(&mut self, game: &mut Knowledge, moment: &Moment) -> Check {
        let (read, round) = (self.round.looks(), &mut self.round);
        round.see(moment.frame);
        round.follow(game);
        let is_clear = round.sight == Sight::Clear && round.unclear.len() <= 2 + read.tile_count() / TILES_PER_UNCLEAR;
        if round.view.lighting == Lighting::RoundADialog && round.view.shows_in_place(&read) {
            Check::BehindDialog
        } else if !is_clear || round.looks() != read {
            Check::Refuted
        } else if round.matching() == Matching::Link
            && round.loose_ends() > 0
            && moment.now < self.started + BANNER_WAIT
        {
            Check::TooEarly
        } else {
            Check::Confirmed
        }
    }

    /// Whether `later` is the same board as this reading, and its tiles have stopped fading in.
    pub fn has_arrived_as(&self, later: &Found) -> bool {
        let (read, later) = (self.round.looks(), &later.reading.board);
        let still = read.tiles().filter(|&cell| self.round.view.at(cell).is_still).count();
        (read.rows(), read.cols(), read.occupied()) == (later.rows(), later.cols(), later.occupied())
            && still as f32 >= STILL_TILES * read.tile_count() as f32
    }

    /// Takes a frame in, and says whether it shows a win.
    pub fn see(&mut self, moment: &Moment, player: Player) -> Victory {
        self.round.see(moment.frame);
        let round = &self.round;
        self.win_watch.judge(&Position::of(round, player), moment.screen, || Hiding::in_round(round))
    }

    pub fn is_won_in_the_dark(&mut self, now: Duration) -> bool {
        self.win_watch.is_won_in_the_dark(&Position::of(&self.round, Player::Bot), now)
    }

    /// What keeps a move from being made, if anything does.
    pub fn hold_up(&mut self, game: &Knowledge, stop: &AtomicBool, now: Duration) -> Option<Cause> {
        let round = &mut self.round;
        self.in_order = match round.sight {
            Sight::Clear => now,
            _ => self.in_order.max(round.last_tap().unwrap_or_default()),
        };
        let patience = if round.belief.taps().is_empty() { UNSETTLED_BY_ITSELF } else { UNSETTLED_AFTER_TAP };
        let cause = match round.next(game, stop) {
            Next::Blocked(cause) => cause,
            Next::AwaitFrame if now > self.in_order + patience => Cause::Covered,
            Next::AwaitFrame | Next::Tap(_) => return None,
        };
        let has_gone = round.view.is_dimmed() || round.view.plain_count() == 0;
        Some(if cause == Cause::Covered && has_gone { Cause::NoBoard } else { cause })
    }

    pub fn summary(&self, result: BoardResult, now: Duration) -> BoardSummary {
        let seconds = now.saturating_sub(self.started).as_millis() as f64 / 1000.0;
        let mut summary = BoardSummary { result, seconds, ..self.round.summary };
        if result == BoardResult::Won {
            summary.remaining = 0;
            summary.matches += self.round.belief.moves().count() as u32;
        }
        summary
    }
}

/// The lessons that the user has heard.
#[derive(Default)]
pub struct Told(Vec<Lesson>);

impl Told {
    /// Those of `lessons` that are news.
    pub fn news(&mut self, lessons: Vec<Lesson>) -> Vec<Event> {
        let mut news = Vec::new();
        for lesson in lessons {
            if !self.0.iter().any(|old| old.is_as_good_as(lesson)) {
                self.0.retain(|old| !old.is_replaced_by(lesson));
                self.0.push(lesson);
                news.push(Event::Learnt(lesson));
            }
        }
        news
    }
}
