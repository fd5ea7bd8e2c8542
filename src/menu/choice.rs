//! Which controls may be tapped, given the scene and what came before it. A miss is cheap and a mistake is not.

use super::control::{CROSS, Control, Objection};
use super::layout::Layout;
use super::meaning::{Danger, Topic, Way};
use super::picture::layer::Layer;
use super::scene::Scene;

/// How the latest board stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// There has been none.
    #[default]
    Start,
    Won,
    Lost,
    /// It has been gone for a while, and nothing has said why.
    Gone,
    /// It is partly hidden, or has only just gone.
    GoingOn,
    DeadEnd,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Situation {
    pub stage: Stage,
    /// Whether llk has seen a board in this app.
    pub is_a_game: bool,
    pub may_shuffle: bool,
}

/// All that bears on one control.
pub struct Setting<'a> {
    pub scene: &'a Scene,
    pub layout: &'a Layout,
    pub controls: &'a [Control],
    pub situation: Situation,
}

impl Setting<'_> {
    /// The first reason against a tap on `control`, if there is one.
    pub fn objection(&self, control: &Control) -> Option<Objection> {
        let Some(way) = control.way.filter(|_| control.objection.is_none()) else { return control.objection };
        let rules = [Self::by_layer, Self::by_danger, Self::by_stage, Self::by_app];
        rules.into_iter().find_map(|rule| rule(self, control, way))
    }

    /// What the screen says outranks what the bot believes.
    fn stage(&self) -> Stage {
        match self.scene.topic {
            Some(Topic::Lost | Topic::NoLives) => Stage::Lost,
            Some(Topic::Won) if self.situation.stage != Stage::DeadEnd => Stage::Won,
            Some(Topic::NoMoves) if self.offers(|way| way == Way::Retry) => Stage::Lost,
            Some(Topic::NoMoves) => Stage::DeadEnd,
            Some(Topic::Paused) => Stage::GoingOn,
            _ => self.situation.stage,
        }
    }

    fn offers(&self, is_wanted: impl Fn(Way) -> bool) -> bool {
        self.controls.iter().any(|control| control.layer == Layer::Top && control.way.is_some_and(&is_wanted))
    }

    fn by_layer(&self, control: &Control, way: Way) -> Option<Objection> {
        match control.layer {
            Layer::Top => None,
            // Games make the way to say no faint, and behind a dialog it does nothing.
            Layer::Dimmed if matches!(way, Way::Decline | Way::GiveUp | Way::Anywhere) => None,
            Layer::Dimmed | Layer::Banner => Some(Objection::NotOnTop),
            Layer::Board if matches!(way, Way::Shuffle | Way::Next | Way::Start) || way.repeats_a_level() => None,
            Layer::Board => Some(Objection::OutOfPlace),
        }
    }

    fn by_danger(&self, _: &Control, way: Way) -> Option<Objection> {
        let danger = self.scene.danger?;
        let is_priced = |other: &Way| *other == way || (other.repeats_a_level() && way.repeats_a_level());
        let is_safe = match danger {
            // Even a no is an answer that only a person may give.
            Danger::Consent | Danger::Login => false,
            _ if way.is_out() => true,
            Danger::Money | Danger::Advert => false,
            Danger::Reset => way == Way::Level || way == Way::Next,
            _ if way.is_vague() || self.scene.priced_ways.iter().any(is_priced) => false,
            // What is offered beside these is another way on, and has a button of its own.
            _ if matches!(way, Way::Next | Way::Level | Way::Resume) || way.repeats_a_level() => true,
            Danger::Price | Danger::Shop => false,
            _ => self.scene.priced_ways.is_empty() && way != Way::Shuffle,
        };
        (!is_safe).then_some(Objection::ScreenAsks(danger))
    }

    fn by_stage(&self, control: &Control, way: Way) -> Option<Objection> {
        let (stage, topic) = (self.stage(), self.scene.topic);
        let is_paused = topic == Some(Topic::Paused);
        // Nobody needs a way to refuse what is free.
        let is_an_offer = self.scene.asks_a_question || self.offers(|way| matches!(way, Way::Decline | Way::GiveUp));
        let can_be_closed = self.offers(|way| way == Way::Close);
        let may_go_on = match stage {
            Stage::GoingOn | Stage::DeadEnd => true,
            Stage::Gone => self.offers(|way| matches!(way, Way::Resume | Way::Continue)),
            _ => false,
        };
        let (is_allowed, objection) = match way {
            Way::Shuffle => (stage == Stage::DeadEnd && self.situation.may_shuffle, Objection::NoLeaveToShuffle),
            Way::Resume => (stage != Stage::Lost, Objection::MayBeAnOffer),
            Way::Continue | Way::Play if is_paused => (true, Objection::OutOfPlace),
            Way::Continue | Way::Play | Way::OnlyButton => {
                let is_free = stage == Stage::Won || (stage == Stage::Start && !can_be_closed);
                (is_free && !is_an_offer, Objection::MayBeAnOffer)
            }
            Way::Claim => {
                // Of two rewards, the larger one is for watching an advert.
                let is_larger = self.controls.iter().any(|other| other.way == Some(way) && other.order < control.order);
                let is_given = stage == Stage::Won || topic == Some(Topic::Reward);
                (is_given && !is_larger && !is_an_offer, Objection::MayBeAnOffer)
            }
            Way::Confirm => (!is_an_offer && !can_be_closed, Objection::MayBeAnOffer),
            Way::Anywhere | Way::Decline => (true, Objection::OutOfPlace),
            Way::GiveUp => (!is_paused && stage != Stage::Won, Objection::LevelGoesOn),
            // Without a dialog, a cross may close the game itself.
            Way::Close if control.label == CROSS => {
                (self.layout.has_dialog || topic.is_some() || self.scene.danger.is_some(), Objection::OutOfPlace)
            }
            Way::Close => (true, Objection::OutOfPlace),
            Way::Back => (self.scene.danger.is_some(), Objection::OutOfPlace),
            // A dialog says "Try again" only once the level is over.
            Way::Retry if control.layer == Layer::Top && !is_paused => (true, Objection::OutOfPlace),
            _ if may_go_on => (false, Objection::LevelGoesOn),
            // After a loss, it is for skipping the level.
            Way::Next => (topic != Some(Topic::Lost), Objection::MayBeAnOffer),
            // Before any board, it may belong to one that llk cannot read.
            Way::Retry | Way::Again => (stage != Stage::Start, Objection::LevelGoesOn),
            Way::Map => (topic.is_none(), Objection::OutOfPlace),
            Way::Difficulty => {
                let choices = self.controls.iter().filter(|other| other.way == Some(way) && other.layer == Layer::Top);
                (choices.count() > 1, Objection::OutOfPlace)
            }
            Way::Start | Way::Level | Way::NewGame => (true, Objection::OutOfPlace),
        };
        (!is_allowed).then_some(objection)
    }

    fn by_app(&self, _: &Control, way: Way) -> Option<Objection> {
        let plainly_starts_a_game = match way {
            Way::Start | Way::Level | Way::Difficulty | Way::NewGame => true,
            Way::Claim | Way::Confirm | Way::Shuffle => false,
            _ => !way.is_out() && self.scene.speaks_of_a_game,
        };
        (!self.situation.is_a_game && !plainly_starts_a_game).then_some(Objection::NotAGame)
    }
}
