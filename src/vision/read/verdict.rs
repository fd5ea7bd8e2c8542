//! Whether labelled cells are a board. This is what keeps llk from tapping a shop.

use super::foreign;
use super::labelling::Labelling;
use super::signs::{self, ENOUGH_KINDS};
use crate::game::Matching;
use crate::vision::face::Face;
use crate::vision::reading::{Content, NoBoard, Reading};

/// Tiles without a twin in a mahjong set: four flowers and four seasons.
const FLOWERS: usize = 8;

/// `is_given`: the user gave the lattice.
pub fn check(labelling: &Labelling, reading: &Reading, is_given: bool) -> Result<(), NoBoard> {
    let Labelling { tiles, grid, .. } = labelling;
    let backs = foreign::foreign_kinds(tiles, grid).into_iter().map(|kind| &tiles.kinds[kind]).chain(&tiles.obstacles);
    let case = Case {
        face_down: if tiles.kinds.len() >= ENOUGH_KINDS { backs.map(Vec::len).sum() } else { 0 },
        labelling,
        reading,
        kinds: reading.kinds.count(),
        paired: reading.board.tile_count(),
        unread: (0..labelling.contents.len()).filter(|&index| labelling.is_unread(index)).count(),
        odd: labelling.tiles.odd_kinds(),
    };
    case.objection(is_given && case.has_plain_tiles()).map_or(Ok(()), |why| Err(NoBoard(why)))
}

struct Case<'a> {
    labelling: &'a Labelling,
    reading: &'a Reading,
    kinds: usize,
    /// Cells that have a twin.
    paired: usize,
    unread: usize,
    /// Kinds with an odd number of cells.
    odd: usize,
    /// Cells that may be the backs of tiles, each of which leaves a kind odd or a tile without its twin.
    face_down: usize,
}

impl Case<'_> {
    /// Whether several pictures come in pairs and make up most of what is in the grid.
    fn has_plain_tiles(&self) -> bool {
        let amiss = self.unread + signs::clutter(self.labelling, &self.reading.board) / 2;
        self.kinds - self.odd >= 3 && self.odd <= self.kinds / 2 && 2 * amiss <= self.paired && self.is_link()
    }

    /// What was seen instead of a board. Of one that is `vouched` for, only a misfit is asked.
    fn objection(&self, vouched: bool) -> Option<String> {
        let Self { labelling, reading, kinds, paired, unread, odd, .. } = *self;
        let grid = format!("a {}x{} grid", reading.board.rows(), reading.board.cols());
        // Chance seldom makes so many kinds all even, so seamless tiles get the benefit of the doubt.
        let least_whole = if kinds >= 10 && odd + unread == 0 && 4 * paired >= 3 * self.cells() { 0.4 } else { 0.7 };
        Some(if paired == 0 {
            format!("no cell of {grid} has a twin")
        } else if (!vouched && signs::share_of_whole_kinds(labelling) < least_whole) || signs::is_off_centre(labelling)
        {
            format!("what repeats in {grid} is not one tile to a cell")
        } else if !vouched && self.has_too_much_unread() {
            format!(
                "{paired} cells of {grid} have a twin, but {} are covered or unlike any other",
                unread + labelling.tiles.obscured.len()
            )
        } else if !self.is_link() && 10 * (paired + unread) > 9 * self.cells() {
            format!("{grid} has too few empty cells for Color Tiles")
        } else if !vouched && self.has_too_many_odd_kinds() {
            format!("{odd} of the {kinds} pictures in {grid} come in odd numbers")
        } else if !vouched && self.is_lost_in_clutter() {
            format!("the {paired} cells of {grid} that have a twin lie among much that has none")
        } else if 4 * (reading.doubtful().len() - unread) > paired
            || (kinds < 2 * ENOUGH_KINDS && signs::is_captioned(labelling))
        {
            format!("the cells of {grid} look alike, but for a number or a caption")
        } else if signs::is_pattern(labelling, &reading.board) {
            format!("the cells of {grid} repeat in a pattern, not as a shuffled deal")
        } else if self.goes_on_outside() {
            format!("the tiles go on outside {grid}")
        } else {
            return None;
        })
    }

    /// Whether there are more twins than a few buttons would give.
    fn is_plenty(&self) -> bool {
        self.kinds >= ENOUGH_KINDS || (self.kinds >= 4 && self.paired >= 15)
    }

    /// Flowers and ice lie anywhere, but so do letters without a twin: tiles have a frame, or fill their grid.
    fn is_solid(&self) -> bool {
        self.is_plenty() && (self.labelling.tiles.frame.is_visible() || 3 * self.paired >= 2 * self.cells())
    }

    /// Whether the unread cells are few enough to be the special tiles of a level, wherever they lie.
    fn has_special_tiles(&self) -> bool {
        self.is_solid() && self.kinds >= ENOUGH_KINDS && 4 * self.unread <= self.paired
    }

    fn is_link(&self) -> bool {
        self.labelling.matching == Matching::Link
    }

    fn cells(&self) -> usize {
        self.labelling.contents.len()
    }

    fn has_too_much_unread(&self) -> bool {
        // Colours match too easily to prove a board behind a title.
        let tiles_for_each = match self.kinds {
            _ if !self.is_link() || self.reading.kinds.are_colours() => 16,
            ..ENOUGH_KINDS => 6,
            _ => 2,
        };
        let has_flowers = self.is_solid()
            && self.reading.cells_with(Content::Unpaired).len() <= FLOWERS + self.face_down + self.paired / 16;
        let is_unexplained = |index: usize| match self.labelling.contents[index] {
            Content::Unpaired => !has_flowers,
            content => content == Content::Unknown,
        };
        self.unread > self.face_down + self.paired / tiles_for_each
            || (!self.has_special_tiles() && signs::regions(self.labelling, is_unexplained) > 2 + self.paired / 16)
            || self.labelling.tiles.obscured.len()
                > usize::from(self.kinds > 2) + self.paired / if self.kinds >= ENOUGH_KINDS { 5 } else { 8 }
    }

    fn has_too_many_odd_kinds(&self) -> bool {
        let has_enough_kinds = self.kinds >= ENOUGH_KINDS;
        // Some games deal without pairing; so many copies of each picture are a board all the same.
        let is_plainly_a_deal = has_enough_kinds && self.unread == 0 && self.paired >= (4 * self.kinds).max(60);
        // A banner leaves one kind odd for each tile that it hides, and obstacles may be odd.

        let unknown =
            self.reading.cells_with(Content::Unknown).len() + self.reading.cells_with(Content::Unpaired).len().min(2);
        let few_covers =
            self.has_special_tiles() || signs::regions(self.labelling, |index| self.labelling.is_unread(index)) <= 4;

        let hidden = self.face_down + if few_covers { unknown } else { 4 };
        // In a full grid, one of the kinds may be the backs of tiles.
        let by_chance = if self.paired == self.cells() { (self.kinds / 4).saturating_sub(1) } else { self.kinds / 12 };
        self.is_link() && !is_plainly_a_deal && self.odd > hidden + usize::from(self.is_plenty()) + by_chance
    }

    /// Whether the twins are more likely letters, digits or parts of buttons.
    fn is_lost_in_clutter(&self) -> bool {
        let Self { labelling, reading, kinds, paired, .. } = *self;
        let commonest = labelling.tiles.kinds.iter().map(Vec::len).max().unwrap_or(0);
        let is_lopsided = kinds >= ENOUGH_KINDS && 3 * commonest > paired && 3 * paired < self.cells();
        let is_part_of_more = kinds <= 3 && paired < 12 && !signs::floats(labelling);
        (3 * signs::clutter(labelling, &reading.board) > paired || is_lopsided || is_part_of_more)
            && !signs::is_boxed(labelling, &reading.board)
    }

    fn goes_on_outside(&self) -> bool {
        let has_shape = |face: &&Face| face.detail > self.labelling.tiles.least_art || face.outline[0] > 15.0;
        let shapes = self.labelling.grid.ring().filter(has_shape);
        let tiles = shapes.filter(|face| self.reading.kinds.twin_of(face).is_some()).count();
        // One alone may be an icon beside the board, unless its twin is missing it.
        tiles >= 2 || (tiles == 1 && self.is_link() && self.odd + self.unread > 0)
    }
}
