//! Follows a board from frame to frame. Each cell has one history, and each frame is read in its light.

mod examples;
mod history;
mod light;
mod overview;
mod push;
mod sighting;
#[cfg(test)]
mod tests;

use std::time::Duration;

use image::RgbImage;

use self::examples::Examples;
use self::history::History;
pub use self::light::{Light, Lighting};
use self::overview::Overview;
pub use self::sighting::{Mark, Sighting};
use super::{Content, Kinds, Label, Lattice, Reading, Sketch, Thumbnail};
use crate::game::{Board, Cell, EMPTY, WALL};

/// Where a cell can be tapped, in cells from its centre. A round tile holds them all.
const TAP_POINTS: [(f64, f64); 5] = [(0.0, 0.0), (0.27, 0.27), (-0.27, -0.27), (0.27, -0.27), (-0.27, 0.27)];
/// The likeness that a tile keeps to its kind under ice or a badge, and that two tiles of a new kind have.
const LIKE_A_KIND: f32 = 0.8;
const TWINS: f32 = 0.9;
/// More twins than this in cells that should be empty are slots, or a pattern on the wallpaper.
const MOST_MARKED: usize = 6;

pub struct Tracker {
    lattice: Lattice,
    kinds: Kinds,
    examples: Examples,
    screen_size: (u32, u32),
    /// In reading order.
    histories: Vec<History>,
    /// When the latest frame was taken.
    latest: Duration,
    /// The board that was last confirmed.
    confirmed: Board,
    overview: Overview,
    /// How many tiles are plain in the latest frame, and how many were when most last were.
    plain_tiles: usize,
    usual_plain_tiles: usize,
}

impl Tracker {
    /// A tile without a twin gets a kind of its own, so that it is known again wherever it slides.
    pub fn new(picture: &RgbImage, reading: &Reading) -> Self {
        let (lattice, mut kinds) = (reading.lattice, reading.kinds.clone());
        let (mut histories, mut examples) = (Vec::new(), Examples::default());
        for (cell, &content) in reading.board.cells().zip(&reading.contents) {
            let pixels = Thumbnail::of_cell(picture, &lattice, cell);
            let label = match (reading.board[cell], kinds.recognise(picture, &lattice, cell)) {
                (EMPTY, _) => Label::Bare,
                (..EMPTY, seen @ Label::Tile { marked: false, .. }) => seen,
                (..EMPTY, _) if content == Content::Unknown => Label::Unknown,
                (..EMPTY, _) => Label::Tile { kind: kinds.add(picture, &lattice, cell), marked: false },
                (kind, seen) => Label::Tile { kind, marked: seen == Label::Tile { kind, marked: true } },
            };
            if let Label::Tile { kind, .. } = label {
                examples.add(pixels.clone(), kind);
            }
            histories.push(History::new(pixels, label));
        }
        let confirmed = first_board(&lattice, &histories);
        Self {
            lattice,
            kinds,
            examples,
            screen_size: picture.dimensions(),
            histories,
            latest: Duration::ZERO,
            confirmed,
            overview: Overview::new(picture, lattice),
            plain_tiles: 0,
            usual_plain_tiles: 0,
        }
    }

    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// The board in the first frame.
    pub fn dealt(&self) -> Board {
        first_board(&self.lattice, &self.histories)
    }

    /// That of the latest frame, whose sightings allow for it.
    pub fn light(&self) -> Light {
        self.overview.light()
    }

    pub fn lighting(&self) -> Lighting {
        // Dimmed wallpaper can pass for dark tiles, so only the cells of the true ones count.
        let is_plain = |&cell: &Cell| matches!(self.history(cell).present().label, Label::Tile { marked: false, .. });
        let are_plain_in_place = 2 * self.confirmed.tiles().filter(is_plain).count() >= self.confirmed.tile_count();
        self.overview.lighting(are_plain_in_place)
    }

    /// Whether one may lie on the top of the screen.
    pub fn has_a_notification(&self) -> bool {
        self.overview.has_a_notification()
    }

    /// What each cell shows, in reading order, in a `picture` taken `at` this time.
    pub fn follow(&mut self, picture: &RgbImage, at: Duration) -> Vec<Sighting> {
        self.latest = at;
        if picture.dimensions() != self.screen_size {
            return vec![Sighting::of(Label::Unknown); self.histories.len()];
        }
        self.overview.take_in(picture, at);
        self.label_cells(picture, self.light());
        if !self.are_most_tiles_plain() || self.light() != Light::AS_READ {
            self.allow_for_light(picture);
        }
        if self.are_most_tiles_plain() {
            self.usual_plain_tiles = self.plain_tiles;
        }
        let sightings: Vec<Sighting> = self.histories.iter_mut().map(|history| history.sight(at)).collect();
        let in_context = |cell| self.with_notification(cell, self.with_ground_beside(cell, &sightings));
        self.confirmed.cells().map(in_context).collect()
    }

    /// The flat plate of a notification passes for bare ground, but a tile may lie under it or slide there.
    fn with_notification(&self, cell: Cell, seen: Sighting) -> Sighting {
        let may_be_hidden = self.overview.is_under_a_notification(self.lattice.centre(cell).1);
        let is_unproven = seen.label == Label::Bare && seen.as_when_empty != Some(true);
        if may_be_hidden && is_unproven { Sighting { label: Label::Unknown, ..seen } } else { seen }
    }

    /// Banners may have lain on a cell ever since it was emptied. Then a neighbour knows better what the ground is like.
    fn with_ground_beside(&self, cell: Cell, sightings: &[Sighting]) -> Sighting {
        let seen = sightings[self.index(cell)];
        let is_the_same_ground = |other: Cell| {
            other.touches(cell)
                && sightings[self.index(other)].as_when_empty == Some(true)
                && self.history(other).present().pixels.same_middle(&self.history(cell).present().pixels)
        };
        if seen.is_strange() && seen.label == Label::Bare && self.confirmed.cells().any(is_the_same_ground) {
            Sighting { as_when_empty: Some(true), ..seen }
        } else {
            seen
        }
    }

    /// When `cell` came to look as it does.
    pub fn unchanged_since(&self, cell: Cell) -> Duration {
        self.history(cell).since()
    }

    /// The latest frame showed `board` with nothing in the way, and so what its empty cells and its tiles look like.
    pub fn confirm(&mut self, board: &Board) {
        let came_or_went = |&cell: &Cell| (board[cell] == EMPTY) != (self.confirmed[cell] == EMPTY);
        let changed: Vec<Cell> = board.cells().filter(came_or_went).collect();
        for (history, cell) in self.histories.iter_mut().zip(board.cells()) {
            if changed.iter().any(|other| other.touches(cell)) {
                history.neighbour_changed();
            }
            history.confirm(board[cell], self.latest);
            // Wallpaper can pass for a marked tile, but hardly for just the one that a kind lacks.
            if let Label::Tile { kind, .. } = history.present().label
                && board[cell] == EMPTY
                && is_odd(board, kind)
            {
                history.may_not_be_empty();
            }
        }
        self.confirmed = board.clone();
        self.overview.confirm();
    }

    /// The marks in the latest frame are accounted for, and are no news in the next.
    pub fn marks_were_weighed(&mut self) {
        self.histories.iter_mut().for_each(History::mark_was_weighed);
    }

    /// The same for the cells without a mark only.
    pub fn lack_of_marks_was_weighed(&mut self) {
        self.histories.iter_mut().filter(|history| !history.is_lit()).for_each(History::mark_was_weighed);
    }

    /// From now on, what `cell` shows in `picture` is `kind` under a mark, if anything lies there at all.
    pub fn learn_mark(&mut self, picture: &RgbImage, cell: Cell, kind: i32) {
        if self.kinds.stands_out(picture, &self.lattice, cell) {
            let index = self.index(cell);
            self.histories[index].relabel(Label::Tile { kind, marked: true });
        }
    }

    /// Makes a kind of what each of `cells` shows in `picture`, if it is a tile: it has a twin among them, or is like
    /// the tiles of this game. Anything else may be a chat head, which takes taps.
    pub fn learn_kinds(&mut self, picture: &RgbImage, cells: &[Cell]) {
        let levelled = self.light().levelled(picture);
        for &cell in cells {
            if self.has_a_twin_among(cells, cell) || self.looks_like_a_tile(&levelled, cell) {
                self.learn_kind(&levelled, cell);
            }
        }
    }

    /// Makes kinds of the tiles in `picture` whose cells were confirmed empty: a move that failed can pass for made
    /// while a banner hides its tiles, or a selection changes them. They are taken back if they are no more than the
    /// board is `lacking`, or if they are twins.
    pub fn take_back(&mut self, picture: &RgbImage, tapped: &[Cell], lacking: usize) {
        let levelled = self.light().levelled(picture);
        let is_doubtful = |&cell: &Cell| match self.history(cell).present().label {
            Label::Bare => false,
            Label::Unknown => true,
            // A plain tile, and a marked one that its kind lacks, are sighted as they are.
            Label::Tile { kind, marked } => marked && !is_odd(&self.confirmed, kind),
        };
        let may_be_a_tile = |&cell: &Cell| {
            self.looks_like_a_tile(&levelled, cell)
                || (tapped.contains(&cell) && self.kinds.is_outlined(&levelled, &self.lattice, cell))
        };
        let empty = self.confirmed.cells().filter(|&cell| self.confirmed[cell] == EMPTY);
        let cells: Vec<Cell> = empty.filter(is_doubtful).filter(may_be_a_tile).collect();
        for &cell in &cells {
            if cells.len() <= lacking || (cells.len() <= MOST_MARKED && self.has_a_twin_among(&cells, cell)) {
                self.learn_kind(&levelled, cell);
            }
        }
    }

    /// Those of `cells` that show in `picture` something that is nothing like the tiles of this game.
    pub fn foreign_among(&self, picture: &RgbImage, mut cells: Vec<Cell>) -> Vec<Cell> {
        let levelled = self.light().levelled(picture);
        let is_named = |cell: Cell| matches!(self.history(cell).present().label, Label::Tile { .. });
        cells.retain(|&cell| !is_named(cell) && !self.looks_like_a_tile(&levelled, cell));
        cells
    }

    fn has_a_twin_among(&self, cells: &[Cell], cell: Cell) -> bool {
        let pixels = |cell: Cell| &self.history(cell).present().pixels;
        cells.iter().any(|&other| other != cell && pixels(other).likeness(pixels(cell)) > TWINS)
    }

    fn learn_kind(&mut self, levelled: &RgbImage, cell: Cell) {
        if !matches!(self.kinds.recognise(levelled, &self.lattice, cell), Label::Tile { marked: false, .. }) {
            let (index, kind) = (self.index(cell), self.kinds.add(levelled, &self.lattice, cell));
            self.examples.add(self.histories[index].present().pixels.clone(), kind);
            self.histories[index].relabel(Label::Tile { kind, marked: false });
        }
    }

    /// It has the art of a kind, as under ice, or else the rim of a tile all round. A chat head leaves only the corners.
    fn looks_like_a_tile(&self, levelled: &RgbImage, cell: Cell) -> bool {
        let pixels = &self.history(cell).present().pixels;
        let is_like_a_kind = self.examples.best_likeness(pixels) > LIKE_A_KIND;
        is_like_a_kind
            || (self.kinds.looks_like_a_tile(levelled, &self.lattice, cell) && self.examples.has_usual_rim(pixels))
    }

    /// Whether a board that seems empty may hold a pair that is marked beyond recognition: a few cells of `picture` have
    /// an outline and a twin, and have had since before the `last_tap`.
    pub fn may_hide_a_pair(&self, picture: &RgbImage, last_tap: Duration) -> bool {
        let is_old_outline = |&cell: &Cell| {
            self.unchanged_since(cell) < last_tap && self.kinds.is_outlined(picture, &self.lattice, cell)
        };
        let outlined: Vec<&Thumbnail> =
            self.confirmed.cells().filter(is_old_outline).map(|cell| &self.history(cell).present().pixels).collect();
        let has_a_twin = |own: &&&Thumbnail| outlined.iter().filter(|other| other.same_middle(own)).count() > 1;
        (2..=MOST_MARKED).contains(&outlined.iter().filter(has_a_twin).count())
    }

    /// For an empty board: its lattice with more rows or columns, if `picture` shows tiles of this game in each.
    pub fn lattice_with_tiles_beside(&self, picture: &RgbImage) -> Option<Lattice> {
        std::iter::successors(Some(self.lattice), |lattice| self.with_one_more_line(picture, lattice)).skip(1).last()
    }

    fn with_one_more_line(&self, picture: &RgbImage, lattice: &Lattice) -> Option<Lattice> {
        let holds_two_tiles =
            |grown: &Lattice| self.plain_kinds(picture, grown, &grown.cells_outside(lattice)).len() >= 2;
        one_line_larger(lattice, picture).find(holds_two_tiles)
    }

    /// Whether `picture` shows two outlines in a row or column beside the board. They may be tiles of unknown looks.
    pub fn has_outlines_beside(&self, picture: &RgbImage) -> bool {
        one_line_larger(&self.lattice, picture).any(|grown| {
            let beside = grown.cells_outside(&self.lattice);
            beside.into_iter().filter(|&cell| self.kinds.is_outlined(picture, &grown, cell)).count() >= 2
        })
    }

    /// The kinds of this board that `picture` plainly shows in those `cells` of an `other` lattice.
    pub fn plain_kinds(&self, picture: &RgbImage, other: &Lattice, cells: &[Cell]) -> Vec<i32> {
        let levelled = self.light().levelled(picture);
        let kind = |&cell: &Cell| Sighting::of(self.kinds.recognise(&levelled, other, cell)).plain_kind();
        cells.iter().filter_map(kind).collect()
    }

    /// Where the lattice lies in `picture`, if the whole screen has been pushed up or down.
    pub fn pushed_lattice(&self, picture: &RgbImage) -> Option<Lattice> {
        let down = self.overview.push_in(picture)?;
        Some(self.lattice.moved(0.0, f64::from(down) / self.lattice.pitch().1))
    }

    /// Up to 1 for two kinds that share their pattern or most of their colours.
    pub fn likeness(&self, a: i32, b: i32) -> f32 {
        self.examples.first_of(a).zip(self.examples.first_of(b)).map_or(0.0, |(a, b)| a.likeness(b))
    }

    pub fn sketch(&self, kind: i32) -> Option<Sketch> {
        self.examples.first_of(kind).map(Thumbnail::sketch)
    }

    /// The kind that is most like a `sketch` from another reading, if any is.
    pub fn kind_like(&self, sketch: &Sketch) -> Option<i32> {
        let samenesses = self.sketches().zip(1..).map(|(own, kind)| (own.sameness(sketch), kind));
        samenesses.filter(|&(sameness, _)| sameness > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, kind)| kind)
    }

    /// One for each kind, from the first on.
    pub fn sketches(&self) -> impl Iterator<Item = Sketch> {
        (1..).map_while(|kind| self.sketch(kind))
    }

    /// The pixels of `cell` to tap, the centre first: those where it looks like the other tiles of `kinds` do.
    pub fn uncovered_points(&self, cell: Cell, kinds: &[i32]) -> Vec<(f64, f64)> {
        let (now, as_dealt) = (&self.history(cell).present().pixels, &self.history(cell).first().pixels);
        let twins: Vec<&Thumbnail> =
            kinds.iter().flat_map(|&kind| self.examples.of(kind)).filter(|twin| !twin.same_as(as_dealt)).collect();
        let is_open = |&at: &(f64, f64)| twins.is_empty() || twins.iter().any(|twin| !now.is_covered_at(twin, at));
        let mut points: Vec<(f64, f64)> = TAP_POINTS.into_iter().filter(is_open).collect();
        // What differs nearly everywhere is a tint, or a tile that has yet to slide there.
        if points.len() <= 1 {
            points = TAP_POINTS.to_vec();
        }
        let pixel = |(down, right): (f64, f64)| self.lattice.point(cell.row as f64 + down, cell.col as f64 + right);
        points.into_iter().map(pixel).collect()
    }

    /// Whether a tap meant for `cell` and turned by half would hit the board or bare background in `picture`.
    pub fn is_harmless_if_turned(&self, cell: Cell, picture: &RgbImage) -> bool {
        self.is_on_board_if_turned(cell)
            || Thumbnail::around(picture, self.turned(cell), self.lattice.pitch()).is_flat()
    }

    /// Whichever of its points is tapped.
    pub fn is_on_board_if_turned(&self, cell: Cell) -> bool {
        self.opposite(cell).len() == TAP_POINTS.len()
    }

    /// The pixel that the centre of `cell` becomes when the screen is turned by half.
    fn turned(&self, cell: Cell) -> (f64, f64) {
        let (x, y) = self.lattice.centre(cell);
        (f64::from(self.screen_size.0) - x, f64::from(self.screen_size.1) - y)
    }

    /// The cells that `cell` overlaps when the screen is turned by half, the nearest first.
    pub fn opposite(&self, cell: Cell) -> Vec<Cell> {
        let ((x, y), (width, height)) = (self.turned(cell), self.lattice.pitch());
        let near = |&(down, right): &(f64, f64)| self.lattice.cell_at(x + right * width, y + down * height);
        TAP_POINTS.iter().filter_map(near).collect()
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.lattice.cols + cell.col
    }

    fn history(&self, cell: Cell) -> &History {
        &self.histories[self.index(cell)]
    }

    fn are_most_tiles_plain(&self) -> bool {
        2 * self.plain_tiles >= self.usual_plain_tiles
    }

    /// Takes on another light if more tiles are plain in it.
    fn allow_for_light(&mut self, picture: &RgbImage) {
        let (plain, measured) = (self.plain_tiles, self.overview.measured_light());
        if measured.is_like(self.light()) {
            // The light is not to blame, so tiles have gone, and those that are left count as all from now on.
            if plain > 0 {
                self.usual_plain_tiles = plain;
            }
            return;
        }
        if !measured.is_possible() {
            return;
        }
        // Leaving the true colours takes a clear gain, and coming back to them none.
        let least = match (self.light(), measured) {
            (Light::AS_READ, _) => 2 * plain + 2,
            (_, Light::AS_READ) => plain.max(1),
            _ => plain + 1,
        };
        self.label_cells(picture, measured);
        if self.plain_tiles >= least {
            self.overview.set_light(measured);
        }
        self.label_cells(picture, self.light());
    }

    /// Gives each cell its appearance in `picture` under `light`, and counts the plain tiles.
    fn label_cells(&mut self, picture: &RgbImage, light: Light) {
        let Self { lattice, kinds, examples, histories, confirmed, .. } = self;
        let picture = light.levelled(picture);
        for (history, cell) in histories.iter_mut().zip(confirmed.cells()) {
            history.take_on(Thumbnail::of_cell(&picture, lattice, cell), |history, pixels| {
                examples.label(kinds.recognise(&picture, lattice, cell), pixels, history)
            });
            history.correct_false_marks(|kind, pixels| examples.is_frameless(kind, pixels));
        }
        let is_plain = |history: &&History| matches!(history.present().label, Label::Tile { marked: false, .. });
        self.plain_tiles = histories.iter().filter(is_plain).count();
    }
}

/// `lattice` with one more row or column, on each side where `picture` has room for it.
fn one_line_larger(lattice: &Lattice, picture: &RgbImage) -> impl Iterator<Item = Lattice> {
    let (rows, cols) = (lattice.rows as i32, lattice.cols as i32);
    let grown = [(-1..rows, 0..cols), (0..rows + 1, 0..cols), (0..rows, -1..cols), (0..rows, 0..cols + 1)];
    grown.into_iter().map(|(rows, cols)| lattice.section(rows, cols)).filter(|grown| grown.lies_in(picture))
}

fn is_odd(board: &Board, kind: i32) -> bool {
    board.tiles().filter(|&cell| board[cell] == kind).count() % 2 == 1
}

fn first_board(lattice: &Lattice, histories: &[History]) -> Board {
    Board::from_fn(lattice.rows, lattice.cols, |cell| {
        match histories[cell.row * lattice.cols + cell.col].first().label {
            Label::Tile { kind, .. } => kind,
            Label::Bare => EMPTY,
            Label::Unknown => WALL,
        }
    })
}
