//! Between the rules' [`Move`]s and the search's [`Step`]s.

use super::position::Position;
use super::space::Spot;
use super::step::Step;
use crate::game::{Cell, Matching, Move};

/// The step that `played` is in `position`, if it is legal.
pub fn step_of(position: &Position, played: Move) -> Option<Step> {
    let layout = position.layout;
    let spot = |cell: Cell| (cell.row < layout.rows && cell.col < layout.cols).then(|| Spot::of(cell));
    let step = match (layout.rules.matching, played) {
        (Matching::Cross, Move::Cross(cell)) => Step::Cross(spot(cell)?),
        (Matching::Link, Move::Link(a, b)) => {
            let (a, b) = (position.tile_at(spot(a)?)?, position.tile_at(spot(b)?)?);
            (a != b && layout.kind_of(a) == layout.kind_of(b)).then(|| Step::link(a, b))?
        }
        _ => return None,
    };
    position.allows(step).then_some(step)
}

pub fn move_of(position: &Position, step: Step) -> Move {
    match step {
        Step::Link(a, b) => {
            let (a, b) = (position.spot_of(a).cell(), position.spot_of(b).cell());
            Move::Link(a.min(b), a.max(b))
        }
        Step::Cross(spot) => Move::Cross(spot.cell()),
    }
}

/// The moves that play `steps` one after the other from `start`.
pub fn moves_of(start: &Position, steps: &[Step]) -> Vec<Move> {
    let mut position = start.clone();
    let play = |&step: &Step| {
        let played = move_of(&position, step);
        position.play(step);
        played
    };
    steps.iter().map(play).collect()
}
