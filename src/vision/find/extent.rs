//! From twins to the rows and columns of the board, without the hearts, buttons and text round it.

use super::block::{Block, Place, clusters};
use crate::game::Matching;
use crate::vision::Content;
use crate::vision::contrast::EDGE;
use crate::vision::frame::Frame;
use crate::vision::numbers::median;
use crate::vision::read::{FAINTEST_OUTLINE, Group, Labelling, frame_of, is_odd};

/// Twins from which a cluster spans its board. With fewer, every pair may be a cluster of its own.
const MANY: usize = 24;

/// A first guess at the board from cells that may be twins, of which it takes two pairs.
pub fn round_twins(twins: &[[Place; 2]]) -> Option<Block> {
    /// A cluster this many times smaller than the largest is a row of hearts or a caption.
    const DWARFED: usize = 8;
    let clusters = clusters(twins.iter().filter_map(|&pair| Block::round(pair)));
    let most = clusters.first().filter(|_| twins.len() > 1)?.1.len();
    let large = clusters.into_iter().filter(|(_, pairs)| most < MANY || pairs.len() * DWARFED > most);
    large.map(|(block, _)| block).reduce(|a, b| a.with(&b))
}

/// The cells of a labelling that the board takes up: the largest cluster of kinds, the other
/// clusters that are like it, and single tiles beside them.
pub fn board_within(labelling: &Labelling) -> Option<Block> {
    let groups = labelling.tiles.kinds.iter().chain(&labelling.tiles.obstacles);
    let solid = groups.filter(|kind| is_solid(labelling, kind));
    let (spans, kinds): (Vec<Block>, Vec<&Group>) =
        solid.filter_map(|kind| Some((span(labelling, kind)?, kind))).unzip();
    let mut clusters = clusters(spans).into_iter().map(|(block, members)| {
        (block, members.into_iter().map(|member| kinds[member].clone()).collect::<Vec<Group>>())
    });
    let (mut board, kinds) = clusters.next()?;
    let core = Core { frame: frame_of(&labelling.grid.faces, &kinds), kinds, labelling };
    for (block, kinds) in clusters {
        if core.admits(&kinds, block.meets(&board.grown(1))) {
            board = board.with(&block);
        }
    }
    // Every colour of Color Tiles has many tiles, so a lone cell beside the field is a part of a button.
    if labelling.matching == Matching::Cross {
        return Some(board);
    }
    let near = board.grown(1);
    let beside = core.single_tiles().filter(|cell| cell.meets(&near));
    Some(beside.fold(board, |board, cell| board.with(&cell)))
}

/// Whether a kind is a thing that ends at its cell, as the letters of a caption are not.
fn is_solid(Labelling { grid, tiles, .. }: &Labelling, kind: &Group) -> bool {
    /// Less than reading allows: a piece of a button would cost a whole row here.
    const MOST_OVERFLOW: f32 = 0.2;
    let face = &grid.faces[kind[0]];
    let is_faint = tiles.has_art(face) && !tiles.has_rich_art(face) && face.outline[0] <= EDGE;
    tiles.frame.surrounds(face) || ((!is_faint || grid.is_cut_out(kind)) && grid.overflow(kind) < MOST_OVERFLOW)
}

/// The rectangle round a kind. A button can pass for an obscured tile, so only those in plain view count.
fn span(labelling: &Labelling, kind: &Group) -> Option<Block> {
    let Labelling { grid, tiles, .. } = labelling;
    let plain: Group = kind.iter().copied().filter(|index| !tiles.obscured.contains(index)).collect();
    let is_proven = plain.len() > 1 || kind.iter().any(|&index| tiles.frame.surrounds(&grid.faces[index]));
    Block::round(plain.into_iter().map(|index| place(labelling, index))).filter(|_| is_proven)
}

fn place(labelling: &Labelling, index: usize) -> Place {
    let cell = labelling.grid.cell(index);
    [cell.row as i32, cell.col as i32]
}

/// The largest cluster of kinds, which shows what the tiles of this board are like.
struct Core<'a> {
    labelling: &'a Labelling,
    kinds: Vec<Group>,
    frame: Frame,
}

impl Core<'_> {
    /// Whether the `kinds` of another cluster are on the board too.
    fn admits(&self, kinds: &[Group], touches: bool) -> bool {
        /// So many kinds leave no whole row empty between themselves and another.
        const CROWD: usize = 10;
        let faces = &self.labelling.grid.faces;
        // A shuffle seldom leaves more than a last pair, or a kind along the edge, outside the many other tiles.
        let is_likely = |kind: &Group| {
            kind.len() == 2 || (touches && !is_odd(kind) && self.labelling.tiles.is_bold(&faces[kind[0]]))
        };
        let is_by_chance = self.labelling.matching == Matching::Link && kinds.iter().any(is_likely);
        let usual_outline = median(self.kinds.iter().map(|kind| faces[kind[0]].outline[0]));
        let is_alike = |kind: &Group| {
            let face = &faces[kind[0]];
            let is_sprite = !is_odd(kind) && face.outline[1] > FAINTEST_OUTLINE * usual_outline;
            if self.frame.is_visible() {
                self.frame.surrounds(face)
            } else {
                is_sprite && (touches || self.kinds.len() < CROWD)
            }
        };
        (is_by_chance || self.kinds.concat().len() < MANY) && kinds.iter().any(is_alike)
    }

    /// The tiles that span nothing: they are obscured, or have the frame but no twin in sight.
    fn single_tiles(&self) -> impl Iterator<Item = Block> {
        let Labelling { grid, tiles, contents, .. } = self.labelling;
        let is_unpaired =
            |&index: &usize| contents[index] == Content::Unpaired && self.frame.surrounds(&grid.faces[index]);
        let obscured = self.kinds.iter().flatten().copied().filter(|index| tiles.obscured.contains(index));
        (0..contents.len())
            .filter(is_unpaired)
            .chain(obscured)
            .filter_map(|index| Block::round([place(self.labelling, index)]))
    }
}
