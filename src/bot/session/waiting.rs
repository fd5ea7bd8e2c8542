//! What the bot does while it has no move to make.

use super::{Session, Step};
use crate::bot::Event;
use crate::bot::round::{Block, Round, Status};
use crate::device::Frame;
use crate::vision::Thumbnail;

impl Session<'_> {
    /// With no board to play: looks for one, and else for a taught button.
    pub(super) fn look_around(&mut self, frame: &Frame, screen: &Thumbnail, block: Option<Block>) -> Step {
        let known = self.round.as_ref().map(|round| (*round.lattice(), round.matching()));
        let in_focus = self.focus.intruder().is_none();
        let found = in_focus.then(|| self.finder.find(&frame.picture, screen, self.device.now(), known)).flatten();
        if let Some(found) =
            found.filter(|found| self.round.as_ref().is_none_or(|round| round.is_outdone_by(&found.reading)))
        {
            let round = Round::new(&frame.picture, frame.taken, &found.reading, found.matching, &self.knowledge);
            self.candidate = Some((round, found));
            return Ok(());
        }
        self.tap_button(frame, screen)?;
        self.tell_why_waiting(block);
        Ok(())
    }

    fn tap_button(&mut self, frame: &Frame, screen: &Thumbnail) -> Step {
        let board_shows = self.round.as_ref().is_some_and(|round| round.status() != Status::OutOfSight);
        let at_dead_end = self.round.as_ref().is_some_and(Round::has_no_move);
        let due = self.buttons.due(&frame.picture, frame.taken.start, board_shows, at_dead_end);
        if let Some((index, at)) = due.filter(|_| !self.settings.dry_run) {
            self.focus.doubt();
            self.focus.refresh(self.device)?;
            if self.focus.intruder().is_none() && !self.interrupted() {
                self.last_advance = self.device.tap(at)?.end;
                self.taps += 1;
                self.focus.tapped();
                let name = self.buttons.tapped(index, self.last_advance, screen.clone());
                self.knowledge.events.push(Event::Button { name });
            }
        }
        Ok(())
    }

    fn tell_why_waiting(&mut self, block: Option<Block>) {
        let reason = match (self.focus.intruder(), block) {
            (Some(intruder), _) => format!("{intruder} has the focus, not the game"),
            (None, Some(Block::NoMove)) if !self.round.as_ref().is_some_and(Round::has_no_move) => return,
            (None, Some(Block::NoMove)) => "no move is left; the game may reshuffle".into(),
            (None, Some(Block::Unreadable)) => "the tiles of the next move cannot be made out".into(),
            (None, None) if self.round.is_some() => "the board is covered".into(),
            (None, None) => "no board is showing".into(),
        };
        if self.waiting_for.replace(reason.clone()).as_ref() != Some(&reason) {
            self.knowledge.events.push(Event::Waiting { reason });
        }
    }
}
