//! Puts taught buttons and the controls that were read into one order.

use std::time::Duration;

use super::taught::Entry;
use crate::bot::{BoardResult, millis};
use crate::menu::{Control, Danger, Layer, Menu, Stage, Way};
use crate::raster::Area;

/// A last resort waits this long, since a better control may be yet to appear.
const LAST_RESORT: Duration = millis(2000);
/// A button in the board's own row of tools waits longer: most games go on by themselves, or with a dialog.
const BOARD_TOOL: Duration = millis(10_000);

/// Something that may be tapped.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// As it is shown to the user.
    pub name: String,
    /// To know it again by, whatever its numbers.
    pub words: String,
    pub way: Option<Way>,
    pub area: Area,
    pub is_taught: bool,
    /// How long it must have been the best choice.
    pub patience: Duration,
}

impl Choice {
    fn read(control: &Control, stage: Stage) -> Self {
        let patience = match control.way {
            Some(Way::Shuffle) => Duration::ZERO,
            _ if control.layer == Layer::Board => BOARD_TOOL,
            _ if control.is_aside => LAST_RESORT,
            Some(Way::Again | Way::Retry) if stage != Stage::Lost => LAST_RESORT,
            Some(Way::NewGame | Way::Close | Way::Back | Way::Home | Way::OnlyButton) => LAST_RESORT,
            _ => Duration::ZERO,
        };
        let (name, words) = (control.label.clone(), control.skeleton.clone());
        Self { name, words, way: control.way, area: control.area, is_taught: false, patience }
    }

    fn taught(entry: &Entry, area: Area) -> Self {
        let name = entry.taught.name.clone();
        Self { words: name.clone(), name, way: entry.way, area, is_taught: true, patience: Duration::ZERO }
    }
}

/// Everything that may be tapped, the best first. `showing` are the taught buttons on the screen.
pub fn in_order(showing: &[(&Entry, Area)], menu: &Menu, stage: Stage) -> Vec<Choice> {
    let mut taught: Vec<_> =
        showing.iter().filter(|(entry, _)| !entry.is_spent() && suits(entry, menu, stage)).collect();
    // A button of unknown meaning was taught to lead on.
    let rank = |way: Option<Way>| stage.rank(way.unwrap_or(Way::Start));
    taught.sort_by_key(|(entry, _)| (entry.taught.order.unwrap_or(u32::MAX), rank(entry.way)));
    let mut taught = taught.into_iter().peekable();

    // What the user said of a button holds for its words too.
    let is_taught = |control: &&Control| showing.iter().any(|(_, area)| area.contains(control.area.centre()));
    let mut choices = Vec::new();
    for control in menu.choices().filter(|control| !is_taught(control)) {
        let is_in_doubt = control.is_aside || control.layer != Layer::Top;
        let goes_first = |(entry, _): &&(&Entry, Area)| {
            entry.taught.order.is_some() || is_in_doubt || rank(entry.way) <= rank(control.way)
        };
        while let Some(&(entry, area)) = taught.next_if(goes_first) {
            choices.push(Choice::taught(entry, area));
        }
        choices.push(Choice::read(control, stage));
    }
    choices.extend(taught.map(|&(entry, area)| Choice::taught(entry, area)));
    choices
}

fn suits(entry: &Entry, menu: &Menu, stage: Stage) -> bool {
    if let Some(after) = entry.taught.after {
        let last_result = match stage {
            Stage::Start => BoardResult::Unknown,
            Stage::Won => BoardResult::Won,
            _ => BoardResult::Lost,
        };
        return after == last_result;
    }
    // The "Continue" that was taught after a win looks just like the one under a price.
    let says_yes_blindly =
        entry.sense.as_ref().is_some_and(|sense| sense.way().is_some_and(Way::is_vague) && sense.number().is_none());
    let is_dangerous = |danger| matches!(danger, Danger::Money | Danger::Price | Danger::Consent | Danger::Reset);
    !(says_yes_blindly && menu.scene.danger.is_some_and(is_dangerous))
}
