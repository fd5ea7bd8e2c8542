//! What came before a screen.

use super::meaning::{Topic, Way};

/// How the latest board stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// There has been none.
    #[default]
    Start,
    Won,
    Lost,
    /// It has been gone for a while, and nothing has said why.
    Gone,
    /// It is partly hidden, or has only just gone.
    GoingOn,
    DeadEnd,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Situation {
    pub stage: Stage,
    /// Whether llk has seen a board in this app.
    pub is_a_game: bool,
    pub may_shuffle: bool,
}

impl Stage {
    /// What a screen announces outranks what the bot believes, but a board that has no move is not won.
    pub fn given(self, topic: Option<Topic>) -> Self {
        match topic {
            Some(Topic::Lost | Topic::NoLives) => Self::Lost,
            Some(Topic::Won) if self != Self::DeadEnd => Self::Won,
            Some(Topic::NoMoves) if self != Self::Lost => Self::DeadEnd,
            Some(Topic::Paused) => Self::GoingOn,
            _ => self,
        }
    }

    /// The way in whose place `way` stands in the order of preference. Whatever a button that repeats a level is
    /// called, it is the way on after a loss, and a last resort after a win.
    pub fn rank(self, way: Way) -> Way {
        match (self, way) {
            (Self::Lost | Self::DeadEnd, Way::Again) => Way::Retry,
            (Self::Won, Way::Retry) => Way::Again,
            _ => way,
        }
    }
}
