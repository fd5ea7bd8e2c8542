//! Tests one pitch by reading the board that it would make.

use image::RgbImage;

use super::extent::{self, Block};
use super::matches::Match;
use super::pitch::{self, Pitch};
use super::pyramid::Level;
use super::{align, place};
use crate::game::Matching;
use crate::vision::compare::Metric;
use crate::vision::read::{ENOUGH_KINDS, Labelling, share_of_whole_kinds};
use crate::vision::{Lattice, NoBoard, Reading, read};

/// The cells that may be read in all, unless the first lattice has more.
const CELL_BUDGET: usize = 800;
/// On a sparse board, cells below this share of the picture's shorter side are taken for letters:
/// in general, and where several kinds share a frame.
const SMALL_PRINT: [f64; 2] = [1.0 / 18.0, 1.0 / 24.0];
/// How often the searched block may grow because tiles reach its edge.
const GROWTHS: usize = 2;

pub struct Trials<'a> {
    picture: &'a RgbImage,
    matching: Matching,
    levels: &'a [Level],
    /// Left, top, right and bottom of where the board may be.
    bounds: [f64; 4],
    cells_read: usize,
}

pub fn nothing_repeats() -> NoBoard {
    NoBoard("nothing repeats in rows and columns".into())
}

impl<'a> Trials<'a> {
    pub fn new(picture: &'a RgbImage, matching: Matching, levels: &'a [Level], bounds: [f64; 4]) -> Self {
        Self { picture, matching, levels, bounds, cells_read: 0 }
    }

    /// A search tries many lattices, so it asks more of a small board than [`read`] does.
    pub fn try_pitch(&mut self, pitch: Pitch, matches: &[Match]) -> Result<Reading, NoBoard> {
        let mut reading = self.read_at(pitch, matches)?;
        if let Some(coarser) = coarser_pitch(&reading) {
            reading = self.read_at(coarser, matches)?;
        }
        let (kinds, tiles, doubtful) = (reading.kinds.count(), reading.board.tile_count(), reading.doubtful().len());
        let is_a_line = reading.lattice.rows.min(reading.lattice.cols) == 1;
        if kinds < 2 || (kinds == 2 && is_a_line) {
            return Err(NoBoard(format!("only {tiles} icons repeat")));
        }
        let ((width, height), side) = (reading.lattice.pitch(), self.picture.width().min(self.picture.height()));
        let is_small_print = (width * height).sqrt()
            < SMALL_PRINT
                [usize::from(kinds > 4 && reading.kinds.frame.is_visible() && reading.kinds.frame.has_ground())]
                * f64::from(side);
        let is_color_tiles = self.matching == Matching::Cross && reading.kinds.are_colours() && tiles >= 16;
        // Letters do not all come in even numbers.
        let pairs_off = kinds >= 2 * ENOUGH_KINDS && reading.pairs_off();
        if is_small_print && !is_convincing(&reading) && !is_color_tiles && !pairs_off {
            return Err(NoBoard("only a few small things repeat".into()));
        }
        if kinds < 8 && tiles < 30 && doubtful > tiles.saturating_sub(8) / 10 {
            return Err(NoBoard(format!("only {tiles} cells have a twin, and {doubtful} are in doubt")));
        }
        Ok(reading)
    }

    fn read_at(&mut self, pitch: Pitch, matches: &[Match]) -> Result<Reading, NoBoard> {
        let matches: Vec<Match> = matches.iter().filter(|pair| pitch::explains(pitch, pair)).copied().collect();
        let [origin, other] = place::origins(self.levels, pitch, &matches);
        self.read_from(&origin, &matches).or_else(|refusal| {
            let apart = |a: f64, b: f64, pitch: f32| {
                let cells = (a - b) / f64::from(pitch);
                (cells - cells.round()).abs()
            };
            let is_elsewhere =
                apart(origin.left, other.left, pitch[0]).max(apart(origin.top, other.top, pitch[1])) > 0.15;
            let second = is_elsewhere.then(|| self.read_from(&other, &matches).ok()).flatten();
            second.filter(is_convincing).ok_or(refusal)
        })
    }

    fn read_from(&mut self, origin: &Lattice, matches: &[Match]) -> Result<Reading, NoBoard> {
        let guess =
            extent::round_twins(&place::twin_cells(self.levels, origin, matches)).ok_or_else(nothing_repeats)?;
        log::trace!("twins in {guess:?} of {origin:.1?}");
        let (labelling, board) = self.label_round(origin, guess).ok_or_else(nothing_repeats)?;

        let read = |lattice: Lattice| read(self.picture, self.matching, &board.of(&lattice));
        let first = read(align::centred(&labelling));
        // Cells that are a little off take in their neighbours, which looks like wallpaper showing through.
        let is_clean =
            first.as_ref().is_ok_and(|first| first.kinds.metric == Metric::Whole && first.doubtful().is_empty());
        if is_clean || labelling.tiles.kinds.len() < ENOUGH_KINDS || share_of_whole_kinds(&labelling) < 0.5 {
            return first;
        }
        match (first, read(self.realigned(&labelling))) {
            (Ok(first), Ok(second)) => Ok(if merit(&second) > merit(&first) { second } else { first }),
            (Err(_), Ok(second)) if second.doubtful().is_empty() => Ok(second),
            (first, _) => first,
        }
    }

    /// The lattice moved round its twins. Twins found in cells that were far off are a poor guide, so it looks again.
    fn realigned(&self, labelling: &Labelling) -> Lattice {
        let (before, after) = (labelling.grid.lattice, align::round_twins(labelling));
        let (width, height) = before.pitch();
        if ((after.left - before.left) / width).hypot((after.top - before.top) / height) < 0.08 {
            return after;
        }
        align::round_twins(&Labelling::new(self.picture, self.matching, &after))
    }

    /// Labels `guess` and a margin, more if tiles reach the margin. Returns where in that the board lies.
    fn label_round(&mut self, origin: &Lattice, guess: Block) -> Option<(Labelling, Block)> {
        let visible = self.visible(origin);
        let mut searched = guess.grown(1).within(&visible);
        let is_affordable = self.cells_read == 0 || self.cells_read + searched.cells() <= CELL_BUDGET;
        if searched.is_empty() || searched.is_too_large() || !is_affordable {
            return None;
        }
        let mut growths = 0;
        loop {
            self.cells_read += searched.cells();
            let labelling = Labelling::new(self.picture, self.matching, &searched.of(origin));
            let board = extent::board_within(&labelling)?;
            // On a sparse board, a few empty rows are not yet its end.
            let tiles: usize = labelling.tiles.kinds.iter().map(Vec::len).sum();
            let is_sparse = 5 * tiles < 2 * board.cells() && board.cells() <= 200;
            let wider = board.counted_from(&searched).grown(if is_sparse { 3 } else { 1 }).within(&visible);
            let is_done = wider.within(&searched) == wider || wider.is_too_large() || growths == GROWTHS;
            if is_done || share_of_whole_kinds(&labelling) < 0.5 {
                return Some((labelling, board));
            }
            (searched, growths) = (wider, growths + 1);
        }
    }

    /// The cells that lie, or all but lie, within the bounds.
    fn visible(&self, origin: &Lattice) -> Block {
        let [left, top, right, bottom] = self.bounds;
        let (width, height) = origin.pitch();
        let cells = |from: f64, to: f64, size: u32, start: f64, pitch: f64| {
            ((from.max(0.0) - start) / pitch - 0.3).ceil() as i32
                ..((to.min(size.into()) - start) / pitch + 0.3).floor() as i32
        };
        Block {
            rows: cells(top, bottom, self.picture.height(), origin.top, height),
            cols: cells(left, right, self.picture.width(), origin.left, width),
        }
    }
}

/// Of two readings of one board, the better has more tiles and fewer doubts.
fn merit(reading: &Reading) -> isize {
    reading.board.tile_count() as isize - 2 * reading.confidence.iter().filter(|&&sure| sure < 0.75).count() as isize
}

/// Whether so much is explained that no other lattice needs to be tried.
pub fn is_convincing(reading: &Reading) -> bool {
    let (kinds, tiles) = (reading.kinds.count(), reading.board.tile_count());
    let is_dense = 4 * tiles >= reading.lattice.rows * reading.lattice.cols;
    let is_a_line = reading.lattice.rows.min(reading.lattice.cols) < 3;
    kinds >= 3 * ENOUGH_KINDS || (is_dense && !is_a_line && (kinds >= ENOUGH_KINDS || tiles >= 24))
}

/// If the tiles stand only in every second or third row and column, these may be the cells.
fn coarser_pitch(reading: &Reading) -> Option<Pitch> {
    let first = reading.board.tiles().next()?;
    let fits = |&(down, across): &(usize, usize)| {
        reading.board.tiles().all(|cell| cell.row % down == first.row % down && cell.col % across == first.col % across)
    };
    let (width, height) = reading.lattice.pitch();
    let steps = (1..=6).flat_map(|down| (1..=6).map(move |across| (down, across))).skip(1).filter(fits);
    let pitches = steps.map(|(down, across)| [(width * across as f64) as f32, (height * down as f64) as f32]);
    pitches
        .filter(|[width, height]| (0.85..1.45).contains(&(height / width)))
        .min_by(|a, b| (a[0] * a[1]).total_cmp(&(b[0] * b[1])))
}
