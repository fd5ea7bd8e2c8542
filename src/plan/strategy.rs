//! Which method of search runs when.

use std::thread;

use super::meter::Stop;
use super::search::Search;
use super::{beam, exhaust, pairing};
use crate::game::Matching;

/// Beams up to this width take a few milliseconds, which is not worth a second thread.
const NARROW_BEAM: usize = 8;
/// Color Tiles is open for most of the game, so a blind dive that backs up near its end usually clears it.
const CROSS_DIVES: usize = 16;

/// Searches until nothing better can exist or the budget is spent.
pub fn run(search: &mut Search) {
    if search.is_done() {
        return;
    }
    if search.layout().is_monotone() {
        let _ = pairing::search(search);
    } else if try_quickly(search).is_ok() {
        race(search);
    }
}

fn try_quickly(search: &mut Search) -> Result<(), Stop> {
    let dives = if search.layout().rules.matching == Matching::Cross { CROSS_DIVES } else { 1 };
    (0..dives).try_for_each(|_| exhaust::dive(search))?;
    beam::widths(1).take_while(|&width| width <= NARROW_BEAM).try_for_each(|width| beam::search(search, width))
}

/// Runs the beam, which finds plans, beside the exhaustive search, which proves that there is none.
/// The one that is done after less work wins, so the result does not hang on timing.
fn race(search: &mut Search) {
    let mut prover = search.clone();
    thread::scope(|scope| {
        // Where no thread can be had, the beam runs alone.
        let _ = thread::Builder::new().spawn_scoped(scope, || exhaust::search(&mut prover));
        let _ = beam::widths(2 * NARROW_BEAM).try_for_each(|width| beam::search(search, width));
    });
    if rank(&prover) < rank(search) {
        *search = prover;
    }
}

/// Lower is better.
fn rank(search: &Search) -> (bool, u64) {
    if search.is_done() { (false, search.meter.spent()) } else { (true, search.best.remaining as u64) }
}
