//! A game that has no life left is left alone until it has one again.

use std::time::Duration;

use crate::menu::{Scene, Topic};

/// How long to wait if the game does not say; and the least and the most if it does.
const USUAL: Duration = Duration::from_secs(600);
const SHORTEST: Duration = Duration::from_secs(30);
const LONGEST: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rest {
    pub length: Duration,
    pub until: Duration,
}

impl Rest {
    /// The rest that `scene` calls for, if any.
    pub fn after(scene: &Scene, now: Duration) -> Option<Self> {
        let length = scene.countdown.map_or(USUAL, |countdown| countdown.clamp(SHORTEST, LONGEST));
        (scene.topic == Some(Topic::NoLives)).then_some(Self { length, until: now + length })
    }
}
