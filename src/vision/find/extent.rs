//! From twins to the rows and columns of the board, without the hearts, buttons and text round it.

use crate::game::Matching;
use crate::vision::block::{Block, Place, clusters};
use crate::vision::numbers::share;
use crate::vision::read::Labelling;

/// The chance from which a lone cell or a lone kind is worth a whole row. Captions and buttons lie there too.
const SURE: f32 = 0.8;
/// No fresh deal is smaller.
const FEWEST_TILES: usize = 16;

/// A first guess at the board from cells that may be twins, of which it takes two pairs.
pub fn round_twins(twins: &[[Place; 2]]) -> Option<Block> {
    /// Twins from which a cluster spans its board. With fewer, every pair may be a cluster of its own.
    const MANY: usize = 24;
    /// A cluster this many times smaller than the largest is a row of hearts or a caption.
    const DWARFED: usize = 8;
    let clusters = clusters(twins.iter().filter_map(|&pair| Block::round(pair)));
    let most = clusters.first().filter(|_| twins.len() > 1)?.1.len();
    let large = clusters.into_iter().filter(|(_, pairs)| most < MANY || pairs.len() * DWARFED > most);
    large.map(|(block, _)| block).reduce(|a, b| a.with(&b))
}

/// The cells of a labelling that the board takes up: all that have a twin, and lone tiles beside those.
pub fn board_within(labelling: &Labelling) -> Option<Block> {
    /// Play empties the inside of a board long before it takes a whole outer row, so beside so full a rectangle, a row of
    /// lone cells is a row of buttons.
    const WHOLE: f32 = 0.9;
    let grid = &labelling.survey.grid;
    let twins = round_kinds(labelling)?;
    let occupied = grid.cells().filter(|&cell| twins.holds(grid.place(cell)) && labelling.is_occupied(cell)).count();
    if twins.cells() >= FEWEST_TILES && share(occupied, twins.cells()) >= WHOLE {
        return Some(twins);
    }
    let is_sure = |cell: usize| labelling.chances[cell].tile() > SURE && !may_be_a_button(labelling, cell);
    let is_beside = |&cell: &usize| is_sure(cell) && twins.depth_of(grid.place(cell)) == -1;
    let beside = grid.span(&grid.cells().filter(is_beside).collect::<Vec<_>>());
    Some(beside.map_or(twins.clone(), |beside| beside.with(&twins)))
}

/// The block round the kinds. A shuffle spreads each kind over the board, so beside a full board, a kind that keeps
/// apart from it is a row of buttons or hearts, unless it is sure and right beside it.
fn round_kinds(labelling: &Labelling) -> Option<Block> {
    /// The share of its cells that a fresh deal fills.
    const FULL: f32 = 0.75;
    let grid = &labelling.survey.grid;
    let mut kinds = labelling.groups_in(&Block::whole(&grid.lattice));
    kinds.iter_mut().for_each(|cells| cells.retain(|&cell| !may_be_a_button(labelling, cell)));
    kinds.retain(|cells| !cells.is_empty());
    let clusters = clusters(kinds.iter().filter_map(|cells| grid.span(cells)));
    let (largest, members) = clusters.first()?;
    let tiles: usize = members.iter().map(|&kind| kinds[kind].len()).sum();
    let is_full = tiles >= FEWEST_TILES && share(tiles, largest.cells()) >= FULL;
    let is_sure = |&cell: &usize| labelling.chances[cell].tile() * labelling.grouping.certainty[cell] > SURE;
    // Some levels have islands, each with kinds of its own.
    let belongs = |(block, members): &&(Block, Vec<usize>)| match members[..] {
        [kind] if is_full && block != largest => block.meets(&largest.grown(1)) && kinds[kind].iter().all(is_sure),
        _ => true,
    };
    clusters.iter().filter(belongs).map(|(block, _)| block.clone()).reduce(|a, b| a.with(&b))
}

/// Color Tiles has no selection. What has a tile's colour under a mark may be a button with its symbol.
fn may_be_a_button(labelling: &Labelling, cell: usize) -> bool {
    labelling.survey.matching == Matching::Cross && labelling.chances[cell].marked_tile > SURE
}
