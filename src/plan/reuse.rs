//! Picks up an earlier plan on a board that may have changed since.

use super::meter::Stop;
use super::moves::step_of;
use super::search::Search;
use crate::game::{Matching, Move};

/// Offers `previous` with the moves already made dropped.
pub fn offer_previous(search: &mut Search, previous: &[Move]) -> Result<(), Stop> {
    // Once tiles have slid, a move that was made can be legal again: cutting it off is the surer way.
    let most_taken = if search.layout().rules.matching == Matching::Cross { 4 } else { 2 };
    let tiles = search.start.remaining();
    for length in (tiles.div_ceil(most_taken)..=previous.len().min(tiles / 2)).rev() {
        replay(search, &previous[previous.len() - length..], Illegal::Ends)?;
    }
    // When taps get lost, the moves made are not the first ones.
    replay(search, previous, Illegal::IsSkipped)
}

#[derive(PartialEq)]
enum Illegal {
    Ends,
    IsSkipped,
}

fn replay(search: &mut Search, moves: &[Move], illegal: Illegal) -> Result<(), Stop> {
    let (mut position, mut steps) = (search.start.clone(), Vec::new());
    for &planned in moves {
        match step_of(&position, planned) {
            Some(step) if steps.is_empty() && search.refused.contains(&step) => break,
            Some(step) => {
                position.play(step);
                steps.push(step);
            }
            None if illegal == Illegal::Ends => break,
            None => {}
        }
    }
    search.offer(position.remaining(), || steps)
}
