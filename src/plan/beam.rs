//! Beam search: after each move, only the most promising positions are kept.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::meter::Stop;
use super::moves::{Lister, Step};
use super::position::Seen;
use super::promise;
use super::search::Search;
use super::space::Spot;

/// Less than any feature of a position is worth.
const TIE_BREAK: i32 = 50;
const MOST_BYTES: usize = 64 << 20;
/// The table of positions seen at one depth is emptied at this size, which is 9 MB.
const MOST_SEEN: usize = 900_000;

/// A position, as the step that leads to it from one of the layer before.
#[derive(Clone, Copy)]
struct Node {
    promise: i32,
    parent: u32,
    step: Step,
}

/// Runs ever wider beams. At the widest that memory allows, it goes on with other random choices.
pub fn widen(search: &mut Search, widths: RangeInclusive<usize>) -> Result<(), Stop> {
    let bytes_per_position = search.start.remaining() * (2 * size_of::<Spot>() + size_of::<Node>() / 2);
    let widest = MOST_BYTES / (bytes_per_position + 2 * size_of::<Node>());
    let mut width = *widths.start();
    while width <= *widths.end() {
        run(search, width)?;
        width = widest.min(2 * width);
    }
    Ok(())
}

fn run(search: &mut Search, width: usize) -> Result<(), Stop> {
    let (mut parent, mut child) = (search.start.clone(), search.start.clone());
    let (mut lister, mut seen, mut judge) = (Lister::default(), Seen::default(), promise::judge_for(search.layout()));
    let tiles = search.start.remaining();
    let mut layers: Vec<Vec<Node>> = Vec::new();
    let mut beam = search.start.spots().to_vec();
    let mut complete = true;
    while !beam.is_empty() {
        let mut nodes = Vec::new();
        seen.clear();
        for (index, spots) in (0..).zip(beam.chunks_exact(tiles)) {
            parent.load(spots);
            complete &= search.list_choices(&mut lister, &parent)?;
            for &step in &lister.steps {
                child.copy_from(&parent);
                child.play(step);
                search.meter.charge(child.play_cost())?;
                if !seen.insert(child.hash()) || child.stranded() >= search.best.remaining {
                    continue;
                }
                search.offer(child.remaining(), || line_to(&layers, index, step))?;
                let promise = judge.promise(&child, &mut search.meter)? + search.rng.i32(0..TIE_BREAK);
                nodes.push(Node { promise, parent: index, step });
            }
            if nodes.len() > 2 * width {
                complete &= keep_best(&mut nodes, width);
            }
            if seen.len() > MOST_SEEN {
                seen.clear();
            }
        }
        complete &= keep_best(&mut nodes, width);
        nodes.shrink_to_fit();

        let mut next = Vec::with_capacity(nodes.len() * tiles);
        for node in &nodes {
            child.load(&beam[node.parent as usize * tiles..][..tiles]);
            child.play(node.step);
            next.extend_from_slice(child.spots());
            search.meter.charge(child.play_cost() + 6 * tiles)?;
        }
        beam = next;
        layers.push(nodes);
    }
    if complete { search.prove(search.best.remaining) } else { Ok(()) }
}

/// Says whether every node was kept.
fn keep_best(nodes: &mut Vec<Node>, width: usize) -> bool {
    let fits = nodes.len() <= width;
    if !fits {
        nodes.select_nth_unstable_by_key(width, |node| Reverse(node.promise));
        nodes.truncate(width);
    }
    fits
}

fn line_to(layers: &[Vec<Node>], mut parent: u32, last: Step) -> Vec<Step> {
    let mut steps = vec![last];
    for layer in layers.iter().rev() {
        let node = layer[parent as usize];
        steps.push(node.step);
        parent = node.parent;
    }
    steps.reverse();
    steps
}
