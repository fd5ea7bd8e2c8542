//! Decides whether a board is cleared. That needs evidence: no tile in a clear view of the board, or a new scene
//! right after the last tiles that could be matched.

use std::time::Duration;

use super::belief::Selection;
use super::millis;
use super::policy::WIN_WAIT;
use super::round::{Round, Sight};
use super::tiles::Tile;
use crate::game::{Board, Cell, EMPTY, Matching};
use crate::vision::Thumbnail;

/// The share of the screen that changes with the scene.
const NEW_SCENE: f32 = 0.25;
/// A scene that changes later than this after a match may as well say that time is up.
const ANNOUNCED_WITHIN: Duration = millis(4000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victory {
    No,
    /// The game seems to be announcing it, so the screen is no board to be explained.
    Showing,
    Yes,
    /// The board is empty and nothing announces it: cleared, unless tiles lie outside the lattice.
    Unannounced,
}

pub struct Judge {
    /// The screen as it was while there were tiles to match.
    in_play: Thumbnail,
    /// A later screen, whose tiles may all be obstacles, and their count. It was in play if some of them go.
    unproven: Option<(Thumbnail, usize)>,
}

impl Judge {
    pub fn new(screen: &Thumbnail) -> Self {
        Self { in_play: screen.clone(), unproven: None }
    }

    /// For a round that has just looked at `screen`.
    pub fn judge(&mut self, round: &Round, screen: &Thumbnail) -> Victory {
        let (view, (left, at_stake)) = (&round.view, best_case(round));
        let is_empty = left.cells().all(|cell| left[cell] == EMPTY);
        let may_be_obstacles = round.matching() == Matching::Link && round.experience.traits.may_be_cleared(&left);
        let is_clear = round.sight == Sight::Clear && !view.veiled;
        let Some(last_tap) = round.last_tap.filter(|_| is_empty || may_be_obstacles) else {
            if is_clear {
                *self = Self::new(screen);
            }
            return Victory::No;
        };
        let tiles = round.belief.tiles();
        // Or else the tiles that go, match by match, would add up to a new scene.
        if let Some((earlier, _)) = self.unproven.take_if(|(_, count)| tiles.count() < *count) {
            self.in_play = earlier;
        }
        if is_clear && view.tile_count() == tiles.count() {
            self.unproven = Some((screen.clone(), tiles.count()));
        }
        let is_refilled = view.tile_count() > 2 * tiles.count() + 4;
        let is_gone = !is_empty && left.cells().all(|cell| view.at(cell).kind().is_none());
        let is_new_scene = is_refilled || is_gone || view.veiled || self.in_play.changed_share(screen) > NEW_SCENE;
        // Part of a new scene may pass for one of the tiles.
        let still_shows =
            |&&tile: &&Tile| tiles.cell_of(tile).is_some_and(|cell| view.at(cell).kind() == Some(tiles.look(tile)));
        if !is_refilled && at_stake.iter().filter(still_shows).count() > usize::from(is_new_scene) {
            return Victory::No;
        }
        let last_match =
            round.belief.moves().last().map(|(_, at)| at).or(round.belief.last_match()).unwrap_or(last_tap);
        let age = view.taken.start.saturating_sub(last_tap);
        match (is_empty, is_new_scene || (left.tile_count() <= 1 && view.overlaid)) {
            (false, true) if view.taken.start > last_match + ANNOUNCED_WITHIN => Victory::No,
            // A banner over a move that failed is gone by then, and a flash of the whole screen sooner.
            (_, true) if age < if is_empty && is_new_scene { WIN_WAIT / 2 } else { WIN_WAIT } => Victory::Showing,
            (_, true) => Victory::Yes,
            (true, false) if age > 2 * WIN_WAIT && view.tile_count() == 0 => Victory::Unannounced,
            _ => Victory::No,
        }
    }
}

/// The looks left if every tap under way worked, and the tiles that would be gone. Where the twin may have been
/// selected, any tap on a tile may have matched.
fn best_case(round: &Round) -> (Board, Vec<Tile>) {
    let (belief, mut left) = (&round.belief, round.hoped());
    let mut gone: Vec<Tile> = belief.moves().flat_map(|(attempt, _)| attempt.intent.tiles.clone()).collect();
    let is_unsure = matches!(belief.selection(), Selection::Unsure(_)) || round.experience.failures > 0;
    if let Some(tap) = belief.taps().last().filter(|tap| is_unsure && tap.completes().is_none()) {
        let twins: Vec<Cell> = left.tiles().filter(|&cell| left[cell] == left[tap.cell]).collect();
        if twins.len() == 2 {
            gone.extend(twins.iter().filter_map(|&cell| belief.tiles().at(cell)));
            twins.into_iter().for_each(|cell| left[cell] = EMPTY);
        }
    }
    (left, gone)
}
