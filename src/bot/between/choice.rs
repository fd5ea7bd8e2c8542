//! Puts taught buttons and the controls that were read into one order.

use std::time::Duration;

use super::taught::Entry;
use crate::bot::{BoardResult, millis};
use crate::menu::{Control, Danger, Layer, Menu, Stage, Topic, Way};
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
            Some(Way::Again | Way::Retry) if stage == Stage::Won => LAST_RESORT,
            Some(Way::NewGame | Way::Close | Way::Back | Way::OnlyButton) => LAST_RESORT,
            _ => Duration::ZERO,
        };
        let (name, words) = (control.label.clone(), control.skeleton.clone());
        Self { name, words, way: control.way, area: control.area, is_taught: false, patience }
    }

    fn taught(entry: &Entry, area: Area) -> Self {
        let name = entry.taught.name.clone();
        Self { words: name.clone(), name, way: entry.way, area, is_taught: true, patience: Duration::ZERO }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.words == other.words && self.area.overlaps(other.area)
    }
}

/// Everything that may be tapped, the best first. `showing` are the taught buttons on the screen.
pub fn in_order(showing: &[(&Entry, Area)], menu: &Menu, stage: Stage) -> Vec<Choice> {
    let stage = match menu.scene.topic {
        Some(Topic::Lost) => Stage::Lost,
        Some(Topic::Won) => Stage::Won,
        _ => stage,
    };
    // Whatever a button is called, it replays the level after a win. One of unknown meaning was taught to lead on.
    let rank = |way: Option<Way>| match way {
        Some(Way::Retry) if stage == Stage::Won => Way::Again,
        way => way.unwrap_or(Way::Start),
    };
    let usable = showing.iter().filter(|(entry, _)| !entry.is_spent() && suits(entry, menu, stage));
    let taught =
        usable.map(|&(entry, area)| ((entry.taught.order.unwrap_or(u32::MAX), false), Choice::taught(entry, area)));
    // What the user said of a button holds for its words too.
    let is_taught = |control: &&Control| showing.iter().any(|(_, area)| area.contains(control.area.centre()));
    let read = menu.choices().filter(|control| !is_taught(control));
    let read = read.map(|control| ((u32::MAX, control.layer == Layer::Board), Choice::read(control, stage)));

    let mut choices: Vec<_> = taught.chain(read).collect();
    choices.sort_by_key(|(precedence, choice)| (*precedence, rank(choice.way)));
    choices.into_iter().map(|(_, choice)| choice).collect()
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
