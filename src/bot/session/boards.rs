//! Where one board ends and the next begins.

use super::{Halt, Session, Step};
use crate::bot::finder::Found;
use crate::bot::round::{Round, Status};
use crate::bot::{BoardSummary, Ending, Event};
use crate::device::Frame;
use crate::vision::Thumbnail;

impl Session<'_> {
    pub(super) fn follow_round(&mut self, frame: &Frame, screen: &Thumbnail) {
        let Some(round) = &mut self.round else { return };
        let before = round.summary.clone();
        round.see(frame, screen, &mut self.knowledge);
        if round.status() == Status::OutOfSight || round.summary.failed_moves > before.failed_moves {
            self.focus.doubt();
        }
        if round.summary.matches > before.matches {
            self.last_advance = self.device.now();
            self.buttons.progress();
        }
    }

    pub(super) fn follow_candidate(&mut self, frame: &Frame, screen: &Thumbnail) -> Step {
        let Some((mut round, found)) = self.candidate.take() else { return Ok(()) };
        round.see(frame, screen, &mut self.knowledge);
        match round.status() {
            Status::Unverified => self.candidate = Some((round, found)),
            Status::Playing if self.focus.intruder().is_none() => return self.begin(round, found),
            _ => self.finder.forget(),
        }
        Ok(())
    }

    fn begin(&mut self, mut round: Round, found: Found) -> Step {
        if self.round.as_ref().is_some_and(|old| old.seems_won() && !old.could_become(&found.reading)) {
            self.win()?;
        }
        match self.round.take_if(|old| old.could_become(&found.reading)) {
            Some(old) => {
                round.summary = BoardSummary { remaining: round.summary.remaining, ..old.summary };
                round.failures_in_a_row = old.failures_in_a_row;
            }
            None => {
                self.close_round(false);
                self.boards += 1;
                round.summary.number = self.boards;
                (self.started, self.last_advance) = (self.device.now(), self.device.now());
                self.knowledge.new_board();
            }
        }
        let board =
            Event::Board { number: self.boards, rules: found.matching, grid: *round.lattice(), board: round.board() };
        self.knowledge.events.extend(found.notes.into_iter().chain([board, round.plan()]));
        let outcome = round.outcome();
        self.round = Some(round);
        self.in_order = self.device.now();
        if self.settings.dry_run { Err(Halt::End(Ending::Planned(outcome))) } else { Ok(()) }
    }

    pub(super) fn win(&mut self) -> Step {
        self.close_round(true);
        self.cleared += 1;
        self.last_advance = self.device.now();
        if self.settings.boards.is_some_and(|wanted| self.cleared >= wanted) {
            Err(Halt::End(Ending::Done))
        } else {
            Ok(())
        }
    }

    pub(super) fn close_round(&mut self, cleared: bool) {
        if let Some(Round { summary, .. }) = self.round.take().filter(|_| !self.settings.dry_run) {
            let seconds = self.device.now().saturating_sub(self.started).as_millis() as f64 / 1000.0;
            let remaining = if cleared { 0 } else { summary.remaining };
            self.knowledge.events.push(Event::BoardEnd(BoardSummary { cleared, seconds, remaining, ..summary }));
        }
    }
}
