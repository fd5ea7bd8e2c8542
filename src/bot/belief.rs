//! What the bot believes of one board: the tiles and the selection that frames have confirmed, and the taps since.

use std::time::Duration;

use super::tiles::{Census, Intent, Slide, Tile, Tiles};
use crate::game::{Board, Cell};
use crate::vision::{Mark, Sighting};

/// Below this chance of the likeliest selection, a whole move would fail too often.
const SURE_ENOUGH: f32 = 0.85;

#[derive(Clone, Debug, PartialEq)]
pub enum Selection {
    Nothing,
    Tile(Cell),
    /// Each possibility with its chance, the likeliest first.
    Unsure(Vec<(Option<Cell>, f32)>),
}

impl Selection {
    pub fn chances(&self) -> Vec<(Option<Cell>, f32)> {
        match self {
            Self::Nothing => vec![(None, 1.0)],
            Self::Tile(cell) => vec![(Some(*cell), 1.0)],
            Self::Unsure(chances) => chances.clone(),
        }
    }

    /// Whether to tap one tile at a time until more is known.
    pub fn is_doubtful(&self) -> bool {
        self.chances()[0].1 < SURE_ENOUGH
    }

    pub fn likeliest(&self) -> Option<Cell> {
        self.chances()[0].0
    }

    /// The tile that may well be selected, even if it is likelier that none is.
    pub fn suspect(&self) -> Option<Cell> {
        let mut likely = self.chances().into_iter().filter(|&(_, chance)| chance > 1.0 - SURE_ENOUGH);
        self.likeliest().or(likely.find_map(|(selected, _)| selected))
    }
}

/// What the path of a move needs that a game may not allow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Route {
    pub is_outside: bool,
    pub crosses_holes: bool,
    /// Whether it takes two corners.
    pub is_winding: bool,
}

/// A move that is being tried, and what its fate will teach.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub intent: Intent,
    /// The chance that the game refuses it, and the share of a refusal that its route is to blame for.
    pub doubt: f32,
    pub blame_on_route: f32,
    pub route: Route,
    /// Whether the board after it can be foreseen.
    pub is_foreseen: bool,
}

#[cfg(test)]
impl Attempt {
    pub fn of(intent: Intent) -> Self {
        Self { intent, doubt: 0.0, blame_on_route: 0.0, route: Route::default(), is_foreseen: true }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Select(Attempt),
    Match(Attempt),
    Deselect,
    /// To see whether a look that has never cleared takes taps at all.
    Probe,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tap {
    pub cell: Cell,
    /// When it arrived.
    pub at: Duration,
    pub purpose: Purpose,
    /// Whether it is a long press, where it is part of a move.
    pub is_long: bool,
    /// No tap follows until a frame has shown what this one did.
    pub is_watched: bool,
    /// Its move may come too soon after a match. No other follows until a frame shows that it most likely counted.
    pub is_early: bool,
    /// Something may have kept it from the game, so its fate teaches nothing of the rules.
    pub is_disturbed: bool,
    /// The greatest age at which a capture did not show its match over, and the least at which one did.
    pub unseen: Option<Duration>,
    pub seen: Option<Duration>,
    /// What the frame that settled it showed in its cell, if no other tap came before that.
    pub trace: Option<Trace>,
}

/// How a tap has left its tile. Ice or a badge makes a tile lit whether it is selected or not, but a change still tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    pub is_lit: bool,
    pub has_changed: bool,
}

impl Trace {
    pub fn of(seen: &Sighting) -> Self {
        Self { is_lit: seen.is_lit(), has_changed: seen.mark != Mark::Unchanged }
    }
}

impl Tap {
    pub fn new(cell: Cell, at: Duration, purpose: Purpose) -> Self {
        let (is_long, is_watched, is_early, is_disturbed) = (false, false, false, false);
        Self { cell, at, purpose, is_long, is_watched, is_early, is_disturbed, unseen: None, seen: None, trace: None }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        match &self.purpose {
            Purpose::Select(attempt) | Purpose::Match(attempt) => Some(attempt),
            Purpose::Deselect | Purpose::Probe => None,
        }
    }

    /// The move that it is meant to complete.
    pub fn completes(&self) -> Option<&Attempt> {
        self.attempt().filter(|_| matches!(self.purpose, Purpose::Match(_)))
    }

    /// Notes whether a capture started `at` this time shows it over.
    fn time(&mut self, at: Duration, is_over: bool, is_steady: bool) {
        let age = at.checked_sub(self.at);
        if !is_over {
            (self.unseen, self.seen) = (age, None);
        } else if self.seen.is_none() || !is_steady {
            // While frames still change, an earlier one that seemed to show it over did not.
            (self.unseen, self.seen) = (self.seen.or(self.unseen), Some(age.unwrap_or_default()));
        }
    }
}

/// The chances that a tap was lost, that it made a legal pair which the game refused, and that it hit a kind which
/// takes no taps.
#[derive(Clone, Copy, Debug)]
pub struct Faults {
    pub lost: f32,
    pub refused: f32,
    pub ignored: f32,
}

/// What all the taps under way came to.
#[derive(Debug)]
pub struct Settlement {
    /// The matches made, each with the index of its last tap.
    pub made: Vec<(usize, Intent)>,
    /// How many of the first taps did as they were meant to.
    pub as_meant: usize,
    /// The tiles that the matches should have left, and the board that the frame shows instead, if another.
    pub tiles: Tiles,
    pub changed: Option<Board>,
    /// The looks beside the matches that may have broken or turned over.
    pub fragile: Census,
    pub selection: Selection,
    /// One for each tap.
    pub faults: Vec<Faults>,
    /// The chances of the mismatch rules, if any mattered.
    pub mismatches: Option<[f32; 3]>,
    /// The chance that a tap was ignored for following a mismatch, if one did follow.
    pub jammed: Option<f32>,
    /// When the mismatch was since which no tap has counted.
    pub last_fault: Option<Duration>,
}

pub enum Change<'a> {
    Tapped(Tap),
    Disturbed,
    /// A capture started `at` this time shows the first so many taps over. It is steady if the one before agrees.
    Seen {
        at: Duration,
        taps: usize,
        is_steady: bool,
        unclear: &'a [Cell],
    },
    /// None of the taps came too soon, by all appearances.
    InTime,
    /// The first so many taps did as they were meant to.
    Confirmed {
        taps: usize,
        slide: Slide,
    },
    /// All the taps are accounted for.
    Settled {
        tiles: Tiles,
        selection: Selection,
        /// The index of the last tap that made a match.
        last_match: Option<usize>,
        /// The time of the mismatch since which none has counted.
        last_fault: Option<Duration>,
        /// That of the last tap.
        trace: Trace,
    },
    /// The selection is known by other means than the taps under way.
    Selected(Selection),
    /// The same tiles, played as other kinds.
    Recast(Tiles),
}

#[derive(Clone, Debug)]
pub struct Belief {
    tiles: Tiles,
    selection: Selection,
    last_match: Option<Duration>,
    last_fault: Option<Duration>,
    taps: Vec<Tap>,
    beside_matches: Vec<Tile>,
    in_vain: Vec<Tap>,
    pointer: Option<Cell>,
}

impl Belief {
    pub fn new(tiles: Tiles) -> Self {
        Self {
            tiles,
            selection: Selection::Nothing,
            last_match: None,
            last_fault: None,
            taps: Vec::new(),
            beside_matches: Vec::new(),
            in_vain: Vec::new(),
            pointer: None,
        }
    }

    /// Takes over the taps that came to nothing under an `earlier` reading of the same cells, and those still under way
    /// whose tiles are there yet. They may have left a selection that no reading shows.
    pub fn inherit(&mut self, earlier: &Self) {
        let unanswered = earlier.taps.iter().filter(|tap| self.tiles.at(tap.cell).is_some());
        self.in_vain = earlier.in_vain.iter().chain(unanswered).cloned().collect();
        self.pointer = earlier.pointer;
    }

    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn last_match(&self) -> Option<Duration> {
        self.last_match
    }

    /// The time of the mismatch, or of the tap that deselected, since which no tap has counted.
    pub fn last_fault(&self) -> Option<Duration> {
        self.last_fault
    }

    /// Those that no frame has accounted for.
    pub fn taps(&self) -> &[Tap] {
        &self.taps
    }

    /// The moves under way, each with the time of its last tap.
    pub fn moves(&self) -> impl Iterator<Item = (&Attempt, Duration)> {
        self.taps.iter().filter_map(|tap| Some((tap.completes()?, tap.at)))
    }

    /// Whether the board after the moves under way can be foreseen.
    pub fn is_foreseen(&self) -> bool {
        self.moves().all(|(attempt, _)| attempt.is_foreseen)
    }

    /// The first tap that may have come too soon.
    pub fn early_tap(&self) -> Option<&Tap> {
        self.taps.iter().find(|tap| tap.is_early)
    }

    /// The cells that were tapped, or may have been selected before.
    pub fn touched(&self) -> impl Iterator<Item = Cell> {
        let selected = self.selection.chances().into_iter().filter_map(|(selected, _)| selected);
        self.taps.iter().map(|tap| tap.cell).chain(selected)
    }

    /// The cell tapped last, which a game may go on drawing as hovered or focused.
    pub fn pointer(&self) -> Option<Cell> {
        self.pointer
    }

    /// The tiles beside confirmed matches that no frame has shown since.
    pub fn beside_matches(&self) -> &[Tile] {
        &self.beside_matches
    }

    /// The taps that came to nothing since the last match, the oldest first.
    pub fn in_vain(&self) -> &[Tap] {
        &self.in_vain
    }

    pub fn was_tapped_in_vain(&self, cell: Cell) -> bool {
        self.in_vain.iter().any(|tap| tap.cell == cell)
    }

    /// Whether a move under way has failed by `settlement`. One whose first tap made its match has not.
    pub fn has_failed(&self, settlement: &Settlement) -> bool {
        let made_its_move =
            |tap: &Tap| settlement.made.iter().any(|(_, made)| tap.attempt().is_some_and(|it| it.intent == *made));
        match &self.taps[settlement.as_meant..] {
            [] => false,
            [last] => !made_its_move(last),
            _ => true,
        }
    }

    /// The index of the first tap of the move that the tap at `index` belongs to.
    pub fn start_of_move(&self, index: usize) -> usize {
        let follows_select = index > 0 && matches!(self.taps[index - 1].purpose, Purpose::Select(_));
        if follows_select { index - 1 } else { index }
    }

    /// The time to the tap at `index` from the first of its move, if that is another.
    pub fn time_from_first_tap(&self, index: usize) -> Option<Duration> {
        let (tap, first) = (self.taps.get(index)?, self.start_of_move(index));
        (first < index).then(|| tap.at.saturating_sub(self.taps[first].at))
    }

    /// The time from the match before to the first tap of the move that the tap at `index` belongs to.
    pub fn gap_before(&self, index: usize) -> Option<Duration> {
        let start = self.start_of_move(index);
        let earlier = self.taps[..start].iter().rfind(|tap| tap.completes().is_some());
        earlier.map(|tap| tap.at).or(self.last_match).map(|at| self.taps[start].at.saturating_sub(at))
    }

    /// The belief as it will be if every tap does as it is meant to.
    pub fn hoped(&self, slide: Slide) -> Self {
        let mut hoped = self.clone();
        hoped.apply(Change::Confirmed { taps: self.taps.len(), slide });
        hoped
    }

    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Tapped(tap) => {
                self.pointer = Some(tap.cell);
                self.taps.push(tap);
            }
            Change::Disturbed => self.taps.iter_mut().for_each(|tap| tap.is_disturbed = true),
            Change::Seen { at, taps, is_steady, unclear } => {
                let is_unclear = |tile: Tile| self.tiles.cell_of(tile).is_some_and(|cell| unclear.contains(&cell));
                self.beside_matches.retain(|&tile| is_unclear(tile));
                for (index, tap) in self.taps.iter_mut().enumerate() {
                    tap.time(at, index < taps, is_steady);
                }
            }
            Change::InTime => self.taps.iter_mut().for_each(|tap| tap.is_early = false),
            Change::Confirmed { taps, slide } => {
                let confirmed: Vec<Tap> = self.taps.drain(..taps).collect();
                confirmed.iter().for_each(|tap| self.confirm(tap, slide));
            }
            Change::Settled { tiles, selection, last_match, last_fault, trace } => {
                self.taps.last_mut().into_iter().for_each(|tap| tap.trace = Some(trace));
                if let Some(index) = last_match {
                    self.last_match = Some(self.taps[index].at);
                    self.taps.drain(..=index);
                    self.in_vain.clear();
                }
                self.in_vain.append(&mut self.taps);
                self.beside_matches.clear();
                (self.tiles, self.selection, self.last_fault) = (tiles, selection, last_fault);
            }
            Change::Selected(selection) => self.selection = selection,
            Change::Recast(tiles) => self.tiles = tiles,
        }
    }

    fn confirm(&mut self, tap: &Tap, slide: Slide) {
        self.selection = match tap.purpose {
            Purpose::Select(_) => Selection::Tile(tap.cell),
            _ => Selection::Nothing,
        };
        self.last_fault = (tap.purpose == Purpose::Deselect).then_some(tap.at);
        if let Some(attempt) = tap.completes() {
            self.beside_matches.extend(self.tiles.beside(&attempt.intent));
            self.tiles = self.tiles.after_match(&attempt.intent, slide);
            self.last_match = Some(tap.at);
            self.in_vain.clear();
        }
    }
}

#[cfg(test)]
impl Belief {
    /// Settles the taps under way as having done nothing but leave that `trace` of the last.
    pub fn settle_in_vain(&mut self, trace: Trace) {
        let (tiles, selection) = (self.tiles.clone(), Selection::Nothing);
        self.apply(Change::Settled { tiles, selection, last_match: None, last_fault: None, trace });
    }
}

/// A belief in `board` after taps meant to match `pairs`, one every 50 ms from the first second on.
#[cfg(test)]
pub fn after_pairs(board: &Board, pairs: &[[(usize, usize); 2]], rules: &crate::game::Rules) -> Belief {
    let mut belief = Belief::new(Tiles::new(board));
    for pair in pairs {
        let [first, second] = pair.map(|(row, col)| Cell::new(row, col));
        let intent = belief.hoped(Slide::of(rules)).tiles.intent(crate::game::Move::Link(first, second), rules);
        let attempt = Attempt { doubt: 0.01, ..Attempt::of(intent.unwrap()) };
        for (cell, purpose) in [(first, Purpose::Select(attempt.clone())), (second, Purpose::Match(attempt))] {
            let at = super::millis(1000 + 50 * belief.taps.len() as u64);
            belief.apply(Change::Tapped(Tap::new(cell, at, purpose)));
        }
    }
    belief
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::millis;
    use crate::game::Rules;

    fn two_pairs() -> Belief {
        after_pairs(&Board::from_rows(&[[1, 1, 2, 2]]), &[[(0, 0), (0, 1)], [(0, 2), (0, 3)]], &Rules::default())
    }

    #[test]
    fn confirmed_taps_become_part_of_the_board() {
        let mut belief = two_pairs();
        belief.apply(Change::Confirmed { taps: 3, slide: Slide::default() });
        assert_eq!(belief.tiles().appearance(), Board::from_rows(&[[0, 0, 2, 2]]));
        assert_eq!(belief.selection(), &Selection::Tile(Cell::new(0, 2)));
        assert_eq!((belief.last_match(), belief.taps().len()), (Some(millis(1050)), 1));
    }

    #[test]
    fn a_match_is_over_only_once_the_frames_stop_changing() {
        let mut belief = two_pairs();
        for (at, taps, is_steady) in [(1100, 0, false), (1300, 2, false), (1500, 2, false), (1700, 2, true)] {
            belief.apply(Change::Seen { at: millis(at), taps, is_steady, unclear: &[] });
        }
        assert_eq!((belief.taps()[1].unseen, belief.taps()[1].seen), (Some(millis(250)), Some(millis(450))));
    }
}
