//! Runs the scores over the cells of a lattice, and makes a board of a part of it.

use super::content::{self, Chances, Layout};
use super::glance::{Survey, Usual};
use super::ground::Ground;
use super::groups::{self, Grouping};
use super::{floor, link_line, missing};
use crate::game::{Board, Matching};
use crate::vision::block::Block;
use crate::vision::lattice::Lattice;
use crate::vision::numbers::mean;
use crate::vision::reading::Content;

/// The chance from which a cell is taken for empty. Above a half, since a path through a tile costs more than a detour.
const LIKELY_EMPTY: f32 = 0.6;

/// What the scores make of each cell of a lattice, which reaches beyond the board.
pub struct Labelling {
    pub survey: Survey,
    pub usual: Usual,
    pub grouping: Grouping,
    pub ground: Ground,
    pub chances: Vec<Chances>,
}

/// Some rows and columns of a labelling, read as a board.
pub struct Section {
    pub lattice: Lattice,
    pub block: Block,
    pub board: Board,
    /// For each cell of the board in reading order: its number in the labelling, what it holds, and the product of
    /// the chances of the decisions that led to that.
    pub cells: Vec<usize>,
    pub contents: Vec<Content>,
    pub agreement: Vec<f32>,
    /// By their numbers in the labelling, the tiles of each kind, the plainest first, and the copies of each obstacle.
    pub kinds: Vec<Vec<usize>>,
    pub obstacles: Vec<Vec<usize>>,
}

impl Labelling {
    pub fn new(mut survey: Survey) -> Self {
        let mut decisions = std::mem::take(&mut survey.decisions);
        let usual = Usual::among(&survey.grid, &survey.likely_tiles());
        let grouping = groups::group(&survey, &usual, &mut decisions);
        let layout = Layout::new(&survey, &grouping);
        let ground = layout.ground();
        let mut chances = content::weigh_cells(&layout, &usual, &ground, &mut decisions);
        link_line::clear(&survey.grid, &mut chances);
        floor::clear(&survey.grid, &grouping, &mut chances);
        Self { survey: Survey { decisions, ..survey }, usual, grouping, ground, chances }
    }

    pub fn is_occupied(&self, cell: usize) -> bool {
        self.chances[cell].empty < LIKELY_EMPTY
    }

    /// The cells in sight that touch `block`.
    pub fn cells_round(&self, block: &Block) -> Vec<usize> {
        let grid = &self.survey.grid;
        grid.cells().filter(|&cell| grid.is_in_sight(cell) && block.depth_of(grid.place(cell)) == -1).collect()
    }

    /// The occupied cells within `block` that have twins there, group by group in reading order.
    pub fn groups_in(&self, block: &Block) -> Vec<Vec<usize>> {
        let is_seen = |&cell: &usize| {
            self.is_occupied(cell) && self.chances[cell].hidden < 0.5 && block.holds(self.survey.grid.place(cell))
        };
        let groups = self.grouping.groups.iter().map(|group| group.cells.iter().copied().filter(is_seen).collect());
        let mut groups: Vec<Vec<usize>> = groups.filter(|cells: &Vec<usize>| cells.len() > 1).collect();
        groups.retain(|cells| {
            mean(cells.iter().map(|&cell| self.chances[cell].tile() + self.chances[cell].obstacle)) > 0.5
        });
        groups.sort_unstable();
        groups
    }

    /// `lattice` is where `block` is said to lie.
    pub fn section(&self, block: &Block, lattice: Lattice) -> Section {
        let Self { survey, grouping, chances, .. } = self;
        let mut labels: Vec<(Content, f32)> = survey.grid.cells().map(|cell| self.without_a_twin(cell)).collect();
        let chance_of_obstacle = |cells: &[usize]| mean(cells.iter().map(|&cell| chances[cell].obstacle));
        let (obstacles, mut kinds): (Vec<_>, Vec<_>) =
            self.groups_in(block).into_iter().partition(|cells| chance_of_obstacle(cells) > 0.5);
        for &cell in obstacles.iter().flatten() {
            labels[cell] = (Content::Obstacle, chances[cell].obstacle + chances[cell].hidden);
        }
        for (cells, kind) in kinds.iter_mut().zip(1..) {
            cells.sort_by(|&a, &b| chances[b].plain_tile.total_cmp(&chances[a].plain_tile));
            for &cell in cells.iter() {
                let obscured = cell != cells[0] && chances[cell].marked_tile > chances[cell].plain_tile;
                labels[cell] = (Content::Tile { kind, obscured }, chances[cell].tile() * grouping.certainty[cell]);
            }
        }
        if survey.matching == Matching::Link {
            let odd_kinds = kinds.iter().filter(|cells| !cells.len().is_multiple_of(2)).count();
            for cell in missing::hiding_places(self, block, odd_kinds) {
                labels[cell] = (Content::Unknown, 0.0);
            }
        }
        let cells: Vec<usize> = survey.grid.cells().filter(|&cell| block.holds(survey.grid.place(cell))).collect();
        let (contents, agreement): (Vec<Content>, _) = cells.iter().map(|&cell| labels[cell]).unzip();
        let board =
            Board::from_fn(lattice.rows, lattice.cols, |cell| contents[cell.row * lattice.cols + cell.col].value());
        Section { lattice, block: block.clone(), board, cells, contents, agreement, kinds, obstacles }
    }

    /// What a cell of no group holds, and the chance of that.
    fn without_a_twin(&self, cell: usize) -> (Content, f32) {
        let chances = self.chances[cell];
        if !self.is_occupied(cell) {
            (Content::Empty, chances.empty)
        } else if chances.plain_tile > 0.5 {
            (Content::Unpaired, 0.0)
        } else {
            (Content::Unknown, 0.0)
        }
    }
}

impl Section {
    /// The cells, by their numbers in the labelling, that are occupied by something without a twin.
    pub fn unread(&self) -> Vec<usize> {
        self.cells_where(|content| matches!(content, Content::Unknown | Content::Unpaired))
    }

    /// For each cell that was read, the chance that a decision on the way was wrong.
    pub fn doubts(&self) -> impl Iterator<Item = f32> {
        self.agreement.iter().filter(|&&sure| sure > 0.0).map(|sure| 1.0 - sure)
    }

    /// The cells, by their numbers in the labelling, whose content `is_wanted`.
    pub fn cells_where(&self, is_wanted: impl Fn(Content) -> bool) -> Vec<usize> {
        self.cells
            .iter()
            .zip(&self.contents)
            .filter(|&(_, &content)| is_wanted(content))
            .map(|(&cell, _)| cell)
            .collect()
    }
}
