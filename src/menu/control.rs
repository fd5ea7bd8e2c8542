//! What can be tapped on a screen, and what speaks against each by its own look.

use serde::Serialize;

use super::label::Label;
use super::layout::Layout;
use super::map;
use super::meaning::{Aside, Danger, Meaning, Way};
use super::picture::emblem::{Emblem, EmblemKind};
use super::picture::icon::Icon;
use super::picture::layer::Layer;
use crate::raster::Area;

/// A number on a shuffle button without an icon is how many are left. No stock is larger, and few prices are smaller.
const MOST_SHUFFLES: u64 = 9;
/// A dialog's cross, and that of the window or of a dialog behind it. More are part of the art.
const MOST_CROSSES: usize = 2;
/// The length of a label that could be a verb and its object.
const ONLY_BUTTON_LENGTHS: std::ops::RangeInclusive<usize> = 3..=16;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Control {
    /// As it was read; a sign for an icon.
    pub label: String,
    /// `None` for a button that leads nowhere that llk knows of.
    pub way: Option<Way>,
    pub area: Area,
    pub layer: Layer,
    /// Why it is not to be tapped. [`super::choice`] adds the reasons that lie in the rest of the screen.
    pub objection: Option<Objection>,
    /// Its words without their numbers, to know it again by.
    #[serde(skip)]
    pub skeleton: String,
    /// Orders controls of one way: the lowest is preferred.
    #[serde(skip)]
    pub order: i64,
    /// It stands where a heading or a banner would, so any other control goes first.
    #[serde(skip)]
    pub is_aside: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case", tag = "because", content = "danger")]
pub enum Objection {
    /// Its own words name this danger.
    Says(Danger),
    /// A number or a currency stands on it.
    Price,
    /// A coin, a gem or a video icon stands on it.
    Token,
    /// Its count is down to nothing.
    NoneLeft,
    UnknownWords,
    /// It lies behind a dialog, or in a banner advert.
    NotOnTop,
    /// The screen as a whole asks for this.
    ScreenAsks(Danger),
    /// It would say yes to an offer or a question, such as one to go on after a loss.
    MayBeAnOffer,
    /// It would end a level that may be going on.
    LevelGoesOn,
    /// A shuffle needs a dead end, and the user's leave.
    NoLeaveToShuffle,
    /// Nothing shows that this app is a game.
    NotAGame,
    /// It has no use on such a screen.
    OutOfPlace,
}

pub const CROSS: &str = "✕";

pub fn controls(layout: &Layout) -> Vec<Control> {
    let map = map::open_levels(layout);
    let mut controls: Vec<Control> = layout.labels.iter().filter_map(|label| of_label(label, layout, &map)).collect();
    let crosses = layout.icons.iter().filter(|&&(icon, _, layer)| icon == Icon::Cross && layer == Layer::Top).count();
    for &(icon, area, layer) in &layout.icons {
        let (sign, way) = match icon {
            Icon::Cross if crosses <= MOST_CROSSES && lies_outside_the_text(area, layout) => (CROSS, Way::Close),
            Icon::PlayTriangle if !layout.is_at_an_end(area) => ("▶", Way::Play),
            _ => continue,
        };
        let (label, skeleton, order) = (sign.into(), sign.into(), area.top.into());
        controls.push(Control {
            label,
            way: Some(way),
            area,
            layer,
            objection: None,
            skeleton,
            order,
            is_aside: false,
        });
    }

    let mut on_top = controls.iter_mut().filter(|control| control.layer == Layer::Top);
    if let (Some(only), None) = (on_top.next(), on_top.next()) {
        let label = layout.labels.iter().find(|label| label.target() == only.area);
        if only.way.is_none() && label.is_some_and(could_lead_on) {
            (only.way, only.objection) = (Some(Way::OnlyButton), None);
        }
    }
    controls
}

/// The cross that closes lies by a dialog's title or below its last words. One among them marks a line of a list.
fn lies_outside_the_text(cross: Area, layout: &Layout) -> bool {
    let rows: Vec<Area> = layout.worded().map(|label| label.area).filter(|&area| !layout.is_at_an_end(area)).collect();
    let above = rows.iter().filter(|row| row.bottom <= cross.top).count();
    above <= 1 || above == rows.len()
}

fn of_label(label: &Label, layout: &Layout, map: &[&Label]) -> Option<Control> {
    let (sense, area) = (&label.sense, label.target());
    let way = match label.way {
        _ if map.contains(&label) => Some(Way::Map),
        // Without a plate, or with a colon, it is a heading or a caption.
        Some(Way::Level) | None if label.plate.is_none() => return None,
        Some(Way::Level) if label.text.contains([':', '：']) => return None,
        None if sense.topic().is_some() || sense.length() <= 2 => return None,
        way => way,
    };
    let number = i64::try_from(sense.number().unwrap_or_default()).unwrap_or(i64::MAX);
    let order = match way {
        Some(Way::Level | Way::Map) => -number,
        Some(Way::Claim) => number,
        _ => i64::from(label.plate.is_none()),
    };
    let is_aside = match way {
        Some(Way::Level) => layout.title() == Some(label) || layout.is_at_an_end(area),
        Some(Way::Start | Way::Claim) => layout.is_at_an_end(area),
        _ => false,
    };
    let tag = (way == Some(Way::Shuffle) && has_a_price_tag(label, layout)).then_some(Objection::Price);
    let (objection, skeleton) = (objection(label, way).or(tag), sense.skeleton());
    Some(Control { label: label.text.clone(), way, area, layer: label.layer, objection, skeleton, order, is_aside })
}

/// A tool's price may hang above or below it.
fn has_a_price_tag(tool: &Label, layout: &Layout) -> bool {
    let reach = tool.target().grown(0, tool.line_height);
    let is_a_price = |tag: &Label| {
        let has_a_coin = tag.emblems.iter().any(|emblem| emblem.kind != EmblemKind::Mark);
        tag.sense.is_a_number() && (has_a_coin || tag.sense.number() > Some(MOST_SHUFFLES))
    };
    layout.labels.iter().any(|tag| tag.target().overlaps(reach) && is_a_price(tag))
}

/// What `label` itself has against a tap, if it were to do as `way` says.
pub fn objection(label: &Label, way: Option<Way>) -> Option<Objection> {
    let sense = &label.sense;
    if let Some(danger) = sense.danger() {
        return Some(Objection::Says(danger));
    }
    let Some(way) = way else { return Some(Objection::UnknownWords) };
    if way == Way::Shuffle && sense.number() == Some(0) {
        return Some(Objection::NoneLeft);
    }
    let has_amount = sense.bare_numbers().next().is_some() || sense.has(Aside::Currency);
    let has_price = match way {
        Way::Map => false,
        // What follows "Claim" is given and not taken, but for a multiple, which an advert pays for.
        Way::Claim => sense.has(Aside::Times),
        Way::Shuffle => sense.has(Aside::Currency) || sense.bare_numbers().any(|number| number > MOST_SHUFFLES),
        _ => has_amount || sense.has(Aside::Times),
    };
    let is_leading = |emblem: &Emblem| emblem.area.centre().0 < label.area.left + label.line_height;
    // A price is a coin and a number. A disc alone is a badge with the count on it.
    let has_only_a_badge = sense.number().is_none() && label.emblems.iter().filter(|it| !is_leading(it)).count() == 1;
    let may_be_a_price = |emblem: &Emblem| {
        let leads = is_leading(emblem);
        match (way, emblem.kind) {
            (_, EmblemKind::Video) => true,
            // These have pictures of their own: a broken heart, stars for a level or a degree.
            (Way::Map | Way::GiveUp | Way::Close | Way::Difficulty, _) => false,
            // A title screen's words lie on its art.
            (Way::Start | Way::Anywhere, _) if label.plate.is_none() => false,
            (Way::Claim, _) => leads || !has_amount,
            // A tool's own picture stands before its name, and a currency by the price.
            (Way::Shuffle, EmblemKind::Token) => !leads && !has_only_a_badge,
            (_, kind) => kind == EmblemKind::Token,
        }
    };
    let has_token = label.emblems.iter().any(may_be_a_price) || (way.is_vague() && sense.has_boxy_icon);
    has_price.then_some(Objection::Price).or(has_token.then_some(Objection::Token))
}

/// Whether a button whose words are not known gives no cause for doubt.
fn could_lead_on(label: &Label) -> bool {
    let sense = &label.sense;
    let is_plain = sense.meanings().all(|meaning| matches!(meaning, Meaning::Aside(Aside::Filler | Aside::Game)));
    is_plain && sense.number().is_none() && label.emblems.is_empty() && ONLY_BUTTON_LENGTHS.contains(&sense.length())
}
