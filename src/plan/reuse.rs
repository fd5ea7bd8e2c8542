//! Picks up an earlier plan on a board that may have changed since.

use super::search::Search;
use crate::game::Move;

/// Offers each way to read `previous` with the moves already made dropped.
pub fn offer_previous(search: &mut Search, previous: &[Move]) {
    let mut position = search.start.clone();
    let mut steps = Vec::new();
    // The moves made may be any few of the first, as taps get lost. Once tiles have slid, a move
    // that was made can also be legal again, and only cutting it off drops it.
    for cut in 0..previous.len() {
        position.copy_from(search.start);
        steps.clear();
        for &planned in &previous[cut..] {
            match position.step_of(planned) {
                Some(step) if steps.is_empty() && search.refused.contains(&step) => break,
                Some(step) => {
                    position.play(step);
                    steps.push(step);
                }
                None if cut > 0 => break,
                None => {}
            }
        }
        let offered = search.offer(position.remaining(), || steps.clone());
        if offered.and_then(|()| search.meter.charge(steps.len() * 50)).is_err() {
            return;
        }
    }
}
