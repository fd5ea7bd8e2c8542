//! Which controls may be tapped, given the scene and what came before it. A miss is cheap and a mistake is not.

use super::control::{CROSS, Control, Objection};
use super::layout::Layout;
use super::meaning::{Danger, Topic, Way};
use super::picture::layer::Layer;
use super::scene::Scene;
use super::stage::{Situation, Stage};

/// The share of the screen's height that a window's title bar takes, and of its sides that count as a corner.
const TITLE_BAR: f32 = 0.06;
const CORNER: f32 = 0.15;
/// The longest label beside a screen's only button that is a caption, and no sales pitch.
const LONGEST_CAPTION: usize = 14;

/// A rule passes a control, or says what it has against it.
type Ruling = Result<(), Objection>;

fn require(condition: bool, or_else: Objection) -> Ruling {
    if condition { Ok(()) } else { Err(or_else) }
}

/// All that bears on a control.
pub struct Circumstances<'a> {
    pub scene: &'a Scene,
    pub layout: &'a Layout,
    pub controls: &'a [Control],
    /// Its stage takes in what the scene announces.
    pub situation: Situation,
}

impl Circumstances<'_> {
    /// The first reason against a tap on `control`, if there is one.
    pub fn objection(&self, control: &Control) -> Option<Objection> {
        let Some(way) = control.way.filter(|_| control.objection.is_none()) else { return control.objection };
        let by_use = || match way {
            Way::Shuffle => self.may_shuffle(),
            _ if way.is_out() => self.may_leave(control, way),
            _ if way.begins_a_level() => self.may_begin_a_level(control, way),
            _ => self.may_go_on(control, way),
        };
        by_layer(control, way)
            .and_then(|()| self.by_danger(way))
            .and_then(|()| by_use())
            .and_then(|()| self.by_app(way))
            .err()
    }

    fn offers(&self, ways: &[Way]) -> bool {
        self.controls
            .iter()
            .any(|control| control.layer == Layer::Top && control.way.is_some_and(|way| ways.contains(&way)))
    }

    /// Nobody needs a way to refuse what is free.
    fn is_an_offer(&self) -> bool {
        self.scene.asks_a_question || self.offers(&[Way::Decline, Way::GiveUp])
    }

    fn by_danger(&self, way: Way) -> Ruling {
        let Some(danger) = self.scene.danger else { return Ok(()) };
        let names = |other: &Way| *other == way || (other.repeats_a_level() && way.repeats_a_level());
        let is_named = self.scene.priced_ways.iter().any(names);
        // A title screen's rules and tips speak of such things too, but in no dialog.
        let is_only_mentioned = !self.layout.has_dialog && !self.is_an_offer() && !self.offers(&[Way::Close]);
        let is_safe = match danger {
            // Even a no is an answer that only a person may give.
            Danger::Consent | Danger::Login => false,
            // An advert's own words are bait.
            Danger::Advert => way == Way::Close,
            _ if way.is_out() => true,
            _ if way.is_vague() => false,
            Danger::Money => false,
            Danger::Reset => is_only_mentioned || matches!(way, Way::Next | Way::Level),
            _ if is_named => false,
            // What is offered beside these is another way on, which has a button of its own.
            _ if matches!(way, Way::Next | Way::Level | Way::Resume) || way.repeats_a_level() => true,
            _ => is_only_mentioned && way != Way::Shuffle,
        };
        require(is_safe, Objection::ScreenAsks(danger))
    }

    fn may_shuffle(&self) -> Ruling {
        require(self.situation.stage == Stage::DeadEnd && self.situation.may_shuffle, Objection::NoLeaveToShuffle)
    }

    fn may_leave(&self, control: &Control, way: Way) -> Ruling {
        match way {
            Way::GiveUp => require(self.is_level_over(control), Objection::LevelGoesOn),
            Way::Close if control.label == CROSS => require(self.closes_a_dialog(control), Objection::OutOfPlace),
            Way::Home => require(self.is_only_way_off_a_result(), Objection::OutOfPlace),
            Way::Back => require(self.scene.danger.is_some(), Objection::OutOfPlace),
            _ => Ok(()),
        }
    }

    /// A board has such a button among its tools too. In a dialog, it is the other answer to an offer.
    fn is_level_over(&self, give_up: &Control) -> bool {
        let is_for_sale = |other: &Control| {
            let has_a_cost = matches!(other.objection, Some(Objection::Says(_) | Objection::Price | Objection::Token));
            other.layer == Layer::Top && (has_a_cost || other.way == Some(Way::Continue))
        };
        let answers_an_offer = self.scene.danger.is_some() || self.controls.iter().any(is_for_sale);
        match self.situation.stage {
            Stage::Lost => true,
            Stage::Won => false,
            _ => answers_an_offer && give_up.layer == Layer::Top && self.scene.topic != Some(Topic::Paused),
        }
    }

    fn is_only_way_off_a_result(&self) -> bool {
        let on_top = self.controls.iter().filter(|control| control.layer == Layer::Top);
        on_top.count() == 1 && matches!(self.scene.topic, Some(Topic::Won | Topic::Lost))
    }

    /// The same cross closes the game in a title bar, and opens an advert in the middle of one.
    fn closes_a_dialog(&self, cross: &Control) -> bool {
        let ((x, y), screen) = (cross.area.centre(), self.layout.screen);
        let (across, down) = (x as f32 / screen.right as f32, y as f32 / screen.bottom as f32);
        match self.scene.danger {
            Some(Danger::Advert) => across.min(1.0 - across) < CORNER && down < CORNER,
            Some(_) => true,
            None => down > TITLE_BAR && (self.layout.has_dialog || self.scene.topic.is_some()),
        }
    }

    fn may_begin_a_level(&self, control: &Control, way: Way) -> Ruling {
        let (stage, topic, is_on_top) = (self.situation.stage, self.scene.topic, control.layer == Layer::Top);
        let may_be_going_on = match stage {
            // A dialog says "Try again" only once the level is over.
            _ if way == Way::Retry && is_on_top => topic == Some(Topic::Paused),
            Stage::DeadEnd => !(topic == Some(Topic::NoMoves) && is_on_top && way.repeats_a_level()),
            Stage::GoingOn => true,
            Stage::Gone => self.offers(&[Way::Resume, Way::Continue]),
            // It may belong to a board that llk cannot read.
            Stage::Start => matches!(way, Way::Retry | Way::Again),
            Stage::Won | Stage::Lost => false,
        };
        require(!may_be_going_on, Objection::LevelGoesOn)?;
        match way {
            // After a loss, it is for skipping the level.
            Way::Next => require(topic != Some(Topic::Lost), Objection::MayBeAnOffer),
            // Or else a way on that is held back would leave llk to replay one level for good.
            _ if way.repeats_a_level() && stage == Stage::Won => {
                let leads_on = |other: &&Control| matches!(other.way, Some(Way::Next | Way::Level)) && !other.is_aside;
                require(
                    !self.controls.iter().filter(leads_on).any(|other| other.layer == Layer::Top),
                    Objection::OutOfPlace,
                )
            }
            Way::Map => require(topic.is_none(), Objection::OutOfPlace),
            Way::Difficulty => {
                let list = self.controls.iter().filter(|other| other.way == Some(way) && other.layer == Layer::Top);
                require(list.count() > 1, Objection::OutOfPlace)
            }
            _ => Ok(()),
        }
    }

    /// For the ways whose effect only the scene tells.
    fn may_go_on(&self, control: &Control, way: Way) -> Ruling {
        let (stage, topic) = (self.situation.stage, self.scene.topic);
        // A dialog that can be closed and announces nothing has come to sell something.
        let is_a_popup = topic.is_none() && self.offers(&[Way::Close]);
        let is_between_levels = matches!(stage, Stage::Won | Stage::Start) && !self.is_an_offer() && !is_a_popup;
        let is_free = match way {
            Way::Anywhere => true,
            Way::Resume => stage != Stage::Lost,
            Way::Continue | Way::Play => topic == Some(Topic::Paused) || is_between_levels,
            Way::Claim => {
                // Of two rewards, the larger one is for watching an advert.
                let is_larger = self.controls.iter().any(|other| other.way == Some(way) && other.order < control.order);
                let is_given = topic == Some(Topic::Reward) || (stage == Stage::Won && !is_a_popup);
                is_given && !is_larger && !self.is_an_offer()
            }
            Way::OnlyButton => {
                let has_a_pitch = self.layout.on_top().any(|label| label.sense.unknown_length() > LONGEST_CAPTION);
                is_between_levels && (topic == Some(Topic::Won) || !has_a_pitch)
            }
            _ => !self.is_an_offer() && !self.offers(&[Way::Close]),
        };
        require(is_free, Objection::MayBeAnOffer)
    }

    fn by_app(&self, way: Way) -> Ruling {
        let plainly_starts_a_game = match way {
            Way::Start | Way::Level | Way::Difficulty | Way::NewGame => true,
            Way::Claim | Way::Confirm | Way::Shuffle => false,
            _ => !way.is_out() && self.scene.speaks_of_a_game,
        };
        require(self.situation.is_a_game || plainly_starts_a_game, Objection::NotAGame)
    }
}

fn by_layer(control: &Control, way: Way) -> Ruling {
    match control.layer {
        Layer::Top => Ok(()),
        // Games make the way to say no faint, and behind a dialog it does nothing.
        Layer::Dimmed => require(matches!(way, Way::Decline | Way::GiveUp | Way::Anywhere), Objection::NotOnTop),
        Layer::Banner => Err(Objection::NotOnTop),
        Layer::Board => require(
            matches!(way, Way::Shuffle | Way::Next | Way::Start) || way.repeats_a_level(),
            Objection::OutOfPlace,
        ),
    }
}
