//! Depth-first search of every position, each visited once: the proof that a board cannot be cleared.

use super::lister::Lister;
use super::meter::Stop;
use super::moves::Step;
use super::position::{Position, Seen};
use super::search::Search;

/// Fills a table of 72 MB. Forgetting positions only costs time, as no move can be undone.
const MOST_SEEN: usize = 7_000_000;

/// A position on the current line, and the steps not yet tried in it.
struct Frame<'a> {
    position: Position<'a>,
    untried: Vec<Step>,
}

/// Visits up to `most_positions`. If those are all there are, the best line is proved best.
pub fn search(search: &mut Search, most_positions: usize) -> Result<(), Stop> {
    let (mut lister, mut seen, mut line) = (Lister::default(), Seen::default(), Vec::new());
    let mut complete = search.list_choices(&mut lister, search.start)?;
    let mut frames = vec![Frame { position: search.start.clone(), untried: lister.steps.clone() }];
    let mut visited = 0;
    while visited < most_positions {
        let depth = line.len();
        if frames.len() == depth + 1 {
            frames.push(Frame { position: search.start.clone(), untried: Vec::new() });
        }
        let [parent, child, ..] = &mut frames[depth..] else { unreachable!("a frame was just added") };
        let Some(step) = parent.untried.pop() else {
            if line.pop().is_some() {
                continue;
            }
            return if complete { search.prove(search.best.remaining) } else { Ok(()) };
        };
        child.position.copy_from(&parent.position);
        child.position.play(step);
        search.meter.charge(child.position.play_cost())?;
        if seen.len() == MOST_SEEN {
            seen.clear();
        }
        if !seen.insert(child.position.hash()) || child.position.stranded() >= search.best.remaining {
            continue;
        }
        visited += 1;
        line.push(step);
        search.offer(child.position.remaining(), || line.clone())?;
        complete &= search.list_choices(&mut lister, &child.position)?;
        std::mem::swap(&mut child.untried, &mut lister.steps);
        search.rng.shuffle(&mut child.untried);
        // Triples leave odd counts, so they are tried last.
        child.untried.sort_by_key(|&step| child.position.taken_by(step).count() != 3);
    }
    Ok(())
}
