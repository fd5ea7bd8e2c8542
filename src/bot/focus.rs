//! Keeps taps from reaching anything but the game.

use std::time::Duration;

use super::millis;
use crate::device::{Focus, package_of};

/// How long an answer is trusted.
const SHELF_LIFE: Duration = millis(100);

pub struct FocusGuard {
    /// The game's package, and its activity once that is known: the one set, or the first whose board was tapped.
    game: Option<String>,
    answer: Option<(Focus, Duration)>,
}

impl FocusGuard {
    pub fn new(game: Option<String>) -> Self {
        Self { game, answer: None }
    }

    pub fn is_stale(&self, now: Duration) -> bool {
        self.answer.as_ref().is_none_or(|(_, at)| now > *at + SHELF_LIFE)
    }

    pub fn hear(&mut self, focus: Focus, now: Duration) {
        self.answer = Some((focus, now));
    }

    /// The package that has the focus.
    pub fn package(&self) -> Option<&str> {
        if let Some((Focus::App(app), _)) = &self.answer { Some(package_of(app)) } else { None }
    }

    /// What has the focus, if it is not the game's board. Adverts and chats can be activities of the same package.
    pub fn intruder(&self) -> Option<&str> {
        let is_other = |app: &str, game: &str| if game.contains('/') { app != game } else { package_of(app) != game };
        match &self.answer.as_ref()?.0 {
            Focus::App(app) if self.game.as_ref().is_some_and(|game| is_other(app, game)) => Some(app),
            Focus::System(window) => Some(window),
            _ => None,
        }
    }

    /// Whether a taught button may be tapped, which it may on any activity of the game's package.
    pub fn allows_buttons(&self) -> bool {
        self.intruder().is_none() || self.package().is_some_and(|app| self.game.as_deref().map(package_of) == Some(app))
    }

    /// What has the focus is the game. A button may lie on another activity than the board.
    pub fn tapped(&mut self, on_board: bool) {
        if let (Some((Focus::App(app), _)), None) = (&self.answer, self.intruder()) {
            let known = if on_board { app } else { self.game.as_deref().unwrap_or(package_of(app)) };
            self.game = Some(known.to_owned());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_advert_of_the_game_takes_buttons_but_no_moves() {
        let mut guard = FocusGuard::new(None);
        guard.hear(Focus::App("game/.Board".into()), Duration::ZERO);
        guard.tapped(true);
        let mut allowed = |app: &str| {
            guard.hear(Focus::App(app.into()), Duration::ZERO);
            (guard.intruder().is_none(), guard.allows_buttons())
        };
        assert_eq!(
            ["game/.Board", "game/ads.Ad", "shop/.Main"].map(&mut allowed),
            [(true, true), (false, true), (false, false)]
        );
    }
}
