//! Gets from one board to the next: reads the screens between them, and chooses among taught and read controls.
//!
//! A tap needs two frames: one that is read, and a later one that shows that the reading still holds.

mod choice;
mod sighting;
mod taught;
mod trials;

use std::sync::Arc;
use std::time::Duration;

use image::RgbImage;

pub use self::choice::Choice;
use self::sighting::{Check, Occasion, Sighting};
use self::taught::Entry;
pub use self::taught::{TaughtButton, TaughtButtons};
pub use self::trials::Route;
use self::trials::Trials;
use super::campaign::Moment;
use super::event::{ButtonTap, Event};
use super::focus::Place;
use super::millis;
use super::settings::Settings;
use super::wait::Detail;
use crate::menu::{Layer, Layout, Menu, Objection, Situation, Stage, Topic, Vocabulary, Way};
use crate::raster::Area;
use crate::text::Line;
use crate::vision::Thumbnail;

/// Time for a screen to change after a tap, so that the tap is not repeated on what follows.
const COOLDOWN: Duration = millis(600);
/// A screen that is still the same after that may be slow, and gets this long.
const SLOW_SCREEN: Duration = millis(1800);
/// After so long without an answer, the text is asked for again.
const ANSWER_WAIT: Duration = millis(5000);
/// How long a game without lives is left alone if it does not say; and the least and the most if it does.
const USUAL_REST: Duration = Duration::from_secs(600);
const RESTS: [Duration; 2] = [Duration::from_secs(30), Duration::from_secs(3600)];

/// Where the run stands, as far as that bears on what may be tapped.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub stage: Stage,
    pub place: Place<'a>,
    /// Whether the board is in plain view, so that only a dead-end button can help.
    pub board_shows: bool,
}

/// What the latest reading comes to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verdict {
    pub topic: Option<Topic>,
    pub best: Option<Choice>,
    /// Why there is no choice.
    pub detail: Option<Detail>,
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
    sighting: Option<Sighting>,
    /// The taught buttons of the sighting, by their index.
    showing: Vec<(usize, Area)>,
    menu: Menu,
    /// With the time since which it has not changed.
    verdict: Option<(Verdict, Duration)>,
    /// When the last control was tapped, and on which screen.
    last_tap: Option<(Duration, Sighting)>,
    /// Until when the game is left alone for want of lives, and for how long in all.
    rest: Option<(Duration, Duration)>,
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
            sighting: None,
            showing: Vec::new(),
            menu: Menu::default(),
            verdict: None,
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
        (self.asked, self.sighting, self.verdict) = (None, None, None);
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref().map(|(verdict, _)| verdict)
    }

    /// Whether a tap may follow soon, so that the next frame should not be put off.
    pub fn is_expectant(&self) -> bool {
        let is_unchecked = self.sighting.as_ref().is_some_and(|sighting| !sighting.is_checked());
        self.asked.is_some() || is_unchecked || self.verdict().is_some_and(|verdict| verdict.best.is_some())
    }

    /// Takes in a frame on which no move can be made, `waited` after the last tap. Returns the verdict if the frame
    /// bears it out; its choice is there only once it is to be tapped.
    pub fn see(
        &mut self,
        moment: &Moment,
        previous: Option<&Thumbnail>,
        waited: Duration,
        context: Context,
    ) -> Option<Verdict> {
        let &Moment { now, frame, screen, .. } = moment;
        let is_answer_due = self.asked.as_ref().is_some_and(|(.., at)| now < *at + ANSWER_WAIT);
        if is_answer_due || self.is_cooling_down(moment) {
            return None;
        }
        let check = self.sighting.as_mut().map_or(Check::Outdated, |sighting| sighting.check(frame, screen));
        let confirmed = match check {
            Check::TooEarly => return None,
            Check::Outdated => None,
            Check::Still | Check::Animated => self.weigh(now, context, check == Check::Still),
        };
        let is_promising = self.verdict().is_some_and(|verdict| verdict.best.is_some());
        let occasion = Occasion { now, screen, previous, sighting: self.sighting.as_ref(), waited, is_promising };
        if confirmed.as_ref().is_none_or(|verdict| verdict.best.is_none()) && occasion.is_worth_reading() {
            self.read(moment, context.place);
        }
        confirmed
    }

    fn is_cooling_down(&self, moment: &Moment) -> bool {
        self.last_tap.as_ref().is_some_and(|(at, tapped)| {
            let has_changed = tapped.screen.changed_share(moment.screen) >= sighting::ANIMATED;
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
            self.sight(Sighting::new(frame.picture.clone(), screen.clone(), None, now));
        }
    }

    /// Takes in the answer to [`Event::TextWanted`].
    pub fn hear(&mut self, texts: &[Vec<Line>], now: Duration) {
        let (Some((picture, screen, _)), [lines, taught @ ..]) = (self.asked.take(), texts) else { return };
        self.taught.hear(taught, &self.vocabulary);
        let layout = Layout::of(lines, &picture, self.in_play.as_deref(), &self.vocabulary);
        self.sight(Sighting::new(picture, screen, Some(layout), now));
    }

    fn sight(&mut self, sighting: Sighting) {
        let find =
            |(index, entry): (usize, &Entry)| Some((index, entry.find(&sighting.picture, sighting.layout.as_ref())?));
        self.showing = self.taught.entries.iter().enumerate().filter_map(find).collect();
        self.sighting = Some(sighting);
    }

    /// Judges the sighting. That holds if the screen `is_still`, or if the sighting before it came to the same.
    fn weigh(&mut self, now: Duration, context: Context, is_still: bool) -> Option<Verdict> {
        let may_shuffle = self.shuffles < self.settings.shuffles;
        let situation = Situation { stage: context.stage, is_a_game: context.place.is_a_game, may_shuffle };
        let layout = self.sighting.as_ref()?.layout.as_ref();
        let menu = layout.map(|layout| Menu::of(layout, situation)).unwrap_or_default();
        if menu != self.menu && !menu.controls.is_empty() {
            self.events.push(Event::Menu(menu.clone()));
        }
        self.menu = menu;
        self.keep_rest(now);

        let stage = context.stage.given(self.menu.scene.topic);
        let verdict = self.judge(Context { stage, ..context })?;
        let agrees = |earlier: &Verdict| {
            let is_same_choice = match (&earlier.best, &verdict.best) {
                (Some(earlier), Some(later)) => earlier.is_same_as(later),
                (earlier, later) => earlier == later,
            };
            is_same_choice && earlier.topic == verdict.topic
        };
        let steady_since = self.verdict.take().filter(|(earlier, _)| agrees(earlier)).map(|(_, since)| since);
        let since = steady_since.unwrap_or(now);
        self.verdict = Some((verdict.clone(), since));
        let is_due = |choice: &Choice| now >= since + choice.patience || self.trials.has_worked(choice);
        (is_still || steady_since.is_some()).then(|| Verdict { best: verdict.best.filter(is_due), ..verdict })
    }

    fn keep_rest(&mut self, now: Duration) {
        if self.rest.take_if(|(until, _)| now >= *until).is_some() {
            self.trials.forget_failures();
        }
        if self.rest.is_none() && self.menu.scene.topic == Some(Topic::NoLives) {
            let length = self.menu.scene.countdown.map_or(USUAL_REST, |countdown| countdown.clamp(RESTS[0], RESTS[1]));
            self.rest = Some((now + length, length));
        }
    }

    fn judge(&self, context: Context) -> Option<Verdict> {
        let sighting = self.sighting.as_ref()?;
        let showing = self.showing.iter().map(|&(index, area)| (&self.taught.entries[index], area));
        let showing: Vec<(&Entry, Area)> = showing.filter(|(entry, _)| counts(entry, context)).collect();
        let mut choices = choice::in_order(&showing, &self.menu, context.stage);
        choices.retain(|choice| self.rest.is_none() || choice.way.is_some_and(Way::is_out));

        let is_same_screen = self.is_as_at_last_tap(sighting);
        let best = choices.iter().find(|choice| !self.trials.has_failed(choice, is_same_screen)).cloned();
        let spent = showing.iter().find(|(entry, _)| entry.is_spent());
        let detail = match (self.rest, spent, choices.first()) {
            _ if best.is_some() => None,
            (Some((_, length)), ..) => Some(Detail::NoLives(length)),
            (_, Some((entry, _)), _) => Some(Detail::Spent(entry.taught.name.clone())),
            (.., Some(failed)) => Some(Detail::LedNowhere(failed.name.clone())),
            _ => self.held_back(context).or_else(|| self.near_miss(sighting, context)),
        };
        Some(Verdict { topic: self.menu.scene.topic, best, detail })
    }

    fn is_as_at_last_tap(&self, sighting: &Sighting) -> bool {
        self.last_tap.as_ref().is_some_and(|(_, tapped)| tapped.is_like(sighting))
    }

    /// The control that a person would most likely expect llk to tap.
    fn held_back(&self, context: Context) -> Option<Detail> {
        let is_wanted = |layer, way| if context.board_shows { way == Some(Way::Shuffle) } else { layer == Layer::Top };
        let mut controls = self.menu.controls.iter().filter(|control| is_wanted(control.layer, control.way));
        let control = controls.find(|control| control.objection != Some(Objection::OutOfPlace))?;
        Some(Detail::HeldBack { label: control.label.clone(), objection: control.objection? })
    }

    fn near_miss(&self, sighting: &Sighting, context: Context) -> Option<Detail> {
        // The search is costly, and gives the same for every frame that bears a sighting out.
        if let Some((Verdict { detail, .. }, _)) = self.verdict.as_ref().filter(|(_, since)| *since >= sighting.ready) {
            return detail.clone().filter(|detail| matches!(detail, Detail::NearMiss(_)));
        }
        let mut wanted = self.taught.entries.iter().filter(|entry| counts(entry, context)).map(|entry| &entry.taught);
        wanted
            .find(|taught| taught.button.nearly_shows(&sighting.picture))
            .map(|taught| Detail::NearMiss(taught.name.clone()))
    }

    pub fn tapped(&mut self, choice: Choice, at: Duration) {
        let Some(sighting) = self.sighting.take() else { return };
        self.trials.tapped(&choice, self.is_as_at_last_tap(&sighting));
        if choice.is_taught {
            self.taught.tapped(&choice.name);
        } else if choice.way == Some(Way::Shuffle) {
            self.shuffles += 1;
        }
        let Choice { name, way, area, is_taught: taught, .. } = choice;
        let picture = Arc::new(area.cut(&sighting.picture));
        self.events.push(Event::Button(ButtonTap { name, taught, way, area, picture }));
        self.last_tap = Some((at, sighting));
        self.look_afresh();
    }
}

/// A button counts only in its own game, and a dead-end button only at a dead end.
fn counts(entry: &Entry, context: Context) -> bool {
    let is_its_game = match (&entry.taught.app, context.place.package) {
        (Some(app), Some(package)) => app == package,
        (None, Some(_)) => context.place.is_in_a_games_package,
        (_, None) => true,
    };
    is_its_game && if entry.taught.dead_end { context.stage == Stage::DeadEnd } else { !context.board_shows }
}
