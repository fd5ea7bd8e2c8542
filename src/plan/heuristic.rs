//! How likely a position is to be cleared, as a number for the beam to rank by. Higher is better.

use super::blockers::{Blockers, End};
use super::layout::Layout;
use super::lister::Lister;
use super::meter::{Meter, Stop};
use super::position::Position;
use super::space::Spot;
use crate::game::Matching;

const OPEN_MOVE: i32 = 50;
const BLOCKER: i32 = -50;
const NO_MOVE: i32 = -1_000_000;
/// Under Color Tiles rules only a triple can mend it.
const ODD_KIND: i32 = -10_000;
/// Under Color Tiles rules no tap sees both of two neighbours.
const TOUCHING_TWINS: i32 = -200;
/// A kind of more tiles is scored in groups of this size, as the pairs grow with the square.
const MOST_TWINS: usize = 12;

pub trait Heuristic {
    fn score(&mut self, position: &Position, meter: &mut Meter) -> Result<i32, Stop>;
}

pub fn for_layout(layout: &Layout) -> Box<dyn Heuristic> {
    match (layout.rules.matching, layout.rows.max(layout.cols) + 2) {
        (Matching::Cross, _) => Box::new(CrossHeuristic::default()),
        (Matching::Link, ..=16) => Box::new(LinkHeuristic::<16>::new(layout)),
        (Matching::Link, ..=32) => Box::new(LinkHeuristic::<32>::new(layout)),
        (Matching::Link, _) => Box::new(LinkHeuristic::<64>::new(layout)),
    }
}

/// Rewards open links, and counts the blockers that the easiest pairing of each kind has to get past.
struct LinkHeuristic<const N: usize> {
    blockers: Blockers<N>,
    ends: [End<N>; MOST_TWINS],
    twins: Vec<Spot>,
}

impl<const N: usize> LinkHeuristic<N> {
    fn new(layout: &Layout) -> Self {
        let blockers = Blockers::new(layout);
        Self {
            ends: [blockers.end(Spot::new(Spot::MARGIN, Spot::MARGIN)); MOST_TWINS],
            blockers,
            twins: vec![Spot::GONE; layout.origins.len()],
        }
    }
}

impl<const N: usize> Heuristic for LinkHeuristic<N> {
    fn score(&mut self, position: &Position, meter: &mut Meter) -> Result<i32, Stop> {
        self.blockers.measure(position);
        let (mut links, mut blockers, mut pairs) = (0, 0, 0);
        for kind in &position.layout.kinds {
            let twins = position.gather(kind, &mut self.twins);
            for group in twins.chunks(MOST_TWINS) {
                for (end, &spot) in self.ends.iter_mut().zip(group) {
                    *end = self.blockers.end(spot);
                }
                let between = |a: usize, b: usize| {
                    let count = self.ends[a].blockers_to(&self.ends[b]);
                    links += i32::from(count == 0);
                    pairs += 1;
                    i32::from(count)
                };
                blockers += easiest_pairing(group.len(), between);
            }
        }
        meter.charge((6 * position.spots().len() + 3 * position.remaining() + 4 * pairs) * N / 16)?;
        Ok(OPEN_MOVE * links + BLOCKER * blockers + if links == 0 { NO_MOVE } else { 0 })
    }
}

/// The fewest blockers over the ways to pair up `twins`. Past four it is a bound: each takes its nearest.
#[inline]
fn easiest_pairing(twins: usize, mut between: impl FnMut(usize, usize) -> i32) -> i32 {
    match twins {
        0 | 1 => 0,
        2 => between(0, 1),
        4 => (between(0, 1) + between(2, 3)).min(between(0, 2) + between(1, 3)).min(between(0, 3) + between(1, 2)),
        _ => {
            let mut nearest = [i32::MAX; MOST_TWINS];
            for (a, b) in (0..twins).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let count = between(a, b);
                (nearest[a], nearest[b]) = (nearest[a].min(count), nearest[b].min(count));
            }
            nearest[..twins].iter().sum::<i32>() / 2
        }
    }
}

#[derive(Default)]
struct CrossHeuristic {
    lister: Lister,
}

impl Heuristic for CrossHeuristic {
    fn score(&mut self, position: &Position, meter: &mut Meter) -> Result<i32, Stop> {
        self.lister.list(position);
        meter.charge(self.lister.cost + 5 * position.remaining())?;
        let kind_at = |row: u8, col: u8| position.tile_at(Spot { row, col }).map(|tile| position.layout.kind_of(tile));
        let touches_twin = |&&Spot { row, col }: &&Spot| {
            kind_at(row, col).is_some() && [kind_at(row + 1, col), kind_at(row, col + 1)].contains(&kind_at(row, col))
        };
        let touching = position.spots().iter().filter(touches_twin).count() as i32;
        let odd_kinds = position.counts().iter().filter(|&&count| count % 2 == 1).count() as i32;
        let taps = self.lister.steps.len() as i32;
        Ok(OPEN_MOVE * taps + TOUCHING_TWINS * touching + ODD_KIND * odd_kinds + if taps == 0 { NO_MOVE } else { 0 })
    }
}
