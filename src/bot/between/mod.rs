//! Gets from one board to the next: reads the screens between them, and chooses among taught and read controls.
//!
//! A tap needs two frames: one that is read, and a later one that shows that the reading still holds.

mod choice;
mod decision;
mod rest;
mod survey;
mod taught;
mod trials;

use std::sync::Arc;
use std::time::Duration;

use image::RgbImage;

pub use self::choice::Choice;
use self::decision::{Decision, Grounds};
use self::rest::Rest;
use self::survey::{Check, Occasion, Survey};
use self::taught::Entry;
pub use self::taught::{TaughtButton, TaughtButtons};
use self::trials::Trials;
pub use self::trials::WayIn;
use super::campaign::Moment;
use super::event::{ButtonTap, Event};
use super::focus::Place;
use super::millis;
use super::settings::Settings;
use crate::menu::{Layout, Menu, Situation, Stage, Vocabulary, Way};
use crate::text::Line;
use crate::vision::Thumbnail;

/// Time for a screen to change after a tap, so that the tap is not repeated on what follows.
const COOLDOWN: Duration = millis(600);
/// A screen that is still the same after that may be slow, and gets this long.
const SLOW_SCREEN: Duration = millis(1800);
/// After so long without an answer, the text is asked for again.
const ANSWER_WAIT: Duration = millis(5000);

/// Where the run stands, as far as that bears on what may be tapped.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub stage: Stage,
    pub place: Place<'a>,
    /// Whether the board is in plain view, so that only a dead-end button can help.
    pub board_shows: bool,
}

pub struct Navigator<'a> {
    settings: &'a Settings,
    pub reads_text: bool,
    vocabulary: Vocabulary,
    taught: TaughtButtons,
    pub trials: Trials,
    /// The screen at the start of the latest board.
    in_play: Option<Arc<RgbImage>>,
    shuffles: u32,
    /// The screen whose text has been asked for, and when.
    asked: Option<(Arc<RgbImage>, Thumbnail, Duration)>,
    survey: Option<Survey>,
    /// The one that was reported last.
    menu: Menu,
    /// With the time since which it has not changed.
    decision: Option<(Decision, Duration)>,
    /// When the last control was tapped, and on which screen.
    last_tap: Option<(Duration, Survey)>,
    rest: Option<Rest>,
    pub events: Vec<Event>,
}

impl<'a> Navigator<'a> {
    pub fn new(settings: &'a Settings, buttons: Vec<TaughtButton>) -> Self {
        let (vocabulary, mut taught) = (Vocabulary::with(&settings.phrases), TaughtButtons::default());
        taught.replace(buttons, &vocabulary);
        Self {
            settings,
            reads_text: settings.reads_text,
            vocabulary,
            taught,
            trials: Trials::default(),
            in_play: None,
            shuffles: 0,
            asked: None,
            survey: None,
            menu: Menu::default(),
            decision: None,
            last_tap: None,
            rest: None,
            events: Vec::new(),
        }
    }

    pub fn teach(&mut self, buttons: Vec<TaughtButton>) {
        self.taught.replace(buttons, &self.vocabulary);
        self.trials.forget_failures();
        self.look_afresh();
    }

    pub fn board_began(&mut self, picture: Option<Arc<RgbImage>>) {
        (self.in_play, self.shuffles, self.rest) = (picture, 0, None);
    }

    /// Drops what was read, since the screen is another now.
    pub fn look_afresh(&mut self) {
        (self.asked, self.survey, self.decision) = (None, None, None);
    }

    pub fn decision(&self) -> Option<&Decision> {
        self.decision.as_ref().map(|(decision, _)| decision)
    }

    /// Whether a tap may follow soon, so that the next frame should not be put off.
    pub fn is_expectant(&self) -> bool {
        let is_unchecked = self.survey.as_ref().is_some_and(|survey| !survey.is_checked());
        self.asked.is_some() || is_unchecked || self.decision().is_some_and(|decision| decision.best.is_some())
    }

    /// Takes in a frame on which no move can be made, `waited` after the last tap. Returns the decision if the frame
    /// bears it out; its choice is there only once it is to be tapped.
    pub fn see(
        &mut self,
        moment: &Moment,
        previous: Option<&Thumbnail>,
        waited: Duration,
        context: Context,
    ) -> Option<Decision> {
        let &Moment { now, frame, screen, .. } = moment;
        let is_answer_due = self.asked.as_ref().is_some_and(|(.., at)| now < *at + ANSWER_WAIT);
        if is_answer_due || self.is_cooling_down(moment) {
            return None;
        }
        let check = self.survey.as_mut().map_or(Check::Outdated, |survey| survey.check(frame, screen));
        let confirmed = match check {
            Check::TooEarly => return None,
            Check::Outdated => None,
            Check::Still | Check::Animated => self.weigh(now, context, check == Check::Still),
        };
        let is_promising = self.decision().is_some_and(|decision| decision.best.is_some());
        let occasion = Occasion { now, screen, previous, survey: self.survey.as_ref(), waited, is_promising };
        if confirmed.as_ref().is_none_or(|decision| decision.best.is_none()) && occasion.is_worth_reading() {
            self.read(moment, context.place);
        }
        confirmed
    }

    fn is_cooling_down(&self, moment: &Moment) -> bool {
        self.last_tap.as_ref().is_some_and(|(at, tapped)| {
            let has_changed = tapped.screen.changed_share(moment.screen) >= survey::ANIMATED;
            moment.frame.taken.start < *at + if has_changed { COOLDOWN } else { SLOW_SCREEN }
        })
    }

    fn read(&mut self, &Moment { now, frame, screen, .. }: &Moment, place: Place) {
        // Whatever an advert shows is there to be tapped.
        if self.reads_text && !place.is_advert {
            let pictures = [frame.picture.clone()].into_iter().chain(self.taught.unread()).collect();
            self.events.push(Event::TextWanted(pictures));
            self.asked = Some((frame.picture.clone(), screen.clone(), now));
        } else {
            self.keep_survey(frame.picture.clone(), screen.clone(), None, now);
        }
    }

    /// Takes in the answer to [`Event::TextWanted`].
    pub fn hear(&mut self, texts: &[Vec<Line>], now: Duration) {
        let (Some((picture, screen, _)), [lines, taught @ ..]) = (self.asked.take(), texts) else { return };
        self.taught.hear(taught, &self.vocabulary);
        let layout = Layout::of(lines, &picture, self.in_play.as_deref(), &self.vocabulary);
        self.keep_survey(picture, screen, Some(layout), now);
    }

    fn keep_survey(&mut self, picture: Arc<RgbImage>, screen: Thumbnail, layout: Option<Layout>, now: Duration) {
        let find = |(index, entry): (usize, &Entry)| Some((index, entry.find(&picture, layout.as_ref())?));
        let taught = self.taught.entries.iter().enumerate().filter_map(find).collect();
        self.survey = Some(Survey::new(picture, screen, layout, taught, now));
    }

    /// Judges the survey. That holds if the screen `is_still`, or if the survey before it came to the same.
    fn weigh(&mut self, now: Duration, context: Context, is_still: bool) -> Option<Decision> {
        let survey = self.survey.as_ref()?;
        let may_shuffle = self.shuffles < self.settings.shuffles;
        let situation = Situation { stage: context.stage, is_a_game: context.place.is_a_game, may_shuffle };
        let menu = survey.layout.as_ref().map(|layout| Menu::of(layout, situation)).unwrap_or_default();
        if menu != self.menu && !menu.controls.is_empty() {
            self.events.push(Event::Menu(menu.clone()));
        }
        self.menu = menu;
        if self.rest.take_if(|rest| now >= rest.until).is_some() {
            self.trials.forget_failures();
        }
        self.rest = self.rest.or(Rest::after(&self.menu.scene, now));

        let grounds = Grounds {
            survey,
            menu: &self.menu,
            taught: &self.taught,
            trials: &self.trials,
            is_same_screen: self.is_as_at_last_tap(survey),
            rest: self.rest,
            context: Context { stage: context.stage.given(self.menu.scene.topic), ..context },
        };
        let decision = grounds.decision();
        let steady_since =
            self.decision.take().filter(|(earlier, _)| earlier.agrees_with(&decision)).map(|(_, since)| since);
        let since = steady_since.unwrap_or(now);
        self.decision = Some((decision.clone(), since));
        let is_due = |choice: &Choice| now >= since + choice.patience || self.trials.has_worked(choice);
        (is_still || steady_since.is_some()).then(|| Decision { best: decision.best.filter(is_due), ..decision })
    }

    fn is_as_at_last_tap(&self, survey: &Survey) -> bool {
        self.last_tap.as_ref().is_some_and(|(_, tapped)| tapped.is_like(survey))
    }

    pub fn tapped(&mut self, choice: Choice, at: Duration) {
        let Some(survey) = self.survey.take() else { return };
        self.trials.tapped(&choice, self.is_as_at_last_tap(&survey));
        if choice.is_taught {
            self.taught.tapped(&choice.name);
        } else if choice.way == Some(Way::Shuffle) {
            self.shuffles += 1;
        }
        let Choice { name, way, area, is_taught: taught, .. } = choice;
        let picture = Arc::new(area.cut(&survey.picture));
        self.events.push(Event::Button(ButtonTap { name, taught, way, area, picture }));
        self.last_tap = Some((at, survey));
        self.look_afresh();
    }
}
