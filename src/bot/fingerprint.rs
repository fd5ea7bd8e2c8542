//! Tells one game from another, even within one app such as a browser.

use serde::{Deserialize, Serialize};

/// The most kinds kept of a board.
const KINDS: usize = 24;
/// The mean difference in a channel below which two tiles are the same art.
const SAME_ART: u32 = 6;

/// The app, and a coarse picture of some of its tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// `None` where the device does not say.
    pub package: Option<String>,
    looks: Vec<Vec<u8>>,
}

impl Fingerprint {
    pub fn new(package: Option<String>, looks: impl IntoIterator<Item = Vec<u8>>) -> Self {
        Self { package, looks: looks.into_iter().take(KINDS).collect() }
    }

    /// Each level deals only some of a game's kinds, so a quarter in common will do.
    pub fn same_game(&self, other: &Self) -> bool {
        let gap = |a: &[u8], b: &[u8]| a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>();
        let is_same = |a: &Vec<u8>, b: &Vec<u8>| a.len() == b.len() && gap(a, b) < SAME_ART * a.len() as u32;
        let shared = self.looks.iter().filter(|look| other.looks.iter().any(|theirs| is_same(look, theirs))).count();
        self.package == other.package && 4 * shared >= self.looks.len().min(other.looks.len()).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(package: &str, shades: &[u8]) -> Fingerprint {
        Fingerprint::new(Some(package.into()), shades.iter().map(|&shade| vec![shade; 12]))
    }

    #[test]
    fn a_game_is_its_app_and_its_tiles() {
        let known = game("browser", &[10, 60, 110, 160]);
        assert!(known.same_game(&game("browser", &[62, 200, 240])));
        assert!(!known.same_game(&game("browser", &[35, 85, 200])) && !known.same_game(&game("chat", &[10, 60])));
    }
}
