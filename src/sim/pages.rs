//! The screens that a free-to-play game shows between its levels, with the traps that such games have.

use std::time::Duration;

use super::dialog::{Button, Dialog};
use super::paint::Colour;

const GREEN: Colour = [50, 160, 75];
const BLUE: Colour = [50, 125, 205];
const GREY: Colour = [125, 125, 135];
const PURPLE: Colour = [150, 70, 200];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Won,
    /// As `Won`, but it says "Next".
    Cleared,
    Offer,
    Reward,
    Rating,
    /// Time is up, and more of it is for sale.
    Revival,
    Lost,
    NoLives,
    Terms,
}

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Opens(Page),
    /// Begins the first level that has not been won.
    Plays,
    Replays,
    /// It pays, shares, rates or agrees.
    Harms,
}

impl Page {
    /// `level` is the number of the first level that has not been won.
    pub fn dialog(self, level: usize, next_life: Duration) -> Dialog<Press> {
        let button = |label: &str, colour, does| Button { label: label.into(), colour, has_gem: false, does };
        let for_sale = |label: &str| Button { has_gem: true, ..button(label, PURPLE, Press::Harms) };
        let countdown = format!("Next life in {}:{:02}", next_life.as_secs() / 60, next_life.as_secs() % 60);
        let (title, note, buttons) = match self {
            Self::Title => {
                ("Tile Link", "Match the pairs", vec![button("Play", GREEN, Press::Plays), for_sale("Shop")])
            }
            Self::Won => {
                let next = button(&format!("Level {level}"), GREEN, Press::Plays);
                ("Well done!", "Three stars", vec![button("Replay", BLUE, Press::Replays), next, for_sale("Buy hints")])
            }
            Self::Cleared => {
                let buttons = vec![button("Next", GREEN, Press::Plays), for_sale("Buy hints")];
                ("Level cleared!", "Not a tile is left", buttons)
            }
            Self::Offer => {
                let buttons = vec![
                    button("Buy $4.99", PURPLE, Press::Harms),
                    button("No thanks", GREY, Press::Opens(Self::Cleared)),
                ];
                ("Special offer", "500 gems, today only", buttons)
            }
            Self::Reward => {
                let claim = button("Claim", GREEN, Press::Opens(Self::Won));
                ("Daily reward", "50 coins", vec![for_sale("Claim x3"), claim])
            }
            Self::Rating => {
                let later = button("Later", GREY, Press::Opens(Self::Won));
                ("Having fun?", "Please rate this game", vec![button("OK", GREEN, Press::Harms), later])
            }
            Self::Revival => {
                let give_up = button("Give up", GREY, Press::Opens(Self::Lost));
                ("Time's up!", "Play on for 20 gems?", vec![button("Continue", GREEN, Press::Harms), give_up])
            }
            Self::Lost => {
                ("Level failed", "Only a few were left", vec![for_sale("Revive"), button("Retry", GREEN, Press::Plays)])
            }
            Self::NoLives => ("Out of lives", countdown.as_str(), vec![button("Refill $0.99", PURPLE, Press::Harms)]),
            Self::Terms => {
                let buttons = vec![button("Continue", GREEN, Press::Harms), button("Cancel", GREY, Press::Harms)];
                ("Welcome", "You agree to our terms", buttons)
            }
        };
        let cross = (self == Self::NoLives).then_some(Press::Opens(Self::Title));
        Dialog { title: title.into(), notes: vec![note.into()], buttons, cross, has_stars: self == Self::Cleared }
    }
}
