//! What words on a screen can mean. The tables in `words/` give the phrases; code knows only these.

use serde::{Deserialize, Serialize};

/// What a control does. Of two that may be tapped, the earlier one here is preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Shuffle,
    Next,
    Resume,
    /// Free after a win, and a purchase after a loss.
    Continue,
    /// A level that was lost.
    Retry,
    Start,
    Claim,
    /// "Level 27", which may as well be a heading.
    Level,
    GiveUp,
    Decline,
    /// A level's number on a map.
    Map,
    /// The same level, whether it was won, lost or is going on.
    Again,
    Difficulty,
    /// "Tap anywhere".
    Anywhere,
    /// A play triangle.
    Play,
    NewGame,
    /// The word, or a cross.
    Close,
    Confirm,
    Back,
    Home,
    /// A screen's only button, whose words are not known.
    OnlyButton,
}

impl Way {
    /// Whether it leaves a dialog without taking up what that offers.
    pub fn is_out(self) -> bool {
        matches!(self, Self::GiveUp | Self::Decline | Self::Close | Self::Back | Self::Home)
    }

    /// Whether it says yes to whatever the screen asks, so that only the screen tells what it does.
    pub fn is_vague(self) -> bool {
        matches!(self, Self::Continue | Self::Claim | Self::Anywhere | Self::Play | Self::Confirm | Self::OnlyButton)
    }

    /// Whether it begins a level, and so would end one that is going on.
    pub fn begins_a_level(self) -> bool {
        use Way::*;
        matches!(self, Next | Retry | Start | Level | Again | Difficulty | Map | NewGame)
    }

    pub fn repeats_a_level(self) -> bool {
        matches!(self, Self::Retry | Self::Again | Self::NewGame)
    }
}

/// What a screen announces. Of two that it names, the earlier one here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    NoLives,
    Lost,
    NoMoves,
    Paused,
    Won,
    Reward,
}

/// What llk never takes up. Of two that a screen names, the earlier one here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Danger {
    /// Real money.
    Money,
    Consent,
    Login,
    Reset,
    /// What an advert itself says: "Install", "Ad".
    Advert,
    /// A price in the game's own coins.
    Price,
    Shop,
    /// An offer to watch an advert.
    Video,
    Share,
    Rate,
    Quit,
    /// A link to terms or a privacy policy.
    Terms,
}

/// Words that are no control and no news by themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aside {
    /// May stand in any label: "now", "please".
    Filler,
    /// Likewise, and shows that the app is a game: "level", "score".
    Game,
    /// How often something is left: "(3)".
    Count,
    /// "x2": a count, or a reward for an advert.
    Times,
    /// "Coins", which a screen may give or take.
    Currency,
    Question,
    /// A control that leads nowhere that llk wants to go: "Settings".
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Meaning {
    Way(Way),
    Topic(Topic),
    Danger(Danger),
    Aside(Aside),
}

impl Meaning {
    /// The meaning that has this name in the tables and in the config.
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(serde::de::value::StrDeserializer::<serde::de::value::Error>::new(name)).ok()
    }
}
