//! What is done while no move can be made: find a way on, say what llk waits for, and end the run when it is time.

use std::sync::Arc;
use std::time::Duration;

use image::RgbImage;

use super::between::{Choice, Context, Navigator, TaughtButton};
use super::campaign::{Campaign, Moment, State};
use super::event::{BoardResult, Event};
use super::focus::FocusGuard;
use super::millis;
use super::results::{Results, is_announced_win};
use super::settings::Settings;
use super::unattended::{Remedy, Unattended};
use super::wait::{Cause, Detail, Ending, Stuck, Wait};
use super::watchdog::Rung;
use crate::menu::{Stage, Topic, Way};
use crate::vision::Thumbnail;

/// Banners and reshuffles are over by then, and reading the screen sooner would hold play up.
const PASSING: Duration = millis(1200);
/// A board that has been gone for so long is not coming back by itself.
const GONE: Duration = millis(3000);
/// How long an unattended run leaves a dead end to the game, before it takes the level for lost.
const DEAD_END_PATIENCE: Duration = Duration::from_secs(60);
/// After so long without a tap, an unattended run tries again what had led nowhere.
const SECOND_TRY: Duration = Duration::from_secs(600);
/// No wait is told sooner while a screen is still being read.
const READING_TIME: Duration = millis(4000);

pub enum WayOn {
    Tap(Choice),
    Remedy(Remedy),
}

/// What holds play up in one frame.
#[derive(Clone, Copy)]
pub struct Hold {
    pub cause: Cause,
    pub rung: Rung,
}

pub struct Standstill<'a> {
    settings: &'a Settings,
    pub navigator: Navigator<'a>,
    results: Results,
    unattended: Option<Unattended>,
    /// Why the board on the screen is left alone.
    given_up: Option<Stuck>,
    /// The number of the latest board, and the fewest tiles that it has had.
    board: (u32, usize),
    /// When a move could last be made, and when anything was last tapped.
    last_play: Duration,
    last_tap: Duration,
    previous_screen: Option<Thumbnail>,
    /// What the user was last told that llk waits for.
    told: Option<Wait>,
    /// Whether the watchdog would have ended a run that is not unattended.
    is_overdue: bool,
}

impl<'a> Standstill<'a> {
    pub fn new(settings: &'a Settings, buttons: Vec<TaughtButton>, now: Duration) -> Self {
        Self {
            settings,
            navigator: Navigator::new(settings, buttons),
            results: Results::default(),
            unattended: settings.duration.map(|duration| Unattended::until(now + duration)),
            given_up: None,
            board: (0, 0),
            last_play: now,
            last_tap: now,
            previous_screen: None,
            told: None,
            is_overdue: false,
        }
    }

    pub fn is_time_up(&self, now: Duration) -> bool {
        self.unattended.as_ref().is_some_and(|unattended| unattended.is_over(now))
    }

    /// For how long nothing has happened or been about to.
    pub fn idle_time(&self, now: Duration) -> Duration {
        if self.navigator.is_expectant() { Duration::ZERO } else { now.saturating_sub(self.last_tap) }
    }

    /// Whether the board on this frame has been given up, so that no move is to be made on it.
    pub fn has_given_up(&mut self, moment: &Moment) -> bool {
        self.given_up = self.unattended.as_mut().and_then(|unattended| unattended.given_up(moment.screen, moment.now));
        self.given_up.is_some()
    }

    /// Takes in each event of the campaign with the latest picture, and completes the result of a board.
    pub fn follow(&mut self, event: &mut Event, picture: Option<&Arc<RgbImage>>) {
        match event {
            Event::Board { number, board, .. } if *number != self.board.0 => {
                self.board = (*number, board.tile_count());
                self.results.play_goes_on();
                self.navigator.board_began(picture.cloned());
            }
            Event::Progress { tiles, .. } if *tiles < self.board.1 => {
                self.board.1 = *tiles;
                self.results.play_goes_on();
                self.navigator.trials.progress();
                self.unattended.iter_mut().for_each(Unattended::progress);
            }
            Event::BoardEnd(summary) => self.results.board_ended(summary),
            Event::Revived { .. } => self.results.game_restarted(),
            _ => {}
        }
    }

    /// An unattended run leaves a board that cannot be played, and goes on. Any other ends.
    pub fn endure(&mut self, ending: Ending, campaign: &mut Campaign, moment: &Moment) -> Result<(), Ending> {
        let (Ending::Stuck(why), Some(unattended)) = (&ending, &mut self.unattended) else { return Err(ending) };
        unattended.give_up(why.clone(), moment.screen.clone(), moment.now);
        campaign.leave(BoardResult::Unknown, moment.now);
        Ok(())
    }

    /// Takes in a frame, and returns what would get play going again if `hold` says that it is held up.
    pub fn see(
        &mut self,
        moment: &Moment,
        hold: Option<Hold>,
        campaign: &mut Campaign,
        focus: &FocusGuard,
    ) -> Result<Option<WayOn>, Ending> {
        let (now, previous) = (moment.now, self.previous_screen.replace(moment.screen.clone()));
        let Some(hold) = hold else {
            (self.last_play, self.last_tap, self.told) = (now, now, None);
            self.navigator.look_afresh();
            if std::mem::take(&mut self.is_overdue) {
                campaign.watchdog.restart(now);
            }
            return Ok(None);
        };
        if matches!(campaign.state, State::Finished(_)) && !self.may_yet_read(hold, focus, now) {
            return Self::claim_win(campaign, now).map(|()| None);
        }
        if hold.cause == Cause::Paused || self.settings.dry_run || matches!(campaign.state, State::Verifying { .. }) {
            return Ok(None);
        }
        let changed = previous.as_ref().map_or(1.0, |previous| previous.changed_share(moment.screen));
        if let Some(remedy) = self.unattended.as_mut().and_then(|unattended| unattended.remedy(focus, changed, now)) {
            return Ok(Some(WayOn::Remedy(remedy)));
        }
        let waited = now.saturating_sub(self.last_tap);
        if self.unattended.is_some() && waited >= SECOND_TRY {
            self.navigator.trials.forget_failures();
        }
        let Some(place) = focus.place() else {
            self.navigator.look_afresh();
            return Ok(None);
        };
        let Some((stage, board_shows)) = self.stage(hold, campaign, now) else { return Ok(None) };
        let context = Context { stage, place, board_shows };
        let Some(decision) = self.navigator.see(moment, previous.as_ref(), waited, context) else { return Ok(None) };

        if matches!(campaign.state, State::Finished(_)) {
            // The way on depends on the result, so the next frame chooses it.
            return self.judge_by_words(decision.topic, campaign, now).map(|()| None);
        }
        let way = decision.best.as_ref().and_then(|choice| choice.way);
        // A message that passes over a board may speak of failure too, but offers no way on.
        let topic = decision.topic.filter(|_| stage != Stage::GoingOn || way.is_some());
        self.draw_conclusions(topic, way, campaign, now)?;
        Ok(decision.best.map(WayOn::Tap))
    }

    /// How the board stands, and whether it is in plain view. `None` while the hold may yet pass by itself.
    fn stage(&self, Hold { cause, rung }: Hold, campaign: &mut Campaign, now: Duration) -> Option<(Stage, bool)> {
        let held = now.saturating_sub(self.last_play);
        let is_hopeless = self.unattended.is_some() && held >= DEAD_END_PATIENCE;
        let dead_end = (if is_hopeless { Stage::Lost } else { Stage::DeadEnd }, true);
        let Some(round) = campaign.round() else {
            let is_a_board = self.given_up.as_ref().is_some_and(|why| *why != Stuck::OtherGame);
            return Some(if is_a_board { dead_end } else { (self.results.stage(), false) });
        };
        let board_shows = matches!(cause, Cause::DeadEnd | Cause::Unreadable) && !round.view.is_overlaid;
        match cause {
            Cause::Frozen | Cause::Dark => None,
            Cause::DeadEnd if round.looks().occupied() == 0 && !is_hopeless => {
                (held >= GONE).then_some((Stage::Gone, false))
            }
            Cause::DeadEnd if rung == Rung::DeadEndButton => Some((dead_end.0, board_shows)),
            _ if board_shows => is_hopeless.then_some(dead_end),
            _ if self.results.is_lost() => Some((Stage::Lost, false)),
            Cause::NoBoard | Cause::OtherWindow if held >= GONE => Some((Stage::Gone, false)),
            _ => (held >= PASSING).then_some((Stage::GoingOn, false)),
        }
    }

    /// What the screen says of the board, and what the tap that is about to be made will do to it.
    fn draw_conclusions(
        &mut self,
        topic: Option<Topic>,
        way: Option<Way>,
        campaign: &mut Campaign,
        now: Duration,
    ) -> Result<(), Ending> {
        if campaign.round().is_some_and(|round| is_announced_win(&round.summary, topic, way)) {
            return Self::claim_win(campaign, now);
        }
        self.results.hear(topic, way);
        let losses = self.results.losses_in_a_row();
        if losses > 0 && losses >= self.settings.max_losses {
            return Err(Ending::Losses(losses));
        }
        Ok(())
    }

    /// Whether the words on the screen that followed a board are still to come.
    fn may_yet_read(&self, hold: Hold, focus: &FocusGuard, now: Duration) -> bool {
        let is_in_time = hold.cause != Cause::Paused && now < self.last_tap + READING_TIME;
        self.navigator.reads_text && focus.place().is_some() && is_in_time
    }

    /// Ends a finished board by the `topic` of the screen that has followed it.
    fn judge_by_words(&mut self, topic: Option<Topic>, campaign: &mut Campaign, now: Duration) -> Result<(), Ending> {
        if topic != Some(Topic::Lost) {
            return Self::claim_win(campaign, now);
        }
        campaign.leave(BoardResult::Lost, now);
        self.draw_conclusions(topic, None, campaign, now)
    }

    fn claim_win(campaign: &mut Campaign, now: Duration) -> Result<(), Ending> {
        campaign.leave(BoardResult::Won, now);
        campaign.check_ending()
    }

    pub fn tapped(&mut self, choice: Choice, at: Duration, campaign: &mut Campaign) {
        // Until now the board is kept, since it tells its own dimmed tiles from a new deal.
        if choice.way.is_some_and(Way::begins_a_level) {
            campaign.leave(BoardResult::Unknown, at);
        }
        self.navigator.tapped(choice, at);
        self.last_tap = at;
    }

    /// Says why nothing is tapped, and ends the run if that has gone on for too long. While `is_watched`, a person
    /// can help, so no wait is too long.
    pub fn account_for(
        &mut self,
        moment: &Moment,
        cause: Option<Cause>,
        is_watched: bool,
        campaign: &mut Campaign,
        focus: &FocusGuard,
    ) -> Result<(), Ending> {
        let (now, wait) = (moment.now, cause.map(|cause| self.wait(cause, campaign, focus)));
        let is_reading = match self.navigator.decision() {
            Some(decision) => decision.best.is_some(),
            None => self.navigator.reads_text && focus.place().is_some() && now < self.last_tap + READING_TIME,
        };
        let is_verifying = matches!(campaign.state, State::Verifying { .. });
        let is_lasting = campaign.watchdog.is_worth_telling(now) && !is_verifying && !is_reading;
        let is_news = wait.as_ref().map(Wait::without_numbers) != self.told.as_ref().map(Wait::without_numbers);
        if (cause == Some(Cause::Paused) || is_lasting) && is_news {
            self.told = wait.clone();
            campaign.events.extend(wait.clone().map(Event::Waiting));
        }
        let has_found_no_way_on = !is_reading && now >= self.last_tap + READING_TIME;
        if let Some(why) = campaign.false_start().filter(|_| has_found_no_way_on) {
            return self.endure(Ending::Stuck(why), campaign, moment);
        }
        match (campaign.watchdog.alarm(now, cause), cause) {
            (None, _) => Ok(()),
            (Some(_), Some(_)) if is_watched || self.unattended.is_some() => {
                self.is_overdue = true;
                Ok(())
            }
            (Some(alarm), _) => self.endure(campaign.ending(alarm, wait), campaign, moment),
        }
    }

    fn wait(&self, cause: Cause, campaign: &mut Campaign, focus: &FocusGuard) -> Wait {
        let window = focus.intruder().map(|window| Detail::Window(window.to_owned()));
        let read = self.navigator.decision().and_then(|decision| decision.detail.clone());
        let detail = window.or(self.given_up.clone().map(Detail::GivenUp)).or(read).filter(|_| cause != Cause::Paused);
        let is_advert = focus.place().is_some_and(|place| place.is_advert);
        let will_pass = self.unattended.is_some() && (is_advert || matches!(detail, Some(Detail::NoLives(_))));
        let tiles_left = campaign.round().map(|round| round.summary.remaining);
        Wait { cause, tiles_left, detail, needs_person: cause != Cause::Paused && !will_pass }
    }
}
