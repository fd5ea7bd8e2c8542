//! Lists what else than a win a screen may show after the last tiles seemed to go.

use std::time::Duration;

use super::finish::Finish;
use super::{Hiding, Player, Position, Sign};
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
    /// They may be there all the same.
    Hidden(Hiding),
    /// The game has announced nothing, and may be waiting for a move or drawing its board anew.
    NothingYet,
    /// A flash, a banner or a window that will give the board back.
    Passing,
    /// Tiles are left, and the level is lost or interrupted.
    OtherEnding,
}

/// All that speaks for a win in one frame.
pub struct Claim<'a> {
    pub position: &'a Position<'a>,
    pub finish: &'a Finish,
    pub sign: Sign,
    pub hiding: Option<Hiding>,
    /// The time from the last move to this frame, and from the last match to the first frame with a sign.
    pub age: Duration,
    pub delay: Duration,
}

impl Claim<'_> {
    /// The first rival that explains the frame as well as a win does.
    pub fn rival(&self) -> Option<Rival> {
        if self.sign != Sign::NextLevel && self.finish.still_shows(self.position, self.sign) {
            Some(Rival::TilesShow)
        } else if let Some(hiding) = self.hiding.filter(|&hiding| self.may_be_due_to(hiding)) {
            Some(Rival::Hidden(hiding))
        } else if self.sign == Sign::None && !self.stays_empty() {
            Some(Rival::NothingYet)
        } else if self.age < self.time_to_pass() {
            Some(Rival::Passing)
        } else if self.may_have_ended_otherwise() {
            Some(Rival::OtherEnding)
        } else {
            None
        }
    }

    /// Whether `hiding` could bring about the sign, or the lack of one.
    fn may_be_due_to(&self, hiding: Hiding) -> bool {
        match hiding {
            Hiding::Push => true,
            Hiding::Notification => self.sign != Sign::NextLevel,
            Hiding::Marks | Hiding::Beside => self.sign == Sign::None,
        }
    }

    fn stays_empty(&self) -> bool {
        self.finish.leaves_nothing() && self.position.view.tile_count() == 0 && self.age > STAYS_EMPTY
    }

    /// By when the sign would have passed if it were none of a win.
    fn time_to_pass(&self) -> Duration {
        match self.sign {
            Sign::None => Duration::ZERO,
            _ if self.position.player == Player::Nobody && !self.finish.last_tiles.is_empty() => STAYS_AWAY,
            Sign::NewScreen | Sign::NextLevel if self.finish.leaves_nothing() => SCENE_LASTS,
            _ => BANNER_PASSES,
        }
    }

    /// No frame can rule that out, so it is weighed against the win.
    fn may_have_ended_otherwise(&self) -> bool {
        let chance_of_the_sign = match self.sign {
            Sign::None => HIDDEN_BY_CHANCE,
            _ if self.delay > ANNOUNCED_WITHIN => 1.0,
            Sign::OnTheBoard => HIDDEN_BY_CHANCE,
            Sign::NewScreen | Sign::NextLevel if self.finish.would_leave_a_move => NEW_SCREEN_BY_CHANCE,
            Sign::NewScreen | Sign::NextLevel => NEW_SCREEN_AT_A_DEAD_END,
        };
        let doubt = self.finish.doubt();
        CAUTION * doubt * chance_of_the_sign > 1.0 - doubt
    }
}
