//! What the bot has learnt of a game, in words.

use crate::bot::{Lesson, Profile};
use crate::game::Mismatch;
use crate::words::{Phrase, Worded, phrase};

impl Worded for Lesson {
    fn phrase(&self) -> Phrase {
        match *self {
            Self::Gravity(gravity) => phrase!("lesson-gravity", mode = gravity.to_string()),
            Self::GravityShifts(_) => phrase!("lesson-gravity-shifts"),
            Self::EdgePaths(true) => phrase!("lesson-edge-paths"),
            Self::EdgePaths(false) => phrase!("lesson-no-edge-paths"),
            Self::LockMs(gap) => phrase!("lesson-lock", ms = gap),
            Self::Mismatch(Mismatch::Clears) => phrase!("lesson-mismatch-clears"),
            Self::Mismatch(Mismatch::Moves) => phrase!("lesson-mismatch-moves"),
            Self::Mismatch(Mismatch::Keeps) => phrase!("lesson-mismatch-keeps"),
            Self::Obstacle(kind) => phrase!("lesson-obstacle", kind = kind),
            Self::Class([first, second]) => phrase!("lesson-class", first = first, second = second),
            Self::UpsideDown(_) => phrase!("lesson-upside-down"),
        }
    }
}

impl Worded for Profile {
    fn phrase(&self) -> Phrase {
        let classes = self.has_classes().then(|| phrase!("lesson-some-classes"));
        Phrase::list(self.lessons().iter().map(Lesson::phrase).chain(classes)).unwrap_or(phrase!("lesson-none"))
    }
}
