//! The buttons that the user taught: where one shows, what it means, and how much of its budget is spent.

use std::sync::Arc;

use image::{Rgb, RgbImage, imageops};

use crate::bot::BoardResult;
use crate::menu::{Label, Layer, Layout, NUMBER, Sense, Vocabulary, Way, median_colour, objection};
use crate::raster::{Area, difference};
use crate::text::Line;
use crate::vision::button::Button;

/// The most levels by which the plate of a button may differ from the taught one. A heading with its words has another.
const SAME_GROUND: u8 = 40;

#[derive(Clone, Debug)]
pub struct TaughtButton {
    pub name: String,
    pub button: Button,
    /// Tapped only on a board that has no move left, as a shuffle button is.
    pub dead_end: bool,
    /// The most taps in one run; `None` for no limit.
    pub budget: Option<u32>,
    /// The package that it was taught in, if that is known.
    pub app: Option<String>,
    /// Buttons that have one go before all others, the lowest first.
    pub order: Option<u32>,
    /// It counts only after a board that ended so.
    pub after: Option<BoardResult>,
}

impl TaughtButton {
    /// A button for any screen between boards.
    pub fn new(name: String, button: Button) -> Self {
        Self { name, button, dead_end: false, budget: None, app: None, order: None, after: None }
    }

    fn region(&self) -> Area {
        self.button.region().into()
    }

    /// Its place on a screen of the size of `picture`.
    fn place_in(&self, picture: &RgbImage) -> Area {
        let (width, height) = self.button.screen();
        self.region().scaled(picture.width() as f32 / width as f32, picture.height() as f32 / height as f32)
    }

    /// Its picture with a margin, without which no line is found in it.
    fn framed(&self) -> RgbImage {
        let (region, margin) = (self.region(), self.margin());
        let mut framed =
            RgbImage::from_pixel(region.width() + 2 * margin, region.height() + 2 * margin, Rgb(self.ground()));
        imageops::replace(&mut framed, self.button.picture(), margin.into(), margin.into());
        framed
    }

    fn margin(&self) -> u32 {
        self.region().short_side() / 2
    }

    /// Where its words lie in [`Self::framed`]. The round corners of a plate may be spelt too.
    fn face(&self) -> Area {
        let (region, margin, corner) = (self.region(), self.margin(), self.region().short_side() / 5);
        [margin + corner, margin + corner, margin + region.width() - corner, margin + region.height() - corner].into()
    }

    fn ground(&self) -> [u8; 3] {
        median_colour(self.button.picture(), Area::of(self.button.picture()))
    }
}

/// A taught button, and what the run has found out about it.
pub struct Entry {
    pub taught: TaughtButton,
    /// Of the words on its picture, once those are read.
    pub sense: Option<Sense>,
    /// By its words, or else by its name.
    pub way: Option<Way>,
    taps: u32,
}

impl Entry {
    pub fn is_spent(&self) -> bool {
        self.taught.budget.is_some_and(|budget| self.taps >= budget)
    }

    /// Where it shows: as it was taught, or with another level or count in the same words.
    pub fn find(&self, picture: &RgbImage, layout: Option<&Layout>) -> Option<Area> {
        let size = self.taught.place_in(picture);
        let round_centre = |(x, y)| Area::from([x, y, x, y]).grown(size.width() / 2, size.height() / 2);
        let renumbered =
            || layout?.labels.iter().find(|label| self.is_renumbered_as(label, picture)).map(Label::target);
        self.taught.button.find(picture).map(round_centre).or_else(renumbered)
    }

    fn is_renumbered_as(&self, label: &Label, picture: &RgbImage) -> bool {
        let Some(sense) = self.sense.as_ref().filter(|sense| sense.length() > 0) else { return false };
        let is_showing = matches!(label.layer, Layer::Top | Layer::Board);
        if !is_showing || difference(label.ground, self.taught.ground()) > SAME_GROUND {
            return false;
        }
        let is_in_place = label.target().overlaps(self.taught.place_in(picture));
        if self.taught.dead_end {
            // A count on a small badge is often not read.
            let words = |sense: &Sense| sense.skeleton().replace(NUMBER, "");
            words(sense) == words(&label.sense) && is_in_place && objection(label, Some(Way::Shuffle)).is_none()
        } else {
            let has_its_words = sense.number().is_some() && sense.skeleton() == label.sense.skeleton();
            let may_lie_there = is_in_place || !self.taught.button.is_fixed();
            has_its_words && may_lie_there && objection(label, Some(Way::Next)).is_none()
        }
    }
}

#[derive(Default)]
pub struct TaughtButtons {
    pub entries: Vec<Entry>,
    /// Removing a button and bringing it back does not fill its budget.
    removed: Vec<Entry>,
}

impl TaughtButtons {
    /// A button keeps what it has spent if it keeps its name, or its place under a new name.
    pub fn replace(&mut self, buttons: Vec<TaughtButton>, vocabulary: &Vocabulary) {
        self.removed.append(&mut self.entries);
        let names: Vec<String> = buttons.iter().map(|taught| taught.name.clone()).collect();
        for taught in buttons {
            let is_renamed =
                |old: &Entry| !names.contains(&old.taught.name) && old.taught.region().overlaps(taught.region());
            let earlier = self.removed.iter().position(|old| old.taught.name == taught.name);
            let earlier = earlier.or_else(|| self.removed.iter().rposition(is_renamed));
            let taps = earlier.map_or(0, |index| self.removed.remove(index).taps);
            let way = if taught.dead_end { Some(Way::Shuffle) } else { vocabulary.parse(&taught.name).ways().min() };
            self.entries.push(Entry { taught, sense: None, way, taps });
        }
    }

    /// The pictures whose words are yet to be read.
    pub fn unread(&self) -> impl Iterator<Item = Arc<RgbImage>> {
        self.entries.iter().filter(|entry| entry.sense.is_none()).map(|entry| Arc::new(entry.taught.framed()))
    }

    /// Takes in the text of each of [`Self::unread`].
    pub fn hear(&mut self, texts: &[Vec<Line>], vocabulary: &Vocabulary) {
        for (entry, lines) in self.entries.iter_mut().filter(|entry| entry.sense.is_none()).zip(texts) {
            let is_on_the_face = |line: &&Line| entry.taught.face().contains(line.area.centre());
            let words: Vec<&str> = lines.iter().filter(is_on_the_face).map(|line| line.text.as_str()).collect();
            let sense = vocabulary.parse(&words.join(" "));
            entry.way = sense.way().filter(|_| !entry.taught.dead_end).or(entry.way);
            entry.sense = Some(sense);
        }
    }

    pub fn tapped(&mut self, name: &str) {
        self.entries.iter_mut().filter(|entry| entry.taught.name == name).for_each(|entry| entry.taps += 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn button(name: &str, left: u32) -> TaughtButton {
        let screen = RgbImage::from_fn(200, 100, |x, y| Rgb([if (x / 6 + y / 6) % 2 == 0 { 20 } else { 230 }; 3]));
        TaughtButton {
            budget: Some(1),
            ..TaughtButton::new(name.into(), Button::cut(&screen, [left, 20, left + 60, 60]).unwrap())
        }
    }

    #[test]
    fn a_budget_stays_spent_under_a_new_name_and_after_a_removal() {
        let (mut buttons, vocabulary) = (TaughtButtons::default(), Vocabulary::with(&[]));
        buttons.replace(vec![button("old", 0)], &vocabulary);
        buttons.tapped("old");
        let mut spent = |taught: Vec<TaughtButton>| {
            buttons.replace(taught, &vocabulary);
            buttons.entries.iter().map(Entry::is_spent).collect::<Vec<_>>()
        };
        assert_eq!(spent(vec![button("other", 100), button("new", 10)]), [false, true]);
        assert_eq!(spent(Vec::new()), [false; 0]);
        assert_eq!(spent(vec![button("new", 10)]), [true]);
    }
}
