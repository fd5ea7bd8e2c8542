//! What can be tapped on a screen, and what speaks against each by its own look.

use serde::Serialize;

use super::layout::{Label, Layout};
use super::meaning::{Aside, Danger, Meaning, Way};
use super::picture::icon::{Emblem, EmblemKind, Icon};
use super::picture::layer::Layer;
use crate::raster::{Area, brightness, vividness};

/// So many numbers in a row make a map of levels.
const FEWEST_LEVELS: usize = 3;
/// A locked level has less than this share of the light or the colour of the first one.
const LOCKED: f32 = 0.6;
/// A number on a shuffle button without an icon is how many are left. No stock is larger, and few prices are smaller.
const MOST_SHUFFLES: u64 = 9;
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

pub fn controls(layout: &Layout) -> Vec<Control> {
    let map = open_levels(layout);
    let mut controls: Vec<Control> = layout.labels.iter().filter_map(|label| of_label(label, &map)).collect();
    controls.extend(layout.icons.iter().map(|&(icon, area, layer)| of_icon(icon, area, layer)));

    let mut on_top = controls.iter_mut().filter(|control| control.layer == Layer::Top);
    if let (Some(only), None) = (on_top.next(), on_top.next()) {
        let label = layout.labels.iter().find(|label| label.target() == only.area);
        if only.way.is_none() && label.is_some_and(could_lead_on) {
            (only.way, only.objection) = (Some(Way::OnlyButton), None);
        }
    }
    controls
}

fn of_icon(icon: Icon, area: Area, layer: Layer) -> Control {
    let (sign, way) = match icon {
        Icon::Cross => (CROSS, Way::Close),
        Icon::PlayTriangle => ("▶", Way::Play),
    };
    // A cross in a list or in the art mostly lies lower than the one that closes.
    let order = area.top.into();
    Control { label: sign.into(), way: Some(way), area, layer, objection: None, skeleton: sign.into(), order }
}

pub const CROSS: &str = "✕";

fn of_label(label: &Label, map: &[&Label]) -> Option<Control> {
    let (sense, number) = (&label.sense, label.sense.number().unwrap_or_default().min(1 << 40) as i64);
    let way = match sense.way() {
        _ if map.contains(&label) => Some(Way::Map),
        // Without a plate it is a heading or a caption.
        Some(Way::Level) if label.plate.is_none() => return None,
        None if label.plate.is_none() || sense.topic().is_some() || sense.skeleton() == "#" => return None,
        way => way,
    };
    let order = match way {
        Some(Way::Level | Way::Map) => -number,
        Some(Way::Claim) => number,
        _ => i64::from(label.plate.is_none()),
    };
    let (area, skeleton) = (label.target(), sense.skeleton());
    Some(Control {
        label: label.text.clone(),
        way,
        area,
        layer: label.layer,
        objection: objection(label, way),
        skeleton,
        order,
    })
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
    let may_be_a_price = |emblem: &Emblem| {
        let leads = emblem.area.centre().0 < label.area.left + label.line_height;
        match (way, emblem.kind) {
            (_, EmblemKind::Video) => true,
            // These have pictures of their own: a broken heart, stars for a level or a degree.
            (Way::Map | Way::GiveUp | Way::Close | Way::Difficulty, _) => false,
            (Way::Claim, _) => leads || !has_amount,
            (Way::Shuffle, EmblemKind::Token) => !(leads && sense.has(Aside::Count)),
            (_, kind) => kind == EmblemKind::Token,
        }
    };
    has_price.then_some(Objection::Price).or(label.emblems.iter().any(may_be_a_price).then_some(Objection::Token))
}

/// Whether a button whose words are not known gives no cause for doubt.
fn could_lead_on(label: &Label) -> bool {
    let sense = &label.sense;
    let is_plain = sense.meanings().all(|meaning| matches!(meaning, Meaning::Aside(Aside::Filler | Aside::Game)));
    is_plain && sense.number().is_none() && label.emblems.is_empty() && ONLY_BUTTON_LENGTHS.contains(&sense.length())
}

/// The levels of a map that look like its first one, and so are not locked.
fn open_levels(layout: &Layout) -> Vec<&Label> {
    let is_numbered = |label: &&Label| label.sense.skeleton() == "#" || label.sense.way() == Some(Way::Level);
    let mut levels: Vec<(u64, &Label)> =
        layout.on_top().filter(is_numbered).filter_map(|label| Some((label.sense.number()?, label))).collect();
    levels.sort_by_key(|&(number, _)| number);
    // A keypad has a nought. One number may have been missed, or lie under the player's token.
    let rows = levels.chunk_by(|a, b| (1..=2).contains(&(b.0 - a.0)) && alike_in_size(a.1, b.1));
    let is_map = |row: &&[(u64, &Label)]| {
        let has_no_gap = |part: &[(u64, &Label)]| part[FEWEST_LEVELS - 1].0 - part[0].0 < FEWEST_LEVELS as u64;
        row[0].0 > 0 && row.windows(FEWEST_LEVELS).any(has_no_gap)
    };
    let Some(row) = rows.filter(is_map).max_by_key(|row| row.len()) else {
        return Vec::new();
    };
    let first = row[0].1.ground;
    let is_open = |label: &&Label| {
        let has_as_much =
            |measure: fn([u8; 3]) -> u8| f32::from(measure(label.ground)) >= LOCKED * f32::from(measure(first)) - 8.0;
        has_as_much(brightness) && has_as_much(vividness)
    };
    row.iter().map(|&(_, label)| label).filter(is_open).collect()
}

fn alike_in_size(a: &Label, b: &Label) -> bool {
    a.line_height.max(b.line_height) <= 2 * a.line_height.min(b.line_height)
}
