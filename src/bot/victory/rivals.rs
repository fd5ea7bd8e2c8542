//! Lists what else than a win a screen may show after the last tiles seemed to go, and gives each account a cost.

use std::time::Duration;

use super::finish::Finish;
use super::{Player, Position, Sign};
use crate::bot::explain::cost_of;
use crate::bot::millis;
use crate::bot::policy::WIN_WAIT;

/// A false claim is as bad as so many wins that go unclaimed.
const CAUTION: f32 = 50.0;
/// A sign that comes later than this after a match may as well say that time is up.
pub const ANNOUNCED_WITHIN: Duration = millis(4000);
// The chance of a sign within that time although tiles are left.
/// Time runs out, or another window opens.
const NEW_SCREEN_BY_CHANCE: f32 = 0.01;
/// Some games end as soon as no move is left.
const NEW_SCREEN_AT_A_DEAD_END: f32 = 0.2;
/// Games praise matches all the time, and their banners hide tiles.
const HIDDEN_BY_CHANCE: f32 = 0.3;

// How long after the last move each sign must last.
/// A flash of the whole screen is over sooner.
const SCENE_LASTS: Duration = millis(600);
/// A banner over a move that failed is gone by then.
const BANNER_PASSES: Duration = WIN_WAIT;
/// A game that draws its board anew has done so by then.
const STAYS_EMPTY: Duration = millis(2400);
/// Another window or a black screen may have come by chance, and mostly gives the board back within this time.
pub const STAYS_AWAY: Duration = millis(4000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    /// The last tiles have not gone.
    TilesShow,
    /// It takes the taps on the last tiles and hides them, just as a win would.
    Notification,
    /// The game has announced nothing, and may be waiting for a move or drawing its board anew.
    NothingYet,
    /// A flash, a banner or a window that will give the board back.
    Passing,
    /// Tiles are left, and the level is lost or interrupted.
    OtherEnding,
}

/// What one frame shows of the end of a board. Each rival is a method, which gives its cost if it is possible at all.
pub struct Ending<'a> {
    pub position: &'a Position<'a>,
    pub finish: &'a Finish,
    pub sign: Sign,
    /// The time from the last move to this frame, and from the last match to the first frame with a sign.
    pub age: Duration,
    pub delay: Duration,
}

impl Ending<'_> {
    /// The cheapest rival, unless the win is cheaper still.
    pub fn rival(&self) -> Option<Rival> {
        let rivals = [
            (Rival::TilesShow, self.tiles_show()),
            (Rival::Notification, self.notification()),
            (Rival::NothingYet, self.nothing_yet()),
            (Rival::Passing, self.passing()),
            (Rival::OtherEnding, Some(self.other_ending())),
        ];
        let possible = rivals.into_iter().filter_map(|(rival, cost)| Some((rival, cost?)));
        let (rival, cost) = possible.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (cost < cost_of((1.0 - self.finish.doubt()) / CAUTION)).then_some(rival)
    }

    fn tiles_show(&self) -> Option<f32> {
        free_if(self.sign != Sign::NextLevel && self.finish.still_shows(self.position, self.sign))
    }

    fn notification(&self) -> Option<f32> {
        free_if(self.sign != Sign::NextLevel && self.position.has_a_notification)
    }

    fn nothing_yet(&self) -> Option<f32> {
        let stays_empty =
            self.finish.leaves_nothing() && self.position.view.tile_count() == 0 && self.age > STAYS_EMPTY;
        free_if(self.sign == Sign::None && !stays_empty)
    }

    fn passing(&self) -> Option<f32> {
        let lasts = match self.sign {
            Sign::None => return None,
            _ if self.position.player == Player::Nobody && !self.finish.last_tiles.is_empty() => STAYS_AWAY,
            Sign::NewScreen | Sign::NextLevel if self.finish.leaves_nothing() => SCENE_LASTS,
            _ => BANNER_PASSES,
        };
        free_if(self.age < lasts)
    }

    fn other_ending(&self) -> f32 {
        let chance_of_the_sign = match self.sign {
            Sign::None => HIDDEN_BY_CHANCE,
            _ if self.delay > ANNOUNCED_WITHIN => 1.0,
            Sign::OnTheBoard => HIDDEN_BY_CHANCE,
            Sign::NewScreen | Sign::NextLevel if self.finish.would_leave_a_move => NEW_SCREEN_BY_CHANCE,
            Sign::NewScreen | Sign::NextLevel => NEW_SCREEN_AT_A_DEAD_END,
        };
        cost_of(self.finish.doubt() * chance_of_the_sign)
    }
}

/// For a rival that explains the frame fully while its condition `holds`.
fn free_if(holds: bool) -> Option<f32> {
    holds.then_some(0.0)
}
