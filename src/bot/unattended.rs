//! What a run that is given a time does about troubles that may pass, where another run would end.

use std::time::Duration;

use super::focus::FocusGuard;
use super::wait::Stuck;
use crate::device::package_of;
use crate::vision::Thumbnail;

/// Back is pressed once an advert has stood still for this long, or has run for longer than most do. Sooner, it might
/// end by itself, and the key would reach the game.
const ADVERT_STILL: Duration = Duration::from_secs(6);
const ADVERT_LENGTH: Duration = Duration::from_secs(40);
const BACK_AGAIN: Duration = Duration::from_secs(4);
/// How long the game is gone before the device is asked whether it has died; and the longest pause between two tries.
const REVIVE_AFTER: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(60)];
/// How long a board that could not be played is left alone at first. The pause doubles with each failure in a row.
const FIRST_PAUSE: Duration = Duration::from_secs(120);
/// The share of the screen that changes with the scene, and that a countdown does not.
const NEW_SCENE: f32 = 0.25;
const STILL: f32 = 0.02;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    Back,
    /// Starts this package again if it has died.
    Revive(String),
}

/// A time for which something else than the game has had the focus.
struct Absence {
    since: Duration,
    still_since: Duration,
    last_remedy: Option<Duration>,
}

/// A board that is left alone.
struct GivenUp {
    why: Stuck,
    screen: Thumbnail,
    /// `None` for what is no board of llk's games.
    until: Option<Duration>,
}

pub struct Unattended {
    ends: Duration,
    absence: Option<Absence>,
    given_up: Option<GivenUp>,
    next_pause: Duration,
}

impl Unattended {
    pub fn until(ends: Duration) -> Self {
        Self { ends, absence: None, given_up: None, next_pause: FIRST_PAUSE }
    }

    pub fn is_over(&self, now: Duration) -> bool {
        now >= self.ends
    }

    /// What would bring the game back, if it is due. `changed` is the share of the screen that differs from the last frame.
    pub fn remedy(&mut self, focus: &FocusGuard, changed: f32, now: Duration) -> Option<Remedy> {
        let is_advert = focus.place().is_some_and(|place| place.is_advert);
        let is_in_other_app = focus.app().is_some() && focus.place().is_none();
        if !is_advert && !is_in_other_app {
            self.absence = None;
            return None;
        }
        let absence = self.absence.get_or_insert(Absence { since: now, still_since: now, last_remedy: None });
        if changed > STILL {
            absence.still_since = now;
        }
        let has_paused_for = |pause: Duration| now >= absence.last_remedy.unwrap_or(absence.since) + pause;
        let remedy = if is_advert {
            let is_over = now >= absence.still_since + ADVERT_STILL || now >= absence.since + ADVERT_LENGTH;
            (is_over && has_paused_for(BACK_AGAIN)).then_some(Remedy::Back)
        } else {
            let pause = ((now - absence.since) / 2).clamp(REVIVE_AFTER[0], REVIVE_AFTER[1]);
            focus.game().filter(|_| has_paused_for(pause)).map(|game| Remedy::Revive(package_of(game).to_owned()))
        };
        remedy.inspect(|_| absence.last_remedy = Some(now))
    }

    pub fn give_up(&mut self, why: Stuck, screen: Thumbnail, now: Duration) {
        let until = (why != Stuck::OtherGame).then_some(now + self.next_pause);
        self.next_pause = self.next_pause.saturating_mul(2).min(self.ends);
        self.given_up = Some(GivenUp { why, screen, until });
    }

    /// Tiles have cleared.
    pub fn progress(&mut self) {
        self.next_pause = FIRST_PAUSE;
    }

    /// Why the board on `screen` is left alone, if it still is.
    pub fn given_up(&mut self, screen: &Thumbnail, now: Duration) -> Option<Stuck> {
        let is_over = |board: &mut GivenUp| {
            board.until.is_some_and(|until| now >= until) || board.screen.changed_share(screen) > NEW_SCENE
        };
        self.given_up.take_if(is_over);
        self.given_up.as_ref().map(|board| board.why.clone())
    }
}
