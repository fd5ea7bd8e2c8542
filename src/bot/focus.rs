//! Keeps taps from reaching anything but the game.

use std::time::Duration;

use super::millis;
use crate::device::{Focus, package_of};

/// How long an answer is trusted.
const SHELF_LIFE: Duration = millis(100);
/// On a split screen the first tap moves the focus to the game, and the device says so within this time.
const FOLLOWS_TOUCH: Duration = millis(1000);
/// The words by which advert kits name their activities and packages.
const ADVERT_WORDS: [&str; 10] =
    ["ad", "ads", "advert", "interstitial", "rewarded", "openadsdk", "applovin", "mbridge", "ironsource", "vungle"];

/// What has the focus, where llk may tap something other than a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    /// `None` where the device does not say.
    pub package: Option<&'a str>,
    /// Whether a board has been seen in this very activity. A chat may share its package with a game.
    pub is_a_game: bool,
    pub is_in_a_games_package: bool,
    pub is_advert: bool,
}

pub struct FocusGuard {
    /// The game's package, and its activity once that is known: the one set, or that in which a match was made.
    game: Option<String>,
    /// What the user set.
    pinned: Option<String>,
    /// When a tile was last tapped before the focus moved or a match was made. The taps before it may have been lost.
    early_tap: Option<Duration>,
    /// The app that had the focus at the latest tap on a tile, with when that began.
    tapped_in: Option<(String, Duration)>,
    /// Until the game is known: the package in which llk has begun to tap its way to a board.
    candidate: Option<String>,
    /// The activities in which earlier runs played.
    remembered: Vec<String>,
    answer: Option<(Focus, Duration)>,
    /// When an answer last said that an intruder had gone.
    came_back: Duration,
}

impl FocusGuard {
    pub fn new(game: Option<String>) -> Self {
        Self {
            pinned: game.clone(),
            game,
            early_tap: None,
            tapped_in: None,
            candidate: None,
            remembered: Vec::new(),
            answer: None,
            came_back: Duration::ZERO,
        }
    }

    pub fn game(&self) -> Option<&str> {
        self.game.as_deref()
    }

    pub fn is_stale(&self, now: Duration) -> bool {
        self.answer.as_ref().is_none_or(|(_, at)| now > *at + SHELF_LIFE)
    }

    /// Returns whether the focus has moved.
    pub fn hear(&mut self, focus: Focus, now: Duration) -> bool {
        let has_moved = self.answer.as_ref().is_none_or(|(earlier, _)| *earlier != focus);
        if has_moved && self.early_tap.is_some_and(|at| now < at + FOLLOWS_TOUCH) {
            (self.game, self.tapped_in) = (self.pinned.clone(), None);
        }
        let had_an_intruder = self.intruder().is_some();
        self.answer = Some((focus, now));
        if had_an_intruder && self.intruder().is_none() {
            self.came_back = now;
        }
        has_moved
    }

    pub fn recall(&mut self, app: String) {
        self.remembered.push(app);
    }

    /// The app that has the focus, as `package/activity`.
    pub fn app(&self) -> Option<&str> {
        if let Some((Focus::App(app), _)) = &self.answer { Some(app) } else { None }
    }

    pub fn package(&self) -> Option<&str> {
        self.app().map(package_of)
    }

    /// What has the focus, if it is not the game's board. Adverts and chats can be activities of the same package.
    pub fn intruder(&self) -> Option<&str> {
        let is_other = |app: &str, game: &str| if game.contains('/') { app != game } else { package_of(app) != game };
        match &self.answer.as_ref()?.0 {
            Focus::App(app) if self.game.as_ref().is_some_and(|game| is_other(app, game)) => Some(app),
            Focus::App(app) if self.game.is_none() && names_an_advert(app) => Some(app),
            Focus::System(window) => Some(window),
            _ => None,
        }
    }

    /// Whether a capture that began `at` this time may show an intruder, even if that has gone since.
    pub fn may_show_an_intruder(&self, at: Duration) -> bool {
        self.intruder().is_some() || at < self.came_back
    }

    /// `None` in a system window, or in another app than the one that llk is playing.
    pub fn place(&self) -> Option<Place<'_>> {
        let app = match &self.answer.as_ref()?.0 {
            Focus::App(app) => app,
            Focus::System(_) => return None,
            Focus::Unknown => {
                return Some(Place { package: None, is_a_game: true, is_in_a_games_package: true, is_advert: false });
            }
        };
        let package = package_of(app);
        if self.game.as_ref().or(self.candidate.as_ref()).is_some_and(|chosen| package_of(chosen) != package) {
            return None;
        }
        let mut games = self.game.iter().chain(&self.remembered);
        let is_advert = self.game.as_ref() != Some(app) && names_an_advert(app);
        Some(Place {
            package: Some(package),
            is_a_game: !is_advert && games.clone().any(|game| game == app || game == package),
            is_in_a_games_package: games.any(|game| package_of(game) == package),
            is_advert,
        })
    }

    pub fn tapped_a_tile(&mut self, at: Duration) {
        let is_in_the_same_app = self.tapped_in.as_ref().map(|(app, _)| app.as_str()) == self.app();
        if self.early_tap.is_none() || (is_in_the_same_app && self.game == self.pinned) {
            self.early_tap = Some(at);
        }
        if !is_in_the_same_app {
            self.tapped_in = self.app().map(|app| (app.to_owned(), at));
        }
    }

    /// A frame has shown that the tap `at` this time made a match, so the app that took it is the game.
    pub fn match_was_made(&mut self, at: Duration) {
        if let Some((app, _)) = self.tapped_in.as_ref().filter(|&&(_, since)| since <= at) {
            self.game = Some(app.clone());
        }
    }

    pub fn tapped_a_control(&mut self) {
        self.candidate = self.package().map(str::to_owned);
    }
}

fn names_an_advert(app: &str) -> bool {
    let activity = app.split_once('/').map_or("", |(_, activity)| activity);
    let activity = activity.strip_prefix(package_of(app)).unwrap_or(activity);
    let mut spaced = String::new();
    for (previous, letter) in [' '].into_iter().chain(activity.chars()).zip(activity.chars()) {
        if previous.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(letter.to_ascii_lowercase());
    }
    spaced.split(|letter: char| !letter.is_alphabetic()).any(|word| ADVERT_WORDS.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn focused(guard: &mut FocusGuard, app: &str) {
        guard.hear(Focus::App(app.into()), FOLLOWS_TOUCH);
    }

    #[test]
    fn the_game_is_where_a_match_was_made_once_the_focus_has_followed_the_first_tap() {
        let mut guard = FocusGuard::new(None);
        for (app, at) in [("chat/.Main", 0), ("game/.Board", 600)] {
            guard.hear(Focus::App(app.into()), millis(at));
            guard.match_was_made(millis(0));
            assert_eq!(guard.game(), None);
            guard.tapped_a_tile(millis(at));
            guard.match_was_made(millis(at));
        }
        focused(&mut guard, "chat/.Main");
        assert_eq!(guard.intruder(), Some("chat/.Main"));
    }

    #[test]
    fn only_the_games_own_activity_takes_moves_and_only_its_package_takes_buttons() {
        let mut guard = FocusGuard::new(None);
        focused(&mut guard, "game/.Board");
        guard.tapped_a_tile(Duration::ZERO);
        guard.match_was_made(Duration::ZERO);
        let seen = ["game/.Board", "game/ads.Ad", "game/.Chat", "shop/.Main"].map(|app| {
            focused(&mut guard, app);
            (guard.intruder().is_none(), guard.place().map(|place| (place.is_a_game, place.is_advert)))
        });
        assert_eq!(
            seen,
            [(true, Some((true, false))), (false, Some((false, true))), (false, Some((false, false))), (false, None)]
        );
    }

    #[test]
    fn an_advert_takes_no_moves_even_before_the_game_is_known() {
        let mut guard = FocusGuard::new(None);
        focused(&mut guard, "game/ads.Ad");
        assert_eq!(guard.intruder(), Some("game/ads.Ad"));
    }

    #[test]
    fn a_tap_on_a_control_does_not_make_an_app_the_game() {
        let mut guard = FocusGuard::new(None);
        focused(&mut guard, "player/.Main");
        guard.tapped_a_control();
        assert!(guard.place().is_some_and(|place| !place.is_a_game && !place.is_in_a_games_package));
        focused(&mut guard, "game/.Board");
        assert_eq!((guard.intruder(), guard.place()), (None, None), "a board is played there, but no control is tried");
    }

    #[test]
    fn an_advert_is_known_by_a_whole_word_of_its_activity() {
        let adverts =
            ["g/com.google.android.gms.ads.AdActivity", "g/com.qq.e.ads.PortraitADActivity", "g/.InterstitialActivity"];
        let others = ["g/.LoadActivity", "g/.AddressBook", "com.ads.g/com.ads.g.Main", "com.tencent.mm/.ui.LauncherUI"];
        assert!(adverts.into_iter().all(names_an_advert) && !others.into_iter().any(names_an_advert));
    }
}
