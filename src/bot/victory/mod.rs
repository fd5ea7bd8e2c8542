//! Decides whether a board is won. That needs evidence: a [`Finish`] says how the last tiles may have gone, a [`Sign`]
//! is what the screen then did, and none of the win's [`rivals`] may explain that as well.

mod finish;
mod rivals;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::finish::Finish;
use self::rivals::{ANNOUNCED_WITHIN, Claim, Rival, STAYS_AWAY};
use super::belief::Belief;
use super::learn::Experience;
use super::round::{Round, Sight};
use super::tiles::Census;
use super::view::View;
use crate::game::Rules;
use crate::vision::Thumbnail;

/// The share of the screen that changes with the scene.
const NEW_SCENE: f32 = 0.25;
/// A new level shows twice the tiles that were left, and so many more.
const REFILL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victory {
    No,
    /// The game seems to be announcing it, so the screen is no board to be explained.
    Showing,
    Yes,
    /// A new screen stays, which only its words could show to be that of a loss: it may have taken the last tap, or
    /// what passes for obstacles may be tiles.
    Likely,
    /// The board is empty and nothing announces it: cleared, unless a fresh reading finds tiles elsewhere.
    Unannounced,
}

/// Who has the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Bot,
    /// While the bot is paused.
    Person,
    /// Another window has the focus.
    Nobody,
}

/// What a screen shows that may announce a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    None,
    /// Something lies on the cleared board, or its obstacles have gone.
    OnTheBoard,
    NewScreen,
    NextLevel,
}

/// What keeps tiles from showing though they are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hiding {
    /// It takes the taps on the last tiles and covers them, just as a win would.
    Notification,
    /// The whole screen has been pushed up or down.
    Push,
    /// A pair on a board that seems empty is marked beyond recognition.
    Marks,
    /// The lattice has left out some rows or columns.
    Beside,
}

impl Hiding {
    /// In the latest frame.
    pub fn in_round(round: &Round) -> Option<Self> {
        let Round { tracker, view, .. } = round;
        let seems_empty = view.tile_count() == 0;
        let may_hide_a_pair = |last_tap| tracker.may_hide_a_pair(&round.picture, last_tap);
        // The reader finds a row by its twins, so it may have missed one that holds only flowers.
        let may_have_flowers_beside =
            || seems_empty && !round.experience.classes.is_empty() && tracker.has_outlines_beside(&round.picture);
        if tracker.has_a_notification() {
            Some(Self::Notification)
        } else if round.pushed_lattice().is_some() {
            Some(Self::Push)
        } else if seems_empty && round.last_tap().is_some_and(may_hide_a_pair) {
            Some(Self::Marks)
        } else if round.grown_lattice().is_some() || may_have_flowers_beside() {
            Some(Self::Beside)
        } else {
            None
        }
    }
}

/// A board as the bot knows it.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    belief: &'a Belief,
    view: &'a View,
    experience: &'a Experience,
    rules: Rules,
    player: Player,
    last_tap: Option<Duration>,
    /// That of the frame before the latest.
    sight: Sight,
    /// The looks of believed tiles that were gone when the board last showed.
    missing: &'a Census,
}

impl<'a> Position<'a> {
    pub fn of(round: &'a Round, player: Player) -> Self {
        let Round { belief, view, experience, sight, missing, .. } = round;
        Self {
            belief,
            view,
            experience,
            rules: round.plan().rules,
            player,
            last_tap: round.last_tap(),
            sight: *sight,
            missing,
        }
    }
}

/// Remembers what the screen showed before and since the last tiles seemed to go.
pub struct WinWatch {
    /// The screen as it was while there were tiles to match.
    in_play: Thumbnail,
    /// That of the frame before, if tiles were left to match then. Only now is it known whether it showed them.
    previous: Option<Thumbnail>,
    /// A later screen, and the count of its tiles. It was in play too if some of them go.
    maybe_in_play: Option<(Thumbnail, usize)>,
    /// When a frame last showed tiles that had to go.
    tiles_seen: Duration,
    /// When a frame last showed the board without the last tiles, and with no sign on it.
    seen_cleared: Duration,
    /// Since when every frame has announced a win, and since when all have been black.
    announced_since: Option<Duration>,
    black_since: Option<Duration>,
    /// Whether a pair has shown since the last tiles seemed to go. What looks like a banner may then be that pair.
    has_shown_a_pair: bool,
}

impl WinWatch {
    pub fn new(screen: &Thumbnail, now: Duration) -> Self {
        Self {
            in_play: screen.clone(),
            previous: None,
            maybe_in_play: None,
            tiles_seen: now,
            seen_cleared: now,
            announced_since: None,
            black_since: None,
            has_shown_a_pair: false,
        }
    }

    /// For a position whose view is that of `screen`. Finding the `hiding` takes a search, so it is asked for last.
    pub fn judge(
        &mut self,
        position: &Position,
        screen: &Thumbnail,
        hiding: impl FnOnce() -> Option<Hiding>,
    ) -> Victory {
        let now = position.view.taken.start;
        let is_clear = position.sight == Sight::Clear && !position.view.is_dimmed();
        let announced_since = self.announced_since.take().unwrap_or(now);
        self.black_since = None;
        if let Some(previous) = self.previous.take().filter(|_| position.sight == Sight::Clear) {
            self.in_play = previous;
        }
        let Some(finish) = Finish::likeliest(position) else {
            if is_clear {
                *self = Self::new(screen, now);
            }
            self.previous = (!position.view.is_dimmed()).then(|| screen.clone());
            return Victory::No;
        };
        self.keep_up_with_play(position, is_clear, screen);

        let sign = self.read_sign(position, &finish, screen);
        let last_move = position.last_tap.filter(|_| finish.matched_at.is_some()).unwrap_or(self.tiles_seen);
        let last_match = finish.matched_at.unwrap_or(self.tiles_seen);
        let (age, delay) = (now.saturating_sub(last_move), announced_since.saturating_sub(last_match));
        let rival = Claim { position, finish: &finish, sign, hiding: hiding(), age, delay }.rival();
        log::trace!("at {now:.3?}, a finish with a doubt of {:.2}, {sign:?}: {rival:?}", finish.doubt());

        if sign == Sign::None && rival != Some(Rival::TilesShow) {
            self.seen_cleared = now;
        }
        match rival {
            Some(Rival::TilesShow) => self.tiles_seen = now,
            _ if sign != Sign::None => self.announced_since = Some(announced_since),
            _ => {}
        }
        match (rival, sign) {
            (Some(Rival::Hidden(Hiding::Notification) | Rival::Passing), _) => Victory::Showing,
            (Some(_), _) => Victory::No,
            (None, Sign::None) => Victory::Unannounced,
            (None, Sign::NewScreen) if self.seen_cleared < last_match || !finish.leaves_nothing() => Victory::Likely,
            (None, _) => Victory::Yes,
        }
    }

    /// For a capture that came back black: some games show nothing at all once their tiles have gone.
    pub fn is_won_in_the_dark(&mut self, position: &Position, now: Duration) -> bool {
        let since = *self.black_since.get_or_insert(now);
        let matched_at = Finish::likeliest(position).filter(Finish::is_likely).and_then(|finish| finish.matched_at);
        matched_at.is_some_and(|at| since < at + ANNOUNCED_WITHIN) && now > since + STAYS_AWAY
    }

    fn read_sign(&mut self, position: &Position, finish: &Finish, screen: &Thumbnail) -> Sign {
        let (view, obstacles) = (position.view, finish.left.tile_count());
        if view.plain_count() > 2 * position.belief.tiles().count() + REFILL {
            return Sign::NextLevel;
        }
        // Large tiles that slide change much of the screen too.
        let is_board_in_view = obstacles > 1 && view.plain_count() >= obstacles && !view.is_overlaid;
        if view.is_dimmed() || (self.in_play.changed_share(screen) > NEW_SCENE && !is_board_in_view) {
            return Sign::NewScreen;
        }
        self.has_shown_a_pair |= finish.has_missed_a_pair(position);
        let shows_more_tiles = self.has_shown_a_pair || view.plain_count() > obstacles;
        let is_under_a_banner = obstacles <= 1 && view.is_overlaid && !shows_more_tiles;
        let have_obstacles_gone = obstacles > 0 && view.tile_count() == 0;
        if is_under_a_banner || have_obstacles_gone { Sign::OnTheBoard } else { Sign::None }
    }

    /// Or else the tiles that go, match by match, would add up to a new scene.
    fn keep_up_with_play(&mut self, position: &Position, is_clear: bool, screen: &Thumbnail) {
        let tiles = position.belief.tiles().count();
        if let Some((earlier, _)) = self.maybe_in_play.take_if(|(_, count)| tiles < *count) {
            self.in_play = earlier;
        }
        if is_clear && position.view.tile_count() == tiles {
            self.maybe_in_play = Some((screen.clone(), tiles));
        }
    }
}
