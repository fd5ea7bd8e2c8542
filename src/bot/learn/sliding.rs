//! Learns the gravity of a board by ruling out the modes that mispredict.

use super::evidence::Evidence;
use crate::bot::tiles::{Intent, Slide, Tiles};
use crate::bot::{Lesson, Settings};
use crate::game::{Board, Gravity, Matching, Middle, WALL};

/// The shares of recent predictions that must have come true for the next to be trusted, and below which the mode is
/// said to change from match to match.
const RELIABLE: f32 = 0.8;
const SHIFTING: f32 = 0.5;
/// After so many true predictions, a false one is more likely an obstacle's doing than another mode's.
const PROVEN: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct Sliding {
    /// Every mode that the settings allow.
    allowed: Vec<Slide>,
    /// Those that explain every match since the last misprediction, the likeliest first. Never empty.
    possible: Vec<Slide>,
    predictions: Evidence,
}

impl Sliding {
    /// For a board of `size` rows and columns; `earlier` is the mode of the level before.
    pub fn new(settings: &Settings, matching: Matching, size: (usize, usize), earlier: Slide) -> Self {
        let pinned = settings.gravity.or((matching == Matching::Cross).then_some(Gravity::None));
        let middles = settings.middle.map_or(vec![Middle::Second, Middle::First], |middle| vec![middle]);
        let mut allowed = Vec::new();
        for gravity in pinned.map_or(Gravity::ALL.to_vec(), |gravity| vec![gravity]) {
            let mut slides: Vec<Slide> = middles.iter().map(|&middle| Slide { gravity, middle }).collect();
            slides.dedup_by_key(|slide| gravity.lanes(size.0, size.1, slide.middle));
            allowed.extend(slides);
        }
        allowed.sort_by_key(|&slide| slide != earlier);
        Self { possible: allowed.clone(), allowed, predictions: Evidence::default() }
    }

    pub fn likeliest(&self) -> Slide {
        self.possible[0]
    }

    pub fn allowed(&self) -> &[Slide] {
        &self.allowed
    }

    pub fn possible(&self) -> &[Slide] {
        &self.possible
    }

    /// Whether predictions have lately come true.
    pub fn is_reliable(&self) -> bool {
        self.predictions.share(1.0) > RELIABLE
    }

    /// Whether one mode has held for so long that an obstacle is likelier than another mode.
    pub fn is_proven(&self) -> bool {
        self.is_reliable() && self.predictions.pro > PROVEN
    }

    pub fn is_known(&self) -> bool {
        self.possible.iter().all(|slide| slide.gravity == self.likeliest().gravity)
    }

    /// How many of the possible modes leave the same board after `intent` as the likeliest.
    pub fn agreeing(&self, tiles: &Tiles, intent: &Intent) -> usize {
        let predicted = tiles.after_match(intent, self.likeliest());
        1 + self.possible[1..].iter().filter(|&&slide| tiles.after_match(intent, slide).same_places(&predicted)).count()
    }

    /// Whether the board after `intent` can be foreseen.
    pub fn foresees(&self, tiles: &Tiles, intent: &Intent) -> bool {
        self.is_reliable() && self.agreeing(tiles, intent) == self.possible.len()
    }

    /// The modes under which `made` turns `tiles` into `shown`. With no move made, the tiles slide all the same.
    pub fn explaining(&self, tiles: &Tiles, made: &[Intent], shown: &Board) -> Vec<Slide> {
        let others = self.allowed.iter().filter(|slide| !self.possible.contains(slide));
        let explains = |&slide: &Slide| misfits(&tiles.slid(made, slide), shown) == 0;
        self.possible.iter().chain(others).copied().filter(explains).collect()
    }

    pub fn came_true(&mut self) {
        self.predictions.count(true, 1.0);
    }

    /// Takes in the modes that explain what was just seen; there may be none.
    pub fn observe(&mut self, explaining: &[Slide]) {
        let foreseen = self.possible.iter().any(|slide| explaining.contains(slide));
        // A match after which little can slide says little for any mode.
        let weight = 1.0 - explaining.len().saturating_sub(1) as f32 / self.allowed.len() as f32;
        self.predictions.count(foreseen, if foreseen { weight } else { 1.0 });
        if foreseen {
            self.possible.retain(|slide| explaining.contains(slide));
        } else if !explaining.is_empty() {
            self.possible = explaining.to_vec();
        }
    }

    /// What is known and was not pinned.
    pub fn lesson(&self) -> Option<Lesson> {
        let is_pinned = self.allowed.iter().all(|slide| slide.gravity == self.likeliest().gravity);
        match self.predictions.share(1.0) {
            ..SHIFTING => Some(Lesson::GravityShifts(true)),
            _ if self.is_reliable() && self.is_known() && !is_pinned => Some(Lesson::Gravity(self.likeliest().gravity)),
            _ => None,
        }
    }
}

/// How many cells of `shown` are known, and differ from `tiles`.
pub fn misfits(tiles: &Tiles, shown: &Board) -> usize {
    let looks = tiles.appearance();
    shown.cells().filter(|&cell| shown[cell] != WALL && shown[cell] != looks[cell]).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slides(modes: &[Gravity]) -> Vec<Slide> {
        modes.iter().map(|&gravity| Slide { gravity, ..Slide::default() }).collect()
    }

    fn unknown(size: (usize, usize)) -> Sliding {
        Sliding::new(&Settings::default(), Matching::Link, size, Slide::default())
    }

    #[test]
    fn the_middle_line_matters_only_at_odd_sizes() {
        assert_eq!([(8, 18), (9, 16)].map(|size| unknown(size).possible().len()), [13, 18]);
    }

    #[test]
    fn a_mode_is_known_once_it_is_the_only_one_left() {
        let mut sliding = unknown((8, 18));
        sliding.observe(&slides(&[Gravity::Down, Gravity::InVertical]));
        assert_eq!(sliding.lesson(), None);
        sliding.observe(&slides(&[Gravity::Down, Gravity::OutVertical]));
        assert_eq!(sliding.lesson(), Some(Lesson::Gravity(Gravity::Down)));
    }

    #[test]
    fn mispredictions_end_the_trust_and_predictions_win_it_back() {
        let mut sliding = unknown((8, 18));
        for mode in [Gravity::Down, Gravity::Left, Gravity::Up, Gravity::Left] {
            sliding.observe(&slides(&[mode]));
        }
        assert_eq!((sliding.is_reliable(), sliding.lesson()), (false, Some(Lesson::GravityShifts(true))));
        (0..6).for_each(|_| sliding.observe(&slides(&[Gravity::Left])));
        assert_eq!(sliding.lesson(), Some(Lesson::Gravity(Gravity::Left)));
    }
}
