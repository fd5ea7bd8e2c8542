//! Board after board: the states that a run passes through, and what each frame does to them.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::contest::Contest;
use super::event::{BoardResult, Event, Surprise};
use super::finder::{Finder, Found};
use super::learn::{Knowledge, Profile};
pub use super::level::Moment;
use super::level::{Check, Level, Told};
use super::millis;
use super::policy::Next;
use super::probation::Suspicion;
use super::round::{Round, Sight};
use super::victory::{Player, Victory};
use super::wait::{Cause, Ending, Stuck, Wait};
use super::watchdog::{Alarm, Rung, Watchdog};
use crate::vision::SavedGrid;

/// No level takes longer to come in. A screen that keeps changing after this has a moving background.
const LONGEST_ARRIVAL: Duration = millis(4000);

#[derive(Default)]
pub enum State {
    /// No board is known.
    #[default]
    Searching,
    /// A fresh reading takes over from the `old` one if the next frame confirms it.
    Verifying {
        fresh: Box<Fresh>,
        old: Option<Box<Level>>,
    },
    Playing(Box<Level>),
    /// The board is known, but no move can be made on it.
    Waiting(Box<Level>, Cause),
    /// The board is won, unless the words on the screen that has come say otherwise.
    Finished(Box<Level>),
}

/// A reading that has yet to be confirmed.
pub struct Fresh {
    level: Level,
    found: Found,
    /// When a board was first read in this place.
    since: Duration,
    /// Whether the old reading is known to be wrong, however well it fits the screen.
    is_old_void: bool,
}

pub struct Campaign<'a> {
    pub state: State,
    pub game: Knowledge<'a>,
    pub finder: Finder<'a>,
    pub watchdog: Watchdog,
    stop: &'a AtomicBool,
    boards: u32,
    pub cleared: u32,
    /// Whether the next frame is to be read afresh, because the grid or the rules have changed.
    must_read: bool,
    told: Told,
    pub events: Vec<Event>,
}

impl<'a> Campaign<'a> {
    pub fn new(game: Knowledge<'a>, stop: &'a AtomicBool, now: Duration) -> Self {
        Self {
            state: State::Searching,
            finder: Finder::new(game.settings),
            watchdog: Watchdog::new(now, game.settings.idle),
            game,
            stop,
            boards: 0,
            cleared: 0,
            must_read: false,
            told: Told::default(),
            events: Vec::new(),
        }
    }

    /// The round that is being played or waited on.
    pub fn round(&mut self) -> Option<&mut Round> {
        self.level().map(|level| &mut level.round)
    }

    fn level(&mut self) -> Option<&mut Level> {
        match &mut self.state {
            State::Playing(level) | State::Waiting(level, _) | State::Verifying { old: Some(level), .. } => Some(level),
            State::Searching | State::Verifying { old: None, .. } | State::Finished(_) => None,
        }
    }

    /// What keeps the bot from tapping, if anything does.
    pub fn cause(&self) -> Option<Cause> {
        match &self.state {
            State::Searching | State::Verifying { .. } | State::Finished(_) => Some(Cause::NoBoard),
            State::Playing(_) => None,
            State::Waiting(_, cause) => Some(*cause),
        }
    }

    /// The next tap. While a reading is being verified, its plan is made.
    pub fn next(&mut self) -> Next {
        match &mut self.state {
            State::Playing(level) if !self.must_read => return level.round.next(&self.game, self.stop),
            State::Verifying { fresh, .. } => fresh.level.round.keep_planned(&self.game, self.stop),
            _ => {}
        }
        Next::AwaitFrame
    }

    /// Returns the rung of the ladder that is due, or else how the run ends.
    pub fn see(&mut self, moment: &Moment) -> Result<Rung, Ending> {
        self.state = match std::mem::take(&mut self.state) {
            state @ (State::Searching | State::Finished(_)) => state,
            State::Verifying { fresh, old } => self.verify(fresh, old, moment),
            State::Playing(level) | State::Waiting(level, _) => self.follow(level, Player::Bot, moment),
        };
        self.check_ending()?;
        let rung = self.watchdog.climb(moment.now, self.cause());
        self.state = match std::mem::take(&mut self.state) {
            State::Searching => self.read(None, moment),
            State::Waiting(level, cause) if rung == Rung::Forget => self.climb(level, cause, rung, moment),
            State::Playing(level) | State::Waiting(level, _) if self.doubts_reading(&level, moment) => {
                self.read(Some(level), moment)
            }
            State::Waiting(level, cause) => self.climb(level, cause, rung, moment),
            state => state,
        };
        Ok(rung)
    }

    /// For a frame that is not to be played on, because of `cause`. A person who has paused the bot may play on, and a
    /// win may be announced in another window.
    pub fn look_away(&mut self, moment: &Moment, cause: Cause) -> Result<Rung, Ending> {
        if let State::Verifying { old, .. } = &mut self.state {
            self.state = old.take().map_or(State::Searching, |old| State::Waiting(old, cause));
            self.finder.forget();
        }
        self.state = match std::mem::take(&mut self.state) {
            State::Playing(level) | State::Waiting(level, _) if cause == Cause::Paused => {
                self.follow(level, Player::Person, moment)
            }
            State::Playing(mut level) | State::Waiting(mut level, _) => match level.see(moment, Player::Nobody) {
                Victory::Yes | Victory::Likely => self.win(level, moment.now),
                _ => State::Waiting(level, Cause::Covered),
            },
            state => state,
        };
        self.check_ending()?;
        Ok(self.watchdog.climb(moment.now, Some(cause)))
    }

    /// For a capture that came back black.
    pub fn see_black(&mut self, now: Duration) -> Result<(), Ending> {
        if self.level().is_some_and(|level| level.is_won_in_the_dark(now)) {
            self.leave(BoardResult::Won, now);
        }
        self.check_ending()
    }

    /// Starts from what an earlier run learnt, unless this one has already matched.
    pub fn recall(&mut self, profile: Profile) {
        if self.game.has_matched {
            return;
        }
        self.game = Knowledge::new(self.game.settings, profile);
        if let State::Playing(level) | State::Waiting(level, _) = &mut self.state {
            level.round.recall(&self.game);
            let remembered = self.game.settings.matching.or(self.game.profile.matching);
            if let Some(rules) = remembered.filter(|&rules| rules != level.round.matching()) {
                self.must_read = self.finder.try_rules(rules);
            }
        }
    }

    /// Reads the board afresh, with `grid` as the saved one.
    pub fn use_grid(&mut self, grid: SavedGrid) {
        self.finder.use_grid(Some(grid));
        self.must_read = true;
    }

    /// Whether a board is to be read again because moves keep failing. One that has yet to prove itself is also read as
    /// the runner-up, under other rules, or because it has changed.
    fn doubts_reading(&mut self, level: &Level, moment: &Moment) -> bool {
        let round = &level.round;
        let has_only_failed = !round.is_proven() && round.experience.failures > 0 && round.belief.taps().is_empty();
        if has_only_failed && round.experience.failures > 1 && self.finder.try_runner_up() {
            self.must_read = true;
        } else if let Some(Suspicion::OtherRules(other)) = round.suspicion(&self.game) {
            self.must_read |= self.finder.try_rules(other);
        }
        self.must_read || round.may_be_misread() || (has_only_failed && level.has_screen_changed(moment.screen))
    }

    fn read(&mut self, old: Option<Box<Level>>, moment: &Moment) -> State {
        let is_old_void = std::mem::take(&mut self.must_read);
        let found = self.finder.find(moment, old.as_ref().filter(|_| !is_old_void).map(|old| &old.round));
        let is_better = |found: &Found| is_old_void || old.as_ref().is_none_or(|old| self.is_better(found, &old.round));
        match found.filter(is_better) {
            Some(found) => {
                let level = Level::new(&found, &self.game, moment);
                State::Verifying { fresh: Box::new(Fresh { level, found, since: moment.now, is_old_void }), old }
            }
            None => self.go_back_to(old, moment.now),
        }
    }

    fn is_better(&self, found: &Found, round: &Round) -> bool {
        if round.suspicion(&self.game) == Some(Suspicion::NoBoard) {
            return round.sight == Sight::Covered;
        }
        Contest::between(round, &found.reading).does_reading_win()
    }

    fn verify(&mut self, mut fresh: Box<Fresh>, old: Option<Box<Level>>, moment: &Moment) -> State {
        let old = match old.map(|old| self.follow(old, Player::Bot, moment)) {
            Some(finished @ State::Finished(_)) => return finished,
            // What held play up may have passed, and have spoilt the fresh reading.
            Some(State::Playing(old)) if old.round.sight == Sight::Clear && !fresh.is_more_than(&old.round) => {
                self.finder.forget();
                return State::Playing(old);
            }
            Some(State::Playing(old) | State::Waiting(old, _)) => Some(old),
            _ => None,
        };
        let check = fresh.level.check(&mut self.game, moment);
        let may_be_arriving =
            fresh.level.has_screen_changed(moment.screen) && moment.now < fresh.since + LONGEST_ARRIVAL;
        if matches!(check, Check::TooEarly | Check::Confirmed) && may_be_arriving {
            // A search alone would leave out the rows that are empty just now.
            let in_play = old.as_ref().map(|old| &old.round).filter(|old| old.is_proven() && !fresh.is_old_void);
            match self.finder.find_anew(moment, in_play) {
                Some(found) if fresh.level.has_arrived_as(&found) => {}
                Some(found) => {
                    let level = Level::new(&found, &self.game, moment);
                    return State::Verifying { fresh: Box::new(Fresh { level, found, ..*fresh }), old };
                }
                None => return self.go_back_to(old, moment.now),
            }
        }
        match check {
            Check::Refuted => {
                self.finder.reading_was_refuted();
                self.must_read = fresh.is_old_void;
                self.go_back_to(old, moment.now)
            }
            Check::BehindDialog | Check::TooEarly => State::Verifying { fresh, old },
            Check::Confirmed => self.adopt(*fresh, old, moment.now),
        }
    }

    /// Plays on a reading that a frame has confirmed.
    fn adopt(&mut self, Fresh { mut level, found, .. }: Fresh, old: Option<Box<Level>>, now: Duration) -> State {
        let is_another = |old: &Round| {
            old.suspicion(&self.game) == Some(Suspicion::NoBoard)
                || Contest::between(old, &found.reading).is_another_board()
        };
        match old {
            Some(old) if !is_another(&old.round) => level.take_over(*old),
            // What was taken for a board was only a part of this one, or none, and its failures say nothing.
            Some(old) if !old.round.is_proven() => {
                self.game.forget_failures();
                self.watchdog.restart(now);
                level.round.summary.number = old.round.summary.number;
            }
            old => {
                old.into_iter().for_each(|old| self.close(&old, BoardResult::Unknown, now));
                self.watchdog.restart(now);
                self.boards += 1;
                level.round.summary.number = self.boards;
            }
        }
        level.round.keep_planned(&self.game, self.stop);
        self.watchdog.new_turn(now);
        let Found { reading, matching: rules, notes } = found;
        let board = Event::Board { number: self.boards, rules, grid: reading.lattice, board: reading.board };
        self.events.extend(notes.into_iter().chain([board, level.round.plan().event()]));
        self.resume(Box::new(level), now)
    }

    fn follow(&mut self, mut level: Box<Level>, player: Player, moment: &Moment) -> State {
        match level.see(moment, player) {
            Victory::Yes => self.win(level, moment.now),
            Victory::Likely => State::Finished(level),
            Victory::Unannounced => {
                let has_tiles_elsewhere = self.finder.find_anew(moment, Some(&level.round)).is_some();
                self.finder.forget();
                if has_tiles_elsewhere { State::Waiting(level, Cause::Covered) } else { self.win(level, moment.now) }
            }
            Victory::Showing => {
                level.round.sight = Sight::Unsettled;
                State::Playing(level)
            }
            Victory::No => {
                let events = level.round.follow(&mut self.game);
                if events.contains(&Event::Surprise { what: Surprise::BoardChanged }) {
                    self.watchdog.new_turn(moment.now);
                }
                self.events.extend(events);
                self.watchdog.count(moment.now, level.round.belief.tiles().count());
                self.take_lessons(&mut level, false);
                self.resume(level, moment.now)
            }
        }
    }

    fn go_back_to(&mut self, old: Option<Box<Level>>, now: Duration) -> State {
        old.map_or(State::Searching, |old| self.resume(old, now))
    }

    /// Plays on if a move can be made.
    fn resume(&mut self, mut level: Box<Level>, now: Duration) -> State {
        match level.hold_up(&self.game, self.stop, now) {
            Some(cause) => State::Waiting(level, cause),
            None => State::Playing(level),
        }
    }

    fn climb(&mut self, mut level: Box<Level>, cause: Cause, rung: Rung, moment: &Moment) -> State {
        let round = &mut level.round;
        if rung == Rung::Forget && round.forget(&mut self.game) {
            self.watchdog.new_turn(moment.now);
            return self.resume(level, moment.now);
        }
        if rung >= Rung::LearnLooks {
            round.tutor().teach_new_looks();
        }
        // The next frame may settle a change by itself.
        let is_changing = round.sight == Sight::Clear && !round.view.is_steady();
        if rung == Rung::Wait || is_changing { State::Waiting(level, cause) } else { self.read(Some(level), moment) }
    }

    fn take_lessons(&mut self, level: &mut Level, is_won: bool) {
        if level.round.is_proven() {
            self.game.profile.matching = Some(level.round.matching());
            self.finder.keep_rules(level.round.matching());
        }
        self.events.extend(level.told.news(level.round.lessons(is_won)));
        self.events.extend(self.told.news(self.game.lessons()));
    }

    fn win(&mut self, mut level: Box<Level>, now: Duration) -> State {
        self.take_lessons(&mut level, true);
        self.close(&level, BoardResult::Won, now);
        State::Searching
    }

    fn close(&mut self, level: &Level, result: BoardResult, now: Duration) {
        if result == BoardResult::Won {
            self.game.note_match();
            self.cleared += 1;
        }
        self.finder.board_ended(self.game.has_matched);
        self.watchdog.restart(now);
        if !self.game.settings.dry_run {
            self.events.push(Event::BoardEnd(level.summary(result, now)));
        }
    }

    /// Leaves the board in play, if any. One that is finished is won, unless it is known to be lost.
    pub fn leave(&mut self, result: BoardResult, now: Duration) {
        match std::mem::take(&mut self.state) {
            State::Finished(level) if result != BoardResult::Lost => _ = self.win(level, now),
            State::Playing(level)
            | State::Waiting(level, _)
            | State::Verifying { old: Some(level), .. }
            | State::Finished(level) => self.close(&level, result, now),
            State::Searching | State::Verifying { old: None, .. } => {}
        }
    }

    pub fn check_ending(&self) -> Result<(), Ending> {
        let settings = self.game.settings;
        if settings.boards.is_some_and(|wanted| self.cleared >= wanted) {
            return Err(Ending::Done);
        }
        let (State::Playing(level) | State::Waiting(level, _)) = &self.state else { return Ok(()) };
        if settings.dry_run {
            return Err(Ending::Planned(level.round.plan().outcome_for_the_board()));
        }
        if level.round.summary.mistakes > settings.max_mistakes {
            return Err(Ending::Stuck(Stuck::Misread(settings.max_mistakes)));
        }
        Ok(())
    }

    /// Why to give up on a run whose first board has turned out to be none. In a game that has been played, such a
    /// screen is a shop or a menu, and is waited out like any other.
    pub fn false_start(&self) -> Option<Stuck> {
        let State::Waiting(level, _) = &self.state else { return None };
        let is_no_board = !self.game.has_matched && level.round.suspicion(&self.game) == Some(Suspicion::NoBoard);
        is_no_board.then(|| if level.round.is_silent() { Stuck::TapsIgnored } else { Stuck::OtherGame })
    }

    /// A board on which nothing has matched may have been read through the dialog that this has closed.
    pub fn control_was_tapped(&mut self, now: Duration) {
        self.must_read |= self.round().is_some_and(|round| !round.is_proven());
        self.watchdog.new_turn(now);
    }

    /// The true reason for `alarm`. `wait` is what the bot waits for, if anything.
    pub fn ending(&self, alarm: Alarm, wait: Option<Wait>) -> Ending {
        match (alarm, wait) {
            (Alarm::HeldUp(cause), Some(wait)) if cause.shows_board() => Ending::Stuck(Stuck::HeldUp(Box::new(wait))),
            (Alarm::HeldUp(cause), Some(wait)) => {
                let is_searching = cause == Cause::NoBoard && wait.tiles_left.is_none();
                Ending::NoBoard { wait, seen: self.finder.refusal.filter(|_| is_searching) }
            }
            (Alarm::MovesFail, _) => Ending::Stuck(Stuck::TapsIgnored),
            _ => Ending::Stuck(Stuck::NoProgress),
        }
    }
}

impl Fresh {
    /// Whether it is to replace `old` even if that can be played on.
    fn is_more_than(&self, old: &Round) -> bool {
        let wins = || Contest::between(old, &self.found.reading).does_reading_win();
        self.is_old_void || ((!old.is_proven() || old.may_be_misread()) && wins())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::Settings;
    use crate::bot::testing::Stand;
    use crate::vision::Thumbnail;

    /// Shows the next frame, and returns what then holds play up.
    fn show(campaign: &mut Campaign, stand: &mut Stand) -> Option<Cause> {
        let frame = &stand.frame();
        campaign.see(&Moment { now: stand.now, frame, screen: &Thumbnail::of_screen(&frame.picture) }).unwrap();
        campaign.cause()
    }

    fn board_numbers(campaign: &Campaign) -> Vec<u32> {
        let number = |event: &Event| if let Event::Board { number, .. } = event { Some(*number) } else { None };
        campaign.events.iter().filter_map(number).collect()
    }

    #[test]
    fn a_board_is_played_from_its_second_frame_and_outlasts_a_dialog() {
        let (settings, stop, mut stand) = (Settings::default(), AtomicBool::new(false), Stand::new());
        let mut campaign = Campaign::new(Knowledge::new(&settings, Profile::default()), &stop, stand.now);
        let causes = [false, false, true, false].map(|is_paused| {
            stand.is_paused = is_paused;
            show(&mut campaign, &mut stand)
        });
        assert_eq!(causes, [Some(Cause::NoBoard), None, Some(Cause::NoBoard), None]);
        assert_eq!(board_numbers(&campaign), [1]);
    }

    #[test]
    fn a_grid_from_the_user_is_a_new_reading_of_the_same_level() {
        let (settings, stop, mut stand) = (Settings::default(), AtomicBool::new(false), Stand::new());
        let mut campaign = Campaign::new(Knowledge::new(&settings, Profile::default()), &stop, stand.now);
        assert_eq!([(); 2].map(|()| show(&mut campaign, &mut stand))[1], None);
        let lattice = *campaign.round().unwrap().tracker.lattice();
        campaign.use_grid(SavedGrid { lattice, screen: Stand::SCREEN });
        assert_eq!(campaign.next(), Next::AwaitFrame);
        assert_eq!([(); 2].map(|()| show(&mut campaign, &mut stand))[1], None);
        assert_eq!(board_numbers(&campaign), [1, 1]);
        assert!(!campaign.events.iter().any(|event| matches!(event, Event::BoardEnd(_))));
    }
}
