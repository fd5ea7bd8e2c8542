//! Depth-first search of every position, each visited once: the proof that a board cannot be cleared.

use super::lister::Lister;
use super::meter::{Meter, Stop};
use super::position::Position;
use super::search::Search;
use super::step::Step;
use super::visited::Visited;
use crate::game::Matching;

/// Fills a table of 72 MB. Forgetting positions only costs time, as no move can be undone.
const MOST_SEEN: usize = 7_000_000;

/// A position on the current line, and the steps not yet tried in it.
struct Frame<'a> {
    position: Position<'a>,
    untried: Vec<Step>,
}

/// Visits every position, which proves the best line best.
pub fn search(search: &mut Search) -> Result<(), Stop> {
    let mut walk = Walk::new(search)?;
    while walk.advance(search)? {}
    Ok(())
}

/// Plays at random to a dead end, then tries the nearest other ways for about as long again.
pub fn dive(search: &mut Search) -> Result<(), Stop> {
    let mut walk = Walk::new(search)?;
    while walk.visited.len() < search.start.remaining() && walk.advance(search)? {}
    Ok(())
}

struct Walk<'a> {
    /// The start, then the position after each step of `line`. Deeper frames are kept for their memory.
    frames: Vec<Frame<'a>>,
    line: Vec<Step>,
    visited: Visited,
    lister: Lister,
    /// Whether no step has been left out so far.
    complete: bool,
}

impl<'a> Walk<'a> {
    fn new(search: &mut Search<'a>) -> Result<Self, Stop> {
        let frames = vec![Frame { position: search.start.clone(), untried: Vec::new() }];
        let mut walk =
            Self { frames, line: Vec::new(), visited: Visited::default(), lister: Lister::default(), complete: true };
        walk.list_untried(search)?;
        Ok(walk)
    }

    /// Tries one step or takes one back, and says whether there is more to try.
    fn advance(&mut self, search: &mut Search) -> Result<bool, Stop> {
        let depth = self.line.len();
        if self.frames.len() == depth + 1 {
            self.frames.push(Frame { position: self.frames[0].position.clone(), untried: Vec::new() });
        }
        let [parent, child, ..] = &mut self.frames[depth..] else { unreachable!("a frame was just added") };
        let Some(step) = parent.next_step(&mut search.meter)? else {
            if depth == 0 && self.complete {
                search.prove(search.best.remaining)?;
            }
            return Ok(self.line.pop().is_some());
        };
        let position = &mut child.position;
        position.copy_from(&parent.position);
        position.play(step);
        search.meter.charge(position.play_cost())?;
        if self.visited.len() == MOST_SEEN {
            self.visited.clear();
        }
        if self.visited.insert(position.hash()) && position.stranded() < search.best.remaining {
            self.line.push(step);
            search.offer(position.remaining(), || self.line.clone())?;
            self.list_untried(search)?;
        }
        Ok(true)
    }

    fn list_untried(&mut self, search: &mut Search) -> Result<(), Stop> {
        let Frame { position, untried } = &mut self.frames[self.line.len()];
        self.complete &= search.list_choices(&mut self.lister, position)?;
        std::mem::swap(untried, &mut self.lister.steps);
        search.rng.shuffle(untried);
        Ok(())
    }
}

impl Frame<'_> {
    fn next_step(&mut self, meter: &mut Meter) -> Result<Option<Step>, Stop> {
        if self.position.layout.rules.matching == Matching::Link {
            return Ok(self.untried.pop());
        }
        let any_odd = self.position.counts().iter().any(|&count| count % 2 == 1);
        let ideal = if any_odd { Tap::MendsOddKind } else { Tap::KeepsKindsEven };
        let mut best = None;
        for (index, &step) in self.untried.iter().enumerate() {
            meter.charge(30)?;
            let tap = Tap::of(&self.position, step);
            best = best.max(Some((tap, index)));
            if tap == ideal {
                break;
            }
        }
        Ok(best.map(|(_, index)| self.untried.swap_remove(index)))
    }
}

/// The taps of Color Tiles, worst first. An odd kind needs a triple, which is likelier while it has many tiles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tap {
    MakesKindOdd,
    ThinsOddKind,
    KeepsKindsEven,
    MendsOddKind,
}

impl Tap {
    fn of(position: &Position, step: Step) -> Self {
        let taken = position.taken_by(step);
        let takes_odd_kind = taken.into_iter().any(|tile| position.counts()[position.layout.kind_of(tile)] % 2 == 1);
        match (taken.count() == 3, takes_odd_kind) {
            (true, false) => Self::MakesKindOdd,
            (false, true) => Self::ThinsOddKind,
            (false, false) => Self::KeepsKindsEven,
            (true, true) => Self::MendsOddKind,
        }
    }
}
