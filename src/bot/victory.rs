//! Decides whether a board is won. That needs evidence: the last tiles that could be matched have gone, all that is
//! left is known to be obstacles, and then the scene changes or the board stays empty.

use std::time::Duration;

use super::belief::{Belief, Selection};
use super::learn::Experience;
use super::millis;
use super::policy::WIN_WAIT;
use super::round::{Round, Sight};
use super::tiles::{Census, Slide, Tile};
use super::view::View;
use crate::game::{Board, EMPTY, Matching, Rules};
use crate::vision::{Sighting, Thumbnail};

/// The share of the screen that changes with the scene.
const NEW_SCENE: f32 = 0.25;
/// A scene that changes later than this after a match may as well say that time is up.
const ANNOUNCED_WITHIN: Duration = millis(4000);
// How long after the last tap each sign must last.
/// A flash of the whole screen is over sooner.
const SCENE_LASTS: Duration = millis(600);
/// A banner over a move that failed is gone by then.
const BANNER_PASSES: Duration = WIN_WAIT;
/// A game that draws its board anew has done so by then.
const STAYS_EMPTY: Duration = millis(2400);
/// Another window or a black screen may have come by chance, and mostly gives the board back within this time.
const STAYS_AWAY: Duration = millis(4000);
/// Android takes a notification away after five seconds.
const NOTIFICATION_PASSES: Duration = millis(5500);
/// It lies within this share of the screen's height, even on its side, and changes at least so much of that.
const NOTIFICATION_ZONE: f32 = 1.0 / 3.0;
const NOTIFICATION_SHARE: f32 = 0.25;
/// The last tiles and their sparks change less of the rest than this.
const SAME_SCENE: f32 = 0.1;
/// A new level shows twice the tiles that were left, and so many more.
const REFILL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victory {
    No,
    /// The game seems to be announcing it, so the screen is no board to be explained.
    Showing,
    Yes,
    /// The board is empty and nothing announces it: cleared, unless tiles lie outside the lattice.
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

/// A board as the bot knows it.
pub struct Position<'a> {
    belief: &'a Belief,
    view: &'a View,
    experience: &'a Experience,
    rules: Rules,
    player: Player,
    last_tap: Option<Duration>,
    /// That of the frame before the latest.
    sight: Sight,
}

impl<'a> Position<'a> {
    pub fn of(round: &'a Round, player: Player) -> Self {
        let Round { belief, view, experience, sight, .. } = round;
        Self { belief, view, experience, rules: round.plan().rules, player, last_tap: round.last_tap(), sight: *sight }
    }
}

pub struct WinWatch {
    /// The screen as it was while there were tiles to match.
    in_play: Thumbnail,
    /// A later screen, and the count of its tiles. It was in play too if some of them go.
    maybe_in_play: Option<(Thumbnail, usize)>,
    /// When a frame last showed tiles that had to go.
    tiles_seen: Duration,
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
            maybe_in_play: None,
            tiles_seen: now,
            announced_since: None,
            black_since: None,
            has_shown_a_pair: false,
        }
    }

    /// For a position whose view is that of `screen`.
    pub fn judge(&mut self, position: &Position, screen: &Thumbnail) -> Victory {
        let (view, now) = (position.view, position.view.taken.start);
        let is_clear = position.sight == Sight::Clear && !view.is_dimmed();
        let announced_since = self.announced_since.take().unwrap_or(now);
        self.black_since = None;
        let Some(finish) = Finish::of(position) else {
            if is_clear {
                *self = Self::new(screen, now);
            }
            return Victory::No;
        };
        self.keep_up_with_play(position, is_clear, screen);

        let is_refilled = view.tile_count() > 2 * position.belief.tiles().count() + REFILL;
        let has_screen_changed = is_refilled || view.is_dimmed() || self.in_play.changed_share(screen) > NEW_SCENE;
        if finish.has_a_leftover && !has_screen_changed {
            return Victory::No;
        }
        let is_new_scene = has_screen_changed || finish.have_obstacles_gone(view);
        self.has_shown_a_pair |= !is_new_scene && finish.has_missed_a_pair(position);
        if !is_refilled && (finish.still_shows(position, is_new_scene) || finish.show_elsewhere(position)) {
            self.tiles_seen = now;
            return Victory::No;
        }
        let last_move = match position.player {
            Player::Person => self.tiles_seen,
            Player::Bot | Player::Nobody => position.last_tap.unwrap_or_default(),
        };
        let (age, is_empty) = (now.saturating_sub(last_move), finish.left.occupied() == 0);
        if !is_refilled && age < NOTIFICATION_PASSES && self.may_show_a_notification(screen) {
            self.announced_since = Some(announced_since);
            return Victory::Showing;
        }
        let shows_more_tiles = self.has_shown_a_pair || view.plain_count() > finish.left.tile_count();
        let is_under_a_banner = finish.left.tile_count() <= 1 && view.is_overlaid && !shows_more_tiles;
        let is_announced = is_new_scene || is_under_a_banner;
        if !is_announced {
            let stays_empty = is_empty && age > STAYS_EMPTY && view.tile_count() == 0;
            return if stays_empty { Victory::Unannounced } else { Victory::No };
        }
        let wait = match position.player {
            Player::Nobody if !finish.last_tiles.is_empty() => STAYS_AWAY,
            _ if is_empty && is_new_scene => SCENE_LASTS,
            _ => BANNER_PASSES,
        };
        self.announced_since = Some(announced_since);
        let is_too_late = announced_since > last_match(position).unwrap_or(last_move) + ANNOUNCED_WITHIN;
        match () {
            _ if !is_empty && is_too_late => Victory::No,
            _ if age < wait => Victory::Showing,
            _ => Victory::Yes,
        }
    }

    /// For a capture that came back black: some games show nothing at all once their tiles have gone.
    pub fn is_won_in_the_dark(&mut self, position: &Position, now: Duration) -> bool {
        let since = *self.black_since.get_or_insert(now);
        let came_with_the_last_match = last_match(position).is_some_and(|at| since < at + ANNOUNCED_WITHIN);
        Finish::of(position).is_some() && came_with_the_last_match && now > since + STAYS_AWAY
    }

    /// A notification takes the taps on the last tiles and hides them, just as a win would.
    fn may_show_a_notification(&self, screen: &Thumbnail) -> bool {
        let (at_the_top, below) = self.in_play.changed_shares_round(NOTIFICATION_ZONE, screen);
        at_the_top > NOTIFICATION_SHARE && below < SAME_SCENE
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

fn last_match(position: &Position) -> Option<Duration> {
    position.belief.moves().last().map(|(_, at)| at).or(position.belief.last_match())
}

/// How a board may just have been won.
struct Finish {
    /// The tiles that must have gone, though no frame has confirmed it.
    last_tiles: Vec<Tile>,
    /// The obstacles that they leave.
    left: Board,
    /// Whether one tile without a twin is left too. Some games fail to wipe a tile that has gone, but its twin may also
    /// have been misread, so only a new screen makes this a win.
    has_a_leftover: bool,
}

impl Finish {
    /// `None` if tiles would be left even if every tap under way had worked.
    fn of(position: &Position) -> Option<Self> {
        let &Position { belief, experience, rules, player, last_tap, .. } = position;
        if position.sight == Sight::Failing || (last_tap.is_none() && player != Player::Person) {
            return None;
        }
        let hoped = belief.hoped(Slide::of(&rules));
        let last_tiles = belief.moves().flat_map(|(attempt, _)| attempt.intent.tiles.clone()).collect();
        let mut finish = Self { last_tiles, left: hoped.tiles().appearance(), has_a_leftover: false };
        if let Some(look) = Self::pair_that_may_have_gone(position, &finish.left) {
            let twins: Vec<_> = finish.left.tiles().filter(|&cell| finish.left[cell] == look).collect();
            finish.last_tiles.extend(twins.iter().filter_map(|&cell| hoped.tiles().at(cell)));
            twins.into_iter().for_each(|cell| finish.left[cell] = EMPTY);
        }
        let is_link = rules.matching == Matching::Link;
        let is_cleared = finish.left.occupied() == 0 || (is_link && experience.traits.is_cleared(&finish.left));
        finish.has_a_leftover = is_link && !is_cleared && finish.left.occupied() == 1;
        (is_cleared || finish.has_a_leftover).then_some(finish)
    }

    /// The look of a last pair that went by no move of the bot's: a person took it, or one tap did, because the twin
    /// was selected after all.
    fn pair_that_may_have_gone(position: &Position, left: &Board) -> Option<i32> {
        let Position { belief, experience, .. } = position;
        let is_unsure = matches!(belief.selection(), Selection::Unsure(_)) || experience.failures > 0;
        let cell = match belief.taps().last() {
            _ if position.player == Player::Person => left.tiles().next()?,
            Some(tap) if is_unsure && tap.completes().is_none() => tap.cell,
            _ => return None,
        };
        (Census::of(left).count(left[cell]) == 2).then_some(left[cell])
    }

    /// Whether one of the last tiles shows where it lay, or where the moves before its own would have slid it.
    fn still_shows(&self, &Position { belief, view, rules, .. }: &Position, is_new_scene: bool) -> bool {
        let mut stages = vec![belief.tiles().clone()];
        for (attempt, _) in belief.moves() {
            stages.push(stages[stages.len() - 1].after_match(&attempt.intent, Slide::of(&rules)));
        }
        let shows = |&&tile: &&Tile| {
            let mut cells = stages.iter().filter_map(|tiles| tiles.cell_of(tile));
            cells.any(|cell| view.at(cell).kind() == Some(belief.tiles().look(tile)))
        };
        // A part of a new scene can pass for a tile that is nothing but a colour.
        let by_chance = if is_new_scene && rules.matching == Matching::Cross { 1 } else { 0 };
        self.last_tiles.iter().filter(shows).count() > by_chance
    }

    fn last_looks(&self, belief: &Belief) -> Census {
        self.last_tiles.iter().map(|&tile| belief.tiles().look(tile)).collect()
    }

    /// Whether a tile shows where the belief has none, and its twin shows too. The last tiles are no such pair.
    fn has_missed_a_pair(&self, &Position { belief, view, .. }: &Position) -> bool {
        let last_tiles = self.last_looks(belief);
        let shown = self.left.cells().filter_map(|cell| view.at(cell).kind()).collect::<Census>().beyond(&last_tiles);
        let unexpected = self.left.cells().filter(|&cell| self.left[cell] == EMPTY);
        unexpected.filter_map(|cell| view.at(cell).kind()).any(|look| shown.count(look) >= 2)
    }

    /// Whether just the last tiles show, wherever that is: the board has been pushed aside.
    fn show_elsewhere(&self, &Position { belief, view, .. }: &Position) -> bool {
        let last_tiles = self.last_looks(belief);
        let shown: Census = view.sightings().iter().filter_map(Sighting::kind).collect();
        !self.last_tiles.is_empty() && shown.beyond(&Census::of(&self.left)).iter().eq(last_tiles.iter())
    }

    /// A cell that was never read showed no tile before either.
    fn have_obstacles_gone(&self, view: &View) -> bool {
        self.left.tile_count() > 0 && view.tile_count() == 0
    }
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;
    use crate::bot::belief::after_pairs;
    use crate::bot::learn::Knowledge;
    use crate::bot::{Profile, Settings};

    const LAST_TAP: Duration = millis(1050);

    fn screen(shade: u8) -> Thumbnail {
        Thumbnail::of_screen(&RgbImage::from_pixel(32, 32, Rgb([shade; 3])))
    }

    /// Calls `ask` for `board` after taps on its first pair, when a frame that is `age` ms later shows `row`.
    fn asked<T>(
        board: &[i32],
        row: &[i32],
        age: u64,
        player: Player,
        ask: impl Fn(&mut WinWatch, &Position) -> T,
    ) -> T {
        let (settings, board, rules) = (Settings::default(), Board::from_rows(&[board]), Rules::default());
        let belief = &after_pairs(&board, &[[(0, 0), (0, 1)]], &rules);
        let mut experience = Experience::new(&board, Matching::Link, &Knowledge::new(&settings, Profile::default()));
        experience.traits.cleared(&belief.moves().next().unwrap().0.intent, belief.tiles());
        experience.traits.tapped(8, 1.0, true);
        let (view, last_tap) = (&View::of(&[row], LAST_TAP + millis(age), true), Some(LAST_TAP));
        let position = Position { belief, view, experience: &experience, rules, player, last_tap, sight: Sight::Clear };
        ask(&mut WinWatch::new(&screen(0), Duration::ZERO), &position)
    }

    fn in_a_new_scene(board: &[i32], row: &[i32], age: u64) -> Victory {
        asked(board, row, age, Player::Bot, |watch, position| watch.judge(position, &screen(200)))
    }

    #[test]
    fn a_new_scene_that_lasts_after_the_last_pair_is_a_win() {
        assert_eq!([300, 700].map(|age| in_a_new_scene(&[1, 1], &[9, 0], age)), [Victory::Showing, Victory::Yes]);
    }

    #[test]
    fn a_change_at_the_top_alone_must_outlast_a_notification() {
        let picture = RgbImage::from_fn(32, 32, |_, y| Rgb([if y < 10 { 200 } else { 0 }; 3]));
        let judge = |watch: &mut WinWatch, position: &Position| watch.judge(position, &Thumbnail::of_screen(&picture));
        let victory = |age| asked(&[1, 1], &[0, 0], age, Player::Bot, judge);
        assert_eq!([5000, 6000].map(victory), [Victory::Showing, Victory::Yes]);
    }

    #[test]
    fn a_banner_is_no_win_while_any_tile_shows_plainly() {
        let victory = |row: &[i32]| {
            asked(&[1, 1, 0], row, 2000, Player::Bot, |watch, position| {
                let mut view = position.view.clone();
                view.is_overlaid = true;
                watch.judge(&Position { view: &view, ..*position }, &screen(0))
            })
        };
        assert_eq!([victory(&[0, 0, 0]), victory(&[0, 0, 2])], [Victory::Yes, Victory::No]);
    }

    #[test]
    fn last_tiles_that_are_pushed_aside_have_not_gone() {
        assert_eq!(in_a_new_scene(&[1, 1, 0, 0], &[0, 0, 1, 1], 2000), Victory::No);
    }

    #[test]
    fn a_dialog_is_no_win_while_a_tile_shows_or_another_is_left() {
        assert_eq!(in_a_new_scene(&[1, 1], &[9, -1], 2000), Victory::No);
        assert_eq!(in_a_new_scene(&[1, 1, 2, 2], &[0; 4], 2000), Victory::No);
    }

    #[test]
    fn only_known_obstacles_may_be_left_and_only_if_the_scene_changes_at_once() {
        let victory = |(look, age): (i32, u64)| in_a_new_scene(&[1, 1, look, look, look, look], &[0; 6], age);
        assert_eq!([(8, 2000), (7, 2000), (8, 5000)].map(victory), [Victory::Yes, Victory::No, Victory::No]);
    }

    #[test]
    fn a_last_tile_without_a_twin_is_left_over_only_if_a_new_screen_comes_at_once() {
        let settings = Settings::default();
        let game = Knowledge::new(&settings, Profile::default());
        let experience = &Experience::new(&Board::from_rows(&[[1, 1, 2, 2]]), Matching::Link, &game);
        let victory = |(shade, age): (u8, u64)| {
            asked(&[1, 1, 2], &[0, 0, 0], age, Player::Bot, |watch, position| {
                watch.judge(&Position { experience, ..*position }, &screen(shade))
            })
        };
        assert_eq!([(200, 2000), (0, 2000), (200, 5000)].map(victory), [Victory::Yes, Victory::No, Victory::No]);
    }

    #[test]
    fn an_empty_board_that_nothing_announces_takes_longer() {
        let victory =
            |age| asked(&[1, 1], &[0, 0], age, Player::Bot, |watch, position| watch.judge(position, &screen(0)));
        assert_eq!([2000, 2500].map(victory), [Victory::No, Victory::Unannounced]);
    }

    #[test]
    fn another_window_or_a_black_screen_must_stay() {
        let victory =
            |age| asked(&[1, 1], &[0, 0], age, Player::Nobody, |watch, position| watch.judge(position, &screen(200)));
        assert_eq!([3000, 4100].map(victory), [Victory::Showing, Victory::Yes]);
        let in_the_dark = |board: &[i32]| {
            asked(board, board, 0, Player::Bot, |watch, it| {
                [1200, 5000, 5300].map(|at| watch.is_won_in_the_dark(it, millis(at)))
            })
        };
        assert_eq!([in_the_dark(&[1, 1]), in_the_dark(&[1, 1, 2, 2])], [[false, false, true], [false; 3]]);
    }
}
