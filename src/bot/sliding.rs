//! Learns the gravity mode by ruling out those that mispredict.

use super::{Lesson, Settings};
use crate::game::{Gravity, Matching, Middle, Rules};

/// How many matches one mode must explain, after a misprediction, to be relied on again.
const PROBATION: u32 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slide {
    pub gravity: Gravity,
    pub middle: Middle,
}

impl Slide {
    pub fn of(rules: &Rules) -> Self {
        Self { gravity: rules.gravity, middle: rules.middle }
    }
}

#[derive(Clone, Debug)]
pub struct Sliding {
    /// Every mode that the settings allow.
    allowed: Vec<Slide>,
    /// Those that explain every match since the last misprediction, the likeliest first. Never empty.
    possible: Vec<Slide>,
    probation: u32,
    has_slid: bool,
    told: Option<Lesson>,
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
        Self { possible: allowed.clone(), allowed, probation: 0, has_slid: false, told: pinned.map(Lesson::Gravity) }
    }

    pub fn likeliest(&self) -> Slide {
        self.possible[0]
    }

    /// The modes that the next match may follow.
    pub fn candidates(&self) -> Vec<Slide> {
        if self.shifts() { self.allowed() } else { self.possible.clone() }
    }

    /// Every mode, the likeliest first.
    pub fn allowed(&self) -> Vec<Slide> {
        let others = self.allowed.iter().filter(|slide| !self.possible.contains(slide));
        self.possible.iter().chain(others).copied().collect()
    }

    pub fn has_slid(&self) -> bool {
        self.has_slid
    }

    pub fn shifts(&self) -> bool {
        self.probation > 0
    }

    /// Takes in the modes that explain what was just seen; there may be none.
    pub fn observe(&mut self, explaining: &[Slide]) {
        self.has_slid |= explaining.iter().all(|slide| slide.gravity != Gravity::None);
        if self.possible.iter().any(|slide| explaining.contains(slide)) {
            self.possible.retain(|slide| explaining.contains(slide));
            // A match after which nothing can slide speaks for no mode.
            self.probation = self.probation.saturating_sub(u32::from(explaining.len() < self.allowed.len()));
        } else {
            self.probation = PROBATION;
            self.correct(explaining);
        }
    }

    /// Replaces what was concluded from a frame taken before the tiles began to slide.
    pub fn correct(&mut self, explaining: &[Slide]) {
        if !explaining.is_empty() {
            self.possible = explaining.to_vec();
        }
    }

    /// What has been learnt since the last call.
    pub fn news(&mut self) -> Option<Lesson> {
        let gravity = self.likeliest().gravity;
        let lesson = match self.possible.iter().all(|slide| slide.gravity == gravity) {
            _ if self.shifts() => Lesson::GravityShifts(true),
            true => Lesson::Gravity(gravity),
            false => return None,
        };
        (self.told.replace(lesson) != Some(lesson)).then_some(lesson)
    }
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
        assert_eq!(unknown((8, 18)).candidates().len(), 13);
        assert_eq!(unknown((9, 16)).candidates().len(), 18);
    }

    #[test]
    fn a_mode_is_announced_once_it_is_the_only_one_left() {
        let mut sliding = unknown((8, 18));
        sliding.observe(&slides(&[Gravity::Down, Gravity::InVertical]));
        assert_eq!(sliding.news(), None);
        sliding.observe(&slides(&[Gravity::Down, Gravity::OutVertical]));
        assert_eq!(sliding.news(), Some(Lesson::Gravity(Gravity::Down)));
        assert_eq!(sliding.news(), None);
    }

    #[test]
    fn a_misprediction_opens_every_mode_again_for_a_while() {
        let mut sliding = unknown((8, 18));
        sliding.observe(&slides(&[Gravity::Down]));
        sliding.observe(&slides(&[Gravity::Left]));
        assert_eq!((sliding.candidates().len(), sliding.likeliest().gravity), (13, Gravity::Left));
        (0..PROBATION).for_each(|_| sliding.observe(&slides(&[Gravity::Left])));
        assert_eq!(sliding.candidates(), slides(&[Gravity::Left]));
    }
}
