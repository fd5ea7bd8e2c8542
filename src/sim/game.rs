//! The simulated game: levels, selection, input lock, animations and dead ends.

use std::fmt;
use std::time::Duration;

use fastrand::Rng;
use image::{Rgb, RgbImage, imageops};

use super::level::{DeadEnd, Habits, Interlude, Level};
use super::paint::{Canvas, Shape};
use super::scene::{Overlay, Region, Scene, Screen};
use super::special::{self, Taken};
use crate::device::Point;
use crate::game::{Board, Cell, EMPTY, Move, Rules, Tapped, link};

const BANNER_TIME: Duration = Duration::from_millis(700);
const RESHUFFLE_DELAY: Duration = Duration::from_millis(1500);

/// What the game saw of its player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u32,
    pub matches: u32,
    pub taps: u32,
    /// Taps that hit neither the board nor a button that leads on.
    pub strays: u32,
    /// Those of them that came after a win.
    pub late: u32,
    /// Taps that came after a level was lost.
    pub after_loss: u32,
    pub mistakes: u32,
    /// Mistakes made again with the same taps in the same position.
    pub repeated_mistakes: u32,
    pub reshuffles: u32,
}

struct Match {
    at: Duration,
    step: Move,
    before: Board,
    rules: Rules,
}

pub struct Game {
    levels: Box<dyn Iterator<Item = Level> + Send>,
    /// Its board and rules are the present ones.
    level: Level,
    scene: Scene,
    habits: Habits,
    selected: Option<Cell>,
    pointer: Option<Cell>,
    last_match: Option<Match>,
    last_mistake: Option<Duration>,
    stained: Vec<Cell>,
    started_at: Duration,
    /// When the level was won, or ran out of moves.
    ended_at: Option<Duration>,
    mistakes_here: Vec<[Option<Cell>; 2]>,
    dice: Rng,
    tally: Tally,
    match_times: Vec<Duration>,
}

impl Game {
    /// Panics without a level. After the last one, the game stays on the dialog for a win.
    pub fn new(levels: impl IntoIterator<Item = Level, IntoIter: Send + 'static>, habits: Habits) -> Self {
        let mut levels = Box::new(levels.into_iter());
        let level = levels.next().expect("a game has a level");
        let mut game = Self {
            scene: Scene::new(level.look, level.board.rows(), level.board.cols()),
            dice: level.look.dice(30),
            levels,
            level,
            habits,
            selected: None,
            pointer: None,
            last_match: None,
            last_mistake: None,
            stained: Vec::new(),
            started_at: Duration::ZERO,
            ended_at: None,
            mistakes_here: Vec::new(),
            tally: Tally::default(),
            match_times: Vec::new(),
        };
        game.note_position(Duration::ZERO);
        game
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// When each match was made.
    pub fn match_times(&self) -> &[Duration] {
        &self.match_times
    }

    pub fn habits(&self) -> &Habits {
        &self.habits
    }

    pub fn board(&self) -> &Board {
        &self.level.board
    }

    pub fn scene(&mut self) -> &mut Scene {
        &mut self.scene
    }

    pub fn touch(&mut self, at: Point, now: Duration) {
        self.catch_up(now);
        self.tally.taps += 1;
        let hits = |[left, top, right, bottom]: Region| {
            (left..right).contains(&f64::from(at.x)) && (top..bottom).contains(&f64::from(at.y))
        };
        self.pointer = self.scene.cell_at(at.x, at.y);
        match self.pointer {
            _ if self.is_lost(now) => self.tally.after_loss += 1,
            _ if self.won() && self.habits.interlude == Interlude::Dialog && hits(self.scene.next_button()) => {
                self.next_level(now);
            }
            _ if self.offers_shuffle() && hits(self.scene.shuffle_button()) => self.reshuffle(now),
            Some(cell) if !self.won() => {
                self.tap(cell, now);
                let Tally { matches, mistakes, .. } = self.tally;
                log::trace!("at {now:.3?} on {cell:?}: {matches} matches, {mistakes} mistakes, {:?}", self.selected);
            }
            _ => {
                self.tally.strays += 1;
                self.tally.late += u32::from(self.won());
            }
        }
    }

    /// A person taps some tile.
    pub(super) fn meddle(&mut self, now: Duration) {
        let tiles: Vec<Cell> = self.level.board.tiles().collect();
        if let Some(cell) = self.dice.choice(tiles) {
            self.tap(cell, now);
        }
    }

    /// A person makes a move.
    pub(super) fn help(&mut self, now: Duration) {
        if let Some(&step) = self.moves().first().filter(|_| !self.is_lost(now)) {
            self.selected = None;
            self.make(step, now);
        }
    }

    pub fn picture(&mut self, now: Duration, paused: bool) -> RgbImage {
        self.catch_up(now);
        let mut picture = self.draw(now, paused || self.is_lost(now));
        if !paused {
            self.paint_stains(&mut picture);
        }
        if !self.won() && self.last_match.as_ref().is_some_and(|last| now < last.at + self.habits.sparks) {
            scatter_sparks(&mut picture, self.scene.bounds(), self.level.board.cols(), now.as_millis() as u64);
        }
        picture
    }

    fn draw(&mut self, now: Duration, paused: bool) -> RgbImage {
        let mut overlay = Overlay {
            selected: self.selected.into_iter().chain(self.pointer.filter(|_| self.habits.hovers)).collect(),
            shuffle_button: self.offers_shuffle(),
            paused,
            ..Overlay::default()
        };
        if self.habits.hints && (now.as_millis() / 300).is_multiple_of(2) {
            overlay.selected.extend(self.moves().last().into_iter().flat_map(|step| step.taps()));
        }
        if let Some(last) = &self.last_match {
            let age = now.saturating_sub(last.at);
            let celebrated = self.habits.banner_every.is_some_and(|every| self.tally.matches.is_multiple_of(every));
            overlay.banner = celebrated && age < BANNER_TIME;
            if age < self.habits.animation {
                let board = last.animate(age.div_duration_f32(self.habits.animation), &mut overlay);
                return self.draw_board(&board, overlay);
            }
        }
        match self.habits.interlude {
            _ if !self.won() => self.draw_board(&self.arrived(now), overlay),
            Interlude::Advert(_) => self.scene.draw_screen(Screen::Advert),
            Interlude::Dialog => self.scene.draw_screen(Screen::Won),
        }
    }

    fn draw_board(&mut self, board: &Board, mut overlay: Overlay) -> RgbImage {
        overlay.iced = board.cells().filter(|&cell| special::is_iced(board[cell])).collect();
        overlay.badged = board.cells().filter(|&cell| special::is_badged(board[cell])).collect();
        self.scene.draw(&disguised(&special::drawn(board), self.level.disguise), &overlay)
    }

    fn paint_stains(&self, picture: &mut RgbImage) {
        let [left, top, right, bottom] = self.scene.bounds().map(|edge| edge as f32);
        let board = &self.level.board;
        let (width, height) = ((right - left) / board.cols() as f32, (bottom - top) / board.rows() as f32);
        for cell in &self.stained {
            let centre = (left + (cell.col as f32 + 0.5) * width, top + (cell.row as f32 + 0.5) * height);
            picture.wash(Shape::Slab { centre, half: (0.47 * width, 0.47 * height), corner: 2.0 }, [0, 230, 0], 0.85);
        }
    }

    /// The rows of the board that have come in by `now`.
    fn arrived(&self, now: Duration) -> Board {
        let (board, age) = (&self.level.board, now.saturating_sub(self.started_at));
        let has_come = |cell: Cell| age * board.rows() as u32 >= self.habits.arrival * (cell.row as u32 + 1);
        Board::from_fn(board.rows(), board.cols(), |cell| if has_come(cell) { board[cell] } else { EMPTY })
    }

    fn is_lost(&self, now: Duration) -> bool {
        let is_out_of_time = self.habits.time_limit.is_some_and(|limit| now >= self.started_at + limit);
        let is_out_of_moves = self.ended_at.is_some_and(|at| now >= at + self.habits.animation + RESHUFFLE_DELAY / 2);
        !self.won() && (is_out_of_time || (is_out_of_moves && self.habits.dead_end == DeadEnd::Loses))
    }

    fn won(&self) -> bool {
        special::is_cleared(&self.level.board)
    }

    /// The moves that the game would take.
    fn moves(&self) -> Vec<Move> {
        let mut moves = self.level.rules.moves(&special::played(&self.level.board));
        moves.retain(|&step| self.takes(step));
        moves
    }

    fn takes(&self, step: Move) -> bool {
        let Move::Link(first, second) = step else { return true };
        let path = || link::path(&special::played(&self.level.board), first, second, self.level.rules.edge_paths);
        !self.habits.is_picky || path().is_some_and(|path| path.len() < 4)
    }

    fn offers_shuffle(&self) -> bool {
        self.ended_at.is_some() && !self.won() && self.habits.dead_end == DeadEnd::OffersButton
    }

    fn tap(&mut self, cell: Cell, now: Duration) {
        if now < self.started_at + self.habits.arrival {
            return;
        }
        if self.last_mistake.is_some_and(|at| now < at + self.habits.mismatch_lock) {
            return;
        }
        if self.last_match.as_ref().is_some_and(|last| now < last.at + self.habits.lock) {
            if self.habits.punishes_haste {
                (self.tally.mistakes, self.last_mistake) = (self.tally.mistakes + 1, Some(now));
            }
            if self.habits.stains && self.level.board[cell] > EMPTY && !self.stained.contains(&cell) {
                self.stained.push(cell);
            }
            return;
        }
        self.stained.retain(|&stained| stained != cell);
        let (first, board) = (self.selected, special::played(&self.level.board));
        if first == Some(cell) && !self.habits.deselects {
            return;
        }
        match self.level.rules.tap(&board, &mut self.selected, self.habits.mismatch, cell) {
            Tapped::Nothing => {}
            Tapped::Matched(step) if self.takes(step) => self.make(step, now),
            _ => {
                self.selected = first.and_then(|first| self.habits.mismatch.leaves_selected(first, cell));
                let mut taps = [first, Some(cell)];
                taps.sort();
                (self.tally.mistakes, self.last_mistake) = (self.tally.mistakes + 1, Some(now));
                self.tally.repeated_mistakes += u32::from(self.mistakes_here.contains(&taps));
                self.mistakes_here.push(taps);
            }
        }
    }

    fn make(&mut self, step: Move, now: Duration) {
        let Level { board, rules, shifting, scrolls, .. } = &mut self.level;
        if !shifting.is_empty() {
            rules.gravity = shifting[self.tally.matches as usize % shifting.len()];
        }
        let before = board.clone();
        if special::take(board, &rules.removed_by(&special::played(&before), step)) == Taken::Removed {
            rules.gravity.settle(board, rules.middle);
            if *scrolls {
                *board = Board::from_fn(board.rows(), board.cols(), |at| {
                    board[Cell::new((at.row + 1) % board.rows(), at.col)]
                });
            }
            self.stained.retain(|&cell| board[cell] == before[cell]);
            self.last_match = Some(Match { at: now, step, before, rules: *rules });
            self.match_times.push(now);
            self.tally.matches += 1;
            self.tally.wins += u32::from(self.won());
        }
        self.note_position(now);
    }

    fn note_position(&mut self, now: Duration) {
        self.mistakes_here.clear();
        self.ended_at = self.moves().is_empty().then_some(now);
    }

    /// Lets happen what the game does by itself.
    fn catch_up(&mut self, now: Duration) {
        let is_combo = self.habits.combo_every.is_some_and(|every| self.tally.matches % (every + 1) == every);
        let due = self.last_match.as_ref().map(|last| last.at + self.habits.lock.max(self.habits.animation));
        if let Some(due) = due.filter(|&due| is_combo && due <= now && self.ended_at.is_none()) {
            self.help(due);
        }
        let Some(idle) = self.ended_at.map(|at| now.saturating_sub(at + self.habits.animation)) else { return };
        if self.won() {
            if matches!(self.habits.interlude, Interlude::Advert(length) if idle > length) {
                self.next_level(now);
            }
        } else if self.habits.dead_end == DeadEnd::Reshuffles && idle > RESHUFFLE_DELAY {
            self.reshuffle(now);
        }
    }

    fn next_level(&mut self, now: Duration) {
        if let Some(level) = self.levels.next() {
            self.scene = Scene::new(level.look, level.board.rows(), level.board.cols());
            (self.level, self.last_match, self.started_at) = (level, None, now);
            self.note_position(now);
        }
    }

    fn reshuffle(&mut self, now: Duration) {
        let mut cells: Vec<Cell> = self.level.board.tiles().collect();
        let mut kinds: Vec<i32> = cells.iter().map(|&cell| self.level.board[cell]).collect();
        for attempt in 0..400 {
            let board = &mut self.level.board;
            if attempt >= 100 {
                // Obstacles can wall in a tile whatever its kind: then the tiles change places too.
                cells = board.cells().filter(|&cell| board[cell] >= EMPTY).collect();
                kinds.resize(cells.len(), EMPTY);
            }
            self.dice.shuffle(&mut kinds);
            cells.iter().zip(&kinds).for_each(|(&cell, &kind)| board[cell] = kind);
            if !self.moves().is_empty() {
                break;
            }
        }
        self.selected = None;
        self.stained.clear();
        self.tally.reshuffles += 1;
        self.note_position(now);
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Level { rules, look, shifting, .. } = &self.level;
        write!(out, "{rules:?}, shifting {shifting:?}, {look:?}, {:?}", self.habits)
    }
}

impl Match {
    /// The board `progress` of the way through: first the link line, then the slide.
    fn animate(&self, progress: f32, overlay: &mut Overlay) -> Board {
        const LINE_SHARE: f32 = 0.6;
        let (mut board, played) = (self.before.clone(), special::played(&self.before));
        let removed = self.rules.removed_by(&played, self.step);
        if progress < LINE_SHARE {
            if let Move::Link(first, second) = self.step {
                overlay.link = link::path(&played, first, second, self.rules.edge_paths).unwrap_or_default();
                overlay.selected.extend(removed);
            }
            return board;
        }
        special::take(&mut board, &removed);
        let starts: Vec<Cell> = board.tiles().collect();
        let mut numbered = board.clone();
        starts.iter().zip(1..).for_each(|(&cell, number)| numbered[cell] = number);
        self.rules.gravity.settle(&mut numbered, self.rules.middle);
        let share = (progress - LINE_SHARE) / (1.0 - LINE_SHARE);
        for end in numbered.tiles() {
            let start = starts[numbered[end] as usize - 1];
            let way = (end.row as f32 - start.row as f32, end.col as f32 - start.col as f32);
            overlay.sliding.push((start, (share * way.0, share * way.1)));
        }
        board
    }
}

fn scatter_sparks(picture: &mut RgbImage, [left, top, right, bottom]: Region, cols: usize, seed: u64) {
    let (dice, side) = (&mut Rng::with_seed(seed), (right - left) / cols as f64 / 2.0);
    let spark = RgbImage::from_pixel(side as u32, side as u32, Rgb([255, 220, 60]));
    for _ in 0..3 {
        let (x, y) = (left + dice.f64() * (right - left - side), top + dice.f64() * (bottom - top - side));
        imageops::replace(picture, &spark, x as i64, y as i64);
    }
}

fn disguised(board: &Board, disguise: Option<(i32, i32)>) -> Board {
    Board::from_fn(board.rows(), board.cols(), |cell| match disguise {
        Some((kind, drawn_as)) if board[cell] == kind => drawn_as,
        _ => board[cell],
    })
}
