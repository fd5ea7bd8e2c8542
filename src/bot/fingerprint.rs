//! Tells one game from another, even within one app such as a browser.

use serde::{Deserialize, Serialize};

use crate::vision::Sketch;

/// The most kinds kept of a board.
const KINDS: usize = 24;

/// The app, and a coarse picture of some of its tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// `None` where the device does not say.
    pub package: Option<String>,
    looks: Vec<Sketch>,
}

impl Fingerprint {
    pub fn new(package: Option<String>, looks: impl IntoIterator<Item = Sketch>) -> Self {
        Self { package, looks: looks.into_iter().take(KINDS).collect() }
    }

    /// Each level deals only some of a game's kinds, so a quarter in common will do.
    pub fn same_game(&self, other: &Self) -> bool {
        let is_shared = |look: &&Sketch| other.looks.iter().any(|theirs| look.sameness(theirs) > 0.0);
        let shared = self.looks.iter().filter(is_shared).count();
        self.package == other.package && 4 * shared >= self.looks.len().min(other.looks.len()).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(package: &str, shades: &[u8]) -> Fingerprint {
        Fingerprint::new(Some(package.into()), shades.iter().map(|&shade| Sketch(vec![shade; 12])))
    }

    #[test]
    fn a_game_is_its_app_and_its_tiles() {
        let known = game("browser", &[10, 60, 110, 160]);
        assert!(known.same_game(&game("browser", &[62, 200, 240])));
        assert!(!known.same_game(&game("browser", &[35, 85, 200])) && !known.same_game(&game("chat", &[10, 60])));
    }
}
