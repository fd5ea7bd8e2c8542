//! From a labelling to whether it is a board. This is what keeps llk from tapping a shop.

use super::foreign::foreign_kinds;
use super::labelling::Labelling;
use super::signs::{self, ENOUGH_KINDS, is_plenty};
use super::tiles::{MOST_AMISS, SET, SEVERAL_KINDS};
use crate::game::Matching;
use crate::vision::contrast::EDGE;
use crate::vision::face::Face;
use crate::vision::numbers::share;
use crate::vision::{Content, NoBoard, Reading};

/// The share of the kinds that must end at their cells. Art that touches its neighbours spoils a few.
const LEAST_WHOLE: f32 = 0.7;
/// The share of a field of Color Tiles that tiles may take up; the rest is there to be tapped.
const FULLEST_FIELD: f32 = 0.9;
/// Tiles to each cell that noise alone leaves unread.
const TILES_TO_A_FLAW: usize = 16;

/// `is_given`: the user gave the lattice.
pub fn check(labelling: &Labelling, reading: &Reading, is_given: bool) -> Result<(), NoBoard> {
    let Labelling { tiles, grid, contents, matching } = labelling;
    let backs = foreign_kinds(tiles, grid).into_iter().map(|kind| &tiles.kinds[kind]).chain(&tiles.obstacles);
    let case = Case {
        labelling,
        reading,
        is_link: *matching == Matching::Link,
        cells: contents.len(),
        kinds: tiles.kinds.len(),
        odd: tiles.odd_kinds(),
        paired: reading.board.tile_count(),
        unread: (0..contents.len()).filter(|&index| labelling.is_unread(index)).count(),
        unpaired: reading.cells_with(Content::Unpaired).len(),
        face_down: if tiles.kinds.len() >= ENOUGH_KINDS { backs.map(Vec::len).sum() } else { 0 },
    };
    case.objection(is_given && case.has_plain_tiles()).map_or(Ok(()), Err)
}

struct Case<'a> {
    labelling: &'a Labelling,
    reading: &'a Reading,
    is_link: bool,
    cells: usize,
    kinds: usize,
    /// Kinds with an odd number of cells.
    odd: usize,
    /// Cells that have a twin.
    paired: usize,
    /// Cells that hold something without a twin, and those of them that are tiles in plain view.
    unread: usize,
    unpaired: usize,
    /// Cells that may be the backs of tiles, each of which leaves a kind odd or a tile without its twin.
    face_down: usize,
}

impl Case<'_> {
    /// What was seen instead of a board. Of one that is `vouched` for, only a misfit is asked.
    fn objection(&self, vouched: bool) -> Option<NoBoard> {
        let Self { labelling, reading, kinds, paired, unread, odd, .. } = *self;
        let grid = reading.lattice.size();
        Some(if paired == 0 {
            NoBoard::NoTwins { grid }
        } else if !vouched && signs::share_of_whole_kinds(labelling) < LEAST_WHOLE {
            NoBoard::NotOneTileToACell { grid }
        } else if !vouched && (self.has_too_much_unread() || self.is_unread_all_over() || self.is_mostly_guessed()) {
            let unclear = unread + labelling.tiles.obscured.len();
            NoBoard::MuchUnclear { grid, paired, unclear }
        } else if !self.is_link && share(paired + unread, self.cells) > FULLEST_FIELD {
            NoBoard::FieldTooFull { grid }
        } else if !vouched && self.is_link && self.has_too_many_odd_kinds() {
            NoBoard::OddKinds { grid, odd, kinds }
        } else if !vouched && self.is_lost_in_clutter() {
            NoBoard::Clutter { grid, paired }
        } else if signs::is_captioned(labelling) {
            NoBoard::Captioned { grid }
        } else if signs::is_pattern(labelling, &reading.board) {
            NoBoard::Pattern { grid }
        } else if self.goes_on_outside() {
            NoBoard::TilesOutside { grid }
        } else {
            return None;
        })
    }

    /// Whether several pictures come in pairs and make up most of what is in the grid.
    fn has_plain_tiles(&self) -> bool {
        /// Two may be the buttons of a dialog.
        const LEAST_EVEN_KINDS: usize = 3;
        let amiss = self.unread + signs::clutter(self.labelling, &self.reading.board) / 2;
        self.is_link && self.kinds - self.odd >= LEAST_EVEN_KINDS.max(self.odd) && amiss <= self.paired / 2
    }

    fn fills_its_grid(&self) -> bool {
        /// Letters that repeat by chance take up less.
        const DENSE: f32 = 2.0 / 3.0;
        share(self.paired, self.cells) >= DENSE
    }

    fn has_too_much_unread(&self) -> bool {
        /// Tiles to each unread cell: few kinds may match by chance. Among many, a banner hides up to a quarter
        /// of the board, and a stacked layout spoils more.
        const AMONG_FEW: usize = 6;
        const AMONG_MANY: usize = 3;
        let tiles_to_each = match self.kinds {
            // Colours match too easily to prove a board behind a title.
            _ if !self.is_link => TILES_TO_A_FLAW,
            ..ENOUGH_KINDS => AMONG_FEW,
            _ => AMONG_MANY,
        };
        self.unread > self.face_down + self.paired / tiles_to_each
    }

    /// A banner is one patch of unread cells. Flowers and ice lie anywhere, but so do letters without a twin.
    fn is_unread_all_over(&self) -> bool {
        /// Tiles to each special one that a level has, at the least.
        const TILES_TO_A_SPECIAL: usize = 4;
        let Self { labelling, kinds, paired, .. } = *self;
        let is_solid = is_plenty(kinds, paired) && (labelling.tiles.frame.is_visible() || self.fills_its_grid());
        let are_special = is_solid && kinds >= ENOUGH_KINDS && self.unread <= paired / TILES_TO_A_SPECIAL;
        let has_flowers = is_solid && self.unpaired <= 2 * SET + self.face_down;
        let is_unexplained = |index: usize| match labelling.contents[index] {
            Content::Unpaired => !has_flowers,
            content => content == Content::Unknown,
        };
        !are_special && signs::regions(labelling, is_unexplained) > MOST_AMISS + paired / TILES_TO_A_FLAW
    }

    /// Whether more tiles were named through a mark than a selection and some badges explain.
    fn is_mostly_guessed(&self) -> bool {
        /// Tiles to each obscured one. Among few kinds, any two icons can pass for twins under a mark.
        const AMONG_FEW: usize = 8;
        const AMONG_MANY: usize = 5;
        let tiles_to_each = if self.kinds >= ENOUGH_KINDS { AMONG_MANY } else { AMONG_FEW };
        self.labelling.tiles.obscured.len() > usize::from(self.kinds > MOST_AMISS) + self.paired / tiles_to_each
    }

    /// Each tile out of sight leaves one kind odd, and so may a kind that is an obstacle or the backs of tiles.
    fn has_too_many_odd_kinds(&self) -> bool {
        /// Some games deal without pairing; so many tiles in sets are a board all the same.
        const LARGE_DEAL: usize = 60;
        /// Chance leaves every second kind odd, and a deal none: this is halfway.
        const KINDS_TO_AN_ODD_ONE: usize = 4;
        let Self { kinds, paired, unread, unpaired, .. } = *self;
        let is_plainly_a_deal = kinds >= ENOUGH_KINDS && unread == 0 && paired >= LARGE_DEAL.max(SET * kinds);
        let hidden = self.face_down + unread - unpaired + unpaired.min(MOST_AMISS);
        let unexplained = if paired + unread == self.cells { kinds / KINDS_TO_AN_ODD_ONE } else { 1 };
        !is_plainly_a_deal && self.odd > hidden + if is_plenty(kinds, paired) { unexplained } else { 0 }
    }

    /// Whether the twins are more likely letters, digits or parts of buttons.
    fn is_lost_in_clutter(&self) -> bool {
        /// Tiles to each busy cell that wallpaper leaves between them, at the least.
        const TILES_TO_CLUTTER: usize = 3;
        /// The ends of a few bars and buttons make fewer twins.
        const HANDFUL: usize = 12;
        let Self { labelling, reading, kinds, paired, .. } = *self;
        let is_part_of_more = kinds < SEVERAL_KINDS && paired < HANDFUL && !signs::floats(labelling);
        (is_part_of_more || signs::clutter(labelling, &reading.board) > paired / TILES_TO_CLUTTER)
            && !signs::is_boxed(labelling, &reading.board)
    }

    fn goes_on_outside(&self) -> bool {
        let has_shape = |face: &&Face| self.labelling.tiles.has_art(face) || face.outline[0] > EDGE;
        let shapes = self.labelling.grid.ring().filter(has_shape);
        let tiles = shapes.filter(|face| self.reading.kinds.twin_of(face).is_some()).count();
        // One alone may be an icon beside the board, unless its twin is missing it.
        tiles > 1 || (tiles == 1 && self.is_link && self.odd + self.unread > 0)
    }
}
