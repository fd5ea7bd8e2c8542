//! What all methods of search share: the best plan so far, the proved bound and the budget.

use fastrand::Rng;

use super::layout::Layout;
use super::lister::Lister;
use super::meter::{Meter, Stop};
use super::position::Position;
use super::step::Step;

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
    pub lower_bound: usize,
    pub meter: Meter<'a>,
    pub rng: Rng,
}

impl<'a> Search<'a> {
    pub fn new(start: &'a Position<'a>, refused: &'a [Step], seed: u64, meter: Meter<'a>) -> Self {
        let best = Line { steps: Vec::new(), remaining: start.remaining() };
        Self { start, refused, best, lower_bound: start.stranded(), meter, rng: Rng::with_seed(seed) }
    }

    pub fn layout(&self) -> &'a Layout {
        self.start.layout
    }

    pub fn is_done(&self) -> bool {
        self.best.remaining <= self.lower_bound
    }

    /// Keeps a line of play if it leaves fewer tiles than any before it.
    pub fn offer(&mut self, remaining: usize, steps: impl FnOnce() -> Vec<Step>) -> Result<(), Stop> {
        if remaining < self.best.remaining {
            self.best = Line { steps: steps(), remaining };
        }
        self.stop_if_done()
    }

    /// Records the proof that no plan leaves fewer than `lower_bound` tiles.
    pub fn prove(&mut self, lower_bound: usize) -> Result<(), Stop> {
        self.lower_bound = self.lower_bound.max(lower_bound);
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
