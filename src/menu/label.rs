//! Which lines of text make one label, and what it is written on.

use image::RgbImage;

use super::meaning::{Danger, Way};
use super::picture::emblem::{self, Emblem};
use super::picture::layer::{self, Layer};
use super::picture::plate;
use super::sense::Sense;
use super::vocabulary::Vocabulary;
use crate::raster::Area;
use crate::text::Line;

/// A line of at least this length that is not all known phrases may go on in the next.
const WRAPPED_LENGTH: usize = 14;

/// The lines on one plate, or those of one sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub sense: Sense,
    /// What a tap on it does, by all its words or by its first line.
    pub way: Option<Way>,
    pub area: Area,
    /// Of its highest line.
    pub line_height: u32,
    pub plate: Option<Area>,
    pub emblems: Vec<Emblem>,
    /// The colour that it is written on.
    pub ground: [u8; 3],
    pub layer: Layer,
}

impl Label {
    /// `pieces` are from the top down.
    pub fn all_of(pieces: &[Piece], picture: &RgbImage, vocabulary: &Vocabulary) -> Vec<Self> {
        let mut groups: Vec<Vec<&Piece>> = Vec::new();
        for piece in pieces {
            match groups.iter_mut().find(|group| group.iter().any(|earlier| earlier.is_joined_by(piece))) {
                Some(group) => group.push(piece),
                None => groups.push(vec![piece]),
            }
        }
        groups.into_iter().map(|group| Self::of(group, picture, vocabulary)).collect()
    }

    fn of(mut group: Vec<&Piece>, picture: &RgbImage, vocabulary: &Vocabulary) -> Self {
        let top = group[0].area;
        group.sort_by_key(|piece| (if piece.area.is_level_with(top) { 0 } else { piece.area.top }, piece.area.left));
        let text = group.iter().map(|piece| piece.line.text.trim()).collect::<Vec<_>>().join(" ");
        let (sense, first) = (vocabulary.parse(&text), group[0]);
        let area = group.iter().map(|piece| piece.area).fold(top, Area::joined);
        let line_height = group.iter().map(|piece| piece.area.height()).max().unwrap_or_default();
        let plate = group.iter().filter_map(|piece| piece.plate).reduce(Area::joined);

        // A button may explain itself in a line below. Where its words are vague, that line decides what it does.
        let has_subtitle = plate.is_some() && group[1..].iter().all(|piece| !piece.area.is_level_with(first.area));
        let way = sense.way().or(first.sense.way().filter(|way| has_subtitle && !way.is_vague()));

        let letters: Vec<Area> = group.iter().flat_map(|piece| piece.letters()).collect();
        let emblems = match plate {
            _ if first.layer == Layer::Dimmed && way.is_none() => Vec::new(),
            Some(plate) => emblem::on_plate(picture, &letters, plate.joined(area)),
            None => emblem::beside(picture, &letters, area.grown(2 * line_height, line_height / 4)),
        };
        let ground = layer::median_colour(picture, plate.unwrap_or(area));
        Self { text, sense, way, area, line_height, plate, emblems, ground, layer: first.layer }
    }

    /// What a tap on it hits.
    pub fn target(&self) -> Area {
        self.plate.unwrap_or(self.area)
    }

    /// Whether an icon at `area` is one of its letters, or stands with it as in "× 50".
    pub fn takes_in(&self, area: Area) -> bool {
        let is_beside = self.area.grown(area.width(), 0).overlaps(area) && self.area.is_level_with(area);
        self.sense.skeleton() != "x" && (is_beside || self.target().contains(area.centre()))
    }
}

/// One line, and what is known of it alone.
pub struct Piece<'a> {
    line: &'a Line,
    pub area: Area,
    pub sense: Sense,
    plate: Option<Area>,
    pub layer: Layer,
}

impl<'a> Piece<'a> {
    /// `None` for a line without a letter or a number.
    pub fn of(line: &'a Line, layer: Layer, picture: &RgbImage, vocabulary: &Vocabulary) -> Option<Self> {
        let (area, sense) = (line.area.within(Area::of(picture)), vocabulary.parse(&line.text));
        if sense.length() == 0 || area.is_empty() {
            return None;
        }
        // The box of a line may reach past a small plate, towards words that stand beside it.
        let characters = (0..line.columns.len()).map(|index| line.area_of(index).within(area)).reduce(Area::joined);
        let find_plate = || plate::around(picture, area).or_else(|| plate::around(picture, characters?));
        let plate = if layer == Layer::Dimmed { None } else { find_plate() };
        Some(Self { line, area, sense, plate, layer })
    }

    /// Where each character of its words stands. What lies between them may be a gem.
    fn letters(&self) -> impl Iterator<Item = Area> {
        self.sense.characters().map(|index| self.line.area_of(index))
    }

    /// Whether `later`, which starts no higher, is part of the same label.
    fn is_joined_by(&self, later: &Self) -> bool {
        if self.plate.is_some() || later.plate.is_some() {
            self.bears(later) || later.bears(self)
        } else {
            self.is_beside(later) || self.wraps_into(later)
        }
    }

    /// Whether `other` lies on its plate, or is a badge at its rim that warns of an advert.
    fn bears(&self, other: &Self) -> bool {
        let Some(plate) = self.plate else { return false };
        let is_badge = other.sense.danger() == Some(Danger::Advert) && other.area.height() < self.area.height();
        if is_badge {
            return plate.grown(0, other.area.height() / 2).overlaps(other.area);
        }
        let has_own_button =
            other.plate.is_some_and(|own| 2 * own.height() < plate.height() && !other.sense.is_a_number());
        plate.contains(other.area.centre()) && !has_own_button
    }

    fn is_beside(&self, other: &Self) -> bool {
        let height = self.area.height().min(other.area.height());
        let reach = match (self.sense.is_a_number(), other.sense.is_a_number()) {
            (true, true) => return false,
            (false, false) => height / 2,
            // There may be a gem between a word and its price.
            _ => 3 * height / 2,
        };
        self.area.is_level_with(other.area) && self.area.grown(reach, 0).overlaps(other.area)
    }

    fn wraps_into(&self, later: &Self) -> bool {
        let height = self.area.height();
        let is_sentence = self.sense.length() >= WRAPPED_LENGTH && self.sense.unknown_length() > 0;
        let has_same_type = 4 * height.abs_diff(later.area.height()) <= height;
        is_sentence && has_same_type && self.area.grown(0, height / 4).overlaps(later.area)
    }
}
