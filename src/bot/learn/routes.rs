//! Which legal paths a game takes on one board, and how likely it is to refuse a move for its path.

use super::evidence::Evidence;
use crate::bot::belief::{Attempt, Route};
use crate::bot::tiles::{Intent, Tiles};
use crate::game::{Board, Cell, EMPTY, Rules};

// The chance that a game refuses a route which has never worked.
const OUTSIDE_REFUSED: f32 = 0.3;
const HOLES_REFUSED: f32 = 0.1;
const WINDING_REFUSED: f32 = 0.02;
/// What each refusal adds to that, and what it adds once the route has worked.
const PER_REFUSAL: f32 = 0.3;
const PER_REFUSAL_IF_PROVEN: f32 = 0.15;

#[derive(Clone, Debug)]
pub struct Routes {
    /// Cells that no tile was ever seen in. Some games hide obstacles there.
    pub holes: Vec<Cell>,
    pub holes_are_open: Evidence,
    /// Some games search for a path in a way that misses those with two corners.
    takes_winding_paths: Evidence,
}

impl Routes {
    pub fn new(dealt: &Board) -> Self {
        let holes = dealt.cells().filter(|&cell| dealt[cell] == EMPTY).collect();
        Self { holes, holes_are_open: Evidence::default(), takes_winding_paths: Evidence::default() }
    }

    /// What the path of `intent` needs.
    pub fn of(&self, intent: &Intent, tiles: &Tiles, rules: &Rules) -> Route {
        let has_holes = intent.is_link() && !self.holes.is_empty();
        Route {
            is_outside: !tiles.allows(intent, &Rules { edge_paths: false, ..*rules }),
            crosses_holes: has_holes && !tiles.blocking(&self.holes).allows(intent, rules),
            is_winding: tiles.is_winding(intent, rules),
        }
    }

    /// The chance of a refusal. What is known of `edge_paths` holds for the whole game, and is kept elsewhere.
    pub fn doubt(&self, route: Route, edge_paths: Evidence) -> f32 {
        let needs = [
            (route.is_outside, edge_paths, OUTSIDE_REFUSED),
            (route.crosses_holes, self.holes_are_open, HOLES_REFUSED),
            (route.is_winding, self.takes_winding_paths, WINDING_REFUSED),
        ];
        let doubt = |(_, evidence, unproven): (bool, Evidence, f32)| match evidence.verdict() {
            Some(true) => evidence.contra * PER_REFUSAL_IF_PROVEN,
            _ => unproven + evidence.contra * PER_REFUSAL,
        };
        needs.into_iter().filter(|&(is_needed, ..)| is_needed).map(doubt).sum()
    }

    pub fn rule_out(&self, intent: &Intent, tiles: &Tiles, rules: &Rules) -> bool {
        self.takes_winding_paths.verdict() == Some(false) && tiles.is_winding(intent, rules)
    }

    pub fn worked(&mut self, route: Route) {
        if route.crosses_holes {
            self.holes_are_open.prove();
        }
        if route.is_winding {
            self.takes_winding_paths.prove();
        }
    }

    /// The game has refused `attempt` with this `chance`.
    pub fn refused(&mut self, attempt: &Attempt, chance: f32) {
        if attempt.route.crosses_holes {
            self.holes_are_open.contra += chance;
        } else if attempt.route.is_winding && !attempt.route.is_outside {
            self.takes_winding_paths.contra += chance * attempt.blame_on_route;
        }
    }

    pub fn saw(&mut self, board: &Board) {
        self.holes.retain(|&cell| board[cell] == EMPTY);
    }

    /// Drops what refusals have suggested. Returns whether there was any.
    pub fn forget(&mut self) -> bool {
        let had_any = self.holes_are_open.contra > 0.0 || self.takes_winding_paths.verdict() == Some(false);
        self.holes_are_open.contra = 0.0;
        // One more refusal will rule them out again.
        self.takes_winding_paths.contra = self.takes_winding_paths.contra.min(Evidence::REFUTED - Evidence::DOUBTED);
        had_any
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Move;

    #[test]
    fn a_path_through_a_hole_is_doubted_more_with_each_refusal_and_not_at_all_once_it_has_worked() {
        let (board, rules) = (Board::from_rows(&[[1, 0, 1]]), Rules { edge_paths: false, ..Rules::default() });
        let (tiles, mut routes) = (Tiles::new(&board), Routes::new(&board));
        let intent = tiles.intent(Move::Link(Cell::new(0, 0), Cell::new(0, 2)), &rules).unwrap();
        let route = routes.of(&intent, &tiles, &rules);
        let doubt = |routes: &Routes| routes.doubt(route, Evidence::default());
        assert_eq!(doubt(&routes), HOLES_REFUSED);
        routes.refused(&Attempt { route, ..Attempt::of(intent) }, 1.0);
        assert_eq!(doubt(&routes), HOLES_REFUSED + PER_REFUSAL);
        routes.worked(route);
        assert_eq!(doubt(&routes), 0.0);
    }
}
