//! Whether a part of a labelling is a board. This is what keeps llk from tapping a shop.

use std::fmt;

use super::Source;
use super::board_signs::{self, is_unclear, odd_kinds, tiles_outside};
use super::labelling::{Labelling, Section};
use crate::game::Matching;
use crate::vision::NoBoard;
use crate::vision::numbers::median;
use crate::vision::score::{Decision, Score, Signs, fitted};

/// No board on this lattice, a board that is read with a flaw, or one that is read exactly.
pub static VERDICT: Score<3> = fitted!("verdict");

pub struct Verdict {
    pub decision: Decision,
    /// The chance that the lattice is that of a board, and that every cell is read right besides.
    pub board: f32,
    pub exact: f32,
    /// What was seen instead, if the board is not to be believed.
    pub objection: Option<NoBoard>,
}

impl Verdict {
    pub fn on(labelling: &Labelling, section: &Section, source: Source) -> Self {
        let signs = board_signs::measure(labelling, section, source);
        let may_be_chance = source == Source::Search
            && (may_be_lettering(labelling, section) || is_beside_a_dialog(labelling, section));
        let is_too_little = may_be_chance || may_be_halves(labelling, section);
        let chances = match source {
            _ if is_too_little => [1.0, 0.0, 0.0],
            // The word that this is a deal stands, however oddly it was dealt.
            Source::Vouched => VERDICT.chances(&VERDICT.with_usual(&signs, &["order", "odd kinds"])),
            Source::Search | Source::Known => VERDICT.chances(&signs),
        };
        let [_, flawed, exact] = chances;
        let board = flawed + exact;
        let is_believed = !section.kinds.is_empty() && board > chance_needed(section, source);
        let objection = match is_believed {
            true => None,
            false if is_too_little => Some(NoBoard::FewTwins { tiles: section.board.tile_count() }),
            false => Some(objection(labelling, section, &signs)),
        };
        let decision = Decision { score: VERDICT.name, cells: Vec::new(), signs, chances: chances.into() };
        Self { decision, board, exact, objection }
    }

    /// Which of several readings of a picture is the best: the likeliest lattice, and on that the cleanest reading.
    pub fn merit(&self) -> f32 {
        /// A wrong lattice does so many times the harm of a flaw.
        const HARM: f32 = 10.0;
        HARM * self.board + self.exact
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "a board at {:.3}, exact at {:.3}", self.board, self.exact)
    }
}

/// The chance from which a board is believed. The user's word makes up for much. A search meets a few twins in many a
/// dialog, where a tap may cost money, while to miss the last tiles of a board costs little.
fn chance_needed(section: &Section, source: Source) -> f32 {
    const FEW_TILES: usize = 8;
    const VERY_LIKELY: f32 = 0.9;
    const LIKELY: f32 = 0.5;
    const VOUCHED_FOR: f32 = 0.05;
    match source {
        Source::Vouched => VOUCHED_FOR,
        Source::Search if section.board.tile_count() <= FEW_TILES => VERY_LIKELY,
        Source::Search | Source::Known => LIKELY,
    }
}

/// Letters and digits pair off by chance, in any font. So small cells make a board only in numbers and in several lines.
fn may_be_lettering(labelling: &Labelling, section: &Section) -> bool {
    /// The share of the picture that no letter of a score takes up.
    const SMALL: f32 = 0.002;
    const FEWEST_TILES: usize = 8;
    let is_one_line = section.lattice.rows.min(section.lattice.cols) == 1;
    labelling.survey.grid.cell_share < SMALL && (is_one_line || section.board.tile_count() < FEWEST_TILES)
}

/// The halves of a button or two pass for a last pair or two, but their art runs on from one into the other.
fn may_be_halves(Labelling { survey, .. }: &Labelling, section: &Section) -> bool {
    const FEW_KINDS: usize = 2;
    /// The share of a cell's contrast. Wallpaper behind a sprite has less.
    const RUNS_ON: f32 = 0.4;
    let runs_on = |&cell: &usize| survey.grid.crossings(cell)[1] > RUNS_ON * survey.grid.faces[cell].contrast();
    (1..=FEW_KINDS).contains(&section.kinds.len()) && section.kinds.iter().flatten().all(runs_on)
}

/// A dialog leaves a row or two of the board that it dims, and those look like the last tiles of any deal.
fn is_beside_a_dialog(labelling: &Labelling, section: &Section) -> bool {
    /// More tiles reach round the dialog, where the score sees it.
    const MOST_TILES: usize = 16;
    /// How many times brighter than the tiles a panel is, and its fewest cells.
    const OUTSHINES: f32 = 1.5;
    const PANEL: usize = 2;
    let grid = &labelling.survey.grid;
    let brightness = |cell: usize| grid.faces[cell].ground[0].max(grid.faces[cell].centre[0]);
    let of_tiles = median(section.kinds.iter().map(|kind| brightness(kind[0])));
    let (bright, dim): (Vec<usize>, Vec<usize>) =
        labelling.cells_round(&section.block).into_iter().partition(|&cell| brightness(cell) > OUTSHINES * of_tiles);
    section.board.tile_count() <= MOST_TILES && (PANEL..dim.len()).contains(&bright.len())
}

/// The cause whose signs, were they as on a usual board, would help most.
fn objection(labelling: &Labelling, section: &Section, signs: &Signs) -> NoBoard {
    let (grid, paired, kinds) = (section.lattice.size(), section.board.tile_count(), section.kinds.len());
    let (unclear, odd) = (section.cells_where(is_unclear).len(), odd_kinds(section));
    let is_link = labelling.survey.matching == Matching::Link;
    let causes: [(bool, &[&str], NoBoard); 9] = [
        (true, &["tiles", "kinds"], NoBoard::FewTwins { tiles: paired }),
        (true, &["runs on", "lopsided", "shape", "gaps"], NoBoard::NotOneTileToACell { grid }),
        (unclear > 0, &["unclear", "doubt", "cover"], NoBoard::MuchUnclear { grid, paired, unclear }),
        (!is_link && 2 * paired > section.cells.len(), &["fullness"], NoBoard::FieldTooFull { grid }),
        (is_link && odd > 0, &["odd kinds"], NoBoard::OddKinds { grid, odd, kinds }),
        (true, &["clutter"], NoBoard::Clutter { grid, paired }),
        (true, &["twins differ"], NoBoard::Captioned { grid }),
        (true, &["order", "kind sizes"], NoBoard::Pattern { grid }),
        (!tiles_outside(labelling, section).is_empty(), &["tiles outside"], NoBoard::TilesOutside { grid }),
    ];
    let possible = causes.into_iter().filter(|&(applies, ..)| applies && paired > 0);
    let left = possible.map(|(_, names, cause)| {
        let [no_board, flawed, exact] = VERDICT.chances(&VERDICT.with_usual(signs, names));
        (no_board / (flawed + exact), cause)
    });
    left.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(NoBoard::NoTwins { grid }, |(_, cause)| cause)
}
