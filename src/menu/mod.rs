//! From the lines of text and the picture of a screen without a board to its scene, its controls and a choice.
//! No I/O. `docs/menus.md` gives the rules.

mod choice;
mod control;
mod label;
mod layout;
mod letters;
mod map;
mod meaning;
mod picture;
mod scene;
mod sense;
mod stage;
#[cfg(test)]
mod tests;
mod vocabulary;

use serde::Serialize;

use choice::Circumstances;
pub use control::{Control, Objection, objection};
pub use label::Label;
pub use layout::Layout;
pub use letters::NUMBER;
pub use meaning::{Aside, Danger, Meaning, Topic, Way};
pub use picture::layer::{Layer, median_colour};
pub use scene::Scene;
pub use sense::Sense;
pub use stage::{Situation, Stage};
pub use vocabulary::Vocabulary;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Menu {
    #[serde(flatten)]
    pub scene: Scene,
    /// Those that may be tapped come first, and the best of them at the front.
    pub controls: Vec<Control>,
}

impl Menu {
    pub fn of(layout: &Layout, situation: Situation) -> Self {
        let (scene, found) = (Scene::of(layout), control::controls(layout));
        let stage = situation.stage.given(scene.topic);
        let circumstances =
            Circumstances { scene: &scene, layout, controls: &found, situation: Situation { stage, ..situation } };
        let judged = |control: &Control| Control { objection: circumstances.objection(control), ..control.clone() };
        let mut controls: Vec<Control> = found.iter().map(judged).collect();
        controls.sort_by_key(|control| {
            let rank = control.way.map(|way| match way {
                // Beside "Level 27", it is for another game.
                Way::Start if scene.topic == Some(Topic::Won) => Way::Level,
                way => stage.rank(way),
            });
            (control.objection.is_some(), control.layer != Layer::Top, control.is_aside, rank, control.order)
        });
        Self { scene, controls }
    }

    /// The controls that may be tapped, the best first.
    pub fn choices(&self) -> impl Iterator<Item = &Control> {
        self.controls.iter().filter(|control| control.objection.is_none())
    }
}
