//! One board in play: what the bot believes of it, and the moves that no frame has confirmed yet.

mod act;
mod blame;
mod recover;
mod second_look;
mod selection;
mod watch;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use image::RgbImage;

use super::agenda::Agenda;
use super::doubts::Doubts;
use super::event::Belief;
use super::knowledge::Knowledge;
use super::sliding::Sliding;
use super::tiles::{Intent, Tile, Tiles};
use super::view::{Fit, Overlap, View, census, is_whole};
use super::{BoardSummary, Event, millis};
use crate::device::Span;
use crate::game::{Board, Cell, Matching, WALL};
use crate::plan;
use crate::vision::{Lattice, Reading, Sighting, Thumbnail, Tracker};

/// The share of the screen that changes, at least, when a dialog opens; and when all of it is dimmed.
const DIALOG: f32 = 0.1;
const VEIL: f32 = 0.5;
/// How long a board is watched in vain before a reading that looks no better is taken over it.
const RELUCTANCE: Duration = millis(6000);

/// What the latest frame means for play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The reading awaits a second frame: tiles may still be flying in.
    Unverified,
    /// That second frame disagreed.
    Disproved,
    Playing,
    /// Not as expected, but moves may still be animating.
    Unsettled,
    /// Covered, or changed past recognition.
    OutOfSight,
    Cleared,
}

/// Why a board in plain sight cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    NoMove,
    Unreadable,
}

/// A move whose taps are being sent, or have been.
#[derive(Clone, Debug)]
struct Attempt {
    intent: Intent,
    /// Only the second tile, if the first was selected already.
    taps: Vec<Cell>,
    sent: usize,
    /// The tile that was selected before the first tap and, if a frame showed it so, its cell's appearance.
    selected: Option<(Tile, Option<u64>)>,
    outside: bool,
    /// From the match before to the first tap.
    gap: Option<Duration>,
    /// When the last tap arrived.
    at: Duration,
    /// The greatest age at which a frame showed its tiles still there.
    unseen: Duration,
    /// The ages of the first frame that showed it made.
    seen: Option<Span>,
    /// The least age at which a frame also showed its animation over.
    ended: Option<Duration>,
    /// The index of the earliest tap whose tile a frame showed selected.
    counted: Option<usize>,
    /// A cover or a broken link may be why it failed.
    disturbed: bool,
}

/// A lone tap that selects or deselects a tile.
#[derive(Clone, Copy, Debug)]
struct Toggle {
    tile: Tile,
    selects: bool,
    /// Its cell's [`Tracker::appearance`] before the tap.
    appearance: u64,
}

#[derive(Clone, Debug)]
enum Action {
    Move(Attempt),
    Toggle(Toggle),
}

pub struct Round {
    pub summary: BoardSummary,
    /// Failed moves since the last match.
    pub failures_in_a_row: u32,
    tracker: Tracker,
    /// As of the last confirmed move.
    tiles: Tiles,
    doubtful: Vec<Tile>,
    /// The commonest number of tiles of a kind, when the board was read.
    usual_copies: usize,
    /// How many tiles each kind had then.
    dealt: BTreeMap<i32, usize>,
    /// How many cells that were read as tiles have turned out to be obstacles.
    fixed_tiles: usize,
    sliding: Sliding,
    doubts: Doubts,
    agenda: Agenda,
    needs_plan: bool,

    status: Status,
    block: Option<Block>,
    view: View,
    /// `view` against `tiles`.
    fit: Fit,
    seen: Span,
    /// Since when `view` has been as it is, if it contradicts `tiles`.
    disagrees_since: Option<Duration>,
    /// When `tiles` last changed.
    changed: Duration,
    /// The whole screen when it last showed tiles to play, and the share of it that has changed since.
    screen_in_play: Thumbnail,
    scene_change: f32,

    action: Option<Action>,
    pending: VecDeque<Attempt>,
    toggled: Option<Toggle>,
    /// Toggles since the last match.
    toggles: u32,
    /// Toggles in a row that showed no effect.
    idle_toggles: u32,
    /// The first move has failed in this position, but no other will do.
    retrying: bool,
    selected: Option<Tile>,
    /// A tile that changed when it was tapped alone, and so is selected whether or not a mark is made out.
    responded: Option<Tile>,
    /// Tiles that look selected and are not.
    decorated: Vec<Tile>,
    /// Tiles whose mark went when they were tapped, and that have not been tapped since.
    released: Vec<Tile>,
    last_tap: Option<Duration>,
    /// When the latest pair was sent, unless a move has failed since.
    last_match: Option<Duration>,
    /// When the latest confirmed move was sent.
    last_success: Duration,
    /// Moves confirmed since the last surprise.
    streak: u32,
}

impl Round {
    pub fn new(picture: &RgbImage, taken: Span, reading: &Reading, matching: Matching, knowledge: &Knowledge) -> Self {
        let (tiles, size) = (Tiles::new(&reading.board), (reading.board.rows(), reading.board.cols()));
        let dealt = census(&reading.board);
        let copies: Vec<usize> = dealt.values().copied().collect();
        let commonest = copies.iter().max_by_key(|&count| copies.iter().filter(|&other| other == count).count());
        Self {
            summary: BoardSummary { tiles: tiles.count(), remaining: tiles.count(), ..BoardSummary::default() },
            failures_in_a_row: 0,
            tracker: Tracker::new(picture, reading),
            doubtful: reading.doubtful().into_iter().filter_map(|cell| tiles.at(cell)).collect(),
            usual_copies: commonest.copied().unwrap_or(0),
            dealt,
            tiles,
            sliding: Sliding::new(knowledge.settings, matching, size, knowledge.slide),
            doubts: Doubts::default(),
            agenda: Agenda::new(matching),
            needs_plan: true,
            status: Status::Unverified,
            block: None,
            view: View::default(),
            fit: Fit::default(),
            seen: taken,
            changed: taken.end,
            screen_in_play: Thumbnail::of_screen(picture),
            scene_change: 0.0,
            fixed_tiles: 0,
            action: None,
            pending: VecDeque::new(),
            toggled: None,
            idle_toggles: 0,
            retrying: false,
            selected: None,
            responded: None,
            decorated: Vec::new(),
            released: Vec::new(),
            last_tap: None,
            toggles: 0,
            disagrees_since: None,
            last_match: None,
            last_success: Duration::ZERO,
            streak: 0,
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn block(&self) -> Option<Block> {
        self.block.filter(|_| self.status == Status::Playing)
    }

    pub fn has_no_move(&self) -> bool {
        self.intents().next().is_none() && !self.needs_plan && self.tiles.count() > 0
    }

    /// Whether the first tap of a pair has been sent, and the second not.
    pub fn is_mid_move(&self) -> bool {
        matches!(self.action, Some(Action::Move(Attempt { sent: 1.., .. })))
    }

    pub fn outcome(&self) -> plan::Outcome {
        self.agenda.outcome
    }

    pub fn matching(&self) -> Matching {
        self.agenda.rules.matching
    }

    pub fn lattice(&self) -> &Lattice {
        self.tracker.lattice()
    }

    pub fn board(&self) -> Board {
        self.tiles.appearance()
    }

    /// The plan as it stands.
    pub fn plan(&self) -> Event {
        let removed: usize = self.intents().map(|intent| intent.tiles.len()).sum();
        let remaining = self.tiles.count().saturating_sub(removed);
        Event::Plan { moves: self.intents().count(), remaining, outcome: self.agenda.outcome }
    }

    pub fn belief(&self) -> Belief {
        Belief {
            lattice: *self.lattice(),
            board: self.board(),
            rules: self.agenda.rules,
            doubtful: [&self.fit.wrong[..], &self.fit.hidden].concat(),
            moves: self.tiles.steps(self.intents(), self.sliding.likeliest()),
        }
    }

    /// Whether to go by a fresh reading instead. One of this very board, dimmed or partly covered, is no better.
    pub fn is_outdone_by(&self, reading: &Reading) -> bool {
        let board = self.board();
        let overlap = Overlap::of(reading, &board, self.lattice());
        let (read, believed) = (reading.board.tile_count(), self.tiles.count() + self.fixed_tiles);
        let veiled = self.scene_change > VEIL || (overlap.same_twins && self.fit.obscured(0, true));
        let tiles_moved =
            self.fit.wrong.iter().any(|&cell| matches!(self.view.at(&board, cell), Sighting::Tile { .. }));
        let walls = |board: &Board| board.cells().filter(|&cell| board[cell] == WALL).count();
        let reads_less = walls(&reading.board) > walls(&board) + self.fit.hidden.len();
        let whole = is_whole(&reading.board, self.in_pairs()) && self.fit.hidden.is_empty();
        let is_overdue = self.seen.start > self.changed + RELUCTANCE;
        // No cover lasts so long with so little change of scene: it is the belief that is wrong.
        let is_blind = self.status == Status::OutOfSight || !self.fit.hidden.is_empty();
        let is_lost = is_overdue && is_blind && self.scene_change < 2.0 * DIALOG;
        if read > believed || !overlap.same_places || is_lost {
            true
        } else if veiled || (reads_less && !is_overdue) || (read < believed && !tiles_moved && !whole) {
            false
        } else {
            !overlap.same_twins || !self.fit.agrees() || !self.fit.hidden.is_empty()
        }
    }

    /// Whether a fresh reading can be what is left of this board.
    pub fn could_become(&self, reading: &Reading) -> bool {
        let board = self.board();
        reading.board.tile_count() <= self.tiles.count() + board.cells().filter(|&cell| board[cell] == WALL).count()
    }

    /// The link broke or the focus left: whatever was under way may or may not have happened.
    pub fn disturb(&mut self, now: Duration) {
        if let Some(Action::Move(attempt)) = self.action.take()
            && attempt.sent > 0
        {
            self.agenda.intents.pop_front();
            self.pending.push_back(attempt);
        }
        self.pending.iter_mut().for_each(|attempt| attempt.disturbed = true);
        self.last_tap = self.last_tap.map(|_| now);
        if self.status == Status::Playing {
            self.status = Status::Unsettled;
        }
    }

    /// The moves under way, then those planned.
    fn intents(&self) -> impl Iterator<Item = &Intent> {
        self.pending.iter().map(|attempt| &attempt.intent).chain(&self.agenda.intents)
    }

    fn in_pairs(&self) -> bool {
        self.matching() == Matching::Link
    }

    /// Without a change of scene, marks are the game's hints or decoration rather than a veil.
    fn obscured(&self, fit: &Fit, busy: usize) -> bool {
        fit.obscured(busy, self.scene_change > DIALOG)
    }

    fn toggle(&self, tile: Tile, selects: bool) -> Toggle {
        Toggle { tile, selects, appearance: self.appearance(tile) }
    }

    fn appearance(&self, tile: Tile) -> u64 {
        self.tiles.cell_of(tile).map_or(0, |cell| self.tracker.appearance(cell))
    }

    fn look_of(&self, intent: &Intent) -> i32 {
        self.tiles.look(intent.tiles[0])
    }

    fn believe(&mut self, tiles: Tiles, knowledge: &mut Knowledge) {
        let before = std::mem::replace(&mut self.tiles, tiles);
        self.fit = self.view.fit(&self.board());
        // A tile that has slid lies on other wallpaper, which can pass for a mark.
        let arrived = self.fit.marked.iter().filter(|&&cell| before.at(cell) != self.tiles.at(cell));
        let untapped = |tile: &Tile| !self.pending.iter().any(|attempt| attempt.intent.tiles.contains(tile));
        self.decorated.extend(arrived.filter_map(|&cell| self.tiles.at(cell)).filter(untapped));
        self.changed = self.seen.end;
        self.summary.remaining = self.tiles.count();
        knowledge.slide = self.sliding.likeliest();
        knowledge.events.extend(self.sliding.news().map(Event::Learnt));
        knowledge.events.push(Event::Progress { tiles: self.tiles.count(), board: self.board() });
    }
}
