//! All that one cell has shown.

use std::time::Duration;

use super::sighting::{Mark, Sighting};
use crate::game::EMPTY;
use crate::vision::{Label, Thumbnail};

/// Enough for a tile, its selection, the background and some effects that pass.
const APPEARANCES: usize = 8;
/// What an empty cell has shown for this long gives way to nothing briefer.
const LASTING: Duration = Duration::from_secs(5);

/// Appearances that differ only at the rim share this. Shadows, sides and frames come and go there, while the middle
/// says what lies in the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Middle(u32);

/// One way in which the cell has looked.
#[derive(Clone)]
pub struct Appearance {
    pub pixels: Thumbnail,
    pub label: Label,
    middle: Middle,
}

pub struct History {
    /// The first is that of the first frame, and the last that of the latest.
    appearances: Vec<Appearance>,
    middles: u32,
    /// When it took on its present middle.
    since: Duration,
    latest: Option<(Sighting, Middle)>,
    /// What it showed when the marks were last weighed.
    weighed: Option<(Sighting, Middle)>,
    /// The last sighting that could be made out.
    readable: Option<Sighting>,
    /// The middle that it has kept longest while empty since a neighbour last changed, and for how long.
    when_empty_lately: Option<(Middle, Duration)>,
    /// The same over all frames. The recent one may be that of a banner, whose going would else look like a cover.
    when_empty_ever: Option<(Middle, Duration)>,
    /// The kind that lies in it, and the first middle that the tile kept for two frames.
    at_rest: Option<(i32, Middle)>,
}

impl History {
    pub fn new(pixels: Thumbnail, label: Label) -> Self {
        Self {
            appearances: vec![Appearance { pixels, label, middle: Middle(0) }],
            middles: 1,
            since: Duration::ZERO,
            latest: None,
            weighed: None,
            readable: None,
            when_empty_lately: None,
            when_empty_ever: None,
            at_rest: None,
        }
    }

    pub fn first(&self) -> &Appearance {
        &self.appearances[0]
    }

    pub fn present(&self) -> &Appearance {
        &self.appearances[self.appearances.len() - 1]
    }

    pub fn appearances(&self) -> &[Appearance] {
        &self.appearances
    }

    pub fn since(&self) -> Duration {
        self.since
    }

    pub fn with_same_middle(&self, pixels: &Thumbnail) -> Option<&Appearance> {
        self.appearances.iter().find(|earlier| earlier.pixels.same_middle(pixels))
    }

    /// Makes `pixels` the present appearance. `label` is asked only about one that is new.
    pub fn take_on(&mut self, pixels: Thumbnail, label: impl FnOnce(&Self, &Thumbnail) -> Label) {
        let appearance = match self.appearances.iter().rposition(|earlier| earlier.pixels.same_as(&pixels)) {
            Some(index) if index + 1 == self.appearances.len() => return,
            Some(0) => self.first().clone(),
            Some(index) => self.appearances.remove(index),
            None => {
                let middle = self.with_same_middle(&pixels).map_or(Middle(self.middles), |earlier| earlier.middle);
                self.middles += 1;
                Appearance { label: label(self, &pixels), pixels, middle }
            }
        };
        self.push(appearance);
    }

    /// From now on, the present appearance is `label`.
    pub fn relabel(&mut self, label: Label) {
        self.push(Appearance { label, ..self.present().clone() });
    }

    /// A tile in a new place can pass for marked. That shows once a true frame comes or goes round it: of the two
    /// appearances, the one that `is_frameless` for its kind is plain.
    pub fn correct_false_marks(&mut self, is_frameless: impl Fn(i32, &Thumbnail) -> bool) {
        let Label::Tile { kind, marked: true } = self.present().label else { return };
        let present = self.present().clone();
        let is_its_other_state = |other: &Appearance| {
            (other.label, other.middle) == (present.label, present.middle)
                && other.pixels.differs_on_every_side(&present.pixels)
        };
        let Some(other) = self.appearances.iter().position(is_its_other_state) else { return };
        for index in [other, self.appearances.len() - 1] {
            if is_frameless(kind, &self.appearances[index].pixels) {
                self.appearances[index].label = Label::Tile { kind, marked: false };
            }
        }
    }

    fn push(&mut self, appearance: Appearance) {
        if self.appearances.len() >= APPEARANCES {
            self.appearances.remove(1);
        }
        self.appearances.push(appearance);
    }

    /// Books the present appearance as that of a frame taken `at` this time.
    pub fn sight(&mut self, at: Duration) -> Sighting {
        let Appearance { label: seen, middle, .. } = *self.present();
        let as_when_empty = self.looks_as_when_empty(middle);
        let is_plain_tile = matches!(seen, Label::Tile { marked: false, .. });
        let label = if as_when_empty == Some(true) && !is_plain_tile { Label::Bare } else { seen };
        let is_still = self.latest.is_some_and(|(_, was)| was == middle);
        let looks_changed = self.differs_from_rest(seen, middle);
        let mut sighting = Sighting { is_still, as_when_empty, looks_changed, ..Sighting::of(label) };
        sighting.mark = self.mark_of(sighting, middle);
        if label == Label::Unknown {
            sighting.is_steady = is_still && self.latest.is_some_and(|(was, _)| was.label == label);
        } else {
            sighting.is_steady = self.readable.is_some_and(|was| was.kind() == sighting.kind());
            self.readable = Some(sighting);
        }
        if !is_still {
            self.since = at;
        }
        self.latest = Some((sighting, middle));
        self.weighed = self.weighed.or(self.latest);
        sighting
    }

    /// `None` if it has not been seen empty.
    fn looks_as_when_empty(&self, middle: Middle) -> Option<bool> {
        let known = [self.when_empty_lately, self.when_empty_ever];
        let has_been_empty = known.iter().any(Option::is_some);
        has_been_empty.then(|| known.iter().flatten().any(|&(empty, _)| empty == middle))
    }

    fn differs_from_rest(&self, label: Label, middle: Middle) -> bool {
        let Some((resting_kind, resting_middle)) = self.at_rest else { return false };
        match label {
            Label::Tile { kind, marked } => kind == resting_kind && (marked || middle != resting_middle),
            Label::Unknown => true,
            Label::Bare => false,
        }
    }

    fn mark_of(&self, sighting: Sighting, middle: Middle) -> Mark {
        let Some((was, was_middle)) = self.weighed else { return Mark::Unchanged };
        match (was.is_lit(), sighting.is_lit()) {
            _ if (was.label, was_middle) == (sighting.label, middle) => Mark::Unchanged,
            (false, false) => Mark::Unchanged,
            (false, true) => Mark::Appeared,
            (true, true) => Mark::Altered,
            (true, false) => Mark::Vanished,
        }
    }

    pub fn is_lit(&self) -> bool {
        self.latest.is_some_and(|(sighting, _)| sighting.is_lit())
    }

    pub fn mark_was_weighed(&mut self) {
        self.weighed = self.latest;
    }

    /// Sides and shadows reach into the cells beside a tile, so this one may now look otherwise when empty.
    pub fn neighbour_changed(&mut self) {
        self.when_empty_lately = self.when_empty_lately.map(|(middle, _)| (middle, Duration::ZERO));
    }

    /// What it shows now is no longer taken for its look when empty.
    pub fn may_not_be_empty(&mut self) {
        let present = self.present().middle;
        for empty in [&mut self.when_empty_lately, &mut self.when_empty_ever] {
            empty.take_if(|(middle, _)| *middle == present);
        }
    }

    /// The latest frame, taken `at` this time, showed `content` here with nothing in the way.
    pub fn confirm(&mut self, content: i32, at: Duration) {
        let Some((sighting, middle)) = self.latest else { return };
        let held = at.saturating_sub(self.since).min(LASTING);
        self.at_rest.take_if(|(kind, _)| *kind != content);
        if held.is_zero() {
            return;
        }
        for empty in [&mut self.when_empty_lately, &mut self.when_empty_ever] {
            if content == EMPTY && empty.is_none_or(|(_, longest)| held >= longest) {
                *empty = Some((middle, held));
            }
        }
        if self.at_rest.is_none() && sighting.plain_kind() == Some(content) {
            self.at_rest = Some((content, middle));
        }
    }
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    const PLAIN: Label = Label::Tile { kind: 1, marked: false };
    const MARKED: Label = Label::Tile { kind: 1, marked: true };

    /// A cell that shows flat shades, one frame every 200 ms.
    struct Film(History, Duration);

    fn flat(shade: u8) -> Thumbnail {
        Thumbnail::of_screen(&RgbImage::from_pixel(32, 32, Rgb([shade; 3])))
    }

    impl Film {
        fn of(label: Label) -> Self {
            Self(History::new(flat(0), label), Duration::ZERO)
        }

        fn show(&mut self, shade: u8, label: Label) -> Sighting {
            self.1 += Duration::from_millis(200);
            self.0.take_on(flat(shade), |_, _| label);
            self.0.sight(self.1)
        }
    }

    #[test]
    fn a_mark_is_news_until_it_has_been_weighed() {
        let mut film = Film::of(PLAIN);
        let mut show = |(shade, label, is_weighed): (u8, Label, bool)| {
            let mark = film.show(shade, label).mark;
            if is_weighed {
                film.0.mark_was_weighed();
            }
            mark
        };
        let lit = |shade, is_weighed| (shade, MARKED, is_weighed);
        let frames = [(0, PLAIN, true), lit(50, false), lit(50, true), lit(50, true), lit(99, true), (0, PLAIN, true)];
        use Mark::*;
        assert_eq!(frames.map(&mut show), [Unchanged, Appeared, Appeared, Unchanged, Altered, Vanished]);
    }

    #[test]
    fn wallpaper_that_was_confirmed_empty_is_bare_and_what_lies_on_it_is_strange() {
        let mut film = Film::of(PLAIN);
        assert_eq!([(); 2].map(|()| film.show(50, Label::Unknown).label), [Label::Unknown; 2]);
        film.0.confirm(EMPTY, film.1);
        assert_eq!(film.show(50, Label::Unknown).label, Label::Bare);
        assert!(film.show(99, Label::Bare).is_strange());
    }

    #[test]
    fn the_ground_that_a_banner_leaves_is_not_strange() {
        let mut film = Film::of(PLAIN);
        for (shade, frames) in [(50, 5), (99, 2)] {
            film.0.neighbour_changed();
            (0..frames).for_each(|_| _ = film.show(shade, Label::Bare));
            film.0.confirm(EMPTY, film.1);
        }
        assert_eq!([50, 150].map(|shade| film.show(shade, Label::Bare).is_strange()), [false, true]);
    }

    #[test]
    fn a_spark_between_two_sightings_of_a_tile_leaves_it_steady() {
        let mut film = Film::of(PLAIN);
        let frames = [(0, PLAIN), (50, Label::Unknown), (0, PLAIN), (99, Label::Bare)];
        assert_eq!(frames.map(|(shade, label)| film.show(shade, label).is_steady), [false, false, true, false]);
    }

    #[test]
    fn a_tile_that_passed_for_marked_is_plain_once_a_frame_has_come_round_it() {
        let is_rim = |at: u32| !(2..30).contains(&at);
        let framed = RgbImage::from_fn(32, 32, |x, y| Rgb([if is_rim(x) || is_rim(y) { 200 } else { 0 }; 3]));
        let mut film = Film::of(MARKED);
        film.0.take_on(Thumbnail::of_screen(&framed), |_, _| MARKED);
        film.0.correct_false_marks(|_, pixels| pixels.same_as(&flat(0)));
        assert_eq!([film.0.present().label, film.show(0, MARKED).label], [MARKED, PLAIN]);
    }

    #[test]
    fn an_appearance_keeps_the_label_that_it_was_given() {
        let mut film = Film::of(PLAIN);
        film.show(50, Label::Bare);
        film.0.relabel(MARKED);
        assert_eq!([0, 50].map(|shade| film.show(shade, Label::Unknown).label), [PLAIN, MARKED]);
    }
}
