//! What all methods of search share, and which of them runs when.

use std::thread;

use fastrand::Rng;

use super::layout::Layout;
use super::lister::Lister;
use super::meter::{Meter, Stop};
use super::moves::Step;
use super::position::Position;
use super::{beam, exhaust, pairing};
use crate::game::Matching;

/// Beams up to this width take a few milliseconds, which is not worth a second thread.
const NARROW_BEAM: usize = 8;
/// Color Tiles is open for most of the game, so a blind dive that backs up near its end usually clears it.
const CROSS_DIVES: usize = 16;

#[derive(Clone)]
pub struct Line {
    pub steps: Vec<Step>,
    pub remaining: usize,
}

#[derive(Clone)]
pub struct Search<'a> {
    pub start: &'a Position<'a>,
    /// Steps that may not come first.
    pub refused: &'a [Step],
    pub best: Line,
    /// Proved: no plan leaves fewer tiles.
    pub floor: usize,
    pub meter: Meter<'a>,
    pub rng: Rng,
}

impl<'a> Search<'a> {
    pub fn new(start: &'a Position<'a>, refused: &'a [Step], seed: u64, meter: Meter<'a>) -> Self {
        let best = Line { steps: Vec::new(), remaining: start.remaining() };
        Self { start, refused, best, floor: start.stranded(), meter, rng: Rng::with_seed(seed) }
    }

    /// Searches until nothing better can exist or the budget is spent.
    pub fn run(&mut self) {
        if self.is_done() {
            return;
        }
        if self.layout().is_monotone() {
            let _ = pairing::search(self);
        } else if self.try_quickly().is_ok() {
            self.race();
        }
    }

    fn try_quickly(&mut self) -> Result<(), Stop> {
        let dives = if self.layout().rules.matching == Matching::Cross { CROSS_DIVES } else { 1 };
        (0..dives).try_for_each(|_| exhaust::dive(self))?;
        beam::widths(1).take_while(|&width| width <= NARROW_BEAM).try_for_each(|width| beam::search(self, width))
    }

    /// Runs the beam, which finds plans, beside the exhaustive search, which proves that there is none.
    /// The one that is done after less work wins, so the result does not hang on timing.
    fn race(&mut self) {
        let mut prover = self.clone();
        thread::scope(|scope| {
            // Where no thread can be had, the beam runs alone.
            let _ = thread::Builder::new().spawn_scoped(scope, || exhaust::search(&mut prover));
            let _ = beam::widths(2 * NARROW_BEAM).try_for_each(|width| beam::search(self, width));
        });
        if prover.rank() < self.rank() {
            *self = prover;
        }
    }

    /// Lower is better.
    fn rank(&self) -> (bool, u64) {
        if self.is_done() { (false, self.meter.spent()) } else { (true, self.best.remaining as u64) }
    }

    pub fn layout(&self) -> &'a Layout {
        self.start.layout
    }

    pub fn is_done(&self) -> bool {
        self.best.remaining <= self.floor
    }

    /// Keeps a line of play if it leaves fewer tiles than any before it.
    pub fn offer(&mut self, remaining: usize, steps: impl FnOnce() -> Vec<Step>) -> Result<(), Stop> {
        if remaining < self.best.remaining {
            self.best = Line { steps: steps(), remaining };
        }
        self.stop_if_done()
    }

    /// Records the proof that no plan leaves fewer than `floor` tiles.
    pub fn prove(&mut self, floor: usize) -> Result<(), Stop> {
        self.floor = self.floor.max(floor);
        self.stop_if_done()
    }

    fn stop_if_done(&self) -> Result<(), Stop> {
        if self.is_done() {
            self.meter.finish();
            return Err(Stop);
        }
        Ok(())
    }

    /// Lists the steps worth trying in `position`, and says whether a best plan is sure to begin with one of them.
    pub fn list_choices(&mut self, lister: &mut Lister, position: &Position) -> Result<bool, Stop> {
        let complete = lister.list(position);
        self.meter.charge(lister.cost)?;
        if position.remaining() == self.start.remaining() {
            lister.steps.retain(|step| !self.refused.contains(step));
        } else if let Some(&step) = lister.steps.iter().find(|&&step| is_harmless(position, step)) {
            lister.steps.clear();
            lister.steps.push(step);
            return Ok(true);
        }
        Ok(complete)
    }
}

/// The last pair of a kind, with nothing behind either tile, only ever stands in the way.
fn is_harmless(position: &Position, step: Step) -> bool {
    let layout = position.layout;
    let Step::Link(a, b) = step else { return false };
    let ends_lane = |tile| position.tile_at(layout.behind(position.spot_of(tile))).is_none();
    position.counts()[layout.kind_of(a)] == 2 && !layout.lanes_cross && ends_lane(a) && ends_lane(b)
}
