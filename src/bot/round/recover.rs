//! Works out what happened when a settled frame is not what was expected.

use super::watch::BANNER_WAIT;
use super::{DIALOG, Round, Status};
use crate::bot::agenda::Agenda;
use crate::bot::knowledge::Knowledge;
use crate::bot::sliding::Slide;
use crate::bot::tiles::{Tile, Tiles};
use crate::bot::view::census;
use crate::bot::{Event, Surprise};
use crate::game::{Board, Cell, Gravity};

/// One account of the frame.
struct Account {
    /// A bit for each pending move that was made.
    made: u32,
    /// The look of tiles that stayed put while others slid.
    fixed: Option<i32>,
    slides: Vec<Slide>,
    tiles: Tiles,
    hidden: Vec<Cell>,
}

impl Round {
    pub(super) fn recover(&mut self, still: bool, knowledge: &mut Knowledge) -> Status {
        if self.seems_won() {
            return Status::OutOfSight;
        }
        if still && self.dispel_ghosts() {
            return Status::Unsettled;
        }
        let candidates = self.sliding.candidates();
        // With the rules known, a lost move needs no second look; anything stranger does.
        let expected = (!self.pending.is_empty()).then(|| self.account(&candidates, None)).flatten();
        let Some(account) = expected.or_else(|| still.then(|| self.strange_account()).flatten()) else {
            return if still { self.adopt_view(knowledge) } else { Status::Unsettled };
        };

        let tapped =
            account.hidden.iter().filter_map(|&cell| account.tiles.at(cell)).filter(|&tile| self.was_tapped(tile));
        if tapped.count() > 1 || self.obscured(&self.view.fit(&account.tiles.appearance()), 1) {
            return Status::OutOfSight;
        }
        if !still && (account.slides.len() < candidates.len() || !account.hidden.is_empty()) {
            return Status::Unsettled;
        }
        if let Some(look) = account.fixed {
            self.note_obstacle(look, knowledge);
        }
        if account.made != 0 {
            self.sliding.observe(&account.slides);
        } else if !account.tiles.same_places(&self.tiles) {
            self.sliding.correct(&account.slides);
            knowledge.latency.was_hasty();
        }
        let before = self.tiles.clone();
        self.believe(account.tiles, knowledge);

        self.judge_attempts(&before, account.made, knowledge);
        Status::Playing
    }

    pub(super) fn was_tapped(&self, tile: Tile) -> bool {
        self.pending.iter().any(|attempt| attempt.intent.tiles.contains(&tile))
    }

    /// Accounts that need a rule to be other than believed.
    fn strange_account(&self) -> Option<Account> {
        let allowed = self.sliding.allowed();
        let other_gravity = self.account(&allowed, None);
        match other_gravity {
            Some(account) if account.hidden.is_empty() => Some(account),
            _ => self
                .obstacle_account(&self.sliding.candidates())
                .or_else(|| self.obstacle_account(&allowed))
                .or(other_gravity),
        }
    }

    /// An account in which the tiles of some look stayed put.
    fn obstacle_account(&self, slides: &[Slide]) -> Option<Account> {
        let unproven = census(&self.board()).into_keys().filter(|&look| !self.doubts.proven(look));
        let mut accounts: Vec<Account> = unproven.filter_map(|look| self.account(slides, Some(look))).collect();
        let fewest = accounts.iter().map(|account| account.hidden.len()).min()?;
        accounts.retain(|account| account.hidden.len() == fewest);
        let account = accounts.pop()?;
        // A tile that rests on an obstacle stays put as well, so this frame may not tell which is which.
        let is_proof = accounts.is_empty() && fewest == 0;
        Some(if is_proof {
            account
        } else {
            Account { fixed: None, tiles: account.tiles.unfixed(&self.tiles), ..account }
        })
    }

    /// The choice of pending moves that, made under one of `slides`, gives what the frame shows.
    fn account(&self, slides: &[Slide], fixed: Option<i32>) -> Option<Account> {
        let start = fixed.map_or_else(|| self.tiles.clone(), |look| self.tiles.with_fixed(look));
        let view = self.view.clone().without_obstacles(fixed.as_slice());
        let stays = |cell: Cell| {
            self.tiles.at(cell).is_none_or(|tile| Some(self.tiles.look(tile)) != fixed)
                || !self.fit.wrong.contains(&cell)
        };
        if !self.board().cells().all(stays) {
            return None;
        }
        let mut best: Option<Account> = None;
        for made in 0..1_u32 << self.pending.len() {
            for &slide in slides.iter().filter(|slide| fixed.is_none() || slide.gravity != Gravity::None) {
                let attempts = self.pending.iter().enumerate().filter(|(index, _)| made >> index & 1 == 1);
                let mut tiles =
                    attempts.fold(start.clone(), |tiles, (_, attempt)| tiles.without(&attempt.intent.tiles, slide));
                if made == 0 && !self.fit.agrees() {
                    // The slide of a move already confirmed may have come late.
                    tiles = tiles.without(&[], slide);
                }
                let fit = view.fit(&tiles.appearance());
                match &mut best {
                    _ if !fit.agrees() => {}
                    Some(best) if best.made == made && best.tiles.appearance() == tiles.appearance() => {
                        best.slides.push(slide)
                    }
                    // One hidden tile is often the selected one; only an uncovered frame shows a pair gone.
                    Some(best) if !fit.hidden.is_empty() || best.hidden.is_empty() => {}
                    _ => best = Some(Account { made, fixed, slides: vec![slide], tiles, hidden: fit.hidden }),
                }
            }
        }
        best
    }

    /// Takes the frame's word for it, as after a reshuffle.
    fn adopt_view(&mut self, knowledge: &mut Knowledge) -> Status {
        let Some(board) = self.view.as_successor(&self.board(), &self.dealt, self.in_pairs()) else {
            return Status::OutOfSight;
        };
        // Tiles that went untapped may just be covered.
        let tapped: usize = self.pending.iter().map(|attempt| attempt.intent.tiles.len()).sum();
        let lasting = self.disagrees_since.is_some_and(|since| self.seen.start > since + BANNER_WAIT);
        if board.tile_count() + tapped < self.tiles.count() && (self.scene_change > 2.0 * DIALOG || !lasting) {
            return Status::OutOfSight;
        }
        if self.in_pairs() && tapped > 0 && board.tile_count() + tapped == self.tiles.count() {
            // The game may slide its tiles in a way that has no name here: then only looking will do.
            self.sliding.observe(&[]);
            self.summary.matches += 1;
            self.failures_in_a_row = 0;
        }
        self.failures_in_a_row += u32::from(tapped > 0 && board.tile_count() >= self.tiles.count());
        self.start_over(&board, knowledge);
        Status::Playing
    }

    /// Believes `board`, and nothing that was known of single tiles.
    pub(super) fn start_over(&mut self, board: &Board, knowledge: &mut Knowledge) {
        knowledge.events.push(Event::Surprise { what: Surprise::BoardChanged });
        self.doubts.forget_tiles();
        self.pending.clear();
        (self.doubtful, self.decorated, self.released, self.toggled) = (Vec::new(), Vec::new(), Vec::new(), None);
        (self.agenda, self.needs_plan, self.streak) = (Agenda::new(self.matching()), true, 0);
        self.believe(Tiles::new(board), knowledge);
        self.selected = self.selection_shown(&[]);
    }
}
