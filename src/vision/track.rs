//! Follows a board from frame to frame, using what each cell looked like before.

use image::RgbImage;

use super::numbers::median;
use super::{Content, Kinds, Label, Lattice, Reading, Sketch, Thumbnail};
use crate::game::{Board, Cell, EMPTY, WALL};

/// Enough for a tile, its selection, the background and some effects that pass.
const LOOKS_PER_CELL: usize = 8;
/// What dimming or a night mode can do to a channel. A change of less than `SAME_GAIN` is none.
const GAINS: std::ops::RangeInclusive<f32> = 0.25..=1.6;
const SAME_GAIN: f32 = 0.04;
/// The likeness from which two kinds differ only at the rim.
const SAME_MIDDLE: f32 = 0.95;
/// Where a cell can be tapped, in cells from its centre. A round tile holds them all.
const TAP_POINTS: [(f64, f64); 5] = [(0.0, 0.0), (0.27, 0.27), (-0.27, -0.27), (0.27, -0.27), (-0.27, 0.27)];

/// What one frame shows.
pub struct Scan {
    /// For each cell in reading order: its label, and a number that is the same whenever its middle looks the same.
    pub cells: Vec<(Label, u32)>,
    /// By how much each channel is brighter than when the board was read. The labels allow for it.
    pub gain: [f32; 3],
}

#[derive(Clone)]
struct Look {
    pixels: Thumbnail,
    label: Label,
    number: u32,
}

pub struct Tracker {
    lattice: Lattice,
    kinds: Kinds,
    screen: (u32, u32),
    /// For each cell in reading order: its look in the first frame, then later ones, the latest last.
    looks: Vec<Vec<Look>>,
    numbered: u32,
    /// Tiles as they were dealt, and the first of each kind that came later.
    examples: Vec<(Thumbnail, i32)>,
    gain: [f32; 3],
    /// The cells that were plain tiles when most tiles last were, with their kinds: the gain is measured on them.
    references: Vec<(Cell, i32)>,
}

impl Tracker {
    /// A tile without a twin gets a kind of its own, so that it is known again wherever it slides.
    pub fn new(picture: &RgbImage, reading: &Reading) -> Self {
        let (lattice, mut kinds) = (reading.lattice, reading.kinds.clone());
        let (mut looks, mut examples) = (Vec::new(), Vec::new());
        for (cell, &content) in reading.board.cells().zip(&reading.contents) {
            let pixels = Thumbnail::of_cell(picture, &lattice, cell);
            let label = match (reading.board[cell], kinds.recognise(picture, &lattice, cell)) {
                (EMPTY, _) => Label::Bare,
                (..EMPTY, Label::Tile { kind, marked: false }) => Label::Tile { kind, marked: false },
                (..EMPTY, _) if content == Content::Unknown => Label::Unknown,
                (..EMPTY, _) => Label::Tile { kind: kinds.add(picture, &lattice, cell), marked: false },
                (kind, seen) => Label::Tile { kind, marked: seen == Label::Tile { kind, marked: true } },
            };
            if let Label::Tile { kind, .. } = label {
                examples.push((pixels.clone(), kind));
            }
            looks.push(vec![Look { pixels, label, number: 0 }]);
        }
        Self {
            lattice,
            kinds,
            screen: picture.dimensions(),
            looks,
            numbered: 0,
            examples,
            gain: [1.0; 3],
            references: Vec::new(),
        }
    }

    pub fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    /// The board in the first frame.
    pub fn dealt(&self) -> Board {
        Board::from_fn(self.lattice.rows, self.lattice.cols, |cell| match self.looks[self.index(cell)][0].label {
            Label::Tile { kind, .. } => kind,
            Label::Bare => EMPTY,
            Label::Unknown => WALL,
        })
    }

    /// If most tiles have stopped being plain, the frame is tried with its colours levelled.
    pub fn scan(&mut self, picture: &RgbImage) -> Scan {
        if picture.dimensions() != self.screen {
            return Scan { cells: vec![(Label::Unknown, u32::MAX); self.looks.len()], gain: self.gain };
        }
        let mut plain = self.look_at_all(picture, self.gain);
        let is_most = |plain: &[_], references: &[_]| 2 * plain.len() >= references.len();
        if !is_most(&plain, &self.references) || self.gain != [1.0; 3] {
            let gain = self.measure_gain(picture);
            if gain.iter().zip(self.gain).all(|(new, old)| (new - old).abs() < SAME_GAIN) {
                self.references.truncate(if plain.is_empty() { usize::MAX } else { 0 });
            } else if gain.iter().all(|gain| GAINS.contains(gain)) {
                // Leaving the true colours takes a clear gain, and coming back to them none.
                let least = if self.gain == [1.0; 3] { 2 * plain.len() + 2 } else { plain.len().max(1) };
                if self.look_at_all(picture, gain).len() >= least {
                    self.gain = gain;
                }
                plain = self.look_at_all(picture, self.gain);
            }
        }
        if is_most(&plain, &self.references) {
            self.references = plain;
        }
        Scan {
            cells: self.cells().map(|cell| self.latest(cell)).map(|look| (look.label, look.number)).collect(),
            gain: self.gain,
        }
    }

    /// From now on, what `cell` shows in `picture` is a kind, unless it is one already.
    pub fn add_kind(&mut self, picture: &RgbImage, cell: Cell) {
        let levelled = levelled(picture, self.gain);
        if matches!(self.kinds.recognise(&levelled, &self.lattice, cell), Label::Tile { marked: false, .. }) {
            return;
        }
        let kind = self.kinds.add(&levelled, &self.lattice, cell);
        let (index, look) = (self.index(cell), self.latest(cell).clone());
        self.examples.push((look.pixels.clone(), kind));
        self.looks[index].push(Look { label: Label::Tile { kind, marked: false }, ..look });
    }

    /// Up to 1 for two kinds that share their pattern or most of their colours.
    pub fn likeness(&self, a: i32, b: i32) -> f32 {
        self.example(a).zip(self.example(b)).map_or(0.0, |(a, b)| a.likeness(b))
    }

    pub fn sketch(&self, kind: i32) -> Option<Sketch> {
        self.example(kind).map(Thumbnail::sketch)
    }

    /// The pixels of `cell` to tap, the centre first: those where it looks like the other tiles of `kinds` do.
    pub fn uncovered_points(&self, cell: Cell, kinds: &[i32]) -> Vec<(f64, f64)> {
        let (now, own) = (&self.latest(cell).pixels, &self.looks[self.index(cell)][0].pixels);
        let twins = || self.examples.iter().filter(|(pixels, kind)| kinds.contains(kind) && !pixels.same_as(own));
        let is_covered =
            |&&at: &&(f64, f64)| twins().count() > 0 && twins().all(|(twin, _)| now.is_covered_at(twin, at));
        let (covered, open): (Vec<_>, Vec<_>) = TAP_POINTS.iter().partition(is_covered);
        // What differs everywhere is a tint, or a tile that has yet to slide there.
        let points = if covered.len() > 3 { TAP_POINTS.iter().collect() } else { open };
        points
            .into_iter()
            .map(|(down, right)| self.lattice.point(cell.row as f64 + down, cell.col as f64 + right))
            .collect()
    }

    /// The cells that `cell` overlaps when the screen is turned by half, the nearest first.
    pub fn opposite(&self, cell: Cell) -> Vec<Cell> {
        let ((x, y), (width, height)) = (self.lattice.centre(cell), self.lattice.pitch());
        let (x, y) = (f64::from(self.screen.0) - x, f64::from(self.screen.1) - y);
        let near = |&(down, right): &(f64, f64)| self.lattice.cell_at(x + right * width, y + down * height);
        TAP_POINTS.iter().filter_map(near).collect()
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.lattice.cols + cell.col
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Board::empty(self.lattice.rows, self.lattice.cols).cells()
    }

    fn latest(&self, cell: Cell) -> &Look {
        self.looks[self.index(cell)].last().expect("a cell keeps its first look")
    }

    fn measure_gain(&self, picture: &RgbImage) -> [f32; 3] {
        let gain = |&(cell, kind): &(Cell, i32)| {
            Some(Thumbnail::of_cell(picture, &self.lattice, cell).gain_over(self.example(kind)?))
        };
        let gains: Vec<[f32; 3]> = self.references.iter().filter_map(gain).collect();
        let gain: [f32; 3] = std::array::from_fn(|channel| median(gains.iter().map(|gain| gain[channel])));
        if gain.iter().all(|gain| (gain - 1.0).abs() < SAME_GAIN) { [1.0; 3] } else { gain }
    }

    fn example(&self, kind: i32) -> Option<&Thumbnail> {
        self.examples.iter().find_map(|(pixels, own)| (*own == kind).then_some(pixels))
    }

    /// Returns the plain tiles.
    fn look_at_all(&mut self, picture: &RgbImage, gain: [f32; 3]) -> Vec<(Cell, i32)> {
        let picture = levelled(picture, gain);
        self.cells().for_each(|cell| self.look_at(&picture, cell));
        let plain = |cell: Cell| {
            if let Label::Tile { kind, marked: false } = self.latest(cell).label { Some((cell, kind)) } else { None }
        };
        self.cells().filter_map(plain).collect()
    }

    fn look_at(&mut self, picture: &RgbImage, cell: Cell) {
        let (index, pixels) = (self.index(cell), Thumbnail::of_cell(picture, &self.lattice, cell));
        let look = match self.looks[index].iter().rposition(|earlier| earlier.pixels.same_as(&pixels)) {
            Some(latest) if latest + 1 == self.looks[index].len() => return,
            Some(0) => self.looks[index][0].clone(),
            Some(earlier) => self.looks[index].remove(earlier),
            None => {
                // Shadows, sides and frames come and go at the rim; the middle says what lies in the cell.
                let same_middle = self.looks[index].iter().find(|earlier| earlier.pixels.same_middle(&pixels));
                let seen = self.kinds.recognise(picture, &self.lattice, cell);
                let label = match self.weigh(seen, &pixels, same_middle, &self.looks[index]) {
                    label @ Label::Tile { kind, marked } if label != seen => {
                        Label::Tile { kind: self.by_rim(&pixels, kind), marked }
                    }
                    label => label,
                };
                let number = same_middle.map(|earlier| earlier.number);
                self.numbered += 1;
                Look { pixels, label, number: number.unwrap_or(self.numbered) }
            }
        };
        let looks = &mut self.looks[index];
        if looks.len() >= LOOKS_PER_CELL {
            looks.remove(1);
        }
        looks.push(look);
    }

    /// What a new look shows, given what it is `seen` as by itself and the cell's earlier `looks`.
    fn weigh(&self, seen: Label, now: &Thumbnail, same_middle: Option<&Look>, looks: &[Look]) -> Label {
        let Some(earlier) = same_middle else {
            return match seen {
                Label::Tile { .. } => seen,
                Label::Bare => tinted(now, looks).unwrap_or(seen),
                Label::Unknown => tinted(now, looks).or_else(|| self.slid_here(now, looks)).unwrap_or(seen),
            };
        };
        match (seen, earlier.label) {
            (Label::Tile { kind, marked: false }, Label::Tile { kind: was, .. }) if kind != was => seen,
            (_, Label::Tile { kind, marked }) => {
                Label::Tile { kind, marked: marked != earlier.pixels.differs_on_every_side(now) }
            }
            (Label::Tile { .. }, Label::Unknown) => seen,
            (_, earlier) => earlier,
        }
    }

    /// Of the kinds that share their middle with `kind`, the one that `now` is most like.
    fn by_rim(&self, now: &Thumbnail, kind: i32) -> i32 {
        let Some(own) = self.example(kind) else { return kind };
        let alike = self.examples.iter().filter(|(pixels, other)| *other == kind || pixels.likeness(own) > SAME_MIDDLE);
        let likenesses = alike.map(|(pixels, other)| (pixels.whole_likeness(now), *other));
        likenesses.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(kind, |(_, kind)| kind)
    }

    /// A tile that is not made out in a new place may still look much as it did where it was dealt.
    fn slid_here(&self, now: &Thumbnail, earlier: &[Look]) -> Option<Label> {
        let plain = |kind: i32| Label::Tile { kind, marked: false };
        if let Some(&(_, kind)) = self.examples.iter().find(|(pixels, _)| pixels.same_middle(now)) {
            return Some(plain(kind));
        }
        let likenesses: Vec<(f32, i32)> =
            self.examples.iter().map(|(pixels, kind)| (pixels.likeness(now), *kind)).collect();
        let &(best, kind) = likenesses.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let stands_out = likenesses.iter().all(|&(likeness, other)| other == kind || likeness < best - 0.15);
        // A tile that has lain here looks otherwise because it is lit or covered.
        (best > 0.75 && stands_out && earlier.iter().all(|look| look.label != plain(kind))).then_some(plain(kind))
    }
}

/// The tile that lay in a cell, if it still does under a tint.
fn tinted(now: &Thumbnail, looks: &[Look]) -> Option<Label> {
    // A marked look is itself a guess, and guesses that build on one another drift.
    looks.iter().rev().find_map(|earlier| match earlier.label {
        Label::Tile { kind, marked: false } if now.is_tinted(&earlier.pixels) => {
            Some(Label::Tile { kind, marked: true })
        }
        _ => None,
    })
}

/// `picture` with `gain` taken out.
fn levelled(picture: &RgbImage, gain: [f32; 3]) -> std::borrow::Cow<'_, RgbImage> {
    let mut picture = std::borrow::Cow::Borrowed(picture);
    if gain != [1.0; 3] {
        let tables = gain.map(|gain| std::array::from_fn::<u8, 256, _>(|level| (level as f32 / gain).round() as u8));
        for pixel in picture.to_mut().pixels_mut() {
            pixel.0 = std::array::from_fn(|channel| tables[channel][usize::from(pixel[channel])]);
        }
    }
    picture
}
