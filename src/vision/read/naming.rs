//! Gives tiles that are highlighted or partly covered back to their kinds.

use super::foreign::foreign_kinds;
use super::grid::{CellGrid, has_own_ground};
use super::tiles::{MOST_AMISS, Tiles, is_odd};
use crate::game::Matching;
use crate::vision::cover::{PartialMatch, partial_matches, proven};
use crate::vision::face::Face;
use crate::vision::highlight::HighlightFits;
use crate::vision::numbers::highest_first;

/// Loose cells examined. Comparing is dear, and few tiles are obscured at a time.
const MOST_EXAMINED: usize = 16;
/// Among many kinds, one in so many may wear a badge besides.
const KINDS_TO_A_BADGE: usize = 10;
/// Scores of a claim: so much is seen that it holds against the counts; more than wallpaper shares
/// by chance; enough to say that there is a tile.
const PLAIN: f32 = 0.7;
const LIKELY: f32 = 0.5;
const GLIMPSED: f32 = 0.35;
/// The score of a claim that is only the best of a poor lot.
const GUESS: f32 = -1.0;

/// That a loose cell is a tile of some kind.
#[derive(Clone, Copy, Debug)]
struct Claim {
    cell: usize,
    twin: Twin,
    evidence: Evidence,
    /// About the share of the twin's art that the cell shows.
    score: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Twin {
    Kind(usize),
    /// The twin of an obscured tile may be the only other one of its kind.
    Loose(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// Much of the art is the same, as it is for look-alike kinds too.
    Likeness,
    /// A highlight or a cover would explain the rest.
    Obscured,
    /// And no other kind comes close.
    Proof,
}

/// Moves loose cells into kinds, and notes them in `tiles.obscured`. Those that show part of a tile
/// but cannot be named go into `tiles.glimpsed`.
pub fn name_obscured(tiles: &mut Tiles, grid: &CellGrid, matching: Matching) {
    let faces = &grid.faces;
    let loose = candidates(tiles, faces);
    let whole: Vec<usize> = loose.iter().copied().filter(|&cell| tiles.is_whole_tile(&faces[cell])).collect();
    let mut claims = all_claims(tiles, grid, &loose, &whole);

    // Counts say nothing in Color Tiles. In a link game, much must be seen to leave a kind odd.
    let is_link = matching == Matching::Link;
    let stands_alone = |claim: &&Claim| claim.evidence == Evidence::Proof && (!is_link || claim.score > PLAIN);
    while let Some(&claim) = claims.iter().find(stands_alone) {
        grant(tiles, faces, &mut claims, claim);
    }
    if is_link {
        grant_to_even_out(tiles, faces, &mut claims, Evidence::Proof);
        // When little else is amiss, a tile that lacks a kind and a kind that lacks a tile belong
        // together. Beside the backs of tiles, look-alikes may each have a twin there.
        let named = tiles.kinds.concat();
        let amiss = whole.iter().filter(|cell| !named.contains(cell)).count().max(tiles.odd_kinds());
        if amiss <= MOST_AMISS && foreign_kinds(tiles, grid).is_empty() {
            grant_to_even_out(tiles, faces, &mut claims, Evidence::Likeness);
        } else if amiss <= MOST_AMISS + tiles.kinds.len() / KINDS_TO_A_BADGE {
            grant_to_even_out(tiles, faces, &mut claims, Evidence::Obscured);
        }
    }
    let shows_a_tile =
        |claim: &&Claim| claim.score > if matches!(claim.twin, Twin::Kind(_)) { GLIMPSED } else { PLAIN };
    tiles.glimpsed = claims.iter().filter(shows_a_tile).map(|claim| claim.cell).collect();
}

/// The loose cells that might be obscured tiles, likeliest first.
fn candidates(tiles: &Tiles, faces: &[Face]) -> Vec<usize> {
    /// Grey levels of outline that promise as much as a whole border.
    const FULL_OUTLINE: f32 = 100.0;
    let mut loose = tiles.loose(faces.len());
    loose.retain(|&index| tiles.has_a_shape(&faces[index]) || tiles.frame.has_border(&faces[index]));
    let examples = tiles.examples(faces);
    let promise = |face: &Face| {
        let shape = examples.iter().map(|known| face.shape_gap(known)).fold(1.0, f32::min);
        tiles.frame.border(face) + tiles.frame.agreement(face) + face.outline[0] / FULL_OUTLINE - shape
    };
    highest_first(loose, |&index| promise(&faces[index])).into_iter().take(MOST_EXAMINED).collect()
}

/// Likeliest first. `whole` are those of the `loose` cells that are tiles in plain view.
fn all_claims(tiles: &Tiles, grid: &CellGrid, loose: &[usize], whole: &[usize]) -> Vec<Claim> {
    let backdrop = grid.backdrop().filter(|_| tiles.frame.is_visible());
    let could_be_a_twin = |cell: &usize| {
        let face = &grid.faces[*cell];
        whole.contains(cell) || (tiles.is_bold(face) && has_own_ground(face, backdrop) && !tiles.effects.contains(cell))
    };
    let twins: Vec<usize> = loose.iter().copied().filter(could_be_a_twin).collect();
    let mut claims: Vec<Claim> = loose.iter().flat_map(|&cell| claims_of(tiles, &grid.faces, cell, &twins)).collect();
    claims.retain(|claim| match claim.twin {
        Twin::Loose(twin) => whole.contains(&twin) || (claim.score > LIKELY && twins.contains(&claim.cell)),
        Twin::Kind(_) => true,
    });
    claims.sort_by(|a, b| b.score.total_cmp(&a.score));
    claims
}

/// What `cell` may be, among the kinds and the `loose` cells.
fn claims_of(tiles: &Tiles, faces: &[Face], cell: usize, loose: &[usize]) -> Vec<Claim> {
    let face = &faces[cell];
    let kinds = (0..tiles.kinds.len()).map(|kind| (Twin::Kind(kind), tiles.nearest_of(kind, face, faces)));
    let others = loose.iter().filter(|&&other| other != cell).map(|&other| (Twin::Loose(other), &faces[other]));
    let (twins, known): (Vec<Twin>, Vec<&Face>) = kinds.chain(others).unzip();
    let claim = |index: usize, evidence, score| Claim { cell, twin: twins[index], evidence, score };
    let evidence = |part: &PartialMatch| if part.looks_covered() { Evidence::Obscured } else { Evidence::Likeness };

    let partial = partial_matches(face, &known, &tiles.frame, tiles.cut);
    let proof = proven(&partial, tiles.have_art).map(|part| part.index);
    let has_art = |part: &&PartialMatch| tiles.has_art(face) || !tiles.has_art(known[part.index]);
    let by_part = partial.iter().filter(|part| part.is_plausible()).filter(has_art).map(|part| {
        claim(part.index, if proof == Some(part.index) { Evidence::Proof } else { evidence(part) }, part.score())
    });

    let has_its_shape =
        |&index: &usize| tiles.could_be_a_tile(face) || (tiles.has_art(face) && face.is_shaped_like(known[index]));
    let fits = HighlightFits::new(face, &known);
    let by_highlight = fits.proven(tiles.cut).filter(has_its_shape).map(|index| claim(index, Evidence::Proof, 1.0));
    let nearest = fits.likely().into_iter().chain(partial.first().map(|part| part.index));
    let guesses = nearest.filter(has_its_shape).filter_map(|index| partial.iter().find(|part| part.index == index));
    by_part.chain(by_highlight).chain(guesses.map(|part| claim(part.index, evidence(part), GUESS))).collect()
}

/// Grants, likeliest first, the claims that leave their kind even, alone or together with another.
fn grant_to_even_out(tiles: &mut Tiles, faces: &[Face], claims: &mut Vec<Claim>, weakest: Evidence) {
    loop {
        let eligible = || claims.iter().copied().filter(|claim| claim.evidence >= weakest);
        let is_firm = |claim: &Claim| {
            let first_choice = claims.iter().find(|first| first.cell == claim.cell).map(|first| first.twin);
            claim.evidence > Evidence::Likeness && claim.score > GLIMPSED && first_choice == Some(claim.twin)
        };
        let evening_out = |claim: Claim| match claim.twin {
            Twin::Kind(kind) if !is_odd(&tiles.kinds[kind]) => {
                let is_partner = |other: &Claim| other.twin == claim.twin && other.cell != claim.cell && is_firm(other);
                eligible().find(is_partner).filter(|_| is_firm(&claim)).map(|partner| vec![claim, partner])
            }
            _ => Some(vec![claim]),
        };
        let Some(granted) = eligible().find_map(evening_out) else { return };
        granted.into_iter().for_each(|claim| grant(tiles, faces, claims, claim));
    }
}

/// Names the cell, and drops the claims that this settles.
fn grant(tiles: &mut Tiles, faces: &[Face], claims: &mut Vec<Claim>, Claim { cell, twin, .. }: Claim) {
    let settled = match twin {
        Twin::Kind(kind) => {
            tiles.kinds[kind].push(cell);
            tiles.obscured.push(cell);
            vec![cell]
        }
        Twin::Loose(other) => {
            // The first tile of a kind is its example, so it is the one with more of the usual rim.
            let mut pair = vec![other, cell];
            pair.sort_by(|&a, &b| tiles.frame.agreement(&faces[b]).total_cmp(&tiles.frame.agreement(&faces[a])));
            tiles.obscured.push(pair[1]);
            tiles.kinds.push(pair.clone());
            pair
        }
    };
    claims.retain(|claim| settled.iter().all(|&cell| claim.cell != cell && claim.twin != Twin::Loose(cell)));
}
