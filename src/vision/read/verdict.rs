//! Whether labelled cells are a board. This is what keeps llk from tapping a shop.

use std::f32::consts::TAU;

use super::Labelling;
use super::tiles::typical;
use crate::game::{Board, Matching, WALL};
use crate::vision::face::COARSE;
use crate::vision::numbers::{colour_gap, median_colour};
use crate::vision::{Kinds, NoBoard};

pub fn check(labelling: &Labelling, board: &Board, kinds: &Kinds) -> Result<(), NoBoard> {
    let Labelling { survey, tiles, matching, .. } = labelling;
    let grid = format!("a {}x{} grid", board.rows(), board.cols());
    let refuse = |why: String| Err(NoBoard(why));
    let (paired, unread) = (board.tile_count(), board.cells().filter(|&cell| board[cell] == WALL).count());
    let odd = tiles.kinds.iter().filter(|kind| kind.len() % 2 == 1).count();

    if paired == 0 {
        return refuse(format!("no cell of {grid} has a twin"));
    }
    let tolerated = if *matching == Matching::Link { paired / 2 } else { paired / 12 };
    if unread > tolerated || (kinds.count() == 1 && unread > 0) {
        return refuse(format!("{unread} cells of {grid} are covered or have no twin, and only {paired} have one"));
    }
    if *matching == Matching::Link && odd > unread + kinds.count() / 3 {
        return refuse(format!("{odd} of the {} pictures in {grid} come in odd numbers", kinds.count()));
    }
    let is_whole = |kind: &Vec<usize>| {
        typical(&survey.faces, kind, |face| face.outline(0)[1]) > 15.0
            || tiles.frame.border(&survey.faces[kind[0]]) > 0.8
    };
    if 2 * tiles.kinds.iter().filter(|kind| is_whole(kind)).count() <= kinds.count() {
        return refuse(format!("what repeats in {grid} does not look like tiles"));
    }
    if is_pattern(labelling, board) {
        return refuse(format!("the cells of {grid} repeat in a pattern, not as a shuffled deal"));
    }
    if is_off_centre(labelling) {
        return refuse(format!("the lines of {grid} run through the tiles"));
    }
    let beyond = survey.ring.iter().filter(|face| kinds.twin_of(face).is_some()).count();
    if beyond >= 2 {
        return refuse(format!("{beyond} more tiles lie just outside {grid}"));
    }
    Ok(())
}

/// In a deal, twins have different neighbours. In wallpaper, in rows of locked levels, and where
/// one tile spans several cells, they have the same ones.
fn is_pattern(labelling: &Labelling, board: &Board) -> bool {
    let Labelling { survey, tiles, .. } = labelling;
    [(0, 1), (1, 0)].into_iter().any(|step| {
        let beside =
            |index: usize| survey.step(index, step).map(|next| board[survey.cell(next)]).filter(|&kind| kind > 0);
        // Each kind has one vote, or a wall of obstacles would outvote the deal.
        let (mut votes, mut alike, mut compared) = (0.0, 0.0, 0);
        for kind in &tiles.kinds {
            let neighbours: Vec<i32> = kind.iter().filter_map(|&index| beside(index)).collect();
            if let Some(pairs @ 1..) = neighbours.len().checked_sub(1) {
                alike += neighbours.windows(2).filter(|pair| pair[0] == pair[1]).count() as f32 / pairs as f32;
                votes += 1.0;
                compared += pairs;
            }
        }
        let chance = 1.0 / tiles.kinds.len() as f32;
        compared >= 5 && alike / votes >= (0.55 + 0.5 * chance).min(0.8)
    })
}

/// Kinds differ most in the middle of a cell, if the cell is where the tile is.
fn is_off_centre(labelling: &Labelling) -> bool {
    let faces = || labelling.tiles.kinds.iter().map(|kind| &labelling.survey.faces[kind[0]]);
    let variety = |at: usize| {
        let usual = median_colour(faces().map(|face| face.colour(at)));
        faces().map(|face| colour_gap(face.colour(at), usual)).sum::<f32>()
    };
    let variety: Vec<f32> = (0..COARSE * COARSE).map(variety).collect();
    let inwardness = |position: fn(usize) -> usize| {
        let inward = |at: usize| -(TAU * (position(at) as f32 + 0.5) / COARSE as f32).cos();
        variety.iter().enumerate().map(|(at, variety)| variety * inward(at)).sum::<f32>() / variety.iter().sum::<f32>()
    };
    inwardness(|at| at % COARSE).min(inwardness(|at| at / COARSE)) < -0.04
}
