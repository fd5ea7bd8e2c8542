//! Beam search: after each move, only the most promising positions are kept.

use std::cmp::Reverse;

use super::heuristic::{self, Heuristic};
use super::lister::Lister;
use super::meter::Stop;
use super::novelty::Novelty;
use super::position::Position;
use super::search::Search;
use super::space::Spot;
use super::step::Step;
use super::visited::Visited;

/// Less than any feature of a position is worth.
const TIE_BREAK: i32 = 50;
/// Once the board has opened up, a far narrower beam clears it. One is sent ahead from each layer's best.
const ROLLOUT_NARROWER_BY: usize = 128;
/// A line that fails late is often mended within its last eighth or third, at a fraction of the cost.
const ENDGAME_SHARES: [usize; 2] = [8, 3];
/// Taking back fewer tiles than this seldom changes anything.
const FEWEST_REDONE: usize = 8;
const CHILDREN_PER_PLACE: usize = 2;
const MOST_BYTES: usize = 40 << 20;

/// One round of search at a given width. If that is wide enough for every position, the best line is proved best.
pub fn search(search: &mut Search, width: usize) -> Result<(), Stop> {
    let tiles = search.start.remaining();
    // A place in the beam holds two positions, its children, and a node for each move made.
    let widest = MOST_BYTES / (2 * tiles * size_of::<Spot>() + (8 + tiles / 2) * size_of::<Node>());
    for share in ENDGAME_SHARES {
        redo_endgame(search, tiles / share, widest.min(width.saturating_mul(share)))?;
    }
    if Beam::new(search.start, Vec::new(), widest.min(width)).run(search)? {
        search.prove(search.best.remaining)?;
    }
    Ok(())
}

/// `first`, twice that, and so on without end.
pub fn widths(first: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), |width| Some(width.saturating_mul(2)))
}

/// Follows the best line until only `tiles` are left, if it gets that far, and runs a beam from there.
fn redo_endgame(search: &mut Search, tiles: usize, width: usize) -> Result<(), Stop> {
    if search.best.remaining + FEWEST_REDONE > tiles {
        return Ok(());
    }
    let (mut position, mut opening) = (search.start.clone(), Vec::new());
    while position.remaining() > tiles {
        let step = search.best.steps[opening.len()];
        position.play(step);
        opening.push(step);
    }
    search.meter.charge(opening.len() * position.play_cost())?;
    Beam::new(&position, opening, width).run(search).map(drop)
}

/// A position, as the step that leads to it from one of the layer before.
#[derive(Clone, Copy)]
struct Node {
    score: i32,
    parent: u32,
    step: Step,
}

struct Beam<'a> {
    width: usize,
    /// The steps that lead to where the beam begins.
    opening: Vec<Step>,
    layers: Vec<Vec<Node>>,
    /// The positions of the last layer, best first, as their spots end to end.
    front: Vec<Spot>,
    /// Whether no position has been left out so far.
    complete: bool,
    parent: Position<'a>,
    child: Position<'a>,
    heuristic: Box<dyn Heuristic>,
    lister: Lister,
    visited: Visited,
}

impl<'a> Beam<'a> {
    fn new(root: &Position<'a>, opening: Vec<Step>, width: usize) -> Self {
        Self {
            width,
            opening,
            layers: Vec::new(),
            front: root.spots().to_vec(),
            complete: true,
            parent: root.clone(),
            child: root.clone(),
            heuristic: heuristic::for_layout(root.layout),
            lister: Lister::default(),
            visited: Visited::default(),
        }
    }

    /// Says whether the beam was wide enough for every position there is.
    fn run(mut self, search: &mut Search) -> Result<bool, Stop> {
        loop {
            let nodes = self.best_children(search)?;
            if nodes.is_empty() {
                return Ok(self.complete);
            }
            self.advance(search, nodes)?;
            if self.width >= ROLLOUT_NARROWER_BY {
                self.load_parent(0);
                Self::new(&self.parent, self.line_to(0), self.width / ROLLOUT_NARROWER_BY).run(search)?;
            }
        }
    }

    fn best_children(&mut self, search: &mut Search) -> Result<Vec<Node>, Stop> {
        let mut nodes = Vec::new();
        self.visited.clear();
        let novelty = Novelty::among(&self.front, self.parent.spots().len());
        for parent in 0..self.layers.last().map_or(1, Vec::len) as u32 {
            // Where moves abound, the best few parents have children enough.
            if self.visited.len() > CHILDREN_PER_PLACE * self.width {
                self.complete = false;
                break;
            }
            self.load_parent(parent);
            search.meter.charge(self.parent.load_cost())?;
            self.complete &= search.list_choices(&mut self.lister, &self.parent)?;
            let inherited = novelty.of_removed(self.parent.spots());
            for &step in &self.lister.steps {
                self.child.copy_from(&self.parent);
                self.child.play(step);
                search.meter.charge(self.child.play_cost())?;
                if !self.visited.insert(self.child.hash()) || self.child.stranded() >= search.best.remaining {
                    continue;
                }
                search.offer(self.child.remaining(), || [self.line_to(parent), vec![step]].concat())?;
                let bonus =
                    inherited + self.parent.taken_by(step).into_iter().map(|tile| novelty.of(tile)).sum::<i32>();
                let score =
                    self.heuristic.score(&self.child, &mut search.meter)? + bonus + search.rng.i32(0..TIE_BREAK);
                nodes.push(Node { score, parent, step });
            }
        }
        nodes.sort_by_key(|node| Reverse(node.score));
        self.complete &= nodes.len() <= self.width;
        nodes.truncate(self.width);
        nodes.shrink_to_fit();
        Ok(nodes)
    }

    fn advance(&mut self, search: &mut Search, nodes: Vec<Node>) -> Result<(), Stop> {
        let mut front = Vec::with_capacity(nodes.len() * self.parent.spots().len());
        for node in &nodes {
            self.load_parent(node.parent);
            self.parent.play(node.step);
            front.extend_from_slice(self.parent.spots());
            search.meter.charge(self.parent.load_cost() + self.parent.play_cost())?;
        }
        self.front = front;
        self.layers.push(nodes);
        Ok(())
    }

    fn load_parent(&mut self, index: u32) {
        let tiles = self.parent.spots().len();
        self.parent.load(&self.front[index as usize * tiles..][..tiles]);
    }

    /// The steps from the start to a position of the last layer.
    fn line_to(&self, mut index: u32) -> Vec<Step> {
        let mut steps = Vec::new();
        for layer in self.layers.iter().rev() {
            let node = layer[index as usize];
            steps.push(node.step);
            index = node.parent;
        }
        steps.extend(self.opening.iter().rev());
        steps.reverse();
        steps
    }
}
