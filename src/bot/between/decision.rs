//! What a survey comes to: the best choice that has not failed, or why there is none.

use super::Context;
use super::choice::{self, Choice};
use super::rest::Rest;
use super::survey::Survey;
use super::taught::{Entry, TaughtButtons};
use super::trials::Trials;
use crate::bot::wait::Detail;
use crate::menu::{Control, Layer, Menu, Objection, Stage, Topic, Way};
use crate::raster::Area;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    pub topic: Option<Topic>,
    pub best: Option<Choice>,
    /// Why there is no choice.
    pub detail: Option<Detail>,
}

impl Decision {
    pub fn agrees_with(&self, other: &Self) -> bool {
        let is_same_choice = match (&self.best, &other.best) {
            (Some(own), Some(other)) => own.words == other.words && own.area.overlaps(other.area),
            (own, other) => own == other,
        };
        is_same_choice && self.topic == other.topic
    }
}

/// All that a decision rests on.
pub struct Grounds<'a> {
    pub survey: &'a Survey,
    pub menu: &'a Menu,
    pub taught: &'a TaughtButtons,
    pub trials: &'a Trials,
    /// Whether the screen is as it was at the last tap.
    pub is_same_screen: bool,
    pub rest: Option<Rest>,
    /// Its stage takes in what the screen announces.
    pub context: Context<'a>,
}

impl Grounds<'_> {
    pub fn decision(&self) -> Decision {
        let showing = self.survey.taught.iter().map(|&(index, area)| (&self.taught.entries[index], area));
        let showing: Vec<(&Entry, Area)> = showing.filter(|(entry, _)| self.counts(entry)).collect();
        let mut choices = choice::in_order(&showing, self.menu, self.context.stage);
        if self.rest.is_some() {
            choices.retain(|choice| choice.way.is_some_and(Way::is_out));
        }
        let best = choices.iter().find(|choice| !self.trials.has_failed(choice, self.is_same_screen)).cloned();
        let spent = showing.iter().find(|(entry, _)| entry.is_spent());
        let detail = match (self.rest, spent, choices.first()) {
            _ if best.is_some() => None,
            (Some(rest), ..) => Some(Detail::NoLives(rest.length)),
            (_, Some((entry, _)), _) => Some(Detail::Spent(entry.taught.name.clone())),
            (.., Some(failed)) => Some(Detail::LedNowhere(failed.name.clone())),
            _ => self.held_back().or_else(|| self.near_miss()),
        };
        Decision { topic: self.menu.scene.topic, best, detail }
    }

    /// A button counts only in its own game, and a dead-end button only at a dead end.
    fn counts(&self, entry: &Entry) -> bool {
        let Context { stage, place, board_shows } = self.context;
        let is_its_game = match (&entry.taught.app, place.package) {
            (Some(app), Some(package)) => app == package,
            (None, Some(_)) => place.is_in_a_games_package,
            (_, None) => true,
        };
        is_its_game && if entry.taught.dead_end { stage == Stage::DeadEnd } else { !board_shows }
    }

    /// The control that a person would most likely expect llk to tap.
    fn held_back(&self) -> Option<Detail> {
        let is_expected = |control: &&Control| {
            if self.context.board_shows {
                control.way == Some(Way::Shuffle)
            } else {
                control.layer == Layer::Top && control.objection != Some(Objection::OutOfPlace)
            }
        };
        let control = self.menu.controls.iter().find(is_expected)?;
        Some(Detail::HeldBack { label: control.label.clone(), objection: control.objection? })
    }

    fn near_miss(&self) -> Option<Detail> {
        let search = || {
            let mut wanted = self.taught.entries.iter().filter(|entry| self.counts(entry)).map(|entry| &entry.taught);
            wanted.find(|taught| taught.button.nearly_shows(&self.survey.picture)).map(|taught| taught.name.clone())
        };
        self.survey.near_miss.get_or_init(search).clone().map(Detail::NearMiss)
    }
}
